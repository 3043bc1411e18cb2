// A small RTS. Workers carry gold from a mine to their hall, the gold buys soldiers, and the soldiers
// beat off a raid. Throng moves everyone and picks the targets; health and gold are the game's own, in an
// array that it indexes by unit id.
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

struct game {
    throng_world *world;
    throng_building_id hall, mine;
    int health[MAX_UNITS];
    bool laden[MAX_UNITS];
    int gold, soldiers, raiders_left;
};

// Those with no range are workers, who pass through each other. The others attack towards `goal`.
static void spawn(struct game *game, enum team team, float range, int count, throng_area area,
                  throng_vec2 goal) {
    throng_spawn_def def = throng_default_spawn_def();
    def.unit.team = (int32_t)team;
    def.unit.range = range;
    def.unit.ghost = range == 0.0f;
    def.user_data = def.unit.ghost;
    def.count = count;
    def.area = area;
    throng_unit_id units[MAX_UNITS];
    must(throng_spawn(game->world, &def, units));
    for (int i = 0; i < count; i++) {
        game->health[units[i].index] = FULL_HEALTH;
        game->laden[units[i].index] = false;
    }
    must(throng_attack_move(game->world, units, count, goal));
}

// Every order ends in one event, so the events alone keep the workers going.
static void harvest(struct game *game) {
    throng_events events = throng_get_events(game->world);
    for (int i = 0; i < events.count; i++) {
        const throng_event *event = &events.items[i];
        if (event->kind != THRONG_EVENT_ORDER_ENDED || !event->user_data ||
            event->reason == THRONG_END_CANCELLED)
            continue;
        bool *laden = &game->laden[event->unit.index];
        if (event->reason == THRONG_END_ARRIVED) {
            game->gold += *laden;
            *laden = !*laden;
        }
        throng_order_def order = throng_default_order_def(THRONG_ORDER_APPROACH);
        order.target_building = *laden ? game->hall : game->mine;
        order.range = 0.5f;
        must(throng_order(game->world, &event->unit, 1, &order));
    }
}

// All blows land before anyone falls, so that the order of the arrays favours nobody.
static void fight(struct game *game) {
    throng_unit_id units[MAX_UNITS], targets[MAX_UNITS];
    uint8_t activities[MAX_UNITS], teams[MAX_UNITS];
    throng_unit_arrays arrays = {.capacity = MAX_UNITS,
                                 .ids = units,
                                 .teams = teams,
                                 .activities = activities,
                                 .target_units = targets};
    int count = throng_read_units(game->world, &arrays);
    for (int i = 0; i < count; i++)
        if (activities[i] == THRONG_ACTIVITY_IN_RANGE && targets[i].generation != 0)
            game->health[targets[i].index]--;
    for (int i = 0; i < count; i++)
        if (game->health[units[i].index] <= 0) {
            game->raiders_left -= teams[i] == ENEMY;
            must(throng_remove(game->world, &units[i], 1));
        }
}

int main(void) {
    struct game game = {.raiders_left = RAIDERS};
    throng_world_def def = throng_default_world_def();
    def.width = 96;
    must(throng_create_world(&def, &game.world));
    must(throng_build(game.world, (throng_rect){10, 28, 6, 6}, &game.hall));
    must(throng_build(game.world, (throng_rect){12, 6, 4, 4}, &game.mine));
    must(throng_build(game.world, (throng_rect){56, 0, 3, 28}, NULL));
    must(throng_build(game.world, (throng_rect){56, 38, 3, 26}, NULL));
    spawn(&game, HOME, 0.0f, WORKERS, (throng_area){8, 16, 10, 8}, (throng_vec2){14, 13});

    for (int tick = 0; tick < LAST_TICK && game.raiders_left > 0; tick++) {
        if (tick == RAID_TICK)
            spawn(&game, ENEMY, 0.3f, RAIDERS, (throng_area){84, 28, 8, 8}, (throng_vec2){20, 31});
        if (game.gold >= SOLDIER_PRICE && game.soldiers < MAX_SOLDIERS) {
            game.gold -= SOLDIER_PRICE;
            game.soldiers++;
            spawn(&game, HOME, 5.0f, 1, (throng_area){24, 30, 10, 10}, (throng_vec2){44, 34});
        }
        must(throng_step(game.world));
        harvest(&game);
        fight(&game);
    }
    printf("gold bought %d soldiers, and %d of %d raiders are left\n", game.soldiers, game.raiders_left,
           RAIDERS);
    throng_destroy_world(game.world);
    require(game.soldiers > RAIDERS, "the workers did not bring in enough gold");
    require(game.raiders_left == 0, "the raid was not beaten off");
    return 0;
}
