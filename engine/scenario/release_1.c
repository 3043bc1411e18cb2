// Release 1 had no surfaces. A scenario that it could have read gets the map that it would have made.
#include "engine/scenario/reader.h"

static bool has_key_about_surfaces(const json_t *object) {
    static const char *const keys[] = {"classes", "surfaces",    "layer_surfaces",
                                       "surface", "needs_sight", "ends"};
    for (int i = 0; i < LENGTH_OF(keys); i++)
        if (json_object_get(object, keys[i]))
            return true;
    return false;
}

static bool uses_surfaces(json_t *root) {
    json_t *types = json_object_get(root, "types"), *commands = json_object_get(root, "commands");
    bool uses = has_key_about_surfaces(root) || has_key_about_surfaces(json_object_get(root, "map"));
    for (void *at = json_object_iter(types); at && !uses; at = json_object_iter_next(types, at))
        uses = has_key_about_surfaces(json_object_iter_value(at));
    for (size_t i = 0; i < json_array_size(commands) && !uses; i++)
        uses = has_key_about_surfaces(json_array_get(commands, i)) ||
               has_key_about_surfaces(json_object_get(json_array_get(commands, i), "type"));
    return uses;
}

void keep_map_of_release_1(struct field root, const struct map_options *options, struct map *map) {
    if (!map->surfaces || options->layer_surfaces.count > 0 ||
        json_number_value(json_object_get(root.value, "version")) != 1 || uses_surfaces(root.value))
        return;
    if (map->water_was_wall) {
        map_wall_off_surfaces(map);
        return;
    }
    map_drop_surfaces(map);
    struct input_error warning = {0};
    input_fail(&warning, root.document->name, 0,
               "the surfaces that its level states are passed over; to use them, set \"version\" to %d",
               SCENARIO_VERSION);
    if (options->warn)
        options->warn(options->warn_context, warning.message);
}
