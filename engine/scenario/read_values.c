// The values that commands and expectations are made of: places, names, selections and properties.
#include "engine/scenario/reader.h"

#include <stdio.h>
#include <string.h>

enum {
    AREA_LENGTH = 4,
    MAX_PROPERTIES = 32
};

void suggest_name(struct field field, const char *name, json_t *known) {
    const char **names = allocate(json_object_size(known) + 1, sizeof *names);
    int count = 0;
    for (void *at = json_object_iter(known); at; at = json_object_iter_next(known, at))
        names[count++] = json_object_iter_key(at);
    if (count > 0)
        explain_choices(field.document->error, name, names);
    free(names);
}

void fail_unknown_name(struct field field, const char *what, const char *name, json_t *known) {
    if (!document_ok(field.document))
        return;
    field_fail(field, "there is no %s called \"%s\"", what, name);
    suggest_name(field, name, known);
}

bool read_either(struct field object, const char *first, const char *second) {
    bool has_first = field_present(field_get(object, first));
    if (!has_first && !field_present(field_get(object, second)))
        field_fail(object, "needs \"%s\" or \"%s\"", first, second);
    refuse_together(object, first, second);
    return has_first;
}

void refuse_together(struct field object, const char *first, const char *second) {
    if (field_present(field_get(object, first)) && field_present(field_get(object, second)))
        field_fail(object, "takes \"%s\" or \"%s\", but not both", first, second);
}

// One point or area, as against a list of them.
static bool is_single(struct field field) {
    return json_is_number(json_array_get(field.value, 0));
}

// A list of places, or one that stands for a list of itself.
struct place_list {
    struct field field;
    bool single;
    int count;
};

static struct field place_at(struct place_list list, int index) {
    return list.single ? list.field : field_item(list.field, index);
}

static struct place_list list_as_written(struct field field, int fewest, int most) {
    bool single = is_single(field);
    return (struct place_list){field, single, single ? 1 : field_count(field, fewest, most)};
}

// All the places of a name, or with "name[2]" the third.
static struct place_list list_by_name(const struct scenario_reader *reader, struct field field) {
    struct field places = field_get(reader->root, "places");
    const char *name = field_string(field), *bracket = strrchr(name, '[');
    if (json_object_get(places.value, name))
        return list_as_written(field_get(places, name), 1, THRONG_MAX_UNITS);
    char stem[MAX_NAME_BYTES + 1], *end = NULL;
    snprintf(stem, sizeof stem, "%.*s", (int)(bracket ? (size_t)(bracket - name) : strlen(name)), name);
    long index = bracket ? strtol(bracket + 1, &end, 10) : 0;
    void *entry = json_object_iter_at(places.value, stem);
    if (!entry || !end || end == bracket + 1 || strcmp(end, "]") != 0) {
        fail_unknown_name(field, "place", name, places.value);
        return (struct place_list){.field = field};
    }
    struct place_list all =
        list_as_written(field_get(places, json_object_iter_key(entry)), 1, THRONG_MAX_UNITS);
    if (index >= 0 && index < all.count)
        return (struct place_list){place_at(all, (int)index), true, 1};
    field_fail(field, "the places called \"%s\" are numbered from 0 to %d", stem, all.count - 1);
    return (struct place_list){.field = field};
}

// A point is an area of no size.
static throng_area point_or_area(struct field field) {
    if (json_array_size(field.value) == AREA_LENGTH)
        return field_area(field);
    throng_vec2 point = field_point(field);
    return (throng_area){point.x, point.y, 0.0f, 0.0f};
}

static throng_area first_place(const struct scenario_reader *reader, struct field name) {
    struct place_list list = list_by_name(reader, name);
    return list.count > 0 ? point_or_area(place_at(list, 0)) : (throng_area){0};
}

static throng_vec2 centre_of(throng_area area) {
    return (throng_vec2){area.x + area.width / 2.0f, area.y + area.height / 2.0f};
}

void check_places(const struct scenario_reader *reader) {
    struct field places = field_get(reader->root, "places");
    if (!field_present(places) || !field_require_object(places))
        return;
    for (void *at = json_object_iter(places.value); at; at = json_object_iter_next(places.value, at)) {
        struct place_list list =
            list_as_written(field_get(places, json_object_iter_key(at)), 1, THRONG_MAX_UNITS);
        for (int i = 0; i < list.count; i++)
            point_or_area(place_at(list, i));
    }
}

throng_vec2 read_point(const struct scenario_reader *reader, struct field field) {
    return json_is_string(field.value) ? centre_of(first_place(reader, field)) : field_point(field);
}

throng_area read_area(const struct scenario_reader *reader, struct field field) {
    return json_is_string(field.value) ? first_place(reader, field) : field_area(field);
}

static struct place_list read_list(const struct scenario_reader *reader, struct field field, int fewest,
                                   int most) {
    if (!json_is_string(field.value))
        return list_as_written(field, fewest, most);
    struct place_list list = list_by_name(reader, field);
    if (list.count > most) {
        field_fail(field, "names %d places, and at most %d are allowed here", list.count, most);
        list.count = 0;
    }
    return list;
}

throng_vec2 *read_points(const struct scenario_reader *reader, struct field field, int fewest, int most,
                         int32_t *count) {
    struct place_list list = read_list(reader, field, fewest, most);
    throng_vec2 *points = pool_allocate(&reader->scenario->pool, list.count, sizeof *points);
    for (int i = 0; i < list.count; i++)
        points[i] = json_is_string(field.value) ? centre_of(point_or_area(place_at(list, i)))
                                                : read_point(reader, place_at(list, i));
    *count = list.count;
    return points;
}

static void require_on_map(const struct scenario_reader *reader, struct field field, throng_vec2 point) {
    if (point.x < 0.0f || point.y < 0.0f || point.x > (float)reader->width || point.y > (float)reader->height)
        field_fail(field, "[%g, %g] is off the map, which is %d by %d cells", (double)point.x,
                   (double)point.y, reader->width, reader->height);
}

int read_team(struct field field, int fallback) {
    return field_int_or(field, 0, THRONG_MAX_TEAMS - 1, fallback);
}

throng_vec2 read_point_on_map(const struct scenario_reader *reader, struct field field) {
    throng_vec2 point = read_point(reader, field);
    require_on_map(reader, field, point);
    return point;
}

throng_vec2 *read_points_on_map(const struct scenario_reader *reader, struct field field, int fewest,
                                int most, int32_t *count) {
    throng_vec2 *points = read_points(reader, field, fewest, most, count);
    bool listed = json_is_array(field.value) && !is_single(field);
    for (int i = 0; i < *count; i++)
        require_on_map(reader, listed ? field_item(field, i) : field, points[i]);
    return points;
}

int read_level(struct field field) {
    return field_int_or(field, 0, THRONG_MAX_LEVELS - 1, 0);
}

throng_area *read_areas(const struct scenario_reader *reader, struct field field, int32_t *count) {
    struct place_list list = read_list(reader, field, 1, THRONG_MAX_POINTS);
    throng_area *areas = pool_allocate(&reader->scenario->pool, list.count, sizeof *areas);
    for (int i = 0; i < list.count; i++) {
        struct field item = place_at(list, i);
        areas[i] = json_is_string(item.value) ? first_place(reader, item) : point_or_area(item);
    }
    *count = list.count;
    return areas;
}

throng_route *read_routes(const struct scenario_reader *reader, struct field field, int32_t *count) {
    *count = field_count_or_zero(field, THRONG_MAX_POINTS);
    throng_route *routes = pool_allocate(&reader->scenario->pool, *count, sizeof *routes);
    for (int i = 0; i < *count; i++) {
        struct field route = field_item(field, i);
        field_check_keys(route, (const char *[]){"from", "to", "radius", NULL});
        routes[i].from = read_point(reader, field_get(route, "from"));
        routes[i].to = read_point(reader, field_get(route, "to"));
        routes[i].radius = field_float_or(field_get(route, "radius"), 0.0f, THRONG_MAX_RADIUS,
                                          throng_default_unit_def().radius);
    }
    return routes;
}

const char *read_name(const struct scenario_reader *reader, struct field field) {
    const char *name = field_string(field);
    if (name[0] == '\0' || strlen(name) > MAX_NAME_BYTES)
        field_fail(field, "a name takes from 1 to %d bytes", MAX_NAME_BYTES);
    return pool_copy_text(&reader->scenario->pool, name);
}

throng_rect read_rect_on_map(struct field field, int width, int height) {
    throng_rect rect = field_rect(field);
    if (rect.x < 0 || rect.y < 0 || rect.width > width - rect.x || rect.height > height - rect.y)
        field_fail(field, "[%d, %d, %d, %d] does not lie within the map, which is %d by %d cells", rect.x,
                   rect.y, rect.width, rect.height, width, height);
    return rect;
}

throng_vec2 read_facing(struct field field) {
    return field_present(field) ? field_point(field) : (throng_vec2){0};
}

struct selection read_selection(const struct scenario_reader *reader, struct field object) {
    struct selection selection = {0};
    struct pool *pool = &reader->scenario->pool;
    if (read_either(object, "group", "units")) {
        struct field group = field_get(object, "group");
        bool several = json_is_array(group.value);
        selection.group_count = several ? field_count(group, 1, MAX_COMMANDS) : 1;
        selection.groups = pool_allocate(pool, selection.group_count, sizeof *selection.groups);
        for (int i = 0; i < selection.group_count; i++)
            selection.groups[i] = read_name(reader, several ? field_item(group, i) : group);
    } else {
        struct field units = field_get(object, "units");
        selection.number_count = field_count(units, 1, THRONG_MAX_UNITS);
        selection.numbers = pool_allocate(pool, selection.number_count, sizeof *selection.numbers);
        for (int i = 0; i < selection.number_count; i++)
            selection.numbers[i] = field_int(field_item(units, i), 0, MAX_SPAWNED - 1);
    }
    return selection;
}

struct selection read_target(const struct scenario_reader *reader, struct field field) {
    struct pool *pool = &reader->scenario->pool;
    struct selection target = {0};
    if (json_is_number(field.value)) {
        target.numbers = pool_allocate(pool, 1, sizeof *target.numbers);
        target.numbers[target.number_count++] = field_int(field, 0, MAX_SPAWNED - 1);
    } else {
        target.groups = pool_allocate(pool, 1, sizeof *target.groups);
        target.groups[target.group_count++] = read_name(reader, field);
    }
    return target;
}

static void read_property(struct field field, const struct property *property, void *place) {
    switch (property->type) {
    case PROPERTY_FLOAT:
        *(float *)place = field_float(field, (float)property->low, (float)property->high);
        break;
    case PROPERTY_INT:
        *(int32_t *)place = field_int(field, (int)property->low, (int)property->high);
        break;
    case PROPERTY_BOOL:
        *(bool *)place = field_bool(field);
        break;
    case PROPERTY_CHOICE:
        *(int32_t *)place = field_choice(field, property->choices);
        break;
    case PROPERTY_TEXT:
        *(const char **)place = field_string(field);
        break;
    case PROPERTY_WEIGHT:
        *(uint8_t *)place = THRONG_WEIGHT(field_float(field, (float)property->low, (float)property->high));
        break;
    case PROPERTY_BYTE_CHOICE:
        *(uint8_t *)place = (uint8_t)field_choice(field, property->choices);
        break;
    }
}

uint32_t read_properties(struct field object, const struct property *properties, void *target) {
    const char *keys[MAX_PROPERTIES + 1] = {0};
    for (int i = 0; properties[i].name; i++)
        keys[i] = properties[i].name;
    field_check_keys(object, keys);
    uint32_t given = 0;
    for (int i = 0; properties[i].name; i++) {
        struct field field = field_get(object, properties[i].name);
        if (field_present(field)) {
            read_property(field, &properties[i], (char *)target + properties[i].offset);
            given |= 1u << i;
        }
    }
    return given;
}
