// Surfaces, gates, polygons, links and decks, each in a small scene with a known answer.
#include "estate.h"
#include "inspect/unit_view.h"

#include <string.h>

enum {
    WATER = 1,
    SHIP = 1,
    SIDE = 96,
    BOTH_ENDS = THRONG_SIDE_LEFT | THRONG_SIDE_RIGHT
};

static throng_world *world;
static int events[THRONG_EVENT_FELL + 1], arrivals, blocked;

static throng_result attempt(throng_command command, const char *cause) {
    throng_receipt receipt;
    uint64_t hash = throng_hash(world);
    throng_result result = throng_apply(world, &command, &receipt);
    require(result == THRONG_OK || (strstr(receipt.problem, cause) && throng_hash(world) == hash));
    return result;
}

static throng_receipt apply(throng_command command) {
    throng_receipt receipt;
    assert_ok(throng_apply(world, &command, &receipt));
    return receipt;
}

static int open_world(void **state) {
    (void)state;
    throng_world_def def = throng_default_world_def();
    def.width = def.height = SIDE;
    def.host.thread_count = 1;
    assert_ok(throng_create_world(&def, &world));
    throng_command ships = throng_default_command(THRONG_COMMAND_SET_CLASS);
    ships.movement_class.costs[0] = THRONG_BLOCKED;
    ships.movement_class.costs[WATER] = 0;
    apply(ships);
    memset(events, 0, sizeof events);
    arrivals = blocked = 0;
    return 0;
}

static int close_world(void **state) {
    (void)state;
    assert_null(inspect_validate(world));
    throng_destroy_world(world);
    return 0;
}

static void start_again(void) {
    close_world(NULL);
    open_world(NULL);
}

static void run(int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        assert_ok(throng_step(world));
        throng_events raised = throng_get_events(world);
        for (int i = 0; i < raised.count; i++) {
            events[raised.items[i].kind]++;
            arrivals += raised.items[i].kind == THRONG_EVENT_ORDER_ENDED &&
                        raised.items[i].reason == THRONG_END_ARRIVED;
            blocked += raised.items[i].kind == THRONG_EVENT_ORDER_ENDED &&
                       raised.items[i].reason == THRONG_END_BLOCKED;
        }
    }
}

// Gives the ticks that it took.
static int run_until_arrived(int count, int most_ticks) {
    int ticks = 0;
    for (; arrivals < count; ticks++) {
        require(ticks < most_ticks);
        run(1);
    }
    return ticks;
}

static throng_unit_state unit_state(throng_unit_id unit) {
    throng_unit_state state;
    assert_ok(throng_get_unit(world, unit, &state));
    return state;
}

static throng_unit_def fighter(float range, int team) {
    return (throng_unit_def){0.5f, 4.0f, 1.0f, .team = team, .range = range};
}

static throng_unit_id put(throng_unit_def def, float x, float y, int level) {
    return apply((throng_command){THRONG_COMMAND_SPAWN,
                                  .spawn = {def, 1, &(throng_vec2){x, y}, .level = level}})
        .units[0];
}

static void muster(throng_unit_id *units, int count, throng_area area, int team) {
    assert_ok(throng_spawn(world, &(throng_spawn_def){fighter(0.0f, team), count, .area = area}, units));
}

static void attack(throng_unit_id unit, throng_unit_id target) {
    assert_ok(throng_order(world, &unit, 1, &(throng_order_def){THRONG_ORDER_ATTACK, .target_unit = target}));
}

static void flood(throng_rect rect) {
    apply((throng_command){THRONG_COMMAND_SET_SURFACE, .paint = {rect, .value = WATER}});
}

static throng_building_id build(throng_rect rect, uint64_t open_to) {
    return apply((throng_command){THRONG_COMMAND_BUILD, .build = {rect, .open_to = open_to}}).building;
}

static throng_deck_id raise_deck(throng_rect rect, int level, uint32_t ends) {
    return apply((throng_command){THRONG_COMMAND_ADD_DECK, .add_deck = {rect, level, .ends = ends}}).deck;
}

static throng_link_id join(throng_vec2 from, throng_vec2 to, float seconds) {
    return apply(
               (throng_command){THRONG_COMMAND_ADD_LINK, .add_link = {from, to, .seconds = seconds,
                                                                      .reach = 1.0f, .classes = UINT32_MAX}})
        .link;
}

static void a_class_keeps_its_speed_on_each_surface(void **state) {
    (void)state;
    throng_command hover = throng_default_command(THRONG_COMMAND_SET_CLASS);
    hover.movement_class.movement_class = 2;
    hover.movement_class.costs[WATER] = 0;
    hover.movement_class.slowdowns[WATER] = 50;
    apply(hover);
    flood((throng_rect){30, 0, 40, SIDE});
    throng_unit_id unit = put((throng_unit_def){0.5f, 4.0f, 1.0f, .movement_class = 2}, 10.0f, 50.0f, 0);
    assert_ok(throng_move(world, &unit, 1, vec(90.0f, 50.0f)));
    assert_near(run_until_arrived(1, 1000) / 20.0, 40.0 / 4.0 + 40.0 / 2.0, 0.5);
}

static void shots_cross_a_shore_and_spears_stop_at_it(void **state) {
    (void)state;
    flood((throng_rect){48, 0, 48, SIDE});
    throng_unit_def bow = fighter(6.0f, 0), ship = fighter(6.0f, 1);
    bow.needs_sight = ship.needs_sight = true;
    ship.movement_class = SHIP;
    throng_unit_id archer = put(bow, 10.0f, 20.0f, 0), spear = put(fighter(0.5f, 0), 10.0f, 70.0f, 0);
    throng_unit_id anchored = put(ship, 53.0f, 30.0f, 0), raider = put(ship, 90.0f, 80.0f, 0);
    attack(archer, anchored);
    attack(spear, anchored);
    attack(raider, archer);
    run(600);
    assert_int_equal(unit_state(archer).activity, THRONG_ACTIVITY_IN_RANGE);
    assert_int_equal(unit_state(raider).activity, THRONG_ACTIVITY_IN_RANGE);
    assert_int_equal(unit_state(spear).order.number, 0);
    assert_between(vec_distance(unit_state(spear).position, vec(47.5f, 30.0f)), 0.0, 3.0);
    assert_true(throng_line_of_sight(world, vec(40.0f, 5.0f), vec(60.0f, 5.0f), 0.0f));
    assert_false(throng_query_straight(world, &(throng_path_query){{40.0f, 5.0f}, .to = {60.0f, 5.0f}}));
}

static throng_vec2 march_past_a_gate(bool opens) {
    throng_unit_id army[40];
    build((throng_rect){48, 0, 2, 60}, 0);
    throng_building_id gate = build((throng_rect){0, 90, 4, 2}, 1);
    muster(army, COUNT_OF(army), (throng_area){10.0f, 10.0f, 10.0f, 10.0f}, 1);
    assert_ok(throng_move(world, army, COUNT_OF(army), vec(80.0f, 15.0f)));
    run(50);
    if (opens)
        apply((throng_command){THRONG_COMMAND_SET_GATE, .gate = {gate, .open_to = 3}});
    run(300);
    throng_vec2 sum = vec(0.0f, (float)throng_get_world_stats(world).chunk_solves);
    for (int i = 0; i < COUNT_OF(army); i++)
        sum = vec_add(sum, unit_state(army[i]).position);
    start_again();
    return sum;
}

static void opening_a_gate_disturbs_no_route_that_does_not_use_it(void **state) {
    (void)state;
    assert_true(vec_equal(march_past_a_gate(true), march_past_a_gate(false)));
}

static void a_gate_that_shuts_evicts_only_those_it_shuts_out(void **state) {
    (void)state;
    throng_building_id gate = build((throng_rect){40, 40, 4, 8}, 3);
    throng_unit_id kept = put(fighter(0.0f, 0), 42.0f, 42.0f, 0),
                   evicted = put(fighter(0.0f, 1), 41.0f, 45.0f, 0);
    run(2);
    apply((throng_command){THRONG_COMMAND_SET_GATE, .gate = {gate, .open_to = 1}});
    run(1);
    assert_int_equal(events[THRONG_EVENT_EVICTED], 1);
    assert_true(vec_equal(unit_state(kept).position, vec(42.0f, 42.0f)));
    assert_between(unit_state(evicted).position.x, 38.0, 39.51);
}

static bool is_inside(const throng_vec2 *corners, int count, throng_vec2 point) {
    bool inside = false;
    for (int i = 0; i < count; i++) {
        throng_vec2 a = corners[i], b = corners[(i + 1) % count];
        inside ^=
            (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
    }
    return inside;
}

static void check_cell(const throng_vec2 *corners, int count, int x, int y) {
    throng_vec2 centre = vec((float)x + 0.5f, (float)y + 0.5f);
    bool reached = false, near = false;
    for (int i = 0; i < 5 * 5; i++) {
        int column = i % 5 - 2, row = i / 5 - 2;
        reached |= is_inside(corners, count, vec_add_scaled(centre, vec((float)column, (float)row), 0.24f));
    }
    for (int i = 0; i < count; i++)
        near |=
            vec_distance(centre, nearest_on_segment(centre, corners[i], corners[(i + 1) % count])) < 0.71f;
    require(throng_get_cell(world, x, y).blocked ? reached || near : !reached);
}

static void a_polygon_blocks_the_cells_that_it_reaches_into(void **state) {
    (void)state;
    for (uint64_t round = 1, seed = 5; round <= 20; round++) {
        throng_vec2 corners[12];
        int count = 4 + random_below(&seed, COUNT_OF(corners) - 3);
        for (int i = 0; i < count; i++) // a star, which cannot cross itself
            corners[i] =
                vec_add_scaled(vec(20.0f, 20.0f), turn_of_angle(PI * (2.0f * (float)i / (float)count - 1.0f)),
                               random_between(&seed, 0.3f, 19.0f));
        throng_building_id id =
            apply((throng_command){THRONG_COMMAND_BUILD,
                                   .build = {.polygon = corners, .polygon_count = (uint8_t)count}})
                .building;
        for (int cell = 0; cell < 40 * 40; cell++)
            check_cell(corners, count, cell % 40, cell / 40);
        assert_ok(throng_demolish(world, id));
    }
}

static void a_driven_unit_slides_along_a_slanted_side(void **state) {
    (void)state;
    for (int rise = 30; rise <= 70; rise += 20) {
        const throng_vec2 corners[] = {{20.0f, 5.0f}, {70.0f, 5.0f + (float)rise}, {90.0f, 5.0f}};
        apply((throng_command){THRONG_COMMAND_BUILD, .build = {.polygon = corners, .polygon_count = 3}});
        throng_unit_id unit = put(fighter(0.0f, 0), 22.0f, 11.0f, 0);
        apply((throng_command){THRONG_COMMAND_SET_VELOCITY, 1, &unit, .vector = {4.0f, 0.0f}});
        run(60);
        float cosine = 50.0f / vec_length(vec(50.0f, (float)rise));
        for (int tick = 0; tick < 150; tick++) {
            run(1);
            assert_between(vec_dot(unit_state(unit).velocity, vec(cosine, cosine * (float)rise / 50.0f)),
                           0.8f * 4.0f * cosine, 4.0);
        }
        start_again();
    }
}

static void a_spear_reaches_a_polygon_at_its_side(void **state) {
    (void)state;
    const throng_vec2 corners[] = {{48.0f, 20.0f}, {76.0f, 48.0f}, {48.0f, 76.0f}, {20.0f, 48.0f}};
    throng_building_id hall =
        apply((throng_command){THRONG_COMMAND_BUILD, .build = {.polygon = corners, .polygon_count = 4}})
            .building;
    throng_unit_id spear = put(fighter(0.3f, 0), 10.0f, 10.0f, 0);
    assert_ok(
        throng_order(world, &spear, 1, &(throng_order_def){THRONG_ORDER_ATTACK, .target_building = hall}));
    run(300);
    assert_int_equal(unit_state(spear).activity, THRONG_ACTIVITY_IN_RANGE);
    assert_between(68.0f - unit_state(spear).position.x - unit_state(spear).position.y, 0.7, 2.6);
}

static void the_check_before_building_says_what_is_in_the_way(void **state) {
    (void)state;
    const throng_vec2 corners[] = {{10.0f, 10.0f}, {30.0f, 10.0f}, {10.0f, 30.0f}};
    throng_building_def def = {
        .polygon = corners, .polygon_count = 3, .refusals = THRONG_REFUSE_UNITS | THRONG_REFUSE_BUILDINGS};
    put(fighter(0.0f, 0), 25.0f, 25.0f, 0);
    build((throng_rect){22, 22, 2, 2}, 0);
    raise_deck((throng_rect){10, 10, 4, 4}, 1, 0);
    put(fighter(0.0f, 0), 12.0f, 12.0f, 1);
    assert_ok(throng_check_build(world, &def));
    put(fighter(0.0f, 1), 15.0f, 15.0f, 0);
    assert_int_equal(throng_check_build(world, &def), THRONG_UNIT_IN_WAY);
    def.open_to = 2;
    assert_ok(throng_check_build(world, &def));
    build((throng_rect){19, 19, 2, 2}, 0);
    assert_int_equal(throng_check_build(world, &def), THRONG_BUILDING_IN_WAY);
}

// Against building it and asking again.
static void keep_open_heeds_classes_gates_links_and_decks(void **state) {
    (void)state;
    static struct estate estate;
    int refusals = 0, consents = 0;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        estate_open(&estate, seed);
        for (int round = 0; round < 60; round++) {
            throng_walker walker = {(uint8_t)(round % ESTATE_KINDS), .team = (uint8_t)(round / 20)};
            struct spot from, to;
            if (!estate_pick(&estate, walker, &from) || !estate_pick(&estate, walker, &to))
                continue;
            walker.from_level = (uint8_t)from.level;
            walker.to_level = (uint8_t)to.level;
            throng_path_query query = {spot_centre(from), spot_centre(to), 0.5f, .walker = walker};
            throng_command command = {
                THRONG_COMMAND_BUILD,
                .build = {{random_below(&estate.seed, ESTATE_WIDTH), 0, 1, ESTATE_HEIGHT},
                          &(throng_route){query.from, query.to, 0.5f},
                          1,
                          .open_to = round % 7 == 0,
                          .walker = walker}};
            throng_path_status before, after;
            throng_receipt receipt;
            bool refused = throng_check_build(estate.world, &command.build) == THRONG_WOULD_CUT_OFF;
            command.build.keep_open_count = 0;
            assert_ok(throng_query_reachable(estate.world, &query, &before));
            assert_ok(throng_apply(estate.world, &command, &receipt));
            assert_ok(throng_query_reachable(estate.world, &query, &after));
            assert_ok(throng_demolish(estate.world, receipt.building));
            if (after != THRONG_PATH_START_BLOCKED)
                assert_int_equal(refused, before == THRONG_PATH_FOUND && after != THRONG_PATH_FOUND);
            refusals += refused;
            consents += !refused && before == THRONG_PATH_FOUND;
        }
        estate_close(&estate);
    }
    assert_true(refusals > 30 && consents > 30);
}

static void a_crossing_takes_its_time_between_two_events(void **state) {
    (void)state;
    throng_link_id link = join(vec(15.0f, 10.0f), vec(80.0f, 10.0f), 2.0f);
    throng_unit_id unit = put(fighter(0.0f, 0), 10.0f, 10.0f, 0),
                   hunter = put(fighter(0.5f, 1), 2.0f, 10.0f, 0);
    assert_ok(throng_move(world, &unit, 1, vec(90.0f, 10.0f)));
    attack(hunter, unit);
    for (int tick = 0; events[THRONG_EVENT_SET_OFF] == 0; tick++, run(1))
        require(tick < 30);
    assert_int_equal(throng_get_events(world).items[0].link.generation, link.generation);
    run(39);
    assert_int_equal(unit_state(unit).activity, THRONG_ACTIVITY_CROSSING);
    assert_int_equal(throng_read_units(world, NULL), 1);
    run(1);
    assert_int_equal(events[THRONG_EVENT_LANDED], 1);
    assert_between(vec_distance(unit_state(unit).position, vec(80.0f, 10.0f)), 0.0, 0.75);
    run(200);
    assert_int_equal(events[THRONG_EVENT_LANDED], 2);
    assert_int_equal(unit_state(hunter).activity, THRONG_ACTIVITY_IN_RANGE);
}

static void a_teleport_ends_a_crossing_where_it_puts_the_unit(void **state) {
    (void)state;
    throng_link_id link = join(vec(15.0f, 10.0f), vec(80.0f, 10.0f), 2.0f);
    throng_unit_id unit = put(fighter(0.0f, 0), 10.0f, 10.0f, 0);
    assert_ok(throng_move(world, &unit, 1, vec(90.0f, 10.0f)));
    for (int tick = 0; events[THRONG_EVENT_SET_OFF] == 0; tick++, run(1))
        require(tick < 30);
    apply((throng_command){THRONG_COMMAND_TELEPORT, 1, &unit, .vector = {90.0f, 40.0f}});
    assert_int_not_equal(unit_state(unit).activity, THRONG_ACTIVITY_CROSSING);
    run(1);
    assert_int_equal(throng_get_events(world).items[0].kind, THRONG_EVENT_LANDED);
    assert_int_equal(throng_get_events(world).items[0].link.generation, link.generation);
    assert_between(vec_distance(unit_state(unit).position, vec(90.0f, 40.0f)), 0.0, 0.5);
    run_until_arrived(1, 200);
    assert_int_equal(events[THRONG_EVENT_LANDED], 1);
}

static void a_link_is_taken_only_while_it_is_quicker(void **state) {
    (void)state;
    throng_unit_id army[30];
    join(vec(20.0f, 50.0f), vec(80.0f, 50.0f), 16.0f);
    muster(army, COUNT_OF(army), (throng_area){2.0f, 46.0f, 8.0f, 8.0f}, 0);
    assert_ok(throng_move(world, army, COUNT_OF(army), vec(88.0f, 50.0f)));
    run(100);
    assert_int_equal(events[THRONG_EVENT_SET_OFF], 0);
    throng_link_id portal = join(vec(45.0f, 58.0f), vec(80.0f, 55.0f), 1.0f);
    for (int tick = 0; events[THRONG_EVENT_SET_OFF] < 10; tick++, run(1))
        require(tick < 200);
    apply((throng_command){THRONG_COMMAND_REMOVE_LINK, .link = portal});
    run_until_arrived(COUNT_OF(army), 500);
    assert_between(events[THRONG_EVENT_LANDED], 10, 15);
    assert_int_equal(events[THRONG_EVENT_LANDED], events[THRONG_EVENT_SET_OFF]);
}

static void raise_ladder(throng_vec2 foot, throng_vec2 top, float seconds) {
    apply((throng_command){THRONG_COMMAND_ADD_LINK,
                           .add_link = {foot, top, 0, 1, seconds, 1.0f, UINT32_MAX, .both_ways = true}});
}

static float closest_pair(const throng_unit_id *units, int count) {
    float least = INFINITY;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++) {
            throng_unit_state a = unit_state(units[i]), b = unit_state(units[j]);
            least = min_float(least, a.level == b.level ? vec_distance(a.position, b.position) : INFINITY);
        }
    return least;
}

// Sixteen discs fill 4 by 4 cells. The slower ladders have the whole army at their feet before anyone lands.
static void an_army_queues_for_a_full_exit_and_then_gives_up(void **state) {
    (void)state;
    for (int round = 0; round < 4; round++) {
        throng_unit_id army[60];
        bool tower = round % 2;
        float seconds = round < 2 ? 0.0f : 12.0f;
        if (tower) {
            raise_deck((throng_rect){30, 20, 4, 4}, 1, 0);
            raise_ladder(vec(27.0f, 19.0f), vec(31.0f, 21.0f), seconds);
            raise_ladder(vec(27.0f, 25.0f), vec(31.0f, 23.0f), seconds);
        } else {
            for (int side = 0; side < 2; side++) {
                build((throng_rect){29, 19 + 5 * side, 6, 1}, 0);
                build((throng_rect){29 + 5 * side, 19, 1, 6}, 0);
            }
            join(vec(27.0f, 22.0f), vec(32.0f, 22.0f), seconds);
        }
        muster(army, COUNT_OF(army), (throng_area){10.0f, 15.0f, 14.0f, 14.0f}, 0);
        assert_ok(throng_order(world, army, COUNT_OF(army),
                               &(throng_order_def){.to = {32.0f, 22.0f}, .level = tower}));
        for (int tick = 0; events[THRONG_EVENT_ORDER_ENDED] < COUNT_OF(army); tick++, run(1))
            require(tick < 2000);
        run(20);
        assert_between(events[THRONG_EVENT_LANDED], 9, 16);
        assert_int_equal(blocked, COUNT_OF(army) - events[THRONG_EVENT_LANDED]);
        assert_between(closest_pair(army, COUNT_OF(army)), 0.9, 2.0);
        start_again();
    }
}

static void an_army_passes_over_a_small_tower_by_slow_ladders(void **state) {
    (void)state;
    throng_unit_id army[40];
    build((throng_rect){30, 0, 4, SIDE}, 0);
    raise_deck((throng_rect){30, 20, 3, 3}, 1, 0);
    raise_ladder(vec(27.0f, 22.0f), vec(30.5f, 21.5f), 20.0f);
    raise_ladder(vec(37.0f, 22.0f), vec(32.5f, 21.5f), 1.0f);
    muster(army, COUNT_OF(army), (throng_area){10.0f, 15.0f, 14.0f, 14.0f}, 0);
    assert_ok(throng_move(world, army, COUNT_OF(army), vec(50.0f, 22.0f)));
    run_until_arrived(COUNT_OF(army), 4000);
}

static void the_route_left_counts_a_link_by_its_time(void **state) {
    (void)state;
    join(vec(20.0f, 10.0f), vec(80.0f, 10.0f), 1.0f);
    throng_unit_id unit = put(fighter(0.0f, 0), 10.0f, 10.0f, 0);
    assert_ok(throng_move(world, &unit, 1, vec(90.0f, 10.0f)));
    for (run(2); events[THRONG_EVENT_LANDED] == 0; run(1))
        assert_near(unit_state(unit).remaining, (20.0f - unit_state(unit).position.x) + 4.0f + 10.0f, 2.5);
}

static void a_path_has_a_point_inside_each_end_of_a_bridge(void **state) {
    (void)state;
    throng_pathfinder *finder;
    throng_path path;
    flood((throng_rect){40, 0, 12, SIDE});
    raise_deck((throng_rect){36, 30, 20, 6}, 1, BOTH_ENDS);
    assert_ok(throng_create_pathfinder(world, &finder));
    assert_ok(throng_find_path(finder, &(throng_path_query){{10.0f, 10.0f}, {80.0f, 10.0f}, .radius = 0.5f},
                               &path));
    int ends = 0;
    for (int i = 1; i < path.point_count; i++) {
        int rise = path.steps[i].level - path.steps[i - 1].level;
        if (rise != 0)
            assert_near(path.points[rise > 0 ? i : i - 1].x, rise > 0 ? 36.0 : 56.0, 0.26);
        ends += rise != 0;
    }
    assert_int_equal(ends, 2);
    throng_destroy_pathfinder(finder);
}

static int cross_both_ways(bool by_deck) {
    throng_unit_id armies[2][100];
    flood((throng_rect){40, 0, 16, SIDE});
    if (by_deck)
        raise_deck((throng_rect){40, 43, 16, 10}, 1, BOTH_ENDS);
    else
        apply((throng_command){THRONG_COMMAND_SET_SURFACE, .paint.rect = {40, 43, 16, 10}});
    for (int i = 0; i < 2; i++) {
        muster(armies[i], COUNT_OF(armies[i]), (throng_area){i ? 78.0f : 4.0f, 30.0f, 14.0f, 14.0f}, 0);
        assert_ok(throng_move(world, armies[i], COUNT_OF(armies[i]), vec(i ? 10.0f : 86.0f, 60.0f)));
    }
    int ticks = run_until_arrived(200, 1500);
    start_again();
    return ticks;
}

static void crowds_cross_a_bridge_both_ways_as_they_would_a_ford(void **state) {
    (void)state;
    assert_between(cross_both_ways(true), 0, 1.1 * cross_both_ways(false));
}

static void a_driven_unit_climbs_three_levels_and_falls_two(void **state) {
    (void)state;
    throng_deck_id decks[3];
    for (int level = 1; level <= 3; level++)
        decks[level - 1] = raise_deck((throng_rect){10 * level, 40, 60, 6}, level, THRONG_SIDE_LEFT);
    throng_unit_id unit = put(fighter(0.0f, 0), 4.0f, 43.0f, 0),
                   beneath = put(fighter(0.0f, 0), 35.0f, 43.0f, 0);
    apply((throng_command){THRONG_COMMAND_SET_VELOCITY, 1, &unit, .vector = {4.0f, 0.0f}});
    for (int tick = 1; tick <= 175; tick++) {
        run(1);
        assert_near(unit_state(unit).position.x, 4.0 + 0.2 * tick, 0.001);
        assert_int_equal(unit_state(unit).level, (int)unit_state(unit).position.x / 10);
    }
    assert_true(vec_equal(unit_state(beneath).position, vec(35.0f, 43.0f)));
    for (int i = 1; i < 3; i++)
        apply((throng_command){THRONG_COMMAND_REMOVE_DECK, .deck = decks[i]});
    run(1);
    assert_true(unit_state(unit).level == 1 && events[THRONG_EVENT_FELL] == 1);
}

static void bows_reach_other_levels_and_spears_take_the_stair(void **state) {
    (void)state;
    raise_deck((throng_rect){20, 40, 50, 6}, 1, THRONG_SIDE_RIGHT);
    throng_unit_def bow = fighter(8.0f, 1);
    bow.needs_sight = true;
    throng_unit_id archer = put(bow, 30.0f, 43.0f, 1), spear = put(fighter(0.5f, 0), 30.5f, 43.0f, 0);
    run(20);
    assert_int_equal(events[THRONG_EVENT_IN_RANGE], 0);
    apply((throng_command){THRONG_COMMAND_TELEPORT, 1, &spear, .vector = {30.0f, 48.0f}});
    run(20);
    assert_int_equal(unit_state(archer).activity, THRONG_ACTIVITY_IN_RANGE);
    attack(spear, archer);
    run(500);
    assert_true(unit_state(spear).activity == THRONG_ACTIVITY_IN_RANGE && unit_state(spear).level == 1);
}

static void the_nearest_of_some_areas_may_be_over_a_link(void **state) {
    (void)state;
    const throng_area areas[] = {{10.0f, 50.0f, 4.0f, 4.0f}, {86.0f, 86.0f, 4.0f, 4.0f}};
    join(vec(15.0f, 10.0f), vec(80.0f, 88.0f), 0.0f);
    throng_unit_id unit = put(fighter(0.0f, 0), 10.0f, 10.0f, 0);
    assert_ok(throng_order(world, &unit, 1,
                           &(throng_order_def){THRONG_ORDER_NEAREST, .areas = areas, .area_count = 2}));
    run_until_arrived(1, 100);
    assert_between(unit_state(unit).position.x, 86.0, 90.0);
}

static void bad_ground_is_refused_with_its_cause(void **state) {
    (void)state;
    const throng_vec2 bow_tie[] = {{1.0f, 1.0f}, {9.0f, 9.0f}, {9.0f, 1.0f}, {1.0f, 9.0f}},
                      sea = {80.0f, 5.0f}, land = {5.0f, 5.0f};
    flood((throng_rect){70, 0, 26, SIDE});
    build((throng_rect){20, 20, 10, 10}, 0);
    const struct {
        throng_command command;
        const char *cause;
    } cases[] = {
        {{THRONG_COMMAND_BUILD, .build = {.polygon = bow_tie, .polygon_count = 4}}, "crosses"},
        {{THRONG_COMMAND_SPAWN, .spawn = {{0.5f, .mass = 1.0f, .movement_class = 9}, 1, .points = &land}},
         "class has not been set"},
        {{THRONG_COMMAND_SPAWN, .spawn = {{0.5f, .mass = 1.0f, .movement_class = SHIP}, 1, .points = &land}},
         "cannot stand"},
        {{THRONG_COMMAND_SPAWN, .spawn = {{0.5f, .mass = 1.0f}, 1, .points = &sea}}, "cannot stand"},
        {{THRONG_COMMAND_SPAWN, .spawn = {{0.5f, .mass = 1.0f}, 1, &land, .level = 1}}, "no deck"},
        {{THRONG_COMMAND_BUILD, .build.polygon = bow_tie}, "polygon_count"},
        {{THRONG_COMMAND_ADD_LINK, .add_link = {land, .to = sea}}, "classes"},
        {{THRONG_COMMAND_ADD_LINK, .add_link = {land, land, .classes = 1}}, "different places"},
        {{THRONG_COMMAND_ADD_LINK, .add_link = {land, {25.0f, 25.0f}, .classes = 1}}, "`to` is in a wall"},
        {{THRONG_COMMAND_ADD_LINK, .add_link = {land, sea, .from_level = 1, .classes = 1}},
         "`from` is on no deck"},
        {{THRONG_COMMAND_ADD_DECK, .add_deck = {{30, 22, 9, 4}, 1, .ends = BOTH_ENDS}}, "left end"},
        {{THRONG_COMMAND_ADD_DECK, .add_deck = {{40, 22, 9, 4}, 2, .ends = THRONG_SIDE_TOP}}, "top end"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(attempt(cases[i].command, cases[i].cause), THRONG_INVALID_ARGUMENT);
    assert_int_equal(attempt((throng_command){THRONG_COMMAND_REMOVE_DECK, .deck = {0, 1}}, "deck"),
                     THRONG_STALE_ID);
}

static void a_refused_check_or_query_can_say_why(void **state) {
    (void)state;
    const throng_vec2 bow_tie[] = {{1.0f, 1.0f}, {9.0f, 9.0f}, {9.0f, 1.0f}, {1.0f, 9.0f}};
    throng_building_def def = {.polygon = bow_tie, .polygon_count = 4, .refusals = THRONG_REFUSE_UNITS};
    assert_non_null(strstr(throng_build_problem(world, &def), "crosses"));
    def.polygon_count = 3;
    assert_null(throng_build_problem(world, &def));
    put(fighter(0.0f, 0), 7.0f, 3.0f, 0);
    assert_string_equal(throng_build_problem(world, &def), throng_result_message(THRONG_UNIT_IN_WAY));
    throng_path_query query = {{5.0f, 5.0f}, .walker.movement_class = 9};
    assert_non_null(strstr(throng_query_problem(world, &query), "class has not been set"));
    query.walker.movement_class = SHIP;
    assert_null(throng_query_problem(world, &query));
    assert_non_null(
        strstr(throng_result_message(throng_query_nearest(world, &query, &(throng_vec2){0}, NULL)), "stand"));
    assert_true(throng_build_problem(NULL, NULL) && throng_query_problem(NULL, NULL));
}

#define IN_A_WORLD(test) cmocka_unit_test_setup_teardown(test, open_world, close_world)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(a_class_keeps_its_speed_on_each_surface),
        IN_A_WORLD(shots_cross_a_shore_and_spears_stop_at_it),
        IN_A_WORLD(opening_a_gate_disturbs_no_route_that_does_not_use_it),
        IN_A_WORLD(a_gate_that_shuts_evicts_only_those_it_shuts_out),
        IN_A_WORLD(a_polygon_blocks_the_cells_that_it_reaches_into),
        IN_A_WORLD(a_driven_unit_slides_along_a_slanted_side),
        IN_A_WORLD(a_spear_reaches_a_polygon_at_its_side),
        IN_A_WORLD(the_check_before_building_says_what_is_in_the_way),
        cmocka_unit_test(keep_open_heeds_classes_gates_links_and_decks),
        IN_A_WORLD(a_crossing_takes_its_time_between_two_events),
        IN_A_WORLD(a_teleport_ends_a_crossing_where_it_puts_the_unit),
        IN_A_WORLD(a_link_is_taken_only_while_it_is_quicker),
        IN_A_WORLD(an_army_queues_for_a_full_exit_and_then_gives_up),
        IN_A_WORLD(an_army_passes_over_a_small_tower_by_slow_ladders),
        IN_A_WORLD(the_route_left_counts_a_link_by_its_time),
        IN_A_WORLD(a_path_has_a_point_inside_each_end_of_a_bridge),
        IN_A_WORLD(crowds_cross_a_bridge_both_ways_as_they_would_a_ford),
        IN_A_WORLD(a_driven_unit_climbs_three_levels_and_falls_two),
        IN_A_WORLD(bows_reach_other_levels_and_spears_take_the_stair),
        IN_A_WORLD(the_nearest_of_some_areas_may_be_over_a_link),
        IN_A_WORLD(bad_ground_is_refused_with_its_cause),
        IN_A_WORLD(a_refused_check_or_query_can_say_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
