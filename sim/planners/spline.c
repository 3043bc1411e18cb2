// Smooths a path into cubic curves that pass through its points. A taut path touches each corner, so the
// curve swings wide of it. A curve that would meet a wall or miss a gateway is drawn tighter until it
// does not, and at worst stays straight.
#include "planners/search.h"

#include "planners/tuning.h"
#include "terrain/sight.h"

struct curve {
    throng_vec2 points[MAX_CURVE_LEGS + 1];
    int legs;
};

static throng_vec2 heading_at(const struct point_list *points, int index) {
    throng_vec2 none = vec(0.0f, 0.0f), here = points->items[index];
    throng_vec2 in = vec_unit_or(vec_sub(here, points->items[max_int(index - 1, 0)]), none);
    throng_vec2 out = vec_unit_or(vec_sub(points->items[min_int(index + 1, points->count - 1)], here), none);
    return vec_unit_or(vec_add(in, out), none);
}

// The point at `t`, from 0 to 1, on the Bezier curve of four control points.
static throng_vec2 on_cubic(const throng_vec2 controls[4], float t) {
    throng_vec2 first = vec_between(controls[0], controls[1], t);
    throng_vec2 middle = vec_between(controls[1], controls[2], t);
    throng_vec2 last = vec_between(controls[2], controls[3], t);
    return vec_between(vec_between(first, middle, t), vec_between(middle, last, t), t);
}

// Its points lie closer at its ends, where it bends most.
static struct curve curve_of_leg(const struct point_list *points, int leg, float handle) {
    throng_vec2 from = points->items[leg], to = points->items[leg + 1];
    const throng_vec2 controls[4] = {from, vec_add_scaled(from, heading_at(points, leg), handle),
                                     vec_add_scaled(to, heading_at(points, leg + 1), -handle), to};
    int legs = clamp_int(ceil_to_int(LEGS_PER_CELL * vec_distance(from, to)), 1, MAX_CURVE_LEGS);
    struct curve curve = {.legs = legs};
    for (int i = 0; i < legs; i++) {
        float share = (float)i / (float)legs;
        curve.points[i] = on_cubic(controls, share * share * (3.0f - 2.0f * share));
    }
    curve.points[legs] = to;
    return curve;
}

// The product of the sides of a line on which two points lie: negative if it parts them.
static float straddle(throng_vec2 from, throng_vec2 to, throng_vec2 a, throng_vec2 b) {
    return vec_cross(vec_sub(to, from), vec_sub(a, from)) * vec_cross(vec_sub(to, from), vec_sub(b, from));
}

static bool meets(throng_vec2 from, throng_vec2 to, struct gate gate) {
    return straddle(from, to, gate.left, gate.right) <= 0.0f &&
           straddle(gate.left, gate.right, from, to) <= 0.0f;
}

static bool keeps_gateway(const struct curve *curve, struct gate gateway) {
    bool kept = !meets(curve->points[0], curve->points[curve->legs], gateway);
    for (int i = 0; !kept && i < curve->legs; i++)
        kept = meets(curve->points[i], curve->points[i + 1], gateway);
    return kept;
}

static bool is_allowed(const struct request *request, const struct curve *curve) {
    for (int i = 0; i < curve->legs; i++)
        if (!terrain_sees(request->terrain, curve->points[i], curve->points[i + 1], request->radius))
            return false;
    const struct gate_list *gateways = &request->search->gateways;
    for (int i = 0; i < gateways->count; i++)
        if (!keeps_gateway(curve, gateways->items[i]))
            return false;
    return true;
}

static bool add_leg(const struct request *request, const struct point_list *points, int leg) {
    float handle = min_float(vec_distance(points->items[leg], points->items[leg + 1]) / 3.0f, LONGEST_HANDLE);
    for (int attempt = 0; attempt < TIGHTENINGS; attempt++) {
        struct curve curve = curve_of_leg(points, leg, handle / (float)(1 << attempt));
        if (!is_allowed(request, &curve))
            continue;
        for (int i = 1; i < curve.legs; i++)
            if (!path_extend(request->search, curve.points[i]))
                return false;
        break;
    }
    return path_extend(request->search, points->items[leg + 1]);
}

static bool copy_points(struct memory *memory, struct point_list *copy, const struct point_list *points) {
    copy->count = 0;
    if (!array_reserve(memory, copy, points->count))
        return false;
    for (int i = 0; i < points->count; i++)
        array_append(copy, points->items[i]);
    return true;
}

bool smooth_with_spline(const struct request *request) {
    struct path_search *search = request->search;
    if (search->path.count <= 2)
        return true;
    if (!copy_points(search->memory, &search->spare, &search->path))
        return false;
    search->path.count = 1;
    for (int leg = 0; leg + 1 < search->spare.count; leg++)
        if (!add_leg(request, &search->spare, leg))
            return false;
    return true;
}
