// The front of one fighter: the free places from which it would have an enemy in range, and how far it is
// to the nearest of them. Solving one is dear, so a frame shows no more.
#include "inspect/drawn_units.h"
#include "inspect/front_view.h"
#include "inspect/overlays.h"

// In cells.
static const float BEYOND_RANGE = 24.0f; // that are shown round the fighter
static const float COLDEST = 32.0f;      // the far end of the colours
static const float BAND = 2.0f;          // between two changes of shade, which read as contours

static const float HALO = 3.0f; // pixels round the fighter

static uint32_t distance_colour(float distance) {
    if (distance < 0.0f)
        return 0;
    if (distance == 0.0f)
        return colour_of(INK(GREEN), 0.7f);
    return colour_of(heat_ink(1.0f - distance / COLDEST), (int)(distance / BAND) % 2 == 0 ? 0.36f : 0.26f);
}

static bool draw_distances(const struct canvas *canvas, const struct front_view *front) {
    struct image image;
    if (!canvas_open_image(canvas, front->window.width, front->window.height, &image))
        return false;
    for (int cell = 0; cell < image.width * image.height; cell++)
        image.colours[cell] = distance_colour(front->distances[cell]);
    canvas_close_image(canvas, image, area_of_rect(front->window));
    return true;
}

static bool draw_front_of(const struct canvas *canvas, throng_unit_id id) {
    throng_unit_state fighter;
    struct front_view front;
    if (throng_get_unit(canvas->world, id, &fighter) != THRONG_OK)
        return true;
    int reach = (int)min_float(fighter.def.range + BEYOND_RANGE, THRONG_MAX_SIGHT);
    if (!inspect_front(canvas->world, id, reach, &front))
        return !front.out_of_memory;
    bool drawn = draw_distances(canvas, &front);
    inspect_free_front(&front);
    canvas_disc(canvas, vec_between(fighter.previous, fighter.position, canvas->draw.blend),
                fighter.def.radius + cells_of_pixels(canvas, HALO), colour_of(INK(WHITE), 1.0f));
    return drawn;
}

// Of those in view, the one with the lowest index that is doing that, so the choice holds from frame to
// frame. Zero if there is none.
static throng_unit_id find_first(const struct canvas *canvas, const struct drawn_units *units,
                                 throng_activity activity) {
    throng_unit_id first = {0, 0};
    for (int i = 0; i < units->count; i++)
        if (units->activities[i] == activity &&
            (first.generation == 0 || units->ids[i].index < first.index) &&
            canvas_shows(canvas, units->positions[i], units->positions[i], 0.0f))
            first = units->ids[i];
    return first;
}

static bool draw_some_front(const struct canvas *canvas, const struct drawn_units *units) {
    throng_unit_id id = find_first(canvas, units, THRONG_ACTIVITY_ENGAGING);
    return draw_front_of(canvas,
                         id.generation != 0 ? id : find_first(canvas, units, THRONG_ACTIVITY_IN_RANGE));
}

bool overlay_front(const struct canvas *canvas) {
    throng_unit_id chosen = canvas->draw.unit;
    return chosen.generation != 0 ? draw_front_of(canvas, chosen)
                                  : draw_with_units(canvas, true, draw_some_front);
}
