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

static void take_tool(struct controls *controls, int tool) {
    controls->tool = (enum tool)tool;
    controls->dragging = 0;
    controls->army.patrol_next = false;
}

static void back_out(struct controls *controls, int unused) {
    (void)unused;
    if (controls->panels[PANEL_HELP])
        controls->panels[PANEL_HELP] = false;
    else if (controls->tool != TOOL_SELECT || controls->army.patrol_next)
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
    if (kind == THRONG_ORDER_PATROL) {
        take_tool(controls, TOOL_SELECT);
        controls->army.patrol_next = controls->army.selected.units.count > 0;
    } else {
        army_stand(&controls->army, &controls->link, (throng_order_kind)kind);
    }
}

// The things that need no argument.
enum deed {
    DEED_NEXT_FORMATION,
    DEED_NEXT_TEAM,
    DEED_KEEP_OPEN,
    DEED_REMOVE,
    DEED_SELECT_ALL,
    DEED_WHOLE_MAP,
    DEED_SAVE_STATE,
    DEED_SAVE_SCENARIO,
    DEED_QUIT
};

static void do_deed(struct controls *controls, int deed) {
    struct army *army = &controls->army;
    switch ((enum deed)deed) {
    case DEED_NEXT_FORMATION:
        army->formation = (army->formation + 1) % FORMATION_COUNT;
        break;
    case DEED_NEXT_TEAM:
        controls->brushes.team = (controls->brushes.team + 1) % BRUSH_TEAMS;
        break;
    case DEED_KEEP_OPEN:
        controls->brushes.keep_open = !controls->brushes.keep_open;
        break;
    case DEED_REMOVE:
        army_remove(army, &controls->link);
        break;
    case DEED_SELECT_ALL:
        unit_set_add_area(&army->selected, controls->link.host.world,
                          (throng_area){0, 0, controls->camera.map.x, controls->camera.map.y}, NULL);
        break;
    case DEED_WHOLE_MAP:
        controls_show_whole_map(controls);
        break;
    case DEED_SAVE_STATE:
        controls->playback.save_state = true;
        break;
    case DEED_SAVE_SCENARIO:
        controls->playback.save_scenario = true;
        break;
    case DEED_QUIT:
        controls->playback.quit = true;
        break;
    }
}

static void next_planner(struct controls *controls, int by) {
    if (controls->tool == TOOL_PLANNERS)
        playground_next_planner(&controls->playground, controls->modifiers & KMOD_SHIFT ? -by : by);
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
    {SDLK_v, TOOL_SELECT, .act = take_tool},
    {SDLK_u, TOOL_SPAWN, .act = take_tool},
    {SDLK_w, TOOL_WALL, .act = take_tool},
    {SDLK_c, TOOL_COST, .act = take_tool},
    {SDLK_e, TOOL_CLEAR, .act = take_tool},
    {SDLK_b, TOOL_BUILD, .act = take_tool},
    {SDLK_x, TOOL_DEMOLISH, .act = take_tool},
    {SDLK_g, TOOL_PLANNERS, .act = take_tool},
    {.key = SDLK_ESCAPE, .act = back_out},
    {SDLK_LEFTBRACKET, -1, resize_brush, .repeats = true},
    {SDLK_RIGHTBRACKET, 1, resize_brush, .repeats = true},
    {SDLK_TAB, 1, .act = next_planner},
    {SDLK_s, THRONG_ORDER_STOP, .act = give_order},
    {SDLK_h, THRONG_ORDER_HOLD, .act = give_order},
    {SDLK_p, THRONG_ORDER_PATROL, .act = give_order},
    {SDLK_f, DEED_NEXT_FORMATION, .act = do_deed},
    {SDLK_t, DEED_NEXT_TEAM, .act = do_deed},
    {SDLK_k, DEED_KEEP_OPEN, .act = do_deed},
    {SDLK_DELETE, DEED_REMOVE, .act = do_deed},
    {SDLK_HOME, DEED_WHOLE_MAP, .act = do_deed},
    {SDLK_F5, DEED_SAVE_STATE, .act = do_deed},
    {SDLK_a, DEED_SELECT_ALL, do_deed, .control = true},
    {SDLK_s, DEED_SAVE_SCENARIO, do_deed, .control = true},
    {SDLK_q, DEED_QUIT, do_deed, .control = true},
};

static void run_binding(struct controls *controls, SDL_Keycode key, bool control, bool repeat) {
    for (const struct binding *binding = BINDINGS; binding < BINDINGS + SDL_arraysize(BINDINGS); binding++)
        if (binding->key == key && binding->control == control && (binding->repeats || !repeat))
            binding->act(controls, binding->argument);
}

// Recalling the group that is selected already turns the camera to it.
static void use_control_group(struct controls *controls, struct unit_set *group, bool store, bool add) {
    struct unit_set *selected = &controls->army.selected, *from = store ? selected : group,
                    *to = store ? group : selected;
    throng_unit_id leader;
    throng_unit_state state;
    unit_set_prune(from, controls->link.host.world);
    if (!store && group->units.count == selected->units.count &&
        unit_set_leader(group, controls->link.host.world, &leader, &state) && unit_set_has(selected, leader))
        camera_look_at(&controls->camera, state.position);
    if (!add)
        unit_set_clear(to);
    unit_set_add_all(to, from);
}

void keys_take(struct controls *controls, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    bool control = key.mod & (KMOD_CTRL | KMOD_GUI), shift = key.mod & KMOD_SHIFT;
    // Digits go by their place, since some layouts have them shifted.
    bool digit = key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0;
    bool overlay = shift && key.sym >= SDLK_F1 && key.sym < SDLK_F1 + OVERLAY_COUNT;
    if (!digit && !overlay)
        run_binding(controls, key.sym, control, event->repeat);
    else if (digit && !event->repeat)
        use_control_group(controls, &controls->army.groups[key.scancode - SDL_SCANCODE_1], control, shift);
    else if (!event->repeat)
        controls->scene.overlays ^= overlay_bit(key.sym - SDLK_F1);
}

void keys_press(struct controls *controls, SDL_Keycode key) {
    run_binding(controls, key, false, false);
}
