// Lists of tiles: those that the user chooses, and those that a layer has to choose from.
#include "engine/maps/level_map.h"

#include <stdio.h>
#include <string.h>

enum {
    LISTED_TILES = 48 // in a message
};

struct histogram {
    int32_t tiles[LISTED_TILES]; // the lowest, in order
    int cells[LISTED_TILES];
    int kinds;
    bool has_more;
};

static void count_tile(struct histogram *histogram, int32_t tile) {
    int at = 0;
    while (at < histogram->kinds && histogram->tiles[at] < tile)
        at++;
    if (at < histogram->kinds && histogram->tiles[at] == tile) {
        histogram->cells[at]++;
        return;
    }
    histogram->has_more |= histogram->kinds == LISTED_TILES;
    if (at == LISTED_TILES)
        return;
    histogram->kinds += histogram->kinds < LISTED_TILES;
    for (int i = histogram->kinds - 1; i > at; i--) {
        histogram->tiles[i] = histogram->tiles[i - 1];
        histogram->cells[i] = histogram->cells[i - 1];
    }
    histogram->tiles[at] = tile;
    histogram->cells[at] = 1;
}

static struct histogram count_tiles(const struct tile_grid *grid) {
    struct histogram histogram = {.kinds = 0};
    for (int cell = 0; cell < grid->grid.width * grid->grid.height; cell++)
        count_tile(&histogram, grid->tiles[cell]);
    return histogram;
}

bool is_plain(const struct tile_grid *grid) {
    struct histogram histogram = count_tiles(grid);
    return histogram.kinds <= 2 && histogram.tiles[0] == grid->empty;
}

static void explain_tile(struct input_error *error, struct tile tile, int32_t empty) {
    int32_t number = tile.number;
    if (number == empty)
        input_explain(error, "empty");
    else if (number >= PLACED_TILES)
        input_explain(error, "%d:%d", (number - PLACED_TILES) % TILESET_SIDE,
                      (number - PLACED_TILES) / TILESET_SIDE);
    else if (number >= LETTER_TILES)
        input_explain(error, "%c", number - LETTER_TILES);
    else
        input_explain(error, "%d", number);
    if (tile.def && tile.def->name[0])
        input_explain(error, " \"%s\"", tile.def->name);
}

void explain_tiles(struct input_error *error, const struct layer *layer, const struct tile_grid *grid) {
    struct histogram histogram = count_tiles(grid);
    for (int i = 0; i < histogram.kinds; i++) {
        input_explain(error, "%s", i == 0 ? "; its tiles, with their cells, are " : ", ");
        explain_tile(error, palette_find(layer->palette, histogram.tiles[i]), grid->empty);
        input_explain(error, " (%d)", histogram.cells[i]);
    }
    input_explain(error, "%s", histogram.has_more ? " and more" : "");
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

static bool parse_numbered(const char *word, int32_t empty, struct tile_rule *rule) {
    int64_t x, y;
    if (equal_ignoring_case(word, "any") || equal_ignoring_case(word, "none")) {
        *rule = (struct tile_rule){empty + 1, INT32_MAX, NULL,
                                   rule->is_chosen == equal_ignoring_case(word, "any")};
        return true;
    }
    if (*word && parse_pair(word, '-', LETTER_TILES - 1, &rule->first, &rule->last))
        return rule->first <= rule->last;
    if (equal_ignoring_case(word, "empty"))
        rule->first = empty;
    else if (*word && parse_pair(word, ':', TILESET_SIDE - 1, &x, &y))
        rule->first = PLACED_TILES + x + y * TILESET_SIDE;
    else if (!parse_integer(word, -1, LETTER_TILES - 1, &rule->first))
        return false;
    rule->last = rule->first;
    return true;
}

static bool parse_name(const struct level *level, const char *word, struct tile_rule *rule) {
    for (int i = 0; *word && i < level->tilesets.count; i++) {
        const struct tileset *tileset = level->tilesets.items[i];
        for (int k = 0; k < tileset->tiles.count; k++)
            if (equal_ignoring_case(tileset->tiles.items[k].name, word)) {
                rule->name = tileset->tiles.items[k].name;
                return true;
            }
    }
    return false;
}

static bool parse_letter(const char *word, struct tile_rule *rule) {
    rule->first = rule->last = LETTER_TILES + (unsigned char)*word;
    return strlen(word) == 1;
}

static bool parse_words(struct tile_list *list, const struct level *level, char *rest, const char *what,
                        int32_t empty) {
    for (const char *word; (word = next_word(&rest, ", ;\t"));) {
        struct tile_rule rule = {.is_chosen = *word != '!'};
        if (list->count == 0 && !rule.is_chosen)
            list->rules[list->count++] = (struct tile_rule){INT32_MIN, INT32_MAX, NULL, true};
        if (list->count == MAX_TILE_RULES)
            return input_fail(level->source->error, level->source->name, 0,
                              "more than %d %ss are listed; use ranges such as 5-9", MAX_TILE_RULES, what);
        const char *bare = word + !rule.is_chosen;
        if (!parse_numbered(bare, empty, &rule) && !parse_name(level, bare, &rule) &&
            !parse_letter(bare, &rule))
            return input_fail(
                level->source->error, level->source->name, 0,
                "\"%.40s\" names no %s; expected a number, a range such as 5-9, a place in the tileset such "
                "as 1:0, a grid's letter, the name of a class or a value, \"any\", \"none\" or \"empty\"",
                word, what);
        list->rules[list->count++] = rule;
    }
    return list->count > 0 ||
           input_fail(level->source->error, level->source->name, 0, "the list of %ss is empty", what);
}

bool tile_list_parse(struct tile_list *list, const struct level *level, const char *text, const char *what,
                     int32_t empty) {
    list->count = 0;
    char *copy = text_decode("the list of tiles", text, strlen(text), level->source->error);
    bool parsed = copy && parse_words(list, level, copy, what, empty);
    free(copy);
    return parsed;
}

bool tile_list_has(const struct tile_list *list, struct tile tile) {
    for (int i = list->count - 1; i >= 0; i--) {
        const struct tile_rule *rule = &list->rules[i];
        if (rule->name ? tile.def && equal_ignoring_case(tile.def->name, rule->name)
                       : tile.number >= rule->first && tile.number <= rule->last)
            return rule->is_chosen;
    }
    return false;
}

// "any", "none" and "!" may well leave no tiles, and a name may belong to another level of the project.
bool tile_list_is_specific(const struct tile_list *list) {
    return !list->rules[0].name && list->rules[0].last != INT32_MAX;
}
