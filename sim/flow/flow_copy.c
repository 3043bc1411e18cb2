// Fields and tiles are copied as they lie in memory, so a new member that is no pointer needs no code here.
#include "flow/flow_copy.h"

#include "flow/insides.h"

#include <string.h>

struct values_copy {
    int references;
    bool hollow;
    float borders[SIDE_COUNT][CHUNK_SIDE];
    struct interior interior[]; // one, unless it is hollow
};

struct kept_tile {
    struct values_copy *values; // null for one that is blank and hollow
    uint8_t column, row;
    uint8_t rest[sizeof(struct tile) - offsetof(struct tile, blank)];
};

// What a field's arrays hold. The goals follow the tiles.
struct field_copy {
    int references, tile_count, goal_count;
    uint64_t digest;
    struct kept_tile tiles[];
};

static uint8_t *rest_of(struct tile *tile) {
    return (uint8_t *)tile + offsetof(struct tile, blank);
}

static throng_area *goals_of(struct field_copy *copy) {
    return (void *)(copy->tiles + copy->tile_count);
}

static struct field_copy *retain(struct field_copy *copy) {
    if (copy)
        copy->references++;
    return copy;
}

static void release(struct field_copy *copy, struct memory *memory) {
    if (!copy || --copy->references > 0)
        return;
    for (int i = 0; i < copy->tile_count; i++)
        if (copy->tiles[i].values && --copy->tiles[i].values->references == 0)
            memory_free(memory, copy->tiles[i].values);
    memory_free(memory, copy);
}

static void forget_copy(struct field *field) {
    for (int i = 0; i < field->tiles.count; i++)
        field->tiles.items[i]->copy = NULL;
    release(field->copy, field->pool->memory);
    field->copy = NULL;
}

static bool equals_its_copy(const struct field *field) {
    return field->copy && !field->changed && field->digest == field->copy->digest;
}

// Null when out of memory.
static struct values_copy *copy_values(const struct tile *tile, struct memory *memory) {
    struct values_copy *copy =
        memory_allocate_dirty(memory, 1, sizeof *copy + (tile->interior ? sizeof *tile->interior : 0));
    if (!copy)
        return NULL;
    copy->references = 0;
    copy->hollow = !tile->interior;
    memcpy(copy->borders, tile->borders, sizeof copy->borders);
    if (tile->interior)
        *copy->interior = *tile->interior;
    return copy;
}

static bool keep_tile(struct kept_tile *kept, struct tile *tile, struct memory *memory) {
    if ((!tile->blank || tile->interior) && !tile->copy && !(tile->copy = copy_values(tile, memory)))
        return false;
    if ((kept->values = tile->copy))
        kept->values->references++;
    kept->column = tile->column;
    kept->row = tile->row;
    memcpy(kept->rest, rest_of(tile), sizeof kept->rest);
    return true;
}

static bool renew_copy(struct field *field) {
    struct memory *memory = field->pool->memory;
    size_t goal_bytes = (size_t)field->goals.count * sizeof(throng_area);
    struct field_copy *copy = memory_allocate_dirty(
        memory, 1, sizeof *copy + (size_t)field->tiles.count * sizeof *copy->tiles + goal_bytes);
    if (!copy)
        return false;
    *copy = (struct field_copy){1, .goal_count = field->goals.count, field->digest};
    while (copy->tile_count < field->tiles.count &&
           keep_tile(&copy->tiles[copy->tile_count], field->tiles.items[copy->tile_count], memory))
        copy->tile_count++;
    release(field->copy, memory);
    field->copy = copy;
    field->changed = false;
    if (copy->tile_count < field->tiles.count)
        forget_copy(field);
    else
        memcpy(goals_of(copy), field->goals.items, goal_bytes);
    return field->copy != NULL;
}

bool flow_copy_make(struct flow_copy *copy, struct flow *flow) {
    if (!array_reserve(flow->pool.memory, &copy->fields, flow->fields.count) ||
        !array_copy(flow->pool.memory, &copy->blockers, &flow->blockers.entries))
        return false;
    for (int index = 0; index < flow->fields.count; index++) {
        struct field *field = flow->fields.items[index];
        if (!field->live)
            forget_copy(field);
        else if (!equals_its_copy(field) && !renew_copy(field))
            return false;
        array_append(&copy->fields, *field);
        retain(field->copy);
    }
    copy->blockers_digest = flow->blockers_digest;
    copy->clock = flow->clock;
    copy->debt = flow->debt;
    return coarse_searches_copy(&copy->coarse, &flow->coarse, flow->graph->terrain);
}

void flow_copy_empty(struct flow_copy *copy, struct memory *memory) {
    coarse_searches_free(&copy->coarse, memory);
    for (; copy->fields.count > 0; copy->fields.count--)
        release(copy->fields.items[copy->fields.count - 1].copy, memory);
}

void flow_copy_destroy(struct flow_copy *copy, struct memory *memory) {
    flow_copy_empty(copy, memory);
    array_free(memory, &copy->fields);
    array_free(memory, &copy->blockers);
}

void flow_forget_copies(struct flow *flow) {
    for (int index = 0; index < flow->fields.count; index++)
        if (flow->fields.items[index]->copy)
            forget_copy(flow->fields.items[index]);
}

static bool has_arrays_of(const struct field *field, const struct field_copy *copy) {
    return field->copy == copy && equals_its_copy(field);
}

static void count_missing(const struct field *field, const struct field_copy *copy,
                          struct block_counts *counts) {
    int tiles = 0;
    for (const struct kept_tile *kept = copy->tiles; kept < copy->tiles + copy->tile_count; kept++) {
        const struct tile *tile = field_tile(field, kept->column, kept->row);
        tiles += !tile;
        counts->interiors += kept->values && !kept->values->hollow && !(tile && tile->interior);
    }
    counts->tiles += tiles;
    counts->pages += min_int(tiles, field_page_count(field));
}

static bool prepare_blockers(struct flow *flow, const struct flow_copy *copy) {
    return array_copy(flow->pool.memory, &flow->spare_blockers.entries, &copy->blockers) &&
           blockers_index(&flow->spare_blockers, flow->graph->terrain);
}

// A field's own arrays never shrink, so they have room for what they once held.
bool flow_prepare_return(struct flow *flow, const struct flow_copy *copy) {
    struct block_counts blocks = {0};
    for (int index = 0; index < copy->fields.count; index++) {
        const struct field *field = flow->fields.items[index];
        const struct field_copy *wanted = copy->fields.items[index].copy;
        if (wanted && !has_arrays_of(field, wanted))
            count_missing(field, wanted, &blocks);
    }
    return tile_pool_reserve(&flow->pool, blocks) &&
           coarse_searches_copy(&flow->spare_coarse, &copy->coarse, flow->graph->terrain) &&
           (flow->blockers_digest == copy->blockers_digest || prepare_blockers(flow, copy));
}

static void drop_other_tiles(struct field *field, const struct field_copy *copy) {
    for (int i = 0; i < field->tiles.count; i++)
        field->tiles.items[i]->in_corridor = false;
    for (int i = 0; i < copy->tile_count; i++) {
        struct tile *tile = field_tile(field, copy->tiles[i].column, copy->tiles[i].row);
        if (tile)
            tile->in_corridor = true;
    }
    field_trim_to_corridor(field);
}

static void return_values(struct field *field, struct tile *tile, struct values_copy *values) {
    memcpy(tile->borders, values->borders, sizeof tile->borders);
    if (values->hollow)
        field_hollow_tile(field, tile);
    else
        field_fill_tile(field, tile, values->interior);
    tile->copy = values;
}

static void return_tile(struct field *field, struct tile *tile, const struct kept_tile *kept) {
    if (kept->values && kept->values != tile->copy)
        return_values(field, tile, kept->values);
    else if (!kept->values && (!tile->blank || tile->interior))
        field_clear_tile(field, tile);
    memcpy(rest_of(tile), kept->rest, sizeof kept->rest);
}

static void return_arrays(struct field *field, struct field_copy *copy) {
    memcpy(field->goals.items, goals_of(copy), (size_t)copy->goal_count * sizeof(throng_area));
    field->goals.count = copy->goal_count;
    drop_other_tiles(field, copy);
    for (int i = 0; i < copy->tile_count; i++)
        field_ensure_tile(field, copy->tiles[i].column, copy->tiles[i].row);
    for (int i = 0; i < copy->tile_count; i++) {
        field->tiles.items[i] = field_tile(field, copy->tiles[i].column, copy->tiles[i].row);
        return_tile(field, field->tiles.items[i], &copy->tiles[i]);
    }
}

static void return_field(struct field *field, const struct field *kept) {
    if (!kept->copy && field->live)
        field_close(field);
    else if (kept->copy && !has_arrays_of(field, kept->copy))
        return_arrays(field, kept->copy);
    struct field own = *field;
    *field = *kept;
    field->goals = own.goals;
    field->tiles = own.tiles;
    field->key.goals = field->goals.items;
    retain(field->copy);
    release(own.copy, field->pool->memory);
}

void flow_return(struct flow *flow, const struct flow_copy *copy) {
    for (; flow->fields.count > copy->fields.count; flow->fields.count--) {
        struct field *field = flow->fields.items[flow->fields.count - 1];
        field_close(field);
        forget_copy(field);
        field_destroy(field);
    }
    for (int index = 0; index < copy->fields.count; index++)
        return_field(flow->fields.items[index], &copy->fields.items[index]);
    if (flow->blockers_digest != copy->blockers_digest) {
        struct blockers later = flow->blockers;
        flow->blockers = flow->spare_blockers;
        flow->spare_blockers = later;
    }
    flow->blockers_digest = copy->blockers_digest;
    flow->clock = copy->clock;
    flow->debt = copy->debt;
    coarse_searches_free(&flow->coarse, flow->pool.memory);
    flow->coarse = flow->spare_coarse;
    flow->spare_coarse = (struct coarse_searches){0};
}

static bool has_values_of(const struct tile *tile, const struct values_copy *copy) {
    return memcmp((const void *)copy->borders, (const void *)tile->borders, sizeof tile->borders) == 0 &&
           copy->hollow == !tile->interior &&
           (copy->hollow ||
            memcmp((const void *)copy->interior, (const void *)tile->interior, sizeof *tile->interior) == 0);
}

static bool agrees_with_copy(const struct field *field) {
    bool shared = equals_its_copy(field), agrees = !shared || field->tiles.count == field->copy->tile_count;
    for (int i = 0; agrees && i < field->tiles.count; i++) {
        struct tile *tile = field->tiles.items[i];
        agrees = (!tile->copy || has_values_of(tile, tile->copy)) &&
                 (!shared ||
                  memcmp(field->copy->tiles[i].rest, rest_of(tile), sizeof field->copy->tiles[i].rest) == 0);
    }
    return agrees;
}

bool flow_copies_validate(const struct flow *flow) {
    for (int index = 0; index < flow->fields.count; index++)
        if (!agrees_with_copy(flow->fields.items[index]))
            return false;
    return true;
}
