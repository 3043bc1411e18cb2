// Health and blows are the host's and not the world's, so the drawing asks the host for them.
#ifndef THRONG_RENDER_SCENE_COMBAT_SOURCE_H
#define THRONG_RENDER_SCENE_COMBAT_SOURCE_H

#include <throng/throng.h>

// All zero is something that neither hurts nor can be hurt.
struct condition {
    float health, whole_health;
    int64_t last_blow; // the tick on which it struck, or 0
    bool has_team;     // for a building
    int team;
};

// All zero is a host that has no such thing.
struct combat_source {
    struct condition (*of_unit)(const void *context, throng_unit_id unit);
    struct condition (*of_building)(const void *context, throng_building_id building);
    const void *context;
};

static inline struct condition unit_condition(const struct combat_source *source, throng_unit_id unit) {
    return source->of_unit ? source->of_unit(source->context, unit) : (struct condition){0};
}

static inline struct condition building_condition(const struct combat_source *source,
                                                  throng_building_id building) {
    return source->of_building ? source->of_building(source->context, building) : (struct condition){0};
}

#endif
