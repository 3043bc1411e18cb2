// LDtk projects.
#include "level_checks.h"

#define DEFINITIONS                                                                                          \
    "'defs': {'layers': [{'uid': 1, 'intGridValues': [{'value': 4, 'identifier': 'water'}, {'value': 1, "    \
    "'identifier': 'Walls'}]}, {'uid': 2, 'intGridValues': [{'value': 1, 'identifier': null}]}]}"
#define PROJECT(levels) "{" DEFINITIONS ", 'levels': [" levels "]}"
#define LEVEL(name, layers) "{'identifier': '" name "', 'layerInstances': [" layers "]}"
#define LAYER(name, type, body)                                                                              \
    "{'__identifier': '" name "', '__type': '" type "', '__gridSize': 8, '__cWid': 3, '__cHei': 2, " body "}"
#define GRID(uid, values) LAYER("Grid", "IntGrid", "'layerDefUid': " uid ", 'intGridCsv': [" values "]")
#define CAVE LEVEL("Cave", GRID("2", "1, 0, 1, 0, 1, 0"))
#define HILL LEVEL("Hill", GRID("2", "0, 0, 0, 1, 0, 0"))

static const char ZIGZAG[] = "#.#/.#./";

static void values_go_by_number_or_name(void **state) {
    (void)state;
    const char *project = PROJECT(LEVEL("Cave", GRID("1", "1, 4, 1, 0, 1, 0")));
    assert_walls(project, NULL, NULL, ZIGZAG);
    assert_mentions(&warnings, "4 \"water\" (1)");
    assert_walls(project, NULL, "walls,4", "###/.#./");
    assert_string_equal(warnings.message, "");
    assert_costs(project, (struct map_options){.layer_costs = LIST_OF("Grid:water=40")},
                 "255 40 255/0 255 0/");
    assert_surfaces(project, (struct map_options){.layer_surfaces = LIST_OF("Grid:water=sea")}, "#1#/.#./",
                    "sea ");
    assert_walls(PROJECT(LEVEL("Lake", GRID("1", "4, 0, 0, 0, 0, 0"))), NULL, NULL, ".../.../");
    assert_refused(project, (struct map_options){.wall_tiles = "lava"}, "\"lava\" names no wall tile");
    assert_refused(PROJECT(LEVEL("Cave", GRID("1", "1"))), (struct map_options){0},
                   "levels[0].layerInstances[0].intGridCsv: expected 6 entries");
}

static void old_projects_list_their_cells(void **state) {
    (void)state;
    assert_walls(PROJECT(LEVEL("Cave", LAYER("Grid", "IntGrid",
                                             "'intGrid': [{'coordId': 4, 'v': 0}, {'coordId': 0, 'v': 1}]"))),
                 NULL, "1", ".../.#./");
}

static void a_level_is_chosen_by_name(void **state) {
    (void)state;
    assert_walls(PROJECT(CAVE "," HILL), NULL, NULL, ZIGZAG);
    assert_mentions(&warnings, "the first of 2 levels is read");
    assert_costs(PROJECT(CAVE "," HILL), (struct map_options){.level = "Hill"}, "0 0 0/255 0 0/");
    assert_refused(PROJECT(CAVE "," HILL), (struct map_options){.level = "Sea"},
                   "no level \"Sea\"; the choices are \"Cave\", \"Hill\"");
    assert_refused(PROJECT(""), (struct map_options){0}, "the project has no levels");
    const char *worlds =
        "{" DEFINITIONS ", 'levels': [], 'worlds': [{'identifier': 'A', 'levels': [" CAVE
        "]}, {'identifier': 'B', 'levels': [" LEVEL("Cave", GRID("2", "0, 1, 0, 0, 0, 0")) "]}]}";
    assert_costs(worlds, (struct map_options){.level = "B/Cave"}, "0 255 0/0 0 0/");
    assert_refused(worlds, (struct map_options){.level = "Cave"}, "\"A/Cave\", \"B/Cave\"");
}

static void a_level_may_have_its_own_file(void **state) {
    (void)state;
#define APART(path) "{'identifier': 'Cave', 'layerInstances': null, 'externalRelPath': '" path "'}"
    static const char *const files[] = {"game/Cave.ldtkl", CAVE, "ring.ldtkl", APART("ring.ldtkl"), NULL};
    linked_files = files;
    assert_walls(PROJECT(APART("game\\\\Cave.ldtkl")), NULL, NULL, ZIGZAG);
    assert_walls(CAVE, NULL, NULL, ZIGZAG);
    assert_refused(PROJECT(APART("lost.ldtkl")), (struct map_options){0},
                   "externalRelPath: lost.ldtkl: there is no such file");
    assert_refused(PROJECT(APART("ring.ldtkl")), (struct map_options){0}, "in a ring");
}

static void the_finest_grid_becomes_the_cells(void **state) {
    (void)state;
    const char *project =
        PROJECT(LEVEL("Cave", "{'__identifier': 'Coarse', '__type': 'IntGrid', '__gridSize': 16, '__cWid': "
                              "2, '__cHei': 1, 'intGridCsv': [0, 1]}," GRID(
                                  "2", "1, 0, 0, 0, 0, 0") "," LAYER("Art", "AutoLayer", "'gridTiles': []")));
    assert_costs(project, (struct map_options){.layers = LIST_OF("Coarse", "Grid")}, "255 0 255/0 0 255/");
    assert_walls(project, "Coarse", NULL, ".#/");
    assert_refused(project, (struct map_options){.layers = LIST_OF("Art")},
                   "layer \"Art\" holds only pictures");
}

static void entities_are_places_and_ways(void **state) {
    (void)state;
    const char *project = PROJECT(LEVEL(
        "Cave",
        GRID("2", "1, 0, 1, 0, 1, 0") "," LAYER(
            "Things", "Entities",
            "'__pxTotalOffsetX': 8, 'entityInstances': [{'__identifier': 'Guard', 'px': [4, 16], '__pivot': "
            "[0.5, 1], 'width': 8, 'height': 16, 'fieldInstances': [{'__identifier': 'patrol', '__type': "
            "'Array<Point>', '__value': [{'cx': 1, 'cy': 0}, null, {'cx': 1, 'cy': 1}]}]}]")));
    struct map map = read_level(project, (struct map_options){0});
    assert_place(&map, "Guard", 0, 1.5, 1);
    map_free(&map);
    assert_checkpoints(project, "Guard", "1.5,1 2.5,0.5 2.5,1.5 ");
    assert_walls(project, "Things", NULL, "#../#../");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_go_by_number_or_name),       cmocka_unit_test(old_projects_list_their_cells),
        cmocka_unit_test(a_level_is_chosen_by_name),         cmocka_unit_test(a_level_may_have_its_own_file),
        cmocka_unit_test(the_finest_grid_becomes_the_cells), cmocka_unit_test(entities_are_places_and_ways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
