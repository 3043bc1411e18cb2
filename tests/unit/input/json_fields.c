// JSON that is not quite JSON, and fields that are not quite right.
#include "input_checks.h"

// Reads {"units": [{"count": N, "radius": R, "to": [x, y]}]}, and gives the sum of all the numbers.
static float read_sample(const char *text, struct input_error *error) {
    struct document document;
    char *json = requote(text);
    bool parsed = document_parse(&document, "s.json", json, strlen(json), error);
    free(json);
    if (!parsed)
        return 0;
    struct field units = field_get(document_root(&document), "units");
    float sum = 0;
    for (int i = 0, count = field_count(units, 1, 3); i < count; i++) {
        struct field unit = field_item(units, i);
        field_check_keys(unit, (const char *[]){"count", "radius", "to", "note", NULL});
        sum += (float)field_int(field_get(unit, "count"), 1, 9);
        sum += field_float_or(field_get(unit, "radius"), 0.1f, 8, 0.5f);
        throng_vec2 to = field_point(field_get(unit, "to"));
        sum += to.x + to.y;
    }
    document_free(&document);
    return sum;
}

static void assert_refused(const char *text, const char *words) {
    struct input_error error = {0};
    read_sample(text, &error);
    assert_mentions(&error, words);
}

static void whole_numbers_may_have_a_point_and_text_may_look_like_a_slip(void **state) {
    (void)state;
    struct input_error error = {0};
    assert_near(
        read_sample("{'units': [{'count': 4.0, 'radius': 0.1, 'to': [1, 2e1], 'note': '\\' // ,] #'}]}",
                    &error),
        25.1, 1e-5);
    assert_string_equal(error.message, "");
}

static void slips_are_named_with_their_line(void **state) {
    (void)state;
    assert_refused("{\n// the army\n'units': []}", "s.json:2: JSON has no comments");
    assert_refused("{'units': [1,\r\n2,\r\n\r\n]}", "s.json:2: JSON allows no trailing comma");
    assert_refused("{'units': '\\u0000'}", "text may not hold \\u0000");
    assert_refused("{\xe2\x80\x9cunits\xe2\x80\x9d: 1}", "straight double quotes");
    assert_refused("{'units': 1,\n'units': 2}", "s.json:2: not valid JSON at column 7: duplicate object key");
    assert_refused("{'units': [\n'cut", "s.json:2: not valid JSON");
    assert_refused(" \n", "s.json: the file is empty");
    char deep[2 * MAX_JSON_DEPTH] = {0};
    assert_refused(memset(deep, '[', MAX_JSON_DEPTH + 1), "nesting is deeper than the limit of 64");
}

static void a_wrong_field_is_named_by_its_path(void **state) {
    (void)state;
    assert_refused("[]", "s.json: expected an object, not an array");
    assert_refused("{}", "s.json: units: missing; expected an array");
    assert_refused("{'units': []}", "units: expected 1 to 3 entries, not 0");
    assert_refused("{'units': [{'count': 1, 'to': [0, 0]}, {'count': 1, 'to': [0, null]}]}",
                   "s.json: units[1].to[1]: expected a number, not null");
    assert_refused("{'units': [{'count': 1.5}]}",
                   "units[0].count: expected a whole number from 1 to 9, not 1.5");
    assert_refused("{'units': [{'count': 1, 'radius': 1e300}]}", "radius: expected a number from 0.1 to 8");
    assert_refused("{'units': [{'count': 1, 'to': [1]}]}", "to: expected a point, [x, y], not 1 entries");
    assert_refused("{'units': [{'cuont': 1}]}", "units[0]: unknown key \"cuont\"; did you mean \"count\"?");
    assert_refused("{'units': [{'colour': 1}]}", "the choices are \"count\", \"radius\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_numbers_may_have_a_point_and_text_may_look_like_a_slip),
        cmocka_unit_test(slips_are_named_with_their_line),
        cmocka_unit_test(a_wrong_field_is_named_by_its_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
