// The screen that lists every key and gesture.
#ifndef THRONG_RENDER_WINDOW_HELP_H
#define THRONG_RENDER_WINDOW_HELP_H

#include "render/paint/ui.h"

// Dims the screen and draws over it. `description` may be empty.
void help_draw(struct ui *ui, const char *description);

#endif
