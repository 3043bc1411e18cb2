// The navmesh's life, its refresh, and read access for other folders.
#include "navmesh/parts.h"

#include "terrain/sight.h"

#include "terrain/derived.h"
#include <string.h>

struct navmesh *navmesh_create(const struct terrain *terrain) {
    struct navmesh *mesh = memory_allocate(terrain->memory, 1, sizeof *mesh);
    if (!mesh)
        return NULL;
    mesh->terrain = terrain;
    if (triangulation_init(&mesh->triangulation, terrain->memory, terrain->width, terrain->height) &&
        outline_init(&mesh->outline, terrain->memory, terrain->width, terrain->height) &&
        array_push(terrain->memory, &mesh->stale, (throng_rect){0, 0, terrain->width, terrain->height}))
        return mesh;
    navmesh_destroy(mesh);
    return NULL;
}

static void destroy_one(struct navmesh *mesh) {
    struct memory *memory = mesh->terrain->memory;
    triangulation_free(&mesh->triangulation);
    outline_free(&mesh->outline, memory);
    array_free(memory, &mesh->polygons.portals);
    array_free(memory, &mesh->polygons.found);
    array_free(memory, &mesh->stale);
    memory_free(memory, mesh);
}

void navmesh_destroy(struct navmesh *mesh) {
    for (struct navmesh *next; mesh; mesh = next) {
        next = mesh->next;
        destroy_one(mesh);
    }
}

void navmesh_invalidate(struct navmesh *mesh, throng_rect rect) {
    for (; mesh; mesh = mesh->next)
        if (!array_push(mesh->terrain->memory, &mesh->stale, rect))
            mesh->stale.items[mesh->stale.count - 1] = whole_map(mesh->terrain);
}

static bool follow_stale_rects(struct navmesh *mesh) {
    int done = 0;
    while (done < mesh->stale.count &&
           outline_follow(&mesh->outline, &mesh->triangulation, mesh->terrain, mesh->stale.items[done]))
        done++;
    mesh->stale.count -= done;
    memmove(mesh->stale.items, mesh->stale.items + done,
            (size_t)mesh->stale.count * sizeof *mesh->stale.items);
    return mesh->stale.count == 0;
}

static bool refresh_one(struct navmesh *mesh) {
    struct triangulation *triangulation = &mesh->triangulation;
    if (!mesh->unfinished) {
        if (mesh->stale.count == 0)
            return true;
        triangulation_forget_touched(triangulation);
    }
    mesh->revision++;
    mesh->unfinished =
        !follow_stale_rects(mesh) || !polygons_update(&mesh->polygons, triangulation, &mesh->outline.cells);
    if (mesh->unfinished)
        return false;
    if (!mesh->built) // the first build is no change
        triangulation_forget_touched(triangulation);
    mesh->built = true;
    return true;
}

bool navmesh_refresh(struct navmesh *mesh) {
    while (mesh && refresh_one(mesh))
        mesh = mesh->next;
    return !mesh;
}

static struct navmesh *build(const struct terrain *terrain) {
    struct navmesh *mesh = navmesh_create(terrain);
    if (mesh && refresh_one(mesh))
        return mesh;
    navmesh_destroy(mesh);
    return NULL;
}

const struct navmesh *navmesh_for(const struct navmesh *base, struct footing footing) {
    const struct terrain *terrain = terrain_derive(base->terrain, footing);
    if (!terrain || terrain == base->terrain)
        return terrain ? base : NULL;
    struct navmesh *first = (struct navmesh *)base, *_Atomic *link = &first->next;
    lock_acquire(&first->lock);
    while (*link && (*link)->terrain != terrain)
        link = &(*link)->next;
    if (!*link)
        *link = build(terrain);
    const struct navmesh *found = *link;
    lock_release(&first->lock);
    return found;
}

int navmesh_vertex_limit(const struct navmesh *mesh) {
    return mesh->triangulation.vertices.count;
}

int navmesh_triangle_limit(const struct navmesh *mesh) {
    return triangle_count(&mesh->triangulation);
}

static int triangle_across(const struct triangulation *mesh, int edge) {
    return *edge_flags(mesh, edge) & EDGE_WALL ? NAVMESH_NONE : triangle_of(twin_edge(mesh, edge));
}

static int polygon_of(const struct triangulation *mesh, int triangle) {
    return notch_mouth(mesh, triangle) != NO_INDEX
               ? triangle
               : triangle_of(triangle_numbered(mesh, triangle)->representative);
}

// The edge of a triangle, or the side of a polygon, from the topmost, then leftmost corner.
static inline int leading_edge(const struct triangulation *mesh, int start, bool whole_polygon) {
    int best = start, edge = start;
    while ((edge = whole_polygon ? next_side(mesh, edge) : next_edge(edge)) != start)
        if (grid_rank(edge_start(mesh, edge)) < grid_rank(edge_start(mesh, best)))
            best = edge;
    return best;
}

bool navmesh_triangle(const struct navmesh *mesh, int index, struct navmesh_triangle *triangle) {
    const struct triangulation *triangulation = &mesh->triangulation;
    if (!triangle_is_walkable(triangle_numbered(triangulation, index)))
        return false;
    for (int i = 0, edge = leading_edge(triangulation, first_edge_of(index), false); i < 3;
         i++, edge = next_edge(edge)) {
        triangle->corners[i] = vec_of_grid(edge_start(triangulation, edge));
        triangle->vertices[i] = edge_origin(triangulation, edge);
        triangle->neighbours[i] = triangle_across(triangulation, edge);
    }
    triangle->polygon = polygon_of(triangulation, index);
    triangle->changed = triangle_numbered(triangulation, index)->flags & TRIANGLE_RESHAPED;
    return true;
}

int navmesh_first_side(const struct navmesh *mesh, int polygon) {
    return leading_edge(&mesh->triangulation, next_side(&mesh->triangulation, first_edge_of(polygon)), true);
}

struct navmesh_side navmesh_side(const struct navmesh *mesh, int side) {
    const struct triangulation *triangulation = &mesh->triangulation;
    int across = triangle_across(triangulation, side);
    return (struct navmesh_side){
        vec_of_grid(edge_start(triangulation, side)), vec_of_grid(edge_end(triangulation, side)),
        across == NAVMESH_NONE ? across : polygon_of(triangulation, across), next_side(triangulation, side)};
}

// The cell under the point, or else one that is within the tolerance of it.
static bool find_free_cell(const struct cell_bits *cells, throng_vec2 point, int *x, int *y) {
    const float shifts[] = {0.0f, -WALL_TOLERANCE, WALL_TOLERANCE};
    if (!in_range(point.x, -WALL_TOLERANCE, (float)cells->width + WALL_TOLERANCE) ||
        !in_range(point.y, -WALL_TOLERANCE, (float)cells->height + WALL_TOLERANCE))
        return false;
    for (int i = 0; i < COUNT_OF(shifts) * COUNT_OF(shifts); i++) {
        *x = floor_to_int(point.x + shifts[i % COUNT_OF(shifts)]);
        *y = floor_to_int(point.y + shifts[i / COUNT_OF(shifts)]);
        if (!cell_is_blocked(cells, *x, *y))
            return true;
    }
    return false;
}

static int32_t fine_within_cell(float coordinate, int cell) {
    return clamp_int((int)(coordinate * (float)FINE_STEPS), cell * FINE_STEPS + 1,
                     (cell + 1) * FINE_STEPS - 1);
}

static bool lies_strictly_inside(const struct triangulation *mesh, struct spot spot) {
    int base = first_edge_of(spot.triangle);
    return edge_turn(mesh, base, spot.at) > 0 && edge_turn(mesh, base + 1, spot.at) > 0 &&
           edge_turn(mesh, base + 2, spot.at) > 0;
}

// No edge runs along a row inside a cell, so steps towards the cell's middle soon leave them all.
bool navmesh_find_spot(const struct navmesh *mesh, throng_vec2 point, struct spot *spot) {
    int x, y;
    if (!find_free_cell(&mesh->outline.cells, point, &x, &y))
        return false;
    spot->at = (struct fine_point){fine_within_cell(point.x, x), fine_within_cell(point.y, y)};
    int step = spot->at.x % FINE_STEPS < FINE_STEPS / 2 ? 1 : -1;
    for (;; spot->at.x += step) {
        spot->triangle = triangulation_locate(&mesh->triangulation, spot->at, NO_INDEX);
        if (lies_strictly_inside(&mesh->triangulation, *spot))
            return true;
    }
}

int navmesh_locate(const struct navmesh *mesh, throng_vec2 point) {
    struct spot spot;
    return navmesh_find_spot(mesh, point, &spot) ? spot.triangle : NAVMESH_NONE;
}
