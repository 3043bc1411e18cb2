// The units in the order in which they cover each other: level by level, and then the flyers.
#ifndef THRONG_RENDER_SCENE_TIERS_H
#define THRONG_RENDER_SCENE_TIERS_H

#include "render/scene/shot.h"

enum {
    TIER_OF_FLYERS = THRONG_MAX_LEVELS
};

// All zero is ready.
struct tiers {
    SEQUENCE(uint8_t) marks; // for each unit of the shot: twice its tier, and one more if it is in focus
    uint32_t used;           // a bit for each mark
    struct unit_batch drawn;
};

// The shot's units need DETAIL_LEVELS, and with a class in focus DETAIL_IDS. When out of memory there are
// none.
void tiers_sort(struct tiers *tiers, const struct shot *shot);

// With their blows and their health.
void tiers_draw(struct tiers *tiers, const struct shot *shot, int tier);

void tiers_free(struct tiers *tiers);

#endif
