#include "combat/seekers.h"

#include "base/hash.h"
#include "combat/tuning.h"

void seekers_destroy(struct seekers *seekers, struct memory *memory) {
    array_free(memory, &seekers->list);
    array_free(memory, &seekers->groups);
    array_free(memory, &seekers->table);
}

bool seekers_begin(struct seekers *seekers, struct memory *memory, int count) {
    int size = 2;
    while (size < 2 * count)
        size *= 2;
    seekers->list.count = seekers->groups.count = 0;
    if (!array_reserve(memory, &seekers->list, count) || !array_reserve(memory, &seekers->groups, count) ||
        !array_reserve(memory, &seekers->table, size))
        return false;
    seekers->table.count = size;
    memset(seekers->table.items, 0xff, (size_t)size * sizeof *seekers->table.items);
    return true;
}

// Sizes and long ranges are rounded the safe way, so that units which differ a little still share.
struct front_key front_key_of(const struct view *view, const struct unit *unit, struct target_id chosen,
                              const struct target *target) {
    struct reach reach = reach_for(view, unit, target);
    const throng_unit_def *type = type_of(view, unit);
    const float steps = 16.0f;
    float most = reach.most < SHOOTING_RANGE ? reach.most : (float)(int)(reach.most * SAMPLES) / SAMPLES;
    return (struct front_key){
        chosen,
        (float)ceil_to_int(type->radius * steps) / steps,
        reach.least,
        max_float(most, reach.least),
        unit->team,
        type->hits,
        reach.needs_sight,
        type->flying,
        type->ghost,
        terrain_towards(view->crowd, row_of(view->crowd, unit_index(view->units, unit)), target)->footing};
}

// Where the table has a group, or would have it.
static int *entry_for(const struct seekers *seekers, const struct front_key *key, int x, int y) {
    uint64_t hash =
        hash_point(key->target.index + ((uint64_t)key->team << 32), vec(key->radius, key->most_gap));
    for (hash = hash_number(hash, (uint64_t)(uint32_t)x << 32 | (uint32_t)y);; hash++) {
        int *entry = &seekers->table.items[hash & (uint64_t)(seekers->table.count - 1)];
        const struct seeker_group *group = *entry == NONE ? NULL : &seekers->groups.items[*entry];
        if (!group || (group->district_x == x && group->district_y == y && is_same_key(&group->key, key)))
            return entry;
    }
}

static struct span span_at(throng_vec2 point) {
    return (struct span){floor_to_int(point.x), floor_to_int(point.y), floor_to_int(point.x),
                         floor_to_int(point.y)};
}

static struct span span_round(struct span a, struct span b) {
    return (struct span){min_int(a.left, b.left), min_int(a.top, b.top), max_int(a.right, b.right),
                         max_int(a.bottom, b.bottom)};
}

static bool is_obstructed(const struct view *view, int index) {
    const struct crowd *crowd = view->crowd;
    int row = row_of(crowd, index), blocker = crowd_blocker_row(crowd, row);
    return engagement_at(view->engagements, index)->access != ACCESS_DIRECT ||
           body_is(crowd, row, BODY_STALLED) || unit_at(view->units, index)->phase == PHASE_WAITING ||
           (blocker != NOBODY && !body_is(crowd, blocker, BODY_ORDERED));
}

void seekers_add(struct seekers *seekers, const struct view *view, const struct look *look) {
    const struct unit *unit = unit_at(view->units, look->unit);
    struct target target;
    target_find(view, look->target, &target);
    struct reach reach = reach_for(view, unit, &target);
    struct front_key key =
        front_key_of(view, unit, look->chosen_for_it ? look->target : (struct target_id){0, 0}, &target);
    throng_vec2 position = position_of(view->crowd, look->unit);
    int x = (int)position.x / FRONT_DISTRICT, y = (int)position.y / FRONT_DISTRICT,
        index = seekers->list.count;
    int *entry = entry_for(seekers, &key, x, y);
    if (*entry == NONE) {
        *entry = seekers->groups.count;
        array_append(&seekers->groups, (struct seeker_group){key, x, y, *entry, NONE, index, 0,
                                                             span_at(position), span_at(position), false});
    }
    struct seeker_group *group = &seekers->groups.items[*entry];
    throng_vec2 goal = target_near_point(&target, reach, position, type_of(view, unit)->radius);
    array_append(&seekers->list, (struct seeker){look->unit, goal, group->first, look->clear_run});
    group->first = index;
    group->count++;
    group->units = span_round(group->units, span_at(position));
    group->goals = span_round(span_round(group->goals, group->units),
                              span_at(vec_add(position, vec_limit(vec_sub(goal, position), FURTHEST_GOAL))));
    group->obstructed = group->obstructed || !look->clear_run || is_obstructed(view, look->unit);
}

static struct seeker_group *root_of(struct seekers *seekers, int index) {
    while (seekers->groups.items[index].parent != index)
        index = seekers->groups.items[index].parent;
    return &seekers->groups.items[index];
}

static void join(struct seekers *seekers, struct seeker_group *into, struct seeker_group *from) {
    struct span units = span_round(into->units, from->units);
    if (into == from || max_int(units.right - units.left, units.bottom - units.top) > WIDEST_FRONT)
        return;
    from->parent = into->parent;
    seekers->list.items[into->last].next = from->first;
    into->last = from->last;
    into->count += from->count;
    into->units = units;
    into->goals = span_round(into->goals, from->goals);
    into->obstructed |= from->obstructed;
}

void seekers_join_groups(struct seekers *seekers) {
    static const int earlier[][2] = {{-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    for (int index = 0; index < seekers->groups.count; index++)
        for (int i = 0; i < COUNT_OF(earlier); i++) {
            const struct seeker_group *group = &seekers->groups.items[index];
            int other = *entry_for(seekers, &group->key, group->district_x + earlier[i][0],
                                   group->district_y + earlier[i][1]);
            if (other != NONE)
                join(seekers, root_of(seekers, other), root_of(seekers, index));
        }
}

static throng_rect clipped(const struct terrain *terrain, struct span span, int margin, int overhang) {
    int left = max_int(span.left - margin, -overhang), top = max_int(span.top - margin, -overhang);
    return (throng_rect){left, top, min_int(span.right + margin + 1, terrain->width + overhang) - left,
                         min_int(span.bottom + margin + 1, terrain->height + overhang) - top};
}

throng_rect front_window_for(const struct terrain *base, struct span span, const struct front_key *key) {
    const struct terrain *terrain = terrain_for(base, key->footing);
    bool walled =
        !key->flying && terrain_contents_near(terrain, clipped(terrain, span, 0, 0), 0) & CHUNK_HAS_WALL;
    return clipped(terrain, span, walled ? WALLED_MARGIN : OPEN_MARGIN, 1);
}
