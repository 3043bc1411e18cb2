// What a world is like unless the game says otherwise.
#include "flow/flow.h"

#include <throng/world.h>

enum {
    DEFAULT_SIDE = 64,
    DEFAULT_TICK_RATE = 20,
    DEFAULT_SMALL_GROUP = 4,
    DEFAULT_PATH_BUDGET = 100000, // nodes: some 9 ms of one core
};

throng_settings throng_default_settings(void) {
    return (throng_settings){
        .separation = 1.0f,
        .alignment = 1.0f,
        .cohesion = 1.0f,
        .traffic_avoidance = 1.0f,
        .patience = 5.0f,
        .small_group = DEFAULT_SMALL_GROUP,
        .field_budget = FLOW_DEFAULT_BUDGET,
        .path_budget = DEFAULT_PATH_BUDGET,
        .field_cache = FLOW_DEFAULT_CACHE,
    };
}

throng_host throng_default_host(void) {
    return (throng_host){.simd = THRONG_SIMD_AUTO};
}

throng_world_def throng_default_world_def(void) {
    return (throng_world_def){DEFAULT_SIDE, DEFAULT_SIDE, .tick_rate = DEFAULT_TICK_RATE,
                              .settings = throng_default_settings(), .host = throng_default_host()};
}
