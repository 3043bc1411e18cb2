// The overlays of one flow field: the one that the shot names.
#include "inspect/flow_view.h"
#include "render/scene/overlays.h"

// In points.
static const float CONTOUR_SAMPLING = 3.0f, CONTOUR_SPACING = 16.0f, ARROW_SPACING = 18.0f,
                   ARROW_LENGTH = 13.0f;

static const float AIM_LENGTH = 0.6f; // chunks

enum {
    MOST_LEVELS_IN_A_SQUARE = 4 // more would only blot a cliff in the field, as round a blocker
};

static void mark_goals(const struct shot *shot, const struct field_view *field) {
    for (int i = 0; i < field->goal_count; i++) {
        throng_area goal = field->goals[i];
        if (goal.width > 0.0f && goal.height > 0.0f)
            paint_frame(shot->painter, camera_area_to_screen(shot->camera, goal), 1.0f, COLOUR(WHITE));
        pen_target(shot_pen(shot, 1.5f, COLOUR(WHITE)),
                   (throng_vec2){goal.x + 0.5f * goal.width, goal.y + 0.5f * goal.height});
    }
}

static inline Uint32 colour_corridor(const struct shot *shot, int x, int y, int stride) {
    (void)stride;
    enum chunk_part part = inspect_field_chunk(shot->world, shot->field, x, y);
    if (part == CHUNK_OUTSIDE || shot->ground.clearance[y * shot->ground.width + x] == 0)
        return pixel_of(COLOUR(NONE));
    return pixel_of(faded(part == CHUNK_PENDING ? COLOUR(PINK) : COLOUR(BLUE),
                          part == CHUNK_BESIDE_ROUTE ? 0.14f : 0.32f));
}

static void draw_aim(void *context, throng_vec2 middle, throng_vec2 bend) {
    const struct pen *pen = context;
    vec2s from = camera_to_screen(pen->camera, middle), to = camera_to_screen(pen->camera, bend),
          way = glms_vec2_sub(to, from);
    float half = glm_min(AIM_LENGTH * VIEW_CHUNK_SIDE * pen->camera->zoom, glms_vec2_norm(way)) / 2.0f;
    way = glms_vec2_scale(glms_vec2_normalize(way), half);
    paint_arrow(pen->painter, glms_vec2_sub(from, way), glms_vec2_add(from, way), pen->width, pen->colour);
    paint_sprite(pen->painter, SPRITE_DISC, to, 2.0f * pen->width, COLOUR(WHITE));
}

void overlay_route(const struct shot *shot) {
    struct field_view field;
    if (!inspect_field(shot->world, shot->field, &field))
        return;
    shot_cells(shot, colour_corridor, SDL_BLENDMODE_BLEND);
    struct pen pen = shot_pen(shot, glm_clamp(shot->camera->zoom, 1.0f, 2.0f), faded(COLOUR(WHITE), 0.7f));
    inspect_field_route(shot->world, shot->field, draw_aim, &pen);
    mark_goals(shot, &field);
}

// Four samples of a field, clockwise from the top left.
struct square {
    throng_vec2 corners[4];
    float values[4], lowest, highest;
};

// False unless the field has a value at each corner.
static bool sample_square(const struct shot *shot, int size_class, int x, int y, int side,
                          struct square *square) {
    static const SDL_Point offsets[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    square->lowest = INFINITY;
    square->highest = 0.0f;
    for (int i = 0; i < 4; i++) {
        int node_x = x + side * offsets[i].x, node_y = y + side * offsets[i].y;
        float value = square->values[i] = inspect_field_value(shot->world, shot->field, node_x, node_y);
        if (value < 0.0f)
            return false;
        square->corners[i] =
            (throng_vec2){(float)node_x + 0.5f * (float)size_class, (float)node_y + 0.5f * (float)size_class};
        square->lowest = glm_min(square->lowest, value);
        square->highest = glm_max(square->highest, value);
    }
    return true;
}

// Marching squares: joins the places where the level crosses the sides, in pairs.
static void stroke_level(struct pen *pen, const struct square *square, float level) {
    throng_vec2 crossings[4];
    int count = 0;
    for (int i = 0; i < 4; i++) {
        float from = square->values[i], to = square->values[(i + 1) % 4];
        if ((from < level) != (to < level))
            crossings[count++] =
                between(square->corners[i], square->corners[(i + 1) % 4], (level - from) / (to - from));
    }
    for (int i = 0; i + 1 < count; i += 2)
        paint_line(pen->painter, camera_to_screen(pen->camera, crossings[i]),
                   camera_to_screen(pen->camera, crossings[i + 1]), pen->width, pen->colour);
}

void overlay_contours(const struct shot *shot) {
    struct field_view field;
    if (!inspect_field(shot->world, shot->field, &field))
        return;
    struct cell_range cells = camera_cells(shot->camera, 1, CONTOUR_SAMPLING);
    float interval = exp2f(ceilf(log2f(glm_max(CONTOUR_SPACING / shot->camera->zoom, 1.0f))));
    float far = glms_vec2_norm(shot->camera->map);
    int before =
        (field.size_class / cells.stride + 1) * cells.stride; // nodes lie right of and below their cells
    for (int y = cells.top - before; y < cells.bottom; y += cells.stride)
        for (int x = cells.left - before; x < cells.right; x += cells.stride) {
            struct square square;
            if (!sample_square(shot, field.size_class, x, y, cells.stride, &square) ||
                square.highest - square.lowest > MOST_LEVELS_IN_A_SQUARE * interval)
                continue;
            for (int level = (int)(square.lowest / interval) + 1; level <= (int)(square.highest / interval);
                 level++) {
                float value = (float)level * interval;
                struct pen pen = shot_pen(shot, 1.0f, faded(heat_colour(1.0f - value / far), 0.6f));
                stroke_level(&pen, &square, value);
            }
        }
    mark_goals(shot, &field);
}

void overlay_flow(const struct shot *shot) {
    struct field_view field;
    if (!inspect_field(shot->world, shot->field, &field))
        return;
    struct cell_range cells = camera_cells(shot->camera, 1, ARROW_SPACING);
    float half = 0.5f * glm_max(ARROW_LENGTH, 0.5f * shot->camera->zoom);
    for (int y = cells.top + cells.stride / 2; y < cells.bottom; y += cells.stride)
        for (int x = cells.left + cells.stride / 2; x < cells.right; x += cells.stride) {
            throng_vec2 at = {(float)x + 0.5f, (float)y + 0.5f}, way;
            if (shot->ground.clearance[y * shot->ground.width + x] == 0 ||
                !inspect_field_direction(shot->world, shot->field, at, &way))
                continue;
            vec2s middle = camera_to_screen(shot->camera, at), reach = point(way.x * half, way.y * half);
            paint_arrow(shot->painter, glms_vec2_sub(middle, reach), glms_vec2_add(middle, reach), 1.2f,
                        faded(COLOUR(SILVER), 0.65f));
        }
    mark_goals(shot, &field);
}
