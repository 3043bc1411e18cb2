// The commands with which a host takes units in hand.
#include "base/hash.h"
#include "world/apply.h"
#include "world/journeys.h"

static float scaled_stride(const struct state *state, int index, float scale) {
    return unit_at(state, index)->speed * scale / (float)state->tick_rate;
}

static bool reserve(struct state *state, struct selection selection, const throng_command *command) {
    const struct crowd *crowd = &state->crowd;
    int64_t events = 0;
    unsigned layers = 0;
    for (int i = 0; i < selection.count; i++) {
        int index = selection.items[i].index, row = row_of(state, index);
        if (command->kind == THRONG_COMMAND_REMOVE || command->kind == THRONG_COMMAND_SET_VELOCITY)
            events += journey_event_bound(state, index);
        if (command->kind == THRONG_COMMAND_SCALE_SPEED)
            layers |= 1u << body_layer(crowd->bodies.radius[row], scaled_stride(state, index, command->scale),
                                       body_is(crowd, row, BODY_FLYING));
    }
    return events <= INT32_MAX && events_reserve(&state->events, state->memory, (int)events) &&
           crowd_reserve(&state->crowd, command->kind == THRONG_COMMAND_TELEPORT ? selection.count : 0, 0,
                         layers);
}

static void dismiss(struct state *state, int index) {
    journey_cancel_all(state, index);
    journey_leave_destination(state, index);
    state->overlay.holders_changed |= body_is(&state->crowd, row_of(state, index), BODY_HOLDING);
}

static void teleport(struct state *state, int index, throng_vec2 point) {
    crowd_teleport(&state->crowd, index, point);
    journey_leave_destination(state, index);
    journey_prompt(state, index);
    state->overlay.holders_changed |= body_is(&state->crowd, row_of(state, index), BODY_HOLDING);
}

// A velocity of zero lets the unit go.
static void drive(struct state *state, int index, throng_vec2 velocity) {
    struct crowd *crowd = &state->crowd;
    int row = row_of(state, index);
    float pace = vec_length(velocity) / (float)state->tick_rate;
    dismiss(state, index);
    body_set_course(crowd, row, vec_unit_or(velocity, body_heading(crowd, row)), pace);
    body_set_velocity(crowd, row, vec_scale(body_heading(crowd, row), pace));
    crowd->bodies.priority[row] = pace > 0.0f ? 0 : INT32_MAX;
    crowd->bodies.remaining[row] = 0.0f;
    crowd_wake(crowd, row, pace > 0.0f ? BODY_DRIVEN | BODY_ORDERED : 0,
               BODY_DRIVEN | BODY_ORDERED | BODY_HOLDING | BODY_PLACING | BODY_STALLED | BODY_WAY);
}

static void scale_speed(struct state *state, int index, float scale) {
    struct crowd *crowd = &state->crowd;
    int row = row_of(state, index);
    float stride = scaled_stride(state, index, scale);
    state->overlay.holders_changed |= (stride == 0.0f) != (crowd->bodies.stride[row] == 0.0f);
    unit_at(state, index)->speed_scale = scale;
    crowd_set_stride(crowd, row, stride);
    journey_prompt(state, index);
    state->roster.digest = hash_point(state->roster.digest + (uint64_t)index, vec(scale, 0.0f));
}

static void control(struct state *state, int index, const throng_command *command) {
    struct crowd *crowd = &state->crowd;
    int row = row_of(state, index);
    switch (command->kind) {
    case THRONG_COMMAND_REMOVE:
        dismiss(state, index);
        crowd_remove(crowd, index);
        roster_remove(&state->roster, index);
        break;
    case THRONG_COMMAND_TELEPORT:
        teleport(state, index, command->vector);
        break;
    case THRONG_COMMAND_IMPULSE:
        crowd_knock(crowd, row,
                    vec_scale(command->vector, 1.0f / (crowd->bodies.mass[row] * (float)state->tick_rate)));
        if (unit_at(state, index)->order == NONE)
            journey_give_up_place(state, index);
        state->overlay.holders_changed |= body_is(crowd, row, BODY_HOLDING);
        break;
    case THRONG_COMMAND_SET_VELOCITY:
        drive(state, index, command->vector);
        break;
    case THRONG_COMMAND_SCALE_SPEED:
        scale_speed(state, index, command->scale);
        break;
    default:
        unit_at(state, index)->user_data = command->user_data;
        state->roster.digest = hash_number(state->roster.digest + (uint64_t)index, command->user_data);
    }
}

throng_result apply_control(struct state *state, struct selection selection, const throng_command *command,
                            throng_receipt *receipt) {
    if (command->kind == THRONG_COMMAND_TELEPORT &&
        !terrain_has_point(state->ground.terrain, command->vector))
        return refuse(receipt, THRONG_INVALID_ARGUMENT, "the point to teleport to lies off the map");
    if (!reserve(state, selection, command))
        return THRONG_OUT_OF_MEMORY;
    for (int i = 0; i < selection.count; i++)
        control(state, selection.items[i].index, command);
    return THRONG_OK;
}
