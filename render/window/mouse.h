// What the mouse does. A press on a panel is left for the next frame's widgets; one on the ground goes to
// the tool. Coordinates are in screen points.
#ifndef THRONG_RENDER_WINDOW_MOUSE_H
#define THRONG_RENDER_WINDOW_MOUSE_H

#include "render/window/controls.h"

#include <SDL_events.h>

void mouse_move(struct controls *controls, int x, int y);

// These act where the pointer was last moved to.
void mouse_press(struct controls *controls, int button);
void mouse_release(struct controls *controls, const SDL_MouseButtonEvent *event);
void mouse_turn_wheel(struct camera *camera, vec2s pointer, float notches);

// Whether the pointer has moved far enough from the anchor to mean a drag and not a click.
bool mouse_dragged_far(const struct controls *controls);

#endif
