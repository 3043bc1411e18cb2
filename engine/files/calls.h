// What every public call of libthrong-files does round its work: it survives a lack of memory, and hands the
// cause of a failure to the caller.
#ifndef THRONG_ENGINE_FILES_CALLS_H
#define THRONG_ENGINE_FILES_CALLS_H

#include "engine/input/error.h"

#include <stddef.h>
#include <throng/files.h>

// Puts the cause of a failure in `cause`.
typedef throng_file_result file_work(void *context, struct input_error *cause);

// `path` is what the work is on, and may be null.
throng_file_result call_run(file_work *work, void *context, const char *path, throng_file_error *error);

// Gives `result`. `error` may be null.
throng_file_result call_report(throng_file_result result, const struct input_error *cause,
                               throng_file_error *error);

// Gives THRONG_FILE_MISUSE.
throng_file_result call_refuse(const char *path, const char *problem, throng_file_error *error);

// Gives THRONG_FILE_OUT_OF_MEMORY.
throng_file_result call_lack_memory(const char *path, throng_file_error *error);

// Each gives null, or what is wrong.
const char *reserved_words_problem(const void *reserved, size_t size);
const char *description_problem(const char *description);

#endif
