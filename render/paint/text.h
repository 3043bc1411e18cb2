// Lines of UTF-8 text in a system font. Each is rendered once and kept while it is in use.
#ifndef THRONG_RENDER_PAINT_TEXT_H
#define THRONG_RENDER_PAINT_TEXT_H

#include "render/paint/painter.h"

static const float TEXT_HEIGHT = 15.0f; // points

struct text;

// Takes the font that THRONG_FONT names, or else the first of the usual ones that is installed. The
// painter outlives it. Null on failure, with the cause in SDL_GetError.
struct text *text_create(struct painter *painter);
void text_destroy(struct text *text);

float text_width(struct text *text, const char *line);

// How many bytes of `line` fit in `width`. It ends at a space if it can, and takes at least a letter.
size_t text_fitting(struct text *text, const char *line, float width);

void paint_text(struct text *text, vec2s top_left, const char *line, SDL_Color colour);

#endif
