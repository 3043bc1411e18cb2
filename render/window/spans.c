#include "render/window/spans.h"

static const float LINK_SECONDS = 1.0f; // long enough to see units cross

// The cells from the one under a corner to the one under the other, as far as they are on the map.
static throng_rect cells_between(const throng_world *world, throng_vec2 a, throng_vec2 b) {
    throng_world_info map = throng_get_world_info(world);
    int left = (int)glm_clamp(glm_min(a.x, b.x), 0.0f, (float)map.width - 1.0f),
        right = (int)glm_clamp(glm_max(a.x, b.x), 0.0f, (float)map.width - 1.0f);
    int top = (int)glm_clamp(glm_min(a.y, b.y), 0.0f, (float)map.height - 1.0f),
        bottom = (int)glm_clamp(glm_max(a.y, b.y), 0.0f, (float)map.height - 1.0f);
    return (throng_rect){left, top, right - left + 1, bottom - top + 1};
}

void span_add_deck(const struct spans *spans, struct link *link, const struct focus *focus, throng_vec2 from,
                   throng_vec2 to) {
    throng_command command = throng_default_command(THRONG_COMMAND_ADD_DECK);
    throng_deck_def *deck = &command.add_deck;
    deck->rect = cells_between(link->host.world, from, to);
    deck->level = SDL_max(focus->level, 1);
    if (!spans->no_ends)
        deck->ends = deck->rect.width >= deck->rect.height ? THRONG_SIDE_LEFT | THRONG_SIDE_RIGHT
                                                           : THRONG_SIDE_TOP | THRONG_SIDE_BOTTOM;
    link_apply(link, &command, NULL);
}

void span_draw_deck(const struct shot *shot, throng_vec2 from, throng_vec2 to) {
    SDL_FRect screen = camera_rect_to_screen(shot->camera, cells_between(shot->world, from, to));
    paint_rect(shot->painter, screen, faded(COLOUR(DECK), 0.5f));
    paint_frame(shot->painter, screen, 2.0f, COLOUR(RAILING));
}

void span_add_link(const struct spans *spans, struct link *link, const struct focus *focus, throng_vec2 from,
                   throng_vec2 to) {
    throng_command command = throng_default_command(THRONG_COMMAND_ADD_LINK);
    throng_link_def *def = &command.add_link;
    def->from = from;
    def->to = to;
    def->from_level = focus_level_at(focus, link->host.world, from);
    def->to_level = focus_level_at(focus, link->host.world, to);
    def->seconds = LINK_SECONDS;
    def->both_ways = spans->both_ways;
    if (focus->one_class)
        def->classes = 1u << focus->movement_class;
    link_apply(link, &command, NULL);
}
