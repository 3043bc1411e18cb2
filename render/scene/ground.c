// Each cell is a texel. From nearer by, walls and buildings get lit rims and cast shadows, as if the
// sun stood to the top left.
#include "render/scene/ground.h"

static const float RELIEF_ZOOM = 1.5f;                       // points to a cell, from which rims are drawn
static const float GRID_ZOOM = 14.0f;                        // the same for the lines between cells
static const float SHADOW_LENGTH = 0.45f, RIM_WIDTH = 0.14f; // cells
static const float SHADOW_LEAST = 2.0f, RIM_LEAST = 1.0f;    // points
static const float FULL_TINT_COST = 96.0f;

enum {
    WIDEST_BLUR = 8 // cells; beyond that, walls would swallow the map
};

static SDL_Color floor_colour(const struct ground_view *ground, int cell) {
    SDL_Color colour = COLOUR(FLOOR);
    if (ground->ground[cell] > 0)
        colour = mixed(colour, COLOUR(MARSH), sqrtf((float)ground->ground[cell] / FULL_TINT_COST));
    if (ground->slowdown && ground->slowdown[cell] > 0)
        colour = mixed(colour, COLOUR(MUD), sqrtf((float)ground->slowdown[cell] / 100.0f));
    return colour;
}

static inline Uint32 colour_cell(const struct shot *shot, int x, int y, int stride) {
    const struct ground_view *ground = &shot->ground;
    int cell = y * ground->width + x;
    if (ground->clearance[cell] == 0)
        return ground->ground[cell] == THRONG_BLOCKED ? pixel_of(COLOUR(WALL)) : pixel_of(COLOUR(ROOF));
    // A thin wall may pass between the cells that are sampled, but it leaves them little room.
    if (2 * ground->clearance[cell] < VIEW_CLEARANCE_STEPS * SDL_min(stride, WIDEST_BLUR))
        return pixel_of(mixed(COLOUR(FLOOR), COLOUR(WALL), 0.7f));
    bool plain = !ground->slowdown && (!ground->costly || ground->ground[cell] == 0);
    return plain ? pixel_of(COLOUR(FLOOR)) : pixel_of(floor_colour(ground, cell));
}

Uint32 ground_pixel(const struct shot *shot, int x, int y, int stride) {
    return colour_cell(shot, x, y, stride);
}

throng_building_id *list_buildings(const throng_world *world, int *count) {
    int standing = throng_get_world_info(world).building_count;
    throng_building_id *buildings = standing > 0 ? malloc((size_t)standing * sizeof *buildings) : NULL;
    *count = buildings ? throng_list_buildings(world, buildings, standing) : 0;
    return buildings;
}

static bool is_free(const struct ground_view *ground, int x, int y) {
    return x >= 0 && y >= 0 && x < ground->width && y < ground->height &&
           ground->clearance[y * ground->width + x] > 0;
}

typedef void relief_drawer(const struct shot *shot, int x, int y);

static void draw_shadow(const struct shot *shot, int x, int y) {
    bool right = is_free(&shot->ground, x + 1, y), below = is_free(&shot->ground, x, y + 1);
    if (!right && !below)
        return;
    SDL_FRect cell = camera_rect_to_screen(shot->camera, (throng_rect){x, y, 1, 1});
    float length = glm_clamp(SHADOW_LENGTH * cell.w, glm_min(SHADOW_LEAST, cell.w), cell.w);
    SDL_Color shade = faded(COLOUR(BLACK), 0.33f);
    if (right)
        paint_rect(shot->painter, (SDL_FRect){cell.x + cell.w, cell.y, length, cell.h}, shade);
    if (below)
        paint_rect(shot->painter, (SDL_FRect){cell.x, cell.y + cell.h, cell.w, length}, shade);
    if (right && below && is_free(&shot->ground, x + 1, y + 1))
        paint_rect(shot->painter, (SDL_FRect){cell.x + cell.w, cell.y + cell.h, length, length}, shade);
}

static float rim_width(const struct shot *shot) {
    return roundf(glm_max(RIM_WIDTH * shot->camera->zoom, RIM_LEAST));
}

static void draw_rim(const struct shot *shot, int x, int y) {
    const struct ground_view *ground = &shot->ground;
    SDL_FRect cell = camera_rect_to_screen(shot->camera, (throng_rect){x, y, 1, 1});
    float width = rim_width(shot);
    SDL_Color lit = COLOUR(WALL_RIM), dim = mixed(lit, COLOUR(WALL), 0.65f);
    if (is_free(ground, x + 1, y))
        paint_rect(shot->painter, (SDL_FRect){cell.x + cell.w - width, cell.y, width, cell.h}, dim);
    if (is_free(ground, x, y + 1))
        paint_rect(shot->painter, (SDL_FRect){cell.x, cell.y + cell.h - width, cell.w, width}, dim);
    if (is_free(ground, x - 1, y))
        paint_rect(shot->painter, (SDL_FRect){cell.x, cell.y, width, cell.h}, lit);
    if (is_free(ground, x, y - 1))
        paint_rect(shot->painter, (SDL_FRect){cell.x, cell.y, cell.w, width}, lit);
}

// Each has its own roof, so that those that touch can be told apart.
static void draw_buildings(const struct shot *shot) {
    int count;
    throng_building_id *buildings = list_buildings(shot->world, &count);
    float rim = rim_width(shot);
    for (int i = 0; i < count; i++) {
        throng_rect rect;
        throng_get_building(shot->world, buildings[i], &rect);
        SDL_FRect roof = camera_rect_to_screen(shot->camera, rect);
        paint_rect(shot->painter, roof, mixed(COLOUR(ROOF), COLOUR(BLACK), 0.4f));
        paint_rect(shot->painter, (SDL_FRect){roof.x, roof.y, roof.w - rim, roof.h - rim}, COLOUR(ROOF_RIM));
        paint_rect(shot->painter, rect_grown(roof, -rim), COLOUR(ROOF));
    }
    free(buildings);
}

static void draw_relief(const struct shot *shot, relief_drawer *draw) {
    struct cell_range cells = camera_cells(shot->camera, 1, 0.0f);
    for (int y = cells.top; y < cells.bottom; y++)
        for (int x = cells.left; x < cells.right; x++)
            if (shot->ground.clearance[y * shot->ground.width + x] == 0)
                draw(shot, x, y);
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
        draw_buildings(shot);
    }
}
