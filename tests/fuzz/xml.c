// Any bytes give a tree of valid text within the limits, or a message.
#include "engine/input/xml.h"
#include "fuzz/fuzz.h"

static void check_text(const char *text) {
    json_t *string = json_string(text); // null unless it is UTF-8
    insist(string);
    json_decref(string);
}

static void check_element(const struct xml_element *element, int depth) {
    insist(depth <= MAX_JSON_DEPTH && element->name[0] && element->line >= 1);
    check_text(element->name);
    check_text(element->text);
    for (const char **word = element->attributes; *word; word++)
        check_text(*word);
    for (const struct xml_element *child = element->first_child; child; child = child->next)
        check_element(child, depth + 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct input_error error = {0};
    struct xml xml;
    xml_recognise(data, size);
    bool parsed = xml_parse(&xml, "xml", data, size, &error);
    insist(parsed != input_failed(&error));
    if (parsed)
        check_element(xml.root, 1);
    xml_free(&xml);
    return 0;
}
