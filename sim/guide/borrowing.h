// Quick clicks near one spot keep the route and the gathering that a unit has: it borrows the destination of
// the earlier order for as long as nobody could tell.
#ifndef THRONG_GUIDE_BORROWING_H
#define THRONG_GUIDE_BORROWING_H

#include "tables/view.h"

// Whether the gathering that a unit belongs to will do for another goal.
bool may_borrow(const struct view *view, int index, throng_vec2 goal);

// Whether a unit can take an order in place of its own without so much as pausing.
bool keeps_its_way(const struct view *view, int index, const struct order *order, throng_vec2 own_point);

// Where an order to gather takes a unit in the end.
static inline throng_vec2 own_goal(const struct order *order, throng_vec2 own_point) {
    return order->stages.count == 0 ? own_point : order_last_point(order);
}

#endif
