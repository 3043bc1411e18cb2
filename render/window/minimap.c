#include "render/window/minimap.h"

#include "render/scene/ground.h"

enum {
    MOST_DOTS = 10000 // enough to fill most of its texels
};

static const float LONGER_SIDE = 150.0f, LEAST_SIDE = 8.0f; // points

struct minimap_layout {
    struct minimap *minimap;
    vec2s size;
};

static void lay_out(struct ui *ui, void *context) {
    struct minimap_layout *layout = context;
    layout->minimap->rect = ui_take(ui, layout->size.x, layout->size.y);
    layout->minimap->dragged = ui_dragging(ui, layout->minimap->rect);
}

static void fill_texels(const struct shot *shot, struct layer layer) {
    const int width = shot->ground.width, height = shot->ground.height;
    for (int row = 0; row < layer.height; row++) {
        int y = (2 * row + 1) * height / (2 * layer.height), stride = SDL_max(width / layer.width, 1);
        for (int column = 0; column < layer.width; column++)
            layer.pixels[row * layer.pitch + column] =
                ground_pixel(shot, (2 * column + 1) * width / (2 * layer.width), y, stride);
    }
    const throng_unit_arrays *units = &shot->units->arrays;
    for (int i = 0; layer.pixels && i < shot->units->count; i += 1 + shot->units->count / MOST_DOTS) {
        int column = (int)(units->positions[i].x * (float)layer.width) / width;
        int row = (int)(units->positions[i].y * (float)layer.height) / height;
        layer.pixels[SDL_clamp(row, 0, layer.height - 1) * layer.pitch +
                     SDL_clamp(column, 0, layer.width - 1)] = pixel_of(team_colour(units->teams[i]));
    }
}

static vec2s on_minimap(SDL_FRect rect, const struct camera *camera, vec2s screen) {
    throng_vec2 ground = camera_to_ground(camera, screen);
    return point(rect.x + rect.w * clamp_share(ground.x / camera->map.x),
                 rect.y + rect.h * clamp_share(ground.y / camera->map.y));
}

SDL_FRect minimap_panel(struct minimap *minimap, struct ui *ui, const struct shot *shot) {
    vec2s map = shot->camera->map, size = glms_vec2_scale(map, LONGER_SIDE / glms_vec2_max(map));
    struct minimap_layout layout = {
        minimap, point(glm_max(roundf(size.x), LEAST_SIDE), glm_max(roundf(size.y), LEAST_SIDE))};
    SDL_FRect panel =
        ui_panel(ui, point(UI_MARGIN, ui->painter->size.y - UI_MARGIN), point(0, 1), 0.0f, lay_out, &layout);
    struct layer layer = painter_open_layer(ui->painter, (int)layout.size.x, (int)layout.size.y);
    fill_texels(shot, layer);
    paint_layer(ui->painter, layer, minimap->rect, SDL_BLENDMODE_NONE);
    vec2s first = on_minimap(minimap->rect, shot->camera, point(0, 0)),
          last = on_minimap(minimap->rect, shot->camera, shot->camera->screen);
    paint_frame(ui->painter,
                rect_grown((SDL_FRect){first.x, first.y, last.x - first.x, last.y - first.y}, 1.0f), 1.0f,
                COLOUR(SILVER));
    return panel;
}

throng_vec2 minimap_to_ground(const struct minimap *minimap, const struct camera *camera, vec2s at) {
    return (throng_vec2){camera->map.x * clamp_share((at.x - minimap->rect.x) / minimap->rect.w),
                         camera->map.y * clamp_share((at.y - minimap->rect.y) / minimap->rect.h)};
}
