// The shapes are computed from signed distances, so the program needs no image files. The sheet has
// a row for each sprite. In a row, the size that is n texels across starts n texels in.
#include "render/paint/sprites.h"

#include "render/paint/palette.h"

#include <math.h>

enum {
    SMALLEST = 8,
    LARGEST = 256,
    SHEET_WIDTH = 2 * LARGEST,
    SHEET_HEIGHT = SPRITE_COUNT * LARGEST
};

// A place in a sprite, from -1 to 1, and the size of a texel in the same measure.
struct sample {
    float x, y, texel;
};

// How much of the texel is covered by a shape whose edge is `distance` away, negative inside it.
static float covered(struct sample at, float distance) {
    return clamp_share(0.5f - distance / at.texel);
}

static SDL_Color grey(float lightness, float opacity) {
    return faded(mixed(COLOUR(BLACK), COLOUR(WHITE), lightness), opacity);
}

// To an arrowhead with a notched tail, one unit long from its middle to its tip.
static float distance_to_dart(float x, float y) {
    float flank = 0.447f * (x - 1.0f) + 0.894f * fabsf(y);
    float notch = -0.928f * (x + 0.35f) - 0.371f * fabsf(y);
    return fmaxf(flank, notch);
}

static SDL_Color walker_texel(struct sample at, float edge) {
    const float rim_width = 0.16f, mark_size = 0.5f;
    float body = 0.62f + 0.38f * covered(at, edge + rim_width);
    float mark = covered(at, mark_size * distance_to_dart((at.x - 0.08f) / mark_size, at.y / mark_size));
    return grey(body - 0.62f * mark, covered(at, edge));
}

static SDL_Color texel_of(enum sprite sprite, struct sample at) {
    const float ring_half_width = 0.08f;
    float radius = hypotf(at.x, at.y), edge = radius - 1.0f + 0.5f * at.texel;
    switch (sprite) {
    case SPRITE_RING:
        return grey(1.0f, covered(at, fabsf(edge + ring_half_width) - ring_half_width));
    case SPRITE_SHADOW:
        return grey(1.0f, 2.0f * (1.0f - radius));
    case SPRITE_WALKER:
        return walker_texel(at, edge);
    case SPRITE_FLYER:
        return grey(at.y < 0.0f ? 1.0f : 0.74f, covered(at, distance_to_dart(at.x, at.y) + 0.5f * at.texel));
    default:
        return grey(1.0f, covered(at, edge));
    }
}

static void render_sprite(Uint32 *sheet, enum sprite sprite, int size) {
    float texel = 2.0f / (float)size;
    Uint32 *corner = sheet + (int)sprite * LARGEST * SHEET_WIDTH + size;
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++) {
            struct sample at = {((float)x + 0.5f) * texel - 1.0f, ((float)y + 0.5f) * texel - 1.0f, texel};
            corner[y * SHEET_WIDTH + x] = pixel_of(texel_of(sprite, at));
        }
}

SDL_Texture *sprites_create(SDL_Renderer *renderer) {
    SDL_Surface *sheet =
        SDL_CreateRGBSurfaceWithFormat(0, SHEET_WIDTH, SHEET_HEIGHT, 32, SDL_PIXELFORMAT_ARGB8888);
    if (!sheet)
        return NULL;
    for (int sprite = 0; sprite < SPRITE_COUNT; sprite++)
        for (int size = SMALLEST; size <= LARGEST; size *= 2)
            render_sprite(sheet->pixels, (enum sprite)sprite, size);
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, sheet);
    SDL_FreeSurface(sheet);
    if (texture)
        SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    return texture;
}

SDL_FRect sprite_source(enum sprite sprite, float pixels) {
    int size = SMALLEST;
    while (size < LARGEST && (float)size < pixels)
        size *= 2;
    float width = (float)size / SHEET_WIDTH;
    return (SDL_FRect){width, (float)sprite / SPRITE_COUNT, width, (float)size / SHEET_HEIGHT};
}
