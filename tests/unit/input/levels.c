// Ogmo levels, and what the levels of all editors share.
#include "level_checks.h"

#define OGMO(layers) "{'ogmoVersion': '3.4.0', 'layers': [" layers "]}"
#define OGMO_LAYER(name, body)                                                                               \
    "{'name': '" name "', 'gridCellWidth': 8, 'gridCellHeight': 8, 'gridCellsX': 3, 'gridCellsY': 2, " body  \
    "}"
#define OGMO_WALLS OGMO_LAYER("walls", "'data': [7, -1, 7, -1, 7, -1]")

#define TILED(layers) "{'width': 3, 'height': 2, 'tilewidth': 10, 'tileheight': 20, 'layers': [" layers "]}"
#define TILED_LAYER(body) "{'type': 'tilelayer', 'name': 'ground', 'width': 3, 'height': 2, " body "}"
#define TILED_OBJECTS(name, objects) "{'type': 'objectgroup', 'name': '" name "', 'objects': [" objects "]}"
#define TILED_WALLS TILED_LAYER("'data': [7, 0, 7, 0, 7, 0]")

static const char ZIGZAG[] = "#.#/.#./";

static void every_ogmo_form_gives_one_grid(void **state) {
    (void)state;
    assert_walls(OGMO(OGMO_WALLS), NULL, NULL, ZIGZAG);
    assert_walls(OGMO(OGMO_LAYER("w", "'data2D': [[0, 1, 0], [-1, 0, 1]]")), NULL, "0", ZIGZAG);
    assert_walls(OGMO(OGMO_LAYER("w", "'dataCoords': [[1, 2], [-1], [1, 2], [2, 1], [1, 2], [-1]]")), NULL,
                 "1:2", ZIGZAG);
    assert_walls(OGMO(OGMO_LAYER("w", "'dataCoords2D': [[[0, 0], [-1], [0, 0]], [[-1], [0, 0], [-1]]]")),
                 NULL, NULL, ZIGZAG);
    assert_walls(OGMO(OGMO_LAYER("w", "'grid': ['1', '0', 'a', 'b', '1', '0']")), NULL, "1, a", ZIGZAG);
    assert_walls(OGMO(OGMO_LAYER("w", "'grid2D': [['1', '0', '1', '1'], ['0', '1']]")), NULL, NULL, ZIGZAG);
}

static void every_tiled_encoding_gives_one_grid(void **state) {
    (void)state;
    const char *const encodings[] = {
        TILED(TILED_LAYER("'data': [7, 0, 2147483655, 0, 1610612743, 2]")),
        TILED(TILED_LAYER("'encoding': 'base64', 'data': 'BwAAAAAAAAAHAACAAAAAAAcAAGACAAAA'")),
        TILED(TILED_LAYER("'compression': 'zlib', 'data': 'eJxjZ4AAdgaGBiidwASkAQnQAPg='")),
        TILED(TILED_LAYER("'compression': 'gzip', 'data': 'H4sIAAAAAAACA2NngAB2BoYGKJ3ABKQB6pa09hgAAAA='")),
        TILED(TILED_LAYER("'compression': 'zstd', 'data': 'KLUv/SAYwQAABwAAAAAAAAAHAACAAAAAAAcAAGACAAAA'")),
        TILED("{'type': 'imagelayer'}, {'type': 'group', 'layers': [" TILED_WALLS "]}"),
        TILED(TILED_LAYER("'chunks': [{'x': 2, 'y': 0, 'width': 2, 'height': 3, 'data': [7, 0, 0, 0, 0, 0]},"
                          "{'x': 0, 'y': 0, 'width': 2, 'height': 2, 'data': [7, 0, 0, 7]}]")),
    };
    for (int i = 0; i < COUNT_OF(encodings); i++)
        assert_walls(encodings[i], NULL, "7", ZIGZAG);
}

static void wall_tiles_take_ranges_and_exceptions(void **state) {
    (void)state;
    const char *level = TILED(TILED_LAYER("'data': [0, 1, 2, 3, 4, 5]"));
    assert_walls(level, NULL, "1,3-4", ".#./##./");
    assert_walls(level, NULL, "any,!2", ".#./###/");
    assert_walls(level, NULL, "!1,!5", "#.#/##./");
    assert_walls(level, "ground", "empty", "#../.../");
    assert_walls(level, NULL, "none", ".../.../");
    assert_refused(level, (struct map_options){.wall_tiles = "4-2"}, "\"4-2\" names no wall tile");
    assert_refused(level, (struct map_options){.wall_tiles = "9"},
                   "has none of the wall tiles \"9\"; its tiles");
}

static void an_open_choice_is_refused_with_the_choices(void **state) {
    (void)state;
    const char *level = OGMO(OGMO_WALLS "," OGMO_LAYER("floor", "'grid': ['1', '0', 'a', 'a', '1', '1']"));
    assert_refused(level, (struct map_options){0}, "the choices are \"walls\", \"floor\"");
    assert_refused(level, (struct map_options){.layers = {{"Wall"}, 1}}, "did you mean \"walls\"?");
    assert_refused(level, (struct map_options){.layers = {{"floor"}, 1}}, "are empty (1), 1 (3), a (2)");
    assert_refused(OGMO(OGMO_WALLS "," OGMO_WALLS), (struct map_options){.layers = {{"walls"}, 1}},
                   "2 layers are called");
}

static void damage_and_excess_are_refused_with_their_place(void **state) {
    (void)state;
    struct map_options any = {.wall_tiles = "any"};
    assert_refused(OGMO(OGMO_LAYER("w", "'data': [1, 2]")), any, "layers[0].data: expected 6 entries, not 2");
    assert_refused(TILED(TILED_LAYER("'data': 'BwAA*'")), any, "layers[0].data: not valid base64");
    assert_refused(TILED(TILED_LAYER("'data': 'BwAAAA=='")), any, "does not hold 6 tiles");
    assert_refused(
        TILED(TILED_LAYER("'compression': 'zlib', 'data': 'eJztwTEBAAAAwqD1T20MH6AAAACAtwEPoAAB'")), any,
        "does not hold 6 tiles");
    assert_refused(TILED(TILED_LAYER("'compression': 'lzma', 'data': ''")), any,
                   "compression: unknown value");
    assert_refused(TILED(TILED_LAYER("'chunks': [{'x': -5000, 'width': 1, 'height': 1, 'data': [1]}]")), any,
                   "5003 by 2 cells; each side must be from 1 to 4096");
    assert_refused("{'orientation': 'hexagonal', 'tilewidth': 8, 'layers': []}", any, "no square cells");
}

static void entities_become_places(void **state) {
    (void)state;
    struct map map = read_level(
        OGMO(OGMO_LAYER("things",
                        "'entities': [{'name': 'coin', 'x': 8, 'y': 0},"
                        "{'name': 'coin', 'x': 4, 'y': 12, 'originX': 4, 'originY': 4},"
                        "{'name': 'camp', 'x': 8, 'y': 8, 'width': 16, 'height': 4}]") "," OGMO_WALLS),
        (struct map_options){0});
    assert_place(&map, "coin", 0, 1.5, 0.5);
    assert_place(&map, "coin", 1, 0.5, 1.5);
    assert_place(&map, "camp", 0, 2.0, 1.25);
    assert_null(find_place(&map, "coin", 2));
    map_free(&map);
}

static void objects_keep_their_places_on_an_infinite_map(void **state) {
    (void)state;
    struct map map = read_level(
        TILED(TILED_LAYER("'chunks': [{'x': -2, 'y': -1, 'width': 2, 'height': 1, 'data': [0, "
                          "1]}]") "," TILED_OBJECTS("things",
                                                    "{'name': 'flag', 'point': true, 'x': -5, 'y': -10},"
                                                    "{'name': '', 'type': 'chest', 'gid': 3, 'x': 0, 'y': "
                                                    "20, 'width': 10, 'height': 20},"
                                                    "{'class': 'gate', 'x': 20, 'y': 0, 'width': 40, "
                                                    "'height': 10, 'rotation': 90}")),
        (struct map_options){0});
    assert_cells(&map, "#.../..../..../");
    assert_place(&map, "flag", 0, 0.5, 0.5);
    assert_place(&map, "chest", 0, 1.5, 1.5);
    assert_place(&map, "gate", 0, 2.5, 2.0);
    map_free(&map);
}

static void a_layer_of_shapes_can_be_the_walls(void **state) {
    (void)state;
    assert_walls(
        TILED(TILED_OBJECTS(
            "solid",
            "{'x': 0, 'y': 0, 'width': 10, 'height': 20},"
            "{'x': 20, 'y': 0, 'width': 10, 'height': 20, 'ellipse': true},"
            "{'x': 15, 'y': 15, 'polygon': [{'x': 0, 'y': 0}, {'x': 9, 'y': 25}, {'x': -9, 'y': 25}]}")),
        "solid", NULL, ZIGZAG);
}

static void checkpoints_come_in_their_order(void **state) {
    (void)state;
    assert_checkpoints(OGMO(OGMO_WALLS "," OGMO_LAYER(
                           "things", "'entities': ["
                                     "{'name': 'Checkpoint', 'x': 0, 'y': 8, 'values': {'speed': 0, 'order': "
                                     "10}}, {'name': 'tree', 'x': 0, 'y': 0},"
                                     "{'name': 'Checkpoint', 'x': 8, 'y': 0, 'values': {'n': '9'}}]")),
                       NULL, "1.5,0.5 0.5,1.5 ");
    assert_checkpoints(
        OGMO(OGMO_WALLS "," OGMO_LAYER(
            "things", "'entities': ["
                      "{'name': 'road', 'x': 0, 'y': 8, 'nodes': [{'x': 8, 'y': 0}, {'x': 16, 'y': 8}]}]")),
        "road", "0.5,1.5 1.5,0.5 2.5,1.5 ");
    assert_checkpoints(OGMO(OGMO_WALLS "," OGMO_LAYER("checkpoints", "'data': [-1, 2, -1, 3, -1, 0]")), NULL,
                       "2.5,1.5 1.5,0.5 0.5,1.5 ");
    assert_checkpoints(
        TILED(TILED_WALLS "," TILED_OBJECTS(
            "way",
            "{'name': 'stop 10', 'x': 5, 'y': 30},"
            "{'name': 'stop 2', 'x': 10, 'y': 0, 'polyline': [{'x': 5, 'y': 10}, {'x': 15, 'y': 30}]}")),
        "way", "1.5,0.5 2.5,1.5 0.5,1.5 ");
    assert_refused(OGMO(OGMO_WALLS "," OGMO_LAYER("checkpoints", "'data': [-1, 2, -1, 2, -1, 0]")),
                   (struct map_options){.checkpoints = "checkpoints"},
                   "(1.5, 0.5) and (0.5, 1.5) have the same number");
    assert_refused(OGMO(OGMO_WALLS), (struct map_options){.checkpoints = "road"},
                   "no layer or object called \"road\"");
}

static void an_ogmo_level_may_end_within_a_cell(void **state) {
    (void)state;
    assert_walls("{'ogmoVersion': '3.4.0', 'width': 12, 'height': 16, 'layers': [" OGMO_LAYER(
                     "w", "'grid': ['1', '0', '1', '1']") "]}",
                 NULL, NULL, "#./##/");
    assert_walls("{'ogmoVersion': '3.4.0', 'width': 20, 'height': 16, 'layers': [" OGMO_WALLS "]}", NULL,
                 NULL, ZIGZAG);
}

static void an_entity_turns_about_its_origin(void **state) {
    (void)state;
#define BEAM(angle)                                                                                          \
    OGMO(OGMO_LAYER("w", "'entities': [{'name': 'beam', 'x': 12, 'y': 4, 'width': 16, 'originX': 4, "        \
                         "'originY': 4, 'rotation': " angle "}]"))
    assert_walls(BEAM("0"), "w", NULL, ".##/.../");
    assert_walls(BEAM("1.5707963267948966"), "w", NULL, ".#./.#./");
    assert_walls(BEAM("90"), "w", NULL, ".#./.#./");
    assert_walls(BEAM("-3.141592653589793"), "w", NULL, "##./.../");
}

static void rules_give_costs_in_their_order_under_the_walls(void **state) {
    (void)state;
    const char *level = OGMO(OGMO_LAYER("walls", "'data': [7, -1, -1, -1, -1, -1]") "," OGMO_LAYER(
        "a:b",
        "'dataCoords': [[0, 0], [0, 0], [1, 0], [-1], [-1], [-1]]") "," OGMO_LAYER("pits",
                                                                                   "'entities': [{'name': "
                                                                                   "'pit', 'x': 8, 'y': "
                                                                                   "8}]"));
    assert_costs(level, (struct map_options){.layer_costs = LIST_OF("a:b=8", "a:b:1:0=16", "pits=200")},
                 "255 8 16/0 200 0/");
    assert_costs(level, (struct map_options){.wall_tiles = "none", .layer_costs = LIST_OF("a:b:empty=3")},
                 "0 0 0/3 3 3/");
    const char *const refusals[][2] = {{"pits", "\"pits\" gives no cost"},
                                       {"pits=256", "a cost from 0 to 255"},
                                       {"pit=1", "did you mean \"pits\"?"},
                                       {"pits:1=1", "no tiles to choose from"},
                                       {"walls:9=1", "has none of the tiles \"9\""}};
    for (int i = 0; i < COUNT_OF(refusals); i++)
        assert_refused(
            level, (struct map_options){.layers = LIST_OF("walls"), .layer_costs = LIST_OF(refusals[i][0])},
            refusals[i][1]);
}

static void a_file_of_another_kind_is_named(void **state) {
    (void)state;
    const char *const files[][2] = {
        {"{'type': 'tileset', 'tilewidth': 8}", "this is a Tiled tileset"},
        {"<template><object/></template>", "this is a Tiled template"},
        {"{'type': 'world', 'maps': []}", "this is a Tiled world"},
        {"{'ogmoVersion': '3.4.0', 'levelPaths': [], 'layers': []}", "this is an Ogmo project"},
        {"<level width='8'/>", "of Ogmo, only version 3 is read"},
        {"{'tileSize': 8, 'layers': [{'name': 'a', 'tiles': []}]}", "not a level from Tiled, LDtk or Ogmo 3"},
        {"[gd_scene format=3]", "this is a Godot scene"},
    };
    for (int i = 0; i < COUNT_OF(files); i++)
        assert_refused(files[i][0], (struct map_options){0}, files[i][1]);
    assert_refused(OGMO(OGMO_WALLS), (struct map_options){.level = "Cave"}, "only an LDtk project");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_ogmo_form_gives_one_grid),
        cmocka_unit_test(every_tiled_encoding_gives_one_grid),
        cmocka_unit_test(wall_tiles_take_ranges_and_exceptions),
        cmocka_unit_test(an_open_choice_is_refused_with_the_choices),
        cmocka_unit_test(damage_and_excess_are_refused_with_their_place),
        cmocka_unit_test(entities_become_places),
        cmocka_unit_test(objects_keep_their_places_on_an_infinite_map),
        cmocka_unit_test(a_layer_of_shapes_can_be_the_walls),
        cmocka_unit_test(checkpoints_come_in_their_order),
        cmocka_unit_test(an_ogmo_level_may_end_within_a_cell),
        cmocka_unit_test(an_entity_turns_about_its_origin),
        cmocka_unit_test(rules_give_costs_in_their_order_under_the_walls),
        cmocka_unit_test(a_file_of_another_kind_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
