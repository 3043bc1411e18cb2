// Blows as they land, the health of the wounded, and whose each building is.
#ifndef THRONG_RENDER_SCENE_COMBAT_H
#define THRONG_RENDER_SCENE_COMBAT_H

#include "render/scene/shot.h"

void draw_building_combat(const struct shot *shot);

// It draws nothing unless the batch has ids and looks.
void draw_unit_combat(const struct shot *shot);

// The middle of a fighter's target, or the nearest point of a building. False if it has none.
bool locate_target(const struct shot *shot, const throng_unit_state *fighter, throng_vec2 *at);

#endif
