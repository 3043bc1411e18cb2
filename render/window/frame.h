// One frame of the window: the scene, what the player is pointing at, and the panels over them.
#ifndef THRONG_RENDER_WINDOW_FRAME_H
#define THRONG_RENDER_WINDOW_FRAME_H

#include "render/window/controls.h"

// Draws the world `blend` of the way through its last step. The panels answer any press that they
// have had since the last frame. False when out of memory.
bool frame_draw(struct controls *controls, float blend);

#endif
