// Files that the program writes. The first failure sticks and is reported, with its cause, on closing.
#ifndef THRONG_ENGINE_SUPPORT_OUTPUT_H
#define THRONG_ENGINE_SUPPORT_OUTPUT_H

#include "engine/input/error.h"

#include <stdio.h>

enum output_mode {
    OUTPUT_GROWING, // written in place, so that it can be read as it grows
    OUTPUT_WHOLE    // written beside the file and renamed, so that an older one survives a failure
};

struct output {
    FILE *stream;
    char *name;
    char *draft, *destination; // null when it is written in place
    int failure;               // an errno
};

// "-" is standard output. After a failure there is nothing to close.
bool output_open(struct output *output, const char *path, enum output_mode mode, struct input_error *error);
void output_write(struct output *output, const void *bytes, size_t size);

// Hands what was written to the system, where it survives the program's death.
bool output_flush(struct output *output, struct input_error *error);
bool output_close(struct output *output, struct input_error *error);

// Opens as OUTPUT_WHOLE, writes and closes.
bool output_whole(const char *path, const void *bytes, size_t size, struct input_error *error);

// Tells, before any time is spent, whether a file could be written there.
bool output_possible(const char *path, struct input_error *error);

// Whether two paths name one regular file, or would once it was written.
bool same_file(const char *a, const char *b);

#endif
