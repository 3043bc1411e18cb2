// Questions about the ground: paths, reach and sight. They ignore units.
#ifndef THRONG_PATHS_H
#define THRONG_PATHS_H

#include <throng/base.h>

/// A way to plan a path. The manual compares them.
typedef enum throng_planner {
    THRONG_PLANNER_AUTO,       ///< Polyanya for queries and small groups, fields for the rest.
    THRONG_PLANNER_POLYANYA,   ///< Any-angle search on convex polygons: shortest.
    THRONG_PLANNER_TA,         ///< Triangulation A*.
    THRONG_PLANNER_CENTROID,   ///< A* on the triangles' centres, then the funnel.
    THRONG_PLANNER_MIDPOINT,   ///< A* on the midpoints of their edges, then the funnel.
    THRONG_PLANNER_VERTEX,     ///< A* on their vertices, then the funnel.
    THRONG_PLANNER_POLYGONS,   ///< A* on merged convex polygons, then the funnel.
    THRONG_PLANNER_VISIBILITY, ///< A* on a visibility graph: shortest.
    THRONG_PLANNER_NETWORK,    ///< A* on a path network.
    THRONG_PLANNER_GRID,       ///< A* on the cells, with eight neighbours. It heeds costs.
    THRONG_PLANNER_THETA,      ///< Theta* on the cells. It heeds costs.
    THRONG_PLANNER_FLOW,       ///< Down an Eikonal field. It heeds costs.
    THRONG_PLANNER_DIJKSTRA,   ///< Down an eight-neighbour field. It heeds costs.
    THRONG_PLANNER_COUNT       ///< How many this release has.
} throng_planner;

/// A planner's name in lower case, or null if there is no such planner.
THRONG_API const char *throng_planner_name(throng_planner planner);

/// Whether there is a path, and if not, why.
typedef enum throng_path_status {
    THRONG_PATH_FOUND,         ///< There is one.
    THRONG_PATH_START_OFF_MAP, ///< The start lies outside the map.
    THRONG_PATH_GOAL_OFF_MAP,  ///< The goal lies outside the map.
    THRONG_PATH_START_BLOCKED, ///< The start is in a wall, or too near one for the radius.
    THRONG_PATH_GOAL_BLOCKED,  ///< The goal is in a wall, or too near one for the radius.
    THRONG_PATH_CUT_OFF        ///< No way between them is wide enough.
} throng_path_status;

/// A request for a path.
typedef struct throng_path_query {
    throng_vec2 from;       ///< The start.
    throng_vec2 to;         ///< The goal.
    float radius;           ///< Cells to keep from walls, 0 to THRONG_MAX_RADIUS. Default 0.
    throng_planner planner; ///< THRONG_PLANNER_AUTO by default.
    bool spline;            ///< Round the bends, where there is room. Default false.
    float speed; ///< Cells a second, to weigh the links' times. Up to THRONG_MAX_SPEED; 0, the default, is 4.
    throng_walker walker; ///< Its class and team, and the levels of the two ends.
    uint32_t reserved[7]; ///< Zero.
} throng_path_query;

/// More about one point of a path.
typedef struct throng_path_step {
    int32_t level; ///< That the point is on. A walk has a point just inside each deck's end that it crosses.
    throng_link_id link; ///< The link that leads from it to the next point, or zero for a walk.
} throng_path_step;

/// The answer to a throng_path_query.
typedef struct throng_path {
    throng_path_status status; ///< The rest is zero unless a path was found.
    int32_t point_count;       ///< At least 2.
    const throng_vec2 *points; ///< From start to goal. Valid until the pathfinder is next used.
    float length;              ///< Cells. A link counts for what could be walked in its time.
    int32_t nodes_expanded;    ///< The work that the search took.
    union {
        const throng_path_step *steps; ///< One for each point, and valid as long.
        uint32_t steps_room[2];        ///< Keeps the size the same for any size of pointer.
    };
    uint32_t reserved[4]; ///< Zero.
} throng_path;

/// The working memory of path queries on one world. Give each thread its own.
typedef struct throng_pathfinder throng_pathfinder;

/// Makes a pathfinder from the world's allocator. Destroy it before the world.
THRONG_API throng_result throng_create_pathfinder(const throng_world *world, throng_pathfinder **pathfinder);

/// Frees a pathfinder. Null is allowed.
THRONG_API void throng_destroy_pathfinder(throng_pathfinder *pathfinder);

/// A query for a point's shortest path from (0, 0) to itself.
THRONG_API throng_path_query throng_default_path_query(void);

/// Why a query gives THRONG_INVALID_ARGUMENT: a static sentence that names the cause. Null if it is valid.
THRONG_API const char *throng_query_problem(const throng_world *world, const throng_path_query *query);

/// Plans a path. That there is none is an answer in `path->status`, and no error. Gives
/// THRONG_OVER_LIMIT if the map has more corners than the planner takes.
THRONG_API throng_result throng_find_path(throng_pathfinder *pathfinder, const throng_path_query *query,
                                          throng_path *path);

/// Tells, without a search, whether throng_find_path would find a path.
THRONG_API throng_result throng_query_reachable(const throng_world *world, const throng_path_query *query,
                                                throng_path_status *status);

/// Finds the place nearest to the query's goal that can be reached, and its level, unless that is null. Each
/// level between them counts as two cells. Gives THRONG_NO_ROOM if the walker cannot stand at the start.
THRONG_API throng_result throng_query_nearest(const throng_world *world, const throng_path_query *query,
                                              throng_vec2 *nearest, int32_t *level);

/// Whether the query's walker slides straight from its start to its goal, which must be on one level. False
/// for a query that is not valid.
THRONG_API bool throng_query_straight(const throng_world *world, const throng_path_query *query);

/// Whether a fighter that `needs_sight` could hit one point from another. Surfaces do not block it. Walls
/// and buildings do if both points are on level 0, and a deck does if the lower point is beneath it.
THRONG_API bool throng_line_of_fire(const throng_world *world, throng_vec2 from, int32_t from_level,
                                    throng_vec2 to, int32_t to_level);

/// throng_query_reachable for the default walker, of `radius` (0 to THRONG_MAX_RADIUS).
THRONG_API throng_result throng_check_reachable(const throng_world *world, throng_vec2 from, throng_vec2 to,
                                                float radius, throng_path_status *status);

/// throng_query_nearest for the default walker.
THRONG_API throng_result throng_nearest_reachable(const throng_world *world, throng_vec2 from, throng_vec2 to,
                                                  float radius, throng_vec2 *nearest);

/// Whether a disc of `radius` (0 to THRONG_MAX_RADIUS) slides straight between two points of level 0, as far
/// as walls and buildings go. False for arguments that are not valid.
THRONG_API bool throng_line_of_sight(const throng_world *world, throng_vec2 from, throng_vec2 to,
                                     float radius);

/// Where a ray stopped.
typedef struct throng_ray_hit {
    bool hit;             ///< Whether it met blocked ground or the edge of the map.
    float fraction;       ///< How far it got, from 0 to 1.
    throng_vec2 point;    ///< Where it stopped.
    throng_vec2 normal;   ///< Out of the face that it met; zero if it met none or began inside.
    uint32_t reserved[4]; ///< Zero.
} throng_ray_hit;

/// Follows a ray from `from` to `to` on level 0, to the first wall or building.
THRONG_API throng_result throng_raycast(const throng_world *world, throng_vec2 from, throng_vec2 to,
                                        throng_ray_hit *hit);

#endif
