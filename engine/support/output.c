#include "engine/support/output.h"

#include "engine/support/list.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const mode_t PERMISSIONS = 0777, NEW_FILE_PERMISSIONS = 0666;
static const int MOST_DRAFTS = 1000; // of one file, by other threads or left by crashes

static bool fail(struct input_error *error, const char *name, int cause) {
    return input_fail(error, name, 0, "cannot write: %s", strerror(cause));
}

static void note(struct output *output, bool succeeded) {
    if (!succeeded && output->failure == 0)
        output->failure = errno ? errno : EIO;
}

// mkstemp would make it private, and the umask cannot be read without changing it for every thread.
static int create_draft(char *draft, size_t size, const char *destination) {
    for (int attempt = 0;; attempt++) {
        snprintf(draft, size, "%s.%ld-%d", destination, (long)getpid(), attempt);
        int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_PERMISSIONS);
        if (descriptor >= 0 || errno != EEXIST || attempt == MOST_DRAFTS)
            return descriptor;
    }
}

// Beside the file that a link points to, so that the link survives.
static FILE *open_draft(struct output *output, const char *path) {
    char *resolved = realpath(path, NULL);
    output->destination = resolved ? resolved : copy_text(path);
    size_t size = strlen(output->destination) + sizeof ".9223372036854775807-1000";
    output->draft = allocate(size, 1);
    int descriptor = create_draft(output->draft, size, output->destination);
    if (descriptor < 0)
        return NULL;
    // Some file systems have no permissions, which is no reason to lose a save.
    struct stat old;
    if (stat(path, &old) == 0)
        (void)fchmod(descriptor, old.st_mode & PERMISSIONS);
    return allocated(fdopen(descriptor, "wb"));
}

static bool is_device_or_pipe(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

static void forget(struct output *output) {
    free(output->name);
    free(output->draft);
    free(output->destination);
    *output = (struct output){0};
}

bool output_open(struct output *output, const char *path, enum output_mode mode, struct input_error *error) {
    bool standard = strcmp(path, "-") == 0;
    *output = (struct output){.name = copy_text(standard ? "standard output" : path)};
    if (standard)
        output->stream = stdout;
    else if (mode == OUTPUT_GROWING || is_device_or_pipe(path))
        output->stream = fopen(path, "wb");
    else
        output->stream = open_draft(output, path);
    if (output->stream)
        return true;
    fail(error, path, errno);
    forget(output);
    return false;
}

void output_write(struct output *output, const void *bytes, size_t size) {
    if (output->failure == 0 && size > 0)
        note(output, fwrite(bytes, 1, size, output->stream) == size);
}

bool output_flush(struct output *output, struct input_error *error) {
    note(output, fflush(output->stream) == 0);
    return output->failure == 0 || fail(error, output->name, output->failure);
}

bool output_close(struct output *output, struct input_error *error) {
    note(output, fflush(output->stream) == 0);
    if (output->draft)
        note(output, fsync(fileno(output->stream)) == 0);
    if (output->stream != stdout)
        note(output, fclose(output->stream) == 0);
    if (output->draft && output->failure == 0)
        note(output, rename(output->draft, output->destination) == 0);
    if (output->draft && output->failure != 0)
        unlink(output->draft);
    bool written = output->failure == 0 || fail(error, output->name, output->failure);
    forget(output);
    return written;
}

bool output_whole(const char *path, const void *bytes, size_t size, struct input_error *error) {
    struct output output;
    if (!output_open(&output, path, OUTPUT_WHOLE, error))
        return false;
    output_write(&output, bytes, size);
    return output_close(&output, error);
}

bool output_possible(const char *path, struct input_error *error) {
    struct stat status;
    if (strcmp(path, "-") == 0)
        return true;
    if (stat(path, &status) == 0)
        return S_ISDIR(status.st_mode) ? fail(error, path, EISDIR)
                                       : access(path, W_OK) == 0 || fail(error, path, errno);
    if (errno != ENOENT || path[0] == '\0')
        return fail(error, path, errno);
    char *copy = copy_text(path);
    bool possible = access(dirname(copy), W_OK) == 0 || fail(error, path, errno);
    free(copy);
    return possible;
}

bool same_file(const char *a, const char *b) {
    struct stat first, second;
    if (stat(a, &first) != 0 || stat(b, &second) != 0)
        return strcmp(a, b) == 0;
    return S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}
