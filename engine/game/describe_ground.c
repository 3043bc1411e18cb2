#include "engine/game/describe_ground.h"

#include "engine/game/props.h"
#include "engine/scenario/write.h"
#include "engine/scenario/write_ground.h"

#include <string.h>

// One byte for each cell, which is cleared as rectangles are taken from it.
struct layer {
    uint8_t *values;
    int width, height, next;
};

// `offset` is that of a byte of throng_cell.
static struct layer read_layer(const throng_world *world, size_t offset) {
    throng_world_info info = throng_get_world_info(world);
    struct layer layer = {allocate((size_t)info.width * (size_t)info.height, 1), info.width, info.height, 0};
    for (int i = 0; i < info.width * info.height; i++) {
        throng_cell cell = throng_get_cell(world, i % info.width, i / info.width);
        layer.values[i] = ((const uint8_t *)&cell)[offset];
    }
    return layer;
}

static int run_length(const uint8_t *values, uint8_t value, int most) {
    int length = 0;
    while (length < most && values[length] == value)
        length++;
    return length;
}

// Takes the next run of one value, and as many rows below it as match. False when only zeros are left.
static bool take_patch(struct layer *layer, throng_paint_def *patch) {
    int cell_count = layer->width * layer->height;
    layer->next += run_length(layer->values + layer->next, 0, cell_count - layer->next);
    if (layer->next == cell_count)
        return false;
    uint8_t *row = layer->values + layer->next, value = *row;
    throng_rect rect = {.x = layer->next % layer->width, .y = layer->next / layer->width};
    rect.width = run_length(row, value, layer->width - rect.x);
    while (rect.y + rect.height < layer->height &&
           run_length(row + rect.height * layer->width, value, rect.width) == rect.width)
        memset(row + rect.height++ * layer->width, 0, (size_t)rect.width);
    *patch = (throng_paint_def){.rect = rect, .value = value};
    return true;
}

static void describe_surfaces(const throng_world *world, json_t *map, struct ground_names *names) {
    struct layer layer = read_layer(world, offsetof(throng_cell, surface));
    json_t *patches = allocated(json_array());
    for (throng_paint_def patch; take_patch(&layer, &patch);)
        json_array_append_new(patches, json_pack("{soss}", "rect", json_of_rect(patch.rect), "surface",
                                                 name_of_surface(names, patch.value)));
    if (json_array_size(patches) > 0)
        json_object_set(map, "surfaces", patches);
    json_decref(patches);
    free(layer.values);
}

json_t *describe_map(const throng_world *world, struct ground_names *names) {
    struct layer layer = read_layer(world, offsetof(throng_cell, cost));
    json_t *walls = json_array(), *costs = json_array();
    for (throng_paint_def patch; take_patch(&layer, &patch);) {
        json_t *rect = json_of_rect(patch.rect);
        if (patch.value == THRONG_BLOCKED)
            json_array_append_new(walls, rect);
        else
            json_array_append_new(costs, json_pack("{sosi}", "rect", rect, "cost", patch.value));
    }
    free(layer.values);
    json_t *map =
        json_pack("{sisisoso}", "width", layer.width, "height", layer.height, "walls", walls, "costs", costs);
    describe_surfaces(world, map, names);
    return map;
}

static bool is_as_at_first(const throng_class_def *def) {
    throng_class_def first = throng_default_class_def();
    first.movement_class = 0;
    return memcmp(def, &first, sizeof first) == 0;
}

json_t *describe_classes(const throng_world *world, struct ground_names *names) {
    json_t *classes = NULL;
    for (int number = 0; number < THRONG_MAX_CLASSES; number++) {
        throng_class_def def;
        if (throng_get_class(world, number, &def) != THRONG_OK || is_as_at_first(&def))
            continue;
        classes = classes ? classes : allocated(json_object());
        set_key(classes, name_of_class(names, number), json_of_class(&def, names));
    }
    return classes;
}

static void describe_slowdowns(const throng_world *world, json_t *commands, struct ground_names *names) {
    struct layer layer = read_layer(world, offsetof(throng_cell, slowdown));
    struct action action = {.command = throng_default_command(THRONG_COMMAND_SET_SLOWDOWN)};
    while (take_patch(&layer, &action.command.paint))
        json_array_append_new(commands, json_of_action(&action, 0, names));
    free(layer.values);
}

static bool read_building(const struct game_state *state, throng_building_id id, struct action *action) {
    throng_building_state building;
    if (throng_get_building_state(state->world, id, &building) != THRONG_OK)
        return false;
    action->command = throng_default_command(THRONG_COMMAND_BUILD);
    action->command.build.rect = building.rect;
    action->command.build.polygon = building.polygon;
    action->command.build.polygon_count = (uint8_t)building.polygon_count;
    action->command.build.open_to = building.open_to;
    action->stats = stats_left(combatant_of_building(&state->combatants, id));
    return true;
}

bool action_to_raise(const struct game_state *state, struct structure_id id, struct action *action) {
    *action = (struct action){.name = name_of_structure(&state->roster.structures, id)};
    if (!action->name)
        return false;
    if (id.kind == STRUCTURE_BUILDING)
        return read_building(state, (throng_building_id){id.index, id.generation}, action);
    if (id.kind == STRUCTURE_LINK) {
        action->command = throng_default_command(THRONG_COMMAND_ADD_LINK);
        return throng_get_link(state->world, (throng_link_id){id.index, id.generation},
                               &action->command.add_link) == THRONG_OK;
    }
    action->command = throng_default_command(THRONG_COMMAND_ADD_DECK);
    return throng_get_deck(state->world, (throng_deck_id){id.index, id.generation},
                           &action->command.add_deck) == THRONG_OK;
}

// `level` matters only for decks.
static void describe_structures(const struct game_state *state, enum structure_kind kind, int level,
                                json_t *commands, struct ground_names *names) {
    const struct structures *structures = &state->roster.structures;
    for (int i = 0; i < structures->of_kind[kind].capacity; i++) {
        struct action action;
        if (action_to_raise(state, structure_at(structures, kind, i), &action) &&
            (kind != STRUCTURE_DECK || action.command.add_deck.level == level))
            raise_with_props(state, &action, commands, names);
    }
}

// Each comes after what it stands on, and before what may since have been put in its way.
void describe_works(const struct game_state *state, json_t *commands, struct ground_names *names) {
    describe_slowdowns(state->world, commands, names);
    for (int level = 1; level < THRONG_MAX_LEVELS; level++)
        describe_structures(state, STRUCTURE_DECK, level, commands, names);
    describe_structures(state, STRUCTURE_LINK, 0, commands, names);
    describe_structures(state, STRUCTURE_BUILDING, 0, commands, names);
}
