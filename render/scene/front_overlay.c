// The front of one fighter: the free places from which it would have an enemy in range, and how far it is
// to the nearest of them. Solving one is dear, so a frame shows no more.
#include "inspect/front_view.h"
#include "render/scene/overlays.h"

// In cells.
static const float BEYOND_RANGE = 24.0f; // that are shown round the fighter
static const float FAR = 32.0f;          // the cold end of the colours
static const float BAND = 2.0f;          // between two changes of shade, which read as contours

// Of those in view, the one with the lowest index that is doing that, so the choice holds from frame to
// frame.
static bool find_first(const struct shot *shot, throng_activity activity, throng_unit_id *first) {
    const throng_unit_arrays *units = &shot->units->arrays;
    *first = (throng_unit_id){.index = UINT32_MAX};
    for (int i = 0; i < shot->units->count; i++)
        if (units->activities[i] == activity && units->ids[i].index < first->index &&
            camera_sees(shot->camera, camera_to_screen(shot->camera, units->positions[i]), 0.0f))
            *first = units->ids[i];
    return first->generation != 0;
}

static bool choose_fighter(const struct shot *shot, throng_unit_id *id, throng_unit_state *fighter) {
    if (unit_set_leader(shot->selection, shot->world, id, fighter))
        return true;
    return (find_first(shot, THRONG_ACTIVITY_ENGAGING, id) ||
            find_first(shot, THRONG_ACTIVITY_IN_RANGE, id)) &&
           throng_get_unit(shot->world, *id, fighter) == THRONG_OK;
}

static SDL_Color distance_colour(float distance) {
    if (distance < 0.0f)
        return COLOUR(NONE);
    if (distance == 0.0f)
        return faded(COLOUR(GREEN), 0.7f);
    return faded(heat_colour(1.0f - distance / FAR), (int)(distance / BAND) % 2 == 0 ? 0.36f : 0.26f);
}

static void draw_distances(const struct shot *shot, const struct front_view *front) {
    throng_rect window = front->window;
    struct layer layer = painter_open_layer(shot->painter, window.width, window.height);
    for (int y = 0; y < layer.height; y++)
        for (int x = 0; x < layer.width; x++)
            layer.pixels[y * layer.pitch + x] =
                pixel_of(distance_colour(front->distances[y * window.width + x]));
    throng_rect covered = {window.x, window.y, layer.width, layer.height};
    paint_layer(shot->painter, layer, camera_rect_to_screen(shot->camera, covered), SDL_BLENDMODE_BLEND);
}

void overlay_front(const struct shot *shot) {
    throng_unit_id id;
    throng_unit_state fighter;
    struct front_view front;
    if (!choose_fighter(shot, &id, &fighter) ||
        !inspect_front(shot->world, id, (int)glm_min(fighter.def.range + BEYOND_RANGE, THRONG_MAX_SIGHT),
                       &front))
        return;
    draw_distances(shot, &front);
    inspect_free_front(&front);
    paint_sprite(shot->painter, SPRITE_DISC,
                 camera_to_screen(shot->camera, between(fighter.previous, fighter.position, shot->blend)),
                 fighter.def.radius * shot->camera->zoom + 3.0f, COLOUR(WHITE));
}
