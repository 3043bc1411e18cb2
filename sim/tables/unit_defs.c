#include "tables/unit_defs.h"

#include "base/maths.h"

#include <float.h>

// The ranges that the public header states.
static const float MIN_MASS = 0.001f, MAX_MASS = 1.0e6f;
static const float MAX_ACCELERATION = 1.0e6f;
static const float MAX_TURN_RATE = 1000.0f;

throng_unit_def throng_default_unit_def(void) {
    return (throng_unit_def){.radius = 0.5f, .speed = 4.0f, .mass = 1.0f};
}

static const char *weapon_problem(const throng_unit_def *def) {
    if (def->range != 0.0f && !in_range(def->range, THRONG_MIN_RANGE, THRONG_MAX_SIGHT))
        return "range must be from 0.05 to 128 cells, or 0 for a unit that does not fight";
    if (def->min_range != 0.0f && !in_range(def->min_range, 0.0f, def->range - THRONG_MIN_RANGE))
        return "min_range must be 0, or at least 0.05 cells less than range";
    if (!in_range(def->sight, 0.0f, THRONG_MAX_SIGHT))
        return "sight must be from 0 to 128 cells";
    return def->hits <= THRONG_HITS_FLYERS ? NULL : "hits must be a throng_hits";
}

static const char *flocking_problem(const throng_flocking *flocking) {
    if (max_int(flocking->separation, max_int(flocking->alignment, flocking->cohesion)) > THRONG_WEIGHT(10))
        return "each weight of flocking must be 0, or a THRONG_WEIGHT from 0 to 10";
    return reserved_problem(flocking);
}

const char *unit_def_problem(const throng_unit_def *def) {
    if (!in_range(def->radius, THRONG_MIN_RADIUS, THRONG_MAX_RADIUS))
        return "radius must be from 0.1 to 8 cells";
    if (!in_range(def->speed, 0.0f, THRONG_MAX_SPEED))
        return "speed must be from 0 to 1000 cells a second";
    if (!in_range(def->mass, MIN_MASS, MAX_MASS))
        return "mass must be from 0.001 to 1,000,000";
    if (!in_range(def->acceleration, 0.0f, MAX_ACCELERATION))
        return "acceleration must be from 0 to 1,000,000 cells a second squared";
    if (!in_range(def->turn_rate, 0.0f, MAX_TURN_RATE))
        return "turn_rate must be from 0 to 1000 radians a second";
    if (def->team < 0 || def->team >= THRONG_MAX_TEAMS)
        return "team must be from 0 to 63";
    if (def->movement_class >= THRONG_MAX_CLASSES)
        return "movement_class must be from 0 to 31";
    const char *problem = weapon_problem(def);
    return problem ? problem : flocking_problem(&def->flocking);
}

void unit_def_archive(struct archive *archive, throng_unit_def *def) {
    float *numbers[] = {&def->radius, &def->speed, &def->mass, &def->acceleration, &def->turn_rate};
    for (int i = 0; i < COUNT_OF(numbers); i++)
        archive_float(archive, numbers[i], 0.0f, FLT_MAX);
    archive_int(archive, &def->team, 0, THRONG_MAX_TEAMS - 1);
    archive_bool(archive, &def->flying);
    if (archive->format >= 2) {
        archive_float(archive, &def->range, 0.0f, FLT_MAX);
        archive_float(archive, &def->min_range, 0.0f, FLT_MAX);
        archive_float(archive, &def->sight, 0.0f, FLT_MAX);
        archive_bytes(archive, &def->hits, 1);
        archive_bool(archive, &def->needs_sight);
        archive_bool(archive, &def->ghost);
        archive_bytes(archive, &def->movement_class, 1);
        archive_bytes(archive, &def->flocking.separation, 1);
        archive_bytes(archive, &def->flocking.alignment, 1);
        archive_bytes(archive, &def->flocking.cohesion, 1);
    }
    if (archive->reading && !archive_require(archive, !unit_def_problem(def)))
        *def = throng_default_unit_def();
}
