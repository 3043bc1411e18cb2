// Times whole frames of the window, panels and all, on SDL's software renderer at 1280x720, beside the
// time that it takes for 100,000 bare triangles.
#include "engine/maps/map.h"
#include "render/window/frame.h"

#include <stdio.h>
#include <time.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    TRIANGLES = 100000,
    ROUNDS = 21
};

struct bench_scene {
    const char *name;
    int units, map_width, map_height;
    float closer;  // than the view of the whole map
    double target; // times the triangles
};

static const struct bench_scene SCENES[] = {
    {"100,000 units, all in view", 100000, 800, 450, 1.0f, 2.0},
    {"100,000 units, as sprites", 100000, 800, 450, 5.0f, 2.0},
    {"1,000,000 units from afar", 1000000, 3200, 1800, 1.0f, 1.0},
};

static void need(bool done, const char *what) {
    if (done)
        return;
    fprintf(stderr, "cannot %s: %s\n", what, SDL_GetError());
    exit(2);
}

static double cpu_ms(void) {
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

// Two teams of soldiers, spread over a generated map.
static throng_world *make_world(const struct bench_scene *scene) {
    struct map map = {0};
    need(map_generate(&map, scene->map_width, scene->map_height, 1), "make the map");
    throng_world_def def = throng_default_world_def();
    def.width = map.width;
    def.height = map.height;
    def.costs = map.costs;
    def.host.thread_count = 1;
    throng_world *world;
    need(throng_create_world(&def, &world) == THRONG_OK, "make the world");
    for (int team = 0; team < 2; team++) {
        throng_spawn_def spawn = throng_default_spawn_def();
        spawn.unit.team = team;
        spawn.count = scene->units / 2;
        spawn.area =
            (throng_area){0.5f * (float)(team * map.width), 0, 0.5f * (float)map.width, (float)map.height};
        need(throng_spawn(world, &spawn, NULL) == THRONG_OK, "spawn");
    }
    need(throng_step(world) == THRONG_OK, "step");
    map_free(&map);
    return world;
}

// Opaque, of one colour and with no texture, two pixels along each short side, in rows.
static SDL_Vertex *make_triangles(void) {
    const int pitch = 3, columns = WIDTH / pitch;
    SDL_Vertex *vertices = calloc(3 * (size_t)TRIANGLES, sizeof *vertices);
    need(vertices, "allocate");
    for (int i = 0; i < 3 * TRIANGLES; i++) {
        int x = i / 3 % columns * pitch + 2 * (i % 3 == 1), y = i / 3 / columns * pitch + 2 * (i % 3 == 2);
        vertices[i] = (SDL_Vertex){.position = {(float)x, (float)y}, .color = INK_SKY};
    }
    return vertices;
}

static double time_triangles(SDL_Renderer *renderer, const SDL_Vertex *vertices) {
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_NONE);
    double start = cpu_ms();
    SDL_RenderGeometry(renderer, NULL, vertices, 3 * TRIANGLES, NULL, 0);
    SDL_RenderFlush(renderer);
    return cpu_ms() - start;
}

static double time_frame(struct controls *controls) {
    double start = cpu_ms();
    need(frame_draw(controls, 0.5f), "draw");
    SDL_RenderFlush(controls->ui.painter->renderer);
    return cpu_ms() - start;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double values[ROUNDS]) {
    qsort(values, ROUNDS, sizeof *values, compare_doubles);
    return values[ROUNDS / 2];
}

// Gives whether the target was met.
static bool measure(const struct bench_scene *scene, struct painter *painter, struct text *text,
                    const SDL_Vertex *triangles) {
    throng_world *world = make_world(scene);
    struct controls controls;
    controls_open(&controls, &(struct window_host){.world = world, .title = "", .description = ""}, painter,
                  text);
    controls.camera = camera_make(painter->size, scene->map_width, scene->map_height);
    camera_zoom(&controls.camera, glms_vec2_scale(painter->size, 0.5f), scene->closer);
    double frames[ROUNDS], bare[ROUNDS], ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        bare[round] = time_triangles(painter->renderer, triangles);
        frames[round] = time_frame(&controls);
        ratios[round] = frames[round] / bare[round];
    }
    double ratio = median(ratios);
    printf("%-28s %9.1f %13.1f %7.2f %7.2f  %s\n", scene->name, median(frames), median(bare), ratio,
           scene->target, ratio <= scene->target ? "met" : "MISSED");
    controls_close(&controls);
    throng_destroy_world(world);
    return ratio <= scene->target;
}

int main(void) {
    SDL_Surface *screen = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *renderer = screen ? SDL_CreateSoftwareRenderer(screen) : NULL;
    struct painter *painter = renderer ? painter_create(renderer) : NULL;
    struct text *text = painter && painter_resize(painter, 1.0f) ? text_create(painter) : NULL;
    need(text, "start drawing");
    SDL_Vertex *triangles = make_triangles();
    bool met = true;
    printf("%-28s %9s %13s %7s %7s\n", "Scene", "Frame, ms", "Triangles, ms", "Ratio", "Target");
    for (size_t i = 0; i < SDL_arraysize(SCENES); i++)
        met &= measure(&SCENES[i], painter, text, triangles);
    free(triangles);
    text_destroy(text);
    painter_destroy(painter);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(screen);
    return met ? 0 : 1;
}
