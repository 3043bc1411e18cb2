#include "render/scene/decks.h"

#include "inspect/deck_view.h"

static const float FLOOR_OPACITY = 0.8f, STEP_OPACITY = 0.4f;
static const float LIGHTER_A_LEVEL = 0.09f;
static const float PLANK_ZOOM = 4.0f; // points to a cell, from which planks, posts and steps are drawn

// In cells.
static const float RAILING = 0.24f, POST = 0.5f, POST_SPACING = 3.0f, SHADOW = 0.8f, STEP = 0.4f;

enum {
    STEP_COUNT = 3
};

struct storey {
    const struct shot *shot;
    int level;
};

throng_deck_id *list_decks(const throng_world *world, int *count) {
    int standing = throng_get_world_info(world).deck_count;
    throng_deck_id *decks = standing > 0 ? malloc((size_t)standing * sizeof *decks) : NULL;
    *count = decks ? throng_list_decks(world, decks, standing) : 0;
    return decks;
}

static void draw_floor(void *context, throng_rect cells, int surface) {
    const struct storey *storey = context;
    const struct shot *shot = storey->shot;
    SDL_Color colour =
        surface == 0 ? COLOUR(DECK) : mixed(shot->surfaces[surface].colour, COLOUR(DECK), 0.3f);
    paint_rect(
        shot->painter, camera_rect_to_screen(shot->camera, cells),
        faded(mixed(colour, COLOUR(RAILING), LIGHTER_A_LEVEL * (float)(storey->level - 1)), FLOOR_OPACITY));
}

// They lie across the longer side.
static void draw_planks_of(const struct shot *shot, throng_rect rect) {
    SDL_FRect deck = camera_rect_to_screen(shot->camera, rect);
    for (int i = 1; i < SDL_max(rect.width, rect.height); i++) {
        float along = (float)i * shot->camera->zoom;
        paint_rect(shot->painter,
                   rect.width > rect.height ? (SDL_FRect){deck.x + along, deck.y, 1.0f, deck.h}
                                            : (SDL_FRect){deck.x, deck.y + along, deck.w, 1.0f},
                   faded(COLOUR(BLACK), 0.16f));
    }
}

static void draw_planks(const struct shot *shot, int level) {
    int count;
    throng_deck_id *decks = list_decks(shot->world, &count);
    for (int i = 0; i < count; i++) {
        throng_deck_def deck;
        if (throng_get_deck(shot->world, decks[i], &deck) == THRONG_OK && deck.level == level &&
            shot_sees(shot, deck.rect))
            draw_planks_of(shot, deck.rect);
    }
    free(decks);
}

// A strip along an edge, at least a point wide, whose middle is `out` cells beyond it.
static void draw_strip(const struct shot *shot, const struct deck_edge *edge, float out, float width,
                       SDL_Color colour) {
    vec2s outwards = point(edge->outwards.x, edge->outwards.y);
    vec2s from =
        glms_vec2_muladds(outwards, out * shot->camera->zoom, camera_to_screen(shot->camera, edge->from));
    vec2s size =
        glms_vec2_sub(camera_to_screen(shot->camera, edge->to), camera_to_screen(shot->camera, edge->from));
    vec2s thickness = glms_vec2_scale(point(fabsf(outwards.x), fabsf(outwards.y)),
                                      glm_max(width * shot->camera->zoom, 1.0f));
    paint_rect(shot->painter,
               (SDL_FRect){from.x - 0.5f * thickness.x, from.y - 0.5f * thickness.y, size.x + thickness.x,
                           size.y + thickness.y},
               colour);
}

static void draw_shadow(void *context, const struct deck_edge *edge) {
    if (!edge->open && edge->outwards.x + edge->outwards.y > 0.0f)
        draw_strip(((const struct storey *)context)->shot, edge, 0.5f * SHADOW, SHADOW,
                   faded(COLOUR(BLACK), 0.38f));
}

static void draw_posts(const struct shot *shot, const struct deck_edge *edge) {
    int spans = SDL_max((int)((edge->to.x - edge->from.x + edge->to.y - edge->from.y) / POST_SPACING), 1);
    for (int i = 0; i <= spans; i++) {
        vec2s at = camera_to_screen(shot->camera, between(edge->from, edge->to, (float)i / (float)spans));
        paint_rect(shot->painter, rect_grown((SDL_FRect){at.x, at.y, 0, 0}, 0.5f * POST * shot->camera->zoom),
                   COLOUR(RAILING));
    }
}

// An end has steps that fade into the ground before it, and any other edge a railing.
static void draw_edge(void *context, const struct deck_edge *edge) {
    const struct shot *shot = ((const struct storey *)context)->shot;
    bool near = shot->camera->zoom >= PLANK_ZOOM;
    for (int i = 0; near && edge->open && i < STEP_COUNT; i++)
        draw_strip(shot, edge, STEP * ((float)i + 0.6f), 0.75f * STEP,
                   faded(COLOUR(RAILING), STEP_OPACITY * (1.0f - (float)i / STEP_COUNT)));
    if (!edge->open)
        draw_strip(shot, edge, 0.0f, RAILING, COLOUR(RAILING));
    if (!edge->open && near)
        draw_posts(shot, edge);
}

void draw_decks(const struct shot *shot, int level) {
    struct storey storey = {shot, level};
    struct cell_range cells = camera_cells(shot->camera, 1, 0.0f);
    inspect_deck_edges(shot->world, level, draw_shadow, &storey);
    inspect_deck_floor(shot->world, level,
                       (throng_rect){cells.left, cells.top, cell_columns(cells), cell_rows(cells)},
                       draw_floor, &storey);
    if (shot->camera->zoom >= PLANK_ZOOM)
        draw_planks(shot, level);
    inspect_deck_edges(shot->world, level, draw_edge, &storey);
}

static void draw_faint_edge(void *context, const struct deck_edge *edge) {
    const struct shot *shot = ((const struct storey *)context)->shot;
    if (edge->open)
        draw_strip(shot, edge, -0.5f, 1.0f, faded(COLOUR(DECK), FLOOR_OPACITY)); // a wall from beneath
    else
        draw_strip(shot, edge, 0.0f, 0.0f, faded(COLOUR(RAILING), 0.45f));
}

void draw_deck_outlines(const struct shot *shot, int level) {
    inspect_deck_edges(shot->world, level, draw_faint_edge, &(struct storey){shot, level});
}
