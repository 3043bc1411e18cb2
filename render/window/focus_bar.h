// The buttons that choose a class and a level, and the legend of the surfaces.
#ifndef THRONG_RENDER_WINDOW_FOCUS_BAR_H
#define THRONG_RENDER_WINDOW_FOCUS_BAR_H

#include "render/window/controls.h"

// False for a map that has nothing to choose between.
bool focus_bar_is_needed(const struct shot *shot);

// A ui_content for a `struct controls`.
void focus_bar_lay_out(struct ui *ui, void *controls);

#endif
