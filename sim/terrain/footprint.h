// The cells that a building covers: a rectangle, or all that a polygon reaches into.
#ifndef THRONG_TERRAIN_FOOTPRINT_H
#define THRONG_TERRAIN_FOOTPRINT_H

#include "terrain/terrain.h"

struct footprint {
    throng_rect bounds;
    struct point_list corners;
    ARRAY(throng_rect) parts; // they do not overlap
};

struct shape {
    throng_rect bounds;
    struct footprint *polygon; // null if it fills its bounds
};

// Null, or the sentence that says why these corners make no simple polygon.
const char *polygon_problem(const throng_vec2 *corners, int count);
bool polygon_lies_on(const struct terrain *terrain, const throng_vec2 *corners, int count);

// Takes a polygon that has no problem and lies on a map. Null when out of memory.
struct footprint *footprint_create(struct memory *memory, const throng_vec2 *corners, int count);
void footprint_destroy(struct footprint *footprint, struct memory *memory);

// A side of a polygon, as seen from a point outside it. Beyond a corner, the normal is zero.
struct slant {
    float distance;
    throng_vec2 normal; // towards the point
};

struct slant footprint_nearest_side(const struct footprint *footprint, throng_vec2 point);

// The point of its cells that is nearest to another.
throng_vec2 footprint_nearest(const struct footprint *footprint, throng_vec2 point);

static inline int shape_part_count(const struct shape *shape) {
    return shape->polygon ? shape->polygon->parts.count : 1;
}
static inline const throng_rect *shape_part(const struct shape *shape, int index) {
    return shape->polygon ? &shape->polygon->parts.items[index] : &shape->bounds;
}

// Its width or height is 0 or less if they share no cell.
static inline throng_rect rect_overlap(throng_rect a, throng_rect b) {
    int x = max_int(a.x, b.x), y = max_int(a.y, b.y);
    return (throng_rect){x, y, min_int(a.x + a.width, b.x + b.width) - x,
                         min_int(a.y + a.height, b.y + b.height) - y};
}

static inline throng_rect rect_grow(throng_rect rect, int margin) {
    return (throng_rect){rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin};
}

static inline bool rect_is_empty(throng_rect rect) {
    return rect.width <= 0 || rect.height <= 0;
}

// Null, or the sentence that says why it could lie on no map.
static inline const char *rect_problem(throng_rect rect) {
    bool fits = rect.x >= 0 && rect.y >= 0 && rect.width >= 1 && rect.height >= 1 &&
                rect.width <= THRONG_MAX_MAP_SIDE - rect.x && rect.height <= THRONG_MAX_MAP_SIDE - rect.y;
    return fits ? NULL : "rect must be at least one cell each way, and wholly on the map";
}

static inline bool rect_lies_on(const struct terrain *terrain, throng_rect rect) {
    return rect.x >= 0 && rect.y >= 0 && rect.width <= terrain->width - rect.x &&
           rect.height <= terrain->height - rect.y;
}

static inline throng_rect whole_map(const struct terrain *terrain) {
    return (throng_rect){0, 0, terrain->width, terrain->height};
}

#endif
