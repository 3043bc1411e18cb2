#include "terrain/changes.h"

#include <string.h>

static void discard(struct terrain_change *change, struct memory *memory) {
    if (change->kind == CHANGE_CELLS)
        memory_free(memory, change->cells.bytes);
    if (change->kind == CHANGE_BUILDING)
        footprint_destroy(change->building.polygon, memory);
}

static void facts_swap(struct terrain *base, struct terrain_change *change) {
    struct terrain_facts old = facts_of(base);
    base->ledger->first_free = change->facts.first_free;
    base->features->gated_teams = change->facts.gated_teams;
    change->facts = old;
}

static void swap(struct terrain *base, struct terrain_change *change) {
    static void (*const swaps[])(struct terrain *, struct terrain_change *) = {
        [CHANGE_CELLS] = cells_swap, [CHANGE_BUILDING] = buildings_swap, [CHANGE_LINK] = links_swap,
        [CHANGE_DECK] = decks_swap,  [CHANGE_CLASS] = classes_swap,      [CHANGE_FACTS] = facts_swap};
    memset(change->reach, 0, sizeof change->reach);
    swaps[change->kind](base, change);
}

void journal_undo(struct journal *journal, struct terrain *base, int first) {
    for (int i = journal->count - 1; i >= first; i--)
        swap(base, &journal->items[i]);
}

void journal_redo(struct journal *journal, struct terrain *base, int first) {
    for (int i = first; i < journal->count; i++)
        swap(base, &journal->items[i]);
}

const throng_rect *journal_reach(const struct journal *journal, int index) {
    return journal->items[index].reach;
}

void journal_forget(struct journal *journal, struct memory *memory, int first, int end) {
    if (first == end)
        return;
    for (int i = first; i < end; i++)
        discard(&journal->items[i], memory);
    memmove(journal->items + first, journal->items + end,
            (size_t)(journal->count - end) * sizeof *journal->items);
    journal->count -= end - first;
}

void journal_destroy(struct journal *journal, struct memory *memory) {
    journal_forget(journal, memory, 0, journal->count);
    array_free(memory, journal);
}

static bool make_room(struct terrain *base, const struct terrain_change *change) {
    switch (change->kind) {
    case CHANGE_CELLS:
        return change->cells.bytes && terrain_reserve_cells(base, layer_of(base, (enum layer)change->index));
    case CHANGE_BUILDING:
        return buildings_reserve(base, change->index, &change->building);
    case CHANGE_LINK:
        return array_reserve(base->memory, &base->features->links, change->index + 1);
    case CHANGE_DECK:
        return decks_reserve(base, change->index, &change->deck);
    default:
        return true;
    }
}

bool journal_make(struct journal *journal, struct terrain *base, struct terrain_change change) {
    bool ready =
        make_room(base, &change) && (!journal || array_reserve(base->memory, journal, journal->count + 1));
    if (ready)
        swap(base, &change);
    if (ready && journal)
        array_append(journal, change);
    else
        discard(&change, base->memory);
    return ready;
}

static bool note(struct journal *journal, struct terrain *base, struct terrain_change change) {
    if (array_push(base->memory, journal, change))
        return true;
    discard(&change, base->memory);
    return false;
}

static bool note_cells(struct journal *journal, struct terrain *base, enum layer layer, throng_rect rect) {
    if (!rect_lies_on(base, rect))
        return true;
    uint8_t **cells = layer_of(base, layer);
    uint8_t *bytes = terrain_reserve_cells(base, cells)
                         ? memory_allocate_dirty(base->memory, (size_t)rect.width, (size_t)rect.height)
                         : NULL;
    for (int y = 0; bytes && y < rect.height; y++)
        memcpy(bytes + y * rect.width, *cells + (rect.y + y) * base->width + rect.x, (size_t)rect.width);
    return bytes &&
           note(journal, base, (struct terrain_change){CHANGE_CELLS, (int)layer, .cells = {rect, bytes}});
}

// These three pass over an index beyond the table's end, since the command will be refused.
static bool note_building(struct journal *journal, struct terrain *base, uint32_t index) {
    uint32_t count = (uint32_t)base->ledger->buildings.count;
    struct building_record record =
        index < count ? base->ledger->buildings.items[index] : (struct building_record){0};
    const struct footprint *polygon = record.polygon;
    if (polygon &&
        !(record.polygon = footprint_create(base->memory, polygon->corners.items, polygon->corners.count)))
        return false;
    return index > count ||
           (note(journal, base,
                 (struct terrain_change){CHANGE_BUILDING, (int)index, index < count, .building = record}) &&
            note(journal, base, (struct terrain_change){CHANGE_FACTS, .facts = facts_of(base)}));
}

static bool note_link(struct journal *journal, struct terrain *base, uint32_t index) {
    uint32_t count = (uint32_t)base->features->links.count;
    struct link_record record = index < count ? base->features->links.items[index] : (struct link_record){0};
    return index > count ||
           note(journal, base,
                (struct terrain_change){CHANGE_LINK, (int)index, index < count, .link = record});
}

static bool note_deck(struct journal *journal, struct terrain *base, uint32_t index) {
    uint32_t count = (uint32_t)base->features->decks.count;
    struct deck_record record = index < count ? base->features->decks.items[index] : (struct deck_record){0};
    return index > count ||
           note(journal, base,
                (struct terrain_change){CHANGE_DECK, (int)index, index < count, .deck = record});
}

static bool note_class(struct journal *journal, struct terrain *base, int index) {
    return note(journal, base,
                (struct terrain_change){CHANGE_CLASS, index, terrain_has_class(base, index),
                                        .movement_class = base->features->classes[index]});
}

static int buildings_vacancy(const struct terrain_ledger *ledger) {
    return ledger->first_free == NO_RECORD ? ledger->buildings.count : ledger->first_free;
}

bool journal_note_command(struct journal *journal, struct terrain *base, const throng_command *command) {
    switch (command->kind) {
    case THRONG_COMMAND_SET_COST:
        return note_cells(journal, base, LAYER_GROUND, command->paint.rect);
    case THRONG_COMMAND_SET_LANE:
        return note_cells(journal, base, LAYER_GROUND, whole_map(base));
    case THRONG_COMMAND_SET_SLOWDOWN:
        return note_cells(journal, base, LAYER_SLOWDOWN, command->paint.rect);
    case THRONG_COMMAND_SET_SURFACE:
        return note_cells(journal, base, LAYER_SURFACE, command->paint.rect);
    case THRONG_COMMAND_SET_CLASS:
        return note_class(journal, base, command->movement_class.movement_class);
    case THRONG_COMMAND_BUILD:
        return note_building(journal, base, (uint32_t)buildings_vacancy(base->ledger));
    case THRONG_COMMAND_DEMOLISH:
        return note_building(journal, base, command->building.index);
    case THRONG_COMMAND_SET_GATE:
        return note_building(journal, base, command->gate.building.index);
    case THRONG_COMMAND_ADD_LINK:
        return note_link(journal, base, (uint32_t)links_vacancy(base->features));
    case THRONG_COMMAND_REMOVE_LINK:
        return note_link(journal, base, command->link.index);
    case THRONG_COMMAND_ADD_DECK:
        return note_deck(journal, base, (uint32_t)decks_vacancy(base->features));
    case THRONG_COMMAND_REMOVE_DECK:
        return note_deck(journal, base, command->deck.index);
    default:
        return true;
    }
}
