// The SDL window round the controls. A function that fails leaves the cause in SDL_GetError.
#ifndef THRONG_RENDER_WINDOW_WINDOW_H
#define THRONG_RENDER_WINDOW_WINDOW_H

#include "render/window/controls.h"

struct window {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    struct painter *painter;
    struct text *text;
    float points_a_unit; // of the coordinates in SDL's events
    struct controls controls;
};

// Starts SDL's video. False if there is no display on which a person could see a window.
bool window_find_display(void);

// The size is in points; 0 is the usual one. Call window_close after a failure too.
bool window_open(struct window *window, const struct window_host *host, int width, int height);

// Also stops SDL. All zero is allowed.
void window_close(struct window *window);

// Takes the events that are waiting. `seconds` have passed since the last call.
void window_take_input(struct window *window, float seconds);

bool window_draw(struct window *window, float blend);

#endif
