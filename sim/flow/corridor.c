// From coarse routes to a corridor: the chunks that the taut routes cross, and one ring round them.
#include "base/hash.h"
#include "flow/routes.h"
#include "flow/search.h"
#include "flow/tuning.h"

// Makes sure of every tile first, so that running out of memory leaves the corridor as it was.
static bool add_tiles(struct search *search) {
    for (int index = 0; index < search->visits.count; index++) {
        const struct visit *visit = &search->visits.items[index];
        if (visit->mark == MARK_NONE)
            continue;
        search->effort += EFFORT_PER_TILE;
        if (!field_ensure_tile(search->field, visit->column, visit->row))
            return false;
    }
    return true;
}

static void join_corridor(struct field *field, const struct visit *visit) {
    struct tile *tile = field_tile(field, visit->column, visit->row);
    if (!tile->in_corridor || (visit->mark == MARK_ROUTE && !tile->on_route)) {
        tile->aim = visit->aim;
        tile->rest = min_float(visit->rest, FLOW_FAR);
        tile->on_route = visit->mark == MARK_ROUTE;
    }
    if (tile->blank)
        solver_offer(field, tile);
    tile->in_corridor = true;
    tile->fresh = false;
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
    bool replaces = field->replanning && (field->cut || has_moved(search));
    for (int i = 0; i < field->tiles.count && replaces; i++)
        field->tiles.items[i]->in_corridor = false;
    for (int index = 0; index < search->visits.count; index++) {
        const struct visit *visit = &search->visits.items[index];
        if (visit->mark != MARK_NONE)
            join_corridor(field, visit);
    }
    if (replaces)
        narrow_corridor(field);
}

static void end_replan(struct field *field) {
    for (int i = 0; i < field->tiles.count; i++)
        field->tiles.items[i]->risen = 0.0f;
    field->replanning = field->cut = false;
    field->possible_saving = 0.0f;
}

bool corridor_plan(const struct flow *flow, struct field *field, struct search *search,
                   const struct flow_work *work, int *spent) {
    if (field->replanning) {
        field->stranded = field->detoured = false;
        field->longest = 0.0f;
    }
    bool first_routes = field->longest == 0.0f;
    if (search_run(search, flow, field, work))
        routes_mark_ring(search);
    if (search->out_of_memory || !add_tiles(search))
        return false;
    field->starts = first_routes ? search->starts : area_round_both(field->starts, search->starts);
    apply_marks(search, field);
    if (field->replanning)
        end_replan(field);
    field->fresh = false;
    *spent += 1 + search->effort / EFFORT_PER_SOLVE;
    return true;
}
