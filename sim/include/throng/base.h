// Values, ids, limits and results that the whole API shares.
#ifndef THRONG_BASE_H
#define THRONG_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Marks a function that the library exports.
#if defined(_WIN32) && defined(THRONG_BUILDING_DLL)
#define THRONG_EXPORT __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define THRONG_EXPORT __attribute__((visibility("default")))
#else
#define THRONG_EXPORT
#endif

/// Declares an exported function with C linkage.
#ifdef __cplusplus
#define THRONG_API extern "C" THRONG_EXPORT
#else
#define THRONG_API THRONG_EXPORT
#endif

#define THRONG_VERSION "2.0.0" ///< The release that these headers belong to.

#define THRONG_MAX_MAP_SIDE 4096     ///< Cells along either side of a map.
#define THRONG_MAX_UNITS 4000000     ///< Live units in one world.
#define THRONG_MAX_BUILDINGS 1000000 ///< Standing buildings in one world.
#define THRONG_MAX_TICK_RATE 1000    ///< Steps for each second.
#define THRONG_MAX_THREADS 256       ///< OpenMP threads for one world.
#define THRONG_MAX_TEAMS 64          ///< Teams are numbered from 0 to one less than this.
#define THRONG_MAX_SURFACES 32       ///< Surfaces are numbered so too. 0 is plain ground.
#define THRONG_MAX_CLASSES 32        ///< And movement classes.
#define THRONG_MAX_LEVELS 8          ///< And levels. 0 is the map, and the rest are decks.
#define THRONG_MAX_LINKS 4096        ///< Links in one world.
#define THRONG_MAX_DECKS 1024        ///< Decks in one world.
#define THRONG_MAX_CORNERS 255       ///< Of a building's polygon.
#define THRONG_MAX_POINTS 1024       ///< Checkpoints, goal areas, lane points or routes in a command.
#define THRONG_MIN_RADIUS 0.1f       ///< The smallest unit, in cells.
#define THRONG_MAX_RADIUS 8.0f       ///< The largest unit, in cells.
#define THRONG_MIN_RANGE 0.05f       ///< The shortest range of a fighter, in cells: as good as touching.
#define THRONG_MAX_SIGHT 128.0f      ///< The longest range or sight of a fighter, in cells.
#define THRONG_MAX_SPEED 1000.0f     ///< Cells a second, for speeds, velocities and impulses.
#define THRONG_MAX_COORDINATE 1.0e6f ///< A goal may lie off the map, but no further out than this.
#define THRONG_BLOCKED 255           ///< The cost byte of a wall. Cost c below it counts 1 + c / 8.

/// A map with its units and their orders.
typedef struct throng_world throng_world;

/// A point in cells, or a vector.
typedef struct throng_vec2 {
    float x; ///< To the right.
    float y; ///< Downwards.
} throng_vec2;

/// A rectangle of whole cells.
typedef struct throng_rect {
    int32_t x;      ///< The left column.
    int32_t y;      ///< The top row.
    int32_t width;  ///< Cells, at least 1.
    int32_t height; ///< Cells, at least 1.
} throng_rect;

/// A rectangle that need not follow the cells.
typedef struct throng_area {
    float x;      ///< The left edge, in cells.
    float y;      ///< The top edge, in cells.
    float width;  ///< Cells, at least 0.
    float height; ///< Cells, at least 0.
} throng_area;

/// Names a unit. All zero is no unit. An id outlives its unit harmlessly, and a restore keeps it.
typedef struct throng_unit_id {
    uint32_t index;      ///< Below the most units that were ever alive at once: fit to index an array.
    uint32_t generation; ///< Tells apart the units that have had this index. From 1.
} throng_unit_id;

/// Names a building, in the way that throng_unit_id names a unit.
typedef struct throng_building_id {
    uint32_t index;      ///< Below the most buildings that ever stood at once.
    uint32_t generation; ///< Tells apart the buildings that have had this index. From 1.
} throng_building_id;

/// Names a link, in the same way.
typedef struct throng_link_id {
    uint32_t index;      ///< Below THRONG_MAX_LINKS.
    uint32_t generation; ///< Tells apart the links that have had this index. From 1.
} throng_link_id;

/// Names a deck, in the same way.
typedef struct throng_deck_id {
    uint32_t index;      ///< Below THRONG_MAX_DECKS.
    uint32_t generation; ///< Tells apart the decks that have had this index. From 1.
} throng_deck_id;

/// Who walks a route, and between which levels. All zero is a unit of the default kind, on the map.
typedef struct throng_walker {
    uint8_t movement_class; ///< One that has been set.
    uint8_t team;           ///< Which says what gates are open to it.
    uint8_t from_level;     ///< Of the start.
    uint8_t to_level;       ///< Of the goal.
} throng_walker;

/// Names an order. Zero is no order.
typedef struct throng_order_id {
    uint32_t number; ///< Orders count up from 1.
} throng_order_id;

/// How a call went. After any error the world is still valid.
typedef enum throng_result {
    THRONG_OK,               ///< Done.
    THRONG_INVALID_ARGUMENT, ///< A value is null, not finite or out of its range.
    THRONG_STALE_ID,         ///< The unit, building, link, deck or restore point is gone, or never was.
    THRONG_OUT_OF_MEMORY,    ///< The allocator returned null.
    THRONG_OVER_LIMIT,       ///< One of the THRONG_MAX_* limits, or a planner's own, would be passed.
    THRONG_NO_ROOM,          ///< The units do not fit, or cannot stand, where they were to be.
    THRONG_WOULD_CUT_OFF,    ///< The building would close a route that must stay open.
    THRONG_BUFFER_TOO_SMALL, ///< The output does not fit; the size that it needs was reported.
    THRONG_CORRUPT_DATA,     ///< The bytes are cut short, damaged or not Throng's.
    THRONG_NEWER_FORMAT,     ///< A later release wrote the bytes.
    THRONG_UNSUPPORTED,      ///< This CPU or build lacks what was asked for.
    THRONG_UNIT_IN_WAY,      ///< A walker stands where the building would.
    THRONG_BUILDING_IN_WAY   ///< Another building does.
} throng_result;

/// A sentence that says what a result means and what to do about it. Never null.
THRONG_API const char *throng_result_message(throng_result result);

/// The release of the library that is linked, in the form of THRONG_VERSION.
THRONG_API const char *throng_version(void);

#endif
