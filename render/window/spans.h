// The tools that are dragged from one place to another: a deck between two corners, and a link.
#ifndef THRONG_RENDER_WINDOW_SPANS_H
#define THRONG_RENDER_WINDOW_SPANS_H

#include "render/scene/shot.h"
#include "render/window/link.h"

// All zero is a deck with an end at each of its shorter sides, and a link that leads one way.
struct spans {
    bool no_ends, both_ways;
};

// It is on the level in focus, or else on level 1.
void span_add_deck(const struct spans *spans, struct link *link, const struct focus *focus, throng_vec2 from,
                   throng_vec2 to);
void span_draw_deck(const struct shot *shot, throng_vec2 from, throng_vec2 to);

// It is for the class in focus, or else for all.
void span_add_link(const struct spans *spans, struct link *link, const struct focus *focus, throng_vec2 from,
                   throng_vec2 to);

#endif
