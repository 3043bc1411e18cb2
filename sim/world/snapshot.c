// The whole state as bytes: the magic word, the format version, the rules version, the sections, and an
// XXH3-64 of all that. docs/formats.md has the layout.
//
// Sections with tags in capitals hold the lasting state, which every later release reads. The others hold the
// working state, which makes a restore exact and is read only under the rules that wrote it.
#include "base/float_mode.h"
#include "base/hash.h"
#include "world/bodies.h"
#include "world/format_1.h"
#include "world/rewinding.h"
#include "world/saved_tables.h"
#include "world/sections.h"
#include "world/validate.h"
#include "world/world.h"

#include "journey/footings.h"
#include <throng/state.h>

enum {
    SNAPSHOT_MAGIC = 0x53524854, // "THRS"
    RULES_VERSION = 2, // rises when the same commands give another state, or the working state changes
};

uint32_t throng_rules_version(void) {
    return RULES_VERSION;
}

static void write_state(struct state *state, struct archive *archive) {
    struct view view = state_view(state);
    tables_write(state, archive, TABLES_OF_FACTS);
    size_t start = section_begin(archive, "TERR");
    terrain_write(view.terrain, archive);
    section_end(archive, start);
    tables_write(state, archive, TABLES_LASTING);
    start = section_begin(archive, "BODY");
    bodies_write(&view, archive);
    section_end(archive, start);
    tables_write(state, archive, TABLES_WORKING);
}

throng_result throng_snapshot(const throng_world *world, void *buffer, size_t capacity, size_t *size) {
    if (!world || !size)
        return THRONG_INVALID_ARGUMENT;
    struct archive archive = archive_writer(buffer, capacity);
    uint32_t header[] = {SNAPSHOT_MAGIC, ARCHIVE_FORMAT, RULES_VERSION};
    archive_words(&archive, header, (size_t)COUNT_OF(header));
    // An archive takes what it writes as it takes what it reads, by plain pointer, but changes none of it.
    write_state((struct state *)&world->state, &archive);
    uint64_t checksum = archive.at <= archive.size ? hash_bytes(0, buffer, archive.at) : 0;
    archive_u64(&archive, &checksum);
    *size = archive.at;
    return archive.at <= archive.size ? THRONG_OK : THRONG_BUFFER_TOO_SMALL;
}

// Going back a few ticks leaves most of the ground as it is, and then its regions, mesh and graphs can stay
// too.
static bool read_ground(throng_world *world, struct state *state, struct archive *archive) {
    struct ground *old = &world->state.ground;
    struct archive section = section_open(archive, "TERR");
    if (old->terrain && terrain_can_read_over(old->terrain, section)) {
        struct journal *journal = &world->restore_points.journal;
        int first = journal->count;
        terrain_read_over(old->terrain, journal, &section);
        ground_follow(old, journal, first);
        state->ground = *old;
        section_close(archive, &section);
        return archive_ok(archive) && archive_allocated(archive, ground_refresh(old));
    }
    struct terrain *terrain = terrain_read(state->memory, &section);
    section_close(archive, &section);
    return terrain &&
           archive_allocated(archive, ground_create(&state->ground, terrain, state->parallel, world->simd));
}

static bool read_lasting(throng_world *world, struct state *state, struct archive *archive) {
    if (!tables_read(state, archive, TABLES_OF_FACTS) || !read_ground(world, state, archive) ||
        !archive_allocated(archive, state_create_tables(state, world->simd)) ||
        !tables_read(state, archive, TABLES_LASTING))
        return false;
    uint8_t *seen = memory_allocate(state->memory, (size_t)queued_limit(&state->orders), 1);
    if (archive_allocated(archive, seen != NULL) &&
        archive_require(archive, lasting_can_link(&state->units, &state->types, &state->orders, seen)))
        link_lasting(&state->units, &state->types, &state->orders);
    memory_free(state->memory, seen);
    return archive_ok(archive);
}

static void read_state(throng_world *world, struct state *state, struct archive *archive, bool same_rules) {
    if (!read_lasting(world, state, archive))
        return;
    struct journeys journeys = state_journeys(state);
    if (!archive_require(archive, ground_suits_units(&journeys.view)))
        return;
    if (!same_rules) {
        struct archive section = section_open(archive, "BODY");
        bodies_read(&journeys, &state->traffic, &section);
        section_close(archive, &section);
    } else if (tables_read(state, archive, TABLES_WORKING) &&
               archive_require(archive,
                               working_can_link(&journeys.view) &&
                                   link_working(&state->units, &state->destinations, &state->paths) &&
                                   fields_are_sound(&state->destinations, state->flow))) {
        archive_allocated(archive, footings_restore(&journeys.view));
    }
}

static void read_format_1(throng_world *world, struct state *state, struct archive *archive) {
    struct archive old = *archive, sizer = archive_writer(NULL, 0);
    format_1_convert(archive, &sizer, state->memory);
    void *bytes = archive_ok(archive) ? memory_allocate_dirty(state->memory, sizer.at, 1) : NULL;
    if (archive_allocated(archive, bytes != NULL)) {
        struct archive writer = archive_writer(bytes, sizer.at), sections = archive_reader(bytes, sizer.at);
        format_1_convert(&old, &writer, state->memory);
        sections.format = 1;
        sections.result = old.result;
        read_state(world, state, &sections, false);
        archive->result = sections.result;
    }
    memory_free(state->memory, bytes);
}

static void read_snapshot(throng_world *world, struct state *state, struct archive *archive) {
    uint32_t magic, rules;
    archive_u32(archive, &magic);
    archive_require(archive, magic == SNAPSHOT_MAGIC);
    archive_format(archive);
    archive_u32(archive, &rules);
    if (archive_ok(archive) && archive->format == 1)
        read_format_1(world, state, archive);
    else
        read_state(world, state, archive, rules == RULES_VERSION && archive->format == ARCHIVE_FORMAT);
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
    struct journal *journal = &world->restore_points.journal;
    int first_change = journal->count;
    read_snapshot(world, &read, &archive);
    if (archive_ok(&archive)) {
        restore_points_drop_all(&world->restore_points, &spent);
        world->state = read;
        world->restore_count++;
        searches_destroy(&world->searches);
        world->searches = (struct searches){0};
    } else {
        ground_undo(&world->state.ground, journal, first_change);
        journal_forget(journal, &world->memory, first_change, journal->count);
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
