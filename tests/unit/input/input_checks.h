// Checks that the tests of the readers share.
#ifndef THRONG_TESTS_INPUT_CHECKS_H
#define THRONG_TESTS_INPUT_CHECKS_H

#include "engine/maps/map.h"
#include "support/check.h"

#include <string.h>

static inline void assert_mentions(const struct input_error *error, const char *words) {
    if (!strstr(error->message, words))
        fail_msg("\"%s\" does not mention \"%s\"", error->message, words);
}

// A copy from malloc, with double quotes for single ones, so that JSON in a test needs no escapes.
static inline char *requote(const char *text) {
    char *copy = strdup(text);
    require(copy);
    for (char *at = copy; (at = strchr(at, '\''));)
        *at = '"';
    return copy;
}

// `picture` has '#' for a wall, '.' for open ground, a digit for another surface than 0, and '/' after each
// row.
static inline void assert_cells(const struct map *map, const char *picture) {
    char drawn[256], *at = drawn;
    require((map->width + 1) * map->height < (int)sizeof drawn);
    for (int cell = 0; cell < map->width * map->height; cell++) {
        *at++ = ".~#"[(map->costs[cell] > 0) + (map->costs[cell] == THRONG_BLOCKED)];
        if (map->surfaces && map->surfaces[cell] != 0 && map->costs[cell] != THRONG_BLOCKED)
            at[-1] = (char)('0' + map->surfaces[cell]);
        if ((cell + 1) % map->width == 0)
            *at++ = '/';
    }
    *at = '\0';
    assert_string_equal(drawn, picture);
}

#endif
