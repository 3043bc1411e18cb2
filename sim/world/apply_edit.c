// The commands that change the ground.
#include "base/float_mode.h"
#include "terrain/regions.h"
#include "world/apply.h"
#include "world/command_check.h"

struct route_list {
    throng_route *items;
    int count, capacity;
};

static bool lies_on_map(const struct terrain *terrain, throng_rect rect) {
    return rect.x >= 0 && rect.y >= 0 && rect.width <= terrain->width - rect.x &&
           rect.height <= terrain->height - rect.y;
}

// A walker must still get to the end of its order. Checkpoints may be built over, since it goes round them.
static bool add_unit_routes(const struct state *state, struct route_list *routes) {
    for (int index = 0; index < state->roster.units.count; index++) {
        const struct unit *unit = unit_at(state, index);
        if (unit->order == NONE || body_is(&state->crowd, row_of(state, index), BODY_FLYING))
            continue;
        const struct order *order = order_of_unit(state, unit);
        throng_route route = {body_position(&state->crowd, row_of(state, index)), unit->point,
                              state->crowd.bodies.radius[row_of(state, index)]};
        if (order->kind == THRONG_ORDER_MOVE)
            route.to = order->stages.items[order->stages.count - 1].point;
        else if (unit_is(unit, UNIT_UNDER_WAY))
            route.to = destination_of(state, unit)->point;
        else if (order->kind != THRONG_ORDER_MOVE_EACH)
            continue;
        if (!array_push(state->memory, routes, route))
            return false;
    }
    return true;
}

static throng_result check_build(const struct state *state, const throng_building_def *def,
                                 throng_receipt *receipt) {
    const struct terrain *terrain = state->ground.terrain;
    if (!lies_on_map(terrain, def->rect))
        return refuse(receipt, THRONG_INVALID_ARGUMENT, "the building does not lie wholly on the map");
    if (terrain_building_count(terrain) >= THRONG_MAX_BUILDINGS)
        return refuse(receipt, THRONG_OVER_LIMIT, "a world holds at most 1,000,000 buildings");
    if (def->keep_open_count == 0 && !def->keep_units_connected)
        return THRONG_OK;
    struct route_list routes = {0};
    bool cuts = false, well = ground_refresh(&state->ground) &&
                              (!def->keep_units_connected || add_unit_routes(state, &routes));
    for (int i = 0; well && i < def->keep_open_count; i++)
        well = array_push(state->memory, &routes, def->keep_open[i]);
    well = well && regions_would_cut(terrain, def->rect, routes.items, routes.count, &cuts);
    array_free(state->memory, &routes);
    return !well ? THRONG_OUT_OF_MEMORY : cuts ? THRONG_WOULD_CUT_OFF : THRONG_OK;
}

throng_result throng_check_build(const throng_world *world, const throng_building_def *def) {
    uint64_t host_mode = float_mode_enter();
    throng_result result = world && def && !building_def_problem(def)
                               ? check_build(&world->state, def, &(throng_receipt){0})
                               : THRONG_INVALID_ARGUMENT;
    float_mode_leave(host_mode);
    return result;
}

static bool note_anyone(void *context, int row) {
    (void)row;
    *(bool *)context = true;
    return false;
}

static bool log_edit(struct state *state, struct edit edit, bool blocks) {
    bool buries = false;
    if (blocks)
        crowd_visit(&state->crowd, area_of_rect(edit.rect), false, note_anyone, &buries);
    return edit_log_add(&state->edit_log, state->ground.terrain, edit, buries);
}

static struct edit edit_by_painting(const struct terrain *terrain, throng_rect rect, int cost) {
    struct edit edit = {.rect = rect};
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            edit.opened |= cost < terrain->ground[y * terrain->width + x];
            edit.closed |= cost > terrain->ground[y * terrain->width + x];
        }
    return edit;
}

static throng_result describe(const struct state *state, const throng_command *command, struct edit *edit,
                              throng_receipt *receipt) {
    const struct terrain *terrain = state->ground.terrain;
    switch (command->kind) {
    case THRONG_COMMAND_BUILD:
        *edit = (struct edit){command->build.rect, .closed = true};
        return check_build(state, &command->build, receipt);
    case THRONG_COMMAND_DEMOLISH:
        *edit = (struct edit){.opened = true};
        return terrain_find_building(terrain, command->building, &edit->rect)
                   ? THRONG_OK
                   : refuse(receipt, THRONG_STALE_ID, "the building does not exist");
    case THRONG_COMMAND_SET_LANE:
        *edit = (struct edit){{0, 0, terrain->width, terrain->height}, .opened = true, .closed = true};
        return THRONG_OK;
    default:
        *edit = edit_by_painting(terrain, command->paint.rect, command->paint.value);
        return THRONG_OK;
    }
}

static throng_result change_terrain(struct terrain *terrain, const throng_command *command,
                                    throng_receipt *receipt) {
    switch (command->kind) {
    case THRONG_COMMAND_BUILD:
        return terrain_build(terrain, command->build.rect, &receipt->building);
    case THRONG_COMMAND_DEMOLISH:
        return terrain_demolish(terrain, command->building);
    case THRONG_COMMAND_SET_LANE:
        terrain_set_lane(terrain, command->lane.points, command->lane.point_count, command->lane.width,
                         command->lane.multiplier);
        return THRONG_OK;
    default:
        terrain_set_cost(terrain, command->paint.rect, (uint8_t)command->paint.value);
        return THRONG_OK;
    }
}

throng_result apply_edit(struct state *state, const throng_command *command, throng_receipt *receipt) {
    struct terrain *terrain = state->ground.terrain;
    bool paints_cost = command->kind == THRONG_COMMAND_SET_COST,
         paints_slowdown = command->kind == THRONG_COMMAND_SET_SLOWDOWN;
    if ((paints_cost || paints_slowdown) && !lies_on_map(terrain, command->paint.rect))
        return refuse(receipt, THRONG_INVALID_ARGUMENT, "the rectangle does not lie wholly on the map");
    if (paints_slowdown)
        return terrain_set_slowdown(terrain, command->paint.rect, (uint8_t)command->paint.value);
    struct edit edit;
    throng_result result = describe(state, command, &edit, receipt);
    if (result != THRONG_OK)
        return result;
    if (!log_edit(state, edit,
                  command->kind == THRONG_COMMAND_BUILD ||
                      (paints_cost && command->paint.value == THRONG_BLOCKED)))
        return THRONG_OUT_OF_MEMORY;
    if ((result = change_terrain(terrain, command, receipt)) != THRONG_OK) {
        edit_log_undo(&state->edit_log);
        return result;
    }
    ground_invalidate(&state->ground, edit.rect);
    flow_ground_changed(state->flow, edit.rect, edit.opened);
    return THRONG_OK;
}
