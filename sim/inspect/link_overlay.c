// The overlay of the ways from one ground to another: links, and the ends of decks.
#include "inspect/deck_view.h"
#include "inspect/overlays.h"
#include "terrain/features.h"

static const float LINE = 2.0f, END_DOT = 3.0f; // pixels

// The arrow points up onto the deck.
static void draw_end(void *canvas, const struct deck_edge *edge) {
    throng_vec2 middle = vec_between(edge->from, edge->to, 0.5f);
    uint32_t colour = colour_of(INK(GREEN), 1.0f);
    if (!edge->open)
        return;
    canvas_segment(canvas, edge->from, edge->to, LINE, colour);
    canvas_arrow(canvas, vec_add(middle, edge->outwards), vec_sub(middle, edge->outwards), LINE, colour);
}

static void draw_way(const struct canvas *canvas, throng_vec2 from, throng_vec2 to, float reach,
                     uint32_t colour) {
    canvas_disc(canvas, from, cells_of_pixels(canvas, END_DOT), colour);
    if (reach > 0.0f)
        canvas_circle(canvas, from, reach, 1.0f, colour);
    canvas_arrow(canvas, from, to, LINE, colour);
}

static void draw_link(const struct canvas *canvas, const throng_link_def *link) {
    bool open = link->classes >> canvas->draw.walker.movement_class & 1;
    uint32_t colour = colour_of(open ? INK(PINK) : INK(FAINT), 1.0f);
    draw_way(canvas, link->from, link->to, link->reach, colour);
    if (link->both_ways)
        draw_way(canvas, link->to, link->from, link->reach, colour);
}

bool overlay_links(const struct canvas *canvas) {
    const struct features *features = canvas->terrain->features;
    for (int level = 1; level < features->level_count; level++)
        inspect_deck_edges(canvas->world, level, draw_end, (void *)canvas);
    for (int index = 0; index < features->links.count; index++)
        if (features->links.items[index].used)
            draw_link(canvas, &features->links.items[index].def);
    return true;
}
