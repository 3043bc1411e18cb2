// The public entry to debug drawing: checks what is asked, chooses whose insides to show, and draws each
// overlay.
#include "base/float_mode.h"
#include "inspect/flow_view.h"
#include "inspect/overlays.h"
#include "inspect/unit_view.h"
#include "world/parts.h"

static const float DEFAULT_ZOOM = 8.0f, LEAST_ZOOM = 0.001f, MOST_ZOOM = 10000.0f; // pixels to a cell
static const float WIDEST_CLIP = 1.0e8f; // cells: a large screen at the least zoom, and still an int

static const struct {
    throng_overlay overlay;
    bool (*draw)(const struct canvas *canvas);
} OVERLAYS[] = {
    {THRONG_OVERLAY_COSTS, overlay_costs},     {THRONG_OVERLAY_CLEARANCE, overlay_clearance},
    {THRONG_OVERLAY_REGIONS, overlay_regions}, {THRONG_OVERLAY_CHUNKS, overlay_chunks},
    {THRONG_OVERLAY_ROUTE, overlay_route},     {THRONG_OVERLAY_CONTOURS, overlay_contours},
    {THRONG_OVERLAY_FLOW, overlay_flow},       {THRONG_OVERLAY_MESH_EDITS, overlay_mesh_edits},
    {THRONG_OVERLAY_MESH, overlay_mesh},       {THRONG_OVERLAY_PLACES, overlay_places},
    {THRONG_OVERLAY_PATHS, overlay_paths},     {THRONG_OVERLAY_FRONT, overlay_front},
    {THRONG_OVERLAY_DENSITY, overlay_density}, {THRONG_OVERLAY_STALLED, overlay_stalled},
    {THRONG_OVERLAY_LINKS, overlay_links},
};

throng_debug_draw throng_default_debug_draw(void) {
    return (throng_debug_draw){
        .clip = {0, 0, THRONG_MAX_MAP_SIDE, THRONG_MAX_MAP_SIDE}, .zoom = DEFAULT_ZOOM, .blend = 1.0f};
}

static bool is_valid(const throng_world *world, const throng_debug_draw *draw) {
    throng_area clip = draw->clip;
    return vec_within(vec(clip.x, clip.y), WIDEST_CLIP) && in_range(clip.width, 0.0f, WIDEST_CLIP) &&
           in_range(clip.height, 0.0f, WIDEST_CLIP) && in_range(draw->zoom, LEAST_ZOOM, MOST_ZOOM) &&
           in_range(draw->blend, 0.0f, 1.0f) && !walker_problem(draw->walker) &&
           terrain_has_class(world_ground(world)->terrain, draw->walker.movement_class) &&
           !reserved_problem(draw) && is_zeroed(draw->reserved_pointers, sizeof draw->reserved_pointers);
}

// Of two that are held as often, the older keeps the screen. A null walker takes any field.
static int most_used_field(const throng_world *world, const throng_walker *walker) {
    int best = -1, most = 0;
    for (int field = 0; field < inspect_field_limit(world); field++) {
        struct field_view view;
        if (inspect_field(world, field, &view) && view.holders > most &&
            (!walker ||
             (view.movement_class == walker->movement_class && view.level == walker->from_level))) {
            best = field;
            most = view.holders;
        }
    }
    return best;
}

static void choose_subject(struct canvas *canvas) {
    throng_unit_state state;
    struct unit_view view;
    bool chosen = throng_get_unit(canvas->world, canvas->draw.unit, &state) == THRONG_OK &&
                  inspect_unit(canvas->world, canvas->draw.unit, false, &view);
    if (!chosen)
        canvas->draw.unit = (throng_unit_id){0, 0};
    canvas->size_class = chosen ? inspect_size_class(state.def.radius) : 1;
    canvas->field =
        chosen && view.field >= 0 ? view.field : most_used_field(canvas->world, &canvas->draw.walker);
    if (canvas->field < 0)
        canvas->field = most_used_field(canvas->world, NULL);
}

static throng_result draw_overlays(const throng_world *world, const throng_debug_draw *draw) {
    if (!world || !draw || !is_valid(world, draw))
        return THRONG_INVALID_ARGUMENT;
    struct canvas canvas = {.draw = *draw, .world = world, .memory = world_memory(world)};
    if (!inspect_ground(world, &canvas.ground) || !(canvas.terrain = inspect_terrain(world, draw->walker)))
        return THRONG_OUT_OF_MEMORY;
    choose_subject(&canvas);
    bool whole = true;
    for (int i = 0; i < COUNT_OF(OVERLAYS); i++)
        if (canvas.draw.overlays & (uint32_t)OVERLAYS[i].overlay)
            whole &= OVERLAYS[i].draw(&canvas);
    return whole ? THRONG_OK : THRONG_OUT_OF_MEMORY;
}

throng_result throng_draw_debug(const throng_world *world, const throng_debug_draw *draw) {
    uint64_t host_mode = float_mode_enter();
    throng_result result = draw_overlays(world, draw);
    float_mode_leave(host_mode);
    return result;
}
