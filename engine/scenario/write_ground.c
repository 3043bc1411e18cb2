#include "engine/scenario/write_ground.h"

#include "engine/scenario/vocabulary.h"
#include "engine/scenario/write_values.h"
#include "engine/support/numbers.h"

json_t *json_of_class(const throng_class_def *def, struct ground_names *names) {
    json_t *object = allocated(json_object());
    for (int surface = 0; surface < THRONG_MAX_SURFACES; surface++) {
        int cost = def->costs[surface], slowdown = def->slowdowns[surface];
        if (slowdown > 0)
            set_key(
                object, name_of_surface(names, surface),
                json_pack("{siso}", "cost", cost, "speed", json_of_float((float)(100 - slowdown) / 100.0f)));
        else if (cost != THRONG_BLOCKED)
            set_key(object, name_of_surface(names, surface), json_integer(cost));
    }
    return object;
}

static json_t *json_of_names(const struct name_table *table) {
    json_t *list = json_array();
    for (int number = 1; number < table->count; number++)
        json_array_append_new(list, json_string(table->names[number]));
    return list;
}

json_t *json_of_numbering(const struct ground_names *names) {
    if (names->surfaces.count <= 1 && names->classes.count <= 1)
        return NULL;
    return json_pack("{soso}", "surfaces", json_of_names(&names->surfaces), "classes",
                     json_of_names(&names->classes));
}

static json_t *json_of_teams(uint64_t teams) {
    json_t *list = json_array();
    for (int team = 0; team < THRONG_MAX_TEAMS; team++)
        if (teams >> team & 1)
            json_array_append_new(list, json_integer(team));
    return list;
}

static void write_flags(json_t *object, const char *key, uint32_t flags, const char *const *names) {
    if (flags == 0)
        return;
    json_t *list = json_array();
    for (int i = 0; names[i]; i++)
        if (flags >> i & 1)
            json_array_append_new(list, json_string(names[i]));
    set_key(object, key, list);
}

static void write_walker(json_t *object, throng_walker walker, struct ground_names *names) {
    json_t *keys = allocated(json_object());
    if (walker.movement_class != 0)
        set_key(keys, "class", json_string(name_of_class(names, walker.movement_class)));
    set_unless_zero(keys, "team", walker.team);
    set_unless_zero(keys, "from_level", walker.from_level);
    set_unless_zero(keys, "to_level", walker.to_level);
    if (json_object_size(keys) > 0)
        json_object_set(object, "keep_open_for", keys);
    json_decref(keys);
}

static void write_build(json_t *object, const struct action *action, struct ground_names *names) {
    const throng_building_def *build = &action->command.build;
    if (build->polygon_count > 0)
        set_key(object, "polygon", json_of_points(build->polygon, build->polygon_count));
    else
        set_key(object, "rect", json_of_rect(build->rect));
    if (build->open_to != 0)
        set_key(object, "open_to", json_of_teams(build->open_to));
    if (action->stats.has_team)
        set_key(object, "team", json_integer(action->stats.team));
    if (action->stats.health > 0.0f)
        set_key(object, "health", json_of_float(action->stats.health));
    if (build->keep_open_count > 0) {
        set_key(object, "keep_open", json_of_routes(build->keep_open, build->keep_open_count));
        write_walker(object, build->walker, names);
    }
    set_if_true(object, "keep_units_connected", build->keep_units_connected);
    write_flags(object, "refuse_on", build->refusals, REFUSAL_NAMES);
}

static void write_link(json_t *object, const throng_link_def *link, struct ground_names *names) {
    set_key(object, "from", json_of_point(link->from));
    set_key(object, "to", json_of_point(link->to));
    set_unless_zero(object, "from_level", link->from_level);
    set_unless_zero(object, "to_level", link->to_level);
    set_key(object, "seconds", json_of_float(link->seconds));
    set_key(object, "reach", json_of_float(link->reach));
    set_if_true(object, "both_ways", link->both_ways);
    if (link->classes == throng_default_link_def().classes)
        return;
    json_t *classes = json_array();
    for (int number = 0; number < THRONG_MAX_CLASSES; number++)
        if (link->classes >> number & 1)
            json_array_append_new(classes, json_string(name_of_class(names, number)));
    set_key(object, "classes", classes);
}

static void write_deck(json_t *object, const throng_deck_def *deck, struct ground_names *names) {
    set_key(object, "rect", json_of_rect(deck->rect));
    set_key(object, "level", json_integer(deck->level));
    write_flags(object, "ends", deck->ends, SIDE_NAMES);
    if (deck->surface != 0)
        set_key(object, "surface", json_string(name_of_surface(names, deck->surface)));
}

static void write_paint(json_t *object, const throng_command *command, struct ground_names *names) {
    int value = command->paint.value;
    set_key(object, "rect", json_of_rect(command->paint.rect));
    set_key(object, verb_of(command)->keys[1],
            command->kind == THRONG_COMMAND_SET_SURFACE ? json_string(name_of_surface(names, value))
                                                        : json_integer(value));
}

bool write_ground_command(json_t *object, const struct action *action, struct ground_names *names) {
    const throng_command *command = &action->command;
    if (command_names_structure(command->kind))
        set_key(object, "name", json_string(action->name));
    switch (command->kind) {
    case THRONG_COMMAND_BUILD:
        write_build(object, action, names);
        return true;
    case THRONG_COMMAND_SET_GATE:
        set_key(object, "open_to", json_of_teams(command->gate.open_to));
        return true;
    case THRONG_COMMAND_ADD_LINK:
        write_link(object, &command->add_link, names);
        return true;
    case THRONG_COMMAND_ADD_DECK:
        write_deck(object, &command->add_deck, names);
        return true;
    case THRONG_COMMAND_SET_COST:
    case THRONG_COMMAND_SET_SLOWDOWN:
    case THRONG_COMMAND_SET_SURFACE:
        write_paint(object, command, names);
        return true;
    case THRONG_COMMAND_SET_CLASS:
        set_key(object, "class", json_string(name_of_class(names, command->movement_class.movement_class)));
        set_key(object, "surfaces", json_of_class(&command->movement_class, names));
        return true;
    default:
        return command->kind == THRONG_COMMAND_DEMOLISH;
    }
}
