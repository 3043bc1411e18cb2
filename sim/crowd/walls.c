#include "crowd/walls.h"

#include "crowd/tuning.h"
#include "terrain/sight.h"

// The offset to a point from the nearest blocked ground within `reach`; longer than that if there is none.
static throng_vec2 offset_from_wall(const struct terrain *terrain, throng_vec2 point, float reach) {
    throng_vec2 nearest = vec(reach, reach);
    float least = vec_dot(nearest, nearest);
    int left = floor_to_int(point.x - reach), right = floor_to_int(point.x + reach);
    for (int y = floor_to_int(point.y - reach), bottom = floor_to_int(point.y + reach); y <= bottom; y++)
        for (int x = left; x <= right; x++) {
            if (!terrain_blocked(terrain, x, y))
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

void walls_move_body(struct crowd *crowd, int row, throng_vec2 step) {
    float radius = crowd->bodies.radius[row];
    throng_vec2 from = body_position(crowd, row), last = body_previous(crowd, row);
    throng_vec2 to = slide(crowd->terrain, from, step, radius);
    float travelled = vec_distance(last, to);
    float furthest =
        max_float(vec_distance(last, vec_add(from, step)), FASTEST_SHOVE * crowd->bodies.stride[row]) +
        WALL_TOLERANCE;
    // A host draws a tick's move as a straight line, so that too must be clear.
    if (travelled > furthest || (travelled > radius && !terrain_sees(crowd->terrain, last, to, 0.0f)))
        return;
    crowd->bodies.x[row] = to.x;
    crowd->bodies.y[row] = to.y;
}
