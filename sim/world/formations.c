#include "world/formations.h"

#include "base/sort.h"
#include "world/arrival.h"

// Diameters between neighbours in a rank: room to file through to a place.
static const float FILE_SPACING = 1.4f;

// How many times as wide as its gathering a group may stay while it passes checkpoints.
static const float MARCH_LOOSENESS = 1.7f;

// A line is one rank up to this many units, and beyond that this many times as wide as deep.
enum {
    LONGEST_SINGLE_RANK = 24
};

// Added to coordinates to sort them as floats that are not negative.
static const float SORT_BIAS = 16384.0f;

static throng_vec2 centre_points(throng_vec2 *points, int count) {
    double x = 0.0, y = 0.0;
    for (int i = 0; i < count; i++) {
        x += (double)points[i].x;
        y += (double)points[i].y;
    }
    throng_vec2 centre = vec((float)(x / count), (float)(y / count));
    for (int i = 0; i < count; i++)
        points[i] = vec_limit(vec_sub(points[i], centre), 2.0f * THRONG_MAX_MAP_SIDE);
    return centre;
}

// Returns by how much they must shrink further to fit the gathering.
static float shrink_to_march(throng_vec2 *points, int count, float radius) {
    double sum = 0.0;
    for (int i = 0; i < count; i++)
        sum += (double)vec_dot(points[i], points[i]);
    // A disc's points lie at a root mean square of its radius over the root of 2.
    float spread = sqrtf(2.0f * (float)(sum / count)), zone = slots_open_radius(radius, count);
    float march = min_float(spread, MARCH_LOOSENESS * zone);
    for (int i = 0; i < count && spread > march; i++)
        points[i] = vec_scale(points[i], march / spread);
    return march > zone ? zone / march : 1.0f;
}

static int rank_size(throng_formation formation, int count, int rank) {
    if (formation == THRONG_FORMATION_WEDGE)
        return rank + 1;
    int ranks = ceil_to_int(
        sqrtf((float)count / (formation == THRONG_FORMATION_LINE ? (float)LONGEST_SINGLE_RANK : 1.0f)));
    return (count + ranks - 1) / ranks;
}

// Those in front take the front rank, and those on the left its left, so no two cross.
static void form_ranks(throng_formation formation, throng_vec2 facing, throng_vec2 *points, int count,
                       float spacing, uint64_t *order) {
    for (int i = 0; i < count; i++)
        order[i] = heap_entry(SORT_BIAS - vec_dot(points[i], facing), (uint32_t)i);
    sort_u64(order, count);
    for (int first = 0, rank = 0, size; first < count; first += size, rank++) {
        size = min_int(rank_size(formation, count, rank), count - first);
        for (int i = first; i < first + size; i++)
            order[i] =
                heap_entry(SORT_BIAS + vec_cross(facing, points[heap_item(order[i])]), heap_item(order[i]));
        sort_u64(order + first, size);
        for (int file = 0; file < size; file++)
            points[heap_item(order[first + file])] = vec_rotate(
                vec_scale(vec(-(float)rank, (float)file - 0.5f * (float)(size - 1)), spacing), facing);
    }
    centre_points(points, count);
}

throng_vec2 formation_offsets(struct order *order, throng_vec2 *points, int count, float radius,
                              uint64_t *scratch) {
    throng_vec2 centre = centre_points(points, count);
    if (order->formation == THRONG_FORMATION_NONE) {
        order->final_scale = shrink_to_march(points, count, radius);
    } else if (order->formation != THRONG_FORMATION_KEEP) {
        int last = order->stages.count - 1;
        throng_vec2 travel =
            vec_sub(order->stages.items[last].point, last > 0 ? order->stages.items[last - 1].point : centre);
        form_ranks(order->formation, vec_unit_or(order->facing, vec_unit_or(travel, vec(1.0f, 0.0f))), points,
                   count, 2.0f * radius * FILE_SPACING, scratch);
    }
    return centre;
}

// A choke scrambles the ranks. Trading posts spares each unit a walk back to its old one.
static void untangle(struct state *state, const struct order *order, int member) {
    int index = order->members.items[member], blocker = state->crowd.bodies.blocker[row_of(state, index)];
    int partner =
        order->members
            .items[scramble(state->tick + ((uint64_t)index << 32)) % (uint64_t)order->members.count];
    if (blocker != NOBODY)
        arrival_trade_posts(state, index, blocker);
    if (partner < state->roster.units.count)
        arrival_trade_posts(state, index, partner);
}

static void follow(struct state *state, int order_index) {
    struct order *order = &state->orders.all.items[order_index];
    double x = 0.0, y = 0.0;
    int count = 0;
    for (int i = 0; i < order->members.count; i++) {
        int index = order->members.items[i];
        if (index >= state->roster.units.count || unit_at(state, index)->order != order_index)
            continue;
        untangle(state, order, i);
        throng_vec2 centre =
            vec_sub(body_position(&state->crowd, row_of(state, index)), unit_at(state, index)->point);
        x += (double)centre.x;
        y += (double)centre.y;
        count++;
    }
    if (count > 0)
        order->anchor = vec((float)(x / count), (float)(y / count));
}

void formations_follow(struct state *state) {
    for (int i = 0; i < state->orders.all.count; i++)
        if (state->orders.all.items[i].references > 0 &&
            state->orders.all.items[i].formation != THRONG_FORMATION_NONE)
            follow(state, i);
}
