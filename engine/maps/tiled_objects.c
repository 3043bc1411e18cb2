// The outlines of Tiled's objects, by the editor's rules for templates, alignment, rotation and isometry.
#include "engine/maps/tiled.h"

#include <string.h>

enum {
    ELLIPSE_POINTS = 32
};

enum shape {
    SHAPE_POLYLINE,
    SHAPE_POLYGON,
    SHAPE_ELLIPSE,
    SHAPE_CAPSULE,
    SHAPE_POINT,
    SHAPE_TEXT,
    SHAPE_RECTANGLE
};

static const char *const SHAPE_KEYS[] = {"polyline", "polygon", "ellipse", "capsule", "point", "text"};

// An object, with all that it takes from its template and its tile.
struct figure {
    struct field field;
    enum shape shape;
    struct field points;
    throng_vec2 position, size;
    double angle;
    bool is_tile;
    struct tile tile;
    unsigned flips;
};

struct projection tiled_projection(bool is_isometric, throng_vec2 tile_size) {
    if (!is_isometric)
        return (struct projection){false, scaling(1, 1), scaling(1, 1)};
    double aspect = (double)tile_size.x / tile_size.y;
    return (struct projection){
        true, {aspect / 2, -aspect / 2, 0.5, 0.5, 0, 0}, {1 / aspect, 1, -1 / aspect, 1, 0, 0}};
}

// Version 1.9 alone saved it as "class".
const char *tiled_class_of(struct field owner) {
    const char *name = field_string_or(field_get(owner, "class"), "");
    return name[0] ? name : field_string_or(field_get(owner, "type"), "");
}

static enum shape shape_of(struct field object) {
    for (int shape = 0; shape < LENGTH_OF(SHAPE_KEYS); shape++) {
        const json_t *value = field_get(object, SHAPE_KEYS[shape]).value;
        if (value && !json_is_false(value) && !json_is_null(value))
            return (enum shape)shape;
    }
    return SHAPE_RECTANGLE;
}

static uint32_t gid_of(struct field object) {
    struct field gid = field_get(object, "gid");
    return field_present(gid) ? (uint32_t)field_integer(gid, 0, UINT32_MAX) : 0;
}

// A template's tile is numbered by the template's own tileset. A side of no length is the image's.
static void read_tile(const struct tiled_object *object, struct figure *figure) {
    uint32_t own = gid_of(object->own), gid = own ? own : gid_of(object->template.object);
    figure->is_tile = gid != 0;
    figure->flips = gid >> GID_FLIP_SHIFT;
    if (!figure->is_tile)
        return;
    figure->tile =
        palette_find(own ? object->palette : object->template.palette, (int32_t)(gid & GID_NUMBER_MASK));
    throng_vec2 image = tile_image_size(figure->tile), size = figure->size;
    figure->size = (throng_vec2){size.x != 0 ? size.x : image.x, size.y != 0 ? size.y : image.y};
}

static struct figure figure_of(const struct tiled_object *object) {
    struct field own = object->own, base = object->template.object;
    struct figure figure = {own, shape_of(own), .position = read_pixels(own, "x", "y")};
    struct field shaped = figure.shape == SHAPE_RECTANGLE ? base : own;
    figure.shape = shape_of(shaped);
    if (figure.shape <= SHAPE_POLYGON)
        figure.points = field_get(shaped, SHAPE_KEYS[figure.shape]);
    figure.size = read_pixels(own, "width", "height");
    if (field_present(base) && (figure.size.x <= 0 || figure.size.y <= 0))
        figure.size = read_pixels(base, "width", "height");
    float degrees = field_float_or(field_get(base, "rotation"), -MAX_PIXELS, MAX_PIXELS, 0.0f);
    figure.angle = DEGREE * field_float_or(field_get(own, "rotation"), -MAX_PIXELS, MAX_PIXELS, degrees);
    read_tile(object, &figure);
    return figure;
}

// From an object's own coordinates to those of its layer. It turns on the screen, about its position.
static struct transform frame_of(const struct figure *figure, const struct projection *projection) {
    bool is_upright = figure->is_tile || figure->shape == SHAPE_TEXT;
    struct transform frame = is_upright ? scaling(1, 1) : projection->to_screen;
    frame = transform_then(transform_then(frame, rotation(figure->angle)), projection->from_screen);
    return transform_then(frame, translation(figure->position.x, figure->position.y));
}

// From a tile object's box, whose bottom left is (0, 0), to its own coordinates.
static struct transform alignment_of(const struct figure *figure, const struct projection *projection) {
    enum {
        COLUMNS = 3,
        BOTTOM_LEFT = 7,
        BOTTOM = 8
    }; // the names go row by row, from 1
    int alignment = figure->tile.tileset ? figure->tile.tileset->alignment : 0;
    if (alignment == 0)
        alignment = projection->is_isometric ? BOTTOM : BOTTOM_LEFT;
    int column = (alignment - 1) % COLUMNS, row = (alignment - 1) / COLUMNS;
    return translation(-figure->size.x * (column / 2.0), figure->size.y * (1 - row / 2.0));
}

static bool add_listed_points(struct level *level, const struct figure *figure, struct transform frame,
                              struct outline *outline) {
    int count = field_count(figure->points, 0, MAX_OUTLINE_POINTS);
    outline->is_line = figure->shape == SHAPE_POLYLINE;
    for (int i = 0; i < count; i++) {
        throng_vec2 point = read_pixels(field_item(figure->points, i), "x", "y");
        if (!level_add_point(level, figure->field, outline, transform_point(frame, point)))
            return false;
    }
    return count > 0 ||
           level_add_point(level, figure->field, outline, transform_point(frame, (throng_vec2){0, 0}));
}

// An ellipse, or a capsule: a circle with its quarters drawn apart.
static bool add_round_shape(struct level *level, const struct figure *figure, struct transform frame,
                            struct outline *outline) {
    throng_vec2 size = figure->size, round = size;
    bool is_capsule = figure->shape == SHAPE_CAPSULE;
    if (is_capsule)
        round.x = round.y = fminf(size.x, size.y);
    const int steps = ELLIPSE_POINTS / 4;
    for (int quarter = 0; quarter < 4; quarter++)
        for (int step = 0; step < steps + is_capsule; step++) {
            double angle = 2 * PI * (quarter * steps + step) / ELLIPSE_POINTS;
            throng_vec2 point = {round.x * (float)(1 + cos(angle)) / 2,
                                 round.y * (float)(1 + sin(angle)) / 2};
            point.x += quarter == 0 || quarter == 3 ? size.x - round.x : 0;
            point.y += quarter < 2 ? size.y - round.y : 0;
            if (!level_add_point(level, figure->field, outline, transform_point(frame, point)))
                return false;
        }
    return true;
}

static bool add_outline(struct level *level, const struct figure *figure, struct transform frame,
                        struct outline *outline) {
    switch (figure->shape) {
    case SHAPE_POLYLINE:
    case SHAPE_POLYGON:
        return add_listed_points(level, figure, frame, outline);
    case SHAPE_ELLIPSE:
    case SHAPE_CAPSULE:
        return add_round_shape(level, figure, frame, outline);
    case SHAPE_POINT:
        return level_add_point(level, figure->field, outline, transform_point(frame, (throng_vec2){0, 0}));
    default:
        return level_add_box(level, figure->field, outline, frame, figure->size);
    }
}

// `frame` leads from the object's box, whose bottom left is (0, 0).
static bool add_image(struct level *level, const struct figure *figure, struct transform frame,
                      struct marker *marker) {
    throng_vec2 image = tile_image_size(figure->tile);
    if (image.x == 0)
        return level_add_box(level, figure->field, &marker->outline,
                             transform_then(translation(0, -figure->size.y), frame), figure->size);
    marker->tile_frame = transform_then(tile_in_box(figure->tile, figure->size, figure->flips), frame);
    if (figure->tile.def && figure->tile.def->shapes.count > 0)
        marker->tile = figure->tile.def;
    return level_add_box(level, figure->field, &marker->outline, marker->tile_frame, image);
}

static const char *unknown_key_of(struct field object) {
    static const char *const keys[] = {"id",      "name",    "type",     "class",      "x",
                                       "y",       "width",   "height",   "rotation",   "gid",
                                       "visible", "opacity", "template", "properties", "propertytypes"};
    const char *key;
    json_t *value;
    json_object_foreach(object.value, key, value) {
        bool is_known = json_is_line_key(key);
        for (int i = 0; i < LENGTH_OF(keys); i++)
            is_known |= strcmp(key, keys[i]) == 0;
        for (int i = 0; i < LENGTH_OF(SHAPE_KEYS); i++)
            is_known |= strcmp(key, SHAPE_KEYS[i]) == 0;
        if (!is_known)
            return key;
    }
    return NULL;
}

static const char *either(const char *first, const char *second) {
    return first[0] ? first : second;
}

static struct marker *begin_marker(struct level *level, const struct tiled_object *object, struct tile tile) {
    struct field own = object->own, base = object->template.object;
    const char *name =
        either(field_string_or(field_get(own, "name"), ""), field_string_or(field_get(base, "name"), ""));
    const char *class_name =
        either(tiled_class_of(own), either(tiled_class_of(base), tile.def ? tile.def->name : ""));
    struct marker *marker = level_add_marker(level, own, either(name, class_name), class_name);
    if (!marker)
        return NULL;
    tiled_read_order(marker, field_get(own, "properties"), field_get(base, "properties"));
    marker->collision = tiled_read_collision(level, field_get(own, "properties"));
    if (marker->collision == COLLISION_UNSTATED)
        marker->collision = tiled_read_collision(level, field_get(base, "properties"));
    if (marker->collision == COLLISION_UNSTATED)
        marker->collision = ground_of_tile(tile).collision;
    marker->unknown_key = unknown_key_of(own) ? unknown_key_of(own) : unknown_key_of(base);
    marker->missing_template = object->template.missing_path;
    return marker;
}

bool tiled_add_marker(struct level *level, const struct tiled_object *object,
                      const struct projection *projection, throng_vec2 offset) {
    struct figure figure = figure_of(object);
    struct marker *marker = begin_marker(level, object, figure.tile);
    if (!marker)
        return false;
    marker->is_text = figure.shape == SHAPE_TEXT;
    struct transform frame = transform_then(frame_of(&figure, projection), translation(offset.x, offset.y));
    if (figure.is_tile)
        return add_image(level, &figure, transform_then(alignment_of(&figure, projection), frame), marker);
    return add_outline(level, &figure, frame, &marker->outline);
}

bool tiled_add_shape(struct level *level, const struct tiled_object *object,
                     const struct projection *projection, struct transform to_image, struct tile_def *tile) {
    struct figure figure = figure_of(object);
    bool has_size = figure.shape <= SHAPE_POLYGON || figure.size.x != 0 || figure.size.y != 0;
    if (!has_size || figure.shape == SHAPE_POINT || figure.shape == SHAPE_TEXT)
        return level_ok(level);
    struct outline outline = {0};
    if (!add_outline(level, &figure, transform_then(frame_of(&figure, projection), to_image), &outline))
        return false;
    list_push(&tile->shapes, outline);
    return true;
}
