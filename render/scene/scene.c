#include "render/scene/scene.h"

#include "render/scene/class_walls.h"
#include "render/scene/combat.h"
#include "render/scene/decks.h"
#include "render/scene/ground.h"
#include "render/scene/surfaces.h"
#include "render/scene/units.h"

static const float BLENDING_ZOOM = 1.0f; // points to a cell; from further off, a step is too short to see
static const float LOWER_LEVELS_SHADE = 0.6f;

void scene_free(struct scene *scene) {
    unit_batch_free(&scene->units);
    trails_free(&scene->trails);
    hops_free(&scene->hops);
    tiers_free(&scene->tiers);
}

void scene_follow(struct scene *scene, const throng_world *world) {
    hops_follow(&scene->hops, world);
    if (scene->overlays & overlay_bit(OVERLAY_TRAILS))
        trails_follow(&scene->trails, world, &scene->units);
}

static throng_unit_id leader_of(const struct shot *shot) {
    throng_unit_id leader;
    throng_unit_state state;
    return unit_set_leader(shot->selection, shot->world, &leader, &state) ? leader : (throng_unit_id){0, 0};
}

static throng_walker walker_of(const struct shot *shot) {
    const struct focus *focus = &shot->focus;
    throng_unit_state leader;
    if (throng_get_unit(shot->world, shot->leader, &leader) != THRONG_OK || leader.def.flying)
        leader = (throng_unit_state){0};
    uint8_t level = (uint8_t)(focus->one_level ? focus->level : leader.level);
    return focus->one_class
               ? (throng_walker){(uint8_t)focus->movement_class, (uint8_t)focus->team, level, level}
               : (throng_walker){leader.def.movement_class, (uint8_t)leader.def.team, level, level};
}

static bool has_tiers(const struct shot *shot) {
    return shot->ground.level_count > 1 || shot->focus.one_class || shot->focus.one_level;
}

static unsigned details_for(const struct shot *shot) {
    unsigned levels = has_tiers(shot) ? DETAIL_LEVELS : 0u;
    if (units_show_looks(shot->camera))
        return levels | DETAIL_IDS | DETAIL_LOOKS;
    return levels | (shot->selection->units.count > 0 || shot->focus.one_class ? DETAIL_IDS : 0u);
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
        .names = &scene->names,
        .surfaces = scene->surfaces,
        .focus = scene->focus,
    };
    if (!inspect_ground(world, &shot->ground))
        return false;
    if (shot->ground.walls)
        choose_surface_looks(&scene->names, scene->surfaces);
    shot->leader = leader_of(shot);
    shot->walker = walker_of(shot);
    unit_batch_read(&scene->units, world, details_for(shot), shot->blend);
    return true;
}

// Where an overlay goes among the layers of a scene.
enum height {
    ON_THE_GROUND = 1, // of the walker's level
    UNDER_UNITS = 2,
    OVER_UNITS = 4
};

static void draw_overlays(unsigned overlays, const struct shot *shot, unsigned heights) {
    for (int overlay = 0; overlay < OVERLAY_COUNT; overlay++) {
        unsigned height = overlay_is_of_ground(overlay)     ? ON_THE_GROUND
                          : overlay_is_above_units(overlay) ? OVER_UNITS
                                                            : UNDER_UNITS;
        if ((overlays & overlay_bit(overlay)) && (heights & height))
            overlay_draw(shot, overlay);
    }
}

// With no decks and nothing in focus, the units need no sorting.
static void draw_flat(const struct scene *scene, const struct shot *shot) {
    draw_overlays(scene->overlays, shot, ON_THE_GROUND | UNDER_UNITS);
    draw_links(shot, &scene->hops);
    draw_units(shot);
    draw_building_combat(shot);
    draw_unit_combat(shot);
}

static void draw_floor(const struct scene *scene, const struct shot *shot, int level) {
    if (shot->focus.one_level && level == shot->focus.level && level > 0)
        paint_rect(shot->painter, (SDL_FRect){0, 0, shot->painter->size.x, shot->painter->size.y},
                   faded(COLOUR(VOID), LOWER_LEVELS_SHADE));
    if (level > 0)
        draw_decks(shot, level);
    else
        draw_building_combat(shot);
    if (shot->focus.one_class) {
        struct shot on_level = *shot;
        on_level.walker.from_level = (uint8_t)level;
        draw_class_walls(&on_level);
        if (level == shot->walker.from_level && !(scene->overlays & overlay_bit(OVERLAY_COSTS)))
            overlay_draw(shot, OVERLAY_COSTS);
    }
    if (level == shot->walker.from_level)
        draw_overlays(scene->overlays, shot, ON_THE_GROUND);
}

static void draw_in_tiers(struct scene *scene, const struct shot *shot) {
    int top = shot->focus.one_level ? shot->focus.level : shot->ground.level_count - 1;
    tiers_sort(&scene->tiers, shot);
    for (int level = 0; level <= top; level++) {
        draw_floor(scene, shot, level);
        if (level == top)
            draw_overlays(scene->overlays, shot, UNDER_UNITS);
        tiers_draw(&scene->tiers, shot, level);
    }
    for (int level = top + 1; level < THRONG_MAX_LEVELS; level++)
        if (shot->focus.one_level)
            draw_deck_outlines(shot, level);
        else
            tiers_draw(&scene->tiers, shot, level); // their deck has gone, and they fall on the next step
    draw_links(shot, &scene->hops);
    tiers_draw(&scene->tiers, shot, TIER_OF_FLYERS);
}

void scene_draw(struct scene *scene, const struct shot *shot) {
    painter_clear(shot->painter, COLOUR(VOID));
    draw_ground(shot);
    if (has_tiers(shot))
        draw_in_tiers(scene, shot);
    else
        draw_flat(scene, shot);
    draw_overlays(scene->overlays, shot, OVER_UNITS);
}
