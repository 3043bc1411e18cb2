#include "render/scene/tiers.h"

#include "inspect/deck_view.h"
#include "render/scene/combat.h"
#include "render/scene/units.h"

// One who is about to step onto a deck goes with it, or the floor would cover half its body.
static int tier_of(const struct shot *shot, int unit) {
    const throng_unit_arrays *units = &shot->units->arrays;
    int level = units->levels[unit];
    if (units->flying[unit])
        return TIER_OF_FLYERS;
    return level + (!shot->focus.one_level && level + 1 < shot->ground.level_count &&
                    inspect_is_before_end(shot->world, level + 1, units->positions[unit]));
}

static bool is_in_focus(const struct shot *shot, int unit) {
    throng_unit_state state;
    return !shot->focus.one_class ||
           (throng_get_unit(shot->world, shot->units->arrays.ids[unit], &state) == THRONG_OK &&
            !state.def.flying && state.def.movement_class == shot->focus.movement_class);
}

void tiers_sort(struct tiers *tiers, const struct shot *shot) {
    tiers->used = 0;
    if (!sequence_reserve(&tiers->marks, shot->units->count))
        return;
    for (int unit = 0; unit < shot->units->count; unit++) {
        tiers->marks.items[unit] = (uint8_t)(2 * tier_of(shot, unit) + is_in_focus(shot, unit));
        tiers->used |= 1u << tiers->marks.items[unit];
    }
}

void tiers_draw(struct tiers *tiers, const struct shot *shot, int tier) {
    struct shot own = *shot;
    own.units = &tiers->drawn;
    for (int mark = 2 * tier; mark <= 2 * tier + 1; mark++) {
        if (!(tiers->used >> mark & 1))
            continue;
        own.dimmed = mark == 2 * tier;
        unit_batch_select(&tiers->drawn, shot->units, tiers->marks.items, mark);
        draw_units(&own);
        if (!own.dimmed)
            draw_unit_combat(&own);
    }
}

void tiers_free(struct tiers *tiers) {
    free(tiers->marks.items);
    unit_batch_free(&tiers->drawn);
    *tiers = (struct tiers){0};
}
