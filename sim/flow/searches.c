#include "flow/searches.h"

#include "flow/visits.h"

enum {
    LEAST_VISIT_BYTES = 18,
};

void coarse_searches_free(struct coarse_searches *searches, struct memory *memory) {
    for (int field = 0; field < searches->paused.count; field++)
        coarse_searches_drop(searches, memory, field);
    array_free(memory, &searches->paused);
    measured_free(&searches->measured, memory);
}

bool coarse_searches_reserve(struct coarse_searches *searches, struct memory *memory, int field_count) {
    if (!array_reserve(memory, &searches->paused, field_count))
        return false;
    while (searches->paused.count < field_count)
        array_append(&searches->paused, NULL);
    return true;
}

void coarse_searches_drop(struct coarse_searches *searches, struct memory *memory, int field) {
    if (!paused_search(searches, field))
        return;
    search_destroy(searches->paused.items[field], memory);
    searches->paused.items[field] = NULL;
}

// Into a new search. False when out of memory.
static bool copy_search(struct search *copy, const struct search *search, const struct terrain *terrain) {
    copy->field = search->field;
    copy->replans = search->replans;
    copy->first_routes = search->first_routes;
    copy->heeds_blockers = search->heeds_blockers;
    copy->routed = search->routed;
    copy->turns = search->turns;
    copy->starts = search->starts;
    copy->aim = search->aim;
    copy->aims = search->aims;
    copy->wanted_count = search->wanted_count;
    copy->epoch = search->epoch;
    memcpy(copy->visit_of_chunk, search->visit_of_chunk,
           (size_t)terrain_chunk_count(terrain) * sizeof *copy->visit_of_chunk);
    return array_copy(terrain->memory, &copy->visits, &search->visits) &&
           array_copy(terrain->memory, &copy->open, &search->open) &&
           array_copy(terrain->memory, &copy->unlaid, &search->unlaid);
}

bool coarse_searches_copy(struct coarse_searches *copy, const struct coarse_searches *searches,
                          const struct terrain *terrain) {
    coarse_searches_free(copy, terrain->memory);
    for (int field = 0; field < searches->paused.count; field++) {
        const struct search *search = searches->paused.items[field];
        if (search && !(coarse_searches_reserve(copy, terrain->memory, field + 1) &&
                        (copy->paused.items[field] = search_create(terrain)) &&
                        copy_search(copy->paused.items[field], search, terrain)))
            return false;
    }
    return measured_copy(&copy->measured, &searches->measured, terrain);
}

// Heaps order costs by their bits, so a minus zero is refused.
static void archive_cost(struct archive *archive, float *cost) {
    archive_float(archive, cost, 0.0f, FLOW_FAR);
    archive_require(archive, !signbit(*cost));
}

static uint16_t reached_portals(const struct visit *visit) {
    unsigned reached = 0;
    for (int local = 0; local < VISIT_PORTALS; local++)
        reached |= (unsigned)(visit->portals[local].cost < FLOW_FAR) << local;
    return (uint16_t)reached;
}

static void archive_portals(struct archive *archive, struct visit *visit) {
    uint16_t reached = reached_portals(visit);
    uint16_t *masks[] = {&reached, &visit->closed, &visit->from_inside, &visit->anchored};
    for (int i = 0; i < COUNT_OF(masks); i++)
        archive_bytes(archive, masks[i], sizeof *masks[i]);
    for (unsigned left = reached; left != 0; left &= left - 1) {
        int local = lowest_bit(left);
        archive_cost(archive, &visit->portals[local].cost);
        archive_words(archive, &visit->portals[local].parent, 1);
        archive_bytes(archive, &visit->places[local], 1);
        if (archive->reading)
            archive_require(archive, visit->places[local] < CHUNK_SIDE &&
                                         (local < SIDE_PORTALS ? visit->column : visit->row) > 0);
    }
}

static void archive_visit(struct archive *archive, struct visit *visit) {
    archive_portals(archive, visit);
    archive_bool(archive, &visit->is_start);
    archive_bool(archive, &visit->is_wanted);
    archive_require(archive, visit->is_start || !visit->is_wanted);
    if (visit->is_start)
        archive_bytes(archive, &visit->wanted, sizeof visit->wanted);
    archive_enum(archive, &visit->mark, MARK_ROUTE);
    if (visit->mark != MARK_NONE) {
        archive_point(archive, &visit->aim);
        archive_cost(archive, &visit->rest);
    }
}

static void archive_visits(struct archive *archive, struct search *search) {
    const struct terrain *terrain = search->field->terrain;
    int count = search->visits.count, last = terrain_chunk_count(terrain) - 1, wide = terrain->chunks_wide;
    archive_count(archive, &count, last + 1, LEAST_VISIT_BYTES);
    for (int index = 0; index < count && archive_ok(archive); index++) {
        int chunk = archive_choice(
            archive, archive->reading ? 0 : chunk_of_visit(search, &search->visits.items[index]), last);
        if (archive->reading &&
            !(archive_require(archive, search->visit_of_chunk[chunk] == 0) &&
              archive_allocated(archive, search_add_visit(search, chunk % wide, chunk / wide) >= 0)))
            return;
        archive_visit(archive, &search->visits.items[index]);
        const struct visit *visit = &search->visits.items[index];
        archive_require(archive, index == 0 || !visit->is_start || visit[-1].is_start);
        if (archive->reading)
            search->wanted_count += visit->is_wanted;
    }
}

static bool is_reached(const struct search *search, int portal) {
    return portal >= 0 && portal / VISIT_PORTALS < search->visits.count &&
           search->visits.items[portal / VISIT_PORTALS].portals[portal % VISIT_PORTALS].cost < FLOW_FAR;
}

static bool leads_on(const struct search *search, int portal) {
    return portal == NO_PORTAL || is_reached(search, portal);
}

// A ring of parents does no harm: a route ends at the first bend that it meets again.
static bool names_only_reached_portals(const struct search *search) {
    bool sound = true;
    for (const struct visit *visit = search->visits.items; visit < array_end(&search->visits); visit++)
        for (unsigned left = reached_portals(visit); left != 0; left &= left - 1)
            sound = sound && leads_on(search, visit->portals[lowest_bit(left)].parent);
    for (int i = 0; i < search->open.count; i++)
        sound = sound && is_reached(search, (int)heap_item(search->open.items[i]));
    for (int i = 0; i < search->unlaid.count; i++)
        sound = sound && leads_on(search, search->unlaid.items[i].portal);
    return sound;
}

static void archive_lists(struct archive *archive, struct search *search) {
    const struct terrain *terrain = search->field->terrain;
    archive_length(archive, terrain->memory, &search->open, sizeof *search->open.items);
    archive_bytes(archive, search->open.items, (size_t)search->open.count * sizeof *search->open.items);
    archive_length(archive, terrain->memory, &search->unlaid, sizeof *search->unlaid.items);
    for (struct route_start *start = search->unlaid.items; start < array_end(&search->unlaid); start++) {
        archive_float(archive, &start->place.x, -1.0f, (float)(terrain->width + 2 * CHUNK_SIDE));
        archive_float(archive, &start->place.y, -1.0f, (float)(terrain->height + 2 * CHUNK_SIDE));
        archive_words(archive, &start->portal, 1);
    }
}

static void archive_search(struct archive *archive, struct search *search) {
    archive_bool(archive, &search->replans);
    archive_bool(archive, &search->first_routes);
    archive_bool(archive, &search->heeds_blockers);
    archive_bool(archive, &search->routed);
    archive_int(archive, &search->turns, 1, PATIENT_TURNS);
    archive_area(archive, &search->starts);
    archive_area(archive, &search->aim);
    archive_int(archive, &search->aims, 0, MOST_AIMS);
    archive_visits(archive, search);
    archive_lists(archive, search);
    if (archive->reading && archive_ok(archive))
        archive_require(archive, names_only_reached_portals(search));
}

// Null after a fault.
static struct search *add_search(struct flow *flow, int index, struct archive *archive) {
    struct field *field = flow->fields.items[index];
    if (!archive_require(archive, field->references > 0 && field->fresh) ||
        !archive_allocated(archive, coarse_searches_reserve(&flow->coarse, flow->pool.memory, index + 1)))
        return NULL;
    struct search *search = flow->coarse.paused.items[index] = search_create(field->terrain);
    if (archive_allocated(archive, search != NULL) && search)
        search->field = field;
    return search;
}

void coarse_searches_archive(struct flow *flow, struct archive *archive) {
    measured_archive(&flow->coarse.measured, flow->graph->terrain, archive);
    for (int index = 0; index < flow->fields.count && archive_ok(archive); index++) {
        struct search *search = paused_search(&flow->coarse, index);
        bool paused = search != NULL;
        archive_bool(archive, &paused);
        if (paused && archive->reading)
            search = add_search(flow, index, archive);
        if (search)
            archive_search(archive, search);
    }
}
