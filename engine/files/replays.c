// Records a game's world through the program's recorder. The first fault sticks and cuts the replay, so that
// nothing is ever written after a gap.
#include "engine/files/calls.h"
#include "engine/game/recorder.h"

#include <inttypes.h>
#include <string.h>

struct throng_recorder {
    struct game_state state; // with no names or health
    throng_recorder_def def;
    struct recorder *writer; // null once it has failed or ended
    int64_t tick;            // of the last step that was recorded
    uint32_t restore_count;  // the world's, at the start
    throng_file_result result;
    throng_file_error error;
    const throng_command *command; // the one being noted
    char path[];
};

throng_recorder_def throng_default_recorder_def(void) {
    return (throng_recorder_def){.keyframe_every = DEFAULT_KEYFRAME_EVERY};
}

static void attempt(throng_recorder *recorder, file_work *work) {
    if (recorder->result != THRONG_FILE_OK)
        return;
    recorder->result = call_run(work, recorder, recorder->path, &recorder->error);
    if (recorder->result != THRONG_FILE_OK) {
        recorder_abandon(recorder->writer);
        recorder->writer = NULL;
    }
}

static throng_file_result outcome(const throng_recorder *recorder, throng_file_error *error) {
    if (error)
        *error = recorder->error;
    return recorder->result;
}

static uint32_t restore_count(const throng_world *world) {
    return throng_get_world_stats(world).restore_count;
}

// The stats walk every field, so this waits for the step. No command is written before then.
static bool never_went_back(const throng_recorder *recorder, struct input_error *cause) {
    return restore_count(recorder->state.world) == recorder->restore_count ||
           input_fail(cause, recorder->path, 0,
                      "the world was restored or rolled back, which a replay cannot follow");
}

static bool is_at_tick(const throng_recorder *recorder, int64_t expected, struct input_error *cause) {
    int64_t tick = state_tick(&recorder->state);
    return tick == expected ||
           input_fail(
               cause, recorder->path, 0,
               "the world is at tick %" PRId64 " and the replay at tick %" PRId64
               "; call throng_record_step once after each step, before any command, and do not restore",
               tick, recorder->tick);
}

static throng_file_result note_command(void *context, struct input_error *cause) {
    throng_recorder *recorder = context;
    if (!is_at_tick(recorder, recorder->tick, cause))
        return THRONG_FILE_MISUSE;
    recorder_note_command(recorder->writer, (struct command_notes){.name = ""}, recorder->command);
    return THRONG_FILE_OK;
}

static void observe(void *context, const throng_command *command) {
    throng_recorder *recorder = context;
    recorder->command = command;
    attempt(recorder, note_command);
    if (recorder->def.observer)
        recorder->def.observer(recorder->def.observer_context, command);
}

static throng_file_result open_replay(void *context, struct input_error *cause) {
    throng_recorder *recorder = context;
    const char *description = recorder->def.description ? recorder->def.description : "";
    recorder->writer =
        recorder_open(recorder->path, recorder->def.keyframe_every, description, &recorder->state, cause);
    return recorder->writer ? THRONG_FILE_OK : THRONG_FILE_INACCESSIBLE;
}

static const char *def_problem(const throng_recorder_def *def) {
    if (def->keyframe_every < 1)
        return "keyframe_every must be at least 1";
    const char *problem = reserved_words_problem(def->reserved, sizeof def->reserved);
    return problem ? problem : description_problem(def->description);
}

static throng_recorder *create(throng_world *world, const char *path, const throng_recorder_def *def) {
    size_t path_size = strlen(path) + 1;
    throng_recorder *recorder = calloc(1, sizeof *recorder + path_size);
    if (recorder) {
        recorder->state.world = world;
        recorder->def = *def;
        recorder->tick = state_tick(&recorder->state);
        recorder->restore_count = restore_count(world);
        memcpy(recorder->path, path, path_size);
    }
    return recorder;
}

throng_file_result throng_start_recording(throng_world *world, const char *path,
                                          const throng_recorder_def *def, throng_recorder **recorder,
                                          throng_file_error *error) {
    if (recorder)
        *recorder = NULL;
    if (!world || !path || !recorder)
        return call_refuse(path, "the world, the path or the place for the recorder is null", error);
    throng_recorder_def chosen = def ? *def : throng_default_recorder_def();
    if (def_problem(&chosen))
        return call_refuse(path, def_problem(&chosen), error);
    throng_recorder *made = create(world, path, &chosen);
    if (!made)
        return call_lack_memory(path, error);
    attempt(made, open_replay);
    throng_file_result result = outcome(made, error);
    if (result == THRONG_FILE_OK)
        throng_observe_commands(world, observe, *recorder = made);
    else
        free(made);
    return result;
}

static throng_file_result note_step(void *context, struct input_error *cause) {
    throng_recorder *recorder = context;
    if (!never_went_back(recorder, cause) || !is_at_tick(recorder, recorder->tick + 1, cause))
        return THRONG_FILE_MISUSE;
    recorder->tick++;
    return recorder_note_step(recorder->writer, &recorder->state, state_hashes(&recorder->state), cause)
               ? THRONG_FILE_OK
               : THRONG_FILE_INACCESSIBLE;
}

throng_file_result throng_record_step(throng_recorder *recorder, throng_file_error *error) {
    if (!recorder)
        return call_refuse(NULL, "the recorder is null", error);
    attempt(recorder, note_step);
    return outcome(recorder, error);
}

static throng_file_result end_replay(void *context, struct input_error *cause) {
    throng_recorder *recorder = context;
    if (!never_went_back(recorder, cause) || !is_at_tick(recorder, recorder->tick, cause))
        return THRONG_FILE_MISUSE;
    bool finished = recorder_finish(recorder->writer, recorder->tick, cause);
    recorder->writer = NULL;
    return finished ? THRONG_FILE_OK : THRONG_FILE_INACCESSIBLE;
}

throng_file_result throng_finish_recording(throng_recorder *recorder, throng_file_error *error) {
    if (!recorder)
        return call_report(THRONG_FILE_OK, &(struct input_error){0}, error);
    throng_observe_commands(recorder->state.world, recorder->def.observer, recorder->def.observer_context);
    attempt(recorder, end_replay);
    throng_file_result result = outcome(recorder, error);
    free(recorder);
    return result;
}
