#include "engine/run/quality.h"

#include "inspect/unit_view.h"

#include <math.h>

// A unit that has come no nearer for this long is not just waiting its turn.
static const float STALLED_SECONDS = 3.0f;

// To a thousandth of a radius.
static const int DEPTH_HALVINGS = 10;

// More than touch the largest unit unless they are stacked, and then any of them tells the tale.
enum {
    MOST_TOUCHING = 512
};

float distance_between(throng_vec2 a, throng_vec2 b) {
    return hypotf(a.x - b.x, a.y - b.y);
}

bool is_at_rest(const throng_unit_state *unit) {
    return unit->position.x == unit->previous.x && unit->position.y == unit->previous.y;
}

static bool is_off_the_map(const throng_unit_state *unit) {
    return unit->activity == THRONG_ACTIVITY_HIDDEN || unit->activity == THRONG_ACTIVITY_CROSSING;
}

float deepest_overlap(const throng_world *world, throng_unit_id id, const throng_unit_state *unit) {
    if (unit->def.ghost || is_off_the_map(unit))
        return 0.0f;
    throng_unit_filter filter = throng_default_unit_filter();
    filter.flyers = unit->def.flying;
    filter.walkers = !unit->def.flying;
    throng_unit_id touching[MOST_TOUCHING];
    int count =
        throng_units_in_circle(world, unit->position, unit->def.radius, &filter, touching, MOST_TOUCHING);
    float deepest = 0.0f;
    for (int i = 0; i < count && i < MOST_TOUCHING; i++) {
        throng_unit_state other;
        if (touching[i].index != id.index && throng_get_unit(world, touching[i], &other) == THRONG_OK &&
            !other.def.ghost && (unit->def.flying || other.level == unit->level))
            deepest = fmaxf(deepest, 1.0f - distance_between(unit->position, other.position) /
                                                (unit->def.radius + other.def.radius));
    }
    return deepest;
}

// One that is half over a deck's end is not clear on its own level alone, but a path can start there.
static bool disc_fits(const throng_world *world, const throng_path_query *query) {
    throng_path_status status;
    return throng_query_straight(world, query) ||
           (throng_get_world_info(world).deck_count > 0 &&
            throng_query_reachable(world, query, &status) == THRONG_OK &&
            status != THRONG_PATH_START_BLOCKED);
}

// The largest disc that is clear where it stands, by halving, tells how far a walker is in its own walls.
static float depth_in_walls(const throng_world *world, const throng_unit_state *unit) {
    throng_path_query query = throng_default_path_query();
    query.from = query.to = unit->position;
    query.radius = unit->def.radius;
    query.walker = (throng_walker){unit->def.movement_class, (uint8_t)unit->def.team, (uint8_t)unit->level,
                                   (uint8_t)unit->level};
    if (unit->def.flying || is_off_the_map(unit) || disc_fits(world, &query))
        return 0.0f;
    float clear = 0.0f, step = 0.5f;
    for (int i = 0; i < DEPTH_HALVINGS; i++) {
        query.radius = unit->def.radius * (clear + step);
        clear += disc_fits(world, &query) ? step : 0.0f;
        step /= 2.0f;
    }
    return 1.0f - clear;
}

static bool is_under_way(const throng_unit_state *unit) {
    return unit->order.number != 0 && unit->activity != THRONG_ACTIVITY_HOLDING &&
           unit->activity != THRONG_ACTIVITY_IN_RANGE && !is_off_the_map(unit) &&
           unit->def.speed * unit->speed_scale > 0.0f;
}

static void add_progress(struct quality_meter *meter, const throng_world *world, double seconds) {
    for (int i = 0; i < meter->sample_count; i++) {
        throng_unit_state unit;
        if (throng_get_unit(world, meter->sample[i].id, &unit) != THRONG_OK || !is_under_way(&unit))
            continue;
        double possible = unit.def.speed * unit.speed_scale * seconds;
        meter->progress_sum +=
            fmin(distance_between(unit.position, meter->sample[i].position) / possible, 1.0);
        meter->progress_count++;
    }
}

// Each round takes other units.
static void take_sample(struct quality_meter *meter, const throng_world *world, const struct roster *roster) {
    int stride = roster->units.count / SAMPLE_SIZE + 1;
    meter->sample_count = 0;
    for (int number = (int)(meter->rounds++ % stride); number < roster->units.count; number += stride) {
        throng_unit_id id = roster->units.items[number].id;
        throng_unit_state unit;
        if (throng_get_unit(world, id, &unit) != THRONG_OK)
            continue;
        double overlap = deepest_overlap(world, id, &unit);
        meter->overlap_sum += overlap;
        meter->overlap_count++;
        meter->worst_overlap = fmax(meter->worst_overlap, overlap);
        meter->worst_wall_depth = fmax(meter->worst_wall_depth, depth_in_walls(world, &unit));
        if (is_under_way(&unit))
            meter->sample[meter->sample_count++] = (struct sampled_unit){id, unit.position};
    }
}

static void count_events(struct event_counts *counts, throng_events events) {
    for (int i = 0; i < events.count; i++) {
        throng_event_kind kind = events.items[i].kind;
        counts->evicted += kind == THRONG_EVENT_EVICTED;
        counts->set_off += kind == THRONG_EVENT_SET_OFF;
        counts->landed += kind == THRONG_EVENT_LANDED;
        counts->fell += kind == THRONG_EVENT_FELL;
    }
}

void quality_measure(struct quality_meter *meter, const struct game *game) {
    const throng_world *world = game_world(game);
    throng_world_info info = throng_get_world_info(world);
    count_events(&meter->events, throng_get_events(world));
    if (meter->rounds > 0 && info.tick - meter->sampled_at < info.tick_rate)
        return;
    add_progress(meter, world, (double)(info.tick - meter->sampled_at) / info.tick_rate);
    take_sample(meter, world, game_roster(game));
    meter->sampled_at = info.tick;
}

double quality_progress(const struct quality_meter *meter) {
    return meter->progress_count > 0 ? meter->progress_sum / (double)meter->progress_count : 0.0;
}

double quality_mean_overlap(const struct quality_meter *meter) {
    return meter->overlap_count > 0 ? meter->overlap_sum / (double)meter->overlap_count : 0.0;
}

void tally_unit(struct unit_tally *tally, const struct game *game, int number) {
    const throng_world *world = game_world(game);
    int outcome = roster_outcome(game_roster(game), world, number);
    tally->arrived += outcome == THRONG_END_ARRIVED;
    tally->nearest += outcome == THRONG_END_NEAREST;
    tally->blocked += outcome == THRONG_END_BLOCKED;
    tally->fallen += game_roster(game)->units.items[number].fallen;
    throng_unit_id id = game_roster(game)->units.items[number].id;
    throng_unit_state unit;
    if (throng_get_unit(world, id, &unit) != THRONG_OK)
        return;
    tally->units++;
    tally->hidden += unit.activity == THRONG_ACTIVITY_HIDDEN;
    tally->crossing += unit.activity == THRONG_ACTIVITY_CROSSING;
    tally->under_way += unit.activity == THRONG_ACTIVITY_CROSSING;
    tally->moving += !is_at_rest(&unit);
    tally->planning += unit.activity == THRONG_ACTIVITY_PLANNING;
    struct unit_view view;
    if (is_under_way(&unit) && inspect_unit(world, id, false, &view)) {
        tally->under_way++;
        tally->stalled += view.stalled_seconds >= STALLED_SECONDS;
    }
}
