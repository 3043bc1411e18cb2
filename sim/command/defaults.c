// The default definitions, and the short forms of the commonest commands.
#include <string.h>
#include <throng/commands.h>

throng_spawn_def throng_default_spawn_def(void) {
    return (throng_spawn_def){.unit = throng_default_unit_def(), .count = 1};
}

throng_order_def throng_default_order_def(throng_order_kind kind) {
    return (throng_order_def){.kind = kind};
}

throng_command throng_default_command(throng_command_kind kind) {
    throng_command command = {.kind = kind, .reserved = {0}};
    if (kind == THRONG_COMMAND_SPAWN)
        command.spawn = throng_default_spawn_def();
    else if (kind == THRONG_COMMAND_SCALE_SPEED)
        command.scale = 1.0f;
    else if (kind == THRONG_COMMAND_SET_SETTINGS)
        command.settings = throng_default_settings();
    else if (kind == THRONG_COMMAND_CHANGE)
        command.change.unit = throng_default_unit_def();
    else if (kind == THRONG_COMMAND_SET_ALLIANCE)
        command.alliance.allied = true;
    else if (kind == THRONG_COMMAND_SET_CLASS)
        command.movement_class = throng_default_class_def();
    else if (kind == THRONG_COMMAND_ADD_LINK)
        command.add_link = throng_default_link_def();
    else if (kind == THRONG_COMMAND_ADD_DECK)
        command.add_deck = throng_default_deck_def();
    return command;
}

static throng_command command_for(throng_command_kind kind, const throng_unit_id *units, int32_t count) {
    throng_command command = throng_default_command(kind);
    command.units = units;
    command.unit_count = count;
    return command;
}

throng_result throng_spawn(throng_world *world, const throng_spawn_def *def, throng_unit_id *units) {
    if (!def)
        return THRONG_INVALID_ARGUMENT;
    throng_command command = throng_default_command(THRONG_COMMAND_SPAWN);
    command.spawn = *def;
    throng_receipt receipt;
    throng_result result = throng_apply(world, &command, &receipt);
    if (result == THRONG_OK && units)
        memcpy(units, receipt.units, (size_t)receipt.unit_count * sizeof *units);
    return result;
}

throng_result throng_order(throng_world *world, const throng_unit_id *units, int32_t count,
                           const throng_order_def *def) {
    if (!def)
        return THRONG_INVALID_ARGUMENT;
    throng_command command = command_for(THRONG_COMMAND_ORDER, units, count);
    command.order = *def;
    return throng_apply(world, &command, NULL);
}

throng_result throng_move(throng_world *world, const throng_unit_id *units, int32_t count, throng_vec2 to) {
    throng_order_def def = throng_default_order_def(THRONG_ORDER_MOVE);
    def.to = to;
    return throng_order(world, units, count, &def);
}

throng_result throng_attack_move(throng_world *world, const throng_unit_id *units, int32_t count,
                                 throng_vec2 to) {
    throng_order_def def = throng_default_order_def(THRONG_ORDER_ATTACK_MOVE);
    def.to = to;
    return throng_order(world, units, count, &def);
}

throng_result throng_remove(throng_world *world, const throng_unit_id *units, int32_t count) {
    throng_command command = command_for(THRONG_COMMAND_REMOVE, units, count);
    return throng_apply(world, &command, NULL);
}

throng_result throng_build(throng_world *world, throng_rect rect, throng_building_id *building) {
    throng_command command = throng_default_command(THRONG_COMMAND_BUILD);
    command.build.rect = rect;
    throng_receipt receipt;
    throng_result result = throng_apply(world, &command, &receipt);
    if (result == THRONG_OK && building)
        *building = receipt.building;
    return result;
}

throng_result throng_demolish(throng_world *world, throng_building_id building) {
    throng_command command = throng_default_command(THRONG_COMMAND_DEMOLISH);
    command.building = building;
    return throng_apply(world, &command, NULL);
}
