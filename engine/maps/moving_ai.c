// Reads Moving AI maps: header lines in any order and case, the word "map", then a letter for each cell.
#include "engine/maps/formats.h"

#include <stdlib.h>
#include <string.h>

static const char SEPARATORS[] = " \t:=";
static const char FREE_LETTERS[] = ".GS", BLOCKED_LETTERS[] = "@OT";
static const char WATER_LETTER = 'W';

struct reader {
    const struct map_source *source;
    struct line_reader lines;
};

#define complain(reader, ...)                                                                                \
    input_fail((reader)->source->error, (reader)->source->name, (reader)->lines.number, __VA_ARGS__)

bool moving_ai_recognise(const char *text) {
    char word[sizeof "height"] = {0};
    size_t length = strcspn(text, SEPARATORS);
    if (length < sizeof word)
        memcpy(word, text, length);
    return equal_ignoring_case(word, "type") || equal_ignoring_case(word, "height") ||
           equal_ignoring_case(word, "width");
}

static bool read_side(const struct reader *reader, const char *key, char *rest, int64_t *side) {
    const char *value = rest + strspn(rest, SEPARATORS);
    if (*side != 0)
        return complain(reader, "the %s is given twice", key);
    return parse_integer(value, 1, THRONG_MAX_MAP_SIDE, side) ||
           complain(reader, "the %s must be a whole number from 1 to %d, not \"%.40s\"", key,
                    THRONG_MAX_MAP_SIDE, value);
}

static bool read_header(struct reader *reader, struct map *map) {
    int64_t width = 0, height = 0;
    for (char *line; (line = next_line(&reader->lines));) {
        const char *key = next_word(&line, SEPARATORS);
        if (!key || *key == '#' || equal_ignoring_case(key, "type"))
            continue;
        if (equal_ignoring_case(key, "map"))
            return width && height ? map_create_for(map, reader->source, width, height)
                                   : complain(reader, "the header gives no %s", width ? "height" : "width");
        bool is_width = equal_ignoring_case(key, "width");
        if (!is_width && !equal_ignoring_case(key, "height"))
            return complain(reader, "expected \"type\", \"height\", \"width\" or \"map\", not \"%.40s\"",
                            key);
        if (!read_side(reader, is_width ? "width" : "height", line, is_width ? &width : &height))
            return false;
    }
    return complain(reader, "the file ends before the line \"map\"");
}

static bool read_row(const struct reader *reader, const char *row, struct map *map, int y) {
    int x = 0, width = map->width;
    for (; row[x]; x++) {
        int letter = row[x] >= 'a' && row[x] <= 'z' ? row[x] - 'a' + 'A' : row[x];
        bool blocked = letter != '.' && strchr(BLOCKED_LETTERS, letter);
        if (letter != '.' && !blocked && letter != WATER_LETTER && !strchr(FREE_LETTERS, letter))
            return complain(
                reader,
                "column %d: '%c' is no terrain; those of \"%s\" are free, \"%s\" blocked and \"%c\" water",
                x + 1, (unsigned char)row[x] < 0x80 ? row[x] : '?', FREE_LETTERS, BLOCKED_LETTERS,
                WATER_LETTER);
        if (x < width)
            map->costs[y * width + x] = blocked ? THRONG_BLOCKED : 0;
        if (x < width && letter == WATER_LETTER)
            map_surfaces(map)[y * width + x] = (uint8_t)name_table_add(&map->surface_names, WATER);
    }
    return x == width || complain(reader, "this row has %d cells, but the width is %d", x, width);
}

static bool read_rows(struct reader *reader, struct map *map) {
    for (int y = 0; y < map->height; y++) {
        const char *row = next_line(&reader->lines);
        if (!row)
            return complain(reader, "the file ends after %d rows, but the height is %d", y, map->height);
        if (!read_row(reader, row, map, y))
            return false;
    }
    return !next_line(&reader->lines) ||
           complain(reader, "there are more rows than the height of %d", map->height);
}

bool moving_ai_read(struct map *map, const struct map_source *source) {
    char *text = text_decode(source->name, source->data, source->size, source->error);
    struct reader reader = {source, {.rest = text}};
    bool read = text && read_header(&reader, map) && read_rows(&reader, map);
    map->water_was_wall = true;
    free(text);
    return read;
}
