#include "guide/preview.h"

#include "terrain/sight.h"

struct preview preview_begin(throng_vec2 start, float spacing, float length) {
    float limit = min_float(length / spacing + 2.0f, MOST_PREVIEW_POINTS);
    return (struct preview){{start}, 1, (int)limit, spacing};
}

static throng_vec2 last_point(const struct preview *preview) {
    return preview->points[preview->count - 1];
}

static void add_step(struct preview *preview, throng_vec2 direction) {
    throng_vec2 next = vec_add_scaled(last_point(preview), direction, preview->spacing);
    preview->points[preview->count++] = next;
}

void preview_extend(struct preview *preview, throng_vec2 to) {
    while (preview->count < preview->limit && vec_distance(last_point(preview), to) > 0.5f * preview->spacing)
        add_step(preview, vec_unit_or(vec_sub(to, last_point(preview)), vec(1.0f, 0.0f)));
}

// In steps of half a cell, or it would cut through corners.
static void follow_field(struct preview *preview, const struct view *view, struct flow_reader *reader,
                         int field) {
    throng_vec2 point = last_point(preview);
    struct flow_sample sample;
    for (int steps = 4 * preview->limit * ceil_to_int(preview->spacing);
         steps > 0 && preview->count < preview->limit; steps--) {
        if (!terrain_has_point(view->terrain, point) ||
            flow_read(view->flow, reader, field, point, &sample) == FLOW_UNCOVERED || sample.remaining < 1.0f)
            return;
        point = vec_add_scaled(point, sample.direction, 0.5f);
        if (vec_distance(last_point(preview), point) > 0.95f * preview->spacing)
            preview_extend(preview, point);
    }
}

void preview_route(struct preview *preview, const struct view *view, struct flow_reader *reader, int index) {
    const struct unit *unit = unit_at(view->units, index);
    const struct course *course = course_at(view->courses, index);
    const struct destination *destination = destination_of(view, unit);
    if (course->leg == LEG_STRAIGHT || (destination->key.flying && course->leg != LEG_DETOUR)) {
        preview_extend(preview, unit_has_place(unit) ? unit->place : destination->point);
    } else if (takes_field(destination, course, view->settings)) {
        if (destination->field != NO_FIELD)
            follow_field(preview, view, reader, destination->field);
    } else if (unit->path != NONE) {
        const struct point_list *points = &path_at(view->paths, unit->path)->points;
        for (int i = cursor_at(view->paths, unit->path)->next;
             i < points->count && preview->count < preview->limit; i++)
            preview_extend(preview, points->items[i]);
    }
}

throng_vec2 preview_heading(const struct preview *preview, int point) {
    int from = min_int(point, preview->count - 2);
    return vec_unit_or(vec_sub(preview->points[from + 1], preview->points[from]), vec(1.0f, 0.0f));
}

static float room_towards(const struct terrain *terrain, throng_vec2 from, throng_vec2 direction,
                          float most) {
    throng_ray_hit hit = terrain_raycast(terrain, from, vec_add_scaled(from, direction, most));
    return hit.hit ? vec_distance(from, hit.point) : most;
}

struct opening preview_opening(const struct preview *preview, const struct terrain *terrain, int point,
                               float most) {
    throng_vec2 at = preview->points[point], right = vec_right(preview_heading(preview, point));
    if (terrain_blocked(terrain, floor_to_int(at.x), floor_to_int(at.y)) ||
        terrain_least_clearance(terrain, at) > most)
        return (struct opening){at, 2.0f * most};
    float to_right = room_towards(terrain, at, right, most),
          to_left = room_towards(terrain, at, vec_scale(right, -1.0f), most);
    return (struct opening){vec_add_scaled(at, right, 0.5f * (to_right - to_left)), to_left + to_right};
}
