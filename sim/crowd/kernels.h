// The vector kernels of the crowd. Those that read neighbours write only scratch, and those that write
// bodies read only their own block, so each is a parallel pass of its own.
#ifndef THRONG_CROWD_KERNELS_H
#define THRONG_CROWD_KERNELS_H

#include "base/simd.h"
#include "crowd/strips.h"
#include "crowd/tuning.h"

// The spare columns, as the kernels use them between sorts.
#define scratch_target_x velocity_x
#define scratch_target_y velocity_y
#define scratch_asker unit
#define scratch_push_x remaining
#define scratch_push_y radius
#define scratch_contact_count unit // at the first row of each vector

// The contacts that a block keeps from pass to pass. They run through the spare columns from `flags` on,
// which lie end to end, and skip each one's unused end so as to touch no more memory than the sort does.
static inline struct meeting *scratch_contacts(const struct crowd *crowd, const struct block *block) {
    enum {
        COLUMNS = LISTED_CONTACTS * sizeof(struct meeting) / sizeof(int32_t)
    };
    _Static_assert(offsetof(struct bodies, flags) + COLUMNS * sizeof(void *) <=
                       offsetof(struct bodies, remaining),
                   "they must end before the other scratch");
    int share = crowd->count / COLUMNS + 1;
    ptrdiff_t unused = crowd->spare.priority - crowd->spare.flags - share * COLUMNS;
    return (struct meeting *)(crowd->spare.flags + block->row / share * unused) +
           block->row * LISTED_CONTACTS;
}

// In place of an asker: the body is to become BODY_STEADY.
enum {
    GOES_STEADY = NOBODY - 1
};

struct crowd_kernels {
    block_kernel *steer;           // finds target velocities, and who should make way
    block_kernel *move;            // takes a step towards them, and works out new keys
    block_kernel *find_push;       // sums the overlaps of each body
    block_kernel *find_push_again; // the same, among those that the first pass found close
    block_kernel *push;            // moves bodies out of them
    block_kernel *settle;          // sees who is at rest
    void (*gather)(const struct crowd *crowd, const uint64_t *order, int row, int count); // for the sort
};

SIMD_DECLARE(void, steer_block, (const struct pass *pass, struct block *block));
SIMD_DECLARE(void, move_block, (const struct pass *pass, struct block *block));
SIMD_DECLARE(void, find_push_block, (const struct pass *pass, struct block *block));
SIMD_DECLARE(void, find_push_again_block, (const struct pass *pass, struct block *block));
SIMD_DECLARE(void, push_block, (const struct pass *pass, struct block *block));
SIMD_DECLARE(void, settle_block, (const struct pass *pass, struct block *block));
SIMD_DECLARE(void, gather_rows, (const struct crowd *crowd, const uint64_t *order, int row, int count));
SIMD_DECLARE(struct steering_terms, explain_row,
             (const struct crowd *crowd, const throng_settings *settings, int row));

// The rare cases, which the kernels hand over one body at a time.

// Works out, into scratch, how a body can make way for another.
void way_plan(struct crowd *crowd, int row, int asker);

// Sets a body on the course that way_plan found.
void way_begin(struct crowd *crowd, int row);

// The step of a body with limits or a knock, given the velocity that it would have without them.
throng_vec2 handling_step(struct crowd *crowd, int row, throng_vec2 target, throng_vec2 eased);

#endif
