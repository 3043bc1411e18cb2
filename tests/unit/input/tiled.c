// Tiled's XML, tilesets, templates and objects. Cells are 10 pixels a side.
#include "level_checks.h"

#define TMX(body) "<map width='3' height='2' tilewidth='10' tileheight='10'>" body "</map>"
#define ISOMETRIC(body)                                                                                      \
    "<map orientation='isometric' width='3' height='2' tilewidth='20' tileheight='10'>" body "</map>"
#define LAYER(name, body) "<layer name='" name "' width='3' height='2'>" body "</layer>"
#define CSV(tiles) "<data encoding='csv'>" tiles "</data>"
#define OBJECTS(body) "<objectgroup name='things'>" body "</objectgroup>"
#define PROPERTY(name, value) "<properties><property name='" name "' value='" value "'/></properties>"
#define TILESET(attributes, body)                                                                            \
    "<tileset firstgid='1' tilewidth='10' tileheight='10' " attributes ">" body "</tileset>"
#define SOLID PROPERTY("collides", "true")
#define WALLS LAYER("walls", CSV("1,0,1,0,1,0"))
#define MIXED LAYER("ground", CSV("1,2,1,3,1,2"))

static const char ZIGZAG[] = "#.#/.#./";
static const struct map_options NO_OPTIONS = {0}, THINGS = {.layers = {{"things"}, 1}};

static void assert_object_at(const char *text, const char *name, double x, double y) {
    struct map map = read_level(text, THINGS);
    assert_place(&map, name, 0, x, y);
    map_free(&map);
}

static void every_encoding_gives_one_grid(void **state) {
    (void)state;
    const char *const levels[] = {
        TMX(LAYER("w", CSV("\n7,0,2147483655,\r\n0,7,0\n"))),
        TMX(LAYER("w",
                  "<data><tile gid='7'/><tile/><tile gid='7'/><tile/><tile gid='7'/><tile gid='0'/></data>")),
        TMX(LAYER("w", "<data encoding='base64'>\n BwAAAAAAAAAHAACAAAAAAAcAAGACAAAA\n</data>")),
        TMX(LAYER("w", "<data encoding='base64' compression='zlib'>eJxjZ4AAdgaGBiidwASkAQnQAPg=</data>")),
        "<map infinite='1' width='2' height='1' tilewidth='8' tileheight='8'>" LAYER(
            "w", CSV("<chunk x='-1' y='-1' width='3' height='2'>7,0,7,0,7,0</chunk>"))
            LAYER("blank", CSV("")) "</map>",
    };
    for (int i = 0; i < COUNT_OF(levels); i++)
        assert_walls(levels[i], "w", "7", ZIGZAG);
}

static void a_fault_in_xml_is_named_with_its_line(void **state) {
    (void)state;
    assert_refused(TMX("\n" LAYER("w", CSV("1,2"))), NO_OPTIONS, "level:2: data: expected 6 entries, not 2");
    assert_refused(TMX(LAYER("w", CSV("1,x"))), NO_OPTIONS, "entry 2: expected a tile's number, not \"x\"");
    assert_refused(TMX("\n\n" OBJECTS("<object x='1,5'/>")), THINGS, "level:3: x: expected a number");
    assert_refused(TMX(OBJECTS("<object>\n<polygon points='1'/></object>")), THINGS, "level:2: points:");
    assert_refused(TMX(LAYER("w", "<data><blob/></data>")), NO_OPTIONS, "<blob> has no place");
}

static void tiles_state_their_walls_in_any_form_of_tileset(void **state) {
    (void)state;
    static const char *const files[] = {
        "my sets/a.tsx",
        TILESET("", "<tile id='0'>" SOLID "</tile>"),
        "shape.tsx",
        TILESET("", "<tile id='0'>" OBJECTS("<object width='2' height='2'/>") "</tile><tile id='1'>" PROPERTY(
                        "collides", "false") OBJECTS("<object width='9' height='9'/>") "</tile>"),
        "b.tsj",
        "{'tiles': [{'id': 0, 'properties': [{'name': 'Collides', 'value': true}]}]}",
        "old.json",
        "{'tiles': {'1': {'type': 'grass'}}, 'tileproperties': {'0': {'collides': 'true'}}}",
        NULL};
    linked_files = files;
    for (const char *const *file = files; *file; file += 2) {
        char level[512];
        snprintf(level, sizeof level,
                 TMX("<tileset firstgid='1' source='%s'/>" MIXED LAYER("flowers", CSV("0,3,0,0,0,0"))),
                 *file);
        assert_walls(level, NULL, NULL, ZIGZAG);
        assert_string_equal(warnings.message, "");
        assert_walls(level, "ground", "2", ".#./..#/");
    }
}

static void layers_and_objects_state_their_walls(void **state) {
    (void)state;
    assert_walls(
        TMX(MIXED "<group name='g'>" SOLID LAYER("rocks", CSV("4,5,0,0,0,0")) "</group>" OBJECTS(
            "<object y='10' width='10' height='10'/><object x='20' y='10' width='10' height='10'>" SOLID
            "</object>")),
        NULL, NULL, "##./..#/");
    assert_walls(TMX(MIXED WALLS OBJECTS("<object width='10' height='10'>" SOLID "</object>")), NULL, NULL,
                 "#../.../");
    assert_mentions(&warnings, "layer \"walls\" gives no walls");
    assert_refused(TMX(TILESET("", "<tile id='8'>" SOLID "</tile>") MIXED WALLS), NO_OPTIONS,
                   "say which layer");
}

static void a_large_tile_blocks_what_its_shapes_cover(void **state) {
    (void)state;
#define BIG(gid)                                                                                             \
    TMX("<tileset firstgid='1' tilewidth='30' tileheight='20'><tile id='0'>" OBJECTS(                        \
        "<object width='20' height='10'/>") "</tile></tileset>" LAYER("w", CSV("0,0,0," gid ",0,0")))
    assert_walls(BIG("1"), NULL, NULL, "##./.../");
    assert_walls(BIG("2147483649"), NULL, NULL, ".##/.../");
    assert_walls(BIG("1073741825"), NULL, NULL, ".../##./");
    assert_walls(BIG("536870913"), NULL, NULL, "#../.../");
}

static void layers_go_by_their_paths(void **state) {
    (void)state;
    const char *level = TMX(
        "<group name='up'>" LAYER("walls", CSV("1,0,0,0,0,0"))
            LAYER("doors", CSV("0,1,0,0,0,0")) "<imagelayer name='sky'/></group><group name='down'>" LAYER(
                "walls", CSV("0,0,0,0,0,2")) "</group>");
    assert_walls(level, "up/walls", NULL, "#../.../");
    assert_walls(level, "doors", NULL, ".#./.../");
    assert_walls(level, "up", NULL, "##./.../");
    assert_mentions(&warnings, "layer \"up/sky\" is passed over");
    assert_costs(level, (struct map_options){.layers = LIST_OF("down/walls", "doors"), .wall_tiles = "2"},
                 "0 0 0/0 0 255/");
    assert_refused(level, (struct map_options){.layers = LIST_OF("walls")}, "\"up/walls\", \"down/walls\"");
    assert_refused(level, (struct map_options){.layers = LIST_OF("sky")}, "holds only pictures");
}

static void a_shifted_layer_lands_where_it_is_drawn(void **state) {
    (void)state;
    assert_costs(TMX("<layer name='a' width='3' height='2' offsetx='10'>" CSV("1,0,0,0,0,0") "</layer>" LAYER(
                     "b", CSV("0,0,0,1,0,0"))),
                 (struct map_options){.layers = LIST_OF("a", "b")}, "0 255 0/255 0 0/");
}

static void tiles_and_layers_state_their_costs(void **state) {
    (void)state;
#define COSTS                                                                                                \
    TILESET("",                                                                                              \
            "<tile id='0' type='rock'>" PROPERTY("cost", "255") "</tile><tile id='1'>" PROPERTY(             \
                "cost",                                                                                      \
                "64") "</tile><tile id='3'>" PROPERTY("cost",                                                \
                                                      "0") "</tile><tile id='4'>" PROPERTY("cost",           \
                                                                                           "1.5") "</tile>")
    assert_costs(TMX(COSTS MIXED), NO_OPTIONS, "255 64 255/0 255 64/");
    assert_mentions(&warnings, "\"cost\" is passed over");
    assert_costs(TMX(COSTS MIXED LAYER("top", PROPERTY("cost", "9") CSV("3,4,0,3,0,0"))), NO_OPTIONS,
                 "255 0 255/9 255 64/");
    assert_costs(TMX(COSTS MIXED),
                 (struct map_options){.wall_tiles = "3", .layer_costs = LIST_OF("ground:rock=7")},
                 "7 64 7/255 7 64/");
    assert_costs(TMX(WALLS OBJECTS(PROPERTY("cost", "5") "<object width='30' height='10'/>")), NO_OPTIONS,
                 "255 5 255/0 255 0/");
}

static void tiles_and_layers_state_their_surfaces(void **state) {
    (void)state;
#define SURFACE(id, name) "<tile id='" id "'>" PROPERTY("surface", name) "</tile>"
#define SURFACES                                                                                             \
    TILESET("", SURFACE("0", "water") SURFACE("1", "reeds") SURFACE("3", "ground") SURFACE("4", "7"))
    assert_surfaces(TMX(SURFACES MIXED), NO_OPTIONS, "121/.12/", "water reeds ");
    assert_mentions(&warnings, "\"surface\" is passed over");
    const char *iced = TMX(SURFACES MIXED LAYER("top", PROPERTY("surface", "ice") CSV("3,4,0,0,0,0")));
    assert_surfaces(iced, NO_OPTIONS, "3.1/.12/", "water reeds ice ");
    struct map_options rules = {.wall_tiles = "3", .layer_surfaces = LIST_OF("ground:2=water")};
    assert_surfaces(TMX(SURFACES MIXED), rules, "111/#11/", "water reeds ");
    const char *pond = TMX(WALLS OBJECTS(PROPERTY("surface", "water") "<object width='30' height='10'/>"));
    assert_surfaces(pond, NO_OPTIONS, "#1#/.#./", "water ");
    assert_refused(pond, (struct map_options){.layer_surfaces = LIST_OF("walls=")}, "gives no surface");
}

static void a_tile_object_is_aligned_and_sized_by_its_tileset(void **state) {
    (void)state;
#define ROCK(size) OBJECTS("<object name='rock' gid='1' x='20' y='10' " size "/>")
    assert_object_at(TMX(TILESET("", "") ROCK("")), "rock", 2.5, 0.5);
    assert_object_at(TMX(TILESET("objectalignment='center'", "") ROCK("")), "rock", 2, 1);
    assert_object_at(TMX(TILESET("objectalignment='topright'", "") ROCK("width='20'")), "rock", 1, 1.5);
    assert_object_at(TMX(TILESET("", "<tileoffset x='-5' y='5'/>") ROCK("width='20'")), "rock", 2, 1);
    assert_object_at(TMX(TILESET("", "<tile id='0'><image width='4' height='8'/></tile>") ROCK("")), "rock",
                     2.2, 0.6);
    assert_object_at(TMX(TILESET("", "") ROCK("rotation='90'")), "rock", 2.5, 1.5);
    assert_object_at(ISOMETRIC(TILESET("", "") ROCK("")), "rock", 1.5, 0.5);
    assert_walls(TMX(TILESET("objectalignment='top'",
                             "<tile id='0'>" OBJECTS("<object x='5' width='5' height='10'/>") "</tile>")
                         ROCK("width='20'")),
                 NULL, NULL, ".../..#/");
}

static void isometric_offsets_and_rotations_are_on_the_screen(void **state) {
    (void)state;
    assert_object_at(ISOMETRIC("<objectgroup name='things' offsetx='20' offsety='10'><object name='flag' "
                               "x='5' y='5'/></objectgroup>"),
                     "flag", 2.5, 0.5);
    assert_object_at(ISOMETRIC(OBJECTS("<object name='yard' width='10' height='10' rotation='-90'/>")),
                     "yard", 0.25, -0.25);
}

static void an_object_goes_by_its_name_and_its_class(void **state) {
    (void)state;
    const char *level = TMX(TILESET("", "<tile id='0' class='coin'/>") WALLS OBJECTS(
        "<object name='lucky' type='coin' x='5' y='5'/><object gid='1' x='10' y='20'/><object name='gate' "
        "class='checkpoint' x='25' y='5'/>"));
    struct map map = read_level(level, NO_OPTIONS);
    assert_place(&map, "lucky", 0, 0.5, 0.5);
    assert_place(&map, "coin", 0, 1.5, 1.5);
    assert_place(&map, "coin", 1, 0.5, 0.5);
    assert_null(find_place(&map, "coin", 2));
    map_free(&map);
    assert_checkpoints(level, NULL, "2.5,0.5 ");
}

static void an_object_takes_from_its_template_what_it_leaves_out(void **state) {
    (void)state;
    static const char *const files[] = {
        "parts/tree.tx",
        "<template><tileset firstgid='5' source='trees.tsx'/><object gid='5'/></template>",
        "parts/trees.tsx",
        TILESET("objectalignment='topleft'", "<tile id='0' type='tree'/>"),
        "bar.tj",
        "{'type': 'template', 'object': {'name': 'bar', 'width': 20, 'height': 10, 'rotation': 90}}",
        NULL};
    linked_files = files;
    assert_object_at(TMX(OBJECTS("<object template='parts/tree.tx' x='10' y='10'/>")), "tree", 1.5, 1.5);
    assert_object_at(TMX(OBJECTS("<object template='bar.tj' x='10'/>")), "bar", 0.5, 1);
    assert_object_at(TMX(OBJECTS("<object template='bar.tj' name='own' rotation='0' width='4' height='2'/>")),
                     "own", 0.2, 0.1);
}

static void a_missing_file_is_an_error_if_walls_depend_on_it(void **state) {
    (void)state;
#define LOST "<tileset firstgid='1' source='sets/lost.tsx'/>"
    assert_walls(TMX(LOST MIXED), NULL, "1", ZIGZAG);
    assert_mentions(&warnings, "the tileset is passed over: sets/lost.tsx: there is no such file");
    assert_refused(TMX(LOST MIXED), NO_OPTIONS, "depend on the tileset sets/lost.tsx");
    assert_refused(TMX(LOST WALLS MIXED), NO_OPTIONS, "depend on the tileset sets/lost.tsx");
    const char *level = TMX(WALLS OBJECTS("<object template='lost.tx'/>"));
    assert_walls(level, NULL, NULL, ZIGZAG);
    assert_mentions(&warnings, "the template is passed over: lost.tx");
    assert_refused(level, THINGS, "needs the template lost.tx");
}

static void files_in_a_ring_are_refused(void **state) {
    (void)state;
    static const char *const files[] = {
        "a.tsx", "<tileset source='b.tsj'/>",
        "b.tsj", "{'source': 'a.tsx'}",
        "c.tsx", TILESET("", "<tile id='0'>" OBJECTS("<object template='c.tx'/>") "</tile>"),
        "c.tx",  "<template><tileset firstgid='1' source='c.tsx'/><object gid='1'/></template>",
        "d.tx",  "<template><object template='d.tx'/></template>",
        NULL};
    linked_files = files;
    assert_refused(TMX("<tileset source='a.tsx'/>"), NO_OPTIONS, "in a ring, from a.tsx");
    assert_refused(TMX("<tileset source='c.tsx'/>"), NO_OPTIONS, "in a ring, from c.tsx");
    assert_refused(TMX("<tileset source='level'/>"), NO_OPTIONS, "in a ring, from level");
    assert_refused(TMX(OBJECTS("<object template='d.tx'/>")), NO_OPTIONS, "in a ring, from d.tx");
    assert_refused(TMX("<tileset source='d.tx'/>"), NO_OPTIONS,
                   "d.tx has the type \"template\", not \"tileset\"");
}

static void what_a_wall_layer_does_not_use_is_named(void **state) {
    (void)state;
    assert_walls(TMX(OBJECTS("<object name='pin' x='5' y='5'><point/></object><object width='30' "
                             "height='20'><text>Hi</text></object><object x='20' width='10' "
                             "height='10'><star/></object><blob/>")),
                 "things", NULL, "..#/.../");
    assert_mentions(&warnings, "\"pin\" in layer \"things\" takes no cells: it is a point");
    assert_mentions(&warnings, "it is a text");
    assert_mentions(&warnings, "\"star\" in layer \"things\" is not understood");
    assert_mentions(&warnings, "\"blob\"");
    assert_walls(TMX(TILESET("tilecount='2'", "<tile id='0'>" SOLID "</tile>") MIXED), NULL, NULL, ZIGZAG);
    assert_mentions(&warnings, "tile 3 of layer \"ground\" is in no tileset");
}

static void a_capsule_is_fuller_than_an_ellipse(void **state) {
    (void)state;
#define ROUND(shape) TMX(OBJECTS("<object width='200' height='20'><" shape "/></object>"))
    assert_walls(ROUND("capsule"), "things", NULL, "###/###/");
    assert_walls(ROUND("ellipse"), "things", NULL, ".##/.##/");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_one_grid),
        cmocka_unit_test(a_fault_in_xml_is_named_with_its_line),
        cmocka_unit_test(tiles_state_their_walls_in_any_form_of_tileset),
        cmocka_unit_test(layers_and_objects_state_their_walls),
        cmocka_unit_test(a_large_tile_blocks_what_its_shapes_cover),
        cmocka_unit_test(layers_go_by_their_paths),
        cmocka_unit_test(a_shifted_layer_lands_where_it_is_drawn),
        cmocka_unit_test(tiles_and_layers_state_their_costs),
        cmocka_unit_test(tiles_and_layers_state_their_surfaces),
        cmocka_unit_test(a_tile_object_is_aligned_and_sized_by_its_tileset),
        cmocka_unit_test(isometric_offsets_and_rotations_are_on_the_screen),
        cmocka_unit_test(an_object_goes_by_its_name_and_its_class),
        cmocka_unit_test(an_object_takes_from_its_template_what_it_leaves_out),
        cmocka_unit_test(a_missing_file_is_an_error_if_walls_depend_on_it),
        cmocka_unit_test(files_in_a_ring_are_refused),
        cmocka_unit_test(what_a_wall_layer_does_not_use_is_named),
        cmocka_unit_test(a_capsule_is_fuller_than_an_ellipse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
