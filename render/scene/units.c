// Small units are written straight into the painter's layer, which reaches the screen as one texture:
// a few stores for each, where a triangle would cost a hundred times as much.
#include "render/scene/units.h"

// Radii. A dot is measured in pixels, since those are what it fills.
static const float SMALLEST_DOT = 0.7f;    // pixels; a smaller unit only thickens its pixel
static const float SMALLEST_SPRITE = 3.5f; // points
static const float SPARSE_DOT = 1.2f; // points: the least for each of a few, so that none is lost from sight
static const float LOOKS_ZOOM = 2.5f; // points to a cell

static const float DOT_SIZE = 0.94f;    // of the unit's, so that a crowd keeps its grain
static const float FLYER_SIZE = 1.3f;   // of its radius, since a dart covers less than its disc
static const float FLYER_HEIGHT = 1.1f; // radii from a flyer to its shadow
static const float RESTING_SHADE = 0.22f, DIMMED_SHADE = 0.68f;

enum {
    SPECK_BLOCK = 256, // units whose pixels are worked out together
    SPECK_LEAP = 8,    // from one of those to the next that is drawn
    FEW_UNITS = 5000,
    LONE_SPECK = 0x80 // the least opacity of a pixel with a unit in it: the top bit of the byte
};

bool units_show_looks(const struct camera *camera) {
    return camera->zoom >= LOOKS_ZOOM;
}

static bool is_selected(const struct shot *shot, int unit) {
    return shot->units->arrays.ids && unit_set_has(shot->selection, shot->units->arrays.ids[unit]);
}

static SDL_Color team_shade(const struct shot *shot, int team) {
    return shot->dimmed ? mixed(team_colour(team), COLOUR(FLOOR), DIMMED_SHADE) : team_colour(team);
}

static SDL_Color body_colour(const struct shot *shot, int unit) {
    const throng_unit_arrays *units = &shot->units->arrays;
    SDL_Color colour = team_shade(shot, units->teams[unit]);
    if (!units->activities || shot->dimmed)
        return colour;
    if (units->flying[unit])
        return mixed(colour, COLOUR(WHITE), 0.4f);
    bool resting =
        units->activities[unit] == THRONG_ACTIVITY_IDLE || units->activities[unit] == THRONG_ACTIVITY_HOLDING;
    return resting ? mixed(colour, COLOUR(FLOOR), RESTING_SHADE) : colour;
}

// A layer over the part of the screen that the map covers, where every unit is.
struct dots {
    struct layer layer; // it has one more row, which is never shown
    SDL_FRect target;
    vec2s origin;       // of the map, in the layer's pixels
    float zoom;         // pixels to a cell
    float least_radius; // pixels
    Uint32 team_rgb[THRONG_MAX_TEAMS];
};

static Uint32 rgb_of(SDL_Color colour) {
    return pixel_of(faded(colour, 0.0f));
}

static struct dots start_dots(const struct shot *shot) {
    float scale = shot->painter->scale, zoom = shot->camera->zoom * scale;
    vec2s origin = glms_vec2_scale(camera_to_screen(shot->camera, (throng_vec2){0, 0}), scale);
    vec2s map = glms_vec2_scale(shot->camera->map, zoom),
          screen = glms_vec2_scale(shot->painter->size, scale);
    SDL_Rect seen;
    if (!SDL_IntersectRect(&(SDL_Rect){(int)origin.x, (int)origin.y, (int)map.x + 2, (int)map.y + 2},
                           &(SDL_Rect){0, 0, (int)screen.x, (int)screen.y}, &seen))
        return (struct dots){0};
    struct dots dots = {
        .layer = painter_open_layer(shot->painter, seen.w, seen.h + 1),
        .target = {(float)seen.x / scale, (float)seen.y / scale, (float)seen.w / scale,
                   (float)seen.h / scale},
        .origin = point(origin.x - (float)seen.x, origin.y - (float)seen.y),
        .zoom = zoom,
        .least_radius = shot->units->count <= FEW_UNITS ? SPARSE_DOT * scale : 0.0f,
    };
    for (int y = 0; y < dots.layer.height; y++)
        memset(dots.layer.pixels + y * dots.layer.pitch, 0,
               (size_t)dots.layer.width * sizeof *dots.layer.pixels);
    dots.layer.height--;
    for (int team = 0; team < THRONG_MAX_TEAMS; team++)
        dots.team_rgb[team] = rgb_of(team_shade(shot, team));
    return dots;
}

static inline vec2s dot_place(const struct dots *dots, throng_vec2 position) {
    return point(dots->origin.x + dots->zoom * position.x, dots->origin.y + dots->zoom * position.y);
}

static Uint32 dot_rgb(const struct shot *shot, int unit) {
    return rgb_of(is_selected(shot, unit) ? COLOUR(WHITE) : body_colour(shot, unit));
}

// Nearly all of a million units come this way. The arithmetic has a loop to itself, with no branch, so
// that the compiler vectorises it. Gives how many of the `count` units were small enough.
static int add_specks(const struct shot *shot, const struct dots *dots, int first, int count) {
    const bool plain = !shot->units->arrays.ids && !shot->units->arrays.activities;
    const uint8_t *teams = shot->units->arrays.teams + first;
    const throng_vec2 *positions = shot->units->arrays.positions + first;
    const float *radii = shot->units->arrays.radii + first;
    const struct layer layer = dots->layer;
    int pixels[SPECK_BLOCK], gains[SPECK_BLOCK], specks = 0;
    for (int i = 0; i < count; i++) {
        vec2s at = dot_place(dots, positions[i]);
        float radius = radii[i] * dots->zoom;
        int x = (int)at.x, y = (int)at.y, small = radius < SMALLEST_DOT;
        int seen = ((unsigned)x < (unsigned)layer.width) & ((unsigned)y < (unsigned)layer.height);
        pixels[i] = small & seen ? y * layer.pitch + x : layer.height * layer.pitch;
        gains[i] = (int)((255 - LONE_SPECK) * GLM_PIf * radius * radius);
        specks += small;
    }
    // Neighbours in the batch share a pixel. Taken in order, each would wait for the last one's store.
    for (int start = 0; specks > 0 && start < SPECK_LEAP; start++)
        for (int i = start; i < count; i += SPECK_LEAP) {
            Uint32 *pixel = layer.pixels + pixels[i],
                   thicker = (*pixel >> 24 | LONE_SPECK) + (Uint32)gains[i];
            *pixel =
                SDL_min(thicker, 255u) << 24 | (plain ? dots->team_rgb[teams[i]] : dot_rgb(shot, first + i));
        }
    return specks;
}

// Where dots overlap, the one that covers more of a pixel takes it.
static void add_dot(const struct dots *dots, vec2s at, float radius, Uint32 rgb) {
    float reach = radius + 0.5f, steepness = 255.0f / (2.0f * radius);
    int left = SDL_max((int)(at.x - radius), 0), right = SDL_min((int)(at.x + radius) + 1, dots->layer.width);
    int top = SDL_max((int)(at.y - radius), 0),
        bottom = SDL_min((int)(at.y + radius) + 1, dots->layer.height);
    for (int y = top; left < right && y < bottom; y++) {
        Uint32 *row = dots->layer.pixels + y * dots->layer.pitch;
        float down = (float)y + 0.5f - at.y, span = reach * reach - down * down;
        for (int x = left; x < right; x++) {
            float across = (float)x + 0.5f - at.x;
            int opacity = (int)((span - across * across) * steepness);
            Uint32 pixel = (Uint32)SDL_clamp(opacity, 0, 255) << 24 | rgb;
            row[x] = SDL_max(row[x], pixel);
        }
    }
}

static bool is_sprite(const struct shot *shot, int unit) {
    return shot->units->arrays.radii[unit] * shot->camera->zoom >= SMALLEST_SPRITE;
}

// Gives whether some of the units were too large.
static bool add_dots(const struct shot *shot, const struct dots *dots, int first, int count) {
    const throng_unit_arrays *units = &shot->units->arrays;
    bool sprites = false;
    for (int unit = first; unit < first + count; unit++) {
        float radius = glm_max(units->radii[unit] * dots->zoom, dots->least_radius);
        if (is_sprite(shot, unit))
            sprites = true;
        else if (radius >= SMALLEST_DOT)
            add_dot(dots, dot_place(dots, units->positions[unit]), DOT_SIZE * radius, dot_rgb(shot, unit));
    }
    return sprites;
}

// Draws the units that are too small for sprites, and gives whether there are others.
static bool draw_dots(const struct shot *shot) {
    int first = 0, end = shot->units->count;
    while (first < end && is_sprite(shot, first))
        first++;
    bool sprites = first > 0;
    if (first == end)
        return sprites;
    const struct dots dots = start_dots(shot);
    for (; dots.layer.pixels && first < end; first += SPECK_BLOCK) {
        int count = SDL_min(end - first, SPECK_BLOCK);
        if (dots.least_radius > 0.0f || add_specks(shot, &dots, first, count) < count)
            sprites |= add_dots(shot, &dots, first, count);
    }
    paint_layer(shot->painter, dots.layer, dots.target, SDL_BLENDMODE_BLEND);
    return sprites;
}

static void draw_sprite(const struct shot *shot, int unit, vec2s at, float radius, bool flying) {
    const throng_unit_arrays *units = &shot->units->arrays;
    SDL_Color colour = body_colour(shot, unit);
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
        if (is_sprite(shot, unit) && camera_sees(shot->camera, at, 2.0f * radius) &&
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
