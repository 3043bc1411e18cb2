#include "support/dice.h"

#include "base/maths.h"

enum {
    MOST_UNITS_SEEN = 256,
    ONCE_IN_A_WHILE = 64,
    KINDS_OF_GROUND = 3, // surfaces, classes and levels
};

void dice_fill(uint8_t *bytes, size_t size, uint64_t seed) {
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(seed = scramble(seed));
}

int dice_roll(struct dice *dice, int sides) {
    if (dice->left == 0)
        return 0;
    dice->left--;
    return *dice->bytes++ % sides;
}

static bool rarely(struct dice *dice) {
    return dice_roll(dice, ONCE_IN_A_WHILE) == ONCE_IN_A_WHILE - 1;
}

// In quarters, so that things often lie exactly on an edge or on each other.
static float roll_float(struct dice *dice, float most) {
    static const float EXTREMES[] = {NAN, INFINITY, -1.0f, 1e6f, -1e6f, 1e-40f, 1000.0f, 4096.0f, 8.0f, 0.1f};
    if (rarely(dice))
        return EXTREMES[dice_roll(dice, COUNT_OF(EXTREMES))];
    return (float)dice_roll(dice, min_int((int)(most * 4.0f), 255) + 1) / 4.0f;
}

static throng_vec2 roll_point(struct dice *dice, const throng_world_info *map) {
    float x = roll_float(dice, (float)map->width);
    return vec(x, roll_float(dice, (float)map->height));
}

static throng_vec2 roll_vector(struct dice *dice) {
    float x = roll_float(dice, 16.0f) - 8.0f;
    return vec(x, roll_float(dice, 16.0f) - 8.0f);
}

static const throng_vec2 *roll_points(struct dice *dice, const throng_world_info *map, int count) {
    for (int i = 0; i < count; i++)
        dice->points[i] = roll_point(dice, map);
    return dice->points;
}

static throng_rect roll_rect(struct dice *dice, const throng_world_info *map) {
    throng_rect rect;
    rect.x = dice_roll(dice, map->width);
    rect.y = dice_roll(dice, map->height);
    int longest = rarely(dice) ? 256 : 8;
    rect.width = min_int(1 + dice_roll(dice, longest), map->width - rect.x + rarely(dice));
    rect.height = min_int(1 + dice_roll(dice, longest), map->height - rect.y);
    return rect;
}

static void roll_units(struct dice *dice, const throng_world *world, throng_command *command) {
    throng_unit_id all[MOST_UNITS_SEEN] = {0};
    int count = throng_read_units(world, &(throng_unit_arrays){.capacity = MOST_UNITS_SEEN, .ids = all});
    count = clamp_int(count, 1, MOST_UNITS_SEEN);
    int first = dice_roll(dice, count);
    command->unit_count = 1 + dice_roll(dice, command->kind == THRONG_COMMAND_ORDER ? DICE_MOST_ITEMS : 3);
    for (int i = 0; i < command->unit_count; i++)
        dice->units[i] = all[(first + i) % count];
    dice->units[0].generation += rarely(dice);
    command->units = dice->units;
}

static throng_building_id roll_building(struct dice *dice, const throng_world *world) {
    throng_building_id all[DICE_MOST_ITEMS] = {0};
    int count = throng_list_buildings(world, all, DICE_MOST_ITEMS);
    return all[dice_roll(dice, clamp_int(count, 1, DICE_MOST_ITEMS))];
}

// Mostly the plain one.
static uint8_t roll_ground_kind(struct dice *dice) {
    return (uint8_t)(dice_roll(dice, 3) == 2 ? dice_roll(dice, KINDS_OF_GROUND) : 0);
}

static void roll_unit(struct dice *dice, throng_unit_def *unit) {
    unit->movement_class = roll_ground_kind(dice);
    unit->radius = 0.25f + roll_float(dice, dice_roll(dice, 4) == 3 ? 2.0f : 0.25f);
    unit->speed = roll_float(dice, 10.0f);
    unit->mass = 0.25f + roll_float(dice, 10.0f);
    unit->acceleration = dice_roll(dice, 4) == 3 ? roll_float(dice, 10.0f) : 0.0f;
    unit->turn_rate = dice_roll(dice, 4) == 3 ? roll_float(dice, 5.0f) : 0.0f;
    unit->team = dice_roll(dice, 3);
    unit->flying = dice_roll(dice, 8) == 7;
    unit->ghost = dice_roll(dice, 8) == 7;
    if (dice_roll(dice, 4) == 3) {
        unit->flocking.separation = (uint8_t)dice_roll(dice, THRONG_WEIGHT(10) + 1);
        unit->flocking.alignment = (uint8_t)dice_roll(dice, THRONG_WEIGHT(10) + 1);
        unit->flocking.cohesion = (uint8_t)dice_roll(dice, THRONG_WEIGHT(10) + 1);
    }
    if (dice_roll(dice, 2) == 0)
        return;
    unit->range = 0.25f + roll_float(dice, dice_roll(dice, 2) ? 8.0f : 0.25f);
    unit->min_range = dice_roll(dice, 4) == 3 ? 0.5f * unit->range : 0.0f;
    unit->sight = roll_float(dice, 20.0f);
    unit->hits = (uint8_t)dice_roll(dice, THRONG_HITS_FLYERS + 1);
    unit->needs_sight = dice_roll(dice, 2);
}

static void roll_spawn(struct dice *dice, const throng_world_info *map, throng_spawn_def *spawn) {
    roll_unit(dice, &spawn->unit);
    spawn->count = 1 + dice_roll(dice, DICE_MOST_ITEMS / 2);
    if (dice_roll(dice, 2))
        spawn->points = roll_points(dice, map, spawn->count);
    else
        spawn->area = area_of_rect(roll_rect(dice, map));
    spawn->level = dice_roll(dice, 8) == 7;
    spawn->facing = roll_vector(dice);
    spawn->user_data = scramble((uint64_t)dice_roll(dice, 256));
}

static void roll_goal(struct dice *dice, const throng_world *world, throng_command *command) {
    throng_world_info map = throng_get_world_info(world);
    throng_order_def *order = &command->order;
    if (order->kind == THRONG_ORDER_MOVE_EACH || order->kind == THRONG_ORDER_ATTACK_MOVE_EACH) {
        order->point_count = command->unit_count;
    } else if (order->kind == THRONG_ORDER_MOVE || order->kind == THRONG_ORDER_ATTACK_MOVE ||
               order->kind == THRONG_ORDER_PATROL) {
        order->to = roll_point(dice, &map);
        order->point_count = dice_roll(dice, 3);
    } else if (order->kind == THRONG_ORDER_NEAREST) {
        order->areas = dice->areas;
        order->area_count = 1 + dice_roll(dice, 3);
        for (int i = 0; i < order->area_count; i++)
            dice->areas[i] = area_of_rect(roll_rect(dice, &map));
    } else if (order->kind != THRONG_ORDER_FOLLOW && dice_roll(dice, 2)) {
        order->target_building = roll_building(dice, world);
    } else {
        order->target_unit = dice->units[command->unit_count - 1];
        command->unit_count -= command->unit_count > 1 && !rarely(dice);
        order->range = roll_float(dice, 6.0f);
    }
    order->points = roll_points(dice, &map, order->point_count);
}

static void roll_order(struct dice *dice, const throng_world *world, throng_command *command) {
    throng_order_def *order = &command->order;
    int kind = dice_roll(dice, THRONG_ORDER_ATTACK_MOVE_EACH + 4);
    *order = throng_default_order_def(kind <= THRONG_ORDER_ATTACK_MOVE_EACH ? (throng_order_kind)kind
                                                                            : THRONG_ORDER_MOVE);
    order->queue = dice_roll(dice, 4) == 3;
    if (order->kind == THRONG_ORDER_STOP || order->kind == THRONG_ORDER_HOLD)
        return;
    roll_goal(dice, world, command);
    order->level = roll_ground_kind(dice);
    order->match_speed = dice_roll(dice, 4) == 3;
    order->planner =
        dice_roll(dice, 2) ? (throng_planner)dice_roll(dice, THRONG_PLANNER_COUNT) : THRONG_PLANNER_AUTO;
    if (order->kind == THRONG_ORDER_MOVE && dice_roll(dice, 2)) {
        order->formation = (throng_formation)dice_roll(dice, THRONG_FORMATION_WEDGE + 1);
        order->facing = roll_vector(dice);
        order->spacing = dice_roll(dice, 4) == 3 ? 1.0f + roll_float(dice, 3.0f) : 0.0f;
        order->files = dice_roll(dice, 4) == 3 ? dice_roll(dice, 8) : 0;
        order->front_count = dice_roll(dice, 4) == 3 ? dice_roll(dice, 8) : 0;
    }
}

static void roll_build(struct dice *dice, const throng_world_info *map, throng_building_def *build) {
    build->rect = roll_rect(dice, map);
    build->keep_units_connected = dice_roll(dice, 4) == 3;
    dice->route.from = roll_point(dice, map);
    dice->route.to = roll_point(dice, map);
    dice->route.radius = roll_float(dice, 1.0f);
    build->keep_open = &dice->route;
    build->keep_open_count = dice_roll(dice, 2);
    build->walker.movement_class = roll_ground_kind(dice);
    build->walker.to_level = roll_ground_kind(dice);
    build->open_to = dice_roll(dice, 3) == 2 ? (uint64_t)dice_roll(dice, 8) : 0;
    build->refusals = (uint8_t)(dice_roll(dice, 4) == 3 ? dice_roll(dice, 4) : 0);
    build->polygon = dice->points;
    build->polygon_count = (uint8_t)(dice_roll(dice, 3) == 2 ? 3 + dice_roll(dice, 2) : 0);
    for (int i = 0; i < build->polygon_count; i++)
        dice->points[i] = vec_add(vec((float)build->rect.x, (float)build->rect.y), roll_vector(dice));
}

static void roll_settings(struct dice *dice, throng_settings *settings) {
    settings->separation = roll_float(dice, 10.0f);
    settings->alignment = roll_float(dice, 10.0f);
    settings->cohesion = roll_float(dice, 10.0f);
    settings->traffic_avoidance = roll_float(dice, 10.0f);
    settings->patience = 0.5f + roll_float(dice, 2.0f);
    settings->pushing = (throng_pushing)dice_roll(dice, THRONG_PUSH_EVERYONE + 1);
    settings->small_group = dice_roll(dice, 16);
    settings->field_budget = 1 << dice_roll(dice, 12);
    settings->path_budget = 1 << dice_roll(dice, 16);
    settings->field_cache = dice_roll(dice, 64);
}

static void roll_ground_command(struct dice *dice, const throng_world_info *map, throng_command *command) {
    if (command->kind == THRONG_COMMAND_SET_LANE) {
        command->lane.point_count = 1 + dice_roll(dice, 4);
        command->lane.points = roll_points(dice, map, command->lane.point_count);
        command->lane.width = roll_float(dice, 8.0f);
        command->lane.multiplier = roll_float(dice, 40.0f);
    } else if (command->kind == THRONG_COMMAND_SET_NETWORK) {
        command->network.placement =
            (throng_network_placement)dice_roll(dice, THRONG_NETWORK_BREADCRUMBS + 1);
        command->network.node_count = dice_roll(dice, 8);
        command->network.nodes = roll_points(dice, map, command->network.node_count);
        command->network.spacing = roll_float(dice, 12.0f);
        command->network.max_nodes = dice_roll(dice, 16);
    } else {
        command->paint.rect = roll_rect(dice, map);
        bool wall = command->kind == THRONG_COMMAND_SET_COST && dice_roll(dice, 2);
        command->paint.value =
            wall ? THRONG_BLOCKED
                 : dice_roll(dice, command->kind == THRONG_COMMAND_SET_SURFACE ? KINDS_OF_GROUND : 101);
    }
}

static void roll_change(struct dice *dice, const throng_world_info *map, throng_command *command) {
    if (command->kind == THRONG_COMMAND_CHANGE) {
        roll_unit(dice, &command->change.unit);
        command->change.keep_team = dice_roll(dice, 2);
    } else if (command->kind == THRONG_COMMAND_SET_TEAM) {
        command->team = dice_roll(dice, 3);
    } else if (command->kind == THRONG_COMMAND_SET_TARGET) {
        command->target = dice->units[command->unit_count - 1];
    } else if (command->kind == THRONG_COMMAND_SET_ALLIANCE) {
        command->alliance.team = dice_roll(dice, 3);
        command->alliance.other_team = dice_roll(dice, 3);
        command->alliance.allied = dice_roll(dice, 2);
    } else if (command->kind == THRONG_COMMAND_SHOW) {
        command->show.point = roll_point(dice, map);
        command->show.level = dice_roll(dice, 8) == 7;
    } else if (command->kind == THRONG_COMMAND_FACE) {
        command->vector = roll_vector(dice);
    }
}

static void roll_class(struct dice *dice, throng_class_def *def) {
    def->movement_class = dice_roll(dice, 8) == 7 ? 0 : 1 + dice_roll(dice, KINDS_OF_GROUND - 1);
    for (int surface = 0; surface < KINDS_OF_GROUND; surface++) {
        bool barred = dice_roll(dice, surface == 0 ? 8 : 3) == 2;
        def->costs[surface] = (uint8_t)(barred ? THRONG_BLOCKED : dice_roll(dice, 2) * dice_roll(dice, 40));
        def->slowdowns[surface] = (uint8_t)(dice_roll(dice, 4) == 3 ? dice_roll(dice, 101) : 0);
    }
}

static throng_deck_id roll_deck(struct dice *dice, const throng_world *world) {
    throng_deck_id all[DICE_MOST_ITEMS] = {0};
    int count = throng_list_decks(world, all, DICE_MOST_ITEMS);
    return all[dice_roll(dice, clamp_int(count, 1, DICE_MOST_ITEMS))];
}

static throng_link_id roll_link(struct dice *dice, const throng_world *world) {
    throng_link_id all[DICE_MOST_ITEMS] = {0};
    int count = throng_list_links(world, all, DICE_MOST_ITEMS);
    return all[dice_roll(dice, clamp_int(count, 1, DICE_MOST_ITEMS))];
}

// Some lead up to a deck.
static void roll_new_link(struct dice *dice, const throng_world *world, throng_link_def *link) {
    throng_world_info map = throng_get_world_info(world);
    throng_deck_def deck;
    link->from = roll_point(dice, &map);
    link->to = roll_point(dice, &map);
    if (dice_roll(dice, 3) == 2 && throng_get_deck(world, roll_deck(dice, world), &deck) == THRONG_OK) {
        link->to = vec((float)deck.rect.x + 0.5f, (float)deck.rect.y + 0.5f);
        link->to_level = deck.level;
    }
    link->seconds = roll_float(dice, 2.0f);
    link->reach = roll_float(dice, 3.0f);
    link->classes = dice_roll(dice, 4) == 3 ? (uint32_t)dice_roll(dice, 1 << KINDS_OF_GROUND) : UINT32_MAX;
    link->both_ways = dice_roll(dice, 2);
}

// Some stand on another.
static void roll_new_deck(struct dice *dice, const throng_world *world, throng_deck_def *deck) {
    throng_world_info map = throng_get_world_info(world);
    throng_deck_def below;
    deck->rect = roll_rect(dice, &map);
    deck->rect.width = min_int(deck->rect.width + dice_roll(dice, 12), map.width - deck->rect.x);
    deck->ends = (uint32_t)dice_roll(dice, 16);
    deck->surface = roll_ground_kind(dice);
    if (dice_roll(dice, 4) == 3 && throng_get_deck(world, roll_deck(dice, world), &below) == THRONG_OK) {
        deck->rect.x = below.rect.x + 2;
        deck->rect.y = below.rect.y;
        deck->level = below.level + 1;
        deck->ends &= THRONG_SIDE_LEFT;
    }
}

static void roll_feature(struct dice *dice, const throng_world *world, throng_command *command) {
    if (command->kind == THRONG_COMMAND_SET_CLASS) {
        roll_class(dice, &command->movement_class);
    } else if (command->kind == THRONG_COMMAND_SET_GATE) {
        command->gate.building = roll_building(dice, world);
        command->gate.open_to = (uint64_t)dice_roll(dice, 8);
    } else if (command->kind == THRONG_COMMAND_ADD_LINK) {
        roll_new_link(dice, world, &command->add_link);
    } else if (command->kind == THRONG_COMMAND_REMOVE_LINK) {
        command->link = roll_link(dice, world);
    } else if (command->kind == THRONG_COMMAND_ADD_DECK) {
        roll_new_deck(dice, world, &command->add_deck);
    } else {
        command->deck = roll_deck(dice, world);
    }
}

// Spawns and orders come up most.
static throng_command_kind roll_kind(struct dice *dice) {
    int kind = dice_roll(dice, 2 * DICE_LAST_KIND);
    if (kind <= DICE_LAST_KIND)
        return (throng_command_kind)kind;
    return kind % 4 == 0 ? THRONG_COMMAND_SPAWN : THRONG_COMMAND_ORDER;
}

throng_command dice_command(struct dice *dice, const throng_world *world) {
    throng_world_info map = throng_get_world_info(world);
    throng_command command = throng_default_command(roll_kind(dice));
    if (throng_command_names_units(command.kind))
        roll_units(dice, world, &command);
    if (command.kind == THRONG_COMMAND_SPAWN)
        roll_spawn(dice, &map, &command.spawn);
    else if (command.kind == THRONG_COMMAND_ORDER)
        roll_order(dice, world, &command);
    else if (command.kind == THRONG_COMMAND_TELEPORT)
        command.vector = roll_point(dice, &map);
    else if (command.kind == THRONG_COMMAND_IMPULSE || command.kind == THRONG_COMMAND_SET_VELOCITY)
        command.vector = roll_vector(dice);
    else if (command.kind == THRONG_COMMAND_SCALE_SPEED)
        command.scale = roll_float(dice, 3.0f);
    else if (command.kind == THRONG_COMMAND_SET_USER_DATA)
        command.user_data = scramble((uint64_t)dice_roll(dice, 256));
    else if (command.kind == THRONG_COMMAND_BUILD)
        roll_build(dice, &map, &command.build);
    else if (command.kind == THRONG_COMMAND_DEMOLISH)
        command.building = roll_building(dice, world);
    else if (command.kind == THRONG_COMMAND_SET_SETTINGS)
        roll_settings(dice, &command.settings);
    else if (command.kind > THRONG_COMMAND_SET_SURFACE)
        roll_feature(dice, world, &command);
    else if (command.kind >= THRONG_COMMAND_CHANGE && command.kind != THRONG_COMMAND_SET_SURFACE)
        roll_change(dice, &map, &command);
    else if (command.kind != THRONG_COMMAND_REMOVE)
        roll_ground_command(dice, &map, &command);
    return command;
}
