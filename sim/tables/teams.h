// Who is allied with whom. Allies do not fight. Teams that a chain of alliances joins are one side, and it is
// sides that make way for each other and share routes.
#ifndef THRONG_TABLES_TEAMS_H
#define THRONG_TABLES_TEAMS_H

#include "base/archive.h"

// All zero is not ready: call teams_reset.
struct teams {
    uint64_t allies[THRONG_MAX_TEAMS]; // a bit for each, the team itself included
    uint8_t side[THRONG_MAX_TEAMS];    // derived: the lowest team of its side
    bool any_allied;                   // derived
};

void teams_reset(struct teams *teams);
void teams_set_allied(struct teams *teams, int team, int other, bool allied);
uint64_t teams_digest(const struct teams *teams);
void teams_archive(struct teams *teams, struct archive *archive);

static inline uint64_t enemies_of(const struct teams *teams, int team) {
    return ~teams->allies[team];
}

#endif
