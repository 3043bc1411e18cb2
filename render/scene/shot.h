// One look at a world: what the ground, the units and the overlays are drawn from. Nothing that takes a
// shot changes the world.
#ifndef THRONG_RENDER_SCENE_SHOT_H
#define THRONG_RENDER_SCENE_SHOT_H

#include "inspect/ground_view.h"
#include "render/scene/combat_source.h"
#include "render/scene/focus.h"
#include "render/scene/surface_look.h"
#include "render/scene/trails.h"
#include "render/scene/unit_set.h"

struct shot {
    struct painter *painter;
    const struct camera *camera;
    const throng_world *world;
    struct ground_view ground;
    const struct unit_batch *units;
    const struct trails *trails;
    const struct unit_set *selection;    // never null
    const struct combat_source *combat;  // never null
    float blend;                         // how far through the last step, from 0 to 1
    throng_unit_id leader;               // the first selected unit, or zero
    const struct name_source *names;     // never null
    const struct surface_look *surfaces; // by number; chosen only if the ground has surfaces or decks
    struct focus focus;
    throng_walker walker;          // whose ground the overlays show: the focus's, or else the leader's
    const struct terrain *terrain; // the walker's, for a colourer that has asked for it
    bool dimmed;                   // the units are not those in focus
};

// Whether any of a rectangle, or of the cells next to it, is in view.
static inline bool shot_sees(const struct shot *shot, throng_rect rect) {
    SDL_FRect screen = rect_grown(camera_rect_to_screen(shot->camera, rect), shot->camera->zoom);
    return screen.x < shot->camera->screen.x && screen.y < shot->camera->screen.y &&
           screen.x + screen.w > 0.0f && screen.y + screen.h > 0.0f;
}

// The pixel for the `stride` by `stride` cells whose middle one is (x, y).
typedef Uint32 cell_colourer(const struct shot *shot, int x, int y, int stride);

// Colours the cells in view, as one picture with no more texels than the screen has points. It is
// inline so that the colourer is too.
static inline void shot_cells(const struct shot *shot, cell_colourer *colour_of, SDL_BlendMode blend) {
    const struct shot own = *shot; // which no store to a texel can change, so it stays in registers
    const struct cell_range cells = camera_cells(shot->camera, 1, 1.0f);
    const int stride = cells.stride;
    const struct layer layer = painter_open_layer(shot->painter, cell_columns(cells), cell_rows(cells));
    for (int row = 0; row < layer.height; row++) {
        int y = SDL_min(cells.top + row * stride + stride / 2, cells.bottom - 1);
        Uint32 *texels = layer.pixels + row * layer.pitch;
        for (int column = 0, x = cells.left + stride / 2; column < layer.width; column++, x += stride)
            texels[column] = colour_of(&own, SDL_min(x, cells.right - 1), y, stride);
    }
    throng_rect covered = {cells.left, cells.top, layer.width * stride, layer.height * stride};
    paint_layer(shot->painter, layer, camera_rect_to_screen(shot->camera, covered), blend);
}

// Draws lines on the ground. It is the context of pen_stroke, which is a segment_visitor.
struct pen {
    struct painter *painter;
    const struct camera *camera;
    float width; // points
    SDL_Color colour;
};

static inline struct pen shot_pen(const struct shot *shot, float width, SDL_Color colour) {
    return (struct pen){shot->painter, shot->camera, width, colour};
}

void pen_stroke(void *pen, throng_vec2 from, throng_vec2 to);
void pen_fill(const struct pen *pen, throng_vec2 a, throng_vec2 b, throng_vec2 c);
void pen_path(struct pen pen, const throng_vec2 *points, int count);

// A ring with a dot in it, which marks a goal.
void pen_target(struct pen pen, throng_vec2 at);

// Lines every `unit` cells across the part of the map that is in view, unless they would crowd it.
void pen_grid(struct pen pen, int unit);

#endif
