#include "engine/view/drawing_options.h"

#include "engine/input/text.h"

enum {
    LEAST_PICTURE_SIDE = 16, // pixels
    LONGEST_VALUE = 512      // bytes
};

static bool read_overlay(const char *word, unsigned *overlays, struct input_error *error) {
    const char *names[OVERLAY_COUNT + 2] = {[OVERLAY_COUNT] = "all"};
    for (int i = 0; i < OVERLAY_COUNT; i++)
        names[i] = OVERLAYS[i].name;
    for (int i = 0; names[i]; i++)
        if (equal_ignoring_case(word, names[i])) {
            *overlays |= i < OVERLAY_COUNT ? overlay_bit(i) : overlay_bit(OVERLAY_COUNT) - 1;
            return true;
        }
    input_fail(error, NULL, 0, "--overlays: there is no overlay \"%s\"", word);
    explain_choices(error, word, names);
    return false;
}

static bool read_overlays(const char *list, unsigned *overlays, struct input_error *error) {
    char copy[LONGEST_VALUE], *rest = copy;
    if (SDL_strlcpy(copy, list, sizeof copy) >= sizeof copy)
        return input_fail(error, NULL, 0, "--overlays: the list is too long");
    for (const char *word; (word = next_word(&rest, ", "));)
        if (!read_overlay(word, overlays, error))
            return false;
    return true;
}

static bool read_size(const char *text, struct picture_def *def, struct input_error *error) {
    double sides[2];
    if (!parse_numbers(text, "xX, ", sides, 2, MAX_PICTURE_SIDE) ||
        SDL_min(sides[0], sides[1]) < LEAST_PICTURE_SIDE || sides[0] != floor(sides[0]) ||
        sides[1] != floor(sides[1]))
        return input_fail(error, NULL, 0,
                          "--size needs WIDTHxHEIGHT, such as 1280x720, each from %d to %d, not \"%s\"",
                          LEAST_PICTURE_SIDE, MAX_PICTURE_SIDE, text);
    def->width = (int)sides[0];
    def->height = (int)sides[1];
    return true;
}

static bool read_area(const char *text, throng_area *area, struct input_error *error) {
    double numbers[4];
    if (!parse_numbers(text, ", ", numbers, 4, THRONG_MAX_COORDINATE) ||
        SDL_min(numbers[2], numbers[3]) < 1.0)
        return input_fail(
            error, NULL, 0,
            "--area needs X,Y,WIDTH,HEIGHT in cells, such as 0,0,64,48, with sides of at least 1, not \"%s\"",
            text);
    *area = (throng_area){(float)numbers[0], (float)numbers[1], (float)numbers[2], (float)numbers[3]};
    return true;
}

bool drawing_options_read(const struct picture_options *options, struct picture_def *def,
                          struct input_error *error) {
    *def = (struct picture_def){0};
    return (!options->overlays || read_overlays(options->overlays, &def->overlays, error)) &&
           (!options->size || read_size(options->size, def, error)) &&
           (!options->area || read_area(options->area, &def->area, error));
}

static bool read_number(const char *option, const char *text, int count, int *number,
                        struct input_error *error) {
    int64_t read = 0;
    if (text && !parse_integer(text, 0, count - 1, &read))
        return input_fail(error, NULL, 0, "%s needs a whole number from 0 to %d, not \"%s\"", option,
                          count - 1, text);
    *number = (int)read;
    return true;
}

static bool read_class(const char *name, const struct game *game, int *movement_class,
                       struct input_error *error) {
    const struct name_table *classes = &game_roster(game)->ground.classes;
    int64_t number = name_table_find(classes, name);
    if (number == NO_SUCH_NAME && !(parse_integer(name, 0, THRONG_MAX_CLASSES - 1, &number) &&
                                    has_class(game_world(game), (int)number))) {
        input_fail(error, game_info(game).name, 0, "--show-class: there is no class called \"%s\"", name);
        explain_choices(error, name, name_table_list(classes).items);
        return false;
    }
    *movement_class = (int)number;
    return true;
}

bool drawing_options_focus(const struct picture_options *options, const struct game *game,
                           struct focus *focus, struct input_error *error) {
    *focus = (struct focus){.one_class = options->show_class || options->show_team,
                            .one_level = options->show_level != NULL};
    return read_number("--show-team", options->show_team, THRONG_MAX_TEAMS, &focus->team, error) &&
           read_number("--show-level", options->show_level, THRONG_MAX_LEVELS, &focus->level, error) &&
           (!game || !options->show_class ||
            read_class(options->show_class, game, &focus->movement_class, error));
}
