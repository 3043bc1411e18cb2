// What stands at a point of the ground.
#ifndef THRONG_RENDER_WINDOW_PICKING_H
#define THRONG_RENDER_WINDOW_PICKING_H

#include "render/scene/focus.h"

// A point on one level.
struct spot {
    throng_vec2 at;
    int level;
};

static inline struct spot spot_at(const struct focus *focus, const throng_world *world, throng_vec2 at) {
    return (struct spot){at, focus_level_at(focus, world, at)};
}

// The unit whose disc is nearest to a spot, if it is within `slack` cells. A flyer is on every level.
bool unit_under(const throng_world *world, struct spot spot, float slack, throng_unit_id *unit);

// Of several buildings on a spot, the smallest.
bool building_under(const throng_world *world, struct spot spot, throng_building_id *building,
                    throng_rect *rect);

// The command that removes what is at a spot: the end of a link, or else a deck or a building. `rect` is
// round it.
bool removal_under(const throng_world *world, struct spot spot, throng_command *command, throng_rect *rect);

#endif
