// The commands with which a host takes units in hand.
#include "command/apply.h"
#include "journey/assignments.h"
#include "journey/groups.h"
#include "journey/phases.h"

static float scaled_stride(const struct view *view, int index, float scale) {
    return type_of(view, unit_at(view->units, index))->speed * scale / (float)view->clock.rate;
}

static bool reserve(struct journeys *journeys, const struct selection *selection,
                    const throng_command *command) {
    const struct view *view = &journeys->view;
    int64_t events = 0;
    for (int i = 0; i < selection->count; i++) {
        int index = selection->items[i].index;
        if (command->kind == THRONG_COMMAND_REMOVE || command->kind == THRONG_COMMAND_HIDE ||
            command->kind == THRONG_COMMAND_SET_VELOCITY)
            events += assignment_count(view, index);
        if (command->kind == THRONG_COMMAND_TELEPORT)
            events += unit_at(view->units, index)->phase == PHASE_CROSSING;
    }
    if (command->kind == THRONG_COMMAND_SET_TARGET &&
        !engagements_cover(journeys->engagements, journeys->memory, units_limit(view->units)))
        return false;
    if (command->kind == THRONG_COMMAND_IMPULSE && !crowd_reserve_handling(journeys->crowd))
        return false;
    return events <= INT32_MAX && events_reserve(journeys->events, journeys->memory, (int)events) &&
           crowd_reserve(journeys->crowd, command->kind == THRONG_COMMAND_TELEPORT ? selection->count : 0, 0);
}

// One who is crossing a link lands where it is put.
static void teleport(struct journeys *journeys, int index, throng_vec2 point) {
    if (unit_at(journeys->units, index)->phase == PHASE_CROSSING) {
        struct crossing crossing = crossing_of(journeys->crossings, index);
        throng_event event = event_about(&journeys->view, index, THRONG_EVENT_LANDED);
        event.link = crossing.link;
        event.checkpoint = crossing.backwards;
        events_add(journeys->events, event);
        phase_show(journeys, index, (struct place){point, 0});
    } else {
        crowd_teleport(journeys->crowd, index, point, 0);
    }
    phase_uproot(journeys, index);
}

static void knock(struct journeys *journeys, int index, throng_vec2 impulse) {
    struct crowd *crowd = journeys->crowd;
    int row = row_of(crowd, index);
    crowd_knock(crowd, row,
                vec_scale(impulse, 1.0f / (body_mass(crowd, row) * (float)journeys->view.clock.rate)));
    if (unit_at(journeys->units, index)->order == NONE)
        phase_give_up_place(journeys, index);
    note_if_holding(journeys->overlay, crowd, index);
}

static void drive(struct journeys *journeys, int index, throng_vec2 velocity) {
    throng_vec2 heading =
        vec_unit_or(velocity, body_heading(journeys->crowd, row_of(journeys->crowd, index)));
    assignments_cancel_all(journeys, index);
    phase_drive(journeys, index, heading, vec_length(velocity) / (float)journeys->view.clock.rate);
}

static void scale_speed(struct journeys *journeys, int index, float scale) {
    struct crowd *crowd = journeys->crowd;
    int row = row_of(crowd, index);
    float stride = scaled_stride(&journeys->view, index, scale);
    if ((stride == 0.0f) != (body_stride(crowd, row) == 0.0f))
        overlay_note_holders(journeys->overlay);
    units_set_speed_scale(journeys->units, index, scale);
    groups_note_speed(journeys->orders, unit_at(journeys->units, index));
    crowd_set_stride(crowd, row, stride);
    prompt_unit(crowd, index);
}

static void control(struct journeys *journeys, int index, const throng_command *command) {
    bool pushes = command->kind == THRONG_COMMAND_IMPULSE || command->kind == THRONG_COMMAND_SET_VELOCITY;
    if (pushes && unit_is_off_map(unit_at(journeys->units, index)))
        return;
    switch (command->kind) {
    case THRONG_COMMAND_REMOVE:
        assignments_cancel_all(journeys, index);
        phase_remove(journeys, index);
        break;
    case THRONG_COMMAND_TELEPORT:
        teleport(journeys, index, command->vector);
        break;
    case THRONG_COMMAND_IMPULSE:
        knock(journeys, index, command->vector);
        break;
    case THRONG_COMMAND_SET_VELOCITY:
        drive(journeys, index, command->vector);
        break;
    case THRONG_COMMAND_SCALE_SPEED:
        scale_speed(journeys, index, command->scale);
        break;
    case THRONG_COMMAND_HIDE:
        phase_hide(journeys, index);
        break;
    case THRONG_COMMAND_FACE:
        face_unit(journeys->crowd, index, command->vector);
        break;
    case THRONG_COMMAND_SET_TARGET:
        engagement_to_edit(journeys->engagements, index)->named =
            target_id_of(command->target, (throng_building_id){0, 0});
        alert_unit(&journeys->view, journeys->crowd, index);
        break;
    default:
        units_set_user_data(journeys->units, index, command->user_data);
    }
}

throng_result apply_control(struct journeys *journeys, const struct selection *selection,
                            const throng_command *command, throng_receipt *receipt) {
    if (command->kind == THRONG_COMMAND_TELEPORT &&
        !terrain_has_point(journeys->view.terrain, command->vector))
        return refuse(receipt, THRONG_INVALID_ARGUMENT, "the point to teleport to lies off the map");
    if (command->kind == THRONG_COMMAND_SET_TARGET && command->target.generation != 0 &&
        units_find(journeys->units, command->target) == NONE)
        return refuse(receipt, THRONG_STALE_ID, "the target does not exist");
    if (!reserve(journeys, selection, command))
        return THRONG_OUT_OF_MEMORY;
    for (int i = 0; i < selection->count; i++)
        control(journeys, selection->items[i].index, command);
    return THRONG_OK;
}
