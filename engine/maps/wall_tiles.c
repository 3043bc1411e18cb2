// Decides which of a layer's tiles are walls, from a list such as "2,5-9,empty" or "!1". Without a list
// it decides only where the layer has a single kind of tile.
#include "engine/maps/level.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_RULES = 256,
    LISTED_TILES = 48, // in a message
};

struct rule {
    int64_t first, last;
    bool is_wall;
};

// The last rule that takes in a tile decides.
struct rules {
    struct rule items[MAX_RULES];
    int count;
};

struct census {
    int32_t tiles[LISTED_TILES]; // the lowest, in order
    int cells[LISTED_TILES];
    int kinds;
    bool has_more;
};

static void count_tile(struct census *census, int32_t tile) {
    int at = 0;
    while (at < census->kinds && census->tiles[at] < tile)
        at++;
    if (at < census->kinds && census->tiles[at] == tile) {
        census->cells[at]++;
        return;
    }
    census->has_more |= census->kinds == LISTED_TILES;
    if (at == LISTED_TILES)
        return;
    census->kinds += census->kinds < LISTED_TILES;
    for (int i = census->kinds - 1; i > at; i--) {
        census->tiles[i] = census->tiles[i - 1];
        census->cells[i] = census->cells[i - 1];
    }
    census->tiles[at] = tile;
    census->cells[at] = 1;
}

static struct census take_census(const struct tile_grid *grid) {
    struct census census = {.kinds = 0};
    for (int cell = 0; cell < grid->width * grid->height; cell++)
        count_tile(&census, grid->tiles[cell]);
    return census;
}

static bool explain_tiles(struct input_error *error, const struct tile_grid *grid) {
    struct census census = take_census(grid);
    for (int i = 0; i < census.kinds; i++) {
        int32_t tile = census.tiles[i];
        input_explain(error, "%s", i == 0 ? "; its tiles, with their cells, are " : ", ");
        if (tile == grid->empty)
            input_explain(error, "empty");
        else if (tile >= PLACED_TILES)
            input_explain(error, "%d:%d", (tile - PLACED_TILES) % TILESET_SIDE,
                          (tile - PLACED_TILES) / TILESET_SIDE);
        else if (tile >= LETTER_TILES)
            input_explain(error, "%c", tile - LETTER_TILES);
        else
            input_explain(error, "%d", tile);
        input_explain(error, " (%d)", census.cells[i]);
    }
    input_explain(error, "%s", census.has_more ? " and more" : "");
    return false;
}

// Reads two numbers with a mark between them.
static bool parse_pair(const char *word, char mark, int64_t high, int64_t *first, int64_t *second) {
    const char *between = strchr(word + 1, mark);
    char head[16];
    if (!between || between - word >= (int)sizeof head)
        return false;
    snprintf(head, sizeof head, "%.*s", (int)(between - word), word);
    return parse_integer(head, 0, high, first) && parse_integer(between + 1, 0, high, second);
}

static bool parse_rule(const char *word, int32_t empty, struct rule *rule) {
    int64_t x, y;
    if (equal_ignoring_case(word, "any") || equal_ignoring_case(word, "none")) {
        *rule = (struct rule){empty + 1, INT32_MAX, rule->is_wall == equal_ignoring_case(word, "any")};
        return true;
    }
    if (*word && parse_pair(word, '-', LETTER_TILES - 1, &rule->first, &rule->last))
        return rule->first <= rule->last;
    if (equal_ignoring_case(word, "empty"))
        rule->first = empty;
    else if (*word && parse_pair(word, ':', TILESET_SIDE - 1, &x, &y))
        rule->first = PLACED_TILES + x + y * TILESET_SIDE;
    else if (strlen(word) == 1 && (*word < '0' || *word > '9'))
        rule->first = LETTER_TILES + (unsigned char)*word;
    else if (!parse_integer(word, -1, LETTER_TILES - 1, &rule->first))
        return false;
    rule->last = rule->first;
    return true;
}

static bool parse_words(char *rest, const struct map_source *source, int32_t empty, struct rules *rules) {
    for (const char *word; (word = next_word(&rest, ", ;\t"));) {
        struct rule rule = {.is_wall = *word != '!'};
        if (rules->count == 0 && !rule.is_wall)
            rules->items[rules->count++] = (struct rule){INT32_MIN, INT32_MAX, true};
        if (rules->count == MAX_RULES)
            return input_fail(source->error, source->name, 0,
                              "more than %d wall tiles are listed; use ranges such as 5-9", MAX_RULES);
        if (!parse_rule(word + !rule.is_wall, empty, &rule))
            return input_fail(source->error, source->name, 0,
                              "\"%.40s\" names no wall tile; expected a number, a range such as 5-9, a place "
                              "in the tileset such as 1:0, a grid's letter, \"any\", \"none\" or \"empty\"",
                              word);
        rules->items[rules->count++] = rule;
    }
    return rules->count > 0 || input_fail(source->error, source->name, 0, "the list of wall tiles is empty");
}

static bool parse_rules(const char *list, const struct map_source *source, int32_t empty,
                        struct rules *rules) {
    char *copy = text_decode("the list of wall tiles", list, strlen(list), source->error);
    bool parsed = copy && parse_words(copy, source, empty, rules);
    free(copy);
    return parsed;
}

static bool is_wall(const struct rules *rules, int32_t tile) {
    for (int i = rules->count - 1; i >= 0; i--)
        if (tile >= rules->items[i].first && tile <= rules->items[i].last)
            return rules->items[i].is_wall;
    return false;
}

// Whether the layer is blank, or has one kind of tile with gaps between.
static bool is_plain(const struct tile_grid *grid) {
    struct census census = take_census(grid);
    return census.kinds <= 2 && census.tiles[0] == grid->empty;
}

bool mark_wall_tiles(const struct level *level, const struct layer *layer, const struct tile_grid *grid,
                     struct map *map) {
    const struct map_source *source = level->source;
    const char *list = source->options.wall_tiles;
    if (!list && !is_plain(grid)) {
        input_fail(
            source->error, source->name, 0,
            "say which tiles of layer \"%s\" are walls, with --wall-tiles or a scenario's \"wall_tiles\"",
            layer->name);
        return explain_tiles(source->error, grid);
    }
    struct rules rules = {.count = 0};
    if (!parse_rules(list ? list : "any", source, grid->empty, &rules))
        return false;
    int walls = 0;
    for (int cell = 0; cell < grid->width * grid->height; cell++)
        if (is_wall(&rules, grid->tiles[cell])) {
            map->costs[cell] = THRONG_BLOCKED;
            walls++;
        }
    if (walls > 0 || rules.items[0].last == INT32_MAX) // "any", "none" and "!" may well leave no walls
        return true;
    input_fail(source->error, source->name, 0, "layer \"%s\" has none of the wall tiles \"%s\"", layer->name,
               list);
    return explain_tiles(source->error, grid);
}
