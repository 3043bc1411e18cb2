// Rebuilds the polygons that an edit reached. Each stage works through the triangulation's list of
// touched triangles, and adds to it those whose polygon the stage finds to be affected.
#include "navmesh/polygons.h"

#include "base/maths.h"

// By its first edge.
static int touched_base(const struct triangulation *mesh, int place) {
    return first_edge_of(mesh->touched.items[place]);
}

static uint32_t with_flag(uint32_t flags, uint32_t flag, bool set) {
    return (flags & ~flag) | flag * set;
}

// Walkable triangles

static bool covers_free_ground(const struct triangulation *mesh, int base, const struct cell_bits *cells) {
    int x = 3, y = 3; // a whole cell more, so that the division rounds down on the frame too
    for (int edge = base; edge < base + 3; edge++) {
        x += edge_start(mesh, edge).x;
        y += edge_start(mesh, edge).y;
    }
    return !cell_is_blocked(cells, x / 3 - 1, y / 3 - 1);
}

// A triangle can change between blocked and walkable with no edit of its own, so the change spreads.
static void label_triangle(struct triangulation *mesh, int base, bool walkable) {
    uint32_t walls = 0;
    for (int edge = base; edge < base + 3; edge++) {
        walls += *edge_flags(mesh, edge) & EDGE_WALL;
        if (!(*edge_flags(mesh, edge) & EDGE_WALL) &&
            triangle_is_walkable(triangle_at(mesh, twin_edge(mesh, edge))) != walkable)
            triangulation_touch(mesh, triangle_of(twin_edge(mesh, edge)));
    }
    triangle_at(mesh, base)->flags = with_flag(triangle_at(mesh, base)->flags, TRIANGLE_CORNERED, walls == 2);
}

static void label_triangles(struct triangulation *mesh, const struct cell_bits *cells) {
    for (int place = 0; place < mesh->touched.count; place++) {
        int base = touched_base(mesh, place);
        struct triangle *triangle = triangle_at(mesh, base);
        bool live = triangle_is_live(mesh, triangle_of(base)),
             walkable = live && covers_free_ground(mesh, base, cells);
        if (walkable != triangle_is_walkable(triangle))
            triangle->flags = (triangle->flags ^ TRIANGLE_WALKABLE) | TRIANGLE_RESHAPED;
        if (live)
            label_triangle(mesh, base, walkable);
    }
}

// Wanted edges

// A jutting corner's free angle turns right from one wall, through 270 degrees, to the other. A spoke
// in the middle third splits it into convex parts. So do one from each outer third, if they are at
// most 180 degrees apart.
enum third {
    FIRST_THIRD,
    MIDDLE_THIRD,
    LAST_THIRD,
    NOT_FREE,
    THIRD_KINDS
};

struct fan {
    struct grid_point at;
    int wall_x, wall_y;             // along the first wall
    uint64_t shortest[THIRD_KINDS]; // the least spoke_key in each
    int wanted[3], wanted_count;    // the spokes that were wanted until now, and a spare place
};

static const uint64_t NO_SPOKE = UINT64_MAX;

static inline enum third third_of(const struct fan *fan, struct grid_point end) {
    int x = end.x - fan->at.x, y = end.y - fan->at.y;
    int along = fan->wall_x * x + fan->wall_y * y, across = fan->wall_x * y - fan->wall_y * x;
    int blocked = (along >= 0) & (across <= 0);
    return (enum third)(((along <= 0) + (across < 0)) | blocked * NOT_FREE);
}

// The span comes first, then the rows that it takes, which no two spokes in a third share as well.
static inline uint64_t spoke_key(const struct fan *fan, struct grid_point end, int edge) {
    uint64_t rows = (uint64_t)(end.y < fan->at.y ? fan->at.y - end.y : end.y - fan->at.y);
    return (uint64_t)grid_span(fan->at, end) << 48 | rows << 32 | (uint64_t)edge;
}

static int span_of_key(uint64_t key) {
    return (int)(key >> 48);
}

static int edge_of_key(uint64_t key) {
    return (int)(uint32_t)key;
}

// Which spokes are shortest is as good as random, so this takes no branch on it.
static struct fan survey_fan(const struct triangulation *mesh, const struct vertex *corner) {
    int x = blocked_side_x(corner->pattern), y = blocked_side_y(corner->pattern), spoke = corner->edge;
    struct fan fan = {corner->at, (x - y) / 2, (x + y) / 2, {NO_SPOKE, NO_SPOKE, NO_SPOKE, NO_SPOKE}, {0}, 0};
    do {
        int twin = twin_edge(mesh, spoke);
        struct grid_point end = edge_start(mesh, twin);
        uint64_t key = spoke_key(&fan, end, spoke), *shortest = &fan.shortest[third_of(&fan, end)];
        *shortest = key < *shortest ? key : *shortest;
        fan.wanted[fan.wanted_count] = spoke;
        fan.wanted_count += (*edge_flags(mesh, spoke) & EDGE_WANTED) != 0;
        spoke = next_edge(twin);
    } while (spoke != corner->edge);
    return fan;
}

// Short spokes leave the roundest polygons. The last resort is the two that the middle third lies
// between. Gives the span beyond which no spoke has a say in the choice.
static int choose_spokes(const struct triangulation *mesh, const struct fan *fan, int chosen[2]) {
    int pair_span = max_int(span_of_key(fan->shortest[FIRST_THIRD]), span_of_key(fan->shortest[LAST_THIRD]));
    uint64_t middle = fan->shortest[MIDDLE_THIRD];
    chosen[0] = edge_of_key(fan->shortest[FIRST_THIRD]);
    chosen[1] = edge_of_key(fan->shortest[LAST_THIRD]);
    if (pair_span < span_of_key(middle) &&
        grid_turn(fan->at, edge_end(mesh, chosen[0]), edge_end(mesh, chosen[1])) >= 0)
        return pair_span;
    if (middle != NO_SPOKE) {
        chosen[0] = chosen[1] = edge_of_key(middle);
        return span_of_key(middle);
    }
    while (third_of(fan, edge_end(mesh, next_spoke(mesh, chosen[0]))) == FIRST_THIRD)
        chosen[0] = next_spoke(mesh, chosen[0]);
    chosen[1] = next_spoke(mesh, chosen[0]);
    return INT16_MAX;
}

static void set_wanted(struct triangulation *mesh, int spoke, bool wanted) {
    if (wanted == ((*edge_flags(mesh, spoke) & EDGE_WANTED) != 0))
        return;
    *edge_flags(mesh, spoke) ^= EDGE_WANTED;
    triangulation_touch(mesh, triangle_of(spoke));
    triangulation_touch(mesh, triangle_of(twin_edge(mesh, spoke)));
}

static void want_spokes(struct triangulation *mesh, struct vertex *vertex) {
    struct fan fan = survey_fan(mesh, vertex);
    int chosen[2] = {NO_INDEX, NO_INDEX};
    bool juts = pattern_juts(vertex->pattern);
    vertex->alerted = false;
    vertex->watched_span = (int16_t)(juts ? choose_spokes(mesh, &fan, chosen) : 0);
    for (int i = 0; i < fan.wanted_count; i++)
        set_wanted(mesh, fan.wanted[i], fan.wanted[i] == chosen[0] || fan.wanted[i] == chosen[1]);
    for (int i = 0; juts && i < 2; i++)
        set_wanted(mesh, chosen[i], true);
}

static void want_edges(struct triangulation *mesh) {
    for (int place = 0, count = mesh->touched.count; place < count; place++) {
        int base = touched_base(mesh, place);
        if (!triangle_is_walkable(triangle_at(mesh, base)))
            continue;
        for (int edge = base; edge < base + 3; edge++) {
            struct vertex *vertex = &mesh->vertices.items[edge_origin(mesh, edge)];
            if (vertex->alerted)
                want_spokes(mesh, vertex);
        }
    }
}

// Sides and portals

static bool is_cornered(const struct triangulation *mesh, int edge) {
    return triangle_at(mesh, edge)->flags & TRIANGLE_CORNERED;
}

int notch_mouth(const struct triangulation *mesh, int triangle) {
    int edge = first_edge_of(triangle);
    if (!is_cornered(mesh, edge))
        return NO_INDEX;
    while (*edge_flags(mesh, edge) & EDGE_WALL)
        edge++;
    return *edge_flags(mesh, edge) & EDGE_SIDE ? edge : NO_INDEX;
}

// Gives whether the edge is a portal. The polygon across is affected too if it gains or loses a portal, or
// owns this triangle as a notch.
static inline bool classify_edge(struct triangulation *mesh, int edge) {
    int twin = twin_edge(mesh, edge);
    uint32_t flags = *edge_flags(mesh, edge), twin_flags = *edge_flags(mesh, twin);
    bool wall = flags & EDGE_WALL, wanted = (flags | twin_flags) & EDGE_WANTED, opening = wanted & !wall;
    bool notch = opening & is_cornered(mesh, edge), portal = opening & !notch & !is_cornered(mesh, twin);
    *edge_flags(mesh, edge) = with_flag(with_flag(flags, EDGE_SIDE, wall | wanted), EDGE_PORTAL, portal);
    bool affected = notch | (portal != ((twin_flags & EDGE_PORTAL) != 0));
    bool untouched = !(triangle_at(mesh, twin)->flags & TRIANGLE_TOUCHED);
    if (affected & untouched & !wall)
        triangulation_touch(mesh, triangle_of(twin));
    return portal;
}

// Gives a bound on the portals that the touched triangles bring to their polygons.
static int classify_edges(struct triangulation *mesh) {
    int portals = 0;
    for (int place = 0; place < mesh->touched.count; place++) {
        int base = touched_base(mesh, place), own = 0;
        if (!triangle_is_walkable(triangle_at(mesh, base)))
            continue;
        for (int edge = base; edge < base + 3; edge++)
            own += classify_edge(mesh, edge);
        portals += max_int(own, 1); // it may be in a polygon with no way out
    }
    return portals;
}

// Blocks of portals

static int block_size_for(int portal_count) {
    int size = 0;
    while (1 << size < portal_count)
        size++;
    return size;
}

static void release_polygon(struct polygons *polygons, int polygon) {
    struct mesh_portal *portals = &polygons->portals.items[polygon];
    int count = 1;
    while (!portals[count - 1].last)
        count++;
    int *list = &polygons->free_blocks[block_size_for(count)];
    portals->polygon = *list;
    *list = polygon + 1;
    polygons->released_portals += count;
}

static void release_polygons(struct polygons *polygons, struct triangulation *mesh) {
    for (int place = 0; place < mesh->touched.count; place++) {
        struct triangle *triangle = triangle_at(mesh, touched_base(mesh, place));
        int *polygon = triangle->representative == NO_INDEX
                           ? &triangle->polygon
                           : &triangle_at(mesh, triangle->representative)->polygon;
        if (*polygon != NO_INDEX)
            release_polygon(polygons, *polygon);
        *polygon = triangle->representative = NO_INDEX;
    }
}

static int claim_polygon(struct polygons *polygons, int portal_count) {
    int size = block_size_for(portal_count), polygon = polygons->free_blocks[size] - 1;
    if (polygon != NO_INDEX) {
        polygons->free_blocks[size] = polygons->portals.items[polygon].polygon;
        return polygon;
    }
    polygons->portals.count += 1 << size;
    return polygons->portals.count - (1 << size);
}

// Polygons

struct mesh_portal portal_of_side(const struct triangulation *mesh, int side) {
    int left_vertex = edge_origin(mesh, side), right_vertex = edge_origin(mesh, next_edge(side));
    const struct vertex *left = &mesh->vertices.items[left_vertex],
                        *right = &mesh->vertices.items[right_vertex];
    return (struct mesh_portal){.left = left->at,
                                .right = right->at,
                                .left_vertex = left_vertex,
                                .right_vertex = right_vertex,
                                .left_pattern = pattern_juts(left->pattern) ? left->pattern : 0,
                                .right_pattern = pattern_juts(right->pattern) ? right->pattern : 0};
}

// Goes through all the edges of a polygon's triangles, and so through its sides in order. It sets the
// representative in them and in its notches, lists its portals, and gives the place of the first.
// The steps depend on flags that are as good as random, so they take no branches.
static int walk_polygon(struct triangulation *mesh, int representative, struct int_list *found) {
    uint64_t least = UINT64_MAX;
    int edge = representative, count = 0;
    do {
        uint32_t flags = *edge_flags(mesh, edge);
        int to_twin = edge ^ twin_edge(mesh, edge);
        bool portal = flags & EDGE_PORTAL;
        triangle_at(mesh, edge ^ (to_twin & -!(flags & (EDGE_WALL | EDGE_PORTAL))))->representative =
            representative;
        uint64_t key =
            (uint64_t)!portal << 63 | (uint64_t)grid_rank(edge_start(mesh, edge)) << 32 | (uint64_t)count;
        least = key < least ? key : least;
        found->items[count] = edge;
        count += portal;
        edge = next_edge(edge ^ (to_twin & -!(flags & EDGE_SIDE)));
    } while (edge != representative);
    triangle_at(mesh, representative)->representative = representative;
    found->count = count;
    return (int)(uint32_t)least;
}

// Each portal's `polygon` holds its twin edge for now, since the polygon across may not be built yet.
static void build_polygon(struct polygons *polygons, struct triangulation *mesh, int representative) {
    int next = walk_polygon(mesh, representative, &polygons->found), count = polygons->found.count;
    int polygon = triangle_at(mesh, representative)->polygon = claim_polygon(polygons, count);
    struct mesh_portal *portals = &polygons->portals.items[polygon];
    *portals = (struct mesh_portal){.polygon = NO_INDEX};
    for (int i = 0; i < count; i++, next = next + 1 < count ? next + 1 : 0) {
        portals[i] = portal_of_side(mesh, polygons->found.items[next]);
        portals[i].polygon = twin_edge(mesh, polygons->found.items[next]);
    }
    portals[max_int(count, 1) - 1].last = true;
}

static void point_back(struct polygons *polygons, const struct mesh_portal *portal, int polygon) {
    struct mesh_portal *back = &polygons->portals.items[portal->polygon];
    while (back->left_vertex != portal->right_vertex)
        back++;
    back->polygon = polygon;
}

// A polygon across that is new as well links itself.
static void link_polygon(struct polygons *polygons, const struct triangulation *mesh, int polygon) {
    struct mesh_portal *portal = &polygons->portals.items[polygon];
    for (bool last = portal->polygon == NO_INDEX; !last; last = portal++->last) {
        const struct triangle *across = triangle_at(mesh, triangle_at(mesh, portal->polygon)->representative);
        portal->polygon = across->polygon;
        if (!(across->flags & TRIANGLE_TOUCHED))
            point_back(polygons, portal, polygon);
    }
}

static void build_polygons(struct polygons *polygons, struct triangulation *mesh) {
    for (int place = 0; place < mesh->touched.count; place++) {
        int base = touched_base(mesh, place);
        if (triangle_is_walkable(triangle_at(mesh, base)) &&
            triangle_at(mesh, base)->representative == NO_INDEX &&
            notch_mouth(mesh, triangle_of(base)) == NO_INDEX)
            build_polygon(polygons, mesh, base);
    }
    for (int place = 0; place < mesh->touched.count; place++) {
        int polygon = triangle_at(mesh, touched_base(mesh, place))->polygon;
        if (polygon != NO_INDEX)
            link_polygon(polygons, mesh, polygon);
    }
}

bool polygons_update(struct polygons *polygons, struct triangulation *mesh, const struct cell_bits *cells) {
    label_triangles(mesh, cells);
    want_edges(mesh);
    int new_portals = classify_edges(mesh);
    release_polygons(polygons, mesh);
    int most_portals = new_portals + polygons->released_portals; // and a block is less than twice its portals
    if (!array_reserve(mesh->memory, &polygons->portals, polygons->portals.count + 2 * most_portals) ||
        !array_reserve(mesh->memory, &polygons->found, most_portals + 1))
        return false;
    build_polygons(polygons, mesh);
    polygons->released_portals = 0;
    return true;
}
