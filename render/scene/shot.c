#include "render/scene/shot.h"

// In points.
static const float TARGET_RADIUS = 7.0f, CLOSEST_GRID_LINES = 6.0f;

void pen_stroke(void *pen, throng_vec2 from, throng_vec2 to) {
    const struct pen *held = pen;
    vec2s start = camera_to_screen(held->camera, from);
    if (from.x == to.x && from.y == to.y)
        paint_sprite(held->painter, SPRITE_DISC, start, 1.5f * held->width, held->colour);
    else
        paint_line(held->painter, start, camera_to_screen(held->camera, to), held->width, held->colour);
}

void pen_fill(const struct pen *pen, throng_vec2 a, throng_vec2 b, throng_vec2 c) {
    vec2s corners[] = {camera_to_screen(pen->camera, a), camera_to_screen(pen->camera, b),
                       camera_to_screen(pen->camera, c)};
    paint_triangle(pen->painter, corners, pen->colour);
}

void pen_path(struct pen pen, const throng_vec2 *points, int count) {
    for (int i = 1; i < count; i++)
        pen_stroke(&pen, points[i - 1], points[i]);
}

void pen_target(struct pen pen, throng_vec2 at) {
    vec2s centre = camera_to_screen(pen.camera, at);
    paint_sprite(pen.painter, SPRITE_DISC, centre, TARGET_RADIUS + pen.width, faded(COLOUR(VOID), 0.7f));
    paint_circle(pen.painter, centre, TARGET_RADIUS, pen.width, pen.colour);
    paint_sprite(pen.painter, SPRITE_DISC, centre, 0.4f * TARGET_RADIUS, pen.colour);
}

void pen_grid(struct pen pen, int unit) {
    struct cell_range cells = camera_cells(pen.camera, unit, CLOSEST_GRID_LINES);
    if (cells.stride > unit)
        return;
    SDL_FRect map =
        camera_area_to_screen(pen.camera, (throng_area){0, 0, pen.camera->map.x, pen.camera->map.y});
    for (int x = cells.left; x < cells.right; x += unit)
        paint_rect(pen.painter, (SDL_FRect){map.x + (float)x * pen.camera->zoom, map.y, pen.width, map.h},
                   pen.colour);
    for (int y = cells.top; y < cells.bottom; y += unit)
        paint_rect(pen.painter, (SDL_FRect){map.x, map.y + (float)y * pen.camera->zoom, map.w, pen.width},
                   pen.colour);
}
