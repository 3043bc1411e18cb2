#include "combat/front_search.h"

#include "combat/tuning.h"

// The first four are straight, and each diagonal lies between the straight one four before it and the next.
enum direction {
    EAST,
    SOUTH,
    WEST,
    NORTH,
    DIRECTIONS = 8,
    AT_GOAL = DIRECTIONS,
};

enum {
    DIAGONAL_STEPS = 7,
    BUCKETS = 128, // more than the dearest step, so that they can be used in a ring
    WANTED = 0x80, // in a cell's weight
    LEFT_SAMPLES = 0x1111,
    TOP_SAMPLES = 0xf,
    MOST_CELLS_TO_BEND = 16,
};

_Static_assert(DIAGONAL_STEPS *MOST_FRONT_WEIGHT < BUCKETS, "a step must not wrap round the ring");

static void list_offsets(const struct front *front, int offsets[DIRECTIONS]) {
    int wide = front_window(front).width;
    const int all[DIRECTIONS] = {1, wide, -1, -wide, wide + 1, wide - 1, -wide - 1, -wide + 1};
    memcpy(offsets, all, sizeof all);
}

static int opposite(int direction) {
    return direction ^ 2;
}

// Two cells are joined where free samples face each other. A diagonal needs both ways round its corner.
static void find_exits(struct front *front) {
    int wide = front_window(front).width, count = front_cell_count(front);
    const uint16_t *restrict free = front->free;
    uint8_t *restrict straight = front->ways, *restrict exits = front->exits;
    memset(straight, 0, (size_t)count);
    memset(exits, 0, (size_t)count);
    for (int cell = wide; cell < count - wide; cell++)
        straight[cell] = (uint8_t)(((free[cell] >> 3 & free[cell + 1] & LEFT_SAMPLES) != 0) << EAST |
                                   ((free[cell] >> 12 & free[cell + wide] & TOP_SAMPLES) != 0) << SOUTH |
                                   ((free[cell - 1] >> 3 & free[cell] & LEFT_SAMPLES) != 0) << WEST |
                                   ((free[cell - wide] >> 12 & free[cell] & TOP_SAMPLES) != 0) << NORTH);
    for (int cell = wide; cell < count - wide; cell++) {
        int own = straight[cell];
        int next_is_open = (straight[cell + 1] >> SOUTH & 1) | (straight[cell + wide] >> WEST & 1) << 1 |
                           (straight[cell - 1] >> NORTH & 1) << 2 | (straight[cell - wide] >> EAST & 1) << 3;
        int first_is_open = (straight[cell + wide] >> EAST & 1) | (straight[cell - 1] >> SOUTH & 1) << 1 |
                            (straight[cell - wide] >> WEST & 1) << 2 | (straight[cell + 1] >> NORTH & 1) << 3;
        exits[cell] = (uint8_t)(own | (own & (own >> 1 | own << 3) & next_is_open & first_is_open) << 4);
    }
}

// Dial's queue: a doubly linked list of cells for each value.
struct queue {
    struct front *front;
    int32_t first[BUCKETS];
    int count;
};

static void enqueue(struct queue *queue, int cell, int value) {
    struct front *front = queue->front;
    int32_t *first = &queue->first[(unsigned)value % BUCKETS];
    front->values[cell] = (uint16_t)value;
    front->before[cell] = NONE;
    front->after[cell] = *first;
    if (*first != NONE)
        front->before[*first] = cell;
    *first = cell;
    queue->count++;
}

static void dequeue(struct queue *queue, int cell) {
    struct front *front = queue->front;
    int32_t before = front->before[cell], after = front->after[cell];
    *(before == NONE ? &queue->first[front->values[cell] % BUCKETS] : &front->after[before]) = after;
    if (after != NONE)
        front->before[after] = before;
    queue->count--;
}

// Goals amid goals have nobody to tell.
static void seed(struct queue *queue) {
    struct front *front = queue->front;
    int wide = front_window(front).width, count = front_cell_count(front);
    for (int cell = 0; cell < count; cell++)
        front->values[cell] = front->goals[cell] ? 0 : UNREACHED;
    const uint16_t *restrict goals = front->goals;
    uint8_t *restrict rim = front->ways;
    memset(rim, 0, (size_t)count);
    for (int cell = wide; cell < count - wide; cell++)
        rim[cell] = (goals[cell] != 0) & ((goals[cell - 1] == 0) | (goals[cell + 1] == 0) |
                                          (goals[cell - wide] == 0) | (goals[cell + wide] == 0));
    for (int cell = wide; cell < count - wide; cell++)
        if (rim[cell])
            enqueue(queue, cell, 0);
    memset(rim, AT_GOAL, (size_t)count);
}

static int step_cost(int weight, int direction) {
    return weight * (direction > NORTH ? DIAGONAL_STEPS : FRONT_STEPS);
}

// Which neighbours gain is hard to foresee, so all eight are tried without a branch.
static void relax_round(struct queue *queue, int cell, const int offsets[DIRECTIONS]) {
    struct front *front = queue->front;
    int value = front->values[cell], weight = front->weights[cell] & ~WANTED;
    if (front->exits[cell] == 0)
        return;
    unsigned gaining = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        gaining |= (unsigned)(value + step_cost(weight, direction) < front->values[cell + offsets[direction]])
                   << direction;
    for (gaining &= front->exits[cell]; gaining != 0; gaining &= gaining - 1) {
        int direction = lowest_bit(gaining), next = cell + offsets[direction];
        if (front->values[next] != UNREACHED)
            dequeue(queue, next);
        enqueue(queue, next, value + step_cost(weight, direction));
        front->ways[next] = (uint8_t)opposite(direction);
    }
}

// A body that is wedged in may have no free sample in its own cell.
static int cell_of_body(const struct front *front, throng_vec2 position) {
    int cell = front_cell_at(front, position);
    if (front->exits[cell] || front->goals[cell])
        return cell;
    throng_vec2 off = vec_sub(position, front_cell_centre(front, cell));
    int across = cell + (off.x < 0.0f ? -1 : 1),
        down = cell + (off.y < 0.0f ? -1 : 1) * front_window(front).width;
    return front->exits[across] ? across : front->exits[down] ? down : cell;
}

void front_solve(struct front *front, const throng_vec2 *points, int count) {
    struct queue queue = {front, .count = 0};
    int offsets[DIRECTIONS], wanted = count == 0;
    list_offsets(front, offsets);
    memset(queue.first, 0xff, sizeof queue.first);
    find_exits(front);
    seed(&queue);
    for (int i = 0; i < count; i++) {
        int cell = cell_of_body(front, points[i]);
        if (front->values[cell] == 0 || !front->exits[cell] || front->weights[cell] & WANTED)
            continue;
        front->weights[cell] |= WANTED;
        wanted++;
    }
    for (int value = 0; wanted > 0 && queue.count > 0; value++)
        for (int cell; (cell = queue.first[(unsigned)value % BUCKETS]) != NONE;) {
            dequeue(&queue, cell);
            wanted -= front->weights[cell] >= WANTED;
            relax_round(&queue, cell, offsets);
        }
}

// Walks `*cell` on down the front, and gives the furthest point of that walk to which the way from `from` is
// straight.
static throng_vec2 next_bend(const struct front *front, throng_vec2 from, int *cell, int cells) {
    int offsets[DIRECTIONS], walk[MOST_CELLS_TO_BEND], count = 0;
    list_offsets(front, offsets);
    for (int at = *cell; count < min_int(cells, MOST_CELLS_TO_BEND) && front->ways[at] != AT_GOAL;)
        walk[count++] = at += offsets[front->ways[at]];
    for (; count > 0; count--) {
        *cell = walk[count - 1];
        throng_vec2 bend = front->goals[*cell] ? front_nearest_sample(front, *cell, front->goals[*cell], from)
                                               : front_nearest_sample(front, *cell, front->free[*cell],
                                                                      front_cell_centre(front, *cell));
        if (count == 1 || bitmap_is_clear(&front->blocked, from, bend))
            return bend;
    }
    return front_nearest_sample(front, *cell, front->goals[*cell], from);
}

bool front_trace(const struct front *front, throng_vec2 position, int cells, struct front_route *route) {
    int cell = cell_of_body(front, position);
    if (front->values[cell] == UNREACHED)
        return false;
    throng_vec2 first = next_bend(front, position, &cell, cells);
    *route = (struct front_route){
        {first, first}, 1, (float)front->values[cell] / FRONT_STEPS + vec_distance(position, first)};
    if (front->ways[cell] != AT_GOAL) {
        route->bends[0] = next_bend(front, first, &cell, cells);
        route->bend_count = 2;
    }
    return true;
}
