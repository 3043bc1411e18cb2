#include "tables/sites.h"

#include "tables/tuning.h"

enum {
    WIDE_BUCKET = SITE_SQUARES * SITE_SQUARES
};

void sites_destroy(struct sites *sites, struct memory *memory) {
    array_free(memory, &sites->all);
    array_free(memory, &sites->buckets);
}

bool sites_reserve(struct sites *sites, struct memory *memory, int limit) {
    if (!array_reserve(memory, &sites->all, limit) ||
        !array_reserve(memory, &sites->buckets, WIDE_BUCKET + 1))
        return false;
    while (sites->all.count < limit)
        array_append(&sites->all, (struct site){0});
    while (sites->buckets.count <= WIDE_BUCKET)
        array_append(&sites->buckets, NONE);
    return true;
}

static int square_of(float coordinate) {
    return floor_to_int(coordinate / SITE_SQUARE_SIDE);
}

static int bucket_at(int column, int row) {
    return (int)((unsigned)row % SITE_SQUARES * SITE_SQUARES + (unsigned)column % SITE_SQUARES);
}

static int bucket_of(const struct site *site) {
    return site->radius > SITE_SQUARE_SIDE ? WIDE_BUCKET
                                           : bucket_at(square_of(site->centre.x), square_of(site->centre.y));
}

static void take_off(struct sites *sites, const struct site *site) {
    if (site->previous == NONE)
        sites->buckets.items[bucket_of(site)] = site->next;
    else
        sites->all.items[site->previous].next = site->next;
    if (site->next != NONE)
        sites->all.items[site->next].previous = site->previous;
}

void sites_set(struct sites *sites, int index, throng_vec2 centre, float radius) {
    struct site *site = &sites->all.items[index];
    if (site->radius > 0.0f)
        take_off(sites, site);
    *site = (struct site){centre, radius, NONE, NONE};
    if (radius == 0.0f)
        return;
    int *first = &sites->buckets.items[bucket_of(site)];
    if (*first != NONE)
        sites->all.items[*first].previous = index;
    site->next = *first;
    *first = index;
}

static bool search_bucket(const struct sites *sites, struct memory *memory, int bucket, throng_vec2 point,
                          float reach, struct heap *found) {
    for (int i = sites->buckets.items[bucket]; i != NONE; i = sites->all.items[i].next)
        if (sites->all.items[i].radius - vec_distance(sites->all.items[i].centre, point) > -reach &&
            !array_push(memory, found, (uint64_t)i))
            return false;
    return true;
}

bool sites_find(const struct sites *sites, struct memory *memory, throng_vec2 point, float reach,
                struct heap *found) {
    float margin = reach + SITE_SQUARE_SIDE;
    int left = square_of(point.x - margin), top = square_of(point.y - margin);
    int right = min_int(square_of(point.x + margin), left + SITE_SQUARES - 1),
        bottom = min_int(square_of(point.y + margin), top + SITE_SQUARES - 1);
    bool well = search_bucket(sites, memory, WIDE_BUCKET, point, reach, found);
    for (int row = top; row <= bottom && well; row++)
        for (int column = left; column <= right && well; column++)
            well = search_bucket(sites, memory, bucket_at(column, row), point, reach, found);
    return well;
}
