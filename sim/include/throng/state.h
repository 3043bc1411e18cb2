// The state as bytes and hashes, for saves, replays, rollback and lockstep. The bytes are the same
// on every machine, and every later release reads them.
#ifndef THRONG_STATE_H
#define THRONG_STATE_H

#include <throng/base.h>
#include <throng/commands.h>
#include <throng/world.h>

/// The version of the rules of movement. Two builds give the same hashes if they agree on it.
THRONG_API uint32_t throng_rules_version(void);

/// The parts of the state that are hashed apart, to tell where two worlds parted.
typedef enum throng_part {
    THRONG_PART_WORLD,       ///< The tick, the seed and the settings.
    THRONG_PART_TERRAIN,     ///< Costs, surfaces, classes, buildings, links and decks.
    THRONG_PART_UNITS,       ///< Bodies, positions and velocities.
    THRONG_PART_ORDERS,      ///< Orders and arrival places.
    THRONG_PART_ROUTES,      ///< Fields, paths and planning in progress.
    THRONG_PART_COUNT,       ///< How many parts this release has.
    THRONG_PART_CAPACITY = 8 ///< The most that any release will have.
} throng_part;

/// The hash of a world.
typedef struct throng_hashes {
    uint64_t whole;                       ///< Of all the parts.
    uint64_t parts[THRONG_PART_CAPACITY]; ///< By throng_part; zero beyond the last.
} throng_hashes;

/// Hashes a world, whole and by part. Cheap enough for every tick.
THRONG_API throng_hashes throng_hash_parts(const throng_world *world);

/// The `whole` of throng_hash_parts.
THRONG_API uint64_t throng_hash(const throng_world *world);

/// A part's name in lower case, or null if there is no such part.
THRONG_API const char *throng_part_name(throng_part part);

/// Writes the whole state, and sets `*size` to the bytes that it takes. If that is more than
/// `capacity`, gives THRONG_BUFFER_TOO_SMALL: so a null buffer asks for the size.
THRONG_API throng_result throng_snapshot(const throng_world *world, void *buffer, size_t capacity,
                                         size_t *size);

/// Replaces a world's state with a snapshot of any world. On an error the world is as it was. The
/// bytes are checked, so they may come from the network. It drops all restore points.
THRONG_API throng_result throng_restore(throng_world *world, const void *bytes, size_t size);

/// Makes a world from a snapshot. A null `host` is the default one. On an error `*world` is null.
THRONG_API throng_result throng_create_world_from_snapshot(const throng_host *host, const void *bytes,
                                                           size_t size, throng_world **world);

/// Names a restore point: a state that a world keeps in memory, to roll back to. Zero is none.
typedef struct throng_restore_point {
    uint32_t number; ///< Means nothing to another world, and differs from run to run.
} throng_restore_point;

/// Keeps the state as it is now. The cost follows the units and what has changed since the last point, and
/// not the size of the map, so a game may keep one on every tick. On an error `*point` is zero.
THRONG_API throng_result throng_keep_restore_point(throng_world *world, throng_restore_point *point);

/// Returns the world to a point, which stays kept, and drops those that were kept after it. THRONG_STALE_ID
/// for one that has been dropped, or is another world's. On an error the world and its points are as they
/// were.
THRONG_API throng_result throng_roll_back(throng_world *world, throng_restore_point point);

/// Drops a point, and leaves the others. THRONG_STALE_ID for one that has been dropped. Dropping the last
/// frees what they shared, so keep the next one first.
THRONG_API throng_result throng_drop_restore_point(throng_world *world, throng_restore_point point);

/// Writes a command, with all that it points to. Sizes work as in throng_snapshot.
THRONG_API throng_result throng_encode_command(const throng_command *command, void *buffer, size_t capacity,
                                               size_t *size);

/// Reads and checks the command that `size` bytes hold. Its arrays go into `storage`, which has at
/// least `size` bytes, is aligned as by malloc, and lives as long as the command is used.
THRONG_API throng_result throng_decode_command(const void *bytes, size_t size, throng_command *command,
                                               void *storage);

#endif
