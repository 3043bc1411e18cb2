#include "render/scene/buildings.h"

#include "render/scene/outline.h"

static const float STRIPE = 1.0f;       // cells from one of a gate's stripes to the next
static const float LEAST_STRIPE = 4.0f; // points
static const float STRIPE_SHARE = 0.55f;

throng_building_id *list_buildings(const throng_world *world, int *count) {
    int standing = throng_get_world_info(world).building_count;
    throng_building_id *buildings = standing > 0 ? malloc((size_t)standing * sizeof *buildings) : NULL;
    *count = buildings ? throng_list_buildings(world, buildings, standing) : 0;
    return buildings;
}

throng_building_state building_state(const throng_world *world, throng_building_id building) {
    throng_building_state state = {0};
    throng_get_building_state(world, building, &state);
    return state;
}

bool has_polygons(const throng_world *world) {
    int count;
    throng_building_id *buildings = list_buildings(world, &count);
    bool found = false;
    for (int i = 0; i < count && !found; i++)
        found = building_state(world, buildings[i]).polygon != NULL;
    free(buildings);
    return found;
}

// `size` is whatever the drawer makes of it.
typedef void building_drawer(const struct shot *shot, const throng_building_state *building, float size);

static void draw_each(const struct shot *shot, building_drawer *draw, float size) {
    int count;
    throng_building_id *buildings = list_buildings(shot->world, &count);
    for (int i = 0; i < count; i++) {
        throng_building_state building = building_state(shot->world, buildings[i]);
        if (shot_sees(shot, building.rect))
            draw(shot, &building, size);
    }
    free(buildings);
}

// Each has its own roof, so that those that touch can be told apart.
static void draw_roof(const struct shot *shot, const throng_building_state *building, float rim) {
    if (building->polygon) {
        struct outline outline;
        outline_of(building, &outline);
        outline_fill(shot_pen(shot, 0.0f, COLOUR(ROOF)), &outline);
        outline_stroke(shot_pen(shot, rim, COLOUR(ROOF_RIM)), &outline);
        return;
    }
    SDL_FRect roof = camera_rect_to_screen(shot->camera, building->rect);
    paint_rect(shot->painter, roof, mixed(COLOUR(ROOF), COLOUR(BLACK), 0.4f));
    paint_rect(shot->painter, (SDL_FRect){roof.x, roof.y, roof.w - rim, roof.h - rim}, COLOUR(ROOF_RIM));
    paint_rect(shot->painter, rect_grown(roof, -rim), COLOUR(ROOF));
}

void draw_roofs(const struct shot *shot, float rim) {
    draw_each(shot, draw_roof, rim);
}

static void draw_shadow(const struct shot *shot, const throng_building_state *building, float length) {
    struct outline outline;
    outline_of(building, &outline);
    for (int i = 0; i < outline.count; i++) {
        outline.corners[i].x += length / shot->camera->zoom;
        outline.corners[i].y += length / shot->camera->zoom;
    }
    outline_fill(shot_pen(shot, 0.0f, faded(COLOUR(BLACK), 0.33f)), &outline);
}

void draw_building_shadows(const struct shot *shot, float length) {
    draw_each(shot, draw_shadow, length);
}

// Stripes run the way that units pass, in each team's colour by turns.
static void draw_gate(const struct shot *shot, const throng_building_state *gate, float spacing) {
    int teams[THRONG_MAX_TEAMS], team_count = 0;
    for (int team = 0; team < THRONG_MAX_TEAMS && gate->open_to >> team != 0; team++)
        if (gate->open_to >> team & 1)
            teams[team_count++] = team;
    if (team_count == 0)
        return;
    struct outline outline;
    outline_of(gate, &outline);
    outline_fill(shot_pen(shot, 0.0f, COLOUR(PANEL)), &outline);
    bool upright = gate->rect.width > gate->rect.height;
    float start = (float)(upright ? gate->rect.x : gate->rect.y),
          length = (float)SDL_max(gate->rect.width, gate->rect.height);
    int stripes = SDL_max((int)(length / spacing), team_count);
    float pitch = length / (float)stripes;
    for (int i = 0; i < stripes; i++) {
        float from = start + pitch * ((float)i + 0.5f * (1.0f - STRIPE_SHARE));
        SDL_Color colour = mixed(team_colour(teams[i % team_count]), COLOUR(PANEL), 0.2f);
        outline_fill_band(shot_pen(shot, 0.0f, colour), &outline, upright, from, from + STRIPE_SHARE * pitch);
    }
    outline_stroke(shot_pen(shot, 1.0f, COLOUR(ROOF)), &outline);
}

void draw_gates(const struct shot *shot) {
    if (shot->ground.gated)
        draw_each(shot, draw_gate, glm_max(STRIPE, LEAST_STRIPE / shot->camera->zoom));
}
