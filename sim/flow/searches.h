// What the coarse searches keep from tick to tick: those that ran out of budget, and which chunks have been
// paid for. All of it is state. A paused search cannot be run again after a restore, as a path's is, since
// the ground, the blockers and the traffic change under it.
#ifndef THRONG_FLOW_SEARCHES_H
#define THRONG_FLOW_SEARCHES_H

#include "flow/measured.h"

struct flow;
struct search;

// All zero is ready.
struct coarse_searches {
    ARRAY(struct search *) paused; // by field, or null; it may be shorter than the fields
    struct measured measured;
};

// Leaves it as new.
void coarse_searches_free(struct coarse_searches *searches, struct memory *memory);

// Gives every field an entry in `paused`. False when out of memory.
bool coarse_searches_reserve(struct coarse_searches *searches, struct memory *memory, int field_count);

// The field's starts are still fresh, so a later search begins with them again.
void coarse_searches_drop(struct coarse_searches *searches, struct memory *memory, int field);

// For going back in the same flow, whose fields the copy points to. It frees what `copy` held. False when out
// of memory.
bool coarse_searches_copy(struct coarse_searches *copy, const struct coarse_searches *searches,
                          const struct terrain *terrain);

// When reading, the flow has its fields, and its searches are as new.
void coarse_searches_archive(struct flow *flow, struct archive *archive);

static inline struct search *paused_search(const struct coarse_searches *searches, int field) {
    return field < searches->paused.count ? searches->paused.items[field] : NULL;
}

#endif
