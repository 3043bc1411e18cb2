// Reading a field, in three ways from the quickest to the most careful. Where the values are nearly a
// plane, its slope is the answer. Elsewhere it is the upwind slope at each of the four nodes round a
// point, blended by nearness. The rest is for the few samples beside a wall, on a ridge between two
// ways, at the goal or off the lattice.
#include "flow/goals.h"
#include "flow/tiles.h"
#include "flow/tuning.h"
#include "terrain/regions.h"

enum {
    CORNERS = 4, // corner i is i % 2 columns and i / 2 rows from the first
    PATCH = 4,   // nodes each way: the corners and their neighbours
};

// A value for each corner. The compiler maps these to whatever vectors the baseline CPU has.
typedef float quad __attribute__((vector_size(CORNERS * sizeof(float))));

struct corners {
    quad values, weights;
    quad across, down; // downhill
};

// The nodes round the corners: node (x, y) of the patch is at rows[y][halves[x]][columns[x]].
struct patch {
    const float *rows[PATCH][2];
    unsigned halves[PATCH], columns[PATCH];
};

// One field, as one reader sees it.
struct source {
    const struct flow *flow;
    const struct field *field;
    struct flow_reader *reader;
};

static const struct interior *interior_of_hollow(const struct source *source, const struct tile *tile) {
    struct flow_reader *reader = source->reader;
    int slot = tile->row % 2 * 2 + tile->column % 2;
    if (reader->tiles[slot] != tile)
        tile_work_out(source->flow, source->field, tile, &reader->interiors[slot]);
    reader->tiles[slot] = tile;
    reader->met_hollow = true;
    return &reader->interiors[slot];
}

// The tile may be null.
static inline const struct interior *interior_of(const struct source *source, const struct tile *tile) {
    if (tile && tile->interior)
        return tile->interior;
    return tile && !tile->blank ? interior_of_hollow(source, tile) : &source->flow->pool.blank;
}

// The fall towards the lower of two neighbours, if that is downhill.
static inline quad upwind_slope(quad before, quad own, quad after) {
    typedef int32_t mask __attribute__((vector_size(sizeof(quad))));
    mask backwards = before < after;
    quad fall = own - (quad)(((mask)before & backwards) | ((mask)after & ~backwards));
    return (quad)(((mask)fall & (fall > 0.0f)) ^ (backwards & INT32_MIN));
}

static inline struct corners corners_from(quad own, const quad beside[SIDE_COUNT], throng_vec2 within) {
    quad columns = {1.0f - within.x, within.x, 1.0f - within.x, within.x};
    quad rows = {1.0f - within.y, 1.0f - within.y, within.y, within.y};
    return (struct corners){own, columns * rows, upwind_slope(beside[SIDE_LEFT], own, beside[SIDE_RIGHT]),
                            upwind_slope(beside[SIDE_TOP], own, beside[SIDE_BOTTOM])};
}

static inline quad square_in_tile(const float *first) {
    return (quad){first[0], first[1], first[CHUNK_SIDE], first[CHUNK_SIDE + 1]};
}

// For a patch that lies in one tile. `first` is the first corner's value.
static inline struct corners read_in_tile(const float *first, throng_vec2 within) {
    quad beside[] = {square_in_tile(first - 1), square_in_tile(first + 1), square_in_tile(first - CHUNK_SIDE),
                     square_in_tile(first + CHUNK_SIDE)};
    return corners_from(square_in_tile(first), beside, within);
}

static inline float in_patch(const struct patch *patch, int x, int y) {
    return patch->rows[y][patch->halves[x]][patch->columns[x]];
}

static inline quad square_in_patch(const struct patch *patch, int x, int y) {
    return (quad){in_patch(patch, x, y), in_patch(patch, x + 1, y), in_patch(patch, x, y + 1),
                  in_patch(patch, x + 1, y + 1)};
}

// For a patch in up to four tiles. (x, y) is the first corner, at most one node off the map.
__attribute__((always_inline)) static inline struct corners read_anywhere(const struct source *source, int x,
                                                                          int y, throng_vec2 within) {
    // Counting from one chunk before the map keeps the divisions exact.
    unsigned left = (unsigned)(x - 1 + CHUNK_SIDE), top = (unsigned)(y - 1 + CHUNK_SIDE);
    const float *tiles[2][2];
    for (unsigned i = 0; i < CORNERS; i++) {
        const struct tile *tile =
            field_tile_or_null(source->field, (int)((left + i % 2 * (PATCH - 1)) / CHUNK_SIDE) - 1,
                               (int)((top + i / 2 * (PATCH - 1)) / CHUNK_SIDE) - 1);
        tiles[i / 2][i % 2] = interior_of(source, tile)->values;
    }
    struct patch patch;
    for (unsigned i = 0; i < PATCH; i++) {
        unsigned column = left % CHUNK_SIDE + i, row = top % CHUNK_SIDE + i;
        patch.halves[i] = column / CHUNK_SIDE;
        patch.columns[i] = column % CHUNK_SIDE;
        patch.rows[i][0] = tiles[row / CHUNK_SIDE][0] + row % CHUNK_SIDE * CHUNK_SIDE;
        patch.rows[i][1] = tiles[row / CHUNK_SIDE][1] + row % CHUNK_SIDE * CHUNK_SIDE;
    }
    quad beside[] = {square_in_patch(&patch, 0, 1), square_in_patch(&patch, 2, 1),
                     square_in_patch(&patch, 1, 0), square_in_patch(&patch, 1, 2)};
    return corners_from(square_in_patch(&patch, 1, 1), beside, within);
}

static inline float blend(quad weights, quad values) {
    quad parts = weights * values;
    parts += (quad){parts[2], parts[3], parts[0], parts[1]};
    return parts[0] + parts[1];
}

static throng_vec2 corner_offset(int corner) {
    return vec((float)(corner & 1), (float)(corner >> 1));
}

static throng_vec2 corner_direction(const struct corners *corners, int corner) {
    return vec_unit_or(vec(corners->across[corner], corners->down[corner]), vec(0.0f, 0.0f));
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
static void sample_near_node(const struct source *source, throng_vec2 point, int x, int y,
                             struct flow_sample *sample) {
    const struct field *field = source->field;
    throng_vec2 offset = vec_sub(point, node_position(field->key.size_class, x, y));
    int own = (offset.x < 0.0f) + 2 * (offset.y < 0.0f);
    throng_vec2 within =
        nearest_in_area(vec_add(offset, corner_offset(own)), (throng_area){0.0f, 0.0f, 1.0f, 1.0f});
    struct corners corners = read_anywhere(source, x - own % 2, y - own / 2, within);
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

static enum flow_reading unless_outdated(const struct field *field, const struct tile *tile, int x, int y,
                                         enum flow_reading usual) {
    bool uncounted = field->replanning && !node_set_has(tile_asked(field, tile), cell_in_chunk(x, y));
    return uncounted || tile->near_deferred ? FLOW_OUTDATED : usual;
}

// Kept apart, so that the quicker ways need not save registers for it.
__attribute__((noinline)) static enum flow_reading
sample_with_care(const struct source *source, throng_vec2 point, struct flow_sample *sample) {
    const struct field *field = source->field;
    int x, y;
    const struct tile *tile = node_near(field->terrain, field->key.size_class, point, &x, &y)
                                  ? field_tile(field, x / CHUNK_SIDE, y / CHUNK_SIDE)
                                  : NULL;
    if (tile && interior_of(source, tile)->values[cell_in_chunk(x, y)] < FLOW_FAR) {
        sample_near_node(source, point, x, y, sample);
        return unless_outdated(field, tile, x, y, FLOW_READY);
    }
    if (tile && tile->in_corridor && (field->queued > 0 || tile->dirty)) {
        head_for(point, tile->aim, tile->rest, sample);
        return unless_outdated(field, tile, x, y, FLOW_PENDING);
    }
    head_for(point, goals_nearest_point(field, point), 0.0f, sample);
    return FLOW_UNCOVERED;
}

// `first` is the value at the first corner of one of a tile's planes.
static inline bool sample_plane(const float *first, throng_vec2 within, struct flow_sample *sample) {
    const float least_slope = 0.5f; // less only on the level ground inside a goal
    float across = first[1] - first[0], down = first[CHUNK_SIDE] - first[0];
    float twist = first[CHUNK_SIDE + 1] - first[CHUNK_SIDE] - across;
    throng_vec2 rise = vec(across + twist * within.y, down + twist * within.x);
    float slope = vec_length(rise);
    if (slope < least_slope)
        return false;
    *sample = (struct flow_sample){vec(-rise.x / slope, -rise.y / slope),
                                   first[0] + across * within.x + rise.y * within.y};
    return true;
}

// (x, y) is the first corner, in `tile`.
static inline bool sample_blend(const struct source *source, const struct tile *tile, int x, int y,
                                throng_vec2 within, struct flow_sample *sample) {
    bool inside = (unsigned)(x - 1) % CHUNK_SIDE <= CHUNK_SIDE - PATCH &&
                  (unsigned)(y - 1) % CHUNK_SIDE <= CHUNK_SIDE - PATCH;
    struct corners corners =
        inside ? read_in_tile(interior_of(source, tile)->values + cell_in_chunk(x, y), within)
               : read_anywhere(source, x, y, within);
    throng_vec2 slope = vec(blend(corners.weights, corners.across), blend(corners.weights, corners.down));
    quad steepness = corners.across * corners.across + corners.down * corners.down;
    float squared = vec_dot(slope, slope), mean_squared = blend(corners.weights, steepness);
    // A wall or a blocker at a corner shows as a cliff there, or as no slope and no value.
    float remaining = blend(corners.weights, corners.values);
    if (squared <= AGREEMENT * mean_squared || mean_squared > square(0.25f * BLOCKER_WEIGHT) ||
        blend((quad){1.0f, 1.0f, 1.0f, 1.0f}, corners.values) >= FLOW_FAR)
        return false;
    *sample = (struct flow_sample){vec_scale(slope, 1.0f / sqrtf(squared)), remaining};
    return true;
}

// A point among the nodes: the first of the four round it, and how far it lies beyond that one.
struct place {
    int x, y;
    throng_vec2 within;
    const struct tile *tile; // of that node; may be null
};

static inline struct place place_of(const struct field *field, throng_vec2 point) {
    throng_vec2 offset = vec_sub(point, node_position(field->key.size_class, 0, 0));
    int x = (int)offset.x, y = (int)offset.y;
    bool on_map = offset.x >= 0.0f && offset.y >= 0.0f && terrain_has_cell(field->terrain, x, y);
    return (struct place){x, y, vec(offset.x - (float)x, offset.y - (float)y),
                          on_map ? field_tile(field, x / CHUNK_SIDE, y / CHUNK_SIDE) : NULL};
}

static inline bool sample_if_plane(const struct field *field, struct place place,
                                   const struct interior *interior, struct flow_sample *sample) {
    int cell = cell_in_chunk(place.x, place.y);
    return node_set_has(&interior->planes, cell) && !field->replanning && !place.tile->near_deferred &&
           sample_plane(interior->values + cell, place.within, sample);
}

enum flow_reading flow_read(const struct flow *flow, struct flow_reader *reader, int field, throng_vec2 point,
                            struct flow_sample *sample) {
    const struct source source = {flow, flow->fields.items[field], reader};
    struct place place = place_of(source.field, point);
    if (!place.tile || place.tile->blank)
        return sample_with_care(&source, point, sample);
    if (sample_if_plane(source.field, place, interior_of(&source, place.tile), sample))
        return FLOW_READY;
    if (!sample_blend(&source, place.tile, place.x, place.y, place.within, sample))
        return sample_with_care(&source, point, sample);
    int x = place.x + (place.within.x >= 0.5f), y = place.y + (place.within.y >= 0.5f);
    return unless_outdated(source.field, field_tile(source.field, x / CHUNK_SIDE, y / CHUNK_SIDE), x, y,
                           FLOW_READY);
}

float flow_read_node(const struct flow *flow, struct flow_reader *reader, int field, int x, int y) {
    const struct source source = {flow, flow->fields.items[field], reader};
    if (!terrain_has_cell(source.field->terrain, x, y))
        return FLOW_FAR;
    return interior_of(&source, field_tile(source.field, x / CHUNK_SIDE, y / CHUNK_SIDE))
        ->values[cell_in_chunk(x, y)];
}

void flow_fetch_ahead(const struct flow *flow, int field, throng_vec2 point) {
    struct place place = place_of(flow->fields.items[field], point);
    const struct interior *interior = place.tile ? place.tile->interior : NULL;
    if (!interior)
        return;
    for (int y = place.y - 1; y < place.y - 1 + PATCH; y++)
        __builtin_prefetch(interior->values + cell_in_chunk(0, y));
    __builtin_prefetch(&interior->planes);
}
