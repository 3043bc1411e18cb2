// A scenario's "map": open ground, a generated map or a file, with surfaces, costs and then walls drawn on
// it.
#include "engine/scenario/reader.h"
#include "engine/support/buffer.h"

#include <stdio.h>
#include <string.h>

static const int MAX_RECTS = THRONG_MAX_MAP_SIDE * THRONG_MAX_MAP_SIDE;
static const int MAX_TILE_ENTRIES = 65536;

// A number, or a list of numbers and words, becomes the text that --wall-tiles takes.
static const char *join_tiles(struct field field, struct pool *pool) {
    bool is_list = json_is_array(field.value);
    if (!is_list && !json_is_number(field.value))
        return field_string_or(field, NULL);
    int count = is_list ? field_count(field, 1, MAX_TILE_ENTRIES) : 1;
    struct buffer text = {0};
    for (int i = 0; i < count; i++) {
        struct field tile = is_list ? field_item(field, i) : field;
        char number[sizeof "-2147483648"];
        bool is_word = json_is_string(tile.value);
        snprintf(number, sizeof number, "%d", is_word ? 0 : field_int(tile, -1, INT32_MAX));
        const char *word = is_word ? field_string(tile) : number;
        put_bytes(&text, ",", i > 0);
        put_bytes(&text, word, strlen(word));
    }
    put_u8(&text, '\0');
    list_push(&pool->blocks, text.data);
    return (const char *)text.data;
}

static const char *chosen(const char *on_command_line, const char *in_scenario) {
    return on_command_line ? on_command_line : in_scenario;
}

static struct text_list chosen_list(struct text_list on_command_line, struct text_list in_scenario) {
    return on_command_line.count > 0 ? on_command_line : in_scenario;
}

static void load_file(struct field file, const struct map_options *options, struct map *map) {
    char *path = path_beside(file.document->name, field_string(file));
    struct input_error cause = {0};
    struct bytes bytes;
    if (!read_regular_file(path, &bytes, &cause) ||
        !map_parse(map, path, bytes.data, bytes.size, options, &cause))
        field_fail(file, "%s", cause.message);
    free(bytes.data);
    free(path);
}

// One name, or a list of them.
static struct text_list read_layers(struct field field) {
    struct text_list names = {.count = field_present(field)};
    bool is_list = json_is_array(field.value);
    if (is_list)
        names.count = field_count(field, 1, MAX_LISTED_TEXTS);
    for (int i = 0; i < names.count; i++)
        names.items[i] = field_string(is_list ? field_item(field, i) : field);
    return names;
}

// Gives the text that --layer-cost or --layer-surface takes. `key` is "cost" or "surface".
static const char *read_layer_rule(struct field field, const char *key, struct pool *pool) {
    field_check_keys(field, (const char *[]){"layer", "tiles", key, NULL});
    const char *layer = field_string(field_get(field, "layer"));
    const char *tiles = join_tiles(field_get(field, "tiles"), pool);
    char cost[sizeof "-2147483648"];
    bool is_cost = strcmp(key, "cost") == 0;
    snprintf(cost, sizeof cost, "%d", is_cost ? field_int(field_get(field, key), 0, THRONG_BLOCKED) : 0);
    const char *value = is_cost ? cost : field_string(field_get(field, key));
    size_t size = strlen(layer) + (tiles ? strlen(tiles) : 0) + strlen(value) + sizeof ":=";
    char *rule = pool_allocate(pool, 1, size);
    snprintf(rule, size, "%s%s%s=%s", layer, tiles ? ":" : "", tiles ? tiles : "", value);
    return rule;
}

static struct text_list read_layer_rules(struct field field, const char *key, struct pool *pool) {
    struct text_list rules = {.count = field_count_or_zero(field, MAX_LISTED_TEXTS)};
    for (int i = 0; i < rules.count; i++)
        rules.items[i] = read_layer_rule(field_item(field, i), key, pool);
    return rules;
}

static void load_map(struct field field, const struct map_options *given, struct map *map) {
    refuse_together(field, "file", "height");
    refuse_together(field, "file", "generate");
    struct pool pool = {0};
    struct map_options options = *given;
    options.level = chosen(given->level, field_string_or(field_get(field, "level"), NULL));
    options.layers = chosen_list(given->layers, read_layers(field_get(field, "layer")));
    options.wall_tiles = chosen(given->wall_tiles, join_tiles(field_get(field, "wall_tiles"), &pool));
    options.layer_costs =
        chosen_list(given->layer_costs, read_layer_rules(field_get(field, "layer_costs"), "cost", &pool));
    options.layer_surfaces = chosen_list(
        given->layer_surfaces, read_layer_rules(field_get(field, "layer_surfaces"), "surface", &pool));
    options.checkpoints = chosen(given->checkpoints, field_string_or(field_get(field, "checkpoints"), NULL));
    field_string(field_get(field, "file"));
    if (document_ok(field.document))
        load_file(field_get(field, "file"), &options, map);
    pool_free(&pool);
}

static int read_water_count(struct field field, int most, int width, int height) {
    int count = field_int_or(field, 0, THRONG_MAX_MAP_SIDE, 0);
    if (count > most)
        field_fail(field, "a map of %d by %d cells has room for %d", width, height, most);
    return count;
}

static void refuse_keys(struct field object, const char *const *keys, const char *needed) {
    for (; *keys; keys++)
        if (field_present(field_get(object, *keys)))
            field_fail(field_get(object, *keys), "is for a map with a \"%s\"", needed);
}

static bool is_generated(struct field field) {
    return field_present(field_get(field, "generate")) && !json_is_false(field_get(field, "generate").value);
}

// "generate" is a seed, or true for the scenario's own.
static void make_map(struct field field, uint64_t seed, struct map *map) {
    refuse_keys(field,
                (const char *[]){"level", "layer", "wall_tiles", "layer_costs", "layer_surfaces",
                                 "checkpoints", NULL},
                "file");
    int width = field_int(field_get(field, "width"), 1, THRONG_MAX_MAP_SIDE);
    int height = field_int(field_get(field, "height"), 1, THRONG_MAX_MAP_SIDE);
    struct field generate = field_get(field, "generate");
    if (field_present(generate) && !json_is_boolean(generate.value))
        seed = (uint64_t)field_integer(generate, INT64_MIN, INT64_MAX);
    struct waters most = most_waters(width, height), waters;
    waters.rivers = read_water_count(field_get(field, "rivers"), most.rivers, width, height);
    waters.lakes = read_water_count(field_get(field, "lakes"), most.lakes, width, height);
    if (!document_ok(field.document))
        return;
    if (!(is_generated(field) ? map_generate_with_waters(map, width, height, seed, waters)
                              : map_create(map, width, height)))
        field_fail(field, "out of memory");
}

static void fill(struct map *map, struct field field, int cost) {
    throng_rect rect = read_rect_on_map(field, map->width, map->height);
    if (document_ok(field.document))
        map_fill(map, rect, (uint8_t)cost);
}

static void draw_surfaces(struct field list, struct map *map) {
    for (int i = 0, count = field_count_or_zero(list, MAX_RECTS); i < count; i++) {
        struct field patch = field_item(list, i);
        field_check_keys(patch, (const char *[]){"rect", "surface", NULL});
        throng_rect rect = read_rect_on_map(field_get(patch, "rect"), map->width, map->height);
        int surface = read_new_surface(field_get(patch, "surface"), &map->surface_names);
        if (document_ok(list.document))
            map_fill_surface(map, rect, (uint8_t)surface);
    }
}

static void draw_on_map(struct field field, struct map *map) {
    draw_surfaces(field_get(field, "surfaces"), map);
    struct field costs = field_get(field, "costs"), walls = field_get(field, "walls");
    int cost_count = field_count_or_zero(costs, MAX_RECTS),
        wall_count = field_count_or_zero(walls, MAX_RECTS);
    for (int i = 0; i < cost_count; i++) {
        struct field patch = field_item(costs, i);
        field_check_keys(patch, (const char *[]){"rect", "cost", NULL});
        fill(map, field_get(patch, "rect"), field_int(field_get(patch, "cost"), 0, THRONG_BLOCKED));
    }
    for (int i = 0; i < wall_count; i++)
        fill(map, field_item(walls, i), THRONG_BLOCKED);
}

void read_map(struct field root, uint64_t seed, const struct map_options *options, struct map *map) {
    struct field field = field_get(root, "map");
    *map = (struct map){0};
    field_check_keys(field, (const char *[]){"width", "height", "generate", "rivers", "lakes", "file",
                                             "level", "layer", "wall_tiles", "layer_costs", "layer_surfaces",
                                             "checkpoints", "walls", "costs", "surfaces", NULL});
    if (!is_generated(field))
        refuse_keys(field, (const char *[]){"rivers", "lakes", NULL}, "generate");
    if (read_either(field, "width", "file"))
        make_map(field, seed, map);
    else
        load_map(field, options, map);
    if (field_present(field_get(field, "file")))
        keep_map_of_release_1(root, options, map);
    if (document_ok(field.document)) {
        read_numbering(root, "surfaces", &map->surface_names);
        draw_on_map(field, map);
    }
    if (!document_ok(field.document))
        map_free(map);
}
