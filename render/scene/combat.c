#include "render/scene/combat.h"

#include "render/scene/buildings.h"
#include "render/scene/outline.h"

static const float BLOW_SECONDS = 0.25f; // long enough to see, and shorter than most cooldowns
static const float MELEE_RANGE = 1.5f;   // cells; with a longer range, a blow is drawn as a shot
static const float STREAK_SHARE = 0.45f; // of the way to the target, that a shot's streak covers
static const float SPARK_SIZE = 0.6f;    // of the fighter's radius

// In points.
static const float LEAST_SPARK = 1.5f, LEAST_BAR = 1.0f, THICKEST_BAR = 4.0f;
static const float SMALLEST_WITH_BAR = 3.5f; // radius: bars would hide smaller units

// Its length tells as much as its colour.
static void draw_health_bar(struct painter *painter, SDL_FRect bar, struct condition condition) {
    if (condition.health >= condition.whole_health)
        return;
    float share = condition.health / condition.whole_health;
    bar = (SDL_FRect){roundf(bar.x), roundf(bar.y), roundf(bar.w), roundf(bar.h)};
    paint_rect(painter, (SDL_FRect){bar.x, bar.y, bar.w, bar.h + 1.0f}, COLOUR(VOID));
    bar.w = glm_max(share * bar.w, 1.0f);
    paint_rect(painter, bar,
               share > 0.5f ? mixed(COLOUR(YELLOW), COLOUR(GREEN), 2.0f * share - 1.0f)
                            : mixed(COLOUR(VERMILION), COLOUR(YELLOW), 2.0f * share));
}

static void draw_building_marks(const struct shot *shot, throng_building_id building) {
    struct condition condition = building_condition(shot->combat, building);
    throng_building_state state = building_state(shot->world, building);
    SDL_FRect roof = camera_rect_to_screen(shot->camera, state.rect);
    float thickness = glm_clamp(0.4f * shot->camera->zoom, LEAST_BAR, THICKEST_BAR);
    if (condition.has_team && state.polygon) {
        struct outline outline;
        outline_of(&state, &outline);
        outline_stroke(shot_pen(shot, thickness, team_colour(condition.team)), &outline);
    } else if (condition.has_team) {
        paint_frame(shot->painter, roof, thickness, team_colour(condition.team));
    }
    draw_health_bar(
        shot->painter,
        (SDL_FRect){roof.x + 0.15f * roof.w, roof.y + 0.5f * (roof.h - thickness), 0.7f * roof.w, thickness},
        condition);
}

bool locate_target(const struct shot *shot, const throng_unit_state *fighter, throng_vec2 *at) {
    throng_unit_state target;
    throng_rect rect;
    if (throng_get_unit(shot->world, fighter->target_unit, &target) == THRONG_OK)
        *at = between(target.previous, target.position, shot->blend);
    else if (throng_get_building(shot->world, fighter->target_building, &rect) == THRONG_OK)
        *at = (throng_vec2){glm_clamp(fighter->position.x, (float)rect.x, (float)(rect.x + rect.width)),
                            glm_clamp(fighter->position.y, (float)rect.y, (float)(rect.y + rect.height))};
    else
        return false;
    return true;
}

// `age` runs from 0 to 1. A shot is a streak that shrinks into its target, and a close blow is a spark.
static void draw_blow(const struct shot *shot, throng_unit_id id, vec2s from, float age) {
    throng_unit_state fighter;
    throng_vec2 target;
    if (throng_get_unit(shot->world, id, &fighter) != THRONG_OK || !locate_target(shot, &fighter, &target))
        return;
    vec2s to = camera_to_screen(shot->camera, target);
    float radius = fighter.def.radius * shot->camera->zoom;
    if (fighter.def.range > MELEE_RANGE) {
        float tail = age * (1.0f - STREAK_SHARE);
        paint_line(shot->painter, glms_vec2_lerp(from, to, tail),
                   glms_vec2_lerp(from, to, tail + STREAK_SHARE), glm_max(0.25f * radius, 1.0f),
                   mixed(team_colour(fighter.def.team), COLOUR(WHITE), 0.7f));
        return;
    }
    vec2s edge = glms_vec2_muladds(glms_vec2_normalize(glms_vec2_sub(to, from)), radius, from);
    paint_sprite(shot->painter, SPRITE_DISC, edge,
                 glm_max(SPARK_SIZE * radius * (1.0f - 0.5f * age), LEAST_SPARK),
                 faded(COLOUR(WHITE), 1.0f - 0.6f * age));
}

static void draw_unit_marks(const struct shot *shot) {
    const throng_unit_arrays *units = &shot->units->arrays;
    throng_world_info world = throng_get_world_info(shot->world);
    float blow_ticks = glm_max(BLOW_SECONDS * (float)world.tick_rate, 1.0f);
    for (int i = 0; i < shot->units->count; i++) {
        vec2s at = camera_to_screen(shot->camera, units->positions[i]);
        float radius = units->radii[i] * shot->camera->zoom;
        if (!camera_sees(shot->camera, at, radius))
            continue;
        struct condition condition = unit_condition(shot->combat, units->ids[i]);
        if (radius >= SMALLEST_WITH_BAR)
            draw_health_bar(shot->painter,
                            (SDL_FRect){at.x - 0.8f * radius, at.y - radius, 1.6f * radius,
                                        glm_clamp(0.25f * radius, LEAST_BAR, THICKEST_BAR)},
                            condition);
        float age = ((float)(world.tick - condition.last_blow) + shot->blend) / blow_ticks;
        if (condition.last_blow > 0 && age <= 1.0f)
            draw_blow(shot, units->ids[i], at, age);
    }
}

void draw_building_combat(const struct shot *shot) {
    if (!shot->combat->of_unit)
        return;
    int count;
    throng_building_id *buildings = list_buildings(shot->world, &count);
    for (int i = 0; i < count; i++)
        draw_building_marks(shot, buildings[i]);
    free(buildings);
}

void draw_unit_combat(const struct shot *shot) {
    if (shot->combat->of_unit && shot->units->arrays.ids && shot->units->arrays.activities)
        draw_unit_marks(shot);
}
