#include "terrain/passages.h"

#include "base/sort.h"
#include "terrain/regions.h"
#include "terrain/sight.h"
#include "terrain/tuning.h"

// The node from which a body uses one end of a link.
static bool find_mouth(const struct walker *walker, struct place *end) {
    int size_class = size_class_of(walker->radius), x, y;
    if (!terrain_has_floor(walker->base, end->level, end->point))
        return false;
    const struct terrain *terrain = walker_terrain(walker, end->level);
    if (!terrain_disc_fits(terrain, end->point, 0.0f) || !node_near(terrain, size_class, end->point, &x, &y))
        return false;
    end->point = node_position(size_class, x, y);
    return true;
}

static bool find_link_passage(const struct walker *walker, throng_link_id link, bool backwards,
                              struct passage *passage) {
    const throng_link_def *def = terrain_find_link(walker->base, link);
    if (!def || !(def->classes >> walker->footing.movement_class & 1) || (backwards && !def->both_ways))
        return false;
    struct place ends[] = {{def->from, def->from_level}, {def->to, def->to_level}};
    *passage = (struct passage){ends[backwards], ends[!backwards], link, .backwards = backwards};
    return find_mouth(walker, &passage->from) && find_mouth(walker, &passage->to);
}

static bool has_node_at(const struct walker *walker, int level, throng_vec2 point) {
    int size_class = size_class_of(walker->radius);
    return terrain_has_node(walker_terrain(walker, level), size_class, nearest_node_line(size_class, point.x),
                            nearest_node_line(size_class, point.y));
}

// Whether a node is on both levels, wholly on the apron, and a step leads from it onto the upper one's floor.
// Apron and floor touch only at ends, so one cell of each tells.
static bool is_threshold(const struct walker *walker, int upper, throng_vec2 node, throng_vec2 outwards) {
    throng_vec2 edge = vec_add_scaled(node, outwards, -0.5f * (float)size_class_of(walker->radius));
    return terrain_marks_at(walker->base, upper, vec_add_scaled(edge, outwards, 0.5f)) & MARK_APRON &&
           terrain_has_floor(walker->base, upper, vec_add_scaled(edge, outwards, -0.5f)) &&
           has_node_at(walker, upper - 1, node) && has_node_at(walker, upper, node) &&
           has_node_at(walker, upper, vec_sub(node, outwards));
}

// Its two ends, and enough between that a route is not bent much to meet one.
static bool add_run(const struct walker *walker, int upper, throng_vec2 first, int count,
                    throng_vec2 outwards, struct passage_list *list) {
    int gaps = (count - 1 + THRESHOLD_SPACING - 1) / THRESHOLD_SPACING;
    if (!array_reserve(walker->base->memory, list, list->count + 2 * (gaps + 1)))
        return false;
    for (int i = 0; i <= gaps; i++) {
        int along = gaps > 0 ? i * (count - 1) / gaps : 0;
        throng_vec2 node = vec_add_scaled(first, vec_right(outwards), (float)along);
        for (int up = 0; up < 2; up++)
            array_append(list, (struct passage){{node, upper - up},
                                                {node, upper - 1 + up},
                                                .outwards = outwards,
                                                (float)along,
                                                (float)(count - 1 - along)});
    }
    return true;
}

// A wide body may stand partly before the next deck of the same floor.
static bool add_end(const struct walker *walker, const throng_deck_def *def, int side,
                    struct passage_list *list) {
    static const throng_vec2 directions[] = {{-1.0f, 0.0f}, {1.0f, 0.0f}, {0.0f, -1.0f}, {0.0f, 1.0f}};
    int size_class = size_class_of(walker->radius);
    throng_vec2 outwards = directions[side], along = vec_right(outwards);
    throng_area before = area_of_rect(rect_beyond(def->rect, (throng_side)(1u << side), size_class));
    int count = (outwards.y == 0.0f ? def->rect.height : def->rect.width) + size_class - 1;
    throng_vec2 first = vec_add_scaled(vec(before.x + 0.5f * before.width, before.y + 0.5f * before.height),
                                       along, -0.5f * (float)(count - 1));
    for (int i = 0, start = 0; i <= count; i++) {
        if (i < count && is_threshold(walker, def->level, vec_add_scaled(first, along, (float)i), outwards))
            continue;
        if (i > start && !add_run(walker, def->level, vec_add_scaled(first, along, (float)start), i - start,
                                  outwards, list))
            return false;
        start = i + 1;
    }
    return true;
}

bool passages_list(const struct walker *walker, struct passage_list *list) {
    const struct features *features = walker->base->features;
    list->count = 0;
    for (int i = 0; i < 2 * features->links.count; i++) {
        struct passage passage;
        throng_link_id link = {(uint32_t)i / 2, features->links.items[i / 2].generation};
        if (find_link_passage(walker, link, i % 2, &passage) &&
            !array_push(walker->base->memory, list, passage))
            return false;
    }
    for (const struct deck_record *deck = features->decks.items; deck < array_end(&features->decks); deck++)
        for (uint32_t ends = deck->used ? deck->def.ends : 0; ends != 0; ends &= ends - 1)
            if (!add_end(walker, &deck->def, lowest_bit(ends), list))
                return false;
    return true;
}

bool passage_is_open(const struct walker *walker, const struct passage *passage) {
    struct passage now;
    if (!is_link(passage))
        return is_threshold(walker, max_int(passage->from.level, passage->to.level), passage->from.point,
                            passage->outwards);
    return find_link_passage(walker, passage->link, passage->backwards, &now) &&
           now.from.level == passage->from.level && now.to.level == passage->to.level &&
           vec_equal(now.from.point, passage->from.point) && vec_equal(now.to.point, passage->to.point);
}

bool zones_have(const struct heap *zones, uint32_t zone) {
    int at = sorted_find(zones->items, zones->count, zone);
    return at < zones->count && zones->items[at] == zone;
}

static void sort_without_repeats(struct heap *list) {
    int count = list->count;
    sort_u64(list->items, count);
    list->count = 0;
    for (int i = 0; i < count; i++)
        if (i == 0 || list->items[i] != list->items[list->count - 1])
            array_append(list, list->items[i]);
}

// An edge packs the zone that it leaves over the one that it enters, which is cleared once it has been taken.
bool passages_flood(struct memory *memory, const struct passage_list *list, zone_finder *find,
                    const void *context, uint32_t start, struct heap *zones) {
    struct heap edges = {0};
    if (!array_reserve(memory, zones, list->count + 1) || !array_reserve(memory, &edges, list->count + 1))
        return false;
    for (const struct passage *passage = list->items; passage < array_end(list); passage++)
        array_append(&edges, (uint64_t)find(context, passage->from) << 32 | find(context, passage->to));
    sort_without_repeats(&edges);
    zones->count = 0;
    array_append(zones, start); // NOLINT(clang-analyzer-core.NullDereference): room for one was reserved
    for (int next = 0; next < zones->count && start != 0; next++) {
        uint64_t from = zones->items[next];
        for (int i = sorted_find(edges.items, edges.count, from << 32);
             i < edges.count && edges.items[i] >> 32 == from; i++) {
            if (heap_item(edges.items[i]) != 0)
                array_append(zones, heap_item(edges.items[i]));
            edges.items[i] = from << 32;
        }
    }
    sort_without_repeats(zones);
    array_free(memory, &edges);
    return true;
}

static uint32_t zone_at(const void *context, struct place place) {
    const struct walker *walker = context;
    return zone_of(place.level, region_at(walker_terrain(walker, place.level), size_class_of(walker->radius),
                                          place.point));
}

static bool fits(const struct walker *walker, struct place place) {
    return place.level < walker->base->features->level_count &&
           terrain_disc_fits(walker_terrain(walker, place.level), place.point, walker->radius);
}

int walker_standing_level(const struct walker *walker, struct place place) {
    struct place above = {place.point, place.level + 1};
    return place.level + (terrain_marks_at(walker->base, above.level, place.point) & MARK_APRON &&
                          !fits(walker, place) && fits(walker, above));
}

bool walker_can_stand(const struct walker *walker, struct place *place) {
    bool on_apron =
        place->level > 0 && terrain_marks_at(walker->base, place->level, place->point) & MARK_APRON;
    place->level = walker_standing_level(walker, *place);
    return !on_apron && fits(walker, *place);
}

bool passages_judge_route(const struct walker *walker, struct place from, struct place to,
                          throng_path_status *status) {
    *status = !terrain_has_point(walker->base, from.point) ? THRONG_PATH_START_OFF_MAP
              : !terrain_has_point(walker->base, to.point) ? THRONG_PATH_GOAL_OFF_MAP
              : !walker_can_stand(walker, &from)           ? THRONG_PATH_START_BLOCKED
              : !walker_can_stand(walker, &to)             ? THRONG_PATH_GOAL_BLOCKED
                                                           : THRONG_PATH_FOUND;
    if (*status != THRONG_PATH_FOUND)
        return true;
    uint32_t start = zone_at(walker, from), goal = zone_at(walker, to);
    struct passage_list list = {0};
    struct heap zones = {0};
    bool well = start == goal || !terrain_has_passages(walker->base) ||
                (passages_list(walker, &list) &&
                 passages_flood(walker->base->memory, &list, zone_at, walker, start, &zones));
    if (goal == 0 || (start != goal && !zones_have(&zones, goal)))
        *status = THRONG_PATH_CUT_OFF;
    array_free(walker->base->memory, &list);
    array_free(walker->base->memory, &zones);
    return well;
}

struct place place_on_floor(const struct terrain *terrain, struct place place) {
    place.level -= place.level > 0 && terrain_marks_at(terrain, place.level, place.point) & MARK_APRON;
    return place;
}

int terrain_level_below(const struct terrain *terrain, struct place place) {
    while (!terrain_has_floor(terrain, place.level, place.point))
        place.level--;
    return place.level;
}

void place_archive(struct archive *archive, const struct terrain *terrain, struct place *place) {
    archive_float(archive, &place->point.x, 0.0f, (float)terrain->width);
    archive_float(archive, &place->point.y, 0.0f, (float)terrain->height);
    archive_int(archive, &place->level, 0, THRONG_MAX_LEVELS - 1);
}

bool is_same_way_over(const struct passage *a, const struct passage *b, float spread) {
    throng_vec2 offset = vec_sub(b->from.point, a->from.point);
    return a->link.index == b->link.index && a->link.generation == b->link.generation &&
           a->backwards == b->backwards && a->to.level == b->to.level &&
           vec_equal(a->outwards, b->outwards) && vec_dot(offset, a->outwards) == 0.0f &&
           in_range(vec_cross(a->outwards, offset), -min_float(a->before, spread),
                    min_float(a->after, spread));
}

struct candidate {
    struct place place;
    double distance;
};

// Ties fall by level and coordinates, never by the number of a region.
static bool is_nearer(struct candidate a, struct candidate b) {
    if (a.distance != b.distance || a.place.level != b.place.level)
        return a.distance < b.distance || (a.distance == b.distance && a.place.level < b.place.level);
    return a.place.point.y < b.place.point.y ||
           (a.place.point.y == b.place.point.y && a.place.point.x < b.place.point.x);
}

static struct candidate nearest_in_zone(const struct walker *walker, uint32_t zone, struct place goal) {
    struct place place = {.level = (int)(zone % THRONG_MAX_LEVELS)};
    place.point = nearest_in_region(walker_terrain(walker, place.level), walker->radius,
                                    (int)(zone / THRONG_MAX_LEVELS), goal.point);
    double across = (double)place.point.x - (double)goal.point.x,
           down = (double)place.point.y - (double)goal.point.y;
    int levels = place_on_floor(walker->base, place).level - goal.level;
    return (struct candidate){place, sqrt(across * across + down * down) +
                                         (double)LEVEL_DISTANCE * max_int(levels, -levels)};
}

bool passages_find_nearest(const struct walker *walker, const struct passage_list *list, struct place from,
                           struct place *to) {
    struct heap zones = {0};
    bool well = passages_flood(walker->base->memory, list, zone_at, walker, zone_at(walker, from), &zones);
    struct place exact = *to;
    bool reached = well && terrain_has_point(walker->base, to->point) && walker_can_stand(walker, &exact) &&
                   zones_have(&zones, zone_at(walker, exact));
    struct candidate best = {reached ? exact : from, INFINITY};
    for (int i = 0; well && !reached && i < zones.count && zones.items[i] != 0; i++) {
        struct candidate other = nearest_in_zone(walker, (uint32_t)zones.items[i], *to);
        best = is_nearer(other, best) ? other : best;
    }
    *to = best.place;
    array_free(walker->base->memory, &zones);
    return well;
}

bool terrain_has_line_of_fire(const struct terrain *base, struct place from, struct place to) {
    struct place lower = from.level < to.level ? from : to;
    int top = max_int(from.level, to.level);
    for (int level = lower.level + 1; level <= top; level++)
        if (terrain_has_floor(base, level, lower.point))
            return false;
    return top > 0 || terrain_sees(terrain_of_fire(base), from.point, to.point, 0.0f);
}
