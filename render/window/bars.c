#include "render/window/bars.h"

#include "render/window/keys.h"

// Fixed widths, in points, so that nothing shifts as the figures change.
static const float SPEED_WIDTH = 40.0f, CLOCK_WIDTH = 136.0f, SIDE_WIDTH = 62.0f, COST_WIDTH = 64.0f,
                   SLIDER_WIDTH = 160.0f;
static const float TICK_WIDTH = 150.0f, RANKS_WIDTH = 96.0f;

static const float WIDEST_SPACING = 5.0f, USUAL_SPACING = 1.4f; // diameters
static const float MOST_FILES = 40.0f;

struct key_button {
    const char *label;
    SDL_Keycode key;
};

static void key_button(struct ui *ui, struct controls *controls, struct key_button button, bool chosen) {
    if (ui_button(ui, button.label, SDL_GetKeyName(button.key), chosen))
        keys_press(controls, button.key);
}

static void plain_button(struct ui *ui, struct controls *controls, const char *label, SDL_Keycode key,
                         bool chosen) {
    if (ui_button(ui, label, NULL, chosen))
        keys_press(controls, key);
}

void bar_of_time(struct ui *ui, void *controls) {
    const struct controls *state = controls;
    const struct playback *playback = &state->playback;
    throng_world_info world = throng_get_world_info(state->link.host.world);
    int seconds = (int)(world.tick / world.tick_rate);
    plain_button(ui, controls, "Pause", SDLK_SPACE, playback->paused);
    plain_button(ui, controls, "Step", SDLK_PERIOD, false);
    plain_button(ui, controls, "−", SDLK_MINUS, false);
    plain_button(ui, controls, "+", SDLK_PLUS, false);
    ui_label(ui, SPEED_WIDTH, playback->lagging ? COLOUR(ORANGE) : COLOUR(TEXT),
             playback->speed < 0 ? " ×1/%d" : " ×%d", 1 << abs(playback->speed));
    ui_label(ui, CLOCK_WIDTH, COLOUR(TEXT), " %d:%02d   tick %" SDL_PRIs64, seconds / 60, seconds % 60,
             world.tick);
    ui_label(ui, 0.0f, COLOUR(FAINT), "%d %s", world.unit_count, world.unit_count == 1 ? "unit" : "units");
}

void bar_of_panels(struct ui *ui, void *controls) {
    static const struct key_button buttons[PANEL_COUNT] = {
        [PANEL_HELP] = {"Help", SDLK_F1},
        [PANEL_OVERLAYS] = {"Overlays", SDLK_F2},
        [PANEL_TIMINGS] = {"Timings", SDLK_F3},
        [PANEL_TUNING] = {"Tuning", SDLK_F4},
    };
    for (int panel = 0; panel < PANEL_COUNT; panel++)
        key_button(ui, controls, buttons[panel], ((struct controls *)controls)->panels[panel]);
}

static void lay_out_ranks(struct ui *ui, struct army *army) {
    float spacing = army->spacing > 0.0f ? army->spacing : USUAL_SPACING;
    float share = (spacing - 1.0f) / (WIDEST_SPACING - 1.0f);
    ui_label(ui, RANKS_WIDTH, COLOUR(TEXT), "Spacing %.1f", spacing);
    if (ui_slider(ui, SLIDER_WIDTH, &share))
        army->spacing = 1.0f + roundf(10.0f * share * (WIDEST_SPACING - 1.0f)) / 10.0f;
    share = (float)army->files / MOST_FILES;
    if (army->files > 0)
        ui_label(ui, RANKS_WIDTH, COLOUR(TEXT), "  Files: %d", army->files);
    else
        ui_label(ui, RANKS_WIDTH, COLOUR(TEXT), "  Files: any");
    if (ui_slider(ui, SLIDER_WIDTH, &share))
        army->files = (int)roundf(share * MOST_FILES);
    ui_end_row(ui);
}

static void lay_out_orders(struct ui *ui, struct controls *controls) {
    static const char *const formations[FORMATION_COUNT] = {"Crowd", "As they are", "Line", "Box", "Wedge"};
    struct army *army = &controls->army;
    if (army->selected.units.count == 0) {
        ui_label(ui, 0.0f, COLOUR(FAINT),
                 "Click or drag to select units, then right-click to send them. The wheel zooms.");
        return;
    }
    if (army_forms_ranks(army))
        lay_out_ranks(ui, army);
    key_button(ui, controls, (struct key_button){"Attack", SDLK_a},
               army->next_order == THRONG_ORDER_ATTACK_MOVE);
    key_button(ui, controls, (struct key_button){"Stop", SDLK_s}, false);
    key_button(ui, controls, (struct key_button){"Hold", SDLK_h}, false);
    key_button(ui, controls, (struct key_button){"Patrol", SDLK_p}, army->next_order == THRONG_ORDER_PATROL);
    ui_label(ui, 0.0f, COLOUR(FAINT), "  Formation (F)");
    for (int i = 0; i < FORMATION_COUNT; i++)
        if (ui_button(ui, formations[i], NULL, (int)army->formation == i))
            army->formation = (throng_formation)i;
}

static void lay_out_team(struct ui *ui, struct controls *controls) {
    ui_label(ui, 0.0f, team_colour(controls->brushes.team), "  ● Team %d", controls->brushes.team);
    key_button(ui, controls, (struct key_button){"Next", SDLK_t}, false);
}

static void lay_out_surface(struct ui *ui, struct controls *controls) {
    const char *name = surface_name(&controls->scene.names, controls->brushes.surface);
    key_button(ui, controls, (struct key_button){"Next", SDLK_TAB}, false);
    if (name)
        ui_label(ui, 0.0f, COLOUR(TEXT), "%s", name);
    else
        ui_label(ui, 0.0f, COLOUR(TEXT), "surface %d", controls->brushes.surface);
}

static void lay_out_span(struct ui *ui, struct controls *controls) {
    bool deck = controls->tool == TOOL_DECK;
    key_button(ui, controls, (struct key_button){deck ? "With ends" : "Both ways", SDLK_TAB},
               deck ? !controls->spans.no_ends : controls->spans.both_ways);
    ui_label(ui, 0.0f, COLOUR(FAINT), "%s",
             deck ? "Drag from corner to corner." : "Drag from where units set off to where they land.");
}

static void lay_out_spawning(struct ui *ui, struct controls *controls) {
    struct brushes *brushes = &controls->brushes;
    for (int i = 0; i < UNIT_PRESET_COUNT; i++)
        if (ui_button(ui, UNIT_PRESETS[i].name, NULL, brushes->preset == i))
            brushes->preset = i;
    lay_out_team(ui, controls);
}

static void lay_out_cost(struct ui *ui, struct brushes *brushes) {
    const float dearest = THRONG_BLOCKED - 1;
    float share = sqrtf((float)brushes->cost / dearest);
    ui_label(ui, COST_WIDTH, COLOUR(TEXT), "Cost %d", brushes->cost);
    if (ui_slider(ui, SLIDER_WIDTH, &share))
        brushes->cost = SDL_max((int)roundf(dearest * share * share), 1);
}

static void lay_out_brush(struct ui *ui, struct controls *controls) {
    int side = controls->brushes.sides[controls->tool];
    key_button(ui, controls, (struct key_button){"Smaller", SDLK_LEFTBRACKET}, false);
    key_button(ui, controls, (struct key_button){"Larger", SDLK_RIGHTBRACKET}, false);
    ui_label(ui, SIDE_WIDTH, COLOUR(TEXT), " %d×%d", side, side);
    if (controls->tool == TOOL_SPAWN)
        lay_out_spawning(ui, controls);
    else if (controls->tool == TOOL_COST)
        lay_out_cost(ui, &controls->brushes);
    else if (controls->tool == TOOL_SURFACE)
        lay_out_surface(ui, controls);
    else if (controls->tool == TOOL_GATE)
        lay_out_team(ui, controls);
    else if (controls->tool == TOOL_BUILD)
        key_button(ui, controls, (struct key_button){"Keep routes open", SDLK_k},
                   controls->brushes.keep_open);
}

static void lay_out_timeline(struct ui *ui, struct controls *controls) {
    const struct window_host *host = &controls->link.host;
    struct playback *playback = &controls->playback;
    int64_t tick = throng_get_world_info(host->world).tick;
    double length = (double)SDL_max(host->last_tick - host->first_tick, 1);
    float share = (float)((double)(tick - host->first_tick) / length);
    key_button(ui, controls, (struct key_button){"Back", SDLK_COMMA}, false);
    key_button(ui, controls, (struct key_button){"On", SDLK_PERIOD}, false);
    if (ui_slider(ui, 0.35f * ui->painter->size.x, &share)) {
        playback->seek = true;
        playback->seek_tick = host->first_tick + llround(share * length);
    }
    ui_label(ui, TICK_WIDTH, COLOUR(TEXT), "tick %" SDL_PRIs64 " of %" SDL_PRIs64, tick, host->last_tick);
}

void bar_of_tools(struct ui *ui, void *controls) {
    static const struct key_button buttons[TOOL_COUNT] = {
        [TOOL_SELECT] = {"Select", SDLK_v},     [TOOL_SPAWN] = {"Spawn", SDLK_u},
        [TOOL_WALL] = {"Wall", SDLK_w},         [TOOL_COST] = {"Cost", SDLK_c},
        [TOOL_CLEAR] = {"Erase", SDLK_e},       [TOOL_BUILD] = {"Build", SDLK_b},
        [TOOL_DEMOLISH] = {"Demolish", SDLK_x}, [TOOL_PLANNERS] = {"Planners", SDLK_g},
        [TOOL_SURFACE] = {"Surface", SDLK_y},   [TOOL_GATE] = {"Gate", SDLK_o},
        [TOOL_DECK] = {"Deck", SDLK_d},         [TOOL_LINK] = {"Link", SDLK_j},
    };
    struct controls *state = controls;
    if (state->link.host.replay) {
        lay_out_timeline(ui, state);
        return;
    }
    if (state->tool == TOOL_SELECT)
        lay_out_orders(ui, state);
    else if (state->tool == TOOL_DEMOLISH)
        ui_label(ui, 0.0f, COLOUR(FAINT),
                 "Click a building, a deck or a link's end. Erase removes walls and costs.");
    else if (state->tool == TOOL_PLANNERS)
        ui_label(ui, 0.0f, COLOUR(FAINT), "Drag the start or the goal. Tab tries the next planner.");
    else if (tool_spans(state->tool))
        lay_out_span(ui, state);
    else
        lay_out_brush(ui, state);
    ui_end_row(ui);
    bool more = state->tool >= TOOL_SURFACE;
    for (int tool = TOOL_SURFACE; more && tool < TOOL_COUNT; tool++)
        key_button(ui, state, buttons[tool], (int)state->tool == tool);
    if (more)
        ui_end_row(ui);
    for (int tool = 0; tool < TOOL_SURFACE; tool++)
        key_button(ui, state, buttons[tool], (int)state->tool == tool);
    plain_button(ui, state, "…", SDLK_y, more);
}
