#include "render/window/focus_bar.h"

#include "render/scene/surfaces.h"
#include "render/window/keys.h"

bool focus_bar_is_needed(const struct shot *shot) {
    bool needed = shot->ground.walls || shot->ground.gated || shot->focus.one_class || shot->focus.one_level;
    for (int number = 1; number < THRONG_MAX_CLASSES && !needed; number++)
        needed = has_class(shot->world, number);
    return needed;
}

static void add_button(struct ui *ui, struct controls *controls, const char *label, SDL_Keycode key,
                       bool chosen) {
    if (ui_button(ui, label, SDL_GetKeyName(key), chosen))
        keys_press(controls, key);
}

void focus_bar_lay_out(struct ui *ui, void *controls) {
    const struct scene *scene = &((struct controls *)controls)->scene;
    const struct focus focus = scene->focus;
    char label[sizeof(struct class_label) + sizeof "Class "];
    SDL_snprintf(label, sizeof label, "Level %d", focus.level);
    add_button(ui, controls, focus.one_level ? label : "All levels", SDLK_l, focus.one_level);
    SDL_snprintf(label, sizeof label, "Class %s", label_class(&scene->names, focus.movement_class).text);
    add_button(ui, controls, focus.one_class ? label : "All classes", SDLK_m, focus.one_class);
    SDL_snprintf(label, sizeof label, "Team %d", focus.team);
    if (focus.one_class)
        add_button(ui, controls, label, SDLK_n, true);
    ui_end_row(ui);
    surface_legend(ui, &scene->names);
}
