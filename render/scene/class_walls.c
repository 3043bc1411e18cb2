#include "render/scene/class_walls.h"

static const float SHADE = 0.66f;
static const float BORDER_ZOOM = 1.5f, BORDER_WIDTH = 1.5f; // points to a cell, and points

static bool is_barred(const struct shot *shot, int x, int y) {
    int level = shot->walker.from_level;
    return inspect_cost(shot->terrain, x, y) == THRONG_BLOCKED &&
           (level == 0 || throng_get_cell(shot->world, x, y).decks >> level & 1);
}

static inline Uint32 colour_cell(const struct shot *shot, int x, int y, int stride) {
    (void)stride;
    return is_barred(shot, x, y) ? pixel_of(faded(COLOUR(VOID), SHADE)) : 0;
}

// The borders on the left of a cell and above it.
static void draw_borders(const struct shot *shot, int x, int y) {
    bool barred = is_barred(shot, x, y);
    bool left = x > 0 && is_barred(shot, x - 1, y) != barred,
         above = y > 0 && is_barred(shot, x, y - 1) != barred;
    if (!left && !above)
        return;
    SDL_FRect cell =
        rect_grown(camera_rect_to_screen(shot->camera, (throng_rect){x, y, 1, 1}), 0.5f * BORDER_WIDTH);
    if (left)
        paint_rect(shot->painter, (SDL_FRect){cell.x, cell.y, BORDER_WIDTH, cell.h}, COLOUR(VERMILION));
    if (above)
        paint_rect(shot->painter, (SDL_FRect){cell.x, cell.y, cell.w, BORDER_WIDTH}, COLOUR(VERMILION));
}

void draw_class_walls(const struct shot *shot) {
    struct shot own = *shot;
    if (!(own.terrain = inspect_terrain(shot->world, shot->walker)))
        return;
    shot_cells(&own, colour_cell, SDL_BLENDMODE_BLEND);
    struct cell_range cells = camera_cells(shot->camera, 1, 0.0f);
    for (int y = cells.top; shot->camera->zoom >= BORDER_ZOOM && y < cells.bottom; y++)
        for (int x = cells.left; x < cells.right; x++)
            draw_borders(&own, x, y);
}
