// A terrain with its graph and flow, driven as a world drives them.
#ifndef THRONG_TESTS_FLOW_RIG_H
#define THRONG_TESTS_FLOW_RIG_H

#include "flow/flow.h"
#include "support/terrains.h"

struct rig {
    struct memory memory;
    struct parallel parallel;
    struct terrain *terrain;
    struct chunk_graph *graph;
    struct flow *flow;
    struct flow_work work;
};

// A map with so many random blocks and fences.
void rig_open(struct rig *rig, int width, int height, int blocks, uint64_t seed, throng_simd simd);

// Checks the validators, and that no memory is left.
void rig_close(struct rig *rig);

void rig_paint(struct rig *rig, throng_rect rect, uint8_t cost);

int rig_field(struct rig *rig, throng_vec2 goal, int size_class, int width_class);

// The centre of a random node of the class, in its largest region or nearly always so.
throng_vec2 rig_place(struct rig *rig, uint64_t *seed, int size_class);

static inline enum flow_reading flow_sample(const struct flow *flow, int field, throng_vec2 point,
                                            struct flow_sample *sample) {
    return flow_read(flow, &(struct flow_reader){0}, field, point, sample);
}

// One tick for units that stand at the points. Gives whether they all read FLOW_READY.
bool rig_tick(struct rig *rig, int field, const throng_vec2 *points, int count);

// Ticks until the field is settled and the points are covered.
void rig_settle(struct rig *rig, int field, const throng_vec2 *points, int count);

// Settles the field for every node of the map.
void rig_settle_everywhere(struct rig *rig, int field);

// Asks for one point as an order would, settles the field, and reads it there.
struct flow_sample rig_read(struct rig *rig, int field, throng_vec2 point);

// The value of a node, or FLOW_FAR.
float rig_value(const struct rig *rig, int field, int x, int y);

int rig_tile_count(const struct rig *rig, int field);

struct walk {
    float length;
    float least_clearance;
    float most_turn;  // the sine of the sharpest turn between two steps
    throng_area span; // round the whole walk
};

// Follows the field from a point to its goal in short steps, with nothing to keep it out of walls.
struct walk rig_walk(struct rig *rig, int field, throng_vec2 from);

#endif
