#include "inspect/canvas.h"

static const float ARROW_HEAD = 4.5f;   // widths of its line
static const float LONGEST_HEAD = 0.6f; // of the arrow

struct cell_grid canvas_cells(const struct canvas *canvas, int unit, float spacing) {
    throng_area clip = canvas->draw.clip;
    int stride = unit * max_int(1, ceil_to_int(spacing / (canvas->draw.zoom * (float)unit)));
    struct cell_grid cells = {
        .left = (int)max_float(clip.x, 0.0f) / stride * stride,
        .top = (int)max_float(clip.y, 0.0f) / stride * stride,
        .right = min_int(ceil_to_int(clip.x + clip.width), canvas->ground.width),
        .bottom = min_int(ceil_to_int(clip.y + clip.height), canvas->ground.height),
        .stride = stride,
    };
    cells.columns = max_int((cells.right - cells.left + stride - 1) / stride, 0);
    cells.rows = max_int((cells.bottom - cells.top + stride - 1) / stride, 0);
    return cells;
}

bool canvas_shows(const struct canvas *canvas, throng_vec2 corner, throng_vec2 opposite, float reach) {
    throng_area view = area_grow(canvas->draw.clip, reach);
    return max_float(corner.x, opposite.x) >= view.x &&
           min_float(corner.x, opposite.x) <= view.x + view.width &&
           max_float(corner.y, opposite.y) >= view.y &&
           min_float(corner.y, opposite.y) <= view.y + view.height;
}

static bool shows_area(const struct canvas *canvas, throng_area area) {
    return canvas_shows(canvas, vec(area.x, area.y), vec(area.x + area.width, area.y + area.height), 0.0f);
}

void canvas_segment(const struct canvas *canvas, throng_vec2 from, throng_vec2 to, float width,
                    uint32_t colour) {
    if (canvas->draw.draw_segment && !vec_equal(from, to) &&
        canvas_shows(canvas, from, to, cells_of_pixels(canvas, width)))
        canvas->draw.draw_segment(canvas->draw.context, from, to, width, colour);
}

void canvas_arrow(const struct canvas *canvas, throng_vec2 from, throng_vec2 to, float width,
                  uint32_t colour) {
    float head =
        min_float(cells_of_pixels(canvas, ARROW_HEAD * width), LONGEST_HEAD * vec_distance(from, to));
    throng_vec2 back = vec_scale(vec_unit_or(vec_sub(from, to), vec(0, 0)), head);
    throng_vec2 neck = vec_add(to, back), barb = vec_scale(vec_right(back), 0.5f);
    canvas_segment(canvas, from, neck, width, colour);
    canvas_triangle(canvas, (throng_vec2[]){to, vec_add(neck, barb), vec_sub(neck, barb)}, colour);
}

void canvas_circle(const struct canvas *canvas, throng_vec2 centre, float radius, float width,
                   uint32_t colour) {
    if (canvas->draw.draw_circle &&
        canvas_shows(canvas, centre, centre, radius + cells_of_pixels(canvas, width)))
        canvas->draw.draw_circle(canvas->draw.context, centre, radius, width, colour);
}

void canvas_disc(const struct canvas *canvas, throng_vec2 centre, float radius, uint32_t colour) {
    if (canvas->draw.draw_disc && canvas_shows(canvas, centre, centre, radius))
        canvas->draw.draw_disc(canvas->draw.context, centre, radius, colour);
}

void canvas_triangle(const struct canvas *canvas, const throng_vec2 corners[3], uint32_t colour) {
    throng_vec2 low = corners[0], high = corners[0];
    for (int i = 1; i < 3; i++) {
        low = vec(min_float(low.x, corners[i].x), min_float(low.y, corners[i].y));
        high = vec(max_float(high.x, corners[i].x), max_float(high.y, corners[i].y));
    }
    if (canvas->draw.draw_triangle && canvas_shows(canvas, low, high, 0.0f))
        canvas->draw.draw_triangle(canvas->draw.context, corners[0], corners[1], corners[2], colour);
}

void canvas_area(const struct canvas *canvas, throng_area area, uint32_t colour) {
    if (canvas->draw.draw_area && shows_area(canvas, area))
        canvas->draw.draw_area(canvas->draw.context, area, colour);
}

bool canvas_open_image(const struct canvas *canvas, int width, int height, struct image *image) {
    *image = (struct image){
        memory_allocate_dirty(canvas->memory, (size_t)width * (size_t)height, sizeof(uint32_t)), width,
        height};
    return image->colours != NULL;
}

void canvas_close_image(const struct canvas *canvas, struct image image, throng_area area) {
    if (canvas->draw.draw_image && image.width > 0 && image.height > 0 && shows_area(canvas, area))
        canvas->draw.draw_image(canvas->draw.context, area, image.colours, image.width, image.height);
    memory_free(canvas->memory, image.colours);
}
