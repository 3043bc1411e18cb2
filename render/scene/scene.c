#include "render/scene/scene.h"

#include "inspect/flow_view.h"
#include "inspect/unit_view.h"
#include "render/scene/combat.h"
#include "render/scene/ground.h"
#include "render/scene/units.h"

static const float BLENDING_ZOOM = 1.0f; // points to a cell; from further off, a step is too short to see

void scene_free(struct scene *scene) {
    unit_batch_free(&scene->units);
    trails_free(&scene->trails);
}

void scene_follow(struct scene *scene, const throng_world *world) {
    if (scene->overlays & overlay_bit(OVERLAY_TRAILS))
        trails_follow(&scene->trails, world, &scene->units);
}

// Of two that are held as often, the older keeps the screen.
static int most_used_field(const throng_world *world) {
    int best = -1, most = 0;
    for (int field = 0; field < inspect_field_limit(world); field++) {
        struct field_view view;
        if (inspect_field(world, field, &view) && view.holders > most) {
            best = field;
            most = view.holders;
        }
    }
    return best;
}

static void choose_subject(struct shot *shot) {
    throng_unit_id leader;
    throng_unit_state state;
    struct unit_view view;
    bool led = unit_set_leader(shot->selection, shot->world, &leader, &state) &&
               inspect_unit(shot->world, leader, false, &view);
    shot->size_class = led ? inspect_size_class(state.def.radius) : 1;
    shot->field = led && view.field >= 0 ? view.field : most_used_field(shot->world);
}

static unsigned details_for(const struct scene *scene, const struct shot *shot) {
    if (scene->overlays &
        (overlay_bit(OVERLAY_PATHS) | overlay_bit(OVERLAY_STALLED) | overlay_bit(OVERLAY_FRONT)))
        return DETAIL_IDS | DETAIL_LOOKS;
    if (units_show_looks(shot->camera))
        return DETAIL_IDS | DETAIL_LOOKS;
    return shot->selection->units.count > 0 ? DETAIL_IDS : 0u;
}

bool scene_shoot(struct scene *scene, const throng_world *world, const struct unit_set *selection,
                 float blend, struct painter *painter, const struct camera *camera, struct shot *shot) {
    static const struct unit_set nobody;
    *shot = (struct shot){
        .painter = painter,
        .camera = camera,
        .world = world,
        .units = &scene->units,
        .trails = &scene->trails,
        .selection = selection ? selection : &nobody,
        .combat = &scene->combat,
        .blend = camera->zoom >= BLENDING_ZOOM ? blend : 1.0f,
    };
    choose_subject(shot);
    unit_batch_read(&scene->units, world, details_for(scene, shot), shot->blend);
    return inspect_ground(world, &shot->ground);
}

static void draw_overlays(const struct scene *scene, const struct shot *shot, bool above_units) {
    for (int overlay = 0; overlay < OVERLAY_COUNT; overlay++)
        if ((scene->overlays & overlay_bit(overlay)) && overlay_is_above_units(overlay) == above_units)
            OVERLAYS[overlay].draw(shot);
}

void scene_draw(const struct scene *scene, const struct shot *shot) {
    painter_clear(shot->painter, COLOUR(VOID));
    draw_ground(shot);
    draw_overlays(scene, shot, false);
    draw_units(shot);
    draw_combat(shot);
    draw_overlays(scene, shot, true);
}
