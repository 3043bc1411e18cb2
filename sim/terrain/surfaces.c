// Surfaces, and the movement classes that say what each costs.
#include "base/hash.h"
#include "terrain/ledger.h"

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

// The ledger's digest starts without class 0's, and so holds only the changes to it.
static void replace_class(struct terrain *base, const throng_class_def *def) {
    if (terrain_has_class(base, def->movement_class))
        base->ledger->digest -= hash_bytes(0, &base->features->classes[def->movement_class], sizeof *def);
    base->ledger->digest += hash_bytes(0, def, sizeof *def);
    store_class(base->features, def);
}

void terrain_set_class(struct terrain *base, const throng_class_def *def) {
    bool in_use = terrain_has_class(base, def->movement_class);
    replace_class(base, def);
    if (in_use)
        terrain_recompose(base, whole_map(base));
}

void classes_archive(struct terrain *base, struct archive *archive) {
    struct features *features = base->features;
    uint32_t defined = features->defined_classes;
    archive_u64(archive, &features->gated_teams);
    archive_u32(archive, &defined);
    archive_require(archive, defined & 1);
    for (; defined != 0; defined &= defined - 1) {
        throng_class_def def = features->classes[lowest_bit(defined)];
        class_def_archive(archive, &def);
        if (archive->reading &&
            archive_require(archive, def.movement_class == lowest_bit(defined) && !class_def_problem(&def)))
            replace_class(base, &def);
    }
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
