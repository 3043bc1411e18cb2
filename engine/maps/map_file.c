// Tells the format of a map file, and hands it to its reader.
#include "engine/maps/formats.h"

#include <stdlib.h>
#include <string.h>

enum format {
    FORMAT_UNKNOWN,
    FORMAT_MOVING_AI,
    FORMAT_PICTURE,
    FORMAT_LEVEL,
    FORMAT_OTHER_JSON,
    FORMAT_XML
};

static bool has_key(const char *text, const char *quoted_key) {
    for (const char *at = strstr(text, quoted_key); at; at = strstr(at + 1, quoted_key)) {
        const char *after = at + strlen(quoted_key);
        if (after[strspn(after, " \t\n")] == ':')
            return true;
    }
    return false;
}

static enum format format_of_text(const char *text) {
    text += strspn(text, " \t\n");
    if (moving_ai_recognise(text))
        return FORMAT_MOVING_AI;
    if (has_key(text, "\"layers\"") && (has_key(text, "\"tilewidth\"") || has_key(text, "\"ogmoVersion\"") ||
                                        has_key(text, "\"_eid\"") || has_key(text, "\"gridCellWidth\"")))
        return FORMAT_LEVEL;
    if (*text == '<')
        return FORMAT_XML;
    return *text == '{' ? FORMAT_OTHER_JSON : FORMAT_UNKNOWN;
}

// The name settles only what the content leaves open, so that a broken file gets its own reader's complaint.
static enum format format_of(const char *name, const void *data, size_t size) {
    if (picture_recognise(data, size))
        return FORMAT_PICTURE;
    struct input_error ignored = {0};
    char *text = text_decode(name, data, size, &ignored);
    enum format format = text ? format_of_text(text) : FORMAT_UNKNOWN;
    free(text);
    if (format != FORMAT_UNKNOWN)
        return format;
    if (has_extension(name, ".map"))
        return FORMAT_MOVING_AI;
    if (has_extension(name, ".png"))
        return FORMAT_PICTURE;
    return has_extension(name, ".json") ? FORMAT_OTHER_JSON : FORMAT_UNKNOWN;
}

bool map_recognise(const char *name, const void *data, size_t size) {
    enum format format = format_of(name, data, size);
    return (format != FORMAT_UNKNOWN && format != FORMAT_OTHER_JSON) || has_extension(name, ".tmj");
}

static bool takes_no_options(const struct map_source *source) {
    const struct map_options *options = &source->options;
    return (!options->layer && !options->wall_tiles && !options->checkpoints) ||
           input_fail(source->error, source->name, 0,
                      "only an Ogmo or Tiled level has a layer, wall tiles or checkpoints to choose");
}

static bool read_source(struct map *map, const struct map_source *source) {
    switch (format_of(source->name, source->data, source->size)) {
    case FORMAT_MOVING_AI:
        return takes_no_options(source) && moving_ai_read(map, source);
    case FORMAT_PICTURE:
        return takes_no_options(source) && picture_read(map, source);
    case FORMAT_LEVEL:
    case FORMAT_OTHER_JSON:
        return level_read(map, source);
    case FORMAT_XML:
        return input_fail(source->error, source->name, 0,
                          "XML levels are not read; export it from its editor as JSON");
    default:
        return input_fail(source->error, source->name, 0,
                          "not a map: expected a Moving AI .map, Ogmo 3 or Tiled JSON, or a PNG");
    }
}

bool map_parse(struct map *map, const char *name, const void *data, size_t size,
               const struct map_options *options, struct input_error *error) {
    *map = (struct map){0};
    struct map_source source = {name, data, size, options ? *options : (struct map_options){0}, error};
    if (read_source(map, &source))
        return true;
    map_free(map);
    return false;
}

bool map_load(struct map *map, const char *path, const struct map_options *options,
              struct input_error *error) {
    *map = (struct map){0};
    struct bytes bytes;
    bool loaded = read_file(path, MAX_INPUT_BYTES, &bytes, error) &&
                  map_parse(map, path, bytes.data, bytes.size, options, error);
    free(bytes.data);
    return loaded;
}
