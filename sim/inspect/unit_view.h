// Why a unit moves as it does, and whether a world is sound. Read-only.
#ifndef THRONG_INSPECT_UNIT_VIEW_H
#define THRONG_INSPECT_UNIT_VIEW_H

#include <throng/throng.h>

enum unit_route {
    UNIT_ROUTE_NONE,
    UNIT_ROUTE_DIRECT,
    UNIT_ROUTE_FIELD,
    UNIT_ROUTE_PATH
};

// The steering terms, in cells a second, as the next step would take them. They add up to `target`.
struct steering_view {
    throng_vec2 route; // along its field or path, turned by looking ahead
    throng_vec2 separation, alignment, cohesion;
    throng_vec2 giving_way;
    throng_vec2 target;
};

struct unit_view {
    enum unit_route route;
    int field;               // the flow field that it holds, or -1
    const throng_vec2 *path; // the points still ahead of it; valid until the world changes
    int path_count;
    bool has_place; // its own spot at the goal
    throng_vec2 place;
    float stalled_seconds; // since it last got nearer
    struct steering_view steering;
};

// False for a stale id. `steering` costs a neighbour search, so it is filled only on request.
bool inspect_unit(const throng_world *world, throng_unit_id unit, bool with_steering, struct unit_view *view);

// How many units were ever spawned.
uint32_t inspect_spawn_count(const throng_world *world);

// Writes each live unit's id, hidden or not, at its number. `ids` has room for all that were ever spawned.
void inspect_units_by_number(const throng_world *world, throng_unit_id *ids);

// Runs every validator. Gives null, or the name of the first structure that is not sound.
const char *inspect_validate(const throng_world *world);

#endif
