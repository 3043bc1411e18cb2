#include "rig.h"

#include "base/simd.h"
#include "flow/field.h"
#include "terrain/regions.h"
#include "terrain/sight.h"

enum {
    MOST_TICKS = 2000,
    MOST_STEPS = 100000,
};

static const float STEP = 0.1f; // cells

void rig_open(struct rig *rig, int width, int height, int blocks, uint64_t seed, throng_simd simd) {
    *rig = (struct rig){.parallel = {.thread_count = 1}, .work = {.budget = FLOW_DEFAULT_BUDGET}};
    rig->terrain = random_terrain(&rig->memory, &seed, width, height, blocks);
    rig->graph = chunk_graph_create(rig->terrain, &rig->parallel, simd_resolve(simd));
    require(rig->graph);
    rig->flow = flow_create(rig->graph);
    require(rig->flow);
}

void rig_close(struct rig *rig) {
    assert_true(flow_validate(rig->flow));
    assert_true(chunk_graph_validate(rig->graph));
    flow_destroy(rig->flow);
    chunk_graph_destroy(rig->graph);
    terrain_destroy(rig->terrain);
    assert_int_equal(rig->memory.bytes, 0);
}

void rig_paint(struct rig *rig, throng_rect rect, uint8_t cost) {
    terrain_set_cost(rig->terrain, rect, cost);
    chunk_graph_invalidate(rig->graph, rect);
    flow_ground_changed(rig->flow, rect, cost != THRONG_BLOCKED);
    require(terrain_refresh(rig->terrain));
}

int rig_field(struct rig *rig, throng_vec2 goal, int size_class, int width_class) {
    throng_area area = area_round(goal, 0.0f);
    int field = flow_acquire(rig->flow, &(struct field_key){&area, 1, size_class, width_class, .team = 0});
    require(field != NO_FIELD);
    return field;
}

throng_vec2 rig_place(struct rig *rig, uint64_t *seed, int size_class) {
    enum {
        WITNESSES = 8
    };
    require(regions_prepare(rig->terrain, size_class));
    for (;;) {
        throng_rect cell = random_rect(seed, rig->terrain, 1);
        int region = region_of_node(rig->terrain, size_class, cell.x, cell.y), alike = 0;
        for (int i = 0; i < WITNESSES; i++) {
            throng_rect other = random_rect(seed, rig->terrain, 1);
            alike += region_of_node(rig->terrain, size_class, other.x, other.y) == region;
        }
        if (region != NO_REGION && alike > WITNESSES / 2)
            return node_position(size_class, cell.x, cell.y);
    }
}

bool rig_tick(struct rig *rig, int field, const throng_vec2 *points, int count) {
    bool ready = true;
    for (int i = 0; i < count; i++) {
        struct flow_sample sample;
        enum flow_reading reading = flow_sample(rig->flow, field, points[i], &sample);
        assert_near(vec_length(sample.direction), 1.0, 1e-3);
        if (reading == FLOW_UNCOVERED || reading == FLOW_OUTDATED)
            require(flow_cover(rig->flow, field, points[i]));
        ready = ready && reading == FLOW_READY;
    }
    require(flow_solve(rig->flow, &rig->work));
    return ready;
}

void rig_settle(struct rig *rig, int field, const throng_vec2 *points, int count) {
    for (int tick = 0;; tick++) {
        require(tick < MOST_TICKS);
        bool settled = flow_is_settled(rig->flow, field);
        if (rig_tick(rig, field, points, count) && settled && flow_is_settled(rig->flow, field))
            return;
    }
}

void rig_settle_everywhere(struct rig *rig, int field) {
    int size_class = flow_field_key(rig->flow, field)->size_class;
    for (int tick = 0; tick == 0 || !flow_is_settled(rig->flow, field); tick++) {
        require(tick < MOST_TICKS);
        for (int y = 0; y < rig->terrain->height; y++)
            for (int x = 0; x < rig->terrain->width; x++)
                if (terrain_has_node(rig->terrain, size_class, x, y))
                    require(flow_cover(rig->flow, field, node_position(size_class, x, y)));
        require(flow_solve(rig->flow, &rig->work));
    }
}

struct flow_sample rig_read(struct rig *rig, int field, throng_vec2 point) {
    struct flow_sample sample;
    require(flow_cover(rig->flow, field, point));
    rig_settle(rig, field, &point, 1);
    require(flow_sample(rig->flow, field, point, &sample) == FLOW_READY);
    return sample;
}

float rig_value(const struct rig *rig, int field, int x, int y) {
    struct flow_tile_view view;
    return flow_view_tile(rig->flow, field, terrain_chunk_of(rig->terrain, x, y), &view)
               ? flow_read_node(rig->flow, &(struct flow_reader){0}, field, x, y)
               : FLOW_FAR;
}

int rig_tile_count(const struct rig *rig, int field) {
    struct flow_tile_view view;
    int count = 0;
    for (int chunk = 0; chunk < terrain_chunk_count(rig->terrain); chunk++)
        count += flow_view_tile(rig->flow, field, chunk, &view);
    return count;
}

struct walk rig_walk(struct rig *rig, int field, throng_vec2 from) {
    const float arrived = 0.25f, noticed = 9.0f;
    throng_area goal = flow_field_key(rig->flow, field)->goals[0];
    struct walk walk = {.least_clearance = noticed, .span = area_round(from, 0.0f)};
    throng_vec2 heading = rig_read(rig, field, from).direction;
    for (int step = 0; gap_between_areas(area_round(from, 0.0f), goal) > arrived; step++) {
        require(step < MOST_STEPS);
        struct flow_sample sample;
        if (flow_sample(rig->flow, field, from, &sample) != FLOW_READY)
            sample = rig_read(rig, field, from);
        from = vec_add_scaled(from, sample.direction, STEP);
        walk.length += STEP;
        walk.least_clearance = terrain_clearance(rig->terrain, from, walk.least_clearance);
        walk.most_turn = max_float(walk.most_turn, fabsf(vec_cross(heading, sample.direction)));
        walk.span = area_round_both(walk.span, area_round(from, 0.0f));
        heading = sample.direction;
    }
    walk.length += gap_between_areas(area_round(from, 0.0f), goal);
    return walk;
}
