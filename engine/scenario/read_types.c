// Kinds of unit: the entries of "types", and those that a command spells out.
#include "engine/scenario/reader.h"

#include <math.h>

// A range of 0 means touching. To the library it would mean no weapon.
static void check_weapon(struct field object, throng_unit_def *def) {
    struct field min_range = field_get(object, "min_range");
    if (field_present(field_get(object, "range")))
        def->range = fmaxf(def->range, THRONG_MIN_RANGE);
    if (def->min_range > 0.0f && def->range == 0.0f)
        field_fail(min_range, "needs a \"range\" beside it");
    else if (def->min_range > 0.0f && def->min_range > def->range - THRONG_MIN_RANGE)
        field_fail(min_range, "must be at least %g less than \"range\", which is %g",
                   (double)THRONG_MIN_RANGE, (double)def->range);
}

static struct unit_type read_type(const struct scenario_reader *reader, struct field object) {
    struct unit_type type = {.def = throng_default_unit_def()};
    read_properties(object, UNIT_PROPERTIES, &type);
    field_float(field_get(object, "radius"), THRONG_MIN_RADIUS, THRONG_MAX_RADIUS);
    field_float(field_get(object, "speed"), 0.0f, THRONG_MAX_SPEED);
    check_weapon(object, &type.def);
    type.def.movement_class = read_class(reader, field_get(object, "class"));
    type.has_team = field_present(field_get(object, "team"));
    return type;
}

struct unit_type read_unit_type(const struct scenario_reader *reader, struct field type) {
    if (json_is_object(type.value))
        return read_type(reader, type);
    struct field types = field_get(reader->root, "types");
    const char *name = field_string(type);
    if (!json_object_get(types.value, name))
        fail_unknown_name(type, "type", name, types.value);
    return read_type(reader, field_get(types, name));
}

void check_types(const struct scenario_reader *reader) {
    struct field types = field_get(reader->root, "types");
    if (!field_present(types) || !field_require_object(types))
        return;
    for (void *at = json_object_iter(types.value); at; at = json_object_iter_next(types.value, at))
        read_type(reader, field_get(types, json_object_iter_key(at)));
}
