// Any replay or save is refused with a message, or plays, seeks and exports.
//
// Chance never passes a checksum, so unless the input is a file already, it lists what to pack into one:
// a byte for the file's kind, then for each block a byte for its kind, one for its tick, four for its size,
// and its content. A keyframe's content is only its roster: snapshot.c covers the rest.
#include "engine/run/describe_file.h"
#include "fuzz/fuzz.h"

static const int MAP_SIDE = 32;

static void put_snapshot(struct buffer *content, int tick) {
    throng_world_def def = throng_default_world_def();
    def.width = def.height = MAP_SIDE;
    def.host = fuzz_host();
    throng_world *world;
    insist(throng_create_world(&def, &world) == THRONG_OK);
    for (int i = 0; i < tick; i++)
        throng_step(world);
    size_t size = 0;
    throng_snapshot(world, NULL, 0, &size);
    insist(throng_snapshot(world, buffer_extend(content, size), size, &size) == THRONG_OK);
    throng_destroy_world(world);
}

static struct buffer pack(struct cursor plan) {
    struct block_writer writer = {0};
    blocks_begin(&writer, take_u8(&plan) == FILE_SAVE ? FILE_SAVE : FILE_REPLAY);
    while (plan.at < plan.size && !plan.failed) {
        enum block_kind kind = (enum block_kind)take_u8(&plan);
        int tick = take_u8(&plan);
        size_t size = take_u32(&plan);
        size = size < plan.size - plan.at ? size : plan.size - plan.at;
        struct buffer content = {0};
        put_bytes(&content, take_bytes(&plan, size), plan.failed ? 0 : size);
        if (kind == BLOCK_KEYFRAME)
            put_snapshot(&content, tick);
        insist(blocks_add(&writer, kind, tick, content.data, content.size));
        free(content.data);
    }
    return writer.bytes;
}

static void play(const uint8_t *data, size_t size) {
    struct input_error error = {0};
    struct game_options options = {.host = fuzz_host(), .keep_history = true};
    struct game *game = game_parse("recording", data, size, &options, &error);
    insist(!game == input_failed(&error));
    if (!game)
        return;
    json_decref(describe_file(game));
    fuzz_play(game);
    fuzz_play(game);
    game_write_scenario(game, "/dev/null", &error);
    game_seek(game, game_info(game).first_tick + 1, &error);
    game_close(game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (blocks_recognise(data, size)) {
        play(data, size);
        return 0;
    }
    struct buffer file = pack((struct cursor){.data = data, .size = size});
    play(file.data, file.size);
    free(file.data);
    return 0;
}
