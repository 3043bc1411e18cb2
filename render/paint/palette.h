// The colours of everything that is drawn. Teams take theirs from the library's overlays.
#ifndef THRONG_RENDER_PAINT_PALETTE_H
#define THRONG_RENDER_PAINT_PALETTE_H

#include "inspect/inks.h"

#include <SDL_pixels.h>

// Initialisers, so that tables can hold them.
// clang-format off
#define INK_BLACK       {0, 0, 0, 255}
#define INK_FLOOR       {25, 32, 44, 255}
#define INK_MARSH       {30, 74, 58, 255}
#define INK_MUD         {84, 62, 42, 255}
#define INK_WALL        {56, 68, 88, 255}
#define INK_WALL_RIM    {104, 121, 150, 255}
#define INK_ROOF        {150, 128, 98, 255}
#define INK_ROOF_RIM    {226, 204, 166, 255}
#define INK_DECK        {98, 78, 60, 255}
#define INK_RAILING     {214, 178, 128, 255}
#define INK_LINK        {196, 168, 255, 255}

#define INK_PANEL       {15, 19, 27, 255}
#define INK_BUTTON      {38, 47, 63, 255}
#define INK_HOVER       {56, 69, 92, 255}
#define INK_CHOSEN      {34, 104, 156, 255}
#define INK_TEXT        {228, 233, 242, 255}
// clang-format on

#define COLOUR(name) ((SDL_Color)INK_##name)

static inline SDL_Color team_colour(int team) {
    static const SDL_Color teams[] = {INK_SKY,    INK_ORANGE, INK_GREEN,     INK_PINK,
                                      INK_YELLOW, INK_BLUE,   INK_VERMILION, INK_SILVER};
    return teams[(size_t)team % SDL_arraysize(teams)];
}

static inline float clamp_share(float share) {
    return share > 0.0f ? (share < 1.0f ? share : 1.0f) : 0.0f;
}

static inline SDL_Color faded(SDL_Color colour, float opacity) {
    colour.a = (Uint8)((float)colour.a * clamp_share(opacity));
    return colour;
}

static inline SDL_Color mixed(SDL_Color from, SDL_Color to, float share) {
    int part = (int)(256.0f * clamp_share(share)), rest = 256 - part;
    return (SDL_Color){
        (Uint8)((from.r * rest + to.r * part) >> 8), (Uint8)((from.g * rest + to.g * part) >> 8),
        (Uint8)((from.b * rest + to.b * part) >> 8), (Uint8)((from.a * rest + to.a * part) >> 8)};
}

// As SDL_PIXELFORMAT_ARGB8888.
static inline Uint32 pixel_of(SDL_Color colour) {
    return (Uint32)colour.a << 24 | (Uint32)colour.r << 16 | (Uint32)colour.g << 8 | colour.b;
}

#endif
