// A sheet of small grey shapes, each at several sizes, to be tinted as they are drawn.
#ifndef THRONG_RENDER_PAINT_SPRITES_H
#define THRONG_RENDER_PAINT_SPRITES_H

#include <SDL_render.h>

// Those that have a front face right.
enum sprite {
    SPRITE_DISC,
    SPRITE_RING,
    SPRITE_SHADOW,
    SPRITE_WALKER,
    SPRITE_FLYER,
    SPRITE_COUNT
};

// Null on failure, with the cause in SDL_GetError.
SDL_Texture *sprites_create(SDL_Renderer *renderer);

// The texture coordinates of the size that suits a sprite `pixels` across.
SDL_FRect sprite_source(enum sprite sprite, float pixels);

#endif
