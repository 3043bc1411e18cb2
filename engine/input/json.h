// JSON documents and their typed fields. A complaint names the file and the field's path, such as
// "commands[3].to". The first one sticks, and a field that fails reads as a harmless value within its
// range, so a reader may take a whole object and then ask document_ok once.
#ifndef THRONG_ENGINE_INPUT_JSON_H
#define THRONG_ENGINE_INPUT_JSON_H

#include "engine/input/text.h"

#include <jansson.h>
#include <throng/base.h>

enum {
    MAX_JSON_DEPTH = 64,
    MAX_JSON_VALUES = 20 << 20, // more than a tile for each cell of the largest map
};

// `name` and `error` outlive the document.
struct document {
    json_t *root;
    const char *name;
    struct input_error *error;
};

// Decodes as text_decode does. After a failure there is nothing to free.
bool document_parse(struct document *document, const char *name, const void *data, size_t size,
                    struct input_error *error);
void document_free(struct document *document);

static inline bool document_ok(const struct document *document) {
    return !input_failed(document->error);
}

// A place in a document. `value` is null if nothing is there.
struct field {
    const struct document *document;
    json_t *value, *parent;
    const char *key; // in the parent, or null for an item
    int index;
};

struct field document_root(const struct document *document);

// A member of an object; `key` outlives it. Complains if `object` is there and is something else.
struct field field_get(struct field object, const char *key);
struct field field_item(struct field array, int index);

static inline bool field_present(struct field field) {
    return field.value != NULL;
}

// For a document that was made from another format: notes the line that an object came from, which
// complaints then give in place of a path. It is kept under a key that no text can have.
void json_note_line(json_t *object, int line);
bool json_is_line_key(const char *key);

// Records "FILE: PATH: cause". Always gives false.
bool field_fail(struct field field, const char *format, ...) PRINTF_LIKE(2, 3);

// Requires an object with no keys but `keys`, which ends with a null. Suggests the key that was meant.
bool field_check_keys(struct field object, const char *const *keys);
bool field_require_object(struct field field);

// These complain if the field is missing, of another type or out of range.
int field_count(struct field array, int fewest, int most);            // 0 on failure
int64_t field_integer(struct field field, int64_t low, int64_t high); // takes 4.0 for 4
int field_int(struct field field, int low, int high);
float field_float(struct field field, float low, float high);
bool field_bool(struct field field);
const char *field_string(struct field field); // the document's own; "" on failure
throng_vec2 field_point(struct field field);  // [x, y], within THRONG_MAX_COORDINATE
throng_rect field_rect(struct field field);   // [x, y, width, height], in whole cells
throng_area field_area(struct field field);   // the same, in any numbers

// An index into `names`, which ends with a null. Suggests the name that was meant.
int field_choice(struct field field, const char *const *names);

// These give `fallback` for a field that is missing.
int field_count_or_zero(struct field array, int most);
int field_int_or(struct field field, int low, int high, int fallback);
float field_float_or(struct field field, float low, float high, float fallback);
bool field_bool_or(struct field field, bool fallback);
const char *field_string_or(struct field field, const char *fallback);
int field_choice_or(struct field field, const char *const *names, int fallback);

#endif
