// Whatever could reach far off the screen is clipped first, since SDL's software renderer works in
// 32-bit integers and visits the whole bounding box of each triangle.
#include "render/paint/painter.h"

#include <stdlib.h>

enum {
    LAYER_SPARE = 2,        // a partly seen cell at either end of a row
    MAX_CLIPPED_CORNERS = 8 // a triangle gains one at each side of the screen
};

static const float CLIP_MARGIN = 8.0f;       // points: more than half of any line's width
static const float SOFTWARE_PIECE = 48.0f;   // pixels of a line in one bounding box
static const float SOFTWARE_THINNEST = 1.5f; // pixels: a thinner line has gaps once its corners are rounded

struct painter *painter_create(SDL_Renderer *renderer) {
    struct painter *painter = calloc(1, sizeof *painter);
    SDL_RendererInfo info;
    if (!painter)
        SDL_OutOfMemory();
    else if (SDL_GetRendererInfo(renderer, &info) == 0 && (painter->sprites = sprites_create(renderer))) {
        painter->renderer = renderer;
        painter->software = info.flags & SDL_RENDERER_SOFTWARE;

        return painter;
    }
    free(painter);
    return NULL;
}

void painter_destroy(struct painter *painter) {
    if (!painter)
        return;
    if (painter->layer_texture)
        SDL_DestroyTexture(painter->layer_texture);
    SDL_DestroyTexture(painter->sprites);
    free(painter);
}

bool painter_resize(struct painter *painter, float scale) {
    int width, height;
    if (SDL_GetRendererOutputSize(painter->renderer, &width, &height) != 0)
        return false;
    painter->scale = scale;
    painter->size = point((float)SDL_max(width, 1) / scale, (float)SDL_max(height, 1) / scale);
    SDL_Point largest = {width + LAYER_SPARE, height + LAYER_SPARE};
    if (painter->layer_texture && largest.x == painter->largest_layer.x &&
        largest.y == painter->largest_layer.y)
        return true;
    if (painter->layer_texture)
        SDL_DestroyTexture(painter->layer_texture);
    painter->largest_layer = largest;
    painter->layer_texture = SDL_CreateTexture(painter->renderer, SDL_PIXELFORMAT_ARGB8888,
                                               SDL_TEXTUREACCESS_STREAMING, largest.x, largest.y);
    return painter->layer_texture != NULL;
}

void painter_clear(struct painter *painter, SDL_Color colour) {
    painter->vertex_count = 0;
    SDL_SetRenderDrawColor(painter->renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderClear(painter->renderer);
}

// Opaque shapes are not blended, which makes them several times cheaper in software.
void painter_flush(struct painter *painter) {
    int opaque = 0;
    while (opaque < painter->vertex_count && painter->vertices[opaque].color.a == SDL_ALPHA_OPAQUE)
        opaque++;
    SDL_SetRenderDrawBlendMode(painter->renderer,
                               opaque == painter->vertex_count ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    if (painter->vertex_count > 0)
        SDL_RenderGeometry(painter->renderer, painter->batch_texture, painter->vertices,
                           painter->vertex_count, NULL, 0);
    painter->vertex_count = 0;
}

static SDL_Vertex vertex(const struct painter *painter, vec2s at, SDL_Color colour) {
    return (SDL_Vertex){.position = {at.x * painter->scale, at.y * painter->scale}, .color = colour};
}

// Adds a convex polygon.
static void add_fan(struct painter *painter, SDL_Texture *texture, const SDL_Vertex *corners, int count) {
    if (texture != painter->batch_texture || painter->vertex_count + 3 * count > BATCH_VERTICES)
        painter_flush(painter);
    painter->batch_texture = texture;
    for (int i = 2; i < count; i++) {
        painter->vertices[painter->vertex_count++] = corners[0];
        painter->vertices[painter->vertex_count++] = corners[i - 1];
        painter->vertices[painter->vertex_count++] = corners[i];
    }
}

// To a whole pixel of the screen, so that edges are sharp and rectangles meet without a seam.
static float snapped(const struct painter *painter, float coordinate, float limit) {
    return roundf(glm_clamp(coordinate, 0.0f, limit) * painter->scale);
}

void paint_rect(struct painter *painter, SDL_FRect rect, SDL_Color colour) {
    float left = snapped(painter, rect.x, painter->size.x),
          right = snapped(painter, rect.x + rect.w, painter->size.x);
    float top = snapped(painter, rect.y, painter->size.y),
          bottom = snapped(painter, rect.y + rect.h, painter->size.y);
    SDL_Vertex corners[] = {{{left, top}, colour, {0, 0}},
                            {{right, top}, colour, {0, 0}},
                            {{right, bottom}, colour, {0, 0}},
                            {{left, bottom}, colour, {0, 0}}};
    if (left < right && top < bottom)
        add_fan(painter, NULL, corners, 4);
}

void paint_frame(struct painter *painter, SDL_FRect rect, float width, SDL_Color colour) {
    float side = rect.h - 2.0f * width;
    paint_rect(painter, (SDL_FRect){rect.x, rect.y, rect.w, width}, colour);
    paint_rect(painter, (SDL_FRect){rect.x, rect.y + rect.h - width, rect.w, width}, colour);
    paint_rect(painter, (SDL_FRect){rect.x, rect.y + width, width, side}, colour);
    paint_rect(painter, (SDL_FRect){rect.x + rect.w - width, rect.y + width, width, side}, colour);
}

static vec2s on_circle(vec2s centre, float radius, float turns) {
    float angle = 2.0f * GLM_PIf * turns;
    return point(centre.x + radius * cosf(angle), centre.y + radius * sinf(angle));
}

// Each corner is a stack of steps, which meet the straight parts exactly at any opacity.
void paint_rounded_rect(struct painter *painter, SDL_FRect rect, float radius, SDL_Color colour) {
    int steps = (int)(radius * painter->scale);
    float pixel = 1.0f / painter->scale, cap = (float)steps * pixel;
    for (int i = 0; i < steps; i++) {
        float down = (float)i * pixel, rise = cap - down - 0.5f * pixel;
        float inset = cap - sqrtf(cap * cap - rise * rise), width = rect.w - 2.0f * inset;
        paint_rect(painter, (SDL_FRect){rect.x + inset, rect.y + down, width, pixel}, colour);
        paint_rect(painter, (SDL_FRect){rect.x + inset, rect.y + rect.h - down - pixel, width, pixel},
                   colour);
    }
    paint_rect(painter, (SDL_FRect){rect.x, rect.y + cap, rect.w, rect.h - 2.0f * cap}, colour);
}

// How far inside side 0 to 3 of the screen a point is.
static float depth_inside(const struct painter *painter, int side, vec2s at) {
    int axis = side % 2;
    return CLIP_MARGIN + (side < 2 ? at.raw[axis] : painter->size.raw[axis] - at.raw[axis]);
}

static int clip_polygon(const struct painter *painter, int side, vec2s *corners, int count) {
    vec2s kept[MAX_CLIPPED_CORNERS];
    int kept_count = 0;
    for (int i = 0; i < count && kept_count + 2 <= MAX_CLIPPED_CORNERS; i++) {
        vec2s from = corners[i], to = corners[(i + 1) % count];
        float from_depth = depth_inside(painter, side, from), to_depth = depth_inside(painter, side, to);
        if (from_depth >= 0.0f)
            kept[kept_count++] = from;
        if ((from_depth >= 0.0f) != (to_depth >= 0.0f))
            kept[kept_count++] = glms_vec2_lerp(from, to, from_depth / (from_depth - to_depth));
    }
    SDL_memcpy(corners, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

void paint_triangle(struct painter *painter, const vec2s corners[3], SDL_Color colour) {
    vec2s clipped[MAX_CLIPPED_CORNERS] = {corners[0], corners[1], corners[2]};
    int count = 3;
    for (int side = 0; side < 4; side++)
        count = clip_polygon(painter, side, clipped, count);
    SDL_Vertex fan[MAX_CLIPPED_CORNERS];
    for (int i = 0; i < count; i++)
        fan[i] = vertex(painter, clipped[i], colour);
    add_fan(painter, NULL, fan, count);
}

static bool clip_line(const struct painter *painter, vec2s *from, vec2s *to) {
    for (int side = 0; side < 4; side++) {
        float from_depth = depth_inside(painter, side, *from), to_depth = depth_inside(painter, side, *to);
        if (from_depth < 0.0f && to_depth < 0.0f)
            return false;
        if (from_depth < 0.0f || to_depth < 0.0f)
            *(from_depth < 0.0f ? from : to) =
                glms_vec2_lerp(*from, *to, from_depth / (from_depth - to_depth));
    }
    return true;
}

// One long edge of a band that runs beside a line.
struct band_edge {
    vec2s offset;
    SDL_Color colour;
};

static void add_band(struct painter *painter, vec2s from, vec2s to, struct band_edge left,
                     struct band_edge right) {
    SDL_Vertex corners[] = {vertex(painter, glms_vec2_add(from, left.offset), left.colour),
                            vertex(painter, glms_vec2_add(to, left.offset), left.colour),
                            vertex(painter, glms_vec2_add(to, right.offset), right.colour),
                            vertex(painter, glms_vec2_add(from, right.offset), right.colour)};
    add_fan(painter, NULL, corners, 4);
}

// A solid core, and a pixel on each side that fades out.
static void add_smooth_line(struct painter *painter, vec2s from, vec2s to, vec2s across, float width,
                            SDL_Color colour) {
    float pixel = 1.0f / painter->scale, core = 0.5f * glm_max(width - pixel, 0.0f);
    struct band_edge edges[] = {{glms_vec2_scale(across, -core - pixel), faded(colour, 0.0f)},
                                {glms_vec2_scale(across, -core), colour},
                                {glms_vec2_scale(across, core), colour},
                                {glms_vec2_scale(across, core + pixel), faded(colour, 0.0f)}};
    for (int i = 0; i < 3; i++)
        if (i != 1 || core > 0.0f)
            add_band(painter, from, to, edges[i], edges[i + 1]);
}

static void add_line_in_pieces(struct painter *painter, vec2s from, vec2s to, vec2s across, float width,
                               SDL_Color colour) {
    vec2s half = glms_vec2_scale(across, 0.5f * glm_max(width, SOFTWARE_THINNEST / painter->scale));
    int pieces = 1 + (int)(glms_vec2_distance(from, to) * painter->scale / SOFTWARE_PIECE);
    for (int i = 0; i < pieces; i++)
        add_band(painter, glms_vec2_lerp(from, to, (float)i / (float)pieces),
                 glms_vec2_lerp(from, to, (float)(i + 1) / (float)pieces),
                 (struct band_edge){glms_vec2_negate(half), colour}, (struct band_edge){half, colour});
}

void paint_line(struct painter *painter, vec2s from, vec2s to, float width, SDL_Color colour) {
    if (!clip_line(painter, &from, &to))
        return;
    vec2s across = glms_vec2_normalize(point(from.y - to.y, to.x - from.x));
    (painter->software ? add_line_in_pieces : add_smooth_line)(painter, from, to, across, width, colour);
}

void paint_arrow(struct painter *painter, vec2s from, vec2s to, float width, SDL_Color colour) {
    float head = glm_min(4.5f * width, 0.6f * glms_vec2_distance(from, to));
    vec2s back = glms_vec2_scale(glms_vec2_normalize(glms_vec2_sub(from, to)), head);
    vec2s neck = glms_vec2_add(to, back), barb = point(-0.5f * back.y, 0.5f * back.x);
    paint_line(painter, from, neck, width, colour);
    paint_triangle(painter, (vec2s[]){to, glms_vec2_add(neck, barb), glms_vec2_sub(neck, barb)}, colour);
}

void paint_circle(struct painter *painter, vec2s centre, float radius, float width, SDL_Color colour) {
    int segments = 8 + (int)(5.0f * sqrtf(radius)); // each then strays a fifth of a point at most
    for (int i = 0; i < segments; i++)
        paint_line(painter, on_circle(centre, radius, (float)i / (float)segments),
                   on_circle(centre, radius, (float)(i + 1) / (float)segments), width, colour);
}

void paint_turned_sprite(struct painter *painter, enum sprite sprite, vec2s centre, float radius,
                         vec2s facing, SDL_Color colour) {
    static const SDL_FPoint square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    if (!rect_holds(rect_grown((SDL_FRect){0, 0, painter->size.x, painter->size.y}, radius), centre))
        return;
    SDL_FRect source = sprite_source(sprite, 2.0f * radius * painter->scale);
    SDL_Vertex corners[4];
    for (int i = 0; i < 4; i++) {
        float ahead = (2.0f * square[i].x - 1.0f) * radius, aside = (2.0f * square[i].y - 1.0f) * radius;
        corners[i] = vertex(painter,
                            point(centre.x + ahead * facing.x - aside * facing.y,
                                  centre.y + ahead * facing.y + aside * facing.x),
                            colour);
        corners[i].tex_coord =
            (SDL_FPoint){source.x + square[i].x * source.w, source.y + square[i].y * source.h};
    }
    add_fan(painter, painter->sprites, corners, 4);
}

struct layer painter_open_layer(struct painter *painter, int width, int height) {
    SDL_Rect rect = {0, 0, SDL_min(width, painter->largest_layer.x),
                     SDL_min(height, painter->largest_layer.y)};
    void *pixels;
    int pitch;
    painter_flush(painter);
    if (SDL_RectEmpty(&rect) || SDL_LockTexture(painter->layer_texture, &rect, &pixels, &pitch) != 0)
        return (struct layer){0};
    return (struct layer){pixels, rect.w, rect.h, pitch / (int)sizeof(Uint32)};
}

void paint_layer(struct painter *painter, struct layer layer, SDL_FRect target, SDL_BlendMode blend) {
    if (!layer.pixels)
        return;
    int left = (int)roundf(target.x * painter->scale), top = (int)roundf(target.y * painter->scale);
    int right = (int)roundf((target.x + target.w) * painter->scale),
        bottom = (int)roundf((target.y + target.h) * painter->scale);
    SDL_UnlockTexture(painter->layer_texture);
    SDL_SetTextureBlendMode(painter->layer_texture, blend);
    SDL_RenderCopy(painter->renderer, painter->layer_texture, &(SDL_Rect){0, 0, layer.width, layer.height},
                   &(SDL_Rect){left, top, right - left, bottom - top});
}
