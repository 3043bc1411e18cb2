#include "inspect/drawn_units.h"

// Lays the arrays out in `block`, from the widest item down, so that each is aligned.
static throng_unit_arrays lay_out(void *block, int count, bool blends, bool details) {
    throng_vec2 *positions = block, *previous = positions + count;
    throng_unit_id *ids = (throng_unit_id *)(previous + count);
    float *radii = (float *)(ids + count);
    return (throng_unit_arrays){.capacity = count,
                                .positions = positions,
                                .previous = blends ? previous : NULL,
                                .radii = radii,
                                .ids = details ? ids : NULL,
                                .activities = details ? (uint8_t *)(radii + count) : NULL};
}

bool draw_with_units(const struct canvas *canvas, bool details, units_drawer *draw) {
    const size_t unit_size =
        2 * sizeof(throng_vec2) + sizeof(throng_unit_id) + sizeof(float) + sizeof(uint8_t);
    int count = throng_read_units(canvas->world, NULL);
    void *block = memory_allocate_dirty(canvas->memory, (size_t)count, unit_size);
    if (!block)
        return false;
    throng_unit_arrays arrays = lay_out(block, count, canvas->draw.blend < 1.0f, details);
    throng_read_units(canvas->world, &arrays);
    for (int i = 0; arrays.previous && i < count; i++)
        arrays.positions[i] = vec_between(arrays.previous[i], arrays.positions[i], canvas->draw.blend);
    bool drawn = draw(
        canvas, &(struct drawn_units){count, arrays.positions, arrays.radii, arrays.ids, arrays.activities});
    memory_free(canvas->memory, block);
    return drawn;
}
