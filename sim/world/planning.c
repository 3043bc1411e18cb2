#include "world/planning.h"

#include "terrain/sight.h"
#include "world/guidance.h"
#include "world/journeys.h"

// What any search costs beyond its nodes, counted in nodes.
enum {
    SEARCH_OVERHEAD = 32
};

enum {
    SMALLEST_BATCH = 2
};

struct job {
    const struct planners *planners;
    struct path_search *search;
    throng_path answer;
    int path;
    throng_result result;
    throng_path_query query;
};

void searches_destroy(struct searches *searches) {
    for (int i = 0; i < SEARCH_BATCH; i++)
        path_search_destroy(searches->all[i]);
}

// One search of a whole map would otherwise hold its memory for the rest of the game.
static void shed_searches(struct searches *searches, const struct terrain *terrain) {
    for (int i = 0; i < SEARCH_BATCH && searches->all[i]; i++)
        path_search_shed(searches->all[i], terrain);
}

// A sparse network, or a planner that refuses the map, must not strand a unit.
static void run_job(void *context, int index) {
    struct job *job = (struct job *)context + index;
    job->answer = (throng_path){0};
    job->result = planners_find(job->planners, job->search, &job->query, &job->answer);
    bool failed = job->result == THRONG_OVER_LIMIT ||
                  (job->result == THRONG_OK && job->answer.status != THRONG_PATH_FOUND);
    if (!failed || job->query.planner == THRONG_PLANNER_POLYANYA)
        return;
    int spent = job->answer.nodes_expanded;
    job->query.planner = THRONG_PLANNER_POLYANYA;
    job->result = planners_find(job->planners, job->search, &job->query, &job->answer);
    job->answer.nodes_expanded += spent;
}

static bool prepare_job(struct state *state, struct searches *searches, int slot, throng_path_query query,
                        struct job *job) {
    if (!searches->all[slot] && !(searches->all[slot] = path_search_create(state->memory)))
        return false;
    if (query.planner == THRONG_PLANNER_AUTO || query.planner == THRONG_PLANNER_FLOW)
        query.planner = THRONG_PLANNER_POLYANYA;
    *job = (struct job){state->planners, searches->all[slot], .path = NONE, .query = query};
    searches->count++;
    return true;
}

static void charge(struct state *state, const struct job *job) {
    int cost = min_int(job->answer.nodes_expanded, INT32_MAX / 2) + SEARCH_OVERHEAD;
    state->paths.debt = cost > INT32_MAX - state->paths.debt ? INT32_MAX : state->paths.debt + cost;
}

static bool crosses_cost(const struct terrain *terrain, const throng_path *path) {
    for (int i = 1; i < path->point_count; i++)
        if (terrain_crosses_cost(terrain, path->points[i - 1], path->points[i]))
            return true;
    return false;
}

static void do_without_path(struct state *state, struct unit_path *path) {
    struct unit *unit = unit_at(state, path->owner);
    path->points.count = path->next = 0;
    if (!unit_is(unit, UNIT_OWN_PATH)) {
        unit_change(unit, UNIT_ON_FIELD, 0);
    } else if (destination_of(state, unit)->key.kind == DESTINATION_GATHER) {
        destination_of(state, unit)->slots_planned = 0;
        journey_give_up_place(state, path->owner);
    } else {
        journey_rejoin(state, path->owner);
    }
}

static bool take_answer(struct state *state, const struct job *job) {
    struct unit_path *path = &state->paths.all.items[job->path];
    struct unit *unit = unit_at(state, path->owner);
    charge(state, job);
    if (job->result != THRONG_OK)
        return false;
    if (job->answer.status != THRONG_PATH_FOUND) {
        do_without_path(state, path);
        return true;
    }
    if (destination_of(state, unit)->key.planner == THRONG_PLANNER_AUTO &&
        crosses_cost(state->ground.terrain, &job->answer))
        unit_change(unit, UNIT_ON_FIELD, 0);
    return unit_path_set(path, state->memory, &job->answer);
}

static throng_path_query query_for(const struct state *state, const struct unit_path *path) {
    int row = row_of(state, path->owner);
    return (throng_path_query){body_position(&state->crowd, row), path->goal, state->crowd.bodies.radius[row],
                               .planner = destination_of(state, unit_at(state, path->owner))->key.planner};
}

// Takes paths from the queue, from `*taken` on.
static bool run_batch(struct state *state, struct searches *searches, int *taken) {
    struct unit_paths *paths = &state->paths;
    struct job jobs[SEARCH_BATCH];
    int count = 0;
    bool well = true;
    // Batches shrink as the budget runs out, so that the last overruns it by little.
    int64_t left = state->settings.path_budget - paths->debt;
    int size = max_int((int)(SEARCH_BATCH * left / state->settings.path_budget), SMALLEST_BATCH);
    while (count < size && *taken < paths->queue.count) {
        int index = paths->queue.items[*taken];
        struct unit_path *path = &paths->all.items[index];
        if (path->owner != NONE) {
            if (!(well = prepare_job(state, searches, count, query_for(state, path), &jobs[count])))
                break;
            jobs[count++].path = index;
        }
        path->waiting = false;
        ++*taken;
    }
    parallel_for(state->parallel, count, run_job, jobs);
    for (int i = 0; i < count; i++)
        well &= take_answer(state, &jobs[i]);
    return well;
}

// The remaining route of a unit runs by way of its checkpoints, so their legs are measured round walls.
static bool measure_stages(struct state *state, struct searches *searches, struct order *order) {
    for (int i = order->stages.count - 2; i >= 0; i--) {
        struct stage *stage = &order->stages.items[i];
        struct job job;
        if (!prepare_job(state, searches, 0,
                         (throng_path_query){stage[0].point, stage[1].point, .radius = order->radius}, &job))
            return false;
        run_job(&job, 0);
        charge(state, &job);
        if (job.result != THRONG_OK)
            return false;
        stage->beyond = stage[1].beyond + (job.answer.status == THRONG_PATH_FOUND
                                               ? job.answer.length
                                               : vec_distance(stage[0].point, stage[1].point));
    }
    order->stages_measured = true;
    return true;
}

// A search cannot stop half way, so one that overruns the budget leaves a debt for the next ticks.
static bool find_paths(struct state *state, struct searches *searches) {
    struct unit_paths *paths = &state->paths;
    int budget = state->settings.path_budget, taken = 0;
    bool well = true;
    // The tick that queued the paths has done work enough for them, and their searches start on cold memory.
    if (paths->debt == 0)
        paths->debt = min_int(paths->queue.count, budget / 2 / SEARCH_OVERHEAD) * SEARCH_OVERHEAD;
    while (well && paths->debt < budget && taken < paths->queue.count)
        well = run_batch(state, searches, &taken);
    if (taken > 0) {
        paths->queue.count -= taken;
        memmove(paths->queue.items, paths->queue.items + taken,
                (size_t)paths->queue.count * sizeof *paths->queue.items);
    }
    for (int i = 0; well && paths->debt < budget && i < state->orders.all.count; i++)
        if (state->orders.all.items[i].references > 0 && !state->orders.all.items[i].stages_measured)
            well = measure_stages(state, searches, &state->orders.all.items[i]);
    paths->debt = max_int(paths->debt - budget, 0);
    if (paths->queue.count == 0)
        shed_searches(searches, state->ground.terrain);
    return well;
}

bool plan_routes(struct state *state, struct searches *searches) {
    const throng_settings *settings = &state->settings;
    bool solved = flow_solve(state->flow, &(struct flow_work){settings->field_budget, settings->field_cache,
                                                              state->overlay.directions.items,
                                                              settings->traffic_avoidance});
    return find_paths(state, searches) && solved;
}

bool lay_breadcrumbs(struct state *state) {
    const struct crowd *crowd = &state->crowd;
    for (int i = 0; planners_lay_breadcrumbs(state->planners) && i < state->paths.all.count; i++) {
        struct unit_path *path = &state->paths.all.items[i];
        if (path->owner == NONE ||
            destination_of(state, unit_at(state, path->owner))->key.planner != THRONG_PLANNER_NETWORK)
            continue;
        int row = row_of(state, path->owner);
        if (!planners_drop_breadcrumb(state->planners, &path->crumb, body_previous(crowd, row),
                                      body_position(crowd, row), crowd->bodies.radius[row]))
            return false;
    }
    return true;
}
