// The panel that changes the rules of movement while the world runs. Each change is a command.
#ifndef THRONG_RENDER_WINDOW_TUNING_H
#define THRONG_RENDER_WINDOW_TUNING_H

#include "render/paint/ui.h"

// A ui_content for a `struct link`.
void tuning_lay_out(struct ui *ui, void *link);

#endif
