#include "journey/posts.h"

#include "journey/tuning.h"
#include "terrain/regions.h"
#include "terrain/sight.h"

// In sight of the goal, or hidden by no more than a pillar: one slight bend leads there.
static bool is_on_goal_side(const struct terrain *terrain, const struct slot_plan *plan, throng_vec2 post) {
    throng_vec2 aside = vec_right(vec_sub(post, plan->goal)), middle = vec_between(plan->goal, post, 0.5f);
    aside = vec_add(vec_scale(aside, POST_BEND_SHARE), vec_unit_or(aside, aside));
    bool seen = terrain_sees(terrain, plan->goal, post, 0.0f);
    for (int i = 0; i < 2 * POST_BENDS && !seen; i++) {
        int step = i / 2 + 1;
        throng_vec2 bend = vec_add_scaled(middle, aside, (float)(i % 2 ? step : -step));
        seen = terrain_has_point(terrain, bend) && terrain_sees(terrain, plan->goal, bend, plan->radius) &&
               terrain_sees(terrain, bend, post, plan->radius);
    }
    return seen;
}

static bool can_be_manned(const struct terrain *terrain, const struct slot_plan *plan, throng_vec2 post) {
    if (plan->flying)
        return vec_equal(post, nearest_standing_place(terrain, plan->radius, NO_REGION, post));
    return terrain_has_point(terrain, post) &&
           region_of_disc(terrain, post, plan->radius) ==
               region_at(terrain, size_class_of(plan->radius), plan->goal) &&
           terrain_disc_fits(terrain, post, plan->radius) && is_on_goal_side(terrain, plan, post);
}

bool posts_plan(struct journeys *journeys, int order, int destination, struct slot_plan *plan) {
    const struct int_list *members = &order_at(journeys->orders, order)->members;
    struct point_list *posts = &journeys->layout->spots;
    if (!array_reserve(journeys->memory, posts, members->count))
        return false;
    posts->count = 0;
    for (int i = 0; i < members->count; i++) {
        const struct unit *unit = unit_at(journeys->units, members->items[i]);
        throng_vec2 post = vec_add(plan->goal, unit->own_point);
        if (unit->order == order && unit->destination == destination && unit->slot == NONE &&
            can_be_manned(terrain_of(&journeys->view, destination_at(journeys->destinations, destination)),
                          plan, post))
            array_append(posts, post);
    }
    plan->posts = posts->items;
    plan->post_count = posts->count;
    return true;
}
