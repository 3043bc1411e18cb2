// How bodies find their neighbours. A block is up to 16 consecutive rows of one strip. Since strips are
// sorted by x, the neighbours that its bodies have in another strip lie at nearly the same distance
// in rows from each of them. A window is that range of distances: a kernel loads whole vectors of
// rows at each, with no gather. Every body meets its neighbours in row order, at any vector width.
#ifndef THRONG_CROWD_STRIPS_H
#define THRONG_CROWD_STRIPS_H

#include "crowd/crowd.h"

enum {
    KEY_BEFORE_ALL = INT32_MIN, // pads the rows before the first
    KEY_UNSORTED = INT32_MAX,   // of rows that are new, gone, or padding after the last
    MAX_WINDOWS = 64,           // for the largest body among all tiers
};

// Where a removed body waits for the sort, out of everyone's reach.
static const float NOWHERE = -1000.0f;

struct window {
    int first, last; // rows, relative to a body's own
    int key_shift;   // from a body's key to the same x in the other strip
    int key_reach;   // the neighbours' keys are nearer to that than this
};

// A strip that is searched for neighbours, from left to right.
struct source {
    int row, end; // the rows that the blocks so far have not left behind
    int key_shift, key_reach;
};

struct block {
    int row, count;
    int window_count;
    bool active;   // a restless body is in it or in its windows
    bool touching; // a body of it is in contact with another, or nearly
    bool pushed;
};

struct strip {
    int row, block; // its first
    int next_row;   // its first after the sort that is under way
    int leavers, arrivals, first_arrival;
    bool restless;   // may have a restless body
    bool live;       // it, or a strip within reach, is restless
    bool has_blocks; // its blocks and windows are built
};

static inline int strip_of_key(int32_t key) {
    return key >> KEY_X_BITS;
}

static inline struct window *block_windows(const struct crowd *crowd, const struct block *block) {
    return crowd->windows.items + (block - crowd->blocks.items) * crowd->windows_per_block;
}

// How far a body must be able to see, apart from LOOK_DISTANCE: a fast one counts as a large one.
float body_extent(float radius, float stride);
int32_t body_key(const struct crowd *crowd, int row);

// The greatest extent that belongs in a layer.
float layer_limit(int layer);

// The most windows that a block can have, once the layers with a bit in `new_layers` are in use too.
int most_windows(const struct crowd *crowd, unsigned new_layers);

// Notes that a body of this extent is in a layer.
void crowd_extend_layer(struct crowd *crowd, int layer, float extent);

// Finds where the strips begin from the keys, as after a restore.
void strips_index(struct crowd *crowd);

// Numbers the blocks of strips whose rows have changed, and forgets all windows.
void strips_number_blocks(struct crowd *crowd);

// Lists the strips in which the bodies of one may have neighbours, and returns how many there are.
int strips_list_sources(const struct crowd *crowd, int strip, struct source *sources);

// Calls a kernel for each active block of the live strips, in parallel. With `prepare`, it first
// builds their blocks if need be, and sees which are active.
typedef void block_kernel(struct crowd *crowd, const throng_settings *settings, struct block *block);
void strips_run(struct crowd *crowd, const throng_settings *settings, block_kernel *kernel, bool prepare);

#endif
