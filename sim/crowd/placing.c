#include "crowd/placing.h"

#include "crowd/levels.h"
#include "crowd/slots.h"
#include "crowd/tuning.h"
#include "crowd/walls.h"
#include "terrain/regions.h"
#include "terrain/sight.h"

struct grid {
    throng_vec2 first, spacing, jitter;
    int columns, rows;
    float indent; // of odd rows
};

static struct grid square_grid(throng_area area, float spacing, float radius) {
    struct grid grid = {.columns = max_int((int)(area.width / spacing), 1),
                        .rows = max_int((int)(area.height / spacing), 1)};
    grid.spacing = vec(area.width / (float)grid.columns, area.height / (float)grid.rows);
    grid.first = vec_add_scaled(vec(area.x, area.y), grid.spacing, 0.5f);
    grid.jitter = vec_scale(
        vec(max_float(grid.spacing.x - 2.0f * radius, 0.0f), max_float(grid.spacing.y - 2.0f * radius, 0.0f)),
        JITTER);
    return grid;
}

static struct grid densest_grid(throng_area area, float radius) {
    throng_vec2 spacing = vec_scale(vec(1.0f, 0.8661f), 2.0f * radius * TIGHTEST);
    throng_vec2 inset = vec(min_float(radius, 0.5f * area.width), min_float(radius, 0.5f * area.height));
    return (struct grid){
        .first = vec_add(vec(area.x, area.y), inset),
        .spacing = spacing,
        .columns = 1 + (int)((area.width - 2.0f * inset.x) / spacing.x),
        .rows = 1 + (int)((area.height - 2.0f * inset.y) / spacing.y),
        .indent = 0.5f * spacing.x,
    };
}

// Fills `spots` with the grid's free points, up to THRONG_MAX_UNITS and a little more.
static void lay_grid(struct layout *layout, const struct spread *spread, const struct grid *grid) {
    const struct terrain *terrain = spread->terrain;
    layout->spots.count = 0;
    for (int row = 0; row < grid->rows && layout->spots.count <= THRONG_MAX_UNITS && !layout->failed; row++)
        for (int column = 0; column < grid->columns; column++) {
            uint64_t chance = scramble(spread->seed + ((uint64_t)row << 32 | (uint32_t)column));
            throng_vec2 spot = {
                grid->first.x + (float)column * grid->spacing.x + (float)(row % 2) * grid->indent +
                    (fraction_of_bits(chance) - 0.5f) * grid->jitter.x,
                grid->first.y + (float)row * grid->spacing.y +
                    (fraction_of_bits(chance >> 32) - 0.5f) * grid->jitter.y,
            };
            if (spot.x <= spread->area.x + spread->area.width &&
                (spread->flying || (terrain_disc_fits(terrain, spot, spread->radius) &&
                                    terrain_has_floor(terrain, terrain->footing.level, spot))) &&
                !discs_overlap(layout, spot, spread->radius))
                layout->failed |= !array_push(layout->memory, &layout->spots, spot);
        }
}

struct occupants {
    struct layout *layout;
    const struct crowd *crowd;
};

static bool add_occupant(void *context, int row) {
    const struct occupants *occupants = context;
    if (body_is_solid(occupants->crowd, row))
        discs_add(occupants->layout, body_position(occupants->crowd, row),
                  occupants->crowd->bodies.radius[row]);
    return true;
}

// Lays a grid in place of the best so far, unless it holds fewer. True if it holds them all.
static bool try_grid(struct layout *layout, const struct spread *spread, struct grid grid,
                     struct grid *best) {
    int room = layout->spots.count;
    lay_grid(layout, spread, &grid);
    if (layout->spots.count < room)
        lay_grid(layout, spread, best);
    else
        *best = grid;
    return layout->spots.count >= spread->count;
}

// Tightens a square grid until enough of its points are free. Then it packs a hexagonal one, and as a last
// resort rows that touch, which suit a narrow area.
static void lay_enough(struct layout *layout, const struct spread *spread) {
    throng_area area = spread->area;
    float tightest = 2.0f * spread->radius * TIGHTEST;
    float spacing = max_float(sqrtf(area.width * area.height / (float)spread->count),
                              max_float(area.width, area.height) / (float)spread->count);
    struct grid grid = {0};
    for (bool last = false; !last && !layout->failed;) {
        last = spacing <= tightest;
        grid = square_grid(area, max_float(spacing, tightest), spread->radius);
        lay_grid(layout, spread, &grid);
        if (layout->spots.count >= spread->count)
            return;
        spacing *= clamp_float(sqrtf((float)layout->spots.count / (float)spread->count), 0.5f, 0.99f);
    }
    if (!try_grid(layout, spread, densest_grid(area, spread->radius), &grid))
        try_grid(layout, spread, square_grid(area, 2.0f * spread->radius * TOUCHING, spread->radius), &grid);
}

throng_result placing_spread(struct layout *layout, const struct crowd *crowd, const struct spread *spread,
                             int *room) {
    layout->failed = false;
    discs_clear(layout);
    crowd_visit(crowd, area_grow(spread->area, spread->radius), levels_of(spread->terrain, spread->flying),
                add_occupant, &(struct occupants){layout, crowd});
    discs_index(layout, spread->radius, 0);
    lay_enough(layout, spread);
    if (layout->failed)
        return THRONG_OUT_OF_MEMORY;
    *room = layout->spots.count;
    if (*room < spread->count)
        return THRONG_NO_ROOM;
    for (int i = 0; i < spread->count; i++)
        layout->spots.items[i] =
            layout->spots.items[(2 * (int64_t)i + 1) * *room / (2 * (int64_t)spread->count)];
    layout->spots.count = spread->count;
    return THRONG_OK;
}

struct landing {
    const struct crowd *crowd;
    int row;
    throng_vec2 spot;
    float overlap; // that it puts up with, as a share of the two radii
    bool taken;
};

static bool check_landing(void *context, int row) {
    struct landing *landing = context;
    const float *radii = landing->crowd->bodies.radius;
    float least = (radii[row] + radii[landing->row]) * (1.0f - landing->overlap);
    landing->taken = row != landing->row && body_is_solid(landing->crowd, row) &&
                     vec_distance_squared(body_position(landing->crowd, row), landing->spot) < square(least);
    return !landing->taken;
}

static bool is_good_landing(const struct crowd *crowd, const struct eviction *eviction, throng_vec2 spot) {
    float radius = crowd->bodies.radius[eviction->row];
    if (eviction->region != NO_REGION &&
        region_at(eviction->terrain, size_class_of(radius), spot) != eviction->region)
        return false;
    struct landing landing = {crowd, eviction->row, spot, eviction->apart ? 0.0f : EVICTION_OVERLAP, false};
    crowd_visit(crowd, area_round(spot, radius), levels_of(eviction->terrain, false), check_landing,
                &landing);
    return !landing.taken;
}

// Tries the middles and corners of each cell in turn. `*place` is the first that fits, until a good one is
// found.
static bool flood_for_landing(struct layout *layout, const struct crowd *crowd,
                              const struct eviction *eviction, throng_vec2 *place) {
    static const throng_vec2 within_cell[] = {{0.5f, 0.5f}, {0.0f, 0.5f}, {0.5f, 0.0f}, {0.0f, 0.0f}};
    const struct terrain *terrain = eviction->terrain;
    float radius = crowd->bodies.radius[eviction->row], range = INFINITY;
    throng_vec2 start = eviction->from;
    flood_begin(layout, terrain, (int)start.x, (int)start.y, eviction->was_open, eviction->context);
    for (struct flood_cell cell; flood_next(layout, &cell) && cell.walk <= range;)
        for (int i = 0; i < COUNT_OF(within_cell) && !terrain_blocked(terrain, cell.x, cell.y); i++) {
            throng_vec2 spot = vec_add(vec((float)cell.x, (float)cell.y), within_cell[i]);
            if (!terrain_disc_fits(terrain, spot, radius) ||
                region_at(terrain, size_class_of(radius), spot) == NO_REGION)
                continue;
            bool good = is_good_landing(crowd, eviction, spot);
            if (good || range == INFINITY)
                *place = spot;
            if (good)
                return true;
            range = min_float(range, max_float(eviction->apart ? LANDING_RANGE : EVICTION_RANGE,
                                               cell.walk + EVICTION_SLACK * radius));
        }
    return range < INFINITY;
}

static bool is_anywhere(const void *context, int x, int y) {
    (void)context, (void)x, (void)y;
    return true;
}

bool placing_evict(struct layout *layout, const struct crowd *crowd, const struct eviction *eviction,
                   throng_vec2 *place) {
    layout->failed = false;
    *place = eviction->from;
    if (walls_push_out(eviction->terrain, place, crowd->bodies.radius[eviction->row]) &&
        ((!eviction->apart && vec_distance(eviction->from, *place) < GRAZE) ||
         is_good_landing(crowd, eviction, *place)))
        return true;
    struct eviction through_walls = *eviction;
    through_walls.was_open = is_anywhere;
    return (eviction->was_open && flood_for_landing(layout, crowd, eviction, place)) ||
           (!layout->failed && flood_for_landing(layout, crowd, &through_walls, place));
}

// The nearest place where a body fits, across any walls.
static bool find_foothold(struct layout *layout, const struct terrain *terrain, float radius,
                          throng_vec2 *point) {
    int size_class = size_class_of(radius), cell = terrain_cell_at(terrain, *point);
    if (terrain_disc_fits(terrain, *point, radius) &&
        node_near(terrain, size_class, *point, &(int){0}, &(int){0}))
        return true;
    flood_begin(layout, terrain, cell % terrain->width, cell / terrain->width, is_anywhere, NULL);
    for (struct flood_cell next; flood_next(layout, &next);) {
        int x = next.x - size_class / 2, y = next.y - size_class / 2;
        if (terrain_has_node(terrain, size_class, x, y)) {
            *point = node_position(size_class, x, y);
            return true;
        }
    }
    return false;
}

// The ground that is looked at for bodies in the way is widened until the party fits inside it.
throng_result placing_land(struct layout *layout, const struct crowd *crowd,
                           const struct landing_party *party, const struct disc *taken, int taken_count) {
    struct slots slots = {0};
    struct slot_plan plan = {party->point, party->radius, party->flying, .count = party->count};
    layout->failed = false;
    bool well = party->flying || find_foothold(layout, party->terrain, party->radius, &plan.goal);
    for (float reach = 0.0f; well && reach <= slots.extent + party->radius;) {
        reach = 2.0f * (slots.extent + slots_open_radius(party->radius, party->count) + party->radius);
        discs_clear(layout);
        for (int i = 0; i < taken_count; i++)
            discs_add(layout, taken[i].centre, taken[i].radius);
        crowd_visit(crowd, area_round(plan.goal, reach), levels_of(party->terrain, party->flying),
                    add_occupant, &(struct occupants){layout, crowd});
        well = slots_lay(&slots, layout, party->terrain, &plan);
        layout->failed |= !well;
    }
    well = well && slots_count(&slots) == party->count;
    layout->spots.count = 0;
    for (int i = 0; well && i < party->count; i++)
        layout->failed |= !array_push(
            layout->memory, &layout->spots,
            nearest_standing_place(crowd->terrain, MAP_MARGIN, NO_REGION, slot_at(&slots, i).place));
    slots_destroy(&slots, layout->memory);
    return layout->failed ? THRONG_OUT_OF_MEMORY : well ? THRONG_OK : THRONG_NO_ROOM;
}
