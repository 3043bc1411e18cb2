#include "flow/search.h"

#include "flow/aims.h"
#include "flow/goals.h"
#include "flow/routes.h"
#include "flow/tuning.h"
#include "terrain/regions.h"

#include <stdlib.h>

static void clear_round_goals(const struct field *field, const struct visit *visit,
                              struct node_window *barred) {
    struct near_goals near;
    goals_near_chunk(field, visit->column, visit->row, &near);
    throng_vec2 first = field_node_position(field, visit->column, visit->row, 0);
    float clearing = GOAL_CLEARING + 0.5f * (float)field->key.size_class;
    for (int y = -1; y <= CHUNK_SIDE && near.count > 0; y++)
        for (int x = -1; x <= CHUNK_SIDE; x++)
            if (window_has(barred, x, y) &&
                goals_distance(field, &near, vec_add(first, vec((float)x, (float)y))) < clearing)
                barred->rows[CHUNK_SIDE + y] ^= (uint64_t)1 << (CHUNK_SIDE + x);
}

static bool build_own_ways(struct search *search, struct visit *visit, struct node_window *barred) {
    struct field *field = search->field;
    int chunk = chunk_of_visit(search, visit);
    const int most_words = sizeof(struct chunk_ways) / sizeof(float) + (size_t)MAX_PORTALS * MAX_PORTALS;
    float weights[CHUNK_CELLS];
    if (!chunk_graph_weigh(field->graph, field_profile(field), chunk, weights) ||
        !array_reserve(field->terrain->memory, &search->arena, search->arena.count + most_words))
        return false;
    struct chunk_ways *ways = (void *)(search->arena.items + search->arena.count);
    clear_round_goals(field, visit, barred);
    ways_find_portals(ways, field->terrain, field->key.size_class, chunk, barred);
    ways_estimate(ways, weights);
    visit->own_ways = search->arena.count;
    search->arena.count += (int)(ways_size(ways) / sizeof(float));
    search->effort += EFFORT_OF_OWN_WAYS;
    field->detoured = true;
    return true;
}

// False when out of memory.
static bool pay_for_ways(struct search *search, int chunk, const struct chunk_ways *ways) {
    const struct field *field = search->field;
    if (!measured_lacks(&search->flow->coarse.measured, field->terrain, field_profile(field), chunk))
        return true;
    search->effort += EFFORT_OF_WEIGHING + EFFORT_OF_MEASURING * ways->portal_count;
    return array_push(field->terrain->memory, &search->measured, chunk);
}

static bool is_barred(const struct search *search, const struct visit *visit, struct node_window *barred) {
    return search->heeds_blockers &&
           blockers_bar_nodes(&search->flow->blockers, search->field->terrain, &search->field->key,
                              chunk_of_visit(search, visit), 1, barred);
}

static bool read_ways(struct search *search, struct visit *visit) {
    const struct field *field = search->field;
    int chunk = chunk_of_visit(search, visit);
    struct node_window barred;
    visit->epoch = search->epoch;
    visit->shared_ways = NULL;
    visit->own_ways = -1;
    if (is_barred(search, visit, &barred))
        return build_own_ways(search, visit, &barred);
    visit->shared_ways = chunk_graph_ways(field->graph, field_profile(field), chunk);
    return visit->shared_ways && pay_for_ways(search, chunk, visit->shared_ways);
}

static void forget_ways(struct search *search) {
    search->epoch++;
    search->arena.count = 0;
}

// Valid until the next call. Null when out of memory.
static const struct chunk_ways *ways_of(struct search *search, int index) {
    if (search->out_of_memory)
        return NULL;
    struct visit *visit = &search->visits.items[index];
    if (visit->epoch != search->epoch && !read_ways(search, visit)) {
        search->out_of_memory = true;
        return NULL;
    }
    return visit->shared_ways ? visit->shared_ways : (const void *)(search->arena.items + visit->own_ways);
}

// The visits that hold the portals of each side of a chunk.
struct owners {
    int of_side[SIDE_COUNT];
};

// Those of sides without portals are not looked up.
static struct owners owners_round(struct search *search, int index, const struct chunk_ways *ways) {
    int column = search->visits.items[index].column, row = search->visits.items[index].row;
    struct owners owners = {{index, index, index, index}};
    if (ways->first_of_side[SIDE_RIGHT] < ways->first_of_side[SIDE_TOP])
        owners.of_side[SIDE_RIGHT] = search_visit(search, column + 1, row);
    if (ways->first_of_side[SIDE_BOTTOM] < ways->portal_count)
        owners.of_side[SIDE_BOTTOM] = search_visit(search, column, row + 1);
    return owners;
}

// How far along its side a portal lies.
static int place_of(struct portal portal) {
    return portal.side >= SIDE_TOP ? portal.cell % CHUNK_SIDE : portal.cell / CHUNK_SIDE;
}

// The portal of a side that is nearest to a place, or NO_PORTAL. It is at that very place unless the chunk
// changed during a pause.
static int portal_near(const struct chunk_ways *ways, enum side side, int place) {
    int nearest = NO_PORTAL, least = CHUNK_SIDE;
    for (int i = ways->first_of_side[side];
         least > 0 && i < ways->portal_count && ways->portals[i].side == side; i++) {
        int apart = abs(place_of(ways->portals[i]) - place);
        nearest = apart < least ? i : nearest;
        least = min_int(least, apart);
    }
    return nearest;
}

// A chunk to the right or below holds the portal, and its visit has fetched its ways.
static void fetch_beyond(const struct search *search, const struct visit *visit, enum side side) {
    int chunk = chunk_of_visit(search, visit) - (side == SIDE_LEFT ? 1 : search->field->terrain->chunks_wide);
    if (search->visit_of_chunk[chunk] == 0)
        chunk_graph_fetch_ways(search->field->graph, field_profile(search->field), chunk);
}

static void improve(struct search *search, int name, struct portal portal, struct portal_state state) {
    struct visit *visit = &search->visits.items[name / VISIT_PORTALS];
    int local = name % VISIT_PORTALS;
    bool owned = portal.side == SIDE_LEFT || portal.side == SIDE_TOP;
    visit->portals[local] = state;
    visit->places[local] = (uint8_t)place_of(portal);
    visit->from_inside = (uint16_t)((visit->from_inside & ~(1u << local)) | (unsigned)owned << local);
    if (owned)
        fetch_beyond(search, visit, portal.side);
    float estimate = aims_estimate(search, name, state.cost);
    if (!heap_push(search->field->terrain->memory, &search->open, heap_entry(estimate, (uint32_t)name)))
        search->out_of_memory = true;
}

// Offers a portal a way to the goal through the chunk whose portal it is.
static inline void relax(struct search *search, const struct owners *owners, struct portal portal,
                         struct portal_state state) {
    int owner = owners->of_side[portal.side], local = portal.side / SIDE_TOP * SIDE_PORTALS + portal.rank;
    const struct visit *visit = &search->visits.items[owner];
    if ((state.cost < visit->portals[local].cost) & ~(visit->closed >> local))
        improve(search, owner * VISIT_PORTALS + local, portal, state);
}

// Asks for one route for all the wanted nodes of a piece, from the one in the middle of their list.
static void serve_piece(struct search *search, int index, const struct chunk_ways *ways, int piece,
                        int portal) {
    struct visit *visit = &search->visits.items[index];
    uint8_t cells[CHUNK_CELLS], labels[CHUNK_CELLS];
    label_pieces(&ways->nodes, labels);
    int count = 0;
    for (int cell = node_set_next(&visit->wanted, 0); cell < CHUNK_CELLS;
         cell = node_set_next(&visit->wanted, cell + 1)) {
        if (node_set_has(&ways->nodes, cell) && labels[cell] == piece) {
            cells[count++] = (uint8_t)cell;
            node_set_remove(&visit->wanted, cell);
        }
    }
    if (count == 0)
        return;
    visit->is_wanted = !node_set_is_empty(&visit->wanted);
    search->wanted_count -= !visit->is_wanted;
    routes_ask(search, field_node_position(search->field, visit->column, visit->row, cells[count / 2]),
               portal);
}

static void cross_chunk(struct search *search, int index, const struct chunk_ways *ways, int entry, int name,
                        float cost) {
    const struct flow_traffic *traffic =
        traffic_in(search, chunk_of_visit(search, &search->visits.items[index]));
    const float *costs = ways->costs + entry * ways->portal_count;
    struct portal first = ways->portals[entry];
    struct owners owners = owners_round(search, index, ways);
    for (int i = 0; i < ways->portal_count && !search->out_of_memory; i++) {
        float crossing = costs[i];
        if (traffic && crossing < FLOW_FAR) {
            throng_vec2 walk = vec_sub(portal_offset(first), portal_offset(ways->portals[i]));
            crossing *= traffic_factor(search, traffic, vec_unit_or(walk, vec(0.0f, 0.0f)));
        }
        relax(search, &owners, ways->portals[i], (struct portal_state){cost + crossing, name});
    }
}

// Goes on into the chunk on the far side from the one through which the portal was reached.
static void expand(struct search *search, int name) {
    int index = name / VISIT_PORTALS, local = name % VISIT_PORTALS;
    struct visit *owner = &search->visits.items[index];
    if (owner->closed >> local & 1)
        return;
    owner->closed |= (uint16_t)(1u << local);
    search->effort++;
    float cost = owner->portals[local].cost;
    int place = owner->places[local];
    enum side side = local < SIDE_PORTALS ? SIDE_LEFT : SIDE_TOP;
    if (owner->from_inside >> local & 1) {
        index = search_visit(search, owner->column + side_step_x(side), owner->row + side_step_y(side));
        side = facing_side(side);
    }
    const struct chunk_ways *ways = ways_of(search, index);
    int entry = ways ? portal_near(ways, side, place) : NO_PORTAL;
    if (entry == NO_PORTAL)
        return;
    if (search->visits.items[index].is_wanted)
        serve_piece(search, index, ways, ways->portals[entry].piece, name);
    cross_chunk(search, index, ways, entry, name, cost);
}

static bool is_goal_region(const struct search *search, int region) {
    for (int i = 0; i < search->goal_regions.count; i++)
        if (search->goal_regions.items[i] == region)
            return true;
    return false;
}

static int region_of_cell(const struct search *search, int column, int row, int cell) {
    return region_of_node(search->field->terrain, search->field->key.size_class,
                          column * CHUNK_SIDE + cell % CHUNK_SIDE, row * CHUNK_SIDE + cell / CHUNK_SIDE);
}

static void seed_piece(struct search *search, int index, const struct chunk_ways *ways, int root, int piece) {
    int column = search->visits.items[index].column, row = search->visits.items[index].row;
    int region = region_of_cell(search, column, row, root);
    if (!is_goal_region(search, region) &&
        !array_push(search->field->terrain->memory, &search->goal_regions, region))
        search->out_of_memory = true;
    if (search->visits.items[index].is_wanted)
        serve_piece(search, index, ways, piece, NO_PORTAL);
    struct owners owners = owners_round(search, index, ways);
    for (int i = 0; i < ways->portal_count && !search->out_of_memory; i++) {
        throng_vec2 place =
            vec_add(field_node_position(search->field, column, row, 0), portal_offset(ways->portals[i]));
        if (ways->portals[i].piece == piece)
            relax(search, &owners, ways->portals[i],
                  (struct portal_state){vec_distance(place, goals_nearest_point(search->field, place)),
                                        NO_PORTAL});
    }
}

static void seed_chunk(struct search *search, int column, int row) {
    int index = search_visit(search, column, row);
    const struct chunk_ways *ways = ways_of(search, index);
    if (!ways || search->visits.items[index].is_seeded)
        return;
    search->visits.items[index].is_seeded = true;
    search->effort += EFFORT_OF_SEEDING;
    float values[CHUNK_CELLS];
    for (int cell = 0; cell < CHUNK_CELLS; cell++)
        values[cell] = FLOW_FAR;
    goals_seed(search->field, column, row, false, values, CHUNK_SIDE);
    uint8_t labels[CHUNK_CELLS];
    label_pieces(&ways->nodes, labels);
    bool seeded[MAX_PIECES] = {false};
    for (int cell = 0; cell < CHUNK_CELLS; cell++) {
        if (values[cell] < FLOW_FAR && node_set_has(&ways->nodes, cell) && !seeded[labels[cell]]) {
            seeded[labels[cell]] = true;
            seed_piece(search, index, ways, cell, labels[cell]);
        }
    }
}

static void seed_goal(struct search *search, throng_area goal) {
    const struct terrain *terrain = search->field->terrain;
    throng_area near = area_grow(goal, goals_touching_distance(search->field));
    throng_vec2 corner = vec_sub(vec(near.x, near.y), node_position(search->field->key.size_class, 0, 0));
    int right = min_int(floor_to_int((corner.x + near.width) / CHUNK_SIDE), terrain->chunks_wide - 1);
    int bottom = min_int(floor_to_int((corner.y + near.height) / CHUNK_SIDE), terrain->chunks_high - 1);
    for (int row = max_int(floor_to_int(corner.y / CHUNK_SIDE), 0); row <= bottom; row++)
        for (int column = max_int(floor_to_int(corner.x / CHUNK_SIDE), 0); column <= right; column++)
            seed_chunk(search, column, row);
}

// A unit may overlap the cell of a blocker that it stands beside. Gives whether any node is left.
static bool step_off_blockers(struct node_set *wanted, const struct node_set *nodes) {
    struct node_set moved;
    unsigned barred[CHUNK_SIDE + 2] = {0};
    for (int y = 0; y < CHUNK_SIDE; y++)
        barred[y + 1] = (unsigned)(wanted->rows[y] & ~nodes->rows[y]);
    for (int y = 0; y < CHUNK_SIDE; y++)
        moved.rows[y] = (uint16_t)((wanted->rows[y] | barred[y] | barred[y + 2] | barred[y + 1] << 1 |
                                    barred[y + 1] >> 1) &
                                   nodes->rows[y]);
    if (node_set_is_empty(&moved))
        return false;
    *wanted = moved;
    return true;
}

// Only a start among blockers needs its ways now. The rest are measured when the search comes, within its
// budget.
static void want_starts(struct search *search) {
    search->wanted_count = 0;
    for (int index = 0; index < search->visits.count; index++) {
        struct visit *visit = &search->visits.items[index];
        if (!visit->is_start || node_set_is_empty(&visit->wanted))
            continue;
        const struct chunk_ways *ways =
            is_barred(search, visit, &(struct node_window){{0}}) ? ways_of(search, index) : NULL;
        visit->is_wanted = !ways || step_off_blockers(&visit->wanted, &ways->nodes);
        search->wanted_count += visit->is_wanted;
    }
}

// The regions tell at once which starts no search could reach.
static void drop_stranded_starts(struct search *search) {
    for (int index = 0; index < search->visits.count; index++) {
        struct visit *visit = &search->visits.items[index];
        if (!visit->is_start)
            continue;
        for (int cell = node_set_next(&visit->wanted, 0); cell < CHUNK_CELLS;
             cell = node_set_next(&visit->wanted, cell + 1)) {
            if (!is_goal_region(search, region_of_cell(search, visit->column, visit->row, cell))) {
                node_set_remove(&visit->wanted, cell);
                search->field->stranded = true;
            }
        }
        if (visit->is_wanted && node_set_is_empty(&visit->wanted)) {
            visit->is_wanted = false;
            search->wanted_count--;
        }
    }
}

static void begin_pass(struct search *search, bool heeds_blockers) {
    search->heeds_blockers = heeds_blockers;
    search->open.count = search->goal_regions.count = search->aims = 0;
    search->aim = search->starts;
    forget_ways(search);
    for (int index = 0; index < search->visits.count; index++)
        forget_routes(&search->visits.items[index]);
    want_starts(search);
    for (int goal = 0; goal < search->field->goals.count; goal++)
        seed_goal(search, search->field->goals.items[goal]);
    drop_stranded_starts(search);
    aims_review(search);
}

// Gives whether the pass is over.
static bool run_pass(struct search *search) {
    while (search->unlaid.count > 0 || (search->wanted_count > 0 && search->open.count > 0)) {
        if (!search_may_go_on(search))
            return false;
        if (search->unlaid.count > 0) {
            routes_lay_next(search);
            aims_review(search);
        } else {
            expand(search, (int)heap_item(heap_pop(&search->open)));
        }
    }
    return !search->out_of_memory;
}

// Any route from deep inside a crowd on open ground leaves by a chunk at its edge, which has its own.
static bool is_deep_in_crowd(const struct search *search, const struct tile *tile) {
    const struct field *field = search->field;
    for (int i = 0; i < 9; i++) {
        const struct tile *other = field_tile_or_null(field, tile->column + i % 3 - 1, tile->row + i / 3 - 1);
        if (!other || !other->fresh)
            return false;
    }
    throng_rect rect = terrain_chunk_rect(field->terrain, tile_chunk(field, tile));
    int margin = CHUNK_SIDE + field->key.size_class - 1;
    return !tile->near_goal && !(terrain_contents_near(field->terrain, rect, margin) & CHUNK_HAS_WALL) &&
           !blockers_within(&search->flow->blockers, field->terrain, field->key.team,
                            terrain_chunks_near(field->terrain, rect, margin));
}

static void add_start(struct search *search, const struct tile *tile) {
    int index = search_visit(search, tile->column, tile->row);
    if (index < 0)
        return;
    throng_area area = area_of_nodes(search->field, tile->column, tile->row, tile_asked(search->field, tile));
    search->starts = index == 0 ? area : area_round_both(search->starts, area);
    struct visit *visit = &search->visits.items[index];
    visit->is_start = true;
    visit->wanted =
        is_deep_in_crowd(search, tile) ? (struct node_set){{0}} : *tile_asked(search->field, tile);
}

static bool has_starts_left(const struct search *search) {
    for (int index = 0; index < search->visits.count; index++)
        if (search->visits.items[index].is_start && !node_set_is_empty(&search->visits.items[index].wanted))
            return true;
    return false;
}

// A start that was built over during a pause would be looked for all over the map.
void search_resume(struct search *search) {
    const struct field *field = search->field;
    for (int index = 0; index < search->visits.count && search->visits.items[index].is_start; index++) {
        struct visit *visit = &search->visits.items[index];
        if (!visit->is_wanted)
            continue;
        struct node_set nodes =
            nodes_of_chunk(field->terrain, field->key.size_class, chunk_of_visit(search, visit));
        for (int y = 0; y < CHUNK_SIDE; y++)
            visit->wanted.rows[y] &= nodes.rows[y];
        visit->is_wanted = !node_set_is_empty(&visit->wanted);
        search->wanted_count -= !visit->is_wanted;
    }
    aims_review(search);
}

void search_take_turn(struct search *search, const struct flow *flow, const struct flow_work *work,
                      int64_t most_effort) {
    search->flow = flow;
    search->work = work;
    search->effort = search->measured.count = 0;
    search->most_effort = most_effort;
    search->out_of_memory = false;
    search->turns = min_int(search->turns + 1, PATIENT_TURNS);
    forget_ways(search);
}

void search_begin(struct search *search, struct field *field) {
    search->field = field;
    for (int index = 0; index < search->visits.count; index++)
        search->visit_of_chunk[chunk_of_visit(search, &search->visits.items[index])] = 0;
    search->visits.count = search->unlaid.count = 0;
    search->starts = field->starts;
    search->turns = 1;
    for (int i = 0; i < field->tiles.count; i++)
        if (field->tiles.items[i]->fresh)
            add_start(search, field->tiles.items[i]);
    begin_pass(search, true);
}

bool search_run(struct search *search) {
    while (run_pass(search)) {
        if (!search->heeds_blockers || !has_starts_left(search))
            return true;
        begin_pass(search, false);
    }
    return false;
}
