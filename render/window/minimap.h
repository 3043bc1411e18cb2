// The whole map in a corner, with the camera's view on it. Dragging in it moves the camera.
#ifndef THRONG_RENDER_WINDOW_MINIMAP_H
#define THRONG_RENDER_WINDOW_MINIMAP_H

#include "render/paint/ui.h"
#include "render/scene/shot.h"

struct minimap {
    SDL_FRect rect; // where the map itself was last drawn
    bool dragged;
};

// Draws it as a panel at the bottom left, and gives what that covers.
SDL_FRect minimap_panel(struct minimap *minimap, struct ui *ui, const struct shot *shot);

throng_vec2 minimap_to_ground(const struct minimap *minimap, const struct camera *camera, vec2s at);

#endif
