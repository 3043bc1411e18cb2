// SDL's software renderer does not smooth edges, so a picture is drawn finer and then averaged down.
#include "render/picture.h"

#include "render/scene/surfaces.h"

enum {
    USUAL_WIDTH = 1280, // pixels: the most that a picture takes unless it is told
    USUAL_HEIGHT = 960,
    LEAST_SIDE = 240,      // room for the legend beside a long thin map
    LARGEST_CANVAS = 8192, // pixels along a side; a larger picture is fine enough as it is
    FINENESS = 2
};

static void choose_size(struct picture_def *def) {
    float zoom = glm_min(USUAL_WIDTH / def->area.width, USUAL_HEIGHT / def->area.height);
    // Video encoders want even sides.
    def->width = SDL_max(2 * (int)roundf(0.5f * zoom * def->area.width), LEAST_SIDE);
    def->height = SDL_max(2 * (int)roundf(0.5f * zoom * def->area.height), LEAST_SIDE);
}

static bool create_canvas(struct picture *picture) {
    int width = picture->def.width, height = picture->def.height;
    int fineness = picture->fineness = FINENESS * SDL_max(width, height) <= LARGEST_CANVAS ? FINENESS : 1;
    return (picture->result = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24)) &&
           (picture->canvas = SDL_CreateRGBSurfaceWithFormat(0, fineness * width, fineness * height, 32,
                                                             SDL_PIXELFORMAT_RGB888)) &&
           (picture->renderer = SDL_CreateSoftwareRenderer(picture->canvas)) &&
           (picture->painter = painter_create(picture->renderer)) &&
           painter_resize(picture->painter, (float)fineness);
}

bool picture_open(struct picture *picture, const struct picture_def *def, int map_width, int map_height) {
    *picture = (struct picture){.def = *def, .scene.overlays = def->overlays};
    if (def->area.width == 0.0f)
        picture->def.area = (throng_area){0, 0, (float)map_width, (float)map_height};
    if (def->width == 0)
        choose_size(&picture->def);
    if (!create_canvas(picture)) {
        picture_close(picture);
        return false;
    }
    vec2s size = picture->painter->size;
    picture->camera = camera_make(size, map_width, map_height);
    camera_fit(&picture->camera, picture->def.area, (SDL_FRect){0, 0, size.x, size.y});
    return true;
}

bool picture_add_text(struct picture *picture) {
    return (picture->text = text_create(picture->painter)) != NULL;
}

void picture_close(struct picture *picture) {
    scene_free(&picture->scene);
    text_destroy(picture->text);
    painter_destroy(picture->painter);
    if (picture->renderer)
        SDL_DestroyRenderer(picture->renderer);
    SDL_FreeSurface(picture->canvas);
    SDL_FreeSurface(picture->result);
    *picture = (struct picture){0};
}

struct caption {
    throng_world_info world;
    const struct scene *scene;
};

static void lay_out_focus(struct ui *ui, const struct scene *scene) {
    const struct focus *focus = &scene->focus;
    if (focus->one_level)
        ui_label(ui, 0.0f, COLOUR(TEXT), "Level %d ", focus->level);
    if (focus->one_class) {
        ui_label(ui, 0.0f, COLOUR(TEXT), "Class %s, team %d ",
                 label_class(&scene->names, focus->movement_class).text, focus->team);
        ui_swatch(ui, COLOUR(VERMILION), "its walls");
    }
    if (focus->one_level || focus->one_class)
        ui_end_row(ui);
}

static void lay_out_caption(struct ui *ui, void *context) {
    const struct caption *caption = context;
    lay_out_focus(ui, caption->scene);
    surface_legend(ui, &caption->scene->names);
    overlay_legends(ui, caption->scene->overlays);
    ui_label(ui, 0.0f, COLOUR(FAINT), "tick %" SDL_PRIs64 "  ·  %d units", caption->world.tick,
             caption->world.unit_count);
}

static void average_down(const struct picture *picture) {
    int last = picture->fineness - 1, pitch = picture->canvas->pitch / 4;
    for (int y = 0; y < picture->result->h; y++) {
        const Uint32 *upper = (const Uint32 *)picture->canvas->pixels + y * picture->fineness * pitch,
                     *lower = upper + last * pitch;
        Uint8 *out = (Uint8 *)picture->result->pixels + y * picture->result->pitch;
        for (int x = 0; x < picture->canvas->w; x += picture->fineness)
            for (int shift = 16; shift >= 0; shift -= 8)
                *out++ = (Uint8)(((upper[x] >> shift & 255) + (upper[x + last] >> shift & 255) +
                                  (lower[x] >> shift & 255) + (lower[x + last] >> shift & 255)) /
                                 4);
    }
}

bool picture_draw(struct picture *picture, const throng_world *world) {
    struct shot shot;
    if (!scene_shoot(&picture->scene, world, NULL, 1.0f, picture->painter, &picture->camera, &shot))
        return SDL_OutOfMemory() == 0;
    scene_draw(&picture->scene, &shot);
    if (picture->text) {
        struct ui ui = {.painter = picture->painter, .text = picture->text};
        struct caption caption = {throng_get_world_info(world), &picture->scene};
        ui_panel(&ui, point(UI_MARGIN, picture->painter->size.y - UI_MARGIN), point(0, 1), 0.0f,
                 lay_out_caption, &caption);
    }
    painter_flush(picture->painter);
    if (SDL_RenderFlush(picture->renderer) != 0)
        return false;
    average_down(picture);
    return true;
}
