// The numbers that decide what the tables share, keep and forget.
#ifndef THRONG_TABLES_TUNING_H
#define THRONG_TABLES_TUNING_H

// A unit this many times smaller than a destination's radius would leave its slots too loose.
static const float RADIUS_SPREAD = 1.12f;

// Gatherings are listed by squares of so many cells: about an army's width. The pattern of squares repeats
// after so many each way, which keeps the list small on any map.
static const float SITE_SQUARE_SIDE = 16.0f;
enum {
    SITE_SQUARES = 64
};

// Cells that a short cut must be able to save to be worth a search.
static const float LEAST_GAIN = 0.25f;

// Seconds in which the direction map forgets about two thirds of what it knew.
static const float TRAFFIC_MEMORY_SECONDS = 3.0f;

// A density too low to matter, which is forgotten outright.
static const float FAINTEST_TRAFFIC = 1e-4f;

// Cells beyond its radius within which a standing body bars a cell's centre, closing the gaps in a line.
static const float BARRING_MARGIN = 0.3f;

// Seconds that a gap must stay open to be trusted, and shut for its blinking to be forgotten.
static const float BLINK_OPEN_SECONDS = 15.0f, BLINK_SHUT_SECONDS = 30.0f;

enum {
    LARGEST_BLINKER = 1024 // cells; anything larger is no gate
};

// Seconds for which a group keeps to its links and decks before an edit has it think again.
static const float WAY_KEPT_SECONDS = 1.0f;

#endif
