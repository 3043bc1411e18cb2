// Adding units.
#include "command/apply.h"
#include "crowd/placing.h"
#include "journey/phases.h"
#include "terrain/regions.h"

static throng_result spread_over_area(struct layout *layout, const struct view *view,
                                      const throng_spawn_def *def, throng_receipt *receipt) {
    const struct terrain *terrain = view->terrain;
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
                            scramble(view->seed) + scramble(view->units->spawned)};
    int room = 0;
    throng_result result = placing_spread(layout, view->crowd, &spread, &room);
    if (result != THRONG_NO_ROOM)
        return result;
    receipt->unit_count = room;
    return refuse(receipt, result, "the area has too little free ground for so many units");
}

static throng_result find_places(struct layout *layout, const struct view *view, const throng_spawn_def *def,
                                 throng_receipt *receipt) {
    if (!def->points)
        return spread_over_area(layout, view, def, receipt);
    for (int i = 0; i < def->count; i++)
        if (!terrain_has_point(view->terrain, def->points[i]))
            return refuse(receipt, THRONG_INVALID_ARGUMENT, "a spawn point lies off the map");
    return THRONG_OK;
}

static bool reserve(struct journeys *journeys, struct traffic *traffic, const struct body_def *body,
                    int count) {
    struct memory *memory = journeys->memory;
    int limit = max_int(units_limit(journeys->units), units_count(journeys->units) + count);
    return (body->flying || regions_prepare(journeys->view.terrain, size_class_of(body->radius))) &&
           types_reserve(journeys->types, memory) && units_reserve(journeys->units, memory, count) &&
           courses_reserve(journeys->courses, memory, limit) &&
           crowd_reserve(journeys->crowd, count, limit,
                         1u << body_layer(body->radius, body->stride, body->flying)) &&
           traffic_reserve(traffic, journeys->crowd, body->flying);
}

throng_result apply_spawn(struct journeys *journeys, struct traffic *traffic, struct id_list *spawned,
                          const throng_spawn_def *def, throng_receipt *receipt) {
    const throng_unit_def *kind = &def->unit;
    if (def->count > THRONG_MAX_UNITS - units_count(journeys->units))
        return refuse(receipt, THRONG_OVER_LIMIT, "a world holds at most 4,000,000 units");
    throng_result result = find_places(journeys->layout, &journeys->view, def, receipt);
    if (result != THRONG_OK)
        return result;
    struct body_def body = body_def_for(kind, kind->team, kind->speed / (float)journeys->view.clock.rate);
    if (!array_reserve(journeys->memory, spawned, def->count) ||
        !reserve(journeys, traffic, &body, def->count))
        return THRONG_OUT_OF_MEMORY;
    const throng_vec2 *places = def->points ? def->points : journeys->layout->spots.items;
    int type = types_add(journeys->types, kind);
    for (int i = 0; i < def->count; i++) {
        int index = units_add(journeys->units, type, kind->team, def->user_data);
        types_retain(journeys->types, type);
        phase_appear(journeys, index, places[i], vec_unit_or(def->facing, vec(1.0f, 0.0f)));
        spawned->items[i] = units_id(journeys->units, index);
    }
    receipt->units = spawned->items;
    receipt->unit_count = def->count;
    return THRONG_OK;
}
