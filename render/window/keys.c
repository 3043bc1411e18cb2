#include "render/window/keys.h"

static void pause_or_play(struct controls *controls, int unused) {
    (void)unused;
    controls->playback.paused = !controls->playback.paused;
}

static void step(struct controls *controls, int ticks) {
    struct playback *playback = &controls->playback;
    playback->paused = true;
    if (ticks > 0) {
        playback->steps += ticks;
    } else if (controls->link.host.replay) {
        playback->seek_tick =
            (playback->seek ? playback->seek_tick : throng_get_world_info(controls->link.host.world).tick) +
            ticks;
        playback->seek = true;
    }
}

static void change_speed(struct controls *controls, int by) {
    controls->playback.speed = SDL_clamp(controls->playback.speed + by, SLOWEST_SPEED, FASTEST_SPEED);
}

static void toggle_panel(struct controls *controls, int panel) {
    controls->panels[panel] = !controls->panels[panel];
}

static void toggle_overlay(struct controls *controls, int overlay) {
    controls->scene.overlays ^= overlay_bit(overlay);
}

static void take_tool(struct controls *controls, int tool) {
    controls->tool = (enum tool)tool;
    controls->dragging = 0;
    controls->army.next_order = THRONG_ORDER_MOVE;
}

static void back_out(struct controls *controls, int unused) {
    (void)unused;
    if (controls->panels[PANEL_HELP])
        controls->panels[PANEL_HELP] = false;
    else if (controls->tool != TOOL_SELECT || army_awaits_goal(&controls->army))
        take_tool(controls, TOOL_SELECT);
    else
        unit_set_clear(&controls->army.selected);
}

static void resize_brush(struct controls *controls, int way) {
    int *side = &controls->brushes.sides[controls->tool];
    if (*side > 0)
        *side = SDL_clamp(*side + way * SDL_max(*side / 4, 1), 1, LARGEST_BRUSH);
}

static void give_order(struct controls *controls, int kind) {
    army_stand(&controls->army, &controls->link, (throng_order_kind)kind);
}

// For an order whose goal the next click gives.
static void choose_order(struct controls *controls, int kind) {
    take_tool(controls, TOOL_SELECT);
    if (controls->army.selected.units.count > 0)
        controls->army.next_order = (throng_order_kind)kind;
}

// The things that need no argument.
enum shortcut {
    SHORTCUT_NEXT_FORMATION,
    SHORTCUT_NEXT_TEAM,
    SHORTCUT_KEEP_OPEN,
    SHORTCUT_REMOVE,
    SHORTCUT_SELECT_ALL,
    SHORTCUT_WHOLE_MAP,
    SHORTCUT_SAVE_STATE,
    SHORTCUT_SAVE_SCENARIO,
    SHORTCUT_QUIT
};

static void run_shortcut(struct controls *controls, int shortcut) {
    struct army *army = &controls->army;
    throng_unit_filter shown = focus_filter(&controls->scene.focus);
    switch ((enum shortcut)shortcut) {
    case SHORTCUT_NEXT_FORMATION:
        army->formation = (army->formation + 1) % FORMATION_COUNT;
        break;
    case SHORTCUT_NEXT_TEAM:
        controls->brushes.team = (controls->brushes.team + 1) % BRUSH_TEAMS;
        break;
    case SHORTCUT_KEEP_OPEN:
        controls->brushes.keep_open = !controls->brushes.keep_open;
        break;
    case SHORTCUT_REMOVE:
        army_remove(army, &controls->link);
        break;
    case SHORTCUT_SELECT_ALL:
        unit_set_add_area(&army->selected, controls->link.host.world,
                          (throng_area){0, 0, controls->camera.map.x, controls->camera.map.y}, &shown);
        break;
    case SHORTCUT_WHOLE_MAP:
        show_whole_map(&controls->camera);
        break;
    case SHORTCUT_SAVE_STATE:
        controls->playback.save_state = true;
        break;
    case SHORTCUT_SAVE_SCENARIO:
        controls->playback.save_scenario = true;
        break;
    case SHORTCUT_QUIT:
        controls->playback.quit = true;
        break;
    }
}

static int way_of_cycling(const struct controls *controls) {
    return controls->modifiers & KMOD_SHIFT ? -1 : 1;
}

static void vary_tool(struct controls *controls, int unused) {
    (void)unused;
    if (controls->tool == TOOL_PLANNERS)
        playground_next_planner(&controls->playground, way_of_cycling(controls));
    else if (controls->tool == TOOL_SURFACE)
        brushes_next_surface(&controls->brushes, &controls->scene.names, way_of_cycling(controls));
    else if (controls->tool == TOOL_DECK)
        controls->spans.no_ends = !controls->spans.no_ends;
    else if (controls->tool == TOOL_LINK)
        controls->spans.both_ways = !controls->spans.both_ways;
}

enum focus_part {
    FOCUS_CLASS,
    FOCUS_TEAM,
    FOCUS_LEVEL
};

static void shift_focus(struct controls *controls, int part) {
    static void (*const next[])(struct focus * focus, const throng_world *world, int by) = {
        [FOCUS_CLASS] = focus_next_class, [FOCUS_TEAM] = focus_next_team, [FOCUS_LEVEL] = focus_next_level};
    next[part](&controls->scene.focus, controls->link.host.world, way_of_cycling(controls));
}

static const struct binding {
    SDL_Keycode key;
    int argument;
    void (*act)(struct controls *controls, int argument);
    bool control, repeats;
} BINDINGS[] = {
    {.key = SDLK_SPACE, .act = pause_or_play},
    {SDLK_PERIOD, 1, step, .repeats = true},
    {SDLK_COMMA, -1, step, .repeats = true},
    {SDLK_EQUALS, 1, .act = change_speed},
    {SDLK_PLUS, 1, .act = change_speed},
    {SDLK_KP_PLUS, 1, .act = change_speed},
    {SDLK_MINUS, -1, .act = change_speed},
    {SDLK_KP_MINUS, -1, .act = change_speed},
    {SDLK_F1, PANEL_HELP, .act = toggle_panel},
    {SDLK_F2, PANEL_OVERLAYS, .act = toggle_panel},
    {SDLK_F3, PANEL_TIMINGS, .act = toggle_panel},
    {SDLK_F4, PANEL_TUNING, .act = toggle_panel},
    {SDLK_r, OVERLAY_FRONT, .act = toggle_overlay},
    {SDLK_v, TOOL_SELECT, .act = take_tool},
    {SDLK_u, TOOL_SPAWN, .act = take_tool},
    {SDLK_w, TOOL_WALL, .act = take_tool},
    {SDLK_c, TOOL_COST, .act = take_tool},
    {SDLK_e, TOOL_CLEAR, .act = take_tool},
    {SDLK_b, TOOL_BUILD, .act = take_tool},
    {SDLK_x, TOOL_DEMOLISH, .act = take_tool},
    {SDLK_g, TOOL_PLANNERS, .act = take_tool},
    {SDLK_y, TOOL_SURFACE, .act = take_tool},
    {SDLK_o, TOOL_GATE, .act = take_tool},
    {SDLK_d, TOOL_DECK, .act = take_tool},
    {SDLK_j, TOOL_LINK, .act = take_tool},
    {.key = SDLK_ESCAPE, .act = back_out},
    {SDLK_LEFTBRACKET, -1, resize_brush, .repeats = true},
    {SDLK_RIGHTBRACKET, 1, resize_brush, .repeats = true},
    {.key = SDLK_TAB, .act = vary_tool},
    {SDLK_m, FOCUS_CLASS, .act = shift_focus},
    {SDLK_n, FOCUS_TEAM, .act = shift_focus},
    {SDLK_l, FOCUS_LEVEL, .act = shift_focus},
    {SDLK_s, THRONG_ORDER_STOP, .act = give_order},
    {SDLK_h, THRONG_ORDER_HOLD, .act = give_order},
    {SDLK_a, THRONG_ORDER_ATTACK_MOVE, .act = choose_order},
    {SDLK_p, THRONG_ORDER_PATROL, .act = choose_order},
    {SDLK_f, SHORTCUT_NEXT_FORMATION, .act = run_shortcut},
    {SDLK_t, SHORTCUT_NEXT_TEAM, .act = run_shortcut},
    {SDLK_k, SHORTCUT_KEEP_OPEN, .act = run_shortcut},
    {SDLK_DELETE, SHORTCUT_REMOVE, .act = run_shortcut},
    {SDLK_HOME, SHORTCUT_WHOLE_MAP, .act = run_shortcut},
    {SDLK_F5, SHORTCUT_SAVE_STATE, .act = run_shortcut},
    {SDLK_a, SHORTCUT_SELECT_ALL, run_shortcut, .control = true},
    {SDLK_s, SHORTCUT_SAVE_SCENARIO, run_shortcut, .control = true},
    {SDLK_q, SHORTCUT_QUIT, run_shortcut, .control = true},
};

static void run_binding(struct controls *controls, SDL_Keycode key, bool control, bool repeat) {
    for (const struct binding *binding = BINDINGS; binding < BINDINGS + SDL_arraysize(BINDINGS); binding++)
        if (binding->key == key && binding->control == control && (binding->repeats || !repeat))
            binding->act(controls, binding->argument);
}

// Recalling the group that is selected already turns the camera to it.
static void use_control_group(struct unit_set *selected, struct unit_set *group, const throng_world *world,
                              struct camera *camera, bool store, bool add) {
    struct unit_set *from = store ? selected : group, *to = store ? group : selected;
    throng_unit_id leader;
    throng_unit_state state;
    unit_set_prune(from, world);
    if (!store && group->units.count == selected->units.count &&
        unit_set_leader(group, world, &leader, &state) && unit_set_has(selected, leader))
        camera_look_at(camera, state.position);
    if (!add)
        unit_set_clear(to);
    unit_set_add_all(to, from);
}

void keys_take(struct controls *controls, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    bool control = key.mod & (KMOD_CTRL | KMOD_GUI), shift = key.mod & KMOD_SHIFT;
    // Digits go by their place, since some layouts have them shifted.
    bool digit = key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0;
    bool overlay = shift && key.sym >= SDLK_F1 && key.sym <= SDLK_F12;
    if (!digit && !overlay)
        run_binding(controls, key.sym, control, event->repeat);
    else if (digit && !event->repeat)
        use_control_group(&controls->army.selected, &controls->army.groups[key.scancode - SDL_SCANCODE_1],
                          controls->link.host.world, &controls->camera, control, shift);
    else if (!event->repeat)
        toggle_overlay(controls, key.sym - SDLK_F1);
}

void keys_press(struct controls *controls, SDL_Keycode key) {
    run_binding(controls, key, false, false);
}
