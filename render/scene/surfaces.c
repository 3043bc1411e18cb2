#include "render/scene/surfaces.h"

static const float RIPPLE_ZOOM = 4.0f;    // points to a cell, from which they are drawn
static const float SHORE_WIDTH = 0.18f;   // cells
static const float NAMESAKE_STEP = 0.09f; // towards white, for each earlier surface of the same kind

enum {
    CELLS_A_RIPPLE = 23,
    SWATCHES_IN_A_ROW = 4
};

// The first kind with a word in the name is taken, so shallow water is a shoal.
static const struct kind {
    const char *words[6];
    struct surface_look look;
} KINDS[] = {
    {{"shoal", "shallow", "ford", "reef"}, {{34, 92, 112, 255}, true}},
    {{"deep", "ocean"}, {{14, 40, 82, 255}, true}},
    {{"water", "sea", "lake", "river", "pond", "moat"}, {{20, 58, 104, 255}, true}},
    {{"lava", "magma", "fire"}, {{124, 44, 24, 255}, true}},
    {{"forest", "wood", "tree", "jungle", "bush"}, {{24, 66, 42, 255}, false}},
    {{"grass", "meadow", "field"}, {{52, 76, 42, 255}, false}},
    {{"sand", "beach", "desert", "dune"}, {{102, 90, 58, 255}, false}},
    {{"mud", "swamp", "marsh", "bog"}, {{60, 56, 34, 255}, false}},
    {{"road", "street", "path", "track"}, {{70, 66, 64, 255}, false}},
    {{"ice", "snow"}, {{98, 120, 138, 255}, false}},
    {{"rock", "cliff", "mountain", "hill", "stone"}, {{72, 58, 62, 255}, false}},
};

// Dark enough for units to stand out, and none that could be taken for water.
static const SDL_Color OTHERS[] = {{78, 52, 96, 255}, {30, 80, 66, 255}, {104, 64, 36, 255},
                                   {96, 44, 64, 255}, {76, 82, 36, 255}, {54, 50, 92, 255},
                                   {88, 40, 36, 255}, {44, 70, 36, 255}};

// At the start of a word, so that "office" has no ice in it.
static bool mentions(const char *name, const char *word) {
    for (const char *at = name; *at; at++)
        if ((at == name || !SDL_isalpha((unsigned char)at[-1])) &&
            SDL_strncasecmp(at, word, SDL_strlen(word)) == 0)
            return true;
    return false;
}

// Its place in KINDS, or negative.
static int kind_of(const char *name) {
    for (size_t kind = 0; name && kind < SDL_arraysize(KINDS); kind++)
        for (size_t i = 0; i < SDL_arraysize(KINDS[kind].words) && KINDS[kind].words[i]; i++)
            if (mentions(name, KINDS[kind].words[i]))
                return (int)kind;
    return -1;
}

void choose_surface_looks(const struct name_source *names, struct surface_look looks[THRONG_MAX_SURFACES]) {
    const int others = (int)SDL_arraysize(OTHERS);
    int taken[SDL_arraysize(KINDS)] = {0};
    looks[0] = (struct surface_look){COLOUR(FLOOR), false};
    for (int surface = 1; surface < THRONG_MAX_SURFACES; surface++) {
        int kind = kind_of(surface_name(names, surface));
        int namesakes = kind < 0 ? (surface - 1) / others : taken[kind]++;
        looks[surface] =
            kind < 0 ? (struct surface_look){OTHERS[(surface - 1) % others], false} : KINDS[kind].look;
        looks[surface].colour = mixed(looks[surface].colour, COLOUR(WHITE), NAMESAKE_STEP * (float)namesakes);
    }
}

static bool is_dry(const struct shot *shot, int x, int y) {
    const struct ground_view *ground = &shot->ground;
    return x >= 0 && y >= 0 && x < ground->width && y < ground->height &&
           !shot->surfaces[ground->surfaces[y * ground->width + x]].rippled;
}

static void draw_shore(const struct shot *shot, int x, int y, SDL_Color foam) {
    bool left = is_dry(shot, x - 1, y), right = is_dry(shot, x + 1, y), above = is_dry(shot, x, y - 1),
         below = is_dry(shot, x, y + 1);
    if (!left && !right && !above && !below)
        return;
    SDL_FRect cell = camera_rect_to_screen(shot->camera, (throng_rect){x, y, 1, 1});
    float width = roundf(glm_max(SHORE_WIDTH * cell.w, 1.0f));
    if (left)
        paint_rect(shot->painter, (SDL_FRect){cell.x, cell.y, width, cell.h}, foam);
    if (right)
        paint_rect(shot->painter, (SDL_FRect){cell.x + cell.w - width, cell.y, width, cell.h}, foam);
    if (above)
        paint_rect(shot->painter, (SDL_FRect){cell.x, cell.y, cell.w, width}, foam);
    if (below)
        paint_rect(shot->painter, (SDL_FRect){cell.x, cell.y + cell.h - width, cell.w, width}, foam);
}

// Scattered by a hash, so that they stay where they are.
static void draw_ripple(const struct shot *shot, int x, int y, SDL_Color water) {
    Uint32 hash = ((Uint32)x * 0x9E3779B1u ^ (Uint32)y * 0x85EBCA6Bu) * 0xC2B2AE35u;
    if ((hash >> 16) % CELLS_A_RIPPLE != 0)
        return;
    SDL_FRect cell = camera_rect_to_screen(shot->camera, (throng_rect){x, y, 1, 1});
    SDL_Color crest = mixed(water, COLOUR(WHITE), 0.13f);
    paint_rect(shot->painter, (SDL_FRect){cell.x, cell.y + 0.3f * cell.h, 0.7f * cell.w, 1.0f}, crest);
    paint_rect(shot->painter,
               (SDL_FRect){cell.x + 0.4f * cell.w, cell.y + 0.6f * cell.h, 0.6f * cell.w, 1.0f}, crest);
}

void draw_surface_details(const struct shot *shot) {
    const struct ground_view *ground = &shot->ground;
    struct cell_range cells = camera_cells(shot->camera, 1, 0.0f);
    for (int y = cells.top; ground->surfaces && y < cells.bottom; y++)
        for (int x = cells.left; x < cells.right; x++) {
            struct surface_look look = shot->surfaces[ground->surfaces[y * ground->width + x]];
            if (!look.rippled || ground->ground[y * ground->width + x] == THRONG_BLOCKED)
                continue;
            if (shot->camera->zoom >= RIPPLE_ZOOM)
                draw_ripple(shot, x, y, look.colour);
            draw_shore(shot, x, y, mixed(look.colour, COLOUR(WHITE), 0.25f));
        }
}

void surface_legend(struct ui *ui, const struct name_source *names) {
    struct surface_look looks[THRONG_MAX_SURFACES];
    choose_surface_looks(names, looks);
    int listed = 0;
    for (int surface = 1; surface < THRONG_MAX_SURFACES; surface++) {
        if (!surface_name(names, surface))
            continue;
        ui_swatch(ui, looks[surface].colour, surface_name(names, surface));
        if (++listed % SWATCHES_IN_A_ROW == 0)
            ui_end_row(ui);
    }
    if (listed % SWATCHES_IN_A_ROW != 0)
        ui_end_row(ui);
}
