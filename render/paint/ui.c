// Widgets have no ids: a slider knows that it is dragged because the press began inside it.
#include "render/paint/ui.h"

enum {
    LABEL_BYTES = 256
};

// In points.
static const float ROW = 18.0f, BUTTON_HEIGHT = 22.0f, GAP = 4.0f, ROW_GAP = 1.0f;
static const float PANEL_CORNER = 6.0f, BUTTON_CORNER = 4.0f, BUTTON_PADDING = 8.0f;
static const float MARK = 10.0f, TRACK = 4.0f, KNOB = 6.0f;

static void lay_out(struct ui *ui, vec2s origin, ui_content *content, void *context) {
    ui->origin = origin;
    ui->cursor = ui->extent = point(0, 0);
    ui->row_height = 0.0f;
    content(ui, context);
}

SDL_FRect ui_panel(struct ui *ui, vec2s anchor, vec2s pivot, float width, ui_content *content,
                   void *context) {
    ui->width = width;
    ui->measuring = true;
    lay_out(ui, anchor, content, context);
    ui->measuring = false;
    ui->width = glm_max(width, ui->extent.x);
    vec2s size = glms_vec2_adds(point(ui->width, ui->extent.y), 2.0f * UI_MARGIN);
    SDL_FRect panel = {roundf(anchor.x - pivot.x * size.x), roundf(anchor.y - pivot.y * size.y), size.x,
                       size.y};
    paint_rounded_rect(ui->painter, rect_grown(panel, 1.0f), PANEL_CORNER + 1.0f, COLOUR(BUTTON));
    paint_rounded_rect(ui->painter, panel, PANEL_CORNER, COLOUR(PANEL));
    lay_out(ui, point(panel.x + UI_MARGIN, panel.y + UI_MARGIN), content, context);
    if (ui->panel_count < MAX_PANELS)
        ui->panels[ui->panel_count++] = panel;
    return panel;
}

bool ui_covers(const struct ui *ui, vec2s at) {
    for (int i = 0; i < ui->panel_count; i++)
        if (rect_holds(ui->panels[i], at))
            return true;
    return false;
}

SDL_FRect ui_take(struct ui *ui, float width, float height) {
    if (width == 0.0f)
        width = glm_max(ui->width - ui->cursor.x, 0.0f);
    SDL_FRect rect = {ui->origin.x + ui->cursor.x, ui->origin.y + ui->cursor.y, width, height};
    ui->extent = glms_vec2_maxv(ui->extent, glms_vec2_add(ui->cursor, point(width, height)));
    ui->row_height = glm_max(ui->row_height, height);
    ui->cursor.x += width + GAP;
    return rect;
}

void ui_end_row(struct ui *ui) {
    ui->cursor =
        point(0.0f, ui->cursor.y + ui->row_height + (ui->row_height == BUTTON_HEIGHT ? GAP : ROW_GAP));
    ui->row_height = 0.0f;
}

// A small widget is as tall as its row so far, so that it lines up with buttons before it.
static SDL_FRect take_line(struct ui *ui, float width) {
    return ui_take(ui, width, glm_max(ui->row_height, ROW));
}

bool ui_dragging(const struct ui *ui, SDL_FRect rect) {
    return !ui->measuring && (ui->pressed || ui->held) && rect_holds(rect, ui->press);
}

static bool clicked(const struct ui *ui, SDL_FRect rect) {
    return ui->pressed && ui_dragging(ui, rect);
}

// `align` is 0 for the left of the rectangle, and 1 for its right.
static void write_in(struct ui *ui, SDL_FRect rect, float align, const char *line, SDL_Color colour) {
    if (ui->measuring || !line)
        return;
    float spare = rect.w - text_width(ui->text, line);
    paint_text(ui->text, point(rect.x + align * spare, rect.y + 0.5f * (rect.h - TEXT_HEIGHT)), line, colour);
}

void ui_label(struct ui *ui, float width, SDL_Color colour, const char *format, ...) {
    char line[LABEL_BYTES];
    va_list values;
    va_start(values, format);
    SDL_vsnprintf(line, sizeof line, format, values);
    va_end(values);
    write_in(ui, take_line(ui, width > 0.0f ? width : text_width(ui->text, line) + GAP), 0.0f, line, colour);
}

void ui_heading(struct ui *ui, const char *title) {
    ui_label(ui, 0.0f, COLOUR(SKY), "%s", title);
    ui_end_row(ui);
}

void ui_fact(struct ui *ui, const char *name, const char *format, ...) {
    char value[LABEL_BYTES];
    va_list values;
    va_start(values, format);
    SDL_vsnprintf(value, sizeof value, format, values);
    va_end(values);
    SDL_FRect row = take_line(ui, 0.0f);
    write_in(ui, row, 0.0f, name, COLOUR(FAINT));
    write_in(ui, row, 1.0f, value, COLOUR(TEXT));
    ui_end_row(ui);
}

void ui_paragraph(struct ui *ui, SDL_Color colour, const char *words) {
    while (*words) {
        char line[LABEL_BYTES];
        SDL_utf8strlcpy(line, words, sizeof line);
        for (char *letter = line; *letter; letter++)
            if ((unsigned char)*letter < ' ')
                *letter = ' ';
        size_t length = SDL_max(text_fitting(ui->text, line, ui->width), 1);
        line[length] = '\0';
        write_in(ui, take_line(ui, 0.0f), 0.0f, line, colour);
        ui_end_row(ui);
        words += length + (words[length] == ' ');
    }
}

static SDL_FRect strip_through(SDL_FRect rect, float width, float height) {
    return (SDL_FRect){rect.x, rect.y + 0.5f * (rect.h - height), width, height};
}

void ui_swatch(struct ui *ui, SDL_Color colour, const char *meaning) {
    SDL_FRect rect = take_line(ui, MARK);
    if (!ui->measuring)
        paint_rounded_rect(ui->painter, strip_through(rect, MARK, MARK), 2.0f, colour);
    ui_label(ui, 0.0f, COLOUR(FAINT), "%s", meaning);
}

static void paint_track(struct ui *ui, SDL_FRect rect, float height, float share, SDL_Color colour) {
    paint_rect(ui->painter, strip_through(rect, rect.w, height), COLOUR(BUTTON));
    paint_rect(ui->painter, strip_through(rect, rect.w * clamp_share(share), height), colour);
}

void ui_bar(struct ui *ui, float width, float share, SDL_Color colour) {
    SDL_FRect rect = take_line(ui, width);
    if (!ui->measuring)
        paint_track(ui, rect, 2.0f * TRACK, share, colour);
}

bool ui_button(struct ui *ui, const char *label, const char *key, bool chosen) {
    float words = text_width(ui->text, label) + (key ? text_width(ui->text, key) + 1.5f * GAP : 0.0f);
    SDL_FRect rect = ui_take(ui, roundf(words + 2.0f * BUTTON_PADDING), BUTTON_HEIGHT);
    if (ui->measuring)
        return false;
    SDL_Color face = rect_holds(rect, ui->pointer) ? COLOUR(HOVER) : COLOUR(BUTTON);
    paint_rounded_rect(ui->painter, rect, BUTTON_CORNER, chosen ? COLOUR(CHOSEN) : face);
    write_in(ui, rect_grown(rect, -BUTTON_PADDING), 0.0f, label, COLOUR(TEXT));
    write_in(ui, rect_grown(rect, -BUTTON_PADDING), 1.0f, key, faded(COLOUR(TEXT), 0.5f));
    return clicked(ui, rect);
}

bool ui_check_box(struct ui *ui, const char *label, const char *key, bool checked, SDL_Color tick) {
    SDL_FRect row = take_line(ui, 0.0f);
    if (ui->measuring)
        return false;
    bool lit = checked || rect_holds(row, ui->pointer);
    paint_rounded_rect(ui->painter, strip_through(row, MARK, MARK), 2.0f, checked ? tick : COLOUR(HOVER));
    write_in(ui, (SDL_FRect){row.x + MARK + 2.0f * GAP, row.y, row.w, row.h}, 0.0f, label,
             lit ? COLOUR(TEXT) : COLOUR(FAINT));
    write_in(ui, row, 1.0f, key, faded(COLOUR(FAINT), 0.6f));
    return clicked(ui, row);
}

bool ui_slider(struct ui *ui, float width, float *share) {
    SDL_FRect rect = take_line(ui, width), track = rect_grown(rect, -KNOB);
    if (ui->measuring)
        return false;
    bool dragging = ui_dragging(ui, rect);
    if (dragging)
        *share = clamp_share((ui->pointer.x - track.x) / track.w);
    paint_track(ui, track, TRACK, *share, COLOUR(SKY));
    paint_sprite(ui->painter, SPRITE_DISC,
                 point(track.x + track.w * clamp_share(*share), rect.y + 0.5f * rect.h), KNOB, COLOUR(TEXT));
    return dragging;
}
