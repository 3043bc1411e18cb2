// Two processes play in lockstep over ENet, on the loopback address. The host starts alone, and the guest
// joins late from a snapshot. From then on only commands cross the wire, with a hash to show that the two
// worlds are still the same.
#include "must.h"

#include <enet/enet.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    ARMY = 200,
    MAP_SIDE = 96,
    JOIN_TICK = 100,
    LAST_TICK = 500,
    ORDER_TICKS = 40, // between one player's orders
    HASH_BYTES = 8,
    TURN_BYTES = 4096,
    PATIENCE_MS = 30000,
};

enum player {
    HOST,
    GUEST
};

// What a player sends on each tick: the hash of its world, then perhaps an encoded command.
struct turn {
    uint8_t bytes[TURN_BYTES];
    size_t size;
};

struct link {
    ENetHost *socket;
    ENetPeer *peer;
};

// Port 0 lets the system choose a free one.
static ENetHost *open_socket(void) {
    ENetAddress address = {.port = 0};
    require(enet_address_set_host_ip(&address, "127.0.0.1") == 0, "no loopback address");
    ENetHost *socket = enet_host_create(&address, 1, 1, 0, 0);
    require(socket != NULL, "cannot open a socket");
    return socket;
}

static ENetEvent await(const struct link *link, ENetEventType type) {
    ENetEvent event;
    require(enet_host_service(link->socket, &event, PATIENCE_MS) > 0 && event.type == type,
            "lost the other player");
    return event;
}

static void send_bytes(const struct link *link, const void *bytes, size_t size) {
    ENetPacket *packet = enet_packet_create(bytes, size, ENET_PACKET_FLAG_RELIABLE);
    require(packet && enet_peer_send(link->peer, 0, packet) == 0, "cannot send");
    enet_host_flush(link->socket);
}

// Stands in for the mouse. Only this process knows what its player will do.
static struct turn take_turn(const throng_world *world, enum player player) {
    struct turn turn = {.size = HASH_BYTES};
    uint64_t hash = throng_hash(world);
    for (int i = 0; i < HASH_BYTES; i++)
        turn.bytes[i] = (uint8_t)(hash >> 8 * i);
    int64_t tick = throng_get_world_info(world).tick;
    if (tick % ORDER_TICKS != 0)
        return turn;

    throng_unit_id army[ARMY];
    throng_unit_filter own = throng_default_unit_filter();
    own.teams = UINT64_C(1) << player;
    throng_command command = throng_default_command(THRONG_COMMAND_ORDER);
    command.units = army;
    command.unit_count =
        throng_units_in_area(world, (throng_area){0, 0, MAP_SIDE, MAP_SIDE}, &own, army, ARMY);
    command.order.to = (throng_vec2){player == HOST ? 80 : 16, (float)((tick + getpid()) % MAP_SIDE)};
    size_t size;
    must(throng_encode_command(&command, turn.bytes + HASH_BYTES, TURN_BYTES - HASH_BYTES, &size));
    turn.size += size;
    return turn;
}

// Decoding checks the bytes, so they may come from anyone. A real game would also check whose units they
// name.
static void apply_turn(throng_world *world, const struct turn *turn) {
    if (turn->size == HASH_BYTES)
        return;
    _Alignas(max_align_t) uint8_t storage[TURN_BYTES];
    throng_command command;
    must(throng_decode_command(turn->bytes + HASH_BYTES, turn->size - HASH_BYTES, &command, storage));
    must(throng_apply(world, &command, NULL));
}

static struct turn receive_turn(const struct link *link) {
    ENetPacket *packet = await(link, ENET_EVENT_TYPE_RECEIVE).packet;
    struct turn turn = {.size = packet->dataLength};
    require(turn.size >= HASH_BYTES && turn.size <= TURN_BYTES, "a turn of the wrong size");
    memcpy(turn.bytes, packet->data, turn.size);
    enet_packet_destroy(packet);
    return turn;
}

// Both apply the host's command first. To hide latency, a real game sends each a few ticks ahead.
static void play_together(throng_world *world, const struct link *link, enum player me) {
    while (throng_get_world_info(world).tick < LAST_TICK) {
        struct turn turns[2];
        turns[me] = take_turn(world, me);
        send_bytes(link, turns[me].bytes, turns[me].size);
        turns[me == HOST ? GUEST : HOST] = receive_turn(link);
        require(memcmp(turns[HOST].bytes, turns[GUEST].bytes, HASH_BYTES) == 0, "the worlds have parted");
        apply_turn(world, &turns[HOST]);
        apply_turn(world, &turns[GUEST]);
        must(throng_step(world));
    }
    printf("%s ends tick %d with hash %016llx\n", me == HOST ? "the host " : "the guest", LAST_TICK,
           (unsigned long long)throng_hash(world));
}

static throng_world *start_alone(void) {
    throng_world_def def = throng_default_world_def();
    def.width = def.height = MAP_SIDE;
    def.host.thread_count = 1; // the guest uses every core, and gets the same bits
    throng_world *world;
    must(throng_create_world(&def, &world));
    must(throng_build(world, (throng_rect){44, 30, 8, 36}, NULL));
    throng_spawn_def spawn = throng_default_spawn_def();
    spawn.count = ARMY;
    for (spawn.unit.team = HOST; spawn.unit.team <= GUEST; spawn.unit.team++) {
        spawn.area = (throng_area){spawn.unit.team == HOST ? 4 : 72, 38, 20, 20};
        must(throng_spawn(world, &spawn, NULL));
    }
    for (int tick = 0; tick < JOIN_TICK; tick++) {
        struct turn turn = take_turn(world, HOST);
        apply_turn(world, &turn);
        must(throng_step(world));
    }
    return world;
}

static void send_snapshot(const struct link *link, const throng_world *world) {
    size_t size;
    throng_snapshot(world, NULL, 0, &size);
    void *bytes = malloc(size);
    require(bytes != NULL, "out of memory");
    must(throng_snapshot(world, bytes, size, &size));
    send_bytes(link, bytes, size);
    free(bytes);
}

// The guest says which rules it has as it connects: other rules would give other hashes.
static void be_host(ENetHost *socket) {
    throng_world *world = start_alone();
    struct link link = {socket, NULL};
    ENetEvent greeting = await(&link, ENET_EVENT_TYPE_CONNECT);
    require(greeting.data == throng_rules_version(), "the guest has other rules");
    link.peer = greeting.peer;
    send_snapshot(&link, world);
    play_together(world, &link, HOST);
    await(&link, ENET_EVENT_TYPE_DISCONNECT);
    throng_destroy_world(world);
}

static void be_guest(ENetAddress host_address) {
    struct link link = {open_socket(), NULL};
    link.peer = enet_host_connect(link.socket, &host_address, 1, throng_rules_version());
    require(link.peer != NULL, "cannot connect");
    await(&link, ENET_EVENT_TYPE_CONNECT);
    ENetPacket *snapshot = await(&link, ENET_EVENT_TYPE_RECEIVE).packet;
    throng_world *world;
    must(throng_create_world_from_snapshot(NULL, snapshot->data, snapshot->dataLength, &world));
    enet_packet_destroy(snapshot);
    play_together(world, &link, GUEST);
    enet_peer_disconnect_later(link.peer, 0);
    await(&link, ENET_EVENT_TYPE_DISCONNECT);
    throng_destroy_world(world);
    enet_host_destroy(link.socket);
}

int main(void) {
    require(enet_initialize() == 0, "cannot start ENet");
    ENetHost *socket = open_socket();
    pid_t guest = fork();
    require(guest >= 0, "cannot start the guest");
    int status = 0;
    if (guest == 0) {
        be_guest(socket->address);
    } else {
        be_host(socket);
        require(waitpid(guest, &status, 0) == guest && status == 0, "the guest failed");
    }
    enet_host_destroy(socket);
    enet_deinitialize();
    return 0;
}
