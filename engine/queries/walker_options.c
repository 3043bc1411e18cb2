#include "engine/queries/walker_options.h"

void options_for_walker(struct command_line *line, struct walker_choices *choices) {
    option_text(line, "--class", "NAME", &choices->class_name, "the movement class, by name or number");
    option_integer(line, "--team", "N", &choices->team, 0, THRONG_MAX_TEAMS - 1,
                   "the team, which says what gates are open (default 0)");
}

void option_level(struct command_line *line, const char *name, int64_t *level, const char *help) {
    option_integer(line, name, "N", level, 0, THRONG_MAX_LEVELS - 1, help);
}

bool find_walker(const struct walker_choices *choices, const struct game *game, throng_walker *walker,
                 struct input_error *error) {
    const struct name_table *classes = &game_roster(game)->ground.classes;
    const char *name = choices->class_name ? choices->class_name : DEFAULT_CLASS;
    int64_t number = name_table_find(classes, name);
    bool named = number != NO_SUCH_NAME || parse_integer(name, 0, THRONG_MAX_CLASSES - 1, &number);
    if (!named || throng_get_class(game_world(game), (int32_t)number, &(throng_class_def){0}) != THRONG_OK) {
        input_fail(error, game_info(game).name, 0, "--class: there is no class called \"%s\"", name);
        explain_choices(error, name, name_table_list(classes).items);
        return false;
    }
    *walker = (throng_walker){(uint8_t)number, (uint8_t)choices->team, (uint8_t)choices->from_level,
                              (uint8_t)choices->to_level};
    return true;
}
