// The terrain's life and its edits. After every edit `cost` and the digest are current, and every
// chunk whose derived cells the edit can reach is on the stale list.
#include "terrain/terrain.h"

#include "base/hash.h"
#include "terrain/ledger.h"

static size_t cell_count(const struct terrain *terrain) {
    return (size_t)terrain->width * (size_t)terrain->height;
}

static throng_rect whole_map(const struct terrain *terrain) {
    return (throng_rect){0, 0, terrain->width, terrain->height};
}

static uint8_t *allocate_cells(const struct terrain *terrain) {
    return memory_allocate(terrain->memory, cell_count(terrain) + SPARE_BYTES, 1);
}

static bool allocate_parts(struct terrain *terrain) {
    struct memory *memory = terrain->memory;
    int chunk_count = terrain_chunk_count(terrain);
    struct terrain_ledger *ledger = terrain->ledger = memory_allocate(memory, 1, sizeof *ledger);
    if (!ledger)
        return false;
    ledger->first_free = NO_RECORD;
    ledger->chunks = memory_allocate(memory, (size_t)chunk_count, sizeof *ledger->chunks);
    terrain->contents = memory_allocate(memory, (size_t)chunk_count, 1);
    terrain->ground = allocate_cells(terrain);
    terrain->cost = allocate_cells(terrain);
    terrain->square = allocate_cells(terrain);
    terrain->clearance = allocate_cells(terrain);
    return ledger->chunks && terrain->contents && terrain->ground && terrain->cost && terrain->square &&
           terrain->clearance && array_reserve(memory, &ledger->stale, chunk_count);
}

struct terrain *terrain_create(struct memory *memory, int width, int height, const uint8_t *costs) {
    struct terrain *terrain = memory_allocate(memory, 1, sizeof *terrain);
    if (!terrain)
        return NULL;
    *terrain = (struct terrain){.width = width,
                                .height = height,
                                .chunks_wide = (width + CHUNK_SIDE - 1) / CHUNK_SIDE,
                                .chunks_high = (height + CHUNK_SIDE - 1) / CHUNK_SIDE,
                                .memory = memory};
    if (!allocate_parts(terrain)) {
        terrain_destroy(terrain);
        return NULL;
    }
    if (costs)
        memcpy(terrain->ground, costs, cell_count(terrain));
    terrain_recompose(terrain, whole_map(terrain));
    terrain_redigest(terrain, whole_map(terrain));
    return terrain;
}

static void destroy_ledger(struct terrain *terrain) {
    struct terrain_ledger *ledger = terrain->ledger;
    for (int size_class = 1; size_class <= MAX_SIZE_CLASS; size_class++)
        region_map_destroy(atomic_load(&ledger->regions[size_class]));
    for (int chunk = 0; ledger->chunks && chunk < terrain_chunk_count(terrain); chunk++)
        memory_free(terrain->memory, ledger->chunks[chunk].cover);
    memory_free(terrain->memory, ledger->chunks);
    array_free(terrain->memory, &ledger->stale);
    array_free(terrain->memory, &ledger->buildings);
    memory_free(terrain->memory, ledger);
}

void terrain_destroy(struct terrain *terrain) {
    if (!terrain)
        return;
    if (terrain->ledger)
        destroy_ledger(terrain);
    uint8_t *arrays[] = {terrain->ground, terrain->cost,      terrain->slowdown,
                         terrain->square, terrain->clearance, terrain->contents};
    for (int i = 0; i < COUNT_OF(arrays); i++)
        memory_free(terrain->memory, arrays[i]);
    memory_free(terrain->memory, terrain);
}

static void recompose_chunk(struct terrain *terrain, int chunk) {
    throng_rect cells = terrain_chunk_rect(terrain, chunk);
    const uint32_t *cover = terrain->ledger->chunks[chunk].cover;
    for (int y = 0; y < cells.height; y++) {
        int row = (cells.y + y) * terrain->width + cells.x;
        memcpy(terrain->cost + row, terrain->ground + row, (size_t)cells.width);
        for (int x = 0; cover && x < cells.width; x++)
            if (cover[y * CHUNK_SIDE + x] > 0)
                terrain->cost[row + x] = THRONG_BLOCKED;
    }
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
    terrain->ledger->digest += digest - record->digest;
    record->digest = digest;
}

void terrain_redigest(struct terrain *terrain, throng_rect rect) {
    for_chunks(terrain, terrain_chunks_near(terrain, rect, 0), redigest_chunk);
}

static void paint(struct terrain *terrain, uint8_t *cells, throng_rect rect, uint8_t value) {
    for (int y = rect.y; y < rect.y + rect.height; y++)
        memset(cells + y * terrain->width + rect.x, value, (size_t)rect.width);
    terrain_redigest(terrain, rect);
}

void terrain_set_cost(struct terrain *terrain, throng_rect rect, uint8_t cost) {
    paint(terrain, terrain->ground, rect, cost);
    terrain_recompose(terrain, rect);
}

bool terrain_allocate_slowdown(struct terrain *terrain) {
    if (!terrain->slowdown)
        terrain->slowdown = allocate_cells(terrain);
    return terrain->slowdown != NULL;
}

throng_result terrain_set_slowdown(struct terrain *terrain, throng_rect rect, uint8_t percent) {
    if (percent == 0 && !terrain->slowdown)
        return THRONG_OK;
    if (!terrain_allocate_slowdown(terrain))
        return THRONG_OUT_OF_MEMORY;
    paint(terrain, terrain->slowdown, rect, percent);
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

bool terrain_refresh(struct terrain *terrain) {
    struct terrain_ledger *ledger = terrain->ledger;
    if (ledger->stale.count == 0)
        return true;
    clearance_refresh(terrain);
    if (!regions_refresh(terrain))
        return false;
    for (int i = 0; i < ledger->stale.count; i++)
        ledger->chunks[ledger->stale.items[i]].stale = false;
    ledger->stale.count = 0;
    return true;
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

uint64_t terrain_digest(const struct terrain *terrain) {
    uint64_t size = (uint64_t)terrain->width << 32 | (uint64_t)terrain->height;
    return hash_number(hash_number(scramble(size), terrain->ledger->digest),
                       (uint64_t)terrain->ledger->first_free);
}

bool terrain_validate(const struct terrain *terrain) {
    struct terrain *fresh = terrain_create(terrain->memory, terrain->width, terrain->height, terrain->cost);
    bool same = fresh && terrain_refresh(fresh) && fresh->costly_chunks == terrain->costly_chunks &&
                memcmp(fresh->square, terrain->square, cell_count(terrain)) == 0 &&
                memcmp(fresh->clearance, terrain->clearance, cell_count(terrain)) == 0 &&
                memcmp(fresh->contents, terrain->contents, (size_t)terrain_chunk_count(terrain)) == 0;
    terrain_destroy(fresh);
    return same && regions_validate(terrain);
}
