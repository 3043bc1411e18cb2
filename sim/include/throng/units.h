// Reading units, and finding them by place.
#ifndef THRONG_UNITS_H
#define THRONG_UNITS_H

#include <throng/base.h>
#include <throng/commands.h>

/// What a unit is doing, and so why it is not moving.
typedef enum throng_activity {
    THRONG_ACTIVITY_IDLE,       ///< It has no order.
    THRONG_ACTIVITY_MOVING,     ///< It is on its way.
    THRONG_ACTIVITY_HOLDING,    ///< It was told to hold.
    THRONG_ACTIVITY_PLANNING,   ///< Its route is not ready. It heads for the goal meanwhile.
    THRONG_ACTIVITY_TURNING,    ///< It must turn before it can drive.
    THRONG_ACTIVITY_MAKING_WAY, ///< It is letting another unit by.
    THRONG_ACTIVITY_QUEUEING,   ///< It is held up by friends. See `blocker`.
    THRONG_ACTIVITY_BLOCKED,    ///< It is held up by an enemy or a holder, `blocker`, or else by walls.
    THRONG_ACTIVITY_IN_RANGE, ///< It has its target in range, or is near enough to the unit that it follows.
    THRONG_ACTIVITY_IMMOBILE, ///< It has an order, but its speed is zero.
    THRONG_ACTIVITY_DRIVEN,   ///< The host has set its velocity.
    THRONG_ACTIVITY_ENGAGING, ///< It has left its route to go for enemies.
    THRONG_ACTIVITY_HIDDEN,   ///< It is off the map. Its position is where it last was.
    THRONG_ACTIVITY_CROSSING  ///< It is on its way over a link, and meanwhile off the map in the same way.
} throng_activity;

/// All about one unit.
typedef struct throng_unit_state {
    throng_unit_def def;      ///< As it was spawned, or last changed.
    throng_vec2 position;     ///< Its centre.
    throng_vec2 previous;     ///< Its centre a step ago, or where it was put since.
    throng_vec2 velocity;     ///< Cells a second, over the last step.
    throng_vec2 facing;       ///< Of length 1.
    throng_vec2 goal;         ///< Where its order is taking it; with no order, its position.
    float remaining;          ///< Cells of route left, by way of any checkpoints. On a field, costs count.
    float speed_scale;        ///< As THRONG_COMMAND_SCALE_SPEED left it.
    throng_activity activity; ///< What it is doing.
    throng_unit_id blocker;   ///< Who is in its way, or zero.
    throng_order_id order;    ///< The order that it is carrying out, or zero.
    throng_order_kind order_kind;       ///< That order's kind; THRONG_ORDER_STOP with none.
    int32_t queued_orders;              ///< Orders that wait behind that one.
    uint32_t number;                    ///< Units are numbered from 0 in the order of spawning.
    uint64_t user_data;                 ///< The host's own.
    throng_unit_id target_unit;         ///< Whom a fighter goes for or has in range, or zero.
    throng_building_id target_building; ///< The same, if that is a building.
    int32_t level;                      ///< That of the deck that its centre is on, or 0.
    uint32_t reserved[3];               ///< Zero.
} throng_unit_state;

/// Reads one unit.
THRONG_API throng_result throng_get_unit(const throng_world *world, throng_unit_id unit,
                                         throng_unit_state *state);

/// One of the orders that a unit has.
typedef struct throng_order_state {
    throng_order_id order;  ///< As its receipt named it.
    throng_order_kind kind; ///< As it was given.
    throng_vec2 goal;       ///< Where it takes this unit, or where its target is. Else as the order before.
    throng_unit_id target_unit;         ///< As it was given, or zero.
    throng_building_id target_building; ///< As it was given, or zero.
    int32_t level;                      ///< As it was given.
    uint32_t reserved[7];               ///< Zero.
} throng_order_state;

/// Reads the order that a unit is carrying out, and then its queue. Writes at most `capacity`, and returns
/// how many there are: none, for a stale id.
THRONG_API int32_t throng_get_orders(const throng_world *world, throng_unit_id unit,
                                     throng_order_state *orders, int32_t capacity);

/// Reads the bends of the route ahead of a unit, as far as it is planned, and then its order's further
/// checkpoints and its goal. Writes at most `capacity`, and returns how many there are: none, if it is going
/// nowhere.
THRONG_API int32_t throng_get_route(const throng_world *world, throng_unit_id unit, throng_vec2 *points,
                                    int32_t capacity);

/// Arrays for throng_read_units to fill, with an entry for each unit. A null one is skipped, and
/// costs nothing.
typedef struct throng_unit_arrays {
    int32_t capacity;             ///< Entries that each array has room for.
    throng_unit_id *ids;          ///< Who they are.
    throng_vec2 *positions;       ///< Their centres.
    throng_vec2 *previous;        ///< Their centres a step ago: draw between the two.
    throng_vec2 *facings;         ///< Of length 1.
    float *radii;                 ///< Cells.
    uint8_t *teams;               ///< Below THRONG_MAX_TEAMS.
    bool *flying;                 ///< Whether they fly.
    uint8_t *activities;          ///< Each a throng_activity.
    uint32_t *numbers;            ///< In the order of spawning, from 0.
    uint64_t *user_data;          ///< The host's own.
    throng_vec2 *velocities;      ///< Cells a second, over the last step.
    throng_unit_id *target_units; ///< As in throng_unit_state. It is in range if the activity says so.
    throng_building_id *target_buildings; ///< The same.
    uint8_t *levels;                      ///< As in throng_unit_state.
    void *reserved[2];                    ///< Null.
} throng_unit_arrays;

/// Reads every unit that is on the map, in a deterministic order that changes from step to step. Writes at
/// most `capacity`, and returns how many there are.
THRONG_API int32_t throng_read_units(const throng_world *world, const throng_unit_arrays *arrays);

/// Which units a search takes.
typedef struct throng_unit_filter {
    uint64_t teams;          ///< Bit t takes team t. All by default.
    bool walkers;            ///< Default true.
    bool flyers;             ///< Default true.
    uint32_t by_edge;        ///< If 1, throng_nearest_units measures to each unit's edge. Default 0.
    uint32_t skipped_levels; ///< Bit l leaves out the walkers on level l. Default none.
    uint32_t reserved[3];    ///< Zero.
} throng_unit_filter;

/// A filter that takes every unit. A null filter does the same.
THRONG_API throng_unit_filter throng_default_unit_filter(void);

/// Finds the units whose discs touch a circle, by rising index. Writes the first `capacity`, and
/// returns how many there are: none, for arguments that are not valid.
THRONG_API int32_t throng_units_in_circle(const throng_world *world, throng_vec2 centre, float radius,
                                          const throng_unit_filter *filter, throng_unit_id *units,
                                          int32_t capacity);

/// Finds the units whose discs touch an area, as throng_units_in_circle does.
THRONG_API int32_t throng_units_in_area(const throng_world *world, throng_area area,
                                        const throng_unit_filter *filter, throng_unit_id *units,
                                        int32_t capacity);

/// For each of `count` points, finds the unit whose centre, or with `by_edge` whose edge, is nearest, within
/// `reach` cells, or zero. Of two as near, the lower index wins.
THRONG_API throng_result throng_nearest_units(const throng_world *world, const throng_vec2 *points,
                                              int32_t count, float reach, const throng_unit_filter *filter,
                                              throng_unit_id *nearest);

#endif
