// What users call the surfaces and the movement classes of one world.
#ifndef THRONG_ENGINE_MAPS_GROUND_NAMES_H
#define THRONG_ENGINE_MAPS_GROUND_NAMES_H

#include "engine/support/name_table.h"

#include <throng/base.h>

#define PLAIN_GROUND "ground"
#define WATER "water"
#define DEFAULT_CLASS "default"

_Static_assert(MAX_TABLE_NAMES == THRONG_MAX_SURFACES, "a table has a name for each surface");
_Static_assert(MAX_TABLE_NAMES == THRONG_MAX_CLASSES, "and for each class");

struct ground_names {
    struct name_table surfaces, classes;
};

static inline struct ground_names ground_names_create(void) {
    return (struct ground_names){name_table_create(PLAIN_GROUND), name_table_create(DEFAULT_CLASS)};
}

// These invent a name for one that has none.
static inline const char *name_of_surface(struct ground_names *names, int surface) {
    return name_table_name(&names->surfaces, surface, "surface");
}

static inline const char *name_of_class(struct ground_names *names, int movement_class) {
    return name_table_name(&names->classes, movement_class, "class");
}

#endif
