// Times whole-map fields on one thread, by turns with a plain heap fast marching to the same goals, and
// prints the CPU nanoseconds that each takes for a reachable cell, as JSON.
#include "given_map.h"

#include "base/simd.h"
#include "flow/insides.h"
#include "support/fast_marching.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    GOALS = 16
};

struct totals {
    double solver_seconds, marching_seconds, cells, worst_difference;
};

static void require(bool succeeded) {
    if (succeeded)
        return;
    fputs("out of memory, or the map has no free ground\n", stderr);
    exit(EXIT_FAILURE);
}

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static int pick_free_cell(const struct terrain *terrain, uint64_t seed) {
    int count = terrain->width * terrain->height, tries = 0;
    do {
        seed = scramble(seed);
        require(tries++ < 100 * count);
    } while (terrain->cost[seed % (uint64_t)count] == THRONG_BLOCKED);
    return (int)(seed % (uint64_t)count);
}

// No order asks for a whole map, so this lays the corridor itself, with no tile hollow.
static int solve_whole_map(struct flow *flow, int goal_cell) {
    const struct terrain *terrain = flow->graph->terrain;
    throng_area goal =
        area_round(node_position(1, goal_cell % terrain->width, goal_cell / terrain->width), 0.0f);
    int index = flow_acquire(flow, &(struct field_key){&goal, 1, .size_class = 1}), spent = 0;
    require(index != NO_FIELD);
    struct field *field = flow->fields.items[index];
    for (int chunk = 0; chunk < terrain_chunk_count(terrain); chunk++) {
        struct tile *tile =
            field_ensure_tile(field, chunk % terrain->chunks_wide, chunk / terrain->chunks_wide);
        require(tile && field_fill_tile(field, tile, &flow->pool.blank));
        if (tile->near_goal)
            solver_offer(field, tile);
    }
    require(solver_run(flow, field, &flow->queues[0], NULL, INT32_MAX, &spent));
    return index;
}

static void compare(const struct flow *flow, int field, const float *values, struct totals *totals) {
    const struct terrain *terrain = flow->graph->terrain;
    struct flow_reader reader = {0};
    for (int cell = 0; cell < terrain->width * terrain->height; cell++) {
        float own = flow_read_node(flow, &reader, field, cell % terrain->width, cell / terrain->width);
        totals->cells += values[cell] < FLOW_FAR;
        totals->worst_difference = fmax(totals->worst_difference, fabsf(own - values[cell]));
    }
}

static void time_goal(struct flow *flow, float *values, int goal_cell, struct totals *totals) {
    const struct terrain *terrain = flow->graph->terrain;
    double start = cpu_seconds();
    int field = solve_whole_map(flow, goal_cell);
    double between = cpu_seconds();
    for (int cell = 0; cell < terrain->width * terrain->height; cell++)
        values[cell] = cell == goal_cell ? 0.0f : FLOW_FAR;
    require(fast_march(terrain, values));
    totals->marching_seconds += cpu_seconds() - between;
    totals->solver_seconds += between - start;
    compare(flow, field, values, totals);
    flow_release(flow, field);
    require(flow_solve(flow, &(struct flow_work){.budget = 1}));
}

int main(int argc, char **argv) {
    struct memory memory = {0};
    struct parallel one_thread = {.thread_count = 1};
    struct terrain *terrain = given_map(&memory, argc, argv);
    struct chunk_graph *graph = chunk_graph_create(terrain, &one_thread, simd_resolve(THRONG_SIMD_AUTO));
    struct flow *flow = graph ? flow_create(graph) : NULL;
    float *values =
        memory_allocate(&memory, (size_t)terrain->width * (size_t)terrain->height, sizeof *values);
    require(flow && values);

    struct totals warming = {0}, totals = {0};
    for (int goal = 0; goal <= GOALS; goal++)
        time_goal(flow, values, pick_free_cell(terrain, (uint64_t)goal), goal == 0 ? &warming : &totals);
    printf("{\"solver_ns\": %.2f, \"marching_ns\": %.2f, \"worst_difference\": %.3f}\n",
           1e9 * totals.solver_seconds / totals.cells, 1e9 * totals.marching_seconds / totals.cells,
           totals.worst_difference);

    memory_free(&memory, values);
    flow_destroy(flow);
    chunk_graph_destroy(graph);
    terrain_destroy(terrain);
    return 0;
}
