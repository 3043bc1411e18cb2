// Typed reading of JSON fields. A field carries no path: on a complaint, its parent is looked for
// from the root.
#include "engine/input/json.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char LINE_KEY[] = "\xff"; // not UTF-8

struct path_step {
    const struct path_step *before;
    const char *key;
    int index;
};

static void explain_path(struct input_error *error, const struct path_step *step) {
    if (step->before)
        explain_path(error, step->before);
    if (step->key)
        input_explain(error, "%s%s", step->before ? "." : "", step->key);
    else
        input_explain(error, "[%d]", step->index);
}

static bool explain_place(struct field field, json_t *at, const struct path_step *before) {
    if (at == field.parent) {
        explain_path(field.document->error, &(struct path_step){before, field.key, field.index});
        return true;
    }
    for (size_t i = 0; i < json_array_size(at); i++)
        if (explain_place(field, json_array_get(at, i), &(struct path_step){before, NULL, (int)i}))
            return true;
    const char *key;
    json_t *member;
    json_object_foreach(at, key, member) {
        if (explain_place(field, member, &(struct path_step){before, key, 0}))
            return true;
    }
    return false;
}

void json_note_line(json_t *object, int line) {
    json_object_set_new_nocheck(object, LINE_KEY, json_integer(line));
}

bool json_is_line_key(const char *key) {
    return strcmp(key, LINE_KEY) == 0;
}

static int noted_line(const json_t *object) {
    return (int)json_integer_value(json_object_get(object, LINE_KEY));
}

// The line of the nearest object round `wanted`, or 0 if that is not within `at`.
static int line_round(const json_t *wanted, json_t *at, int line) {
    line = noted_line(at) ? noted_line(at) : line;
    int found = at == wanted ? line : 0;
    for (size_t i = 0; !found && i < json_array_size(at); i++)
        found = line_round(wanted, json_array_get(at, i), line);
    for (void *member = json_object_iter(at); !found && member; member = json_object_iter_next(at, member))
        found = line_round(wanted, json_object_iter_value(member), line);
    return found;
}

static bool fail_at_line(struct field field, const char *cause) {
    const struct document *document = field.document;
    if (noted_line(field.value))
        return input_fail(document->error, document->name, noted_line(field.value), "%s", cause);
    return input_fail(document->error, document->name, line_round(field.parent, document->root, 0), "%s%s%s",
                      field.key ? field.key : "", field.key ? ": " : "", cause);
}

bool field_fail(struct field field, const char *format, ...) {
    struct input_error *error = field.document->error;
    if (input_failed(error))
        return false;
    char cause[sizeof error->message];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values); // NOLINT(clang-analyzer-valist.Uninitialized): it is
    va_end(values);
    if (noted_line(field.document->root))
        return fail_at_line(field, cause);
    input_explain(error, "%s: ", field.document->name);
    if (field.parent && explain_place(field, field.document->root, NULL))
        input_explain(error, ": ");
    input_explain(error, "%s", cause);
    return false;
}

static const char *kind_of(const json_t *value) {
    static const char *const kinds[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array", [JSON_STRING] = "text in quotes",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number",  [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null"};
    return kinds[json_typeof(value)];
}

static bool expect(struct field field, bool is_right, const char *wanted) {
    if (!field.value)
        return field_fail(field, "missing; expected %s", wanted);
    return is_right || field_fail(field, "expected %s, not %s", wanted, kind_of(field.value));
}

struct field document_root(const struct document *document) {
    return (struct field){.document = document, .value = document->root};
}

bool field_require_object(struct field field) {
    return expect(field, json_is_object(field.value), "an object");
}

struct field field_get(struct field object, const char *key) {
    if (!object.value) // so that a complaint names what is really missing
        return object;
    field_require_object(object);
    return (struct field){object.document, json_object_get(object.value, key), object.value, key, 0};
}

struct field field_item(struct field array, int index) {
    if (!array.value)
        return array;
    return (struct field){array.document, json_array_get(array.value, (size_t)index), array.value, NULL,
                          index};
}

static int index_of(const char *word, const char *const *names) {
    for (int i = 0; names[i]; i++)
        if (strcmp(word, names[i]) == 0)
            return i;
    return -1;
}

static bool refuse_word(struct field field, const char *what, const char *word, const char *const *names) {
    if (document_ok(field.document)) {
        field_fail(field, "unknown %s \"%.80s\"", what, word);
        explain_choices(field.document->error, word, names);
    }
    return false;
}

bool field_check_keys(struct field object, const char *const *keys) {
    if (!field_require_object(object))
        return false;
    const char *key;
    json_t *member;
    json_object_foreach(object.value, key, member) {
        if (index_of(key, keys) < 0)
            return refuse_word(object, "key", key, keys);
    }
    return true;
}

int field_count(struct field array, int fewest, int most) {
    if (!expect(array, json_is_array(array.value), "an array"))
        return 0;
    int count = (int)json_array_size(array.value);
    if (count >= fewest && count <= most)
        return count;
    if (fewest == most)
        field_fail(array, "expected %d entries, not %d", most, count);
    else
        field_fail(array, "expected %d to %d entries, not %d", fewest, most, count);
    return 0;
}

int64_t field_integer(struct field field, int64_t low, int64_t high) {
    if (!expect(field, json_is_number(field.value), "a whole number"))
        return low;
    double number = json_number_value(field.value);
    bool whole =
        json_is_integer(field.value) || (number == floor(number) && fabs(number) < (double)INT64_MAX);
    if (whole) {
        int64_t integer = json_is_integer(field.value) ? json_integer_value(field.value) : (int64_t)number;
        if (integer >= low && integer <= high)
            return integer;
    }
    field_fail(field, "expected a whole number from %lld to %lld, not %.15g", (long long)low, (long long)high,
               number);
    return low;
}

int field_int(struct field field, int low, int high) {
    return (int)field_integer(field, low, high);
}

// Compares as floats, since 0.1 is less than 0.1f.
float field_float(struct field field, float low, float high) {
    const double largest = 3e38;
    if (!expect(field, json_is_number(field.value), "a number"))
        return low;
    double number = json_number_value(field.value);
    if (fabs(number) < largest && (float)number >= low && (float)number <= high)
        return (float)number;
    field_fail(field, "expected a number from %.7g to %.7g, not %.15g", low, high, number);
    return low;
}

bool field_bool(struct field field) {
    return expect(field, json_is_boolean(field.value), "true or false") && json_is_true(field.value);
}

const char *field_string(struct field field) {
    return expect(field, json_is_string(field.value), "text in quotes") ? json_string_value(field.value) : "";
}

int field_choice(struct field field, const char *const *names) {
    const char *word = field_string(field);
    int index = index_of(word, names);
    if (index >= 0)
        return index;
    refuse_word(field, "value", word, names);
    return 0;
}

static bool expect_tuple(struct field field, size_t size, const char *wanted) {
    return expect(field, json_is_array(field.value), wanted) &&
           (json_array_size(field.value) == size ||
            field_fail(field, "expected %s, not %zu entries", wanted, json_array_size(field.value)));
}

static float coordinate(struct field tuple, int index, float low) {
    return field_float(field_item(tuple, index), low, THRONG_MAX_COORDINATE);
}

throng_vec2 field_point(struct field field) {
    throng_vec2 point = {0};
    if (expect_tuple(field, 2, "a point, [x, y]")) {
        point.x = coordinate(field, 0, -THRONG_MAX_COORDINATE);
        point.y = coordinate(field, 1, -THRONG_MAX_COORDINATE);
    }
    return point;
}

static const char RECTANGLE[] = "a rectangle, [x, y, width, height]";

throng_rect field_rect(struct field field) {
    throng_rect rect = {0, 0, 1, 1};
    if (expect_tuple(field, 4, RECTANGLE)) {
        rect.x = field_int(field_item(field, 0), 0, THRONG_MAX_MAP_SIDE - 1);
        rect.y = field_int(field_item(field, 1), 0, THRONG_MAX_MAP_SIDE - 1);
        rect.width = field_int(field_item(field, 2), 1, THRONG_MAX_MAP_SIDE);
        rect.height = field_int(field_item(field, 3), 1, THRONG_MAX_MAP_SIDE);
    }
    return rect;
}

throng_area field_area(struct field field) {
    throng_area area = {0};
    if (expect_tuple(field, 4, RECTANGLE)) {
        area.x = coordinate(field, 0, -THRONG_MAX_COORDINATE);
        area.y = coordinate(field, 1, -THRONG_MAX_COORDINATE);
        area.width = coordinate(field, 2, 0.0f);
        area.height = coordinate(field, 3, 0.0f);
    }
    return area;
}

int field_count_or_zero(struct field array, int most) {
    return array.value ? field_count(array, 0, most) : 0;
}

int field_int_or(struct field field, int low, int high, int fallback) {
    return field.value ? field_int(field, low, high) : fallback;
}

float field_float_or(struct field field, float low, float high, float fallback) {
    return field.value ? field_float(field, low, high) : fallback;
}

bool field_bool_or(struct field field, bool fallback) {
    return field.value ? field_bool(field) : fallback;
}

const char *field_string_or(struct field field, const char *fallback) {
    return field.value ? field_string(field) : fallback;
}

int field_choice_or(struct field field, const char *const *names, int fallback) {
    return field.value ? field_choice(field, names) : fallback;
}
