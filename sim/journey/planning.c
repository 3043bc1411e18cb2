#include "journey/planning.h"

#include "journey/phases.h"
#include "journey/tuning.h"
#include "terrain/sight.h"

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

struct planning {
    struct journeys *journeys;
    const struct planners *planners;
    const struct parallel *parallel;
    struct searches *searches;
};

static bool prepare_job(struct planning *planning, int lane, throng_path_query query, struct job *job) {
    struct path_search **search = &planning->searches->all[lane];
    if (!*search && !(*search = path_search_create(planning->journeys->memory)))
        return false;
    if (query.planner == THRONG_PLANNER_AUTO || query.planner == THRONG_PLANNER_FLOW)
        query.planner = THRONG_PLANNER_POLYANYA;
    *job = (struct job){planning->planners, *search, .path = NONE, .query = query};
    return true;
}

static void charge(struct paths *paths, const struct job *job) {
    paths_charge(paths, clamp_int(job->answer.nodes_expanded - job->spent, 0, INT32_MAX / 2) +
                            SEARCH_OVERHEAD + (int)(job->answer.length / CELLS_PER_NODE));
}

static bool crosses_cost(const struct terrain *terrain, const throng_path *path) {
    for (int i = 1; i < path->point_count; i++)
        if (terrain_crosses_cost(terrain, path->points[i - 1], path->points[i]))
            return true;
    return false;
}

static void do_without_path(struct journeys *journeys, int index) {
    const struct unit *unit = unit_at(journeys->units, index);
    struct course *course = course_to_edit(journeys->courses, index);
    paths_clear_points(journeys->paths, unit->path);
    if (course->leg != LEG_OWN_PATH) {
        course->needs_field = true;
    } else {
        destinations_spoil_slots(journeys->destinations, unit->destination);
        phase_give_up_place(journeys, index);
    }
}

static throng_planner planner_of(const struct view *view, int index) {
    return destination_of(view, unit_at(view->units, index))->key.planner;
}

static bool take_answer(struct journeys *journeys, const struct job *job) {
    int index = path_at(journeys->paths, job->path)->owner;
    charge(journeys->paths, job);
    paths_note_search(journeys->paths, job->path, job->query.from, job->paused, job->answer.nodes_expanded);
    if (job->paused || job->result != THRONG_OK)
        return job->paused;
    if (job->answer.status != THRONG_PATH_FOUND) {
        do_without_path(journeys, index);
        return true;
    }
    if (planner_of(&journeys->view, index) == THRONG_PLANNER_AUTO &&
        crosses_cost(
            terrain_of(&journeys->view, destination_of(&journeys->view, unit_at(journeys->units, index))),
            &job->answer))
        course_to_edit(journeys->courses, index)->needs_field = true;
    return paths_set_points(journeys->paths, journeys->memory, job->path, &job->answer);
}

static throng_walker walker_of(const struct view *view, int index, int level) {
    const struct unit *unit = unit_at(view->units, index);
    bool walks = unit_is_alive(unit) && !type_of(view, unit)->flying;
    return walks ? (throng_walker){type_of(view, unit)->movement_class, unit->team, (uint8_t)level,
                                   (uint8_t)level}
                 : (throng_walker){0};
}

static throng_path_query query_for(const struct view *view, const struct path *path) {
    int row = row_of(view->crowd, path->owner);
    return (throng_path_query){
        path->spent > 0 ? path->start : body_position(view->crowd, row), path->goal,
        body_radius(view->crowd, row), .planner = planner_of(view, path->owner),
        .walker = walker_of(view, path->owner,
                            destination_of(view, unit_at(view->units, path->owner))->key.footing.level)};
}

// A mesh search that edits interrupt must begin again, and under constant building a long one would never
// end. So once it has lost its share of a tick, its unit takes a field, whose search outlasts edits.
static int take_batch(struct journeys *journeys, int batch[SEARCH_BATCH]) {
    int count = 0, share = journeys->view.settings->path_budget / SEARCH_BATCH;
    while (count < SEARCH_BATCH && (batch[count] = paths_take(journeys->paths)) != NONE) {
        const struct path *path = path_at(journeys->paths, batch[count]);
        if (path->lost <= share) {
            count++;
        } else {
            paths_note_search(journeys->paths, batch[count], path->start, false, 0);
            do_without_path(journeys, path->owner);
        }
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

// Paths whose searches pause go back to the head of the queue.
static bool run_batch(struct planning *planning) {
    const struct view *view = &planning->journeys->view;
    struct paths *paths = planning->journeys->paths;
    struct job jobs[SEARCH_BATCH];
    int batch[SEARCH_BATCH], count = take_batch(planning->journeys, batch);
    int slice =
        clamp_int((view->settings->path_budget - paths->debt) / max_int(count, 1), LEAST_SLICE, MOST_SLICE);
    bool prepared = true, well = true;
    match_searches(planning->searches, batch, count);
    for (int i = 0; prepared && i < count; i++) {
        const struct path *path = path_at(paths, batch[i]);
        prepared = prepare_job(planning, i, query_for(view, path), &jobs[i]);
        jobs[i].path = batch[i];
        jobs[i].spent = path->spent;
        jobs[i].pause_at = path->spent + slice;
    }
    parallel_for(planning->parallel, prepared ? count : 0, run_job, jobs);
    for (int i = 0; prepared && i < count; i++) {
        well &= take_answer(planning->journeys, &jobs[i]);
        planning->searches->count += !jobs[i].paused;
    }
    for (int i = count - 1; i >= 0; i--)
        if (!prepared || jobs[i].paused)
            paths_put_back(paths, batch[i]);
    return prepared && well;
}

// The remaining route of a unit runs by way of its checkpoints, so their legs are measured round walls.
static bool measure_stages(struct planning *planning, int index) {
    struct orders *orders = planning->journeys->orders;
    const struct order *order = order_at(orders, index);
    throng_walker walker = order->members.count > 0
                               ? walker_of(&planning->journeys->view, order->members.items[0], order->level)
                               : (throng_walker){0};
    for (int i = order->stages.count - 2; i >= 0; i--) {
        throng_vec2 from = order_stage(order, i)->point, to = order_stage(order, i + 1)->point;
        struct job job;
        if (!prepare_job(planning, 0,
                         (throng_path_query){from, to, .radius = order->group.radius, .walker = walker},
                         &job))
            return false;
        run_job(&job, 0);
        planning->searches->count++;
        charge(planning->journeys->paths, &job);
        if (job.result != THRONG_OK)
            return false;
        orders_measure_stage(orders, index, i,
                             job.answer.status == THRONG_PATH_FOUND ? job.answer.length
                                                                    : vec_distance(from, to));
    }
    return true;
}

// Only Polyanya can pause. A search that overruns the budget leaves a debt for the next ticks.
static bool find_paths(struct planning *planning) {
    const struct view *view = &planning->journeys->view;
    struct paths *paths = planning->journeys->paths;
    int budget = view->settings->path_budget;
    bool well = true;
    // The tick that queued the paths has done work enough for them, and their searches start on cold memory.
    if (paths->debt == 0)
        paths_charge(paths, min_int(paths_waiting(paths), budget / 2 / SEARCH_OVERHEAD) * SEARCH_OVERHEAD);
    while (well && paths->debt < budget && paths_waiting(paths) > 0)
        well = run_batch(planning);
    paths_end_planning(paths);
    for (int i = 0; well && paths->debt < budget && i < orders_limit(view->orders); i++)
        if (order_at(view->orders, i)->references > 0 && !order_at(view->orders, i)->stages_measured)
            well = measure_stages(planning, i);
    paths_charge(paths, -budget);
    if (paths_waiting(paths) == 0)
        shed_searches(planning->searches, view->terrain);
    return well;
}

bool plan_routes(struct journeys *journeys, const struct planners *planners, const struct parallel *parallel,
                 struct searches *searches) {
    const throng_settings *settings = journeys->view.settings;
    struct flow_work work = {settings->field_budget, settings->field_cache,
                             journeys->overlay->directions.items, settings->traffic_avoidance};
    bool solved = flow_solve(journeys->flow, &work) && flow_reserve_interiors(journeys->flow);
    return find_paths(&(struct planning){journeys, planners, parallel, searches}) && solved;
}

bool lay_breadcrumbs(const struct view *view, struct planners *planners, struct paths *paths) {
    const struct crowd *crowd = view->crowd;
    for (int i = 0; planners_lay_breadcrumbs(planners) && i < paths_limit(paths); i++) {
        const struct path *path = path_at(paths, i);
        if (path->owner == NONE || planner_of(view, path->owner) != THRONG_PLANNER_NETWORK ||
            body_level(crowd, row_of(crowd, path->owner)) > 0)
            continue;
        int row = row_of(crowd, path->owner);
        throng_vec2 crumb = path->crumb;
        if (!planners_drop_breadcrumb(planners, &crumb, body_previous(crowd, row), body_position(crowd, row),
                                      body_radius(crowd, row)))
            return false;
        paths_set_crumb(paths, i, crumb);
    }
    return true;
}
