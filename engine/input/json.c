// Parses JSON. A scan ahead of jansson enforces the limits before anything large is allocated, and
// names the slips that people make by hand more plainly than a parser can.
#include "engine/input/json.h"

#include <stdlib.h>
#include <string.h>

struct scan {
    int line, depth, values;
    int comma_line; // of a comma with nothing after it yet, or 0
};

// Gives the closing quote, or the last character of a string that its line cuts short.
static const char *skip_string(const char *at) {
    for (at++; *at && *at != '"' && *at != '\n'; at++)
        at += at[0] == '\\' && at[1] && at[1] != '\n';
    return *at == '"' ? at : at - 1;
}

static const char *slip_at(const char *at) {
    if (*at == '#' || (at[0] == '/' && (at[1] == '/' || at[1] == '*')))
        return "JSON has no comments; remove this one";
    if (*at == '\'' || (at[0] == '\xe2' && at[1] == '\x80' && at[2] >= '\x98' && at[2] <= '\x9e'))
        return "JSON takes only straight double quotes (\") round text";
    if (at[0] == '\xc2' && at[1] == '\xa0')
        return "JSON takes no non-breaking spaces; type a plain one";
    return NULL;
}

static bool scan_mark(const struct document *document, struct scan *scan, const char *at) {
    struct input_error *error = document->error;
    bool opens = *at == '[' || *at == '{', closes = *at == ']' || *at == '}';
    if (slip_at(at))
        return input_fail(error, document->name, scan->line, "%s", slip_at(at));
    if (closes && scan->comma_line)
        return input_fail(error, document->name, scan->comma_line,
                          "JSON allows no trailing comma; remove the one before '%c'", *at);
    scan->comma_line = *at == ',' ? scan->line : 0;
    scan->depth += opens - closes;
    scan->values += opens || *at == ',';
    if (scan->depth > MAX_JSON_DEPTH)
        return input_fail(error, document->name, scan->line, "the nesting is deeper than the limit of %d",
                          MAX_JSON_DEPTH);
    if (scan->values > MAX_JSON_VALUES)
        return input_fail(error, document->name, scan->line, "there are more values than the limit of %d",
                          MAX_JSON_VALUES);
    return true;
}

static bool scan_text(const struct document *document, const char *text) {
    if (!text[strspn(text, " \t\n")])
        return input_fail(document->error, document->name, 0, "the file is empty");
    struct scan scan = {.line = 1};
    for (const char *at = text; *at; at++) {
        if (*at == '\n')
            scan.line++;
        else if (*at != ' ' && *at != '\t' && !scan_mark(document, &scan, at))
            return false;
        if (*at == '"')
            at = skip_string(at);
    }
    return true;
}

bool document_parse(struct document *document, const char *name, const void *data, size_t size,
                    struct input_error *error) {
    *document = (struct document){.name = name, .error = error};
    char *text = text_decode(name, data, size, error);
    if (text && scan_text(document, text)) {
        json_error_t fault;
        document->root = json_loads(text, JSON_REJECT_DUPLICATES, &fault);
        if (!document->root)
            input_fail(error, name, fault.line, "not valid JSON at column %d: %s", fault.column,
                       json_error_code(&fault) == json_error_null_character ? "text may not hold \\u0000"
                                                                            : fault.text);
    }
    free(text);
    return document->root != NULL;
}

void document_free(struct document *document) {
    json_decref(document->root);
    document->root = NULL;
}
