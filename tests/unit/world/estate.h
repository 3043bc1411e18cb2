// A world with random surfaces, classes, gates, links and decks, beside a plain model of it: arrays and lists
// that are searched cell by cell, and share nothing with the library.
#ifndef THRONG_TESTS_ESTATE_H
#define THRONG_TESTS_ESTATE_H

#include "support/check.h"

#include <throng/throng.h>

enum {
    ESTATE_WIDTH = 56,
    ESTATE_HEIGHT = 40,
    ESTATE_LEVELS = 4,
    ESTATE_KINDS = 3, // surfaces, classes and teams
    ESTATE_ITEMS = 12 // the most buildings, links and decks
};

static const float ESTATE_SPEED = 6.0f;

struct spot {
    int x, y, level;
};

// Buildings, links and decks are by their indices, and have no generation while they are not there.
struct estate {
    throng_world *world;
    uint64_t seed;
    bool costly;
    uint8_t costs[ESTATE_HEIGHT][ESTATE_WIDTH], surfaces[ESTATE_HEIGHT][ESTATE_WIDTH];
    throng_class_def classes[ESTATE_KINDS];
    throng_building_id building_ids[ESTATE_ITEMS];
    throng_building_def buildings[ESTATE_ITEMS];
    throng_link_id link_ids[ESTATE_ITEMS];
    throng_link_def links[ESTATE_ITEMS];
    throng_deck_id deck_ids[ESTATE_ITEMS];
    throng_deck_def decks[ESTATE_ITEMS];
};

void estate_open(struct estate *estate, uint64_t seed);
void estate_edit(struct estate *estate);

// Runs the validators first.
void estate_close(struct estate *estate);

// Of a cell, or THRONG_BLOCKED.
int estate_cost(const struct estate *estate, throng_walker walker, struct spot spot);

// Where a step to the cell beside leads, up or down if it is over an end. False at a wall.
bool estate_step(const struct estate *estate, throng_walker walker, struct spot *spot, int across, int down);

// Free for the walker, and often on a deck. False if none was found.
bool estate_pick(struct estate *estate, throng_walker walker, struct spot *spot);

struct distances {
    float at[ESTATE_LEVELS][ESTATE_HEIGHT][ESTATE_WIDTH]; // infinite where there is no way
};

// Dijkstra's search, by steps to eight neighbours and by links.
void estate_measure(const struct estate *estate, throng_walker walker, struct spot from,
                    struct distances *distances);

static inline throng_vec2 spot_centre(struct spot spot) {
    return vec((float)spot.x + 0.5f, (float)spot.y + 0.5f);
}

#endif
