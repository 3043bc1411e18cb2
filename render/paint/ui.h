// Panels of labels, buttons and sliders, declared anew on each frame. Widgets follow each other
// along a row until ui_end_row.
#ifndef THRONG_RENDER_PAINT_UI_H
#define THRONG_RENDER_PAINT_UI_H

#include "render/paint/text.h"

enum {
    MAX_PANELS = 16
};

static const float UI_MARGIN = 8.0f; // points round a panel, and inside it

struct ui {
    struct painter *painter;
    struct text *text;

    vec2s pointer;
    vec2s press;  // where the button last went down on a panel
    bool pressed; // since the last frame
    bool held;    // since that press

    SDL_FRect panels[MAX_PANELS]; // of the last frame
    int panel_count;

    // The panel that is being laid out.
    bool measuring;
    vec2s origin, cursor, extent;
    float width, row_height;
};

// Declares a panel's widgets. It is called twice, first to measure them; none then draws or responds.
typedef void ui_content(struct ui *ui, void *context);

// `pivot` says which point of the panel is at `anchor`: (0, 0) is its top left, and (1, 1) its bottom
// right. With a `width` of 0 the panel is as wide as its widest row. Gives what it covers.
SDL_FRect ui_panel(struct ui *ui, vec2s anchor, vec2s pivot, float width, ui_content *content, void *context);

bool ui_covers(const struct ui *ui, vec2s at);

// Takes room for a widget. A `width` of 0 is the rest of the row.
SDL_FRect ui_take(struct ui *ui, float width, float height);
void ui_end_row(struct ui *ui);

// Whether the button went down in `rect` and is still held, or has been since the last frame.
bool ui_dragging(const struct ui *ui, SDL_FRect rect);

// With a `width` of 0 it is as wide as its text.
void ui_label(struct ui *ui, float width, SDL_Color colour, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(4);

// Each of these is a row or more to itself.
void ui_heading(struct ui *ui, const char *title);
void ui_fact(struct ui *ui, const char *name, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(3);
void ui_paragraph(struct ui *ui, SDL_Color colour, const char *words);

// A sample of a colour, and what it means.
void ui_swatch(struct ui *ui, SDL_Color colour, const char *meaning);

void ui_bar(struct ui *ui, float width, float share, SDL_Color colour);

// These give whether they were clicked. `key` may be null.
bool ui_button(struct ui *ui, const char *label, const char *key, bool chosen);
bool ui_check_box(struct ui *ui, const char *label, const char *key, bool checked, SDL_Color tick);

// `*share` is from 0 to 1. Gives whether it is being dragged.
bool ui_slider(struct ui *ui, float width, float *share);

#endif
