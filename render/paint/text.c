// The cache is a table of white textures, one for each hash of a line; a clash only renders it again.
#include "render/paint/text.h"

#include <SDL_ttf.h>
#include <stdlib.h>

enum {
    CACHED_LINES = 2048
};

static const float FONT_SIZE = 12.5f; // points

static const char *const USUAL_FONTS[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
    "/usr/share/fonts/TTF/DejaVuSans.ttf",
    "/usr/share/fonts/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/truetype/DejaVuSans.ttf",
    "/usr/local/share/fonts/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
    "/usr/share/fonts/liberation-sans/LiberationSans-Regular.ttf",
    "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
    "/usr/share/fonts/noto/NotoSans-Regular.ttf",
    "/System/Library/Fonts/Helvetica.ttc",
    "C:/Windows/Fonts/segoeui.ttf",
};

struct rendered_line {
    char *line;
    SDL_Texture *texture; // null for a line with nothing to see
    int width, height;    // pixels
};

struct text {
    struct painter *painter;
    TTF_Font *font;
    float scale; // that the font and the cache are made for
    struct rendered_line cache[CACHED_LINES];
};

static TTF_Font *open_font(void) {
    const char *named = SDL_getenv("THRONG_FONT");
    TTF_Font *font = NULL;
    if (named && *named) {
        if (!(font = TTF_OpenFont(named, (int)FONT_SIZE)))
            SDL_SetError("THRONG_FONT names %s, which cannot be read as a font", named);
        return font;
    }
    for (size_t i = 0; !font && i < SDL_arraysize(USUAL_FONTS); i++)
        font = TTF_OpenFont(USUAL_FONTS[i], (int)FONT_SIZE);
    if (!font)
        SDL_SetError(
            "no font was found; install DejaVu Sans (fonts-dejavu-core), or set THRONG_FONT to a .ttf file");
    return font;
}

struct text *text_create(struct painter *painter) {
    if (TTF_Init() != 0)
        return NULL;
    struct text *text = calloc(1, sizeof *text);
    if (!text)
        SDL_OutOfMemory();
    else if ((text->font = open_font())) {
        text->painter = painter;
        TTF_SetFontHinting(text->font, TTF_HINTING_LIGHT);
        return text;
    }
    free(text);
    TTF_Quit();
    return NULL;
}

static void forget(struct rendered_line *entry) {
    if (entry->texture)
        SDL_DestroyTexture(entry->texture);
    SDL_free(entry->line);
    *entry = (struct rendered_line){0};
}

static void forget_all(struct text *text) {
    for (int i = 0; i < CACHED_LINES; i++)
        forget(&text->cache[i]);
}

void text_destroy(struct text *text) {
    if (!text)
        return;
    forget_all(text);
    TTF_CloseFont(text->font);
    TTF_Quit();
    free(text);
}

static void follow_scale(struct text *text) {
    if (text->scale == text->painter->scale)
        return;
    text->scale = text->painter->scale;
    TTF_SetFontSize(text->font, (int)(FONT_SIZE * text->scale));
    forget_all(text);
}

static const struct rendered_line *rendered(struct text *text, const char *line) {
    follow_scale(text);
    struct rendered_line *entry = &text->cache[SDL_crc32(0, line, SDL_strlen(line)) % CACHED_LINES];
    if (entry->line && SDL_strcmp(entry->line, line) == 0)
        return entry;
    forget(entry);
    size_t size = SDL_strlen(line) + 1;
    if ((entry->line = SDL_malloc(size)))
        SDL_memcpy(entry->line, line, size);
    SDL_Surface *surface = TTF_RenderUTF8_Blended(text->font, line, COLOUR(WHITE));
    if (surface) {
        entry->texture = SDL_CreateTextureFromSurface(text->painter->renderer, surface);
        entry->width = surface->w;
        entry->height = surface->h;
        SDL_FreeSurface(surface);
    }
    return entry;
}

float text_width(struct text *text, const char *line) {
    return (float)rendered(text, line)->width / text->painter->scale;
}

static size_t bytes_of_letters(const char *line, int letters) {
    size_t bytes = 0;
    for (; letters > 0 && line[bytes]; letters--)
        do
            bytes++;
        while ((line[bytes] & 0xc0) == 0x80);
    return bytes;
}

size_t text_fitting(struct text *text, const char *line, float width) {
    follow_scale(text);
    int letters = 0;
    TTF_MeasureUTF8(text->font, line, (int)(width * text->scale), NULL, &letters);
    size_t bytes = bytes_of_letters(line, SDL_max(letters, 1));
    for (size_t end = bytes; line[bytes] && end > 0; end--)
        if (line[end] == ' ')
            return end;
    return bytes;
}

void paint_text(struct text *text, vec2s top_left, const char *line, SDL_Color colour) {
    const struct rendered_line *entry = rendered(text, line);
    if (!entry->texture)
        return;
    painter_flush(text->painter);
    SDL_Rect target = {(int)roundf(top_left.x * text->scale), (int)roundf(top_left.y * text->scale),
                       entry->width, entry->height};
    SDL_SetTextureColorMod(entry->texture, colour.r, colour.g, colour.b);
    SDL_SetTextureAlphaMod(entry->texture, colour.a);
    SDL_RenderCopy(text->painter->renderer, entry->texture, NULL, &target);
}
