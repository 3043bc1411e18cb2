#include "engine/scenario/write_values.h"

#include "engine/support/list.h"
#include "engine/support/numbers.h"

void set_key(json_t *object, const char *key, json_t *value) {
    json_object_set_new(object, key, allocated(value));
}

void set_if_true(json_t *object, const char *key, bool value) {
    if (value)
        set_key(object, key, json_true());
}

void set_unless_zero(json_t *object, const char *key, int value) {
    if (value != 0)
        set_key(object, key, json_integer(value));
}

json_t *json_of_point(throng_vec2 point) {
    return json_pack("[oo]", json_of_float(point.x), json_of_float(point.y));
}

json_t *json_of_points(const throng_vec2 *points, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, allocated(json_of_point(points[i])));
    return list;
}

json_t *json_of_area(throng_area area) {
    return json_pack("[oooo]", json_of_float(area.x), json_of_float(area.y), json_of_float(area.width),
                     json_of_float(area.height));
}

json_t *json_of_rect(throng_rect rect) {
    return json_pack("[iiii]", rect.x, rect.y, rect.width, rect.height);
}

json_t *json_of_routes(const throng_route *routes, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, json_pack("{sososo}", "from", json_of_point(routes[i].from), "to",
                                              json_of_point(routes[i].to), "radius",
                                              json_of_float(routes[i].radius)));
    return list;
}

static json_t *json_of_property(const struct property *property, const void *place) {
    if (property->type == PROPERTY_FLOAT)
        return json_of_float(*(const float *)place);
    if (property->type == PROPERTY_TEXT)
        return *(const char *const *)place ? json_string(*(const char *const *)place) : json_null();
    if (property->type == PROPERTY_BOOL)
        return json_boolean(*(const bool *)place);
    if (property->type == PROPERTY_WEIGHT)
        return *(const uint8_t *)place == 0 ? json_null()
                                            : json_of_float((float)(*(const uint8_t *)place - 1) / 20.0f);
    if (property->type == PROPERTY_BYTE_CHOICE)
        return json_string(property->choices[*(const uint8_t *)place]);
    int32_t value = *(const int32_t *)place;
    return property->type == PROPERTY_INT ? json_integer(value) : json_string(property->choices[value]);
}

json_t *json_of_properties(const struct property *properties, const void *source, uint32_t given) {
    json_t *object = json_object();
    for (int i = 0; properties[i].name; i++)
        if (given >> i & 1)
            set_key(object, properties[i].name,
                    json_of_property(&properties[i], (const char *)source + properties[i].offset));
    return object;
}

json_t *json_of_type(struct unit_type type) {
    struct unit_type plain = {.def = throng_default_unit_def()};
    json_t *object = json_of_properties(UNIT_PROPERTIES, &type, UINT32_MAX);
    json_t *defaults = json_of_properties(UNIT_PROPERTIES, &plain, UINT32_MAX);
    json_object_del(defaults, "radius");
    json_object_del(defaults, "speed");
    if (type.has_team)
        json_object_del(defaults, "team");
    else
        json_object_del(object, "team");
    for (void *at = json_object_iter(defaults); at; at = json_object_iter_next(defaults, at))
        if (json_equal(json_object_iter_value(at), json_object_get(object, json_object_iter_key(at))))
            json_object_del(object, json_object_iter_key(at));
    json_decref(defaults);
    return object;
}
