// The rows of buttons along the top and the bottom. Each is a ui_content for a `struct controls`.
#ifndef THRONG_RENDER_WINDOW_BARS_H
#define THRONG_RENDER_WINDOW_BARS_H

#include "render/paint/ui.h"

void bar_of_time(struct ui *ui, void *controls);
void bar_of_panels(struct ui *ui, void *controls);

// The tools, under the choices of the one in hand. For a replay, the timeline.
void bar_of_tools(struct ui *ui, void *controls);

#endif
