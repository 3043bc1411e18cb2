// Affine transforms of the plane, with y pointing down as in the editors.
#ifndef THRONG_ENGINE_MAPS_TRANSFORM_H
#define THRONG_ENGINE_MAPS_TRANSFORM_H

#include <math.h>
#include <throng/base.h>

static const double PI = 3.14159265358979323846, DEGREE = 3.14159265358979323846 / 180;

// Takes (x, y) to (xx x + xy y + dx, yx x + yy y + dy).
struct transform {
    double xx, xy, yx, yy, dx, dy;
};

static inline struct transform translation(double x, double y) {
    return (struct transform){1, 0, 0, 1, x, y};
}

static inline struct transform scaling(double x, double y) {
    return (struct transform){x, 0, 0, y, 0, 0};
}

// Clockwise.
static inline struct transform rotation(double radians) {
    return (struct transform){cos(radians), -sin(radians), sin(radians), cos(radians), 0, 0};
}

// `a`, and then `b`.
static inline struct transform transform_then(struct transform a, struct transform b) {
    return (struct transform){b.xx * a.xx + b.xy * a.yx,        b.xx * a.xy + b.xy * a.yy,
                              b.yx * a.xx + b.yy * a.yx,        b.yx * a.xy + b.yy * a.yy,
                              b.xx * a.dx + b.xy * a.dy + b.dx, b.yx * a.dx + b.yy * a.dy + b.dy};
}

// The result is held far within the range of a float, whatever scales a file piles up.
static inline throng_vec2 transform_point(struct transform t, throng_vec2 point) {
    const double farthest = 1e15;
    double x = t.xx * point.x + t.xy * point.y + t.dx, y = t.yx * point.x + t.yy * point.y + t.dy;
    return (throng_vec2){(float)fmin(fmax(x, -farthest), farthest),
                         (float)fmin(fmax(y, -farthest), farthest)};
}

#endif
