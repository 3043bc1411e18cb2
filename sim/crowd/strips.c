#include "crowd/strips.h"

#include "crowd/kernels.h"
#include "crowd/newcomers.h"
#include "crowd/tuning.h"

// The extent up to which a body is in each tier. Each doubles the strips that its own must search.
static const float TIER_EXTENT[SIZE_TIERS] = {0.6f, 1.6f, 3.6f, THRONG_MAX_RADIUS};

// Cells that contacts may have moved a body since its key was made, on top of its layer's extent.
static const float KEY_SLACK = 1.0f;

float layer_limit(int layer) {
    return TIER_EXTENT[layer % SIZE_TIERS];
}

float body_extent(float radius, float stride) {
    return min_float(radius + max_float(stride * LOOK_STRIDES - LOOK_DISTANCE, 0.0f), THRONG_MAX_RADIUS);
}

int body_layer(float radius, float stride, bool flying) {
    int tier = 0;
    while (body_extent(radius, stride) > TIER_EXTENT[tier])
        tier++;
    return tier + (flying ? SIZE_TIERS : 0);
}

int32_t body_key(const struct crowd *crowd, int row) {
    int layer = (crowd->bodies.flags[row] & BODY_LAYER) >> BODY_LAYER_SHIFT;
    int strip = layer * crowd->strips_high + (int)(crowd->bodies.y[row] / (float)STRIP_HEIGHT);
    return strip << KEY_X_BITS | (int)(crowd->bodies.x[row] * (float)KEY_STEPS);
}

static float reach_between(const float extent[LAYER_COUNT], int layer, int other) {
    return extent[layer] + extent[other] + LOOK_DISTANCE;
}

// Strips to either side that lie within a reach. The allowance keeps 0.6 + 0.6 + 0.8 at one strip.
static int strips_within(float reach) {
    return ceil_to_int((reach - 0.001f) / (float)STRIP_HEIGHT);
}

static int first_layer_beside(int layer) {
    return layer / SIZE_TIERS * SIZE_TIERS;
}

void strips_number_blocks(struct crowd *crowd) {
    int blocks = 0;
    for (struct strip *strip = crowd->strips; strip < crowd->strips + crowd->strip_count; strip++) {
        strip->block = blocks;
        blocks += (strip[1].row - strip->row + BLOCK_ROWS - 1) / BLOCK_ROWS;
    }
    crowd->strips[crowd->strip_count].block = blocks;
}

void strips_index(struct crowd *crowd) {
    int row = 0;
    for (int strip = 0; strip <= crowd->strip_count; strip++) {
        crowd->strips[strip] = (struct strip){.row = row};
        for (; row < crowd->sorted_count && strip_of_key(crowd->bodies.key[row]) == strip; row++)
            crowd->strips[strip].restless |= body_is(crowd, row, BODY_RESTLESS);
    }
    strips_number_blocks(crowd);
}

// The first row from `low` to `high` whose key is above `key`.
static int first_above(const int32_t *keys, int low, int high, int32_t key) {
    int count = high - low;
    for (; count > 1; count -= count / 2)
        low += keys[low + count / 2 - 1] <= key ? count / 2 : 0;
    return low + (count == 1 && keys[low] <= key);
}

void strips_list_sources(const struct crowd *crowd, int strip, float gap, struct sources *sources) {
    int layer = strip / crowd->strips_high, y = strip % crowd->strips_high;
    sources->count = 0;
    for (int other = first_layer_beside(layer); other < first_layer_beside(layer) + SIZE_TIERS; other++) {
        if (crowd->extent[other] == 0.0f)
            continue;
        float reach = crowd->extent[layer] + crowd->extent[other] + gap;
        int span = strips_within(reach), key_reach = ceil_to_int(reach * (float)KEY_STEPS) + 1;
        for (int other_y = max_int(y - span, 0); other_y <= min_int(y + span, crowd->strips_high - 1);
             other_y++) {
            int index = other * crowd->strips_high + other_y, shift = (index - strip) * (1 << KEY_X_BITS);
            const struct strip *source = &crowd->strips[index];
            if (source[1].row > source->row)
                sources->items[sources->count++] =
                    (struct source){source->row, source[1].row, shift - key_reach, shift + key_reach};
        }
    }
}

static bool any_restless(const struct crowd *crowd, int row, int end) {
    for (; row < end; row++)
        if (body_is(crowd, row, BODY_RESTLESS))
            return true;
    return false;
}

static bool is_near_restless(const struct crowd *crowd, const struct block *block,
                             const struct source *source) {
    const int32_t *keys = crowd->bodies.key;
    if (!crowd->strips[strip_of_key(keys[source->row])].restless)
        return false;
    int first = first_above(keys, source->row, source->end, keys[block->row] + source->key_low);
    return any_restless(
        crowd, first,
        first_above(keys, first, source->end, keys[block->row + block->count - 1] + source->key_high));
}

static void prepare_strip(struct crowd *crowd, int index) {
    const struct strip *strip = &crowd->strips[index];
    struct block *block = crowd->blocks.items + strip->block;
    struct sources sources;
    sources.count = 0;
    for (int row = strip->row; row < strip[1].row; row += BLOCK_ROWS, block++) {
        *block = (struct block){.row = row, .count = min_int(BLOCK_ROWS, strip[1].row - row)};
        block->active = any_restless(crowd, row, row + block->count);
        if (!block->active && sources.count == 0)
            strips_list_sources(crowd, index, LOOK_DISTANCE, &sources);
        for (int i = 0; !block->active && i < sources.count; i++)
            block->active = is_near_restless(crowd, block, &sources.items[i]);
    }
}

static void mark_live_round(struct crowd *crowd, int layer, int y) {
    for (int other = first_layer_beside(layer); other < first_layer_beside(layer) + SIZE_TIERS; other++) {
        int span =
            crowd->extent[other] > 0.0f ? strips_within(reach_between(crowd->extent, layer, other)) : -1;
        for (int other_y = max_int(y - span, 0); other_y <= min_int(y + span, crowd->strips_high - 1);
             other_y++)
            crowd->strips[other * crowd->strips_high + other_y].live = true;
    }
}

void crowd_plan_bands(struct crowd *crowd) {
    struct strip *strips = crowd->strips;
    for (int strip = 0; strip < crowd->strip_count; strip++)
        strips[strip].live = false;
    for (int strip = 0; strip < crowd->strip_count; strip++)
        if (strips[strip].restless)
            mark_live_round(crowd, strip / crowd->strips_high, strip % crowd->strips_high);
    crowd->bands.count = 0;
    int band_rows = max_int(BAND_ROWS, crowd->count / MOST_BANDS);
    for (int strip = 0, rows = band_rows; strip < crowd->strip_count; strip++) {
        strips[strip].live &= strips[strip + 1].row > strips[strip].row;
        if (!strips[strip].live)
            continue;
        if (rows >= band_rows && (strip % 2 == 0 || !strips[strip - 1].live)) {
            array_append(&crowd->bands, (struct band){.first_strip = strip});
            rows = 0;
        }
        rows += strips[strip + 1].row - strips[strip].row;
        crowd->bands.items[crowd->bands.count - 1].end_strip = strip + 1;
    }
}

struct run {
    struct crowd *crowd;
    const throng_settings *settings;
    struct pass_def def;
};

// The ground under a strip lies far apart in memory, so it is fetched while the strip before is worked on.
__attribute__((always_inline)) static inline void fetch_ground(const struct crowd *crowd, int index) {
    const struct terrain *terrain = crowd->terrain;
    int y = index % crowd->strips_high * STRIP_HEIGHT,
        next_row = y + 1 < terrain->height ? terrain->width : 0;
    const uint8_t *cells = terrain->clearance + y * terrain->width;
    for (int row = crowd->strips[index].row; row < crowd->strips[index + 1].row; row += 4) {
        int x = (crowd->bodies.key[row] & ((1 << KEY_X_BITS) - 1)) / KEY_STEPS;
        __builtin_prefetch(cells + min_int(x, terrain->width - 1));
        __builtin_prefetch(cells + min_int(x, terrain->width - 1) + next_row);
    }
}

static void run_band(void *context, int index) {
    const struct run *run = context;
    struct crowd *crowd = run->crowd;
    const struct band *band = &crowd->bands.items[index];
    struct sources sources;
    const struct pass pass = {crowd, run->settings, &sources, run->def.tick};
    for (int strip = band->first_strip; strip < band->end_strip; strip++) {
        if (!crowd->strips[strip].live)
            continue;
        if (run->def.prepare)
            prepare_strip(crowd, strip);
        if (run->def.moves && strip + 1 < band->end_strip && crowd->strips[strip + 1].live)
            fetch_ground(crowd, strip + 1);
        if (run->def.gap > 0.0f)
            strips_list_sources(crowd, strip, run->def.gap, &sources);
        for (int block = crowd->strips[strip].block; block < crowd->strips[strip + 1].block; block++)
            if (crowd->blocks.items[block].active)
                run->def.kernel(&pass, &crowd->blocks.items[block]);
    }
}

const struct parallel *crowd_threads(const struct crowd *crowd) {
    static const struct parallel alone = {.thread_count = 1};
    return crowd->count < FEWEST_BODIES_FOR_THREADS ? &alone : crowd->parallel;
}

void crowd_parallel_for(const struct crowd *crowd, int count, throng_task *task, void *context) {
    parallel_for_brief(crowd_threads(crowd), count, task, context);
}

void strips_run(struct crowd *crowd, const throng_settings *settings, struct pass_def def) {
    crowd_parallel_for(crowd, crowd->bands.count, run_band, &(struct run){crowd, settings, def});
}

static bool is_on(const struct crowd *crowd, int row, int levels) {
    return levels == THE_AIR || walker_levels(crowd, row) & levels;
}

static bool visit_layer(const struct crowd *crowd, throng_area area, int layer, int levels,
                        crowd_visitor *visit, void *context) {
    area = area_grow(area, 2.0f * crowd->extent[layer] + KEY_SLACK);
    float width = (float)crowd->terrain->width, last_strip = (float)(crowd->strips_high - 1);
    int left = (int)(clamp_float(area.x, 0.0f, width) * (float)KEY_STEPS);
    int right = (int)(clamp_float(area.x + area.width, 0.0f, width) * (float)KEY_STEPS);
    int top = (int)clamp_float(area.y / (float)STRIP_HEIGHT, 0.0f, last_strip);
    int bottom = (int)clamp_float((area.y + area.height) / (float)STRIP_HEIGHT, 0.0f, last_strip);
    for (int strip = layer * crowd->strips_high + top; strip <= layer * crowd->strips_high + bottom;
         strip++) {
        int origin = strip << KEY_X_BITS, end = crowd->strips[strip + 1].row;
        int row = first_above(crowd->bodies.key, crowd->strips[strip].row, end, origin + left - 1);
        for (; row < end && crowd->bodies.key[row] <= origin + right; row++)
            if (crowd->bodies.x[row] >= 0.0f && is_on(crowd, row, levels) && !visit(context, row))
                return false;
    }
    return true;
}

bool crowd_visit_sorted(const struct crowd *crowd, throng_area area, int levels, crowd_visitor *visit,
                        void *context) {
    int first_layer = levels == THE_AIR ? SIZE_TIERS : 0;
    for (int layer = first_layer; layer < first_layer + SIZE_TIERS; layer++)
        if (crowd->extent[layer] > 0.0f && !visit_layer(crowd, area, layer, levels, visit, context))
            return false;
    return true;
}

void crowd_visit(const struct crowd *crowd, throng_area area, int levels, crowd_visitor *visit,
                 void *context) {
    bool flying = levels == THE_AIR;
    if (!crowd_visit_sorted(crowd, area, levels, visit, context))
        return;
    area = area_grow(area, THRONG_MAX_RADIUS);
    for (int row = crowd->sorted_count; (row = newcomers_skip(crowd, area, row)) < crowd->count; row++) {
        throng_vec2 position = body_position(crowd, row);
        bool inside = in_range(position.x, area.x, area.x + area.width) &&
                      in_range(position.y, area.y, area.y + area.height);
        if (inside && position.x >= 0.0f && body_is(crowd, row, BODY_FLYING) == flying &&
            is_on(crowd, row, levels) && !visit(context, row))
            return;
    }
}
