// A panel may apply a command, which ends the shot's view of the world. So everything that reads the
// shot comes first.
#include "render/window/frame.h"

#include "render/window/bars.h"
#include "render/window/focus_bar.h"
#include "render/window/help.h"
#include "render/window/inspector.h"
#include "render/window/mouse.h"
#include "render/window/tuning.h"

#include <SDL_timer.h>

// In points.
static const float SIDE_WIDTH = 236.0f, NOTICE_WIDTH = 520.0f;
static const float SIDE_PANEL_SPACE = 440.0f; // with less than this left, side panels start a new column

static void draw_gesture(const struct controls *controls, const struct shot *shot) {
    vec2s from = camera_to_screen(shot->camera, controls->anchor), to = controls->ui.pointer;
    if (!mouse_dragged_far(controls))
        return;
    if (controls->dragging == SDL_BUTTON_LEFT) {
        SDL_FRect box = {glm_min(from.x, to.x), glm_min(from.y, to.y), fabsf(from.x - to.x),
                         fabsf(from.y - to.y)};
        paint_rect(shot->painter, box, faded(COLOUR(WHITE), 0.08f));
        paint_frame(shot->painter, box, 1.0f, COLOUR(SILVER));
    } else if (controls->dragging == SDL_BUTTON_RIGHT && controls->army.formation != THRONG_FORMATION_NONE) {
        paint_arrow(shot->painter, from, to, 3.0f, COLOUR(GREEN));
    }
}

static void draw_route_end(const struct shot *shot, struct text *text, throng_vec2 at, const char *name,
                           SDL_Color colour) {
    vec2s centre = camera_to_screen(shot->camera, at);
    pen_target(shot_pen(shot, 2.0f, colour), at);
    paint_text(text, point(centre.x - 0.5f * text_width(text, name), centre.y + 0.7f * TEXT_HEIGHT), name,
               colour);
}

static void draw_kept_routes(const struct window_host *host, const struct shot *shot, struct text *text) {
    for (int i = 0; i < host->keep_open_count; i++) {
        draw_route_end(shot, text, host->keep_open[i].from, "start", COLOUR(GREEN));
        draw_route_end(shot, text, host->keep_open[i].to, "goal", COLOUR(PINK));
    }
}

static void draw_span(const struct controls *controls, const struct shot *shot) {
    if (controls->dragging != SDL_BUTTON_LEFT || !mouse_dragged_far(controls))
        return;
    if (controls->tool == TOOL_DECK)
        span_draw_deck(shot, controls->anchor, camera_to_ground(shot->camera, controls->ui.pointer));
    else
        paint_arrow(shot->painter, camera_to_screen(shot->camera, controls->anchor), controls->ui.pointer,
                    3.0f, COLOUR(LINK));
}

static void draw_tool(struct controls *controls, const struct shot *shot) {
    vec2s pointer = controls->ui.pointer;
    if (controls->tool == TOOL_SELECT)
        draw_gesture(controls, shot);
    else if (controls->tool == TOOL_PLANNERS)
        playground_draw(&controls->playground, shot, controls->ui.text);
    else if (tool_spans(controls->tool))
        draw_span(controls, shot);
    else if (!ui_covers(&controls->ui, pointer))
        brush_draw_ghost(&controls->brushes, &controls->link.host, controls->tool,
                         camera_to_ground(shot->camera, pointer), shot, controls->ui.text);
}

static void lay_out_overlay_choices(struct ui *ui, void *context) {
    unsigned *overlays = context, shown = *overlays;
    for (int overlay = 0; overlay < OVERLAY_COUNT; overlay++) {
        char key[16] = "R"; // there are only twelve function keys
        if (overlay != OVERLAY_FRONT)
            SDL_snprintf(key, sizeof key, "Shift+F%d", overlay + 1);
        if (ui_check_box(ui, OVERLAYS[overlay].title, key, shown & overlay_bit(overlay), COLOUR(SKY)))
            *overlays ^= overlay_bit(overlay);
        ui_end_row(ui);
        if (shown & overlay_bit(overlay)) {
            ui_take(ui, 14.0f, 1.0f);
            overlay_legend(ui, overlay);
        }
    }
}

static void lay_out_legends(struct ui *ui, void *overlays) {
    overlay_legends(ui, *(unsigned *)overlays);
}

// `corner` is the top right of the next panel.
static void add_side_panel(struct ui *ui, vec2s *corner, float top, ui_content *content, void *context) {
    SDL_FRect panel = ui_panel(ui, *corner, point(1, 0), SIDE_WIDTH, content, context);
    corner->y = panel.y + panel.h + UI_MARGIN;
    if (corner->y > ui->painter->size.y - SIDE_PANEL_SPACE)
        *corner = point(panel.x - UI_MARGIN, top);
}

static void draw_left_panels(struct controls *controls, bool with_focus, float top) {
    struct ui *ui = &controls->ui;
    if (with_focus)
        top +=
            ui_panel(ui, point(UI_MARGIN, top), point(0, 0), 0.0f, focus_bar_lay_out, controls).h + UI_MARGIN;
    if (controls->panels[PANEL_OVERLAYS])
        ui_panel(ui, point(UI_MARGIN, top), point(0, 0), SIDE_WIDTH, lay_out_overlay_choices,
                 &controls->scene.overlays);
    else if (controls->scene.overlays)
        ui_panel(ui, point(UI_MARGIN, top), point(0, 0), 0.0f, lay_out_legends, &controls->scene.overlays);
}

static void draw_side_panels(struct controls *controls, struct inspection *inspection, float top) {
    struct ui *ui = &controls->ui;
    vec2s corner = point(ui->painter->size.x - UI_MARGIN, top);
    if (controls->panels[PANEL_TUNING])
        add_side_panel(ui, &corner, top, tuning_lay_out, &controls->link);
    if (controls->panels[PANEL_TIMINGS])
        add_side_panel(ui, &corner, top, timings_lay_out, &controls->timings);
    if (controls->tool == TOOL_PLANNERS)
        add_side_panel(ui, &corner, top, playground_lay_out, &controls->playground);
    else if (inspection)
        add_side_panel(ui, &corner, top, inspection_lay_out, inspection);
}

static void lay_out_notice(struct ui *ui, void *context) {
    const struct link *link = context;
    ui_paragraph(ui, link->warning ? COLOUR(ORANGE) : COLOUR(TEXT), link->notice);
}

// A notice comes and goes by itself, so clicks pass through it.
static void draw_notice(struct ui *ui, struct link *link, vec2s foot) {
    if (SDL_GetTicks64() >= link->notice_ends)
        return;
    int solid_panels = ui->panel_count;
    ui_panel(ui, foot, point(0.5f, 1), glm_min(text_width(ui->text, link->notice) + UI_MARGIN, NOTICE_WIDTH),
             lay_out_notice, link);
    ui->panel_count = solid_panels;
}

static void draw_panels(struct controls *controls, const struct shot *shot, struct inspection *inspection) {
    struct ui *ui = &controls->ui;
    vec2s size = ui->painter->size;
    bool with_focus = focus_bar_is_needed(shot);
    ui->panel_count = 0;
    SDL_FRect minimap = minimap_panel(&controls->minimap, ui, shot);
    SDL_FRect time = ui_panel(ui, point(UI_MARGIN, UI_MARGIN), point(0, 0), 0.0f, bar_of_time, controls);
    ui_panel(ui, point(size.x - UI_MARGIN, UI_MARGIN), point(1, 0), 0.0f, bar_of_panels, controls);
    draw_left_panels(controls, with_focus, time.y + time.h + UI_MARGIN);
    draw_side_panels(controls, inspection, time.y + time.h + UI_MARGIN);
    float middle = 0.5f * (size.x + minimap.x + minimap.w);
    SDL_FRect tools =
        ui_panel(ui, point(middle, size.y - UI_MARGIN), point(0.5f, 1), 0.0f, bar_of_tools, controls);
    draw_notice(ui, &controls->link, point(middle, tools.y - UI_MARGIN));
    if (controls->panels[PANEL_HELP])
        help_draw(ui, controls->link.host.description);
    if (controls->minimap.dragged)
        camera_look_at(&controls->camera,
                       minimap_to_ground(&controls->minimap, &controls->camera, ui->pointer));
    ui->pressed = false;
}

bool frame_draw(struct controls *controls, float blend) {
    struct painter *painter = controls->ui.painter;
    struct shot shot;
    struct inspection inspection;
    camera_resize(&controls->camera, painter->size);
    if (!scene_shoot(&controls->scene, controls->link.host.world, &controls->army.selected, blend, painter,
                     &controls->camera, &shot))
        return false;
    scene_draw(&controls->scene, &shot);
    draw_kept_routes(&controls->link.host, &shot, controls->ui.text);
    bool inspecting = inspection_read(&inspection, &shot);
    if (inspecting)
        inspection_draw(&inspection, &shot);
    army_draw(&controls->army, &shot);
    draw_tool(controls, &shot);
    draw_panels(controls, &shot, inspecting ? &inspection : NULL);
    painter_flush(painter);
    return true;
}
