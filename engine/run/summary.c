#include "engine/run/summary.h"

#include "engine/cli/process.h"
#include "engine/cli/shared_options.h"

#include <inttypes.h>
#include <math.h>

static const double MILLISECONDS = 1e3, NANOSECONDS = 1e9, MEGABYTE = 1e6;
static const int MEASURED_DIGITS = 6;

void measurements_take(struct measurements *measurements, const struct game *game) {
    struct game_info info = game_info(game);
    throng_world_stats stats = throng_get_world_stats(game_world(game));
    list_push(&measurements->step_seconds, (float)info.step_seconds);
    measurements->cpu_seconds += info.step_cpu_seconds;
    measurements->unit_steps += throng_get_world_info(game_world(game)).unit_count;
    for (int phase = 0; phase < THRONG_PHASE_COUNT; phase++)
        measurements->phase_seconds[phase] += stats.phase_seconds[phase];
    quality_measure(&measurements->quality, game);
    expectations_check(&measurements->verdicts, game);
}

void measurements_free(struct measurements *measurements) {
    free(measurements->step_seconds.items);
    verdicts_free(&measurements->verdicts);
}

// In milliseconds, but for the last.
struct timing {
    double mean, p50, p99, max, cpu_mean, phases[THRONG_PHASE_COUNT];
    double unit_step_nanoseconds;
};

static int compare_floats(const void *a, const void *b) {
    float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

// The smallest value that this share of the steps do not exceed.
static double percentile(const float *sorted, int count, double share) {
    return sorted[(int)ceil(share * count) - 1] * MILLISECONDS;
}

static struct timing timing_of(struct measurements *measurements) {
    float *times = measurements->step_seconds.items;
    int count = measurements->step_seconds.count;
    if (count == 0)
        return (struct timing){0};
    qsort(times, (size_t)count, sizeof *times, compare_floats);
    double total = 0.0;
    for (int i = 0; i < count; i++)
        total += times[i];
    struct timing timing = {total * MILLISECONDS / count, percentile(times, count, 0.5),
                            percentile(times, count, 0.99), percentile(times, count, 1.0),
                            .cpu_mean = measurements->cpu_seconds * MILLISECONDS / count};
    for (int phase = 0; phase < THRONG_PHASE_COUNT; phase++)
        timing.phases[phase] = measurements->phase_seconds[phase] * MILLISECONDS / count;
    if (measurements->unit_steps > 0)
        timing.unit_step_nanoseconds = total * NANOSECONDS / (double)measurements->unit_steps;
    return timing;
}

static struct unit_tally tally_everyone(const struct game *game) {
    struct unit_tally tally = {0};
    for (int number = 0; number < game_roster(game)->units.count; number++)
        tally_unit(&tally, game, number);
    return tally;
}

static int count_unchecked(const struct verdicts *verdicts, const struct game *game) {
    return game_scenario(game)->expectations.count - verdicts->met - verdicts->failed;
}

// Sixteen hexadecimal digits, since JSON's numbers cannot hold a hash.
static json_t *json_of_hash(uint64_t hash) {
    return json_sprintf("%016" PRIx64, hash);
}

void print_json(FILE *stream, json_t *object) {
    json_dumpf(allocated(object), stream, JSON_REAL_PRECISION(MEASURED_DIGITS));
    fputc('\n', stream);
    json_decref(object);
}

static json_t *json_of_phases(const struct timing *timing) {
    json_t *phases = json_object();
    for (int phase = 0; phase < THRONG_PHASE_COUNT; phase++)
        json_object_set_new(phases, throng_phase_name((throng_phase)phase), json_real(timing->phases[phase]));
    return phases;
}

static json_t *json_of_quality(const struct quality_meter *meter, struct unit_tally tally) {
    return json_pack("{si si si si si si si si si si sf sf sf sf}", "arrived", tally.arrived, "nearest",
                     tally.nearest, "blocked", tally.blocked, "under_way", tally.under_way, "moving",
                     tally.moving, "planning", tally.planning, "stalled", tally.stalled, "fallen",
                     tally.fallen, "hidden", tally.hidden, "crossing", tally.crossing, "progress",
                     quality_progress(meter), "overlap_mean", quality_mean_overlap(meter), "overlap_max",
                     meter->worst_overlap, "wall_depth_max", meter->worst_wall_depth);
}

static json_t *json_of_events(struct event_counts counts) {
    return json_pack("{sI sI sI sI}", "evicted", (json_int_t)counts.evicted, "set_off",
                     (json_int_t)counts.set_off, "landed", (json_int_t)counts.landed, "fell",
                     (json_int_t)counts.fell);
}

static json_t *json_of_groups(const struct game *game) {
    const struct roster *roster = game_roster(game);
    json_t *groups = json_array();
    for (int i = 0; i < roster->groups.count; i++) {
        const struct roster_group *group = &roster->groups.items[i];
        struct unit_tally tally = {0};
        for (int k = 0; k < group->members.count; k++)
            tally_unit(&tally, game, group->members.items[k]);
        json_array_append_new(groups, json_pack("{ss si si si}", "name", group->name, "units", tally.units,
                                                "arrived", tally.arrived, "fallen", tally.fallen));
    }
    return groups;
}

static json_t *json_of_verdicts(const struct verdicts *verdicts, const struct game *game) {
    json_t *failures = json_array();
    for (int i = 0; i < verdicts->failures.capacity; i++)
        if (verdicts->failures.items[i])
            json_array_append_new(failures, json_string(verdicts->failures.items[i]));
    return json_pack("{si si si so}", "met", verdicts->met, "failed", verdicts->failed, "unchecked",
                     count_unchecked(verdicts, game), "failures", failures);
}

static json_t *json_of_summary(const struct measurements *measurements, const struct timing *timing,
                               const struct game *game) {
    const throng_world *world = game_world(game);
    throng_world_info facts = throng_get_world_info(world);
    throng_world_stats stats = throng_get_world_stats(world);
    struct game_info info = game_info(game);
    json_t *summary = json_pack(
        "{sI si si so sI ss sb s{sf sf sf sf sf} sf so s{sI sI sI} so so so so}", "ticks",
        (json_int_t)facts.tick, "steps", measurements->step_seconds.count, "units", facts.unit_count, "hash",
        json_of_hash(throng_hash(world)), "rules_version", (json_int_t)throng_rules_version(), "simd",
        simd_name((int)facts.simd), "interrupted", process_interrupted(), "step_ms", "mean", timing->mean,
        "p50", timing->p50, "p99", timing->p99, "max", timing->max, "cpu_mean", timing->cpu_mean,
        "unit_step_ns", timing->unit_step_nanoseconds, "phase_ms", json_of_phases(timing), "memory",
        "world_bytes", (json_int_t)stats.memory_bytes, "world_peak_bytes",
        (json_int_t)stats.peak_memory_bytes, "process_peak_bytes", (json_int_t)process_peak_bytes(),
        "quality", json_of_quality(&measurements->quality, tally_everyone(game)), "expect",
        json_of_verdicts(&measurements->verdicts, game), "groups", json_of_groups(game), "events",
        json_of_events(measurements->quality.events));
    if (info.source == GAME_REPLAY)
        json_object_set_new(summary, "replay",
                            json_pack("{sI sb sb sb}", "checked_ticks", (json_int_t)info.checked_ticks,
                                      "diverged", info.diverged, "whole", !info.damage, "other_rules",
                                      info.other_rules));
    return summary;
}

static void print_timing(FILE *stream, const struct timing *timing, const throng_world *world) {
    fprintf(stream,
            "Step      mean %.3f ms, median %.3f, 99th percentile %.3f, worst %.3f; %.0f ns a unit (%s)\n",
            timing->mean, timing->p50, timing->p99, timing->max, timing->unit_step_nanoseconds,
            simd_name((int)throng_get_world_info(world).simd));
    for (int phase = 0; phase < THRONG_PHASE_COUNT; phase++)
        fprintf(stream, "%s%s %.3f", phase == 0 ? "Phases    " : ", ", throng_phase_name((throng_phase)phase),
                timing->phases[phase]);
    fprintf(stream, " ms\nMemory    %.1f MB at most for the world, %.1f MB in all\n",
            (double)throng_get_world_stats(world).peak_memory_bytes / MEGABYTE,
            (double)process_peak_bytes() / MEGABYTE);
}

static void print_movement(FILE *stream, const struct quality_meter *meter, struct unit_tally tally) {
    fprintf(stream, "Units     %d: %d arrived, %d as near as possible, %d blocked, %d under way, %d stalled",
            tally.units, tally.arrived, tally.nearest, tally.blocked, tally.under_way, tally.stalled);
    if (tally.hidden > 0)
        fprintf(stream, ", %d hidden", tally.hidden);
    if (tally.fallen > 0)
        fprintf(stream, "; %d more have fallen", tally.fallen);
    fputs("\nMovement  ", stream);
    if (meter->progress_count > 0)
        fprintf(stream, "progress at %.0f%% of full speed; ", 100.0 * quality_progress(meter));
    fprintf(stream, "overlap %.1f%% on average, %.1f%% at worst\n", 100.0 * quality_mean_overlap(meter),
            100.0 * meter->worst_overlap);
    if (meter->events.set_off > 0 || meter->events.fell > 0)
        fprintf(stream, "Ground    %" PRId64 " crossings of links, %" PRId64 " falls from decks\n",
                meter->events.set_off, meter->events.fell);
}

static const char *verdict_on_replay(struct game_info info) {
    if (info.diverged)
        return "then it diverged";
    if (info.damage)
        return "but the file is not whole";
    return info.other_rules ? "since its hashes belong to other rules" : "and all agree";
}

static void print_checks(FILE *stream, const struct verdicts *verdicts, const struct game *game) {
    struct game_info info = game_info(game);
    if (game_scenario(game)->expectations.count > 0)
        fprintf(stream, "Expected  %d met, %d failed, %d outside these ticks\n", verdicts->met,
                verdicts->failed, count_unchecked(verdicts, game));
    if (info.source == GAME_REPLAY)
        fprintf(stream, "Replay    %" PRId64 " hashes verified, %s\n", info.checked_ticks,
                verdict_on_replay(info));
}

void summary_print(FILE *stream, struct measurements *measurements, const struct game *game, bool as_json) {
    struct timing timing = timing_of(measurements);
    if (as_json) {
        print_json(stream, json_of_summary(measurements, &timing, game));
        return;
    }
    const throng_world *world = game_world(game);
    throng_world_info facts = throng_get_world_info(world);
    fprintf(stream, "Tick      %" PRId64 " (%.1f s of game time)\nHash      %016" PRIx64 "\n", facts.tick,
            (double)facts.tick / facts.tick_rate, throng_hash(world));
    print_movement(stream, &measurements->quality, tally_everyone(game));
    print_timing(stream, &timing, world);
    print_checks(stream, &measurements->verdicts, game);
}
