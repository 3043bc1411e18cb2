// Making way. For a moment the body takes on the priority of whoever asked, and heads out of its path: aside
// if there is room, and otherwise ahead of it. It asks those in its own way to do the same.
#include "crowd/kernels.h"
#include "crowd/levels.h"
#include "crowd/tuning.h"
#include "terrain/sight.h"

// How often a request may be passed on: enough to clear a long passage, yet any echo dies out.
enum {
    MOST_HOPS = BODY_WAY >> BODY_WAY_SHIFT,
};

static bool has_room(const struct crowd *crowd, int row, throng_vec2 direction) {
    return body_is(crowd, row, BODY_FLYING) ||
           terrain_disc_fits(body_terrain(crowd, row),
                             vec_add_scaled(body_position(crowd, row), direction, ROOM_ASIDE),
                             crowd->bodies.radius[row]);
}

static throng_vec2 way_out(const struct crowd *crowd, int row, int asker) {
    throng_vec2 along = body_heading(crowd, asker);
    throng_vec2 away = vec_unit_or(vec_sub(body_position(crowd, row), body_position(crowd, asker)), along);
    throng_vec2 aside = vec_scale(vec_right(along), vec_cross(along, away) > 0.0f ? 1.0f : -1.0f);
    if (body_is(crowd, asker, BODY_WAY) && !body_is(crowd, row, BODY_ORDERED))
        return vec_unit_or(vec_add(along, away), along);
    if (has_room(crowd, row, aside))
        return vec_unit_or(vec_add_scaled(aside, along, ALONG_SHARE), aside);
    // Backing off, it keeps to the line of the passage, which the asker's own heading may cross.
    throng_vec2 back = vec_scale(body_heading(crowd, row), body_is(crowd, row, BODY_WAY) ? 1.0f : -1.0f);
    if (has_room(crowd, row, away) || vec_dot(back, away) <= 0.0f)
        return away;
    return has_room(crowd, row, back) ? back : along;
}

void way_plan(struct crowd *crowd, int row, int asker) {
    throng_vec2 heading = way_out(crowd, row, asker);
    int hops = (crowd->bodies.flags[asker] & BODY_WAY) >> BODY_WAY_SHIFT;
    bool hemmed_in = !has_room(crowd, row, vec_right(heading)) &&
                     !has_room(crowd, row, vec_scale(vec_right(heading), -1.0f));
    int most_hops = hemmed_in ? MOST_HOPS : OPEN_HOPS;
    crowd->spare.heading_x[row] = heading.x;
    crowd->spare.heading_y[row] = heading.y;
    crowd->spare.priority[row] = crowd->bodies.priority[asker];
    crowd->spare.flags[row] = min_int(hops ? hops - 1 : MOST_HOPS, most_hops) << BODY_WAY_SHIFT;
}

void way_begin(struct crowd *crowd, int row) {
    int wait = clamp_int((int)(MAKING_WAY_SECONDS * (float)crowd->tick_rate), 1, BODY_MAX_WAIT);
    body_set_course(crowd, row, vec(crowd->spare.heading_x[row], crowd->spare.heading_y[row]),
                    crowd->bodies.stride[row]);
    crowd->bodies.priority[row] = crowd->spare.priority[row];
    body_change_flags(crowd, row,
                      crowd->spare.flags[row] | wait << BODY_WAIT_SHIFT | BODY_GUIDED | BODY_RESTLESS,
                      BODY_WAY | BODY_WAIT | BODY_PLACING);
}

int crowd_blocker_row(const struct crowd *crowd, int row) {
    int blocker = crowd->bodies.blocker[row];
    return blocker == NOBODY ? NOBODY : crowd->row_of_unit[blocker];
}

bool crowd_is_barred_by(const struct crowd *crowd, throng_pushing pushing, int row, int other) {
    if (body_is(crowd, other, BODY_HOLDING) || crowd->bodies.stride[other] == 0.0f)
        return true;
    bool enemy = body_side(crowd, row) != body_side(crowd, other);
    return (pushing == THRONG_PUSH_NOBODY || (pushing == THRONG_PUSH_FRIENDS && enemy)) &&
           !body_is(crowd, other, BODY_ORDERED);
}
