// Jutting corners near a line, and the gaps between them and other walls.
//
// A disc can follow a point's path, pushed aside where need be, exactly when that path crosses no gap
// narrower than the disc. Every narrowest place has a jutting corner at one end, and lies in the
// quarter of the plane opposite that corner's blocked cell. No gap is narrower than a cell.
#ifndef THRONG_NAVMESH_GAPS_H
#define THRONG_NAVMESH_GAPS_H

#include "base/maths.h"
#include "navmesh/cell_bits.h"

// Floats would lose a thousandth of a cell in the cross products of a large map.
struct place {
    double x, y;
};

struct corner {
    int x, y;
    unsigned pattern;
};

// Visits every jutting corner within `reach` of a segment, and a few beyond, in reading order.
struct corner_scan {
    const struct cell_bits *cells;
    struct place top, bottom; // the segment's ends
    double reach, slope;
    int x, y, last_x, last_y;
    struct patterns patterns;
    uint64_t unvisited;
};

struct corner_scan corner_scan_begin(const struct cell_bits *cells, struct place from, struct place to,
                                     double reach);
bool corner_scan_next(struct corner_scan *scan, struct corner *corner);

// Whether a disc of this diameter, at most 16, can roll round the corner.
bool corner_has_clearance(const struct cell_bits *cells, struct corner corner, double diameter);

// The narrowest gap from the corner that lies along neither axis, or `reach` if none is narrower.
double corner_slanted_gap(const struct cell_bits *cells, struct corner corner, double reach);

// Whether a segment of free ground crosses a gap narrower than the diameter.
bool crosses_narrow_gap(const struct cell_bits *cells, struct place from, struct place to, double diameter);

static inline bool fits_every_gap(double diameter) {
    return diameter <= 1.0;
}

static inline struct place place_of(throng_vec2 point) {
    return (struct place){point.x, point.y};
}

static inline struct place place_sub(struct place a, struct place b) {
    return (struct place){a.x - b.x, a.y - b.y};
}

static inline double place_dot(struct place a, struct place b) {
    return a.x * b.x + a.y * b.y;
}

static inline double place_cross(struct place a, struct place b) {
    return a.x * b.y - a.y * b.x;
}

// Positive when `c` lies to the right of the way from `a` to `b`.
static inline double place_turn(struct place a, struct place b, struct place c) {
    return place_cross(place_sub(b, a), place_sub(c, a));
}

static const double CORNER_DEPTH = 1.0 / 64.0; // cells; anything well above rounding and well below 1

// A place just inside the corner's blocked cell, which tells on which side a path grazes the corner.
static inline struct place inside_corner(struct corner corner) {
    return (struct place){corner.x + CORNER_DEPTH * blocked_side_x(corner.pattern),
                          corner.y + CORNER_DEPTH * blocked_side_y(corner.pattern)};
}

// The point must be a jutting corner.
static inline struct corner corner_at(const struct cell_bits *cells, throng_vec2 point) {
    return (struct corner){(int)point.x, (int)point.y,
                           pattern_at(patterns_from(cells, (int)point.x, (int)point.y), 0)};
}

#endif
