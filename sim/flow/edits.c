// What a change of the ground or of the blockers means for each field: tiles to solve again, and doubt
// whether the corridor is still the best. A field that nobody holds is dropped instead of mended.
#include "base/hash.h"
#include "flow/goals.h"
#include "flow/insides.h"

enum {
    SMALL_DETOUR = 16,         // cells; the repair of an edit that can add no more may be put off
    WARNING_REACH = 32,        // cells from such an edit at which a unit brings the repair on
    LONGEST_REPAIR_WAIT = 250, // ticks
    WIDEST_GROUP = MAX_SIZE_CLASS + MAX_WIDTH_CLASS, // cells that a way must have for it
    FURTHEST_WAY_ROUND = 8,                          // cells further out that an older way is looked for
    SKIRTED_FOR_FREE = 3,      // cells; going round an obstacle this long costs next to nothing
    BLOCKER_CENSUS_TICKS = 20, // blockers come and go all the time, so their leaving is followed slowly
};

// What an edit may do to routes, judged by the obstacles round it.
struct surroundings {
    int length;
    int obstacles[WIDEST_GROUP + FURTHEST_WAY_ROUND + 1]; // that a ring so many cells out meets
};

static void dirty_tile(struct field *field, struct tile *tile) {
    tile->dirty = field->dirty = true;
    if (!tile->fresh)
        tile->asked = (struct node_set){{0}};
    field->digest = hash_number(field->digest, (uint64_t)tile_chunk(field, tile));
}

static void warn_near(struct field *field, throng_rect rect) {
    struct span near = terrain_chunks_near(field->terrain, rect, WARNING_REACH);
    for (int row = near.top; row <= near.bottom; row++) {
        for (int column = near.left; column <= near.right; column++) {
            struct tile *tile = field_tile(field, column, row);
            if (tile)
                tile->warned = true;
        }
    }
}

// The seeds round a goal depend on cells far beyond those that weights do. Gives whether it found a tile.
static bool dirty_near(struct field *field, throng_rect rect, int reach) {
    bool by_goal = gap_between_areas(area_of_rect(rect), field->targets) <= 2 * GOAL_REACH + MAX_SIZE_CLASS;
    struct span near = terrain_chunks_near(field->terrain, rect, reach);
    struct span far = by_goal ? terrain_chunks_near(field->terrain, rect, reach + 3 * GOAL_REACH) : near;
    bool found = false;
    for (int row = far.top; row <= far.bottom; row++) {
        for (int column = far.left; column <= far.right; column++) {
            struct tile *tile = field_tile(field, column, row);
            if (tile && (tile->near_goal || span_has(near, column, row))) {
                dirty_tile(field, tile);
                found = true;
            }
        }
    }
    return found;
}

// A small change matters only to those near it, and many orders end before anyone is.
static void plan_repair(struct field *field, throng_rect rect, int reach, bool small) {
    bool was_dirty = field->dirty;
    if (!dirty_near(field, rect, reach))
        return;
    field->repair_wait = !small ? 0 : was_dirty ? field->repair_wait : LONGEST_REPAIR_WAIT;
    if (small)
        warn_near(field, rect);
    // A cut shows as a rise in values, and values that are not there yet cannot rise.
    else if (field->queued > 0)
        field->doubt = FLOW_FAR;
}

static bool could_shorten(const struct field *field, throng_rect rect) {
    throng_area area = area_of_rect(rect);
    return gap_between_areas(field->starts, area) + gap_between_areas(area, field->targets) < field->longest;
}

// How many separate obstacles a walk round a rectangle meets, `distance` cells out.
static int count_obstacles_round(const struct terrain *terrain, throng_rect rect, int distance) {
    static const enum side clockwise[] = {SIDE_RIGHT, SIDE_BOTTOM, SIDE_LEFT, SIDE_TOP};
    int x = rect.x - distance, y = rect.y - distance, count = 0;
    int inside = min_int(terrain->cost[rect.y * terrain->width + rect.x], THRONG_BLOCKED - 1);
    bool was_hard = !terrain_has_cell(terrain, x, y) || terrain->cost[y * terrain->width + x] > inside;
    for (int leg = 0; leg < COUNT_OF(clockwise); leg++) {
        for (int left = (leg % 2 == 0 ? rect.width : rect.height) + 2 * distance - 1; left > 0; left--) {
            x += side_step_x(clockwise[leg]);
            y += side_step_y(clockwise[leg]);
            bool hard = !terrain_has_cell(terrain, x, y) || terrain->cost[y * terrain->width + x] > inside;
            count += hard && !was_hard;
            was_hard = hard;
        }
    }
    return count;
}

static struct surroundings survey(const struct terrain *terrain, throng_rect rect) {
    struct surroundings round = {.length = max_int(rect.width, rect.height)};
    for (int distance = 1; distance <= WIDEST_GROUP + FURTHEST_WAY_ROUND; distance++)
        round.obstacles[distance] = count_obstacles_round(terrain, rect, distance);
    return round;
}

// The most that going round the edit can add to a route. A ring that meets at most one obstacle is a way
// round; with no such ring, the edit is a gate.
static float worst_detour(const struct surroundings *round, struct gait gait) {
    int width = gait.size_class + gait.width_class;
    for (int beyond = 0; beyond <= FURTHEST_WAY_ROUND; beyond++) {
        // Round the end of something longer, a route had to go there and back.
        int obstacles = round->obstacles[width + beyond];
        if (obstacles < 2)
            return (float)max_int((round->length + beyond) * (1 + obstacles) - SKIRTED_FOR_FREE, 0);
    }
    return FLOW_FAR;
}

static void drop_if_spoilt(struct field *field) {
    if (field->references == 0 && field->dirty)
        field_close(field);
}

void flow_ground_changed(struct flow *flow, throng_rect rect, bool opened) {
    struct surroundings round = survey(flow->graph->terrain, rect);
    for (int index = 0; index < flow->fields.count; index++) {
        struct field *field = flow->fields.items[index];
        if (!field->live)
            continue;
        float detour = worst_detour(&round, field_gait(field));
        plan_repair(field, rect, gait_reach(field_gait(field)), detour <= SMALL_DETOUR);
        if (opened && (field->stranded || could_shorten(field, rect)))
            field->doubt = field->stranded ? FLOW_FAR : min_float(field->doubt + detour, FLOW_FAR);
        drop_if_spoilt(field);
    }
}

// The blockers that came to or left one chunk.
struct blocker_change {
    int chunk;
    struct span cells;
    int team; // the one team that none of them blocks, or BLOCKS_ALL_TEAMS
    bool opened;
};

static void follow_change(struct flow *flow, const struct blocker_change *change) {
    throng_rect chunk = terrain_chunk_rect(flow->graph->terrain, change->chunk);
    struct span cells = change->cells;
    throng_rect rect = {chunk.x + cells.left, chunk.y + cells.top, cells.right - cells.left + 1,
                        cells.bottom - cells.top + 1};
    for (int index = 0; index < flow->fields.count; index++) {
        struct field *field = flow->fields.items[index];
        if (!field->live || field->key.team == change->team)
            continue;
        plan_repair(field, rect, field->key.size_class - 1 + gait_berth(field_gait(field)), false);
        if (change->opened && field->detoured && field->queued == 0 && could_shorten(field, rect))
            field_begin_census(field, BLOCKER_CENSUS_TICKS);
        else if (change->opened && field->detoured && could_shorten(field, rect))
            field->doubt = FLOW_FAR;
        drop_if_spoilt(field);
    }
}

static void note_change(struct flow *flow, struct blocker_change *change, uint64_t entry, bool left) {
    int x = blocker_cell(entry) % CHUNK_SIDE, y = blocker_cell(entry) / CHUNK_SIDE;
    if (blocker_chunk(entry) != change->chunk) {
        if (change->chunk >= 0)
            follow_change(flow, change);
        *change = (struct blocker_change){blocker_chunk(entry), {x, y, x, y}, blocker_team(entry), false};
    }
    struct span *cells = &change->cells;
    *cells = (struct span){min_int(cells->left, x), cells->top, max_int(cells->right, x), y};
    change->team = change->team == blocker_team(entry) ? change->team : BLOCKS_ALL_TEAMS;
    change->opened = change->opened || left;
    flow->blockers_digest ^= scramble(entry);
}

bool flow_set_blockers(struct flow *flow, const struct flow_blocker *blockers, int count) {
    if (!blockers_assign(&flow->spare_blockers, flow->graph->terrain, blockers, count))
        return false;
    struct blockers old = flow->blockers, now = flow->spare_blockers;
    struct blocker_change change = {.chunk = -1};
    for (int i = 0, j = 0; i < old.count || j < now.count;) {
        uint64_t before = i < old.count ? old.items[i] : UINT64_MAX,
                 after = j < now.count ? now.items[j] : UINT64_MAX;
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
