#include "render/window/window.h"

#include "render/window/events.h"
#include "render/window/frame.h"

#include <SDL.h>

// In points.
enum {
    USUAL_WIDTH = 1280,
    USUAL_HEIGHT = 800,
    LEAST_WIDTH = 900,
    LEAST_HEIGHT = 560
};

static const float PAN_SPEED = 900.0f;     // points a second
static const float LONGEST_PAN = 0.1f;     // seconds, so that a slow frame does not throw the camera
static const float DENSE_DISPLAY = 168.0f; // dots an inch, from which everything is doubled
static const float LARGEST_SCALE = 4.0f;

bool window_find_display(void) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
#ifdef __linux__
    // Wayland cannot work without this folder, and its library prints an error if it is tried.
    if (!SDL_getenv("XDG_RUNTIME_DIR") && !SDL_getenv("WAYLAND_DISPLAY"))
        SDL_SetHint("SDL_VIDEODRIVER", "x11");
#endif
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    // SDL falls back on these, which show nothing. Someone who asks for one by name may have it.
    const char *driver = SDL_GetCurrentVideoDriver(), *asked = SDL_getenv("SDL_VIDEODRIVER");
    return (asked && *asked) || (SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0);
}

// For systems that leave it to programs to grow on a dense display, as X11 does.
static float own_scale(void) {
    const char *asked = SDL_getenv("THRONG_SCALE");
    float density = 0.0f;
    if (asked && *asked)
        return glm_clamp((float)SDL_atof(asked), 1.0f, LARGEST_SCALE);
    bool unscaled = SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0;
    return unscaled && SDL_GetDisplayDPI(0, &density, NULL, NULL) == 0 && density >= DENSE_DISPLAY ? 2.0f
                                                                                                   : 1.0f;
}

static bool follow_size(struct window *window) {
    int units = 1, pixels = 1;
    SDL_GetWindowSize(window->handle, &units, NULL);
    SDL_GetRendererOutputSize(window->renderer, &pixels, NULL);
    float pixels_a_unit = glm_max((float)pixels / (float)SDL_max(units, 1), 1.0f);
    return painter_resize(window->painter, pixels_a_unit / window->points_a_unit);
}

static SDL_Window *create_window(const char *name, int width, int height, float scale) {
    char title[256];
    SDL_snprintf(title, sizeof title, "%s - Throng", name);
    SDL_Rect usable = {0, 0, SDL_MAX_SINT32, SDL_MAX_SINT32};
    if (width == 0) {
        SDL_GetDisplayUsableBounds(0, &usable);
        width = USUAL_WIDTH;
        height = USUAL_HEIGHT;
    }
    SDL_Window *handle = SDL_CreateWindow(
        title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, SDL_min((int)((float)width * scale), usable.w),
        SDL_min((int)((float)height * scale), usable.h), SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (handle)
        SDL_SetWindowMinimumSize(handle, (int)(LEAST_WIDTH * scale), (int)(LEAST_HEIGHT * scale));
    return handle;
}

bool window_open(struct window *window, const struct window_host *host, int width, int height) {
    float scale = own_scale();
    *window = (struct window){.points_a_unit = 1.0f / scale};
    if (!(window->handle = create_window(host->title, width, height, scale)) ||
        !(window->renderer = SDL_CreateRenderer(window->handle, -1, SDL_RENDERER_PRESENTVSYNC)) ||
        !(window->painter = painter_create(window->renderer)) || !follow_size(window) ||
        !(window->text = text_create(window->painter)))
        return false;
    SDL_StopTextInput();
    controls_open(&window->controls, host, window->painter, window->text);
    return true;
}

void window_close(struct window *window) {
    controls_close(&window->controls);
    text_destroy(window->text);
    painter_destroy(window->painter);
    if (window->renderer)
        SDL_DestroyRenderer(window->renderer);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    SDL_Quit();
}

static void convert_to_points(const struct window *window, Sint32 *x, Sint32 *y) {
    *x = (Sint32)((float)*x * window->points_a_unit);
    *y = (Sint32)((float)*y * window->points_a_unit);
}

void window_take_input(struct window *window, float seconds) {
    struct controls *controls = &window->controls;
    SDL_Event event;
    // A press on a panel is answered by the next frame, so what comes after it must wait for that.
    while (!controls->ui.pressed && SDL_PollEvent(&event)) {
        if (event.type == SDL_MOUSEMOTION)
            convert_to_points(window, &event.motion.x, &event.motion.y);
        else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP)
            convert_to_points(window, &event.button.x, &event.button.y);
        events_take(controls, &event);
    }
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    vec2s way = point((float)(held[SDL_SCANCODE_LEFT] - held[SDL_SCANCODE_RIGHT]),
                      (float)(held[SDL_SCANCODE_UP] - held[SDL_SCANCODE_DOWN]));
    camera_pan(&controls->camera, glms_vec2_scale(way, PAN_SPEED * glm_min(seconds, LONGEST_PAN)));
}

bool window_draw(struct window *window, float blend) {
    Uint64 start = SDL_GetPerformanceCounter();
    if (!follow_size(window))
        return false;
    if (!frame_draw(&window->controls, blend))
        return SDL_OutOfMemory() == 0;
    SDL_RenderFlush(window->renderer);
    timings_note_drawing(&window->controls.timings, 1000.0f * (float)(SDL_GetPerformanceCounter() - start) /
                                                        (float)SDL_GetPerformanceFrequency());
    SDL_RenderPresent(window->renderer);
    return true;
}
