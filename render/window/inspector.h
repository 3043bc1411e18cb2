// Why one unit moves as it does: a panel of facts, and its route and steering drawn on the ground.
#ifndef THRONG_RENDER_WINDOW_INSPECTOR_H
#define THRONG_RENDER_WINDOW_INSPECTOR_H

#include "inspect/unit_view.h"
#include "render/paint/ui.h"
#include "render/scene/shot.h"

struct inspection {
    int selected_count;
    throng_unit_state state;
    struct unit_view view;
    struct condition condition;
    struct class_label movement_class;
    bool blocked;
    throng_unit_state blocker;
};

// Reads the first selected unit. False if there is none.
bool inspection_read(struct inspection *inspection, const struct shot *shot);

void inspection_draw(const struct inspection *inspection, const struct shot *shot);

// A ui_content for a `struct inspection`.
void inspection_lay_out(struct ui *ui, void *inspection);

#endif
