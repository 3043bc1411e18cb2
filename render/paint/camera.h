// The mapping between the ground, in cells (throng_vec2), and the screen, in points (vec2s).
#ifndef THRONG_RENDER_PAINT_CAMERA_H
#define THRONG_RENDER_PAINT_CAMERA_H

#include <SDL_rect.h>
#include <cglm/struct.h>
#include <throng/base.h>

// Change it only through the functions below, which keep the matrices in step with the rest.
struct camera {
    vec2s screen, map; // their sizes
    throng_vec2 centre;
    float zoom; // points to a cell
    mat3s to_screen, to_ground;
};

// The cells from (left, top) up to (right, bottom), taken every `stride`.
struct cell_range {
    int left, top, right, bottom, stride;
};

static inline int cell_columns(struct cell_range cells) {
    return SDL_max((cells.right - cells.left + cells.stride - 1) / cells.stride, 0);
}

static inline int cell_rows(struct cell_range cells) {
    return SDL_max((cells.bottom - cells.top + cells.stride - 1) / cells.stride, 0);
}

static inline vec2s point(float x, float y) {
    return (vec2s){{x, y}};
}

// Shows the whole map.
struct camera camera_make(vec2s screen, int map_width, int map_height);

// The map grows and shrinks with the screen.
void camera_resize(struct camera *camera, vec2s screen);

// Makes `area` as large as fits in the part `within` of the screen.
void camera_fit(struct camera *camera, throng_area area, SDL_FRect within);

void camera_look_at(struct camera *camera, throng_vec2 centre);

// Slides the ground across the screen.
void camera_pan(struct camera *camera, vec2s by);

// The ground under `anchor` stays there.
void camera_zoom(struct camera *camera, vec2s anchor, float factor);

throng_vec2 camera_to_ground(const struct camera *camera, vec2s at);
SDL_FRect camera_area_to_screen(const struct camera *camera, throng_area area);
SDL_FRect camera_rect_to_screen(const struct camera *camera, throng_rect rect);

// The cells in view, a multiple of `unit` apart: the least that is `spacing` points or more.
struct cell_range camera_cells(const struct camera *camera, int unit, float spacing);

// The camera never turns, so four entries of the matrix are enough.
static inline vec2s camera_to_screen(const struct camera *camera, throng_vec2 at) {
    const mat3s *matrix = &camera->to_screen;
    return point(matrix->raw[0][0] * at.x + matrix->raw[2][0], matrix->raw[1][1] * at.y + matrix->raw[2][1]);
}

static inline bool camera_sees(const struct camera *camera, vec2s at, float reach) {
    return at.x > -reach && at.y > -reach && at.x < camera->screen.x + reach &&
           at.y < camera->screen.y + reach;
}

#endif
