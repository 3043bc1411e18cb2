// Polygons on the ground, convex or not.
#ifndef THRONG_RENDER_SCENE_OUTLINE_H
#define THRONG_RENDER_SCENE_OUTLINE_H

#include "render/scene/shot.h"

struct outline {
    throng_vec2 corners[THRONG_MAX_CORNERS];
    int count;
};

// That of a rectangular building is its four corners.
void outline_of(const throng_building_state *building, struct outline *outline);

bool outline_holds(const struct outline *outline, throng_vec2 point);
void outline_stroke(struct pen pen, const struct outline *outline);
void outline_fill(struct pen pen, const struct outline *outline);

// Fills the part between two lines of equal y, or with `upright` of equal x.
void outline_fill_band(struct pen pen, const struct outline *outline, bool upright, float from, float to);

#endif
