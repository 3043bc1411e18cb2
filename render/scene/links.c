#include "render/scene/links.h"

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
    throng_link_def link;
    if ((event->kind != THRONG_EVENT_SET_OFF && event->kind != THRONG_EVENT_LANDED) ||
        hops->list.count >= MOST_HOPS || throng_get_unit(world, event->unit, &unit) != THRONG_OK)
        return;
    struct hop hop = {event->unit,
                      unit.def.team,
                      unit.def.movement_class,
                      unit.def.radius,
                      unit.position,
                      unit.position,
                      hops->tick,
                      .landing = event->kind == THRONG_EVENT_LANDED};
    if (!hop.landing && throng_get_link(world, event->link, &link) == THRONG_OK) {
        hop.exit = event->checkpoint == 1 ? link.from : link.to;
        hop.seconds = link.seconds;
    }
    (void)sequence_push(&hops->list, hop);
}

void hops_follow(struct hops *hops, const throng_world *world) {
    throng_world_info info = throng_get_world_info(world);
    int kept = 0;
    for (int i = 0; info.tick == hops->tick + 1 && i < hops->list.count; i++) {
        struct hop hop = hops->list.items[i];
        if ((float)(info.tick - hop.tick) <= glm_max(hop.seconds, FLASH_SECONDS) * (float)info.tick_rate)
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

static bool is_crossing(const throng_world *world, throng_unit_id id) {
    throng_unit_state unit;
    return throng_get_unit(world, id, &unit) == THRONG_OK && unit.activity == THRONG_ACTIVITY_CROSSING;
}

// A ring closes where a unit sets off, and opens where it lands. In between it rides along the link.
static void draw_hop(const struct shot *shot, const struct hop *hop, float seconds) {
    float radius = glm_max(hop->radius * shot->camera->zoom, LEAST_MARK), age = seconds / FLASH_SECONDS;
    SDL_Color colour = mixed(team_colour(hop->team), COLOUR(WHITE), 0.5f);
    if (shot->focus.one_class && hop->movement_class != shot->focus.movement_class)
        return;
    if (age < 1.0f)
        paint_sprite(shot->painter, SPRITE_RING, camera_to_screen(shot->camera, hop->at),
                     radius * (1.0f + FLASH_SIZE * (hop->landing ? age : 1.0f - age)),
                     faded(colour, 1.0f - age));
    if (hop->seconds > 0.0f && is_crossing(shot->world, hop->unit)) {
        vec2s at =
            camera_to_screen(shot->camera, between(hop->at, hop->exit, clamp_share(seconds / hop->seconds)));
        paint_sprite(shot->painter, SPRITE_DISC, at, radius, colour);
        paint_sprite(shot->painter, SPRITE_DISC, at, 0.65f * radius, team_colour(hop->team));
    }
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
}
