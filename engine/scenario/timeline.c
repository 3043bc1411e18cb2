// Puts a scenario's commands in the order of time, and follows its groups and structures through them,
// so that a wrong name is refused before anything runs.
#include "engine/scenario/reader.h"

#include <string.h>

// What exists at one moment.
struct census {
    json_t *group_sizes, *standing, *ever_built; // objects, by name; `standing` says what each is
    bool map_unknown; // as in a save, so that a name may be that of one of the map's bridges
    const struct name_table *class_names;
    uint32_t classes; // a bit for each that is defined
    int64_t spawned;
    int newest;
};

static int compare_cues(const void *a, const void *b) {
    const struct cue *first = a, *second = b;
    return first->tick != second->tick ? first->tick - second->tick : first->action - second->action;
}

static struct field field_of(const struct scenario_reader *reader, const struct action *action) {
    struct field command = field_item(field_get(reader->root, "commands"), action->index);
    return action->units.newest ? field_get(command, "order") : command;
}

static void lay_out_cues(const struct scenario_reader *reader) {
    struct scenario *scenario = reader->scenario;
    for (int i = 0; i < scenario->actions.count; i++) {
        const struct action *action = &scenario->actions.items[i];
        if (action->repeat > MAX_CUES - scenario->cues.count) {
            field_fail(field_of(reader, action), "with their repeats, the commands pass the limit of %d",
                       MAX_CUES);
            return;
        }
        for (int turn = 0; turn < action->repeat; turn++)
            list_push(&scenario->cues, (struct cue){action->tick + turn * action->every, i});
    }
    if (scenario->cues.count > 0)
        qsort(scenario->cues.items, (size_t)scenario->cues.count, sizeof(struct cue), compare_cues);
}

static int64_t size_of_group(const struct census *census, const char *name) {
    return json_integer_value(json_object_get(census->group_sizes, name));
}

static void require_name(struct field field, const char *what, const char *name, json_t *known, int tick) {
    if (json_object_get(known, name) || !document_ok(field.document))
        return;
    field_fail(field, "at tick %d there is no %s called \"%s\"", tick, what, name);
    suggest_name(field, name, known);
}

// Gives how many units it takes in, the removed ones too.
static int64_t check_selection(const struct census *census, const struct selection *selection,
                               struct field groups, struct field numbers, int tick) {
    int64_t count = selection->newest ? census->newest : selection->number_count;
    for (int i = 0; i < selection->group_count; i++) {
        require_name(groups, "group", selection->groups[i], census->group_sizes, tick);
        count += size_of_group(census, selection->groups[i]);
    }
    for (int i = 0; i < selection->number_count; i++)
        if (selection->numbers[i] >= census->spawned)
            field_fail(numbers, "there is no unit %d at tick %d: %d have been spawned, numbered from 0",
                       selection->numbers[i], tick, (int)census->spawned);
    if (count > MAX_SPAWNED)
        field_fail(groups, "names more than %d units", MAX_SPAWNED);
    return count;
}

static int64_t check_units(const struct census *census, const struct selection *units, struct field object,
                           int tick) {
    return check_selection(census, units, field_get(object, "group"), field_get(object, "units"), tick);
}

static void count_spawn(struct census *census, const struct action *action, struct field object) {
    census->newest = action->command.spawn.count;
    census->spawned += census->newest;
    json_object_set_new(census->group_sizes, action->name,
                        json_integer(size_of_group(census, action->name) + census->newest));
    if (census->spawned > MAX_SPAWNED)
        field_fail(object, "a scenario may spawn at most %d units in all", MAX_SPAWNED);
}

static void count_structure(struct census *census, const char *name, const char *noun) {
    json_object_set_new(census->standing, name, json_string(noun));
    json_object_set_new(census->ever_built, name, json_true());
}

// "building", "link" or "deck"; or null.
static const char *what_stands(const struct census *census, const char *name) {
    return json_string_value(json_object_get(census->standing, name));
}

static void count_build(struct census *census, const struct action *action, struct field object, int tick) {
    if (what_stands(census, action->name))
        field_fail(field_get(object, "name"), "a %s called \"%s\" already stands at tick %d",
                   what_stands(census, action->name), action->name, tick);
    bool is_building = action->command.kind == THRONG_COMMAND_BUILD;
    count_structure(census, action->name, is_building ? "building" : verb_of(&action->command)->name);
}

static void count_demolition(struct census *census, const char *name, struct field field, int tick) {
    if (!census->map_unknown)
        require_name(field, "standing building, link or deck", name, census->standing, tick);
    json_object_del(census->standing, name);
}

static void require_building(const struct census *census, const char *name, struct field field, int tick) {
    const char *noun = what_stands(census, name);
    require_name(field, "standing building", name, census->standing, tick);
    if (noun && strcmp(noun, "building") != 0)
        field_fail(field, "\"%s\" is a %s, and this needs a building", name, noun);
}

static void check_target(const struct census *census, const struct action *action, struct field object,
                         int tick) {
    check_selection(census, &action->target, field_get(object, "target"), field_get(object, "target"), tick);
}

static void check_order(const struct census *census, const struct action *action, struct field object,
                        int tick) {
    const throng_order_def *order = &action->command.order;
    int64_t count = check_units(census, &action->units, object, tick);
    if (command_has_goal_for_each(&action->command) && order->point_count != count)
        field_fail(field_get(object, "each"), "has %d points for %d units; it needs one for each",
                   order->point_count, (int)count);
    check_target(census, action, object, tick);
    if (action->name)
        require_building(census, action->name, field_get(object, "building"), tick);
}

// The one that it needs to be defined.
static int class_used_by(const throng_command *command) {
    if (command->kind == THRONG_COMMAND_SPAWN)
        return command->spawn.unit.movement_class;
    if (command->kind == THRONG_COMMAND_CHANGE)
        return command->change.unit.movement_class;
    return command->kind == THRONG_COMMAND_BUILD ? command->build.walker.movement_class : 0;
}

// A class that only "numbering" names begins with its first "set_class".
static void follow_classes(struct census *census, const throng_command *command, struct field object,
                           int tick) {
    if (command->kind == THRONG_COMMAND_SET_CLASS)
        census->classes |= 1u << command->movement_class.movement_class;
    if (!(census->classes >> class_used_by(command) & 1))
        field_fail(object, "at tick %d there is no class called \"%s\"; add it to \"classes\"", tick,
                   census->class_names->names[class_used_by(command)]);
}

static void follow_cue(struct census *census, const struct action *action, struct field object, int tick) {
    follow_classes(census, &action->command, object, tick);
    switch (action->command.kind) {
    case THRONG_COMMAND_SPAWN:
        count_spawn(census, action, object);
        break;
    case THRONG_COMMAND_BUILD:
    case THRONG_COMMAND_ADD_LINK:
    case THRONG_COMMAND_ADD_DECK:
        count_build(census, action, object, tick);
        break;
    case THRONG_COMMAND_DEMOLISH:
        count_demolition(census, action->name, field_get(object, "name"), tick);
        break;
    case THRONG_COMMAND_SET_GATE:
        require_building(census, action->name, field_get(object, "name"), tick);
        break;
    case THRONG_COMMAND_ORDER:
        check_order(census, action, object, tick);
        break;
    default:
        check_units(census, &action->units, object, tick);
        check_target(census, action, object, tick);
    }
}

static void check_expectations(const struct scenario_reader *reader, const struct census *census) {
    const struct scenario *scenario = reader->scenario;
    for (int i = 0; i < scenario->expectations.count; i++) {
        const struct expectation *expectation = &scenario->expectations.items[i];
        struct field object = field_item(field_get(reader->root, "expect"), i);
        check_units(census, &expectation->units, object, expectation->tick);
        if (expectation->building && !census->map_unknown &&
            !json_object_get(census->ever_built, expectation->building))
            fail_unknown_name(field_get(object, "building"), "building", expectation->building,
                              census->ever_built);
    }
}

void plan_timeline(const struct scenario_reader *reader) {
    const struct scenario *scenario = reader->scenario;
    lay_out_cues(reader);
    struct census census = {.group_sizes = allocated(json_object()),
                            .standing = allocated(json_object()),
                            .ever_built = allocated(json_object()),
                            .map_unknown = !reader->map,
                            .class_names = &scenario->names.classes,
                            .classes = 1};
    for (int i = 0; i < scenario->classes.count; i++)
        census.classes |= 1u << scenario->classes.items[i].movement_class;
    for (int i = 0; reader->map && i < reader->map->bridges.count; i++)
        count_structure(&census, reader->map->bridges.items[i].name, "deck");
    for (int i = 0; i < scenario->cues.count && document_ok(reader->root.document); i++) {
        struct cue cue = scenario->cues.items[i];
        const struct action *action = &scenario->actions.items[cue.action];
        follow_cue(&census, action, field_of(reader, action), cue.tick);
    }
    check_expectations(reader, &census);
    json_decref(census.group_sizes);
    json_decref(census.standing);
    json_decref(census.ever_built);
}
