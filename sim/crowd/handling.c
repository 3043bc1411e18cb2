// Bodies that cannot change course at once, and bodies that have been knocked.
#include "crowd/kernels.h"
#include "crowd/tuning.h"

static throng_vec2 turn_towards(throng_vec2 facing, throng_vec2 wanted, float most_radians) {
    throng_vec2 turn = turn_of_angle(min_float(most_radians, PI));
    float side = vec_cross(facing, wanted);
    if (vec_dot(facing, wanted) >= turn.x && (turn.x < 0.5f || fabsf(side) <= turn.y))
        return wanted;
    return vec_unit_or(vec_rotate(facing, vec(turn.x, side < 0.0f ? -turn.y : turn.y)), wanted);
}

static throng_vec2 drive_forwards(struct crowd *crowd, int row, struct handling *handling, throng_vec2 target,
                                  float most_gain) {
    throng_vec2 wanted = vec_unit_or(target, body_heading(crowd, row));
    handling->facing = turn_towards(handling->facing, wanted, handling->turn_rate / (float)crowd->tick_rate);
    float aligned = clamp_float(
        (vec_dot(handling->facing, wanted) - DRIVING_COSINE) / (1.0f - DRIVING_COSINE), 0.0f, 1.0f);
    bool on_the_spot = vec_equal(target, vec(0.0f, 0.0f));
    body_change_flags(
        crowd, row,
        (on_the_spot ? !vec_equal(handling->facing, wanted) : aligned < TURNING_SHARE) ? BODY_TURNING : 0,
        BODY_TURNING);
    float speed = vec_length(body_velocity(crowd, row));
    return vec_scale(handling->facing,
                     clamp_float(vec_length(target) * aligned, speed - most_gain, speed + most_gain));
}

// Returns the part of the knock that this tick spends.
static throng_vec2 spend_knock(struct crowd *crowd, int row, struct handling *handling) {
    throng_vec2 knock = handling->knock;
    handling->knock = vec_scale(knock, max_float(1.0f - KNOCK_FADE_RATE / (float)crowd->tick_rate, 0.0f));
    if (vec_length(knock) >= STANDSTILL)
        return knock;
    handling->knock = vec(0.0f, 0.0f);
    if (handling->acceleration == 0.0f && handling->turn_rate == 0.0f)
        body_change_flags(crowd, row, 0, BODY_HANDLED);
    return handling->knock;
}

throng_vec2 handling_step(struct crowd *crowd, int row, throng_vec2 target, throng_vec2 eased) {
    struct handling *handling = &crowd->handling[crowd->bodies.unit[row]];
    float most_gain =
        handling->acceleration > 0.0f ? handling->acceleration / square((float)crowd->tick_rate) : INFINITY;
    throng_vec2 old = body_velocity(crowd, row), velocity;
    if (body_is(crowd, row, BODY_DRIVEN)) {
        velocity = target;
        handling->facing = vec_unit_or(target, handling->facing);
    } else if (handling->turn_rate > 0.0f) {
        velocity = drive_forwards(crowd, row, handling, target, most_gain);
    } else {
        throng_vec2 change = vec_sub(eased, old);
        velocity = vec_length(change) > most_gain ? vec_add(old, vec_limit(change, most_gain)) : eased;
    }
    body_set_velocity(crowd, row, velocity);
    return vec_add(velocity, spend_knock(crowd, row, handling));
}

bool body_turn_to(struct crowd *crowd, int row, throng_vec2 direction) {
    throng_vec2 heading = vec_unit_or(direction, body_heading(crowd, row));
    crowd->bodies.heading_x[row] = heading.x;
    crowd->bodies.heading_y[row] = heading.y;
    return body_is(crowd, row, BODY_HANDLED) && !vec_equal(body_facing(crowd, row), heading) &&
           crowd->handling[body_unit(crowd, row)].turn_rate > 0.0f;
}

throng_vec2 body_facing(const struct crowd *crowd, int row) {
    if (body_is(crowd, row, BODY_HANDLED)) {
        const struct handling *handling = &crowd->handling[crowd->bodies.unit[row]];
        if (handling->turn_rate > 0.0f)
            return handling->facing;
    }
    // The slower it gets on, the more it faces where it means to go, or a jostle would spin it round.
    throng_vec2 velocity = body_velocity(crowd, row), heading = body_heading(crowd, row);
    if (body_pace(crowd, row) == 0.0f)
        return heading;
    return vec_unit_or(
        vec_add_scaled(velocity, heading,
                       FACING_GAIN *
                           max_float(FACING_SHARE * body_pace(crowd, row) - vec_length(velocity), 0.0f)),
        heading);
}
