// Commands as bytes: what is sent does the same as what was given, and nonsense is refused.
#include "support/check.h"
#include "support/dice.h"

#include <string.h>

enum {
    ROOM = 1024,
    KIND_COUNT = DICE_LAST_KIND + 1
};

struct message {
    uint8_t bytes[ROOM];
    size_t size;
};

static throng_result decode(const struct message *message, size_t size, throng_command *command) {
    static uint64_t storage[ROOM / sizeof(uint64_t)];
    return throng_decode_command(message->bytes, size, command, storage);
}

static throng_world *small_world(void) {
    throng_world_def def = throng_default_world_def();
    def.width = def.height = 40;
    def.host.thread_count = 1;
    throng_world *world;
    assert_ok(throng_create_world(&def, &world));
    return world;
}

static void check_other_sizes_are_refused(const struct message *message) {
    throng_command command;
    for (size_t size = 0; size <= message->size + 1; size++)
        assert_int_equal(decode(message, size, &command),
                         size == message->size ? THRONG_OK : THRONG_CORRUPT_DATA);
}

static void a_peer_that_gets_the_bytes_keeps_step(void **state) {
    (void)state;
    static uint8_t noise[30000];
    dice_fill(noise, sizeof noise, 1);
    struct dice dice = {.bytes = noise, .left = sizeof noise};
    throng_world *sender = small_world(), *peer = small_world();
    int applied[KIND_COUNT] = {0};
    for (int turn = 0; dice.left > 0; turn++) {
        throng_command command = dice_command(&dice, sender), received;
        struct message message = {0};
        throng_result result = throng_apply(sender, &command, NULL);
        if (throng_encode_command(&command, message.bytes, ROOM, &message.size) != THRONG_OK) {
            assert_int_not_equal(result, THRONG_OK);
            continue;
        }
        check_other_sizes_are_refused(&message);
        assert_ok(decode(&message, message.size, &received));
        assert_int_equal(throng_apply(peer, &received, NULL), result);
        applied[command.kind] += result == THRONG_OK;
        if (turn % 8 == 0)
            require(throng_step(sender) == THRONG_OK && throng_step(peer) == THRONG_OK);
        assert_int_equal(throng_hash(sender), throng_hash(peer));
    }
    for (int kind = 0; kind < KIND_COUNT; kind++)
        require(applied[kind] > 0);
    throng_destroy_world(sender);
    throng_destroy_world(peer);
}

static const throng_unit_id UNIT = {2, 1};

static throng_command for_one_unit(throng_command_kind kind) {
    throng_command command = throng_default_command(kind);
    command.units = &UNIT;
    command.unit_count = 1;
    return command;
}

static void the_bytes_are_little_endian_fields(void **state) {
    (void)state;
    static const uint8_t EXPECTED[] = {2, 0, 0, 0, 6, 0, 0, 0, 1, 0, 0,    0,
                                       2, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0x80, 0x3f};
    throng_command command = for_one_unit(THRONG_COMMAND_SCALE_SPEED);
    struct message message;
    assert_int_equal(throng_encode_command(&command, NULL, 0, &message.size), THRONG_BUFFER_TOO_SMALL);
    assert_int_equal(message.size, sizeof EXPECTED);
    assert_ok(throng_encode_command(&command, message.bytes, sizeof EXPECTED, &message.size));
    assert_memory_equal(message.bytes, EXPECTED, sizeof EXPECTED);

    message.bytes[0] = 1; // as release 1 wrote it
    assert_ok(decode(&message, message.size, &command));
    assert_near(command.scale, 1.0, 0.0);

    message.bytes[sizeof EXPECTED - 1] = 0xbf; // a scale of -1
    assert_int_equal(decode(&message, message.size, &command), THRONG_CORRUPT_DATA);
    message.bytes[0] = 3;
    assert_int_equal(decode(&message, message.size, &command), THRONG_NEWER_FORMAT);
}

static void check_refused(const throng_command *command, const char *field) {
    size_t size;
    assert_int_equal(throng_encode_command(command, NULL, 0, &size), THRONG_INVALID_ARGUMENT);
    throng_world *world = small_world();
    throng_receipt receipt;
    assert_int_equal(throng_apply(world, command, &receipt), THRONG_INVALID_ARGUMENT);
    require(receipt.problem && strstr(receipt.problem, field));
    throng_destroy_world(world);
}

#define REFUSED(kind, field, change)                                                                         \
    do {                                                                                                     \
        throng_command command = for_one_unit(THRONG_COMMAND_##kind);                                        \
        command.change;                                                                                      \
        check_refused(&command, field);                                                                      \
    } while (0)

static void a_refusal_names_the_field(void **state) {
    (void)state;
    REFUSED(SPAWN, "radius", spawn.unit.radius = NAN);
    REFUSED(SPAWN, "mass", spawn.unit.mass = 0.0f);
    REFUSED(SPAWN, "team", spawn.unit.team = THRONG_MAX_TEAMS);
    REFUSED(SPAWN, "count", spawn.count = 0);
    REFUSED(SPAWN, "area", spawn.area.width = -1.0f);
    REFUSED(SPAWN, "reserved", spawn.reserved[4] = 1);
    REFUSED(ORDER, "units", units = NULL);
    REFUSED(ORDER, "to", order.to.y = INFINITY);
    REFUSED(ORDER, "points", order.kind = THRONG_ORDER_MOVE_EACH);
    REFUSED(ORDER, "points", order.point_count = 1);
    REFUSED(ORDER, "areas", order.kind = THRONG_ORDER_NEAREST);
    REFUSED(ORDER, "planner", order.planner = THRONG_PLANNER_COUNT);
    REFUSED(IMPULSE, "vector", vector.x = 2.0f * THRONG_MAX_SPEED);
    REFUSED(BUILD, "rect", build.rect.x = INT32_MAX);
    REFUSED(SPAWN, "level", spawn.level = THRONG_MAX_LEVELS);
    REFUSED(SPAWN, "movement_class", spawn.unit.movement_class = THRONG_MAX_CLASSES);
    REFUSED(BUILD, "polygon", build.polygon_count = 3);
    REFUSED(SET_CLASS, "slowdowns", movement_class.slowdowns[1] = 100);
    REFUSED(ADD_LINK, "seconds", add_link.seconds = -1.0f);
    REFUSED(ADD_DECK, "rect", add_deck.level = 1);
    REFUSED(SET_LANE, "points", lane.width = 1.0f);
    REFUSED(SET_NETWORK, "spacing", network.spacing = 0.5f);
    REFUSED(SET_SETTINGS, "patience", settings.patience = 0.0f);
    REFUSED(REMOVE, "kind", kind = (throng_command_kind)KIND_COUNT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_peer_that_gets_the_bytes_keeps_step),
        cmocka_unit_test(the_bytes_are_little_endian_fields),
        cmocka_unit_test(a_refusal_names_the_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
