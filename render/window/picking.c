#include "render/window/picking.h"

#include "render/scene/buildings.h"
#include "render/scene/decks.h"
#include "render/scene/links.h"
#include "render/scene/outline.h"

enum {
    MOST_UNDER_POINTER = 64
};

static const float LINK_GRIP = 1.0f; // cells from an end

bool unit_under(const throng_world *world, struct spot spot, float slack, throng_unit_id *unit) {
    throng_unit_id near[MOST_UNDER_POINTER];
    throng_vec2 at = spot.at;
    throng_unit_filter filter = focus_filter(&(struct focus){.one_level = true, .level = spot.level});
    int count = throng_units_in_circle(world, at, slack, &filter, near, MOST_UNDER_POINTER);
    float least = INFINITY;
    for (int i = 0; i < SDL_min(count, MOST_UNDER_POINTER); i++) {
        throng_unit_state state;
        throng_get_unit(world, near[i], &state);
        float gap = hypotf(state.position.x - at.x, state.position.y - at.y) - state.def.radius;
        if (gap < least) {
            least = gap;
            *unit = near[i];
        }
    }
    return count > 0;
}

static bool covers(throng_rect rect, throng_vec2 at) {
    return rect_holds((SDL_FRect){(float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height},
                      point(at.x, at.y));
}

static bool is_no_larger(throng_rect rect, throng_rect other) {
    return rect.width * rect.height <= other.width * other.height;
}

bool building_under(const throng_world *world, struct spot spot, throng_building_id *building,
                    throng_rect *rect) {
    int count;
    throng_building_id *all = list_buildings(world, &count);
    bool found = false;
    for (int i = 0; spot.level == 0 && i < count; i++) {
        throng_building_state state = building_state(world, all[i]);
        struct outline outline;
        outline_of(&state, &outline);
        if (outline_holds(&outline, spot.at) && (!found || is_no_larger(state.rect, *rect))) {
            *building = all[i];
            *rect = state.rect;
            found = true;
        }
    }
    free(all);
    return found;
}

static bool deck_under(const throng_world *world, struct spot spot, throng_deck_id *deck, throng_rect *rect) {
    int count;
    throng_deck_id *all = list_decks(world, &count);
    bool found = false;
    for (int i = 0; i < count; i++) {
        throng_deck_def def;
        if (throng_get_deck(world, all[i], &def) == THRONG_OK && def.level == spot.level &&
            covers(def.rect, spot.at) && (!found || is_no_larger(def.rect, *rect))) {
            *deck = all[i];
            *rect = def.rect;
            found = true;
        }
    }
    free(all);
    return found;
}

static bool link_under(const throng_world *world, struct spot spot, throng_link_id *link, throng_rect *rect) {
    int count;
    throng_link_id *all = list_links(world, &count);
    float least = LINK_GRIP;
    for (int i = 0; i < count; i++) {
        throng_link_def def = {0};
        throng_get_link(world, all[i], &def);
        const struct spot ends[] = {{def.from, def.from_level}, {def.to, def.to_level}};
        for (const struct spot *end = ends; end < ends + SDL_arraysize(ends); end++) {
            float gap = hypotf(end->at.x - spot.at.x, end->at.y - spot.at.y);
            if (end->level != spot.level || gap >= least)
                continue;
            least = gap;
            *link = all[i];
            *rect = (throng_rect){(int)end->at.x - 1, (int)end->at.y - 1, 3, 3};
        }
    }
    free(all);
    return least < LINK_GRIP;
}

bool removal_under(const throng_world *world, struct spot spot, throng_command *command, throng_rect *rect) {
    *command = throng_default_command(THRONG_COMMAND_REMOVE_LINK);
    if (link_under(world, spot, &command->link, rect))
        return true;
    *command = throng_default_command(THRONG_COMMAND_REMOVE_DECK);
    if (deck_under(world, spot, &command->deck, rect))
        return true;
    *command = throng_default_command(THRONG_COMMAND_DEMOLISH);
    return building_under(world, spot, &command->building, rect);
}
