// The units that are on their way over links.
#ifndef THRONG_TABLES_CROSSINGS_H
#define THRONG_TABLES_CROSSINGS_H

#include "terrain/passages.h"

// It holds all that a landing needs, since the link may go meanwhile.
struct crossing {
    int unit;
    int ticks_left;
    struct place exit;
    throng_link_id link;
    bool backwards;
};

struct crossings {
    ARRAY(struct crossing) all; // by rising unit
};

void crossings_destroy(struct crossings *crossings, struct memory *memory);

// False when out of memory.
bool crossings_add(struct crossings *crossings, struct memory *memory, struct crossing crossing);
void crossings_remove(struct crossings *crossings, int unit);

// Takes a tick off each.
void crossings_count_down(struct crossings *crossings);

bool crossings_have(const struct crossings *crossings, int unit);

// The unit must be crossing.
struct crossing crossing_of(const struct crossings *crossings, int unit);

uint64_t crossings_digest(const struct crossings *crossings);
void crossings_archive(struct crossings *crossings, const struct terrain *terrain, struct archive *archive,
                       int unit_limit);

static inline int crossings_count(const struct crossings *crossings) {
    return crossings->all.count;
}
static inline struct crossing crossing_at(const struct crossings *crossings, int index) {
    return crossings->all.items[index];
}

#endif
