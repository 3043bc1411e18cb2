// Debug drawing: the library describes its insides as simple shapes, and the game's callbacks draw them.
#ifndef THRONG_DEBUG_H
#define THRONG_DEBUG_H

#include <throng/base.h>

/// What can be drawn. Combine them with `|`; they are drawn in this order.
typedef enum throng_overlay {
    THRONG_OVERLAY_COSTS = 0x1,     ///< Cost bytes, from violet for 1 to yellow for 254.
    THRONG_OVERLAY_CLEARANCE = 0x2, ///< The distance to a wall, from yellow for 0 to violet for 16 cells.
    THRONG_OVERLAY_REGIONS = 0x4,   ///< Joined ground in one colour.
    THRONG_OVERLAY_CHUNKS = 0x8,    ///< The chunks, with their portals in green.
    THRONG_OVERLAY_ROUTE = 0x10,    ///< A field's coarse route, and its corridor: blue, or pink if unsolved.
    THRONG_OVERLAY_CONTOURS = 0x20, ///< Lines of equal cost in a field, from yellow at the goal to violet.
    THRONG_OVERLAY_FLOW = 0x40,     ///< Arrows down a field.
    THRONG_OVERLAY_MESH_EDITS = 0x80, ///< The triangles that the latest edit changed, in yellow.
    THRONG_OVERLAY_MESH = 0x100,      ///< The navmesh's edges, fainter inside a merged polygon.
    THRONG_OVERLAY_PLACES = 0x200,    ///< Each moving unit's place at its goal, from a `zoom` of 4.
    THRONG_OVERLAY_PATHS = 0x400,     ///< The paths of up to 2,000 units that have their own.
    THRONG_OVERLAY_FRONT = 0x800,     ///< A fighter's free places in range, in green, and the way to them.
    THRONG_OVERLAY_DENSITY = 0x1000,  ///< The ground that units cover, from violet for loose to yellow.
    THRONG_OVERLAY_STALLED = 0x2000,  ///< Units that get no nearer in yellow, and blocked ones in red.
    THRONG_OVERLAY_LINKS = 0x4000 ///< Decks' ends in green; links in pink, or grey if closed to the walker.
} throng_overlay;

/// What to draw, and with what. Places and radii are in cells, and the widths of lines in pixels. A colour is
/// 0xAARRGGBB, not premultiplied, to be blended over what is there. A null callback is skipped.
typedef struct throng_debug_draw {
    /// A line.
    void (*draw_segment)(void *context, throng_vec2 from, throng_vec2 to, float width, uint32_t colour);
    /// The outline of a circle.
    void (*draw_circle)(void *context, throng_vec2 centre, float radius, float width, uint32_t colour);
    /// A filled circle.
    void (*draw_disc)(void *context, throng_vec2 centre, float radius, uint32_t colour);
    /// A filled triangle, wound either way.
    void (*draw_triangle)(void *context, throng_vec2 a, throng_vec2 b, throng_vec2 c, uint32_t colour);
    /// A filled rectangle.
    void (*draw_area)(void *context, throng_area area, uint32_t colour);
    /// Colours, row by row, to stretch over `area` without smoothing. They last only for the call.
    void (*draw_image)(void *context, throng_area area, const uint32_t *colours, int32_t width,
                       int32_t height);
    void *context;     ///< Handed to each callback.
    uint32_t overlays; ///< Bits of throng_overlay. Those that this release lacks are ignored. Default none.
    throng_area clip;  ///< The ground in view. Shapes outside it are left out, not cut. Default all.
    float zoom;  ///< Pixels to a cell, 0.001 to 10,000, which sets the detail and marks' sizes. Default 8.
    float blend; ///< Where units are drawn: from 0, a step ago, to 1, where they are now. Default 1.
    /// Whose size, field and front are shown. If it is zero or gone: the smallest size, the field that is
    /// used most, and some fighter in view.
    throng_unit_id unit;
    /// Whose costs, clearance, regions, chunks and mesh are shown, on its `from_level`. With no `unit`, a
    /// field of its class and level is preferred. Default all zero.
    throng_walker walker;
    uint32_t reserved[14];      ///< Zero.
    void *reserved_pointers[4]; ///< Null.
} throng_debug_draw;

/// No callbacks and no overlays, over the whole of any map.
THRONG_API throng_debug_draw throng_default_debug_draw(void);

/// Draws the chosen overlays. It is a query, and calls back on the calling thread, in the default
/// floating-point mode. A callback may query the world but not change it. After THRONG_OUT_OF_MEMORY some
/// shapes are missing.
THRONG_API throng_result throng_draw_debug(const throng_world *world, const throng_debug_draw *draw);

#endif
