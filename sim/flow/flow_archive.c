// The flow as bytes. Fields keep their numbers and tiles their order; a blank tile has no values, and a
// hollow one only its borders.
#include "flow/insides.h"

#include "terrain/features.h"
#include <limits.h>

enum {
    LEAST_TILE_BYTES = 48,
    MOST_REFERENCES = INT_MAX / 2,
};

static void archive_flags(struct archive *archive, bool *const *flags, int count) {
    for (int i = 0; i < count; i++)
        archive_bool(archive, flags[i]);
}

// The queue orders values by their bits, so a minus zero is refused with the rest.
static void archive_costs(struct archive *archive, float *costs, int count) {
    archive_words(archive, costs, (size_t)count);
    int faults = 0;
    for (int i = 0; i < count && archive->reading; i++)
        faults += heap_entry(costs[i], 0) > heap_entry(FLOW_FAR, 0);
    archive_require(archive, faults == 0);
}

static bool leaves_tile(const struct node_set *squares) {
    return (nodes_on_side(squares, SIDE_RIGHT) | nodes_on_side(squares, SIDE_BOTTOM)) != 0;
}

static void archive_interior(struct archive *archive, struct tile *tile) {
    struct interior *interior = tile->interior;
    archive_bytes(archive, &interior->asked, sizeof interior->asked);
    archive_bytes(archive, &interior->planes, sizeof interior->planes);
    archive_require(archive, !leaves_tile(&interior->planes));
    if (!tile->blank)
        archive_costs(archive, interior->values, CHUNK_CELLS);
    for (enum side side = 0; side <= SIDE_BOTTOM && archive->reading; side++)
        for (int i = 0; i < CHUNK_SIDE; i++)
            tile->borders[side][i] = interior->values[cell_on_side(side, i)];
}

static void archive_values(struct archive *archive, struct field *field, struct tile *tile) {
    bool hollow = !tile->interior;
    archive_bool(archive, &hollow);
    for (enum side side = 0; side <= SIDE_BOTTOM && hollow && !tile->blank; side++)
        archive_costs(archive, tile->borders[side], CHUNK_SIDE);
    if (!hollow &&
        (!archive->reading || archive_allocated(archive, field_fill_tile(field, tile, &field->pool->blank))))
        archive_interior(archive, tile);
}

static void archive_tile(struct archive *archive, struct field *field, struct tile *tile) {
    bool *flags[] = {&tile->blank,   &tile->reset, &tile->dirty,       &tile->deferred, &tile->near_deferred,
                     &tile->reached, &tile->fresh, &tile->in_corridor, &tile->on_route};
    archive_flags(archive, flags, COUNT_OF(flags));
    archive_point(archive, &tile->aim);
    archive_costs(archive, &tile->rest, 1);
    archive_costs(archive, &tile->key, 1);
    archive_costs(archive, &tile->risen, 1);
    archive_costs(archive, tile->drift, SIDE_COUNT);
    archive_values(archive, field, tile);
}

// Null after a fault.
static struct tile *read_place(struct archive *archive, struct field *field) {
    int wide = field->terrain->chunks_wide,
        chunk = archive_choice(archive, 0, terrain_chunk_count(field->terrain) - 1);
    if (!archive_require(archive, !field_tile(field, chunk % wide, chunk / wide)))
        return NULL;
    struct tile *tile = field_ensure_tile(field, chunk % wide, chunk / wide);
    archive_allocated(archive, tile != NULL);
    return tile;
}

static void archive_tiles(struct archive *archive, struct field *field) {
    int count = field->tiles.count, chunk_count = terrain_chunk_count(field->terrain);
    archive_count(archive, &count, chunk_count, LEAST_TILE_BYTES);
    for (int i = 0; i < count; i++) {
        struct tile *tile = archive->reading ? read_place(archive, field) : field->tiles.items[i];
        if (!tile)
            return;
        if (!archive->reading)
            archive_choice(archive, tile_chunk(field, tile), chunk_count - 1);
        archive_tile(archive, field, tile);
        if (archive->reading) {
            field->queued += tile->key < FLOW_FAR;
            archive_require(archive, (field->fresh || !tile->fresh) && (field->dirty || !tile->dirty));
        }
    }
}

static void archive_key(struct archive *archive, const struct flow *flow, struct field *field) {
    struct field_key key = field->key;
    throng_area goals[THRONG_MAX_POINTS];
    archive_int(archive, &key.size_class, 1, MAX_SIZE_CLASS);
    archive_int(archive, &key.width_class, 0, MAX_WIDTH_CLASS);
    archive_int(archive, &key.team, 0, TEAM_LEVEL * THRONG_MAX_LEVELS - 1);
    footing_archive(archive, flow->graph->terrain, &key.footing);
    archive_int(archive, &key.goal_count, 1, THRONG_MAX_POINTS);
    for (int i = 0; i < key.goal_count; i++) {
        throng_area *goal = archive->reading ? &goals[i] : &field->goals.items[i];
        // An area grown by a range may pass the limits of a command.
        archive_words(archive, goal, sizeof *goal / sizeof goal->x);
        archive_require(archive, in_range(fabsf(goal->x) + fabsf(goal->y) + goal->width + goal->height, 0.0f,
                                          16.0f * THRONG_MAX_COORDINATE) &&
                                     goal->width >= 0.0f && goal->height >= 0.0f);
    }
    key.goals = goals;
    if (archive->reading && archive_ok(archive))
        archive_allocated(archive, field_open(field, flow->graph, &key));
}

static void archive_field(struct archive *archive, const struct flow *flow, struct field *field) {
    bool live = field->live;
    archive_bool(archive, &live);
    if (!live)
        return;
    archive_key(archive, flow, field);
    bool *flags[] = {&field->replanning, &field->fresh,    &field->dirty,
                     &field->cut,        &field->stranded, &field->detoured};
    archive_flags(archive, flags, COUNT_OF(flags));
    archive_int(archive, &field->references, 0, MOST_REFERENCES);
    archive_int(archive, &field->replan_wait, 0, UINT8_MAX);
    archive_int(archive, &field->repair_wait, 0, UINT8_MAX);
    archive_int(archive, &field->since, 0, CLOCK_MASK);
    archive_costs(archive, &field->possible_saving, 1);
    archive_costs(archive, &field->longest, 1);
    archive_area(archive, &field->starts);
    archive_u64(archive, &field->digest);
    archive_tiles(archive, field);
}

static bool is_blocker(const struct terrain *terrain, uint64_t entry) {
    if (entry >> 24 >= (uint64_t)terrain_chunk_count(terrain) ||
        blocker_team(entry) >= TEAM_LEVEL * THRONG_MAX_LEVELS)
        return false;
    throng_rect cells = terrain_chunk_rect(terrain, blocker_chunk(entry));
    return blocker_cell(entry) % CHUNK_SIDE < cells.width && blocker_cell(entry) / CHUNK_SIDE < cells.height;
}

static void archive_blockers(struct archive *archive, struct flow *flow) {
    const struct terrain *terrain = flow->graph->terrain;
    archive_length(archive, terrain->memory, &flow->blockers.entries, sizeof(uint64_t));
    uint64_t *entries = flow->blockers.entries.items;
    archive_bytes(archive, entries, (size_t)flow->blockers.entries.count * sizeof *entries);
    if (!archive->reading)
        return;
    for (int i = 0; i < flow->blockers.entries.count; i++) {
        archive_require(archive, is_blocker(terrain, entries[i]) && (i == 0 || entries[i - 1] < entries[i]));
        flow->blockers_digest ^= scramble(entries[i]);
    }
    if (archive_ok(archive))
        archive_allocated(archive, blockers_index(&flow->blockers, terrain));
}

void flow_archive(struct flow *flow, struct archive *archive) {
    archive_int(archive, &flow->clock, 0, CLOCK_MASK);
    archive_int(archive, &flow->debt, 0, CLOCK_MASK);
    archive_blockers(archive, flow);
    int count = flow->fields.count;
    archive_count(archive, &count, INT_MAX, 1);
    for (int index = 0; index < count && archive_ok(archive); index++)
        if (!archive->reading || archive_allocated(archive, flow_add_field(flow)))
            archive_field(archive, flow, flow->fields.items[index]);
    coarse_searches_archive(flow, archive);
}
