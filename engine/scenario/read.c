// The top level of a scenario, and its expectations.
#include "engine/scenario/reader.h"
#include "engine/scenario/write.h"

static void read_conditions(const struct scenario_reader *reader, struct field object,
                            struct expectation *expectation) {
    struct field inside = field_get(object, "inside"), resting = field_get(object, "resting");
    struct field near = field_get(object, "near"), within = field_get(object, "within");
    expectation->ended = field_choice_or(field_get(object, "ended"), END_REASON_NAMES, NOT_GIVEN);
    expectation->activity = field_choice_or(field_get(object, "activity"), ACTIVITY_NAMES, NOT_GIVEN);
    expectation->resting = field_present(resting) ? field_bool(resting) : NOT_GIVEN;
    expectation->max_overlap = field_float_or(field_get(object, "max_overlap"), 0.0f, 1.0f, NOT_GIVEN);
    expectation->level = field_int_or(field_get(object, "level"), 0, THRONG_MAX_LEVELS - 1, NOT_GIVEN);
    expectation->has_inside = field_present(inside);
    if (expectation->has_inside)
        expectation->inside = read_area(reader, inside);
    expectation->within = NOT_GIVEN;
    if (field_present(near) || field_present(within)) {
        expectation->near = read_point(reader, near);
        expectation->within = field_float(within, 0.0f, THRONG_MAX_COORDINATE);
    }
}

static struct expectation read_expectation(const struct scenario_reader *reader, struct field object) {
    struct expectation expectation = {0};
    if (field_present(field_get(object, "building"))) {
        field_check_keys(object, (const char *[]){"tick", "since", "building", "standing", NULL});
        expectation.building = read_name(reader, field_get(object, "building"));
        expectation.standing = field_bool(field_get(object, "standing"));
    } else {
        field_check_keys(object, (const char *[]){"tick", "since", "group", "units", "at_least", "at_most",
                                                  "ended", "activity", "resting", "inside", "near", "within",
                                                  "level", "max_overlap", NULL});
        expectation.units = read_selection(reader, object);
        expectation.at_least = field_int_or(field_get(object, "at_least"), 0, MAX_SPAWNED, NOT_GIVEN);
        expectation.at_most = field_int_or(field_get(object, "at_most"), 0, MAX_SPAWNED, NOT_GIVEN);
        read_conditions(reader, object, &expectation);
    }
    int last = reader->scenario->ticks;
    expectation.tick = field_int_or(field_get(object, "tick"), 0, last, last);
    expectation.since = field_int_or(field_get(object, "since"), 0, expectation.tick, expectation.tick);
    return expectation;
}

static void read_expectations(const struct scenario_reader *reader) {
    struct field expect = field_get(reader->root, "expect");
    int count = field_count_or_zero(expect, MAX_EXPECTATIONS);
    for (int i = 0; i < count; i++) {
        struct expectation expectation = read_expectation(reader, field_item(expect, i));
        list_push(&reader->scenario->expectations, expectation);
    }
}

static void add_place(json_t *places, const char *name, json_t *place) {
    if (!json_object_get(places, name))
        json_object_set_new(places, name, json_array());
    json_array_append_new(json_object_get(places, name), place);
}

json_t *places_of_map(const struct map *map) {
    json_t *places = allocated(json_object());
    for (int i = 0; i < map->place_count; i++)
        add_place(places, map->places[i].name, json_of_area(map->places[i].area));
    if (map->checkpoint_count > 0)
        json_object_set_new(places, "checkpoints", json_of_points(map->checkpoints, map->checkpoint_count));
    return places;
}

// The scenario's own places hide the map's.
static void adopt_places(struct scenario *scenario, struct field root, const struct map *map) {
    struct field own = field_get(root, "places");
    if (field_present(own) && !field_require_object(own))
        return;
    scenario->places = map ? places_of_map(map) : allocated(json_object());
    json_object_update(scenario->places, own.value);
    json_object_set(root.value, "places", scenario->places);
}

bool scenario_find_place(const struct scenario *scenario, const char *file, const char *name,
                         throng_vec2 *centre, struct input_error *error) {
    struct document document = {allocated(json_pack("{sO*}", "places", scenario->places)), file, error};
    struct field wanted = {.document = &document, .value = allocated(json_string_nocheck(name))};
    *centre = read_point(&(struct scenario_reader){.root = document_root(&document)}, wanted);
    json_decref(wanted.value);
    json_decref(document.root);
    return document_ok(&document);
}

// A later version may have keys that this one lacks, so the version is judged first.
static bool check_outline(struct field root) {
    struct field version = field_get(root, "version");
    if (json_number_value(version.value) > SCENARIO_VERSION)
        field_fail(version,
                   "this release reads up to version %d, and the file is newer; upgrade Throng to read it",
                   SCENARIO_VERSION);
    field_check_keys(root, (const char *[]){"$schema", "version", "description", "seed", "tick_rate", "ticks",
                                            "map", "settings", "classes", "numbering", "types", "places",
                                            "keep_open", "commands", "expect", NULL});
    field_string_or(field_get(root, "$schema"), "");
    field_int(version, 1, SCENARIO_VERSION);
    return document_ok(root.document);
}

static uint64_t read_seed(struct field root) {
    struct field seed = field_get(root, "seed");
    return field_present(seed) ? (uint64_t)field_integer(seed, INT64_MIN, INT64_MAX) : 0;
}

static void read_heading(struct scenario *scenario, struct field root) {
    throng_world_def defaults = throng_default_world_def();
    scenario->description =
        pool_copy_text(&scenario->pool, field_string_or(field_get(root, "description"), ""));
    scenario->ticks = field_int(field_get(root, "ticks"), 0, MAX_TICK);
    scenario->tick_rate =
        field_int_or(field_get(root, "tick_rate"), 1, THRONG_MAX_TICK_RATE, defaults.tick_rate);
    scenario->seed = read_seed(root);
    scenario->settings = defaults.settings;
    if (field_present(field_get(root, "settings")))
        read_properties(field_get(root, "settings"), SETTING_PROPERTIES, &scenario->settings);
}

static bool read_script(struct scenario_reader reader) {
    struct scenario *scenario = reader.scenario;
    const struct document *document = reader.root.document;
    if (!check_outline(reader.root))
        return false;
    read_heading(scenario, reader.root);
    adopt_places(scenario, reader.root, reader.map);
    check_places(&reader);
    read_classes(&reader);
    check_types(&reader);
    scenario->keep_open =
        read_routes(&reader, field_get(reader.root, "keep_open"), &scenario->keep_open_count);
    read_commands(&reader);
    read_expectations(&reader);
    if (document_ok(document))
        plan_timeline(&reader);
    if (document_ok(document))
        scenario->script = allocated(json_dumps(document->root, JSON_COMPACT));
    else
        scenario_free(scenario);
    return document_ok(document);
}

bool scenario_read_script(struct scenario *scenario, const struct document *document, const struct map *map) {
    *scenario = (struct scenario){.names = {map->surface_names, name_table_create(DEFAULT_CLASS)}};
    return read_script(
        (struct scenario_reader){scenario, document_root(document), map->width, map->height, map});
}

bool scenario_resume_script(struct scenario *scenario, const struct document *document,
                            throng_world_info world, const struct ground_names *names) {
    *scenario = (struct scenario){.names = *names};
    return read_script(
        (struct scenario_reader){scenario, document_root(document), world.width, world.height, NULL});
}

bool scenario_read(struct scenario *scenario, struct map *map, const struct document *document,
                   const struct map_options *options) {
    struct field root = document_root(document);
    if (!check_outline(root))
        return false;
    read_map(root, read_seed(root), options, map);
    json_object_del(document->root, "map");
    if (document_ok(document) && scenario_read_script(scenario, document, map)) {
        map_warn_of_surfaces(map, document->name, scenario->surfaces_in_classes, &scenario->names.surfaces,
                             options);
        return true;
    }
    map_free(map);
    return false;
}

void scenario_free(struct scenario *scenario) {
    free(scenario->classes.items);
    free(scenario->actions.items);
    free(scenario->cues.items);
    free(scenario->expectations.items);
    free(scenario->script);
    json_decref(scenario->places);
    pool_free(&scenario->pool);
    *scenario = (struct scenario){0};
}
