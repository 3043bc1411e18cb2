// The crowd's storage: making room, and adding, removing and changing single bodies.
#include "crowd/kernels.h"
#include "crowd/newcomers.h"
#include "crowd/tuning.h"
#include "crowd/walls.h"

#include <string.h>

// Rows of padding at each end of a column, which a vector may read but never uses.
enum {
    PADDING = 2 * BLOCK_ROWS
};

bool crowd_create(struct crowd *crowd, const struct terrain *terrain, const struct parallel *parallel,
                  throng_simd simd, int tick_rate) {
    *crowd = (struct crowd){
        .strips_high = (terrain->height + STRIP_HEIGHT - 1) / STRIP_HEIGHT,
        .columns_in_use = (1u << COMMON_COLUMNS) - 1,
        .terrain = terrain,
        .parallel = parallel,
        .memory = terrain->memory,
        .tick_rate = tick_rate,
    };
    crowd->strips =
        memory_allocate(crowd->memory, (size_t)(LAYER_COUNT * crowd->strips_high) + 1, sizeof *crowd->strips);
    crowd->kernels = memory_allocate(crowd->memory, 1, sizeof *crowd->kernels);
    if (!crowd->strips || !crowd->kernels)
        return false;
    *crowd->kernels = (struct crowd_kernels){
        SIMD_PICK(steer_block, simd),           SIMD_PICK(move_block, simd), SIMD_PICK(find_push_block, simd),
        SIMD_PICK(find_push_again_block, simd), SIMD_PICK(push_block, simd), SIMD_PICK(settle_block, simd),
        SIMD_PICK(gather_rows, simd),

    };
    return true;
}

void crowd_destroy(struct crowd *crowd) {
    struct memory *memory = crowd->memory;
    memory_free(memory, crowd->sort_order);
    memory_free(memory, crowd->row_of_unit);
    memory_free(memory, crowd->handling);
    memory_free(memory, crowd->strips);
    memory_free(memory, crowd->kernels);
    array_free(memory, &crowd->newcomers);
    array_free(memory, &crowd->bands);
    array_free(memory, &crowd->blocks);
}

void crowd_pad_columns(struct crowd *crowd) {
    for (int column = 0; column < COLUMN_COUNT; column++) {
        int32_t *words = crowd->bodies.columns[column];
        if (crowd_uses(crowd, column)) {
            memset(words - PADDING, 0, PADDING * sizeof *words);
            memset(words + crowd->count, 0, PADDING * sizeof *words);
        }
    }
    for (int row = 0; row < PADDING; row++) {
        crowd->bodies.key[-1 - row] = KEY_BEFORE_ALL;
        crowd->bodies.key[crowd->count + row] = KEY_UNSORTED;
    }
}

// All the columns and the sort's arrays share one allocation. Their spacing is an odd number of cache
// lines, so that the same row of different columns does not fall into one cache set.
static bool reserve_rows(struct crowd *crowd, int needed) {
    if (needed <= crowd->capacity)
        return true;
    int capacity = max_int(needed + needed / 32, crowd->capacity + crowd->capacity / 2);
    size_t spacing = (((size_t)(capacity + 2 * PADDING) / BLOCK_ROWS + 1) | 1) * BLOCK_ROWS;
    uint64_t *block = memory_allocate_dirty(crowd->memory, spacing,
                                            2 * sizeof(uint64_t) + sizeof(int32_t) * 2 * COLUMN_COUNT);
    if (!block)
        return false;
    int32_t *next = (int32_t *)(block + 2 * spacing) + PADDING;
    for (int column = 0; column < COLUMN_COUNT; column++, next += spacing) {
        if (crowd_uses(crowd, column) && crowd->count > 0)
            memcpy(next, crowd->bodies.columns[column], (size_t)crowd->count * sizeof *next);
        crowd->bodies.columns[column] = next;
        crowd->spare.columns[column] = next + COLUMN_COUNT * spacing;
    }
    crowd_pad_columns(crowd);
    memory_free(crowd->memory, crowd->sort_order);
    crowd->sort_order = block;
    crowd->sort_arrivals = block + spacing;
    crowd->capacity = capacity;
    return true;
}

// Null when out of memory.
static struct handling *copy_handling(const struct crowd *crowd, int capacity) {
    struct handling *handling = memory_allocate_dirty(crowd->memory, (size_t)capacity, sizeof *handling);
    for (int row = 0; handling && crowd->handling && row < crowd->count; row++)
        if (body_is(crowd, row, BODY_HANDLED))
            handling[body_unit(crowd, row)] = crowd->handling[body_unit(crowd, row)];
    return handling;
}

static bool reserve_units(struct crowd *crowd, int needed) {
    int old = crowd->unit_capacity, capacity = max_int(needed, old + old / 2);
    if (needed <= old)
        return true;
    int *rows = memory_allocate_dirty(crowd->memory, (size_t)capacity, sizeof *rows);
    struct handling *handling = rows && crowd->handling ? copy_handling(crowd, capacity) : NULL;
    if (!rows || (crowd->handling && !handling)) {
        memory_free(crowd->memory, rows);
        return false;
    }
    for (int unit = 0; unit < capacity; unit++)
        rows[unit] = unit < old ? crowd->row_of_unit[unit] : NOBODY;
    memory_free(crowd->memory, crowd->row_of_unit);
    memory_free(crowd->memory, crowd->handling);
    crowd->row_of_unit = rows;
    crowd->handling = handling;
    crowd->unit_capacity = capacity;
    return true;
}

bool crowd_reserve_handling(struct crowd *crowd) {
    if (!crowd->handling)
        crowd->handling = copy_handling(crowd, crowd->unit_capacity);
    return crowd->handling != NULL;
}

bool crowd_reserve(struct crowd *crowd, int rows, int unit_limit) {
    if (!reserve_rows(crowd, max_int(crowd->count + rows, 1)) || !reserve_units(crowd, unit_limit))
        return false;
    int strips = min_int(crowd->capacity, LAYER_COUNT * crowd->strips_high),
        blocks = crowd->capacity / BLOCK_ROWS + strips;
    return array_reserve(crowd->memory, &crowd->newcomers, crowd->capacity / NEWCOMERS_IN_RUN + 1) &&
           array_reserve(crowd->memory, &crowd->bands, strips) &&
           array_reserve(crowd->memory, &crowd->blocks, blocks);
}

void crowd_extend_layer(struct crowd *crowd, int layer, float extent) {
    if (extent <= crowd->extent[layer])
        return;
    crowd->extent[layer] = extent;
    for (; crowd->strip_count < (layer + 1) * crowd->strips_high; crowd->strip_count++)
        crowd->strips[crowd->strip_count + 1].row = crowd->sorted_count;
    strips_number_blocks(crowd);
}

void crowd_wake(struct crowd *crowd, int row, int set, int clear) {
    body_change_flags(crowd, row, set | BODY_RESTLESS, clear | BODY_STEADY);
    if (row < crowd->sorted_count)
        crowd->strips[strip_of_key(crowd->bodies.key[row])].restless = true;
}

static int32_t usual_value(enum optional_column column) {
    return column == COLUMN_PRESENCE ? USUAL_PRESENCE : 0;
}

static void use_column(struct crowd *crowd, enum optional_column column) {
    int32_t *values = crowd->bodies.columns[column];
    for (int row = -PADDING;
         !crowd_uses(crowd, (int)column) && crowd->capacity > 0 && row < crowd->count + PADDING; row++)
        values[row] = usual_value(column);
    crowd->columns_in_use |= 1u << column;
}

void crowd_set_optional(struct crowd *crowd, enum optional_column column, int row, int32_t value) {
    if (!crowd_uses(crowd, (int)column) && value == usual_value(column))
        return;
    use_column(crowd, column);
    crowd->rearranged |= column == COLUMN_PRESENCE;
    ((int32_t *)crowd->bodies.columns[column])[row] = value;
}

void crowd_use_levels(struct crowd *crowd) {
    use_column(crowd, COLUMN_PRESENCE);
    use_column(crowd, COLUMN_FOOTING);
}

void crowd_set_gates(struct crowd *crowd, int row, int gates) {
    use_column(crowd, COLUMN_FOOTING);
    struct footing footing = body_footing(crowd, row);
    footing.gates = (uint8_t)gates;
    crowd->bodies.footing[row] = footing_pack(footing) | (crowd->bodies.footing[row] & FOOTING_ON_APRON);
}

void crowd_set_presence(struct crowd *crowd, int row, bool ghost) {
    crowd_set_optional(crowd, COLUMN_PRESENCE, row, ghost ? 0 : walker_levels(crowd, row));
}

// Whether it is on an apron is left for the next step to find.
static void set_footing(struct crowd *crowd, int row, struct footing footing) {
    crowd_set_optional(crowd, COLUMN_FOOTING, row, footing_pack(footing));
    if (body_is_solid(crowd, row))
        crowd_set_presence(crowd, row, false);
}

void crowd_set_stride(struct crowd *crowd, int row, float stride) {
    float radius = crowd->bodies.radius[row];
    int layer = body_layer(radius, stride, body_is(crowd, row, BODY_FLYING));
    crowd_extend_layer(crowd, layer, body_extent(radius, stride));
    crowd->bodies.stride[row] = stride;
    crowd_wake(crowd, row, layer << BODY_LAYER_SHIFT, BODY_LAYER);
}

static int append_row(struct crowd *crowd, int unit) {
    crowd->bodies.key[crowd->count + BLOCK_ROWS] = KEY_UNSORTED;
    newcomers_add(crowd, crowd->count);
    return crowd->row_of_unit[unit] = crowd->count++;
}

static void put(struct crowd *crowd, int row, throng_vec2 position) {
    struct bodies *bodies = &crowd->bodies;
    crowd->rearranged = true;
    bodies->key[row] = KEY_UNSORTED;
    bodies->x[row] = bodies->last_x[row] =
        clamp_float(position.x, MAP_MARGIN, (float)crowd->terrain->width - MAP_MARGIN);
    bodies->y[row] = bodies->last_y[row] =
        clamp_float(position.y, MAP_MARGIN, (float)crowd->terrain->height - MAP_MARGIN);
    newcomers_note(crowd, row);
}

static void set_flocking(struct crowd *crowd, int row, throng_flocking flocking) {
    crowd_set_optional(crowd, COLUMN_FLOCKING, row,
                       flocking.separation | flocking.alignment << 8 | flocking.cohesion << 16);
}

void crowd_add(struct crowd *crowd, int unit, const struct body_def *def, throng_vec2 position,
               throng_vec2 facing) {
    struct bodies *bodies = &crowd->bodies;
    int row = append_row(crowd, unit);
    bool handled = def->acceleration > 0.0f || def->turn_rate > 0.0f;
    put(crowd, row, position);
    bodies->unit[row] = unit;
    bodies->flags[row] = def->side | (def->flying ? BODY_FLYING : 0) | (handled ? BODY_HANDLED : 0);
    bodies->priority[row] = INT32_MAX;
    bodies->blocker[row] = NOBODY;
    bodies->remaining[row] = 0.0f;
    bodies->radius[row] = def->radius;
    bodies->mass[row] = def->mass;
    body_set_velocity(crowd, row, vec(0.0f, 0.0f));
    body_set_course(crowd, row, facing, 0.0f);
    set_flocking(crowd, row, def->flocking);
    crowd_set_stride(crowd, row, def->stride);
    crowd_set_optional(crowd, COLUMN_FOOTING, row, footing_pack(def->footing));
    crowd_set_presence(crowd, row, def->ghost);
    crowd_set_optional(crowd, COLUMN_LOOK, row, 0);
    if (handled)
        crowd->handling[unit] = (struct handling){def->acceleration, def->turn_rate, .facing = facing};
}

static void vacate(struct crowd *crowd, int row) {
    struct bodies *bodies = &crowd->bodies;
    bodies->x[row] = bodies->y[row] = bodies->last_x[row] = bodies->last_y[row] = NOWHERE;
    bodies->pace[row] = 0.0f;
    body_set_velocity(crowd, row, vec(0.0f, 0.0f));
    crowd_wake(crowd, row, BODY_GONE | BODY_HOLDING, ~BODY_LAYER);
}

void crowd_remove(struct crowd *crowd, int unit) {
    vacate(crowd, crowd->row_of_unit[unit]);
    crowd->row_of_unit[unit] = NOBODY;
}

void crowd_teleport(struct crowd *crowd, int unit, throng_vec2 position, int level) {
    int old = crowd->row_of_unit[unit], row = old;
    if (old < crowd->sorted_count) {
        row = append_row(crowd, unit);
        for (int column = 0; column < COLUMN_COUNT; column++) {
            int32_t *words = crowd->bodies.columns[column];
            if (crowd_uses(crowd, column))
                memcpy(words + row, words + old, sizeof *words);
        }
        vacate(crowd, old);
    }
    put(crowd, row, position);
    set_footing(crowd, row, on_level(body_footing(crowd, row), level));
    crowd_wake(crowd, row, 0, 0);
}

void crowd_redefine(struct crowd *crowd, int unit, const struct body_def *def) {
    int row = row_of(crowd, unit);
    struct body_motion motion = crowd_body_motion(crowd, row);
    motion.facing = body_facing(crowd, row);
    if (def->radius != body_radius(crowd, row) || def->flying != body_is(crowd, row, BODY_FLYING) ||
        !is_same_footing(def->footing, body_footing(crowd, row))) {
        crowd_teleport(crowd, unit, motion.position, def->footing.level);
        set_footing(crowd, row_of(crowd, unit), def->footing);
    }
    row = row_of(crowd, unit);
    bool handled = def->acceleration > 0.0f || def->turn_rate > 0.0f;
    crowd->rearranged = true;
    crowd->bodies.radius[row] = def->radius;
    crowd->bodies.mass[row] = def->mass;
    if (handled)
        crowd->handling[unit] = (struct handling){def->acceleration, def->turn_rate, .facing = motion.facing};
    body_change_flags(crowd, row, def->side | (def->flying ? BODY_FLYING : 0) | (handled ? BODY_HANDLED : 0),
                      BODY_TEAM | BODY_FLYING | BODY_HANDLED | BODY_TURNING);
    crowd_set_stride(crowd, row, def->stride);
    if (!body_is_hidden(crowd, row))
        crowd_set_presence(crowd, row, def->ghost);
    set_flocking(crowd, row, def->flocking);
    crowd_set_motion(crowd, row, &motion, body_pace(crowd, row));
}

struct body_motion crowd_body_motion(const struct crowd *crowd, int row) {
    struct handling handling = body_is(crowd, row, BODY_HANDLED)
                                   ? crowd->handling[body_unit(crowd, row)]
                                   : (struct handling){.facing = body_heading(crowd, row)};
    return (struct body_motion){body_position(crowd, row), body_previous(crowd, row),
                                body_velocity(crowd, row), body_heading(crowd, row),
                                handling.facing,           handling.knock};
}

void crowd_set_motion(struct crowd *crowd, int row, const struct body_motion *motion, float pace) {
    crowd->bodies.last_x[row] = motion->previous.x;
    crowd->bodies.last_y[row] = motion->previous.y;
    body_set_velocity(crowd, row, motion->velocity);
    body_set_course(crowd, row, motion->heading, pace);
    if (!vec_equal(motion->knock, vec(0.0f, 0.0f)))
        crowd_knock(crowd, row, motion->knock);
    if (body_is(crowd, row, BODY_HANDLED))
        crowd->handling[body_unit(crowd, row)].facing = motion->facing;
}

void crowd_knock(struct crowd *crowd, int row, throng_vec2 velocity) {
    struct handling *handling = &crowd->handling[crowd->bodies.unit[row]];
    if (!body_is(crowd, row, BODY_HANDLED))
        *handling = (struct handling){.facing = body_heading(crowd, row)};
    handling->knock =
        vec_limit(vec_add(handling->knock, velocity), THRONG_MAX_SPEED / (float)crowd->tick_rate);
    // Guidance keeps it awake while the knock fades, even if a wall keeps it from moving.
    crowd_wake(crowd, row, BODY_HANDLED | (body_is(crowd, row, BODY_GUIDED) ? 0 : BODY_GUIDED | BODY_WAIT),
               0);
}
