// Bridges and ramparts.
#ifndef THRONG_RENDER_SCENE_DECKS_H
#define THRONG_RENDER_SCENE_DECKS_H

#include "render/scene/shot.h"

// An array from malloc. When out of memory there are none.
throng_deck_id *list_decks(const throng_world *world, int *count);

// The floor of one level, through which all below shows faintly, with its railings and ends.
void draw_decks(const struct shot *shot, int level);

// Only the edges, for a level above the one that is shown.
void draw_deck_outlines(const struct shot *shot, int level);

#endif
