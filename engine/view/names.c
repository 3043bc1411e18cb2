#include "engine/view/names.h"

static const char *name_in(const struct name_table *table, int number) {
    return number < table->count ? table->names[number] : NULL;
}

static const char *of_surface(const void *game, int surface) {
    return name_in(&game_roster(game)->ground.surfaces, surface);
}

static const char *of_class(const void *game, int movement_class) {
    return name_in(&game_roster(game)->ground.classes, movement_class);
}

struct name_source names_of(const struct game *game) {
    return (struct name_source){of_surface, of_class, game};
}
