// The funnel finds a point's taut path. A disc's path wraps every peg of that one, so it is found a
// leg at a time: the corner that reaches deepest into a leg becomes a peg too, until none reaches in.
#include "navmesh/funnel.h"

#include "navmesh/gaps.h"
#include "navmesh/parts.h"
#include "navmesh/tuning.h"

static const double LEAST_INTRUSION = 1e-5; // cells; above rounding, and far below WALL_TOLERANCE
static const double LEAST_TURN = 1e-9;      // radians; a peg that turns the path less is passed straight

void funnel_free(struct funnel *funnel) {
    array_free(funnel->memory, &funnel->pegs);
    array_free(funnel->memory, &funnel->nearby);
    array_free(funnel->memory, &funnel->pending);
    array_free(funnel->memory, &funnel->touched);
}

// A point's path

// One edge of the funnel: the gate post that bounds the view on that side.
struct rim {
    throng_vec2 post;
    int gate;
};

static double turn_towards(int side, throng_vec2 apex, throng_vec2 from, throng_vec2 to) {
    return side * place_turn(place_of(apex), place_of(from), place_of(to));
}

// Narrows the view from the apex, gate by gate, until one rim would cross the other. That other rim
// is the next bend. Gives its side, or 0 if the goal is in view.
static int find_bend(throng_vec2 apex, throng_vec2 goal, const struct gate *gates, int first, int count,
                     struct rim *bend) {
    struct rim rims[2] = {{apex, first}, {apex, first}};
    for (int gate = first; gate <= count; gate++) {
        struct gate posts = gate < count ? gates[gate] : (struct gate){goal, goal};
        if (gate < count && turn_towards(1, apex, posts.left, posts.right) == 0.0 &&
            vec_dot(vec_sub(posts.left, apex), vec_sub(posts.right, apex)) <= 0.0f)
            continue; // the apex stands in this gate
        for (int right = 0; right < 2; right++) {
            int side = right ? 1 : -1;
            throng_vec2 post = right ? posts.right : posts.left;
            if (turn_towards(side, apex, rims[right].post, post) > 0.0)
                continue;
            if (turn_towards(side, apex, rims[!right].post, post) < 0.0) {
                *bend = rims[!right];
                return -side;
            }
            rims[right] = (struct rim){post, gate};
        }
    }
    return 0;
}

static bool find_pegs(struct funnel *funnel, throng_vec2 from, throng_vec2 to, const struct gate *gates,
                      int gate_count) {
    struct rim bend = {from, -1};
    int side = 0;
    funnel->pegs.count = 0;
    do {
        if (!array_push(funnel->memory, &funnel->pegs, (struct peg){bend.post, side}))
            return false;
        side = find_bend(bend.post, to, gates, bend.gate + 1, gate_count, &bend);
    } while (side != 0);
    return array_push(funnel->memory, &funnel->pegs, (struct peg){to, 0});
}

static bool list_bends(const struct funnel *funnel, struct point_list *path) {
    const struct peg *pegs = funnel->pegs.items;
    if (!array_reserve(funnel->memory, path, funnel->pegs.count))
        return false;
    for (int i = 0; i < funnel->pegs.count; i++)
        if (pegs[i].side == 0 ||
            turn_towards(pegs[i].side, path->items[path->count - 1], pegs[i].at, pegs[i + 1].at) > 0.0)
            array_append(path, pegs[i].at);
    return true;
}

// A disc's pegs

// The straight part of a disc's path from one peg to the next.
struct tangent {
    struct place start, heading;
    double length;
};

static struct place unit_of(struct place vector) {
    double length = sqrt(place_dot(vector, vector));
    return length > 0.0 ? (struct place){vector.x / length, vector.y / length} : (struct place){1.0, 0.0};
}

// The place at `distance` from a peg, for a disc that passes it with this heading.
static struct place beside_peg(struct peg peg, struct place heading, double distance) {
    return (struct place){peg.at.x + peg.side * distance * heading.y,
                          peg.at.y - peg.side * distance * heading.x};
}

// An end that reaches into the other peg's circle, within the tolerance, leaves along that circle.
static struct tangent tangent_between(struct peg from, struct peg to, double radius) {
    struct place between = place_sub(place_of(to.at), place_of(from.at));
    double aside = (to.side - from.side) * radius,
           ahead_squared = place_dot(between, between) - aside * aside;
    double ahead = ahead_squared > 0.0 ? sqrt(ahead_squared) : 0.0;
    struct place heading =
        unit_of((struct place){ahead * between.x + aside * between.y, ahead * between.y - aside * between.x});
    return (struct tangent){beside_peg(from, heading, radius), heading, ahead};
}

// The disc strays at most a radius from the point's leg, so only corners within a diameter matter.
// The point's leg decides on which side each must stay.
static bool gather_nearby(struct funnel *funnel, const struct cell_bits *cells, struct peg from,
                          struct peg to, double radius) {
    struct corner_scan scan = corner_scan_begin(cells, place_of(from.at), place_of(to.at), 2.0 * radius);
    funnel->nearby.count = 0;
    for (struct corner corner; corner_scan_next(&scan, &corner);) {
        throng_vec2 at = vec((float)corner.x, (float)corner.y);
        int side = place_turn(place_of(from.at), place_of(to.at), inside_corner(corner)) > 0.0 ? 1 : -1;
        if (!vec_equal(at, from.at) && !vec_equal(at, to.at) &&
            !array_push(funnel->memory, &funnel->nearby, (struct peg){at, side}))
            return false;
    }
    return true;
}

// How far the tangent must move to clear a corner. One that is wholly on the wrong side counts only
// if it lies beside the same stretch of the point's leg, whose direction is `leg`.
static double intrusion(struct peg corner, struct tangent tangent, struct place leg, double radius) {
    struct place offset = place_sub(place_of(corner.at), tangent.start);
    double ahead = place_dot(offset, tangent.heading);
    double depth = radius - corner.side * place_cross(tangent.heading, offset);
    if (depth < 2.0 * radius && ahead > 0.0 && ahead < tangent.length)
        return depth;
    double along = place_dot(offset, leg);
    bool beside = along > 0.0 && along < tangent.length * place_dot(tangent.heading, leg);
    return depth >= radius && beside ? depth : 0.0;
}

// Takes the corner that reaches deepest into a tangent out of `nearby`.
static bool take_intruder(struct funnel *funnel, struct tangent tangent, struct place leg, double radius,
                          struct peg *intruder) {
    int deepest = -1;
    double most = LEAST_INTRUSION;
    for (int i = 0; i < funnel->nearby.count; i++) {
        double depth = intrusion(funnel->nearby.items[i], tangent, leg, radius);
        if (depth > most) {
            most = depth;
            deepest = i;
        }
    }
    if (deepest < 0)
        return false;
    *intruder = funnel->nearby.items[deepest];
    funnel->nearby.items[deepest] = funnel->nearby.items[--funnel->nearby.count];
    return true;
}

// Appends to `touched` the pegs of the disc's path after `from`, up to `to`.
static bool widen_leg(struct funnel *funnel, const struct cell_bits *cells, struct peg from, struct peg to,
                      double radius) {
    struct place leg = place_sub(place_of(to.at), place_of(from.at));
    funnel->pending.count = 0;
    if (!gather_nearby(funnel, cells, from, to, radius) ||
        !array_push(funnel->memory, &funnel->pending, to) ||
        !array_reserve(funnel->memory, &funnel->pending, funnel->nearby.count + 1) ||
        !array_reserve(funnel->memory, &funnel->touched, funnel->touched.count + funnel->nearby.count + 1))
        return false;
    while (funnel->pending.count > 0) {
        struct peg next = funnel->pending.items[funnel->pending.count - 1], intruder;
        if (take_intruder(funnel, tangent_between(from, next, radius), leg, radius, &intruder)) {
            array_append(&funnel->pending, intruder);
        } else {
            array_append(&funnel->touched, next);
            funnel->pending.count--;
            from = next;
        }
    }
    return true;
}

// A disc's points

struct arc {
    struct peg peg;
    double radius;
    double most_distance; // of a bend from the peg
};

// Appends the bends of a polygon drawn round the arc between two headings, halving it as needed.
static bool append_arc(struct memory *memory, const struct arc *arc, struct place before, struct place after,
                       struct point_list *path) {
    struct place middle = unit_of((struct place){before.x + after.x, before.y + after.y});
    double cosine = place_dot(middle, before);
    if (arc->radius > arc->most_distance * cosine)
        return append_arc(memory, arc, before, middle, path) && append_arc(memory, arc, middle, after, path);
    struct place bend = beside_peg(arc->peg, middle, arc->radius / cosine);
    return array_push(memory, path, vec((float)bend.x, (float)bend.y));
}

// Such a polygon stays within the square of the corner's quarter circle, so only a slanted gap limits it.
static struct arc arc_round(const struct cell_bits *cells, struct peg peg, double radius) {
    double gap = corner_slanted_gap(cells, corner_at(cells, peg.at), (2.0 + MOST_BULGE_SHARE) * radius);
    double bulge = gap - 2.0 * radius;
    return (struct arc){peg, radius, radius + (bulge > LEAST_BULGE ? bulge : LEAST_BULGE)};
}

static bool list_arcs(const struct funnel *funnel, const struct cell_bits *cells, double radius,
                      struct point_list *path) {
    const struct peg *pegs = funnel->touched.items;
    struct place before = tangent_between(pegs[0], pegs[1], radius).heading;
    if (!array_push(funnel->memory, path, pegs[0].at))
        return false;
    for (int i = 1; i + 1 < funnel->touched.count; i++) {
        struct place after = tangent_between(pegs[i], pegs[i + 1], radius).heading;
        if (pegs[i].side * place_cross(before, after) > LEAST_TURN) {
            struct arc arc = arc_round(cells, pegs[i], radius);
            if (!append_arc(funnel->memory, &arc, before, after, path))
                return false;
        }
        before = after;
    }
    return array_push(funnel->memory, path, pegs[funnel->touched.count - 1].at);
}

bool funnel_wrap_pegs(struct funnel *funnel, const struct navmesh *mesh, float radius,
                      struct point_list *path) {
    const struct peg *pegs = funnel->pegs.items;
    path->count = funnel->touched.count = 0;
    if (radius <= 0.0f)
        return list_bends(funnel, path);
    if (!array_push(funnel->memory, &funnel->touched, pegs[0]))
        return false;
    for (int i = 1; i < funnel->pegs.count; i++)
        if (!widen_leg(funnel, &mesh->outline.cells, pegs[i - 1], pegs[i], radius))
            return false;
    return list_arcs(funnel, &mesh->outline.cells, radius, path);
}

static bool pegs_have_clearance(const struct funnel *funnel, const struct cell_bits *cells, double diameter) {
    const struct peg *pegs = funnel->pegs.items;
    for (int i = 1; i < funnel->pegs.count; i++)
        if ((pegs[i].side != 0 && !corner_has_clearance(cells, corner_at(cells, pegs[i].at), diameter)) ||
            crosses_narrow_gap(cells, place_of(pegs[i - 1].at), place_of(pegs[i].at), diameter))
            return false;
    return true;
}

enum mesh_answer funnel_pull(struct funnel *funnel, const struct navmesh *mesh, throng_vec2 from,
                             throng_vec2 to, const struct gate *gates, int gate_count, float radius,
                             struct point_list *path) {
    if (!find_pegs(funnel, from, to, gates, gate_count))
        return MESH_OUT_OF_MEMORY;
    if (!fits_every_gap(2.0 * radius) && !pegs_have_clearance(funnel, &mesh->outline.cells, 2.0 * radius))
        return MESH_NO_WAY;
    return funnel_wrap_pegs(funnel, mesh, radius, path) ? MESH_FOUND : MESH_OUT_OF_MEMORY;
}
