#include "tables/types.h"

#include "base/hash.h"

void types_destroy(struct types *types, struct memory *memory) {
    array_free(memory, &types->all);
    array_free(memory, &types->vacant);
}

bool types_reserve(struct types *types, struct memory *memory) {
    return pool_reserve(memory, &types->all, &types->vacant, 1);
}

int types_add(struct types *types, const throng_unit_def *def) {
    int index = pool_take(&types->all, &types->vacant);
    types->all.items[index] = (struct type){.def = *def};
    types->all.items[index].def.team = 0;
    return index;
}

static uint64_t digest_of(const struct types *types, int index) {
    uint8_t bytes[sizeof(throng_unit_def)];
    struct archive archive = archive_writer(bytes, sizeof bytes);
    throng_unit_def def = *type_at(types, index);
    unit_def_archive(&archive, &def);
    return hash_bytes((uint64_t)index, bytes, archive.at);
}

void types_retain(struct types *types, int index) {
    if (types->all.items[index].references++ > 0)
        return;
    types->digest += digest_of(types, index);
    types->fighting += type_at(types, index)->range > 0.0f;
}

void types_release(struct types *types, int index) {
    if (--types->all.items[index].references > 0)
        return;
    types->fighting -= type_at(types, index)->range > 0.0f;
    types->digest -= digest_of(types, index);
    pool_give_back(&types->vacant, index);
}

void types_archive(struct types *types, struct memory *memory, struct archive *archive) {
    archive_length(archive, memory, &types->all, 1);
    for (struct type *type = types->all.items; type < array_end(&types->all); type++) {
        bool used = type->references > 0;
        archive_bool(archive, &used);
        if (used)
            unit_def_archive(archive, &type->def);
    }
    if (archive->reading)
        archive_allocated(archive, pool_reserve(memory, &types->all, &types->vacant, 0));
}

void types_find_vacant(struct types *types) {
    for (int i = 0; i < types->all.count; i++)
        if (types->all.items[i].references == 0)
            pool_give_back(&types->vacant, i);
}
