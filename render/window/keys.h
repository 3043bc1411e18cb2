// What each key does. Buttons press keys, so the two never differ.
#ifndef THRONG_RENDER_WINDOW_KEYS_H
#define THRONG_RENDER_WINDOW_KEYS_H

#include "render/window/controls.h"

#include <SDL_events.h>

void keys_take(struct controls *controls, const SDL_KeyboardEvent *event);

// Does what a key does with no modifier held.
void keys_press(struct controls *controls, SDL_Keycode key);

#endif
