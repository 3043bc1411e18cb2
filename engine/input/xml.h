// XML as a tree of elements, within the limits that JSON has. No entity is expanded but XML's own five,
// and no other file is ever read.
#ifndef THRONG_ENGINE_INPUT_XML_H
#define THRONG_ENGINE_INPUT_XML_H

#include "engine/input/json.h"
#include "engine/support/list.h"

struct xml_element {
    const char *name;
    const char **attributes; // a name, its value, and so on up to a null
    const char *text;        // what stands directly within it; "" if that is only white space
    int line;
    const struct xml_element *first_child, *next;
};

struct xml {
    const struct xml_element *root;
    struct pool pool;
};

// Whether the bytes open with a tag, in any encoding.
bool xml_recognise(const void *data, size_t size);

// Decodes as text_decode does, or else by the encoding that the file declares. Free it even after a failure.
bool xml_parse(struct xml *xml, const char *name, const void *data, size_t size, struct input_error *error);
void xml_free(struct xml *xml);

// Null if the element has none of that name.
const char *xml_attribute(const struct xml_element *element, const char *name);

#endif
