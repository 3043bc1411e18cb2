// `throng path`: answers path queries, with a line of JSON for each.
#include "engine/cli/subcommands.h"
#include "engine/queries/query_setup.h"
#include "engine/scenario/write.h"
#include "engine/support/numbers.h"
#include "inspect/planner_view.h"

#include <math.h>
#include <stdio.h>

static const struct {
    const char *name, *reason;
} STATUSES[] = {
    [THRONG_PATH_FOUND] = {"found", NULL},
    [THRONG_PATH_START_OFF_MAP] = {"start_off_map", "the start is outside the map"},
    [THRONG_PATH_GOAL_OFF_MAP] = {"goal_off_map", "the goal is outside the map"},
    [THRONG_PATH_START_BLOCKED] = {"start_blocked",
                                   "the start is in a wall, or nearer to one than the radius"},
    [THRONG_PATH_GOAL_BLOCKED] = {"goal_blocked", "the goal is in a wall, or nearer to one than the radius"},
    [THRONG_PATH_CUT_OFF] = {"cut_off", "no way from the start to the goal is open and wide enough"},
};

struct path_choices {
    const char *from, *to;
    int planner;
    bool spline, gateways;
};

// Of the lengths found over those that a .scen file lists.
struct ratios {
    int count, found;
    double sum, least, most;
};

static void add_gateway(void *gateways, throng_vec2 left, throng_vec2 right) {
    json_array_append_new(gateways, json_of_points((throng_vec2[]){left, right}, 2));
}

static void add_route(json_t *line, const throng_path *path, throng_pathfinder *pathfinder,
                      bool with_gateways) {
    json_object_set_new(line, "length", json_of_float(path->length));
    json_object_set_new(line, "nodes_expanded", json_integer(path->nodes_expanded));
    if (inspect_search_fell_back(pathfinder))
        json_object_set_new(line, "fell_back", json_true());
    json_object_set_new(line, "points", json_of_points(path->points, path->point_count));
    if (!with_gateways)
        return;
    json_t *gateways = allocated(json_array());
    inspect_search(pathfinder, SEARCH_GATEWAY, add_gateway, gateways);
    json_object_set_new(line, "gateways", gateways);
}

static json_t *json_of_levels(const throng_path *path) {
    json_t *levels = allocated(json_array());
    for (int i = 0; i < path->point_count; i++)
        json_array_append_new(levels, json_integer(path->steps[i].level));
    return levels;
}

static json_t *json_of_links(const throng_path *path, const struct structures *structures) {
    json_t *links = allocated(json_array());
    for (int i = 0; i < path->point_count; i++) {
        struct structure_id link = {STRUCTURE_LINK, path->steps[i].link.index,
                                    path->steps[i].link.generation};
        if (link.generation != 0)
            json_array_append_new(
                links, json_pack("{ss? si}", "name", name_of_structure(structures, link), "from_point", i));
    }
    return links;
}

static void add_steps(json_t *line, const throng_path *path, const struct game *game) {
    throng_world_info info = throng_get_world_info(game_world(game));
    if (info.deck_count > 0)
        json_object_set_new(line, "levels", json_of_levels(path));
    if (info.link_count > 0)
        json_object_set_new(line, "links", json_of_links(path, &game_roster(game)->structures));
}

static void add_ratio(json_t *line, const struct query *query, const throng_path *path,
                      struct ratios *ratios) {
    json_object_set_new(line, "listed_length", json_real(query->listed_length));
    ratios->found += path->status == THRONG_PATH_FOUND;
    if (path->status != THRONG_PATH_FOUND || query->listed_length < 1)
        return;
    double ratio = path->length / query->listed_length;
    json_object_set_new(line, "ratio", json_of_float((float)ratio));
    ratios->least = fmin(ratios->least, ratio);
    ratios->most = fmax(ratios->most, ratio);
    ratios->sum += ratio;
    ratios->count++;
}

static bool answer(const struct query_setup *setup, const struct path_choices *choices, int index,
                   struct ratios *ratios, struct input_error *error) {
    throng_planner planner = (throng_planner)(THRONG_PLANNER_POLYANYA + choices->planner);
    throng_path_query asked = query_setup_get(setup, index, planner);
    asked.spline = choices->spline;
    throng_path path;
    throng_result result = throng_find_path(setup->pathfinder, &asked, &path);
    if (result != THRONG_OK)
        return refuse_planner(setup, planner, result, error);
    bool found = path.status == THRONG_PATH_FOUND;
    json_t *line = allocated(json_pack("{s:b, s:s, s:s*}", "found", found, "status",
                                       STATUSES[path.status].name, "reason", STATUSES[path.status].reason));
    if (setup->queries.map_width > 0)
        add_ratio(line, &setup->queries.items[index], &path, ratios);
    if (found) {
        add_route(line, &path, setup->pathfinder, choices->gateways);
        add_steps(line, &path, setup->game);
    }
    json_dumpf(line, stdout, JSON_REAL_PRECISION(FLOAT_DIGITS));
    putchar('\n');
    json_decref(line);
    return true;
}

static bool answer_all(const struct query_setup *setup, const struct path_choices *choices,
                       struct input_error *error) {
    struct ratios ratios = {.least = INFINITY};
    for (int i = 0; i < setup->queries.count && !ferror(stdout); i++)
        if (!answer(setup, choices, i, &ratios, error))
            return false;
    if (ratios.count > 0 && fflush(stdout) == 0)
        fprintf(stderr, "Found %d of %d paths. Length over the file's: mean %.4f, least %.4f, most %.4f.\n",
                ratios.found, setup->queries.count, ratios.sum / ratios.count, ratios.least, ratios.most);
    return true;
}

static bool parse_point(const char *text, throng_vec2 *point) {
    double numbers[2];
    if (!parse_numbers(text, " ,[]", numbers, 2, THRONG_MAX_COORDINATE))
        return false;
    *point = (throng_vec2){(float)numbers[0], (float)numbers[1]};
    return true;
}

static bool find_end(const struct game *game, const char *option, const char *text, throng_vec2 *point,
                     struct input_error *error) {
    struct input_error cause = {0};
    return parse_point(text, point) || game_find_place(game, text, point, &cause) ||
           input_fail(error, NULL, 0, "%s takes X,Y within %.0f, or a place: %s", option,
                      THRONG_MAX_COORDINATE, cause.message);
}

static bool add_single_query(struct query_setup *setup, const struct path_choices *choices,
                             struct input_error *error) {
    struct query query = {0};
    if (!find_end(setup->game, "--from", choices->from, &query.from, error) ||
        !find_end(setup->game, "--to", choices->to, &query.to, error))
        return false;
    list_push(&setup->queries, query);
    return true;
}

enum exit_status subcommand_path(struct command_line *line) {
    struct query_setup setup = {0};
    struct path_choices choices = {0};
    option_text(line, "--from", "X,Y", &choices.from,
                "the start of one path: a point, or the name of a place");
    option_text(line, "--to", "X,Y", &choices.to, "its goal");
    option_choice(line, "--planner", &choices.planner, offered_planner_name,
                  "how to plan (default polyanya)");
    option_flag(line, "--spline", &choices.spline, "round the bends, where there is room");
    option_flag(line, "--gateways", &choices.gateways, "list the gateways of a corridor through the mesh");
    options_for_queries(line, &setup);
    options_read(line, 1, 1);
    if (setup.query_path ? choices.from || choices.to : !choices.from || !choices.to)
        options_refuse(line, "give either --queries, or both --from and --to");

    struct input_error error = {0};
    bool done = query_setup_open(&setup, line->operands[0], &error) &&
                (setup.query_path || add_single_query(&setup, &choices, &error)) &&
                answer_all(&setup, &choices, &error);
    query_setup_close(&setup);
    return done ? EXIT_DONE : report_error(&error);
}
