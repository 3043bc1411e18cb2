// Two players whose moves take up to eight ticks to reach each other. Neither waits: each guesses that the
// other did nothing, and when that turns out wrong, rolls back and plays those ticks again. A third world
// waits for every move, and all three must end alike. lockstep.c shows how to put moves on a real wire.
#include "must.h"

enum {
    PLAYERS = 2,
    ARMY = 200,
    MAP_SIDE = 96,
    LAST_TICK = 600,
    LONGEST_DELAY = 8, // ticks; a real game stalls rather than guess further ahead
    KEPT = LONGEST_DELAY + 1,
    WALL_PRICE = 10,
};

struct move {
    enum {
        NOTHING,
        MARCH,
        BUILD
    } kind;
    int x, y;
};

// The game's own state must go back with the world's.
struct books {
    int gold[PLAYERS];
};

struct moment {
    throng_restore_point point;
    struct books books;
};

struct peer {
    throng_world *world;
    struct books books;
    throng_unit_id armies[PLAYERS][ARMY];
    struct move moves[LAST_TICK][PLAYERS]; // NOTHING stands in for those that have yet to come
    struct moment moments[KEPT];           // just before each of the last ticks' moves
    int ticks_replayed;
};

static uint32_t noise(int tick, int player) {
    uint32_t bits = (uint32_t)(tick * PLAYERS + player + 1) * 2654435761u;
    return (bits ^ bits >> 15) * 2246822519u >> 8;
}

// These two stand in for the mouse and the network.
static struct move move_of(int tick, int player) {
    uint32_t bits = noise(tick, player);
    return (struct move){bits % 32 == 0   ? MARCH
                         : bits % 32 == 1 ? BUILD
                                          : NOTHING,
                         4 + (int)(bits >> 5) % (MAP_SIDE - 12), 4 + (int)(bits >> 14) % (MAP_SIDE - 12)};
}

static int arrival_of(int tick, int player) {
    return tick + 1 + (int)(noise(tick, player) >> 20) % LONGEST_DELAY;
}

static void open_world(struct peer *peer) {
    throng_world_def def = throng_default_world_def();
    def.width = def.height = MAP_SIDE;
    must(throng_create_world(&def, &peer->world));
    throng_spawn_def spawn = throng_default_spawn_def();
    spawn.count = ARMY;
    for (int player = 0; player < PLAYERS; player++) {
        spawn.unit.team = player;
        spawn.area = (throng_area){player == 0 ? 4 : 72, 38, 20, 20};
        must(throng_spawn(peer->world, &spawn, peer->armies[player]));
    }
}

static void play_tick(struct peer *peer, int tick) {
    for (int player = 0; player < PLAYERS; player++) {
        struct move move = peer->moves[tick][player];
        int *gold = &peer->books.gold[player];
        *gold += tick % 4 == 0;
        if (move.kind == MARCH)
            must(throng_move(peer->world, peer->armies[player], ARMY,
                             (throng_vec2){(float)move.x, (float)move.y}));
        if (move.kind == BUILD && *gold >= WALL_PRICE) {
            must(throng_build(peer->world, (throng_rect){move.x, move.y, 2, 6}, NULL));
            *gold -= WALL_PRICE;
        }
    }
    must(throng_step(peer->world));
}

// A point that rolling back has dropped already is merely stale, so dropping is not checked.
static void keep_moment(struct peer *peer, int tick) {
    struct moment *moment = &peer->moments[tick % KEPT];
    throng_restore_point old = moment->point;
    must(throng_keep_restore_point(peer->world, &moment->point));
    throng_drop_restore_point(peer->world, old);
    moment->books = peer->books;
}

static void play_and_keep(struct peer *peer, int tick) {
    play_tick(peer, tick);
    keep_moment(peer, tick + 1);
}

// Takes in the other player's moves that arrive now. Gives the first tick that was guessed wrong, or `now`.
static int receive(struct peer *peer, int other, int now) {
    int first_wrong = now;
    for (int tick = now - 1; tick >= now - LONGEST_DELAY && tick >= 0; tick--)
        if (tick < LAST_TICK && arrival_of(tick, other) == now && move_of(tick, other).kind != NOTHING) {
            peer->moves[tick][other] = move_of(tick, other);
            first_wrong = tick;
        }
    return first_wrong;
}

static void correct(struct peer *peer, int first_wrong, int end) {
    const struct moment *moment = &peer->moments[first_wrong % KEPT];
    must(throng_roll_back(peer->world, moment->point));
    peer->books = moment->books;
    for (int tick = first_wrong; tick < end; tick++, peer->ticks_replayed++)
        play_and_keep(peer, tick);
}

// It goes on listening after the last tick, until all moves have come.
static void play_ahead(struct peer *peer, int me) {
    keep_moment(peer, 0);
    for (int now = 0; now < LAST_TICK + LONGEST_DELAY; now++) {
        int first_wrong = receive(peer, 1 - me, now);
        if (first_wrong < now)
            correct(peer, first_wrong, now < LAST_TICK ? now : LAST_TICK);
        if (now < LAST_TICK) {
            peer->moves[now][me] = move_of(now, me);
            play_and_keep(peer, now);
        }
    }
}

static void play_knowing_all(struct peer *peer) {
    for (int tick = 0; tick < LAST_TICK; tick++) {
        for (int player = 0; player < PLAYERS; player++)
            peer->moves[tick][player] = move_of(tick, player);
        play_tick(peer, tick);
    }
}

int main(void) {
    static struct peer patient, peers[PLAYERS];
    open_world(&patient);
    play_knowing_all(&patient);
    for (int me = 0; me < PLAYERS; me++) {
        struct peer *peer = &peers[me];
        open_world(peer);
        play_ahead(peer, me);
        printf("player %d played %d ticks again, and ends with %d walls and hash %016llx\n", me,
               peer->ticks_replayed, throng_get_world_info(peer->world).building_count,
               (unsigned long long)throng_hash(peer->world));
        require(peer->ticks_replayed > 0, "no guess was wrong");
        require(throng_hash(peer->world) == throng_hash(patient.world) &&
                    peer->books.gold[me] == patient.books.gold[me],
                "the games have parted");
        throng_destroy_world(peer->world);
    }
    throng_destroy_world(patient.world);
    return 0;
}
