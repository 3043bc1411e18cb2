#include "guide/guide.h"

#include "crowd/levels.h"
#include "guide/engaging.h"
#include "guide/idling.h"
#include "guide/targets.h"
#include "guide/travelling.h"
#include "guide/tuning.h"

struct guidance {
    const struct view *view;
    struct guide_output output;
    uint32_t review_period, usual_interval;
};

// An army on its way keeps time by place. Then those who stand together read the same part of their field,
// and share their look ahead.
static uint32_t beat_of(const struct view *view, const struct unit *unit, int index, throng_vec2 position) {
    if (unit->phase != PHASE_TRAVELLING || destination_of(view, unit)->members <= view->settings->small_group)
        return (uint32_t)index;
    return (uint32_t)(int)position.x / BEAT_SQUARE + 3 * ((uint32_t)(int)position.y / BEAT_SQUARE);
}

static bool is_due_for_review(const struct guidance *guidance, const struct course *course, uint32_t beat) {
    uint32_t now = clock_now(guidance->view->clock), since = now - course->review_tick;
    return 2 * since > guidance->review_period && since > ((now + beat) & (guidance->review_period - 1));
}

static const struct terrain *terrain_of_route(const struct view *view, const struct unit *unit, int row) {
    struct target target;
    if (!crowd_uses(view->crowd, COLUMN_FOOTING))
        return view->terrain;
    if (unit_is_under_way(unit))
        return terrain_of(view, destination_of(view, unit));
    if (unit->phase == PHASE_ENGAGING &&
        target_find(view, engagement_at(view->engagements, body_unit(view->crowd, row))->target, &target))
        return terrain_towards(view->crowd, row, &target);
    return body_terrain(view->crowd, row);
}

static void begin_agent(const struct guidance *guidance, int row, struct outlooks *outlooks,
                        struct flow_reader *reader, struct agent *agent) {
    const struct view *view = guidance->view;
    const struct crowd *crowd = view->crowd;
    int index = body_unit(crowd, row);
    const struct unit *unit = unit_at(view->units, index);
    bool flying = body_is(crowd, row, BODY_FLYING), belongs = unit->destination != NONE;
    throng_vec2 position = body_position(crowd, row);
    const struct terrain *terrain = terrain_of_route(view, unit, row);
    uint32_t beat = beat_of(view, unit, index, position);
    *agent = (struct agent){
        .view = view,
        .unit = unit,
        .destination = belongs ? destination_of(view, unit) : NULL,
        .order = unit->order == NONE ? NULL : order_of(view, unit),
        .terrain = terrain,
        .index = index,
        .row = row,
        .position = position,
        .radius = body_radius(crowd, row),
        .stride = body_stride(crowd, row),
        .clearance = flying ? INFINITY : terrain_least_clearance(terrain, position) - body_radius(crowd, row),
        .usual_interval = guidance->usual_interval,
        .beat = beat,
        .flying = flying,
        .was_planning = course_at(view->courses, index)->planning,
        .reviewing = is_due_for_review(guidance, course_at(view->courses, index), beat),
        .body = body_get_control(crowd, row),
        .outlooks = outlooks,
        .reader = reader,
        .course = course_to_edit(guidance->output.courses, index),
        .engagement = engagement_to_edit(guidance->output.engagements, index),
        .cursor = unit->path == NONE ? NULL : &guidance->output.cursors[unit->path],
        .stamps = belongs ? &guidance->output.stamps[unit->destination] : NULL,
    };
}

static bool is_in_open_crowd(const struct agent *agent) {
    return agent->destination && agent->destination->members > agent->view->settings->small_group &&
           agent->clearance > OPEN_GROUND;
}

static enum request guide_agent(struct agent *agent) {
    if (agent->body.flags & BODY_DRIVEN) {
        agent_change_flags(agent, 0, BODY_GUIDED);
        return REQUEST_NOTHING;
    }
    if (agent->body.flags & BODY_HOLDING) {
        guide_stander(agent, false);
        return REQUEST_NOTHING;
    }
    bool made_way = agent->body.flags & BODY_WAY;
    agent_change_flags(agent, is_in_open_crowd(agent) ? BODY_IN_CROWD : 0, BODY_WAY | BODY_IN_CROWD);
    if (agent->unit->phase == PHASE_ENGAGING) {
        guide_engager(agent);
        return REQUEST_NOTHING;
    }
    if (agent->unit->phase == PHASE_WAITING) {
        guide_stander(agent, made_way);
        return REQUEST_NOTHING;
    }
    agent->body.priority = agent->destination ? agent->destination->priority : INT32_MAX;
    if (agent->unit->phase == PHASE_STARTING)
        return REQUEST_JOIN;
    return agent->order ? guide_traveller(agent) : guide_idler(agent, made_way);
}

// What guidance reads lies scattered, so it is fetched a batch ahead: the units' records, and then their
// ground. Loops of nothing but fetches keep many under way at once.
enum {
    BATCH = 16
};

__attribute__((always_inline)) static inline void fetch_records(const struct view *view,
                                                                const struct band *band, int first) {
    for (int i = first; i < min_int(first + BATCH, band->due_count); i++) {
        int index = body_unit(view->crowd, band->due[i]);
        unit_fetch_ahead(view->units, (uint32_t)index);
        engagement_fetch_ahead(view->engagements, index);
        __builtin_prefetch(course_at(view->courses, index));
        if (i == 0 || band->due[i] / BLOCK_ROWS != band->due[i - 1] / BLOCK_ROWS)
            body_fetch_control(view->crowd, band->due[i]);
    }
}

// Neighbours in an army read the same few lines of their field.
static void fetch_ground(const struct view *view, const struct band *band, int first) {
    int fetched = NONE;
    float beyond = 0.0f;
    for (int i = first; i < min_int(first + BATCH, band->due_count); i++) {
        throng_vec2 position = body_position(view->crowd, band->due[i]);
        __builtin_prefetch(&view->terrain->clearance[terrain_cell_at(view->terrain, position)]);
        int index = body_unit(view->crowd, band->due[i]);
        const struct unit *unit = unit_at(view->units, index);
        if (unit->phase == PHASE_ENGAGING) {
            unit_fetch_ahead(view->units, engagement_at(view->engagements, index)->target.index);
        } else if (unit->destination != NONE && (unit->destination != fetched || position.x > beyond) &&
                   destination_of(view, unit)->field != NO_FIELD) {
            flow_fetch_ahead(view->flow, destination_of(view, unit)->field, position);
            fetched = unit->destination;
            beyond = position.x + (float)CHUNK_SIDE;
        }
    }
}

// Call it before guiding each row that is due.
__attribute__((always_inline)) static inline void fetch_ahead(const struct view *view,
                                                              const struct band *band, int i) {
    if (i == 0) {
        fetch_records(view, band, 0);
        fetch_records(view, band, BATCH);
        fetch_ground(view, band, 0);
    }
    if (i % BATCH == 0) {
        fetch_records(view, band, i + 2 * BATCH);
        fetch_ground(view, band, i + BATCH);
    }
}

static void guide_band(void *context, int band_index) {
    const struct guidance *guidance = context;
    struct crowd *crowd = guidance->output.crowd;
    struct band *band = &crowd->bands.items[band_index];
    crowd_find_due(crowd, band);
    struct outlooks outlooks;
    outlooks_clear(&outlooks);
    struct flow_reader reader = {0};
    int requests = 0;
    for (int i = 0; i < band->due_count; i++) {
        fetch_ahead(guidance->view, band, i);
        struct agent agent;
        begin_agent(guidance, band->due[i], &outlooks, &reader, &agent);
        reader.met_hollow = false;
        enum request request = guide_agent(&agent);
        request = request == REQUEST_NOTHING && reader.met_hollow ? REQUEST_INTERIOR : request;
        body_set_control(crowd, agent.row, &agent.body);
        if (request != REQUEST_NOTHING)
            band->due[requests++] = request_pack(request, agent.index);
    }
    band->due_count = requests;
}

// With no limit on its acceleration, a unit is at full speed at once.
static void guide_newcomer(const struct guidance *guidance, struct flow_reader *reader, int row) {
    struct agent agent;
    begin_agent(guidance, row, NULL, reader, &agent);
    if (!unit_is_under_way(agent.unit))
        return;
    agent.reviewing = false;
    guide_traveller(&agent);
    agent.course->crossed = false; // no request is taken now, so it must find that out again
    if (agent.course->just_ordered && !is_vehicle(type_of(guidance->view, agent.unit)))
        agent.body.velocity = vec_scale(agent.body.heading, agent.body.pace);
    agent.course->just_ordered = false;
    body_set_control(guidance->output.crowd, row, &agent.body);
}

static void guide_band_again(void *context, int band_index) {
    const struct guidance *guidance = context;
    struct crowd *crowd = guidance->output.crowd;
    struct band *band = &crowd->bands.items[band_index];
    int newcomers = 0;
    for (int i = 0; i < band->due_count; i++)
        if (request_kind(band->due[i]) == REQUEST_JOIN)
            band->due[newcomers++] = row_of(crowd, request_unit(band->due[i]));
    band->due_count = newcomers;
    struct flow_reader reader = {0};
    for (int i = 0; i < newcomers; i++) {
        fetch_ahead(guidance->view, band, i);
        guide_newcomer(guidance, &reader, band->due[i]);
    }
}

static void run(const struct view *view, struct guide_output output, throng_task *task) {
    uint32_t interval = period_of(view->clock, 0.5f * REVIEW_SECONDS), most = (BODY_MAX_WAIT + 1) / 2;
    struct guidance guidance = {view, output, period_of(view->clock, REVIEW_SECONDS),
                                interval < most ? interval : most};
    crowd_parallel_for(view->crowd, view->crowd->bands.count, task, &guidance);
}

void guide_units(const struct view *view, struct guide_output output) {
    run(view, output, guide_band);
}

void guide_newcomers(const struct view *view, struct guide_output output) {
    const struct crowd *crowd = view->crowd;
    bool any = false;
    for (const struct band *band = crowd->bands.items; band < array_end(&crowd->bands) && !any; band++)
        for (int i = 0; i < band->due_count && !any; i++)
            any = request_kind(band->due[i]) == REQUEST_JOIN;
    if (any)
        run(view, output, guide_band_again);
}
