#include "render/scene/scene.h"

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

static throng_unit_id leader_of(const struct shot *shot) {
    throng_unit_id leader;
    throng_unit_state state;
    return unit_set_leader(shot->selection, shot->world, &leader, &state) ? leader : (throng_unit_id){0, 0};
}

static unsigned details_for(const struct shot *shot) {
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
    shot->leader = leader_of(shot);
    unit_batch_read(&scene->units, world, details_for(shot), shot->blend);
    return inspect_ground(world, &shot->ground);
}

static void draw_overlays(const struct scene *scene, const struct shot *shot, bool above_units) {
    for (int overlay = 0; overlay < OVERLAY_COUNT; overlay++)
        if ((scene->overlays & overlay_bit(overlay)) && overlay_is_above_units(overlay) == above_units)
            overlay_draw(shot, overlay);
}

void scene_draw(const struct scene *scene, const struct shot *shot) {
    painter_clear(shot->painter, COLOUR(VOID));
    draw_ground(shot);
    draw_overlays(scene, shot, false);
    draw_units(shot);
    draw_combat(shot);
    draw_overlays(scene, shot, true);
}
