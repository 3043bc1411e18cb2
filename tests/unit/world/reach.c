// Classes, gates, links and decks on random maps under random edits, held to a plain model of them.
//
// Usage: test_reach [WORLDS [FIRST_SEED]]
#include "estate.h"

#include <stdio.h>

static int world_count = 12;
static uint64_t first_seed = 1;

enum {
    ROUNDS = 4, // of edits and questions, in each world
    GOALS = 10, // for each start
};

static struct estate estate;
static struct distances distances;

static throng_walker roll_walker(void) {
    uint8_t movement_class = (uint8_t)random_below(&estate.seed, ESTATE_KINDS);
    return (throng_walker){movement_class, .team = (uint8_t)random_below(&estate.seed, ESTATE_KINDS)};
}

static throng_path_query query_between(throng_walker walker, struct spot from, struct spot to) {
    walker.from_level = (uint8_t)from.level;
    walker.to_level = (uint8_t)to.level;
    return (throng_path_query){spot_centre(from), spot_centre(to), .speed = ESTATE_SPEED, .walker = walker};
}

static void for_each_round(void (*ask)(throng_walker walker, struct spot from)) {
    for (uint64_t seed = first_seed; seed < first_seed + (uint64_t)world_count; seed++) {
        if (world_count > 100)
            fprintf(stderr, "seed %d\r", (int)seed);
        estate_open(&estate, seed);
        for (int round = 0; round < ROUNDS; round++) {
            throng_walker walker = roll_walker();
            struct spot from;
            if (estate_pick(&estate, walker, &from))
                ask(walker, from);
            for (int edit = 0; edit < 3; edit++)
                estate_edit(&estate);
        }
        estate_close(&estate);
    }
}

static struct {
    int found, cut_off, by_link, by_deck, arrived, stopped_short;
    double cost, least;
} tally;

static void ask_everywhere(throng_walker walker, struct spot from) {
    estate_measure(&estate, walker, from, &distances);
    for (int i = random_below(&estate.seed, 7); i < ESTATE_LEVELS * ESTATE_HEIGHT * ESTATE_WIDTH; i += 7) {
        struct spot to = {i % ESTATE_WIDTH, i / ESTATE_WIDTH % ESTATE_HEIGHT,
                          i / ESTATE_WIDTH / ESTATE_HEIGHT};
        throng_path_query query = query_between(walker, from, to);
        throng_path_status status, expected = distances.at[to.level][to.y][to.x] < INFINITY
                                                  ? THRONG_PATH_FOUND
                                                  : THRONG_PATH_CUT_OFF;
        assert_ok(throng_query_reachable(estate.world, &query, &status));
        if (estate_cost(&estate, walker, to) == THRONG_BLOCKED && status == THRONG_PATH_GOAL_BLOCKED)
            continue;
        assert_int_equal(status, expected);
        tally.found += status == THRONG_PATH_FOUND;
        tally.cut_off += status == THRONG_PATH_CUT_OFF;
    }
}

static void reachability_is_that_of_a_flood_fill(void **state) {
    (void)state;
    for_each_round(ask_everywhere);
    assert_true(tally.found > 1000 && tally.cut_off > 1000);
}

// Walks a straight line in the model, which it must not leave, and gives its cost.
static float walk(throng_walker walker, struct spot *at, throng_vec2 from, throng_vec2 to) {
    int pieces = 1 + (int)(20.0f * vec_distance(from, to));
    float cost = 0.0f;
    for (int i = 1; i <= pieces; i++) {
        throng_vec2 point = vec_between(from, to, (float)i / (float)pieces);
        require((int)point.x == at->x || estate_step(&estate, walker, at, (int)point.x - at->x, 0));
        require((int)point.y == at->y || estate_step(&estate, walker, at, 0, (int)point.y - at->y));
        cost +=
            (1.0f + (float)estate_cost(&estate, walker, *at) / 8.0f) * vec_distance(from, to) / (float)pieces;
    }
    return cost;
}

static float jump(throng_walker walker, throng_link_id id, struct spot *at) {
    const throng_link_def *link = &estate.links[id.index];
    bool forwards = vec_equal(link->from, spot_centre(*at)) && link->from_level == at->level;
    require(estate.link_ids[id.index].generation == id.generation &&
            link->classes >> walker.movement_class & 1);
    require(forwards ||
            (link->both_ways && vec_equal(link->to, spot_centre(*at)) && link->to_level == at->level));
    throng_vec2 end = forwards ? link->to : link->from;
    *at = (struct spot){(int)end.x, (int)end.y, forwards ? link->to_level : link->from_level};
    return link->seconds * ESTATE_SPEED;
}

static float follow(throng_walker walker, struct spot at, const throng_path *path) {
    float cost = 0.0f;
    for (int i = 1; i < path->point_count; i++) {
        bool jumps = path->steps[i - 1].link.generation != 0;
        cost += jumps ? jump(walker, path->steps[i - 1].link, &at)
                      : walk(walker, &at, path->points[i - 1], path->points[i]);
        assert_int_equal(path->steps[i].level, at.level);
        tally.by_link += jumps;
        tally.by_deck += !jumps && at.level != path->steps[i - 1].level;
    }
    return cost;
}

// A radius that is next to nothing keeps the path off the very corners, where it would be in no one cell.
static void ask_for_paths(throng_walker walker, struct spot from) {
    throng_pathfinder *pathfinder;
    assert_ok(throng_create_pathfinder(estate.world, &pathfinder));
    estate_measure(&estate, walker, from, &distances);
    struct spot to;
    for (int i = 0; i < GOALS && estate_pick(&estate, walker, &to); i++) {
        throng_path_query query = query_between(walker, from, to);
        query.radius = 0.1f;
        bool shortest = i % 2 == 0;
        query.planner = !shortest       ? (throng_planner)random_below(&estate.seed, THRONG_PLANNER_COUNT)
                        : estate.costly ? THRONG_PLANNER_GRID
                                        : THRONG_PLANNER_AUTO;
        throng_path path;
        assert_ok(throng_find_path(pathfinder, &query, &path));
        float least = distances.at[to.level][to.y][to.x];
        assert_int_equal(path.status, least < INFINITY ? THRONG_PATH_FOUND : THRONG_PATH_CUT_OFF);
        if (path.status != THRONG_PATH_FOUND)
            continue;
        float cost = follow(walker, from, &path);
        assert_true(vec_equal(path.points[0], query.from) &&
                    vec_equal(path.points[path.point_count - 1], query.to) &&
                    path.steps[path.point_count - 1].level == to.level);
        if (!shortest)
            continue;
        assert_between(cost, 0.0, 1.1f * least + (estate.costly ? 24.0f : 8.0f));
        tally.cost += (double)cost;
        tally.least += (double)least;
    }
    throng_destroy_pathfinder(pathfinder);
}

static void paths_are_walkable_and_about_as_short_as_dijkstras(void **state) {
    (void)state;
    for_each_round(ask_for_paths);
    assert_true(tally.by_link > 10 && tally.by_deck > 10);
    assert_between(tally.cost / tally.least, 0.9, 1.0);
}

// Gives how its order ended. It may stand only where the model lets it.
static throng_end_reason send(throng_walker walker, const throng_path_query *query) {
    throng_spawn_def spawn = throng_default_spawn_def();
    spawn.unit = (throng_unit_def){query->radius, ESTATE_SPEED, 1.0f, .team = walker.team,
                                   .movement_class = walker.movement_class};
    spawn.points = &query->from;
    spawn.level = query->walker.from_level;
    throng_order_def order = {THRONG_ORDER_MOVE, query->to, .planner = query->planner,
                              .level = query->walker.to_level};
    throng_unit_id unit;
    throng_unit_state read;
    assert_ok(throng_spawn(estate.world, &spawn, &unit));
    assert_ok(throng_order(estate.world, &unit, 1, &order));
    for (int tick = 0; tick == 0 || read.order.number != 0; tick++) {
        require(tick < 3000 && throng_step(estate.world) == THRONG_OK &&
                throng_get_unit(estate.world, unit, &read) == THRONG_OK);
        require(estate_cost(&estate, walker,
                            (struct spot){(int)read.position.x, (int)read.position.y, read.level}) !=
                THRONG_BLOCKED);
    }
    throng_events events = throng_get_events(estate.world);
    throng_event end = events.items[events.count - 1];
    require(end.kind == THRONG_EVENT_ORDER_ENDED);
    if (end.reason == THRONG_END_ARRIVED)
        assert_between(vec_distance(read.position, query->to), 0.0, 1.0f + 2.0f * query->radius);
    assert_ok(throng_remove(estate.world, &unit, 1));
    return end.reason;
}

static void send_units(throng_walker walker, struct spot from) {
    static const float radii[] = {0.3f, 0.5f, 0.5f, 0.9f, 1.4f};
    struct spot to;
    for (int i = 0; i < GOALS / 2 && estate_pick(&estate, walker, &to); i++) {
        throng_path_query query = query_between(walker, from, to);
        query.radius = radii[i];
        query.planner = random_below(&estate.seed, 3) == 0 ? THRONG_PLANNER_FLOW : THRONG_PLANNER_AUTO;
        throng_path_status status;
        assert_ok(throng_query_reachable(estate.world, &query, &status));
        if (status == THRONG_PATH_START_BLOCKED)
            continue;
        throng_end_reason reason = send(walker, &query);
        if (status == THRONG_PATH_FOUND)
            assert_int_equal(reason, THRONG_END_ARRIVED);
        tally.arrived += status == THRONG_PATH_FOUND;
        tally.stopped_short += reason == THRONG_END_NEAREST;
        if (status == THRONG_PATH_CUT_OFF && query.radius <= 0.5f)
            assert_int_equal(reason, THRONG_END_NEAREST);
    }
}

static void a_lone_unit_arrives_whenever_the_query_says_that_it_can(void **state) {
    (void)state;
    for_each_round(send_units);
    assert_true(tally.arrived > 30 && tally.stopped_short > 10);
}

struct army {
    throng_walker walker;
    throng_unit_id units[24];
    int count;
};

static void send_army(struct army *army) {
    struct spot from, to;
    *army = (struct army){.walker = roll_walker()};
    if (!estate_pick(&estate, army->walker, &from) || !estate_pick(&estate, army->walker, &to))
        return;
    throng_spawn_def spawn = {
        {0.4f, ESTATE_SPEED, 1.0f, .team = army->walker.team, .movement_class = army->walker.movement_class},
        COUNT_OF(army->units),
        .area = area_round(spot_centre(from), 5.0f),
        .level = from.level};
    if (throng_spawn(estate.world, &spawn, army->units) != THRONG_OK)
        return;
    army->count = spawn.count;
    assert_ok(throng_order(estate.world, army->units, army->count,
                           &(throng_order_def){THRONG_ORDER_MOVE, spot_centre(to), .level = to.level}));
}

// Gives how many still have their order.
static int check_army(const struct army *army) {
    int busy = 0;
    for (int i = 0; i < army->count; i++) {
        throng_unit_state read;
        assert_ok(throng_get_unit(estate.world, army->units[i], &read));
        require(read.activity == THRONG_ACTIVITY_CROSSING ||
                estate_cost(&estate, army->walker,
                            (struct spot){(int)read.position.x, (int)read.position.y, read.level}) !=
                    THRONG_BLOCKED);
        busy += read.order.number != 0;
    }
    return busy;
}

static void armies_keep_to_their_ground_while_it_changes_and_their_orders_end(void **state) {
    (void)state;
    int ended = 0, blocked = 0;
    for (uint64_t seed = first_seed; seed < first_seed + (uint64_t)world_count; seed++) {
        struct army armies[3];
        estate_open(&estate, seed);
        for (int i = 0; i < COUNT_OF(armies); i++)
            send_army(&armies[i]);
        for (int tick = 0, busy = 1; busy > 0; tick++) {
            if (tick < 100 && tick % 10 == 5)
                estate_edit(&estate);
            require(tick < 6000 && throng_step(estate.world) == THRONG_OK);
            busy = check_army(&armies[0]) + check_army(&armies[1]) + check_army(&armies[2]);
            throng_events events = throng_get_events(estate.world);
            for (int i = 0; i < events.count; i++) {
                ended += events.items[i].kind == THRONG_EVENT_ORDER_ENDED;
                blocked += events.items[i].kind == THRONG_EVENT_ORDER_ENDED &&
                           events.items[i].reason == THRONG_END_BLOCKED;
            }
        }
        estate_close(&estate);
    }
    print_message("%d of %d orders ended as blocked\n", blocked, ended);
    assert_between(blocked, 0, 0.1 * ended);
}

int main(int argc, char **argv) {
    world_count = argc > 1 ? (int)strtol(argv[1], NULL, 10) : world_count;
    first_seed = argc > 2 ? strtoull(argv[2], NULL, 10) : first_seed;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reachability_is_that_of_a_flood_fill),
        cmocka_unit_test(paths_are_walkable_and_about_as_short_as_dijkstras),
        cmocka_unit_test(a_lone_unit_arrives_whenever_the_query_says_that_it_can),
        cmocka_unit_test(armies_keep_to_their_ground_while_it_changes_and_their_orders_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
