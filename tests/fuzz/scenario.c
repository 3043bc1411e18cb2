// Any scenario is refused with a message, or runs and makes a save that opens again.
#include "engine/game/game.h"
#include "engine/run/expectations.h"
#include "fuzz/fuzz.h"

static const double LONGEST_SIDE = 128.0, MOST_REPEATS = 200.0, MOST_SPAWNED = 500.0;

static bool exceeds(const json_t *object, const char *key, double most) {
    return json_number_value(json_object_get(object, key)) > most;
}

// Leaves out what is only slow, and whatever would open a file of the fuzzer's choosing.
static bool is_fair(const json_t *root) {
    const json_t *map = json_object_get(root, "map"), *commands = json_object_get(root, "commands");
    for (size_t i = 0; i < json_array_size(commands); i++)
        if (exceeds(json_array_get(commands, i), "repeat", MOST_REPEATS) ||
            exceeds(json_array_get(commands, i), "count", MOST_SPAWNED))
            return false;
    return !json_object_get(map, "file") && !exceeds(map, "width", LONGEST_SIDE) &&
           !exceeds(map, "height", LONGEST_SIDE);
}

static void save_and_open(const struct game *game, const struct game_options *options) {
    struct input_error error = {0};
    struct buffer bytes;
    insist(game_to_bytes(game, &bytes, &error));
    struct game *copy = game_parse("save", bytes.data, bytes.size, options, &error);
    insist(copy && throng_hash(game_world(copy)) == throng_hash(game_world(game)));
    game_close(copy);
    free(bytes.data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct input_error error = {0};
    struct document document;
    if (!document_parse(&document, "scenario", data, size, &error))
        return 0;
    bool fair = is_fair(document.root) && !map_recognise("scenario", data, size);
    document_free(&document);
    struct game_options options = {.host = fuzz_host(), .keep_history = true};
    struct game *game = fair ? game_parse("scenario", data, size, &options, &error) : NULL;
    insist(!fair || !game == input_failed(&error));
    if (!game)
        return 0;
    fuzz_play(game);
    insist_sound(game_world(game));
    struct verdicts verdicts = {0};
    expectations_check(&verdicts, game);
    verdicts_free(&verdicts);
    save_and_open(game, &options);
    game_close(game);
    return 0;
}
