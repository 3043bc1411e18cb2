// Loads a level, marches an army across it, and leaves march.replay and march.save for the throng program.
// Usage: record LEVEL, where LEVEL is scenarios/levels/valley.json
#include "must.h"

#include <string.h>
#include <throng/files.h>

enum {
    ARMY = 20,
    TICKS = 200
};

static throng_file_error error;

static void must_file(throng_file_result result) {
    require(result == THRONG_FILE_OK, error.message);
}

static throng_vec2 middle_of(const throng_map *map, const char *name) {
    int found = 0;
    while (found < map->place_count && strcmp(map->places[found].name, name) != 0)
        found++;
    require(found < map->place_count, "the level lacks a place");
    throng_area area = map->places[found].area;
    return (throng_vec2){area.x + area.width / 2, area.y + area.height / 2};
}

static throng_map *load_level(const char *path) {
    static const char *const walls[] = {"rocks"};
    throng_map_options options = throng_default_map_options();
    options.layers = walls;
    options.layer_count = 1;
    options.wall_tiles = "1";
    throng_map *map;
    must_file(throng_load_map(path, &options, &map, &error));
    return map;
}

static void march(throng_world *world, throng_vec2 from, throng_vec2 to) {
    throng_recorder *recorder;
    must_file(throng_start_recording(world, "march.replay", NULL, &recorder, &error));

    throng_unit_id army[ARMY];
    throng_spawn_def spawn = throng_default_spawn_def();
    spawn.count = ARMY;
    spawn.area = (throng_area){from.x - 4, from.y - 4, 8, 8};
    must(throng_spawn(world, &spawn, army));
    must(throng_move(world, army, ARMY, to));
    for (int tick = 0; tick < TICKS; tick++) {
        must(throng_step(world));
        must_file(throng_record_step(recorder, &error));
    }
    must_file(throng_finish_recording(recorder, &error));
}

int main(int count, char **words) {
    require(count == 2, "usage: record LEVEL");
    throng_map *map = load_level(words[1]);
    throng_world_def def = throng_default_world_def();
    def.width = map->width;
    def.height = map->height;
    def.costs = map->costs;
    throng_world *world, *loaded;
    must(throng_create_world(&def, &world));
    march(world, middle_of(map, "spawn"), middle_of(map, "keep"));

    must_file(throng_save_world(world, "march.save", "After the march", &error));
    must_file(throng_load_world("march.save", NULL, &loaded, &error));
    require(throng_hash(loaded) == throng_hash(world), "the save holds another world");
    throng_destroy_world(loaded);
    throng_destroy_world(world);
    throng_destroy_map(map);
    return 0;
}
