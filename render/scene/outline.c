// A polygon is filled in slices from one corner's height to the next, in each of which it is only trapezia.
#include "render/scene/outline.h"

void outline_of(const throng_building_state *building, struct outline *outline) {
    float left = (float)building->rect.x, right = left + (float)building->rect.width;
    float top = (float)building->rect.y, bottom = top + (float)building->rect.height;
    const throng_vec2 box[] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
    outline->count = building->polygon ? building->polygon_count : (int)SDL_arraysize(box);
    SDL_memcpy(outline->corners, building->polygon ? building->polygon : box,
               (size_t)outline->count * sizeof *box);
}

static throng_vec2 corner_of(const struct outline *outline, int nth, bool upright) {
    throng_vec2 corner = outline->corners[nth % outline->count];
    return upright ? (throng_vec2){corner.y, corner.x} : corner;
}

static float x_at(throng_vec2 from, throng_vec2 to, float y) {
    return from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
}

bool outline_holds(const struct outline *outline, throng_vec2 point) {
    bool inside = false;
    for (int i = 0; i < outline->count; i++) {
        throng_vec2 from = corner_of(outline, i, false), to = corner_of(outline, i + 1, false);
        inside ^= (from.y <= point.y) != (to.y <= point.y) && x_at(from, to, point.y) <= point.x;
    }
    return inside;
}

void outline_stroke(struct pen pen, const struct outline *outline) {
    pen_path(pen, outline->corners, outline->count);
    pen_stroke(&pen, outline->corners[outline->count - 1], outline->corners[0]);
}

// Where a side meets the top and the bottom of a slice.
struct crossing {
    float top, bottom;
};

static int compare_crossings(const void *first, const void *second) {
    const struct crossing *a = first, *b = second;
    return (a->top + a->bottom > b->top + b->bottom) - (a->top + a->bottom < b->top + b->bottom);
}

static throng_vec2 placed(float along, float across, bool upright) {
    return upright ? (throng_vec2){across, along} : (throng_vec2){along, across};
}

static void fill_slice(const struct pen *pen, const struct outline *outline, bool upright, float top,
                       float bottom) {
    struct crossing crossings[THRONG_MAX_CORNERS];
    size_t count = 0;
    for (int i = 0; i < outline->count; i++) {
        throng_vec2 from = corner_of(outline, i, upright), to = corner_of(outline, i + 1, upright);
        if ((from.y <= top) != (to.y <= top))
            crossings[count++] = (struct crossing){x_at(from, to, top), x_at(from, to, bottom)};
    }
    qsort(crossings, count, sizeof *crossings, compare_crossings);
    for (size_t i = 0; i + 1 < count; i += 2) {
        throng_vec2 first = placed(crossings[i].top, top, upright),
                    opposite = placed(crossings[i + 1].bottom, bottom, upright);
        pen_fill(pen, first, placed(crossings[i + 1].top, top, upright), opposite);
        pen_fill(pen, first, opposite, placed(crossings[i].bottom, bottom, upright));
    }
}

void outline_fill_band(struct pen pen, const struct outline *outline, bool upright, float from, float to) {
    while (from < to) {
        float next = to;
        for (int i = 0; i < outline->count; i++)
            if (corner_of(outline, i, upright).y > from)
                next = glm_min(next, corner_of(outline, i, upright).y);
        fill_slice(&pen, outline, upright, from, next);
        from = next;
    }
}

void outline_fill(struct pen pen, const struct outline *outline) {
    outline_fill_band(pen, outline, false, -1.0f, THRONG_MAX_MAP_SIDE + 1.0f);
}
