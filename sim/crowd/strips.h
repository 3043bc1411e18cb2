// The strips of the map, by which rows are sorted, and the passes over them. A block is up to 16 consecutive
// rows of one strip. Only blocks with a restless body in or near them take part in a step.
#ifndef THRONG_CROWD_STRIPS_H
#define THRONG_CROWD_STRIPS_H

#include "crowd/crowd.h"

enum {
    KEY_BEFORE_ALL = INT32_MIN, // pads the rows before the first
    KEY_UNSORTED = INT32_MAX,   // of rows that are new, gone, or padding after the last
    MAX_SOURCES = 64,           // for the largest body among all tiers
};

// Where a removed body waits for the sort, out of everyone's reach.
static const float NOWHERE = -1000.0f;

// A strip that is searched for neighbours, from left to right.
struct source {
    int row, end;          // the rows that the blocks so far have not left behind
    int key_low, key_high; // the keys of a body's neighbours lie between these, relative to its own
};

struct sources {
    int count;
    struct source items[MAX_SOURCES];
};

// Neighbours of a vector of bodies: for each of `lanes`, the body as many rows after `row`.
struct meeting {
    int row;
    unsigned lanes;
};

struct block {
    int row, count;
    int frontier;  // of the search for its contacts
    bool active;   // a restless body is in it or near it
    bool touching; // a body of it is in contact with another, or nearly
    bool listed;   // all those contacts are in the crowd's `contacts`
    bool pushed;
};

struct strip {
    int row, block; // its first
    int next_row;   // its first after the sort that is under way
    int leavers, arrivals, first_arrival;
    bool restless; // may have a restless body
    bool live;     // it, or a strip within reach, is restless
};

static inline int strip_of_key(int32_t key) {
    return key >> KEY_X_BITS;
}

// How far a body must be able to see, apart from LOOK_DISTANCE: a fast one counts as a large one.
float body_extent(float radius, float stride);
int32_t body_key(const struct crowd *crowd, int row);

// The greatest extent that belongs in a layer.
float layer_limit(int layer);
int body_layer(float radius, float stride, bool flying);

// Notes that a body of this extent is in a layer.
void crowd_extend_layer(struct crowd *crowd, int layer, float extent);

// Finds where the strips begin from the keys, as after a restore.
void strips_index(struct crowd *crowd);

// Numbers the blocks of strips whose rows have changed.
void strips_number_blocks(struct crowd *crowd);

// Lists the strips in which the bodies of one may have neighbours within a gap.
void strips_list_sources(const struct crowd *crowd, int strip, float gap, struct sources *sources);

// What a kernel is given besides its block.
struct pass {
    struct crowd *crowd;
    const throng_settings *settings;
    struct sources *sources; // of the block's strip, if the pass has a gap
    uint32_t tick;
};
typedef void block_kernel(const struct pass *pass, struct block *block);

struct pass_def {
    block_kernel *kernel;
    float gap;    // cells within which the kernel searches for neighbours, or 0 if it does not
    bool prepare; // rows or flags have changed: it must first be seen which blocks are active
    bool moves;   // the kernel looks for walls under the bodies
    uint32_t tick;
};

// Calls a kernel for each active block of the live strips, in parallel.
void strips_run(struct crowd *crowd, const throng_settings *settings, struct pass_def def);

#endif
