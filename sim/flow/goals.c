#include "flow/goals.h"

#include "flow/tuning.h"
#include "terrain/sight.h"

static bool touches(const struct field *field, int goal, throng_area chunk) {
    return gap_between_areas(field->goals.items[goal], chunk) < GOAL_REACH;
}

bool goals_touch_chunk(const struct field *field, int column, int row) {
    for (int goal = 0; goal < field->goals.count; goal++)
        if (touches(field, goal, field_chunk_area(field, column, row)))
            return true;
    return false;
}

void goals_near_chunk(const struct field *field, int column, int row, struct near_goals *near) {
    near->count = 0;
    for (int goal = 0; goal < field->goals.count; goal++)
        if (touches(field, goal, field_chunk_area(field, column, row)))
            near->indices[near->count++] = (uint16_t)goal;
}

float goals_distance(const struct field *field, const struct near_goals *near, throng_vec2 point) {
    float least = GOAL_REACH * GOAL_REACH;
    for (int i = 0; i < near->count; i++)
        least = min_float(
            least, vec_distance_squared(point, nearest_in_area(point, field->goals.items[near->indices[i]])));
    return sqrtf(least);
}

throng_vec2 goals_nearest_point(const struct field *field, throng_vec2 point) {
    throng_vec2 best = nearest_in_area(point, field->goals.items[0]);
    for (int goal = 1; goal < field->goals.count; goal++) {
        throng_vec2 other = nearest_in_area(point, field->goals.items[goal]);
        if (vec_distance_squared(point, other) < vec_distance_squared(point, best))
            best = other;
    }
    return best;
}

float goals_touching_distance(const struct field *field) {
    return 0.5f * (float)field->key.size_class + TOUCH_SLACK;
}

// How far from a goal all nodes are there, weigh the same and see it.
static float open_reach(const struct field *field, throng_area goal) {
    const struct terrain *terrain = field->terrain;
    throng_vec2 half = vec(0.5f * goal.width, 0.5f * goal.height),
                middle = vec_add(vec(goal.x, goal.y), half);
    float margin = vec_length(half) + HALF_DIAGONAL * (float)field->key.size_class;
    if (margin > EXACT_REACH)
        return 0.0f;
    int cell = terrain_cell_at(terrain, middle);
    throng_rect under = {cell % terrain->width, cell / terrain->width, 1, 1};
    if (terrain_contents_near(terrain, under, EXACT_REACH + (int)margin + 1) & CHUNK_HAS_COST)
        return 0.0f;
    return terrain_clearance(terrain, middle, EXACT_REACH + margin) - margin;
}

static void seed_from(const struct field *field, throng_area goal, throng_rect nodes, bool exact,
                      float *values, int stride) {
    const struct terrain *terrain = field->terrain;
    int size_class = field->key.size_class;
    float open = exact ? open_reach(field, goal) : 0.0f,
          reach = max_float(open, goals_touching_distance(field));
    for (int y = nodes.y; y < nodes.y + nodes.height; y++) {
        for (int x = nodes.x; x < nodes.x + nodes.width; x++) {
            throng_vec2 node = node_position(size_class, x, y), target = nearest_in_area(node, goal);
            if (vec_distance_squared(node, target) > square(reach) ||
                !terrain_has_node(terrain, size_class, x, y))
                continue;
            float distance = vec_distance(node, target),
                  *value = &values[(y - nodes.y) * stride + x - nodes.x];
            if (distance <= open || terrain_sees(terrain, node, target, 0.0f))
                *value = min_float(*value, distance * ground_weight(terrain, size_class, x, y));
        }
    }
}

void goals_seed(const struct field *field, int column, int row, bool exact, float *values, int stride) {
    throng_rect nodes = terrain_chunk_rect(field->terrain, row * field->terrain->chunks_wide + column);
    struct near_goals near;
    goals_near_chunk(field, column, row, &near);
    for (int i = 0; i < near.count; i++)
        seed_from(field, field->goals.items[near.indices[i]], nodes, exact, values, stride);
}

void goals_ease_weights(const struct field *field, int column, int row, float weights[CHUNK_CELLS]) {
    struct near_goals near;
    goals_near_chunk(field, column, row, &near);
    for (int cell = 0; cell < CHUNK_CELLS; cell++) {
        if (weights[cell] == 1.0f || weights[cell] >= WALL_WEIGHT)
            continue;
        float distance = goals_distance(field, &near, field_node_position(field, column, row, cell));
        float share = max_float(distance - PLAIN_REACH, 0.0f) / (GOAL_REACH - PLAIN_REACH);
        float plain =
            ground_weight(field->terrain, field->key.size_class, column * CHUNK_SIDE + cell % CHUNK_SIDE,
                          row * CHUNK_SIDE + cell / CHUNK_SIDE);
        weights[cell] = plain + share * (weights[cell] - plain);
    }
}
