// Reading a field: the upwind direction at each of the four nodes round a point, blended by nearness.
// Nearly every sample ends there. The rest of this file is for the few beside a wall, on a ridge
// between two ways, at the goal or off the lattice.
#include "flow/goals.h"
#include "flow/insides.h"
#include "terrain/regions.h"

enum {
    CORNERS = 4, // corner i is i % 2 columns and i / 2 rows from the first
    PATCH = 4,   // nodes each way: the corners and their neighbours
};

static const float AGREEMENT = 0.93f; // the squared length of a blend of directions some 30 degrees apart
static const float RIDGE = 0.4f;      // how much two corners' directions must part to be different ways
static const float WALL_HUG = 0.15f;  // cells of gap at which a body starts to turn round a corner

struct corners {
    float values[CORNERS], weights[CORNERS];
    float across[CORNERS], down[CORNERS]; // a direction of length 1, or none
};

// The slope towards the lower of two neighbours, if that is downhill.
static inline float upwind_slope(float before, float own, float after) {
    float fall = max_float(own - min_float(before, after), 0.0f);
    return before < after ? -fall : fall;
}

// `first` is the first corner's value, among rows `stride` apart.
static inline void read_corners(const float *first, int stride, throng_vec2 within, struct corners *corners) {
    const float *second = first + stride;
    float own[] = {first[0], first[1], second[0], second[1]};
    float left[] = {first[-1], first[0], second[-1], second[0]},
          right[] = {first[1], first[2], second[1], second[2]};
    float above[] = {first[-stride], first[1 - stride], first[0], first[1]};
    float below[] = {second[0], second[1], second[stride], second[stride + 1]};
    float column_shares[] = {1.0f - within.x, within.x, 1.0f - within.x, within.x};
    float row_shares[] = {1.0f - within.y, 1.0f - within.y, within.y, within.y};
#pragma GCC unroll 1
    for (int i = 0; i < CORNERS; i++) {
        float across = upwind_slope(left[i], own[i], right[i]),
              down = upwind_slope(above[i], own[i], below[i]);
        float scale = 1.0f / sqrtf(across * across + down * down + 1e-12f);
        corners->values[i] = own[i];
        corners->weights[i] = column_shares[i] * row_shares[i];
        corners->across[i] = across * scale;
        corners->down[i] = down * scale;
    }
}

static inline float blend(const float weights[CORNERS], const float values[CORNERS]) {
    return (weights[0] * values[0] + weights[2] * values[2]) +
           (weights[1] * values[1] + weights[3] * values[3]);
}

// Copies the nodes from (x, y) on, which lie in up to four tiles.
static void gather_patch(const struct field *field, int x, int y, float patch[PATCH * PATCH]) {
    // Counting from one chunk before the map keeps the divisions exact.
    unsigned left = (unsigned)(x + CHUNK_SIDE), top = (unsigned)(y + CHUNK_SIDE);
    const struct tile *tiles[2][2];
    for (unsigned i = 0; i < CORNERS; i++)
        tiles[i / 2][i % 2] = field_tile_or_null(field, (int)((left + i % 2 * (PATCH - 1)) / CHUNK_SIDE) - 1,
                                                 (int)((top + i / 2 * (PATCH - 1)) / CHUNK_SIDE) - 1);
    for (unsigned down = 0; down < PATCH; down++) {
        for (unsigned across = 0; across < PATCH; across++) {
            unsigned column = left % CHUNK_SIDE + across, row = top % CHUNK_SIDE + down;
            const struct tile *tile = tiles[row / CHUNK_SIDE][column / CHUNK_SIDE];
            patch[down * PATCH + across] =
                tile ? tile->values[row % CHUNK_SIDE * CHUNK_SIDE + column % CHUNK_SIDE] : FLOW_FAR;
        }
    }
}

static void read_corners_at(const struct field *field, int x, int y, throng_vec2 within,
                            struct corners *corners) {
    float patch[PATCH * PATCH];
    gather_patch(field, x - 1, y - 1, patch);
    read_corners(patch + PATCH + 1, PATCH, within, corners);
}

static throng_vec2 corner_offset(int corner) {
    return vec((float)(corner & 1), (float)(corner >> 1));
}

static throng_vec2 corner_direction(const struct corners *corners, int corner) {
    return vec(corners->across[corner], corners->down[corner]);
}

static void head_for(throng_vec2 point, throng_vec2 target, float beyond, struct flow_sample *sample) {
    *sample = (struct flow_sample){vec_unit_or(vec_sub(target, point), vec(1.0f, 0.0f)),
                                   vec_distance(point, target) + beyond};
}

static bool is_usable(const struct corners *corners, int own, int corner) {
    return corners->values[corner] < corners->values[own] + 0.5f * BLOCKER_WEIGHT;
}

// Blends the corners that are joined to `own` and go its way. A wall's corner pushes away from itself.
static throng_vec2 blend_with_care(const struct corners *corners, int own, throng_vec2 within) {
    throng_vec2 sum = vec(0.0f, 0.0f), way = corner_direction(corners, own);
    bool pinched = !is_usable(corners, own, own ^ 1) && !is_usable(corners, own, own ^ 2);
    for (int corner = 0; corner < CORNERS; corner++) {
        throng_vec2 apart = vec_sub(corner_offset(corner), corner_offset(own)),
                    direction = corner_direction(corners, corner);
        if (!is_usable(corners, own, corner) || (pinched && corner != own))
            direction = vec_unit_or(vec_sub(within, corner_offset(corner)), way);
        else if (vec_dot(vec_sub(direction, way), apart) > RIDGE)
            direction = way;
        sum = vec_add_scaled(sum, direction, corners->weights[corner]);
    }
    return vec_unit_or(sum, way);
}

// With one node of four missing, a wall's corner juts into the patch. A body slides round it.
static throng_vec2 skirt_corner(const struct field *field, const struct corners *corners, throng_vec2 within,
                                throng_vec2 direction) {
    int missing = -1, missing_count = 0;
    for (int corner = 0; corner < CORNERS; corner++) {
        if (corners->values[corner] == FLOW_FAR) {
            missing = corner;
            missing_count++;
        }
    }
    if (missing_count != 1)
        return direction;
    float radius = 0.5f * (float)field->key.size_class;
    throng_vec2 opposite = corner_offset(missing ^ 3);
    throng_vec2 to_wall =
        vec_sub(vec_add_scaled(opposite, vec_sub(corner_offset(missing), opposite), radius), within);
    throng_vec2 inwards = vec_unit_or(to_wall, direction);
    float nearness = clamp_float(1.0f - (vec_length(to_wall) - radius) / WALL_HUG, 0.0f, 1.0f);
    return vec_unit_or(
        vec_add_scaled(direction, inwards, -nearness * max_float(vec_dot(direction, inwards), 0.0f)),
        direction);
}

static float blend_values(const struct corners *corners, int own) {
    float sum = 0.0f, weight = 0.0f;
    for (int corner = 0; corner < CORNERS; corner++) {
        if (is_usable(corners, own, corner) &&
            (corner != (own ^ 3) || is_usable(corners, own, own ^ 1) || is_usable(corners, own, own ^ 2))) {
            sum += corners->weights[corner] * corners->values[corner];
            weight += corners->weights[corner];
        }
    }
    return weight > 0.0f ? sum / weight : corners->values[own];
}

// For a point whose own node, (x, y), has a value.
static void sample_near_node(const struct field *field, throng_vec2 point, int x, int y,
                             struct flow_sample *sample) {
    throng_vec2 offset = vec_sub(point, node_position(field->key.size_class, x, y));
    int own = (offset.x < 0.0f) + 2 * (offset.y < 0.0f);
    throng_vec2 within =
        nearest_in_area(vec_add(offset, corner_offset(own)), (throng_area){0.0f, 0.0f, 1.0f, 1.0f});
    struct corners corners;
    read_corners_at(field, x - own % 2, y - own / 2, within, &corners);
    throng_vec2 way = corner_direction(&corners, own);
    if (vec_dot(way, way) < 0.5f) {
        head_for(point, goals_nearest_point(field, point), 0.0f, sample);
    } else if (max_float(fabsf(offset.x), fabsf(offset.y)) > 1.0f) {
        head_for(offset, way, corners.values[own] - 1.0f, sample);
    } else {
        sample->direction = skirt_corner(field, &corners, within, blend_with_care(&corners, own, within));
        sample->remaining = blend_values(&corners, own);
    }
}

static enum flow_reading during_census(const struct field *field, const struct tile *tile, int x, int y,
                                       enum flow_reading reading) {
    return field->in_census && !node_set_has(&tile->asked, cell_in_chunk(x, y)) ? FLOW_OUTDATED : reading;
}

static enum flow_reading sample_with_care(const struct field *field, throng_vec2 point,
                                          struct flow_sample *sample) {
    int x, y;
    const struct tile *tile = node_near(field->terrain, field->key.size_class, point, &x, &y)
                                  ? field_tile(field, x / CHUNK_SIDE, y / CHUNK_SIDE)
                                  : NULL;
    if (tile && tile->values[cell_in_chunk(x, y)] < FLOW_FAR) {
        sample_near_node(field, point, x, y, sample);
        return during_census(field, tile, x, y, FLOW_READY);
    }
    if (tile && tile->in_corridor && (field->queued > 0 || tile->dirty)) {
        head_for(point, tile->aim, tile->rest, sample);
        return during_census(field, tile, x, y, FLOW_PENDING);
    }
    head_for(point, goals_nearest_point(field, point), 0.0f, sample);
    return FLOW_UNCOVERED;
}

// (x, y) is the first corner, on the map.
static inline bool sample_quickly(const struct field *field, int x, int y, throng_vec2 within,
                                  struct flow_sample *sample) {
    const struct tile *tile =
        field_tile(field, (int)((unsigned)x / CHUNK_SIDE), (int)((unsigned)y / CHUNK_SIDE));
    if (!tile || tile->blank)
        return false;
    struct corners corners;
    if ((unsigned)(x - 1) % CHUNK_SIDE <= CHUNK_SIDE - PATCH &&
        (unsigned)(y - 1) % CHUNK_SIDE <= CHUNK_SIDE - PATCH)
        read_corners(tile->values + cell_in_chunk(x, y), CHUNK_SIDE, within, &corners);
    else
        read_corners_at(field, x, y, within, &corners);
    const float *values = corners.values;
    throng_vec2 direction = vec(blend(corners.weights, corners.across), blend(corners.weights, corners.down));
    float agreement = vec_dot(direction, direction),
          spread = fabsf(values[0] - values[3]) + fabsf(values[1] - values[2]);
    if (agreement < AGREEMENT || spread > 0.5f * BLOCKER_WEIGHT || values[0] + values[1] >= FLOW_FAR)
        return false;
    *sample =
        (struct flow_sample){vec_scale(direction, 1.0f / sqrtf(agreement)), blend(corners.weights, values)};
    return true;
}

enum flow_reading flow_sample(const struct flow *flow, int field, throng_vec2 point,
                              struct flow_sample *sample) {
    const struct field *own = flow->fields.items[field];
    throng_vec2 place = vec_sub(point, node_position(own->key.size_class, 0, 0));
    int x = floor_to_int(place.x), y = floor_to_int(place.y);
    throng_vec2 within = vec_sub(place, vec((float)x, (float)y));
    if (!terrain_has_cell(own->terrain, x, y) || !sample_quickly(own, x, y, within, sample))
        return sample_with_care(own, point, sample);
    if (!own->in_census)
        return FLOW_READY;
    x += within.x >= 0.5f;
    y += within.y >= 0.5f;
    return during_census(own, field_tile(own, x / CHUNK_SIDE, y / CHUNK_SIDE), x, y, FLOW_READY);
}
