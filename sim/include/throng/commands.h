// Changing a world. Every change is a throng_command that passes through throng_apply, so a host
// that records or sends its commands has the whole game. A command takes effect at once, between
// steps, and counts as the start of the next step. One that fails changes nothing.
#ifndef THRONG_COMMANDS_H
#define THRONG_COMMANDS_H

#include <throng/base.h>
#include <throng/ground.h>
#include <throng/paths.h>
#include <throng/world.h>

/// Whom a fighter can hit.
typedef enum throng_hits {
    THRONG_HITS_ALL,     ///< Walkers and flyers. The default.
    THRONG_HITS_WALKERS, ///< And buildings.
    THRONG_HITS_FLYERS   ///< And no buildings.
} throng_hits;

/// A Boids weight from 0 to 10 as a byte of throng_flocking, to the nearest twentieth.
#define THRONG_WEIGHT(weight) ((uint8_t)(20.0f * (float)(weight) + 1.5f))

/// A kind's own Boids weights. Each is a THRONG_WEIGHT, or 0, the default, for that of throng_settings.
typedef struct throng_flocking {
    uint8_t separation;  ///< Keeping clear of neighbours.
    uint8_t alignment;   ///< Going the way that they go.
    uint8_t cohesion;    ///< Keeping near their middle.
    uint8_t reserved[1]; ///< Zero.
} throng_flocking;

/// A kind of unit. One with a range is a fighter. Its distances are in cells, from edge to edge.
typedef struct throng_unit_def {
    float radius;       ///< Cells, THRONG_MIN_RADIUS to THRONG_MAX_RADIUS. Default 0.5.
    float speed;        ///< Cells a second, 0 to THRONG_MAX_SPEED. Default 4.
    float mass;         ///< The lighter of two gives more ground. 0.001 to 1,000,000, default 1.
    float acceleration; ///< Cells a second squared, up to 1,000,000. The default, 0, is no limit.
    float turn_rate; ///< Radians a second, up to 1000: it drives only forwards. The default, 0, is no limit.
    int32_t team;    ///< Below THRONG_MAX_TEAMS. Default 0.
    bool flying;     ///< Ignores the ground and those on it. Default false.
    float range;     ///< THRONG_MIN_RANGE to THRONG_MAX_SIGHT. The default, 0, does not fight.
    float min_range; ///< A target that is nearer is not in range. 0, the default, or less than `range`.
    float sight;  ///< It goes for enemies this near. Up to THRONG_MAX_SIGHT; 0, the default, is 8 more than
                  ///< `range`.
    uint8_t hits; ///< A throng_hits.
    bool needs_sight; ///< A target is in range only if no wall or building lies between the centres. Default
                      ///< false.
    bool ghost;       ///< It passes through other units, and they through it. Default false.
    uint8_t movement_class;   ///< One that has been set. Default 0. A flyer has no use for it.
    throng_flocking flocking; ///< How it moves among its group.
} throng_unit_def;

/// New units of one kind.
typedef struct throng_spawn_def {
    throng_unit_def unit; ///< What they are.
    int32_t count;        ///< At least 1. Default 1.
    const throng_vec2
        *points;          ///< A place on the map for each. A walker in a wall is evicted by the next step.
    throng_area area;     ///< Without `points`: spread evenly over the free ground here, not overlapping.
    throng_vec2 facing;   ///< Any vector. Zero, the default, faces right.
    uint64_t user_data;   ///< The host's own, for each of them. It is saved, so it is no place for a pointer.
    int32_t level;        ///< Of walkers. Default 0. There must be ground there that their class can enter.
    uint32_t reserved[5]; ///< Zero.
} throng_spawn_def;

/// What an order asks.
typedef enum throng_order_kind {
    THRONG_ORDER_MOVE,        ///< Pass `points` in turn, if any, then gather round `to` and rest.
    THRONG_ORDER_MOVE_EACH,   ///< Each unit goes to its own entry of `points`.
    THRONG_ORDER_STOP,        ///< Drop all orders and stand. It ends at once, as arrived.
    THRONG_ORDER_HOLD,        ///< Stand, and never be pushed, until another order comes.
    THRONG_ORDER_PATROL,      ///< Pass `points`, then `to`, then where the units set out, and again. Fighters
                              ///< fight.
    THRONG_ORDER_FOLLOW,      ///< Keep within `range` of `target_unit`.
    THRONG_ORDER_APPROACH,    ///< Get within `range` of `target_unit` or `target_building`, spread round it.
    THRONG_ORDER_NEAREST,     ///< Go to whichever of `areas` is the shortest walk away.
    THRONG_ORDER_ATTACK,      ///< Get `target_unit` or `target_building` in range, until it is gone.
    THRONG_ORDER_ATTACK_MOVE, ///< As THRONG_ORDER_MOVE, fighting every enemy that comes into sight.
    THRONG_ORDER_ATTACK_MOVE_EACH ///< The same for THRONG_ORDER_MOVE_EACH.
} throng_order_kind;

/// The shape in which a THRONG_ORDER_MOVE travels and ends.
typedef enum throng_formation {
    THRONG_FORMATION_NONE, ///< A crowd that gathers in a disc.
    THRONG_FORMATION_KEEP, ///< The shape in which the units stand now.
    THRONG_FORMATION_LINE, ///< Abreast, in as few ranks as is practical.
    THRONG_FORMATION_BOX,  ///< As many ranks as files.
    THRONG_FORMATION_WEDGE ///< A triangle, point first.
} throng_formation;

/// An order. Giving a unit the order that it is already carrying out changes nothing. A hold, patrol
/// or follow never ends by itself, so it is cancelled when an order is queued behind it.
typedef struct throng_order_def {       // NOLINT(clang-analyzer-optin.performance.Padding): a released layout
    throng_order_kind kind;             ///< THRONG_ORDER_MOVE by default.
    throng_vec2 to;                     ///< If it cannot be reached, the nearest ground that can.
    const throng_vec2 *points;          ///< Checkpoints, or a goal for each unit. Copied.
    int32_t point_count;                ///< Up to THRONG_MAX_POINTS checkpoints, or as many goals as units.
    const throng_area *areas;           ///< An area of no size is a point. Copied.
    int32_t area_count;                 ///< 1 to THRONG_MAX_POINTS, for THRONG_ORDER_NEAREST.
    throng_unit_id target_unit;         ///< Whom to follow, approach or attack.
    throng_building_id target_building; ///< What to approach or attack, if `target_unit` is zero.
    float range;                        ///< Cells between the unit's edge and the target's, 0 to 4096.
    throng_formation formation;         ///< THRONG_FORMATION_NONE by default.
    throng_vec2 facing;                 ///< The way that a formation faces. Zero is the way of travel.
    throng_planner planner;             ///< THRONG_PLANNER_AUTO by default.
    bool queue;                         ///< After the orders that each unit has, instead of in their place.
    bool match_speed;                   ///< All go at the pace of the slowest.
    float spacing; ///< Of a line, box or wedge: diameters from centre to centre, 1 to 16. The default, 0,
                   ///< is 1.4.
    int32_t files; ///< The most units in a rank of one. The default, 0, leaves it to the shape.
    int32_t front_count;  ///< So many of the command's units, as they are listed, take its first ranks.
    int32_t level;        ///< Of `to`, `points` and `areas`. Default 0.
    uint32_t reserved[4]; ///< Zero.
} throng_order_def;

/// A walk that must stay possible.
typedef struct throng_route {
    throng_vec2 from; ///< A spawn point, say.
    throng_vec2 to;   ///< Where its units go.
    float radius;     ///< Of those units, 0 to THRONG_MAX_RADIUS.
} throng_route;

/// What a building may not be put on. Combine them with `|`.
typedef enum throng_refusal {
    THRONG_REFUSE_UNITS = 0x1,    ///< Give THRONG_UNIT_IN_WAY if it would evict a walker.
    THRONG_REFUSE_BUILDINGS = 0x2 ///< Give THRONG_BUILDING_IN_WAY if it would share a cell with another.
} throng_refusal;

/// A building, on the map itself. It may overlap walls and other buildings.
typedef struct throng_building_def {
    throng_rect rect;              ///< Wholly on the map. Not used if there is a polygon.
    const throng_route *keep_open; ///< Refuse to build if one of these, open now, would close.
    int32_t keep_open_count;       ///< 0 to THRONG_MAX_POINTS.
    bool keep_units_connected;     ///< Refuse to build if a walker could no longer reach its goal.
    const throng_vec2 *polygon;    ///< In place of `rect`: an outline on the map that does not cross itself.
                                   ///< Every cell that it reaches into is blocked. Copied.
    uint64_t open_to;              ///< Makes it a gate, as in throng_gate_def. Default 0.
    throng_walker walker;          ///< Who walks the routes of `keep_open`.
    uint8_t polygon_count;         ///< 0, or from 3 to THRONG_MAX_CORNERS.
    uint8_t refusals;              ///< Bits of throng_refusal. Default none.
    uint8_t reserved[2];           ///< Zero.
} throng_building_def;

/// A new value for each cell of a rectangle.
typedef struct throng_paint_def {
    throng_rect rect;     ///< Wholly on the map.
    int32_t value;        ///< A cost byte, 0 to 255; a slowdown in per cent, 0 to 99; or a surface.
    uint32_t reserved[4]; ///< Zero.
} throng_paint_def;

/// A preferred lane. It sets the cost of every cell but walls, by its distance from the lane.
typedef struct throng_lane_def {
    const throng_vec2 *points; ///< The middle of the lane, as a polyline.
    int32_t point_count;       ///< 1 to THRONG_MAX_POINTS.
    float width;               ///< Cells across that stay at cost 0. 0 to 4096.
    float multiplier;          ///< Cost for each cell beyond that, 0 to 254. Costs stop at 254.
    uint32_t reserved[4];      ///< Zero.
} throng_lane_def;

/// Where the nodes of the path network come from.
typedef enum throng_network_placement {
    THRONG_NETWORK_VISIBILITY, ///< Off each corner, along its bisector. The default.
    THRONG_NETWORK_FLOOD,      ///< Flooded over the free ground, `spacing` apart.
    THRONG_NETWORK_BY_HAND,    ///< At `nodes`.
    THRONG_NETWORK_BREADCRUMBS ///< Dropped by units with THRONG_PLANNER_NETWORK as they walk.
} throng_network_placement;

/// The path network of THRONG_PLANNER_NETWORK.
typedef struct throng_network_def {
    throng_network_placement placement; ///< Where its nodes come from.
    const throng_vec2 *nodes;           ///< For THRONG_NETWORK_BY_HAND. Copied.
    int32_t node_count;                 ///< 0 to THRONG_MAX_POINTS.
    float spacing;                      ///< For a flood or breadcrumbs: cells, 1 to 256, or 0 for 8.
    int32_t max_nodes;                  ///< Breadcrumbs to keep, up to THRONG_MAX_POINTS, or 0 for 256.
    uint32_t reserved[4];               ///< Zero.
} throng_network_def;

/// A new definition for units that keep their ids, orders and followers.
typedef struct throng_change_def {
    throng_unit_def
        unit;       ///< What they become. One that no longer fits where it is is evicted by the next step.
    bool keep_team; ///< Each stays on its own team, whatever `unit` says. Default false.
    uint32_t reserved[4]; ///< Zero.
} throng_change_def;

/// Whether two teams are allies, who do not fight and who make way for each other. All start as enemies.
typedef struct throng_alliance_def {
    int32_t team;         ///< Below THRONG_MAX_TEAMS.
    int32_t other_team;   ///< Another.
    bool allied;          ///< For both of them. Default true.
    uint32_t reserved[4]; ///< Zero.
} throng_alliance_def;

/// Where hidden units come out.
typedef struct throng_show_def {
    throng_vec2 point;    ///< On the map. They take the free ground nearest to it.
    int32_t level;        ///< Of walkers. Default 0. A deck must be at the point.
    uint32_t reserved[4]; ///< Zero.
} throng_show_def;

/// What a command does, and which member of throng_command it reads.
typedef enum throng_command_kind {
    THRONG_COMMAND_SPAWN,         ///< `spawn`: adds units.
    THRONG_COMMAND_ORDER,         ///< `order`: gives `units` an order.
    THRONG_COMMAND_REMOVE,        ///< Takes `units` out of the world.
    THRONG_COMMAND_TELEPORT,      ///< `vector`: puts `units` at that point of level 0, with their orders.
    THRONG_COMMAND_IMPULSE,       ///< `vector`: knocks `units` by that over their mass, in cells a second. It
                                  ///< fades.
    THRONG_COMMAND_SET_VELOCITY,  ///< `vector`: cancels their orders and drives `units` so, until the next
                                  ///< order or a velocity of zero.
    THRONG_COMMAND_SCALE_SPEED,   ///< `scale`: `units` go at that multiple of their own speed, 0 to 100.
    THRONG_COMMAND_SET_USER_DATA, ///< `user_data`: replaces that of `units`.
    THRONG_COMMAND_BUILD,         ///< `build`: blocks cells. The next step evicts the units under it.
    THRONG_COMMAND_DEMOLISH,      ///< `building`: removes it.
    THRONG_COMMAND_SET_COST,      ///< `paint`: changes the ground's cost. THRONG_BLOCKED makes walls.
    THRONG_COMMAND_SET_SLOWDOWN,  ///< `paint`: changes how much the ground slows walkers.
    THRONG_COMMAND_SET_LANE,      ///< `lane`: sets every cost from a preferred lane.
    THRONG_COMMAND_SET_NETWORK,   ///< `network`: replaces the path network.
    THRONG_COMMAND_SET_SETTINGS,  ///< `settings`: replaces the rules of movement.
    THRONG_COMMAND_CHANGE,        ///< `change`: gives `units` another definition.
    THRONG_COMMAND_SET_TEAM,      ///< `team`: puts `units` on it.
    THRONG_COMMAND_HIDE,          ///< Takes `units` off the map. Their orders wait until they are shown.
    THRONG_COMMAND_SHOW,          ///< `show`: puts hidden `units` back on the map.
    THRONG_COMMAND_FACE,          ///< `vector`: those of `units` that stand turn to face that way.
    THRONG_COMMAND_SET_TARGET, ///< `target`: fighters among `units` prefer it while it is an enemy in sight.
                               ///< Zero names none.
    THRONG_COMMAND_SET_ALLIANCE, ///< `alliance`: makes two teams allies or enemies.
    THRONG_COMMAND_SET_SURFACE,  ///< `paint`: changes the surface. The next step evicts who cannot stand on
                                 ///< it.
    THRONG_COMMAND_SET_CLASS,    ///< `movement_class`: defines one, or redefines it.
    THRONG_COMMAND_SET_GATE,     ///< `gate`: says who may pass a building from now on.
    THRONG_COMMAND_ADD_LINK,     ///< `add_link`: joins two places.
    THRONG_COMMAND_REMOVE_LINK,  ///< `link`: removes it. Those who are crossing it still land.
    THRONG_COMMAND_ADD_DECK,     ///< `add_deck`: raises one.
    THRONG_COMMAND_REMOVE_DECK   ///< `deck`: removes it. The next step puts those on it on the ground below.
} throng_command_kind;

/// One change to a world.
typedef struct throng_command {
    throng_command_kind kind;    ///< What it does.
    int32_t unit_count;          ///< For the kinds that name units: 1 to THRONG_MAX_UNITS.
    const throng_unit_id *units; ///< Stale ids are passed over; if all are stale, the command fails.
    union {
        throng_spawn_def spawn;          ///< THRONG_COMMAND_SPAWN.
        throng_order_def order;          ///< THRONG_COMMAND_ORDER.
        throng_vec2 vector;              ///< THRONG_COMMAND_TELEPORT, _IMPULSE, _SET_VELOCITY and _FACE.
        float scale;                     ///< THRONG_COMMAND_SCALE_SPEED.
        uint64_t user_data;              ///< THRONG_COMMAND_SET_USER_DATA.
        throng_building_def build;       ///< THRONG_COMMAND_BUILD.
        throng_building_id building;     ///< THRONG_COMMAND_DEMOLISH.
        throng_paint_def paint;          ///< THRONG_COMMAND_SET_COST, _SET_SLOWDOWN and _SET_SURFACE.
        throng_lane_def lane;            ///< THRONG_COMMAND_SET_LANE.
        throng_network_def network;      ///< THRONG_COMMAND_SET_NETWORK.
        throng_settings settings;        ///< THRONG_COMMAND_SET_SETTINGS.
        throng_change_def change;        ///< THRONG_COMMAND_CHANGE.
        int32_t team;                    ///< THRONG_COMMAND_SET_TEAM.
        throng_unit_id target;           ///< THRONG_COMMAND_SET_TARGET.
        throng_alliance_def alliance;    ///< THRONG_COMMAND_SET_ALLIANCE.
        throng_show_def show;            ///< THRONG_COMMAND_SHOW.
        throng_class_def movement_class; ///< THRONG_COMMAND_SET_CLASS.
        throng_gate_def gate;            ///< THRONG_COMMAND_SET_GATE.
        throng_link_def add_link;        ///< THRONG_COMMAND_ADD_LINK.
        throng_link_id link;             ///< THRONG_COMMAND_REMOVE_LINK.
        throng_deck_def add_deck;        ///< THRONG_COMMAND_ADD_DECK.
        throng_deck_id deck;             ///< THRONG_COMMAND_REMOVE_DECK.
        uint64_t reserved[24];           ///< Room for the kinds of later releases.
    };
} throng_command;

/// What came of a command.
typedef struct throng_receipt {
    const char *problem;         ///< After an error: a static sentence that names the cause. Else null.
    const throng_unit_id *units; ///< The units spawned, in order. Valid until the next command or step.
    int32_t unit_count;          ///< Units spawned or affected. With THRONG_NO_ROOM: how many would fit.
    throng_order_id order;       ///< The order given, or the one that it repeats.
    throng_building_id building; ///< The building built.
    throng_link_id link;         ///< The link added.
    throng_deck_id deck;         ///< The deck added.
    uint32_t reserved[4];        ///< Zero.
} throng_receipt;

/// A foot soldier: radius 0.5, four cells a second, on team 0.
THRONG_API throng_unit_def throng_default_unit_def(void);

/// One default unit, with no place yet.
THRONG_API throng_spawn_def throng_default_spawn_def(void);

/// An order of the given kind, with no goal yet.
THRONG_API throng_order_def throng_default_order_def(throng_order_kind kind);

/// A command of the given kind, with that kind's member at its defaults.
THRONG_API throng_command throng_default_command(throng_command_kind kind);

/// Whether commands of a kind read `units`.
THRONG_API bool throng_command_names_units(throng_command_kind kind);

/// Carries out a command. `receipt` may be null.
THRONG_API throng_result throng_apply(throng_world *world, const throng_command *command,
                                      throng_receipt *receipt);

/// Applies THRONG_COMMAND_SPAWN. `units` is null, or gets `def->count` ids.
THRONG_API throng_result throng_spawn(throng_world *world, const throng_spawn_def *def,
                                      throng_unit_id *units);

/// Applies THRONG_COMMAND_ORDER.
THRONG_API throng_result throng_order(throng_world *world, const throng_unit_id *units, int32_t count,
                                      const throng_order_def *def);

/// Applies THRONG_COMMAND_ORDER, for a plain move.
THRONG_API throng_result throng_move(throng_world *world, const throng_unit_id *units, int32_t count,
                                     throng_vec2 to);

/// Applies THRONG_COMMAND_ORDER, for a plain attack-move.
THRONG_API throng_result throng_attack_move(throng_world *world, const throng_unit_id *units, int32_t count,
                                            throng_vec2 to);

/// Applies THRONG_COMMAND_REMOVE.
THRONG_API throng_result throng_remove(throng_world *world, const throng_unit_id *units, int32_t count);

/// Applies THRONG_COMMAND_BUILD, with no conditions. `building` may be null.
THRONG_API throng_result throng_build(throng_world *world, throng_rect rect, throng_building_id *building);

/// Applies THRONG_COMMAND_DEMOLISH.
THRONG_API throng_result throng_demolish(throng_world *world, throng_building_id building);

/// The result that building would have, THRONG_WOULD_CUT_OFF for one, without building.
THRONG_API throng_result throng_check_build(const throng_world *world, const throng_building_def *def);

/// Why throng_check_build refuses: the sentence that a receipt would have, or null if it does not.
THRONG_API const char *throng_build_problem(const throng_world *world, const throng_building_def *def);

/// Sees each command that has succeeded. It may query the world, but not change it.
typedef void throng_command_observer(void *context, const throng_command *command);

/// Sets the one observer of a world's commands, or with null removes it. A restore keeps it.
THRONG_API void throng_observe_commands(throng_world *world, throng_command_observer *observer,
                                        void *context);

#endif
