// Small units are written straight into the painter's layer, which reaches the screen as one texture:
// a few stores for each, where a triangle would cost a hundred times as much.
#include "render/scene/units.h"

// Radii. A dot is measured in pixels, since those are what it fills.
static const float SMALLEST_DOT = 0.7f;    // pixels; a smaller unit only thickens its pixel
static const float SMALLEST_SPRITE = 3.5f; // points
static const float LOOKS_ZOOM = 2.5f;      // points to a cell

static const float DOT_SIZE = 0.94f;    // of the unit's, so that a crowd keeps its grain
static const float FLYER_SIZE = 1.3f;   // of its radius, since a dart covers less than its disc
static const float FLYER_HEIGHT = 1.1f; // radii from a flyer to its shadow
static const float RESTING_SHADE = 0.22f;

enum {
    LONE_SPECK = 0x80 // the least opacity of a pixel with a unit in it: the top bit of the byte
};

bool units_show_looks(const struct camera *camera) {
    return camera->zoom >= LOOKS_ZOOM;
}

static bool is_selected(const struct shot *shot, int unit) {
    return shot->units->arrays.ids && unit_set_has(shot->selection, shot->units->arrays.ids[unit]);
}

static SDL_Color body_colour(const throng_unit_arrays *units, int unit) {
    SDL_Color colour = team_colour(units->teams[unit]);
    if (!units->activities)
        return colour;
    if (units->flying[unit])
        return mixed(colour, COLOUR(WHITE), 0.4f);
    bool resting =
        units->activities[unit] == THRONG_ACTIVITY_IDLE || units->activities[unit] == THRONG_ACTIVITY_HOLDING;
    return resting ? mixed(colour, COLOUR(FLOOR), RESTING_SHADE) : colour;
}

// The layer while dots are written to it. Only the pixels in `used` have been cleared.
struct dots {
    Uint32 *pixels;
    int pitch;
    SDL_Rect used;
};

// Where dots overlap, the one that covers more of a pixel takes it.
static inline void add_dot(const struct dots *dots, vec2s at, float radius, Uint32 rgb) {
    float reach = radius + 0.5f, steepness = 255.0f / (2.0f * radius);
    int left = SDL_max((int)(at.x - radius), dots->used.x),
        right = SDL_min((int)(at.x + radius) + 1, dots->used.x + dots->used.w);
    int top = SDL_max((int)(at.y - radius), dots->used.y),
        bottom = SDL_min((int)(at.y + radius) + 1, dots->used.y + dots->used.h);
    for (int y = top; y < bottom; y++) {
        Uint32 *row = dots->pixels + y * dots->pitch;
        float down = (float)y + 0.5f - at.y, span = reach * reach - down * down;
        for (int x = left; x < right; x++) {
            float across = (float)x + 0.5f - at.x;
            int opacity = (int)((span - across * across) * steepness);
            Uint32 pixel = (Uint32)SDL_clamp(opacity, 0, 255) << 24 | rgb;
            row[x] = SDL_max(row[x], pixel);
        }
    }
}

// Clears the part of the layer that the map covers, where every unit is.
static struct dots start_dots(const struct shot *shot) {
    const struct layer *layer = &shot->painter->layer;
    SDL_FRect map =
        camera_rect_to_screen(shot->camera, (throng_rect){0, 0, shot->ground.width, shot->ground.height});
    float scale = shot->painter->scale;
    SDL_Rect covered = {(int)(map.x * scale), (int)(map.y * scale), (int)(map.w * scale) + 2,
                        (int)(map.h * scale) + 2};
    SDL_Rect screen = {0, 0, (int)(shot->painter->size.x * scale), (int)(shot->painter->size.y * scale)};
    struct dots dots = {.pixels = layer->pixels, .pitch = layer->width};
    if (!SDL_IntersectRect(&covered, &screen, &dots.used))
        dots.used = (SDL_Rect){0};
    for (int y = dots.used.y; y < dots.used.y + dots.used.h; y++)
        memset(dots.pixels + y * dots.pitch + dots.used.x, 0, (size_t)dots.used.w * sizeof *dots.pixels);
    return dots;
}

// Nearly every unit of a million comes this way, so it is kept to a load and a store. `area` is in pixels.
static inline void add_speck(const struct dots *dots, vec2s at, float area, Uint32 rgb) {
    int x = (int)at.x, y = (int)at.y;
    if ((unsigned)(x - dots->used.x) >= (unsigned)dots->used.w ||
        (unsigned)(y - dots->used.y) >= (unsigned)dots->used.h)
        return;
    Uint32 *target = dots->pixels + y * dots->pitch + x;
    Uint32 thicker = ((*target >> 24) | LONE_SPECK) + (Uint32)(int)((255 - LONE_SPECK) * area);
    *target = SDL_min(thicker, 255u) << 24 | rgb;
}

static Uint32 rgb_of(SDL_Color colour) {
    return pixel_of(faded(colour, 0.0f));
}

// The least radius, in cells, that is drawn as a sprite.
static float sprite_radius(const struct shot *shot) {
    return SMALLEST_SPRITE / shot->camera->zoom;
}

// Gives whether some units were too large.
static bool add_dots(const struct shot *shot, const struct dots dots) {
    const throng_unit_arrays units = shot->units->arrays;
    const float scale = shot->painter->scale, zoom = shot->camera->zoom * scale,
                largest = sprite_radius(shot);
    const vec2s origin = glms_vec2_scale(camera_to_screen(shot->camera, (throng_vec2){0, 0}), scale);
    const bool plain = !units.ids && !units.activities;
    Uint32 team_rgb[THRONG_MAX_TEAMS];
    for (int team = 0; team < THRONG_MAX_TEAMS; team++)
        team_rgb[team] = rgb_of(team_colour(team));
    bool others = false;
    for (int unit = 0, count = shot->units->count; unit < count; unit++) {
        vec2s at =
            point(origin.x + zoom * units.positions[unit].x, origin.y + zoom * units.positions[unit].y);
        float radius = units.radii[unit] * zoom;
        Uint32 rgb =
            plain ? team_rgb[units.teams[unit]]
                  : rgb_of(is_selected(shot, unit) ? COLOUR(WHITE) : body_colour(&shot->units->arrays, unit));
        if (radius < SMALLEST_DOT)
            add_speck(&dots, at, GLM_PIf * radius * radius, rgb);
        else if (units.radii[unit] < largest)
            add_dot(&dots, at, DOT_SIZE * radius, rgb);
        else
            others = true;
    }
    return others;
}

// Draws the units that are too small for sprites, and gives whether there are others.
static bool draw_dots(const struct shot *shot) {
    int sprites = 0;
    while (sprites < shot->units->count && shot->units->arrays.radii[sprites] >= sprite_radius(shot))
        sprites++;
    if (sprites == shot->units->count)
        return true;
    struct dots dots = start_dots(shot);
    bool others = add_dots(shot, dots);
    float scale = shot->painter->scale;
    SDL_FRect target = {(float)dots.used.x / scale, (float)dots.used.y / scale, (float)dots.used.w / scale,
                        (float)dots.used.h / scale};
    paint_layer(shot->painter, dots.used, target, SDL_BLENDMODE_BLEND);
    return others;
}

static void draw_sprite(const struct shot *shot, int unit, vec2s at, float radius, bool flying) {
    const throng_unit_arrays *units = &shot->units->arrays;
    SDL_Color colour = body_colour(units, unit);
    if (flying)
        paint_sprite(shot->painter, SPRITE_SHADOW, glms_vec2_adds(at, FLYER_HEIGHT * radius), radius,
                     faded(COLOUR(BLACK), 0.45f));
    if (units->facings)
        paint_turned_sprite(shot->painter, flying ? SPRITE_FLYER : SPRITE_WALKER, at,
                            flying ? FLYER_SIZE * radius : radius,
                            point(units->facings[unit].x, units->facings[unit].y), colour);
    else
        paint_sprite(shot->painter, SPRITE_DISC, at, radius, colour);
    if (units->activities && units->activities[unit] == THRONG_ACTIVITY_HOLDING)
        paint_sprite(shot->painter, SPRITE_DISC, at, 0.55f * radius, COLOUR(VOID));
    if (is_selected(shot, unit))
        paint_sprite(shot->painter, SPRITE_RING, at, radius + 1.0f, COLOUR(WHITE));
}

static void draw_sprites(const struct shot *shot, bool flying) {
    const throng_unit_arrays *units = &shot->units->arrays;
    for (int unit = 0; unit < shot->units->count; unit++) {
        vec2s at = camera_to_screen(shot->camera, units->positions[unit]);
        float radius = units->radii[unit] * shot->camera->zoom;
        if (units->radii[unit] >= sprite_radius(shot) && camera_sees(shot->camera, at, 2.0f * radius) &&
            (units->flying && units->flying[unit]) == flying)
            draw_sprite(shot, unit, at, radius, flying);
    }
}

void draw_units(const struct shot *shot) {
    if (!draw_dots(shot))
        return;
    draw_sprites(shot, false);
    draw_sprites(shot, true);
}
