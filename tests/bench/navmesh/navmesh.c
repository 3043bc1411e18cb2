// Times the navmesh beside CGAL (edits) and Detour (paths) on each map named on the command line.
// The contestants take turns, and each figure is the median round in CPU time.
#include "peers.h"

#include "base/sort.h"
#include "engine/maps/map.h"
#include "navmesh/parts.h"
#include "navmesh/polyanya.h"
#include "terrain/regions.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    ROUNDS = 9,
    BUILDINGS = 1000,
    BUILDING_SIDE = 4,
    QUERIES = 300,
    TILES = 4, // along each side of the large map
    MOST_DRAWS = 10000000
};

static const float DISC_RADIUS = 0.5f;

struct bench {
    struct memory memory;
    struct terrain *terrain;
    struct navmesh *mesh;
    struct polyanya *search;
    struct point_list path;
    ARRAY(struct peer_triangle) triangles;
    int *peer_numbers;
    throng_rect buildings[BUILDINGS];
    struct peer_query queries[QUERIES];
    double lengths[QUERIES], detour_lengths[QUERIES];
    struct cgal_mesh *cgal;
    struct detour_mesh *detour;
    double build_milliseconds;
};

static void insist(bool condition, const char *failure) {
    if (condition)
        return;
    fprintf(stderr, "bench_navmesh: %s\n", failure);
    exit(2);
}

static uint64_t cpu_nanoseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (uint64_t)time.tv_sec * 1000000000u + (uint64_t)time.tv_nsec;
}

// The map, repeated `tiles` times each way.
static struct bench *bench_create(const struct map *map, int tiles) {
    struct bench *bench = calloc(1, sizeof *bench);
    struct map tiled;
    insist(bench && map_create(&tiled, map->width * tiles, map->height * tiles), "out of memory");
    for (int y = 0; y < tiled.height; y++)
        for (int x = 0; x < tiled.width; x++)
            tiled.costs[y * tiled.width + x] = map->costs[y % map->height * map->width + x % map->width];
    bench->terrain = terrain_create(&bench->memory, tiled.width, tiled.height, tiled.costs);
    map_free(&tiled);
    insist(bench->terrain && terrain_refresh(bench->terrain), "out of memory");
    uint64_t begin = cpu_nanoseconds();
    bench->mesh = navmesh_create(bench->terrain);
    bench->search = polyanya_create(&bench->memory);
    insist(bench->mesh && bench->search && navmesh_refresh(bench->mesh), "out of memory");
    bench->build_milliseconds = (double)(cpu_nanoseconds() - begin) / 1e6;
    return bench;
}

static void bench_destroy(struct bench *bench) {
    cgal_destroy(bench->cgal);
    detour_destroy(bench->detour);
    memory_free(&bench->memory, bench->peer_numbers);
    array_free(&bench->memory, &bench->triangles);
    array_free(&bench->memory, &bench->path);
    polyanya_destroy(bench->search);
    navmesh_destroy(bench->mesh);
    terrain_destroy(bench->terrain);
    free(bench);
}

static void export_triangles(struct bench *bench) {
    int limit = navmesh_triangle_limit(bench->mesh), count = 0;
    int *numbers = bench->peer_numbers = memory_allocate(&bench->memory, (size_t)limit, sizeof(int));
    insist(numbers && array_reserve(&bench->memory, &bench->triangles, limit), "out of memory");
    struct navmesh_triangle triangle;
    for (int index = 0; index < limit; index++)
        numbers[index] = navmesh_triangle(bench->mesh, index, &triangle) ? count++ : NAVMESH_NONE;
    for (int index = 0; index < limit; index++) {
        if (!navmesh_triangle(bench->mesh, index, &triangle))
            continue;
        struct peer_triangle *copy = &bench->triangles.items[bench->triangles.count++];
        for (int i = 0; i < 3; i++) {
            copy->corners[i] = triangle.corners[i];
            copy->neighbours[i] = triangle.neighbours[i] < 0 ? NAVMESH_NONE : numbers[triangle.neighbours[i]];
        }
    }
}

// The top left cell of a free square, drawn evenly.
static throng_vec2 draw_square(const struct terrain *terrain, int side, uint64_t *seed) {
    for (int draw = 0;; draw++) {
        insist(draw < MOST_DRAWS, "the map has too little open ground");
        *seed = scramble(*seed);
        int cell = (int)(*seed % (uint64_t)(terrain->width * terrain->height));
        int x = cell % terrain->width, y = cell / terrain->width;
        if (terrain_has_node(terrain, side, x, y))
            return vec((float)x, (float)y);
    }
}

static void draw_buildings(struct bench *bench) {
    uint64_t seed = 1;
    for (int i = 0; i < BUILDINGS; i++) {
        throng_vec2 lot = draw_square(bench->terrain, BUILDING_SIDE + 2, &seed);
        bench->buildings[i] = (throng_rect){(int)lot.x + 1, (int)lot.y + 1, BUILDING_SIDE, BUILDING_SIDE};
    }
}

// Pairs of cell centres that are joined.
static void draw_queries(struct bench *bench) {
    uint64_t seed = 2;
    insist(regions_prepare(bench->terrain, 1), "out of memory");
    for (int count = 0; count < QUERIES;) {
        throng_vec2 from = vec_add(draw_square(bench->terrain, 1, &seed), vec(0.5f, 0.5f));
        throng_vec2 to = vec_add(draw_square(bench->terrain, 1, &seed), vec(0.5f, 0.5f));
        if (region_at(bench->terrain, 1, from) == region_at(bench->terrain, 1, to))
            bench->queries[count++] =
                (struct peer_query){from, to, bench->peer_numbers[navmesh_locate(bench->mesh, from)],
                                    bench->peer_numbers[navmesh_locate(bench->mesh, to)]};
    }
}

// The cells are written directly, so that the time is the mesh's alone.
static void write_cells(struct terrain *terrain, throng_rect rect, uint8_t cost) {
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            terrain->cost[y * terrain->width + x] = cost;
}

static void edit_mesh(struct bench *bench) {
    for (int edit = 0; edit < 2 * BUILDINGS; edit++) {
        write_cells(bench->terrain, bench->buildings[edit / 2], edit % 2 ? 0 : THRONG_BLOCKED);
        navmesh_invalidate(bench->mesh, bench->buildings[edit / 2]);
        insist(navmesh_refresh(bench->mesh), "out of memory");
    }
}

// The part of the work that CGAL does too. It leaves the polygons out of date.
static void edit_triangles(struct bench *bench) {
    struct navmesh *mesh = bench->mesh;
    for (int edit = 0; edit < 2 * BUILDINGS; edit++) {
        write_cells(bench->terrain, bench->buildings[edit / 2], edit % 2 ? 0 : THRONG_BLOCKED);
        triangulation_forget_touched(&mesh->triangulation);
        insist(
            outline_follow(&mesh->outline, &mesh->triangulation, bench->terrain, bench->buildings[edit / 2]),
            "out of memory");
    }
}

static void edit_cgal(struct bench *bench) {
    insist(cgal_add_and_remove(bench->cgal), "CGAL lost or kept a vertex");
}

static double find_length(struct bench *bench, const struct peer_query *query, float radius) {
    int expanded;
    insist(polyanya_find(bench->search, bench->mesh, query->from, query->to, radius, &bench->path,
                         &expanded) == MESH_FOUND,
           "a path was not found");
    double length = 0.0;
    for (int i = 1; i < bench->path.count; i++)
        length += vec_distance(bench->path.items[i - 1], bench->path.items[i]);
    return length;
}

static void find_for_points(struct bench *bench) {
    for (int i = 0; i < QUERIES; i++)
        bench->lengths[i] = find_length(bench, &bench->queries[i], 0.0f);
}

static void find_for_discs(struct bench *bench) {
    for (int i = 0; i < QUERIES; i++)
        find_length(bench, &bench->queries[i], DISC_RADIUS);
}

static void find_with_detour(struct bench *bench) {
    for (int i = 0; i < QUERIES; i++) {
        bench->detour_lengths[i] = detour_find(bench->detour, &bench->queries[i]);
        insist(bench->detour_lengths[i] >= 0.0, "Detour found no path");
    }
}

struct contestant {
    void (*run)(struct bench *bench);
    struct bench *bench;
    uint64_t nanoseconds[ROUNDS];
    double microseconds; // for one of its `task_count` tasks
};

static void race(struct contestant *contestants, int count, int task_count) {
    for (int turn = 0; turn < ROUNDS * count; turn++) {
        struct contestant *contestant = &contestants[turn % count];
        uint64_t begin = cpu_nanoseconds();
        contestant->run(contestant->bench);
        contestant->nanoseconds[turn / count] = cpu_nanoseconds() - begin;
    }
    for (int i = 0; i < count; i++) {
        sort_u64(contestants[i].nanoseconds, ROUNDS);
        uint64_t median = contestants[i].nanoseconds[ROUNDS / 2];
        contestants[i].microseconds = (double)median / 1e3 / task_count;
    }
}

// The same buildings on a map of `tiles` by `tiles` copies, dealt out among `spread` by `spread` of them.
static struct bench *copy_with_buildings(const struct bench *bench, const struct map *map, int tiles,
                                         int spread) {
    struct bench *copy = bench_create(map, tiles);
    for (int i = 0; i < BUILDINGS; i++) {
        copy->buildings[i] = bench->buildings[i];
        copy->buildings[i].x += i % spread * map->width;
        copy->buildings[i].y += i / spread % spread * map->height;
    }
    return copy;
}

static void print_ratio(const char *name, const struct contestant *run, const char *other_name,
                        const struct contestant *other) {
    printf("  %-28s%8.2f us, %.2f of %s %.2f us\n", name, run->microseconds,
           run->microseconds / other->microseconds, other_name, other->microseconds);
}

static void report_edits(struct bench *bench, const struct map *map) {
    int tiles = min_int(TILES, THRONG_MAX_MAP_SIDE / max_int(map->width, map->height));
    draw_buildings(bench);
    bench->cgal = cgal_create(bench->triangles.items, bench->triangles.count, bench->buildings, BUILDINGS);
    struct contestant runs[] = {{.run = edit_cgal, .bench = bench},
                                {.run = edit_mesh, .bench = bench},
                                {.run = edit_triangles, .bench = copy_with_buildings(bench, map, 1, 1)},
                                {.run = edit_mesh, .bench = copy_with_buildings(bench, map, tiles, 1)},
                                {.run = edit_mesh, .bench = copy_with_buildings(bench, map, tiles, tiles)}};
    race(runs, COUNT_OF(runs), BUILDINGS);
    print_ratio("add and remove a building", &runs[1], "CGAL's", &runs[0]);
    print_ratio("the same, triangles only", &runs[2], "CGAL's", &runs[0]);
    printf("  on %d copies of the map:\n", tiles * tiles);
    print_ratio("  buildings in one of them", &runs[3], "one map's", &runs[1]);
    print_ratio("  buildings all over", &runs[4], "one map's", &runs[1]);
    for (int i = 0; i < COUNT_OF(runs); i++)
        if (runs[i].bench != bench)
            bench_destroy(runs[i].bench);
}

static void report_detour_excess(const struct bench *bench) {
    double sum = 0.0, worst = 0.0;
    for (int i = 0; i < QUERIES; i++) {
        double excess = bench->lengths[i] > 0.0 ? bench->detour_lengths[i] / bench->lengths[i] - 1.0 : 0.0;
        sum += excess;
        worst = fmax(worst, excess);
    }
    printf("  Detour's paths are longer by %.2f%% on average, %.1f%% at worst\n", 100.0 * sum / QUERIES,
           100.0 * worst);
}

static void report_paths(struct bench *bench) {
    draw_queries(bench);
    struct contestant runs[] = {{.run = find_for_points, .bench = bench},
                                {.run = find_for_discs, .bench = bench},
                                {.run = find_with_detour, .bench = bench}};
    race(runs, COUNT_OF(runs) - !bench->detour, QUERIES);
    print_ratio("a path for a disc of 0.5", &runs[1], "a point's", &runs[0]);
    if (!bench->detour) {
        puts("  the mesh is too large for a tile of Detour's");
        return;
    }
    print_ratio("a path for a point", &runs[0], "Detour's", &runs[2]);
    report_detour_excess(bench);
}

int main(int argument_count, char **arguments) {
    insist(argument_count > 1, "name one or more maps");
    for (int i = 1; i < argument_count; i++) {
        struct map map;
        struct input_error error = {0};
        insist(map_load(&map, arguments[i], NULL, &error), error.message);
        map_wall_off_surfaces(&map);
        struct bench *bench = bench_create(&map, 1);
        export_triangles(bench);
        printf("%s: %d triangles, built in %.1f ms\n", arguments[i], bench->triangles.count,
               bench->build_milliseconds);
        bench->detour = detour_create(bench->triangles.items, bench->triangles.count);
        report_paths(bench);
        report_edits(bench, &map);
        bench_destroy(bench);
        map_free(&map);
    }
    return 0;
}
