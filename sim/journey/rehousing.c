// Those who walk on one terrain are a party, and share their searches.
#include "journey/rehousing.h"

#include "base/sort.h"
#include "crowd/landing.h"
#include "crowd/levels.h"
#include "journey/exits.h"
#include "terrain/regions.h"

// An entry of a party's order holds, from the top: a radius, a cell, a depth and the evictee.
enum {
    EVICTEE_BITS = 24,
    DEPTH_BITS = 8,
    CELL_BITS = 24,
    CELL_SHIFT = EVICTEE_BITS + DEPTH_BITS,
    RADIUS_SHIFT = CELL_SHIFT + CELL_BITS,
    MOST_STEPS = 255 // of a radius or a depth
};

struct party {
    struct layout *layout;
    const struct view *view;
    struct evictees *evictees;
    struct old_ground ground;
    int levels;
    struct heap *order;
    float largest; // radius
};

static uint64_t entry_of(int evictee, int cell, float radius, float depth) {
    uint64_t size = (uint64_t)(radius * (MOST_STEPS / THRONG_MAX_RADIUS)),
             steps = (uint64_t)(min_float(depth, EVICTION_RANGE) * (MOST_STEPS / EVICTION_RANGE));
    return size << RADIUS_SHIFT | (uint64_t)cell << CELL_SHIFT | steps << EVICTEE_BITS | (uint64_t)evictee;
}

static int index_at(const struct party *party, int position) {
    return (int)(party->order->items[position] & ((1u << EVICTEE_BITS) - 1));
}

static struct evictee *member_at(const struct party *party, int position) {
    return &party->evictees->items[index_at(party, position)];
}

static int row_of_evictee(const struct party *party, const struct evictee *evictee) {
    return row_of(party->view->crowd, evictee->unit);
}

static float radius_of(const struct party *party, const struct evictee *evictee) {
    return body_radius(party->view->crowd, row_of_evictee(party, evictee));
}

static const struct terrain *terrain_of_evictee(const struct party *party, const struct evictee *evictee) {
    struct footing footing = body_footing(party->view->crowd, row_of_evictee(party, evictee));
    return terrain_for(party->view->terrain, on_level(footing, evictee->place.level));
}

static int levels_of_evictee(const struct party *party, const struct evictee *evictee) {
    return body_is(party->view->crowd, row_of_evictee(party, evictee), BODY_FLYING)
               ? THE_AIR
               : 1 << evictee->place.level;
}

// Takes the first who waits, and all like it. Those who have places already become the layout's discs. False
// if nobody waits.
static bool gather_party(struct party *party) {
    struct evictee *items = party->evictees->items, *end = array_end(party->evictees), *first = items;
    while (first < end && first->state != EVICTEE_WAITING)
        first++;
    if (first == end)
        return false;
    party->ground.terrain = terrain_of_evictee(party, first);
    party->levels = levels_of_evictee(party, first);
    party->order->count = 0;
    party->largest = 0.0f;
    discs_clear(party->layout);
    for (struct evictee *evictee = items; evictee < end; evictee++) {
        if (levels_of_evictee(party, evictee) != party->levels)
            continue;
        if (evictee->state != EVICTEE_WAITING) {
            discs_add(party->layout, evictee->place.point, radius_of(party, evictee));
        } else if (terrain_of_evictee(party, evictee) == party->ground.terrain) {
            evictee->exit = terrain_cell_at(party->ground.terrain, evictee->place.point);
            evictee->depth = 0.0f;
            party->largest = max_float(party->largest, radius_of(party, evictee));
            array_append(party->order, entry_of((int)(evictee - items), evictee->exit, 0.0f, 0.0f));
        }
    }
    return true;
}

// The small go first, and of those at one exit the nearest.
static struct landing line_up(struct party *party) {
    for (int i = 0; i < party->order->count; i++) {
        const struct evictee *member = member_at(party, i);
        party->order->items[i] =
            entry_of(index_at(party, i), member->exit, radius_of(party, member), member->depth);
    }
    sort_u64(party->order->items, party->order->count);
    return landing_begin(party->layout, party->view->crowd, party->levels, party->order->count,
                         party->largest);
}

static bool is_falling(const struct party *party, const struct evictee *evictee) {
    return evictee->place.level < body_level(party->view->crowd, row_of_evictee(party, evictee));
}

// One who is wholly under a building should not come out in a pocket from which its goal is cut off.
static int wanted_region(const struct party *party, const struct evictee *evictee) {
    const struct view *view = party->view;
    const struct terrain *terrain = party->ground.terrain;
    const struct unit *unit = unit_at(view->units, evictee->unit);
    if (is_falling(party, evictee) || !unit_is_under_way(unit) ||
        terrain_of(view, destination_of(view, unit)) != terrain ||
        !terrain_blocked(terrain, (int)evictee->place.point.x, (int)evictee->place.point.y))
        return NO_REGION;
    const struct destination *destination = destination_of(view, unit);
    return region_at(terrain, size_class_of(destination->radius), destination->point);
}

// One whose nearest exit is of no use looks about from where it is, if there may be another in range.
static void offer_exit(const struct party *party, struct evictee *evictee, struct flood_cell cell) {
    const struct terrain *terrain = party->ground.terrain;
    throng_vec2 exit = node_position(1, cell.source % terrain->width, cell.source / terrain->width);
    int region = region_at(terrain, size_class_of(radius_of(party, evictee)), exit),
        wanted = wanted_region(party, evictee);
    bool suits = region != NO_REGION && (wanted == NO_REGION || wanted == region);
    if (!is_falling(party, evictee) && (suits || cell.walk > EVICTION_RANGE)) {
        evictee->exit = cell.source;
        evictee->depth = cell.walk;
    }
}

static void find_exits(struct party *party, const struct edit_log *log) {
    const struct heap *order = party->order;
    struct flood *flood = &party->layout->flood;
    int width = party->ground.terrain->width, missing = 0;
    for (int i = 0; i < order->count; i++)
        missing += is_newly_blocked(&party->ground, member_at(party, i)->exit % width,
                                    member_at(party, i)->exit / width);
    if (missing == 0)
        return;
    sort_u64(order->items, order->count);
    exits_begin_flood(flood, &party->ground, log);
    for (struct flood_cell cell; missing > 0 && flood_next(flood, &cell);) {
        uint64_t index = (uint64_t)cell.y * (uint64_t)width + (uint64_t)cell.x;
        for (int i = sorted_find(order->items, order->count, index << CELL_SHIFT);
             cell.walk > 0.0f && i < order->count && order->items[i] >> CELL_SHIFT == index; i++, missing--)
            offer_exit(party, member_at(party, i), cell);
    }
    party->layout->failed |= flood->failed;
}

// One who falls comes down through any walls.
static struct eviction eviction_of(const struct party *party, const struct evictee *evictee) {
    bool falls = is_falling(party, evictee);
    return (struct eviction){row_of_evictee(party, evictee),
                             party->ground.terrain,
                             evictee->place.point,
                             falls ? NULL : was_open,
                             &party->ground,
                             wanted_region(party, evictee),
                             falls};
}

// With no room on its level, it tries the one below.
static void give_up_level(const struct party *party, struct evictee *evictee) {
    if (evictee->place.level > 0)
        evictee->place.level = terrain_level_below(
            party->view->terrain, (struct place){evictee->place.point, evictee->place.level - 1});
    else
        evictee->state = is_falling(party, evictee) ? EVICTEE_MOVING : EVICTEE_STAYING;
}

static void place_buried(struct party *party) {
    struct landing landing = line_up(party);
    for (int i = 0; i < party->order->count && !party->layout->failed; i++) {
        struct evictee *member = member_at(party, i);
        struct eviction eviction = eviction_of(party, member);
        if (member->depth <= 1.0f && landing_nudge(&landing, &eviction, &member->place.point))
            member->state = EVICTEE_MOVING;
    }
    for (int i = 0; i < party->order->count && !party->layout->failed; i++) {
        struct evictee *member = member_at(party, i);
        if (member->state != EVICTEE_WAITING)
            continue;
        struct eviction eviction = eviction_of(party, member);
        float range = eviction.apart ? LANDING_RANGE : EVICTION_RANGE - member->depth;
        if (landing_search(&landing, &eviction, member->exit, range, &member->place.point) == LANDING_NOWHERE)
            give_up_level(party, member);
        else
            member->state = EVICTEE_MOVING;
    }
}

static struct party begin_parties(struct layout *layout, const struct view *view, struct evictees *evictees) {
    layout->failed = !array_reserve(layout->memory, &layout->spot_order, evictees->count);
    return (struct party){
        layout, view, evictees, {.covered = &layout->covered}, .order = &layout->spot_order};
}

bool rehouse_buried(struct layout *layout, const struct view *view, const struct edit_log *log,
                    struct evictees *evictees) {
    for (struct evictee *evictee = evictees->items; evictee < array_end(evictees); evictee++)
        evictee->place.level = terrain_level_below(view->terrain, evictee->place);
    struct party party = begin_parties(layout, view, evictees);
    layout->failed |= !exits_mark_covered(&layout->covered, view->terrain, log);
    while (!layout->failed && gather_party(&party)) {
        find_exits(&party, log);
        place_buried(&party);
    }
    return !layout->failed;
}

static void place_heaped(struct party *party) {
    const struct terrain *terrain = party->ground.terrain;
    struct landing landing = line_up(party);
    bool flying = party->levels == THE_AIR;
    for (int i = 0; i < party->order->count && !party->layout->failed; i++) {
        struct evictee *member = member_at(party, i);
        throng_vec2 from = member->place.point, place;
        int region = flying ? NO_REGION : region_of_disc(terrain, from, radius_of(party, member));
        struct eviction eviction = {row_of_evictee(party, member),
                                    terrain,
                                    from,
                                    flying ? NULL : is_free_cell,
                                    terrain,
                                    region,
                                    true};
        bool moves = (flying || region != NO_REGION) && !landing_nudge(&landing, &eviction, &place) &&
                     landing_search(&landing, &eviction, member->exit, INFINITY, &place) == LANDING_FREE;
        member->state = moves ? EVICTEE_MOVING : EVICTEE_STAYING;
        member->place.point = moves ? place : from;
    }
}

bool rehouse_heaped(struct layout *layout, const struct view *view, struct evictees *evictees) {
    struct party party = begin_parties(layout, view, evictees);
    while (!layout->failed && gather_party(&party))
        place_heaped(&party);
    return !layout->failed;
}
