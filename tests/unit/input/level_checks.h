// Reads levels from text in which single quotes stand for double ones, and checks the result.
#ifndef THRONG_TESTS_LEVEL_CHECKS_H
#define THRONG_TESTS_LEVEL_CHECKS_H

#include "input_checks.h"

#include <stdio.h>

#define LIST_OF(...)                                                                                         \
    { {__VA_ARGS__}, (int)(sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *)) }

static const char *const *linked_files; // a path, its text, and so on up to a null
static struct input_error warnings;     // of the latest level

static inline void note_warning(void *context, const char *message) {
    (void)context;
    input_explain(&warnings, "%s ", message);
}

static inline bool read_linked_file(const char *path, struct bytes *bytes, struct input_error *error) {
    for (const char *const *file = linked_files; file && *file; file += 2)
        if (strcmp(file[0], path) == 0) {
            *bytes = (struct bytes){(uint8_t *)requote(file[1]), strlen(file[1])};
            return true;
        }
    return input_fail(error, path, 0, "there is no such file");
}

static inline bool parse(struct map *map, const char *text, struct map_options options,
                         struct input_error *error) {
    char *json = requote(text);
    warnings = (struct input_error){0};
    options.warn = note_warning;
    options.read_linked_file = read_linked_file;
    assert_true(map_recognise("level", json, strlen(json)));
    bool parsed = map_parse(map, "level", json, strlen(json), &options, error);
    free(json);
    return parsed;
}

static inline struct map read_level(const char *text, struct map_options options) {
    struct map map;
    struct input_error error = {0};
    parse(&map, text, options, &error);
    assert_string_equal(error.message, "");
    return map;
}

static inline void assert_walls(const char *text, const char *layer, const char *wall_tiles,
                                const char *picture) {
    struct map map =
        read_level(text, (struct map_options){.layers = {{layer}, layer != NULL}, .wall_tiles = wall_tiles});
    assert_cells(&map, picture);
    map_free(&map);
}

static inline void assert_refused(const char *text, struct map_options options, const char *words) {
    struct map map;
    struct input_error error = {0};
    assert_false(parse(&map, text, options, &error));
    assert_mentions(&error, words);
}

// `expected` lists them as "x,y ".
static inline void assert_checkpoints(const char *text, const char *name, const char *expected) {
    struct map map = read_level(text, (struct map_options){.checkpoints = name});
    char listed[256] = "";
    for (int i = 0; i < map.checkpoint_count; i++)
        snprintf(listed + strlen(listed), sizeof listed - strlen(listed), "%g,%g ", map.checkpoints[i].x,
                 map.checkpoints[i].y);
    assert_string_equal(listed, expected);
    map_free(&map);
}

static inline const struct map_place *find_place(const struct map *map, const char *name, int nth) {
    for (int i = 0; i < map->place_count; i++)
        if (strcmp(map->places[i].name, name) == 0 && nth-- == 0)
            return &map->places[i];
    return NULL;
}

static inline void assert_place(const struct map *map, const char *name, int nth, double x, double y) {
    const struct map_place *place = find_place(map, name, nth);
    require(place);
    assert_near(centre_of_area(place->area).x, x, 1e-5);
    assert_near(centre_of_area(place->area).y, y, 1e-5);
}

// `expected` lists the costs, with spaces between and '/' after each row.
static inline void assert_costs(const char *text, struct map_options options, const char *expected) {
    struct map map = read_level(text, options);
    struct input_error listed = {0};
    for (int cell = 0; cell < map.width * map.height; cell++)
        input_explain(&listed, "%d%c", map.costs[cell], (cell + 1) % map.width ? ' ' : '/');
    assert_string_equal(listed.message, expected);
    map_free(&map);
}

// `names` lists the surfaces after the first, each with a space after it.
static inline void assert_surfaces(const char *text, struct map_options options, const char *picture,
                                   const char *names) {
    struct map map = read_level(text, options);
    struct input_error listed = {0};
    for (int surface = 1; surface < map.surface_names.count; surface++)
        input_explain(&listed, "%s ", map.surface_names.names[surface]);
    assert_string_equal(listed.message, names);
    assert_cells(&map, picture);
    map_free(&map);
}

#endif
