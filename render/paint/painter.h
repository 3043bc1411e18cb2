// Shapes in screen points, culled and gathered into batches for SDL_RenderGeometry. They appear in
// the order in which they are painted.
#ifndef THRONG_RENDER_PAINT_PAINTER_H
#define THRONG_RENDER_PAINT_PAINTER_H

#include "render/paint/camera.h"
#include "render/paint/palette.h"
#include "render/paint/sprites.h"

enum {
    BATCH_VERTICES = 6 * 2048
};

// Pixels that the processor fills in, for what is too fine or too many for triangles.
struct layer {
    Uint32 *pixels; // null if there are none
    int width, height, pitch;
};

struct painter {
    SDL_Renderer *renderer;
    bool software;
    float scale; // pixels to a point
    vec2s size;  // of the screen, in points
    SDL_Texture *layer_texture;
    SDL_Point largest_layer; // a little more than the screen
    SDL_Texture *sprites, *batch_texture;
    int vertex_count;
    SDL_Vertex vertices[BATCH_VERTICES];
};

// The renderer outlives it. Null on failure, with the cause in SDL_GetError.
struct painter *painter_create(SDL_Renderer *renderer);
void painter_destroy(struct painter *painter);

// Takes the renderer's present size. `scale` is at least 1. False on failure.
bool painter_resize(struct painter *painter, float scale);

void painter_clear(struct painter *painter, SDL_Color colour);

// Hands the batch to SDL. Call it before using the renderer directly.
void painter_flush(struct painter *painter);

void paint_rect(struct painter *painter, SDL_FRect rect, SDL_Color colour);

// A border inside the rectangle.
void paint_frame(struct painter *painter, SDL_FRect rect, float width, SDL_Color colour);

void paint_rounded_rect(struct painter *painter, SDL_FRect rect, float radius, SDL_Color colour);
void paint_triangle(struct painter *painter, const vec2s corners[3], SDL_Color colour);
void paint_line(struct painter *painter, vec2s from, vec2s to, float width, SDL_Color colour);
void paint_arrow(struct painter *painter, vec2s from, vec2s to, float width, SDL_Color colour);
void paint_circle(struct painter *painter, vec2s centre, float radius, float width, SDL_Color colour);

// `facing` has length 1.
void paint_turned_sprite(struct painter *painter, enum sprite sprite, vec2s centre, float radius,
                         vec2s facing, SDL_Color colour);

static inline void paint_sprite(struct painter *painter, enum sprite sprite, vec2s centre, float radius,
                                SDL_Color colour) {
    paint_turned_sprite(painter, sprite, centre, radius, point(1, 0), colour);
}

// Gives a layer that holds anything: smaller than was asked for if that is larger than the screen. Fill
// it, and pass it to paint_layer before anything else is painted.
struct layer painter_open_layer(struct painter *painter, int width, int height);

// Stretches a layer over `target`.
void paint_layer(struct painter *painter, struct layer layer, SDL_FRect target, SDL_BlendMode blend);

static inline SDL_FRect rect_grown(SDL_FRect rect, float margin) {
    return (SDL_FRect){rect.x - margin, rect.y - margin, rect.w + 2.0f * margin, rect.h + 2.0f * margin};
}

static inline bool rect_holds(SDL_FRect rect, vec2s at) {
    return at.x >= rect.x && at.y >= rect.y && at.x < rect.x + rect.w && at.y < rect.y + rect.h;
}

#endif
