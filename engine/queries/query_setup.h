// What `path` and `compare` both start from: a world at its last tick, a pathfinder and the queries.
#ifndef THRONG_ENGINE_QUERIES_QUERY_SETUP_H
#define THRONG_ENGINE_QUERIES_QUERY_SETUP_H

#include "engine/cli/shared_options.h"
#include "engine/queries/query_file.h"
#include "engine/queries/walker_options.h"

// Start from all zero.
struct query_setup {
    struct game_choices choices;
    const char *query_path;
    float radius, speed;
    struct walker_choices walker_choices;
    throng_walker walker;
    struct game *game;
    throng_pathfinder *pathfinder;
    struct query_list queries;
};

// --queries, and the options for the walker and for maps.
void options_for_queries(struct command_line *line, struct query_setup *setup);

// Call query_setup_close whether or not it succeeds.
bool query_setup_open(struct query_setup *setup, const char *path, struct input_error *error);
void query_setup_close(struct query_setup *setup);

// A query for the walker that was chosen: between any ends, or those at `index`.
throng_path_query query_setup_ask(const struct query_setup *setup, const struct query *ends);
throng_path_query query_setup_get(const struct query_setup *setup, int index, throng_planner planner);

// Records why a planner gave an error, and gives false.
bool refuse_planner(const struct query_setup *setup, throng_planner planner, throng_result result,
                    struct input_error *error);

// The planners that the command line offers, numbered from THRONG_PLANNER_POLYANYA.
const char *offered_planner_name(int choice);

#endif
