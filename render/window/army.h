// The units that the player has selected, and the orders that they are given.
#ifndef THRONG_RENDER_WINDOW_ARMY_H
#define THRONG_RENDER_WINDOW_ARMY_H

#include "render/scene/shot.h"
#include "render/window/link.h"
#include "render/window/picking.h"

enum {
    CONTROL_GROUPS = 10,
    FORMATION_COUNT = THRONG_FORMATION_WEDGE + 1
};

// All zero is an empty one.
struct army {
    struct unit_set selected, groups[CONTROL_GROUPS];
    throng_formation formation;
    float spacing;                // as in throng_order_def, so 0 is the usual
    int files;                    // the same
    throng_order_kind next_order; // that the next goal gives: a move, unless a key has chosen another
    throng_vec2 last_goal;
    bool last_goal_hostile;
    Uint64 last_goal_time; // by SDL_GetTicks64; 0 before the first
};

// Whether a key has chosen an order that still needs its goal.
static inline bool army_awaits_goal(const struct army *army) {
    return army->next_order != THRONG_ORDER_MOVE;
}

static inline bool army_forms_ranks(const struct army *army) {
    return army->formation >= THRONG_FORMATION_LINE;
}

void army_free(struct army *army);

// Sends the selected units to a point, or to the building that stands there: fighters attack an enemy's. A
// formation faces `facing`, or with zero the way that it came.
void army_send(struct army *army, struct link *link, struct spot to, throng_vec2 facing, bool queue);

// Attacks a unit if it is an enemy, or any unit after the key for an attack. False if the click that named it
// should send them there instead.
bool army_attack(struct army *army, struct link *link, throng_unit_id target, bool queue);

void army_follow(struct army *army, struct link *link, throng_unit_id target, bool queue);

// For THRONG_ORDER_STOP and THRONG_ORDER_HOLD.
void army_stand(struct army *army, struct link *link, throng_order_kind kind);

void army_remove(struct army *army, struct link *link);

// Draws a ring round the goal that was just given.
void army_draw(const struct army *army, const struct shot *shot);

#endif
