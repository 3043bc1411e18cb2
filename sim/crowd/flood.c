// Steps have only two lengths, so those of either are offered in the order in which they are due. Dijkstra's
// search then needs two queues and no heap.
#include "crowd/flood.h"

// An offer can be bettered only by a later one of a higher kind.
enum {
    UNSEEN,
    OFFERED_SLANTED,
    OFFERED_STRAIGHT,
    REACHED
};

enum {
    NEIGHBOURS = 8,
    FEWEST_DROPPED = 1024 // steps that have been taken; fewer are not worth moving the rest for
};

static const float SLANTED_STEP = 1.4142f;

bool is_free_cell(const void *terrain, int x, int y) {
    return !terrain_blocked(terrain, x, y);
}

void flood_destroy(struct flood *flood) {
    array_free(flood->memory, &flood->steps);
    marks_destroy(&flood->cells, flood->memory);
}

void flood_begin(struct flood *flood, const struct terrain *terrain, flood_filter *is_open,
                 const void *context) {
    flood->memory = terrain->memory;
    flood->width = terrain->width;
    flood->height = terrain->height;
    flood->is_open = is_open;
    flood->context = context;
    flood->steps.count = flood->next[0] = flood->next[1] = 0;
    flood->failed = !marks_wipe(&flood->cells, flood->memory, terrain->width * terrain->height);
}

// Only the front is kept, so a great flood stays in the cache.
static bool reserve_steps(struct flood *flood, int more) {
    int taken = min_int(flood->next[0], flood->next[1]);
    if (taken >= FEWEST_DROPPED && 2 * taken >= flood->steps.count) {
        flood->steps.count -= taken;
        memmove(flood->steps.items, flood->steps.items + taken,
                (size_t)flood->steps.count * sizeof *flood->steps.items);
        flood->next[0] -= taken;
        flood->next[1] -= taken;
    }
    flood->failed = flood->failed || !array_reserve(flood->memory, &flood->steps, flood->steps.count + more);
    return !flood->failed;
}

// Gives whether the cell is open.
static inline bool offer(struct flood *flood, struct flood_step from, int across, int down) {
    int x = from.x + across, y = from.y + down;
    if ((unsigned)x >= (unsigned)flood->width || (unsigned)y >= (unsigned)flood->height)
        return false;
    bool slanted = across != 0 && down != 0;
    int seen = mark_at(&flood->cells, y * flood->width + x),
        kind = slanted ? OFFERED_SLANTED : OFFERED_STRAIGHT;
    if (seen == UNSEEN && flood->is_open && !flood->is_open(flood->context, x, y))
        return false;
    if (seen < kind) {
        marks_set(&flood->cells, y * flood->width + x, kind);
        array_append(&flood->steps,
                     (struct flood_step){(uint16_t)x, (uint16_t)y,
                                         from.walk + (slanted ? SLANTED_STEP : 1.0f), from.source, slanted});
    }
    return true;
}

static void offer_neighbours(struct flood *flood, struct flood_step from) {
    bool up = offer(flood, from, 0, -1), left = offer(flood, from, -1, 0);
    bool right = offer(flood, from, 1, 0), down = offer(flood, from, 0, 1);
    if (up && left)
        offer(flood, from, -1, -1);
    if (up && right)
        offer(flood, from, 1, -1);
    if (down && left)
        offer(flood, from, -1, 1);
    if (down && right)
        offer(flood, from, 1, 1);
}

void flood_add_source(struct flood *flood, int cell) {
    if (!reserve_steps(flood, 1))
        return;
    marks_set(&flood->cells, cell, OFFERED_STRAIGHT);
    array_append(&flood->steps,
                 (struct flood_step){(uint16_t)(cell % flood->width), (uint16_t)(cell / flood->width), 0.0f,
                                     (unsigned)cell & INT32_MAX, false});
}

static int first_of_kind(struct flood *flood, bool slanted) {
    int next = flood->next[slanted];
    while (next < flood->steps.count && flood->steps.items[next].slanted != slanted)
        next++;
    return flood->next[slanted] = next;
}

// The shortest walk, and of equal ones the first that was offered. False if there is none.
static bool take_step(struct flood *flood, struct flood_step *step) {
    int straight = first_of_kind(flood, false), slanted = first_of_kind(flood, true);
    int first = min_int(straight, slanted), second = max_int(straight, slanted);
    if (first == flood->steps.count)
        return false;
    const struct flood_step *steps = flood->steps.items;
    *step = steps[second < flood->steps.count && steps[second].walk < steps[first].walk ? second : first];
    flood->next[step->slanted]++;
    return true;
}

bool flood_next(struct flood *flood, struct flood_cell *cell) {
    for (struct flood_step step; reserve_steps(flood, NEIGHBOURS) && take_step(flood, &step);) {
        if (flood_has_reached(flood, step.y * flood->width + step.x))
            continue;
        marks_set(&flood->cells, step.y * flood->width + step.x, REACHED);
        offer_neighbours(flood, step);
        *cell = (struct flood_cell){step.x, step.y, step.walk, step.source};
        return true;
    }
    return false;
}

bool flood_has_reached(const struct flood *flood, int cell) {
    return mark_at(&flood->cells, cell) == REACHED;
}
