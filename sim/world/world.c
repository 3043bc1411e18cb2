// Making and freeing a world, and reading its facts.
#include "world/world.h"

#include "base/float_mode.h"
#include "base/simd.h"
#include "command/check.h"
#include "world/parts.h"
#include "world/validate.h"

throng_result world_create_empty(const throng_host *host, throng_world **created) {
    if (!is_zeroed(host->reserved, sizeof host->reserved) ||
        !host->allocator.allocate != !host->allocator.release || host->thread_count < 0 ||
        host->thread_count > THRONG_MAX_THREADS || (unsigned)host->simd > THRONG_SIMD_WASM)
        return THRONG_INVALID_ARGUMENT;
    if (!throng_simd_available(host->simd))
        return THRONG_UNSUPPORTED;
    struct memory memory = {.allocator = host->allocator};
    throng_world *world = *created = memory_allocate(&memory, 1, sizeof *world);
    if (!world)
        return THRONG_OUT_OF_MEMORY;
    world->memory = memory;
    world->parallel = (struct parallel){host->parallel_for, host->parallel_context, host->thread_count,
                                        &world->thread_debt};
    world->simd = simd_resolve(host->simd);
    world->clock = host->clock;
    world->layout.memory = &world->memory;
    world->state = world_blank_state(world);
    // Each world numbers its points from a start of its own, so that it refuses another's.
    world->restore_points.latest_number = (uint32_t)scramble((uintptr_t)world);
    return THRONG_OK;
}

static bool are_surfaces(const throng_world_def *def) {
    uint8_t bits = 0;
    for (int cell = 0; def->surfaces && cell < def->width * def->height; cell++)
        bits |= def->surfaces[cell];
    return bits < THRONG_MAX_SURFACES;
}

static struct terrain *create_terrain(struct memory *memory, const throng_world_def *def) {
    struct terrain *terrain = terrain_create(memory, def->width, def->height, def->costs);
    if (!terrain || !def->surfaces || terrain_load_surfaces(terrain, def->surfaces))
        return terrain;
    terrain_destroy(terrain);
    return NULL;
}

static bool create_state(throng_world *world, const throng_world_def *def) {
    struct state *state = &world->state;
    state->seed = def->seed;
    state->clock.rate = def->tick_rate;
    state->settings = def->settings;
    return ground_create(&state->ground, create_terrain(state->memory, def), state->parallel, world->simd) &&
           state_create_tables(state, world->simd) && crowd_reserve(&state->crowd, 0, 0) &&
           traffic_reserve(&state->traffic, &state->crowd, false);
}

throng_result throng_create_world(const throng_world_def *def, throng_world **world) {
    if (world)
        *world = NULL;
    if (!def || !world || !is_zeroed(def->reserved, sizeof def->reserved) || def->width < 1 ||
        def->height < 1 || def->tick_rate < 1 || def->tick_rate > THRONG_MAX_TICK_RATE ||
        settings_problem(&def->settings))
        return THRONG_INVALID_ARGUMENT;
    if (def->width > THRONG_MAX_MAP_SIDE || def->height > THRONG_MAX_MAP_SIDE)
        return THRONG_OVER_LIMIT;
    if (!are_surfaces(def))
        return THRONG_INVALID_ARGUMENT;
    throng_result result = world_create_empty(&def->host, world);
    if (result != THRONG_OK)
        return result;
    uint64_t host_mode = float_mode_enter();
    bool created = create_state(*world, def);
    float_mode_leave(host_mode);
    if (created)
        return THRONG_OK;
    throng_destroy_world(*world);
    *world = NULL;
    return THRONG_OUT_OF_MEMORY;
}

void throng_destroy_world(throng_world *world) {
    if (!world)
        return;
    restore_points_drop_all(&world->restore_points, &world->state);
    searches_destroy(&world->searches);
    state_destroy_tables(&world->state);
    ground_destroy(&world->state.ground);
    combat_destroy(&world->combat, &world->memory);
    itinerary_destroy(&world->legs.itinerary, &world->memory);
    layout_destroy(&world->layout);
    array_free(&world->memory, &world->spawned);
    selection_destroy(&world->selection, &world->memory);
    memory_free(&(struct memory){.allocator = world->memory.allocator}, world);
}

throng_events throng_get_events(const throng_world *world) {
    return world ? (throng_events){world->state.events.shown.items, world->state.events.shown.count}
                 : (throng_events){NULL, 0};
}

throng_world_info throng_get_world_info(const throng_world *world) {
    if (!world)
        return (throng_world_info){0};
    const struct state *state = &world->state;
    return (throng_world_info){
        .width = state->ground.terrain->width,
        .height = state->ground.terrain->height,
        .tick_rate = state->clock.rate,
        .unit_count = units_count(&state->units),
        .building_count = terrain_building_count(state->ground.terrain),
        .link_count = state->ground.terrain->features->link_count,
        .deck_count = state->ground.terrain->features->deck_count,
        .simd = world->simd,
        .tick = (int64_t)state->clock.tick,
        .seed = state->seed,
        .settings = state->settings,
    };
}

bool throng_are_allied(const throng_world *world, int32_t team, int32_t other_team) {
    return world && (uint32_t)team < THRONG_MAX_TEAMS && (uint32_t)other_team < THRONG_MAX_TEAMS &&
           world->state.teams.allies[team] >> other_team & 1;
}

throng_world_stats throng_get_world_stats(const throng_world *world) {
    if (!world)
        return (throng_world_stats){0};
    struct flow_stats flow = flow_get_stats(world->state.flow);
    throng_world_stats stats = {
        .memory_bytes = atomic_load(&world->memory.bytes),
        .peak_memory_bytes = atomic_load(&world->memory.peak_bytes),
        .chunk_solves = flow.chunk_solves,
        .path_searches = world->searches.count,
        .field_count = flow.field_count,
        .field_chunks = flow.field_chunks,
        .restore_count = world->restore_count,
        .waiting_paths = paths_waiting(&world->state.paths),
    };
    memcpy(stats.phase_seconds, world->phase_seconds, sizeof world->phase_seconds);
    return stats;
}

struct memory *world_memory(const throng_world *world) {
    return world->state.memory;
}
const struct ground *world_ground(const throng_world *world) {
    return &world->state.ground;
}
const struct planners *world_planners(const throng_world *world) {
    return world->state.planners;
}
struct view world_view(const throng_world *world) {
    return state_view(&world->state);
}

const char *world_validate(const throng_world *world) {
    struct view view = world_view(world);
    return tables_validate(&view);
}
