#include "crowd/slots.h"

#include "base/sort.h"
#include "crowd/tuning.h"
#include "crowd/walls.h"
#include "terrain/regions.h"
#include "terrain/sight.h"

static const float ROW_HEIGHT = 0.8660254f; // of a hexagonal grid, in spacings

// Steps to eight neighbours are at most this much longer than a straight line. Taking that off, and
// never going below the straight line, makes the group round in the open instead of an octagon.
static const float OCTAGON_EXCESS = 1.083f;

void slots_destroy(struct slots *slots, struct memory *memory) {
    array_free(memory, &slots->all);
    array_free(memory, &slots->tree);
}

void slots_clear(struct slots *slots, struct memory *memory) {
    array_shed(memory, &slots->all, MOST_SLOTS_KEPT);
    array_shed(memory, &slots->tree, MOST_SLOTS_KEPT);
    slots->all.count = slots->tree.count = 0;
    slots->extent = 0.0f;
}

float slots_open_radius(float radius, int count) {
    return 2.0f * radius * SLOT_SPACING * sqrtf((float)count * ROW_HEIGHT / PI);
}

static int leaves_for(int slot_count) {
    int leaves = 1;
    while (leaves * LEAF_SLOTS < slot_count)
        leaves *= 2;
    return leaves;
}

static const struct slot_branch NO_VACANCY = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static struct slot_branch merged(struct slot_branch a, struct slot_branch b) {
    return (struct slot_branch){{min_float(a.low.x, b.low.x), min_float(a.low.y, b.low.y)},
                                {max_float(a.high.x, b.high.x), max_float(a.high.y, b.high.y)}};
}

static struct slot_branch leaf_bounds(const struct slots *slots, int leaf) {
    struct slot_branch bounds = NO_VACANCY;
    for (int i = leaf * LEAF_SLOTS, end = min_int(i + LEAF_SLOTS, slots->all.count); i < end; i++)
        if (slots->all.items[i].owner == NOBODY)
            bounds =
                merged(bounds, (struct slot_branch){slots->all.items[i].place, slots->all.items[i].place});
    return bounds;
}

static struct slot_branch children_bounds(const struct slots *slots, int index) {
    return merged(slots->tree.items[2 * (size_t)index], slots->tree.items[2 * index + 1]);
}

// The root is branch 1, and the children of branch i are 2i and 2i + 1. The tree must have room.
static void build_tree(struct slots *slots) {
    int leaves = leaves_for(slots->all.count);
    slots->tree.count = 2 * leaves;
    for (int i = slots->tree.count - 1; i >= 1; i--)
        slots->tree.items[i] = i >= leaves ? leaf_bounds(slots, i - leaves) : children_bounds(slots, i);
}

static void refit_above(struct slots *slots, int slot) {
    struct slot_branch bounds = leaf_bounds(slots, slot / LEAF_SLOTS), *tree = slots->tree.items;
    for (int i = slots->tree.count / 2 + slot / LEAF_SLOTS;
         !vec_equal(tree[i].low, bounds.low) || !vec_equal(tree[i].high, bounds.high); i /= 2) {
        tree[i] = bounds;
        if (i == 1)
            break;
        bounds = children_bounds(slots, i / 2);
    }
}

bool slots_add(struct slots *slots, struct memory *memory, throng_vec2 place, throng_vec2 goal) {
    int slot = slots->all.count, leaves = leaves_for(slot + 1);
    if (!array_reserve(memory, &slots->tree, 2 * leaves) ||
        !array_push(memory, &slots->all, (struct slot){place, NOBODY}))
        return false;
    slots->extent = max_float(slots->extent, vec_distance(place, goal));
    if (slots->tree.count != 2 * leaves)
        build_tree(slots);
    else
        refit_above(slots, slot);
    return true;
}

void slots_set_owner(struct slots *slots, int slot, int owner) {
    bool changes = (owner == NOBODY) != (slots->all.items[slot].owner == NOBODY);
    slots->all.items[slot].owner = owner;
    if (changes)
        refit_above(slots, slot);
}

struct search {
    const struct slots *slots;
    throng_vec2 position, heading; // with no heading, the nearest is the best
    float slack;                   // by how much the best may be missed
    float best_score;
    int best;
};

static inline float score_bound(const struct search *search, throng_vec2 low, throng_vec2 high) {
    throng_vec2 half = vec_scale(vec_sub(high, low), 0.5f),
                offset = vec_sub(vec_add(low, half), search->position);
    if (vec_equal(search->heading, vec(0.0f, 0.0f)))
        return -square(max_float(fabsf(offset.x) - half.x, 0.0f)) -
               square(max_float(fabsf(offset.y) - half.y, 0.0f));
    throng_vec2 along = vec(fabsf(search->heading.x), fabsf(search->heading.y));
    float aside =
        max_float(fabsf(vec_cross(search->heading, offset)) - vec_dot(half, vec(along.y, along.x)), 0.0f);
    return vec_dot(offset, search->heading) + vec_dot(half, along) - SIDESTEP_COST * aside;
}

static inline float branch_bound(const struct search *search, int index) {
    const struct slot_branch *branch = &search->slots->tree.items[index];
    return branch->low.x <= branch->high.x ? score_bound(search, branch->low, branch->high) : -INFINITY;
}

static void search_leaf(struct search *search, int leaf) {
    const struct slots *slots = search->slots;
    for (int i = leaf * LEAF_SLOTS, end = min_int(i + LEAF_SLOTS, slots->all.count); i < end; i++) {
        struct slot slot = slots->all.items[i];
        float score = slot.owner == NOBODY ? score_bound(search, slot.place, slot.place) : -INFINITY;
        if (score > search->best_score) {
            search->best_score = score;
            search->best = i;
        }
    }
}

static void search_branch(struct search *search, int index) {
    int leaves = search->slots->tree.count / 2;
    if (index >= leaves) {
        search_leaf(search, index - leaves);
        return;
    }
    float bounds[] = {branch_bound(search, 2 * index), branch_bound(search, 2 * index + 1)};
    for (int i = 0, child = bounds[1] > bounds[0]; i < 2; i++, child = !child)
        if (bounds[child] > search->best_score + search->slack)
            search_branch(search, 2 * index + child);
}

static int find_best(const struct slots *slots, throng_vec2 position, throng_vec2 heading, float slack) {
    struct search search = {slots, position, heading, slack, -INFINITY, NOBODY};
    if (slots->all.count > 0)
        search_branch(&search, 1);
    return search.best;
}

int slots_find_furthest(const struct slots *slots, throng_vec2 position, throng_vec2 heading) {
    return find_best(slots, position, heading, SLOT_SLACK * slots->extent);
}

int slots_find_nearest(const struct slots *slots, throng_vec2 point) {
    return find_best(slots, point, vec(0.0f, 0.0f), 0.0f);
}

struct laying {
    const struct terrain *terrain;
    const struct slot_plan *plan;
    struct layout *layout;
    int size_class;
    float spacing;   // of the grid of candidates
    float clearance; // the radius that a new slot must have to itself
    float outskirts; // cells from the goal
    int missing;
    float extent;
};

static bool is_standing_room(const void *context, int x, int y) {
    const struct laying *laying = context;
    return laying->plan->flying || terrain_has_node(laying->terrain, laying->size_class, x, y);
}

// Leaning to one side must not take a slot far outside the disc that all the groups would fill together.
static float remoteness(const struct laying *laying, throng_vec2 offset) {
    return vec_distance(offset, laying->plan->lean) +
           OUTLYING_COST * max_float(vec_length(offset) - laying->outskirts, 0.0f);
}

// Offers the grid's points that are nearer to this node than to any other.
static void offer_spots(struct laying *laying, struct flood_cell cell) {
    struct layout *layout = laying->layout;
    throng_vec2 goal = laying->plan->goal, node = node_position(laying->size_class, cell.x, cell.y);
    throng_vec2 corner = vec_sub(vec_sub(node, vec(0.5f, 0.5f)), goal);
    float spacing = laying->spacing, row_height = spacing * ROW_HEIGHT;
    const float half_diagonal = 0.71f;
    if (spacing < half_diagonal && discs_overlap(layout, node, -half_diagonal))
        return; // wholly inside a disc
    float detour = max_float(cell.walk / OCTAGON_EXCESS - vec_distance(node, goal) - 1.0f, 0.0f);
    for (int row = ceil_to_int(corner.y / row_height); row < ceil_to_int((corner.y + 1.0f) / row_height);
         row++) {
        float indent = row % 2 ? 0.5f : 0.0f;
        for (int i = ceil_to_int(corner.x / spacing - indent);
             i < ceil_to_int((corner.x + 1.0f) / spacing - indent); i++) {
            throng_vec2 offset = vec(((float)i + indent) * spacing, (float)row * row_height);
            uint64_t entry = heap_entry(remoteness(laying, offset) + detour, (uint32_t)layout->spots.count);
            layout->failed |= !array_push(layout->memory, &layout->spots, vec_add(goal, offset)) ||
                              !heap_push(layout->memory, &layout->spot_order, entry);
        }
    }
}

// A slot becomes a disc of the layout.
static void try_spot(struct laying *laying, throng_vec2 spot, float distance) {
    float radius = laying->plan->radius;
    if (!laying->plan->flying && terrain_least_clearance(laying->terrain, spot) < radius &&
        !walls_push_out(laying->terrain, &spot, radius))
        return;
    if (discs_overlap(laying->layout, spot, laying->clearance))
        return;
    discs_add(laying->layout, spot, radius);
    laying->extent = max_float(laying->extent, distance + vec_length(laying->plan->lean));
    laying->missing--;
}

static void try_posts(struct laying *laying) {
    const struct slot_plan *plan = laying->plan;
    for (const throng_vec2 *post = plan->posts; post < plan->posts + plan->post_count && laying->missing > 0;
         post++) {
        if (discs_overlap(laying->layout, *post, POST_CLEARANCE * plan->radius))
            continue;
        discs_add(laying->layout, *post, plan->radius);
        laying->extent = max_float(laying->extent, vec_distance(*post, plan->goal));
        laying->missing--;
    }
}

static void try_spots_within(struct laying *laying, float distance) {
    struct layout *layout = laying->layout;
    while (laying->missing > 0 && layout->spot_order.count > 0 &&
           heap_priority(layout->spot_order.items[0]) <= distance) {
        uint64_t entry = heap_pop(&layout->spot_order);
        try_spot(laying, layout->spots.items[heap_item(entry)], heap_priority(entry));
    }
}

static void flood_for_slots(struct laying *laying, int x, int y) {
    struct flood_cell cell;
    struct layout *layout = laying->layout;
    layout->spots.count = layout->spot_order.count = 0;
    flood_begin(&layout->flood, laying->terrain, is_standing_room, laying);
    flood_add_source(&layout->flood, y * laying->terrain->width + x);
    // The goal itself comes first, though it may lie a little off the lattice.
    try_spot(laying, laying->plan->goal, 0.0f);
    while (laying->missing > 0 && !layout->failed && flood_next(&layout->flood, &cell)) {
        try_spots_within(laying, cell.walk / OCTAGON_EXCESS - 2.0f - vec_length(laying->plan->lean));
        offer_spots(laying, cell);
    }
    layout->failed |= layout->flood.failed;
    try_spots_within(laying, INFINITY);
}

static uint64_t rank_on_curve(throng_vec2 place) {
    const float steps = 8.0f;
    return z_order((int)(place.x * steps), (int)(place.y * steps));
}

// The layout's discs from `first` on are the slots: those with owners, in their old order, then the new.
static bool adopt_discs(struct slots *slots, struct layout *layout, int first) {
    int count = layout->discs.count - first, owned = 0;
    struct heap *order = &layout->spot_order;
    if (!array_reserve(layout->memory, order, count) || !array_reserve(layout->memory, &slots->all, count) ||
        !array_reserve(layout->memory, &slots->tree, 2 * leaves_for(count)))
        return false;
    struct disc *discs = layout->discs.items;
    for (int i = 0; i < slots->all.count; i++)
        if (slots->all.items[i].owner != NOBODY)
            discs[first + owned++].next = slots->all.items[i].owner;
    for (int i = 0; i < count; i++)
        order->items[i] = rank_on_curve(discs[first + i].centre) << 32 | (uint32_t)i;
    sort_u64(order->items, count);
    for (int i = 0; i < count; i++) {
        int source = (int)heap_item(order->items[i]);
        slots->all.items[i] =
            (struct slot){discs[first + source].centre, source < owned ? discs[first + source].next : NOBODY};
    }
    slots->all.count = count;
    build_tree(slots);
    return true;
}

bool slots_lay(struct slots *slots, struct layout *layout, const struct terrain *terrain,
               const struct slot_plan *plan) {
    int first = layout->discs.count;
    for (int i = 0; i < slots->all.count; i++)
        if (slots->all.items[i].owner != NOBODY)
            discs_add(layout, slots->all.items[i].place, plan->radius);
    int owned = layout->discs.count - first;
    struct laying laying = {terrain, plan, layout, plan->flying ? 1 : size_class_of(plan->radius),
                            .missing = plan->count - owned};
    bool leans = !vec_equal(plan->lean, vec(0.0f, 0.0f));
    laying.spacing = 2.0f * plan->radius * SLOT_SPACING / (leans ? SNUG_DIVISIONS : 1.0f);
    laying.clearance = plan->radius * (leans ? SNUG_CLEARANCE : 1.0f);
    laying.outskirts = leans ? OUTSKIRTS * vec_length(vec(vec_length(plan->lean),
                                                          slots_open_radius(plan->radius, plan->count)))
                             : INFINITY;
    discs_index(layout, laying.clearance, max_int(laying.missing, 0));
    if (plan->post_count > 0)
        try_posts(&laying);
    int cell = terrain_cell_at(terrain, plan->goal), x = cell % terrain->width, y = cell / terrain->width;
    if (!layout->failed && laying.missing > 0 &&
        (plan->flying || node_near(terrain, laying.size_class, plan->goal, &x, &y)))
        flood_for_slots(&laying, x, y);
    if (layout->failed || !adopt_discs(slots, layout, first))
        return false;
    slots->extent = max_float(owned > 0 ? slots->extent : 0.0f, laying.extent);
    return true;
}

void slots_archive(struct slots *slots, struct memory *memory, struct archive *archive) {
    archive_float(archive, &slots->extent, 0.0f, 1e9f);
    archive_length(archive, memory, &slots->all, sizeof(throng_vec2));
    for (int i = 0; i < slots->all.count; i++) {
        archive_point(archive, &slots->all.items[i].place);
        if (archive->reading)
            slots->all.items[i].owner = NOBODY;
    }
    if (archive->reading && slots->all.count > 0 &&
        archive_allocated(archive, array_reserve(memory, &slots->tree, 2 * leaves_for(slots->all.count))))
        build_tree(slots);
}
