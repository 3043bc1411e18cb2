// The stretch of route ahead of a unit that is under way, as evenly spaced points.
#ifndef THRONG_GUIDE_PREVIEW_H
#define THRONG_GUIDE_PREVIEW_H

#include "tables/view.h"

enum {
    MOST_PREVIEW_POINTS = 64
};

struct preview {
    throng_vec2 points[MOST_PREVIEW_POINTS]; // the first is where it starts
    int count, limit;
    float spacing; // cells
};

struct preview preview_begin(throng_vec2 start, float spacing, float length);

// Goes straight on to a point, as far as the length allows. A last step that is too short is left out.
void preview_extend(struct preview *preview, throng_vec2 to);

// Follows a unit's route, as far as it is planned. Safe in that unit's own guidance.
void preview_route(struct preview *preview, const struct view *view, struct flow_reader *reader, int index);

// The way that it leads at one of its points. It must have two.
throng_vec2 preview_heading(const struct preview *preview, int point);

struct opening {
    throng_vec2 middle;
    float width; // cells
};

// The ground between the walls to either side of one of its points, looking `most` cells each way.
struct opening preview_opening(const struct preview *preview, const struct terrain *terrain, int point,
                               float most);

#endif
