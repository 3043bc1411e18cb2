// Detour on an exact mesh: the triangles are merged across their longest edges first into convex
// polygons of up to six corners, as Recast would. Queries are told their end polygons for free.
#include "peers.h"

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <vector>

constexpr size_t MOST_CORNERS = DT_VERTS_PER_POLYGON, MOST_POLYGONS = 0x7fff;
constexpr unsigned short UNUSED = 0xffff;
constexpr int MOST_NODES = 65535, LONGEST_PATH = 8192;

// From a corner to the next, with the triangle on each side.
struct Side {
    throng_vec2 from, to;
    int inside, outside;
};

using Polygon = std::vector<Side>;

struct detour_mesh {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<int> polygon_of_triangle;
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(LONGEST_PATH);
    std::vector<float> points = std::vector<float>(3 * LONGEST_PATH);
};

static float length_of(const Side &side) {
    return std::hypot(side.to.x - side.from.x, side.to.y - side.from.y);
}

static bool is_convex(const Polygon &polygon) {
    for (size_t i = 0; i < polygon.size(); i++) {
        const Side &a = polygon[i], &b = polygon[(i + 1) % polygon.size()];
        if ((a.to.x - a.from.x) * (b.to.y - b.from.y) < (a.to.y - a.from.y) * (b.to.x - b.from.x))
            return false;
    }
    return true;
}

// Appends the sides of a polygon but for the one between two triangles, starting after that one.
static void append_opened(Polygon &joined, const Polygon &polygon, int inside, int outside) {
    const auto gap = std::find_if(polygon.begin(), polygon.end(), [&](const Side &side) {
        return side.inside == inside && side.outside == outside;
    });
    joined.insert(joined.end(), gap + 1, polygon.end());
    joined.insert(joined.end(), polygon.begin(), gap);
}

static std::vector<Polygon> merge_triangles(const peer_triangle *triangles, int count) {
    std::vector<Polygon> polygons(count);
    std::vector<int> owner(count);
    std::iota(owner.begin(), owner.end(), 0);
    std::vector<Side> shared;
    for (int i = 0; i < 3 * count; i++) {
        const peer_triangle &triangle = triangles[i / 3];
        const Side side = {triangle.corners[i % 3], triangle.corners[(i + 1) % 3], i / 3,
                           triangle.neighbours[i % 3]};
        polygons[side.inside].push_back(side);
        if (side.outside > side.inside)
            shared.push_back(side);
    }
    std::stable_sort(shared.begin(), shared.end(),
                     [](const Side &a, const Side &b) { return length_of(a) > length_of(b); });
    for (const Side &side : shared) {
        const int kept = owner[side.inside], absorbed = owner[side.outside];
        Polygon joined;
        append_opened(joined, polygons[kept], side.inside, side.outside);
        append_opened(joined, polygons[absorbed], side.outside, side.inside);
        if (joined.size() > MOST_CORNERS || !is_convex(joined))
            continue;
        for (const Side &outer : joined)
            owner[outer.inside] = kept;
        polygons[kept] = joined;
        polygons[absorbed].clear();
    }
    polygons.erase(
        std::remove_if(polygons.begin(), polygons.end(), [](const Polygon &p) { return p.empty(); }),
        polygons.end());
    return polygons;
}

// A triangle with no side of its own on the polygon is found from a neighbour.
static std::vector<int> find_owners(const peer_triangle *triangles, int count,
                                    const std::vector<Polygon> &polygons) {
    std::vector<int> owner(count, -1);
    for (size_t i = 0; i < polygons.size(); i++)
        for (const Side &side : polygons[i])
            owner[side.inside] = int(i);
    for (int i = 0; i < count; i++)
        if (owner[i] < 0)
            owner[i] = owner[triangles[i].neighbours[0]];
    return owner;
}

// Detour's polygons wind the other way, so each is written backwards.
static bool build_tile(detour_mesh &result, const std::vector<Polygon> &polygons) {
    std::map<std::pair<float, float>, size_t> numbers;
    std::vector<unsigned short> vertices, corners(2 * MOST_CORNERS * polygons.size(), UNUSED);
    for (size_t i = 0; i < polygons.size(); i++)
        for (size_t k = 0; k < polygons[i].size(); k++) {
            const Side &side = polygons[i][polygons[i].size() - 1 - k];
            const auto [entry, added] = numbers.try_emplace({side.to.x, side.to.y}, numbers.size());
            if (added)
                vertices.insert(vertices.end(), {(unsigned short)side.to.x, 0, (unsigned short)side.to.y});
            corners[2 * MOST_CORNERS * i + k] = entry->second;
            if (side.outside >= 0)
                corners[2 * MOST_CORNERS * i + MOST_CORNERS + k] = result.polygon_of_triangle[side.outside];
        }
    const std::vector<unsigned short> flags(polygons.size(), 1);
    const std::vector<unsigned char> areas(polygons.size(), 0);
    dtNavMeshCreateParams shape = {};
    shape.verts = vertices.data();
    shape.vertCount = int(numbers.size());
    shape.polys = corners.data();
    shape.polyCount = int(polygons.size());
    shape.nvp = MOST_CORNERS;
    shape.polyFlags = flags.data();
    shape.polyAreas = areas.data();
    shape.cs = shape.ch = shape.bmax[1] = 1;
    shape.bmax[0] = shape.bmax[2] = THRONG_MAX_MAP_SIDE;
    unsigned char *data = nullptr;
    int size = 0;
    return polygons.size() <= MOST_POLYGONS && dtCreateNavMeshData(&shape, &data, &size) &&
           dtStatusSucceed(result.mesh.init(data, size, DT_TILE_FREE_DATA));
}

detour_mesh *detour_create(const peer_triangle *triangles, int count) {
    const std::vector<Polygon> polygons = merge_triangles(triangles, count);
    auto *result = new detour_mesh;
    result->polygon_of_triangle = find_owners(triangles, count, polygons);
    if (build_tile(*result, polygons) && dtStatusSucceed(result->query.init(&result->mesh, MOST_NODES)))
        return result;
    delete result;
    return nullptr;
}

void detour_destroy(detour_mesh *mesh) {
    delete mesh;
}

double detour_find(detour_mesh *mesh, const peer_query *query) {
    const dtPolyRef base = mesh->mesh.getPolyRefBase(mesh->mesh.getTileAt(0, 0, 0));
    const float from[] = {query->from.x, 0, query->from.y}, to[] = {query->to.x, 0, query->to.y};
    int polygon_count = 0, point_count = 0;
    if (mesh->query.findPath(base + mesh->polygon_of_triangle[query->from_triangle],
                             base + mesh->polygon_of_triangle[query->to_triangle], from, to, &mesh->filter,
                             mesh->corridor.data(), &polygon_count, LONGEST_PATH) != DT_SUCCESS)
        return -1;
    float *points = mesh->points.data();
    mesh->query.findStraightPath(from, to, mesh->corridor.data(), polygon_count, points, nullptr, nullptr,
                                 &point_count, LONGEST_PATH);
    double length = 0;
    for (int i = 1; i < point_count; i++, points += 3)
        length += std::hypot(points[3] - points[0], points[5] - points[2]);
    return length;
}
