#include "world/planning.h"

#include "terrain/sight.h"
#include "world/guidance.h"
#include "world/journeys.h"

// What any search costs beyond its nodes, counted in nodes.
enum {
    SEARCH_OVERHEAD = 32
};

// Nodes that a search may take in one batch. Even slices keep the threads in step and a tick within budget.
enum {
    LEAST_SLICE = 256,
    MOST_SLICE = 4096
};

struct job {
    const struct planners *planners;
    struct path_search *search;
    throng_path answer;
    int path;
    throng_result result;
    throng_path_query query;
    int spent, pause_at; // nodes: in earlier batches, and in all; 0 to run to the end
    bool paused;
};

void searches_destroy(struct searches *searches) {
    for (int i = 0; i < SEARCH_BATCH; i++)
        path_search_destroy(searches->all[i]);
}

// One search of a whole map would otherwise hold its memory for the rest of the game.
static void shed_searches(struct searches *searches, const struct terrain *terrain) {
    for (int i = 0; i < SEARCH_BATCH; i++)
        if (searches->all[i])
            path_search_shed(searches->all[i], terrain);
}

// A sparse network, or a planner that refuses the map, must not strand a unit.
static void run_job(void *context, int index) {
    struct job *job = (struct job *)context + index;
    job->answer = (throng_path){0};
    job->result = planners_find_within(job->planners, job->search, &job->query, job->pause_at, &job->answer,
                                       &job->paused);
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
    return true;
}

static void charge(struct state *state, const struct job *job) {
    int cost = clamp_int(job->answer.nodes_expanded - job->spent, 0, INT32_MAX / 2) + SEARCH_OVERHEAD;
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
    path->waiting = job->paused;
    path->spent = job->paused ? min_int(job->answer.nodes_expanded, INT32_MAX / 2) : 0;
    path->start = job->query.from;
    if (job->paused || job->result != THRONG_OK)
        return job->paused;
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
    return (throng_path_query){path->spent > 0 ? path->start : body_position(&state->crowd, row), path->goal,
                               state->crowd.bodies.radius[row],
                               .planner = destination_of(state, unit_at(state, path->owner))->key.planner};
}

// Lists the next paths of the queue that still have owners, from `*taken` on.
static int take_batch(struct unit_paths *paths, int *taken, int batch[SEARCH_BATCH]) {
    int count = 0;
    while (count < SEARCH_BATCH && *taken < paths->queue.count) {
        int index = paths->queue.items[(*taken)++];
        if (paths->all.items[index].owner != NONE)
            batch[count++] = index;
        else
            paths->all.items[index].waiting = false;
    }
    return count;
}

// Brings to each path's place in the batch the search that last worked on it. Any other would give the same
// answer, but start afresh.
static void match_searches(struct searches *searches, const int *batch, int count) {
    for (int i = 0; i < count; i++) {
        int holder = 0;
        while (holder < SEARCH_BATCH && searches->paths[holder] != batch[i])
            holder++;
        if (holder == SEARCH_BATCH)
            continue;
        struct path_search *search = searches->all[holder];
        searches->all[holder] = searches->all[i];
        searches->paths[holder] = searches->paths[i];
        searches->all[i] = search;
        searches->paths[i] = batch[i];
    }
    memcpy(searches->paths, batch, (size_t)count * sizeof *batch);
}

// Paths whose searches pause go back to the head of the queue, just before `*taken`.
static bool run_batch(struct state *state, struct searches *searches, int *taken) {
    struct unit_paths *paths = &state->paths;
    struct job jobs[SEARCH_BATCH];
    int batch[SEARCH_BATCH], count = take_batch(paths, taken, batch);
    int slice =
        clamp_int((state->settings.path_budget - paths->debt) / max_int(count, 1), LEAST_SLICE, MOST_SLICE);
    bool prepared = true, well = true;
    match_searches(searches, batch, count);
    for (int i = 0; prepared && i < count; i++) {
        const struct unit_path *path = &paths->all.items[batch[i]];
        prepared = prepare_job(state, searches, i, query_for(state, path), &jobs[i]);
        jobs[i].path = batch[i];
        jobs[i].spent = max_int(path->spent, 0);
        jobs[i].pause_at = path->spent == SEARCH_INTERRUPTED ? 0 : path->spent + slice;
    }
    parallel_for(state->parallel, prepared ? count : 0, run_job, jobs);
    for (int i = 0; prepared && i < count; i++) {
        well &= take_answer(state, &jobs[i]);
        searches->count += !jobs[i].paused;
    }
    for (int i = count - 1; i >= 0; i--)
        if (!prepared || jobs[i].paused)
            paths->queue.items[--*taken] = batch[i];
    return prepared && well;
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
        searches->count++;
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

// Only Polyanya can pause. A search that overruns the budget leaves a debt for the next ticks.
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
