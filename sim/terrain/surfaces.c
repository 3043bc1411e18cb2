// Surfaces, and the movement classes that say what each costs.
#include "base/hash.h"
#include "terrain/changes.h"

#include <string.h>

throng_class_def throng_default_class_def(void) {
    throng_class_def def = {.movement_class = 1};
    memset(def.costs + 1, THRONG_BLOCKED, THRONG_MAX_SURFACES - 1);
    return def;
}

const char *class_def_problem(const throng_class_def *def) {
    if ((uint32_t)def->movement_class >= THRONG_MAX_CLASSES)
        return "movement_class must be from 0 to 31";
    for (int surface = 0; surface < THRONG_MAX_SURFACES; surface++)
        if (def->slowdowns[surface] > MAX_SLOWDOWN)
            return "each of slowdowns must be from 0 to 99 per cent";
    return reserved_problem(def);
}

void class_def_archive(struct archive *archive, throng_class_def *def) {
    archive_int(archive, &def->movement_class, 0, THRONG_MAX_CLASSES - 1);
    archive_bytes(archive, def->costs, sizeof def->costs);
    archive_bytes(archive, def->slowdowns, sizeof def->slowdowns);
}

static void store_class(struct features *features, const throng_class_def *def) {
    uint32_t bit = 1u << def->movement_class;
    features->classes[def->movement_class] = *def;
    features->defined_classes |= bit;
    features->slowed_classes =
        (features->slowed_classes & ~bit) | (is_zeroed(def->slowdowns, sizeof def->slowdowns) ? 0 : bit);
}

void classes_reset(struct features *features) {
    throng_class_def def = throng_default_class_def();
    def.movement_class = 0;
    store_class(features, &def);
    features->level_count = 1;
}

bool terrain_class_changes_cells(const struct terrain *base, const throng_class_def *def) {
    return derived_show_class(base, def->movement_class) &&
           memcmp(def->costs, base->features->classes[def->movement_class].costs, sizeof def->costs) != 0;
}

// The ledger's digest starts without class 0's, and so holds only the changes to it. A class that ceases to
// exist leaves its costs behind, since its terrains stay and must agree with them.
void classes_swap(struct terrain *base, struct terrain_change *change) {
    struct features *features = base->features;
    throng_class_def old = features->classes[change->index];
    bool existed = terrain_has_class(base, change->index);
    if (existed)
        base->ledger->digest -= hash_bytes(0, &old, sizeof old);
    features->defined_classes &= ~(1u << change->index);
    features->slowed_classes &= ~(1u << change->index);
    if (change->exists) {
        bool shows = terrain_class_changes_cells(base, &change->movement_class);
        base->ledger->digest += hash_bytes(0, &change->movement_class, sizeof old);
        store_class(features, &change->movement_class);
        if (shows)
            terrain_recompose(base, change->reach[0] = whole_map(base));
    }
    change->exists = existed;
    change->movement_class = old;
}

void terrain_set_class(struct terrain *base, const throng_class_def *def) {
    classes_swap(base,
                 &(struct terrain_change){CHANGE_CLASS, def->movement_class, true, .movement_class = *def});
}

throng_result terrain_set_surface(struct terrain *base, throng_rect rect, uint8_t surface) {
    if (!terrain_reserve_cells(base, &base->features->surfaces))
        return THRONG_OUT_OF_MEMORY;
    terrain_paint(base, base->features->surfaces, rect, surface);
    terrain_recompose(base, rect);
    return THRONG_OK;
}

bool terrain_load_surfaces(struct terrain *base, const uint8_t *surfaces) {
    if (!terrain_reserve_cells(base, &base->features->surfaces))
        return false;
    memcpy(base->features->surfaces, surfaces, (size_t)base->width * (size_t)base->height);
    terrain_redigest(base, whole_map(base));
    terrain_recompose(base, whole_map(base));
    return true;
}

float terrain_pace_share(const struct terrain *base, struct footing footing, throng_vec2 point) {
    const throng_class_def *def = &base->features->classes[footing.movement_class];
    int by_surface = def->slowdowns[terrain_marks_at(base, footing.level, point) & MARK_SURFACE];
    int by_cell = footing.level == 0 ? terrain_slowdown(base, terrain_cell_at(base, point)) : 0;
    return (1.0f - 0.01f * (float)by_cell) * (1.0f - 0.01f * (float)by_surface);
}
