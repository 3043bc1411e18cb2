// Each cell is a texel. From nearer by, walls and buildings get lit rims and cast shadows, as if the
// sun stood to the top left.
#include "render/scene/ground.h"

#include "render/scene/buildings.h"
#include "render/scene/surfaces.h"

static const float RELIEF_ZOOM = 1.5f;                       // points to a cell, from which rims are drawn
static const float GRID_ZOOM = 14.0f;                        // the same for the lines between cells
static const float SHADOW_LENGTH = 0.45f, RIM_WIDTH = 0.14f; // cells
static const float SHADOW_LEAST = 2.0f, RIM_LEAST = 1.0f;    // points
static const float FULL_TINT_COST = 96.0f;

enum {
    WIDEST_BLUR = 8 // cells; beyond that, walls would swallow the map
};

static SDL_Color floor_colour(const struct ground_view *ground, int cell, SDL_Color colour) {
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
    return plain ? pixel_of(COLOUR(FLOOR)) : pixel_of(floor_colour(ground, cell, COLOUR(FLOOR)));
}

// For when buildings are drawn by their outlines, on top.
static inline Uint32 colour_unbuilt_cell(const struct shot *shot, int x, int y, int stride) {
    const struct ground_view *ground = &shot->ground;
    int cell = y * ground->width + x;
    (void)stride;
    if (ground->ground[cell] == THRONG_BLOCKED)
        return pixel_of(COLOUR(WALL));
    return pixel_of(floor_colour(
        ground, cell, ground->surfaces ? shot->surfaces[ground->surfaces[cell]].colour : COLOUR(FLOOR)));
}

// Water and the ends of decks stop class 0 too, so where it has little room the true walls are asked.
static inline Uint32 colour_surfaced_cell(const struct shot *shot, int x, int y, int stride) {
    const struct ground_view *ground = &shot->ground;
    int cell = y * ground->width + x, blur = VIEW_CLEARANCE_STEPS * SDL_min(stride, WIDEST_BLUR);
    int clearance = 2 * ground->clearance[cell] < blur ? inspect_clearance(ground->walls, x, y) : blur;
    if (clearance == 0)
        return ground->ground[cell] == THRONG_BLOCKED ? pixel_of(COLOUR(WALL)) : pixel_of(COLOUR(ROOF));
    return 2 * clearance < blur ? pixel_of(mixed(COLOUR(FLOOR), COLOUR(WALL), 0.7f))
                                : colour_unbuilt_cell(shot, x, y, stride);
}

Uint32 ground_pixel(const struct shot *shot, int x, int y, int stride) {
    if (shot->ground.level_count > 1 && throng_get_cell(shot->world, x, y).decks != 0)
        return pixel_of(COLOUR(DECK));
    return shot->ground.walls ? colour_surfaced_cell(shot, x, y, stride) : colour_cell(shot, x, y, stride);
}

// Buildings that are `outlined` have their own rims and shadows.
static inline bool is_raised(const struct ground_view *ground, bool outlined, int cell) {
    return outlined ? ground->ground[cell] == THRONG_BLOCKED : ground->clearance[cell] == 0;
}

static inline bool is_free(const struct ground_view *ground, bool outlined, int x, int y) {
    return x >= 0 && y >= 0 && x < ground->width && y < ground->height &&
           !is_raised(ground, outlined, y * ground->width + x);
}

typedef void relief_drawer(const struct shot *shot, bool outlined, int x, int y);

// Both are in points.
static float shadow_length(float cell) {
    return glm_clamp(SHADOW_LENGTH * cell, glm_min(SHADOW_LEAST, cell), cell);
}

static void draw_shadow(const struct shot *shot, bool outlined, int x, int y) {
    bool right = is_free(&shot->ground, outlined, x + 1, y),
         below = is_free(&shot->ground, outlined, x, y + 1);
    if (!right && !below)
        return;
    SDL_FRect cell = camera_rect_to_screen(shot->camera, (throng_rect){x, y, 1, 1});
    float length = shadow_length(cell.w);
    SDL_Color shade = faded(COLOUR(BLACK), 0.33f);
    if (right)
        paint_rect(shot->painter, (SDL_FRect){cell.x + cell.w, cell.y, length, cell.h}, shade);
    if (below)
        paint_rect(shot->painter, (SDL_FRect){cell.x, cell.y + cell.h, cell.w, length}, shade);
    if (right && below && is_free(&shot->ground, outlined, x + 1, y + 1))
        paint_rect(shot->painter, (SDL_FRect){cell.x + cell.w, cell.y + cell.h, length, length}, shade);
}

static float rim_width(const struct shot *shot) {
    return roundf(glm_max(RIM_WIDTH * shot->camera->zoom, RIM_LEAST));
}

static void draw_rim(const struct shot *shot, bool outlined, int x, int y) {
    const struct ground_view *ground = &shot->ground;
    SDL_FRect cell = camera_rect_to_screen(shot->camera, (throng_rect){x, y, 1, 1});
    float width = rim_width(shot);
    SDL_Color lit = COLOUR(WALL_RIM), dim = mixed(lit, COLOUR(WALL), 0.65f);
    if (is_free(ground, outlined, x + 1, y))
        paint_rect(shot->painter, (SDL_FRect){cell.x + cell.w - width, cell.y, width, cell.h}, dim);
    if (is_free(ground, outlined, x, y + 1))
        paint_rect(shot->painter, (SDL_FRect){cell.x, cell.y + cell.h - width, cell.w, width}, dim);
    if (is_free(ground, outlined, x - 1, y))
        paint_rect(shot->painter, (SDL_FRect){cell.x, cell.y, width, cell.h}, lit);
    if (is_free(ground, outlined, x, y - 1))
        paint_rect(shot->painter, (SDL_FRect){cell.x, cell.y, cell.w, width}, lit);
}

static inline void draw_relief(const struct shot *shot, bool outlined, relief_drawer *draw) {
    struct cell_range cells = camera_cells(shot->camera, 1, 0.0f);
    for (int y = cells.top; y < cells.bottom; y++)
        for (int x = cells.left; x < cells.right; x++)
            if (is_raised(&shot->ground, outlined, y * shot->ground.width + x))
                draw(shot, outlined, x, y);
}

static void draw_heights(const struct shot *shot, bool outlined) {
    if (outlined) {
        draw_surface_details(shot);
        draw_building_shadows(shot, shadow_length(shot->camera->zoom));
        draw_relief(shot, true, draw_shadow);
        draw_relief(shot, true, draw_rim);
    } else {
        draw_relief(shot, false, draw_shadow);
        draw_relief(shot, false, draw_rim);
    }
    draw_roofs(shot, rim_width(shot));
}

void draw_ground(const struct shot *shot) {
    throng_rect map = {0, 0, shot->ground.width, shot->ground.height};
    bool in_relief = shot->camera->zoom >= RELIEF_ZOOM;
    bool outlined = in_relief && (shot->ground.walls || has_polygons(shot->world));
    if (outlined)
        shot_cells(shot, colour_unbuilt_cell, SDL_BLENDMODE_NONE);
    else if (shot->ground.walls)
        shot_cells(shot, colour_surfaced_cell, SDL_BLENDMODE_NONE);
    else
        shot_cells(shot, colour_cell, SDL_BLENDMODE_NONE);
    paint_frame(shot->painter, rect_grown(camera_rect_to_screen(shot->camera, map), 1.0f), 1.0f,
                COLOUR(WALL));
    if (shot->camera->zoom >= GRID_ZOOM)
        pen_grid(shot_pen(shot, 1.0f, faded(COLOUR(WHITE), 0.035f)), 1);
    if (in_relief)
        draw_heights(shot, outlined);
    draw_gates(shot);
}
