#include "render/scene/trails.h"

enum {
    MOST_TRAILS = 1024, // more would hide each other
    POINTS_A_SECOND = 4
};

static const float TRAIL_WIDTH = 1.0f, TRAIL_OPACITY = 0.6f;

static void extend(struct trails *trails, throng_unit_id unit, throng_vec2 position) {
    int slot = (int)(unit.index / trails->stride);
    while (slot >= trails->list.count)
        if (!sequence_push(&trails->list, (struct trail){0}))
            return;
    struct trail *trail = &trails->list.items[slot];
    if (trail->unit.generation != unit.generation)
        *trail = (struct trail){.unit = unit};
    trail->points[trail->count++ % TRAIL_POINTS] = position;
}

void trails_follow(struct trails *trails, const throng_world *world, struct unit_batch *scratch) {
    throng_world_info info = throng_get_world_info(world);
    uint32_t stride = 1;
    while ((uint32_t)info.unit_count > stride * MOST_TRAILS)
        stride = 2 * stride + 1; // odd, so as not to pick whole files of an army that stands in ranks
    if (info.tick != trails->tick + 1 || stride != trails->stride)
        trails->list.count = 0;
    trails->tick = info.tick;
    trails->stride = stride;
    if (info.tick % SDL_max(info.tick_rate / POINTS_A_SECOND, 1) != 0)
        return;
    unit_batch_read(scratch, world, DETAIL_IDS, 1.0f);
    for (int i = 0; i < scratch->count; i++)
        if (scratch->arrays.ids[i].index % stride == 0)
            extend(trails, scratch->arrays.ids[i], scratch->arrays.positions[i]);
}

void trails_draw(const struct trails *trails, const throng_world *world, float blend, struct painter *painter,
                 const struct camera *camera) {
    if (trails->tick != throng_get_world_info(world).tick)
        return;
    for (int i = 0; i < trails->list.count; i++) {
        const struct trail *trail = &trails->list.items[i];
        throng_unit_state unit;
        if (throng_get_unit(world, trail->unit, &unit) != THRONG_OK)
            continue;
        vec2s from = camera_to_screen(camera, between(unit.previous, unit.position, blend));
        for (int age = 1; age <= SDL_min(trail->count, TRAIL_POINTS); age++) {
            vec2s to = camera_to_screen(camera, trail->points[(trail->count - age) % TRAIL_POINTS]);
            float opacity = TRAIL_OPACITY * (1.0f - (float)age / (TRAIL_POINTS + 1));
            paint_line(painter, from, to, TRAIL_WIDTH, faded(team_colour(unit.def.team), opacity));
            from = to;
        }
    }
}

void trails_free(struct trails *trails) {
    free(trails->list.items);
    *trails = (struct trails){0};
}
