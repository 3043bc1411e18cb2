// The overlays that depend on the ground alone.
#include "inspect/flow_view.h"
#include "inspect/mesh_view.h"
#include "inspect/overlays.h"

static const float TINT = 0.42f;              // the opacity of a coloured cell
static const float PORTAL_ZOOM = 1.0f;        // pixels to a cell, from which portals can be told apart
static const float CLOSEST_GRID_LINES = 6.0f; // pixels

// Both scales are square roots, since most of what matters happens near zero.
static inline uint32_t colour_cost(const struct canvas *canvas, int x, int y) {
    int cost = *terrain_costs(canvas->terrain, x, y);
    return cost == 0 || cost == THRONG_BLOCKED
               ? 0
               : colour_of(heat_ink(sqrtf((float)cost / THRONG_BLOCKED)), TINT);
}

static inline uint32_t colour_clearance(const struct canvas *canvas, int x, int y) {
    int clearance = *terrain_clearances(canvas->terrain, x, y);
    float openness = sqrtf((float)clearance / VIEW_MAX_CLEARANCE);
    return clearance == 0 ? 0 : colour_of(heat_ink(1.0f - openness), TINT * (1.7f - 1.3f * openness));
}

static inline uint32_t colour_region(const struct canvas *canvas, int x, int y) {
    static const struct ink inks[] = {INK_GREEN, INK_VIOLET,    INK_PINK,  INK_YELLOW,
                                      INK_BLUE,  INK_VERMILION, INK_SILVER};
    int region = inspect_region(canvas->terrain, canvas->size_class, x, y);
    return region == 0 ? 0 : colour_of(inks[(unsigned)region % COUNT_OF(inks)], 0.7f * TINT);
}

bool overlay_costs(const struct canvas *canvas) {
    return canvas_colour_cells(canvas, colour_cost);
}

bool overlay_clearance(const struct canvas *canvas) {
    return canvas_colour_cells(canvas, colour_clearance);
}

bool overlay_regions(const struct canvas *canvas) {
    return inspect_prepare_regions(canvas->terrain, canvas->size_class) &&
           canvas_colour_cells(canvas, colour_region);
}

// Thin areas and not segments, so that a renderer can keep them sharp.
static void draw_chunk_borders(const struct canvas *canvas, struct cell_grid chunks) {
    float pixel = cells_of_pixels(canvas, 1.0f);
    uint32_t colour = colour_of(INK(FAINT), 0.35f);
    for (int x = chunks.left; x < chunks.right; x += chunks.stride)
        canvas_area(canvas, (throng_area){(float)x, 0, pixel, (float)canvas->ground.height}, colour);
    for (int y = chunks.top; y < chunks.bottom; y += chunks.stride)
        canvas_area(canvas, (throng_area){0, (float)y, (float)canvas->ground.width, pixel}, colour);
}

static void draw_portal(void *context, throng_vec2 at, throng_vec2 same) {
    const struct canvas *canvas = context;
    (void)same;
    float pixels = 1.5f * clamp_float(0.5f * canvas->draw.zoom, 1.0f, 2.2f);
    canvas_disc(canvas, at, cells_of_pixels(canvas, pixels), colour_of(INK(GREEN), 1.0f));
}

bool overlay_chunks(const struct canvas *canvas) {
    struct cell_grid chunks = canvas_cells(canvas, VIEW_CHUNK_SIDE, CLOSEST_GRID_LINES);
    if (chunks.stride == VIEW_CHUNK_SIDE)
        draw_chunk_borders(canvas, chunks);
    if (canvas->draw.zoom < PORTAL_ZOOM)
        return true;
    for (int y = chunks.top; y < chunks.bottom; y += chunks.stride)
        for (int x = chunks.left; x < chunks.right; x += chunks.stride)
            if (!inspect_portals(canvas->world, canvas->terrain, canvas->size_class, x, y, draw_portal,
                                 (void *)canvas))
                return false;
    return true;
}

static void fill_if_changed(void *canvas, const struct triangle_view *triangle) {
    if (triangle->changed)
        canvas_triangle(canvas, triangle->corners, colour_of(INK(YELLOW), 0.22f));
}

bool overlay_mesh_edits(const struct canvas *canvas) {
    return inspect_mesh(canvas->world, canvas->draw.walker, fill_if_changed, (void *)canvas);
}

static void draw_edges(void *canvas, const struct triangle_view *triangle) {
    for (int i = 0; i < 3; i++) {
        throng_vec2 from = triangle->corners[i], to = triangle->corners[(i + 1) % 3];
        float opacity = triangle->edges[i] == MESH_EDGE_INSIDE_POLYGON ? 0.24f : 0.6f;
        // Two triangles share an inner edge, and run along it in opposite directions.
        if (triangle->edges[i] == MESH_EDGE_WALL || from.x < to.x || (from.x == to.x && from.y < to.y))
            canvas_segment(canvas, from, to, 1.0f, colour_of(INK(GREEN), opacity));
    }
}

bool overlay_mesh(const struct canvas *canvas) {
    return inspect_mesh(canvas->world, canvas->draw.walker, draw_edges, (void *)canvas);
}
