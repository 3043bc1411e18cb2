// What pictures show: each overlay changes the pixels that it should, and leaves the others alone.
#include "render/picture.h"
#include "render/stage.h"

enum {
    ZOOM = 8 // pixels to a cell
};

// A world drawn without and with some overlays.
struct pair {
    throng_world *world;
    struct picture plain, marked;
};

static int open_pair(void **state) {
    static struct pair pair;
    struct picture_def def = {.width = ZOOM * STAGE_WIDTH, .height = ZOOM * STAGE_HEIGHT};
    pair.world = open_stage();
    *state = &pair;
    return !picture_open(&pair.plain, &def, STAGE_WIDTH, STAGE_HEIGHT) ||
           !picture_open(&pair.marked, &def, STAGE_WIDTH, STAGE_HEIGHT);
}

static int close_pair(void **state) {
    struct pair *pair = *state;
    picture_close(&pair->plain);
    picture_close(&pair->marked);
    throng_destroy_world(pair->world);
    return 0;
}

static void draw_pair(struct pair *pair, enum overlay overlay) {
    pair->marked.scene.overlays = overlay_bit((int)overlay);
    require(picture_draw(&pair->plain, pair->world) && picture_draw(&pair->marked, pair->world));
}

static SDL_Color pixel_at(const struct picture *picture, int x, int y) {
    const Uint8 *bytes = (const Uint8 *)picture->result->pixels + y * picture->result->pitch + 3 * x;
    return (SDL_Color){bytes[0], bytes[1], bytes[2], 255};
}

static SDL_Color colour_at(const struct picture *picture, float x, float y) {
    vec2s at = camera_to_screen(&picture->camera, vec(x, y));
    return pixel_at(picture, (int)at.x, (int)at.y);
}

static int difference(SDL_Color a, SDL_Color b) {
    return abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b);
}

static int lightness(SDL_Color colour) {
    return difference(colour, COLOUR(BLACK));
}

// The share of an area's pixels that the overlay changed.
static float changed(const struct pair *pair, throng_area area) {
    int count = 0, all = 0;
    for (int y = (int)(ZOOM * area.y); y < (int)(ZOOM * (area.y + area.height)); y++)
        for (int x = (int)(ZOOM * area.x); x < (int)(ZOOM * (area.x + area.width)); x++, all++)
            count += difference(pixel_at(&pair->plain, x, y), pixel_at(&pair->marked, x, y)) > 0;
    return (float)count / (float)all;
}

#define assert_untouched(pair, ...) assert_between(changed(pair, (throng_area){__VA_ARGS__}), 0, 0)
#define assert_touched(pair, least, ...) assert_between(changed(pair, (throng_area){__VA_ARGS__}), least, 1)

static void ground_shows_walls_and_buildings(void **state) {
    struct pair *pair = *state;
    set_cost(pair->world, (throng_rect){10, 10, 5, 5}, THRONG_BLOCKED);
    assert_ok(throng_build(pair->world, (throng_rect){30, 10, 5, 5}, NULL));
    require(picture_draw(&pair->plain, pair->world));
    assert_int_equal(difference(colour_at(&pair->plain, 12.5f, 12.5f), COLOUR(WALL)), 0);
    assert_int_equal(difference(colour_at(&pair->plain, 32.5f, 12.5f), COLOUR(ROOF)), 0);
    assert_int_equal(difference(colour_at(&pair->plain, 9.8f, 12.5f), COLOUR(FLOOR)), 0);
    assert_int_equal(difference(colour_at(&pair->plain, 10.0f, 12.5f), COLOUR(WALL_RIM)), 0);
}

// As a dot and as a sprite.
static void units_wear_their_teams_colours_at_every_distance(void **state) {
    struct pair *pair = *state;
    static const int widths[] = {64, 512, 2048};
    add_unit(pair->world, vec(20.5f, 20.5f), 0);
    add_unit(pair->world, vec(60.5f, 20.5f), 1);
    for (int i = 0; i < COUNT_OF(widths); i++) {
        struct picture picture;
        require(picture_open(&picture, &(struct picture_def){.width = widths[i], .height = widths[i] * 3 / 4},
                             STAGE_WIDTH, STAGE_HEIGHT));
        require(picture_draw(&picture, pair->world));
        SDL_Color first = colour_at(&picture, 20.4f, 20.3f), second = colour_at(&picture, 60.4f, 20.3f);
        assert_true(first.b > first.r + 25 && second.r > second.b);
        assert_int_equal(difference(colour_at(&picture, 40.5f, 20.5f), COLOUR(FLOOR)), 0);
        picture_close(&picture);
    }
}

static void from_afar_a_tighter_crowd_is_brighter(void **state) {
    struct pair *pair = *state;
    throng_spawn_def def = throng_default_spawn_def();
    def.unit.radius = 0.25f;
    def.count = 6000;
    def.area = (throng_area){0, 0, 48, 48};
    assert_ok(throng_spawn(pair->world, &def, NULL));
    def.count = 1500;
    def.area.x = 64;
    assert_ok(throng_spawn(pair->world, &def, NULL));
    struct picture picture;
    require(
        picture_open(&picture, &(struct picture_def){.width = 32, .height = 24}, STAGE_WIDTH, STAGE_HEIGHT));
    require(picture_draw(&picture, pair->world));
    assert_true(colour_at(&picture, 24, 24).b > colour_at(&picture, 88, 24).b + 15);
    assert_true(colour_at(&picture, 88, 24).b > COLOUR(FLOOR).b + 60);
    assert_int_equal(difference(colour_at(&picture, 64, 72), COLOUR(FLOOR)), 0);
    picture_close(&picture);
}

static void costs_grow_lighter(void **state) {
    struct pair *pair = *state;
    set_cost(pair->world, (throng_rect){10, 10, 8, 8}, 4);
    set_cost(pair->world, (throng_rect){18, 10, 8, 8}, 250);
    draw_pair(pair, OVERLAY_COSTS);
    assert_touched(pair, 1, 10, 10, 16, 8);
    assert_untouched(pair, 26, 0, 100, 96);
    assert_true(colour_at(&pair->marked, 22, 14).g > colour_at(&pair->marked, 14, 14).g + 50);
}

static void clearance_fades_away_from_walls(void **state) {
    struct pair *pair = *state;
    set_cost(pair->world, (throng_rect){40, 40, 8, 8}, THRONG_BLOCKED);
    draw_pair(pair, OVERLAY_CLEARANCE);
    assert_untouched(pair, 40, 40, 8, 8);
    for (int x = 39; x > 27; x -= 3)
        assert_true(lightness(colour_at(&pair->marked, (float)x, 44)) >
                    lightness(colour_at(&pair->marked, (float)x - 3, 44)));
}

static void regions_share_a_colour_once_joined(void **state) {
    struct pair *pair = *state;
    set_cost(pair->world, (throng_rect){60, 0, 2, STAGE_HEIGHT}, THRONG_BLOCKED);
    draw_pair(pair, OVERLAY_REGIONS);
    assert_int_equal(difference(colour_at(&pair->marked, 5, 5), colour_at(&pair->marked, 50, 90)), 0);
    assert_true(difference(colour_at(&pair->marked, 5, 5), colour_at(&pair->marked, 100, 5)) > 20);
    set_cost(pair->world, (throng_rect){60, 40, 2, 1}, 0);
    draw_pair(pair, OVERLAY_REGIONS);
    assert_int_equal(difference(colour_at(&pair->marked, 5, 5), colour_at(&pair->marked, 100, 5)), 0);
}

static void a_portal_marks_the_gap_in_a_chunks_side(void **state) {
    struct pair *pair = *state;
    set_cost(pair->world, (throng_rect){30, 0, 4, 20}, THRONG_BLOCKED);
    set_cost(pair->world, (throng_rect){30, 21, 4, 75}, THRONG_BLOCKED);
    draw_pair(pair, OVERLAY_CHUNKS);
    assert_between(difference(colour_at(&pair->marked, 32, 20.5f), COLOUR(GREEN)), 0, 30);
    assert_between(difference(colour_at(&pair->marked, 32, 26.5f), COLOUR(GREEN)), 100, 765);
    assert_touched(pair, 1, 48, 0, 1.0f / ZOOM, 96);
    assert_untouched(pair, 49, 17, 14, 14);
}

static void the_corridor_covers_the_way_and_no_more(void **state) {
    struct pair *pair = *state;
    march(pair->world, (throng_area){3, 3, 10, 10}, vec(120.5f, 8.5f));
    run_ticks(pair->world, 5);
    draw_pair(pair, OVERLAY_ROUTE);
    assert_touched(pair, 1, 20, 0, 90, 16);
    assert_untouched(pair, 0, 64, 128, 32);
}

// On open ground the field is the distance, and at this zoom a contour is drawn every two cells.
static void contours_are_evenly_spaced(void **state) {
    struct pair *pair = *state;
    march(pair->world, (throng_area){3, 35, 10, 10}, vec(100.5f, 40.5f));
    run_ticks(pair->world, 5);
    draw_pair(pair, OVERLAY_CONTOURS);
    int lines = 0;
    bool on_line = false;
    for (int x = 50 * ZOOM; x < 90 * ZOOM; x++) {
        bool marked = difference(pixel_at(&pair->marked, x, 40 * ZOOM + ZOOM / 2), COLOUR(FLOOR)) > 0;
        lines += marked && !on_line;
        on_line = marked;
    }
    assert_between(lines, 19, 21);
}

// An arrow's head has more ink than its tail. At this zoom one stands in every third cell.
static void arrows_point_to_the_goal(void **state) {
    struct pair *pair = *state;
    march(pair->world, (throng_area){3, 35, 10, 10}, vec(100.5f, 40.5f));
    run_ticks(pair->world, 5);
    draw_pair(pair, OVERLAY_FLOW);
    assert_true(changed(pair, (throng_area){61.5f, 39.5f, 1, 2}) >
                changed(pair, (throng_area){60.5f, 39.5f, 1, 2}));
    assert_true(changed(pair, (throng_area){109.5f, 39.5f, 1, 2}) <
                changed(pair, (throng_area){108.5f, 39.5f, 1, 2}));
    assert_untouched(pair, 50, 41.2f, 30, 1.2f);
}

static void the_mesh_lights_only_what_an_edit_changed(void **state) {
    struct pair *pair = *state;
    set_cost(pair->world, (throng_rect){60, 0, 4, STAGE_HEIGHT}, THRONG_BLOCKED);
    run_ticks(pair->world, 1);
    assert_ok(throng_build(pair->world, (throng_rect){20, 40, 8, 8}, NULL));
    draw_pair(pair, OVERLAY_MESH);
    assert_touched(pair, 0.99, 10, 42, 8, 4);
    assert_untouched(pair, 21, 41, 6, 6);
    assert_between(changed(pair, (throng_area){66, 2, 60, 92}), 0.001, 0.02); // its one diagonal
}

static void a_trail_lies_behind_its_unit(void **state) {
    struct pair *pair = *state;
    throng_unit_id unit = add_unit(pair->world, vec(10.5f, 40.5f), 0);
    assert_ok(throng_move(pair->world, &unit, 1, vec(100.5f, 40.5f)));
    pair->marked.scene.overlays = overlay_bit(OVERLAY_TRAILS);
    for (int tick = 0; tick < 100; tick++) {
        run_ticks(pair->world, 1);
        scene_follow(&pair->marked.scene, pair->world);
    }
    draw_pair(pair, OVERLAY_TRAILS);
    assert_touched(pair, 0.1, 14, 40, 12, 1);
    assert_untouched(pair, 32, 0, 96, 96);
}

static void density_is_hotter_over_a_tighter_crowd(void **state) {
    struct pair *pair = *state;
    for (int y = 0; y < 10; y++)
        for (int x = 0; x < 10; x++) {
            add_unit(pair->world, vec(10.5f + (float)x, 10.5f + (float)y), 0);
            add_unit(pair->world, vec(50.5f + 2.0f * (float)x, 10.5f + 2.0f * (float)y), 0);
        }
    draw_pair(pair, OVERLAY_DENSITY);
    assert_between(difference(colour_at(&pair->marked, 15, 15), COLOUR(YELLOW)), 0, 130);
    assert_between(difference(colour_at(&pair->marked, 59.5f, 19.5f), COLOUR(YELLOW)), 180, 765);
    assert_touched(pair, 1, 52, 12, 16, 16);
    assert_untouched(pair, 0, 40, 128, 56);
}

static void a_path_bends_round_the_wall(void **state) {
    struct pair *pair = *state;
    set_cost(pair->world, (throng_rect){60, 0, 4, 60}, THRONG_BLOCKED);
    throng_unit_id unit = add_unit(pair->world, vec(20.5f, 20.5f), 0);
    assert_ok(throng_move(pair->world, &unit, 1, vec(100.5f, 20.5f)));
    run_ticks(pair->world, 3);
    draw_pair(pair, OVERLAY_PATHS);
    assert_touched(pair, 0.05, 60, 60, 4, 2);
    assert_untouched(pair, 40, 0, 40, 30);
}

static void only_a_unit_that_is_held_up_is_marked(void **state) {
    struct pair *pair = *state;
    set_cost(pair->world, (throng_rect){30, 0, 20, 20}, THRONG_BLOCKED);
    set_cost(pair->world, (throng_rect){30, 21, 20, 75}, THRONG_BLOCKED);
    add_unit(pair->world, vec(40.5f, 20.5f), 1);
    throng_unit_id stuck = add_unit(pair->world, vec(38.5f, 20.5f), 0),
                   free = add_unit(pair->world, vec(60.5f, 80.5f), 0);
    assert_ok(throng_move(pair->world, &stuck, 1, vec(70.5f, 20.5f)));
    assert_ok(throng_move(pair->world, &free, 1, vec(120.5f, 80.5f)));
    run_ticks(pair->world, 70);
    draw_pair(pair, OVERLAY_STALLED);
    throng_vec2 at = state_of(pair->world, stuck).position;
    assert_touched(pair, 1, at.x - 0.125f, at.y - 0.125f, 0.25f, 0.25f);
    assert_untouched(pair, 40.5f, 0, 87, 96);
}

static struct condition given_condition(const void *condition, throng_unit_id unit) {
    return unit.index == 0 ? *(const struct condition *)condition : (struct condition){0};
}

// The marked picture takes that as the condition of the first unit.
static void draw_with(struct pair *pair, struct condition condition) {
    pair->marked.scene.combat = (struct combat_source){.of_unit = given_condition, .context = &condition};
    require(picture_draw(&pair->plain, pair->world) && picture_draw(&pair->marked, pair->world));
    pair->marked.scene.combat = (struct combat_source){0};
}

static void only_the_wounded_have_a_bar(void **state) {
    struct pair *pair = *state;
    add_unit(pair->world, vec(20.5f, 20.5f), 0);
    draw_with(pair, (struct condition){.health = 10, .whole_health = 10});
    assert_untouched(pair, 18, 18, 5, 5);
    draw_with(pair, (struct condition){.health = 5, .whole_health = 10});
    require(lightness(colour_at(&pair->marked, 20.25f, 20.05f)) >
            3 * lightness(colour_at(&pair->marked, 20.75f, 20.05f)));
    assert_untouched(pair, 18, 20.5f, 5, 3);
}

static void a_shot_flies_to_its_target_and_is_gone(void **state) {
    struct pair *pair = *state;
    add_fighter(pair->world, vec(20, 20), 0, 12);
    add_unit(pair->world, vec(30, 20), 1);
    run_ticks(pair->world, 30);
    draw_with(pair, (struct condition){.last_blow = 30});
    assert_touched(pair, 0.4f, 22, 19.875f, 2, 0.25f);
    assert_untouched(pair, 27, 19, 2, 2);
    draw_with(pair, (struct condition){.last_blow = 26});
    assert_untouched(pair, 22, 19, 2, 2);
    assert_touched(pair, 0.4f, 27, 19.875f, 2, 0.25f);
    draw_with(pair, (struct condition){.last_blow = 20});
    assert_untouched(pair, 18, 18, 14, 4);
}

static void the_front_marks_the_places_in_range(void **state) {
    struct pair *pair = *state;
    throng_unit_id fighter = add_fighter(pair->world, vec(40, 40), 0, 4);
    add_unit(pair->world, vec(52, 40), 1);
    draw_pair(pair, OVERLAY_FRONT);
    assert_untouched(pair, 0, 0, STAGE_WIDTH, STAGE_HEIGHT);
    assert_ok(throng_attack_move(pair->world, &fighter, 1, vec(100, 40)));
    run_ticks(pair->world, 20);
    draw_pair(pair, OVERLAY_FRONT);
    SDL_Color in_range = colour_at(&pair->marked, 52.5f, 43.5f),
              beyond = colour_at(&pair->marked, 52.5f, 50.5f);
    require(in_range.g > 2 * in_range.r && beyond.r > beyond.g);
    assert_untouched(pair, 90, 0, 38, STAGE_HEIGHT);
}

static bool is_colour(const struct picture *picture, float x, float y, SDL_Color colour) {
    return difference(colour_at(picture, x, y), colour) == 0;
}

static void draw_in_focus(struct pair *pair, struct focus focus) {
    pair->marked.scene.focus = focus;
    require(picture_draw(&pair->plain, pair->world) && picture_draw(&pair->marked, pair->world));
}

static const char *name_surface(const void *context, int surface) {
    (void)context;
    return surface == WATER ? "Old River" : surface == 2 ? "water" : NULL;
}

static void surfaces_differ_and_water_is_blue_by_its_name(void **state) {
    struct pair *pair = *state;
    for (int surface = 0; surface < THRONG_MAX_SURFACES; surface++)
        set_surface(pair->world, (throng_rect){4 * surface, 0, 4, 8}, surface);
    pair->marked.scene.names.of_surface = name_surface;
    draw_in_focus(pair, (struct focus){0});
    for (int x = 2; x < STAGE_WIDTH; x += 4)
        for (int other = x + 4; other < STAGE_WIDTH; other += 4)
            require(difference(colour_at(&pair->marked, (float)x, 4),
                               colour_at(&pair->marked, (float)other, 4)) > 10);
    SDL_Color named = colour_at(&pair->marked, 6, 4), nameless = colour_at(&pair->plain, 6, 4);
    require(named.b > 3 * named.r && nameless.b < 2 * nameless.r);
}

static void a_polygon_is_drawn_by_its_outline(void **state) {
    struct pair *pair = *state;
    static const throng_vec2 dart[] = {{10, 10}, {30, 20}, {10, 30}, {18, 20}};
    throng_command command = throng_default_command(THRONG_COMMAND_BUILD);
    command.build.polygon = dart;
    command.build.polygon_count = COUNT_OF(dart);
    assert_ok(throng_apply(pair->world, &command, NULL));
    require(picture_draw(&pair->plain, pair->world));
    require(is_colour(&pair->plain, 22, 20, COLOUR(ROOF)) && is_colour(&pair->plain, 14, 20, COLOUR(FLOOR)));
    require(throng_get_cell(pair->world, 21, 15).blocked &&
            is_colour(&pair->plain, 21.8f, 15.1f, COLOUR(FLOOR)));
}

static void a_gate_wears_its_teams_and_is_a_wall_to_the_rest(void **state) {
    struct pair *pair = *state;
    throng_command command = throng_default_command(THRONG_COMMAND_BUILD);
    command.build.rect = (throng_rect){20, 20, 4, 8};
    command.build.open_to = 1 << 1 | 1 << 2;
    assert_ok(throng_apply(pair->world, &command, NULL));
    draw_in_focus(pair, (struct focus){.one_class = true, .team = 2});
    for (int team = 1; team <= 2; team++)
        assert_between(difference(colour_at(&pair->plain, 22, 19.5f + (float)team), team_colour(team)), 0,
                       90);
    assert_untouched(pair, 0, 0, 64, 64);
    draw_in_focus(pair, (struct focus){.one_class = true, .team = 3});
    assert_touched(pair, 1, 20, 20, 4, 8);
}

static void a_deck_veils_those_beneath_and_a_level_shows_alone(void **state) {
    struct pair *pair = *state;
    add_river(pair->world);
    add_bridge(pair->world);
    add_walker(pair->world, vec(60.5f, 46), SHIP, 0);
    add_walker(pair->world, vec(60.5f, 20), SHIP, 0);
    add_walker(pair->world, vec(66.5f, 46), 0, 1);
    draw_in_focus(pair, (struct focus){.one_level = true});
    const struct picture *all = &pair->plain, *one = &pair->marked;
    SDL_Color body = colour_at(all, 60.5f, 19), beneath = colour_at(all, 60.5f, 45),
              planks = colour_at(all, 63.5f, 45);
    require(is_colour(all, 66.5f, 45, body) && beneath.b > planks.b + 10 && beneath.b < body.b - 60);
    require(is_colour(one, 60.5f, 45, body) && is_colour(one, 66.5f, 45, colour_at(all, 66.5f, 30)));
    draw_in_focus(pair, (struct focus){.one_level = true, .level = 1});
    require(is_colour(one, 66.5f, 45, body) && colour_at(one, 60.5f, 19).b < body.b - 60);
}

static void railings_stop_at_ends_and_where_decks_touch(void **state) {
    struct pair *pair = *state;
    add_bridge(pair->world);
    add_deck(pair->world, (throng_rect){60, 52, 6, 10}, 1, 0);
    require(picture_draw(&pair->plain, pair->world));
    const struct picture *picture = &pair->plain;
    require(is_colour(picture, 62.5f, 40, COLOUR(RAILING)) && is_colour(picture, 70.5f, 52, COLOUR(RAILING)));
    require(!is_colour(picture, 62.5f, 52, COLOUR(RAILING)) &&
            !is_colour(picture, 52, 46.5f, COLOUR(RAILING)));
    require(is_colour(picture, 62.5f, 62, COLOUR(RAILING)));
}

static void a_class_shows_its_own_walls_and_clearance(void **state) {
    struct pair *pair = *state;
    add_river(pair->world);
    add_walker(pair->world, vec(64, 70), SHIP, 0);
    draw_in_focus(pair, (struct focus){.one_class = true, .movement_class = SHIP});
    assert_untouched(pair, 57, 0, 14, STAGE_HEIGHT);
    assert_touched(pair, 1, 0, 0, 56, STAGE_HEIGHT);
    pair->marked.scene.overlays = overlay_bit(OVERLAY_CLEARANCE);
    draw_in_focus(pair, pair->marked.scene.focus);
    assert_touched(pair, 1, 57, 0, 14, 60);
    draw_in_focus(pair, (struct focus){0});
    assert_untouched(pair, 57, 0, 14, 60);
    draw_in_focus(pair, (struct focus){.one_class = true});
    require(colour_at(&pair->marked, 64, 69).b < colour_at(&pair->plain, 64, 69).b - 60);
}

static void a_link_has_a_head_for_each_way(void **state) {
    struct pair *pair = *state;
    add_link(pair->world, vec(10, 20), vec(30, 20), false);
    add_link(pair->world, vec(10, 40), vec(30, 40), true);
    require(picture_draw(&pair->plain, pair->world));
    const struct picture *picture = &pair->plain;
    require(is_colour(picture, 28.95f, 20.25f, COLOUR(LINK)) &&
            is_colour(picture, 11.05f, 20.25f, COLOUR(FLOOR)));
    require(is_colour(picture, 28.95f, 40.25f, COLOUR(LINK)) &&
            is_colour(picture, 11.05f, 40.25f, COLOUR(LINK)));
}

static void step_marked(struct pair *pair, int ticks) {
    for (int i = 0; i < ticks; i++) {
        run_ticks(pair->world, 1);
        scene_follow(&pair->marked.scene, pair->world);
    }
}

// Only the marked picture follows the events. The other, as after a load, must still show the rider.
static void a_unit_is_seen_to_set_off_cross_and_land(void **state) {
    struct pair *pair = *state;
    add_river(pair->world);
    add_link(pair->world, vec(50, 20), vec(78, 20), false);
    throng_unit_id unit = add_unit(pair->world, vec(46, 20), 0);
    assert_ok(throng_move(pair->world, &unit, 1, vec(90, 20)));
    for (int i = 0; i < 60 && state_of(pair->world, unit).activity != THRONG_ACTIVITY_CROSSING; i++)
        step_marked(pair, 1);
    draw_in_focus(pair, (struct focus){0});
    assert_touched(pair, 0.01, 45, 16, 8, 8);
    step_marked(pair, 20);
    require(picture_draw(&pair->marked, pair->world));
    assert_touched(pair, 0.01, 60, 16, 8, 8);
    draw_in_focus(pair, (struct focus){0});
    assert_untouched(pair, 0, 0, STAGE_WIDTH, 40);
    step_marked(pair, 24);
    draw_in_focus(pair, (struct focus){0});
    assert_touched(pair, 0.01, 74, 16, 8, 8);
    step_marked(pair, 12);
    draw_in_focus(pair, (struct focus){0});
    assert_untouched(pair, 0, 0, STAGE_WIDTH, 40);
}

int main(void) {
#define ON_PAIR(test) cmocka_unit_test_setup_teardown(test, open_pair, close_pair)
    const struct CMUnitTest tests[] = {
        ON_PAIR(ground_shows_walls_and_buildings),
        ON_PAIR(units_wear_their_teams_colours_at_every_distance),
        ON_PAIR(from_afar_a_tighter_crowd_is_brighter),
        ON_PAIR(costs_grow_lighter),
        ON_PAIR(clearance_fades_away_from_walls),
        ON_PAIR(regions_share_a_colour_once_joined),
        ON_PAIR(a_portal_marks_the_gap_in_a_chunks_side),
        ON_PAIR(the_corridor_covers_the_way_and_no_more),
        ON_PAIR(contours_are_evenly_spaced),
        ON_PAIR(arrows_point_to_the_goal),
        ON_PAIR(the_mesh_lights_only_what_an_edit_changed),
        ON_PAIR(a_trail_lies_behind_its_unit),
        ON_PAIR(density_is_hotter_over_a_tighter_crowd),
        ON_PAIR(a_path_bends_round_the_wall),
        ON_PAIR(only_a_unit_that_is_held_up_is_marked),
        ON_PAIR(the_front_marks_the_places_in_range),
        ON_PAIR(only_the_wounded_have_a_bar),
        ON_PAIR(a_shot_flies_to_its_target_and_is_gone),
        ON_PAIR(surfaces_differ_and_water_is_blue_by_its_name),
        ON_PAIR(a_polygon_is_drawn_by_its_outline),
        ON_PAIR(a_gate_wears_its_teams_and_is_a_wall_to_the_rest),
        ON_PAIR(a_deck_veils_those_beneath_and_a_level_shows_alone),
        ON_PAIR(railings_stop_at_ends_and_where_decks_touch),
        ON_PAIR(a_class_shows_its_own_walls_and_clearance),
        ON_PAIR(a_link_has_a_head_for_each_way),
        ON_PAIR(a_unit_is_seen_to_set_off_cross_and_land),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
