// The camera's centre stays on the map, and its zoom within limits.
#include "render/paint/camera.h"

static const float CLOSEST_ZOOM = 160.0f; // points to a cell: the smallest unit is then 32 across
static const float SMALLEST_MAP = 0.25f;  // of the size at which it just fits the screen

static void update(struct camera *camera) {
    camera->centre.x = glm_clamp(camera->centre.x, 0.0f, camera->map.x);
    camera->centre.y = glm_clamp(camera->centre.y, 0.0f, camera->map.y);
    camera->to_screen = glms_mat3_identity();
    glm_translate2d(camera->to_screen.raw, glms_vec2_scale(camera->screen, 0.5f).raw);
    glm_scale2d_uni(camera->to_screen.raw, camera->zoom);
    glm_translate2d(camera->to_screen.raw, (vec2){-camera->centre.x, -camera->centre.y});
    camera->to_ground = glms_mat3_inv(camera->to_screen);
}

static float fitting_zoom(const struct camera *camera) {
    return glm_min(camera->screen.x / camera->map.x, camera->screen.y / camera->map.y);
}

// Sets the zoom, and puts `ground` at `anchor`.
static void pin(struct camera *camera, float zoom, throng_vec2 ground, vec2s anchor) {
    camera->zoom = glm_clamp(zoom, SMALLEST_MAP * fitting_zoom(camera), CLOSEST_ZOOM);
    vec2s off = glms_vec2_divs(glms_vec2_sub(anchor, glms_vec2_scale(camera->screen, 0.5f)), camera->zoom);
    camera_look_at(camera, (throng_vec2){ground.x - off.x, ground.y - off.y});
}

struct camera camera_make(vec2s screen, int map_width, int map_height) {
    struct camera camera = {.screen = screen, .map = point((float)map_width, (float)map_height)};
    camera_fit(&camera, (throng_area){0, 0, camera.map.x, camera.map.y},
               (SDL_FRect){0, 0, screen.x, screen.y});
    return camera;
}

void camera_resize(struct camera *camera, vec2s screen) {
    float before = fitting_zoom(camera);
    camera->screen = screen;
    pin(camera, camera->zoom * (fitting_zoom(camera) / before), camera->centre,
        glms_vec2_scale(screen, 0.5f));
}

void camera_fit(struct camera *camera, throng_area area, SDL_FRect within) {
    pin(camera, glm_min(within.w / area.width, within.h / area.height),
        (throng_vec2){area.x + 0.5f * area.width, area.y + 0.5f * area.height},
        point(within.x + 0.5f * within.w, within.y + 0.5f * within.h));
}

void camera_look_at(struct camera *camera, throng_vec2 centre) {
    camera->centre = centre;
    update(camera);
}

void camera_pan(struct camera *camera, vec2s by) {
    camera_look_at(camera, (throng_vec2){camera->centre.x - by.x / camera->zoom,
                                         camera->centre.y - by.y / camera->zoom});
}

void camera_zoom(struct camera *camera, vec2s anchor, float factor) {
    pin(camera, camera->zoom * factor, camera_to_ground(camera, anchor), anchor);
}

throng_vec2 camera_to_ground(const struct camera *camera, vec2s at) {
    vec3s ground = glms_mat3_mulv(camera->to_ground, (vec3s){{at.x, at.y, 1.0f}});
    return (throng_vec2){ground.x, ground.y};
}

SDL_FRect camera_area_to_screen(const struct camera *camera, throng_area area) {
    vec2s corner = camera_to_screen(camera, (throng_vec2){area.x, area.y});
    return (SDL_FRect){corner.x, corner.y, area.width * camera->zoom, area.height * camera->zoom};
}

SDL_FRect camera_rect_to_screen(const struct camera *camera, throng_rect rect) {
    return camera_area_to_screen(
        camera, (throng_area){(float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height});
}

struct cell_range camera_cells(const struct camera *camera, int unit, float spacing) {
    int stride = unit * SDL_max(1, (int)ceilf(spacing / (camera->zoom * (float)unit)));
    throng_vec2 first = camera_to_ground(camera, point(0, 0)),
                last = camera_to_ground(camera, camera->screen);
    return (struct cell_range){
        .left = (int)glm_max(first.x, 0.0f) / stride * stride,
        .top = (int)glm_max(first.y, 0.0f) / stride * stride,
        .right = (int)glm_min(ceilf(last.x), camera->map.x),
        .bottom = (int)glm_min(ceilf(last.y), camera->map.y),
        .stride = stride,
    };
}
