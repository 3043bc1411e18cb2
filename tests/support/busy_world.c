// Each draw of chance is a statement of its own, since compilers evaluate arguments in different orders.
#include "support/busy_world.h"

#include "base/hash.h"

enum {
    MOST_CHOSEN = 256,
    MOST_BUILDINGS = 24,
    MOST_PASSAGES = 5, // links, and decks
    WATER = 1,
    SHIPS = 1,
    HOVERCRAFT = 2,
};

struct director {
    throng_world *world;
    uint64_t chance;
    throng_unit_id chosen[MOST_CHOSEN];
    throng_vec2 points[MOST_CHOSEN];
    throng_area areas[2];
    throng_building_id buildings[MOST_BUILDINGS];
    int chosen_count, building_count;
};

static int below(struct director *director, int limit) {
    director->chance = scramble(director->chance);
    return (int)(director->chance % (uint64_t)limit);
}

// Multiples of a quarter, which no rounding mode can change.
static throng_vec2 some_point(struct director *director) {
    float x = 0.25f * (float)below(director, 4 * BUSY_SIDE);
    return vec(x, 0.25f * (float)below(director, 4 * BUSY_SIDE));
}

static throng_rect some_rect(struct director *director) {
    throng_rect rect;
    rect.width = 1 + below(director, 7);
    rect.height = 1 + below(director, 7);
    rect.x = below(director, BUSY_SIDE - rect.width + 1);
    rect.y = below(director, BUSY_SIDE - rect.height + 1);
    return rect;
}

throng_result busy_create(const throng_host *host, uint64_t seed, throng_world **world) {
    uint8_t costs[BUSY_SIDE * BUSY_SIDE], surfaces[BUSY_SIDE * BUSY_SIDE];
    for (int y = 0; y < BUSY_SIDE; y++)
        for (int x = 0; x < BUSY_SIDE; x++) {
            bool wall = (x / 2 == 24 && y % 24 > 5 && y != 40) || (x == y && x < 20),
                 swamp = x > 64 && x < 80 && y > 60;
            costs[y * BUSY_SIDE + x] = wall ? THRONG_BLOCKED : swamp ? 40 : 0;
            surfaces[y * BUSY_SIDE + x] = x > 16 && x < 26 && y > 44 ? WATER : 0;
        }
    throng_world_def def = throng_default_world_def();
    def.width = def.height = BUSY_SIDE;
    def.costs = costs;
    def.surfaces = surfaces;
    def.seed = seed;
    def.host = *host;
    // Small budgets keep planning in progress across ticks.
    def.settings.field_budget = 60;
    def.settings.path_budget = 2000;
    def.settings.field_cache = 100;
    return throng_create_world(&def, world);
}

static const throng_unit_def KINDS[] = {
    {.radius = 0.5f, .speed = 4.0f, .mass = 1.0f, .range = 5.0f, .needs_sight = true},
    {.radius = 0.375f,
     .speed = 6.0f,
     .mass = 1.0f,
     .range = 0.25f,
     .hits = THRONG_HITS_WALKERS,
     .flocking = {.separation = THRONG_WEIGHT(3), .cohesion = THRONG_WEIGHT(0)}},
    {.radius = 0.125f, .speed = 3.0f, .mass = 0.25f, .ghost = true},
    {.radius = 0.5f,
     .speed = 8.0f,
     .mass = 1.0f,
     .acceleration = 10.0f,
     .flying = true,
     .flocking = {.alignment = THRONG_WEIGHT(4), .cohesion = THRONG_WEIGHT(2)}},
    {.radius = 0.5f, .speed = 25.0f, .mass = 1.0f, .movement_class = HOVERCRAFT},
    {.radius = 1.375f,
     .speed = 3.0f,
     .mass = 8.0f,
     .acceleration = 4.0f,
     .turn_rate = 2.0f,
     .range = 9.0f,
     .min_range = 3.0f},
    {.radius = 0.75f, .speed = 4.0f, .mass = 4.0f, .range = 6.0f, .movement_class = SHIPS},
    {.radius = 2.5f, .speed = 2.0f, .mass = 50.0f},
};

static throng_command some_spawn(struct director *director, int most) {
    throng_command command = throng_default_command(THRONG_COMMAND_SPAWN);
    int kind = below(director, COUNT_OF(KINDS));
    command.spawn.unit = KINDS[kind];
    command.spawn.unit.team = below(director, 5) / 3;
    command.spawn.count = 1 + below(director, kind < 4 ? most : 3);
    throng_vec2 corner = director->points[0] = director->points[1] = some_point(director);
    command.spawn.area = (throng_area){corner.x - 12.0f, corner.y - 12.0f, 24.0f, 24.0f};
    if (command.spawn.count <= 2)
        command.spawn.points = director->points;
    return command;
}

static void aim_order(struct director *director, throng_order_def *order) {
    for (int i = 0; i < max_int(director->chosen_count, 3); i++)
        director->points[i] = some_point(director);
    order->to = director->points[2];
    bool each = order->kind == THRONG_ORDER_MOVE_EACH || order->kind == THRONG_ORDER_ATTACK_MOVE_EACH;
    if (each || order->kind == THRONG_ORDER_MOVE || order->kind == THRONG_ORDER_ATTACK_MOVE ||
        order->kind == THRONG_ORDER_PATROL) {
        order->point_count = each ? director->chosen_count : below(director, 5) / 2;
        order->points = director->points;
    } else if (order->kind == THRONG_ORDER_NEAREST) {
        director->areas[0] = area_round(director->points[0], 4.0f);
        director->areas[1] = area_round(director->points[1], 0.0f);
        order->areas = director->areas;
        order->area_count = COUNT_OF(director->areas);
    } else if (order->kind != THRONG_ORDER_FOLLOW && director->building_count > 0 && below(director, 2)) {
        order->target_building = director->buildings[below(director, director->building_count)];
    } else {
        throng_nearest_units(director->world, &order->to, 1, (float)BUSY_SIDE, NULL, &order->target_unit);
        order->range = (float)below(director, 4);
    }
}

static throng_command some_order(struct director *director) {
    throng_command command = throng_default_command(THRONG_COMMAND_ORDER);
    int kind = below(director, 2 * (THRONG_ORDER_ATTACK_MOVE_EACH + 1));
    throng_order_def *order = &command.order;
    *order = throng_default_order_def(kind > THRONG_ORDER_ATTACK_MOVE_EACH
                                          ? (kind % 3 ? THRONG_ORDER_MOVE : THRONG_ORDER_ATTACK_MOVE)
                                          : (throng_order_kind)kind);
    if (order->kind == THRONG_ORDER_MOVE_EACH || order->kind == THRONG_ORDER_ATTACK_MOVE_EACH)
        director->chosen_count = min_int(director->chosen_count, 12);
    aim_order(director, order);
    order->level = below(director, 8) == 0;
    order->queue = below(director, 5) == 0;
    order->match_speed = below(director, 6) == 0;
    if (order->kind == THRONG_ORDER_MOVE && below(director, 3) == 0) {
        order->formation = (throng_formation)(1 + below(director, THRONG_FORMATION_WEDGE));
        order->spacing = below(director, 2) ? 0.0f : 2.0f;
        order->files = below(director, 2) ? 0 : 5;
        order->front_count = below(director, 2) ? 0 : 4;
    }
    if (director->chosen_count <= 12 && below(director, 2))
        order->planner = (throng_planner)below(director, THRONG_PLANNER_COUNT);
    return command;
}

static throng_command some_control(struct director *director) {
    throng_command command =
        throng_default_command((throng_command_kind)(THRONG_COMMAND_REMOVE + below(director, 6)));
    director->chosen_count = min_int(director->chosen_count, command.kind == THRONG_COMMAND_REMOVE ? 20 : 3);
    throng_vec2 point = some_point(director);
    if (command.kind == THRONG_COMMAND_SCALE_SPEED)
        command.scale = 0.5f * (float)below(director, 5);
    else if (command.kind == THRONG_COMMAND_SET_USER_DATA)
        command.user_data = director->chance;
    else if (command.kind != THRONG_COMMAND_REMOVE)
        command.vector = command.kind == THRONG_COMMAND_TELEPORT
                             ? point
                             : vec(0.125f * point.x - 6.0f, 0.125f * point.y - 6.0f);
    return command;
}

// Hidden units cannot be found by place, so those to show are picked by index.
static throng_command some_change(struct director *director) {
    throng_command command =
        throng_default_command((throng_command_kind)(THRONG_COMMAND_CHANGE + below(director, 7)));
    throng_vec2 point = some_point(director);
    director->chosen_count = min_int(director->chosen_count, 4);
    if (command.kind == THRONG_COMMAND_CHANGE)
        command.change.unit = KINDS[below(director, COUNT_OF(KINDS))];
    else if (command.kind == THRONG_COMMAND_SET_TEAM)
        command.team = below(director, 3);
    else if (command.kind == THRONG_COMMAND_SET_TARGET)
        throng_nearest_units(director->world, &point, 1, (float)BUSY_SIDE, NULL, &command.target);
    else if (command.kind == THRONG_COMMAND_SET_ALLIANCE)
        command.alliance =
            (throng_alliance_def){2, .other_team = below(director, 2), .allied = point.x > point.y};
    else if (command.kind != THRONG_COMMAND_HIDE)
        command.vector = point;
    if (command.kind == THRONG_COMMAND_SHOW) {
        uint32_t generation = 1 + (uint32_t)below(director, 3), first = (uint32_t)below(director, 100);
        for (director->chosen_count = 0; director->chosen_count < MOST_CHOSEN; director->chosen_count++)
            director->chosen[director->chosen_count] =
                (throng_unit_id){first + (uint32_t)director->chosen_count, generation};
    }
    return command;
}

static throng_command some_edit(struct director *director) {
    int choice = below(director, 8);
    throng_command command;
    if (director->building_count == MOST_BUILDINGS || (choice < 2 && director->building_count > 0)) {
        command = throng_default_command(THRONG_COMMAND_DEMOLISH);
        command.building = director->buildings[below(director, director->building_count)];
    } else if (choice < 6) {
        command = throng_default_command(THRONG_COMMAND_BUILD);
        command.build.rect = some_rect(director);
        command.build.keep_units_connected = choice == 5;
        command.build.open_to = choice == 4 ? (uint64_t)below(director, 4) : 0;
        throng_area box = area_of_rect(command.build.rect);
        director->points[0] = vec(box.x, box.y);
        director->points[1] = vec(box.x + box.width, box.y + 0.25f * box.height);
        director->points[2] = vec(box.x + 0.5f * box.width, box.y + box.height);
        command.build.polygon = director->points;
        command.build.polygon_count = choice == 3 ? 3 : 0;
    } else {
        command = throng_default_command(choice == 6 ? THRONG_COMMAND_SET_COST : THRONG_COMMAND_SET_SLOWDOWN);
        command.paint.rect = some_rect(director);
        command.paint.value = choice == 6 ? below(director, 6) * 51 : below(director, 60);
    }
    return command;
}

static throng_command some_link(struct director *director) {
    throng_link_id links[MOST_PASSAGES];
    if (throng_list_links(director->world, links, MOST_PASSAGES) == MOST_PASSAGES)
        return (throng_command){THRONG_COMMAND_REMOVE_LINK, .link = links[below(director, MOST_PASSAGES)]};
    throng_command command = throng_default_command(THRONG_COMMAND_ADD_LINK);
    command.add_link.from = some_point(director);
    command.add_link.to = some_point(director);
    command.add_link.seconds = 0.5f * (float)below(director, 3);
    command.add_link.both_ways = below(director, 2);
    return command;
}

static throng_command some_deck(struct director *director) {
    throng_deck_id decks[MOST_PASSAGES];
    if (throng_list_decks(director->world, decks, MOST_PASSAGES) == MOST_PASSAGES)
        return (throng_command){THRONG_COMMAND_REMOVE_DECK, .deck = decks[below(director, MOST_PASSAGES)]};
    throng_command command = throng_default_command(THRONG_COMMAND_ADD_DECK);
    command.add_deck.rect = some_rect(director);
    command.add_deck.rect.width =
        min_int(4 * command.add_deck.rect.width, BUSY_SIDE - command.add_deck.rect.x);
    command.add_deck.ends = THRONG_SIDE_LEFT | THRONG_SIDE_RIGHT;
    return command;
}

static throng_command class_of(int movement_class, int slowdown) {
    throng_command command = throng_default_command(THRONG_COMMAND_SET_CLASS);
    command.movement_class.movement_class = movement_class;
    command.movement_class.costs[0] = movement_class == SHIPS ? THRONG_BLOCKED : 0;
    command.movement_class.costs[WATER] = movement_class == SHIPS ? 0 : 8;
    command.movement_class.slowdowns[WATER] = (uint8_t)slowdown;
    return command;
}

static throng_command some_feature(struct director *director) {
    int choice = below(director, 12);
    if (choice < 8)
        return choice < 4 ? some_link(director) : some_deck(director);
    if (choice == 8)
        return class_of(HOVERCRAFT, below(director, 60));
    throng_command command =
        throng_default_command(choice == 9 ? THRONG_COMMAND_SET_SURFACE : THRONG_COMMAND_SET_GATE);
    if (choice == 9) {
        command.paint.rect = some_rect(director);
        command.paint.value = below(director, 2);
    } else if (director->building_count > 0) {
        command.gate.building = director->buildings[below(director, director->building_count)];
        command.gate.open_to = (uint64_t)below(director, 8);
    }
    return command;
}

// A bridge over the river with a tower on it, and a way up to that from beyond the wall.
static throng_result furnish(throng_world *world) {
    const throng_command commands[] = {
        class_of(SHIPS, 0),
        class_of(HOVERCRAFT, 25),
        {THRONG_COMMAND_ADD_DECK,
         .add_deck = {{12, 66, 20, 8}, 1, .ends = THRONG_SIDE_LEFT | THRONG_SIDE_RIGHT}},
        {THRONG_COMMAND_ADD_DECK, .add_deck = {{20, 64, 8, 4}, 2, .ends = THRONG_SIDE_LEFT}},
        {THRONG_COMMAND_ADD_LINK,
         .add_link = {{60.5f, 60.5f}, {25.5f, 65.5f}, 0, 2, 0.5f, 2.0f, UINT32_MAX, .both_ways = true}},
    };
    for (int i = 0; i < COUNT_OF(commands); i++)
        if (throng_apply(world, &commands[i], NULL) == THRONG_OUT_OF_MEMORY)
            return THRONG_OUT_OF_MEMORY;
    return THRONG_OK;
}

static throng_command some_rule(struct director *director) {
    throng_command command =
        throng_default_command((throng_command_kind)(THRONG_COMMAND_SET_LANE + below(director, 3)));
    for (int i = 0; i < 8; i++)
        director->points[i] = some_point(director);
    if (command.kind == THRONG_COMMAND_SET_LANE) {
        command.lane = (throng_lane_def){director->points, 8, 30.0f, .multiplier = 1.0f};
    } else if (command.kind == THRONG_COMMAND_SET_NETWORK) {
        command.network = (throng_network_def){(throng_network_placement)below(director, 4), director->points,
                                               .node_count = 8};
    } else {
        command.settings = throng_get_world_info(director->world).settings;
        command.settings.pushing = (throng_pushing)below(director, 3);
    }
    return command;
}

static throng_result apply_some(struct director *director, int population) {
    throng_vec2 centre = some_point(director);
    int found = throng_units_in_circle(director->world, centre, (float)(3 + below(director, 14)), NULL,
                                       director->chosen, MOST_CHOSEN);
    director->chosen_count = min_int(found, MOST_CHOSEN);
    director->building_count =
        min_int(throng_list_buildings(director->world, director->buildings, MOST_BUILDINGS), MOST_BUILDINGS);
    int choice = below(director, 100);
    bool short_of_units = throng_get_world_info(director->world).unit_count < population;
    throng_command command = short_of_units ? some_spawn(director, 1 + population / 6)
                             : choice < 50  ? some_order(director)
                             : choice < 62  ? some_change(director)
                             : choice < 76  ? some_control(director)
                             : choice < 90  ? some_edit(director)
                             : choice < 97  ? some_feature(director)
                                            : some_rule(director);
    if (throng_command_names_units(command.kind)) {
        command.units = director->chosen;
        command.unit_count = director->chosen_count;
    }
    return throng_apply(director->world, &command, NULL);
}

throng_result busy_commands(throng_world *world, int population) {
    throng_world_info info = throng_get_world_info(world);
    struct director director = {world, .chance = scramble(info.seed) + (uint64_t)info.tick};
    if (info.tick == 0 && furnish(world) != THRONG_OK)
        return THRONG_OUT_OF_MEMORY;
    for (int left = info.tick == 0 ? 60 : below(&director, 5) / 2; left > 0; left--)
        if (apply_some(&director, population) == THRONG_OUT_OF_MEMORY)
            return THRONG_OUT_OF_MEMORY;
    return THRONG_OK;
}

uint64_t busy_queries(const throng_world *world, uint64_t seed) {
    struct director director = {.chance = seed};
    throng_path_query query = throng_default_path_query();
    query.from = some_point(&director);
    query.to = some_point(&director);
    query.radius = 0.5f * (float)below(&director, 8);
    query.planner = (throng_planner)below(&director, THRONG_PLANNER_COUNT);
    query.walker.movement_class = (uint8_t)below(&director, 3);
    query.walker.team = (uint8_t)below(&director, 3);
    throng_pathfinder *pathfinder;
    throng_path path = {0};
    if (throng_create_pathfinder(world, &pathfinder) == THRONG_OK &&
        throng_find_path(pathfinder, &query, &path) != THRONG_OK)
        path.length = 0.0f;
    throng_destroy_pathfinder(pathfinder);

    throng_vec2 nearest = {0};
    throng_ray_hit hit = {0};
    throng_unit_id unit = {0};
    throng_unit_state read = {0};
    throng_path_status status = THRONG_PATH_FOUND;
    throng_query_nearest(world, &query, &nearest, NULL);
    throng_query_reachable(world, &query, &status);
    throng_raycast(world, query.from, query.to, &hit);
    throng_nearest_units(world, &query.to, 1, 30.0f, NULL, &unit);
    throng_get_unit(world, unit, &read);
    int ahead = throng_get_route(world, unit, NULL, 0) + throng_get_orders(world, unit, NULL, 0);
    throng_result buildable =
        throng_check_build(world, &(throng_building_def){some_rect(&director), .keep_units_connected = true});
    uint64_t digest = hash_point(
        hash_point(hash_point((uint64_t)(ahead * 16 + (int)status) * 16 + buildable, nearest), hit.point),
        read.position);
    return hash_point(digest + throng_line_of_sight(world, query.from, query.to, query.radius),
                      vec(path.length, read.remaining));
}
