#include "planners/whole_paths.h"

#include "planners/network.h"
#include "planners/tuning.h"
#include "terrain/sight.h"

struct tracing {
    struct whole_path *whole;
    const struct planners *planners;
    struct path_search *search;
    const throng_path_query *query;
    struct walker walker;
    struct place at;
    throng_path path;
};

void whole_path_destroy(struct whole_path *whole, struct memory *memory) {
    itinerary_destroy(&whole->itinerary, memory);
    array_free(memory, &whole->points);
    array_free(memory, &whole->steps);
}

static struct place floor_at(const struct tracing *tracing, throng_vec2 point) {
    return place_on_floor(tracing->walker.base, (struct place){point, tracing->at.level});
}

static bool add_point(struct tracing *tracing, struct place place) {
    struct memory *memory = tracing->walker.base->memory;
    return array_push(memory, &tracing->whole->points, place.point) &&
           array_push(memory, &tracing->whole->steps, (throng_path_step){.level = place.level});
}

// A straight walk may pass over a whole bridge, so it gets a point just inside each end that it crosses.
static bool add_deck_ends(struct tracing *tracing, throng_vec2 from, throng_vec2 to) {
    int samples = tracing->at.level > 0 ? ceil_to_int(vec_distance(from, to) / DECK_END_STEP) : 0;
    struct place last = floor_at(tracing, from);
    for (int i = 1, added = 0; i <= samples; i++) {
        struct place next =
            floor_at(tracing, i < samples ? vec_between(from, to, (float)i / (float)samples) : to);
        int upper = next.level > last.level ? i : i - 1;
        if (next.level != last.level && upper > added && upper < samples) {
            if (!add_point(tracing, upper == i ? next : last))
                return false;
            added = upper;
        }
        last = next;
    }
    return true;
}

// A leg over a deck's end starts where the last one ended.
static bool add_points(struct tracing *tracing, const throng_path *leg) {
    struct whole_path *whole = tracing->whole;
    bool joins = whole->steps.count > 0 && array_end(&whole->steps)[-1].link.generation == 0;
    for (int i = joins; i < leg->point_count; i++)
        if ((i > 0 && !add_deck_ends(tracing, leg->points[i - 1], leg->points[i])) ||
            !add_point(tracing, floor_at(tracing, leg->points[i])))
            return false;
    return true;
}

static throng_result walk_to(struct tracing *tracing, throng_vec2 to) {
    throng_path_query query = *tracing->query;
    query.from = tracing->at.point;
    query.to = to;
    query.walker.from_level = (uint8_t)tracing->at.level;
    throng_path leg;
    throng_result result = planners_find(tracing->planners, tracing->search, &query, &leg);
    tracing->path.status = leg.status;
    tracing->path.length += leg.length;
    tracing->path.nodes_expanded += leg.nodes_expanded;
    return result == THRONG_OK && !add_points(tracing, &leg) ? THRONG_OUT_OF_MEMORY : result;
}

// The very point of a link's end, where the walker fits there.
static struct place end_of(const struct tracing *tracing, const struct passage *passage, bool far_end) {
    const throng_link_def *link = terrain_find_link(tracing->walker.base, passage->link);
    struct place node = far_end ? passage->to : passage->from;
    throng_vec2 point = !link ? node.point : far_end != passage->backwards ? link->to : link->from;
    return terrain_sees(walker_terrain(&tracing->walker, node.level), node.point, point,
                        tracing->walker.radius)
               ? (struct place){point, node.level}
               : node;
}

static throng_result follow_hops(struct tracing *tracing, float speed) {
    struct whole_path *whole = tracing->whole;
    for (const struct hop *hop = whole->itinerary.hops.items; hop < array_end(&whole->itinerary.hops);
         hop++) {
        throng_result result = walk_to(tracing, end_of(tracing, &hop->passage, false).point);
        if (result != THRONG_OK || tracing->path.status != THRONG_PATH_FOUND)
            return result;
        array_end(&whole->steps)[-1].link = hop->passage.link;
        if (is_link(&hop->passage))
            tracing->path.length +=
                terrain_find_link(tracing->walker.base, hop->passage.link)->seconds * speed;
        tracing->at = end_of(tracing, &hop->passage, true);
    }
    return walk_to(tracing, tracing->query->to);
}

static throng_result trace(struct tracing *tracing) {
    const throng_path_query *query = tracing->query;
    const struct walker *walker = &tracing->walker;
    struct itinerary *itinerary = &tracing->whole->itinerary;
    struct place goal = {query->to, query->walker.to_level};
    itinerary->hops.count = 0;
    if (!terrain_has_passages(walker->base) && tracing->at.level + goal.level == 0)
        return walk_to(tracing, query->to);
    if (!terrain_prepare_levels(walker->base, walker->footing, size_class_of(query->radius)) ||
        !passages_judge_route(walker, tracing->at, goal, &tracing->path.status))
        return THRONG_OUT_OF_MEMORY;
    if (tracing->path.status != THRONG_PATH_FOUND)
        return THRONG_OK;
    tracing->at.level = walker_standing_level(walker, tracing->at);
    struct itinerary_query asked = {*walker, query->speed > 0.0f ? query->speed : USUAL_SPEED, tracing->at,
                                    &goal, .goal_count = 1};
    if (!itinerary_find(itinerary, tracing->planners->graph, &asked))
        return THRONG_OUT_OF_MEMORY;
    tracing->path.nodes_expanded = itinerary->work;
    return follow_hops(tracing, asked.speed);
}

throng_result whole_path_find(struct whole_path *whole, const struct planners *planners,
                              struct path_search *search, const throng_path_query *query, throng_path *path) {
    struct tracing tracing = {whole,
                              planners,
                              search,
                              query,
                              walker_of_query(planners->terrain, query),
                              .at = {query->from, query->walker.from_level}};
    whole->points.count = whole->steps.count = 0;
    throng_result result = trace(&tracing);
    *path = (throng_path){result == THRONG_OK ? tracing.path.status : THRONG_PATH_CUT_OFF,
                          .nodes_expanded = tracing.path.nodes_expanded};
    if (path->status == THRONG_PATH_FOUND)
        *path = (throng_path){THRONG_PATH_FOUND,   whole->points.count,  whole->points.items,
                              tracing.path.length, path->nodes_expanded, .steps = whole->steps.items};
    return result;
}
