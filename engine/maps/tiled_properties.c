// The custom properties that mean something here: "collides", "cost", "surface", and a checkpoint's order. A
// game may use those names in its own way, so a value that does not fit is passed over with a warning.
#include "engine/maps/tiled.h"

#include <string.h>

enum {
    MAX_PROPERTIES = 1024 // of one owner
};

struct property {
    const char *name;
    struct field value;
};

struct properties {
    struct field list;
    int count, next;
    void *member; // the next, if the list is an object
};

static struct properties properties_of(struct field list) {
    size_t count = json_array_size(list.value) + json_object_size(list.value);
    if (count > MAX_PROPERTIES) {
        field_fail(list, "there are more properties than the limit of %d", MAX_PROPERTIES);
        count = 0;
    }
    return (struct properties){list, (int)count, 0, json_object_iter(list.value)};
}

static bool next_property(struct properties *properties, struct property *property) {
    if (properties->next == properties->count)
        return false;
    if (properties->member) {
        const char *name = json_object_iter_key(properties->member);
        *property = (struct property){name, field_get(properties->list, name)};
        properties->member = json_object_iter_next(properties->list.value, properties->member);
    } else {
        struct field item = field_item(properties->list, properties->next);
        *property = (struct property){field_string(field_get(item, "name")), field_get(item, "value")};
    }
    properties->next++;
    return true;
}

static struct field find_value(struct field list, const char *name) {
    struct properties properties = properties_of(list);
    for (struct property property; next_property(&properties, &property);)
        if (equal_ignoring_case(property.name, name))
            return property.value;
    return (struct field){.document = list.document};
}

// XML and old versions have only text.
static bool number_of(const json_t *value, double *number) {
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    *number = json_is_true(value) || equal_ignoring_case(text, "true") ? 1 : json_number_value(value);
    return json_is_number(value) || json_is_boolean(value) || equal_ignoring_case(text, "true") ||
           equal_ignoring_case(text, "false") || parse_number(text, number);
}

enum collision tiled_read_collision(struct level *level, struct field properties) {
    struct field collides = find_value(properties, "collides");
    double number;
    if (number_of(collides.value, &number))
        return number != 0 ? COLLISION_SOLID : COLLISION_OPEN;
    if (field_present(collides))
        level_warn(&level->files, collides,
                   "the property \"collides\" is passed over: it is not true or false");
    return COLLISION_UNSTATED;
}

// An empty text, which is the property's default, states nothing.
static const char *read_surface(struct level *level, struct field properties) {
    struct field surface = find_value(properties, "surface");
    const char *name = json_string_value(surface.value);
    double number;
    if (field_present(surface) && (!name || number_of(surface.value, &number))) {
        level_warn(&level->files, surface, "the property \"surface\" is passed over: it is not a name");
        return NULL;
    }
    return name && name[0] ? name : NULL;
}

struct ground tiled_read_ground(struct level *level, struct field properties) {
    struct ground ground = {.collision = tiled_read_collision(level, properties)};
    ground.surface = read_surface(level, properties);
    struct field cost = find_value(properties, "cost");
    double number;
    ground.has_cost =
        number_of(cost.value, &number) && number >= 0 && number <= THRONG_BLOCKED && number == floor(number);
    if (ground.has_cost)
        ground.cost = (uint8_t)number;
    else if (field_present(cost))
        level_warn(&level->files, cost,
                   "the property \"cost\" is passed over: it is not a whole number from 0 to %d",
                   THRONG_BLOCKED);
    if (ground.cost == THRONG_BLOCKED)
        ground.collision = COLLISION_SOLID;
    return ground;
}

static void offer_each(struct marker *marker, struct properties properties, size_t count) {
    for (struct property property; next_property(&properties, &property);)
        marker_offer_order(marker, property.name, property.value.value, count);
}

// Whether one property only gives a new value to the other.
static bool is_override(struct properties own, struct properties inherited) {
    struct property first, second;
    return own.count == 1 && inherited.count == 1 && next_property(&own, &first) &&
           next_property(&inherited, &second) && strcmp(first.name, second.name) == 0;
}

void tiled_read_order(struct marker *marker, struct field own, struct field inherited) {
    struct properties first = properties_of(own), second = properties_of(inherited);
    size_t count = (size_t)(first.count + second.count - is_override(first, second));
    offer_each(marker, first, count);
    offer_each(marker, second, count);
}
