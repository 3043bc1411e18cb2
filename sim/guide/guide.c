#include "guide/guide.h"

#include "guide/idling.h"
#include "guide/travelling.h"
#include "guide/tuning.h"

struct guidance {
    const struct view *view;
    struct guide_output output;
    uint32_t review_period, usual_interval;
};

static bool is_due_for_review(const struct guidance *guidance, const struct course *course, int index) {
    uint32_t now = clock_now(guidance->view->clock), since = now - course->review_tick;
    return 2 * since > guidance->review_period &&
           since > ((now + (uint32_t)index) & (guidance->review_period - 1));
}

static void begin_agent(const struct guidance *guidance, int row, struct agent *agent) {
    const struct view *view = guidance->view;
    const struct crowd *crowd = view->crowd;
    int index = body_unit(crowd, row);
    const struct unit *unit = unit_at(view->units, index);
    bool flying = body_is(crowd, row, BODY_FLYING), belongs = unit->destination != NONE;
    throng_vec2 position = body_position(crowd, row);
    *agent = (struct agent){
        .view = view,
        .unit = unit,
        .destination = belongs ? destination_of(view, unit) : NULL,
        .order = unit->order == NONE ? NULL : order_of(view, unit),
        .index = index,
        .row = row,
        .position = position,
        .radius = body_radius(crowd, row),
        .stride = body_stride(crowd, row),
        .clearance =
            flying ? INFINITY : terrain_least_clearance(view->terrain, position) - body_radius(crowd, row),
        .usual_interval = guidance->usual_interval,
        .flying = flying,
        .reviewing = is_due_for_review(guidance, course_at(view->courses, index), index),
        .body = body_get_control(crowd, row),
        .course = course_to_edit(guidance->output.courses, index),
        .cursor = unit->path == NONE ? NULL : &guidance->output.cursors[unit->path],
        .stamps = belongs ? &guidance->output.stamps[unit->destination] : NULL,
    };
}

static bool is_in_open_crowd(const struct agent *agent) {
    return agent->destination && agent->destination->members > agent->view->settings->small_group &&
           agent->clearance > OPEN_GROUND;
}

static enum request guide_agent(struct agent *agent) {
    if (agent->unit->phase == PHASE_DRIVEN || agent->unit->phase == PHASE_HOLDING) {
        agent_change_flags(agent, 0, BODY_GUIDED);
        return REQUEST_NOTHING;
    }
    bool made_way = agent->body.flags & BODY_WAY;
    agent_change_flags(agent, is_in_open_crowd(agent) ? BODY_IN_CROWD : 0, BODY_WAY | BODY_IN_CROWD);
    agent->body.priority = agent->destination ? agent->destination->priority : INT32_MAX;
    if (agent->unit->phase == PHASE_STARTING)
        return REQUEST_JOIN;
    return agent->order ? guide_traveller(agent) : guide_idler(agent, made_way);
}

// What guidance reads lies scattered, so it is fetched early: a unit's records, and then its ground.
static void fetch_ahead(const struct view *view, const int32_t *due, int count) {
    enum {
        GROUND_AHEAD = 4,
        RECORD_AHEAD = 10
    };
    if (count <= RECORD_AHEAD)
        return;
    int index = body_unit(view->crowd, due[RECORD_AHEAD]);
    __builtin_prefetch(unit_at(view->units, index));
    __builtin_prefetch(course_at(view->courses, index));
    throng_vec2 position = body_position(view->crowd, due[GROUND_AHEAD]);
    __builtin_prefetch(&view->terrain->clearance[terrain_cell_at(view->terrain, position)]);
    const struct unit *unit = unit_at(view->units, body_unit(view->crowd, due[GROUND_AHEAD]));
    if (unit->destination != NONE && destination_of(view, unit)->field != NO_FIELD)
        flow_fetch_ahead(view->flow, destination_of(view, unit)->field, position);
}

static void guide_band(void *context, int band_index) {
    const struct guidance *guidance = context;
    struct crowd *crowd = guidance->output.crowd;
    struct band *band = &crowd->bands.items[band_index];
    crowd_find_due(crowd, band);
    int requests = 0;
    for (int i = 0; i < band->due_count; i++) {
        fetch_ahead(guidance->view, band->due + i, band->due_count - i);
        struct agent agent;
        begin_agent(guidance, band->due[i], &agent);
        enum request request = guide_agent(&agent);
        body_set_control(crowd, agent.row, &agent.body);
        if (request != REQUEST_NOTHING)
            band->due[requests++] = request_pack(request, agent.index);
    }
    band->due_count = requests;
}

void guide_units(const struct view *view, struct guide_output output) {
    uint32_t interval = period_of(view->clock, 0.5f * REVIEW_SECONDS), most = (BODY_MAX_WAIT + 1) / 2;
    struct guidance guidance = {view, output, period_of(view->clock, REVIEW_SECONDS),
                                interval < most ? interval : most};
    crowd_parallel_for(view->crowd, view->crowd->bands.count, guide_band, &guidance);
}
