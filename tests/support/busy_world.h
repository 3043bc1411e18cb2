// A world in which everything happens: every command and order, mixed sizes and teams, buildings, links and
// decks. Its commands follow from the seed, the tick and the state alone, so a restored world gets the same
// ones.
#ifndef THRONG_TESTS_BUSY_WORLD_H
#define THRONG_TESTS_BUSY_WORLD_H

#include <throng/throng.h>

enum {
    BUSY_SIDE = 96,
    BUSY_MOST_UNITS = 4096
};

// An empty map with walls, a river and a swamp. The first busy_commands fills it.
throng_result busy_create(const throng_host *host, uint64_t seed, throng_world **world);

// Applies this tick's commands, keeping about `population` units alive. Refusals are part of the game:
// only THRONG_OUT_OF_MEMORY is reported.
throng_result busy_commands(throng_world *world, int population);

// Asks every kind of query, and returns a digest of the answers.
uint64_t busy_queries(const throng_world *world, uint64_t seed);

#endif
