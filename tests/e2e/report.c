// Prints the lasting state of a save as the public API tells it. The samples keep what each release printed.
// Usage: report FILE
#include "engine/game/game.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MOST_ITEMS = 256
};

static void print_vector(const char *name, throng_vec2 vector) {
    printf(" %s %.9g %.9g", name, (double)vector.x, (double)vector.y);
}

// The goal of one who goes for a target is a matter of planning.
static void print_unit(throng_unit_id id, const throng_unit_state *unit) {
    const throng_unit_def *def = &unit->def;
    printf("unit %" PRIu32 ".%" PRIu32 " number %" PRIu32 " data %" PRIu64, id.index, id.generation,
           unit->number, unit->user_data);
    printf(" def %.9g %.9g %.9g %.9g %.9g team %d flying %d scale %.9g\n ", (double)def->radius,
           (double)def->speed, (double)def->mass, (double)def->acceleration, (double)def->turn_rate,
           def->team, def->flying, (double)unit->speed_scale);
    print_vector("at", unit->position);
    print_vector("velocity", unit->velocity);
    print_vector("facing", unit->facing);
    printf("\n  order %" PRIu32 " kind %d queued %d driven %d", unit->order.number, unit->order_kind,
           unit->queued_orders, unit->activity == THRONG_ACTIVITY_DRIVEN);
    if (unit->order_kind != THRONG_ORDER_FOLLOW && unit->order_kind != THRONG_ORDER_APPROACH)
        print_vector("goal", unit->goal);
    putchar('\n');
}

static void print_ground(const throng_world *world) {
    throng_world_info info = throng_get_world_info(world);
    throng_building_id buildings[MOST_ITEMS];
    long sum = 0;
    for (int cell = 0; cell < info.width * info.height; cell++) {
        throng_cell read = throng_get_cell(world, cell % info.width, cell / info.width);
        sum += (long)cell * (read.cost + 3 * read.slowdown + 7 * read.blocked);
    }
    printf("tick %" PRId64 " size %d %d cells %ld\n", info.tick, info.width, info.height, sum);
    for (int i = 0, count = throng_list_buildings(world, buildings, MOST_ITEMS); i < count && i < MOST_ITEMS;
         i++) {
        throng_rect rect = {0};
        throng_get_building(world, buildings[i], &rect);
        printf("building %" PRIu32 ".%" PRIu32 " %d %d %d %d\n", buildings[i].index, buildings[i].generation,
               rect.x, rect.y, rect.width, rect.height);
    }
}

// Removing a unit cancels its orders one by one, which shows its whole queue.
static void print_units_and_queues(throng_world *world) {
    throng_unit_id units[MOST_ITEMS];
    int count = throng_units_in_circle(world, (throng_vec2){0.0f, 0.0f}, THRONG_MAX_COORDINATE, NULL, units,
                                       MOST_ITEMS);
    count = count < MOST_ITEMS ? count : MOST_ITEMS;
    for (int i = 0; i < count; i++) {
        throng_unit_state unit = {0};
        throng_get_unit(world, units[i], &unit);
        print_unit(units[i], &unit);
    }
    throng_remove(world, units, count);
    throng_step(world);
    throng_events events = throng_get_events(world);
    for (int i = 0; i < events.count; i++)
        printf("unit %" PRIu32 " had order %" PRIu32 "\n", events.items[i].unit.index,
               events.items[i].order.number);
}

int main(int argc, char **argv) {
    struct input_error error = {0};
    struct bytes file;
    if (argc != 2 || !read_file(argv[1], MAX_INPUT_BYTES, &file, &error))
        return EXIT_FAILURE;
    struct game_options options = {.host = throng_default_host()};
    struct game *game = game_parse(argv[1], file.data, file.size, &options, &error);
    if (game) {
        throng_world *world = (throng_world *)game_world(game);
        throng_observe_commands(world, NULL, NULL);
        print_ground(world);
        print_units_and_queues(world);
    }
    fputs(error.message, stderr);
    game_close(game);
    free(file.data);
    return input_failed(&error) ? EXIT_FAILURE : EXIT_SUCCESS;
}
