// `throng compare`: runs the same queries with every planner, and tabulates what each costs. Lengths are
// set against Polyanya's, and times are CPU time.
#include "engine/cli/subcommands.h"
#include "engine/queries/query_setup.h"
#include "inspect/planner_view.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    DEFAULT_QUERIES = 100,
    DRAWS_FOR_EACH_QUERY = 10000, // before giving up on a map with next to no room
};

struct comparison {
    struct query_setup setup;
    int64_t count, seed;
    bool json;
    unsigned planners; // a bit for each that is to be measured
    float *shortest;   // for each query, or 0 if it has no path worth measuring
};

struct score {
    int paths, fell_back;
    double excess_sum, worst_excess, nodes;
    double build_seconds, query_seconds;
};

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

// From 0 up to `limit`, by a linear congruential generator: a seed draws the same queries everywhere.
static int draw(uint64_t *state, int limit) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (int)((*state >> 32) * (uint64_t)limit >> 32);
}

// The middle of a square of cells as wide as the unit's size class.
static throng_vec2 draw_place(uint64_t *state, const throng_world_info *info, float radius) {
    float to_centre = 0.5f * fmaxf(ceilf(2.0f * radius), 1.0f);
    float x = (float)draw(state, info->width) + to_centre;
    return (throng_vec2){x, (float)draw(state, info->height) + to_centre};
}

static bool draw_queries(struct comparison *comparison, struct input_error *error) {
    struct query_setup *setup = &comparison->setup;
    const throng_world *world = game_world(setup->game);
    throng_world_info info = throng_get_world_info(world);
    uint64_t state = (uint64_t)comparison->seed;
    for (int misses = 0; setup->queries.count < comparison->count && misses < DRAWS_FOR_EACH_QUERY;
         misses++) {
        struct query query = {.from = draw_place(&state, &info, setup->radius)};
        query.to = draw_place(&state, &info, setup->radius);
        throng_path_status status;
        throng_path_query asked = query_setup_ask(setup, &query);
        throng_result result = throng_query_reachable(world, &asked, &status);
        if (result != THRONG_OK)
            return input_fail(error, NULL, 0, "%s", throng_result_message(result));
        if (status == THRONG_PATH_FOUND) {
            list_push(&setup->queries, query);
            misses = 0;
        }
    }
    return true;
}

static throng_result ask(const struct query_setup *setup, throng_planner planner, int index,
                         throng_path *path) {
    throng_path_query query = query_setup_get(setup, index, planner);
    return throng_find_path(setup->pathfinder, &query, path);
}

static bool find_shortest(struct comparison *comparison, struct input_error *error) {
    const struct query_setup *setup = &comparison->setup;
    comparison->shortest = allocate((size_t)setup->queries.count, sizeof *comparison->shortest);
    bool any = false;
    for (int i = 0; i < setup->queries.count; i++) {
        throng_path path;
        throng_result result = ask(setup, THRONG_PLANNER_POLYANYA, i, &path);
        if (result != THRONG_OK)
            return refuse_planner(setup, THRONG_PLANNER_POLYANYA, result, error);
        comparison->shortest[i] = path.length;
        any |= path.length > 0.0f;
    }
    return any ||
           input_fail(error, game_info(setup->game).name, 0,
                      "none of the queries has a path for a radius of %g, so there is nothing to compare",
                      setup->radius);
}

static void count_path(struct score *score, const throng_path *path, float shortest) {
    double excess = (double)path->length / shortest - 1.0;
    score->worst_excess = score->paths == 0 ? excess : fmax(score->worst_excess, excess);
    score->excess_sum += excess;
    score->nodes += path->nodes_expanded;
    score->paths++;
}

static throng_result measure(const struct comparison *comparison, throng_planner planner,
                             struct score *score) {
    const struct query_setup *setup = &comparison->setup;
    double began = cpu_seconds();
    throng_result result = inspect_build_planner(setup->pathfinder, planner, setup->radius);
    double built = cpu_seconds();
    int asked = 0;
    for (int i = 0; result == THRONG_OK && i < setup->queries.count; i++) {
        if (comparison->shortest[i] == 0.0f)
            continue;
        throng_path path;
        result = ask(setup, planner, i, &path);
        asked++;
        score->fell_back += inspect_search_fell_back(setup->pathfinder);
        if (path.status == THRONG_PATH_FOUND)
            count_path(score, &path, comparison->shortest[i]);
    }
    score->build_seconds = built - began;
    score->query_seconds = (cpu_seconds() - built) / fmax(asked, 1);
    return result;
}

// Rounding error must not print as -0.00%.
static double percent(double share) {
    return round(1e4 * share) / 100 + 0.0;
}

static void print_score(const char *name, const struct score *score, bool json) {
    double paths = fmax(score->paths, 1), mean = score->excess_sum / paths;
    if (json)
        printf("{\"planner\": \"%s\", \"paths\": %d, \"mean_ratio\": %.6f, \"worst_ratio\": %.6f, "
               "\"nodes_expanded\": %.1f, \"build_ms\": %.3f, \"query_ms\": %.4f, \"fell_back\": %d}\n",
               name, score->paths, 1 + mean, 1 + score->worst_excess, score->nodes / paths,
               1e3 * score->build_seconds, 1e3 * score->query_seconds, score->fell_back);
    else
        printf("%-10s %6d %11.2f%% %12.2f%% %8.0f %9.1f %9.3f %10d\n", name, score->paths, percent(mean),
               percent(score->worst_excess), score->nodes / paths, 1e3 * score->build_seconds,
               1e3 * score->query_seconds, score->fell_back);
}

static void print_refusal(const char *name, bool json) {
    if (json)
        printf("{\"planner\": \"%s\", \"paths\": 0, \"over_limit\": true}\n", name);
    else
        printf("%-10s over its limit of %d corners\n", name, inspect_corner_limit());
}

static bool print_table(const struct comparison *comparison, struct input_error *error) {
    if (!comparison->json)
        puts("planner     paths  mean excess  worst excess    nodes  build ms  query ms  fell back");
    for (throng_planner planner = THRONG_PLANNER_POLYANYA;
         planner < THRONG_PLANNER_COUNT && fflush(stdout) == 0; planner++) {
        if (!(comparison->planners >> planner & 1))
            continue;
        struct score score = {0};
        throng_result result = measure(comparison, planner, &score);
        if (result == THRONG_OK)
            print_score(throng_planner_name(planner), &score, comparison->json);
        else if (result == THRONG_OVER_LIMIT)
            print_refusal(throng_planner_name(planner), comparison->json);
        else
            return refuse_planner(&comparison->setup, planner, result, error);
    }
    return true;
}

static bool choose_planners(struct comparison *comparison, const char *list, struct input_error *error) {
    const char *names[THRONG_PLANNER_COUNT] = {0};
    for (int i = 0; offered_planner_name(i); i++)
        names[i] = offered_planner_name(i);
    char *copy = copy_text(list), *rest = copy;
    for (const char *word; !input_failed(error) && (word = next_word(&rest, ", "));) {
        int choice = 0;
        while (names[choice] && !equal_ignoring_case(word, names[choice]))
            choice++;
        comparison->planners |= 1u << (THRONG_PLANNER_POLYANYA + choice);
        if (!names[choice]) {
            input_fail(error, NULL, 0, "there is no planner '%s'", word);
            explain_choices(error, word, names);
        }
    }
    free(copy);
    if (comparison->planners == 0)
        comparison->planners = ~0u;
    return !input_failed(error);
}

enum exit_status subcommand_compare(struct command_line *line) {
    struct comparison comparison = {.count = DEFAULT_QUERIES, .seed = 1};
    const char *planners = "";
    option_integer(line, "--count", "N", &comparison.count, 1, MAX_QUERIES,
                   "random queries to draw (default 100)");
    option_integer(line, "--seed", "N", &comparison.seed, 0, INT32_MAX, "vary them (default 1)");
    option_text(line, "--planners", "A,B", &planners, "measure only these");
    option_flag(line, "--json", &comparison.json, "print a line of JSON for each planner");
    options_for_queries(line, &comparison.setup);
    options_read(line, 1, 1);
    if (comparison.setup.query_path && (option_given(line, "--count") || option_given(line, "--seed")))
        options_refuse(line, "--count and --seed draw queries, so they do not go with --queries");

    struct input_error error = {0};
    bool done = choose_planners(&comparison, planners, &error) &&
                query_setup_open(&comparison.setup, line->operands[0], &error) &&
                (comparison.setup.query_path || draw_queries(&comparison, &error)) &&
                find_shortest(&comparison, &error) && print_table(&comparison, &error);
    free(comparison.shortest);
    query_setup_close(&comparison.setup);
    return done ? EXIT_DONE : report_error(&error);
}
