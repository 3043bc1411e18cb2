// The window's controls, driven by events on a canvas with no display.
#include "inspect/planner_view.h"
#include "inspect/unit_view.h"
#include "render/picture.h"
#include "render/stage.h"
#include "render/window/events.h"
#include "render/window/frame.h"

struct player {
    throng_world *world;
    struct picture canvas;
    struct controls controls;
    throng_command last; // its arrays are not kept
    struct strength last_strength;
    int command_count;
};

static const throng_route ACROSS = {{2.5f, 48.5f}, {125.5f, 48.5f}, 0.5f};

static throng_result apply_and_note(void *context, const throng_command *command, struct strength strength,
                                    throng_receipt *receipt) {
    struct player *player = context;
    throng_result result = throng_apply(player->world, command, receipt);
    player->last = *command;
    player->last_strength = strength;
    player->command_count += result == THRONG_OK;
    return result;
}

static int sit_down(void **state) {
    static struct player player;
    player = (struct player){.world = open_stage()};
    *state = &player;
    require(picture_open(&player.canvas, &(struct picture_def){.width = 900, .height = 560}, STAGE_WIDTH,
                         STAGE_HEIGHT));
    if (!picture_add_text(&player.canvas))
        fail_msg("%s", SDL_GetError());
    struct window_host host = {player.world, "stage", "", .apply = apply_and_note, .context = &player};
    controls_open(&player.controls, &host, player.canvas.painter, player.canvas.text);
    return 0;
}

static int get_up(void **state) {
    struct player *player = *state;
    controls_close(&player->controls);
    picture_close(&player->canvas);
    throng_destroy_world(player->world);
    return 0;
}

static void draw(struct player *player, float blend) {
    require(frame_draw(&player->controls, blend));
    SDL_RenderFlush(player->canvas.renderer);
}

// The modifiers stay held until the next key.
static void key(struct player *player, SDL_Keycode code, Uint16 modifiers) {
    SDL_Keysym keysym = {.sym = code, .mod = modifiers};
    if (code >= SDLK_1 && code <= SDLK_9)
        keysym.scancode = (SDL_Scancode)(SDL_SCANCODE_1 + code - SDLK_1);
    events_take(&player->controls, &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = keysym}});
}

static void button(struct player *player, Uint32 type, Uint8 which, vec2s at) {
    events_take(
        &player->controls,
        &(SDL_Event){
            .button = {
                .type = type, .button = which, .clicks = 1, .x = (int)roundf(at.x), .y = (int)roundf(at.y)}});
}

static void drag(struct player *player, Uint8 which, throng_vec2 from, throng_vec2 to) {
    button(player, SDL_MOUSEBUTTONDOWN, which, camera_to_screen(&player->controls.camera, from));
    button(player, SDL_MOUSEBUTTONUP, which, camera_to_screen(&player->controls.camera, to));
}

static void click(struct player *player, Uint8 which, throng_vec2 at) {
    drag(player, which, at, at);
}

// `across` and `down` are shares of the size of the nth panel that the last frame drew.
static void click_panel(struct player *player, int nth, float across, float down) {
    SDL_FRect panel = player->controls.ui.panels[nth];
    vec2s at = point(panel.x + across * panel.w, panel.y + down * panel.h);
    button(player, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, at);
    button(player, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, at);
    draw(player, 1.0f);
}

static SDL_Color canvas_at(const struct player *player, throng_vec2 ground) {
    const SDL_Surface *canvas = player->canvas.canvas;
    vec2s at =
        glms_vec2_scale(camera_to_screen(&player->controls.camera, ground), player->canvas.painter->scale);
    SDL_Color colour = {0};
    SDL_GetRGB(((const Uint32 *)canvas->pixels)[(int)at.y * canvas->pitch / 4 + (int)at.x], canvas->format,
               &colour.r, &colour.g, &colour.b);
    return colour;
}

static void zooming_keeps_the_ground_under_the_pointer(void **state) {
    struct player *player = *state;
    click(player, SDL_BUTTON_LEFT, vec(30, 20));
    struct camera *camera = &player->controls.camera;
    throng_vec2 before = camera_to_ground(camera, player->controls.ui.pointer);
    float zoom = camera->zoom;
    events_take(&player->controls, &(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = 5, .preciseY = 5}});
    assert_true(camera->zoom > 2.0f * zoom);
    assert_near(vec_distance(camera_to_ground(camera, player->controls.ui.pointer), before), 0, 0.01);
}

static void selections_take_orders_and_control_groups_remember_them(void **state) {
    struct player *player = *state;
    throng_unit_id near = add_unit(player->world, vec(20, 20), 0),
                   beside = add_unit(player->world, vec(24, 20), 0);
    throng_unit_id far = add_unit(player->world, vec(80, 20), 0);
    drag(player, SDL_BUTTON_LEFT, vec(30, 30), vec(10, 10));
    key(player, SDLK_1, KMOD_CTRL);
    key(player, SDLK_LCTRL, KMOD_NONE);
    click(player, SDL_BUTTON_LEFT, vec(80, 20));
    key(player, SDLK_h, KMOD_NONE);
    key(player, SDLK_1, KMOD_NONE);
    click(player, SDL_BUTTON_RIGHT, vec(60, 60));
    key(player, SDLK_LSHIFT, KMOD_SHIFT);
    click(player, SDL_BUTTON_RIGHT, vec(90, 60));
    run_ticks(player->world, 1);
    assert_int_equal(state_of(player->world, far).order_kind, THRONG_ORDER_HOLD);
    assert_near(vec_distance(state_of(player->world, near).goal, vec(60, 60)), 0, 1.5);
    assert_int_equal(state_of(player->world, beside).queued_orders, 1);
    key(player, SDLK_p, KMOD_NONE);
    click(player, SDL_BUTTON_LEFT, vec(40, 40));
    assert_int_equal(state_of(player->world, near).order_kind, THRONG_ORDER_PATROL);
    key(player, SDLK_DELETE, KMOD_NONE);
    key(player, SDLK_1, KMOD_NONE);
    assert_int_equal(player->controls.army.selected.units.count, 0);
    assert_int_equal(throng_get_world_info(player->world).unit_count, 1);
}

// Each building belongs to the team of its index.
static struct condition owned_building(const void *context, throng_building_id building) {
    (void)context;
    return (struct condition){.health = 1, .whole_health = 1, .has_team = true, .team = (int)building.index};
}

static throng_order_kind order_by(struct player *player, Uint8 which, throng_vec2 at) {
    int before = player->command_count;
    click(player, which, at);
    assert_int_equal(player->command_count, before + 1);
    return player->last.order.kind;
}

static void a_right_click_attacks_only_enemies(void **state) {
    struct player *player = *state;
    player->controls.link.host.combat.of_building = owned_building;
    add_fighter(player->world, vec(20, 20), 0, 3);
    add_unit(player->world, vec(40, 20), 0);
    throng_unit_id enemy = add_unit(player->world, vec(60, 20), 1);
    assert_ok(throng_build(player->world, (throng_rect){38, 38, 4, 4}, NULL));
    assert_ok(throng_build(player->world, (throng_rect){58, 38, 4, 4}, NULL));
    click(player, SDL_BUTTON_LEFT, vec(20, 20));
    assert_int_equal(order_by(player, SDL_BUTTON_RIGHT, vec(40, 20)), THRONG_ORDER_MOVE);
    assert_int_equal(order_by(player, SDL_BUTTON_RIGHT, vec(60, 20)), THRONG_ORDER_ATTACK);
    assert_int_equal(player->last.order.target_unit.index, enemy.index);
    assert_int_equal(order_by(player, SDL_BUTTON_RIGHT, vec(40, 40)), THRONG_ORDER_APPROACH);
    assert_int_equal(order_by(player, SDL_BUTTON_RIGHT, vec(60, 40)), THRONG_ORDER_ATTACK);
    click(player, SDL_BUTTON_LEFT, vec(40, 20));
    assert_int_equal(order_by(player, SDL_BUTTON_RIGHT, vec(60, 20)), THRONG_ORDER_MOVE);
}

static void the_attack_key_lasts_for_one_click(void **state) {
    struct player *player = *state;
    add_fighter(player->world, vec(20, 20), 0, 3);
    add_unit(player->world, vec(40, 20), 0);
    click(player, SDL_BUTTON_LEFT, vec(20, 20));
    key(player, SDLK_a, KMOD_NONE);
    assert_int_equal(order_by(player, SDL_BUTTON_LEFT, vec(70, 60)), THRONG_ORDER_ATTACK_MOVE);
    assert_int_equal(order_by(player, SDL_BUTTON_RIGHT, vec(70, 60)), THRONG_ORDER_MOVE);
    key(player, SDLK_a, KMOD_NONE);
    assert_int_equal(order_by(player, SDL_BUTTON_LEFT, vec(40, 20)), THRONG_ORDER_ATTACK);
}

static void a_formation_faces_the_way_of_the_drag(void **state) {
    struct player *player = *state;
    march(player->world, (throng_area){10, 10, 10, 10}, vec(15, 15));
    key(player, SDLK_a, KMOD_CTRL);
    key(player, SDLK_f, KMOD_NONE);
    key(player, SDLK_f, KMOD_NONE);
    drag(player, SDL_BUTTON_RIGHT, vec(60, 40), vec(60, 50));
    assert_int_equal(player->command_count, 1);
    assert_int_equal(player->last.unit_count, 40);
    assert_int_equal(player->last.order.formation, THRONG_FORMATION_LINE);
    assert_near(vec_distance(player->last.order.facing, vec(0, 10)), 0, 0.5);
}

static void a_quick_stroke_paints_a_wall_without_gaps(void **state) {
    struct player *player = *state;
    key(player, SDLK_w, KMOD_NONE);
    key(player, SDLK_LEFTBRACKET, KMOD_NONE);
    drag(player, SDL_BUTTON_LEFT, vec(40.3f, -3), vec(90.6f, 99));
    throng_path_status status;
    assert_ok(throng_check_reachable(player->world, ACROSS.from, ACROSS.to, 0.0f, &status));
    assert_int_equal(status, THRONG_PATH_CUT_OFF);
    key(player, SDLK_e, KMOD_NONE);
    click(player, SDL_BUTTON_LEFT, vec(65.5f, 48));
    assert_ok(throng_check_reachable(player->world, ACROSS.from, ACROSS.to, 0.0f, &status));
    assert_int_equal(status, THRONG_PATH_FOUND);
}

static void the_spawn_brush_fills_what_room_there_is(void **state) {
    struct player *player = *state;
    set_cost(player->world, (throng_rect){0, 0, 62, 96}, THRONG_BLOCKED);
    key(player, SDLK_u, KMOD_NONE);
    key(player, SDLK_t, KMOD_NONE);
    click(player, SDL_BUTTON_LEFT, vec(60, 40));
    assert_between(throng_get_world_info(player->world).unit_count, 4, 18);
    require(player->last.spawn.unit.range > 0.0f && player->last_strength.damage > 0.0f);
    assert_int_equal(player->last.spawn.unit.team, 1);
}

static void the_ghost_warns_of_a_building_that_would_cut_the_route(void **state) {
    struct player *player = *state;
    set_cost(player->world, (throng_rect){60, 0, 4, 46}, THRONG_BLOCKED);
    set_cost(player->world, (throng_rect){60, 50, 4, 46}, THRONG_BLOCKED);
    player->controls.link.host.keep_open = &ACROSS;
    player->controls.link.host.keep_open_count = 1;
    key(player, SDLK_b, KMOD_NONE);
    key(player, SDLK_k, KMOD_NONE);
    click(player, SDL_BUTTON_LEFT, vec(62, 48));
    draw(player, 1.0f);
    SDL_Color ghost = canvas_at(player, vec(60.6f, 48.6f));
    assert_true(ghost.r > ghost.g + 20);
    assert_int_equal(throng_get_world_info(player->world).building_count, 0);
    assert_true(player->controls.link.warning);

    button(player, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT,
           camera_to_screen(&player->controls.camera, vec(40, 30)));
    draw(player, 1.0f);
    ghost = canvas_at(player, vec(38.6f, 30));
    assert_true(ghost.g > ghost.r + 20);
    click(player, SDL_BUTTON_LEFT, vec(40, 30));
    assert_int_equal(throng_get_world_info(player->world).building_count, 1);
    key(player, SDLK_x, KMOD_NONE);
    click(player, SDL_BUTTON_LEFT, vec(41, 31));
    assert_int_equal(throng_get_world_info(player->world).building_count, 0);
}

static void a_slider_changes_a_weight_by_a_command(void **state) {
    struct player *player = *state;
    key(player, SDLK_F4, KMOD_NONE);
    draw(player, 1.0f);
    click_panel(player, 3, 0.9f, 0.24f);
    throng_settings settings = throng_get_world_info(player->world).settings;
    assert_int_equal(player->command_count, 1);
    assert_between(settings.separation, 5, 10);
    assert_near(settings.cohesion, 1, 0);
}

static void a_replay_seeks_and_takes_no_commands(void **state) {
    struct player *player = *state;
    player->controls.link.host.replay = true;
    player->controls.link.host.last_tick = 1000;
    draw(player, 1.0f);
    click_panel(player, 3, 0.5f, 0.5f);
    assert_true(player->controls.playback.seek);
    assert_between(player->controls.playback.seek_tick, 400, 650);
    key(player, SDLK_w, KMOD_NONE);
    click(player, SDL_BUTTON_LEFT, vec(60, 40));
    assert_int_equal(player->command_count, 0);
}

static void units_are_drawn_between_their_last_two_places(void **state) {
    struct player *player = *state;
    throng_command command = throng_default_command(THRONG_COMMAND_SCALE_SPEED);
    throng_unit_id unit = add_unit(player->world, vec(10.5f, 20.5f), 1);
    command.units = &unit;
    command.unit_count = 1;
    command.scale = 20.0f;
    assert_ok(throng_apply(player->world, &command, NULL));
    assert_ok(throng_move(player->world, &unit, 1, vec(120.5f, 20.5f)));
    run_ticks(player->world, 10);
    throng_unit_state moved = state_of(player->world, unit);
    require(moved.position.x - moved.previous.x > 2.0f);
    draw(player, 0.5f);
    assert_true(canvas_at(player, between(moved.previous, moved.position, 0.5f)).r > 200);
    assert_int_equal(canvas_at(player, moved.position).r, COLOUR(FLOOR).r);
}

static void the_playground_follows_its_handles_and_the_ground(void **state) {
    struct player *player = *state;
    const struct playground *playground = &player->controls.playground;
    key(player, SDLK_g, KMOD_NONE);
    draw(player, 1.0f);
    drag(player, SDL_BUTTON_LEFT, playground->query.from, vec(10, 30));
    drag(player, SDL_BUTTON_LEFT, vec(70, 60), vec(70, 30));
    draw(player, 1.0f);
    assert_near(playground->path.length, 60, 0.5);
    assert_ok(throng_build(player->world, (throng_rect){40, 0, 1, 70}, NULL));
    draw(player, 1.0f);
    assert_near(playground->path.length, 100.4, 0.6);
}

static void stir(throng_world *world, int tick) {
    if (tick == 0) {
        set_cost(world, (throng_rect){60, 0, 4, 70}, THRONG_BLOCKED);
        throng_unit_id loner = add_unit(world, vec(20, 60), 1);
        assert_ok(throng_move(world, &loner, 1, vec(100, 10)));
        march(world, (throng_area){10, 10, 10, 10}, vec(110, 20));
    } else if (tick % 10 == 0) {
        assert_ok(throng_build(world, (throng_rect){20 + tick / 4, 20 + tick / 3, 3, 3}, NULL));
    }
}

// One world is looked at in every way, also between a command and its step. Its twin never is.
static void looking_leaves_the_hash_alone(void **state) {
    struct player *player = *state;
    throng_world *twin = open_stage();
    player->controls.scene.overlays = overlay_bit(OVERLAY_COUNT) - 1;
    key(player, SDLK_F3, KMOD_NONE);
    key(player, SDLK_F4, KMOD_NONE);
    for (int tick = 0; tick < 10 * THRONG_PLANNER_COUNT; tick++) {
        stir(player->world, tick);
        stir(twin, tick);
        if (tick % 10 == 0) {
            unit_set_clear(&player->controls.army.selected);
            unit_set_add(&player->controls.army.selected, (throng_unit_id){(uint32_t)tick / 10 % 3, 1});
            key(player, tick == 0 ? SDLK_b : SDLK_g, KMOD_NONE);
            key(player, SDLK_TAB, KMOD_NONE);
            draw(player, 0.5f);
        }
        run_ticks(player->world, 1);
        run_ticks(twin, 1);
        scene_follow(&player->controls.scene, player->world);
        assert_true(throng_hash(player->world) == throng_hash(twin));
    }
    throng_destroy_world(twin);
}

static bool only_selected(const struct player *player, throng_unit_id unit) {
    return player->controls.army.selected.units.count == 1 &&
           unit_set_has(&player->controls.army.selected, unit);
}

static void clicks_mean_the_level_shown_or_else_the_highest(void **state) {
    struct player *player = *state;
    add_river(player->world);
    add_bridge(player->world);
    throng_unit_id ship = add_walker(player->world, vec(64, 46), SHIP, 0),
                   above = add_walker(player->world, vec(64, 46), 0, 1);
    click(player, SDL_BUTTON_LEFT, vec(64, 46));
    require(only_selected(player, above));
    order_by(player, SDL_BUTTON_RIGHT, vec(70, 43));
    assert_int_equal(player->last.order.level, 1);
    order_by(player, SDL_BUTTON_RIGHT, vec(90, 43));
    assert_int_equal(player->last.order.level, 0);
    key(player, SDLK_l, KMOD_NONE);
    click(player, SDL_BUTTON_LEFT, vec(64, 46));
    require(only_selected(player, ship));
    order_by(player, SDL_BUTTON_RIGHT, vec(70, 43));
    assert_int_equal(player->last.order.level, 0);
    key(player, SDLK_l, KMOD_NONE);
    drag(player, SDL_BUTTON_LEFT, vec(50, 30), vec(80, 60));
    require(only_selected(player, above));
    key(player, SDLK_l, KMOD_NONE);
    drag(player, SDL_BUTTON_LEFT, vec(50, 30), vec(80, 60));
    assert_int_equal(player->controls.army.selected.units.count, 2);
}

static void keys_go_through_the_classes_and_teams_that_there_are(void **state) {
    struct player *player = *state;
    const struct focus *focus = &player->controls.scene.focus;
    add_river(player->world);
    add_unit(player->world, vec(20, 20), 63);
    key(player, SDLK_m, KMOD_SHIFT);
    key(player, SDLK_n, KMOD_NONE);
    require(focus->one_class && focus->movement_class == SHIP && focus->team == 63);
    key(player, SDLK_u, KMOD_NONE);
    click(player, SDL_BUTTON_LEFT, vec(64, 20));
    require(player->command_count == 1 && player->last.spawn.unit.movement_class == SHIP);
    key(player, SDLK_n, KMOD_NONE);
    assert_int_equal(focus->team, 0);
    key(player, SDLK_m, KMOD_NONE);
    require(!focus->one_class);
}

static void tools_put_up_the_ground_and_demolishing_takes_it_from_the_top(void **state) {
    struct player *player = *state;
    key(player, SDLK_y, KMOD_NONE);
    click(player, SDL_BUTTON_LEFT, vec(20, 20));
    assert_int_equal(throng_get_cell(player->world, 20, 20).surface, 1);
    key(player, SDLK_o, KMOD_NONE);
    key(player, SDLK_t, KMOD_NONE);
    click(player, SDL_BUTTON_LEFT, vec(60.5f, 45.5f));
    assert_int_equal(player->last.build.open_to, 1 << 1);
    key(player, SDLK_d, KMOD_NONE);
    drag(player, SDL_BUTTON_LEFT, vec(70.5f, 50.5f), vec(50.5f, 40.5f));
    assert_memory_equal(&player->last.add_deck.rect, (&(throng_rect){50, 40, 21, 11}), sizeof(throng_rect));
    assert_int_equal(player->last.add_deck.ends, THRONG_SIDE_LEFT | THRONG_SIDE_RIGHT);
    key(player, SDLK_j, KMOD_NONE);
    key(player, SDLK_TAB, KMOD_NONE);
    drag(player, SDL_BUTTON_LEFT, vec(60, 30), vec(60.5f, 45.5f));
    require(player->last.add_link.both_ways && player->last.add_link.to_level == 1);
    key(player, SDLK_x, KMOD_NONE);
    for (int clicks = 1; clicks <= 3; clicks++) {
        click(player, SDL_BUTTON_LEFT, vec(60.5f, 45.5f));
        throng_world_info info = throng_get_world_info(player->world);
        require(info.link_count == 0 && info.deck_count == (clicks < 2) &&
                info.building_count == (clicks < 3));
    }
    assert_int_equal(player->command_count, 7);
}

static void sliders_set_a_formations_spacing_and_files(void **state) {
    struct player *player = *state;
    march(player->world, (throng_area){10, 10, 10, 10}, vec(30, 20));
    key(player, SDLK_a, KMOD_CTRL);
    key(player, SDLK_f, KMOD_NONE);
    key(player, SDLK_f, KMOD_NONE);
    draw(player, 1.0f);
    int bar = player->controls.ui.panel_count - 1;
    click_panel(player, bar, 0.27f, 0.2f);
    click_panel(player, bar, 0.58f, 0.2f);
    order_by(player, SDL_BUTTON_RIGHT, vec(60, 40));
    assert_between(player->last.order.spacing, 2, 4);
    assert_between(player->last.order.files, 2, 20);
}

// The graph of waypoints is completed to be drawn, which must not change the next answer.
static void the_playground_plans_for_the_class_shown_and_counts_legs(void **state) {
    struct player *player = *state;
    struct playground *playground = &player->controls.playground;
    add_river(player->world);
    add_bridge(player->world);
    set_cost(player->world, (throng_rect){56, 20, 10, 2}, THRONG_BLOCKED);
    set_cost(player->world, (throng_rect){62, 70, 10, 2}, THRONG_BLOCKED);
    key(player, SDLK_g, KMOD_NONE);
    draw(player, 1.0f);
    playground->query = (throng_path_query){vec(20, 20), vec(100, 20), .planner = THRONG_PLANNER_VISIBILITY};
    playground->stale = true;
    draw(player, 1.0f);
    require(playground->leg_count == 3 && playground->last_leg.x >= 76.0f);
    key(player, SDLK_m, KMOD_SHIFT);
    for (int round = 0; round < 2; round++) {
        playground->query.from = vec(58, round == 0 ? 18 : 5);
        playground->query.to = vec(70, round == 0 ? 19 : 90);
        playground->stale = true;
        draw(player, 1.0f);
        require(playground->path.status == THRONG_PATH_FOUND && playground->leg_count == 1);
        require(!inspect_search_fell_back(playground->pathfinder));
    }
}

static void do_something(struct player *player, uint64_t *seed) {
    static const SDL_Keycode keys[] = {
        'v',      'v',         'u',       'w',         'c',     'e',     'b',     'x',     'g',     's',
        'h',      'p',         'f',       't',         'k',     'a',     '1',     '2',     '[',     ']',
        SDLK_TAB, SDLK_DELETE, SDLK_HOME, SDLK_ESCAPE, SDLK_F1, SDLK_F2, SDLK_F3, SDLK_F4, SDLK_F6, SDLK_F8,
        SDLK_F11, 'l',         'm',       'n',         'y',     'o',     'd',     'j'};
    static const Uint16 modifiers[] = {KMOD_NONE, KMOD_NONE, KMOD_SHIFT, KMOD_CTRL};
    vec2s at = point(random_between(seed, -50, 950), random_between(seed, -50, 610));
    int kind = random_below(seed, 8);
    if (kind < 3)
        key(player, keys[random_below(seed, COUNT_OF(keys))],
            modifiers[random_below(seed, COUNT_OF(modifiers))]);
    else if (kind < 7)
        button(player, kind % 2 ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP, (Uint8)(1 + random_below(seed, 3)),
               at);
    else
        events_take(&player->controls, &(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL,
                                                              .preciseY = random_between(seed, -12, 12)}});
}

static void random_play_leaves_the_world_sound(void **state) {
    struct player *player = *state;
    uint64_t seed = 1;
    march(player->world, (throng_area){10, 10, 10, 10}, vec(110, 20));
    for (int frame = 0; frame < 40; frame++) {
        for (int i = 0; i < 20; i++)
            do_something(player, &seed);
        run_ticks(player->world, 1);
        scene_follow(&player->controls.scene, player->world);
        draw(player, 0.5f);
    }
    assert_true(player->command_count > 20);
    assert_null(inspect_validate(player->world));
}

int main(void) {
#define SEATED(test) cmocka_unit_test_setup_teardown(test, sit_down, get_up)
    const struct CMUnitTest tests[] = {
        SEATED(zooming_keeps_the_ground_under_the_pointer),
        SEATED(selections_take_orders_and_control_groups_remember_them),
        SEATED(a_right_click_attacks_only_enemies),
        SEATED(the_attack_key_lasts_for_one_click),
        SEATED(a_formation_faces_the_way_of_the_drag),
        SEATED(a_quick_stroke_paints_a_wall_without_gaps),
        SEATED(the_spawn_brush_fills_what_room_there_is),
        SEATED(the_ghost_warns_of_a_building_that_would_cut_the_route),
        SEATED(a_slider_changes_a_weight_by_a_command),
        SEATED(a_replay_seeks_and_takes_no_commands),
        SEATED(units_are_drawn_between_their_last_two_places),
        SEATED(the_playground_follows_its_handles_and_the_ground),
        SEATED(clicks_mean_the_level_shown_or_else_the_highest),
        SEATED(keys_go_through_the_classes_and_teams_that_there_are),
        SEATED(tools_put_up_the_ground_and_demolishing_takes_it_from_the_top),
        SEATED(sliders_set_a_formations_spacing_and_files),
        SEATED(the_playground_plans_for_the_class_shown_and_counts_legs),
        SEATED(looking_leaves_the_hash_alone),
        SEATED(random_play_leaves_the_world_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
