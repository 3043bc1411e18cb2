// How well units move, to stand beside how fast the engine runs. Progress and overlap are taken once a
// second from a sample, so that measuring a million units costs no more than measuring a thousand.
#ifndef THRONG_ENGINE_RUN_QUALITY_H
#define THRONG_ENGINE_RUN_QUALITY_H

#include "engine/game/game.h"

enum {
    SAMPLE_SIZE = 500
};

// What the ground has done to units.
struct event_counts {
    int64_t evicted, set_off, landed, fell;
};

// Start from all zero.
struct quality_meter {
    struct sampled_unit {
        throng_unit_id id;
        throng_vec2 position;
    } sample[SAMPLE_SIZE]; // those under way when it was last taken
    int sample_count;
    int64_t sampled_at, rounds;
    double progress_sum, overlap_sum, worst_overlap;
    double worst_wall_depth; // as a share of the unit's radius
    struct event_counts events;
    int64_t progress_count, overlap_count;
};

// Counts of units, by how they stand now.
struct unit_tally {
    int units, arrived, nearest, blocked, under_way, moving, planning, stalled, fallen, hidden, crossing;
};

// Call it after each step.
void quality_measure(struct quality_meter *meter, const struct game *game);

// Ground gained in a second by a unit under way, as a share of its speed.
double quality_progress(const struct quality_meter *meter);
double quality_mean_overlap(const struct quality_meter *meter);

// Adds a unit of the roster. One that was removed counts only by how its order ended, and if it fell.
void tally_unit(struct unit_tally *tally, const struct game *game, int number);

// A unit's deepest overlap with another on its level, as a share of their two radii. Ghosts, and units that
// are off the map, have none.
float deepest_overlap(const throng_world *world, throng_unit_id id, const throng_unit_state *unit);

float distance_between(throng_vec2 a, throng_vec2 b);
bool is_at_rest(const throng_unit_state *unit);

#endif
