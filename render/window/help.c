#include "render/window/help.h"

static const float KEY_WIDTH = 136.0f, MEANING_WIDTH = 272.0f; // points

// With no meaning it is a heading.
struct help_line {
    const char *keys, *meaning;
};

static const struct help_line LEFT[] = {
    {"Looking", NULL},
    {"Wheel", "Zoom at the pointer"},
    {"Arrows, middle drag", "Pan"},
    {"Home", "Show the whole map"},
    {"Shift+F1 to F12, R", "Switch an overlay on or off"},
    {"L, M, N", "Show one level, one class, its team"},
    {"F2, F3, F4", "Overlays, timings, tuning"},
    {"", NULL},
    {"Selecting", NULL},
    {"Click, drag", "Select; with Shift, add. One is inspected"},
    {"Double click", "Select that team, as far as it is in view"},
    {"Ctrl+A", "Select every unit"},
    {"Ctrl+digit, digit", "Set a control group; select it, then find it"},
    {"", NULL},
    {"Orders", NULL},
    {"Right click", "Move, or attack an enemy; Shift queues"},
    {"A, then click", "Attack-move, or attack what is there"},
    {"Right drag", "Move, and face the formation that way"},
    {"Ctrl+right click", "Follow a unit"},
    {"S, H", "Stop, hold"},
    {"P, then click", "Patrol"},
    {"F", "Next formation"},
    {"Delete", "Remove the units"},
};

static const struct help_line RIGHT[SDL_arraysize(LEFT)] = {
    {"Time", NULL},
    {"Space", "Pause or play"},
    {"Full stop", "One step on"},
    {"Comma", "One step back, in a replay"},
    {"Plus, minus", "Faster, slower"},
    {"", NULL},
    {"Tools", NULL},
    {"V, Esc, right click", "Back to selecting"},
    {"U, T", "Spawn units; next team"},
    {"W, C, E", "Paint walls, paint cost, erase both"},
    {"B, O, X", "Build, build a gate, demolish"},
    {"Y, Tab", "Paint a surface; next surface"},
    {"D, Tab", "Drag out a deck; with ends or not"},
    {"J, Tab", "Drag out a link; one way or both"},
    {"K", "Refuse buildings that cut a route"},
    {"[ and ]", "Smaller and larger brush"},
    {"G, Tab", "Planner playground; next planner"},
    {"", NULL},
    {"Files", NULL},
    {"F5", "Save the state"},
    {"Ctrl+S", "Save the whole game as a scenario"},
    {"Ctrl+Q", "Quit"},
    {"", NULL},
};

static void lay_out_line(struct ui *ui, struct help_line line) {
    ui_label(ui, KEY_WIDTH, line.meaning ? COLOUR(TEXT) : COLOUR(SKY), "%s", line.keys);
    ui_label(ui, MEANING_WIDTH, COLOUR(FAINT), "%s", line.meaning ? line.meaning : "");
}

static void lay_out(struct ui *ui, void *description) {
    const char *words = *(const char **)description;
    if (*words) {
        ui_paragraph(ui, COLOUR(TEXT), words);
        ui_heading(ui, "");
    }
    for (size_t row = 0; row < SDL_arraysize(LEFT); row++) {
        lay_out_line(ui, LEFT[row]);
        lay_out_line(ui, RIGHT[row]);
        ui_end_row(ui);
    }
}

void help_draw(struct ui *ui, const char *description) {
    vec2s size = ui->painter->size;
    paint_rect(ui->painter, (SDL_FRect){0, 0, size.x, size.y}, faded(COLOUR(VOID), 0.7f));
    ui_panel(ui, glms_vec2_scale(size, 0.5f), point(0.5f, 0.5f), 2.0f * (KEY_WIDTH + MEANING_WIDTH), lay_out,
             &description);
}
