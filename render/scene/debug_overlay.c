// Paints the library's debug drawing, as a game would.
#include "render/scene/overlays.h"

struct brush {
    struct painter *painter;
    const struct camera *camera;
    float opacity;
};

static SDL_Color ink_of(const struct brush *brush, uint32_t colour) {
    return faded(
        (SDL_Color){(Uint8)(colour >> 16), (Uint8)(colour >> 8), (Uint8)colour, (Uint8)(colour >> 24)},
        brush->opacity);
}

static void draw_segment(void *context, throng_vec2 from, throng_vec2 to, float width, uint32_t colour) {
    const struct brush *brush = context;
    paint_line(brush->painter, camera_to_screen(brush->camera, from), camera_to_screen(brush->camera, to),
               width, ink_of(brush, colour));
}

// Thin circles come by the thousand, and a sprite is far cheaper than a ring of lines.
static void draw_circle(void *context, throng_vec2 centre, float radius, float width, uint32_t colour) {
    const struct brush *brush = context;
    vec2s at = camera_to_screen(brush->camera, centre);
    if (width <= 1.0f)
        paint_sprite(brush->painter, SPRITE_RING, at, radius * brush->camera->zoom, ink_of(brush, colour));
    else
        paint_circle(brush->painter, at, radius * brush->camera->zoom, width, ink_of(brush, colour));
}

static void draw_disc(void *context, throng_vec2 centre, float radius, uint32_t colour) {
    const struct brush *brush = context;
    paint_sprite(brush->painter, SPRITE_DISC, camera_to_screen(brush->camera, centre),
                 radius * brush->camera->zoom, ink_of(brush, colour));
}

static void draw_triangle(void *context, throng_vec2 a, throng_vec2 b, throng_vec2 c, uint32_t colour) {
    const struct brush *brush = context;
    pen_fill(&(struct pen){brush->painter, brush->camera, .colour = ink_of(brush, colour)}, a, b, c);
}

static void draw_area(void *context, throng_area area, uint32_t colour) {
    const struct brush *brush = context;
    paint_rect(brush->painter, camera_area_to_screen(brush->camera, area), ink_of(brush, colour));
}

static void draw_image(void *context, throng_area area, const uint32_t *colours, int32_t width,
                       int32_t height) {
    const struct brush *brush = context;
    struct layer layer = painter_open_layer(brush->painter, width, height);
    for (int y = 0; y < layer.height; y++)
        SDL_memcpy(layer.pixels + y * layer.pitch, colours + y * width,
                   (size_t)layer.width * sizeof *colours);
    area.width *= (float)layer.width / (float)width;
    area.height *= (float)layer.height / (float)height;
    paint_layer(brush->painter, layer, camera_area_to_screen(brush->camera, area), SDL_BLENDMODE_BLEND);
}

void draw_debug(const struct shot *shot, uint32_t overlays, float opacity) {
    const struct camera *camera = shot->camera;
    throng_vec2 first = camera_to_ground(camera, point(0, 0)),
                last = camera_to_ground(camera, camera->screen);
    struct brush brush = {shot->painter, camera, opacity};
    throng_debug_draw draw = throng_default_debug_draw();
    draw.draw_segment = draw_segment;
    draw.draw_circle = draw_circle;
    draw.draw_disc = draw_disc;
    draw.draw_triangle = draw_triangle;
    draw.draw_area = draw_area;
    draw.draw_image = draw_image;
    draw.context = &brush;
    draw.overlays = overlays;
    draw.clip = (throng_area){first.x, first.y, last.x - first.x, last.y - first.y};
    draw.zoom = camera->zoom;
    draw.blend = clamp_share(shot->blend);
    draw.unit = shot->leader;
    draw.walker = shot->walker;
    throng_draw_debug(shot->world, &draw); // when out of memory, the frame shows what there is
}
