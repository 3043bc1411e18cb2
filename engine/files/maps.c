// Hands the program's maps to a game.
#include "engine/files/calls.h"
#include "engine/maps/map.h"
#include "engine/support/list.h"

struct owned_map {
    throng_map shown; // first, so that its address is the whole's
    struct map map;
    throng_place *places;
    struct name_list surface_names;
    LIST(char *) warnings;
};

struct map_request {
    const char *name;
    const void *bytes; // null to read the file
    size_t size;
    throng_map_options options;
    struct bytes file;
    struct owned_map *owned;
};

throng_map_options throng_default_map_options(void) {
    return (throng_map_options){0};
}

static bool is_list(const char *const *texts, int32_t count) {
    bool valid = count == 0 || (texts && count > 0 && count <= MAX_LISTED_TEXTS);
    for (int i = 0; valid && i < count; i++)
        valid = texts[i] != NULL;
    return valid;
}

static const char *options_problem(const throng_map_options *options) {
    if (!is_list(options->layers, options->layer_count))
        return "layers must hold layer_count texts, from 0 to 256";
    if (!is_list(options->layer_costs, options->layer_cost_count))
        return "layer_costs must hold layer_cost_count texts, from 0 to 256";
    if (!is_list(options->layer_surfaces, options->layer_surface_count))
        return "layer_surfaces must hold layer_surface_count texts, from 0 to 256";
    return reserved_words_problem(options->reserved, sizeof options->reserved);
}

static struct text_list list_of(const char *const *texts, int32_t count) {
    struct text_list list = {.count = count};
    for (int i = 0; i < count; i++)
        list.items[i] = texts[i];
    return list;
}

static const char *unless_empty(const char *text) {
    return text && text[0] ? text : NULL;
}

static void keep_warning(void *context, const char *message) {
    struct owned_map *owned = context;
    char *copy = copy_text(message);
    list_push(&owned->warnings, copy);
}

static void show(struct owned_map *owned) {
    const struct map *map = &owned->map;
    owned->places = allocate((size_t)map->place_count, sizeof *owned->places);
    for (int i = 0; i < map->place_count; i++)
        owned->places[i] = (throng_place){.name = map->places[i].name, .area = map->places[i].area};
    owned->surface_names = name_table_list(&map->surface_names);
    owned->shown = (throng_map){.width = map->width,
                                .height = map->height,
                                .costs = map->costs,
                                .places = owned->places,
                                .checkpoints = map->checkpoints,
                                .warnings = (const char *const *)owned->warnings.items,
                                .place_count = map->place_count,
                                .checkpoint_count = map->checkpoint_count,
                                .warning_count = owned->warnings.count,
                                .surface_count = map->surface_names.count,
                                .surfaces = map->surfaces,
                                .surface_names = owned->surface_names.items};
}

static throng_file_result read_map(void *context, struct input_error *cause) {
    struct map_request *request = context;
    if (!request->bytes) {
        if (!read_file(request->name, MAX_INPUT_BYTES, &request->file, cause))
            return THRONG_FILE_INACCESSIBLE;
        request->bytes = request->file.data;
        request->size = request->file.size;
    }
    const throng_map_options *given = &request->options;
    request->owned = allocate(1, sizeof *request->owned);
    struct map_options options = {.level = unless_empty(given->level),
                                  .layers = list_of(given->layers, given->layer_count),
                                  .wall_tiles = unless_empty(given->wall_tiles),
                                  .layer_costs = list_of(given->layer_costs, given->layer_cost_count),
                                  .layer_surfaces =
                                      list_of(given->layer_surfaces, given->layer_surface_count),
                                  .checkpoints = unless_empty(given->checkpoints),
                                  .warn = keep_warning,
                                  .warn_context = request->owned};
    struct map map;
    if (!map_parse(&map, request->name, request->bytes, request->size, &options, cause))
        return THRONG_FILE_UNUSABLE;
    request->owned->map = map;
    show(request->owned);
    return THRONG_FILE_OK;
}

static throng_file_result meet(struct map_request request, const throng_map_options *options,
                               throng_map **map, throng_file_error *error) {
    if (map)
        *map = NULL;
    if (!request.name || !map)
        return call_refuse(request.name, "the file's name or the place for the map is null", error);
    request.options = options ? *options : throng_default_map_options();
    if (options_problem(&request.options))
        return call_refuse(request.name, options_problem(&request.options), error);
    throng_file_result result = call_run(read_map, &request, request.name, error);
    free(request.file.data);
    if (result == THRONG_FILE_OK)
        *map = &request.owned->shown;
    else
        throng_destroy_map((throng_map *)request.owned);
    return result;
}

throng_file_result throng_load_map(const char *path, const throng_map_options *options, throng_map **map,
                                   throng_file_error *error) {
    return meet((struct map_request){.name = path}, options, map, error);
}

throng_file_result throng_parse_map(const char *name, const void *bytes, size_t size,
                                    const throng_map_options *options, throng_map **map,
                                    throng_file_error *error) {
    if (bytes && size <= MAX_INPUT_BYTES)
        return meet((struct map_request){.name = name, .bytes = bytes, .size = size}, options, map, error);
    if (map)
        *map = NULL;
    return call_refuse(name, bytes ? "the map is larger than the limit of 256 MiB" : "the bytes are null",
                       error);
}

void throng_destroy_map(throng_map *map) {
    struct owned_map *owned = (struct owned_map *)map;
    if (!owned)
        return;
    for (int i = 0; i < owned->warnings.count; i++)
        free(owned->warnings.items[i]);
    free(owned->warnings.items);
    free(owned->places);
    map_free(&owned->map);
    free(owned);
}
