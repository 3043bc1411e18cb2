// A game's world as a save, and back. It has no names or health, so its roster is empty.
#include "engine/files/calls.h"
#include "engine/game/keyframes.h"
#include "engine/game/writing.h"
#include "engine/replay/recording.h"
#include "engine/replay/snapshots.h"
#include "engine/support/output.h"

struct saving {
    struct game_state state;
    const char *path, *description;
    struct block_writer writer;
};

static throng_file_result save(void *context, struct input_error *cause) {
    struct saving *saving = context;
    bool added = writing_begin(&saving->writer, FILE_SAVE, saving->description, &saving->state) &&
                 blocks_add(&saving->writer, BLOCK_END, state_tick(&saving->state), "", 0);
    bool saved = added
                     ? output_whole(saving->path, saving->writer.bytes.data, saving->writer.bytes.size, cause)
                     : writing_fail_too_large(saving->path, cause);
    return saved ? THRONG_FILE_OK : THRONG_FILE_INACCESSIBLE;
}

throng_file_result throng_save_world(const throng_world *world, const char *path, const char *description,
                                     throng_file_error *error) {
    const char *problem = world && path ? description_problem(description) : "the world or the path is null";
    if (problem)
        return call_refuse(path, problem, error);
    // Writing only reads the state.
    struct saving saving = {
        .state.world = (throng_world *)world, .path = path, .description = description ? description : ""};
    throng_file_result result = call_run(save, &saving, path, error);
    free(saving.writer.bytes.data);
    return result;
}

struct loading {
    const char *path;
    const throng_host *host;
    struct bytes file;
    struct recording recording;
    struct game_state state;
};

static throng_file_result judge(throng_result result, const char *path, struct input_error *cause) {
    if (result == THRONG_OK)
        return THRONG_FILE_OK;
    bool hosts_fault = result == THRONG_INVALID_ARGUMENT || result == THRONG_UNSUPPORTED;
    input_fail(cause, path, 0, "cannot %s: %s", hosts_fault ? "use the host" : "load the state",
               throng_result_message(result));
    if (result == THRONG_OUT_OF_MEMORY)
        return THRONG_FILE_OUT_OF_MEMORY;
    return hosts_fault ? THRONG_FILE_MISUSE : THRONG_FILE_UNUSABLE;
}

static bool parse_save(struct loading *loading, struct input_error *cause) {
    struct bytes file = loading->file;
    if (!blocks_recognise(file.data, file.size))
        return input_fail(cause, loading->path, 0, "this is neither a save nor a snapshot");
    return recording_parse(&loading->recording, loading->path, file.data, file.size, cause) &&
           (loading->recording.header.kind == FILE_SAVE ||
            input_fail(cause, loading->path, 0,
                       "this is a replay; make a save of it with 'throng replay --save'"));
}

static throng_file_result load(void *context, struct input_error *cause) {
    struct loading *loading = context;
    struct bytes *file = &loading->file;
    if (!read_file(loading->path, size_limit_of(loading->path), file, cause))
        return THRONG_FILE_INACCESSIBLE;
    if (snapshot_recognise(file->data, file->size))
        return judge(
            throng_create_world_from_snapshot(loading->host, file->data, file->size, &loading->state.world),
            loading->path, cause);
    if (!parse_save(loading, cause))
        return THRONG_FILE_UNUSABLE;
    return judge(
        keyframe_restore(&loading->state, loading->host, &loading->recording.keyframes.items[0].block),
        loading->path, cause);
}

throng_file_result throng_load_world(const char *path, const throng_host *host, throng_world **world,
                                     throng_file_error *error) {
    if (world)
        *world = NULL;
    if (!path || !world)
        return call_refuse(path, "the path or the place for the world is null", error);
    struct loading loading = {.path = path, .host = host};
    throng_file_result result = call_run(load, &loading, path, error);
    *world = loading.state.world; // it is made last, so there is none after a failure
    roster_free(&loading.state.roster);
    combatants_free(&loading.state.combatants);
    recording_free(&loading.recording);
    free(loading.file.data);
    return result;
}
