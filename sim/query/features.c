// Reading cells, classes, buildings, links and decks as they were given.
#include "terrain/buildings.h"
#include "world/parts.h"

static const struct terrain *base_of(const throng_world *world) {
    return world_ground(world)->terrain;
}

throng_cell throng_get_cell(const throng_world *world, int32_t x, int32_t y) {
    if (!world || !terrain_has_cell(base_of(world), x, y))
        return (throng_cell){.cost = THRONG_BLOCKED, .blocked = true};
    const struct terrain *terrain = base_of(world);
    int index = y * terrain->width + x;
    throng_cell cell = {.cost = terrain->ground[index],
                        .slowdown = (uint8_t)terrain_slowdown(terrain, index),
                        .blocked =
                            terrain->ground[index] == THRONG_BLOCKED || terrain_is_built_on(terrain, x, y),
                        .surface = (uint8_t)(terrain_marks(terrain, 0, x, y) & MARK_SURFACE)};
    for (int level = 1; level < terrain->features->level_count; level++)
        cell.decks |= (uint8_t)(terrain_marks(terrain, level, x, y) & MARK_FLOOR ? 1 << level : 0);
    return cell;
}

throng_result throng_get_class(const throng_world *world, int32_t movement_class, throng_class_def *def) {
    if (!world || !def || !terrain_has_class(base_of(world), movement_class))
        return THRONG_INVALID_ARGUMENT;
    *def = base_of(world)->features->classes[movement_class];
    return THRONG_OK;
}

throng_result throng_get_building(const throng_world *world, throng_building_id building, throng_rect *rect) {
    if (!world || !rect)
        return THRONG_INVALID_ARGUMENT;
    return terrain_find_building(base_of(world), building, rect) ? THRONG_OK : THRONG_STALE_ID;
}

throng_result throng_get_building_state(const throng_world *world, throng_building_id building,
                                        throng_building_state *state) {
    struct building found;
    if (!world || !state)
        return THRONG_INVALID_ARGUMENT;
    if (!terrain_get_building(base_of(world), building, &found))
        return THRONG_STALE_ID;
    struct point_list corners = found.shape.polygon ? found.shape.polygon->corners : (struct point_list){0};
    *state =
        (throng_building_state){found.shape.bounds, corners.items, corners.count, .open_to = found.open_to};
    return THRONG_OK;
}

int32_t throng_list_buildings(const throng_world *world, throng_building_id *buildings, int32_t capacity) {
    return world ? terrain_list_buildings(base_of(world), buildings, buildings ? capacity : 0) : 0;
}

throng_result throng_get_link(const throng_world *world, throng_link_id link, throng_link_def *def) {
    if (!world || !def)
        return THRONG_INVALID_ARGUMENT;
    const throng_link_def *found = terrain_find_link(base_of(world), link);
    if (found)
        *def = *found;
    return found ? THRONG_OK : THRONG_STALE_ID;
}

throng_result throng_get_deck(const throng_world *world, throng_deck_id deck, throng_deck_def *def) {
    if (!world || !def)
        return THRONG_INVALID_ARGUMENT;
    const throng_deck_def *found = terrain_find_deck(base_of(world), deck);
    if (found)
        *def = *found;
    return found ? THRONG_OK : THRONG_STALE_ID;
}

int32_t throng_list_links(const throng_world *world, throng_link_id *links, int32_t capacity) {
    const struct features *features = world ? base_of(world)->features : NULL;
    for (int index = 0, listed = 0; features && links && index < features->links.count && listed < capacity;
         index++)
        if (features->links.items[index].used)
            links[listed++] = (throng_link_id){(uint32_t)index, features->links.items[index].generation};
    return features ? features->link_count : 0;
}

int32_t throng_list_decks(const throng_world *world, throng_deck_id *decks, int32_t capacity) {
    const struct features *features = world ? base_of(world)->features : NULL;
    for (int index = 0, listed = 0; features && decks && index < features->decks.count && listed < capacity;
         index++)
        if (features->decks.items[index].used)
            decks[listed++] = (throng_deck_id){(uint32_t)index, features->decks.items[index].generation};
    return features ? features->deck_count : 0;
}
