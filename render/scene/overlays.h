// The overlays that show why units move as they do, with their names and legends.
#ifndef THRONG_RENDER_SCENE_OVERLAYS_H
#define THRONG_RENDER_SCENE_OVERLAYS_H

#include "render/paint/ui.h"
#include "render/scene/shot.h"

// In the order of their keys, and of drawing, beneath the units and then above them.
enum overlay {
    OVERLAY_COSTS,
    OVERLAY_CLEARANCE,
    OVERLAY_REGIONS,
    OVERLAY_CHUNKS,
    OVERLAY_ROUTE,
    OVERLAY_CONTOURS,
    OVERLAY_FLOW,
    OVERLAY_MESH,
    OVERLAY_TRAILS,
    OVERLAY_PATHS,
    OVERLAY_DENSITY,
    OVERLAY_STALLED,
    OVERLAY_FRONT,
    OVERLAY_COUNT
};

enum {
    MAX_LEGEND_KEYS = 3
};

struct overlay_kind {
    const char *name, *title;
    uint32_t debug_overlays; // what the library draws for it
    struct {
        SDL_Color colour;
        const char *meaning; // null after the last
    } legend[MAX_LEGEND_KEYS];
};

extern const struct overlay_kind OVERLAYS[OVERLAY_COUNT];

// A set of overlays is an unsigned, with these bits.
static inline unsigned overlay_bit(int overlay) {
    return 1u << overlay;
}

static inline bool overlay_is_above_units(int overlay) {
    return overlay == OVERLAY_DENSITY || overlay == OVERLAY_STALLED;
}

// Whether it shows the ground of one level.
static inline bool overlay_is_of_ground(int overlay) {
    return overlay <= OVERLAY_CHUNKS || overlay == OVERLAY_MESH;
}

// A row of swatches.
void overlay_legend(struct ui *ui, int overlay);

// The same for each of a set, after its title.
void overlay_legends(struct ui *ui, unsigned overlays);

void overlay_draw(const struct shot *shot, int overlay);

// Paints bits of throng_overlay. `opacity` fades all but images.
void draw_debug(const struct shot *shot, uint32_t overlays, float opacity);

#endif
