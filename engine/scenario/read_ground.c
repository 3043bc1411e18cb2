// The commands that change the ground: buildings and gates, paint, classes, links and decks.
#include "engine/scenario/reader.h"

// The ranges that the public headers state.
static const float LONGEST_CROSSING = 3600.0f, LONGEST_REACH = 64.0f;
static const int MAX_SLOWDOWN = 99;

// A list may name one thing twice.
static const int MAX_LISTED = 1024;

static uint64_t read_teams(struct field list) {
    uint64_t teams = 0;
    for (int i = 0, count = field_count(list, 0, MAX_LISTED); i < count; i++)
        teams |= (uint64_t)1 << read_team(field_item(list, i), 0);
    return teams;
}

// Bit i is names[i].
static uint32_t read_flags(struct field list, const char *const *names) {
    uint32_t flags = 0;
    for (int i = 0, count = field_count_or_zero(list, MAX_LISTED); i < count; i++)
        flags |= 1u << field_choice(field_item(list, i), names);
    return flags;
}

static throng_rect read_rect(const struct scenario_reader *reader, struct field object) {
    return read_rect_on_map(field_get(object, "rect"), reader->width, reader->height);
}

static throng_walker read_walker(const struct scenario_reader *reader, struct field object) {
    if (!field_present(object))
        return (throng_walker){0};
    field_check_keys(object, (const char *[]){"class", "team", "from_level", "to_level", NULL});
    throng_walker walker = {.movement_class = read_class(reader, field_get(object, "class"))};
    walker.team = (uint8_t)read_team(field_get(object, "team"), 0);
    walker.from_level = (uint8_t)read_level(field_get(object, "from_level"));
    walker.to_level = (uint8_t)read_level(field_get(object, "to_level"));
    return walker;
}

// "keep_open": true stands for the scenario's own routes.
static void read_conditions(const struct scenario_reader *reader, struct field object,
                            throng_building_def *build) {
    struct field keep_open = field_get(object, "keep_open"), walker = field_get(object, "keep_open_for");
    build->refusals = (uint8_t)read_flags(field_get(object, "refuse_on"), REFUSAL_NAMES);
    build->keep_units_connected = field_bool_or(field_get(object, "keep_units_connected"), false);
    if (json_is_true(keep_open.value)) {
        build->keep_open = reader->scenario->keep_open;
        build->keep_open_count = reader->scenario->keep_open_count;
        if (build->keep_open_count == 0)
            field_fail(keep_open, "is true, but the scenario has no \"keep_open\" routes of its own");
    } else if (field_present(keep_open) && !json_is_false(keep_open.value)) {
        build->keep_open = read_routes(reader, keep_open, &build->keep_open_count);
    }
    build->walker = read_walker(reader, walker);
    if (field_present(walker) && !field_present(keep_open))
        field_fail(walker, "needs a \"keep_open\" beside it");
}

static void read_outline(const struct scenario_reader *reader, struct field object,
                         throng_building_def *build) {
    if (read_either(object, "rect", "polygon")) {
        build->rect = read_rect(reader, object);
        return;
    }
    struct field polygon = field_get(object, "polygon");
    int32_t count;
    build->polygon = read_points_on_map(reader, polygon, 3, THRONG_MAX_CORNERS, &count);
    build->polygon_count = (uint8_t)count;
    if (count < 3)
        field_fail(polygon, "needs at least 3 corners");
}

static void read_build(const struct scenario_reader *reader, struct field object, struct action *action) {
    action->stats.health = field_float_or(field_get(object, "health"), MIN_HEALTH, (float)MAX_HEALTH, 0.0f);
    action->stats.has_team = field_present(field_get(object, "team"));
    action->stats.team = (uint8_t)read_team(field_get(object, "team"), 0);
    read_outline(reader, object, &action->command.build);
    read_conditions(reader, object, &action->command.build);
    if (field_present(field_get(object, "open_to")))
        action->command.build.open_to = read_teams(field_get(object, "open_to"));
}

static void read_link(const struct scenario_reader *reader, struct field object, throng_link_def *link) {
    link->from = read_point_on_map(reader, field_get(object, "from"));
    link->to = read_point_on_map(reader, field_get(object, "to"));
    link->from_level = read_level(field_get(object, "from_level"));
    link->to_level = read_level(field_get(object, "to_level"));
    link->seconds = field_float_or(field_get(object, "seconds"), 0.0f, LONGEST_CROSSING, link->seconds);
    link->reach = field_float_or(field_get(object, "reach"), 0.0f, LONGEST_REACH, link->reach);
    link->both_ways = field_bool_or(field_get(object, "both_ways"), false);
    struct field classes = field_get(object, "classes");
    if (field_present(classes))
        link->classes = 0;
    for (int i = 0, count = field_count_or_zero(classes, MAX_LISTED); i < count; i++)
        link->classes |= 1u << read_class(reader, field_item(classes, i));
}

static void read_deck(const struct scenario_reader *reader, struct field object, throng_deck_def *deck) {
    deck->rect = read_rect(reader, object);
    deck->level = field_int_or(field_get(object, "level"), 1, THRONG_MAX_LEVELS - 1, deck->level);
    deck->ends = read_flags(field_get(object, "ends"), SIDE_NAMES);
    deck->surface = read_surface(reader, field_get(object, "surface"));
}

static throng_paint_def read_paint(const struct scenario_reader *reader, struct field object,
                                   throng_command_kind kind) {
    throng_paint_def paint = {.rect = read_rect(reader, object)};
    if (kind == THRONG_COMMAND_SET_COST) {
        paint.value = field_int(field_get(object, "cost"), 0, THRONG_BLOCKED);
    } else if (kind == THRONG_COMMAND_SET_SLOWDOWN) {
        paint.value = field_int(field_get(object, "percent"), 0, MAX_SLOWDOWN);
    } else {
        field_string(field_get(object, "surface"));
        paint.value = read_surface(reader, field_get(object, "surface"));
    }
    return paint;
}

static throng_class_def read_new_class(const struct scenario_reader *reader, struct field object) {
    field_string(field_get(object, "class"));
    int movement_class = read_class(reader, field_get(object, "class"));
    return read_class_def(reader, field_get(object, "surfaces"), movement_class);
}

bool read_ground_command(const struct scenario_reader *reader, struct field object, struct action *action) {
    throng_command *command = &action->command;
    if (command_names_structure(command->kind))
        action->name = read_name(reader, field_get(object, "name"));
    switch (command->kind) {
    case THRONG_COMMAND_BUILD:
        read_build(reader, object, action);
        return true;
    case THRONG_COMMAND_SET_GATE:
        command->gate.open_to = read_teams(field_get(object, "open_to"));
        return true;
    case THRONG_COMMAND_ADD_LINK:
        read_link(reader, object, &command->add_link);
        return true;
    case THRONG_COMMAND_ADD_DECK:
        read_deck(reader, object, &command->add_deck);
        return true;
    case THRONG_COMMAND_SET_COST:
    case THRONG_COMMAND_SET_SLOWDOWN:
    case THRONG_COMMAND_SET_SURFACE:
        command->paint = read_paint(reader, object, command->kind);
        return true;
    case THRONG_COMMAND_SET_CLASS:
        command->movement_class = read_new_class(reader, object);
        return true;
    default:
        return command->kind == THRONG_COMMAND_DEMOLISH;
    }
}
