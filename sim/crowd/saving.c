// The crowd as bytes and as a digest, and the checks that make any bytes safe to step.
#include "base/hash.h"
#include "crowd/newcomers.h"
#include "crowd/strips.h"
#include "crowd/walls.h"

// Bounds that keep the arithmetic finite. They are no tighter than what commands allow.
static const float FASTEST_STRIDE = 100.0f * THRONG_MAX_SPEED;
static const float LEAST_MASS = 1e-4f, MOST_OF_ANYTHING = 1e7f, LONGEST_ROUTE = 1e30f;

// What a body will do next shows in these within a tick, so the other columns add cost and little else.
uint64_t crowd_digest(const struct crowd *crowd) {
    const struct bodies *bodies = &crowd->bodies;
    const void *columns[] = {bodies->unit,       bodies->flags,      bodies->x,         bodies->y,
                             bodies->velocity_x, bodies->velocity_y, bodies->heading_x, bodies->heading_y};
    uint64_t digest = 0;
    for (int i = 0; i < COUNT_OF(columns); i++)
        digest = hash_number(digest, hash_bytes(0, columns[i], (size_t)crowd->count * sizeof(int32_t)));
    return digest;
}

static bool is_direction(throng_vec2 vector) {
    return in_range(vec_dot(vector, vector), 0.99f, 1.01f);
}

static bool on_map(const struct terrain *terrain, throng_vec2 point) {
    return in_range(point.x, MAP_MARGIN, (float)terrain->width - MAP_MARGIN) &&
           in_range(point.y, MAP_MARGIN, (float)terrain->height - MAP_MARGIN);
}

bool body_motion_is_sound(const struct terrain *terrain, const struct body_motion *motion) {
    return on_map(terrain, motion->position) && on_map(terrain, motion->previous) &&
           vec_within(motion->velocity, 2.0f * FASTEST_STRIDE) && is_direction(motion->heading) &&
           is_direction(motion->facing) && vec_within(motion->knock, 2.0f * THRONG_MAX_SPEED);
}

static bool body_is_sound(const struct crowd *crowd, int row, int unit_limit) {
    const struct bodies *bodies = &crowd->bodies;
    int flags = bodies->flags[row], layer = (flags & BODY_LAYER) >> BODY_LAYER_SHIFT;
    bool in_ranges =
        crowd->extent[layer] > 0.0f && bodies->unit[row] >= 0 && bodies->unit[row] < unit_limit &&
        bodies->blocker[row] >= NOBODY && bodies->blocker[row] < unit_limit &&
        in_range(bodies->radius[row], THRONG_MIN_RADIUS, THRONG_MAX_RADIUS) &&
        in_range(bodies->mass[row], LEAST_MASS, MOST_OF_ANYTHING) &&
        in_range(bodies->stride[row], 0.0f, FASTEST_STRIDE) &&
        in_range(bodies->pace[row], 0.0f, FASTEST_STRIDE) &&
        in_range(bodies->remaining[row], 0.0f, LONGEST_ROUTE) && is_direction(body_heading(crowd, row)) &&
        vec_within(body_velocity(crowd, row), 2.0f * FASTEST_STRIDE);
    in_ranges = in_ranges && (!crowd_has_looks(crowd) || bodies->look[row] >= -unit_limit);
    in_ranges = in_ranges && footing_is_sound(crowd->terrain, body_footing(crowd, row));
    if (!(flags & BODY_GONE))
        return in_ranges && on_map(crowd->terrain, body_position(crowd, row)) &&
               on_map(crowd->terrain, body_previous(crowd, row));
    return in_ranges && (flags & ~BODY_LAYER) == (BODY_GONE | BODY_HOLDING | BODY_RESTLESS) &&
           bodies->pace[row] == 0.0f && vec_within(body_velocity(crowd, row), 0.0f) &&
           vec_equal(body_position(crowd, row), vec(NOWHERE, NOWHERE)) && body_stood_still(crowd, row);
}

static bool key_is_sound(const struct crowd *crowd, int row) {
    int32_t key = crowd->bodies.key[row];
    if (row >= crowd->sorted_count)
        return key == KEY_UNSORTED && body_is(crowd, row, BODY_RESTLESS);
    return key >= 0 && key >= crowd->bodies.key[row - 1] && strip_of_key(key) < crowd->strip_count &&
           crowd->extent[strip_of_key(key) / crowd->strips_high] > 0.0f &&
           (key & ((1 << KEY_X_BITS) - 1)) <= crowd->terrain->width * KEY_STEPS;
}

bool crowd_validate(const struct crowd *crowd, int unit_limit) {
    int unmatched = 0;
    for (int row = 0; row < crowd->count; row++) {
        if (!body_is_sound(crowd, row, unit_limit) || !key_is_sound(crowd, row))
            return false;
        if (body_is(crowd, row, BODY_GONE))
            continue;
        if (crowd->row_of_unit[crowd->bodies.unit[row]] != row)
            return false;
        unmatched++;
    }
    for (int unit = 0; unit < unit_limit; unit++)
        unmatched -= crowd->row_of_unit[unit] != NOBODY;
    return unmatched == 0;
}

static void archive_handling(struct crowd *crowd, struct archive *archive) {
    for (int row = 0; row < crowd->count && archive_ok(archive); row++) {
        if (!body_is(crowd, row, BODY_HANDLED))
            continue;
        if (archive->reading && !archive_allocated(archive, crowd_reserve_handling(crowd)))
            return;
        struct handling *handling = &crowd->handling[crowd->bodies.unit[row]];
        archive_float(archive, &handling->acceleration, 0.0f, MOST_OF_ANYTHING);
        archive_float(archive, &handling->turn_rate, 0.0f, MOST_OF_ANYTHING);
        archive_point(archive, &handling->facing);
        archive_point(archive, &handling->knock);
        archive_require(archive, is_direction(handling->facing) &&
                                     vec_within(handling->knock, 2.0f * THRONG_MAX_SPEED));
    }
}

static void link_read_rows(struct crowd *crowd, struct archive *archive, int unit_limit) {
    for (int row = 0; row < crowd->count; row++) {
        int unit = crowd->bodies.unit[row];
        if (unit >= 0 && unit < unit_limit && !body_is(crowd, row, BODY_GONE))
            crowd->row_of_unit[unit] = row;
    }
    for (int row = crowd->sorted_count; row < crowd->count; row++) {
        newcomers_add(crowd, row);
        newcomers_note(crowd, row);
    }
    crowd_pad_columns(crowd);
    if (archive_require(archive, crowd_validate(crowd, unit_limit)))
        strips_index(crowd);
}

void crowd_archive(struct crowd *crowd, struct archive *archive, int unit_limit) {
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        float extent = crowd->extent[layer];
        archive_float(archive, &extent, 0.0f, layer_limit(layer));
        if (archive->reading)
            crowd_extend_layer(crowd, layer, extent);
    }
    archive_bool(archive, &crowd->rearranged);
    int optional = archive_choice(archive, (int)(crowd->columns_in_use >> COMMON_COLUMNS),
                                  (1 << (COLUMN_COUNT - COMMON_COLUMNS)) - 1);
    if (archive->reading)
        crowd->columns_in_use |= (uint32_t)optional << COMMON_COLUMNS;
    int count = crowd->count;
    archive_count(archive, &count, INT32_MAX / 4, COMMON_COLUMNS * sizeof(int32_t));
    if (archive->reading) {
        if (!archive_allocated(archive, crowd_reserve(crowd, count, unit_limit)))
            return;
        crowd->count = count;
    }
    archive_int(archive, &crowd->sorted_count, 0, count);
    for (int column = 0; column < COLUMN_COUNT; column++)
        if (crowd_uses(crowd, column))
            archive_words(archive, crowd->bodies.columns[column], (size_t)count);
    if (archive->reading)
        link_read_rows(crowd, archive, unit_limit);
    archive_handling(crowd, archive);
}
