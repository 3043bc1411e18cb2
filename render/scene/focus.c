#include "render/scene/focus.h"

#include "inspect/ground_view.h"
#include "render/scene/buildings.h"

enum {
    EVERYTHING = -1
};

// The next bit that is set, on a ring of all the bits and EVERYTHING.
static int next_among(uint64_t choices, int from, int by) {
    const int places = THRONG_MAX_TEAMS + 1;
    do
        from = (from + 1 + by + places) % places - 1;
    while (from != EVERYTHING && !(choices >> from & 1));
    return from;
}

bool has_class(const throng_world *world, int movement_class) {
    return throng_get_class(world, movement_class, &(throng_class_def){0}) == THRONG_OK;
}

void focus_next_class(struct focus *focus, const throng_world *world, int by) {
    uint64_t classes = 0;
    for (int number = 0; number < THRONG_MAX_CLASSES; number++)
        classes |= (uint64_t)has_class(world, number) << number;
    int next = next_among(classes, focus->one_class ? focus->movement_class : EVERYTHING, by);
    focus->one_class = next != EVERYTHING;
    focus->movement_class = SDL_max(next, 0);
    focus->team = focus->one_class ? focus->team : 0;
}

void focus_next_level(struct focus *focus, const throng_world *world, int by) {
    struct ground_view ground;
    int count = inspect_ground(world, &ground) ? ground.level_count : 1;
    int next = next_among((1u << count) - 1, focus->one_level ? focus->level : EVERYTHING, by);
    focus->one_level = next != EVERYTHING;
    focus->level = SDL_max(next, 0);
}

static uint64_t teams_in_play(const throng_world *world) {
    uint64_t teams = 1;
    int count;
    throng_building_id *buildings = list_buildings(world, &count);
    for (int i = 0; i < count; i++)
        teams |= building_state(world, buildings[i]).open_to;
    free(buildings);
    struct unit_batch units = {0};
    unit_batch_read(&units, world, 0, 1.0f);
    for (int i = 0; i < units.count; i++)
        teams |= (uint64_t)1 << units.arrays.teams[i];
    unit_batch_free(&units);
    return teams;
}

void focus_next_team(struct focus *focus, const throng_world *world, int by) {
    uint64_t teams = teams_in_play(world);
    int next = next_among(teams, focus->team, by);
    focus->one_class = true;
    focus->team = next == EVERYTHING ? next_among(teams, next, by) : next;
}

int focus_level_at(const struct focus *focus, const throng_world *world, throng_vec2 at) {
    if (focus->one_level)
        return focus->level;
    int level = 0;
    for (int decks = throng_get_cell(world, (int)floorf(at.x), (int)floorf(at.y)).decks; decks > 1;
         decks /= 2)
        level++;
    return level;
}

throng_unit_filter focus_filter(const struct focus *focus) {
    throng_unit_filter filter = throng_default_unit_filter();
    if (focus->one_level)
        filter.skipped_levels = ((1u << THRONG_MAX_LEVELS) - 1) & ~(1u << focus->level);
    return filter;
}

struct class_label label_class(const struct name_source *names, int movement_class) {
    struct class_label label;
    if (class_name(names, movement_class))
        SDL_utf8strlcpy(label.text, class_name(names, movement_class), sizeof label.text);
    else
        SDL_snprintf(label.text, sizeof label.text, "%d", movement_class);
    return label;
}
