// XML: its encodings, its limits, and what it must not expand.
#include "engine/input/xml.h"
#include "input_checks.h"

static void assert_named_cafe(const char *bytes, size_t size) {
    struct xml xml;
    struct input_error error = {0};
    assert_true(xml_recognise(bytes, size));
    require(xml_parse(&xml, "x", bytes, size, &error));
    assert_string_equal(xml_attribute(xml.root, "n"), "caf\xc3\xa9");
    xml_free(&xml);
}

static void assert_refused(const char *text, const char *words) {
    struct xml xml;
    struct input_error error = {0};
    assert_false(xml_parse(&xml, "x", text, strlen(text), &error));
    assert_mentions(&error, words);
    xml_free(&xml);
}

static void elements_keep_their_text_and_lines(void **state) {
    (void)state;
    const char text[] =
        "<!DOCTYPE a SYSTEM 'map.dtd'>\r<a>1&lt;<!-- -->\r\n<b>2</b>\n<c> </c><![CDATA[&]]></a>";
    struct xml xml;
    struct input_error error = {0};
    require(xml_parse(&xml, "x", text, strlen(text), &error));
    const struct xml_element *b = xml.root->first_child, *c = b->next;
    assert_string_equal(xml.root->text, "1<\n\n&");
    assert_string_equal(b->text, "2");
    assert_string_equal(c->text, "");
    assert_int_equal(c->line, 4);
    assert_null(c->next);
    assert_null(xml_attribute(b, "n"));
    xml_free(&xml);
}

static void every_encoding_gives_one_text(void **state) {
    (void)state;
    const char *const texts[] = {"\xef\xbb\xbf<a n='caf\xc3\xa9'/>", "<a n='caf&#233;'/>",
                                 "<?xml version='1.0' encoding='UTF-16'?><a n='caf\xc3\xa9'/>",
                                 "<?xml version='1.0' encoding='ISO-8859-1'?><a n='caf\xe9'/>",
                                 "<?xml version='1.0' encoding='windows-1252'?><a n='caf\xe9'/>"};
    for (int i = 0; i < COUNT_OF(texts); i++)
        assert_named_cafe(texts[i], strlen(texts[i]));
    const char narrow[] = "<?xml version='1.0' encoding='UTF-8'?><a n='caf\xe9'/>";
    char wide[2 * sizeof narrow] = "\xff\xfe";
    for (size_t i = 0; narrow[i]; i++)
        wide[2 + 2 * i] = narrow[i];
    assert_named_cafe(wide, sizeof wide);
    assert_refused(narrow, "save the file as UTF-8");
}

static void no_entity_is_expanded(void **state) {
    (void)state;
    assert_refused("<!DOCTYPE a [<!ENTITY e 'text'>]><a>&e;</a>", "x:1: entities and other declarations");
    assert_refused("<!DOCTYPE a SYSTEM 'a.dtd'>\n<a>&e;</a>", "x:2: the entity &e; is not expanded");
    assert_refused("<a>&e;</a>", "undefined entity");
}

static void damage_and_depth_are_refused(void **state) {
    (void)state;
    assert_refused("<a>\n<b></a>", "x:2: not valid XML at column 6: mismatched tag");
    char deep[3 * (MAX_JSON_DEPTH + 1) + 1] = "";
    for (int i = 0; i < 3 * (MAX_JSON_DEPTH + 1); i++)
        deep[i] = "<a>"[i % 3];
    assert_refused(deep, "deeper than the limit of 64");
    assert_refused(deep + 3, "the file is cut short");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elements_keep_their_text_and_lines),
        cmocka_unit_test(every_encoding_gives_one_text),
        cmocka_unit_test(no_entity_is_expanded),
        cmocka_unit_test(damage_and_depth_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
