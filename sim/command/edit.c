// The commands that change the ground.
#include "command/apply.h"
#include "terrain/regions.h"

struct route_list {
    throng_route *items;
    int count, capacity;
};

static bool lies_on_map(const struct terrain *terrain, throng_rect rect) {
    return rect.x >= 0 && rect.y >= 0 && rect.width <= terrain->width - rect.x &&
           rect.height <= terrain->height - rect.y;
}

// A walker must still get to the end of its order. Checkpoints may be built over, since it goes round them.
static bool add_unit_routes(const struct view *view, struct route_list *routes) {
    for (int index = 0; index < units_limit(view->units); index++) {
        const struct unit *unit = unit_at(view->units, index);
        int row = row_of(view->crowd, index);
        if (unit->order == NONE || unit->phase == PHASE_HIDDEN || body_is(view->crowd, row, BODY_FLYING))
            continue;
        const struct order *order = order_of(view, unit);
        throng_route route = {body_position(view->crowd, row), unit->own_point,
                              body_radius(view->crowd, row)};
        if (order->kind == THRONG_ORDER_MOVE)
            route.to = order_last_point(order);
        else if (unit_is_under_way(unit))
            route.to = destination_of(view, unit)->point;
        else if (order->kind != THRONG_ORDER_MOVE_EACH)
            continue;
        if (!array_push(view->terrain->memory, routes, route))
            return false;
    }
    return true;
}

throng_result check_build(const struct view *view, const struct ground *ground,
                          const throng_building_def *def, throng_receipt *receipt) {
    const struct terrain *terrain = view->terrain;
    if (!lies_on_map(terrain, def->rect))
        return refuse(receipt, THRONG_INVALID_ARGUMENT, "the building does not lie wholly on the map");
    if (terrain_building_count(terrain) >= THRONG_MAX_BUILDINGS)
        return refuse(receipt, THRONG_OVER_LIMIT, "a world holds at most 1,000,000 buildings");
    if (def->keep_open_count == 0 && !def->keep_units_connected)
        return THRONG_OK;
    struct route_list routes = {0};
    bool cuts = false,
         well = ground_refresh(ground) && (!def->keep_units_connected || add_unit_routes(view, &routes));
    for (int i = 0; well && i < def->keep_open_count; i++)
        well = array_push(terrain->memory, &routes, def->keep_open[i]);
    well = well && regions_would_cut(terrain, def->rect, routes.items, routes.count, &cuts);
    array_free(terrain->memory, &routes);
    return !well ? THRONG_OUT_OF_MEMORY : cuts ? THRONG_WOULD_CUT_OFF : THRONG_OK;
}

static bool note_anyone(void *context, int row) {
    (void)row;
    *(bool *)context = true;
    return false;
}

static bool log_edit(struct edit_log *log, const struct view *view, struct edit edit, bool blocks) {
    bool buries = false;
    if (blocks)
        crowd_visit(view->crowd, area_of_rect(edit.rect), false, note_anyone, &buries);
    return edit_log_add(log, view->terrain, edit, buries);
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

static throng_result describe(const struct view *view, const struct ground *ground,
                              const throng_command *command, struct edit *edit, throng_receipt *receipt) {
    const struct terrain *terrain = view->terrain;
    switch (command->kind) {
    case THRONG_COMMAND_BUILD:
        *edit = (struct edit){command->build.rect, .closed = true};
        return check_build(view, ground, &command->build, receipt);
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

throng_result apply_edit(const struct view *view, struct ground *ground, struct edit_log *log,
                         struct flow *flow, const throng_command *command, throng_receipt *receipt) {
    struct terrain *terrain = ground->terrain;
    bool paints_cost = command->kind == THRONG_COMMAND_SET_COST,
         paints_slowdown = command->kind == THRONG_COMMAND_SET_SLOWDOWN;
    if ((paints_cost || paints_slowdown) && !lies_on_map(terrain, command->paint.rect))
        return refuse(receipt, THRONG_INVALID_ARGUMENT, "the rectangle does not lie wholly on the map");
    if (paints_slowdown)
        return terrain_set_slowdown(terrain, command->paint.rect, (uint8_t)command->paint.value);
    struct edit edit;
    throng_result result = describe(view, ground, command, &edit, receipt);
    if (result != THRONG_OK)
        return result;
    if (!log_edit(log, view, edit,
                  command->kind == THRONG_COMMAND_BUILD ||
                      (paints_cost && command->paint.value == THRONG_BLOCKED)))
        return THRONG_OUT_OF_MEMORY;
    if ((result = change_terrain(terrain, command, receipt)) != THRONG_OK) {
        edit_log_undo(log);
        return result;
    }
    ground_invalidate(ground, edit.rect);
    flow_ground_changed(flow, edit.rect, edit.opened);
    return THRONG_OK;
}
