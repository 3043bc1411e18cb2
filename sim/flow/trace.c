// Short steps down the field's own directions. Where one would touch a wall or gain nothing, the path
// goes from node to lower node instead, which always ends at the goal.
#include "flow/trace.h"

#include "flow/insides.h"
#include "flow/tuning.h"
#include "terrain/regions.h"
#include "terrain/sight.h"

struct tracer {
    struct flow_reader reader;
    struct flow *flow;
    int field, size_class;
    throng_route route;
    struct point_list *points;
    throng_vec2 here;
    bool out_of_memory;
};

static void go_to(struct tracer *tracer, throng_vec2 point) {
    tracer->here = point;
    if (!array_push(tracer->flow->pool.memory, tracer->points, point))
        tracer->out_of_memory = true;
}

static bool can_go_to(const struct tracer *tracer, throng_vec2 point) {
    return terrain_sees(tracer->flow->graph->terrain, tracer->here, point, tracer->route.radius);
}

// `*level` is a value that the path has got below.
static bool glide(struct tracer *tracer, float *level) {
    struct flow_sample here, there;
    flow_read(tracer->flow, &tracer->reader, tracer->field, tracer->here, &here);
    throng_vec2 next = vec_add_scaled(tracer->here, here.direction, TRACE_STEP);
    if (!can_go_to(tracer, next) ||
        flow_read(tracer->flow, &tracer->reader, tracer->field, next, &there) != FLOW_READY ||
        there.remaining >= *level - LEAST_TRACE_GAIN)
        return false;
    *level = there.remaining;
    go_to(tracer, next);
    return true;
}

static float value_at(struct tracer *tracer, int x, int y) {
    return flow_read_node(tracer->flow, &tracer->reader, tracer->field, x, y);
}

// Moves (x, y) to its lowest neighbour. False if none is lower.
static bool descend(struct tracer *tracer, int *x, int *y) {
    int from_x = *x, from_y = *y;
    for (enum side side = 0; side <= SIDE_BOTTOM; side++) {
        if (value_at(tracer, from_x + side_step_x(side), from_y + side_step_y(side)) <
            value_at(tracer, *x, *y)) {
            *x = from_x + side_step_x(side);
            *y = from_y + side_step_y(side);
        }
    }
    return *x != from_x || *y != from_y;
}

// Walks the lattice to below `*level`. False at the bottom of the field.
static bool clamber(struct tracer *tracer, float *level) {
    const struct field *field = tracer->flow->fields.items[tracer->field];
    int x, y;
    if (!node_near(field->terrain, tracer->size_class, tracer->here, &x, &y))
        return false;
    do {
        throng_vec2 node = node_position(tracer->size_class, x, y);
        bool lower = descend(tracer, &x, &y);
        if (!lower || !can_go_to(tracer, node_position(tracer->size_class, x, y)))
            go_to(tracer, node);
        if (!lower)
            return false;
        go_to(tracer, node_position(tracer->size_class, x, y));
    } while (value_at(tracer, x, y) >= *level);
    *level = value_at(tracer, x, y);
    return true;
}

static bool is_on_last_leg(const struct tracer *tracer) {
    return vec_distance(tracer->here, tracer->route.to) < LAST_LEG + 0.5f * (float)tracer->size_class &&
           can_go_to(tracer, tracer->route.to);
}

// Deep in a slanted gap, a large disc can stand too far from every node for a field to start there.
static throng_vec2 goal_on_lattice(const struct tracer *tracer) {
    int x, y;
    node_near(tracer->flow->graph->terrain, tracer->size_class, tracer->route.to, &x, &y);
    throng_vec2 node = node_position(tracer->size_class, x, y);
    return vec_distance(node, tracer->route.to) > 1.0f ? node : tracer->route.to;
}

static bool solve_field(struct tracer *tracer) {
    struct flow_work work = {.budget = CLOCK_MASK};
    throng_area goal = area_round(goal_on_lattice(tracer), 0.0f);
    tracer->field =
        flow_acquire(tracer->flow, &(struct field_key){&goal, 1, tracer->size_class,
                                                       .footing = tracer->flow->graph->terrain->footing});
    return tracer->field != NO_FIELD && flow_cover(tracer->flow, tracer->field, tracer->route.from) &&
           flow_solve(tracer->flow, &work);
}

bool flow_trace(const struct chunk_graph *graph, throng_route route, struct point_list *points, int *work) {
    const struct parallel one_thread = {.thread_count = 1};
    struct chunk_graph serial = *graph;
    serial.parallel = &one_thread;
    struct tracer tracer = {.flow = flow_create(&serial),
                            .size_class = size_class_of(route.radius),
                            .route = route,
                            .points = points};
    bool solved = tracer.flow && solve_field(&tracer);
    if (solved) {
        points->count = 0;
        go_to(&tracer, route.from);
        float level = FLOW_FAR;
        while (!is_on_last_leg(&tracer) && (glide(&tracer, &level) || clamber(&tracer, &level))) {
        }
        go_to(&tracer, route.to);
        *work = flow_get_stats(tracer.flow).field_chunks * CHUNK_CELLS;
    }
    flow_destroy(tracer.flow);
    return solved && !tracer.out_of_memory;
}
