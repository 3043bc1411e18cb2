// Finding units by place.
#include "base/float_mode.h"
#include "world/parts.h"

#include <throng/units.h>

// Cells round a point that the search for the nearest unit tries first. It doubles from there.
static const float FIRST_REACH = 4.0f;

throng_unit_filter throng_default_unit_filter(void) {
    return (throng_unit_filter){.teams = UINT64_MAX, .walkers = true, .flyers = true};
}

struct search {
    const struct units *units;
    const struct crowd *crowd;
    bool any_allied;
    throng_unit_filter filter;
    throng_area core; // the search takes in what is within `margin` of it
    float margin;
    throng_unit_id *found; // the lowest indices so far, as a heap with the highest on top
    int capacity, count;
    int nearest;
    float least_squared;
};

static void run(struct search *search, crowd_visitor *visit) {
    throng_area bounds = area_grow(search->core, search->margin);
    if (search->filter.walkers)
        crowd_visit(search->crowd, bounds, ALL_LEVELS, visit, search);
    if (search->filter.flyers)
        crowd_visit(search->crowd, bounds, THE_AIR, visit, search);
}

static bool passes(const struct search *search, int row) {
    int team = search->any_allied ? unit_at(search->units, body_unit(search->crowd, row))->team
                                  : body_side(search->crowd, row);
    return search->filter.teams >> team & 1 && !body_is_hidden(search->crowd, row) &&
           (!(search->filter.skipped_levels >> body_level(search->crowd, row) & 1) ||
            body_is(search->crowd, row, BODY_FLYING));
}

static void sink(throng_unit_id *heap, int count, throng_unit_id id) {
    int hole = 0;
    for (int child = 1; child < count; hole = child, child = 2 * hole + 1) {
        child += child + 1 < count && heap[child + 1].index > heap[child].index;
        if (heap[child].index < id.index)
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = id;
}

static void keep(struct search *search, throng_unit_id id) {
    int hole = search->count++;
    if (hole >= search->capacity) {
        if (search->capacity > 0 && id.index < search->found[0].index)
            sink(search->found, search->capacity, id);
        return;
    }
    for (; hole > 0 && search->found[(hole - 1) / 2].index < id.index; hole = (hole - 1) / 2)
        search->found[hole] = search->found[(hole - 1) / 2];
    search->found[hole] = id;
}

static bool collect(void *context, int row) {
    struct search *search = context;
    const struct crowd *crowd = search->crowd;
    throng_vec2 position = body_position(crowd, row);
    if (passes(search, row) && vec_distance_squared(position, nearest_in_area(position, search->core)) <=
                                   square(search->margin + body_radius(crowd, row)))
        keep(search, units_id(search->units, body_unit(crowd, row)));
    return true;
}

static bool is_coordinate(float value) {
    return in_range(value, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE);
}

static bool is_filter(const throng_unit_filter *filter) {
    return !filter || (filter->by_edge <= 1 && is_zeroed(filter->reserved, sizeof filter->reserved));
}

static int32_t find_touching(const throng_world *world, throng_area core, float margin,
                             const throng_unit_filter *filter, throng_unit_id *units, int32_t capacity) {
    if (!world || !is_filter(filter) || !is_coordinate(core.x) || !is_coordinate(core.y) ||
        !in_range(core.width, 0.0f, INFINITY) || !in_range(core.height, 0.0f, INFINITY) ||
        !in_range(margin, 0.0f, INFINITY))
        return 0;
    uint64_t host_mode = float_mode_enter();
    struct view view = world_view(world);
    struct search search = {view.units,
                            view.crowd,
                            view.teams->any_allied,
                            filter ? *filter : throng_default_unit_filter(),
                            core,
                            min_float(margin, 4.0f * THRONG_MAX_COORDINATE),
                            units,
                            .capacity = units ? max_int(capacity, 0) : 0};
    run(&search, collect);
    float_mode_leave(host_mode);
    for (int size = min_int(search.count, search.capacity); units && size > 1; size--) {
        throng_unit_id highest = units[0];
        sink(units, size - 1, units[size - 1]);
        units[size - 1] = highest;
    }
    return search.count;
}

int32_t throng_units_in_circle(const throng_world *world, throng_vec2 centre, float radius,
                               const throng_unit_filter *filter, throng_unit_id *units, int32_t capacity) {
    return find_touching(world, (throng_area){centre.x, centre.y, 0.0f, 0.0f}, radius, filter, units,
                         capacity);
}

int32_t throng_units_in_area(const throng_world *world, throng_area area, const throng_unit_filter *filter,
                             throng_unit_id *units, int32_t capacity) {
    return find_touching(world, area, 0.0f, filter, units, capacity);
}

static bool keep_nearest(void *context, int row) {
    struct search *search = context;
    const struct crowd *crowd = search->crowd;
    float squared = vec_distance_squared(body_position(crowd, row), vec(search->core.x, search->core.y));
    int index = body_unit(crowd, row);
    if (search->filter.by_edge)
        squared = square(max_float(sqrtf(squared) - body_radius(crowd, row), 0.0f));
    if (squared <= search->least_squared && passes(search, row) &&
        (squared < search->least_squared || search->nearest == NONE || index < search->nearest)) {
        search->least_squared = squared;
        search->nearest = index;
    }
    return true;
}

static throng_unit_id find_nearest(const struct view *view, throng_vec2 point, float reach,
                                   throng_unit_filter filter) {
    struct search search = {
        view->units,    view->crowd, view->teams->any_allied, filter, {point.x, point.y, 0.0f, 0.0f},
        .nearest = NONE};
    reach = min_float(reach, vec_length(point) + 2.0f * THRONG_MAX_MAP_SIDE);
    do {
        search.margin = min_float(max_float(2.0f * search.margin, FIRST_REACH), reach);
        search.least_squared = square(search.margin);
        run(&search, keep_nearest);
    } while (search.nearest == NONE && search.margin < reach);
    return units_id(view->units, search.nearest);
}

throng_result throng_nearest_units(const throng_world *world, const throng_vec2 *points, int32_t count,
                                   float reach, const throng_unit_filter *filter, throng_unit_id *nearest) {
    if (!world || !is_filter(filter) || count < 0 || (count > 0 && (!points || !nearest)) ||
        !in_range(reach, 0.0f, INFINITY))
        return THRONG_INVALID_ARGUMENT;
    for (int i = 0; i < count; i++)
        if (!is_coordinate(points[i].x) || !is_coordinate(points[i].y))
            return THRONG_INVALID_ARGUMENT;
    struct view view = world_view(world);
    uint64_t host_mode = float_mode_enter();
    for (int i = 0; i < count; i++)
        nearest[i] = find_nearest(&view, points[i], reach, filter ? *filter : throng_default_unit_filter());
    float_mode_leave(host_mode);
    return THRONG_OK;
}
