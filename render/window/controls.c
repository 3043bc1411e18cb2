#include "render/window/controls.h"

static const float TOP_MARGIN = 54.0f,
                   BOTTOM_MARGIN = 80.0f; // points kept clear above and below the whole map

void controls_open(struct controls *controls, const struct window_host *host, struct painter *painter,
                   struct text *text) {
    throng_world_info world = throng_get_world_info(host->world);
    *controls = (struct controls){
        .link.host = *host,
        .camera = camera_make(painter->size, world.width, world.height),
        .scene.combat = host->combat,
        .scene.names = host->names,
        .ui = {.painter = painter, .text = text, .pointer = point(-1, -1)},
        .tool = host->keep_open_count > 0 && !host->replay ? TOOL_BUILD : TOOL_SELECT,
        .brushes = brushes_make(host),
        .playground = playground_make(),
    };
    show_whole_map(&controls->camera);
    link_say(&controls->link, false, "%s",
             *host->description ? host->description
                                : "U spawns units and V selects them. F1 lists every key.");
}

void controls_close(struct controls *controls) {
    playground_free(&controls->playground);
    army_free(&controls->army);
    scene_free(&controls->scene);
}

void show_whole_map(struct camera *camera) {
    SDL_FRect clear = {UI_MARGIN, TOP_MARGIN, camera->screen.x - 2.0f * UI_MARGIN,
                       camera->screen.y - TOP_MARGIN - BOTTOM_MARGIN};
    camera_fit(camera, (throng_area){0, 0, camera->map.x, camera->map.y}, clear);
}
