// Hands each of SDL's events to the mouse or the keys. It needs no window, so tests can drive it.
#ifndef THRONG_RENDER_WINDOW_EVENTS_H
#define THRONG_RENDER_WINDOW_EVENTS_H

#include "render/window/controls.h"

#include <SDL_events.h>

// Its coordinates are in screen points.
void events_take(struct controls *controls, const SDL_Event *event);

#endif
