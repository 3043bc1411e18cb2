// The flow as it was at some moment, to go back to. Copies share the fields and the tiles that did not change
// between them, so both making one and going back cost what changed.
#ifndef THRONG_FLOW_FLOW_COPY_H
#define THRONG_FLOW_FLOW_COPY_H

#include "flow/flow.h"
#include "flow/searches.h"

// All zero is empty.
struct flow_copy {
    ARRAY(struct field) fields; // their arrays are in their `copy`, which is null for one that is closed
    ARRAY(uint64_t) blockers;
    uint64_t blockers_digest;
    int clock, debt;
    struct coarse_searches coarse;
};

// Fills an empty copy. False when out of memory, after which it is to be emptied.
bool flow_copy_make(struct flow_copy *copy, struct flow *flow);

// The first keeps its arrays for the next use.
void flow_copy_empty(struct flow_copy *copy, struct memory *memory);
void flow_copy_destroy(struct flow_copy *copy, struct memory *memory);

// The flow holds on to the latest copy of each field, to share it with the next. This lets go of those, and
// must come before flow_destroy.
void flow_forget_copies(struct flow *flow);

// The first changes no state, and gives false when out of memory. Straight after it, the second cannot fail.
// The flow must have come from the copy's moment.
bool flow_prepare_return(struct flow *flow, const struct flow_copy *copy);
void flow_return(struct flow *flow, const struct flow_copy *copy);

// Whether all that would be shared with the next copy is indeed unchanged. For tests.
bool flow_copies_validate(const struct flow *flow);

#endif
