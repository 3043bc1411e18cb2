// A type is the definition that the units of one spawn share. It lives as long as any of them has it.
#ifndef THRONG_TABLES_TYPES_H
#define THRONG_TABLES_TYPES_H

#include "base/pool.h"
#include "tables/unit_defs.h"

struct type {
    throng_unit_def def; // its `team` is 0, since that is each unit's own
    int references;      // derived; 0 while the item is vacant
};

struct types {
    ARRAY(struct type) all;
    struct heap vacant;
    int fighting;    // derived: how many of those in use have a range
    uint64_t digest; // derived: a sum over those in use
};

void types_destroy(struct types *types, struct memory *memory);
bool types_reserve(struct types *types, struct memory *memory);

// Needs a types_reserve, and must be retained at once.
int types_add(struct types *types, const throng_unit_def *def);
void types_retain(struct types *types, int index);
void types_release(struct types *types, int index);

// After reading, retain each reference and call types_find_vacant. A vacant type reads as one of no radius.
void types_archive(struct types *types, struct memory *memory, struct archive *archive);
void types_find_vacant(struct types *types);

// Indices are below this.
static inline int types_limit(const struct types *types) {
    return types->all.count;
}
static inline const throng_unit_def *type_at(const struct types *types, int index) {
    return &types->all.items[index].def;
}

static inline bool is_vehicle(const throng_unit_def *type) {
    return type->acceleration > 0.0f || type->turn_rate > 0.0f;
}

#endif
