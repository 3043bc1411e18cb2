// `throng diff`: where two replays or saves first differ. Recorded hashes give the tick, since they tell
// what happened on the machines that made them. The states of that tick give the unit and the field.
#include "engine/cli/shared_options.h"
#include "engine/cli/subcommands.h"
#include "engine/run/compare_worlds.h"
#include "engine/run/describe_file.h"
#include "engine/support/numbers.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

struct comparison {
    struct game *a, *b;
    int64_t first, last; // the ticks that are compared
    struct input_error error;
};

static int64_t earlier(int64_t a, int64_t b) {
    return a < b ? a : b;
}

// A replay that diverges here is still worth comparing, and a second try goes on past that tick.
static bool bring_to(struct game *game, int64_t tick, struct input_error *error) {
    struct input_error first_try = {0};
    return game_seek(game, tick, &first_try) || game_seek(game, tick, error);
}

static bool bring_both_to(struct comparison *both, int64_t tick) {
    return bring_to(both->a, tick, &both->error) && bring_to(both->b, tick, &both->error);
}

static json_t *parting(int64_t tick, throng_hashes a, throng_hashes b) {
    if (a.whole == b.whole)
        return NULL;
    return json_pack("{sb sI ss}", "same", false, "tick", (json_int_t)tick, "parts",
                     differing_parts(a, b).text);
}

static json_t *compare_states(const struct comparison *both) {
    json_t *report = parting(earlier(game_info(both->a).tick, game_info(both->b).tick), game_hashes(both->a),
                             game_hashes(both->b));
    if (report)
        json_object_set_new(report, "difference", first_difference(both->a, both->b));
    return report;
}

static json_t *compare_by_running(struct comparison *both) {
    json_t *report = NULL;
    for (int64_t tick = both->first; !report && tick <= both->last && bring_both_to(both, tick); tick++)
        report = compare_states(both);
    return report;
}

static struct cursor tape_after(const struct game *game, int64_t tick) {
    const struct recording *recording = game_recording(game);
    struct cursor tape = recording_tape(recording, 0);
    for (int64_t at = recording->first_tick; at < tick; at++)
        tape_next_step(&tape, &(throng_hashes){0});
    return tape;
}

// If both replays come to one state here, a machine went astray, and only their keyframes can show how.
static void find_field(struct comparison *both, json_t *report, int64_t tick) {
    json_t *difference = bring_both_to(both, tick) ? first_difference(both->a, both->b) : NULL;
    const struct recording *recording = game_recording(both->a);
    for (int i = 0; !difference && i < recording->keyframes.count; i++) {
        int64_t later = (int64_t)recording->keyframes.items[i].block.tick;
        if (later <= tick || later > both->last || !bring_both_to(both, later))
            continue;
        difference = first_difference(both->a, both->b);
        if (difference)
            json_object_set_new(report, "seen_at_tick", json_integer(later));
    }
    json_object_set_new(report, "difference", difference);
}

static json_t *compare_by_hashes(struct comparison *both) {
    json_t *report = bring_both_to(both, both->first) ? compare_states(both) : NULL;
    struct cursor first = tape_after(both->a, both->first), second = tape_after(both->b, both->first);
    throng_hashes a, b;
    for (int64_t tick = both->first + 1; !report && tape_next_step(&first, &a) && tape_next_step(&second, &b);
         tick++) {
        report = parting(tick, a, b);
        if (report)
            find_field(both, report, tick);
    }
    return report;
}

static json_t *compare_replays(struct comparison *both) {
    struct game_info a = game_info(both->a), b = game_info(both->b);
    json_t *report = a.rules_version == b.rules_version ? compare_by_hashes(both) : compare_by_running(both);
    if (report || a.last_tick == b.last_tick)
        return report;
    return json_pack("{sb sI s{ss sI sI}}", "same", false, "tick", (json_int_t)both->last + 1, "difference",
                     "field", "last_tick", "a", (json_int_t)a.last_tick, "b", (json_int_t)b.last_tick);
}

static bool same_bytes(struct buffer a, struct buffer b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

// Saves of one state may still part later, if different commands are to come.
static json_t *compare_saves(struct comparison *both) {
    const struct recording *a = game_recording(both->a), *b = game_recording(both->b);
    if (same_bytes(a->script, b->script) && same_bytes(a->tape, b->tape))
        both->last = both->first;
    json_t *report = compare_states(both);
    return report ? report : compare_by_running(both);
}

// Gives null if they agree.
static json_t *compare(struct comparison *both) {
    struct game_info a = game_info(both->a), b = game_info(both->b);
    both->first = a.first_tick > b.first_tick ? a.first_tick : b.first_tick;
    both->last = earlier(a.last_tick, b.last_tick);
    if (a.source == GAME_SAVE && b.source == GAME_SAVE)
        return compare_saves(both);
    if (both->first > both->last) {
        input_fail(&both->error, NULL, 0, "%s and %s have no tick in common", a.name, b.name);
        return NULL;
    }
    if (a.source == GAME_REPLAY && b.source == GAME_REPLAY)
        return compare_replays(both);
    both->last = both->first;
    return compare_by_running(both);
}

static void print_value(const char *before, const json_t *value) {
    if (!value)
        return;
    fputs(before, stdout);
    json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_REAL_PRECISION(FLOAT_DIGITS));
}

static void print_parting(const json_t *report) {
    const json_t *difference = json_object_get(report, "difference");
    const char *parts = json_string_value(json_object_get(report, "parts"));
    print_value("They first differ at tick ", json_object_get(report, "tick"));
    if (parts)
        printf(", in: %s", parts);
    if (!difference) {
        puts(".\nNo unit, setting or cell shows it yet.");
        return;
    }
    print_value(".\nIt shows in the keyframes of tick ", json_object_get(report, "seen_at_tick"));
    printf(".\nThe field %s", json_string_value(json_object_get(difference, "field")));
    print_value(" of unit ", json_object_get(difference, "unit"));
    print_value(" in group ", json_object_get(difference, "group"));
    print_value(" of building ", json_object_get(difference, "building"));
    print_value(" of link ", json_object_get(difference, "link"));
    print_value(" of deck ", json_object_get(difference, "deck"));
    print_value(" of class ", json_object_get(difference, "class"));
    print_value(" of cell ", json_object_get(difference, "cell"));
    print_value(" is ", json_object_get(difference, "a"));
    print_value(" in the first and ", json_object_get(difference, "b"));
    puts(" in the second.");
}

static void print_report(const struct comparison *both, const json_t *report, bool as_json) {
    if (as_json) {
        json_t *agreement = json_pack("{sb sI sI}", "same", true, "first_tick", (json_int_t)both->first,
                                      "last_tick", (json_int_t)both->last);
        print_value("", report ? report : agreement);
        putchar('\n');
        json_decref(agreement);
    } else if (report) {
        print_parting(report);
    } else if (both->first < both->last) {
        printf("They are the same from tick %" PRId64 " to tick %" PRId64 ".\n", both->first, both->last);
    } else {
        printf("They are the same at tick %" PRId64 ".\n", both->first);
    }
}

static struct game *open_recording(const char *path, const struct game_choices *choices,
                                   struct input_error *error) {
    struct game *game = open_game(path, choices, error);
    if (game && game_info(game).source != GAME_REPLAY && game_info(game).source != GAME_SAVE)
        input_fail(error, path, 0, "this is a %s; make a replay of it with 'throng run --record'",
                   source_name(game_info(game).source));
    return game;
}

enum exit_status subcommand_diff(struct command_line *line) {
    struct game_choices choices = {0};
    bool json = false;
    option_flag(line, "--json", &json, "print the answer as one JSON object");
    options_for_host(line, &choices);
    options_read(line, 2, 2);
    struct comparison both = {0};
    both.a = open_recording(line->operands[0], &choices, &both.error);
    both.b = open_recording(line->operands[1], &choices, &both.error);
    json_t *report = input_failed(&both.error) ? NULL : compare(&both);
    enum exit_status status = EXIT_DONE;
    if (input_failed(&both.error)) {
        status = report_error(&both.error);
    } else {
        print_report(&both, report, json);
        if (report || game_info(both.a).damage || game_info(both.b).damage)
            status = EXIT_CHECK_FAILED;
    }
    json_decref(report);
    game_close(both.a);
    game_close(both.b);
    return status;
}
