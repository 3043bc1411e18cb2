#include "support/fast_marching.h"

#include "base/heap.h"

static float value_at(const struct terrain *terrain, const float *values, int x, int y) {
    return terrain_has_cell(terrain, x, y) ? values[y * terrain->width + x] : FLOW_FAR;
}

static float upwind_value(const struct terrain *terrain, const float *values, int x, int y) {
    float weight = 1.0f + (float)terrain->cost[y * terrain->width + x] / 8.0f;
    float a = min_float(value_at(terrain, values, x - 1, y), value_at(terrain, values, x + 1, y));
    float b = min_float(value_at(terrain, values, x, y - 1), value_at(terrain, values, x, y + 1));
    if (fabsf(a - b) >= weight)
        return min_float(a, b) + weight;
    return 0.5f * (a + b + sqrtf(2.0f * weight * weight - square(a - b)));
}

static bool accept_cell(const struct terrain *terrain, float *values, struct heap *heap, int cell) {
    int column = cell % terrain->width, row = cell / terrain->width;
    for (enum side side = 0; side <= SIDE_BOTTOM; side++) {
        int x = column + side_step_x(side), y = row + side_step_y(side), next = y * terrain->width + x;
        if (terrain_blocked(terrain, x, y) || values[next] <= values[cell])
            continue;
        float value = upwind_value(terrain, values, x, y);
        if (value >= values[next])
            continue;
        values[next] = value;
        if (!heap_push(terrain->memory, heap, heap_entry(value, (uint32_t)next)))
            return false;
    }
    return true;
}

bool fast_march(const struct terrain *terrain, float *values) {
    struct heap heap = {0};
    bool well = true;
    for (int cell = 0; cell < terrain->width * terrain->height && well; cell++)
        well = values[cell] == FLOW_FAR ||
               heap_push(terrain->memory, &heap, heap_entry(values[cell], (uint32_t)cell));
    while (well && heap.count > 0) {
        uint64_t entry = heap_pop(&heap);
        if (heap_priority(entry) == values[heap_item(entry)])
            well = accept_cell(terrain, values, &heap, (int)heap_item(entry));
    }
    array_free(terrain->memory, &heap);
    return well;
}
