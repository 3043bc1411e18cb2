#include "engine/game/structures.h"

static const struct {
    const char *noun;
    uint32_t limit;
} KINDS[STRUCTURE_KINDS] = {
    {"building", THRONG_MAX_BUILDINGS}, {"link", THRONG_MAX_LINKS}, {"deck", THRONG_MAX_DECKS}};

struct structures structures_create(void) {
    return (struct structures){.by_name = allocated(json_object())};
}

void structures_free(struct structures *structures) {
    for (int kind = 0; kind < STRUCTURE_KINDS; kind++) {
        for (int i = 0; i < structures->of_kind[kind].capacity; i++)
            free(structures->of_kind[kind].items[i].name);
        free(structures->of_kind[kind].items);
    }
    json_decref(structures->by_name);
}

struct structure_id structure_raised(const throng_command *command, const throng_receipt *receipt) {
    switch (command->kind) {
    case THRONG_COMMAND_BUILD:
        return (struct structure_id){STRUCTURE_BUILDING, receipt->building.index,
                                     receipt->building.generation};
    case THRONG_COMMAND_ADD_LINK:
        return (struct structure_id){STRUCTURE_LINK, receipt->link.index, receipt->link.generation};
    case THRONG_COMMAND_ADD_DECK:
        return (struct structure_id){STRUCTURE_DECK, receipt->deck.index, receipt->deck.generation};
    default:
        return (struct structure_id){0};
    }
}

struct structure_id structure_removed(const throng_command *command) {
    switch (command->kind) {
    case THRONG_COMMAND_DEMOLISH:
        return (struct structure_id){STRUCTURE_BUILDING, command->building.index,
                                     command->building.generation};
    case THRONG_COMMAND_REMOVE_LINK:
        return (struct structure_id){STRUCTURE_LINK, command->link.index, command->link.generation};
    case THRONG_COMMAND_REMOVE_DECK:
        return (struct structure_id){STRUCTURE_DECK, command->deck.index, command->deck.generation};
    default:
        return (struct structure_id){0};
    }
}

throng_command removal_of(struct structure_id id) {
    static const throng_command_kind REMOVALS[] = {THRONG_COMMAND_DEMOLISH, THRONG_COMMAND_REMOVE_LINK,
                                                   THRONG_COMMAND_REMOVE_DECK};
    throng_command command = throng_default_command(REMOVALS[id.kind]);
    if (id.kind == STRUCTURE_LINK)
        command.link = (throng_link_id){id.index, id.generation};
    else if (id.kind == STRUCTURE_DECK)
        command.deck = (throng_deck_id){id.index, id.generation};
    else
        command.building = (throng_building_id){id.index, id.generation};
    return command;
}

const char *structure_noun(enum structure_kind kind) {
    return KINDS[kind].noun;
}

struct structure_id structure_at(const struct structures *structures, enum structure_kind kind, int index) {
    return (struct structure_id){kind, (uint32_t)index, structures->of_kind[kind].items[index].generation};
}

const char *name_of_structure(const struct structures *structures, struct structure_id id) {
    if (id.index >= (uint32_t)structures->of_kind[id.kind].capacity)
        return NULL;
    const struct structure *structure = &structures->of_kind[id.kind].items[id.index];
    return structure->generation == id.generation ? structure->name : NULL;
}

void structures_forget(struct structures *structures, struct structure_id id) {
    if (!name_of_structure(structures, id))
        return;
    struct structure *structure = &structures->of_kind[id.kind].items[id.index];
    json_object_del(structures->by_name, structure->name);
    free(structure->name);
    *structure = (struct structure){0};
}

void structures_add(struct structures *structures, const char *name, struct structure_id id) {
    list_reserve(&structures->of_kind[id.kind], id.index + 1);
    structures_forget(structures, structure_at(structures, id.kind, (int)id.index));
    structures->of_kind[id.kind].items[id.index] = (struct structure){copy_text(name), id.generation};
    json_object_set_new(structures->by_name, name, json_integer(id.index * STRUCTURE_KINDS + id.kind));
}

struct structure_id structure_called(const struct structures *structures, const char *name) {
    const json_t *entry = json_object_get(structures->by_name, name);
    int code = (int)json_integer_value(entry);
    return entry ? structure_at(structures, (enum structure_kind)(code % STRUCTURE_KINDS),
                                code / STRUCTURE_KINDS)
                 : (struct structure_id){0};
}

bool structures_exist(const struct structures *structures, enum structure_kind kind) {
    for (int i = 0; i < structures->of_kind[kind].capacity; i++)
        if (structures->of_kind[kind].items[i].name)
            return true;
    return false;
}

void structures_put(struct buffer *buffer, const struct structures *structures, enum structure_kind kind) {
    for (int i = 0; i < structures->of_kind[kind].capacity; i++) {
        const struct structure *structure = &structures->of_kind[kind].items[i];
        if (structure->name) {
            put_u32(buffer, structure->generation);
            put_u32(buffer, (uint32_t)i);
            put_text(buffer, structure->name);
        }
    }
    put_u32(buffer, 0);
}

void structures_take(struct cursor *cursor, struct structures *structures, enum structure_kind kind) {
    for (uint32_t generation = take_u32(cursor); generation != 0; generation = take_u32(cursor)) {
        struct structure_id id = {kind, take_u32(cursor), generation};
        const char *name = take_text(cursor);
        if (cursor_require(cursor, id.index < KINDS[kind].limit))
            structures_add(structures, name, id);
    }
}
