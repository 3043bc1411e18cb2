// Runs a fuzz target on the files that match each pattern given, without libFuzzer.
#include "fuzz/fuzz.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

static void run_file(const char *path) {
    struct input_error error = {0};
    struct bytes file;
    printf("%s\n", path);
    fflush(stdout);
    insist(read_file(path, MAX_INPUT_BYTES, &file, &error));
    // Without the closing zero, so that a sanitizer sees a read past the end.
    uint8_t *exact = memcpy(allocate(file.size, 1), file.data, file.size);
    LLVMFuzzerTestOneInput(exact, file.size);
    free(exact);
    free(file.data);
}

int main(int argc, char **argv) {
    insist(argc > 1);
    for (int i = 1; i < argc; i++) {
        glob_t files;
        insist(glob(argv[i], 0, NULL, &files) == 0);
        for (size_t k = 0; k < files.gl_pathc; k++)
            run_file(files.gl_pathv[k]);
        globfree(&files);
    }
    return 0;
}
