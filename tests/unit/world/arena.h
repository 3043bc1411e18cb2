// A world to test in, which watches every step: no unit is in a wall or goes through one, and every
// event is counted. A scene is written once, and its `turn` mirrors, transposes and reseeds it.
#ifndef THRONG_TESTS_ARENA_H
#define THRONG_TESTS_ARENA_H

#include "support/check.h"

#include <throng/throng.h>

enum {
    ARENA_UNITS = 2048,
    ARENA_TICK_RATE = 20,
    TURNS = 8
};

struct squad {
    const throng_unit_id *units;
    int count;
};

struct arena {
    throng_world *world;
    int width, height, turn;
    throng_unit_id units[ARENA_UNITS];
    int unit_count;
    int ended[THRONG_END_TARGET_LOST + 1], checkpoints, evictions;
    throng_event last_end;
    float worst_overlap; // as a share of two radii, on every eighth tick
};

struct arena *arena_open(int width, int height, int turn);

// Runs the validators first.
void arena_close(struct arena *arena);

// From the scene's coordinates to the world's, and back.
throng_vec2 arena_point(const struct arena *arena, float x, float y);
throng_vec2 arena_direction(const struct arena *arena, float x, float y);
throng_rect arena_rect(const struct arena *arena, int x, int y, int width, int height);
throng_vec2 arena_position(const struct arena *arena, throng_unit_id unit);

throng_building_id arena_build(struct arena *arena, int x, int y, int width, int height);
struct squad arena_spawn(struct arena *arena, throng_unit_def def, int count, throng_rect area);
struct squad arena_put(struct arena *arena, throng_unit_def def, float x, float y);
throng_order_id arena_order(struct arena *arena, struct squad squad, const throng_order_def *def);
throng_order_id arena_move(struct arena *arena, struct squad squad, float x, float y);
void arena_control(struct arena *arena, struct squad squad, throng_command command);
void arena_set(struct arena *arena, throng_settings settings);
throng_unit_state arena_unit(const struct arena *arena, throng_unit_id unit);

void arena_run(struct arena *arena, int ticks);

// Steps until nobody has an order, and returns the seconds that it took. Fails after `most_seconds`.
float arena_finish(struct arena *arena, float most_seconds);

// Steps until all have been still for a while, and returns when the last moved. Fails after `most_seconds`.
float arena_settle(struct arena *arena, float most_seconds);

// Fails unless all come to exact rest within a few seconds, and stay so.
void arena_assert_rest(struct arena *arena);

// Finishes, and fails unless every order ends in arrival and all rest, with no deep overlap on the way.
void arena_assert_all_home(struct arena *arena, float most_seconds);

// How far the furthest of a squad is from a point of the scene.
float arena_furthest(const struct arena *arena, struct squad squad, float x, float y);

// The radius of a disc that so many soldiers fill loosely.
static inline float loose_radius(int count) {
    return 0.5f * sqrtf((float)count / 0.55f) + 1.0f;
}

static inline throng_unit_def walker(float radius, float speed, int team) {
    return (throng_unit_def){radius, speed, 1.0f, .team = team};
}

#define SOLDIER walker(0.5f, 4.0f, 0)
#define AREA(x, y, width, height) ((throng_rect){x, y, width, height})

#endif
