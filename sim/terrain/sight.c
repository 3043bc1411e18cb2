// A line is followed in strides: as long as `clearance` allows over open ground, and a short stretch at a
// time near walls, where each blocked cell in reach is tested against the whole line. Those tests use
// doubles, since a float cannot hold WALL_TOLERANCE along a line across the largest map.
#include "terrain/sight.h"

#include "terrain/tuning.h"

static const double MISSED = 2.0; // as a share of a line

struct line {
    double x, y, across, down;
};

struct box {
    double left, top, right, bottom;
};

struct contact {
    double share; // of the line, or MISSED
    throng_vec2 normal;
};

static struct line line_between(throng_vec2 from, throng_vec2 to) {
    return (struct line){from.x, from.y, (double)to.x - (double)from.x, (double)to.y - (double)from.y};
}

static throng_vec2 point_along(const struct line *line, double share) {
    return vec((float)(line->x + line->across * share), (float)(line->y + line->down * share));
}

static struct span cells_round(throng_vec2 a, throng_vec2 b, float margin) {
    return (struct span){
        floor_to_int(min_float(a.x, b.x) - margin), floor_to_int(min_float(a.y, b.y) - margin),
        floor_to_int(max_float(a.x, b.x) + margin), floor_to_int(max_float(a.y, b.y) + margin)};
}

static float distance_to_edge(const struct terrain *terrain, throng_vec2 point) {
    return min_float(min_float(point.x, (float)terrain->width - point.x),
                     min_float(point.y, (float)terrain->height - point.y));
}

static struct span on_map(const struct terrain *terrain, struct span cells) {
    return (struct span){max_int(cells.left, 0), max_int(cells.top, 0),
                         min_int(cells.right, terrain->width - 1),
                         min_int(cells.bottom, terrain->height - 1)};
}

static float gap_to_cell(float coordinate, int cell) {
    return max_float(max_float((float)cell - coordinate, coordinate - (float)(cell + 1)), 0.0f);
}

float terrain_clearance(const struct terrain *terrain, throng_vec2 point, float reach) {
    const float most_beyond_clearance = HALF_DIAGONAL + 1.0f / CLEARANCE_STEPS;
    float nearest = min_float(reach, distance_to_edge(terrain, point));
    if (nearest <= 0.0f || terrain_least_clearance(terrain, point) >= nearest)
        return max_float(nearest, 0.0f);
    int clearance = terrain_clearance_steps(terrain, point);
    float bound = clearance < MAX_CLEARANCE
                      ? min_float(nearest, (float)clearance / CLEARANCE_STEPS + most_beyond_clearance)
                      : nearest;
    struct span cells = on_map(terrain, cells_round(point, point, bound));
    float limit = square(nearest), least = limit;
    for (int y = cells.top; y <= cells.bottom; y++) {
        float vertical = square(gap_to_cell(point.y, y));
        for (int x = cells.left; x <= cells.right; x++)
            if (*terrain_costs(terrain, x, y) == THRONG_BLOCKED)
                least = min_float(least, vertical + square(gap_to_cell(point.x, x)));
    }
    return least < limit ? sqrtf(least) : nearest;
}

static bool is_inside_wall(const struct terrain *terrain, throng_vec2 point) {
    struct span cells = cells_round(point, point, WALL_TOLERANCE);
    return terrain_blocked(terrain, cells.left, cells.top) &&
           terrain_blocked(terrain, cells.right, cells.top) &&
           terrain_blocked(terrain, cells.left, cells.bottom) &&
           terrain_blocked(terrain, cells.right, cells.bottom);
}

bool terrain_disc_fits(const struct terrain *terrain, throng_vec2 centre, float radius) {
    if (radius <= WALL_TOLERANCE)
        return !is_inside_wall(terrain, centre);
    return terrain_clearance(terrain, centre, radius) >= radius - WALL_TOLERANCE;
}

// Narrows `shares` to the part of a line that lies between two bounds on one axis.
static void clip(double start, double change, double low, double high, double shares[2]) {
    if (change == 0.0) {
        shares[0] = start < low || start > high ? MISSED : shares[0];
        return;
    }
    double enter = ((change > 0.0 ? low : high) - start) / change,
           leave = ((change > 0.0 ? high : low) - start) / change;
    shares[0] = enter > shares[0] ? enter : shares[0];
    shares[1] = leave < shares[1] ? leave : shares[1];
}

static struct contact enter_box(const struct line *line, struct box box) {
    double shares[2] = {0.0, 1.0};
    clip(line->x, line->across, box.left, box.right, shares);
    double by_side = shares[0];
    clip(line->y, line->down, box.top, box.bottom, shares);
    if (shares[0] > shares[1])
        return (struct contact){.share = MISSED};
    return (struct contact){shares[0], shares[0] > by_side ? vec(0.0f, line->down > 0.0 ? -1.0f : 1.0f)
                                                           : vec(line->across > 0.0 ? -1.0f : 1.0f, 0.0f)};
}

static struct box cell_box(int x, int y, double inset) {
    return (struct box){x + inset, y + inset, x + 1 - inset, y + 1 - inset};
}

static struct contact earlier(struct contact a, struct contact b) {
    return b.share < a.share ? b : a;
}

// A blocked cell meets the one below it and `step` to the side, at a corner. This is where a line
// crosses the diagonal of the two, close to that corner.
static struct contact cross_pinch(const struct line *line, int x, int y, int step) {
    double from_x = line->x - (step > 0 ? x + 1 : x), from_y = line->y - (y + 1);
    double start = from_y - from_x * step, end = start + line->down - line->across * step;
    double share = start * end < 0.0 ? start / (start - end) : MISSED;
    if (fabs(from_y + line->down * share) > 2.0 * (double)WALL_TOLERANCE)
        share = MISSED;
    return (struct contact){share, vec(0.0f, start < 0.0 ? -1.0f : 1.0f)};
}

// A point may graze a wall, so cells are shrunk by the tolerance, but not towards a blocked neighbour.
static struct contact point_meets_cell(const struct terrain *terrain, const struct line *line, int x, int y) {
    struct box wide = cell_box(x, y, WALL_TOLERANCE), tall = wide;
    bool below = terrain_blocked(terrain, x, y + 1);
    wide.right += terrain_blocked(terrain, x + 1, y);
    tall.bottom += below;
    struct contact contact = earlier(enter_box(line, wide), enter_box(line, tall));
    for (int step = -1; step <= 1; step += 2)
        if (!below && terrain_blocked(terrain, x + step, y + 1) && !terrain_blocked(terrain, x + step, y))
            contact = earlier(contact, cross_pinch(line, x, y, step));
    return contact;
}

static double squared_gap_to_corner(const struct line *line, double x, double y) {
    double across = x - line->x, down = y - line->y,
           span = line->across * line->across + line->down * line->down;
    double along = across * line->across + down * line->down;
    double share = along <= 0.0 ? 0.0 : along >= span ? 1.0 : along / span;
    across -= line->across * share;
    down -= line->down * share;
    return across * across + down * down;
}

static bool disc_meets_cell(const struct line *line, double radius, int x, int y) {
    for (int corner = 0; corner < 4; corner++)
        if (squared_gap_to_corner(line, x + (corner & 1), y + (corner >> 1)) < radius * radius)
            return true;
    return enter_box(line, (struct box){x - radius, y, x + 1 + radius, y + 1}).share < MISSED ||
           enter_box(line, (struct box){x, y - radius, x + 1, y + 1 + radius}).share < MISSED;
}

struct sweep {
    const struct terrain *terrain;
    struct line line;
    float radius;
    double slack; // a cell can touch only if its centre's cross product with the line is less
};

// For a disc the contact says only whether there is one.
static struct contact meet_cells(const struct sweep *sweep, struct span cells) {
    const struct line *line = &sweep->line;
    struct contact first = {.share = MISSED};
    for (int y = cells.top; y <= cells.bottom; y++) {
        for (int x = cells.left; x <= cells.right; x++) {
            if (!terrain_blocked(sweep->terrain, x, y) ||
                fabs((x + 0.5 - line->x) * line->down - (y + 0.5 - line->y) * line->across) > sweep->slack)
                continue;
            if (sweep->radius <= WALL_TOLERANCE)
                first = earlier(first, point_meets_cell(sweep->terrain, line, x, y));
            else if (disc_meets_cell(line, (double)(sweep->radius - WALL_TOLERANCE), x, y))
                return (struct contact){.share = 0.0};
        }
    }
    return first;
}

// The start must not lie inside a wall, so the walk never gets far off the map.
static struct contact follow(const struct terrain *terrain, throng_vec2 from, throng_vec2 to, float radius) {
    struct sweep sweep = {terrain, line_between(from, to), radius, 0.0};
    float margin = radius + 2.0f * WALL_TOLERANCE;
    double length = (double)max_float(vec_distance(from, to), WALL_TOLERANCE), share_per_cell = 1.0 / length;
    sweep.slack = 0.5 * (fabs(sweep.line.across) + fabs(sweep.line.down)) + (double)margin * length;
    struct contact first = {.share = MISSED};
    for (double share = 0.0; share < 1.0 && share <= first.share;) {
        throng_vec2 here = point_along(&sweep.line, share);
        float stride = terrain_least_clearance(terrain, here) - margin;
        share += (double)(stride >= LEAST_STRIDE ? stride : STRETCH) * share_per_cell;
        if (stride < LEAST_STRIDE) {
            throng_vec2 there = share < 1.0 ? point_along(&sweep.line, share) : to;
            first = earlier(first, meet_cells(&sweep, cells_round(here, there, margin)));
        }
    }
    return first;
}

bool terrain_sees(const struct terrain *terrain, throng_vec2 from, throng_vec2 to, float radius) {
    return !is_inside_wall(terrain, from) && follow(terrain, from, to, radius).share == MISSED;
}

// A contact lies a tolerance deep in the wall. This is where the line met the face itself.
static double share_at_face(const struct line *line, struct contact contact) {
    bool upright = contact.normal.x != 0.0f;
    double start = upright ? line->x : line->y, change = upright ? line->across : line->down;
    double face = floor_to_int((float)(start + change * contact.share + 0.5));
    double share = change == 0.0 ? 0.0 : (face - start) / change;
    return share < 0.0 ? 0.0 : share < contact.share ? share : contact.share;
}

throng_ray_hit terrain_raycast(const struct terrain *terrain, throng_vec2 from, throng_vec2 to) {
    if (is_inside_wall(terrain, from))
        return (throng_ray_hit){.hit = true, .point = from};
    struct contact contact = follow(terrain, from, to, 0.0f);
    if (contact.share == MISSED)
        return (throng_ray_hit){.fraction = 1.0f, .point = to};
    struct line line = line_between(from, to);
    double share = share_at_face(&line, contact);
    return (throng_ray_hit){
        .hit = true, .fraction = (float)share, .point = point_along(&line, share), .normal = contact.normal};
}

// The cells must span at most two chunks each way.
static bool crosses_cost_among(const struct terrain *terrain, const struct line *line, struct span cells) {
    if (cells.left > cells.right || cells.top > cells.bottom)
        return false;
    int contents = 0;
    for (int corner = 0; corner < 4; corner++)
        contents |= terrain->contents[terrain_chunk_of(terrain, corner % 2 ? cells.right : cells.left,
                                                       corner / 2 ? cells.bottom : cells.top)];
    for (int y = cells.top; contents & CHUNK_HAS_COST && y <= cells.bottom; y++) {
        for (int x = cells.left; x <= cells.right; x++)
            if (*terrain_costs(terrain, x, y) != 0 && !terrain_blocked(terrain, x, y) &&
                enter_box(line, cell_box(x, y, 0.0)).share < MISSED)
                return true;
    }
    return false;
}

bool terrain_crosses_cost(const struct terrain *terrain, throng_vec2 from, throng_vec2 to) {
    if (terrain->costly_chunks == 0)
        return false;
    struct line line = line_between(from, to);
    int stretches = 1 + (int)(vec_distance(from, to) / COST_STRETCH);
    for (int i = 1; i <= stretches; i++) {
        throng_vec2 next = point_along(&line, (double)i / stretches);
        if (crosses_cost_among(terrain, &line, on_map(terrain, cells_round(from, next, 0.0f))))
            return true;
        from = next;
    }
    return false;
}
