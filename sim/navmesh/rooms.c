// Rebuilds the rooms that an edit reached. Each stage works through the triangulation's list of
// touched triangles, and adds to it those whose room the stage finds to be affected.
#include "navmesh/rooms.h"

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

// Sides and doors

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

// Gives whether the edge is a door. The room across is affected too if it gains or loses a door, or
// owns this triangle as a notch.
static inline bool classify_edge(struct triangulation *mesh, int edge) {
    int twin = twin_edge(mesh, edge);
    uint32_t flags = *edge_flags(mesh, edge), twin_flags = *edge_flags(mesh, twin);
    bool wall = flags & EDGE_WALL, wanted = (flags | twin_flags) & EDGE_WANTED, opening = wanted & !wall;
    bool notch = opening & is_cornered(mesh, edge), door = opening & !notch & !is_cornered(mesh, twin);
    *edge_flags(mesh, edge) = with_flag(with_flag(flags, EDGE_SIDE, wall | wanted), EDGE_DOOR, door);
    bool affected = notch | (door != ((twin_flags & EDGE_DOOR) != 0));
    bool untouched = !(triangle_at(mesh, twin)->flags & TRIANGLE_TOUCHED);
    if (affected & untouched & !wall)
        triangulation_touch(mesh, triangle_of(twin));
    return door;
}

// Gives a bound on the doors that the touched triangles bring to their rooms.
static int classify_edges(struct triangulation *mesh) {
    int doors = 0;
    for (int place = 0; place < mesh->touched.count; place++) {
        int base = touched_base(mesh, place), own = 0;
        if (!triangle_is_walkable(triangle_at(mesh, base)))
            continue;
        for (int edge = base; edge < base + 3; edge++)
            own += classify_edge(mesh, edge);
        doors += max_int(own, 1); // it may be in a room with no way out
    }
    return doors;
}

// Blocks of doors

static int block_size_for(int door_count) {
    int size = 0;
    while (1 << size < door_count)
        size++;
    return size;
}

static void release_room(struct rooms *rooms, int room) {
    struct door *doors = &rooms->doors.items[room];
    int count = 1;
    while (!doors[count - 1].last)
        count++;
    int *list = &rooms->free_blocks[block_size_for(count)];
    doors->room = *list;
    *list = room + 1;
    rooms->released_doors += count;
}

static void release_rooms(struct rooms *rooms, struct triangulation *mesh) {
    for (int place = 0; place < mesh->touched.count; place++) {
        struct triangle *triangle = triangle_at(mesh, touched_base(mesh, place));
        int *room =
            triangle->polygon == NO_INDEX ? &triangle->room : &triangle_at(mesh, triangle->polygon)->room;
        if (*room != NO_INDEX)
            release_room(rooms, *room);
        *room = triangle->polygon = NO_INDEX;
    }
}

static int claim_room(struct rooms *rooms, int door_count) {
    int size = block_size_for(door_count), room = rooms->free_blocks[size] - 1;
    if (room != NO_INDEX) {
        rooms->free_blocks[size] = rooms->doors.items[room].room;
        return room;
    }
    rooms->doors.count += 1 << size;
    return rooms->doors.count - (1 << size);
}

// Rooms

struct door door_of_side(const struct triangulation *mesh, int side) {
    int left_vertex = edge_origin(mesh, side), right_vertex = edge_origin(mesh, next_edge(side));
    const struct vertex *left = &mesh->vertices.items[left_vertex],
                        *right = &mesh->vertices.items[right_vertex];
    return (struct door){.left = left->at,
                         .right = right->at,
                         .left_vertex = left_vertex,
                         .right_vertex = right_vertex,
                         .left_pattern = pattern_juts(left->pattern) ? left->pattern : 0,
                         .right_pattern = pattern_juts(right->pattern) ? right->pattern : 0};
}

// Goes through all the edges of a polygon's triangles, and so through its sides in order. It names the
// polygon in them and in its notches, lists its doors, and gives the place of the one that comes first.
// The steps depend on flags that are as good as random, so they take no branches.
static int walk_polygon(struct triangulation *mesh, int polygon, struct int_list *found) {
    uint64_t least = UINT64_MAX;
    int edge = polygon, count = 0;
    do {
        uint32_t flags = *edge_flags(mesh, edge);
        int to_twin = edge ^ twin_edge(mesh, edge);
        bool door = flags & EDGE_DOOR;
        triangle_at(mesh, edge ^ (to_twin & -!(flags & (EDGE_WALL | EDGE_DOOR))))->polygon = polygon;
        uint64_t key =
            (uint64_t)!door << 63 | (uint64_t)grid_rank(edge_start(mesh, edge)) << 32 | (uint64_t)count;
        least = key < least ? key : least;
        found->items[count] = edge;
        count += door;
        edge = next_edge(edge ^ (to_twin & -!(flags & EDGE_SIDE)));
    } while (edge != polygon);
    triangle_at(mesh, polygon)->polygon = polygon;
    found->count = count;
    return (int)(uint32_t)least;
}

// Each door's `clearance` holds its twin edge for now, since the room across may not be built yet.
static void build_room(struct rooms *rooms, struct triangulation *mesh, int polygon) {
    int next = walk_polygon(mesh, polygon, &rooms->found), count = rooms->found.count;
    int room = triangle_at(mesh, polygon)->room = claim_room(rooms, count);
    struct door *doors = &rooms->doors.items[room];
    *doors = (struct door){.room = NO_INDEX};
    for (int i = 0; i < count; i++, next = next + 1 < count ? next + 1 : 0) {
        doors[i] = door_of_side(mesh, rooms->found.items[next]);
        doors[i].room = twin_edge(mesh, rooms->found.items[next]);
    }
    doors[max_int(count, 1) - 1].last = true;
}

static void point_back(struct rooms *rooms, const struct door *door, int room) {
    struct door *back = &rooms->doors.items[door->room];
    while (back->left_vertex != door->right_vertex)
        back++;
    back->room = room;
}

// A room across that is new as well links itself.
static void link_room(struct rooms *rooms, const struct triangulation *mesh, int room) {
    struct door *door = &rooms->doors.items[room];
    for (bool last = door->room == NO_INDEX; !last; last = door++->last) {
        const struct triangle *across = triangle_at(mesh, triangle_at(mesh, door->room)->polygon);
        door->room = across->room;
        if (!(across->flags & TRIANGLE_TOUCHED))
            point_back(rooms, door, room);
    }
}

static void build_rooms(struct rooms *rooms, struct triangulation *mesh) {
    for (int place = 0; place < mesh->touched.count; place++) {
        int base = touched_base(mesh, place);
        if (triangle_is_walkable(triangle_at(mesh, base)) && triangle_at(mesh, base)->polygon == NO_INDEX &&
            notch_mouth(mesh, triangle_of(base)) == NO_INDEX)
            build_room(rooms, mesh, base);
    }
    for (int place = 0; place < mesh->touched.count; place++) {
        int room = triangle_at(mesh, touched_base(mesh, place))->room;
        if (room != NO_INDEX)
            link_room(rooms, mesh, room);
    }
}

bool rooms_update(struct rooms *rooms, struct triangulation *mesh, const struct cell_bits *cells) {
    label_triangles(mesh, cells);
    want_edges(mesh);
    int new_doors = classify_edges(mesh);
    release_rooms(rooms, mesh);
    int most_doors = new_doors + rooms->released_doors; // and a block is less than twice its doors
    if (!array_reserve(mesh->memory, &rooms->doors, rooms->doors.count + 2 * most_doors) ||
        !array_reserve(mesh->memory, &rooms->found, most_doors + 1))
        return false;
    build_rooms(rooms, mesh);
    rooms->released_doors = 0;
    return true;
}
