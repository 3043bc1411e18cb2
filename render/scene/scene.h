// Draws a world: the ground, the chosen overlays, the units and their fights. A window and a picture both use
// it.
#ifndef THRONG_RENDER_SCENE_SCENE_H
#define THRONG_RENDER_SCENE_SCENE_H

#include "render/scene/overlays.h"

// All zero is a scene with no overlays.
struct scene {
    unsigned overlays;
    struct combat_source combat;
    struct unit_batch units; // as they were last drawn
    struct trails trails;
};

void scene_free(struct scene *scene);

// Call it after each step, for the overlays that remember.
void scene_follow(struct scene *scene, const throng_world *world);

// Reads what the scene will draw, `blend` of the way through the last step. `selection` may be null.
// The shot holds until the world changes. False when out of memory.
bool scene_shoot(struct scene *scene, const throng_world *world, const struct unit_set *selection,
                 float blend, struct painter *painter, const struct camera *camera, struct shot *shot);

void scene_draw(const struct scene *scene, const struct shot *shot);

#endif
