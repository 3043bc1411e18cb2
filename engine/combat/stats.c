#include "engine/combat/stats.h"

#include <string.h>
#include <throng/base.h>

static void put_float(struct buffer *buffer, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_u32(buffer, bits);
}

static float take_amount(struct cursor *cursor, float most) {
    uint32_t bits = take_u32(cursor);
    float value;
    memcpy(&value, &bits, sizeof value);
    return cursor_require(cursor, value >= 0.0f && value <= most) ? value : 0.0f;
}

void stats_put(struct buffer *buffer, struct combat_stats stats) {
    put_float(buffer, stats.health);
    put_float(buffer, stats.damage);
    put_float(buffer, stats.cooldown);
    put_u8(buffer, stats.has_team ? (uint8_t)(stats.team + 1) : 0);
}

struct combat_stats stats_take(struct cursor *cursor) {
    struct combat_stats stats = {0};
    stats.health = take_amount(cursor, (float)MAX_HEALTH);
    stats.damage = take_amount(cursor, (float)MAX_HEALTH);
    stats.cooldown = take_amount(cursor, (float)MAX_COOLDOWN);
    cursor_require(cursor, stats.health == 0.0f || stats.health >= MIN_HEALTH);
    int team = take_u8(cursor) - 1;
    stats.has_team = cursor_require(cursor, team < THRONG_MAX_TEAMS) && team >= 0;
    stats.team = stats.has_team ? (uint8_t)team : 0;
    return stats;
}
