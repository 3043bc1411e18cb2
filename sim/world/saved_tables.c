#include "world/saved_tables.h"

#include "command/check.h"
#include "world/sections.h"

static void archive_facts(struct state *state, struct archive *archive) {
    archive_u64(archive, &state->clock.tick);
    archive_require(archive, state->clock.tick <= INT64_MAX / 2);
    archive_u64(archive, &state->seed);
    archive_int(archive, &state->clock.rate, 1, THRONG_MAX_TICK_RATE);
    settings_archive(archive, &state->settings);
}

static void archive_network(struct state *state, struct archive *archive) {
    planners_archive(state->planners, archive);
}
static void archive_types(struct state *state, struct archive *archive) {
    types_archive(&state->types, state->memory, archive);
}
static void archive_orders(struct state *state, struct archive *archive) {
    orders_archive(&state->orders, state->memory, archive);
}
static void archive_units(struct state *state, struct archive *archive) {
    units_archive(&state->units, state->memory, archive);
}
static void archive_events(struct state *state, struct archive *archive) {
    events_archive(&state->events, state->memory, archive);
}

static void archive_fights(struct state *state, struct archive *archive) {
    teams_archive(&state->teams, archive);
    engagements_archive(&state->engagements, state->memory, archive, units_limit(&state->units));
}

static void archive_crossings(struct state *state, struct archive *archive) {
    crossings_archive(&state->crossings, state->ground.terrain, archive, units_limit(&state->units));
}

static void archive_routes(struct state *state, struct archive *archive) {
    edit_log_archive(&state->edit_log, state->ground.terrain, archive);
    paths_archive(&state->paths, state->memory, archive);
}

static void archive_flow(struct state *state, struct archive *archive) {
    flow_archive(state->flow, archive);
}

static void archive_phases(struct state *state, struct archive *archive) {
    units_archive_working(&state->units, archive);
    courses_archive(&state->courses, state->memory, archive, units_limit(&state->units));
    engagements_archive_working(&state->engagements, archive, units_limit(&state->units));
}

static void archive_journeys(struct state *state, struct archive *archive) {
    orders_archive_working(&state->orders, state->memory, archive, units_limit(&state->units));
    destinations_archive(&state->destinations, state->ground.terrain, archive);
}

static void archive_crowd(struct state *state, struct archive *archive) {
    crowd_archive(&state->crowd, archive, units_limit(&state->units));
    // A body is made anew from its type when it changes sides, whatever the bytes said of it.
    for (int type = 0; archive->reading && archive_ok(archive) && type < types_limit(&state->types); type++)
        if (is_vehicle(type_at(&state->types, type)))
            archive_allocated(archive, crowd_reserve_handling(&state->crowd));
}

static void archive_traffic(struct state *state, struct archive *archive) {
    traffic_archive(&state->traffic, &state->crowd, archive);
    overlay_archive(&state->overlay, state->ground.terrain, archive);
}

static const struct section {
    const char *tag;
    enum table_group group;
    enum keeping keeping;
    uint32_t first_format;
    void (*archive)(struct state *state, struct archive *archive);
} SECTIONS[] = {
    {"WRLD", TABLES_OF_FACTS, KEPT_AS_BYTES, 1, archive_facts},
    {"NETW", TABLES_LASTING, KEPT_AS_BYTES, 1, archive_network},
    {"TYPE", TABLES_LASTING, KEPT_AS_BYTES, 1, archive_types},
    {"ORDR", TABLES_LASTING, KEPT_AS_BYTES, 1, archive_orders},
    {"UNIT", TABLES_LASTING, KEPT_APART, 1, archive_units},
    {"EVNT", TABLES_LASTING, KEPT_AS_BYTES, 1, archive_events},
    {"FGHT", TABLES_LASTING, KEPT_APART, 2, archive_fights},
    {"CROS", TABLES_LASTING, KEPT_AS_BYTES, 2, archive_crossings},
    {"flow", TABLES_WORKING, KEPT_APART, 2, archive_flow},
    {"rout", TABLES_WORKING, KEPT_AS_BYTES, 2, archive_routes},
    {"phas", TABLES_WORKING, KEPT_APART, 2, archive_phases},
    {"jrny", TABLES_WORKING, KEPT_AS_BYTES, 2, archive_journeys},
    {"crwd", TABLES_WORKING, KEPT_AS_BYTES, 2, archive_crowd},
    {"traf", TABLES_WORKING, KEPT_IN_PLACE, 2, archive_traffic},
};

void tables_write(struct state *state, struct archive *archive, enum table_group group) {
    for (int i = 0; i < COUNT_OF(SECTIONS); i++) {
        if (SECTIONS[i].group != group)
            continue;
        size_t start = section_begin(archive, SECTIONS[i].tag);
        SECTIONS[i].archive(state, archive);
        section_end(archive, start);
    }
}

bool tables_read(struct state *state, struct archive *archive, enum table_group group) {
    for (int i = 0; i < COUNT_OF(SECTIONS) && archive_ok(archive); i++) {
        if (SECTIONS[i].group != group || archive->format < SECTIONS[i].first_format)
            continue;
        struct archive section = section_open(archive, SECTIONS[i].tag);
        SECTIONS[i].archive(state, &section);
        section_close(archive, &section);
    }
    return archive_ok(archive);
}

void tables_archive_kept(struct state *state, struct archive *archive, enum table_group group,
                         enum keeping keeping) {
    for (int i = 0; i < COUNT_OF(SECTIONS) && archive_ok(archive); i++)
        if (SECTIONS[i].group == group && SECTIONS[i].keeping == keeping)
            SECTIONS[i].archive(state, archive);
}
