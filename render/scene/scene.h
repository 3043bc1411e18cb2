// Draws a world: the ground, the chosen overlays, the units and their fights. A window and a picture both use
// it.
#ifndef THRONG_RENDER_SCENE_SCENE_H
#define THRONG_RENDER_SCENE_SCENE_H

#include "render/scene/links.h"
#include "render/scene/overlays.h"
#include "render/scene/tiers.h"

// All zero is a scene with no overlays.
struct scene {
    unsigned overlays;
    struct focus focus;
    struct combat_source combat;
    struct name_source names;
    struct unit_batch units; // as they were last drawn
    struct trails trails;
    struct hops hops;
    struct tiers tiers;
    struct surface_look surfaces[THRONG_MAX_SURFACES];
};

void scene_free(struct scene *scene);

// Call it after each step, for what the scene remembers.
void scene_follow(struct scene *scene, const throng_world *world);

// Reads what the scene will draw, `blend` of the way through the last step. `selection` may be null.
// The shot holds until the world changes. False when out of memory.
bool scene_shoot(struct scene *scene, const throng_world *world, const struct unit_set *selection,
                 float blend, struct painter *painter, const struct camera *camera, struct shot *shot);

void scene_draw(struct scene *scene, const struct shot *shot);

#endif
