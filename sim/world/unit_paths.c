#include "world/unit_paths.h"

#include "base/hash.h"

// Cells that a short cut must be able to save to be worth a search.
static const float LEAST_GAIN = 0.25f;

void unit_paths_destroy(struct unit_paths *paths, struct memory *memory) {
    for (int i = 0; i < paths->all.count; i++)
        array_free(memory, &paths->all.items[i].points);
    array_free(memory, &paths->all);
    array_free(memory, &paths->vacant);
    array_free(memory, &paths->queue);
}

static bool reserve(struct unit_paths *paths, struct memory *memory, int more) {
    return pool_reserve(memory, &paths->all, &paths->vacant, more) &&
           array_reserve(memory, &paths->queue, paths->all.capacity);
}

void unit_path_interrupt(struct unit_path *path) {
    path->spent = path->spent > 0 ? SEARCH_INTERRUPTED : path->spent;
}

void unit_paths_renew(struct unit_paths *paths, int index) {
    unit_path_interrupt(&paths->all.items[index]);
    if (!paths->all.items[index].waiting)
        array_append(&paths->queue, index);
    paths->all.items[index].waiting = true;
}

bool unit_paths_request(struct unit_paths *paths, struct memory *memory, int *index, int owner,
                        throng_vec2 position, throng_vec2 goal) {
    if (*index == NONE) {
        if (!reserve(paths, memory, 1))
            return false;
        *index = pool_take(&paths->all, &paths->vacant);
        paths->all.items[*index].owner = owner;
        paths->all.items[*index].crumb = position;
    }
    paths->all.items[*index].goal = goal;
    unit_paths_renew(paths, *index);
    return true;
}

void unit_paths_drop(struct unit_paths *paths, int *index) {
    if (*index == NONE)
        return;
    struct unit_path *path = &paths->all.items[*index];
    *path = (struct unit_path){
        .owner = NONE, .waiting = path->waiting, .points = {path->points.items, 0, path->points.capacity}};
    pool_give_back(&paths->vacant, *index);
    *index = NONE;
}

bool unit_path_set(struct unit_path *path, struct memory *memory, const throng_path *found) {
    if (!array_reserve(memory, &path->points, found->point_count))
        return false;
    memcpy(path->points.items, found->points, (size_t)found->point_count * sizeof *found->points);
    path->points.count = found->point_count;
    path->next = 0;
    path->beyond = found->length;
    unit_path_advance(path);
    return true;
}

void unit_path_advance(struct unit_path *path) {
    const throng_vec2 *from = &path->points.items[path->next++];
    path->beyond = path->next + 1 < path->points.count
                       ? max_float(path->beyond - vec_distance(from[0], from[1]), 0.0f)
                       : 0.0f;
}

static bool segment_crosses(throng_vec2 from, throng_vec2 to, throng_area area) {
    throng_vec2 half = vec(0.5f * area.width, 0.5f * area.height), along = vec_scale(vec_sub(to, from), 0.5f);
    throng_vec2 apart = vec_sub(vec_add(from, along), vec_add(vec(area.x, area.y), half));
    return fabsf(apart.x) <= half.x + fabsf(along.x) && fabsf(apart.y) <= half.y + fabsf(along.y) &&
           fabsf(vec_cross(along, apart)) <= half.x * fabsf(along.y) + half.y * fabsf(along.x);
}

bool unit_path_crosses(const struct unit_path *path, throng_vec2 position, throng_area area) {
    for (int i = path->next; i < path->points.count; position = path->points.items[i++])
        if (segment_crosses(position, path->points.items[i], area))
            return true;
    return false;
}

bool unit_path_could_gain(const struct unit_path *path, throng_vec2 position, throng_area area) {
    if (path->points.count == 0)
        return false;
    float through = vec_distance(position, nearest_in_area(position, area)) +
                    vec_distance(path->goal, nearest_in_area(path->goal, area));
    float least = max_float(through, vec_distance(position, path->goal));
    return least + LEAST_GAIN < vec_distance(position, path->points.items[path->next]) + path->beyond;
}

uint64_t unit_paths_digest(const struct unit_paths *paths) {
    uint64_t digest = hash_number((uint64_t)paths->debt, (uint64_t)paths->queue.count);
    for (const struct unit_path *path = paths->all.items; path < array_end(&paths->all); path++) {
        digest += (uint64_t)path->spent;
        if (path->points.count > 0)
            digest = hash_point(digest + (uint64_t)path->owner, path->points.items[path->next]);
    }
    return digest;
}

void unit_paths_archive(struct unit_paths *paths, struct memory *memory, struct archive *archive) {
    archive_int(archive, &paths->debt, 0, INT32_MAX);
    archive_length(archive, memory, &paths->all, 2 * sizeof(throng_vec2));
    for (struct unit_path *path = paths->all.items; path < array_end(&paths->all); path++) {
        archive_point(archive, &path->goal);
        archive_point(archive, &path->start);
        archive_int(archive, &path->spent, SEARCH_INTERRUPTED, INT32_MAX / 2);
        archive_point(archive, &path->crumb);
        archive_points(archive, memory, &path->points);
        archive_int(archive, &path->next, path->points.count > 0,
                    path->points.count > 0 ? path->points.count - 1 : 0);
        archive_float(archive, &path->beyond, 0.0f, 1e12f);
        if (archive->reading)
            path->owner = NONE;
    }
    archive_ints(archive, memory, &paths->queue, 0, paths->all.count - 1);
    if (!archive->reading || !archive_allocated(archive, archive_ok(archive) && reserve(paths, memory, 0)))
        return;
    for (int i = 0; i < paths->queue.count; i++) {
        archive_require(archive, !paths->all.items[paths->queue.items[i]].waiting);
        paths->all.items[paths->queue.items[i]].waiting = true;
    }
}

void unit_paths_find_vacant(struct unit_paths *paths) {
    for (int i = 0; i < paths->all.count; i++)
        if (paths->all.items[i].owner == NONE)
            unit_paths_drop(paths, &(int){i});
}
