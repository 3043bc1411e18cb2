// A game's health and blows, in the form that the drawing asks for.
#ifndef THRONG_ENGINE_VIEW_CONDITIONS_H
#define THRONG_ENGINE_VIEW_CONDITIONS_H

#include "engine/game/game.h"
#include "render/scene/combat_source.h"

// It holds for as long as the game is open.
struct combat_source conditions_of(const struct game *game);

#endif
