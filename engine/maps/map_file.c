// Tells the format of a map file, and hands it to its reader.
#include "engine/maps/formats.h"

#include "engine/input/xml.h"

#include <stdlib.h>
#include <string.h>

static const char EXPECTED_MAPS[] = "expected a level from Tiled, LDtk or Ogmo 3, a Moving AI .map or a PNG";

enum format {
    FORMAT_UNKNOWN,
    FORMAT_MOVING_AI,
    FORMAT_PICTURE,
    FORMAT_LEVEL,
    FORMAT_OTHER_JSON,
    FORMAT_FOREIGN
};

// Gives the closing quote, or the last character of a string that is cut short.
static const char *end_of_string(const char *at) {
    for (at++; *at && *at != '"'; at++)
        at += at[0] == '\\' && at[1];
    return *at ? at : at - 1;
}

static bool is_among(const char *key, size_t length, const char *const *keys) {
    for (; *keys; keys++)
        if (strlen(*keys) == length && strncmp(key, *keys, length) == 0)
            return true;
    return false;
}

// Goes by the keys of the outermost object. The JSON is not parsed, since it may be broken.
static enum format format_of_json(const char *text) {
    static const char *const scenario_keys[] = {"map", "commands", "ticks", NULL};
    // With those of editors that are not read, whose files must not be taken for scenarios.
    static const char *const editor_keys[] = {
        "layers",   "tilewidth", "ogmoVersion", "__header__",   "levels", "layerInstances",
        "tilesets", "tiles",     "tileSize",    "tilesetId",    "object", "maps",
        "folders",  "frames",    "entities",    "customFields", NULL};
    enum format format = FORMAT_OTHER_JSON;
    for (int depth = 0; *text; text++) {
        depth += (*text == '{' || *text == '[') - (*text == '}' || *text == ']');
        if (*text != '"')
            continue;
        const char *key = text + 1;
        text = end_of_string(text);
        if (depth != 1 || text[1 + strspn(text + 1, " \t\n")] != ':')
            continue;
        if (is_among(key, (size_t)(text - key), scenario_keys))
            return FORMAT_OTHER_JSON;
        if (is_among(key, (size_t)(text - key), editor_keys))
            format = FORMAT_LEVEL;
    }
    return format;
}

static const struct foreign_format {
    const char *opening, *description;
} FOREIGN_FORMATS[] = {
    {"[gd_scene", "a Godot scene"},
    {"[gd_resource", "a Godot resource"},
    {"%YAML", "YAML, such as a Unity scene"},
    {"return {", "Lua, such as an export from Tiled"},
    {"tBIN", "a tIDE map"},
};

static const char *foreign_description(const char *text, size_t size) {
    for (int i = 0; i < LENGTH_OF(FOREIGN_FORMATS); i++) {
        size_t length = strlen(FOREIGN_FORMATS[i].opening);
        if (size >= length && memcmp(text, FOREIGN_FORMATS[i].opening, length) == 0)
            return FOREIGN_FORMATS[i].description;
    }
    return NULL;
}

static enum format format_of_text(const char *text) {
    text += strspn(text, " \t\n");
    if (moving_ai_recognise(text))
        return FORMAT_MOVING_AI;
    return *text == '{' ? format_of_json(text) : FORMAT_UNKNOWN;
}

static bool has_level_extension(const char *name) {
    static const char *const extensions[] = {".tmx", ".tmj", ".ldtk", ".ldtkl"};
    for (int i = 0; i < LENGTH_OF(extensions); i++)
        if (has_extension(name, extensions[i]))
            return true;
    return false;
}

// The name settles only what the content leaves open, so that a broken file gets its own reader's complaint.
static enum format format_of(const char *name, const void *data, size_t size) {
    if (picture_recognise(data, size))
        return FORMAT_PICTURE;
    if (xml_recognise(data, size))
        return FORMAT_LEVEL;
    if (foreign_description(data, size))
        return FORMAT_FOREIGN;
    struct input_error ignored = {0};
    char *text = text_decode(name, data, size, &ignored);
    enum format format = text ? format_of_text(text) : FORMAT_UNKNOWN;
    free(text);
    if (format != FORMAT_UNKNOWN && format != FORMAT_OTHER_JSON)
        return format;
    if (has_level_extension(name))
        return FORMAT_LEVEL;
    if (format == FORMAT_OTHER_JSON || has_extension(name, ".json"))
        return FORMAT_OTHER_JSON;
    if (has_extension(name, ".map"))
        return FORMAT_MOVING_AI;
    return has_extension(name, ".png") ? FORMAT_PICTURE : FORMAT_UNKNOWN;
}

bool map_recognise(const char *name, const void *data, size_t size) {
    enum format format = format_of(name, data, size);
    return format != FORMAT_UNKNOWN && format != FORMAT_OTHER_JSON;
}

static bool takes_no_options(const struct map_source *source) {
    const struct map_options *options = &source->options;
    return (!options->level && options->layers.count == 0 && options->layer_costs.count == 0 &&
            options->layer_surfaces.count == 0 && !options->wall_tiles && !options->checkpoints) ||
           input_fail(source->error, source->name, 0,
                      "only a file from Tiled, LDtk or Ogmo has a level, layers, wall tiles or checkpoints "
                      "to choose");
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
    case FORMAT_FOREIGN:
        return input_fail(source->error, source->name, 0, "this is %s, which is not read; %s",
                          foreign_description((const char *)source->data, source->size), EXPECTED_MAPS);
    default:
        return input_fail(source->error, source->name, 0, "not a map: %s", EXPECTED_MAPS);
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
