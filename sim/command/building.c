#include "command/building.h"

#include "command/apply.h"
#include "terrain/cuts.h"
#include "terrain/sight.h"

struct route_list {
    struct tried_route *items;
    int count, capacity;
};

// A walker must still get to the end of its order. Checkpoints may be built over, since it goes round them.
static bool add_unit_routes(const struct view *view, struct route_list *routes) {
    for (int index = 0; index < units_limit(view->units); index++) {
        const struct unit *unit = unit_at(view->units, index);
        int row = row_of(view->crowd, index);
        if (unit->order == NONE || unit_is_off_map(unit) || body_is(view->crowd, row, BODY_FLYING))
            continue;
        const struct order *order = order_of(view, unit);
        struct tried_route route = {
            {body_position(view->crowd, row), body_level(view->crowd, row)},
            {unit->own_point, order->level},
            body_radius(view->crowd, row),
            footing_for(view->terrain, type_of(view, unit)->movement_class, unit->team, 0),
            unit->team};
        if (order->kind == THRONG_ORDER_MOVE)
            route.to.point = order_last_point(order);
        else if (unit_is_under_way(unit) && destination_of(view, unit)->key.crosses)
            route.to =
                (struct place){destination_of(view, unit)->asked, destination_of(view, unit)->key.goal_level};
        else if (unit_is_under_way(unit))
            route.to = (struct place){destination_of(view, unit)->point,
                                      destination_of(view, unit)->key.footing.level};
        else if (order->kind != THRONG_ORDER_MOVE_EACH)
            continue;
        if (!array_push(view->terrain->memory, routes, route))
            return false;
    }
    return true;
}

static throng_result check_routes(const struct view *view, const struct ground *ground,
                                  const throng_building_def *def, const struct building *building) {
    const struct terrain *terrain = view->terrain;
    throng_walker walker = def->walker;
    struct route_list routes = {0};
    bool cuts = false,
         well = ground_refresh(ground) && (!def->keep_units_connected || add_unit_routes(view, &routes));
    for (int i = 0; well && i < def->keep_open_count; i++)
        well = array_push(terrain->memory, &routes,
                          (struct tried_route){{def->keep_open[i].from, walker.from_level},
                                               {def->keep_open[i].to, walker.to_level},
                                               def->keep_open[i].radius,
                                               footing_for(terrain, walker.movement_class, walker.team, 0),
                                               walker.team});
    well = well && building_would_cut(terrain, building, routes.items, routes.count, &cuts);
    array_free(terrain->memory, &routes);
    return !well ? THRONG_OUT_OF_MEMORY : cuts ? THRONG_WOULD_CUT_OFF : THRONG_OK;
}

static bool has_building_in_way(const struct terrain *terrain, const struct shape *shape) {
    for (int i = 0; i < shape_part_count(shape); i++) {
        throng_rect part = *shape_part(shape, i);
        for (int cell = 0; cell < part.width * part.height; cell++)
            if (terrain_is_built_on(terrain, part.x + cell % part.width, part.y + cell / part.width))
                return true;
    }
    return false;
}

struct site_survey {
    const struct view *view;
    const struct building *building;
    bool occupied;
};

static bool check_occupant(void *context, int row) {
    struct site_survey *survey = context;
    const struct crowd *crowd = survey->view->crowd;
    const struct shape *shape = &survey->building->shape;
    throng_vec2 position = body_position(crowd, row);
    throng_vec2 nearest = shape->polygon ? footprint_nearest(shape->polygon, position)
                                         : nearest_in_area(position, area_of_rect(shape->bounds));
    survey->occupied =
        !body_is_hidden(crowd, row) &&
        vec_distance(position, nearest) < body_radius(crowd, row) - WALL_TOLERANCE &&
        !is_open_to(survey->building->open_to, 1 + unit_at(survey->view->units, body_unit(crowd, row))->team);
    return !survey->occupied;
}

static bool has_unit_in_way(const struct view *view, const struct building *building) {
    struct site_survey survey = {view, building, false};
    crowd_visit(view->crowd, area_of_rect(building->shape.bounds), 1, check_occupant, &survey);
    return survey.occupied;
}

static throng_result lay_out(const struct terrain *terrain, const throng_building_def *def,
                             struct building *building, throng_receipt *receipt) {
    if (def->polygon_count > 0 ? !polygon_lies_on(terrain, def->polygon, def->polygon_count)
                               : !rect_lies_on(terrain, def->rect))
        return refuse(receipt, THRONG_INVALID_ARGUMENT, "the building does not lie wholly on the map");
    *building = (struct building){{.bounds = def->rect}, def->open_to};
    if (def->polygon_count == 0)
        return THRONG_OK;
    if (!(building->shape.polygon = footprint_create(terrain->memory, def->polygon, def->polygon_count)))
        return THRONG_OUT_OF_MEMORY;
    building->shape.bounds = building->shape.polygon->bounds;
    return rect_is_empty(building->shape.bounds)
               ? refuse(receipt, THRONG_INVALID_ARGUMENT, "the polygon is too thin to reach into any cell")
               : THRONG_OK;
}

throng_result check_build(const struct view *view, const struct ground *ground,
                          const throng_building_def *def, struct building *building,
                          throng_receipt *receipt) {
    const struct terrain *terrain = view->terrain;
    if (!terrain_has_class(terrain, def->walker.movement_class))
        return refuse_unknown_class(receipt);
    throng_result result = lay_out(terrain, def, building, receipt);
    if (result != THRONG_OK)
        return result;
    if (terrain_building_count(terrain) >= THRONG_MAX_BUILDINGS)
        return refuse(receipt, THRONG_OVER_LIMIT, "a world holds at most 1,000,000 buildings");
    if (def->refusals & THRONG_REFUSE_BUILDINGS && has_building_in_way(terrain, &building->shape))
        return THRONG_BUILDING_IN_WAY;
    if (def->refusals & THRONG_REFUSE_UNITS && has_unit_in_way(view, building))
        return THRONG_UNIT_IN_WAY;
    return def->keep_open_count > 0 || def->keep_units_connected ? check_routes(view, ground, def, building)
                                                                 : THRONG_OK;
}
