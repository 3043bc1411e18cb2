#include "inspect/crossing_view.h"

#include "world/parts.h"

bool inspect_crossing(const throng_world *world, int number, struct crossing_view *view) {
    struct view whole = world_view(world);
    if (number >= crossings_count(whole.crossings))
        return false;
    struct crossing crossing = crossing_at(whole.crossings, number);
    const throng_link_def *link = terrain_find_link(whole.terrain, crossing.link);
    int ticks = link ? (int)(link->seconds * (float)whole.clock.rate + 0.5f) : crossing.ticks_left;
    *view = (struct crossing_view){units_id(whole.units, crossing.unit), crossing.exit.point,
                                   crossing.ticks_left, max_int(ticks, 1)};
    return true;
}
