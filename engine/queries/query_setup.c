// Opens the world and the queries, and checks that they belong together.
#include "engine/queries/query_setup.h"

#include "inspect/planner_view.h"

void options_for_queries(struct command_line *line, struct query_setup *setup) {
    option_text(line, "--queries", "FILE", &setup->query_path,
                "lines of sx sy gx gy, or a Moving AI .scen file; - is standard input");
    option_number(line, "--radius", "R", &setup->radius, 0.0f, THRONG_MAX_RADIUS,
                  "keep this far from walls (default 0)");
    options_for_walker(line, &setup->walker_choices);
    option_level(line, "--from-level", &setup->walker_choices.from_level,
                 "the level of each start (default 0, the map)");
    option_level(line, "--to-level", &setup->walker_choices.to_level, "the level of each goal");
    option_number(line, "--speed", "S", &setup->speed, 0.01f, THRONG_MAX_SPEED,
                  "cells a second, to weigh the links' times (default 4)");
    options_for_maps(line, &setup->choices);
}

static bool queries_fit_map(const struct query_setup *setup, const char *path, struct input_error *error) {
    const struct query_list *list = &setup->queries;
    throng_world_info info = throng_get_world_info(game_world(setup->game));
    return list->map_width == 0 || (list->map_width == info.width && list->map_height == info.height) ||
           input_fail(error, setup->query_path, 0,
                      "its queries are for a map of %d by %d cells, but %s is %d by %d", list->map_width,
                      list->map_height, path, info.width, info.height);
}

bool query_setup_open(struct query_setup *setup, const char *path, struct input_error *error) {
    if (setup->query_path && !query_list_load(&setup->queries, setup->query_path, error))
        return false;
    setup->game = open_game_at_end(path, &setup->choices, error);
    if (!setup->game || !queries_fit_map(setup, path, error) ||
        !find_walker(&setup->walker_choices, setup->game, &setup->walker, error))
        return false;
    throng_result result = throng_create_pathfinder(game_world(setup->game), &setup->pathfinder);
    return result == THRONG_OK || input_fail(error, path, 0, "%s", throng_result_message(result));
}

void query_setup_close(struct query_setup *setup) {
    throng_destroy_pathfinder(setup->pathfinder);
    game_close(setup->game);
    query_list_free(&setup->queries);
}

throng_path_query query_setup_ask(const struct query_setup *setup, const struct query *ends) {
    throng_path_query query = throng_default_path_query();
    query.from = ends->from;
    query.to = ends->to;
    query.radius = setup->radius;
    query.speed = setup->speed;
    query.walker = setup->walker;
    return query;
}

throng_path_query query_setup_get(const struct query_setup *setup, int index, throng_planner planner) {
    throng_path_query query = query_setup_ask(setup, &setup->queries.items[index]);
    query.planner = planner;
    return query;
}

bool refuse_planner(const struct query_setup *setup, throng_planner planner, throng_result result,
                    struct input_error *error) {
    const char *name = game_info(setup->game).name;
    if (result != THRONG_OVER_LIMIT)
        return input_fail(error, name, 0, "%s", throng_result_message(result));
    input_fail(error, name, 0, "the map has more corners than the %s planner's limit of %d",
               throng_planner_name(planner), inspect_corner_limit());
    if (planner == THRONG_PLANNER_NETWORK)
        input_explain(error, ", or its flood has more than %d nodes", inspect_flood_limit());
    input_explain(error, "; polyanya has no such limit");
    return false;
}

const char *offered_planner_name(int choice) {
    return throng_planner_name((throng_planner)(THRONG_PLANNER_POLYANYA + choice));
}
