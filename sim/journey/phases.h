// Every change in what a unit is doing. Each lets go of what the unit no longer needs, and sets up the rest.
// Leaving a fight raises an event, which must have been reserved.
#ifndef THRONG_JOURNEY_PHASES_H
#define THRONG_JOURNEY_PHASES_H

#include "journey/journeys.h"

// A unit that has no body yet gets one, and is idle. Needs a crowd_reserve.
void phase_appear(struct journeys *journeys, int index, struct place place, throng_vec2 facing);

// To starting: with a new order, or with the same one, to find its destination anew.
void phase_start(struct journeys *journeys, int index);
void phase_restart(struct journeys *journeys, int index);

// To travelling, or with a slot that it has kept to placing. It joins the destination.
void phase_set_out(struct journeys *journeys, int index, int destination);

// From travelling to placing, or from idle to resting: in a slot of its destination, or with NONE in a place
// of its own. In any other phase only the place changes.
void phase_take_place(struct journeys *journeys, int index, int slot, throng_vec2 place);

// From idle, with no destination, to resting as a member of one.
void phase_rest_at(struct journeys *journeys, int index, int destination, int slot, throng_vec2 place);

// The other way from phase_take_place, and from returning to idle.
void phase_give_up_place(struct journeys *journeys, int index);

// Between travelling and in range.
void phase_catch_up(struct journeys *journeys, int index);
void phase_fall_behind(struct journeys *journeys, int index);

// From resting to returning, and from any phase with no order to clearing. The last ends both, in resting.
void phase_return(struct journeys *journeys, int index);
void phase_clear(struct journeys *journeys, int index, throng_vec2 place);
void phase_stop_returning(struct journeys *journeys, int index);

// To resting, or with no place to idle, when its order is over. Its body goes on as it was until a next order
// starts, or until it halts.
void phase_finish(struct journeys *journeys, int index);
void phase_halt(struct journeys *journeys, int index);

// These leave its destination: to idle, holding and driven. A pace, in cells a tick, of 0 lets it go.
void phase_stand(struct journeys *journeys, int index);
void phase_hold(struct journeys *journeys, int index);
void phase_drive(struct journeys *journeys, int index, throng_vec2 heading, float pace);

// To engaging or waiting, off its route, and to fighting.
void phase_engage(struct journeys *journeys, int index, struct target_id target);
void phase_wait(struct journeys *journeys, int index);
void phase_fight(struct journeys *journeys, int index, struct target_id target);

// The last without its event, for one who fought when it was saved.
void phase_keep_fighting(struct journeys *journeys, int index, struct target_id target);

// From idle to posted.
void phase_post(struct journeys *journeys, int index, struct target_id target);

// From any of those back to its order: to starting, holding, resting or idle.
void phase_resume(struct journeys *journeys, int index);

// To hidden, where it stays whatever it is ordered, and back to its order. Showing needs room for a row.
void phase_hide(struct journeys *journeys, int index);
void phase_show(struct journeys *journeys, int index, struct place place);

// To crossing, for one who has been listed so. It is off the map in the same way, until it is shown.
void phase_cross(struct journeys *journeys, int index);

// It becomes another type or team, or its team joins another side. The first needs what crowd_redefine does.
void phase_change(struct journeys *journeys, int index, int type, int team);
void phase_change_side(struct journeys *journeys, int index);

// It has been put somewhere else: to starting or idle, unless it is rooted or driven.
void phase_uproot(struct journeys *journeys, int index);

// It must have no order.
void phase_remove(struct journeys *journeys, int index);

// Whether a live unit has all that its phase needs, and nothing that it forbids.
bool phase_validate(const struct view *view, int index);

// An event about a unit and its order, with the rest to fill in.
throng_event event_about(const struct view *view, int index, throng_event_kind kind);

// Has a unit look at its target at the end of the next step, if it may have one.
void alert_unit(const struct view *view, struct crowd *crowd, int index);

// Has a unit face a way, if it stands.
void face_unit(struct crowd *crowd, int index, throng_vec2 direction);

// Has a unit guided in the next tick, whatever it was waiting for.
void prompt_unit(struct crowd *crowd, int index);

// Has the blockers updated if the unit holds, since it has been moved.
void note_if_holding(struct overlay *overlay, const struct crowd *crowd, int index);

void drop_path(struct units *units, struct paths *paths, int index);

#endif
