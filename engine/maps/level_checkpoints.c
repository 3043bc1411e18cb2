// Finds a level's checkpoints and their order: numbered tiles, numbered markers, or the points of a line.
#include "engine/maps/level_map.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct checkpoint {
    throng_vec2 point;
    double order;
    int owner; // the marker or cell that gave it
    int index; // in the file
};

struct checkpoints {
    struct checkpoint items[THRONG_MAX_POINTS];
    int count;
};

static bool add_checkpoint(struct checkpoints *found, struct field field, throng_vec2 point, double order,
                           int owner) {
    if (found->count == THRONG_MAX_POINTS)
        return field_fail(field, "there are more checkpoints than the limit of %d", THRONG_MAX_POINTS);
    found->items[found->count] = (struct checkpoint){point, order, owner, found->count};
    found->count++;
    return true;
}

static bool add_tiles(const struct level *level, const struct layer *layer, const struct grid *walls,
                      struct checkpoints *found) {
    struct tile_grid grid = {0};
    bool added = level->format->read_tiles(level, layer, &grid);
    for (int cell = 0; added && cell < grid.grid.width * grid.grid.height; cell++) {
        if (grid.tiles[cell] == grid.empty)
            continue;
        throng_vec2 centre = centre_of_cell(&grid.grid, cell % grid.grid.width, cell / grid.grid.width);
        added = add_checkpoint(found, layer->field, cells_of_pixels(walls, centre), grid.tiles[cell], cell);
    }
    tile_grid_free(&grid);
    return added;
}

// The length of a name without the number that ends it, as in "checkpoint 2".
static size_t stem_length(const char *name) {
    size_t length = strlen(name);
    while (length > 0 && strchr("0123456789 _-#", name[length - 1]))
        length--;
    return length;
}

static bool is_called(const char *name, const char *wanted) {
    char stem[128];
    snprintf(stem, sizeof stem, "%.*s", (int)stem_length(name), name);
    return equal_ignoring_case(name, wanted) || equal_ignoring_case(stem, wanted);
}

static bool is_checkpoint_name(const char *name, const char *wanted) {
    if (wanted)
        return name[0] && is_called(name, wanted);
    return is_called(name, "checkpoint") || equal_ignoring_case(name, "checkpoints");
}

bool holds_checkpoints(const struct level *level, const struct layer *layer) {
    const char *wanted = level->source->options.checkpoints;
    wanted = wanted ? wanted : "checkpoints";
    return equal_ignoring_case(layer->name, wanted) || equal_ignoring_case(layer->path, wanted);
}

static double order_of(const struct marker *marker, int index) {
    const char *tail = marker->name + stem_length(marker->name);
    double number;
    if (marker->has_order)
        return marker->order;
    // Markers without a number keep the file's order, after those with one.
    return parse_number(tail + strspn(tail, " _-#"), &number) ? number : (double)INT32_MAX + index;
}

static bool add_marker(const struct level *level, int index, const struct grid *grid,
                       struct checkpoints *found) {
    const struct marker *marker = &level->markers.items[index];
    int owner = marker->is_place ? index : index - 1; // an entity's nodes come straight after it
    double order = order_of(&level->markers.items[owner], owner);
    if (!marker->outline.is_line) {
        throng_vec2 centre = centre_of_area(marker_area(level, marker, grid));
        return add_checkpoint(found, marker->field, centre, order, owner);
    }
    for (int i = 0; i < marker->outline.point_count; i++)
        if (!add_checkpoint(found, marker->field,
                            cells_of_pixels(grid, level->points.items[marker->outline.first_point + i]),
                            order, owner))
            return false;
    return true;
}

static bool gather(const struct level *level, const struct grid *grid, struct checkpoints *found) {
    const char *wanted = level->source->options.checkpoints;
    for (int i = 0; i < level->layer_count; i++)
        if (level->layers[i].kind == LAYER_TILES && holds_checkpoints(level, &level->layers[i]))
            return add_tiles(level, &level->layers[i], grid, found);
    for (int i = 0; i < level->markers.count; i++) {
        const struct marker *marker = &level->markers.items[i];
        bool chosen = is_checkpoint_name(marker->name, wanted) ||
                      is_checkpoint_name(marker->class_name, wanted) ||
                      holds_checkpoints(level, &level->layers[marker->layer]);
        if (chosen && !add_marker(level, i, grid, found))
            return false;
    }
    return true;
}

static int compare_checkpoints(const void *first, const void *second) {
    const struct checkpoint *a = first, *b = second;
    return a->order != b->order ? (a->order < b->order ? -1 : 1) : a->index - b->index;
}

// What a level calls checkpoints may be another game's, with numbers that mean something else. So a tie is
// an error only if they were asked for.
static bool keep_in_order(struct field root, struct checkpoints *found, bool asked_for, struct map *map) {
    qsort(found->items, (size_t)found->count, sizeof *found->items, compare_checkpoints);
    map->checkpoints = allocate((size_t)found->count, sizeof *map->checkpoints);
    for (int i = 0; i < found->count; i++) {
        const struct checkpoint *now = &found->items[i], *before = &found->items[i > 0 ? i - 1 : 0];
        if (asked_for && now->order == before->order && now->owner != before->owner)
            return field_fail(root, "the checkpoints at (%g, %g) and (%g, %g) have the same number",
                              before->point.x, before->point.y, now->point.x, now->point.y);
        map->checkpoints[map->checkpoint_count++] = now->point;
    }
    return true;
}

bool read_checkpoints(const struct level *level, const struct grid *grid, struct map *map) {
    struct field root = level->root;
    const char *wanted = level->source->options.checkpoints;
    struct checkpoints found = {.count = 0};
    if (!gather(level, grid, &found))
        return false;
    if (found.count > 0)
        return keep_in_order(root, &found, wanted != NULL, map);
    return !wanted || field_fail(root, "no layer or object called \"%s\" has any checkpoints", wanted);
}
