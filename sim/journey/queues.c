#include "journey/queues.h"

#include "base/sort.h"
#include "journey/detours.h"
#include "journey/tuning.h"

struct door {
    struct opening opening;
    int point; // of the route through it
};

static struct door narrowest(const struct preview *route, const struct terrain *terrain, int end,
                             float widest) {
    struct door door = {{.width = widest}, NONE};
    for (int i = 0; i < min_int(route->count - 1, end); i++) {
        struct opening opening = preview_opening(route, terrain, i, widest);
        if (opening.width < door.opening.width)
            door = (struct door){opening, i};
    }
    return door;
}

struct queue {
    const struct view *view;
    const struct terrain *terrain;
    const struct patch *patch;
    struct layout *layout; // its `spot_order` lists those who wait, by their steps the other way
    int destination;
    struct door door;
    float beyond;        // cells of route from the door to where the two ways meet
    float door_distance; // the route left at the door
    float radius;
    int waiting, diverted;
};

static bool count_in_queue(void *context, int row) {
    struct queue *queue = context;
    const struct view *view = queue->view;
    int index = body_unit(view->crowd, row);
    const struct unit *unit = unit_at(view->units, index);
    if (unit->destination != queue->destination || unit->phase != PHASE_TRAVELLING)
        return true;
    if (course_at(view->courses, index)->leg == LEG_DETOUR) {
        queue->diverted++;
    } else if (body_remaining(view->crowd, row) > queue->door_distance) {
        queue->waiting++;
        uint64_t steps = (uint64_t)patch_steps(queue->patch, body_position(view->crowd, row));
        queue->layout->failed |=
            steps < PATCH_UNREACHED &&
            !array_push(queue->layout->memory, &queue->layout->spot_order, steps << 32 | (uint32_t)index);
    }
    return true;
}

// The cells that a unit could walk while so many get through a door.
static float wait_at(struct door door, int count, float radius) {
    float lanes = max_float(door.opening.width / (2.0f * radius), 1.0f);
    return (float)count * 2.0f * radius / (lanes * DOOR_FLOW);
}

static float widest_door(float radius) {
    return 2.0f * radius * WIDEST_DOOR;
}

// Whether the crowd as a whole is through sooner if one more takes the other way.
static bool is_sooner(const struct queue *queue, const struct patch_way *way) {
    struct preview other = preview_begin(way->points[0], 1.0f, INFINITY);
    for (int i = 1; i < way->count; i++)
        preview_extend(&other, way->points[i]);
    struct door door = narrowest(&other, queue->terrain, other.count, widest_door(queue->radius));
    float here = wait_at(queue->door, queue->waiting, queue->radius) + queue->beyond;
    float there = way->length + wait_at(door, queue->diverted, queue->radius) + LEAST_DOOR_SAVING;
    return there < here;
}

// Where the two ways meet inside a long pass, the other comes in by the far end, against the stream. So it
// stops at the bend from which the route is shortest.
static void stop_where_ahead(const struct view *view, int destination, struct patch_way *way) {
    struct flow_reader reader = {0};
    float least = INFINITY, length = 0.0f;
    for (int i = 1, count = way->count; i < count; i++) {
        struct flow_sample sample;
        length += vec_distance(way->points[i - 1], way->points[i]);
        if (flow_read(view->flow, &reader, destination_at(view->destinations, destination)->field,
                      way->points[i], &sample) == FLOW_READY &&
            sample.remaining < least) {
            least = sample.remaining;
            way->count = i + 1;
            way->length = length;
        }
    }
}

static bool divert(struct journeys *journeys, struct queue *queue) {
    const struct heap *order = &journeys->layout->spot_order;
    if (order->count > 0)
        sort_u64(order->items, order->count);
    for (int i = 0; i < min_int(order->count, MOST_DIVERTED); i++) {
        int index = (int)heap_item(order->items[i]);
        struct patch_way way;
        if (!patch_find_way(queue->patch, queue->terrain, position_of(journeys->crowd, index), false, &way))
            continue;
        if (!is_sooner(queue, &way))
            break;
        stop_where_ahead(queue->view, queue->destination, &way);
        if (!detour_take(journeys, index, way))
            return false;
        queue->waiting--;
        queue->diverted++;
    }
    return true;
}

bool queue_share_out(struct journeys *journeys, int index) {
    const struct view *view = &journeys->view;
    const struct unit *unit = unit_at(view->units, index);
    const struct destination *destination = destination_of(view, unit);
    struct preview route = preview_begin(position_of(view->crowd, index), 1.0f, INFINITY);
    struct flow_reader reader = {0};
    preview_route(&route, view, &reader, index);
    struct door door =
        narrowest(&route, terrain_of(view, destination), (int)DETOUR_REACH, widest_door(destination->radius));
    struct flow_sample sample;
    if (door.point == NONE ||
        flow_read(view->flow, &reader, destination->field, route.points[door.point], &sample) != FLOW_READY)
        return true;
    struct patch patch;
    detour_open_patch(&patch, view, index, door.opening.middle, SHUN_STANDING);
    patch_close(&patch, door.opening.middle, 0.5f * door.opening.width);
    int meeting = detour_flood_patch(&patch, &route, door.point + 1);
    if (meeting == NONE)
        return true;
    struct queue queue = {view,
                          terrain_of(view, destination),
                          &patch,
                          journeys->layout,
                          unit->destination,
                          door,
                          (float)(meeting - door.point),
                          sample.remaining +
                              (destination->key.crosses
                                   ? onward_of(view->destinations, unit->destination)->hops[0].beyond
                                   : 0.0f),
                          .radius = destination->radius};
    journeys->layout->failed = false;
    journeys->layout->spot_order.count = 0;
    crowd_visit(view->crowd, patch_area(&patch), destination_levels(destination), count_in_queue, &queue);
    return !journeys->layout->failed && divert(journeys, &queue);
}
