#include "crowd/swerving.h"

#include "crowd/strips.h"
#include "crowd/tuning.h"

#include <stdlib.h>
#include <string.h>

enum {
    NO_PASSAGE = -1,
    MOST_PROBES = 16, // more than the look range takes
};

static const throng_vec2 SWERVE_TURNS[MAX_SWERVE + 1] = {
    {1.0f, 0.0f},           {0.961262f, 0.275637f}, {0.848048f, 0.529919f},
    {0.669131f, 0.743145f}, {0.438371f, 0.898794f},
};

throng_vec2 swerved(throng_vec2 heading, int swerve) {
    throng_vec2 turn = SWERVE_TURNS[abs(swerve)];
    return vec_rotate(heading, vec(turn.x, swerve < 0 ? -turn.y : turn.y));
}

void outlooks_clear(struct outlooks *outlooks) {
    memset(outlooks->squares, 0xff, sizeof outlooks->squares);
}

// One whose goal is within range looks for itself: a few cells then decide on which side of a crowd it must
// pass.
static bool see_alike(const struct lookout *a, const struct lookout *b) {
    return a->priority == b->priority && a->level == b->level && a->speed == b->speed &&
           vec_dot(a->heading, b->heading) > OUTLOOK_COSINE &&
           min_float(a->distance, b->distance) >= LOOK_RANGE;
}

struct outlook *outlooks_find(struct outlooks *outlooks, int32_t key, const struct lookout *lookout) {
    int column = (key & ((1 << KEY_X_BITS) - 1)) / (OUTLOOK_WIDTH * KEY_STEPS);
    int32_t square = strip_of_key(key) / 2 << KEY_X_BITS | column;
    unsigned index = ((unsigned)column + 67u * (unsigned)lookout->priority) % OUTLOOK_COUNT;
    struct outlook *outlook = &outlooks->items[index];
    if (outlooks->squares[index] != square || !see_alike(&outlook->lookout, lookout)) {
        outlooks->squares[index] = square;
        outlook->lookout = *lookout;
        outlook->known = 0;
    }
    return outlook;
}

static inline bool is_open(const struct terrain *terrain, const struct lookout *lookout, throng_vec2 point) {
    if (!(point.x >= 0.0f && point.y >= 0.0f && point.x < (float)terrain->width &&
          point.y < (float)terrain->height))
        return false;
    return lookout->flying || *terrain_clearances(terrain, (int)point.x, (int)point.y) != 0;
}

// One that met somebody.
struct probe {
    const struct traffic_cell *cell;
    float step, gone;
};

struct probes {
    struct probe items[MOST_PROBES];
    int count;
    float unseen; // as in struct ray
};

// A ray that meets a wall runs on along the route's own heading, as the body would.
static void cast(const struct traffic *traffic, const struct terrain *terrain, const struct lookout *lookout,
                 throng_vec2 direction, struct probes *probes) {
    int first_row = traffic_first_row_seen_by(traffic, lookout), count = 0;
    throng_vec2 point = lookout->position;
    float range = min_float(lookout->distance, LOOK_RANGE), step = (float)STRIP_HEIGHT, gone = step;
    for (; count < MOST_PROBES && gone <= range; gone += step += PROBE_GROWTH) {
        throng_vec2 next = vec_add_scaled(point, direction, step);
        if (!is_open(terrain, lookout, next) &&
            !is_open(terrain, lookout, next = vec_add_scaled(point, lookout->heading, step)))
            break;
        point = next;
        int x = (int)((unsigned)(int)point.x / STRIP_HEIGHT),
            y = first_row + (int)((unsigned)(int)point.y / STRIP_HEIGHT);
        probes->items[count] = (struct probe){&traffic->cells[y * traffic->width + x], step, gone};
        int occupied = traffic_is_occupied(traffic, x, y);
        __builtin_prefetch(&traffic->cells[(y * traffic->width + x) & -occupied]);
        count += occupied;
    }
    probes->count = count;
    probes->unseen = gone <= range ? (range - gone + step) / range : 0.0f;
}

static struct ray look_along(const struct traffic *traffic, const struct terrain *terrain,
                             const struct lookout *lookout, int swerve) {
    throng_vec2 direction = swerved(lookout->heading, swerve),
                pace = vec_scale(lookout->heading, 1.0f / lookout->speed);
    struct probes probes;
    cast(traffic, terrain, lookout, direction, &probes);
    unsigned strangers = 0;
    for (int i = 0; i < probes.count; i++)
        strangers |= (unsigned)(probes.items[i].cell->priority != (uint16_t)lookout->priority) << i;
    struct ray ray = {.unseen = probes.unseen};
    for (; strangers != 0; strangers &= strangers - 1) {
        const struct probe *probe = &probes.items[lowest_bit(strangers)];
        throng_vec2 flow = vec((float)probe->cell->flow_x, (float)probe->cell->flow_y);
        float along = vec_dot(flow, pace), oncoming = max_float(-along, 0.0f);
        float weight = probe->step * (1.0f - probe->gone * (0.5f / LOOK_RANGE)) /
                       (TRAFFIC_COVER_STEPS * (float)STRIP_HEIGHT);
        float slower = clamp_float((float)probe->cell->cover * (1.0f - LAG_ALLOWED) - along, 0.0f,
                                   2.0f * TRAFFIC_COVER_STEPS);
        ray.conflict += weight * (slower + oncoming);
        ray.oncoming += weight * oncoming;
        // Turning the way that a stream beside it flows would have it swept along.
        if (probe->step < (float)STRIP_HEIGHT + NEAR_PROBES * PROBE_GROWTH)
            ray.conflict += SWEPT_COST * weight *
                            max_float(vec_cross(lookout->heading, direction) * vec_cross(pace, flow), 0.0f);
    }
    return ray;
}

static struct ray ray_of(const struct traffic *traffic, const struct terrain *terrain,
                         struct outlook *outlook, int swerve) {
    int index = MAX_SWERVE + swerve;
    if (!(outlook->known >> index & 1))
        outlook->rays[index] = look_along(traffic, terrain, &outlook->lookout, swerve);
    outlook->known |= 1u << index;
    return outlook->rays[index];
}

static float swerve_cost(const struct lookout *lookout, int swerve) {
    return TURN_COST * (float)(swerve * swerve) + CHANGE_COST * (float)abs(swerve - lookout->swerve);
}

// Cells to the wall in a direction, in half cells beyond its edge, or at least `most` if there is none that
// near.
static float clearance_towards(const struct terrain *terrain, const struct lookout *lookout,
                               throng_vec2 direction, float most) {
    float clearance = lookout->radius;
    while (clearance < most) {
        throng_vec2 point = vec_add_scaled(lookout->position, direction, clearance);
        if (!is_open(terrain, lookout, point))
            break;
        float free = lookout->flying ? 0.0f : max_float(terrain_least_clearance(terrain, point), 0.0f);
        clearance += 0.5f * (float)(1 + (int)(2.0f * free));
    }
    return clearance;
}

// In a passage no ray finds a way round oncoming traffic, so each side takes its own right half. Beside
// a single wall on its left, a body leaves the oncoming as much.
static int keep_to_lane(const struct terrain *terrain, const struct lookout *lookout, float oncoming) {
    throng_vec2 right = vec_right(lookout->heading);
    float to_left = clearance_towards(terrain, lookout, vec_scale(right, -1.0f), PASSAGE_WIDTH);
    float width = to_left + clearance_towards(terrain, lookout, right, PASSAGE_WIDTH - to_left);
    if (width >= PASSAGE_WIDTH && to_left >= 0.5f * PASSAGE_WIDTH)
        return NO_PASSAGE;
    if (oncoming < COLUMN && width > NARROW_RADII * lookout->radius)
        return NO_PASSAGE;
    float over_middle = 0.5f * min_float(width, PASSAGE_WIDTH) + lookout->radius - to_left;
    return clamp_int((int)(LANE_SWERVE + LANE_SWERVE_GAIN * over_middle), 0, MAX_SWERVE);
}

int swerve_choose(const struct traffic *traffic, const struct terrain *terrain, const struct lookout *lookout,
                  struct outlook *outlook) {
    struct ray ahead = ray_of(traffic, terrain, outlook, 0);
    bool right_only = ahead.oncoming > ONCOMING_SHARE * ahead.conflict;
    int best = right_only ? keep_to_lane(terrain, lookout, ahead.oncoming) : NO_PASSAGE;
    if (best != NO_PASSAGE)
        return best;
    float least = ahead.conflict + swerve_cost(lookout, best = 0);
    for (int i = 0; i < 2 * MAX_SWERVE && ahead.conflict > 0.0f; i += right_only ? 2 : 1) {
        int swerve = (i / 2 + 1) * (i % 2 ? -1 : 1);
        float cost = swerve_cost(lookout, swerve);
        if (cost >= least)
            break;
        struct ray aside = ray_of(traffic, terrain, outlook, swerve);
        cost += (aside.conflict + aside.unseen * ahead.conflict) *
                (right_only ? 1.0f - KEEP_RIGHT_DISCOUNT * (float)min_int(swerve, DISCOUNTED_STEPS) : 1.0f);
        if (cost < least) {
            least = cost;
            best = swerve;
        }
    }
    return best;
}
