// Puts tiles and markers on a canvas. What the bytes mean is the caller's business.
#include "engine/maps/level_map.h"

// Cells. A tile's shapes that stay this near its own cell were only drawn loosely.
static const float LOOSE_REACH = 0.5f;

static int value_if_listed(const struct brush *brush, struct tile tile) {
    return tile_list_has(brush->context, tile) ? brush->value : NO_PAINT;
}

struct brush list_brush(const struct layer *layer, const struct tile_list *list, uint8_t value) {
    return (struct brush){value_if_listed, layer, list, value};
}

// Along one axis, the tile under the centre of a cell, or -1.
static int tile_under(int cell, double cell_origin, double cell_side, double origin, double side, int count) {
    double tile = floor((cell_origin - origin + (cell + 0.5) * cell_side) / side);
    return tile >= 0 && tile < count ? (int)tile : -1;
}

bool paint_tiles(struct canvas *canvas, const struct tile_grid *grid, const struct brush *brush) {
    const struct grid *to = &canvas->grid, *from = &grid->grid;
    int32_t known = INT32_MIN; // tiles come in runs
    int value = NO_PAINT;
    bool painted = false;
    for (int y = 0; y < to->height; y++) {
        int row =
            tile_under(y, to->origin.y, to->cell_size.y, from->origin.y, from->cell_size.y, from->height);
        for (int x = 0; x < to->width; x++) {
            int column =
                tile_under(x, to->origin.x, to->cell_size.x, from->origin.x, from->cell_size.x, from->width);
            int32_t number = row < 0 || column < 0 ? grid->empty : grid->tiles[row * from->width + column];
            if (number != known)
                value = brush->value_of(brush, palette_find(brush->layer->palette, number));
            known = number;
            if (value != NO_PAINT)
                canvas->cells[y * to->width + x] = (uint8_t)value;
            painted |= value != NO_PAINT;
        }
    }
    return painted;
}

static bool paint_outline(struct canvas *canvas, const struct level *level, struct outline outline,
                          struct transform frame, uint8_t value) {
    throng_vec2 *points = allocate((size_t)outline.point_count, sizeof *points);
    for (int i = 0; i < outline.point_count; i++)
        points[i] = transform_point(frame, level->points.items[outline.first_point + i]);
    bool painted =
        (outline.is_line ? raster_line : raster_polygon)(canvas, points, outline.point_count, value);
    free(points);
    return painted;
}

static bool paint_shapes(struct canvas *canvas, const struct level *level, const struct tile_def *tile,
                         struct transform frame, uint8_t value) {
    for (int i = 0; i < tile->shapes.count; i++)
        if (!paint_outline(canvas, level, tile->shapes.items[i], frame, value))
            return false;
    return true;
}

static bool refuse_work(struct field field) {
    return field_fail(field, "the layer's shapes are too many and too large to turn into cells");
}

// An isometric tile's image stands up from its cell, so its shapes say little about the cells round it.
bool has_placed_shapes(const struct level *level, struct tile tile) {
    return tile.def && tile.def->shapes.count > 0 && tile.def->ground.collision == COLLISION_SOLID &&
           tile_image_size(tile).x > 0 && !level->is_isometric;
}

// From a tile's image to the level. It stands on the bottom left of its cell.
static struct transform frame_in_cell(const struct tile_grid *grid, struct tile tile, int x, int y) {
    throng_vec2 cell = grid->grid.cell_size, centre = centre_of_cell(&grid->grid, x, y);
    unsigned flips = grid->flips ? grid->flips[y * grid->grid.width + x] : 0;
    return transform_then(tile_in_box(tile, tile.tileset->fills_cell ? cell : tile_image_size(tile), flips),
                          translation(centre.x - cell.x / 2, centre.y + cell.y / 2));
}

static bool keeps_to_cell(const struct grid *grid, throng_area box, struct transform frame, int x, int y) {
    throng_vec2 corners[] = {transform_point(frame, (throng_vec2){box.x, box.y}),
                             transform_point(frame, (throng_vec2){box.x + box.width, box.y + box.height})};
    throng_area cells = box_in_cells(grid, corners, LENGTH_OF(corners));
    float left = cells.x - (float)x, top = cells.y - (float)y;
    return fminf(left, top) > -LOOSE_REACH && fmaxf(left + cells.width, top + cells.height) < 1 + LOOSE_REACH;
}

// The cell whose centre lies under a tile of the same size, as in paint_tiles.
static void paint_cell_under(struct canvas *canvas, throng_vec2 tile_centre, uint8_t value) {
    throng_vec2 at = cells_of_pixels(&canvas->grid, tile_centre);
    if (at.x > 0 && at.y > 0 && at.x <= (float)canvas->grid.width && at.y <= (float)canvas->grid.height)
        canvas->cells[((int)ceilf(at.y) - 1) * canvas->grid.width + (int)ceilf(at.x) - 1] = value;
}

bool paint_tile_shapes(struct canvas *canvas, const struct level *level, const struct layer *layer,
                       const struct tile_grid *grid, uint8_t value) {
    for (int cell = 0; cell < grid->grid.width * grid->grid.height; cell++) {
        struct tile tile = palette_find(layer->palette, grid->tiles[cell]);
        if (!has_placed_shapes(level, tile))
            continue;
        int x = cell % grid->grid.width, y = cell / grid->grid.width;
        struct transform frame = frame_in_cell(grid, tile, x, y);
        if (keeps_to_cell(&grid->grid, tile.def->shape_box, frame, x, y))
            paint_cell_under(canvas, centre_of_cell(&grid->grid, x, y), value);
        else if (!paint_shapes(canvas, level, tile.def, frame, value))
            return refuse_work(layer->field);
    }
    return true;
}

// Null if the marker covers some ground.
static const char *why_not_a_shape(const struct level *level, const struct marker *marker) {
    throng_area box = marker_area(level, marker, &(struct grid){.cell_size = {1, 1}});
    if (!marker->is_place)
        return "this part of it is a way to walk";
    if (marker->is_text)
        return "it is a text";
    return box.width == 0 && box.height == 0 ? "it is a point" : NULL;
}

bool paint_marker(struct canvas *canvas, struct level *level, const struct marker *marker, uint8_t value) {
    const char *layer = level->layers[marker->layer].path, *reason = why_not_a_shape(level, marker);
    if (marker->missing_template)
        return field_fail(marker->field, "this object of layer \"%s\" needs the template %s", layer,
                          marker->missing_template);
    if (marker->unknown_key)
        level_warn(&level->files, marker->field,
                   "\"%.40s\" in layer \"%s\" is not understood, and is passed over", marker->unknown_key,
                   layer);
    else if (reason)
        level_warn(&level->files, marker->field, "%s%s%s in layer \"%s\" takes no cells: %s",
                   marker->name[0] ? "\"" : "an object", marker->name, marker->name[0] ? "\"" : "", layer,
                   reason);
    if (reason)
        return true;
    return (marker->tile ? paint_shapes(canvas, level, marker->tile, marker->tile_frame, value)
                         : paint_outline(canvas, level, marker->outline, scaling(1, 1), value)) ||
           refuse_work(marker->field);
}
