// What a change of the ground or of the blockers means for each field: tiles to solve again, and what a
// new corridor might save. A field that nobody holds is dropped instead of repaired.
#include "base/hash.h"
#include "flow/detour.h"
#include "flow/goals.h"
#include "flow/insides.h"
#include "flow/tuning.h"

enum {
    WIDEST_GROUP = MAX_SIZE_CLASS + MAX_WIDTH_CLASS, // cells that a way must have for it
};

// A small change matters only to those near it, and many orders end before anyone is.
static void invalidate_tile(struct field *field, struct tile *tile, bool small) {
    if (small)
        field_defer_repair(field, tile, LONGEST_REPAIR_WAIT);
    else
        tile->dirty = field->dirty = true;
    // A cut shows as a rise in values, and values that are not there yet cannot rise.
    if (!small && field->queued > 0)
        field->possible_saving = FLOW_FAR;
    if (!tile->fresh)
        tile_forget_asked(tile);
    field->digest = hash_number(field->digest, (uint64_t)tile_chunk(field, tile));
}

// The seeds round a goal depend on cells far beyond those that weights do.
static int reach_of_edit(const struct field *field, throng_rect rect, int reach) {
    bool by_goal = gap_between_areas(area_of_rect(rect), field->targets) <= 2 * GOAL_REACH + MAX_SIZE_CLASS;
    return by_goal ? reach + 3 * GOAL_REACH : reach;
}

// Gives whether it found a tile.
static bool invalidate_near(struct field *field, throng_rect rect, int reach, bool small) {
    struct span near = terrain_chunks_near(field->terrain, rect, reach);
    struct span far = terrain_chunks_near(field->terrain, rect, reach_of_edit(field, rect, reach));
    bool found = false;
    for (int row = far.top; row <= far.bottom; row++) {
        for (int column = far.left; column <= far.right; column++) {
            struct tile *tile = field_tile(field, column, row);
            if (tile && (tile->near_goal || span_has(near, column, row))) {
                invalidate_tile(field, tile, small);
                found = true;
            }
        }
    }
    return found;
}

// A search that is under way has yet to tell how long its routes are.
static bool could_shorten(const struct flow *flow, int index, throng_rect rect) {
    const struct field *field = flow->fields.items[index];
    throng_area area = area_of_rect(rect);
    return paused_search(&flow->coarse, index) ||
           gap_between_areas(field->starts, area) + gap_between_areas(area, field->targets) < field->longest;
}

// An edit of the ground, and the detours round it that have been worked out.
struct edit {
    throng_rect rect;
    bool opened;
    bool legible;   // the cells tell what it did, since they show no later edit
    uint32_t known; // a bit for each width
    float detours[WIDEST_GROUP + 1];
};

static float detour_at_width(const struct terrain *terrain, struct edit *edit, int width) {
    if (!(edit->known >> width & 1))
        edit->detours[width] = detour_round(terrain, edit->rect, width);
    edit->known |= 1u << width;
    return edit->detours[width];
}

// The edit may open or close the only way for a body, or the only one that is no slit for the group.
static float detour_for(const struct field *field, struct edit *edit) {
    return max_float(detour_at_width(field->terrain, edit, field->key.size_class),
                     detour_at_width(field->terrain, edit, field->key.size_class + field->key.width_class));
}

static void drop_if_invalid(struct field *field) {
    if (field->references == 0 && (field->dirty || field->repair_wait > 0))
        field_close(field);
}

static bool has_tile_near(const struct field *field, throng_rect rect) {
    struct span span = terrain_chunks_near(field->terrain, rect,
                                           reach_of_edit(field, rect, profile_reach(field_profile(field))));
    for (int row = span.top; row <= span.bottom; row++)
        for (int column = span.left; column <= span.right; column++)
            if (field_tile(field, column, row))
                return true;
    return false;
}

static void follow_edit(struct flow *flow, int index, struct edit *edit) {
    struct field *field = flow->fields.items[index];
    bool may_gain = edit->opened && (field->stranded || could_shorten(flow, index, edit->rect));
    if (!may_gain && !has_tile_near(field, edit->rect))
        return;
    float detour = edit->legible ? detour_for(field, edit) : FLOW_FAR;
    bool small = detour <= SMALL_DETOUR,
         in_corridor = invalidate_near(field, edit->rect, profile_reach(field_profile(field)), small);
    float saving = !small ? detour : detour * (in_corridor ? NEAR_SAVING_SHARE : FAR_SAVING_SHARE);
    if (may_gain)
        field->possible_saving =
            field->stranded ? FLOW_FAR : min_float(field->possible_saving + saving, FLOW_FAR);
    drop_if_invalid(field);
}

void flow_ground_changed(struct flow *flow, throng_rect rect, bool opened) {
    struct edit edit = {rect, opened, .legible = true};
    measured_forget(&flow->coarse.measured, flow->graph->terrain, rect);
    for (int index = 0; index < flow->fields.count; index++) {
        const struct field *field = flow->fields.items[index];
        if (field->live && field->terrain == flow->graph->terrain)
            follow_edit(flow, index, &edit);
    }
}

void flow_derived_ground_changed(struct flow *flow, const struct ground_change *change) {
    for (int index = 0; index < flow->fields.count; index++) {
        const struct field *field = flow->fields.items[index];
        if (field->live && field->terrain != flow->graph->terrain &&
            change_concerns(change, field->key.footing))
            follow_edit(flow, index, &(struct edit){change->rect, change->opened, .legible = change->alone});
    }
}

// The blockers that came to or left one chunk.
enum {
    MIXED_TEAMS = -1
};

struct blocker_change {
    int chunk;
    struct span cells;
    int team; // of all of them, or MIXED_TEAMS
    bool opened;
    bool holders; // some of them hold
};

static void follow_change(struct flow *flow, const struct blocker_change *change) {
    throng_rect chunk = terrain_chunk_rect(flow->graph->terrain, change->chunk);
    struct span cells = change->cells;
    throng_rect rect = {chunk.x + cells.left, chunk.y + cells.top, cells.right - cells.left + 1,
                        cells.bottom - cells.top + 1};
    for (int index = 0; index < flow->fields.count; index++) {
        struct field *field = flow->fields.items[index];
        if (!field->live ||
            !(change->team == MIXED_TEAMS ? !(field->key.team & ATTACKING_TEAM) || change->holders
                                          : blocks_team(change->team, field->key.team)))
            continue;
        invalidate_near(field, rect, field->key.size_class - 1 + profile_wall_margin(field_profile(field)),
                        false);
        if (change->opened && field->detoured && field->queued == 0 && could_shorten(flow, index, rect))
            field_begin_replan(field, BLOCKER_REPLAN_TICKS);
        else if (change->opened && field->detoured && could_shorten(flow, index, rect))
            field->possible_saving = FLOW_FAR;
        drop_if_invalid(field);
    }
}

static void note_change(struct flow *flow, struct blocker_change *change, uint64_t entry, bool left) {
    int x = blocker_cell(entry) % CHUNK_SIDE, y = blocker_cell(entry) / CHUNK_SIDE;
    if (blocker_chunk(entry) != change->chunk) {
        if (change->chunk >= 0)
            follow_change(flow, change);
        *change =
            (struct blocker_change){blocker_chunk(entry), {x, y, x, y}, blocker_team(entry), false, false};
    }
    struct span *cells = &change->cells;
    *cells = (struct span){min_int(cells->left, x), min_int(cells->top, y), max_int(cells->right, x),
                           max_int(cells->bottom, y)};
    change->team = change->team == blocker_team(entry) ? change->team : MIXED_TEAMS;
    change->holders |= (blocker_team(entry) & ATTACKING_TEAM) != 0;
    change->opened = change->opened || left;
    flow->blockers_digest ^= scramble(entry);
}

bool flow_set_blockers(struct flow *flow, const struct flow_blocker *blockers, int count) {
    if (!blockers_assign(&flow->spare_blockers, flow->graph->terrain, blockers, count))
        return false;
    struct blockers old = flow->blockers, now = flow->spare_blockers;
    struct blocker_change change = {.chunk = -1};
    for (int i = 0, j = 0; i < old.entries.count || j < now.entries.count;) {
        uint64_t before = i < old.entries.count ? old.entries.items[i] : UINT64_MAX,
                 after = j < now.entries.count ? now.entries.items[j] : UINT64_MAX;
        if (before != after)
            note_change(flow, &change, before < after ? before : after, before < after);
        i += before <= after;
        j += after <= before;
    }
    if (change.chunk >= 0)
        follow_change(flow, &change);
    flow->blockers = now;
    flow->spare_blockers = old;
    return true;
}
