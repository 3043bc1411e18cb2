// The container that replays and saves share: a header, then compressed blocks. Each checksum is seeded
// with the one before, so a block that is changed, dropped or moved is found out. docs/formats.md has
// the layout.
#ifndef THRONG_ENGINE_REPLAY_BLOCKS_H
#define THRONG_ENGINE_REPLAY_BLOCKS_H

#include "engine/input/error.h"
#include "engine/support/buffer.h"

enum {
    FORMAT_VERSION = 2,
    MAGIC_SIZE = 8,
    MAX_BLOCK_BYTES = 1 << 30, // before compression
    MAX_RECORDING_BYTES = INT32_MAX
};

enum file_kind {
    FILE_REPLAY = 1,
    FILE_SAVE
};

// A reader passes over kinds that it does not know.
enum block_kind {
    BLOCK_ABOUT = 1,
    BLOCK_KEYFRAME,
    BLOCK_TAPE,
    BLOCK_SCRIPT,
    BLOCK_END
};

struct file_header {
    enum file_kind kind;
    uint32_t format_version, rules_version;
};

// Start from all zero. `bytes` may be written out and emptied between blocks.
struct block_writer {
    struct buffer bytes;
    uint64_t checksum, total_size;
};

void blocks_begin(struct block_writer *writer, enum file_kind kind);

// False if the block or the file would pass its limit.
bool blocks_add(struct block_writer *writer, enum block_kind kind, int64_t tick, const void *content,
                size_t size);

struct block {
    uint32_t kind;
    uint64_t tick;
    size_t size;
    const uint8_t *packed;
    size_t packed_size;
};

struct block_reader {
    struct cursor cursor;
    uint64_t checksum;
};

enum block_status {
    BLOCK_WHOLE,
    BLOCK_CUT,
    BLOCK_DAMAGED
};

bool blocks_recognise(const void *data, size_t size);

// The bytes outlive the reader and its blocks.
bool blocks_open(struct block_reader *reader, struct file_header *header, const char *name, const void *data,
                 size_t size, struct input_error *error);
enum block_status blocks_next(struct block_reader *reader, struct block *block);

// Appends a block's content. False if it does not decompress to the size that it claims.
bool block_unpack(const struct block *block, struct buffer *content);

#endif
