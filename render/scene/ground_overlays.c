// The overlays that depend on the ground alone.
#include "inspect/flow_view.h"
#include "inspect/mesh_view.h"
#include "render/scene/overlays.h"

static const float TINT = 0.42f;       // the opacity of a coloured cell
static const float PORTAL_ZOOM = 1.0f; // points to a cell, from which portals can be told apart

// Both scales are square roots, since most of what matters happens near zero.
static inline Uint32 colour_cost(const struct shot *shot, int x, int y, int stride) {
    (void)stride;
    int cell = y * shot->ground.width + x, cost = shot->ground.ground[cell];
    if (cost == 0 || shot->ground.clearance[cell] == 0)
        return pixel_of(COLOUR(NONE));
    return pixel_of(faded(heat_colour(sqrtf((float)cost / THRONG_BLOCKED)), TINT));
}

static inline Uint32 colour_clearance(const struct shot *shot, int x, int y, int stride) {
    (void)stride;
    int clearance = shot->ground.clearance[y * shot->ground.width + x];
    float openness = sqrtf((float)clearance / VIEW_MAX_CLEARANCE);
    return pixel_of(clearance == 0 ? COLOUR(NONE)
                                   : faded(heat_colour(1.0f - openness), TINT * (1.7f - 1.3f * openness)));
}

static inline Uint32 colour_region(const struct shot *shot, int x, int y, int stride) {
    static const SDL_Color colours[] = {INK_GREEN, INK_VIOLET,    INK_PINK,  INK_YELLOW,
                                        INK_BLUE,  INK_VERMILION, INK_SILVER};
    (void)stride;
    int region = inspect_region(shot->world, shot->size_class, x, y);
    return pixel_of(region == 0 ? COLOUR(NONE)
                                : faded(colours[(size_t)region % SDL_arraysize(colours)], 0.7f * TINT));
}

void overlay_costs(const struct shot *shot) {
    shot_cells(shot, colour_cost, SDL_BLENDMODE_BLEND);
}

void overlay_clearance(const struct shot *shot) {
    shot_cells(shot, colour_clearance, SDL_BLENDMODE_BLEND);
}

void overlay_regions(const struct shot *shot) {
    if (inspect_prepare_regions(shot->world, shot->size_class))
        shot_cells(shot, colour_region, SDL_BLENDMODE_BLEND);
}

void overlay_chunks(const struct shot *shot) {
    pen_grid(shot_pen(shot, 1.0f, faded(COLOUR(FAINT), 0.35f)), VIEW_CHUNK_SIDE);
    if (shot->camera->zoom < PORTAL_ZOOM)
        return;
    struct pen pen = shot_pen(shot, glm_clamp(0.5f * shot->camera->zoom, 1.0f, 2.2f), COLOUR(GREEN));
    struct cell_range cells = camera_cells(shot->camera, VIEW_CHUNK_SIDE, 0.0f);
    for (int y = cells.top; y < cells.bottom; y += VIEW_CHUNK_SIDE)
        for (int x = cells.left; x < cells.right; x += VIEW_CHUNK_SIDE)
            inspect_portals(shot->world, shot->size_class, x, y, pen_stroke, &pen);
}

static void fill_if_changed(void *pen, const struct triangle_view *triangle) {
    if (triangle->changed)
        pen_fill(pen, triangle->corners[0], triangle->corners[1], triangle->corners[2]);
}

static void stroke_edges(void *pen, const struct triangle_view *triangle) {
    for (int i = 0; i < 3; i++) {
        throng_vec2 from = triangle->corners[i], to = triangle->corners[(i + 1) % 3];
        struct pen edge = *(const struct pen *)pen;
        if (triangle->edges[i] == MESH_EDGE_INSIDE_POLYGON)
            edge.colour = faded(edge.colour, 0.4f);
        // Two triangles share an inner edge, and run along it in opposite directions.
        if (triangle->edges[i] == MESH_EDGE_WALL || from.x < to.x || (from.x == to.x && from.y < to.y))
            pen_stroke(&edge, from, to);
    }
}

void draw_mesh_edges(const struct shot *shot, float opacity) {
    struct pen pen = shot_pen(shot, 1.0f, faded(COLOUR(GREEN), opacity));
    inspect_mesh(shot->world, stroke_edges, &pen);
}

void overlay_mesh(const struct shot *shot) {
    struct pen pen = shot_pen(shot, 0.0f, faded(COLOUR(YELLOW), 0.22f));
    inspect_mesh(shot->world, fill_if_changed, &pen);
    draw_mesh_edges(shot, 0.6f);
}
