#include "engine/replay/snapshots.h"

#include "engine/input/text.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static const uint8_t MARK[] = {'T', 'H', 'R', 'S'};

bool snapshot_recognise(const void *data, size_t size) {
    return size >= sizeof MARK && memcmp(data, MARK, sizeof MARK) == 0;
}

struct file_header snapshot_header(const void *data, size_t size) {
    struct cursor cursor = {.data = data, .size = size};
    struct file_header header = {.kind = FILE_SAVE};
    take_bytes(&cursor, sizeof MARK);
    header.format_version = take_u32(&cursor);
    header.rules_version = take_u32(&cursor);
    return header;
}

// Only a regular file can be looked into first.
size_t size_limit_of(const char *path) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!file)
        return MAX_INPUT_BYTES;
    uint8_t start[MAGIC_SIZE];
    size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    return blocks_recognise(start, size) || snapshot_recognise(start, size) ? MAX_RECORDING_BYTES
                                                                            : MAX_INPUT_BYTES;
}
