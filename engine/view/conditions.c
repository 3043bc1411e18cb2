#include "engine/view/conditions.h"

static struct condition condition_of(struct combatant combatant) {
    return (struct condition){.health = (float)health_share(combatant) * combatant.stats.health,
                              .whole_health = combatant.stats.health,
                              .last_blow = combatant.last_blow,
                              .has_team = combatant.stats.has_team,
                              .team = combatant.stats.team};
}

static struct condition of_unit(const void *combatants, throng_unit_id unit) {
    return condition_of(combatant_of_unit(combatants, unit));
}

static struct condition of_building(const void *combatants, throng_building_id building) {
    return condition_of(combatant_of_building(combatants, building));
}

struct combat_source conditions_of(const struct game *game) {
    return (struct combat_source){of_unit, of_building, game_combatants(game)};
}
