// The coarse search's working memory: a visit for each chunk that it has reached. The search writes it,
// and the laying of routes reads it and adds its marks.
//
// A portal is named by the visit to the chunk on its right or below it, times VISIT_PORTALS, plus its
// index there.
#ifndef THRONG_FLOW_VISITS_H
#define THRONG_FLOW_VISITS_H

#include "flow/insides.h"
#include "flow/tuning.h"

enum {
    VISIT_PORTALS = 2 * SIDE_PORTALS,
    NO_PORTAL = -1,
};

// How a chunk belongs to the corridor that is being laid.
enum corridor_mark {
    MARK_NONE,
    MARK_RING,
    MARK_ROUTE
};

struct portal_state {
    float cost; // to the goal
    int parent; // the next portal on the way there
};

// What the search knows of one chunk.
struct visit {
    const struct chunk_ways *shared_ways; // null if it has its own
    int own_ways;                         // where in the arena they are, or -1
    uint64_t epoch;                       // those two are void unless this is the search's
    int column, row;
    uint16_t closed, from_inside, anchored; // a bit for each of `portals`
    uint8_t places[VISIT_PORTALS];          // each portal's place along its side
    bool is_start, is_wanted, is_seeded;
    enum corridor_mark mark;
    struct portal_state portals[VISIT_PORTALS];
    struct node_set wanted; // asked nodes that have no route yet
    throng_vec2 aim;
    float rest;
};

// A point of a coarse route.
struct route_point {
    throng_vec2 place;
    float cost; // to the goal
    int portal;
};

// Where a route, or the rest of one, is still to be laid from.
struct route_start {
    throng_vec2 place;
    int portal; // the first on the way, or NO_PORTAL to go directly
};

struct search {
    // What a pause keeps.
    struct field *field;
    bool replans;      // it began at the end of a replan, and may replace the corridor
    bool first_routes; // the field had none
    bool heeds_blockers;
    bool routed; // all chunks are marked, and only their tiles are still to add
    int turns;   // that it has had, up to PATIENT_TURNS
    throng_area starts;
    throng_area aim; // round the starts that it now makes for
    int aims;        // that this pass has had
    ARRAY(struct visit) visits;
    struct heap open;
    ARRAY(struct route_start) unlaid;
    int wanted_count;    // derived: visits that the search has yet to reach
    int first_aimed;     // derived: no visit before this one is wanted and in the aim
    int *visit_of_chunk; // derived: one more than the index, or 0

    // For one turn.
    const struct flow *flow;
    const struct flow_work *work;
    bool out_of_memory;
    int64_t effort, most_effort; // in portals expanded
    uint64_t epoch;              // counts the times that all ways were forgotten
    struct int_list measured;    // the chunks that it paid for
    ARRAY(float) arena;
    struct int_list goal_regions;
    ARRAY(struct route_point) route;
};

// Null when out of memory.
struct search *search_create(const struct terrain *terrain);
void search_destroy(struct search *search, struct memory *memory);

// For search_visit, when the chunk has none yet.
int search_add_visit(struct search *search, int column, int row);

// The index of the visit to a chunk on the map, or -1 when out of memory. It may move all visits.
static inline int search_visit(struct search *search, int column, int row) {
    int found = search->visit_of_chunk[row * search->field->terrain->chunks_wide + column];
    return found > 0 ? found - 1 : search_add_visit(search, column, row);
}

static inline int chunk_of_visit(const struct search *search, const struct visit *visit) {
    return visit->row * search->field->terrain->chunks_wide + visit->column;
}

static inline bool search_may_go_on(const struct search *search) {
    return search->effort < search->most_effort && !search->out_of_memory;
}

static inline void forget_routes(struct visit *visit) {
    visit->closed = visit->from_inside = visit->anchored = 0;
    visit->is_seeded = visit->is_wanted = false;
    for (int local = 0; local < VISIT_PORTALS; local++)
        visit->portals[local].cost = FLOW_FAR;
}

static inline throng_vec2 first_node_of(const struct search *search, const struct visit *visit) {
    return field_node_position(search->field, visit->column, visit->row, 0);
}

static inline throng_vec2 search_portal_position(const struct search *search, int portal) {
    const struct visit *visit = &search->visits.items[portal / VISIT_PORTALS];
    float along = visit->places[portal % VISIT_PORTALS];
    return vec_add(first_node_of(search, visit),
                   portal % VISIT_PORTALS < SIDE_PORTALS ? vec(-0.5f, along) : vec(along, -0.5f));
}

// A group's own crowd, where it stands, is no traffic.
static inline const struct flow_traffic *traffic_in(const struct search *search, int chunk) {
    const struct flow_work *work = search->work;
    if (!work->traffic || search->field->key.footing.level > 0 || work->traffic_strength <= 0.0f ||
        work->traffic[chunk].density < NOTICED_DENSITY)
        return NULL;
    int wide = search->field->terrain->chunks_wide;
    const struct tile *tile = field_tile(search->field, chunk % wide, chunk / wide);
    return tile && !node_set_is_empty(tile_asked(search->field, tile)) ? NULL : &work->traffic[chunk];
}

static inline float traffic_factor(const struct search *search, const struct flow_traffic *traffic,
                                   throng_vec2 heading) {
    float moving = vec_length(traffic->push), along = vec_dot(traffic->push, heading);
    float extra = JAM_COST * max_float(traffic->density - moving, 0.0f) +
                  CROSSING_COST * (moving - fabsf(along)) -
                  along * (along < 0.0f ? ONCOMING_COST : FOLLOWING_GAIN);
    return max_float(1.0f + search->work->traffic_strength * extra, LEAST_TRAFFIC_FACTOR);
}

// What traffic multiplies the cost of a walk through a chunk by. `heading` has length 1.
static inline float search_traffic_factor(const struct search *search, int chunk, throng_vec2 heading) {
    const struct flow_traffic *traffic = traffic_in(search, chunk);
    return traffic ? traffic_factor(search, traffic, heading) : 1.0f;
}

#endif
