#include "render/window/mouse.h"

#include "render/window/picking.h"

static const float CLICK_SLACK = 4.0f; // points
static const float WHEEL_ZOOM = 1.25f;

bool mouse_dragged_far(const struct controls *controls) {
    return glms_vec2_distance(camera_to_screen(&controls->camera, controls->anchor), controls->ui.pointer) >
           CLICK_SLACK;
}

static throng_vec2 pointed_ground(const struct controls *controls) {
    return camera_to_ground(&controls->camera, controls->ui.pointer);
}

static struct spot spot_of(const struct controls *controls, throng_vec2 at) {
    return spot_at(&controls->scene.focus, controls->link.host.world, at);
}

static bool pointed_unit(const struct controls *controls, throng_unit_id *unit) {
    return unit_under(controls->link.host.world, spot_of(controls, pointed_ground(controls)),
                      CLICK_SLACK / controls->camera.zoom, unit);
}

static throng_area area_between(throng_vec2 a, throng_vec2 b) {
    return (throng_area){glm_min(a.x, b.x), glm_min(a.y, b.y), fabsf(a.x - b.x), fabsf(a.y - b.y)};
}

static void select_team_in_view(struct unit_set *selected, const throng_world *world,
                                const struct camera *camera, throng_unit_filter filter,
                                throng_unit_id member) {
    throng_unit_state state;
    throng_get_unit(world, member, &state);
    filter.teams = (uint64_t)1 << state.def.team;
    unit_set_add_area(
        selected, world,
        area_between(camera_to_ground(camera, point(0, 0)), camera_to_ground(camera, camera->screen)),
        &filter);
}

static void finish_selecting(struct controls *controls, int clicks) {
    struct unit_set *selected = &controls->army.selected;
    throng_unit_filter shown = focus_filter(&controls->scene.focus);
    throng_unit_id unit;
    if (!(controls->modifiers & KMOD_SHIFT))
        unit_set_clear(selected);
    if (mouse_dragged_far(controls))
        unit_set_add_area(selected, controls->link.host.world,
                          area_between(controls->anchor, pointed_ground(controls)), &shown);
    else if (pointed_unit(controls, &unit) && clicks > 1)
        select_team_in_view(selected, controls->link.host.world, &controls->camera, shown, unit);
    else if (pointed_unit(controls, &unit))
        unit_set_add(selected, unit);
}

static void finish_ordering(struct controls *controls) {
    bool queue = controls->modifiers & KMOD_SHIFT;
    throng_vec2 end = pointed_ground(controls), facing = {0, 0};
    throng_unit_id target;
    if (mouse_dragged_far(controls))
        facing = (throng_vec2){end.x - controls->anchor.x, end.y - controls->anchor.y};
    bool on_unit = pointed_unit(controls, &target);
    if (on_unit && (controls->modifiers & KMOD_CTRL))
        army_follow(&controls->army, &controls->link, target, queue);
    else if (!on_unit || mouse_dragged_far(controls) ||
             !army_attack(&controls->army, &controls->link, target, queue))
        army_send(&controls->army, &controls->link, spot_of(controls, controls->anchor), facing, queue);
}

static void press_panel(struct controls *controls, int button) {
    struct ui *ui = &controls->ui;
    if (button == SDL_BUTTON_LEFT) {
        ui->press = ui->pointer;
        ui->pressed = ui->held = true;
    } else if (button == SDL_BUTTON_RIGHT && rect_holds(controls->minimap.rect, ui->pointer)) {
        army_send(&controls->army, &controls->link,
                  spot_of(controls, minimap_to_ground(&controls->minimap, &controls->camera, ui->pointer)),
                  (throng_vec2){0, 0}, controls->modifiers & KMOD_SHIFT);
    }
}

static void press_ground(struct controls *controls, int button) {
    if (button == SDL_BUTTON_RIGHT && controls->tool != TOOL_SELECT) {
        controls->tool = TOOL_SELECT;
        return;
    }
    controls->dragging = button;
    controls->anchor = pointed_ground(controls);
    if (button != SDL_BUTTON_LEFT || controls->tool == TOOL_SELECT || tool_spans(controls->tool))
        return;
    if (controls->tool == TOOL_PLANNERS)
        playground_grab(&controls->playground, controls->anchor);
    else
        brush_press(&controls->brushes, &controls->link, &controls->scene.focus, controls->tool,
                    controls->anchor);
}

static void finish_span(struct controls *controls) {
    if (mouse_dragged_far(controls))
        (controls->tool == TOOL_DECK ? span_add_deck : span_add_link)(
            &controls->spans, &controls->link, &controls->scene.focus, controls->anchor,
            pointed_ground(controls));
}

void mouse_release(struct controls *controls, const SDL_MouseButtonEvent *event) {
    if (event->button == SDL_BUTTON_LEFT)
        controls->ui.held = false;
    if (event->button != controls->dragging)
        return;
    controls->dragging = 0;
    if (event->button == SDL_BUTTON_LEFT && tool_spans(controls->tool))
        finish_span(controls);
    if (controls->tool != TOOL_SELECT)
        return;
    if (event->button == SDL_BUTTON_RIGHT ||
        (event->button == SDL_BUTTON_LEFT && army_awaits_goal(&controls->army)))
        finish_ordering(controls);
    else if (event->button == SDL_BUTTON_LEFT)
        finish_selecting(controls, event->clicks);
}

void mouse_move(struct controls *controls, int x, int y) {
    vec2s at = point((float)x, (float)y);
    if (controls->dragging == SDL_BUTTON_MIDDLE)
        camera_pan(&controls->camera, glms_vec2_sub(at, controls->ui.pointer));
    controls->ui.pointer = at;
    if (controls->dragging != SDL_BUTTON_LEFT || controls->tool == TOOL_SELECT || tool_spans(controls->tool))
        return;
    if (controls->tool == TOOL_PLANNERS)
        playground_drag(&controls->playground, pointed_ground(controls));
    else
        brush_drag(&controls->brushes, &controls->link, &controls->scene.focus, controls->tool,
                   pointed_ground(controls));
}

void mouse_press(struct controls *controls, int button) {
    if (controls->panels[PANEL_HELP])
        controls->panels[PANEL_HELP] = false;
    else if (ui_covers(&controls->ui, controls->ui.pointer))
        press_panel(controls, button);
    else
        press_ground(controls, button);
}

void mouse_turn_wheel(struct camera *camera, vec2s pointer, float notches) {
    camera_zoom(camera, pointer, powf(WHEEL_ZOOM, notches));
}
