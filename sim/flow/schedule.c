// Sharing a tick's budget among the fields. They take turns, the longest waiting first, a few at once.
// Who gets how much is settled before each round from the state alone, so threads cannot change it.
#include "flow/corridor.h"
#include "flow/search.h"
#include "flow/tuning.h"

struct turn {
    struct field *field;
    int index, allowance, spent;
    struct search *search; // that ran in it, or null
    bool paused;           // that search has not ended
    bool done;             // false when out of memory
};

struct round {
    struct flow *flow;
    const struct flow_work *work;
    struct turn turns[MAX_TURNS];
    int count;
};

static bool wants_search(const struct flow *flow, int index) {
    const struct field *field = flow->fields.items[index];
    return paused_search(&flow->coarse, index) ||
           (field->fresh && !(field->replanning && field->replan_wait > 0));
}

static bool wants_solving(const struct field *field) {
    return (field->queued > 0 || field->dirty) && !field->cut;
}

bool flow_is_settled(const struct flow *flow, int field) {
    const struct field *own = flow->fields.items[field];
    return !own->fresh && !own->replanning && !own->dirty && own->queued == 0 && own->repair_wait == 0;
}

static bool is_large(const struct field *field) {
    return field->tiles.count >= LARGE_FIELD;
}

// A possible saving waits until the field is solved, or a stream of edits could keep it from ever being so.
static void review_route(struct field *field, bool searching) {
    bool worth_replanning =
        field->queued == 0 && !searching &&
        field->possible_saving > max_float(LEAST_REPLAN_SAVING, REPLAN_SAVING_SHARE * field->longest);
    if (!field->replanning && (field->cut || worth_replanning))
        field_begin_replan(field, REPLAN_TICKS);
}

static void wait_for_turn(struct flow *flow, int index) {
    struct field *field = flow->fields.items[index];
    review_route(field, paused_search(&flow->coarse, index) != NULL);
    if (!wants_search(flow, index) && !wants_solving(field)) {
        field->since = flow->clock;
        return;
    }
    bool urgent = wants_search(flow, index) || field->queued > 0;
    uint32_t lateness = (uint32_t)(ticks_since(flow, field) + (urgent ? REPAIR_DELAY : 0));
    heap_rise(&flow->waiting, flow->waiting.count++,
              (uint64_t)(UINT32_MAX - lateness) << 32 | (uint32_t)index);
}

// A search of many turns leaves half of each to the routes that the field already has. False when out of
// memory.
static bool search_in_turn(struct round *round, int lane) {
    struct turn *turn = &round->turns[lane];
    struct flow *flow = round->flow;
    struct search *paused = paused_search(&flow->coarse, turn->index);
    if (!paused && !flow->searches[lane] && !(flow->searches[lane] = search_create(flow->graph->terrain)))
        return false;
    struct search *search = turn->search = paused ? paused : flow->searches[lane];
    int sharers = paused && wants_solving(turn->field) ? 2 : 1;
    search_take_turn(search, flow, round->work, (int64_t)turn->allowance * EFFORT_PER_SOLVE / sharers);
    if (paused)
        search_resume(search);
    else
        corridor_begin(search, turn->field);
    turn->paused = !corridor_plan(search) && !search->out_of_memory;
    turn->spent += 1 + (int)(search->effort / EFFORT_PER_SOLVE);
    return !search->out_of_memory;
}

static void work_on_field(struct round *round, int lane, const struct parallel *parallel) {
    struct turn *turn = &round->turns[lane];
    if (wants_search(round->flow, turn->index) && !search_in_turn(round, lane))
        return;
    // A field that the search made large goes on in a round of its own.
    int allowance = is_large(turn->field) && !parallel ? 0 : turn->allowance;
    turn->done =
        solver_run(round->flow, turn->field, &round->flow->queues[lane], parallel, allowance, &turn->spent);
}

static void take_turn(void *context, int index) {
    work_on_field(context, index, NULL);
}

static void fill_round(struct round *round, int left) {
    struct flow *flow = round->flow;
    int most = clamp_int(left / USUAL_TURN, 1, MAX_TURNS);
    for (round->count = 0; round->count < most && flow->waiting.count > 0;) {
        int index = (int)heap_item(flow->waiting.items[0]);
        struct field *field = flow->fields.items[index];
        if (round->count > 0 && (is_large(field) || is_large(round->turns[0].field)))
            break;
        heap_pop(&flow->waiting);
        round->turns[round->count++] = (struct turn){.field = field, .index = index};
    }
    for (int i = 0; i < round->count; i++)
        round->turns[i].allowance = max_int(left / round->count, min_int(LEAST_TURN, round->work->budget));
}

// One that has ended gives its memory to a lane that lacks any, unless it has grown great.
static void end_paused_search(struct flow *flow, int field) {
    struct search *search = paused_search(&flow->coarse, field);
    for (int lane = 0; search && search->visits.count < MOST_VISITS_MOVED && lane < MAX_TURNS; lane++) {
        if (!flow->searches[lane]) {
            flow->searches[lane] = search;
            flow->coarse.paused.items[field] = NULL;
            return;
        }
    }
    coarse_searches_drop(&flow->coarse, flow->pool.memory, field);
}

// A search that pauses takes its lane's memory with it. False when out of memory.
static bool put_search_away(struct flow *flow, const struct turn *turn, int lane) {
    bool noted = true;
    for (int i = 0; i < turn->search->measured.count && noted; i++)
        noted = measured_add(&flow->coarse.measured, flow->graph->terrain, field_profile(turn->field),
                             turn->search->measured.items[i]);
    if (!turn->paused) {
        end_paused_search(flow, turn->index);
    } else if (turn->search == flow->searches[lane]) {
        flow->coarse.paused.items[turn->index] = turn->search;
        flow->searches[lane] = NULL;
    }
    return noted;
}

// False when out of memory.
static bool end_turn(struct flow *flow, const struct turn *turn, int lane) {
    bool keeps_place = turn->paused && turn->search->turns < PATIENT_TURNS;
    bool noted = !turn->search || put_search_away(flow, turn, lane);
    flow->chunk_solves += (uint64_t)turn->spent;
    if (!keeps_place)
        turn->field->since = flow->clock;
    wait_for_turn(flow, turn->index);
    return noted && turn->done;
}

// Takes what was spent from `*left`. False when out of memory.
static bool play_round(struct round *round, int *left) {
    struct flow *flow = round->flow;
    fill_round(round, *left);
    if (is_large(round->turns[0].field))
        work_on_field(round, 0, flow->graph->parallel);
    else
        parallel_for(flow->graph->parallel, round->count, take_turn, round);
    bool done = true;
    for (int lane = 0; lane < round->count; lane++) {
        *left -= round->turns[lane].spent;
        done &= end_turn(flow, &round->turns[lane], lane);
    }
    return done;
}

bool flow_solve(struct flow *flow, const struct flow_work *work) {
    if (!array_reserve(flow->pool.memory, &flow->waiting, flow->fields.count) ||
        !coarse_searches_reserve(&flow->coarse, flow->pool.memory, flow->fields.count))
        return false;
    flow_trim_cache(flow, work->cache_chunks);
    flow->clock = (flow->clock + 1) & CLOCK_MASK;
    flow->waiting.count = 0;
    for (int index = 0; index < flow->fields.count; index++) {
        struct field *field = flow->fields.items[index];
        if (field->references > 0) {
            field->replan_wait = max_int(field->replan_wait - 1, 0);
            if (field->repair_wait > 0 && --field->repair_wait == 0)
                field_start_deferred_repairs(field, true);
            wait_for_turn(flow, index);
        }
    }
    struct round round = {.flow = flow, .work = work};
    int left = work->budget - flow->debt;
    bool done = true;
    while (done && left > 0 && flow->waiting.count > 0)
        done = play_round(&round, &left);
    flow->debt = clamp_int(-left, 0, MOST_DEBT_TICKS * min_int(work->budget, CLOCK_MASK / MOST_DEBT_TICKS));
    return done;
}
