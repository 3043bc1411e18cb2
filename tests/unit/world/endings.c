// Small random worlds with finite orders: every order ends, everyone comes to exact rest, and hardly anyone
// gives up on a goal that it could walk to. `endings COUNT [FIRST]` plays other seeds.
#include "support/check.h"

#include "inspect/unit_view.h"

#include <throng/throng.h>

enum {
    MOST_SIDE = 64,
    MOST_SQUADS = 4,
    LARGEST_SQUAD = 36,
    MOST_UNITS = MOST_SQUADS * LARGEST_SQUAD,
    MOST_ORDERS = 6,
    MOST_CHECKPOINTS = 2,
    TICK_RATE = 20,
    MOST_TICKS_TO_END = 600 * TICK_RATE,
    MOST_TICKS_TO_REST = 60 * TICK_RATE,
    TICKS_OF_REST = 3 * TICK_RATE,
    WORLDS_FOR_A_QUITTER = 1000,
};

static int world_count = 300, first_seed = 0;

struct given_order {
    throng_order_def def;
    throng_vec2 points[MOST_UNITS]; // checkpoints, or by unit number its own goal
};

struct trial {
    throng_world *world;
    uint64_t dice;
    int seed, width, height;
    throng_unit_id units[MOST_UNITS];
    int unit_count, squad_starts[MOST_SQUADS + 1], squad_count;
    struct given_order orders[MOST_ORDERS + 1]; // by number
    bool has_quitter;
};

static bool one_in(struct trial *trial, int chances) {
    return random_below(&trial->dice, chances) == 0;
}

static throng_vec2 any_cell(struct trial *trial) {
    float x = (float)random_below(&trial->dice, trial->width);
    return vec(x + 0.5f, (float)random_below(&trial->dice, trial->height) + 0.5f);
}

static void build_wall(struct trial *trial) {
    int length = 1 + random_below(&trial->dice, 20), thickness = 1 + random_below(&trial->dice, 2);
    throng_rect rect =
        one_in(trial, 2) ? (throng_rect){0, 0, length, thickness} : (throng_rect){0, 0, thickness, length};
    rect.x = random_below(&trial->dice, trial->width - rect.width + 1);
    rect.y = random_below(&trial->dice, trial->height - rect.height + 1);
    assert_ok(throng_build(trial->world, rect, NULL));
}

static throng_unit_def any_kind(struct trial *trial) {
    static const float radii[] = {0.25f, 0.375f, 0.5f, 0.5f, 0.5f, 0.75f, 1.0f, 1.5f, 2.0f};
    throng_unit_def def = throng_default_unit_def();
    def.radius = radii[random_below(&trial->dice, COUNT_OF(radii))];
    def.speed = one_in(trial, 2) ? 4.0f : random_between(&trial->dice, 2.0f, 8.0f);
    def.mass = one_in(trial, 4) ? random_between(&trial->dice, 0.5f, 20.0f) : 1.0f;
    def.turn_rate = one_in(trial, 5) ? random_between(&trial->dice, 1.0f, 6.0f) : 0.0f;
    def.acceleration = one_in(trial, 6) ? random_between(&trial->dice, 3.0f, 20.0f) : 0.0f;
    def.team = one_in(trial, 4);
    def.flying = one_in(trial, 12);
    return def;
}

static void spawn_squad(struct trial *trial) {
    throng_spawn_def def = throng_default_spawn_def();
    def.unit = any_kind(trial);
    def.count = 1 + random_below(&trial->dice, def.unit.radius > 0.8f ? 6 : LARGEST_SQUAD);
    float side = 3.2f * def.unit.radius * sqrtf((float)def.count) + 2.0f;
    def.area =
        (throng_area){random_between(&trial->dice, 0.0f, (float)trial->width - side), 0.0f, side, side};
    def.area.y = random_between(&trial->dice, 0.0f, (float)trial->height - side);
    if (throng_spawn(trial->world, &def, trial->units + trial->unit_count) == THRONG_OK)
        trial->squad_starts[++trial->squad_count] = trial->unit_count += def.count;
}

// One squad, some of one, or several together.
static int pick_units(struct trial *trial, throng_unit_id *units) {
    int first = random_below(&trial->dice, trial->squad_count), count = 0;
    int end = one_in(trial, 3) ? trial->squad_count : first + 1;
    bool some = one_in(trial, 4);
    for (int i = trial->squad_starts[first]; i < trial->squad_starts[end]; i++)
        if (count == 0 || !some || one_in(trial, 2))
            units[count++] = trial->units[i];
    return count;
}

static throng_order_def any_order(struct trial *trial, throng_vec2 *points, int unit_count) {
    static const throng_order_kind kinds[] = {
        THRONG_ORDER_MOVE,      THRONG_ORDER_MOVE,     THRONG_ORDER_MOVE,
        THRONG_ORDER_MOVE,      THRONG_ORDER_MOVE,     THRONG_ORDER_MOVE,
        THRONG_ORDER_MOVE_EACH, THRONG_ORDER_APPROACH, THRONG_ORDER_HOLD};
    throng_order_def def = throng_default_order_def(kinds[random_below(&trial->dice, COUNT_OF(kinds))]);
    def.to = any_cell(trial);
    def.points = points;
    def.point_count = def.kind == THRONG_ORDER_MOVE_EACH ? unit_count
                      : one_in(trial, 3)                 ? 1 + random_below(&trial->dice, MOST_CHECKPOINTS)
                                                         : 0;
    for (int i = 0; i < def.point_count; i++)
        points[i] = any_cell(trial);
    def.formation = (throng_formation)(one_in(trial, 2) ? 0 : 1 + random_below(&trial->dice, 4));
    def.target_unit = trial->units[random_below(&trial->dice, trial->unit_count)];
    def.range = random_between(&trial->dice, 0.5f, 4.0f);
    def.queue = one_in(trial, 4);
    def.match_speed = one_in(trial, 5);
    return def;
}

static throng_unit_state read_unit(const struct trial *trial, throng_unit_id unit) {
    throng_unit_state state;
    assert_ok(throng_get_unit(trial->world, unit, &state));
    return state;
}

static void give_order(struct trial *trial) {
    throng_unit_id units[MOST_UNITS];
    throng_vec2 points[MOST_UNITS];
    throng_command command = {THRONG_COMMAND_ORDER, pick_units(trial, units), .units = units};
    command.order = any_order(trial, points, command.unit_count);
    throng_receipt receipt;
    assert_ok(throng_apply(trial->world, &command, &receipt));
    require(receipt.order.number <= MOST_ORDERS);
    struct given_order *given = &trial->orders[receipt.order.number];
    given->def = command.order;
    for (int i = 0; i < command.order.point_count; i++)
        given->points[given->def.kind == THRONG_ORDER_MOVE_EACH ? read_unit(trial, units[i]).number
                                                                : (uint32_t)i] = points[i];
}

// The judge of who could have walked where: a flood over the squares that hold a unit, which are free of
// walls, enemies and holders. It shares nothing with the library's own regions.
struct reach {
    bool open[MOST_SIDE][MOST_SIDE], reached[MOST_SIDE][MOST_SIDE];
    int side;
};

static throng_vec2 centre_of_square(const struct reach *reach, int x, int y) {
    return vec((float)x + 0.5f * (float)reach->side, (float)y + 0.5f * (float)reach->side);
}

static void open_squares(const struct trial *trial, const throng_unit_state *unit, struct reach *reach) {
    for (int y = 0; y + reach->side <= trial->height; y++)
        for (int x = 0; x + reach->side <= trial->width; x++) {
            reach->open[y][x] = true;
            for (int i = 0; i < reach->side * reach->side && !unit->def.flying; i++)
                reach->open[y][x] &=
                    !throng_get_cell(trial->world, x + i % reach->side, y + i / reach->side).blocked;
        }
}

static void close_squares(const throng_unit_state *unit, const throng_unit_state *other,
                          struct reach *reach) {
    if (other->def.flying != unit->def.flying ||
        (other->def.team == unit->def.team && other->activity != THRONG_ACTIVITY_HOLDING))
        return;
    for (int y = 0; y < MOST_SIDE; y++)
        for (int x = 0; x < MOST_SIDE; x++)
            reach->open[y][x] &= vec_distance(centre_of_square(reach, x, y), other->position) >
                                 other->def.radius + 0.5f * (float)reach->side + 0.25f;
}

static void flood(struct reach *reach, int x, int y) {
    if (x < 0 || y < 0 || x >= MOST_SIDE || y >= MOST_SIDE || !reach->open[y][x] || reach->reached[y][x])
        return;
    reach->reached[y][x] = true;
    for (int side = 0; side < 4; side++)
        flood(reach, x + (side == 0) - (side == 1), y + (side == 2) - (side == 3));
}

static bool reaches(const struct reach *reach, throng_vec2 point, float within) {
    for (int y = 0; y < MOST_SIDE; y++)
        for (int x = 0; x < MOST_SIDE; x++)
            if (reach->reached[y][x] && vec_distance(centre_of_square(reach, x, y), point) <= within)
                return true;
    return false;
}

static bool has_open_way(const struct trial *trial, throng_unit_id id, const struct given_order *order) {
    const float half_diagonal = 0.71f;
    throng_unit_state unit = read_unit(trial, id);
    struct reach reach = {.side = ceil_to_int(2.0f * unit.def.radius)};
    open_squares(trial, &unit, &reach);
    for (int i = 0; i < trial->unit_count; i++) {
        throng_unit_state other = read_unit(trial, trial->units[i]);
        close_squares(&unit, &other, &reach);
    }
    flood(&reach, floor_to_int(unit.position.x - 0.5f * (float)(reach.side - 1)),
          floor_to_int(unit.position.y - 0.5f * (float)(reach.side - 1)));
    if (order->def.kind == THRONG_ORDER_MOVE_EACH)
        return reaches(&reach, order->points[unit.number], half_diagonal);
    if (order->def.kind == THRONG_ORDER_APPROACH) {
        throng_unit_state target = read_unit(trial, order->def.target_unit);
        return reaches(&reach, target.position, target.def.radius + unit.def.radius + order->def.range);
    }
    bool open = reaches(&reach, order->def.to, half_diagonal);
    for (int i = 0; i < order->def.point_count; i++)
        open &= reaches(&reach, order->points[i], half_diagonal);
    return open;
}

// Returns whether anyone moved.
static bool step(struct trial *trial) {
    assert_ok(throng_step(trial->world));
    throng_events events = throng_get_events(trial->world);
    for (const throng_event *event = events.items; events.count > 0; events.count--, event++)
        if (event->kind == THRONG_EVENT_ORDER_ENDED && event->reason == THRONG_END_BLOCKED &&
            !trial->has_quitter && has_open_way(trial, event->unit, &trial->orders[event->order.number])) {
            trial->has_quitter = true;
            print_message("world %d: unit %u gave up at tick %d\n", trial->seed,
                          read_unit(trial, event->unit).number,
                          (int)throng_get_world_info(trial->world).tick);
        }
    throng_vec2 positions[MOST_UNITS], previous[MOST_UNITS];
    throng_read_units(trial->world,
                      &(throng_unit_arrays){MOST_UNITS, .positions = positions, .previous = previous});
    bool moved = false;
    for (int i = 0; i < trial->unit_count; i++)
        moved |= !vec_equal(positions[i], previous[i]);
    return moved;
}

static bool orders_end(struct trial *trial) {
    int done = 0;
    for (int tick = 0; tick < MOST_TICKS_TO_END && done < trial->unit_count; tick++) {
        step(trial);
        for (; done < trial->unit_count; done++) {
            throng_unit_state unit = read_unit(trial, trial->units[done]);
            if (unit.order.number != 0 && unit.order_kind != THRONG_ORDER_HOLD)
                break;
        }
    }
    if (done < trial->unit_count)
        print_message("world %d: the order of unit %d does not end\n", trial->seed, done);
    return done == trial->unit_count;
}

static bool all_rest(struct trial *trial) {
    int still = 0;
    for (int tick = 0; tick < MOST_TICKS_TO_REST && still < TICKS_OF_REST; tick++)
        still = step(trial) ? 0 : still + 1;
    if (still < TICKS_OF_REST)
        print_message("world %d: somebody still moves at tick %d\n", trial->seed,
                      (int)throng_get_world_info(trial->world).tick);
    return still == TICKS_OF_REST;
}

static void begin_trial(struct trial *trial, int seed) {
    *trial = (struct trial){.dice = (uint64_t)seed, .seed = seed};
    throng_world_def def = throng_default_world_def();
    def.width = trial->width = 24 + random_below(&trial->dice, MOST_SIDE - 23);
    def.height = trial->height = 24 + random_below(&trial->dice, MOST_SIDE - 23);
    def.seed = (uint64_t)seed;
    def.host.thread_count = 1;
    assert_ok(throng_create_world(&def, &trial->world));
    for (int walls = random_below(&trial->dice, 9); walls > 0; walls--)
        build_wall(trial);
    for (int squads = 1 + random_below(&trial->dice, MOST_SQUADS); trial->squad_count == 0 || squads > 0;
         squads--)
        spawn_squad(trial);
    for (int orders = 1 + random_below(&trial->dice, MOST_ORDERS); orders > 0; orders--) {
        give_order(trial);
        for (int ticks = one_in(trial, 3) ? 0 : random_below(&trial->dice, 100); ticks > 0; ticks--)
            step(trial);
    }
}

static void every_order_ends_and_all_come_to_rest(void **state) {
    (void)state;
    static struct trial trial;
    int endless = 0, restless = 0, quitters = 0;
    for (int seed = first_seed; seed < first_seed + world_count; seed++) {
        begin_trial(&trial, seed);
        if (orders_end(&trial))
            restless += !all_rest(&trial);
        else
            endless++;
        quitters += trial.has_quitter;
        assert_null(inspect_validate(trial.world));
        throng_destroy_world(trial.world);
    }
    print_message(
        "of %d worlds, %d have an endless order, %d do not rest, and in %d a unit gives up for nothing\n",
        world_count, endless, restless, quitters);
    assert_int_equal(endless, 0);
    assert_int_equal(restless, 0);
    int most_quitters = (world_count + WORLDS_FOR_A_QUITTER - 1) / WORLDS_FOR_A_QUITTER;
    assert_between(quitters, 0, most_quitters);
}

int main(int count, char **words) {
    if (count > 1)
        world_count = (int)strtol(words[1], NULL, 10);
    if (count > 2)
        first_seed = (int)strtol(words[2], NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_order_ends_and_all_come_to_rest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
