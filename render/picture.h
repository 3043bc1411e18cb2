// Draws worlds to pixels, with no display. A function that fails leaves the cause in SDL_GetError.
#ifndef THRONG_RENDER_PICTURE_H
#define THRONG_RENDER_PICTURE_H

#include "render/scene/scene.h"

enum {
    MAX_PICTURE_SIDE = 8192 // pixels
};

struct picture_def {
    int width, height; // pixels; with both 0 the picture takes the shape of what it shows
    throng_area area;  // the ground to show; with no width, the whole map
    unsigned overlays;
};

struct picture {
    struct picture_def def;
    struct scene scene;
    int fineness;        // pixels of the canvas to one of the picture, each way
    SDL_Surface *canvas; // as it is drawn
    SDL_Surface *result; // SDL_PIXELFORMAT_RGB24
    SDL_Renderer *renderer;
    struct painter *painter;
    struct text *text;
    struct camera camera;
};

// Makes a picture that suits a map of that size. After a failure there is nothing to free.
bool picture_open(struct picture *picture, const struct picture_def *def, int map_width, int map_height);

// Adds a caption and a legend to what is drawn from now on. False if there is no font.
bool picture_add_text(struct picture *picture);

// Fills `result`.
bool picture_draw(struct picture *picture, const throng_world *world);

// All zero is allowed.
void picture_close(struct picture *picture);

#endif
