#include "crowd/landing.h"

#include "crowd/tuning.h"
#include "crowd/walls.h"
#include "terrain/regions.h"
#include "terrain/sight.h"

static bool is_in_the_way(const struct landing *landing, int row) {
    return body_is_solid(landing->crowd, row) && !mark_at(&landing->layout->leaving, row);
}

struct landing landing_begin(struct layout *layout, const struct crowd *crowd, int levels, int count,
                             float radius) {
    struct landing landing = {layout, crowd, levels, .blocker.centre = {INFINITY, INFINITY}, .start = -1};
    for (int row = crowd->sorted_count; row < crowd->count; row++)
        if (body_levels(crowd, row) & levels && !body_is(crowd, row, BODY_GONE) &&
            is_in_the_way(&landing, row))
            discs_add(layout, body_position(crowd, row), body_radius(crowd, row));
    discs_index(layout, radius, count);
    layout->failed |=
        !marks_wipe(&layout->full, layout->memory, crowd->terrain->width * crowd->terrain->height);
    return landing;
}

struct probe {
    struct landing *landing;
    throng_vec2 spot;
    float radius;
};

static bool touches(const struct probe *probe, struct disc disc) {
    return vec_distance_squared(disc.centre, probe->spot) < square(disc.radius + probe->radius);
}

static bool is_clear_of(void *context, int row) {
    const struct probe *probe = context;
    struct disc body = {body_position(probe->landing->crowd, row),
                        .radius = body_radius(probe->landing->crowd, row)};
    if (!touches(probe, body) || !is_in_the_way(probe->landing, row))
        return true;
    probe->landing->blocker = body;
    return false;
}

static float radius_of(const struct landing *landing, const struct eviction *eviction) {
    return body_radius(landing->crowd, eviction->row);
}

static bool is_unoccupied(struct landing *landing, const struct eviction *eviction, throng_vec2 spot) {
    struct probe probe = {landing, spot,
                          radius_of(landing, eviction) * (eviction->apart ? 1.0f : 1.0f - EVICTION_OVERLAP)};
    return !touches(&probe, landing->blocker) && !discs_overlap(landing->layout, spot, probe.radius) &&
           crowd_visit_sorted(landing->crowd, area_round(spot, probe.radius), landing->levels, is_clear_of,
                              &probe);
}

// The next to land tries the same cell first.
static void occupy(struct landing *landing, const struct eviction *eviction, throng_vec2 spot) {
    landing->blocker = (struct disc){spot, .radius = radius_of(landing, eviction)};
    discs_add(landing->layout, spot, landing->blocker.radius);
}

static bool is_in_wanted_region(const struct landing *landing, const struct eviction *eviction,
                                throng_vec2 spot) {
    return eviction->region == NO_REGION ||
           region_at(eviction->terrain, size_class_of(radius_of(landing, eviction)), spot) ==
               eviction->region;
}

// A walker that fits is told the region too.
static bool fits(const struct landing *landing, const struct eviction *eviction, throng_vec2 spot,
                 int *region) {
    float radius = radius_of(landing, eviction);
    if (landing->levels == THE_AIR)
        return vec_equal(spot, nearest_standing_place(eviction->terrain, radius, NO_REGION, spot));
    *region = region_of_disc(eviction->terrain, spot, radius);
    return *region != NO_REGION;
}

bool landing_nudge(struct landing *landing, const struct eviction *eviction, throng_vec2 *place) {
    throng_vec2 spot = eviction->from;
    if (landing->levels != THE_AIR && !walls_push_out(eviction->terrain, &spot, radius_of(landing, eviction)))
        return false;
    bool grazed = !eviction->apart && vec_distance(eviction->from, spot) < GRAZE;
    if (!grazed && !(is_unoccupied(landing, eviction, spot) && is_in_wanted_region(landing, eviction, spot)))
        return false;
    occupy(landing, eviction, *place = spot);
    return true;
}

// Tries the middle, two sides and a corner of the flood's cell.
static bool try_cell(struct landing *landing, const struct eviction *eviction, throng_vec2 *place) {
    static const throng_vec2 within_cell[] = {{0.5f, 0.5f}, {0.0f, 0.5f}, {0.5f, 0.0f}, {0.0f, 0.0f}};
    struct flood_cell cell = landing->cell;
    int index = cell.y * eviction->terrain->width + cell.x;
    if ((landing->has_fit && mark_at(&landing->layout->full, index)) ||
        (landing->levels != THE_AIR && terrain_blocked(eviction->terrain, cell.x, cell.y)))
        return false;
    bool full = true;
    for (int i = 0; i < COUNT_OF(within_cell); i++) {
        throng_vec2 spot = vec_add(vec((float)cell.x, (float)cell.y), within_cell[i]);
        int region = NO_REGION;
        if (!landing->has_fit && fits(landing, eviction, spot, &region)) {
            landing->has_fit = true;
            landing->fit = (struct disc){spot, .radius = radius_of(landing, eviction)};
            landing->fit_walk = cell.walk;
        }
        if (!landing->has_fit || !is_unoccupied(landing, eviction, spot) ||
            !fits(landing, eviction, spot, &region))
            continue;
        if (eviction->region == NO_REGION || region == eviction->region) {
            *place = spot;
            return true;
        }
        full = false;
    }
    if (full)
        marks_set(&landing->layout->full, index, 1);
    return false;
}

static void begin_flood(struct landing *landing, const struct eviction *eviction, int start,
                        enum crossing_right right) {
    struct flood *flood = &landing->layout->flood;
    if (right == CROSSES_FREE_GROUND)
        flood_begin(flood, eviction->terrain, is_free_cell, eviction->terrain);
    else
        flood_begin(flood, eviction->terrain, right == CROSSES_NEW_WALLS ? eviction->was_open : NULL,
                    eviction->context);
    flood_add_source(flood, start);
    landing->last = *eviction;
    landing->start = start;
    landing->right = right;
    landing->has_fit = false;
    landing->has_cell = flood_next(flood, &landing->cell);
}

// With no range to keep to, any flood that has come by will do.
static bool can_go_on(const struct landing *landing, const struct eviction *eviction, int start,
                      float range) {
    const struct eviction *last = &landing->last;
    return landing->start >= 0 && last->was_open == eviction->was_open && last->region == eviction->region &&
           last->apart == eviction->apart &&
           (start == landing->start ||
            (range == INFINITY && flood_has_reached(&landing->layout->flood, start))) &&
           (!landing->has_fit || radius_of(landing, eviction) == landing->fit.radius ||
            fits(landing, eviction, landing->fit.centre, &(int){0}));
}

static float furthest_walk(const struct landing *landing, const struct eviction *eviction, float range) {
    float slack = EVICTION_SLACK * radius_of(landing, eviction);
    if (landing->has_fit)
        return max_float(range, landing->fit_walk + slack);
    return landing->right == CROSSES_FREE_GROUND ? slack : INFINITY;
}

static enum landing_outcome go_on(struct landing *landing, const struct eviction *eviction, float range,
                                  throng_vec2 *place) {
    while (landing->has_cell && landing->cell.walk <= furthest_walk(landing, eviction, range)) {
        if (try_cell(landing, eviction, place))
            return LANDING_FREE;
        landing->has_cell = flood_next(&landing->layout->flood, &landing->cell);
    }
    landing->layout->failed |= landing->layout->flood.failed;
    if (!landing->has_fit || landing->layout->failed)
        return LANDING_NOWHERE;
    *place = landing->fit.centre;
    return LANDING_CROWDED;
}

static enum crossing_right first_right(const struct eviction *eviction, int start) {
    int width = eviction->terrain->width;
    return !eviction->was_open                                                ? CROSSES_ALL_WALLS
           : terrain_blocked(eviction->terrain, start % width, start / width) ? CROSSES_NEW_WALLS
                                                                              : CROSSES_FREE_GROUND;
}

// A full pocket is reason enough to cross a new wall, but an old one is crossed only by one who fits nowhere
// else.
static bool is_shut_in(const struct landing *landing, enum landing_outcome outcome) {
    if (outcome == LANDING_FREE || landing->right == CROSSES_ALL_WALLS || landing->layout->failed)
        return false;
    return outcome == LANDING_NOWHERE || (landing->right == CROSSES_FREE_GROUND && !landing->has_cell);
}

enum landing_outcome landing_search(struct landing *landing, const struct eviction *eviction, int start,
                                    float range, throng_vec2 *place) {
    if (!can_go_on(landing, eviction, start, range))
        begin_flood(landing, eviction, start, first_right(eviction, start));
    enum landing_outcome outcome = go_on(landing, eviction, range, place);
    while (is_shut_in(landing, outcome)) {
        begin_flood(landing, eviction, start, landing->right + 1);
        outcome = go_on(landing, eviction, range, place);
    }
    if (outcome != LANDING_NOWHERE)
        occupy(landing, eviction, *place);
    return outcome;
}
