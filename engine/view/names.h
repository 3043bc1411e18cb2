// A game's names for surfaces and classes, in the form that the drawing asks for.
#ifndef THRONG_ENGINE_VIEW_NAMES_H
#define THRONG_ENGINE_VIEW_NAMES_H

#include "engine/game/game.h"
#include "render/scene/name_source.h"

// It holds for as long as the game is open.
struct name_source names_of(const struct game *game);

#endif
