#include "crowd/walls.h"

#include "crowd/levels.h"
#include "crowd/tuning.h"
#include "terrain/buildings.h"
#include "terrain/sight.h"

// The offset to a point from the nearest blocked ground within `reach`; longer than that if there is none.
static throng_vec2 offset_from_wall(const struct terrain *terrain, throng_vec2 point, float reach) {
    throng_vec2 nearest = vec(reach, reach);
    float least = vec_dot(nearest, nearest);
    int left = floor_to_int(point.x - reach), right = floor_to_int(point.x + reach);
    for (int y = floor_to_int(point.y - reach), bottom = floor_to_int(point.y + reach); y <= bottom; y++)
        for (int x = left; x <= right; x++) {
            if (!terrain_lacks_clearance(terrain, x, y))
                continue;
            throng_vec2 offset =
                vec_sub(point, nearest_in_area(point, (throng_area){(float)x, (float)y, 1.0f, 1.0f}));
            if (vec_dot(offset, offset) < least) {
                least = vec_dot(offset, offset);
                nearest = offset;
            }
        }
    return nearest;
}

// The deepest contact goes first, so the seams between the cells of a flat wall catch nothing.
bool walls_push_out(const struct terrain *terrain, throng_vec2 *centre, float radius) {
    for (int round = 0; round <= PUSH_ROUNDS; round++) {
        throng_vec2 offset = offset_from_wall(terrain, *centre, radius);
        if (vec_dot(offset, offset) >= square(radius - 0.5f * WALL_TOLERANCE))
            return true;
        float distance = vec_length(offset);
        if (distance == 0.0f)
            return false;
        *centre = vec_add_scaled(*centre, offset, radius / distance - 1.0f);
    }
    return false;
}

// Between two walls that close in, pushing out does not settle. A body that fits exactly gets in by
// lining up with the middle of its size class's lane.
static bool line_up(const struct terrain *terrain, throng_vec2 *centre, float radius, float furthest) {
    float half = 0.5f * (float)size_class_of(radius);
    throng_vec2 lane = vec((float)floor_to_int(centre->x - half + 0.5f) + half,
                           (float)floor_to_int(centre->y - half + 0.5f) + half);
    const throng_vec2 tries[] = {{lane.x, centre->y}, {centre->x, lane.y}};
    for (int i = 0; i < COUNT_OF(tries); i++)
        if (vec_distance(tries[i], *centre) <= furthest && terrain_disc_fits(terrain, tries[i], radius)) {
            *centre = tries[i];
            return true;
        }
    return false;
}

static throng_vec2 slide(const struct terrain *terrain, throng_vec2 from, throng_vec2 step, float radius) {
    float length = vec_length(step);
    int pieces = 1 + (int)(length / (PIECE * radius));
    throng_vec2 piece = vec_scale(step, 1.0f / (float)pieces);
    for (int i = 0; i < pieces; i++) {
        throng_vec2 next = vec_add(from, piece);
        if (!walls_push_out(terrain, &next, radius) &&
            !line_up(terrain, &next, radius, 0.5f * length / (float)pieces))
            break;
        from = next;
    }
    return from;
}

// A polygon's cells are a staircase. Routes lead round its steps, but a body that has none would catch in
// them, so it slides along a line just outside them instead.
static throng_vec2 glance_off_slant(const struct terrain *terrain, throng_vec2 from, throng_vec2 step,
                                    float radius) {
    struct slant slant =
        terrain_nearest_slant(terrain, from, radius + 2.0f * HALF_DIAGONAL + vec_length(step));
    float inwards = -vec_dot(step, slant.normal);
    float spare = slant.distance - radius - fabsf(slant.normal.x) - fabsf(slant.normal.y);
    if (slant.normal.x * slant.normal.y == 0.0f || inwards <= max_float(spare, 0.0f))
        return step;
    throng_vec2 glancing = vec_add_scaled(step, slant.normal, inwards - max_float(spare, -inwards));
    return terrain_disc_fits(terrain, vec_add(from, glancing), 0.5f * radius)
               ? vec_limit(glancing, vec_length(step))
               : step;
}

static bool has_no_route(const struct crowd *crowd, int row) {
    return body_is(crowd, row, BODY_DRIVEN) ||
           (body_is(crowd, row, BODY_HANDLED) &&
            !vec_equal(crowd->handling[body_unit(crowd, row)].knock, vec(0.0f, 0.0f)));
}

// On an apron each level has walls that are not really there: the lower one across the end, and the upper one
// round the apron. Any move that either allows is a true one, so the body takes that which gets further.
static void try_level_above(const struct crowd *crowd, int row, throng_vec2 step,
                            const struct terrain **terrain, throng_vec2 *to) {
    throng_vec2 from = body_position(crowd, row), wanted = vec_add(from, step);
    const struct terrain *above =
        vec_distance(*to, wanted) > WALL_TOLERANCE ? levels_apron_terrain(crowd, row) : NULL;
    throng_vec2 over = above ? slide(above, from, step, body_radius(crowd, row)) : *to;
    if (vec_distance_squared(over, wanted) < vec_distance_squared(*to, wanted)) {
        *terrain = above;
        *to = over;
    }
}

bool walls_may_matter(const struct crowd *crowd, int row, float reach) {
    throng_vec2 position = body_position(crowd, row);
    return terrain_has_decks_near(crowd->terrain, position) ||
           terrain_least_clearance(terrain_for(crowd->terrain, body_footing(crowd, row)), position) < reach;
}

void walls_move_body(struct crowd *crowd, int row, throng_vec2 step) {
    float radius = crowd->bodies.radius[row];
    throng_vec2 from = body_position(crowd, row), last = body_previous(crowd, row);
    const struct terrain *terrain = terrain_for(crowd->terrain, body_footing(crowd, row));
    bool glances = terrain->footing.level == 0 && has_no_route(crowd, row);
    throng_vec2 to =
        slide(terrain, from, glances ? glance_off_slant(terrain, from, step, radius) : step, radius);
    try_level_above(crowd, row, step, &terrain, &to);
    float travelled = vec_distance(last, to);
    float furthest =
        max_float(vec_distance(last, vec_add(from, step)), FASTEST_SHOVE * crowd->bodies.stride[row]) +
        WALL_TOLERANCE;
    // A host draws a tick's move as a straight line, so that too must be clear.
    if (travelled > furthest || (travelled > radius && !terrain_sees(terrain, last, to, 0.0f)))
        return;
    crowd->bodies.x[row] = to.x;
    crowd->bodies.y[row] = to.y;
    levels_follow_step(crowd, row, terrain);
}
