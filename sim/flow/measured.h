// The chunks whose ways across have been paid for. The chunk graph measures them on first use, which takes
// far longer than searching them. The budget may not ask whether that cache is filled, so this record stands
// in for it, and is state.
#ifndef THRONG_FLOW_MEASURED_H
#define THRONG_FLOW_MEASURED_H

#include "flow/weights.h"

enum {
    PROFILE_COUNT = MAX_SIZE_CLASS * (MAX_WIDTH_CLASS + 1)
};

struct chunk_bits {
    uint8_t *items;
    int count, capacity;
};

// All zero is ready.
struct measured {
    struct chunk_bits of_profile[PROFILE_COUNT]; // each is empty, or has a bit for every chunk
    uint64_t profiles;                           // a bit for each that is not empty
};

void measured_free(struct measured *measured, struct memory *memory);

// Whether reading a chunk's ways is still to be paid for. Those far from walls and costs are always at hand.
bool measured_lacks(const struct measured *measured, const struct terrain *terrain,
                    struct agent_profile profile, int chunk);

// False when out of memory.
bool measured_add(struct measured *measured, const struct terrain *terrain, struct agent_profile profile,
                  int chunk);

// Into a record that is as new. False when out of memory.
bool measured_copy(struct measured *copy, const struct measured *measured, const struct terrain *terrain);

// Notes that the cells of `rect` changed.
void measured_forget(struct measured *measured, const struct terrain *terrain, throng_rect rect);

uint64_t measured_digest(const struct measured *measured);

void measured_archive(struct measured *measured, const struct terrain *terrain, struct archive *archive);

#endif
