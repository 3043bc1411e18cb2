#include "flow/corridor.h"

#include "base/hash.h"
#include "flow/routes.h"
#include "flow/search.h"
#include "flow/tuning.h"

// Every tile comes first, so that a pause or running out of memory leaves the corridor as it was. Gives
// whether all are there.
static bool add_tiles(struct search *search) {
    for (int index = 0; index < search->visits.count && !search->out_of_memory; index++) {
        const struct visit *visit = &search->visits.items[index];
        if (visit->mark == MARK_NONE || field_tile(search->field, visit->column, visit->row))
            continue;
        if (!search_may_go_on(search))
            return false;
        search->effort += EFFORT_PER_TILE;
        search->out_of_memory = !field_ensure_tile(search->field, visit->column, visit->row);
    }
    return !search->out_of_memory;
}

// Nodes that were asked for during a pause have no route of their own. They are forgotten, so that a unit
// which turns out to need one asks again. A replan that began meanwhile needs them all.
static void answer_tile(const struct search *search, struct tile *tile) {
    if (search->field->replanning && !search->replans)
        return;
    if (tile->fresh && search->turns > 1)
        tile_forget_asked(tile);
    tile->fresh = false;
}

static void join_corridor(const struct search *search, const struct visit *visit) {
    struct field *field = search->field;
    struct tile *tile = field_tile(field, visit->column, visit->row);
    if (!tile->in_corridor || (visit->mark == MARK_ROUTE && !tile->on_route)) {
        tile->aim = visit->aim;
        tile->rest = visit->rest;
        tile->on_route = visit->mark == MARK_ROUTE;
    }
    if (tile->blank)
        solver_offer(field, tile);
    tile->in_corridor = true;
    answer_tile(search, tile);
    field->digest = hash_number(field->digest, (uint64_t)tile_chunk(field, tile));
}

// Whether some route now leaves the corridor.
static bool has_moved(const struct search *search) {
    for (int index = 0; index < search->visits.count; index++) {
        const struct visit *visit = &search->visits.items[index];
        if (visit->mark == MARK_ROUTE && !field_tile(search->field, visit->column, visit->row)->in_corridor)
            return true;
    }
    return false;
}

// Drops the tiles that the last search did not mark, and all values that may have come through them.
static void narrow_corridor(struct field *field) {
    field_start_deferred_repairs(field, true);
    solver_begin_repair(field);
    for (int i = 0; i < field->tiles.count; i++)
        if (!field->tiles.items[i]->in_corridor)
            solver_detach(field, field->tiles.items[i]);
    field_trim_to_corridor(field);
    solver_clear_stale(field);
}

// A replan that finds the old route again leaves the values alone.
static void apply_marks(const struct search *search, struct field *field) {
    bool replaces = search->replans && (field->cut || has_moved(search));
    for (int i = 0; i < field->tiles.count && replaces; i++)
        field->tiles.items[i]->in_corridor = false;
    for (int index = 0; index < search->visits.count; index++) {
        const struct visit *visit = &search->visits.items[index];
        if (visit->mark != MARK_NONE)
            join_corridor(search, visit);
    }
    if (replaces)
        narrow_corridor(field);
}

static void end_replan(struct field *field) {
    for (int i = 0; i < field->tiles.count; i++)
        field->tiles.items[i]->risen = 0.0f;
    field->replanning = field->cut = false;
}

static bool has_fresh_tile(const struct field *field) {
    for (int i = 0; i < field->tiles.count; i++)
        if (field->tiles.items[i]->fresh)
            return true;
    return false;
}

void corridor_begin(struct search *search, struct field *field) {
    if (field->replanning) {
        field->stranded = field->detoured = false;
        field->longest = field->possible_saving = 0.0f;
    }
    search->replans = field->replanning;
    search->first_routes = field->longest == 0.0f;
    search->routed = false;
    search_begin(search, field);
}

bool corridor_plan(struct search *search) {
    struct field *field = search->field;
    if (!search->routed && search_run(search)) {
        routes_mark_ring(search);
        search->routed = true;
    }
    if (!search->routed || !add_tiles(search)) {
        field->digest =
            hash_number(field->digest, (uint64_t)search->effort << 32 | (uint32_t)search->visits.count);
        return false;
    }
    field->starts = search->first_routes ? search->starts : area_round_both(field->starts, search->starts);
    apply_marks(search, field);
    if (search->replans)
        end_replan(field);
    field->fresh = has_fresh_tile(field);
    return true;
}
