// Builds up a search's path from the points that a planner found.
#include "planners/search.h"

#include "terrain/sight.h"

enum plan_outcome finish_astar(struct path_search *search) {
    search->expanded += search->astar.expanded;
    if (astar_trace(&search->astar))
        return PLAN_FOUND;
    return search->astar.out_of_memory ? PLAN_OUT_OF_MEMORY : PLAN_NO_WAY;
}

bool raw_path_from_chain(const struct request *request) {
    struct path_search *search = request->search;
    const struct astar *astar = &search->astar;
    search->raw.count = 0;
    if (!array_reserve(search->memory, &search->raw, astar->chain.count + 2))
        return false;
    array_append(&search->raw, request->from);
    for (int i = 0; i < astar->chain.count; i++)
        array_append(&search->raw, astar->nodes.items[astar->chain.items[i]].at);
    array_append(&search->raw, request->to);
    return true;
}

// The products are exact in doubles, so a long leg never swallows a slight bend.
static bool runs_straight_on(throng_vec2 a, throng_vec2 b, throng_vec2 c) {
    throng_vec2 in = vec_sub(b, a), out = vec_sub(c, b);
    return (double)in.x * (double)out.y == (double)in.y * (double)out.x && vec_dot(in, out) > 0.0f;
}

bool path_extend(struct path_search *search, throng_vec2 point) {
    struct point_list *path = &search->path;
    if (path->count > 0 && vec_equal(path->items[path->count - 1], point))
        return true;
    if (path->count > 1 &&
        runs_straight_on(path->items[path->count - 2], path->items[path->count - 1], point))
        path->count--;
    return array_push(search->memory, path, point);
}

bool path_extend_clear(const struct request *request, throng_vec2 point) {
    struct path_search *search = request->search;
    throng_vec2 last = search->path.items[search->path.count - 1];
    if (terrain_sees(request->terrain, last, point, request->radius))
        return path_extend(search, point);
    int expanded = 0;
    enum mesh_answer answer = polyanya_find(search->polyanya, request->planners->mesh, last, point,
                                            request->radius, &search->spare, &expanded);
    search->expanded += expanded;
    for (int i = 1; answer == MESH_FOUND && i < search->spare.count; i++)
        if (!path_extend(search, search->spare.items[i]))
            return false;
    return answer != MESH_OUT_OF_MEMORY && path_extend(search, point);
}

bool pull_string(const struct request *request) {
    struct path_search *search = request->search;
    const struct point_list *raw = &search->raw;
    search->path.count = 0;
    bool pulled = path_extend(search, raw->items[0]);
    for (int from = 0, to = 1; pulled && to < raw->count; from = to++) {
        while (to + 1 < raw->count &&
               terrain_sees(request->terrain, raw->items[from], raw->items[to + 1], request->radius))
            to++;
        pulled = path_extend(search, raw->items[to]);
    }
    return pulled;
}
