// Where a field starts: the values that nodes near a goal get directly.
#ifndef THRONG_FLOW_GOALS_H
#define THRONG_FLOW_GOALS_H

#include "flow/field.h"

// The goals within GOAL_REACH of one chunk.
struct near_goals {
    int count;
    uint16_t indices[THRONG_MAX_POINTS];
};

bool goals_touch_chunk(const struct field *field, int column, int row);
void goals_near_chunk(const struct field *field, int column, int row, struct near_goals *near);

// To the nearest of them, and at most GOAL_REACH.
float goals_distance(const struct field *field, const struct near_goals *near, throng_vec2 point);

// The nearest point of any goal.
throng_vec2 goals_nearest_point(const struct field *field, throng_vec2 point);

// Cells from a goal within which a node may be seeded whatever lies round it.
float goals_touching_distance(const struct field *field);

// Lowers the values of a chunk's nodes that touch a goal and, with `exact`, of those in the open ground
// round one. The rows of `values` are `stride` apart.
void goals_seed(const struct field *field, int column, int row, bool exact, float *values, int stride);

// Fades what the group's width adds to a chunk's weights.
void goals_ease_weights(const struct field *field, int column, int row, float weights[CHUNK_CELLS]);

#endif
