#include "inspect/front_view.h"

#include "base/float_mode.h"
#include "combat/front_search.h"
#include "combat/seekers.h"
#include "combat/tuning.h"
#include "world/parts.h"

// Gives THRONG_STALE_ID if the unit has no target.
static throng_result solve(struct front *front, struct enemy_grid *grid, const struct view *view, int index,
                           int reach) {
    const struct unit *unit = unit_at(view->units, index);
    const struct engagement *engagement = engagement_at(view->engagements, index);
    struct target target;
    if (!target_find(view, engagement->target, &target))
        return THRONG_STALE_ID;
    bool chosen = is_same_target(engagement->target, engagement->named) ||
                  (unit->order != NONE && order_has_target(order_of(view, unit)));
    struct front_key key =
        front_key_of(view, unit, chosen ? engagement->target : (struct target_id){0, 0}, &target);
    int x = (int)position_of(view->crowd, index).x, y = (int)position_of(view->crowd, index).y;
    throng_rect window =
        front_window_for(view->terrain, (struct span){x - reach, y - reach, x + reach, y + reach}, &key);
    if (!enemy_grid_fill(grid, view->terrain->memory, view) ||
        !front_reserve(front, view->terrain->memory, key, window))
        return THRONG_OUT_OF_MEMORY;
    front_survey(front, view, grid, false);
    front_solve(front, NULL, 0);
    return THRONG_OK;
}

bool inspect_front(const throng_world *world, throng_unit_id unit, int reach, struct front_view *view) {
    struct view tables = world_view(world);
    struct memory *memory = world_memory(world);
    struct front front = {0};
    struct enemy_grid grid = {0};
    int index = units_find(tables.units, unit);
    uint64_t host_mode = float_mode_enter();
    throng_result result = index == NONE ? THRONG_STALE_ID : THRONG_OUT_OF_MEMORY;
    if (index != NONE && ground_refresh(world_ground(world)))
        result = solve(&front, &grid, &tables, index, clamp_int(reach, 0, WIDEST_FRONT));
    float_mode_leave(host_mode);
    *view = (struct front_view){front_window(&front), .world = world};
    if (result == THRONG_OK)
        view->distances = memory_allocate(memory, (size_t)front_cell_count(&front), sizeof(float));
    view->out_of_memory = !view->distances && result != THRONG_STALE_ID;
    for (int cell = 0; view->distances && cell < front_cell_count(&front); cell++)
        view->distances[cell] =
            front.values[cell] == UNREACHED ? -1.0f : (float)front.values[cell] / FRONT_STEPS;
    front_destroy(&front, memory);
    enemy_grid_destroy(&grid, memory);
    return view->distances != NULL;
}

void inspect_free_front(struct front_view *view) {
    memory_free(world_memory(view->world), view->distances);
}
