// Prints a replay or save that no honest run would write, with checksums that hold.
// Usage: forge FILE CHANGE NUMBER, where CHANGE is one of:
//   rules     claim that rules version
//   format    claim that format version
//   drop      leave out the commands of that tick, as if a machine had gone astray there
//   snapshot  print only the world's snapshot at that many ticks from the start
#include "base/hash.h"
#include "engine/game/game.h"

#include <stdio.h>

struct change {
    const char *name;
    int64_t number;
};

static bool is(struct change change, const char *name) {
    return strcmp(change.name, name) == 0;
}

static void begin(struct block_writer *writer, struct file_header header, struct change change) {
    blocks_begin(writer, header.kind);
    writer->bytes.size = MAGIC_SIZE;
    put_u32(&writer->bytes, is(change, "format") ? (uint32_t)change.number : header.format_version);
    put_u32(&writer->bytes, is(change, "rules") ? (uint32_t)change.number : header.rules_version);
    put_u32(&writer->bytes, header.kind);
    writer->checksum = hash_bytes(0, writer->bytes.data, writer->bytes.size);
    put_u64(&writer->bytes, writer->checksum);
}

static void drop_commands(struct buffer *content, int64_t *tick, int64_t dropped_tick) {
    struct cursor tape = {.data = content->data, .size = content->size};
    content->size = 0;
    size_t start = 0;
    for (struct tape_entry entry; tape_next(&tape, &entry); start = tape.at) {
        if (entry.kind == TAPE_STEP || *tick != dropped_tick) {
            memmove(content->data + content->size, tape.data + start, tape.at - start);
            content->size += tape.at - start;
        }
        *tick += entry.kind == TAPE_STEP;
    }
}

static struct buffer rewrite(struct bytes file, struct change change, struct input_error *error) {
    struct block_reader reader;
    struct file_header header;
    struct block_writer writer = {0};
    if (!blocks_open(&reader, &header, "the file", file.data, file.size, error))
        return writer.bytes;
    begin(&writer, header, change);
    int64_t tick = 0;
    for (struct block block; blocks_next(&reader, &block) == BLOCK_WHOLE;) {
        struct buffer content = {0};
        block_unpack(&block, &content);
        if (block.kind == BLOCK_TAPE && is(change, "drop"))
            drop_commands(&content, &tick, change.number);
        blocks_add(&writer, (enum block_kind)block.kind, (int64_t)block.tick, content.data, content.size);
        free(content.data);
    }
    return writer.bytes;
}

static struct buffer snapshot_of(struct bytes file, int64_t ticks, struct input_error *error) {
    struct buffer snapshot = {0};
    struct game_options options = {.host = throng_default_host()};
    struct game *game = game_parse("the file", file.data, file.size, &options, error);
    if (game && game_seek(game, game_info(game).tick + ticks, error)) {
        size_t size = 0;
        throng_snapshot(game_world(game), NULL, 0, &size);
        throng_snapshot(game_world(game), buffer_extend(&snapshot, size), size, &size);
    }
    game_close(game);
    return snapshot;
}

int main(int argc, char **argv) {
    struct input_error error = {0};
    struct bytes file;
    if (argc != 4 || !read_file(argv[1], MAX_INPUT_BYTES, &file, &error))
        return EXIT_FAILURE;
    struct change change = {argv[2], strtol(argv[3], NULL, 10)};
    struct buffer forged =
        is(change, "snapshot") ? snapshot_of(file, change.number, &error) : rewrite(file, change, &error);
    bool written = !input_failed(&error) && fwrite(forged.data, 1, forged.size, stdout) == forged.size;
    fputs(error.message, stderr);
    free(forged.data);
    free(file.data);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
