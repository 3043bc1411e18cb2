#include "tables/overlay.h"

#include "tables/tuning.h"

#include <float.h>

bool overlay_create(struct overlay *overlay, const struct terrain *terrain) {
    int count = terrain->chunks_wide * terrain->chunks_high;
    *overlay = (struct overlay){
        .directions = {memory_allocate(terrain->memory, (size_t)count, sizeof(struct flow_traffic)), count,
                       count}};
    return overlay->directions.items && array_reserve(terrain->memory, &overlay->trodden, count);
}

void overlay_destroy(struct overlay *overlay, struct memory *memory) {
    array_free(memory, &overlay->directions);
    array_free(memory, &overlay->trodden);
    array_free(memory, &overlay->blockers);
}

void overlay_note_walkers(struct overlay *overlay, int team) {
    overlay->teams |= (uint64_t)1 << team;
}

void overlay_note_holders(struct overlay *overlay) {
    overlay->holders_changed = true;
}

bool overlay_note_edit(struct overlay *overlay, const struct terrain *terrain, const struct edit *edit,
                       struct tick_clock clock) {
    bool shunned = edit->plain && blinkers_note(&overlay->blinkers, terrain, edit, clock);
    overlay->holders_changed |= shunned;
    return shunned;
}

void overlay_expire_blinkers(struct overlay *overlay, struct tick_clock clock) {
    overlay->holders_changed |= blinkers_expire(&overlay->blinkers, clock);
}

static void add_stretch(struct flow_traffic *chunk, const struct traffic_cell *cells, int count,
                        float weight) {
    int cover = 0, moving_cover = 0, flow_x = 0, flow_y = 0, speed = 0;
    for (int i = 0; i < count; i++) {
        int x = cells[i].flow_x, y = cells[i].flow_y, wide = x < 0 ? -x : x, high = y < 0 ? -y : y;
        cover += max_int(cells[i].cover, 0);
        moving_cover += wide + high > 0 ? max_int(cells[i].cover, 0) : 0;
        flow_x += x;
        flow_y += y;
        speed += max_int(wide, high) + 3 * min_int(wide, high) / 8; // the length, to within 7%
    }
    chunk->density += weight * (float)cover;
    if (speed > 0)
        chunk->push = vec_add_scaled(chunk->push, vec((float)flow_x, (float)flow_y),
                                     weight * (float)moving_cover / (float)speed);
}

static void fade(struct overlay *overlay, float kept) {
    struct int_list *trodden = &overlay->trodden;
    int count = 0;
    for (int i = 0; i < trodden->count; i++) {
        struct flow_traffic *chunk = &overlay->directions.items[trodden->items[i]];
        bool stays = chunk->density > FAINTEST_TRAFFIC && kept > 0.0f;
        *chunk = stays ? (struct flow_traffic){chunk->density * kept, vec_scale(chunk->push, kept)}
                       : (struct flow_traffic){0};
        trodden->items[count] = trodden->items[i];
        count += stays;
    }
    trodden->count = count;
}

enum {
    CELLS_ALONG_CHUNK = CHUNK_SIDE / STRIP_HEIGHT
};

static void record_stretch(struct overlay *overlay, const struct traffic_cell *row,
                           struct traffic_stretch stretch, int first_chunk, float weight) {
    for (int x = stretch.first; x < stretch.end; x += CELLS_ALONG_CHUNK) {
        int index = first_chunk + x / CELLS_ALONG_CHUNK;
        struct flow_traffic *chunk = &overlay->directions.items[index];
        bool was_empty = chunk->density == 0.0f;
        add_stretch(chunk, row + x, min_int(CELLS_ALONG_CHUNK, stretch.end - x), weight);
        if (was_empty && chunk->density > 0.0f)
            array_append(&overlay->trodden, index);
    }
}

void overlay_record_traffic(struct overlay *overlay, const struct traffic *traffic,
                            const struct terrain *terrain, float seconds) {
    float fresh = min_float(seconds / TRAFFIC_MEMORY_SECONDS, 1.0f);
    fade(overlay, 1.0f - fresh);
    float weight = fresh / (TRAFFIC_COVER_STEPS * (float)(CELLS_ALONG_CHUNK * CELLS_ALONG_CHUNK));
    for (int y = 0; y < traffic->height; y++)
        for (uint64_t bits = traffic->rows[y]; bits != 0; bits &= bits - 1)
            record_stretch(overlay, traffic->cells + y * traffic->width, traffic_first_stretch(traffic, bits),
                           y / CELLS_ALONG_CHUNK * terrain->chunks_wide, weight);
}

static bool add_blocker(struct overlay *overlay, const struct crowd *crowd, int row, int level, int team) {
    const struct terrain *terrain = terrain_for(crowd->terrain, on_level(body_footing(crowd, row), level));
    throng_vec2 centre = body_position(crowd, row);
    float reach = max_float(body_radius(crowd, row) + BARRING_MARGIN, 0.71f);
    for (int y = floor_to_int(centre.y - reach); y <= floor_to_int(centre.y + reach); y++)
        for (int x = floor_to_int(centre.x - reach); x <= floor_to_int(centre.x + reach); x++)
            if (!terrain_blocked(terrain, x, y) &&
                vec_distance_squared(node_position(1, x, y), centre) <= square(reach) &&
                !array_push(crowd->memory, &overlay->blockers,
                            (struct flow_blocker){y * terrain->width + x, team + level * TEAM_LEVEL}))
                return false;
    return true;
}

// Also while it is shut, so that the fields are ready when it opens.
static bool add_blinkers(struct overlay *overlay, const struct terrain *terrain) {
    const struct blinkers *blinkers = &overlay->blinkers;
    for (const struct blinker *blinker = blinkers->all; blinker < blinkers->all + blinkers->count; blinker++)
        for (int i = 0; blinker->shunned && i < blinker->rect.width * blinker->rect.height; i++) {
            int x = blinker->rect.x + i % blinker->rect.width, y = blinker->rect.y + i / blinker->rect.width;
            if (!array_push(terrain->memory, &overlay->blockers,
                            (struct flow_blocker){y * terrain->width + x, BLOCKS_ALL_TEAMS}))
                return false;
        }
    return true;
}

static int blocker_team_of(const struct crowd *crowd, const struct units *units, int row,
                           bool blocks_friends) {
    if (!blocks_friends)
        return body_side(crowd, row);
    return unit_at(units, body_unit(crowd, row))->phase == PHASE_FIGHTING
               ? BLOCKS_ALL_TEAMS
               : ATTACKING_TEAM + body_side(crowd, row);
}

bool overlay_update_blockers(struct overlay *overlay, const struct crowd *crowd, const struct units *units,
                             throng_pushing pushing, struct flow *flow) {
    bool several_teams = (overlay->teams & (overlay->teams - 1)) != 0;
    bool idle_block = pushing == THRONG_PUSH_NOBODY || (pushing == THRONG_PUSH_FRIENDS && several_teams);
    if (!idle_block && !overlay->has_blockers && !overlay->holders_changed)
        return true;
    overlay->blockers.count = 0;
    for (int row = 0; row < crowd->count; row++) {
        bool rooted = body_is(crowd, row, BODY_HOLDING) || body_stride(crowd, row) == 0.0f;
        if (body_is(crowd, row, BODY_FLYING | BODY_GONE) || !body_is_solid(crowd, row) ||
            !(rooted || (idle_block && !body_is(crowd, row, BODY_RESTLESS))))
            continue;
        int team = blocker_team_of(crowd, units, row, rooted || pushing == THRONG_PUSH_NOBODY),
            level = body_level(crowd, row);
        bool on_apron =
            walker_levels(crowd, row) >> level > 1 && level + 1 < crowd->terrain->features->level_count;
        if (!add_blocker(overlay, crowd, row, level, team) ||
            (on_apron && !add_blocker(overlay, crowd, row, level + 1, team)))
            return false;
    }
    if (!add_blinkers(overlay, crowd->terrain) ||
        !flow_set_blockers(flow, overlay->blockers.items, overlay->blockers.count))
        return false;
    overlay->has_blockers = overlay->blockers.count > 0;
    overlay->holders_changed = false;
    return true;
}

void overlay_archive(struct overlay *overlay, const struct terrain *terrain, struct archive *archive) {
    const float most = 1e4f;
    archive_u64(archive, &overlay->teams);
    archive_bool(archive, &overlay->has_blockers);
    archive_bool(archive, &overlay->holders_changed);
    blinkers_archive(&overlay->blinkers, terrain, archive);
    if (archive->reading)
        fade(overlay, 0.0f);
    archive_count(archive, &overlay->trodden.count, overlay->directions.count, sizeof(int));
    for (int i = 0; i < overlay->trodden.count; i++) {
        archive_int(archive, &overlay->trodden.items[i], 0, overlay->directions.count - 1);
        struct flow_traffic *chunk = &overlay->directions.items[overlay->trodden.items[i]];
        if (archive->reading)
            archive_require(archive, chunk->density == 0.0f);
        archive_float(archive, &chunk->density, FLT_MIN, most);
        archive_float(archive, &chunk->push.x, -most, most);
        archive_float(archive, &chunk->push.y, -most, most);
    }
}
