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

bool placing_evict(struct layout *layout, const struct crowd *crowd, const struct eviction *eviction,
                   throng_vec2 *place) {
    *place = eviction->from;
    layout->failed = !marks_wipe(&layout->leaving, layout->memory, crowd->count);
    if (layout->failed)
        return false;
    marks_set(&layout->leaving, eviction->row, 1);
    discs_clear(layout);
    struct landing landing = landing_begin(layout, crowd, levels_of(eviction->terrain, false), 1,
                                           body_radius(crowd, eviction->row));
    return !layout->failed &&
           (landing_nudge(&landing, eviction, place) ||
            landing_search(&landing, eviction, terrain_cell_at(eviction->terrain, eviction->from),
                           eviction->apart ? LANDING_RANGE : EVICTION_RANGE, place) != LANDING_NOWHERE);
}

// The nearest place where a body fits, across any walls.
static bool find_foothold(struct layout *layout, const struct terrain *terrain, float radius,
                          throng_vec2 *point) {
    int size_class = size_class_of(radius), cell = terrain_cell_at(terrain, *point);
    if (terrain_disc_fits(terrain, *point, radius) &&
        node_near(terrain, size_class, *point, &(int){0}, &(int){0}))
        return true;
    flood_begin(&layout->flood, terrain, NULL, NULL);
    flood_add_source(&layout->flood, cell);
    for (struct flood_cell next; flood_next(&layout->flood, &next);) {
        int x = next.x - size_class / 2, y = next.y - size_class / 2;
        if (terrain_has_node(terrain, size_class, x, y)) {
            *point = node_position(size_class, x, y);
            return true;
        }
    }
    layout->failed = layout->flood.failed;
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
