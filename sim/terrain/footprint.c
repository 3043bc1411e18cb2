// A cell is covered if a side runs through it or its centre is inside. So however thin a polygon is, nothing
// passes through its cells.
#include "terrain/footprint.h"

#include <string.h>

// Cells that a side may stray over a cell's edge and not count: the rounding of a turned rectangle.
static const double GRAZE = 0.001;

// Square cells. A polygon any smaller could miss every cell.
static const double LEAST_AREA = 0.01;

static double turn(throng_vec2 a, throng_vec2 b, throng_vec2 c) {
    return ((double)b.x - (double)a.x) * ((double)c.y - (double)a.y) -
           ((double)b.y - (double)a.y) * ((double)c.x - (double)a.x);
}

static bool overlap(float a, float b, float c, float d) {
    return max_float(a, b) >= min_float(c, d) && max_float(c, d) >= min_float(a, b);
}

static bool sides_meet(throng_vec2 a, throng_vec2 b, throng_vec2 c, throng_vec2 d) {
    return overlap(a.x, b.x, c.x, d.x) && overlap(a.y, b.y, c.y, d.y) &&
           turn(a, b, c) * turn(a, b, d) <= 0.0 && turn(c, d, a) * turn(c, d, b) <= 0.0;
}

static bool crosses_itself(const throng_vec2 *corners, int count) {
    for (int i = 0; i < count; i++)
        for (int j = i + 2; j < count - (i == 0); j++)
            if (sides_meet(corners[i], corners[i + 1], corners[j], corners[(j + 1) % count]))
                return true;
    return false;
}

const char *polygon_problem(const throng_vec2 *corners, int count) {
    if (!corners || count < 3)
        return "polygon must have from 3 to 255 corners";
    double area = 0.0;
    for (int i = 0; i < count; i++) {
        if (!point_valid(corners[i]))
            return "each corner of the polygon must be a finite point on the map";
        if (vec_equal(corners[i], corners[(i + 1) % count]))
            return "the polygon repeats a corner; its last is joined to its first without that";
    }
    if (crosses_itself(corners, count))
        return "the polygon crosses or touches itself";
    for (int i = 2; i < count; i++)
        area += 0.5 * turn(corners[0], corners[i - 1], corners[i]);
    return fabs(area) < LEAST_AREA ? "the polygon encloses no ground" : NULL;
}

bool polygon_lies_on(const struct terrain *terrain, const throng_vec2 *corners, int count) {
    for (int i = 0; i < count; i++)
        if (!terrain_has_point(terrain, corners[i]))
            return false;
    return true;
}

static double x_at(throng_vec2 a, throng_vec2 b, double y) {
    return (double)a.x + ((double)b.x - (double)a.x) * (y - (double)a.y) / ((double)b.y - (double)a.y);
}

enum {
    CROSSED = 1, // by a side
    FLIPS = 2,   // the centres from here on are on the other side of one
};

// `top` is no lower than `bottom`.
static void mark_side(throng_vec2 top, throng_vec2 bottom, int y, uint8_t *marks) {
    double low = y + GRAZE, high = y + 1 - GRAZE, middle = y + 0.5;
    if ((double)bottom.y < low || (double)top.y > high)
        return;
    double from = (double)top.y < low ? x_at(top, bottom, low) : (double)top.x,
           to = (double)bottom.y > high ? x_at(top, bottom, high) : (double)bottom.x;
    for (int x = (int)((from < to ? from : to) + GRAZE); x < (from < to ? to : from) - GRAZE; x++)
        marks[x] |= CROSSED;
    if ((double)top.y <= middle && (double)bottom.y > middle)
        marks[(int)(x_at(top, bottom, middle) + 0.5)] ^= FLIPS;
}

static bool add_run(struct footprint *footprint, struct memory *memory, throng_rect run) {
    throng_rect *bounds = &footprint->bounds, old = footprint->parts.count > 0 ? *bounds : run;
    *bounds = (throng_rect){min_int(old.x, run.x), old.y, 0, run.y + 1 - old.y};
    bounds->width = max_int(old.x + old.width, run.x + run.width) - bounds->x;
    throng_rect *last = footprint->parts.count > 0 ? array_end(&footprint->parts) - 1 : NULL;
    if (!last || last->x != run.x || last->width != run.width || last->y + last->height != run.y)
        return array_push(memory, &footprint->parts, run);
    last->height++;
    return true;
}

static bool add_row(struct footprint *footprint, struct memory *memory, struct span span, int y) {
    const struct point_list *corners = &footprint->corners;
    uint8_t marks[THRONG_MAX_MAP_SIDE + 2];
    memset(marks + span.left, 0, (size_t)(span.right + 2 - span.left));
    for (int i = 0; i < corners->count; i++) {
        throng_vec2 a = corners->items[i], b = corners->items[(i + 1) % corners->count];
        mark_side(a.y <= b.y ? a : b, a.y <= b.y ? b : a, y, marks);
    }
    bool inside = false, well = true;
    for (int x = span.left, first = x; x <= span.right + 1; x++) {
        inside ^= (marks[x] & FLIPS) != 0;
        if (inside || marks[x] & CROSSED)
            continue;
        well = well && (x == first || add_run(footprint, memory, (throng_rect){first, y, x - first, 1}));
        first = x + 1;
    }
    return well;
}

struct footprint *footprint_create(struct memory *memory, const throng_vec2 *corners, int count) {
    struct footprint *footprint = memory_allocate(memory, 1, sizeof *footprint);
    bool well = footprint && array_reserve(memory, &footprint->corners, count);
    struct span span = {THRONG_MAX_MAP_SIDE, THRONG_MAX_MAP_SIDE, 0, 0};
    for (int i = 0; well && i < count; i++) {
        int x = (int)corners[i].x, y = (int)corners[i].y;
        span = (struct span){min_int(span.left, x), min_int(span.top, y), max_int(span.right, x),
                             max_int(span.bottom, y)};
        array_append(&footprint->corners, corners[i]);
    }
    for (int y = span.top; well && y <= span.bottom; y++)
        well = add_row(footprint, memory, span, y);
    if (well)
        return footprint;
    footprint_destroy(footprint, memory);
    return NULL;
}

void footprint_destroy(struct footprint *footprint, struct memory *memory) {
    if (!footprint)
        return;
    array_free(memory, &footprint->corners);
    array_free(memory, &footprint->parts);
    memory_free(memory, footprint);
}

struct slant footprint_nearest_side(const struct footprint *footprint, throng_vec2 point) {
    const struct point_list *corners = &footprint->corners;
    struct slant nearest = {.distance = INFINITY};
    for (int i = 0; i < corners->count; i++) {
        throng_vec2 a = corners->items[i], b = corners->items[(i + 1) % corners->count];
        throng_vec2 offset = vec_sub(point, nearest_on_segment(point, a, b)), along = vec_sub(b, a);
        bool beside = vec_dot(vec_sub(point, a), along) > 0.0f && vec_dot(vec_sub(point, b), along) < 0.0f;
        if (vec_length(offset) < nearest.distance)
            nearest = (struct slant){vec_length(offset),
                                     beside ? vec_unit_or(offset, vec(0.0f, 0.0f)) : vec(0.0f, 0.0f)};
    }
    return nearest;
}

throng_vec2 footprint_nearest(const struct footprint *footprint, throng_vec2 point) {
    throng_vec2 nearest = point;
    float least = INFINITY;
    for (const throng_rect *part = footprint->parts.items; part < array_end(&footprint->parts); part++) {
        throng_vec2 other = nearest_in_area(point, area_of_rect(*part));
        if (vec_distance_squared(point, other) < least) {
            least = vec_distance_squared(point, other);
            nearest = other;
        }
    }
    return nearest;
}
