// The commands that change the ground: each is checked, noted for the next step, and then made.
#include "command/apply.h"
#include "command/building.h"

// A command's edit, while it is being checked.
struct proposal {
    struct edit edit;
    struct building building; // to be raised
    bool buries;              // it may leave someone where it cannot stand
};

static bool note_anyone(void *context, int row) {
    (void)row;
    *(bool *)context = true;
    return false;
}

static struct edit edit_by_painting(const struct terrain *terrain, throng_rect rect, int cost) {
    struct edit edit = {.rect = rect, .plain = true};
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            edit.opened |= cost < terrain->ground[y * terrain->width + x];
            edit.closed |= cost > terrain->ground[y * terrain->width + x];
        }
    return edit;
}

// For what may open the ground to some and close it to others.
static struct proposal any_change(throng_rect rect) {
    return (struct proposal){{rect, .opened = true, .closed = true}, .buries = true};
}

static struct edit edit_of_building(const struct building *building, bool rises) {
    return (struct edit){building->shape.bounds, !rises, rises,
                         .plain = !building->shape.polygon && building->open_to == 0,
                         .spared = building->open_to};
}

static throng_result propose_for_building(const struct terrain *terrain, const throng_command *command,
                                          struct proposal *proposal, throng_receipt *receipt) {
    bool falls = command->kind == THRONG_COMMAND_DEMOLISH;
    struct building old;
    if (!terrain_get_building(terrain, falls ? command->building : command->gate.building, &old))
        return refuse(receipt, THRONG_STALE_ID, "the building does not exist");
    uint64_t changed = falls ? 0 : old.open_to ^ command->gate.open_to;
    proposal->edit =
        falls ? edit_of_building(&old, false)
              : (struct edit){old.shape.bounds, (changed & ~old.open_to) != 0, (changed & old.open_to) != 0,
                              .only_gates = true, .spared = ~changed};
    proposal->buries = proposal->edit.closed;
    return THRONG_OK;
}

// Whatever its surface, which may yet change.
static bool is_free_floor(const struct terrain *terrain, int level, int x, int y) {
    if (!terrain_has_cell(terrain, x, y) || level > 0)
        return terrain_has_cell(terrain, x, y) && terrain_marks(terrain, level, x, y) & MARK_FLOOR;
    uint8_t costs[CHUNK_CELLS];
    terrain_compose(terrain, (struct footing){ANY_SURFACE, GATES_OPEN, 0}, terrain_chunk_of(terrain, x, y),
                    costs);
    return costs[cell_in_chunk(x, y)] != THRONG_BLOCKED;
}

static const char *link_end_problem(const struct terrain *terrain, throng_vec2 end, int level, bool far) {
    if (!terrain_has_cell(terrain, floor_to_int(end.x), floor_to_int(end.y)))
        return far ? "the link's end `to` lies off the map" : "the link's end `from` lies off the map";
    if (is_free_floor(terrain, level, (int)end.x, (int)end.y))
        return NULL;
    if (level > 0)
        return far ? "the link's end `to` is on no deck of its level"
                   : "the link's end `from` is on no deck of its level";
    return far ? "the link's end `to` is in a wall or a building"
               : "the link's end `from` is in a wall or a building";
}

static throng_result propose_link(const struct terrain *terrain, const throng_link_def *def,
                                  throng_receipt *receipt) {
    const char *problem = link_end_problem(terrain, def->from, def->from_level, false);
    if (problem || (problem = link_end_problem(terrain, def->to, def->to_level, true)))
        return refuse(receipt, THRONG_INVALID_ARGUMENT, problem);
    return terrain->features->link_count < THRONG_MAX_LINKS
               ? THRONG_OK
               : refuse(receipt, THRONG_OVER_LIMIT, "a world holds at most 4096 links");
}

// An end that abuts another deck of the same floor is no fault.
static bool leads_anywhere(const struct terrain *terrain, const throng_deck_def *def, throng_side side) {
    throng_rect before = rect_beyond(def->rect, side, 1);
    for (int i = 0; i < before.width * before.height; i++)
        for (int level = def->level - 1; level <= def->level; level++)
            if (is_free_floor(terrain, level, before.x + i % before.width, before.y + i / before.width))
                return true;
    return false;
}

static throng_result propose_deck(const struct terrain *terrain, const throng_deck_def *def,
                                  throng_receipt *receipt) {
    static const char *const dead_ends[] = {
        "the deck's left end meets only walls, or no ground one level down",
        "the deck's right end meets only walls, or no ground one level down",
        "the deck's top end meets only walls, or no ground one level down",
        "the deck's bottom end meets only walls, or no ground one level down"};
    if (!rect_lies_on(terrain, def->rect))
        return refuse(receipt, THRONG_INVALID_ARGUMENT, "the deck does not lie wholly on the map");
    for (int side = 0; side < COUNT_OF(dead_ends); side++)
        if (def->ends >> side & 1 && !leads_anywhere(terrain, def, (throng_side)(1u << side)))
            return refuse(receipt, THRONG_INVALID_ARGUMENT, dead_ends[side]);
    return terrain->features->deck_count < THRONG_MAX_DECKS
               ? THRONG_OK
               : refuse(receipt, THRONG_OVER_LIMIT, "a world holds at most 1024 decks");
}

// A link changes no cell, but is noted so that routes are looked at again.
static throng_result propose(const struct view *view, const struct ground *ground,
                             const throng_command *command, struct proposal *proposal,
                             throng_receipt *receipt) {
    const struct terrain *terrain = view->terrain;
    const throng_deck_def *deck = NULL;
    throng_result result = THRONG_OK;
    *proposal = (struct proposal){.edit.rect = {0, 0, 1, 1}};
    switch (command->kind) {
    case THRONG_COMMAND_BUILD:
        result = check_build(view, ground, &command->build, &proposal->building, receipt);
        *proposal = (struct proposal){edit_of_building(&proposal->building, true), proposal->building, true};
        return result;
    case THRONG_COMMAND_DEMOLISH:
    case THRONG_COMMAND_SET_GATE:
        return propose_for_building(terrain, command, proposal, receipt);
    case THRONG_COMMAND_SET_LANE:
        proposal->edit = (struct edit){whole_map(terrain), .opened = true, .closed = true, .plain = true};
        return THRONG_OK;
    case THRONG_COMMAND_SET_SURFACE:
        *proposal = any_change(command->paint.rect);
        return THRONG_OK;
    case THRONG_COMMAND_SET_CLASS:
        *proposal = terrain_has_class(terrain, command->movement_class.movement_class)
                        ? any_change(whole_map(terrain))
                        : *proposal;
        return THRONG_OK;
    case THRONG_COMMAND_ADD_LINK:
        return propose_link(terrain, &command->add_link, receipt);
    case THRONG_COMMAND_REMOVE_LINK:
        return terrain_find_link(terrain, command->link)
                   ? THRONG_OK
                   : refuse(receipt, THRONG_STALE_ID, "the link does not exist");
    case THRONG_COMMAND_ADD_DECK:
        *proposal = any_change(deck_surroundings(terrain, &command->add_deck));
        return propose_deck(terrain, &command->add_deck, receipt);
    case THRONG_COMMAND_REMOVE_DECK:
        if (!(deck = terrain_find_deck(terrain, command->deck)))
            return refuse(receipt, THRONG_STALE_ID, "the deck does not exist");
        *proposal = any_change(deck_surroundings(terrain, deck));
        return THRONG_OK;
    default:
        *proposal = (struct proposal){edit_by_painting(terrain, command->paint.rect, command->paint.value),
                                      .buries = command->paint.value == THRONG_BLOCKED};
        return THRONG_OK;
    }
}

static throng_result change_terrain(struct terrain *terrain, const throng_command *command,
                                    const struct proposal *proposal, throng_receipt *receipt) {
    switch (command->kind) {
    case THRONG_COMMAND_BUILD:
        return terrain_raise(terrain, &proposal->building, &receipt->building);
    case THRONG_COMMAND_DEMOLISH:
        return terrain_demolish(terrain, command->building);
    case THRONG_COMMAND_SET_SURFACE:
        return terrain_set_surface(terrain, command->paint.rect, (uint8_t)command->paint.value);
    case THRONG_COMMAND_ADD_LINK:
        return terrain_add_link(terrain, &command->add_link, &receipt->link);
    case THRONG_COMMAND_ADD_DECK:
        return terrain_add_deck(terrain, &command->add_deck, &receipt->deck);
    case THRONG_COMMAND_SET_GATE:
        terrain_set_gate(terrain, command->gate.building, command->gate.open_to);
        break;
    case THRONG_COMMAND_SET_CLASS:
        terrain_set_class(terrain, &command->movement_class);
        break;
    case THRONG_COMMAND_REMOVE_LINK:
        terrain_remove_link(terrain, command->link);
        break;
    case THRONG_COMMAND_REMOVE_DECK:
        terrain_remove_deck(terrain, command->deck);
        break;
    case THRONG_COMMAND_SET_LANE:
        terrain_set_lane(terrain, command->lane.points, command->lane.point_count, command->lane.width,
                         command->lane.multiplier);
        break;
    default:
        terrain_set_cost(terrain, command->paint.rect, (uint8_t)command->paint.value);
    }
    return THRONG_OK;
}

static throng_result make(const struct view *view, struct terrain *terrain, struct edit_log *log,
                          const throng_command *command, const struct proposal *proposal,
                          throng_receipt *receipt) {
    uint64_t gated_teams = terrain->features->gated_teams;
    bool buries = false;
    if (proposal->buries)
        crowd_visit(view->crowd, area_of_rect(proposal->edit.rect), ALL_LEVELS, note_anyone, &buries);
    if (!edit_log_add(log, terrain, proposal->edit, buries))
        return THRONG_OUT_OF_MEMORY;
    throng_result result = change_terrain(terrain, command, proposal, receipt);
    if (result != THRONG_OK)
        edit_log_undo(log);
    else if (command->kind == THRONG_COMMAND_ADD_DECK || terrain->features->gated_teams != gated_teams)
        edit_log_note_new_footings(log);
    return result;
}

throng_result apply_edit(const struct view *view, struct ground *ground, struct edit_log *log,
                         struct flow *flow, const throng_command *command, throng_receipt *receipt) {
    struct terrain *terrain = ground->terrain;
    bool paints = command->kind == THRONG_COMMAND_SET_COST || command->kind == THRONG_COMMAND_SET_SLOWDOWN ||
                  command->kind == THRONG_COMMAND_SET_SURFACE;
    if (paints && !rect_lies_on(terrain, command->paint.rect))
        return refuse(receipt, THRONG_INVALID_ARGUMENT, "the rectangle does not lie wholly on the map");
    if (command->kind == THRONG_COMMAND_SET_SLOWDOWN)
        return terrain_set_slowdown(terrain, command->paint.rect, (uint8_t)command->paint.value);
    struct proposal proposal;
    throng_result result = propose(view, ground, command, &proposal, receipt);
    if (result != THRONG_OK ||
        (result = make(view, terrain, log, command, &proposal, receipt)) != THRONG_OK) {
        footprint_destroy(proposal.building.shape.polygon, terrain->memory);
        return result;
    }
    if (command->kind == THRONG_COMMAND_SET_LANE)
        ground_invalidate_costs(ground, proposal.edit.rect);
    else
        ground_invalidate(ground, proposal.edit.rect);
    if (!proposal.edit.only_gates && (proposal.edit.plain || proposal.edit.opened || proposal.edit.closed))
        flow_ground_changed(flow, proposal.edit.rect, proposal.edit.opened);
    return THRONG_OK;
}
