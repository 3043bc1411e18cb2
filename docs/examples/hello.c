// Sends fifty units round a wall, and waits until all have arrived.
#include <stdio.h>
#include <throng/throng.h>

int main(void) {
    throng_world_def def = throng_default_world_def();
    throng_world *world;
    if (throng_create_world(&def, &world) != THRONG_OK)
        return 1;

    throng_unit_id army[50];
    throng_spawn_def spawn = throng_default_spawn_def();
    spawn.count = 50;
    spawn.area = (throng_area){4, 26, 12, 12};
    bool ok = throng_build(world, (throng_rect){30, 12, 4, 40}, NULL) == THRONG_OK &&
              throng_spawn(world, &spawn, army) == THRONG_OK &&
              throng_move(world, army, spawn.count, (throng_vec2){52, 32}) == THRONG_OK;

    int arrived = 0, ticks = 0;
    for (; ok && arrived < spawn.count && ticks < 2000; ticks++) {
        ok = throng_step(world) == THRONG_OK;
        throng_events events = throng_get_events(world);
        for (int i = 0; i < events.count; i++)
            arrived += events.items[i].kind == THRONG_EVENT_ORDER_ENDED &&
                       events.items[i].reason == THRONG_END_ARRIVED;
    }
    printf("%d of %d units arrived in %d ticks\n", arrived, spawn.count, ticks);
    throng_destroy_world(world);
    return arrived == spawn.count ? 0 : 1;
}
