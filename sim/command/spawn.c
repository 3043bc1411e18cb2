// Adding units.
#include "command/apply.h"
#include "crowd/placing.h"
#include "journey/footings.h"
#include "journey/phases.h"

static struct footing footing_of(const struct view *view, const throng_spawn_def *def) {
    return def->unit.flying
               ? (struct footing){0}
               : footing_for(view->terrain, def->unit.movement_class, def->unit.team, def->level);
}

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
                            scramble(view->seed) + scramble(view->units->spawned),
                            terrain_for(terrain, footing_of(view, def))};
    int room = 0;
    throng_result result = placing_spread(layout, view->crowd, &spread, &room);
    if (result != THRONG_NO_ROOM)
        return result;
    receipt->unit_count = room;
    return refuse(
        receipt, result,
        room == 0 && footing_pack(footing_of(view, def)) + terrain->features->surfaced_chunks > 0
            ? "the area has no free ground, on that level, that the units' movement class can stand on"
            : "the area has too little free ground for so many units");
}

static const char *point_problem(const struct terrain *terrain, const throng_spawn_def *def,
                                 struct footing footing, throng_vec2 point) {
    if (!terrain_has_point(terrain, point))
        return "a spawn point lies off the map";
    if (def->unit.flying || terrain_admits(terrain, footing, point))
        return NULL;
    return terrain_has_floor(terrain, footing.level, point)
               ? "a spawn point is on a surface that the units' movement class cannot stand on"
               : "a spawn point is on no deck of its level";
}

static throng_result find_places(struct layout *layout, const struct view *view, const throng_spawn_def *def,
                                 throng_receipt *receipt) {
    struct footing footing = footing_of(view, def);
    if (!terrain_has_class(view->terrain, def->unit.movement_class))
        return refuse_unknown_class(receipt);
    if (footing.level >= view->terrain->features->level_count)
        return refuse(receipt, THRONG_INVALID_ARGUMENT, "there is no deck on the level to spawn on");
    if (!footings_prepare(view->terrain, &def->unit, def->unit.team, 0))
        return THRONG_OUT_OF_MEMORY;
    if (!def->points)
        return spread_over_area(layout, view, def, receipt);
    const char *problem = NULL;
    for (int i = 0; i < def->count && !problem; i++)
        problem = point_problem(view->terrain, def, footing, def->points[i]);
    return problem ? refuse(receipt, THRONG_INVALID_ARGUMENT, problem) : THRONG_OK;
}

static bool reserve(struct journeys *journeys, struct traffic *traffic, const throng_unit_def *body,
                    int count) {
    struct memory *memory = journeys->memory;
    int limit = max_int(units_limit(journeys->units), units_count(journeys->units) + count);
    return types_reserve(journeys->types, memory) && units_reserve(journeys->units, memory, count) &&
           courses_reserve(journeys->courses, memory, limit) &&
           crowd_reserve(journeys->crowd, count, limit) &&
           (!is_vehicle(body) || crowd_reserve_handling(journeys->crowd)) &&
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
    if (!array_reserve(journeys->memory, spawned, def->count) ||
        !reserve(journeys, traffic, kind, def->count))
        return THRONG_OUT_OF_MEMORY;
    const throng_vec2 *places = def->points ? def->points : journeys->layout->spots.items;
    int type = types_add(journeys->types, kind);
    for (int i = 0; i < def->count; i++) {
        int index = units_add(journeys->units, type, kind->team, def->user_data);
        types_retain(journeys->types, type);
        phase_appear(journeys, index, (struct place){places[i], def->level},
                     vec_unit_or(def->facing, vec(1.0f, 0.0f)));
        spawned->items[i] = units_id(journeys->units, index);
    }
    receipt->units = spawned->items;
    receipt->unit_count = def->count;
    return THRONG_OK;
}
