#include "render/window/tuning.h"

#include "render/window/link.h"

static const float HEAVIEST = 10.0f, WEIGHT_STEPS = 10.0f; // to each 1 of weight
static const float NAME_WIDTH = 74.0f, FIGURE_WIDTH = 28.0f;

// The slider is quadratic, for finer steps round the default of 1. Gives whether the weight changed.
static bool tune_weight(struct ui *ui, const char *name, float *weight) {
    float before = *weight, share = sqrtf(before / HEAVIEST);
    ui_label(ui, NAME_WIDTH, COLOUR(FAINT), "%s", name);
    ui_label(ui, FIGURE_WIDTH, COLOUR(TEXT), "%.1f", before);
    if (ui_slider(ui, 0.0f, &share))
        *weight = roundf(WEIGHT_STEPS * HEAVIEST * share * share) / WEIGHT_STEPS;
    ui_end_row(ui);
    return *weight != before;
}

static bool tune_pushing(struct ui *ui, throng_pushing *pushing) {
    static const char *const names[] = {
        [THRONG_PUSH_FRIENDS] = "Friends", [THRONG_PUSH_NOBODY] = "Nobody", [THRONG_PUSH_EVERYONE] = "All"};
    throng_pushing before = *pushing;
    ui_heading(ui, "Who makes way");
    for (size_t i = 0; i < SDL_arraysize(names); i++)
        if (ui_button(ui, names[i], NULL, before == i))
            *pushing = (throng_pushing)i;
    ui_end_row(ui);
    return *pushing != before;
}

void tuning_lay_out(struct ui *ui, void *link) {
    throng_command command = throng_default_command(THRONG_COMMAND_SET_SETTINGS);
    throng_settings *settings = &command.settings;
    *settings = throng_get_world_info(((struct link *)link)->host.world).settings;
    ui_heading(ui, "Boids weights, and detours");
    bool changed = tune_weight(ui, "Separation", &settings->separation);
    changed |= tune_weight(ui, "Alignment", &settings->alignment);
    changed |= tune_weight(ui, "Cohesion", &settings->cohesion);
    changed |= tune_weight(ui, "Traffic", &settings->traffic_avoidance);
    changed |= tune_pushing(ui, &settings->pushing);
    if (changed)
        link_apply(link, &command, NULL);
}
