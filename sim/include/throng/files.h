// libthrong-files: the maps, saves and replays of the throng program, for a game. It is a library of its
// own, so that libthrong needs no files and no other library. <throng/throng.h> leaves this header out.
//
// Calls on different maps, recorders and worlds may run on different threads. Memory comes from malloc.
// The path "-" is standard input or output.
#ifndef THRONG_FILES_H
#define THRONG_FILES_H

#include <throng/base.h>
#include <throng/commands.h>
#include <throng/world.h>

/// How a call went.
typedef enum throng_file_result {
    THRONG_FILE_OK,           ///< Done.
    THRONG_FILE_MISUSE,       ///< An argument is null or out of its range, or calls came in the wrong order.
    THRONG_FILE_INACCESSIBLE, ///< The file cannot be opened, read or written, or is too large.
    THRONG_FILE_UNUSABLE,     ///< It is damaged, of another kind, or needs a choice that was not made.
    THRONG_FILE_OUT_OF_MEMORY ///< Memory ran out. Some of what the call had taken may be lost.
} throng_file_result;

/// Why a call failed. Each call that takes one fills it in, and takes null too.
typedef struct throng_file_error {
    char message[1024];   ///< One line that names the file, the place in it and the cause; else empty.
    uint32_t reserved[8]; ///< Zero.
} throng_file_error;

/// How to read an editor's level. Each is the program's option of that name, by which messages call it.
/// What is left null or empty, the reader chooses; if it cannot, its message lists the choices.
typedef struct throng_map_options {
    const char *level;              ///< `--level`: the level of an LDtk project.
    const char *const *layers;      ///< `--layer`: the layers that hold the walls.
    const char *const *layer_costs; ///< `--layer-cost`: each "LAYER=COST" or "LAYER:TILES=COST".
    int32_t layer_count;            ///< 0 to 256.
    int32_t layer_cost_count;       ///< 0 to 256.
    const char *wall_tiles;         ///< `--wall-tiles`: the tiles that are walls, such as "2,5-9" or "any".
    const char *checkpoints;        ///< `--checkpoints`: the layer or the objects that give them.
    const char *const *layer_surfaces; ///< `--layer-surface`: each "LAYER=NAME" or "LAYER:TILES=NAME".
    int32_t layer_surface_count;       ///< 0 to 256.
    uint32_t reserved[13];             ///< Zero.
} throng_map_options;

/// An object or entity of a level.
typedef struct throng_place {
    const char *name;     ///< UTF-8. Several places may share one.
    throng_area area;     ///< The ground that it covers.
    uint64_t reserved[3]; ///< Zero.
} throng_place;

/// A map that was read. It owns all that it points to.
typedef struct throng_map {
    int32_t width;                    ///< Cells, for throng_world_def.
    int32_t height;                   ///< Cells, for throng_world_def.
    const uint8_t *costs;             ///< A cost byte for each cell, row by row, for throng_world_def.
    const throng_place *places;       ///< The level's objects and entities.
    const throng_vec2 *checkpoints;   ///< In the order in which they are to be passed.
    const char *const *warnings;      ///< A line for each thing that the reader passed over.
    int32_t place_count;              ///< At least 0.
    int32_t checkpoint_count;         ///< At least 0.
    int32_t warning_count;            ///< At least 0.
    int32_t surface_count;            ///< From 1 to THRONG_MAX_SURFACES.
    uint32_t reserved[6];             ///< Zero.
    const uint8_t *surfaces;          ///< For throng_world_def, as `costs` is. Null if all is plain ground.
    const char *const *surface_names; ///< UTF-8, by number. The first is "ground".
    void *reserved_pointers[6];       ///< Null.
} throng_map;

/// Options that leave every choice to the reader. Null options do the same.
THRONG_API throng_map_options throng_default_map_options(void);

/// Reads a level from Tiled, LDtk or Ogmo 3, a Moving AI map or a PNG, told apart by content. On an error
/// `*map` is null.
THRONG_API throng_file_result throng_load_map(const char *path, const throng_map_options *options,
                                              throng_map **map, throng_file_error *error);

/// The same from memory. `name` is for messages, and files that the level links to are sought beside it.
THRONG_API throng_file_result throng_parse_map(const char *name, const void *bytes, size_t size,
                                               const throng_map_options *options, throng_map **map,
                                               throng_file_error *error);

/// Frees a map. Null is allowed.
THRONG_API void throng_destroy_map(throng_map *map);

/// Writes a save, with a `description` in UTF-8, which may be null. It is a query of the world. After an
/// error an older file is as it was.
THRONG_API throng_file_result throng_save_world(const throng_world *world, const char *path,
                                                const char *description, throng_file_error *error);

/// Makes a world from a save, or from a file of throng_snapshot's bytes. Of a save that the program wrote it
/// leaves out health and the commands to come. A null `host` is the default one. On an error `*world` is
/// null.
THRONG_API throng_file_result throng_load_world(const char *path, const throng_host *host,
                                                throng_world **world, throng_file_error *error);

/// Writes a replay as a world is played. Its calls need the world to themselves.
typedef struct throng_recorder throng_recorder;

/// How to record.
typedef struct throng_recorder_def {
    const char *description; ///< UTF-8, copied. May be null.
    throng_command_observer
        *observer;          ///< The game's own, or null: the recorder takes the world's, and calls this.
    void *observer_context; ///< Handed to `observer`.
    int32_t keyframe_every; ///< Ticks between the states that seeking jumps to, from 1. Default 600.
    uint32_t reserved[11];  ///< Zero.
} throng_recorder_def;

/// No description or observer, and the default keyframes. A null definition is the same.
THRONG_API throng_recorder_def throng_default_recorder_def(void);

/// Starts a replay at the world's present state, and from then on observes its commands. The file grows as
/// the game goes, so a crash loses at most 32 ticks. Finish it before the world is restored, rolled back,
/// destroyed or given another observer or recorder. On an error `*recorder` is null.
THRONG_API throng_file_result throng_start_recording(throng_world *world, const char *path,
                                                     const throng_recorder_def *def,
                                                     throng_recorder **recorder, throng_file_error *error);

/// Call it after each throng_step, before any command. After an error the replay ends where it was last
/// written, as one that was cut, and each later call gives the same error. The world is not affected.
THRONG_API throng_file_result throng_record_step(throng_recorder *recorder, throng_file_error *error);

/// Ends the replay, leaves the world with the definition's observer, and frees the recorder, even on an
/// error. Gives the first error of the whole recording. Null is allowed.
THRONG_API throng_file_result throng_finish_recording(throng_recorder *recorder, throng_file_error *error);

#endif
