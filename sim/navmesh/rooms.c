// Rebuilds the rooms that an edit reached. Each stage works through the triangulation's list of
// touched triangles, and adds to it those whose room the stage finds to be affected.
#include "navmesh/rooms.h"

#include "base/maths.h"

static struct triangle *touched_triangle(const struct triangulation *mesh, int place) {
    return &mesh->triangles.items[mesh->touched.items[place]];
}

static uint8_t with_flag(uint8_t flags, int flag, bool set) {
    return (uint8_t)(set ? flags | flag : flags & ~flag);
}

// Walkable triangles

static bool covers_free_ground(const struct triangulation *mesh, const struct triangle *triangle,
                               const struct cell_bits *cells) {
    int x = 3, y = 3; // a whole cell more, so that the division rounds down on the frame too
    for (int i = 0; i < 3; i++) {
        x += mesh->vertices.items[triangle->vertices[i]].at.x;
        y += mesh->vertices.items[triangle->vertices[i]].at.y;
    }
    return !cell_is_blocked(cells, x / 3 - 1, y / 3 - 1);
}

// A triangle can change from blocked to walkable with no edit of its own, so the change spreads.
static void label_triangles(struct triangulation *mesh, const struct cell_bits *cells) {
    for (int place = 0; place < mesh->touched.count; place++) {
        struct triangle *triangle = touched_triangle(mesh, place);
        bool live = triangle_is_live(triangle), walkable = live && covers_free_ground(mesh, triangle, cells);
        if (walkable != triangle_is_walkable(triangle))
            triangle->flags = (triangle->flags ^ TRIANGLE_WALKABLE) | TRIANGLE_RESHAPED;
        for (int i = 0; live && i < 3; i++) {
            mesh->vertices.items[triangle->vertices[i]].marked |= walkable;
            if (!(triangle->edge_flags[i] & EDGE_WALL) &&
                triangle_is_walkable(triangle_at(mesh, triangle->twins[i])) != walkable)
                triangulation_touch(mesh, triangle_of(triangle->twins[i]));
        }
    }
}

// Wanted edges

// A spoke of a jutting corner. The free angle runs from `across` = 0, `along` > 0 round to 270 degrees.
struct spoke {
    int edge;
    int along, across;
    int length_squared;
};

static void keep_shorter(struct spoke *best, struct spoke spoke) {
    if (spoke.length_squared < best->length_squared)
        *best = spoke;
}

static int first_wall_of_free_angle(const struct triangulation *mesh, int spoke) {
    while (!(*edge_flags(mesh, spoke) & EDGE_WALL) || !triangle_is_walkable(triangle_at(mesh, spoke)))
        spoke = next_spoke(mesh, spoke);
    return spoke;
}

// One spoke from 90 to 180 degrees splits the angle into convex parts. So do two on either side of
// that range, if they are at most 180 degrees apart. Short ones leave the roundest polygons.
static void choose_spokes(const struct triangulation *mesh, const struct vertex *corner, int chosen[2]) {
    int wall = first_wall_of_free_angle(mesh, corner->edge);
    struct grid_point wall_end = edge_end(mesh, wall);
    int wall_x = clamp_int(wall_end.x - corner->at.x, -1, 1),
        wall_y = clamp_int(wall_end.y - corner->at.y, -1, 1);
    const struct spoke none = {NO_INDEX, 0, 0, INT32_MAX};
    struct spoke before = none, within = none, after = none;
    chosen[0] = chosen[1] = NO_INDEX;
    for (int edge = next_spoke(mesh, wall); !(*edge_flags(mesh, edge) & EDGE_WALL);
         edge = next_spoke(mesh, edge)) {
        int x = edge_end(mesh, edge).x - corner->at.x, y = edge_end(mesh, edge).y - corner->at.y;
        struct spoke spoke = {edge, wall_x * x + wall_y * y, wall_x * y - wall_y * x, x * x + y * y};
        keep_shorter(spoke.along > 0 ? &before : spoke.across < 0 ? &after : &within, spoke);
        if (spoke.along > 0)
            chosen[0] = edge;
        else if (chosen[1] == NO_INDEX)
            chosen[1] = edge;
    }
    if (max_int(before.length_squared, after.length_squared) < within.length_squared &&
        before.along * after.across >= before.across * after.along) {
        chosen[0] = before.edge;
        chosen[1] = after.edge;
    } else if (within.edge != NO_INDEX) {
        chosen[0] = chosen[1] = within.edge;
    }
}

static void want_spokes(struct triangulation *mesh, const struct vertex *vertex) {
    int chosen[2] = {NO_INDEX, NO_INDEX}, spoke = vertex->edge;
    if (pattern_juts(vertex->pattern))
        choose_spokes(mesh, vertex, chosen);
    do {
        uint8_t *flags = edge_flags(mesh, spoke);
        if ((spoke == chosen[0] || spoke == chosen[1]) != ((*flags & EDGE_WANTED) != 0)) {
            *flags ^= EDGE_WANTED;
            triangulation_touch(mesh, triangle_of(spoke));
            triangulation_touch(mesh, triangle_of(twin_edge(mesh, spoke)));
        }
        spoke = next_spoke(mesh, spoke);
    } while (spoke != vertex->edge);
}

static void want_edges(struct triangulation *mesh) {
    for (int place = 0, count = mesh->touched.count; place < count; place++) {
        const struct triangle *triangle = touched_triangle(mesh, place);
        for (int i = 0; triangle_is_walkable(triangle) && i < 3; i++) {
            struct vertex *vertex = &mesh->vertices.items[triangle->vertices[i]];
            if (vertex->marked)
                want_spokes(mesh, vertex);
            vertex->marked = false;
        }
    }
}

// Sides and doors

static bool has_two_walls(const struct triangle *triangle) {
    const uint8_t *flags = triangle->edge_flags;
    return (flags[0] & EDGE_WALL) + (flags[1] & EDGE_WALL) + (flags[2] & EDGE_WALL) == 2 * EDGE_WALL;
}

int notch_mouth(const struct triangulation *mesh, int triangle) {
    if (!has_two_walls(&mesh->triangles.items[triangle]))
        return NO_INDEX;
    int edge = first_edge_of(triangle);
    while (*edge_flags(mesh, edge) & EDGE_WALL)
        edge++;
    return *edge_flags(mesh, edge) & EDGE_SIDE ? edge : NO_INDEX;
}

// Gives whether the edge is a door. The room across is affected too if it gains or loses a door, or
// owns this triangle as a notch.
static bool classify_edge(struct triangulation *mesh, int edge) {
    uint8_t *flags = edge_flags(mesh, edge);
    if (*flags & EDGE_WALL) {
        *flags = with_flag(*flags | EDGE_SIDE, EDGE_DOOR, false);
        return false;
    }
    int twin = twin_edge(mesh, edge);
    bool side = (*flags | *edge_flags(mesh, twin)) & EDGE_WANTED;
    bool notch = side && has_two_walls(triangle_at(mesh, edge));
    bool door = side && !notch && !has_two_walls(triangle_at(mesh, twin));
    *flags = with_flag(with_flag(*flags, EDGE_SIDE, side), EDGE_DOOR, door);
    if (notch || door != ((*edge_flags(mesh, twin) & EDGE_DOOR) != 0))
        triangulation_touch(mesh, triangle_of(twin));
    return door;
}

// Gives a bound on the doors that the touched triangles bring to their rooms.
static int classify_edges(struct triangulation *mesh) {
    int doors = 0;
    for (int place = 0; place < mesh->touched.count; place++) {
        if (!triangle_is_walkable(touched_triangle(mesh, place)))
            continue;
        int base = first_edge_of(mesh->touched.items[place]), own = 0;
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
    if (doors->unused)
        return;
    int count = 1;
    while (!doors[count - 1].last)
        count++;
    int *list = &rooms->free_blocks[block_size_for(count)];
    doors->unused = true;
    doors->room = *list;
    *list = room + 1;
    rooms->released_doors += count;
}

static void release_rooms(struct rooms *rooms, struct triangulation *mesh) {
    for (int place = 0; place < mesh->touched.count; place++) {
        struct triangle *triangle = touched_triangle(mesh, place);
        if (triangle->room != NO_INDEX)
            release_room(rooms, triangle->room);
        triangle->room = triangle->first_side = NO_INDEX;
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

// Walks round the polygon of a triangle, and gives the side from its topmost, then leftmost corner.
static int survey_polygon(const struct triangulation *mesh, int triangle, int *door_count) {
    int start = next_side(mesh, first_edge_of(triangle)), side = start, first = start, least_rank = INT32_MAX;
    *door_count = 0;
    do {
        int rank = grid_rank(edge_start(mesh, side));
        first = rank < least_rank ? side : first;
        least_rank = min_int(rank, least_rank);
        *door_count += (*edge_flags(mesh, side) & EDGE_DOOR) != 0;
        side = next_side(mesh, side);
    } while (side != start);
    return first;
}

static void adopt_notch(struct triangulation *mesh, int mouth, int room) {
    struct triangle *notch = triangle_at(mesh, mouth);
    notch->room = room;
    if (notch->flags & TRIANGLE_TOUCHED)
        notch->first_side = leading_edge(mesh, triangle_of(mouth));
}

// The doors name the triangles across them for now, since those may have no room yet.
static void build_room(struct rooms *rooms, struct triangulation *mesh, int triangle) {
    int door_count, first_side = survey_polygon(mesh, triangle, &door_count), edge = first_side;
    int room = claim_room(rooms, door_count);
    struct door *doors = &rooms->doors.items[room], *door = doors;
    *door = (struct door){.room = NO_INDEX};
    do {
        uint8_t flags = *edge_flags(mesh, edge);
        triangle_at(mesh, edge)->room = room;
        triangle_at(mesh, edge)->first_side = first_side;
        if (flags & EDGE_DOOR) {
            *door = door_of_side(mesh, edge);
            door++->room = triangle_of(twin_edge(mesh, edge));
        } else if ((flags & (EDGE_SIDE | EDGE_WALL)) == EDGE_SIDE) {
            adopt_notch(mesh, twin_edge(mesh, edge), room);
        }
        edge = next_edge(flags & EDGE_SIDE ? edge : twin_edge(mesh, edge));
    } while (edge != first_side);
    doors[max_int(door_count, 1) - 1].last = true;
    doors->unused = true; // until it is linked
}

static void point_back(struct rooms *rooms, const struct door *door, int room) {
    struct door *back = &rooms->doors.items[door->room];
    if (back->unused)
        return;
    while (back->left_vertex != door->right_vertex)
        back++;
    back->room = room;
}

static void link_room(struct rooms *rooms, const struct triangulation *mesh, int room) {
    struct door *door = &rooms->doors.items[room];
    door->unused = false;
    if (door->room == NO_INDEX)
        return;
    do {
        door->room = mesh->triangles.items[door->room].room;
        point_back(rooms, door, room);
    } while (!door++->last);
}

static void build_rooms(struct rooms *rooms, struct triangulation *mesh) {
    for (int place = 0; place < mesh->touched.count; place++) {
        const struct triangle *triangle = touched_triangle(mesh, place);
        if (triangle_is_walkable(triangle) && triangle->room == NO_INDEX &&
            notch_mouth(mesh, mesh->touched.items[place]) == NO_INDEX)
            build_room(rooms, mesh, mesh->touched.items[place]);
    }
    for (int place = 0; place < mesh->touched.count; place++) {
        int room = touched_triangle(mesh, place)->room;
        if (room != NO_INDEX && rooms->doors.items[room].unused)
            link_room(rooms, mesh, room);
    }
}

bool rooms_update(struct rooms *rooms, struct triangulation *mesh, const struct cell_bits *cells) {
    label_triangles(mesh, cells);
    want_edges(mesh);
    int new_doors = classify_edges(mesh);
    release_rooms(rooms, mesh);
    // A block is less than twice its doors.
    if (!array_reserve(mesh->memory, &rooms->doors,
                       rooms->doors.count + 2 * (new_doors + rooms->released_doors)))
        return false;
    build_rooms(rooms, mesh);
    rooms->released_doors = 0;
    return true;
}
