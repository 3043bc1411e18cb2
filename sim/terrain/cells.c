// Edits of the base's cells. After each, `cost` and the digest are current, and every chunk whose derived
// cells the edit can reach is on the stale list.
#include "base/hash.h"
#include "terrain/changes.h"

void terrain_compose_into(uint8_t *cells, const struct terrain *terrain, int chunk) {
    throng_rect rect = terrain_chunk_rect(terrain, chunk);
    uint8_t costs[CHUNK_CELLS];
    terrain_compose(terrain->base, terrain->footing, chunk, costs);
    for (int y = 0; y < rect.height; y++)
        memcpy(cells + (rect.y + y) * terrain->width + rect.x, costs + y * CHUNK_SIDE, (size_t)rect.width);
}

static void recompose_chunk(struct terrain *terrain, int chunk) {
    terrain_compose_into(terrain->cost, terrain, chunk);
}

static void mark_stale(struct terrain *terrain, int chunk) {
    struct terrain_ledger *ledger = terrain->ledger;
    if (!ledger->chunks[chunk].stale)
        array_append(&ledger->stale, (uint64_t)chunk);
    ledger->chunks[chunk].stale = true;
}

static void for_chunks(struct terrain *terrain, struct span span, void (*visit)(struct terrain *, int)) {
    for (int y = span.top; y <= span.bottom; y++)
        for (int x = span.left; x <= span.right; x++)
            visit(terrain, y * terrain->chunks_wide + x);
}

void terrain_recompose(struct terrain *terrain, throng_rect rect) {
    for_chunks(terrain, terrain_chunks_near(terrain, rect, 0), recompose_chunk);
    for_chunks(terrain, terrain_chunks_near(terrain, rect, MAX_SIZE_CLASS), mark_stale);
}

// Gives whether the bytes are all the same.
static bool digest_cells(const struct terrain *terrain, const uint8_t *cells, throng_rect rect,
                         uint64_t *digest) {
    uint8_t packed[CHUNK_CELLS];
    for (int y = 0; y < rect.height; y++)
        memcpy(packed + y * rect.width, cells + (rect.y + y) * terrain->width + rect.x, (size_t)rect.width);
    size_t count = (size_t)rect.width * (size_t)rect.height;
    *digest = hash_number(*digest, hash_bytes(0, packed, count));
    return memcmp(packed, packed + 1, count - 1) == 0;
}

static uint64_t digest_surfaces(struct terrain *terrain, struct chunk_record *record, throng_rect rect,
                                uint64_t digest) {
    struct features *features = terrain->features;
    uint64_t with_surfaces = scramble(digest);
    features->surfaced_chunks -= record->surfaced;
    record->even_surface = digest_cells(terrain, features->surfaces, rect, &with_surfaces);
    record->surfaced = !record->even_surface || features->surfaces[rect.y * terrain->width + rect.x] != 0;
    features->surfaced_chunks += record->surfaced;
    return record->surfaced ? with_surfaces : digest;
}

static void redigest_chunk(struct terrain *terrain, int chunk) {
    struct chunk_record *record = &terrain->ledger->chunks[chunk];
    throng_rect rect = terrain_chunk_rect(terrain, chunk);
    uint64_t digest = scramble((uint64_t)chunk);
    record->even_ground = digest_cells(terrain, terrain->ground, rect, &digest);
    if (terrain->slowdown) {
        uint64_t with_slowdown = digest;
        terrain->slowed_chunks -= record->slowed;
        record->slowed = !digest_cells(terrain, terrain->slowdown, rect, &with_slowdown) ||
                         terrain->slowdown[rect.y * terrain->width + rect.x] != 0;
        terrain->slowed_chunks += record->slowed;
        digest = record->slowed ? with_slowdown : digest;
    }
    if (terrain->features->surfaces)
        digest = digest_surfaces(terrain, record, rect, digest);
    terrain->ledger->digest += digest - record->digest;
    record->digest = digest;
}

void terrain_redigest(struct terrain *terrain, throng_rect rect) {
    for_chunks(terrain, terrain_chunks_near(terrain, rect, 0), redigest_chunk);
}

void terrain_paint(struct terrain *terrain, uint8_t *cells, throng_rect rect, uint8_t value) {
    for (int y = rect.y; y < rect.y + rect.height; y++)
        memset(cells + y * terrain->width + rect.x, value, (size_t)rect.width);
    terrain_redigest(terrain, rect);
}

void terrain_set_cost(struct terrain *terrain, throng_rect rect, uint8_t cost) {
    terrain_paint(terrain, terrain->ground, rect, cost);
    terrain_recompose(terrain, rect);
}

void cells_swap(struct terrain *base, struct terrain_change *change) {
    throng_rect rect = change->cells.rect;
    for (int y = 0; y < rect.height; y++) {
        uint8_t *restrict own =
            *layer_of(base, (enum layer)change->index) + (rect.y + y) * base->width + rect.x;
        uint8_t *restrict other = change->cells.bytes + y * rect.width;
        for (int x = 0; x < rect.width; x++) {
            uint8_t old = own[x];
            own[x] = other[x];
            other[x] = old;
        }
    }
    terrain_redigest(base, rect);
    if (change->index != LAYER_SLOWDOWN)
        terrain_recompose(base, change->reach[0] = rect);
}

bool terrain_reserve_cells(const struct terrain *terrain, uint8_t **cells) {
    if (!*cells)
        *cells = memory_allocate(terrain->memory,
                                 (size_t)terrain->width * (size_t)terrain->height + SPARE_BYTES, 1);
    return *cells != NULL;
}

throng_result terrain_set_slowdown(struct terrain *terrain, throng_rect rect, uint8_t percent) {
    if (percent == 0 && !terrain->slowdown)
        return THRONG_OK;
    if (!terrain_reserve_cells(terrain, &terrain->slowdown))
        return THRONG_OUT_OF_MEMORY;
    terrain_paint(terrain, terrain->slowdown, rect, percent);
    return THRONG_OK;
}

bool terrain_slowed_near(const struct terrain *terrain, throng_vec2 point, int reach) {
    if (terrain->slowed_chunks == 0)
        return false;
    struct span span = terrain_chunks_near(terrain, (throng_rect){(int)point.x, (int)point.y, 1, 1}, reach);
    for (int y = span.top; y <= span.bottom; y++)
        for (int x = span.left; x <= span.right; x++)
            if (terrain->ledger->chunks[y * terrain->chunks_wide + x].slowed)
                return true;
    return false;
}

struct lane {
    const throng_vec2 *points;
    int count;
    float width, multiplier;
};

static float distance_to_leg(const struct lane *lane, int leg, throng_vec2 point) {
    throng_vec2 end = lane->points[min_int(leg + 1, lane->count - 1)];
    return vec_distance(point, nearest_on_segment(point, lane->points[leg], end));
}

// Lists the legs that can be the nearest for some cell of a chunk, so that a long lane stays quick.
static int legs_near(const struct lane *lane, throng_rect cells, int legs[THRONG_MAX_POINTS]) {
    const float chunk_diagonal = 1.5f * CHUNK_SIDE;
    throng_vec2 middle = node_position(CHUNK_SIDE, cells.x, cells.y);
    float nearest = distance_to_leg(lane, 0, middle);
    for (int leg = 1; leg < lane->count; leg++)
        nearest = min_float(nearest, distance_to_leg(lane, leg, middle));
    int count = 0;
    for (int leg = 0; leg < lane->count; leg++)
        if (distance_to_leg(lane, leg, middle) <= nearest + chunk_diagonal)
            legs[count++] = leg;
    return count;
}

static uint8_t lane_cost(const struct lane *lane, const int *legs, int leg_count, throng_vec2 point) {
    float distance = 4.0f * THRONG_MAX_COORDINATE;
    for (int i = 0; i < leg_count; i++)
        distance = min_float(distance, distance_to_leg(lane, legs[i], point));
    float cost = (distance - 0.5f * lane->width) * lane->multiplier;
    return (uint8_t)(clamp_float(cost, 0.0f, THRONG_BLOCKED - 1) + 0.5f);
}

void terrain_set_lane(struct terrain *terrain, const throng_vec2 *points, int count, float width,
                      float multiplier) {
    struct lane lane = {points, count, width, multiplier};
    for (int chunk = 0; chunk < terrain_chunk_count(terrain); chunk++) {
        throng_rect cells = terrain_chunk_rect(terrain, chunk);
        int legs[THRONG_MAX_POINTS], leg_count = legs_near(&lane, cells, legs);
        for (int y = cells.y; y < cells.y + cells.height; y++)
            for (int x = cells.x; x < cells.x + cells.width; x++)
                if (terrain->ground[y * terrain->width + x] != THRONG_BLOCKED)
                    terrain->ground[y * terrain->width + x] =
                        lane_cost(&lane, legs, leg_count, node_position(1, x, y));
    }
    terrain_redigest(terrain, whole_map(terrain));
    terrain_recompose(terrain, whole_map(terrain));
}

int terrain_contents_near(const struct terrain *terrain, throng_rect rect, int margin) {
    bool inland =
        terrain_has_cell(terrain, rect.x - margin, rect.y - margin) &&
        terrain_has_cell(terrain, rect.x + rect.width - 1 + margin, rect.y + rect.height - 1 + margin);
    int contents = inland ? 0 : CHUNK_HAS_WALL;
    struct span span = terrain_chunks_near(terrain, rect, margin);
    for (int y = span.top; y <= span.bottom; y++)
        for (int x = span.left; x <= span.right; x++)
            contents |= terrain->contents[y * terrain->chunks_wide + x];
    return contents;
}
