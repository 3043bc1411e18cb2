#include "command/check.h"

#include "base/maths.h"
#include "tables/orders.h"
#include "terrain/features.h"

#include <stddef.h>

// The ranges that the public headers state.
static const float MAX_SPEED_SCALE = 100.0f;
static const float MAX_WEIGHT = 10.0f;
static const float MIN_PATIENCE = 0.5f, MAX_PATIENCE = 3600.0f;
static const float MAX_SPACING = 256.0f;
static const int MAX_SMALL_GROUP = 1000;
static const int MAX_FIELD_CHUNKS = 10000000;
static const int MAX_PATH_BUDGET = 1000000000;

static bool between(int64_t value, int64_t low, int64_t high) {
    return value >= low && value <= high;
}

static bool area_valid(throng_area area) {
    return point_valid(vec(area.x, area.y)) && in_range(area.width, 0.0f, THRONG_MAX_COORDINATE) &&
           in_range(area.height, 0.0f, THRONG_MAX_COORDINATE);
}

static bool list_valid(const void *items, int count, int fewest, int most) {
    return between(count, fewest, most) && (items || count == 0);
}

static bool points_valid(const throng_vec2 *points, int count, int fewest, int most) {
    if (!list_valid(points, count, fewest, most))
        return false;
    for (int i = 0; i < count; i++)
        if (!point_valid(points[i]))
            return false;
    return true;
}

static bool areas_valid(const throng_area *areas, int count, int fewest) {
    if (!list_valid(areas, count, fewest, THRONG_MAX_POINTS))
        return false;
    for (int i = 0; i < count; i++)
        if (!area_valid(areas[i]))
            return false;
    return true;
}

static const char *level_problem(int32_t level) {
    return between(level, 0, THRONG_MAX_LEVELS - 1) ? NULL : "level must be from 0 to 7";
}

const char *settings_problem(const throng_settings *settings) {
    if (!in_range(settings->separation, 0.0f, MAX_WEIGHT) ||
        !in_range(settings->alignment, 0.0f, MAX_WEIGHT) || !in_range(settings->cohesion, 0.0f, MAX_WEIGHT))
        return "separation, alignment and cohesion must each be from 0 to 10";
    if (!in_range(settings->traffic_avoidance, 0.0f, MAX_WEIGHT))
        return "traffic_avoidance must be from 0 to 10";
    if (!in_range(settings->patience, MIN_PATIENCE, MAX_PATIENCE))
        return "patience must be from 0.5 to 3600 seconds";
    if (!between(settings->pushing, 0, THRONG_PUSH_EVERYONE))
        return "pushing must be a throng_pushing";
    if (!between(settings->small_group, 0, MAX_SMALL_GROUP))
        return "small_group must be from 0 to 1000";
    if (!between(settings->field_budget, 1, MAX_FIELD_CHUNKS))
        return "field_budget must be from 1 to 10,000,000";
    if (!between(settings->path_budget, 1, MAX_PATH_BUDGET))
        return "path_budget must be from 1 to 1,000,000,000";
    if (!between(settings->field_cache, 0, MAX_FIELD_CHUNKS))
        return "field_cache must be from 0 to 10,000,000";
    return reserved_problem(settings);
}

static const char *spawn_problem(const throng_spawn_def *def) {
    if (!between(def->count, 1, THRONG_MAX_UNITS))
        return "count must be from 1 to 4,000,000";
    if (def->points && !points_valid(def->points, def->count, 1, THRONG_MAX_UNITS))
        return "points must be finite, and on the map";
    if (!area_valid(def->area))
        return "area must be within 1,000,000 cells, and its sides not negative";
    if (!point_valid(def->facing))
        return "facing must be a finite vector, within 1,000,000";
    if (level_problem(def->level))
        return level_problem(def->level);
    const char *problem = unit_def_problem(&def->unit);
    return problem ? problem : reserved_problem(def);
}

static const char *goal_problem(const throng_order_def *def, int unit_count) {
    if (!point_valid(def->to))
        return "to must be a finite point, within 1,000,000 cells";
    if (plain_kind(def->kind) == THRONG_ORDER_MOVE_EACH) {
        if (!points_valid(def->points, def->point_count, unit_count, unit_count))
            return "points must hold one goal for each unit, within 1,000,000 cells";
    } else if (!points_valid(def->points, def->point_count, 0, THRONG_MAX_POINTS)) {
        return "points must hold at most 1024 checkpoints, within 1,000,000 cells";
    }
    if (!areas_valid(def->areas, def->area_count, def->kind == THRONG_ORDER_NEAREST))
        return "areas must hold from 1 to 1024 areas, within 1,000,000 cells and with no negative side";
    return NULL;
}

static const char *order_problem(const throng_order_def *def, int unit_count) {
    if (!between(def->kind, 0, LAST_ORDER_KIND))
        return "the order's kind must be a throng_order_kind";
    if (!in_range(def->range, 0.0f, THRONG_MAX_MAP_SIDE))
        return "range must be from 0 to 4096 cells";
    if (!between(def->formation, 0, THRONG_FORMATION_WEDGE))
        return "formation must be a throng_formation";
    if (!point_valid(def->facing))
        return "facing must be a finite vector, within 1,000,000";
    if (level_problem(def->level))
        return level_problem(def->level);
    if (def->spacing != 0.0f && !in_range(def->spacing, LEAST_SPACING, MOST_SPACING))
        return "spacing must be from 1 to 16 diameters, or 0";
    if (!between(def->files, 0, THRONG_MAX_UNITS) || !between(def->front_count, 0, THRONG_MAX_UNITS))
        return "files and front_count must each be from 0 to 4,000,000";
    if (!between(def->planner, 0, THRONG_PLANNER_COUNT - 1))
        return "planner must be a throng_planner";
    const char *problem = goal_problem(def, unit_count);
    return problem ? problem : reserved_problem(def);
}

static const char *outline_problem(const throng_building_def *def) {
    if (def->polygon_count > 0)
        return polygon_problem(def->polygon, def->polygon_count);
    return def->polygon && rect_problem(def->rect) ? "polygon_count must say how many corners the polygon has"
                                                   : rect_problem(def->rect);
}

const char *building_def_problem(const throng_building_def *def) {
    const char *problem = outline_problem(def);
    if (problem || (problem = walker_problem(def->walker)))
        return problem;
    if (def->refusals > (THRONG_REFUSE_UNITS | THRONG_REFUSE_BUILDINGS))
        return "refusals must be bits of throng_refusal";
    if (!list_valid(def->keep_open, def->keep_open_count, 0, THRONG_MAX_POINTS))
        return "keep_open must hold at most 1024 routes";
    for (int i = 0; i < def->keep_open_count; i++) {
        throng_route route = def->keep_open[i];
        if (!point_valid(route.from) || !point_valid(route.to) ||
            !in_range(route.radius, 0.0f, THRONG_MAX_RADIUS))
            return "each route of keep_open must have finite ends, and a radius from 0 to 8 cells";
    }
    return reserved_problem(def);
}

static const char *paint_problem(const throng_paint_def *def, int highest, const char *value_problem) {
    if (rect_problem(def->rect))
        return rect_problem(def->rect);
    return between(def->value, 0, highest) ? reserved_problem(def) : value_problem;
}

static const char *lane_problem(const throng_lane_def *def) {
    if (!points_valid(def->points, def->point_count, 1, THRONG_MAX_POINTS))
        return "points must hold from 1 to 1024 points, within 1,000,000 cells";
    if (!in_range(def->width, 0.0f, THRONG_MAX_MAP_SIDE))
        return "width must be from 0 to 4096 cells";
    if (!in_range(def->multiplier, 0.0f, THRONG_BLOCKED - 1))
        return "multiplier must be from 0 to 254";
    return reserved_problem(def);
}

static const char *network_problem(const throng_network_def *def) {
    if (!between(def->placement, 0, THRONG_NETWORK_BREADCRUMBS))
        return "placement must be a throng_network_placement";
    if (!points_valid(def->nodes, def->node_count, 0, THRONG_MAX_POINTS))
        return "nodes must hold at most 1024 points, within 1,000,000 cells";
    if (def->spacing != 0.0f && !in_range(def->spacing, 1.0f, MAX_SPACING))
        return "spacing must be from 1 to 256 cells, or 0 for the default";
    if (!between(def->max_nodes, 0, THRONG_MAX_POINTS))
        return "max_nodes must be from 0 to 1024";
    return reserved_problem(def);
}

static const char *change_problem(const throng_change_def *def) {
    const char *problem = unit_def_problem(&def->unit);
    return problem ? problem : reserved_problem(def);
}

static bool is_team(int32_t team) {
    return between(team, 0, THRONG_MAX_TEAMS - 1);
}

static const char *alliance_problem(const throng_alliance_def *def) {
    if (!is_team(def->team) || !is_team(def->other_team) || def->team == def->other_team)
        return "team and other_team must be two different teams from 0 to 63";
    return reserved_problem(def);
}

static const char *show_problem(const throng_show_def *def) {
    if (!point_valid(def->point))
        return "point must be a finite point on the map";
    return level_problem(def->level) ? level_problem(def->level) : reserved_problem(def);
}

// One that nobody could take is a field forgotten.
static const char *new_link_problem(const throng_link_def *def) {
    if (link_def_problem(def))
        return link_def_problem(def);
    if (vec_equal(def->from, def->to) && def->from_level == def->to_level)
        return "from and to must be different places";
    return def->classes == 0 ? "classes must let at least one movement class take the link" : NULL;
}

static const char *member_problem(const throng_command *command) {
    switch (command->kind) {
    case THRONG_COMMAND_SPAWN:
        return spawn_problem(&command->spawn);
    case THRONG_COMMAND_ORDER:
        return order_problem(&command->order, command->unit_count);
    case THRONG_COMMAND_TELEPORT:
        return point_valid(command->vector) ? NULL : "vector must be a finite point on the map";
    case THRONG_COMMAND_IMPULSE:
    case THRONG_COMMAND_SET_VELOCITY:
        return vec_within(command->vector, THRONG_MAX_SPEED)
                   ? NULL
                   : "each part of vector must be within 1000 cells a second";
    case THRONG_COMMAND_SCALE_SPEED:
        return in_range(command->scale, 0.0f, MAX_SPEED_SCALE) ? NULL : "scale must be from 0 to 100";
    case THRONG_COMMAND_BUILD:
        return building_def_problem(&command->build);
    case THRONG_COMMAND_SET_COST:
        return paint_problem(&command->paint, THRONG_BLOCKED, "value must be a cost from 0 to 255");
    case THRONG_COMMAND_SET_SLOWDOWN:
        return paint_problem(&command->paint, MAX_SLOWDOWN, "value must be from 0 to 99 per cent");
    case THRONG_COMMAND_SET_LANE:
        return lane_problem(&command->lane);
    case THRONG_COMMAND_SET_NETWORK:
        return network_problem(&command->network);
    case THRONG_COMMAND_SET_SETTINGS:
        return settings_problem(&command->settings);
    case THRONG_COMMAND_CHANGE:
        return change_problem(&command->change);
    case THRONG_COMMAND_SET_TEAM:
        return is_team(command->team) ? NULL : "team must be from 0 to 63";
    case THRONG_COMMAND_FACE:
        return point_valid(command->vector) && vec_length(command->vector) > 1e-6f
                   ? NULL
                   : "vector must be a direction, within 1,000,000";
    case THRONG_COMMAND_SET_ALLIANCE:
        return alliance_problem(&command->alliance);
    case THRONG_COMMAND_SHOW:
        return show_problem(&command->show);
    case THRONG_COMMAND_SET_SURFACE:
        return paint_problem(&command->paint, THRONG_MAX_SURFACES - 1,
                             "value must be a surface from 0 to 31");
    case THRONG_COMMAND_SET_CLASS:
        return class_def_problem(&command->movement_class);
    case THRONG_COMMAND_SET_GATE:
        return reserved_problem(&command->gate);
    case THRONG_COMMAND_ADD_LINK:
        return new_link_problem(&command->add_link);
    case THRONG_COMMAND_ADD_DECK:
        return deck_def_problem(&command->add_deck);
    case THRONG_COMMAND_REMOVE_LINK:
    case THRONG_COMMAND_REMOVE_DECK:
    case THRONG_COMMAND_HIDE:
    case THRONG_COMMAND_SET_TARGET:
    case THRONG_COMMAND_REMOVE:
    case THRONG_COMMAND_SET_USER_DATA:
    case THRONG_COMMAND_DEMOLISH:
        return NULL;
    }
    return "kind must be a throng_command_kind";
}

bool throng_command_names_units(throng_command_kind kind) {
    return between(kind, THRONG_COMMAND_ORDER, THRONG_COMMAND_SET_USER_DATA) ||
           between(kind, THRONG_COMMAND_CHANGE, THRONG_COMMAND_SET_TARGET);
}

const char *command_problem(const throng_command *command) {
    if (!command)
        return "the command is null";
    if (throng_command_names_units(command->kind) &&
        !list_valid(command->units, command->unit_count, 1, THRONG_MAX_UNITS))
        return "units must hold from 1 to 4,000,000 ids";
    return member_problem(command);
}
