#include "journey/march.h"

#include "journey/ranks.h"
#include "journey/tuning.h"
#include "terrain/sight.h"

// Cells of free ground to either side of a line, or before and behind it.
struct room {
    float left, right;
};

// One ray would take a pillar for a wall, so this is the longer of two.
static float room_towards(const struct terrain *terrain, throng_vec2 from, throng_vec2 direction,
                          throng_vec2 second, float most) {
    float room = 0.0f;
    for (int ray = 0; ray < 2 && room < most; ray++) {
        throng_vec2 start = ray ? second : from;
        throng_ray_hit hit = terrain_raycast(terrain, start, vec_add_scaled(start, direction, most));
        room = max_float(room, hit.hit ? vec_distance(start, hit.point) : most);
    }
    return room;
}

static bool leads_on(const struct terrain *terrain, throng_vec2 from, throng_vec2 to) {
    return terrain_has_point(terrain, to) && terrain_sees(terrain, from, to, 0.0f);
}

static struct room room_beside(const struct terrain *terrain, throng_vec2 point, throng_vec2 facing,
                               float most) {
    throng_vec2 second = vec_add_scaled(point, facing, PILLAR_WIDTH), right = vec_right(facing);
    if (!leads_on(terrain, point, second))
        second = vec_add_scaled(point, facing, -PILLAR_WIDTH);
    if (!leads_on(terrain, point, second))
        second = point;
    return (struct room){room_towards(terrain, point, vec_scale(right, -1.0f), second, most) - WALL_GAP,
                         room_towards(terrain, point, right, second, most) - WALL_GAP};
}

// The least room on the stretch ahead, so that it has narrowed by the time that it gets there.
static struct room room_ahead(const struct terrain *terrain, throng_vec2 centre, throng_vec2 facing,
                              float most) {
    struct room least = {INFINITY, INFINITY};
    throng_vec2 point = centre;
    for (int probe = 0; probe < ROOM_PROBES && leads_on(terrain, centre, point); probe++) {
        struct room room = room_beside(terrain, point, facing, most);
        least = (struct room){min_float(least.left, room.left), min_float(least.right, room.right)};
        point = vec_add_scaled(point, facing, PILLAR_WIDTH);
    }
    return least;
}

// How far to the right something must move to fit.
static float shift_into(struct room room, float to_left, float to_right) {
    return max_float(to_left - room.left, 0.0f) - max_float(to_right - room.right, 0.0f);
}

// No shape is wider than this, nor is more room looked for.
static float widest(const struct order *order) {
    float pitch = 2.0f * order->group.radius * max_float(order->spacing, FILE_SPACING);
    return min_float(pitch * (float)order->members.count + 2.0f * WALL_GAP, WIDEST_ROOM);
}

static bool is_marching(const struct unit *unit, int order, const struct march *march) {
    return unit->order == order &&
           (march->deployed || (unit->stage == march->stage && unit_is_under_way(unit)));
}

// Leaves the new offsets in the layout. False when out of memory.
static bool form(struct journeys *journeys, int index, struct march *march, struct room room,
                 struct ranking *ranking) {
    const struct order *order = order_at(journeys->orders, index);
    struct layout *layout = journeys->layout;
    if (!array_reserve(journeys->memory, &layout->spots, order->members.count) ||
        !array_reserve(journeys->memory, &layout->spot_order, order->members.count))
        return false;
    bool unbounded =
        order->group.radius == 0.0f || room.left + room.right > 2.0f * (widest(order) - 2.0f * WALL_GAP);
    room = unbounded ? (struct room){INFINITY, INFINITY} : room;
    *ranking = (struct ranking){
        order, march->facing, room.left + room.right, layout->spots.items, layout->spot_order.items, 0};
    for (int i = 0; i < order->members.count; i++) {
        if (!is_marching(unit_at(journeys->units, order->members.items[i]), index, march))
            continue;
        ranking->points[i] = position_of(journeys->crowd, order->members.items[i]);
        ranking->entries[ranking->count++] = (uint64_t)i;
    }
    float half_width = ranking->count > 0 ? 0.5f * ranks_form(&journeys->view, ranking) : 0.0f;
    march->shift = shift_into(room, half_width, half_width);
    return true;
}

static void hand_out(struct journeys *journeys, const struct ranking *ranking, throng_vec2 shift) {
    for (int i = 0; i < ranking->count; i++) {
        uint32_t member = heap_item(ranking->entries[i]);
        int index = ranking->order->members.items[member];
        const struct unit *unit = unit_at(journeys->units, index);
        units_set_order(journeys->units, index, unit->order, vec_add(ranking->points[member], shift),
                        unit->stage);
    }
}

struct muster {
    int count;
    throng_vec2 centre, anchor;
    throng_vec2 bearing; // summed
    float delay;         // summed: as in struct march, in this tick
    float reach, rear;
    const struct terrain *terrain; // of one of its walkers
    int furthest_stage;            // of any of the order's units, or NONE
};

static struct muster muster(const struct view *view, int index, const struct march *march) {
    const struct order *order = order_at(view->orders, index);
    const struct int_list *members = &order->members;
    struct muster muster = {.terrain = view->terrain, .furthest_stage = NONE};
    double sums[4] = {0.0};
    for (const int *member = members->items; member < array_end(members); member++) {
        const struct unit *unit = unit_at(view->units, *member);
        if (unit->order == index)
            muster.furthest_stage = max_int(muster.furthest_stage, unit->stage);
        if (!is_marching(unit, index, march) || stride_of(view, unit) == 0.0f)
            continue;
        const struct course *course = course_at(view->courses, *member);
        throng_vec2 position = position_of(view->crowd, *member);
        const float terms[] = {position.x, position.y, unit->own_point.x, unit->own_point.y};
        for (int i = 0; i < COUNT_OF(terms); i++)
            sums[i] += (double)terms[i];
        throng_vec2 gain = vec(course->gain[0], course->gain[1]);
        muster.bearing = vec_add(muster.bearing, gain);
        if (course->best_remaining < INFINITY)
            muster.delay += min_float(stride_of(view, unit), order->pace_limit) *
                            (1.0f - ALLOWED_DELAY - vec_length(gain) / FULL_GAIN);
        muster.reach = max_float(muster.reach, vec_length(unit->own_point));
        muster.rear = max_float(muster.rear, body_remaining(view->crowd, row_of(view->crowd, *member)));
        muster.count++;
        if (muster.terrain == view->terrain && unit_is_under_way(unit))
            muster.terrain = terrain_of(view, destination_of(view, unit));
    }
    double count = max_int(muster.count, 1);
    muster.centre = vec((float)(sums[0] / count), (float)(sums[1] / count));
    muster.anchor = vec_sub(muster.centre, vec((float)(sums[2] / count), (float)(sums[3] / count)));
    return muster;
}

static bool advance(struct journeys *journeys, int index) {
    const struct view *view = &journeys->view;
    const struct order *order = order_at(view->orders, index);
    struct march march = order->march;
    struct muster now = muster(view, index, &march);
    if (now.furthest_stage > march.stage ? order->kind != THRONG_ORDER_PATROL || now.count == 0
                                         : order->kind == THRONG_ORDER_PATROL && now.count == 0)
        march.stage = max_int(now.furthest_stage, 0);
    march.facing = vec_unit_or(now.bearing, march.facing);
    if (now.count > 0 && order_has_ranks(order) &&
        is_time_for(view->clock, FORMING_SECONDS, (uint32_t)index)) {
        struct ranking ranking;
        if (!form(journeys, index, &march, room_ahead(now.terrain, now.centre, march.facing, widest(order)),
                  &ranking))
            return false;
        hand_out(journeys, &ranking, vec(0.0f, 0.0f));
        now = muster(view, index, &march);
    }
    if (now.count > 0) {
        march.anchor = vec_add_scaled(now.anchor, vec_right(march.facing), march.shift);
        march.reach = now.reach;
        march.rear = now.rear;
        march.delay = clamp_float(march.delay + now.delay / (float)now.count, -MOST_DELAY, MOST_DELAY);
    }
    orders_set_march(journeys->orders, index, march);
    return true;
}

bool marches_advance(struct journeys *journeys) {
    bool well = true;
    for (int i = NONE; (i = orders_next_march(journeys->orders, i)) != NONE;) {
        const struct order *order = order_at(journeys->orders, i);
        if (order->references > order->waiting && !order->march.deployed)
            well &= advance(journeys, i);
    }
    return well;
}

// Ranks that would reach into a wall before or behind the goal stand back from it.
static float shift_forward(const struct terrain *terrain, const struct ranking *ranking, throng_vec2 goal) {
    float front = 0.0f, back = 0.0f, radius = ranking->order->group.radius;
    for (int i = 0; i < ranking->count; i++) {
        float ahead = vec_dot(ranking->points[heap_item(ranking->entries[i])], ranking->facing);
        front = max_float(front, ahead);
        back = max_float(back, -ahead);
    }
    if (radius == 0.0f)
        return 0.0f;
    struct room room = room_beside(terrain, goal, vec_scale(vec_right(ranking->facing), -1.0f),
                                   min_float(front + back + radius + 2.0f * WALL_GAP, WIDEST_ROOM));
    return shift_into(room, min_float(back + radius, 0.5f * WIDEST_ROOM),
                      min_float(front + radius, 0.5f * WIDEST_ROOM));
}

bool march_deploy(struct journeys *journeys, int index) {
    const struct view *view = &journeys->view;
    const struct unit *unit = unit_at(view->units, index);
    const struct order *order = order_of(view, unit);
    struct march march = order->march;
    if (march.deployed)
        return true;
    march.deployed = true;
    const struct terrain *terrain = terrain_of(view, destination_of(view, unit));
    throng_vec2 goal = destination_of(view, unit)->point, from = muster(view, unit->order, &march).centre;
    if (order->group.radius > 0.0f && !terrain_sees(terrain, from, goal, 0.0f))
        from = position_of(view->crowd, index);
    march.facing = vec_unit_or(order->facing, vec_unit_or(vec_sub(goal, from), march.facing));
    if (order_has_ranks(order)) {
        struct ranking ranking;
        if (!form(journeys, unit->order, &march, room_beside(terrain, goal, march.facing, widest(order)),
                  &ranking))
            return false;
        hand_out(journeys, &ranking,
                 vec_rotate(vec(shift_forward(terrain, &ranking, goal), march.shift), march.facing));
    }
    march.reach = muster(view, unit->order, &march).reach;
    orders_set_march(journeys->orders, unit->order, march);
    return true;
}
