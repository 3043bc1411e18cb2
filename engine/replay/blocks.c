#include "engine/replay/blocks.h"

#include "engine/support/list.h"

#include <inttypes.h>
#include <string.h>
#include <throng/state.h>
#include <zstd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

// No text starts so, and a transfer that changes line ends breaks it.
static const uint8_t MAGIC[MAGIC_SIZE] = {0x89, 'T', 'H', 'R', 'O', 'N', 'G', '\n'};

// Positions are mostly noise, on which higher levels gain little and stall a game.
static const int COMPRESSION_LEVEL = 1;

// Content is unpacked a piece at a time, so a block takes no more memory than it really holds.
static const size_t UNPACK_STEP = 1 << 20;

static void seal(struct block_writer *writer, size_t start) {
    writer->checksum =
        XXH3_64bits_withSeed(writer->bytes.data + start, writer->bytes.size - start, writer->checksum);
    put_u64(&writer->bytes, writer->checksum);
    writer->total_size += writer->bytes.size - start;
}

void blocks_begin(struct block_writer *writer, enum file_kind kind) {
    put_bytes(&writer->bytes, MAGIC, sizeof MAGIC);
    put_u32(&writer->bytes, FORMAT_VERSION);
    put_u32(&writer->bytes, throng_rules_version());
    put_u32(&writer->bytes, kind);
    seal(writer, 0);
}

bool blocks_add(struct block_writer *writer, enum block_kind kind, int64_t tick, const void *content,
                size_t size) {
    if (size > MAX_BLOCK_BYTES)
        return false;
    size_t room = ZSTD_compressBound(size), start = writer->bytes.size;
    void *packed = allocate(room, 1);
    size_t packed_size = ZSTD_compress(packed, room, content, size, COMPRESSION_LEVEL);
    allocated(ZSTD_isError(packed_size) ? NULL : packed);
    put_u32(&writer->bytes, kind);
    put_u64(&writer->bytes, (uint64_t)tick);
    put_u32(&writer->bytes, (uint32_t)size);
    put_u32(&writer->bytes, (uint32_t)packed_size);
    put_bytes(&writer->bytes, packed, packed_size);
    free(packed);
    seal(writer, start);
    return writer->total_size <= MAX_RECORDING_BYTES;
}

bool blocks_recognise(const void *data, size_t size) {
    // PNG's mark has the same first byte.
    return size >= 2 && memcmp(data, MAGIC, size < sizeof MAGIC ? size : sizeof MAGIC) == 0;
}

static enum block_status check_seal(struct block_reader *reader, size_t start) {
    struct cursor *cursor = &reader->cursor;
    uint64_t found = XXH3_64bits_withSeed(cursor->data + start, cursor->at - start, reader->checksum);
    reader->checksum = take_u64(cursor);
    return cursor->failed ? BLOCK_CUT : found == reader->checksum ? BLOCK_WHOLE : BLOCK_DAMAGED;
}

bool blocks_open(struct block_reader *reader, struct file_header *header, const char *name, const void *data,
                 size_t size, struct input_error *error) {
    *reader = (struct block_reader){.cursor = {.data = data, .size = size}};
    take_bytes(&reader->cursor, sizeof MAGIC);
    header->format_version = take_u32(&reader->cursor);
    header->rules_version = take_u32(&reader->cursor);
    uint32_t kind = take_u32(&reader->cursor);
    enum block_status status = check_seal(reader, 0);
    if (status == BLOCK_CUT)
        return input_fail(error, name, 0, "was cut short within its header, so there is nothing to play");
    if (status == BLOCK_WHOLE && header->format_version > FORMAT_VERSION)
        return input_fail(error, name, 0,
                          "has the newer format version %" PRIu32
                          ", and this release reads up to %d; upgrade "
                          "Throng to open it",
                          header->format_version, FORMAT_VERSION);
    if (status != BLOCK_WHOLE || header->format_version == 0 || (kind != FILE_REPLAY && kind != FILE_SAVE))
        return input_fail(error, name, 0, "is damaged in its header; get another copy");
    header->kind = (enum file_kind)kind;
    return true;
}

enum block_status blocks_next(struct block_reader *reader, struct block *block) {
    struct cursor *cursor = &reader->cursor;
    size_t start = cursor->at;
    block->kind = take_u32(cursor);
    block->tick = take_u64(cursor);
    block->size = take_u32(cursor);
    block->packed_size = take_u32(cursor);
    block->packed = take_bytes(cursor, block->packed_size);
    enum block_status status = check_seal(reader, start);
    return status == BLOCK_WHOLE && block->size > MAX_BLOCK_BYTES ? BLOCK_DAMAGED : status;
}

bool block_unpack(const struct block *block, struct buffer *content) {
    ZSTD_DStream *stream = allocated(ZSTD_createDStream());
    ZSTD_inBuffer input = {block->packed, block->packed_size, 0};
    size_t unpacked = 0, status;
    bool filled;
    do {
        size_t left = block->size - unpacked, room = (left < UNPACK_STEP ? left : UNPACK_STEP) + 1;
        ZSTD_outBuffer output = {buffer_extend(content, room), room, 0};
        status = ZSTD_decompressStream(stream, &output, &input);
        content->size -= room - output.pos;
        unpacked += output.pos;
        filled = output.pos == room;
    } while (filled && status != 0 && !ZSTD_isError(status) && unpacked <= block->size);
    ZSTD_freeDStream(stream);
    return status == 0 && unpacked == block->size && input.pos == input.size;
}
