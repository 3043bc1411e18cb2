#include "journey/formations.h"

#include "base/sort.h"
#include "journey/arrival.h"
#include "journey/tuning.h"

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

struct group_shape formation_offsets(const struct order *order, throng_vec2 *points, int count, float radius,
                                     uint64_t *scratch) {
    throng_vec2 centre = centre_points(points, count);
    if (order->formation == THRONG_FORMATION_NONE)
        return (struct group_shape){centre, shrink_to_march(points, count, radius)};
    if (order->formation != THRONG_FORMATION_KEEP) {
        int last = order->stages.count - 1;
        throng_vec2 travel =
            vec_sub(order->stages.items[last].point, last > 0 ? order->stages.items[last - 1].point : centre);
        form_ranks(order->formation, vec_unit_or(order->facing, vec_unit_or(travel, vec(1.0f, 0.0f))), points,
                   count, 2.0f * radius * FILE_SPACING, scratch);
    }
    return (struct group_shape){centre, 1.0f};
}

// A choke scrambles the ranks. Trading places spares each unit a walk back to its old one.
static void untangle(struct journeys *journeys, const struct order *order, int index) {
    uint64_t chance = scramble(journeys->view.clock.tick + ((uint64_t)index << 32));
    int blocker = body_blocker(journeys->crowd, row_of(journeys->crowd, index));
    int partner = order->members.items[chance % (uint64_t)order->members.count];
    if (blocker != NOBODY)
        arrival_trade_places(journeys, index, blocker);
    arrival_trade_places(journeys, index, partner);
}

static void follow(struct journeys *journeys, int order_index) {
    const struct order *order = order_at(journeys->orders, order_index);
    double x = 0.0, y = 0.0;
    int count = 0;
    for (int i = 0; i < order->members.count; i++) {
        int index = order->members.items[i];
        if (unit_at(journeys->units, index)->order != order_index)
            continue;
        untangle(journeys, order, index);
        throng_vec2 centre =
            vec_sub(position_of(journeys->crowd, index), unit_at(journeys->units, index)->own_point);
        x += (double)centre.x;
        y += (double)centre.y;
        count++;
    }
    if (count > 0)
        orders_move_anchor(journeys->orders, order_index, vec((float)(x / count), (float)(y / count)));
}

void formations_follow(struct journeys *journeys) {
    for (int i = 0; i < orders_limit(journeys->orders); i++)
        if (order_at(journeys->orders, i)->references > 0 &&
            order_at(journeys->orders, i)->formation != THRONG_FORMATION_NONE)
            follow(journeys, i);
}
