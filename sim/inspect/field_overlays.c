// The overlays of one flow field: the one that the canvas names.
#include "inspect/flow_view.h"
#include "inspect/overlays.h"

// In pixels.
static const float CONTOUR_SAMPLING = 3.0f, CONTOUR_SPACING = 16.0f, ARROW_SPACING = 18.0f,
                   ARROW_LENGTH = 13.0f, GOAL_RADIUS = 7.0f, GOAL_LINE = 1.5f;

static const float AIM_LENGTH = 0.6f; // chunks

enum {
    MOST_LEVELS_IN_A_SQUARE = 4 // more would only blot a cliff in the field, as round a blocker
};

// A border of a pixel, inside the area.
static void draw_frame(const struct canvas *canvas, throng_area area, uint32_t colour) {
    float pixel = cells_of_pixels(canvas, 1.0f), side = max_float(area.height - 2.0f * pixel, 0.0f);
    canvas_area(canvas, (throng_area){area.x, area.y, area.width, pixel}, colour);
    canvas_area(canvas, (throng_area){area.x, area.y + area.height - pixel, area.width, pixel}, colour);
    canvas_area(canvas, (throng_area){area.x, area.y + pixel, pixel, side}, colour);
    canvas_area(canvas, (throng_area){area.x + area.width - pixel, area.y + pixel, pixel, side}, colour);
}

static void mark_goals(const struct canvas *canvas, const struct field_view *field) {
    float radius = cells_of_pixels(canvas, GOAL_RADIUS);
    uint32_t white = colour_of(INK(WHITE), 1.0f);
    for (int i = 0; i < field->goal_count; i++) {
        throng_area goal = field->goals[i];
        throng_vec2 middle = vec(goal.x + 0.5f * goal.width, goal.y + 0.5f * goal.height);
        if (goal.width > 0.0f && goal.height > 0.0f)
            draw_frame(canvas, goal, white);
        canvas_disc(canvas, middle, radius + cells_of_pixels(canvas, GOAL_LINE), colour_of(INK(VOID), 0.7f));
        canvas_circle(canvas, middle, radius, GOAL_LINE, white);
        canvas_disc(canvas, middle, 0.4f * radius, white);
    }
}

// A field may be another class's or level's than the walker's, and has its own walls.
static struct canvas on_ground_of(const struct canvas *canvas, const struct field_view *field) {
    struct canvas own = *canvas;
    own.terrain = field->terrain ? field->terrain : canvas->terrain;
    return own;
}

static inline uint32_t colour_corridor(const struct canvas *canvas, int x, int y) {
    enum chunk_part part = inspect_field_chunk(canvas->world, canvas->field, x, y);
    if (part == CHUNK_OUTSIDE || is_wall(canvas, x, y))
        return 0;
    return colour_of(part == CHUNK_PENDING ? INK(PINK) : INK(BLUE),
                     part == CHUNK_BESIDE_ROUTE ? 0.14f : 0.32f);
}

static void draw_aim(void *context, throng_vec2 middle, throng_vec2 bend) {
    const struct canvas *canvas = context;
    float width = clamp_float(canvas->draw.zoom, 1.0f, 2.0f);
    throng_vec2 half = vec_scale(vec_limit(vec_sub(bend, middle), AIM_LENGTH * VIEW_CHUNK_SIDE), 0.5f);
    canvas_arrow(canvas, vec_sub(middle, half), vec_add(middle, half), width, colour_of(INK(WHITE), 0.7f));
    canvas_disc(canvas, bend, cells_of_pixels(canvas, 2.0f * width), colour_of(INK(WHITE), 1.0f));
}

bool overlay_route(const struct canvas *canvas) {
    struct field_view field;
    if (!inspect_field(canvas->world, canvas->field, &field))
        return true;
    const struct canvas own = on_ground_of(canvas, &field);
    bool coloured = canvas_colour_cells(&own, colour_corridor);
    inspect_field_route(canvas->world, canvas->field, draw_aim, (void *)canvas);
    mark_goals(canvas, &field);
    return coloured;
}

// The canvas's field, as it is drawn from a grid of samples.
struct painting {
    struct flow_reader reader;
    const struct canvas *canvas;
    int size_class;
    struct cell_grid cells;
};

// Four samples of a field, clockwise from the top left.
struct samples {
    throng_vec2 corners[4];
    float values[4], lowest, highest;
};

// False unless the field has a value at each corner.
static bool sample_square(struct painting *painting, int x, int y, struct samples *samples) {
    const struct canvas *canvas = painting->canvas;
    int side = painting->cells.stride, size_class = painting->size_class;
    static const int right[] = {0, 1, 1, 0}, down[] = {0, 0, 1, 1};
    samples->lowest = INFINITY;
    samples->highest = 0.0f;
    for (int i = 0; i < 4; i++) {
        int node_x = x + side * right[i], node_y = y + side * down[i];
        float value = samples->values[i] =
            inspect_field_value(canvas->world, &painting->reader, canvas->field, node_x, node_y);
        if (value < 0.0f)
            return false;
        samples->corners[i] =
            vec((float)node_x + 0.5f * (float)size_class, (float)node_y + 0.5f * (float)size_class);
        samples->lowest = min_float(samples->lowest, value);
        samples->highest = max_float(samples->highest, value);
    }
    return true;
}

// Marching squares: joins the places where the level crosses the sides, in pairs.
static void draw_level(const struct canvas *canvas, const struct samples *samples, float level) {
    float diagonal = vec_length(vec((float)canvas->ground.width, (float)canvas->ground.height));
    throng_vec2 crossings[4];
    int count = 0;
    for (int i = 0; i < 4; i++) {
        float from = samples->values[i], to = samples->values[(i + 1) % 4];
        if ((from < level) != (to < level))
            crossings[count++] =
                vec_between(samples->corners[i], samples->corners[(i + 1) % 4], (level - from) / (to - from));
    }
    for (int i = 0; i + 1 < count; i += 2)
        canvas_segment(canvas, crossings[i], crossings[i + 1], 1.0f,
                       colour_of(heat_ink(1.0f - level / diagonal), 0.6f));
}

// A power of two, so that zooming in only adds lines.
static float contour_interval(const struct canvas *canvas) {
    float interval = 1.0f;
    while (interval < cells_of_pixels(canvas, CONTOUR_SPACING))
        interval *= 2.0f;
    return interval;
}

typedef void field_painter(struct painting *painting, int x, int y);

// Goes down narrow columns, so that the reader seldom has to work out a chunk again.
static void paint_by_columns(const struct canvas *canvas, int size_class, struct cell_grid cells,
                             field_painter *paint) {
    struct painting painting = {.canvas = canvas, size_class, cells};
    int width = max_int(CHUNK_SIDE / 2 / cells.stride, 1) * cells.stride;
    for (int left = cells.left; left < cells.right; left += width)
        for (int y = cells.top; y < cells.bottom; y += cells.stride)
            for (int x = left; x < min_int(left + width, cells.right); x += cells.stride)
                paint(&painting, x, y);
}

static void paint_contours(struct painting *painting, int x, int y) {
    const struct canvas *canvas = painting->canvas;
    struct samples samples;
    if (!sample_square(painting, x, y, &samples))
        return;
    float interval = contour_interval(canvas);
    if (samples.highest - samples.lowest > MOST_LEVELS_IN_A_SQUARE * interval)
        return;
    for (int level = (int)(samples.lowest / interval) + 1; level <= (int)(samples.highest / interval);
         level++)
        draw_level(canvas, &samples, (float)level * interval);
}

bool overlay_contours(const struct canvas *canvas) {
    struct field_view field;
    if (!inspect_field(canvas->world, canvas->field, &field))
        return true;
    struct cell_grid cells = canvas_cells(canvas, 1, CONTOUR_SAMPLING);
    // Nodes lie right of and below their cells.
    int before = (field.size_class / cells.stride + 1) * cells.stride;
    cells.left -= before;
    cells.top -= before;
    paint_by_columns(canvas, field.size_class, cells, paint_contours);
    mark_goals(canvas, &field);
    return true;
}

static void paint_arrow(struct painting *painting, int x, int y) {
    const struct canvas *canvas = painting->canvas;
    float half = 0.5f * max_float(cells_of_pixels(canvas, ARROW_LENGTH), 0.5f);
    throng_vec2 at = vec((float)x + 0.5f, (float)y + 0.5f), way;
    if (!is_wall(canvas, x, y) &&
        inspect_field_direction(canvas->world, &painting->reader, canvas->field, at, &way))
        canvas_arrow(canvas, vec_add_scaled(at, way, -half), vec_add_scaled(at, way, half), 1.2f,
                     colour_of(INK(SILVER), 0.65f));
}

bool overlay_flow(const struct canvas *canvas) {
    struct field_view field;
    if (!inspect_field(canvas->world, canvas->field, &field))
        return true;
    const struct canvas own = on_ground_of(canvas, &field);
    struct cell_grid cells = canvas_cells(canvas, 1, ARROW_SPACING);
    cells.left += cells.stride / 2;
    cells.top += cells.stride / 2;
    paint_by_columns(&own, field.size_class, cells, paint_arrow);
    mark_goals(canvas, &field);
    return true;
}
