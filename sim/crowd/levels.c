#include "crowd/levels.h"

#include "crowd/tuning.h"
#include "terrain/sight.h"

const struct terrain *levels_apron_terrain(const struct crowd *crowd, int row) {
    struct footing above = on_level(body_footing(crowd, row), body_level(crowd, row) + 1);
    throng_vec2 position = body_position(crowd, row);
    if (!crowd_uses(crowd, COLUMN_FOOTING) ||
        !(terrain_marks_at(crowd->terrain, above.level, position) & MARK_APRON))
        return NULL;
    const struct terrain *terrain = terrain_for(crowd->terrain, above);
    return terrain_disc_fits(terrain, position, APRON_FIT * body_radius(crowd, row)) ? terrain : NULL;
}

const struct terrain *levels_standing_terrain(const struct crowd *crowd, int row) {
    struct footing footing = body_footing(crowd, row);
    const struct terrain *own = terrain_for(crowd->terrain, footing);
    if (!(crowd->bodies.footing[row] & FOOTING_ON_APRON) ||
        terrain_disc_fits(own, body_position(crowd, row), body_radius(crowd, row)))
        return own;
    const struct terrain *above = levels_apron_terrain(crowd, row);
    return above && terrain_disc_fits(above, body_position(crowd, row), body_radius(crowd, row)) ? above
                                                                                                 : own;
}

static void put_on_level(struct crowd *crowd, int row, int level) {
    struct footing footing = on_level(body_footing(crowd, row), level);
    crowd->bodies.footing[row] = footing_pack(footing);
    crowd->bodies.footing[row] |= levels_apron_terrain(crowd, row) ? FOOTING_ON_APRON : 0;
    if (crowd_uses(crowd, COLUMN_PRESENCE) && body_is_solid(crowd, row))
        crowd->bodies.presence[row] = walker_levels(crowd, row);
}

void levels_follow_step(struct crowd *crowd, int row, const struct terrain *terrain) {
    int level = terrain->footing.level;
    if (crowd->terrain->features->deck_count > 0 && crowd_uses(crowd, COLUMN_FOOTING))
        put_on_level(crowd, row,
                     terrain_has_floor(terrain, level, body_position(crowd, row)) ? level : level - 1);
}

void levels_settle(struct crowd *crowd, int row) {
    if (crowd_uses(crowd, COLUMN_FOOTING) && !body_is(crowd, row, BODY_FLYING | BODY_GONE))
        put_on_level(crowd, row, body_level(crowd, row));
}
