#include "tables/teams.h"

#include "base/hash.h"

static void find_sides(struct teams *teams) {
    uint64_t placed = 0;
    teams->any_allied = false;
    for (int first = 0; first < THRONG_MAX_TEAMS; first++)
        for (uint64_t open = (uint64_t)1 << first & ~placed; open != 0; open &= ~placed) {
            int team = lowest_bit(open);
            teams->side[team] = (uint8_t)first;
            teams->any_allied |= team != first;
            placed |= (uint64_t)1 << team;
            open |= teams->allies[team];
        }
}

void teams_reset(struct teams *teams) {
    for (int team = 0; team < THRONG_MAX_TEAMS; team++)
        teams->allies[team] = (uint64_t)1 << team;
    find_sides(teams);
}

static void set_bit(uint64_t *bits, int bit, bool value) {
    *bits = (*bits & ~((uint64_t)1 << bit)) | (uint64_t)value << bit;
}

void teams_set_allied(struct teams *teams, int team, int other, bool allied) {
    set_bit(&teams->allies[team], other, allied);
    set_bit(&teams->allies[other], team, allied);
    find_sides(teams);
}

uint64_t teams_digest(const struct teams *teams) {
    return hash_bytes(0, teams->allies, sizeof teams->allies);
}

void teams_archive(struct teams *teams, struct archive *archive) {
    archive_bytes(archive, teams->allies, sizeof teams->allies);
    if (!archive->reading)
        return;
    for (int team = 0; team < THRONG_MAX_TEAMS; team++)
        for (int other = 0; other <= team; other++)
            archive_require(archive, (teams->allies[team] >> other & 1) ==
                                         (team == other || teams->allies[other] >> team & 1));
    find_sides(teams);
}
