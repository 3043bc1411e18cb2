// How the surfaces of one world look.
#ifndef THRONG_RENDER_SCENE_SURFACE_LOOK_H
#define THRONG_RENDER_SCENE_SURFACE_LOOK_H

#include <SDL_pixels.h>
#include <throng/base.h>

struct surface_look {
    SDL_Color colour;
    bool rippled;
};

#endif
