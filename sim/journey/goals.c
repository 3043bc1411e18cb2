#include "journey/goals.h"

#include "journey/tuning.h"
#include "terrain/regions.h"
#include "terrain/sight.h"

// The first place of the region on a line from the goal. False if there is none so near.
static bool find_side(const struct terrain *terrain, float radius, int region, throng_vec2 goal,
                      throng_vec2 direction, float reach, throng_vec2 *side) {
    for (int step = 1; (float)step * SIDE_STEP <= reach; step++) {
        *side = vec_add_scaled(goal, direction, (float)step * SIDE_STEP);
        if (terrain_has_point(terrain, *side) && region_of_disc(terrain, *side, radius) == region)
            return true;
    }
    return false;
}

throng_vec2 goal_access(struct region_index *index, const struct terrain *terrain, float radius, int region,
                        throng_vec2 goal, throng_vec2 from) {
    if (region == NO_REGION)
        return nearest_standing_place(terrain, radius, region, goal);
    throng_vec2 nearest = region_index_nearest(index, terrain, radius, region, goal), best = nearest, side;
    if (!terrain_has_point(terrain, goal) ||
        !terrain_blocked(terrain, floor_to_int(goal.x), floor_to_int(goal.y)))
        return nearest;
    throng_vec2 out = vec_unit_or(vec_sub(nearest, goal), vec(1.0f, 0.0f));
    if (vec_dot(out, vec_sub(from, goal)) >= 0.0f)
        return nearest;
    float reach = min_float(NEAR_SIDE_RATIO * vec_distance(nearest, goal) + NEAR_SIDE_CELLS, FURTHEST_SIDE);
    const throng_vec2 directions[] = {vec_scale(out, -1.0f), vec_unit_or(vec_sub(from, goal), out)};
    for (int i = 0; i < COUNT_OF(directions) && vec_equal(best, nearest); i++)
        if (find_side(terrain, radius, region, goal, directions[i], reach, &side))
            best = side;
    return best;
}
