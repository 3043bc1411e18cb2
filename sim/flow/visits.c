#include "flow/visits.h"

struct search *search_create(const struct terrain *terrain) {
    struct search *search = memory_allocate(terrain->memory, 1, sizeof *search);
    if (!search)
        return NULL;
    search->visit_of_chunk =
        memory_allocate(terrain->memory, (size_t)terrain_chunk_count(terrain), sizeof(int));
    if (search->visit_of_chunk)
        return search;
    search_destroy(search, terrain->memory);
    return NULL;
}

void search_destroy(struct search *search, struct memory *memory) {
    if (!search)
        return;
    memory_free(memory, search->visit_of_chunk);
    array_free(memory, &search->visits);
    array_free(memory, &search->unlaid);
    array_free(memory, &search->measured);
    array_free(memory, &search->arena);
    array_free(memory, &search->open);
    array_free(memory, &search->goal_regions);
    array_free(memory, &search->route);
    memory_free(memory, search);
}

int search_add_visit(struct search *search, int column, int row) {
    const struct terrain *terrain = search->field->terrain;
    int needed =
        search->visits.count < MOST_VISITS_MOVED ? search->visits.count + 1 : terrain_chunk_count(terrain);
    if (!array_reserve(terrain->memory, &search->visits, needed)) {
        search->out_of_memory = true;
        return -1;
    }
    struct visit *visit = &search->visits.items[search->visits.count++];
    visit->column = column;
    visit->row = row;
    visit->epoch = 0;
    visit->is_start = false;
    visit->mark = MARK_NONE;
    forget_routes(visit);
    search->visit_of_chunk[chunk_of_visit(search, visit)] = search->visits.count;
    chunk_graph_fetch_ways(search->field->graph, field_profile(search->field), chunk_of_visit(search, visit));
    return search->visits.count - 1;
}
