// A small RTS. Workers carry gold from a mine to their hall, the gold buys soldiers, and the soldiers
// beat off a raid. Throng moves everyone; health and gold are the game's own, in an array that it
// indexes by unit id.
#include "must.h"

enum {
    MAX_UNITS = 128,
    WORKERS = 12,
    RAIDERS = 10,
    MAX_SOLDIERS = 24,
    SOLDIER_PRICE = 3, // loads of gold
    FULL_HEALTH = 60,  // a fighter in range takes 1 off on each tick
    RAID_TICK = 1500,
    LAST_TICK = 4000,
};

enum team {
    HOME,
    ENEMY
};

enum role {
    WORKER,
    FIGHTER
};

static const float WEAPON_RANGE = 2.0f; // cells from edge to edge
static const float SIGHT = 24.0f;
static const throng_area BARRACKS = {24, 30, 10, 10};
static const throng_vec2 RALLY_POINT = {44, 34};

struct game {
    throng_world *world;
    throng_building_id hall, mine;
    struct {
        int health;
        bool laden;
    } units[MAX_UNITS];
    int gold, loads, soldiers, fallen[2];
};

static void spawn(struct game *game, enum team team, enum role role, throng_area area, throng_unit_id *units,
                  int count) {
    throng_spawn_def def = throng_default_spawn_def();
    def.unit.team = (int32_t)team;
    def.unit.radius = role == WORKER ? 0.4f : 0.5f;
    def.user_data = role;
    def.count = count;
    def.area = area;
    must(throng_spawn(game->world, &def, units));
    for (int i = 0; i < count; i++) {
        game->units[units[i].index].health = FULL_HEALTH;
        game->units[units[i].index].laden = false;
    }
}

static void send_to_work(struct game *game, throng_unit_id worker) {
    throng_order_def order = throng_default_order_def(THRONG_ORDER_APPROACH);
    order.target_building = game->units[worker.index].laden ? game->hall : game->mine;
    order.range = 0.5f;
    must(throng_order(game->world, &worker, 1, &order));
}

static void set_up(struct game *game) {
    throng_world_def def = throng_default_world_def();
    def.width = 96;
    must(throng_create_world(&def, &game->world));
    must(throng_build(game->world, (throng_rect){10, 28, 6, 6}, &game->hall));
    must(throng_build(game->world, (throng_rect){12, 6, 4, 4}, &game->mine));
    must(throng_build(game->world, (throng_rect){56, 0, 3, 28}, NULL));
    must(throng_build(game->world, (throng_rect){56, 38, 3, 26}, NULL));
    throng_unit_id workers[WORKERS];
    spawn(game, HOME, WORKER, (throng_area){8, 16, 10, 8}, workers, WORKERS);
    for (int i = 0; i < WORKERS; i++)
        send_to_work(game, workers[i]);
}

// Every order ends in one event, so the events alone keep the workers going.
static void harvest(struct game *game) {
    throng_events events = throng_get_events(game->world);
    for (int i = 0; i < events.count; i++) {
        const throng_event *event = &events.items[i];
        if (event->kind != THRONG_EVENT_ORDER_ENDED || event->user_data != WORKER ||
            event->reason == THRONG_END_CANCELLED)
            continue;
        bool *laden = &game->units[event->unit.index].laden;
        if (event->reason == THRONG_END_ARRIVED) {
            game->gold += *laden;
            game->loads += *laden;
            *laden = !*laden;
        }
        send_to_work(game, event->unit);
    }
}

static void recruit(struct game *game) {
    if (game->gold < SOLDIER_PRICE || game->soldiers == MAX_SOLDIERS)
        return;
    game->gold -= SOLDIER_PRICE;
    game->soldiers++;
    throng_unit_id soldier;
    spawn(game, HOME, FIGHTER, BARRACKS, &soldier, 1);
    must(throng_move(game->world, &soldier, 1, RALLY_POINT));
}

static void raid(struct game *game) {
    throng_unit_id raiders[RAIDERS];
    spawn(game, ENEMY, FIGHTER, (throng_area){84, 28, 8, 8}, raiders, RAIDERS);
    must(throng_move(game->world, raiders, RAIDERS, (throng_vec2){20, 31}));
}

static void strike(struct game *game, const throng_unit_state *attacker, throng_unit_id target) {
    throng_unit_state victim;
    must(throng_get_unit(game->world, target, &victim));
    float across = victim.position.x - attacker->position.x, down = victim.position.y - attacker->position.y;
    float reach = attacker->def.radius + WEAPON_RANGE + victim.def.radius;
    if (across * across + down * down > reach * reach || --game->units[target.index].health > 0)
        return;
    game->fallen[victim.def.team]++;
    must(throng_remove(game->world, &target, 1));
}

// Giving a unit the order that it already has costs nothing, so this can run on every tick.
static void attack_nearest(struct game *game, throng_unit_id fighter, const throng_unit_state *state) {
    throng_unit_filter foes = throng_default_unit_filter();
    foes.teams = ~(UINT64_C(1) << state->def.team);
    throng_order_def order = throng_default_order_def(THRONG_ORDER_APPROACH);
    must(throng_nearest_units(game->world, &state->position, 1, SIGHT, &foes, &order.target_unit));
    if (order.target_unit.generation == 0)
        return;
    order.range = 0.75f * WEAPON_RANGE;
    must(throng_order(game->world, &fighter, 1, &order));
    strike(game, state, order.target_unit);
}

static void fight(struct game *game) {
    throng_unit_id units[MAX_UNITS];
    int count = throng_read_units(game->world, &(throng_unit_arrays){.capacity = MAX_UNITS, .ids = units});
    for (int i = 0; i < count; i++) {
        throng_unit_state state;
        bool alive = throng_get_unit(game->world, units[i], &state) == THRONG_OK; // it may just have fallen
        if (alive && state.user_data == FIGHTER)
            attack_nearest(game, units[i], &state);
    }
}

int main(void) {
    struct game game = {0};
    set_up(&game);
    for (int tick = 0; tick < LAST_TICK && game.fallen[ENEMY] < RAIDERS; tick++) {
        if (tick == RAID_TICK)
            raid(&game);
        must(throng_step(game.world));
        harvest(&game);
        recruit(&game);
        fight(&game);
    }
    printf("%d loads of gold bought %d soldiers; %d of ours and %d of %d raiders fell\n", game.loads,
           game.soldiers, game.fallen[HOME], game.fallen[ENEMY], RAIDERS);
    throng_destroy_world(game.world);
    require(game.soldiers > RAIDERS, "the workers did not bring in enough gold");
    require(game.fallen[ENEMY] == RAIDERS, "the raid was not beaten off");
    return 0;
}
