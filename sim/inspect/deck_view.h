// The floor that the decks of one level make together, and its edges. Read-only.
#ifndef THRONG_INSPECT_DECK_VIEW_H
#define THRONG_INSPECT_DECK_VIEW_H

#include <throng/throng.h>

// A straight stretch of a floor's edge.
struct deck_edge {
    throng_vec2 from, to, outwards;
    bool open; // it is an end, and no wall
};

typedef void deck_floor_visitor(void *context, throng_rect cells, int surface);
typedef void deck_edge_visitor(void *context, const struct deck_edge *edge);

// Visits the floor within a rectangle of the map, as runs of one row that never overlap.
void inspect_deck_floor(const throng_world *world, int level, throng_rect within, deck_floor_visitor *visit,
                        void *context);

// Where decks touch there is no edge.
void inspect_deck_edges(const throng_world *world, int level, deck_edge_visitor *visit, void *context);

// Whether a point is on the ground straight before an end of a level.
bool inspect_is_before_end(const throng_world *world, int level, throng_vec2 point);

#endif
