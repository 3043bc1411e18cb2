// A level's own file, and those that it refers to: tilesets, templates and levels saved apart. Each is read
// once, as JSON or as Tiled's XML, and lasts as long as the level.
#ifndef THRONG_ENGINE_MAPS_LEVEL_FILES_H
#define THRONG_ENGINE_MAPS_LEVEL_FILES_H

#include "engine/maps/formats.h"

struct level_file {
    char *path, *real_path;
    struct document document; // with no root if the file could not be read
    struct input_error fault; // why not
    bool is_in_use;           // it is still being read, so to refer to it closes a ring
    const char *kind;
    const void *content; // what its reader made of it
};

struct level_files {
    const struct map_source *source;
    LIST(struct level_file *) all;
    size_t bytes;
    int warnings;
};

// Gives the root of the source's own file, which is not present after a failure.
struct field level_files_begin(struct level_files *files, const struct map_source *source);
void level_files_free(struct level_files *files);

// The file that `reference` names, relative to the one that holds it. `kind` is such as "tileset". Null
// after a complaint of a ring or a limit; what to do about a file that cannot be read is left to the caller.
struct level_file *level_files_open(struct level_files *files, struct field reference, const char *kind);

// Tells the user of something that was passed over, with its place. Only the first few are told.
void level_warn(struct level_files *files, struct field field, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
