#include "combat/front.h"

#include "base/hash.h"
#include "combat/ranks.h"
#include "combat/tuning.h"
#include "crowd/levels.h"
#include "terrain/sight.h"

enum {
    BYTES_FOR_A_CELL = 2 * sizeof(int32_t) + 3 * sizeof(uint16_t) + 3,
    ALL_SAMPLES = UINT16_MAX,
    MIDDLE_SAMPLE = 1 << (2 * SAMPLES + 2),
};

void front_destroy(struct front *front, struct memory *memory) {
    array_free(memory, &front->blocked.words);
    array_free(memory, &front->in_range.words);
    array_free(memory, &front->storage);
}

bool front_reserve(struct front *front, struct memory *memory, struct front_key key, throng_rect window) {
    int cells = window.width * window.height;
    if (!bitmap_reserve(&front->blocked, memory, window) ||
        !bitmap_reserve(&front->in_range, memory, window) ||
        !array_reserve(memory, &front->storage, cells * BYTES_FOR_A_CELL))
        return false;
    front->key = key;
    front->before = (void *)front->storage.items;
    front->after = front->before + cells;
    front->free = (void *)(front->after + cells);
    front->goals = front->free + cells;
    front->values = front->goals + cells;
    front->exits = (void *)(front->values + cells);
    front->weights = front->exits + cells;
    front->ways = front->weights + cells;
    return true;
}

throng_vec2 front_cell_centre(const struct front *front, int cell) {
    throng_rect window = front_window(front);
    int x = window.x + cell % window.width, y = window.y + cell / window.width;
    return vec((float)x + 0.5f, (float)y + 0.5f);
}

throng_vec2 front_nearest_sample(const struct front *front, int cell, unsigned samples, throng_vec2 point) {
    throng_vec2 centre = front_cell_centre(front, cell), corner = vec_sub(centre, vec(0.5f, 0.5f)),
                nearest = centre;
    if (samples & MIDDLE_SAMPLE && vec_equal(point, centre))
        return centre;
    for (float least = INFINITY; samples != 0; samples &= samples - 1) {
        int column = lowest_bit(samples) % SAMPLES, row = lowest_bit(samples) / SAMPLES;
        throng_vec2 sample = vec_add_scaled(corner, vec((float)column, (float)row), 1.0f / SAMPLES);
        if (vec_distance_squared(sample, point) < least) {
            least = vec_distance_squared(sample, point);
            nearest = sample;
        }
    }
    return nearest;
}

// Flyers meet only the edge of the map.
static bool is_wall(const struct front *front, const struct terrain *terrain, int x, int y) {
    return front->key.flying ? !terrain_has_cell(terrain, x, y) : terrain_blocked(terrain, x, y);
}

static bool is_plain(const struct terrain *terrain, throng_rect window) {
    return terrain_has_cell(terrain, window.x, window.y) &&
           terrain_has_cell(terrain, window.x + window.width - 1, window.y + window.height - 1) &&
           terrain_contents_near(terrain, window, 0) == 0;
}

static void stamp_walls(struct front *front, const struct terrain *terrain) {
    throng_rect window = front_window(front);
    if (is_plain(terrain, window))
        return;
    for (int y = window.y; y < window.y + window.height; y++)
        for (int x = window.x, first = x; x <= window.x + window.width; x++) {
            bool inside = x < window.x + window.width;
            if (inside && is_wall(front, terrain, x, y))
                continue;
            if (x > first)
                bitmap_stamp(&front->blocked, (throng_area){(float)first, (float)y, (float)(x - first), 1.0f},
                             0.0f, front->key.radius - WALL_SQUEEZE);
            if (inside && !front->key.flying)
                front->weights[(y - window.y) * window.width + x - window.x] = (uint8_t)min_int(
                    1 + *terrain_costs(terrain, x, y) / 8, MOST_FRONT_WEIGHT - HELD_UP_WEIGHT);
            first = x + 1;
        }
}

struct survey {
    struct front *front;
    const struct view *view;
    throng_unit_def weapon;
    int side;
    struct height height;
};

// Whether a great disc would add next to nothing, as most in an army do.
static bool is_covered(const struct bitmap *bitmap, throng_vec2 centre, float radius) {
    static const throng_vec2 rim[] = {{1.0f, 0.0f}, {0.7071f, 0.7071f}, {0.0f, 1.0f}, {-0.7071f, 0.7071f}};
    radius -= COVERED_WITHIN;
    for (int i = 0; i < COUNT_OF(rim); i++)
        if (!bitmap_has(bitmap, vec_add_scaled(centre, rim[i], radius)) ||
            !bitmap_has(bitmap, vec_add_scaled(centre, rim[i], -radius)))
            return false;
    return bitmap_has(bitmap, centre) && centre.x > (float)bitmap->window.x &&
           centre.y > (float)bitmap->window.y &&
           centre.x < (float)(bitmap->window.x + bitmap->window.width) &&
           centre.y < (float)(bitmap->window.y + bitmap->window.height);
}

static void stamp_target(struct front *front, const struct target *target) {
    const struct front_key *key = &front->key;
    float touching = key->radius + target->radius;
    float most = max_float(key->most_gap - min_float(0.05f * key->most_gap, THINNEST_GOAL),
                           key->least_gap + THINNEST_GOAL);
    for (int i = 0; target->polygon && i < target->polygon->parts.count; i++)
        bitmap_stamp(&front->in_range, area_of_rect(target->polygon->parts.items[i]), 0.0f, touching + most);
    if (target->polygon)
        return;
    throng_vec2 corner = vec(target->core.x, target->core.y);
    if (key->least_gap > 0.0f || target->core.width + target->core.height > 0.0f)
        bitmap_stamp(&front->in_range, target->core, key->least_gap > 0.0f ? touching + key->least_gap : 0.0f,
                     touching + most);
    else if (most < SHOOTING_RANGE || target->row == NOBODY ||
             !is_covered(&front->in_range, corner, touching + most))
        bitmap_stamp_disc(&front->in_range, corner, touching + most);
    front->digest += (uint32_t)hash_point(0, vec((float)(int)target->core.x, (float)(int)target->core.y));
}

static bool stamp_enemy(void *context, int row) {
    const struct survey *survey = context;
    const struct crowd *crowd = survey->view->crowd;
    if (can_hit(&survey->weapon, body_is(crowd, row, BODY_FLYING)) &&
        !is_out_of_height(survey->height, height_of(crowd, row), survey->weapon.range))
        stamp_target(survey->front, &(struct target){area_round(body_position(crowd, row), 0.0f),
                                                     .radius = body_radius(crowd, row)});
    return true;
}

static void weigh_friend(struct front *front, throng_vec2 position, float radius) {
    throng_rect window = front_window(front);
    float reach = max_float(radius - 0.5f, 0.0f);
    int left = max_int(floor_to_int(position.x - reach) - window.x, 0),
        right = min_int(floor_to_int(position.x + reach) - window.x, window.width - 1);
    int bottom = min_int(floor_to_int(position.y + reach) - window.y, window.height - 1);
    for (int y = max_int(floor_to_int(position.y - reach) - window.y, 0); y <= bottom; y++)
        for (uint8_t *weight = front->weights + y * window.width + left;
             weight <= front->weights + y * window.width + right; weight++)
            *weight = (uint8_t)min_int(*weight + HELD_UP_WEIGHT - 1, MOST_FRONT_WEIGHT);
}

// Enemies are walls even while they walk, or there would be goals in the thick of them.
static bool stamp_body(void *context, int row) {
    const struct survey *survey = context;
    const struct crowd *crowd = survey->view->crowd;
    throng_pushing pushing = survey->view->settings->pushing;
    if (!body_is_solid(crowd, row))
        return true;
    bool rooted = body_is(crowd, row, BODY_HOLDING) || body_stride(crowd, row) == 0.0f;
    bool in_way = body_side(crowd, row) != survey->side
                      ? pushing != THRONG_PUSH_EVERYONE
                      : pushing == THRONG_PUSH_NOBODY && !body_is(crowd, row, BODY_ORDERED) &&
                            unit_at(survey->view->units, body_unit(crowd, row))->phase != PHASE_WAITING;
    if (rooted || in_way ||
        (!body_is(crowd, row, BODY_ORDERED) &&
         engagement_at(survey->view->engagements, body_unit(crowd, row))->wedged_by > 0))
        bitmap_stamp_disc(&survey->front->blocked, body_position(crowd, row),
                          (survey->front->key.radius + body_radius(crowd, row)) * (1.0f - SQUEEZE));
    else if (is_held_up(crowd, row, HELD_UP_SHARE))
        weigh_friend(survey->front, body_position(crowd, row), body_radius(crowd, row));
    survey->front->digest += rooted ? (uint32_t)scramble((uint64_t)body_unit(crowd, row)) : 0;
    return true;
}

static bool has_line_of_fire(const struct survey *survey, const struct enemy_grid *grid,
                             const struct target *target, throng_vec2 point) {
    const struct front_key *key = &survey->front->key;
    if (target)
        return target_in_reach(survey->view->terrain, target,
                               (struct reach){0.0f, INFINITY, true, true, survey->height}, point,
                               key->radius);
    struct enemy_query query = {
        point,           key->radius,           enemies_of(survey->view->teams, (int)key->team),
        &survey->weapon, survey->view->terrain, survey->weapon.range,
        survey->height};
    return enemy_grid_nearest(grid, &query) != NOBODY;
}

// With no decks, only a goal that is nearer to a wall than to its target can be hidden from it.
static void drop_hidden_goals(const struct survey *survey, const struct enemy_grid *grid,
                              const struct target *target) {
    struct front *front = survey->front;
    float longest =
        front->key.most_gap + front->key.radius + (target ? target->radius : grid->largest_radius);
    for (int cell = 0; cell < front_cell_count(front); cell++) {
        if (front->goals[cell] == 0)
            continue;
        throng_vec2 point =
            front_nearest_sample(front, cell, front->goals[cell], front_cell_centre(front, cell));
        if ((survey->view->terrain->features->deck_count > 0 ||
             terrain_least_clearance(survey->view->terrain, point) < longest) &&
            !has_line_of_fire(survey, grid, target, point))
            front->goals[cell] = 0;
    }
}

// A ring round each part of a polygon would not be one round the whole.
static void drop_near_goals(struct front *front, const struct target *target) {
    for (int cell = 0; cell < front_cell_count(front); cell++)
        if (front->goals[cell] != 0 && target_gap(target, front_cell_centre(front, cell), front->key.radius) <
                                           front->key.least_gap + HALF_DIAGONAL)
            front->goals[cell] = 0;
}

static void read_cells(struct front *front) {
    int wide = front_window(front).width, count = front_cell_count(front);
    bitmap_read_cells(&front->blocked, ALL_SAMPLES, front->free);
    bitmap_read_cells(&front->in_range, 0, front->goals);
    memset(front->free, 0, (size_t)wide * sizeof *front->free);
    memset(front->free + count - wide, 0, (size_t)wide * sizeof *front->free);
    for (int cell = 0; cell < count; cell += wide)
        front->free[cell] = front->free[cell + wide - 1] = 0;
    for (int cell = 0; cell < count; cell++)
        front->goals[cell] &= front->free[cell];
}

void front_survey(struct front *front, const struct view *view, const struct enemy_grid *grid,
                  bool walls_only) {
    const struct front_key *key = &front->key;
    struct survey survey = {front,
                            view,
                            {.range = max_float(key->most_gap, THINNEST_GOAL) + 0.01f,
                             key->least_gap,
                             .hits = key->hits,
                             key->needs_sight},
                            view->teams->side[key->team],
                            {key->footing.level, .flying = key->flying}};
    throng_area area = area_of_rect(front_window(front));
    struct target target;
    bool has_target = target_find(view, key->target, &target);
    front->digest = 0;
    bitmap_clear(&front->blocked);
    bitmap_clear(&front->in_range);
    memset(front->weights, 1, (size_t)front_cell_count(front));
    const struct terrain *terrain = terrain_for(view->terrain, key->footing);
    stamp_walls(front, terrain);
    if (!walls_only && !key->ghost)
        crowd_visit(view->crowd, area, levels_of(terrain, key->flying), stamp_body, &survey);
    if (has_target)
        stamp_target(front, &target);
    else if (!is_target(key->target))
        enemy_grid_visit(grid, area_grow(area, key->most_gap + key->radius + grid->largest_radius),
                         enemies_of(view->teams, (int)key->team), stamp_enemy, &survey);
    read_cells(front);
    if (has_target && target.polygon && key->least_gap > 0.0f)
        drop_near_goals(front, &target);
    if (key->needs_sight)
        drop_hidden_goals(&survey, grid, has_target ? &target : NULL);
}
