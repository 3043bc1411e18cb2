#include "render/window/picking.h"

#include "render/scene/buildings.h"

enum {
    MOST_UNDER_POINTER = 64
};

bool unit_under(const throng_world *world, throng_vec2 at, float slack, throng_unit_id *unit) {
    throng_unit_id near[MOST_UNDER_POINTER];
    int count = throng_units_in_circle(world, at, slack, NULL, near, MOST_UNDER_POINTER);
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

bool building_under(const throng_world *world, throng_vec2 at, throng_building_id *building,
                    throng_rect *rect) {
    SDL_Point cell = {(int)floorf(at.x), (int)floorf(at.y)};
    int count;
    throng_building_id *all = list_buildings(world, &count);
    bool found = false;
    for (int i = 0; i < count; i++) {
        throng_rect its;
        throng_get_building(world, all[i], &its);
        if (SDL_PointInRect(&cell, &(SDL_Rect){its.x, its.y, its.width, its.height}) &&
            (!found || its.width * its.height <= rect->width * rect->height)) {
            *building = all[i];
            *rect = its;
            found = true;
        }
    }
    free(all);
    return found;
}
