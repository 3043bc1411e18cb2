// Each cell is a texel. From nearer by, walls and buildings get lit rims and cast shadows, as if the
// sun stood to the top left.
#include "render/scene/ground.h"

static const float RELIEF_ZOOM = 1.5f;                       // points to a cell, from which rims are drawn
static const float GRID_ZOOM = 14.0f;                        // the same for the lines between cells
static const float SHADOW_LENGTH = 0.45f, RIM_WIDTH = 0.14f; // cells
static const float SHADOW_LEAST = 2.0f, RIM_LEAST = 1.0f;    // points
static const float FULL_TINT_COST = 96.0f;

enum cover {
    COVER_NONE,
    COVER_WALL,
    COVER_BUILDING
};

static enum cover cover_of(const struct ground_view *ground, int cell) {
    if (ground->room[cell] > 0)
        return COVER_NONE;
    return ground->ground[cell] == THRONG_BLOCKED ? COVER_WALL : COVER_BUILDING;
}

static inline SDL_Color floor_colour(const struct ground_view *ground, int cell) {
    SDL_Color colour = COLOUR(FLOOR);
    if (ground->ground[cell] > 0)
        colour = mixed(colour, COLOUR(MARSH), sqrtf((float)ground->ground[cell] / FULL_TINT_COST));
    if (ground->slowdown && ground->slowdown[cell] > 0)
        colour = mixed(colour, COLOUR(MUD), sqrtf((float)ground->slowdown[cell] / 100.0f));
    return colour;
}

static inline SDL_Color block_colour(const struct ground_view *ground, int x, int y, int stride) {
    int cell = y * ground->width + x;
    enum cover cover = cover_of(ground, cell);
    if (cover != COVER_NONE)
        return cover == COVER_WALL ? COLOUR(WALL) : COLOUR(ROOF);
    // A thin wall may pass between the cells that are sampled, but it leaves them little room.
    bool near_wall = 2 * ground->room[cell] < VIEW_ROOM_STEPS * SDL_min(stride, 8);
    return near_wall ? mixed(COLOUR(FLOOR), COLOUR(WALL), 0.7f) : floor_colour(ground, cell);
}

SDL_Color ground_colour(const struct ground_view *ground, int x, int y, int stride) {
    return block_colour(ground, x, y, stride);
}

static inline SDL_Color colour_cell(const struct shot *shot, int x, int y, int stride) {
    return block_colour(&shot->ground, x, y, stride);
}

// Whether the neighbour of a covered cell is on the map and lies lower.
static bool drops_to(const struct ground_view *ground, enum cover cover, int x, int y) {
    return x >= 0 && y >= 0 && x < ground->width && y < ground->height &&
           cover_of(ground, y * ground->width + x) < cover;
}

typedef void relief_drawer(const struct shot *shot, enum cover cover, int x, int y);

static void draw_shadow(const struct shot *shot, enum cover cover, int x, int y) {
    bool right = drops_to(&shot->ground, cover, x + 1, y), below = drops_to(&shot->ground, cover, x, y + 1);
    if (!right && !below)
        return;
    SDL_FRect cell = camera_rect_to_screen(shot->camera, (throng_rect){x, y, 1, 1});
    float length = glm_clamp(SHADOW_LENGTH * cell.w, glm_min(SHADOW_LEAST, cell.w), cell.w);
    SDL_Color shade = faded(COLOUR(BLACK), 0.33f);
    if (right)
        paint_rect(shot->painter, (SDL_FRect){cell.x + cell.w, cell.y, length, cell.h}, shade);
    if (below)
        paint_rect(shot->painter, (SDL_FRect){cell.x, cell.y + cell.h, cell.w, length}, shade);
    if (right && below && drops_to(&shot->ground, cover, x + 1, y + 1))
        paint_rect(shot->painter, (SDL_FRect){cell.x + cell.w, cell.y + cell.h, length, length}, shade);
}

static void draw_rim(const struct shot *shot, enum cover cover, int x, int y) {
    const struct ground_view *ground = &shot->ground;
    SDL_FRect cell = camera_rect_to_screen(shot->camera, (throng_rect){x, y, 1, 1});
    float width = roundf(glm_max(RIM_WIDTH * cell.w, RIM_LEAST));
    SDL_Color lit = cover == COVER_WALL ? COLOUR(WALL_RIM) : COLOUR(ROOF_RIM);
    SDL_Color dim = mixed(lit, cover == COVER_WALL ? COLOUR(WALL) : COLOUR(ROOF), 0.65f);
    if (drops_to(ground, cover, x + 1, y))
        paint_rect(shot->painter, (SDL_FRect){cell.x + cell.w - width, cell.y, width, cell.h}, dim);
    if (drops_to(ground, cover, x, y + 1))
        paint_rect(shot->painter, (SDL_FRect){cell.x, cell.y + cell.h - width, cell.w, width}, dim);
    if (drops_to(ground, cover, x - 1, y))
        paint_rect(shot->painter, (SDL_FRect){cell.x, cell.y, width, cell.h}, lit);
    if (drops_to(ground, cover, x, y - 1))
        paint_rect(shot->painter, (SDL_FRect){cell.x, cell.y, cell.w, width}, lit);
}

static void draw_relief(const struct shot *shot, relief_drawer *draw) {
    struct cell_range cells = camera_cells(shot->camera, 1, 0.0f);
    for (int y = cells.top; y < cells.bottom; y++)
        for (int x = cells.left; x < cells.right; x++) {
            enum cover cover = cover_of(&shot->ground, y * shot->ground.width + x);
            if (cover != COVER_NONE)
                draw(shot, cover, x, y);
        }
}

void draw_ground(const struct shot *shot) {
    throng_rect map = {0, 0, shot->ground.width, shot->ground.height};
    shot_cells(shot, colour_cell, SDL_BLENDMODE_NONE);
    paint_frame(shot->painter, rect_grown(camera_rect_to_screen(shot->camera, map), 1.0f), 1.0f,
                COLOUR(WALL));
    if (shot->camera->zoom >= GRID_ZOOM)
        pen_grid(shot_pen(shot, 1.0f, faded(COLOUR(WHITE), 0.035f)), 1);
    if (shot->camera->zoom >= RELIEF_ZOOM) {
        draw_relief(shot, draw_shadow);
        draw_relief(shot, draw_rim);
    }
}
