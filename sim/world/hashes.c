// The state as hashes.
#include "base/hash.h"
#include "command/check.h"
#include "world/world.h"

#include <throng/state.h>

static uint64_t header_digest(const struct state *state) {
    uint8_t bytes[256];
    struct archive archive = archive_writer(bytes, sizeof bytes);
    uint64_t facts[] = {state->clock.tick, state->seed, (uint64_t)state->clock.rate};
    throng_settings settings = state->settings;
    archive_bytes(&archive, facts, sizeof facts);
    settings_archive(&archive, &settings);
    return hash_bytes(0, bytes, archive.at);
}

throng_hashes throng_hash_parts(const throng_world *world) {
    throng_hashes hashes = {0};
    if (!world)
        return hashes;
    const struct state *state = &world->state;
    hashes.parts[THRONG_PART_WORLD] = hash_number(header_digest(state), teams_digest(&state->teams));
    hashes.parts[THRONG_PART_TERRAIN] = terrain_digest(state->ground.terrain);
    hashes.parts[THRONG_PART_UNITS] =
        hash_number(hash_number(crowd_digest(&state->crowd), state->units.digest), state->types.digest);
    hashes.parts[THRONG_PART_ORDERS] =
        hash_number(hash_number(orders_digest(&state->orders),
                                state->units.orders_digest + engagements_digest(&state->engagements)),
                    destinations_digest(&state->destinations) + crossings_digest(&state->crossings));
    hashes.parts[THRONG_PART_ROUTES] = hash_number(
        hash_number(flow_digest(state->flow), paths_digest(&state->paths)), planners_digest(state->planners));
    hashes.whole = hash_bytes(0, hashes.parts, THRONG_PART_COUNT * sizeof *hashes.parts);
    return hashes;
}

uint64_t throng_hash(const throng_world *world) {
    return throng_hash_parts(world).whole;
}

const char *throng_part_name(throng_part part) {
    static const char *const names[THRONG_PART_COUNT] = {"world", "terrain", "units", "orders", "routes"};
    return (unsigned)part < THRONG_PART_COUNT ? names[part] : NULL;
}
