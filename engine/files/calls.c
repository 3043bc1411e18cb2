#include "engine/files/calls.h"

#include "engine/support/buffer.h"
#include "engine/support/list.h"

#include <string.h>

_Static_assert(sizeof((throng_file_error *)0)->message == sizeof((struct input_error *)0)->message,
               "a message is handed over whole");

struct call {
    file_work *work;
    void *context;
    throng_file_result result;
    struct input_error cause;
};

static void do_work(void *context) {
    struct call *call = context;
    call->result = call->work(call->context, &call->cause);
}

throng_file_result call_run(file_work *work, void *context, const char *path, throng_file_error *error) {
    struct call call = {.work = work, .context = context};
    return survive_lack_of_memory(do_work, &call) ? call_report(call.result, &call.cause, error)
                                                  : call_lack_memory(path, error);
}

throng_file_result call_report(throng_file_result result, const struct input_error *cause,
                               throng_file_error *error) {
    if (error) {
        memcpy(error->message, cause->message, sizeof error->message);
        memset(error->reserved, 0, sizeof error->reserved);
    }
    return result;
}

throng_file_result call_refuse(const char *path, const char *problem, throng_file_error *error) {
    struct input_error cause = {0};
    input_fail(&cause, path, 0, "%s", problem);
    return call_report(THRONG_FILE_MISUSE, &cause, error);
}

throng_file_result call_lack_memory(const char *path, throng_file_error *error) {
    struct input_error cause = {0};
    input_fail(&cause, path, 0, "out of memory");
    return call_report(THRONG_FILE_OUT_OF_MEMORY, &cause, error);
}

const char *reserved_words_problem(const void *reserved, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (((const uint8_t *)reserved)[i] != 0)
            return "reserved fields must be zero; start from the default definition";
    return NULL;
}

const char *description_problem(const char *description) {
    return !description || is_utf8(description) ? NULL : "the description is not UTF-8";
}
