// A route through portals has few headings, and over open ground it strays far from the straight line, so
// it is pulled taut before its chunks are marked.
#include "flow/routes.h"

#include "flow/goals.h"
#include "flow/tuning.h"
#include "terrain/regions.h"
#include "terrain/sight.h"

// A walk along a line, with a stop in nearly every chunk.
struct stride {
    throng_vec2 from, step;
    int count;
};

static struct stride stride_between(struct search *search, throng_vec2 from, throng_vec2 to) {
    int count = 1 + (int)(vec_distance(from, to) / SAMPLE_SPACING);
    search->effort += 1 + count / SAMPLES_PER_EFFORT;
    return (struct stride){from, vec_scale(vec_sub(to, from), 1.0f / (float)count), count};
}

static int chunk_at_stop(const struct search *search, struct stride stride, float stop) {
    const struct terrain *terrain = search->field->terrain;
    int size_class = search->field->key.size_class;
    throng_vec2 point = vec_add_scaled(stride.from, stride.step, stop);
    return terrain_chunk_of(terrain, clamp_int(nearest_node_line(size_class, point.x), 0, terrain->width - 1),
                            clamp_int(nearest_node_line(size_class, point.y), 0, terrain->height - 1));
}

// FLOW_FAR if the line passes blockers that the search went round.
static float cost_of_line(struct search *search, throng_vec2 from, throng_vec2 to) {
    const struct field *field = search->field;
    struct stride stride = stride_between(search, from, to);
    throng_vec2 heading = vec_unit_or(stride.step, vec(0.0f, 0.0f));
    float factors = 0.0f;
    for (int stop = 0; stop < stride.count; stop++) {
        int chunk = chunk_at_stop(search, stride, (float)stop + 0.5f);
        factors += search_traffic_factor(search, chunk, heading);
        if (search->heeds_blockers && search->flow->blockers.entries.count > 0 &&
            blockers_within(
                &search->flow->blockers, field->terrain, field->key.team,
                terrain_chunks_near(field->terrain, terrain_chunk_rect(field->terrain, chunk), CHUNK_SIDE)))
            return FLOW_FAR;
    }
    return factors * vec_length(stride.step);
}

// Whether the nodes nearest to a short line are all there, and joined.
static bool follows_lattice(const struct field *field, throng_vec2 from, throng_vec2 to) {
    int size_class = field->key.size_class, steps = 1 + (int)(2.0f * vec_distance(from, to));
    int x = nearest_node_line(size_class, from.x), y = nearest_node_line(size_class, from.y);
    for (int step = 0; step <= steps; step++) {
        throng_vec2 point = vec_add_scaled(from, vec_sub(to, from), (float)step / (float)steps);
        int next_x = nearest_node_line(size_class, point.x), next_y = nearest_node_line(size_class, point.y);
        if (!terrain_has_node(field->terrain, size_class, next_x, next_y) ||
            !(terrain_has_node(field->terrain, size_class, x, next_y) ||
              terrain_has_node(field->terrain, size_class, next_x, y)))
            return false;
        x = next_x;
        y = next_y;
    }
    return true;
}

// The middle must be no slit for the group. The ends may lie beside a wall, and need only fit one body;
// a goal need only be touched.
static bool is_wide_enough(const struct field *field, struct route_point from, struct route_point to) {
    float radius = HALF_DIAGONAL * (float)field->key.size_class + 0.5f * (float)field->key.width_class;
    throng_vec2 along = vec_sub(to.place, from.place),
                end = vec_limit(vec_scale(along, 0.25f), 2.0f * radius);
    throng_vec2 first = vec_add(from.place, end), last = vec_sub(to.place, end);
    throng_vec2 short_of =
        vec_limit(end, to.portal == NO_PORTAL ? 0.5f * (float)field->key.size_class : 0.0f);
    return terrain_sees(field->terrain, first, last, radius) && follows_lattice(field, from.place, first) &&
           follows_lattice(field, last, vec_sub(to.place, short_of)) &&
           terrain_sees(field->terrain, last, to.place, 0.0f);
}

static bool can_cut_across(struct search *search, struct route_point from, struct route_point to) {
    const float rounding = 1.001f;
    search->effort += EFFORT_OF_SIGHT;
    return is_wide_enough(search->field, from, to) &&
           !terrain_crosses_cost(search->field->terrain, from.place, to.place) &&
           cost_of_line(search, from.place, to.place) <= (from.cost - to.cost) * rounding;
}

static void mark_chunk(struct search *search, int column, int row, enum corridor_mark mark, throng_vec2 aim,
                       float rest) {
    int index = search_visit(search, column, row);
    if (index < 0 || search->visits.items[index].mark >= mark)
        return;
    struct visit *visit = &search->visits.items[index];
    visit->mark = mark;
    visit->aim = aim;
    visit->rest = min_float(rest, FLOW_FAR);
}

static void mark_line(struct search *search, struct route_point from, struct route_point to) {
    struct stride stride = stride_between(search, from.place, to.place);
    int wide = search->field->terrain->chunks_wide;
    for (int stop = 0; stop <= stride.count; stop++) {
        int chunk = chunk_at_stop(search, stride, (float)stop);
        // A line's last chunk takes its aim from the next line, if there is one.
        if (chunk != chunk_at_stop(search, stride, (float)stride.count) || to.portal == NO_PORTAL)
            mark_chunk(search, chunk % wide, chunk / wide, MARK_ROUTE, to.place, to.cost);
    }
}

static struct route_point point_at(const struct search *search, int portal) {
    float cost = search->visits.items[portal / VISIT_PORTALS].portals[portal % VISIT_PORTALS].cost;
    return (struct route_point){search_portal_position(search, portal), cost, portal};
}

static struct route_point goal_from(const struct search *search, throng_vec2 place) {
    throng_area map = {0.0f, 0.0f, (float)search->field->terrain->width,
                       (float)search->field->terrain->height};
    return (struct route_point){nearest_in_area(goals_nearest_point(search->field, place), map), 0.0f,
                                NO_PORTAL};
}

void routes_ask(struct search *search, throng_vec2 start, int portal) {
    if (!array_push(search->field->terrain->memory, &search->unlaid, (struct route_start){start, portal}))
        search->out_of_memory = true;
}

// Lists the points as far as the goal, or as a bend of a route that is already laid, or for one stretch.
static bool list_route(struct search *search, struct route_point start, int portal) {
    struct memory *memory = search->field->terrain->memory;
    search->route.count = 0;
    bool listed = array_push(memory, &search->route, start);
    while (listed && portal != NO_PORTAL) {
        const struct visit *visit = &search->visits.items[portal / VISIT_PORTALS];
        listed = array_push(memory, &search->route, point_at(search, portal));
        if (visit->anchored >> portal % VISIT_PORTALS & 1)
            return listed;
        portal = visit->portals[portal % VISIT_PORTALS].parent;
        if (search->route.count > STRETCH_PORTALS) {
            routes_ask(search, array_end(&search->route)[-1].place, portal);
            return listed;
        }
    }
    return listed && array_push(memory, &search->route,
                                goal_from(search, search->route.items[search->route.count - 1].place));
}

// A far point that can be reached directly, by doubling the reach and then halving the gap.
static int furthest_in_reach(struct search *search, int from) {
    const struct route_point *route = search->route.items;
    int reached = from + 1, failed = search->route.count;
    for (int jump = 2; reached + 1 < failed; jump *= 2) {
        int trial = failed < search->route.count ? (reached + failed) / 2 : min_int(from + jump, failed - 1);
        *(can_cut_across(search, route[from], route[trial]) ? &reached : &failed) = trial;
        jump = min_int(jump, search->route.count);
    }
    return reached;
}

static void lay_taut_route(struct search *search) {
    const struct route_point *route = search->route.items;
    for (int from = 0, to; from + 1 < search->route.count; from = to) {
        to = furthest_in_reach(search, from);
        mark_line(search, route[from], route[to]);
        if (route[to].portal != NO_PORTAL)
            search->visits.items[route[to].portal / VISIT_PORTALS].anchored |=
                (uint16_t)(1u << route[to].portal % VISIT_PORTALS);
    }
}

void routes_lay_next(struct search *search) {
    throng_vec2 start = search->unlaid.items[--search->unlaid.count].place;
    int portal = search->unlaid.items[search->unlaid.count].portal;
    struct route_point goal = goal_from(search, start),
                       next = portal == NO_PORTAL ? goal : point_at(search, portal);
    struct route_point first = {start, next.cost + vec_distance(start, next.place), NO_PORTAL};
    search->field->longest = min_float(max_float(search->field->longest, first.cost), FLOW_FAR);
    if (portal == NO_PORTAL || can_cut_across(search, first, goal))
        mark_line(search, first, goal);
    else if (list_route(search, first, portal))
        lay_taut_route(search);
    else
        search->out_of_memory = true;
}

static bool has_ground(const struct field *field, int column, int row) {
    return terrain_has_chunk(field->terrain, column, row) &&
           chunk_has_nodes(field->terrain, field->key.size_class, row * field->terrain->chunks_wide + column);
}

void routes_mark_ring(struct search *search) {
    for (int index = 0, count = search->visits.count; index < count; index++) {
        struct visit *visit = &search->visits.items[index];
        int column = visit->column, row = visit->row;
        if (visit->is_start) {
            struct route_point goal = goal_from(search, field_node_position(search->field, column, row, 0));
            mark_chunk(search, column, row, MARK_ROUTE, goal.place, goal.cost);
        }
        if (visit->mark != MARK_ROUTE)
            continue;
        search->effort++;
        struct route_point aim = {visit->aim, visit->rest, NO_PORTAL};
        for (int i = 0; i < 9; i++)
            if (has_ground(search->field, column + i % 3 - 1, row + i / 3 - 1))
                mark_chunk(search, column + i % 3 - 1, row + i / 3 - 1, MARK_RING, aim.place, aim.cost);
    }
}
