// The whole state as bytes and as hashes.
//
// A snapshot is: the magic word, the format version, the rules version, the tables one after another,
// and an XXH3-64 of all that.
#include "base/float_mode.h"
#include "base/hash.h"
#include "command/check.h"
#include "terrain/regions.h"
#include "world/validate.h"
#include "world/world.h"

#include <throng/state.h>

enum {
    SNAPSHOT_MAGIC = 0x53524854, // "THRS"
    SNAPSHOT_FORMAT = 1,         // rises when the bytes change; every earlier format must still be read
    RULES_VERSION = 1,           // rises when the same commands give another state
};

uint32_t throng_rules_version(void) {
    return RULES_VERSION;
}

static void archive_header(struct state *state, struct archive *archive) {
    uint32_t magic = SNAPSHOT_MAGIC, format = SNAPSHOT_FORMAT, rules = RULES_VERSION;
    archive_u32(archive, &magic);
    archive_u32(archive, &format);
    archive_u32(archive, &rules);
    if (archive_require(archive, magic == SNAPSHOT_MAGIC && format > 0) && format > SNAPSHOT_FORMAT)
        archive->result = THRONG_NEWER_FORMAT;
    archive_u64(archive, &state->clock.tick);
    archive_require(archive, state->clock.tick <= INT64_MAX / 2);
    archive_u64(archive, &state->seed);
    archive_int(archive, &state->clock.rate, 1, THRONG_MAX_TICK_RATE);
    settings_archive(archive, &state->settings);
}

static void archive_tables(struct state *state, struct archive *archive) {
    edit_log_archive(&state->edit_log, state->ground.terrain, archive);
    planners_archive(state->planners, archive);
    flow_archive(state->flow, archive);
    paths_archive(&state->paths, state->memory, archive);
    units_archive(&state->units, &state->courses, state->memory, archive);
    crowd_archive(&state->crowd, archive, units_limit(&state->units));
    traffic_archive(&state->traffic, &state->crowd, archive);
    overlay_archive(&state->overlay, archive);
    orders_archive(&state->orders, state->memory, archive);
    destinations_archive(&state->destinations, state->memory, archive);
    events_archive(&state->events, state->memory, archive);
}

throng_result throng_snapshot(const throng_world *world, void *buffer, size_t capacity, size_t *size) {
    if (!world || !size)
        return THRONG_INVALID_ARGUMENT;
    // An archive takes what it writes as it takes what it reads, by plain pointer, but changes none of it.
    struct state *state = (struct state *)&world->state;
    struct archive archive = archive_writer(buffer, capacity);
    archive_header(state, &archive);
    terrain_write(state->ground.terrain, &archive);
    archive_tables(state, &archive);
    uint64_t checksum = archive.at <= archive.size ? hash_bytes(0, buffer, archive.at) : 0;
    archive_u64(&archive, &checksum);
    *size = archive.at;
    return archive.at <= archive.size ? THRONG_OK : THRONG_BUFFER_TOO_SMALL;
}

// Rolling back a few ticks mostly leaves the terrain as it is, and then its mesh and graphs can stay too.
static bool read_ground(throng_world *world, struct state *state, struct archive *archive) {
    const struct ground *old = &world->state.ground;
    struct terrain *terrain = terrain_read(state->memory, archive);
    if (!terrain)
        return false;
    if (!old->terrain || old->terrain->width != terrain->width || old->terrain->height != terrain->height ||
        terrain_digest(old->terrain) != terrain_digest(terrain))
        return archive_allocated(archive,
                                 ground_create(&state->ground, terrain, state->parallel, world->simd));
    terrain_destroy(terrain);
    state->ground = *old;
    return archive_allocated(archive, ground_refresh(old));
}

static bool prepare_regions(const struct state *state) {
    const struct crowd *crowd = &state->crowd;
    uint32_t classes = 0;
    for (int row = 0; row < crowd->count; row++)
        classes |= body_is(crowd, row, BODY_FLYING) ? 0 : 1u << size_class_of(body_radius(crowd, row));
    for (int size_class = 1; size_class <= MAX_SIZE_CLASS; size_class++)
        if (classes >> size_class & 1 && !regions_prepare(state->ground.terrain, size_class))
            return false;
    return true;
}

static void read_state(throng_world *world, struct state *state, struct archive *archive) {
    archive_header(state, archive);
    if (!archive_ok(archive) || !read_ground(world, state, archive) ||
        !archive_allocated(archive, state_create_tables(state, world->simd)))
        return;
    archive_tables(state, archive);
    if (!archive_require(archive, archive->at == archive->size))
        return;
    struct journeys journeys = state_journeys(state);
    uint8_t *seen = memory_allocate(state->memory, (size_t)queued_limit(&state->orders), 1);
    if (archive_allocated(archive, seen != NULL) && archive_require(archive, tables_link(&journeys, seen)))
        archive_allocated(archive, prepare_regions(state));
    memory_free(state->memory, seen);
}

static throng_result restore(throng_world *world, const void *bytes, size_t size) {
    uint64_t checksum = 0;
    if (size <= sizeof checksum)
        return THRONG_CORRUPT_DATA;
    size -= sizeof checksum;
    memcpy(&checksum, (const uint8_t *)bytes + size, sizeof checksum);
    if (checksum != hash_bytes(0, bytes, size))
        return THRONG_CORRUPT_DATA;
    struct archive archive = archive_reader(bytes, size);
    struct state read = world_blank_state(world), spent = world->state;
    read_state(world, &read, &archive);
    if (archive_ok(&archive)) {
        world->state = read;
        searches_destroy(&world->searches);
        world->searches = (struct searches){0};
    } else {
        spent = read;
    }
    state_destroy_tables(&spent);
    if (spent.ground.terrain != world->state.ground.terrain)
        ground_destroy(&spent.ground);
    return archive.result;
}

throng_result throng_restore(throng_world *world, const void *bytes, size_t size) {
    if (!world || !bytes)
        return THRONG_INVALID_ARGUMENT;
    uint64_t host_mode = float_mode_enter();
    throng_result result = restore(world, bytes, size);
    float_mode_leave(host_mode);
    return result;
}

throng_result throng_create_world_from_snapshot(const throng_host *host, const void *bytes, size_t size,
                                                throng_world **world) {
    if (!world)
        return THRONG_INVALID_ARGUMENT;
    *world = NULL;
    throng_host chosen = host ? *host : throng_default_host();
    throng_result result = world_create_empty(&chosen, world);
    if (result == THRONG_OK && (result = throng_restore(*world, bytes, size)) != THRONG_OK) {
        throng_destroy_world(*world);
        *world = NULL;
    }
    return result;
}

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
    hashes.parts[THRONG_PART_WORLD] = header_digest(state);
    hashes.parts[THRONG_PART_TERRAIN] = terrain_digest(state->ground.terrain);
    hashes.parts[THRONG_PART_UNITS] = hash_number(crowd_digest(&state->crowd), state->units.digest);
    hashes.parts[THRONG_PART_ORDERS] =
        hash_number(orders_digest(&state->orders), destinations_digest(&state->destinations));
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
