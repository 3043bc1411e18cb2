#include "render/scene/links.h"

#include "inspect/crossing_view.h"

enum {
    MOST_HOPS = 4096 // more would hide each other
};

static const float FLASH_SECONDS = 0.5f;
static const float FLASH_SIZE = 2.5f;                                   // radii that a ring grows by
static const float LINK_WIDTH = 0.25f;                                  // cells
static const float THINNEST = 1.5f, THICKEST = 3.0f, LEAST_MARK = 2.0f; // points

throng_link_id *list_links(const throng_world *world, int *count) {
    int standing = throng_get_world_info(world).link_count;
    throng_link_id *links = standing > 0 ? malloc((size_t)standing * sizeof *links) : NULL;
    *count = links ? throng_list_links(world, links, standing) : 0;
    return links;
}

void hops_free(struct hops *hops) {
    free(hops->list.items);
    *hops = (struct hops){0};
}

static void note_event(struct hops *hops, const throng_world *world, const throng_event *event) {
    throng_unit_state unit;
    if ((event->kind != THRONG_EVENT_SET_OFF && event->kind != THRONG_EVENT_LANDED) ||
        hops->list.count >= MOST_HOPS || throng_get_unit(world, event->unit, &unit) != THRONG_OK)
        return;
    struct hop hop = {unit.def.team, unit.def.movement_class,           unit.def.radius, unit.position,
                      hops->tick,    event->kind == THRONG_EVENT_LANDED};
    (void)sequence_push(&hops->list, hop);
}

void hops_follow(struct hops *hops, const throng_world *world) {
    throng_world_info info = throng_get_world_info(world);
    int kept = 0;
    for (int i = 0; info.tick == hops->tick + 1 && i < hops->list.count; i++) {
        struct hop hop = hops->list.items[i];
        if ((float)(info.tick - hop.tick) <= FLASH_SECONDS * (float)info.tick_rate)
            hops->list.items[kept++] = hop;
    }
    hops->list.count = kept;
    hops->tick = info.tick;
    throng_events events = throng_get_events(world);
    for (int i = 0; i < events.count; i++)
        note_event(hops, world, &events.items[i]);
}

static bool is_in_focus(const struct focus *focus, const throng_link_def *link) {
    return (!focus->one_class || link->classes >> focus->movement_class & 1) &&
           (!focus->one_level || link->from_level == focus->level || link->to_level == focus->level);
}

// Where units set off.
static void draw_mouth(const struct shot *shot, throng_vec2 at, float reach, SDL_Color colour) {
    vec2s centre = camera_to_screen(shot->camera, at);
    float radius = glm_max(reach * shot->camera->zoom, 2.0f * LEAST_MARK);
    if (!camera_sees(shot->camera, centre, radius))
        return;
    paint_sprite(shot->painter, SPRITE_DISC, centre, radius, faded(colour, 0.22f));
    paint_circle(shot->painter, centre, radius, 1.0f, colour);
}

static void draw_link(const struct shot *shot, const throng_link_def *link) {
    SDL_Color colour = faded(COLOUR(LINK), is_in_focus(&shot->focus, link) ? 1.0f : 0.25f);
    vec2s from = camera_to_screen(shot->camera, link->from), to = camera_to_screen(shot->camera, link->to);
    vec2s tail = link->both_ways ? glms_vec2_lerp(from, to, 0.5f) : from;
    float width = glm_clamp(LINK_WIDTH * shot->camera->zoom, THINNEST, THICKEST);
    draw_mouth(shot, link->from, link->reach, colour);
    paint_arrow(shot->painter, tail, to, width, colour);
    if (link->both_ways) {
        draw_mouth(shot, link->to, link->reach, colour);
        paint_arrow(shot->painter, tail, from, width, colour);
    }
}

static bool shows_class(const struct shot *shot, int movement_class) {
    return !shot->focus.one_class || movement_class == shot->focus.movement_class;
}

static SDL_Color pale_colour(int team) {
    return mixed(team_colour(team), COLOUR(WHITE), 0.5f);
}

// A ring closes where a unit sets off, and opens where it lands.
static void draw_hop(const struct shot *shot, const struct hop *hop, float seconds) {
    float radius = glm_max(hop->radius * shot->camera->zoom, LEAST_MARK), age = seconds / FLASH_SECONDS;
    if (age < 1.0f && shows_class(shot, hop->movement_class))
        paint_sprite(shot->painter, SPRITE_RING, camera_to_screen(shot->camera, hop->at),
                     radius * (1.0f + FLASH_SIZE * (hop->landing ? age : 1.0f - age)),
                     faded(pale_colour(hop->team), 1.0f - age));
}

// In between it rides along the link.
static void draw_rider(const struct shot *shot, const struct crossing_view *crossing) {
    throng_unit_state unit;
    if (throng_get_unit(shot->world, crossing->unit, &unit) != THRONG_OK ||
        !shows_class(shot, unit.def.movement_class))
        return;
    float radius = glm_max(unit.def.radius * shot->camera->zoom, LEAST_MARK),
          share = 1.0f - ((float)crossing->ticks_left - shot->blend) / (float)crossing->ticks;
    vec2s at = camera_to_screen(shot->camera, between(unit.position, crossing->exit, clamp_share(share)));
    paint_sprite(shot->painter, SPRITE_DISC, at, radius, pale_colour(unit.def.team));
    paint_sprite(shot->painter, SPRITE_DISC, at, 0.65f * radius, team_colour(unit.def.team));
}

void draw_links(const struct shot *shot, const struct hops *hops) {
    int count;
    throng_link_id *links = list_links(shot->world, &count);
    for (int i = 0; i < count; i++) {
        throng_link_def link;
        if (throng_get_link(shot->world, links[i], &link) == THRONG_OK)
            draw_link(shot, &link);
    }
    free(links);
    throng_world_info info = throng_get_world_info(shot->world);
    for (int i = 0; hops->tick == info.tick && i < hops->list.count; i++)
        draw_hop(shot, &hops->list.items[i],
                 ((float)(info.tick - hops->list.items[i].tick) + shot->blend) / (float)info.tick_rate);
    struct crossing_view crossing;
    for (int i = 0; i < MOST_HOPS && inspect_crossing(shot->world, i, &crossing); i++)
        draw_rider(shot, &crossing);
}
