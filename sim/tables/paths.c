#include "tables/paths.h"

#include "base/hash.h"
#include "tables/tuning.h"

void paths_destroy(struct paths *paths, struct memory *memory) {
    for (int i = 0; i < paths->all.count; i++)
        array_free(memory, &paths->all.items[i].points);
    array_free(memory, &paths->all);
    array_free(memory, &paths->cursors);
    array_free(memory, &paths->vacant);
    array_free(memory, &paths->queue);
}

static bool reserve(struct paths *paths, struct memory *memory, int more) {
    return pool_reserve(memory, &paths->all, &paths->vacant, more) &&
           array_reserve(memory, &paths->cursors, paths->all.capacity) &&
           array_reserve(memory, &paths->queue, paths->all.capacity);
}

int paths_add(struct paths *paths, struct memory *memory, int owner, throng_vec2 position) {
    if (!reserve(paths, memory, 1))
        return NONE;
    int index = pool_take(&paths->all, &paths->vacant);
    paths->all.items[index].owner = owner;
    paths->all.items[index].crumb = position;
    paths->cursors.items[index] = (struct path_cursor){0};
    paths->cursors.count = paths->all.count;
    return index;
}

void paths_remove(struct paths *paths, int index) {
    struct path *path = &paths->all.items[index];
    *path = (struct path){
        .owner = NONE, .waiting = path->waiting, .points = {path->points.items, 0, path->points.capacity}};
    paths->cursors.items[index] = (struct path_cursor){0};
    pool_give_back(&paths->vacant, index);
}

void paths_interrupt(struct paths *paths, int index) {
    struct path *path = &paths->all.items[index];
    path->lost = min_int(path->lost + path->spent, INT32_MAX / 2);
    path->spent = 0;
}

void paths_renew(struct paths *paths, int index) {
    paths_interrupt(paths, index);
    if (!paths->all.items[index].waiting)
        array_append(&paths->queue, index);
    paths->all.items[index].waiting = true;
}

void paths_request(struct paths *paths, int index, throng_vec2 goal) {
    paths->all.items[index].goal = goal;
    paths_renew(paths, index);
}

int paths_take(struct paths *paths) {
    while (paths_waiting(paths) > 0) {
        int index = paths->queue.items[paths->taken++];
        if (paths->all.items[index].owner != NONE)
            return index;
        paths->all.items[index].waiting = false;
    }
    return NONE;
}

void paths_put_back(struct paths *paths, int index) {
    paths->queue.items[--paths->taken] = index;
}

void paths_end_planning(struct paths *paths) {
    if (paths->taken == 0)
        return;
    paths->queue.count -= paths->taken;
    memmove(paths->queue.items, paths->queue.items + paths->taken,
            (size_t)paths->queue.count * sizeof *paths->queue.items);
    paths->taken = 0;
}

void paths_note_search(struct paths *paths, int index, throng_vec2 start, bool paused, int spent) {
    struct path *path = &paths->all.items[index];
    path->waiting = paused;
    path->spent = paused ? min_int(spent, INT32_MAX / 2) : 0;
    path->lost = paused ? path->lost : 0;
    path->start = start;
}

bool paths_set_points(struct paths *paths, struct memory *memory, int index, const throng_path *found) {
    struct path *path = &paths->all.items[index];
    if (!array_reserve(memory, &path->points, found->point_count))
        return false;
    memcpy(path->points.items, found->points, (size_t)found->point_count * sizeof *found->points);
    path->points.count = found->point_count;
    paths->cursors.items[index] = (struct path_cursor){0, found->length};
    cursor_advance(&paths->cursors.items[index], path);
    return true;
}

bool paths_lay(struct paths *paths, struct memory *memory, int index, const throng_path *way) {
    paths_interrupt(paths, index);
    paths->all.items[index].goal = way->points[way->point_count - 1];
    return paths_set_points(paths, memory, index, way);
}

void paths_clear_points(struct paths *paths, int index) {
    paths->all.items[index].points.count = paths->cursors.items[index].next = 0;
}

void paths_set_crumb(struct paths *paths, int index, throng_vec2 crumb) {
    paths->all.items[index].crumb = crumb;
}

void paths_charge(struct paths *paths, int nodes) {
    paths->debt = nodes > INT32_MAX - paths->debt ? INT32_MAX : max_int(paths->debt + nodes, 0);
}

void cursor_advance(struct path_cursor *cursor, const struct path *path) {
    const throng_vec2 *from = &path->points.items[cursor->next++];
    cursor->beyond = cursor->next + 1 < path->points.count
                         ? max_float(cursor->beyond - vec_distance(from[0], from[1]), 0.0f)
                         : 0.0f;
}

static bool segment_crosses(throng_vec2 from, throng_vec2 to, throng_area area) {
    throng_vec2 half = vec(0.5f * area.width, 0.5f * area.height), along = vec_scale(vec_sub(to, from), 0.5f);
    throng_vec2 apart = vec_sub(vec_add(from, along), vec_add(vec(area.x, area.y), half));
    return fabsf(apart.x) <= half.x + fabsf(along.x) && fabsf(apart.y) <= half.y + fabsf(along.y) &&
           fabsf(vec_cross(along, apart)) <= half.x * fabsf(along.y) + half.y * fabsf(along.x);
}

bool path_crosses(const struct paths *paths, int index, throng_vec2 position, throng_area area) {
    const struct point_list *points = &path_at(paths, index)->points;
    for (int i = cursor_at(paths, index)->next; i < points->count; position = points->items[i++])
        if (segment_crosses(position, points->items[i], area))
            return true;
    return false;
}

bool path_could_gain(const struct paths *paths, int index, throng_vec2 position, throng_area area) {
    const struct path *path = path_at(paths, index);
    const struct path_cursor *cursor = cursor_at(paths, index);
    if (path->points.count == 0)
        return false;
    float through = vec_distance(position, nearest_in_area(position, area)) +
                    vec_distance(path->goal, nearest_in_area(path->goal, area));
    float least = max_float(through, vec_distance(position, path->goal));
    return least + LEAST_GAIN < vec_distance(position, path->points.items[cursor->next]) + cursor->beyond;
}

uint64_t paths_digest(const struct paths *paths) {
    uint64_t digest = hash_number((uint64_t)paths->debt, (uint64_t)paths->queue.count);
    for (int i = 0; i < paths->all.count; i++) {
        const struct path *path = path_at(paths, i);
        digest += (uint64_t)path->lost << 32 | (uint64_t)path->spent;
        if (path->points.count > 0)
            digest =
                hash_point(digest + (uint64_t)path->owner, path->points.items[cursor_at(paths, i)->next]);
    }
    return digest;
}

static void archive_path(struct path *path, struct path_cursor *cursor, struct memory *memory,
                         struct archive *archive) {
    archive_point(archive, &path->goal);
    archive_point(archive, &path->start);
    archive_int(archive, &path->spent, 0, INT32_MAX / 2);
    archive_int(archive, &path->lost, 0, INT32_MAX / 2);
    archive_point(archive, &path->crumb);
    archive_points(archive, memory, &path->points);
    archive_int(archive, &cursor->next, path->points.count > 0, max_int(path->points.count - 1, 0));
    archive_float(archive, &cursor->beyond, 0.0f, 1e12f);
    if (archive->reading)
        path->owner = NONE;
}

void paths_archive(struct paths *paths, struct memory *memory, struct archive *archive) {
    archive_int(archive, &paths->debt, 0, INT32_MAX);
    archive_length(archive, memory, &paths->all, 2 * sizeof(throng_vec2));
    if (archive->reading) {
        if (!archive_allocated(archive, array_reserve(memory, &paths->cursors, paths->all.count)))
            return;
        paths->cursors.count = paths->all.count;
    }
    for (int i = 0; i < paths->all.count; i++)
        archive_path(&paths->all.items[i], &paths->cursors.items[i], memory, archive);
    archive_ints(archive, memory, &paths->queue, 0, paths->all.count - 1);
    if (!archive->reading || !archive_allocated(archive, archive_ok(archive) && reserve(paths, memory, 0)))
        return;
    for (int i = 0; i < paths->queue.count; i++) {
        archive_require(archive, !paths->all.items[paths->queue.items[i]].waiting);
        paths->all.items[paths->queue.items[i]].waiting = true;
    }
}

bool paths_claim(struct paths *paths, int index, int owner) {
    bool vacant = paths->all.items[index].owner == NONE;
    paths->all.items[index].owner = owner;
    return vacant;
}

void paths_find_vacant(struct paths *paths) {
    for (int i = 0; i < paths->all.count; i++)
        if (paths->all.items[i].owner == NONE)
            paths_remove(paths, i);
}
