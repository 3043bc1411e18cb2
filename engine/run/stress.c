// `throng stress`: two teams of many armies march on each other and fight, while buildings rise and fall. The
// battle is an ordinary scenario, so it can be recorded, saved and drawn like any other.
#include "engine/cli/subcommands.h"
#include "engine/run/run.h"
#include "engine/scenario/write.h"

#include <math.h>
#include <stdio.h>

static const int DEFAULT_UNITS = 10000, DEFAULT_TICKS = 1200;

// Armies are as large as a player's, until there would be more of them than any game has.
static const int ARMY_SIZE = 250, MOST_ARMIES = 200;

static const double MAP_CELLS_PER_UNIT = 24.0; // leaves room to manoeuvre between the plateaus
static const int SMALLEST_MAP = 128;
static const double FREE_CELLS_PER_UNIT = 2.5; // a loose rank, which fits however broken the ground is
static const double LEAST_FREE_SHARE = 0.25;   // of a camp

// Cells between two rivals. They meet in the first third of the battle, and the winner marches on.
static const double MARCH_LENGTH = 140.0;

static const int BUILDING_SIDE = 4;
static const int TICKS_BETWEEN_BUILDINGS = 20, BUILDING_LIFE = 400, MOST_BUILDINGS = 1000;

static const char *const KINDS[] = {"pikeman", "bowman"};
static const struct unit_type PIKEMAN = {
    .def = {.radius = 0.5f, .speed = 4.0f, .mass = 1.0f, .range = 0.3f, .sight = 16.0f},
    .stats = {.health = 100.0f, .damage = 12.0f, .cooldown = 1.0f}};
static const struct unit_type BOWMAN = {
    .def = {.radius = 0.5f, .speed = 4.0f, .mass = 1.0f, .range = 6.0f, .sight = 16.0f},
    .stats = {.health = 60.0f, .damage = 4.0f, .cooldown = 1.0f}};

// A square of the map where an army may start or be sent.
struct camp {
    throng_rect rect;
    throng_vec2 flag; // the free cell nearest its middle
    int room;         // for units
    uint64_t rank;    // in a shuffled order
    bool claimed;     // by an army
};

struct battle {
    const struct map *map;
    uint64_t seed;
    LIST(struct camp) camps;
    json_t *commands;
};

// A linear congruential generator, whose high bits are as good as a layout needs.
static uint64_t next_random(uint64_t *seed) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return *seed >> 32;
}

static void survey(struct battle *battle, throng_rect rect) {
    struct camp camp = {.rect = rect,
                        .rank = next_random(&battle->seed) << 32 | (uint64_t)battle->camps.count};
    int free_cells = 0, nearest = INT32_MAX;
    for (int y = 0; y < rect.height; y++) {
        for (int x = 0; x < rect.width; x++) {
            int cell = (rect.y + y) * battle->map->width + rect.x + x;
            if (battle->map->costs[cell] == THRONG_BLOCKED ||
                (battle->map->surfaces && battle->map->surfaces[cell] != 0))
                continue;
            free_cells++;
            int distance = abs(2 * x - rect.width) + abs(2 * y - rect.height);
            if (distance < nearest)
                camp.flag = (throng_vec2){(float)(rect.x + x) + 0.5f, (float)(rect.y + y) + 0.5f};
            nearest = distance < nearest ? distance : nearest;
        }
    }
    camp.room = (int)(free_cells / FREE_CELLS_PER_UNIT);
    if (camp.room > 0 && free_cells >= LEAST_FREE_SHARE * rect.width * rect.height)
        list_push(&battle->camps, camp);
}

static int compare_camps(const void *a, const void *b) {
    uint64_t first = ((const struct camp *)a)->rank, second = ((const struct camp *)b)->rank;
    return (first > second) - (first < second);
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

// Gives how many units the camps hold in all.
static int find_camps(struct battle *battle, int unit_count) {
    const struct map *map = battle->map;
    int side = (int)ceil(sqrt(fmax(ARMY_SIZE, unit_count / (double)MOST_ARMIES) * FREE_CELLS_PER_UNIT));
    for (int y = 0; y < map->height; y += side)
        for (int x = 0; x < map->width; x += side)
            survey(battle,
                   (throng_rect){x, y, smaller(side, map->width - x), smaller(side, map->height - y)});
    if (battle->camps.count > 0)
        qsort(battle->camps.items, (size_t)battle->camps.count, sizeof(struct camp), compare_camps);
    int room = 0;
    for (int i = 0; i < battle->camps.count; i++)
        room += battle->camps.items[i].room;
    return room;
}

// The free camp that is nearest to a march away from `home`, or `home` itself if there is none.
static const struct camp *claim_rival(struct battle *battle, struct camp *home) {
    struct camp *best = home;
    double best_miss = INFINITY;
    home->claimed = true;
    for (int i = 0; i < battle->camps.count; i++) {
        struct camp *camp = &battle->camps.items[i];
        double across = camp->flag.x - home->flag.x, down = camp->flag.y - home->flag.y;
        double miss = fabs(sqrt(across * across + down * down) - MARCH_LENGTH);
        if (!camp->claimed && miss < best_miss) {
            best = camp;
            best_miss = miss;
        }
    }
    best->claimed = true;
    return best;
}

// Gives how many of the units it took. Every four pairs of armies have each kind meet each kind.
static int add_army(struct battle *battle, const struct camp *camp, throng_vec2 goal, int unit_count) {
    int army = (int)json_array_size(battle->commands), team = army % 2,
        count = smaller(camp->room, unit_count);
    const char *kind = KINDS[(team == 0 ? army / 2 : army / 4) % 2];
    json_array_append_new(battle->commands,
                          json_pack("{si ss so ss si si so s{ss so}}", "tick", 0, "do", "spawn", "group",
                                    json_sprintf("army %d", army), "type", kind, "team", team, "count", count,
                                    "area", json_of_rect(camp->rect), "order", "do", "attack_move", "to",
                                    json_of_point(goal)));
    return count;
}

// In pairs, each sent to the other's camp. The last pair shares what units are left.
static void add_armies(struct battle *battle, int unit_count) {
    for (int i = 0; unit_count > 0; i++) {
        struct camp *home = &battle->camps.items[i];
        if (home->claimed)
            continue;
        const struct camp *rival = claim_rival(battle, home);
        int rivals = rival == home ? 0 : smaller(rival->room, unit_count / 2);
        unit_count -= add_army(battle, home, rival->flag, unit_count - rivals);
        if (rival != home && unit_count > 0)
            unit_count -= add_army(battle, rival, home->flag, unit_count);
    }
}

static void add_buildings(struct battle *battle, int ticks) {
    const struct map *map = battle->map;
    if (map->width <= BUILDING_SIDE || map->height <= BUILDING_SIDE)
        return;
    for (int i = 1; i <= smaller(ticks / TICKS_BETWEEN_BUILDINGS, MOST_BUILDINGS); i++) {
        throng_rect rect = {.width = BUILDING_SIDE, .height = BUILDING_SIDE};
        rect.x = (int)(next_random(&battle->seed) % (uint64_t)(map->width - BUILDING_SIDE));
        rect.y = (int)(next_random(&battle->seed) % (uint64_t)(map->height - BUILDING_SIDE));
        int tick = i * TICKS_BETWEEN_BUILDINGS;
        json_t *name = json_sprintf("hut %d", i);
        json_array_append_new(battle->commands, json_pack("{si ss sO so}", "tick", tick, "do", "build",
                                                          "name", name, "rect", json_of_rect(rect)));
        json_array_append_new(battle->commands, json_pack("{si ss so}", "tick", tick + BUILDING_LIFE, "do",
                                                          "demolish", "name", name));
    }
}

// Gives null if the units do not fit.
static json_t *plan_battle(const struct map *map, int unit_count, int ticks, int64_t seed,
                           struct input_error *error) {
    struct battle battle = {.map = map, .seed = (uint64_t)seed};
    int room = find_camps(&battle, unit_count);
    json_t *script = NULL;
    if (room >= unit_count) {
        battle.commands = json_array();
        add_armies(&battle, unit_count);
        add_buildings(&battle, ticks);
        script =
            allocated(json_pack("{si ss sI si s{so so} so}", "version", SCENARIO_VERSION, "description",
                                "Two teams of armies march on each other and fight.", "seed",
                                (json_int_t)seed, "ticks", ticks, "types", KINDS[0], json_of_type(PIKEMAN),
                                KINDS[1], json_of_type(BOWMAN), "commands", battle.commands));
    } else {
        input_fail(error, NULL, 0, "%d units do not fit on this map with room to move; about %d would",
                   unit_count, room);
    }
    free(battle.camps.items);
    return script;
}

static bool generate_map(struct map *map, int unit_count, int64_t seed, struct input_error *error) {
    int side = (int)fmin(fmax(sqrt(unit_count * MAP_CELLS_PER_UNIT), SMALLEST_MAP), THRONG_MAX_MAP_SIDE);
    return map_generate(map, side, side, (uint64_t)seed) || input_fail(error, NULL, 0, "out of memory");
}

struct stress_options {
    struct run_options run;
    int64_t units, seed;
    const char *map;
};

static struct game *start_battle(const struct stress_options *options, struct input_error *error) {
    struct game_options game_options;
    struct map map;
    if (!game_options_from(&options->run.game, &game_options, error) ||
        !(options->map ? map_load(&map, options->map, &game_options.map, error)
                       : generate_map(&map, (int)options->units, options->seed, error)))
        return NULL;
    // Stopping early leaves the rest of the usual battle for a save to go on with.
    int ticks = options->run.ticks > DEFAULT_TICKS ? (int)options->run.ticks : DEFAULT_TICKS;
    struct document script = {plan_battle(&map, (int)options->units, ticks, options->seed, error),
                              options->map ? options->map : "the generated battle", error};
    struct game *game = script.root ? game_with_script(&script, &map, &game_options) : NULL;
    json_decref(script.root);
    map_free(&map);
    return game;
}

enum exit_status subcommand_stress(struct command_line *line) {
    struct stress_options options = {.units = DEFAULT_UNITS, .seed = 1};
    option_integer(line, "--units", "N", &options.units, 1, THRONG_MAX_UNITS,
                   "units in all (default: 10000)");
    option_text(line, "--map", "FILE", &options.map, "fight on this map, and not on a generated one");
    option_integer(line, "--seed", "N", &options.seed, 0, INT32_MAX,
                   "varies the map and the battle (default: 1)");
    options_for_run(line, &options.run);
    options_for_maps(line, &options.run.game);
    options_read(line, 0, 0);
    check_run_options(line, &options.run, options.map);
    struct input_error error = {0};
    struct game *game = start_battle(&options, &error);
    return game ? run_game(game, &options.run) : report_error(&error);
}
