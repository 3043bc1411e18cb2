// A tower defence. Waves of creeps keep to a lane and pass its checkpoints. The player walls the lane off
// with towers while they walk, and the world refuses the one tower that would leave them no way through.
#include "must.h"

enum {
    WIDTH = 64,
    HEIGHT = 32,
    WAVES = 4,
    WAVE_SIZE = 12,
    WAVE_TICKS = 200,
    CREEPS = WAVES * WAVE_SIZE,
    FULL_HEALTH = 12, // shots
    TOWER_SIDE = 2,
    TOWER_SITES = HEIGHT / TOWER_SIDE, // a column of them, right across the map
    TOWER_COLUMN = 44,
    BUILD_TICKS = 30,
    RELOAD_TICKS = 10,
    LAST_TICK = 4000,
};

static const float CREEP_RADIUS = 0.4f, TOWER_RANGE = 6.0f;

// The spawn, the checkpoints, and the exit.
static const throng_vec2 LANE[] = {{4, 16}, {16, 6}, {28, 26}, {38, 16}, {60, 16}};
static const int LANE_POINTS = sizeof LANE / sizeof *LANE;

struct game {
    throng_world *world;
    throng_vec2 towers[TOWER_SITES];
    int health[CREEPS]; // by the index of a creep's id
    int tower_count, refused, killed, leaked, checkpoints;
};

static void set_up(struct game *game) {
    throng_world_def def = throng_default_world_def();
    def.width = WIDTH;
    def.height = HEIGHT;
    must(throng_create_world(&def, &game->world));
    throng_command command = throng_default_command(THRONG_COMMAND_SET_LANE);
    command.lane.points = LANE;
    command.lane.point_count = LANE_POINTS;
    command.lane.width = 4;
    command.lane.multiplier = 4;
    must(throng_apply(game->world, &command, NULL));
}

static void send_wave(struct game *game) {
    throng_unit_id creeps[WAVE_SIZE];
    throng_spawn_def spawn = throng_default_spawn_def();
    spawn.unit.radius = CREEP_RADIUS;
    spawn.count = WAVE_SIZE;
    spawn.area = (throng_area){LANE[0].x - 3, LANE[0].y - 3, 6, 6};
    must(throng_spawn(game->world, &spawn, creeps));
    for (int i = 0; i < WAVE_SIZE; i++)
        game->health[creeps[i].index] = FULL_HEALTH;

    throng_order_def order = throng_default_order_def(THRONG_ORDER_MOVE);
    order.points = &LANE[1];
    order.point_count = LANE_POINTS - 2;
    order.to = LANE[LANE_POINTS - 1];
    must(throng_order(game->world, creeps, WAVE_SIZE, &order));
}

// The test and the building are one command, so nothing can come between them.
static void build_tower(struct game *game, int site) {
    throng_route route = {LANE[0], LANE[LANE_POINTS - 1], CREEP_RADIUS};
    throng_rect rect = {TOWER_COLUMN, site * TOWER_SIDE, TOWER_SIDE, TOWER_SIDE};
    throng_command command = throng_default_command(THRONG_COMMAND_BUILD);
    command.build.rect = rect;
    command.build.keep_open = &route;
    command.build.keep_open_count = 1;
    command.build.keep_units_connected = true;
    throng_result result = throng_apply(game->world, &command, NULL);
    if (result == THRONG_WOULD_CUT_OFF) {
        game->refused++;
        return;
    }
    must(result);
    game->towers[game->tower_count++] =
        (throng_vec2){(float)rect.x + TOWER_SIDE / 2.0f, (float)rect.y + TOWER_SIDE / 2.0f};
}

// A tower shoots the creep that has least of its route left.
static void shoot(struct game *game, throng_vec2 tower) {
    throng_unit_id in_range[CREEPS], leader = {0};
    int count = throng_units_in_circle(game->world, tower, TOWER_RANGE, NULL, in_range, CREEPS);
    float least = 0;
    for (int i = 0; i < count; i++) {
        throng_unit_state creep;
        must(throng_get_unit(game->world, in_range[i], &creep));
        if (i == 0 || creep.remaining < least) {
            leader = in_range[i];
            least = creep.remaining;
        }
    }
    if (count > 0 && --game->health[leader.index] == 0) {
        must(throng_remove(game->world, &leader, 1));
        game->killed++;
    }
}

static void read_events(struct game *game) {
    throng_events events = throng_get_events(game->world);
    for (int i = 0; i < events.count; i++) {
        const throng_event *event = &events.items[i];
        game->checkpoints += event->kind == THRONG_EVENT_CHECKPOINT;
        if (event->kind == THRONG_EVENT_ORDER_ENDED && event->reason == THRONG_END_ARRIVED) {
            must(throng_remove(game->world, &event->unit, 1));
            game->leaked++;
        }
    }
}

static void play_tick(struct game *game, int tick) {
    if (tick % WAVE_TICKS == 0 && tick / WAVE_TICKS < WAVES)
        send_wave(game);
    if (tick % BUILD_TICKS == 0 && tick / BUILD_TICKS < TOWER_SITES)
        build_tower(game, tick / BUILD_TICKS);
    for (int i = 0; i < game->tower_count && tick % RELOAD_TICKS == 0; i++)
        shoot(game, game->towers[i]);
    must(throng_step(game->world));
    read_events(game);
}

int main(void) {
    struct game game = {0};
    set_up(&game);
    for (int tick = 0; tick < LAST_TICK && game.killed + game.leaked < CREEPS; tick++)
        play_tick(&game, tick);
    printf("%d towers built and %d refused; %d creeps killed and %d got through\n", game.tower_count,
           game.refused, game.killed, game.leaked);
    throng_destroy_world(game.world);
    require(game.refused == 1, "just the last tower should have been refused");
    require(game.killed > 0 && game.killed + game.leaked == CREEPS, "some creeps got stuck");
    require(game.checkpoints == CREEPS * (LANE_POINTS - 2), "some creeps missed a checkpoint");
    return 0;
}
