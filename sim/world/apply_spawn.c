// Adding units.
#include "base/hash.h"
#include "crowd/placing.h"
#include "terrain/regions.h"
#include "world/apply.h"

static throng_result spread_over_area(struct state *state, const throng_spawn_def *def,
                                      throng_receipt *receipt) {
    const struct terrain *terrain = state->ground.terrain;
    throng_area map = {0.0f, 0.0f, (float)terrain->width, (float)terrain->height}, area = def->area;
    throng_vec2 low = nearest_in_area(vec(area.x, area.y), map),
                high = nearest_in_area(vec(area.x + area.width, area.y + area.height), map);
    if (area.x > map.width || area.y > map.height || area.x + area.width < 0.0f ||
        area.y + area.height < 0.0f)
        return refuse(receipt, THRONG_INVALID_ARGUMENT, "the spawn area lies off the map");
    struct spread spread = {{low.x, low.y, high.x - low.x, high.y - low.y},
                            def->count,
                            def->unit.radius,
                            def->unit.flying,
                            scramble(state->seed) + scramble(state->roster.spawned)};
    int room = 0;
    throng_result result = placing_spread(state->layout, &state->crowd, &spread, &room);
    if (result != THRONG_NO_ROOM)
        return result;
    receipt->unit_count = room;
    return refuse(receipt, result, "the area has too little free ground for so many units");
}

static throng_result find_places(struct state *state, const throng_spawn_def *def, throng_receipt *receipt) {
    if (!def->points)
        return spread_over_area(state, def, receipt);
    for (int i = 0; i < def->count; i++)
        if (!terrain_has_point(state->ground.terrain, def->points[i]))
            return refuse(receipt, THRONG_INVALID_ARGUMENT, "a spawn point lies off the map");
    return THRONG_OK;
}

static bool reserve(throng_world *world, const struct body_def *body, int count) {
    struct state *state = &world->state;
    struct roster *roster = &state->roster;
    return (body->flying || regions_prepare(state->ground.terrain, size_class_of(body->radius))) &&
           array_reserve(state->memory, &world->spawned, count) &&
           pool_reserve(state->memory, &roster->units, &roster->vacant, count) &&
           crowd_reserve(&state->crowd, count, roster->units.capacity,
                         1u << body_layer(body->radius, body->stride, body->flying)) &&
           traffic_reserve(&state->traffic, &state->crowd, body->flying);
}

throng_result apply_spawn(throng_world *world, const throng_spawn_def *def, throng_receipt *receipt) {
    struct state *state = &world->state;
    const throng_unit_def *kind = &def->unit;
    if (def->count > THRONG_MAX_UNITS - roster_count(&state->roster))
        return refuse(receipt, THRONG_OVER_LIMIT, "a world holds at most 4,000,000 units");
    if (!ground_refresh(&state->ground))
        return THRONG_OUT_OF_MEMORY;
    throng_result result = find_places(state, def, receipt);
    if (result != THRONG_OK)
        return result;
    struct body_def body = {
        .facing = vec_unit_or(def->facing, vec(1.0f, 0.0f)),
        .radius = kind->radius,
        .mass = kind->mass,
        .stride = kind->speed / (float)state->tick_rate,
        .acceleration = kind->acceleration,
        .turn_rate = kind->turn_rate,
        .team = kind->team,
        .flying = kind->flying,
    };
    if (!reserve(world, &body, def->count))
        return THRONG_OUT_OF_MEMORY;
    const throng_vec2 *places = def->points ? def->points : state->layout->spots.items;
    for (int i = 0; i < def->count; i++) {
        int index = roster_add(&state->roster, kind->speed, def->user_data);
        body.position = places[i];
        crowd_add(&state->crowd, index, &body);
        world->spawned.items[i] = roster_id(&state->roster, index);
    }
    const float traits[] = {kind->radius,    kind->speed,   kind->mass,   kind->acceleration,
                            kind->turn_rate, body.facing.x, body.facing.y};
    state->roster.digest =
        hash_bytes(hash_number(state->roster.digest, def->user_data), traits, sizeof traits);
    state->overlay.teams |= kind->flying ? 0 : (uint64_t)1 << kind->team;
    state->overlay.holders_changed |= kind->speed == 0.0f;
    receipt->units = world->spawned.items;
    receipt->unit_count = def->count;
    return THRONG_OK;
}
