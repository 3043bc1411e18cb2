#include "journey/patch.h"

#include "terrain/sight.h"

#include <string.h>

enum {
    CLOSED = UINT8_MAX,
    OUTSIDE = -1
};

static const int SIDES[] = {1, -1, PATCH_SIDE, -PATCH_SIDE};

// The rim is closed, so that no step leaves the patch.
void patch_open(struct patch *patch, const struct terrain *terrain, throng_vec2 centre, float radius,
                bool flying) {
    patch->left = floor_to_int(centre.x) - PATCH_SIDE / 2;
    patch->top = floor_to_int(centre.y) - PATCH_SIDE / 2;
    patch->size_class = size_class_of(radius);
    patch->radius = radius;
    memset(patch->steps, CLOSED, sizeof patch->steps);
    for (int y = max_int(patch->top + 1, 0);
         y < min_int(patch->top + PATCH_SIDE - 1, terrain->height - patch->size_class + 1); y++)
        for (int x = max_int(patch->left + 1, 0);
             x < min_int(patch->left + PATCH_SIDE - 1, terrain->width - patch->size_class + 1); x++)
            if (flying || terrain_has_node(terrain, patch->size_class, x, y))
                patch->steps[(y - patch->top) * PATCH_SIDE + x - patch->left] = PATCH_UNREACHED;
}

throng_area patch_area(const struct patch *patch) {
    return area_of_rect((throng_rect){patch->left, patch->top, PATCH_SIDE, PATCH_SIDE});
}

static int node_at(const struct patch *patch, throng_vec2 point) {
    int x = nearest_node_line(patch->size_class, point.x) - patch->left,
        y = nearest_node_line(patch->size_class, point.y) - patch->top;
    return x >= 0 && y >= 0 && x < PATCH_SIDE && y < PATCH_SIDE ? y * PATCH_SIDE + x : OUTSIDE;
}

static throng_vec2 position_of_node(const struct patch *patch, int node) {
    return node_position(patch->size_class, patch->left + node % PATCH_SIDE, patch->top + node / PATCH_SIDE);
}

void patch_close(struct patch *patch, throng_vec2 centre, float radius) {
    // Wide enough that it does not bulge into the step between two open nodes either.
    float reach = max_float(sqrtf(square(radius + patch->radius) + square(0.5f)), HALF_DIAGONAL);
    int span = ceil_to_int(reach);
    for (int y = -span; y <= span; y++)
        for (int x = -span; x <= span; x++) {
            int node = node_at(patch, vec_add(centre, vec((float)x, (float)y)));
            if (node != OUTSIDE &&
                vec_distance_squared(position_of_node(patch, node), centre) < square(reach))
                patch->steps[node] = CLOSED;
        }
}

bool patch_is_open(const struct patch *patch, throng_vec2 point) {
    int node = node_at(patch, point);
    return node != OUTSIDE && patch->steps[node] != CLOSED;
}

void patch_flood(struct patch *patch, throng_vec2 goal) {
    uint16_t queue[PATCH_SIDE * PATCH_SIDE];
    queue[0] = (uint16_t)node_at(patch, goal);
    patch->goal = goal;
    patch->steps[queue[0]] = 0;
    for (int done = 0, count = 1; done < count && patch->steps[queue[done]] + 1 < PATCH_UNREACHED; done++)
        for (int side = 0; side < COUNT_OF(SIDES); side++) {
            int node = queue[done] + SIDES[side];
            if (patch->steps[node] != PATCH_UNREACHED)
                continue;
            patch->steps[node] = (uint8_t)(patch->steps[queue[done]] + 1);
            queue[count++] = (uint16_t)node;
        }
}

int patch_steps(const struct patch *patch, throng_vec2 point) {
    int node = node_at(patch, point);
    return node == OUTSIDE ? PATCH_UNREACHED : min_int(patch->steps[node], PATCH_UNREACHED);
}

// A body that is stuck touches what it is stuck on, so its nearest node may be closed.
static int first_node(const struct patch *patch, const struct terrain *terrain, throng_vec2 from,
                      bool flying) {
    int best = OUTSIDE;
    float least = INFINITY;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++) {
            int node = node_at(patch, vec_add(from, vec((float)x, (float)y)));
            if (node == OUTSIDE || patch->steps[node] == CLOSED)
                continue;
            float distance = vec_distance(from, position_of_node(patch, node));
            if (distance < least &&
                (flying || terrain_sees(terrain, from, position_of_node(patch, node), 0.0f))) {
                least = distance;
                best = node;
            }
        }
    return best;
}

// Every node that the line passes between must be open.
static bool is_clear(const struct patch *patch, throng_vec2 from, throng_vec2 to) {
    const float margin = 0.45f;
    int count = 1 + (int)(2.0f * vec_distance(from, to));
    for (int i = 1; i < count; i++)
        for (int corner = 0; corner < 4; corner++)
            if (!patch_is_open(patch,
                               vec_add(vec_between(from, to, (float)i / (float)count),
                                       vec(corner & 1 ? margin : -margin, corner & 2 ? margin : -margin))))
                return false;
    return true;
}

// Of the steps that lead nearer, the one that points most at the goal.
static int next_node(const struct patch *patch, int node) {
    int best = OUTSIDE;
    for (int side = 0; side < COUNT_OF(SIDES); side++) {
        int next = node + SIDES[side];
        if (patch->steps[next] < patch->steps[node] &&
            (best == OUTSIDE || vec_distance_squared(position_of_node(patch, next), patch->goal) <
                                    vec_distance_squared(position_of_node(patch, best), patch->goal)))
            best = next;
    }
    return best;
}

static void add_point(struct patch_way *way, throng_vec2 point) {
    way->length += vec_distance(way->points[way->count - 1], point);
    way->points[way->count++] = point;
}

bool patch_find_way(const struct patch *patch, const struct terrain *terrain, throng_vec2 from, bool flying,
                    struct patch_way *way) {
    throng_vec2 nodes[PATCH_UNREACHED];
    int node = first_node(patch, terrain, from, flying), count = 0;
    if (node == OUTSIDE || patch->steps[node] == PATCH_UNREACHED)
        return false;
    for (; node != OUTSIDE; node = next_node(patch, node))
        nodes[count++] = position_of_node(patch, node);
    *way = (struct patch_way){{from}, 1, 0.0f};
    for (int at = -1; at < count - 1 && way->count < COUNT_OF(way->points);) {
        int furthest = count - 1;
        while (furthest > at + 1 && !is_clear(patch, way->points[way->count - 1], nodes[furthest]))
            furthest--;
        add_point(way, nodes[at = furthest]);
    }
    return vec_equal(way->points[way->count - 1], nodes[count - 1]);
}
