#include "render/window/events.h"

#include "render/window/keys.h"
#include "render/window/mouse.h"

void events_take(struct controls *controls, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        controls->playback.quit = true;
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        controls->modifiers = event->key.keysym.mod;
        if (event->type == SDL_KEYDOWN)
            keys_take(controls, &event->key);
        break;
    case SDL_MOUSEMOTION:
        mouse_move(controls, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
        mouse_move(controls, event->button.x, event->button.y);
        mouse_press(controls, event->button.button);
        break;
    case SDL_MOUSEBUTTONUP:
        mouse_move(controls, event->button.x, event->button.y);
        mouse_release(controls, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        mouse_turn_wheel(&controls->camera, controls->ui.pointer, event->wheel.preciseY);
        break;
    default:
        break;
    }
}
