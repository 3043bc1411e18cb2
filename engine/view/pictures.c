// The canvas is made when the first picture is due, since its shape follows the map's.
#include "engine/view/pictures.h"

#include "engine/support/list.h"
#include "engine/support/output.h"
#include "engine/view/conditions.h"
#include "engine/view/drawing_options.h"
#include "engine/view/names.h"

#include <errno.h>
#include <limits.h>
#include <png.h>
#include <sys/stat.h>
#include <unistd.h>

struct pictures {
    struct picture_options options;
    struct picture_def def;
    struct picture picture;
    int frame_count;
};

static bool name_frame(const char *folder, int number, char path[PATH_MAX], struct input_error *error) {
    return snprintf(path, PATH_MAX, "%s/%06d.png", folder, number) < PATH_MAX ||
           input_fail(error, NULL, 0, "--frames: the folder's name is too long");
}

static bool prepare_folder(const char *folder, struct input_error *error) {
    char path[PATH_MAX];
    if (mkdir(folder, S_IRWXU | S_IRWXG | S_IRWXO) != 0 && errno != EEXIST)
        return input_fail(error, folder, 0, "cannot make the folder: %s", strerror(errno));
    return name_frame(folder, 1, path, error) && output_possible(path, error);
}

bool pictures_open(struct pictures **pictures, const struct picture_options *options,
                   struct input_error *error) {
    struct picture_def def;
    struct focus focus;
    *pictures = NULL;
    if (!drawing_options_read(options, &def, error) || !drawing_options_focus(options, NULL, &focus, error))
        return false;
    if (!options->png && !options->frames && (focus.one_class || focus.one_level))
        return input_fail(error, NULL, 0,
                          "--show-class, --show-team and --show-level need --png or --frames");
    if (!options->png && !options->frames)
        return !(options->overlays || options->size || options->area) ||
               input_fail(error, NULL, 0, "--overlays, --size and --area need --png or --frames");
    if ((options->png && !output_possible(options->png, error)) ||
        (options->frames && !prepare_folder(options->frames, error)))
        return false;
    *pictures = allocate(1, sizeof **pictures);
    **pictures = (struct pictures){.options = *options, .def = def};
    return true;
}

static bool cannot_draw(struct input_error *error) {
    return input_fail(error, NULL, 0, "cannot draw the picture: %s", SDL_GetError());
}

static bool have_canvas(struct pictures *pictures, const struct game *game, struct input_error *error) {
    if (pictures->picture.result)
        return true;
    throng_world_info info = throng_get_world_info(game_world(game));
    if (!picture_open(&pictures->picture, &pictures->def, info.width, info.height))
        return cannot_draw(error);
    pictures->picture.scene.names = names_of(game);
    if (!drawing_options_focus(&pictures->options, game, &pictures->picture.scene.focus, error))
        return false;
    if (!picture_add_text(&pictures->picture))
        fprintf(stderr, "throng: the picture will have no caption or legend: %s\n", SDL_GetError());
    return true;
}

static bool write_png(const SDL_Surface *surface, const char *path, png_uint_32 flags,
                      struct input_error *error) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)surface->w,
                       .height = (png_uint_32)surface->h,
                       .format = PNG_FORMAT_RGB,
                       .flags = flags};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = allocate(size, 1);
    struct output output;
    bool opened = png_image_write_to_memory(&image, bytes, &size, 0, surface->pixels, surface->pitch, NULL)
                      ? output_open(&output, path, OUTPUT_WHOLE, error)
                      : input_fail(error, path, 0, "cannot encode the picture: %s", image.message);
    if (opened)
        output_write(&output, bytes, size);
    free(bytes);
    return opened && output_close(&output, error);
}

static bool draw_to(struct pictures *pictures, const struct game *game, const char *path, png_uint_32 flags,
                    struct input_error *error) {
    if (!have_canvas(pictures, game, error))
        return false;
    pictures->picture.scene.combat = conditions_of(game);
    return (picture_draw(&pictures->picture, game_world(game)) || cannot_draw(error)) &&
           write_png(pictures->picture.result, path, flags, error);
}

bool pictures_after_step(struct pictures *pictures, const struct game *game, struct input_error *error) {
    if (!pictures)
        return true;
    const throng_world *world = game_world(game);
    if (!have_canvas(pictures, game, error))
        return false;
    scene_follow(&pictures->picture.scene, world);
    if (!pictures->options.frames ||
        throng_get_world_info(world).tick % SDL_max(pictures->options.frame_every, 1) != 0)
        return true;
    char path[PATH_MAX];
    return name_frame(pictures->options.frames, ++pictures->frame_count, path, error) &&
           draw_to(pictures, game, path, PNG_IMAGE_FLAG_FAST, error);
}

// They are the user's files, so they stay. But a video encoder would splice them onto this film.
static void note_older_frames(const struct pictures *pictures) {
    char path[PATH_MAX];
    struct input_error ignored = {0};
    if (name_frame(pictures->options.frames, pictures->frame_count + 1, path, &ignored) &&
        access(path, F_OK) == 0)
        fprintf(stderr, "throng: %s and any frames after it are left from an earlier film\n", path);
}

bool pictures_finish(struct pictures *pictures, const struct game *game, struct input_error *error) {
    if (pictures && pictures->options.frames)
        note_older_frames(pictures);
    return !pictures || !pictures->options.png || draw_to(pictures, game, pictures->options.png, 0, error);
}

void pictures_close(struct pictures *pictures) {
    if (pictures)
        picture_close(&pictures->picture);
    free(pictures);
}
