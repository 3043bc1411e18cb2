#include "crowd/levels.h"

#include "terrain/sight.h"

// The terrain above a body that fits on an apron with all the given marks. Otherwise null.
static const struct terrain *apron_under(const struct crowd *crowd, int row, struct footing footing,
                                         int marks) {
    throng_vec2 position = body_position(crowd, row);
    if ((terrain_marks_at(crowd->terrain, footing.level + 1, position) & marks) != marks)
        return NULL;
    const struct terrain *above = terrain_for(crowd->terrain, on_level(footing, footing.level + 1));
    return terrain_disc_fits(above, position, body_radius(crowd, row)) ? above : NULL;
}

const struct terrain *levels_standing_terrain(const struct crowd *crowd, int row) {
    struct footing footing = body_footing(crowd, row);
    const struct terrain *own = terrain_for(crowd->terrain, footing);
    if (!(crowd->bodies.footing[row] & FOOTING_ON_APRON) ||
        terrain_disc_fits(own, body_position(crowd, row), body_radius(crowd, row)))
        return own;
    const struct terrain *above = apron_under(crowd, row, footing, MARK_APRON);
    return above ? above : own;
}

// The level above has walls that are not really there, round its aprons. So it counts only straight before an
// end, and only for a step that the body's own level would stop.
const struct terrain *levels_terrain_for_step(const struct crowd *crowd, int row, throng_vec2 step) {
    if (!crowd_uses(crowd, COLUMN_FOOTING))
        return crowd->terrain;
    struct footing footing = body_footing(crowd, row);
    const struct terrain *own = terrain_for(crowd->terrain, footing),
                         *above = apron_under(crowd, row, footing, MARK_APRON | MARK_END);
    throng_vec2 position = body_position(crowd, row);
    return above && !terrain_sees(own, position, vec_add(position, step), body_radius(crowd, row)) ? above
                                                                                                   : own;
}

static void put_on_level(struct crowd *crowd, int row, int level) {
    struct footing footing = on_level(body_footing(crowd, row), level);
    crowd->bodies.footing[row] =
        footing_pack(footing) | (apron_under(crowd, row, footing, MARK_APRON) ? FOOTING_ON_APRON : 0);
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
