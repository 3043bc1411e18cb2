#include "engine/maps/level_files.h"

#include "engine/input/xml.h"
#include "engine/maps/tiled_xml.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_LEVEL_FILES = 4096,
    MAX_FILES_IN_USE = 16, // each referring to the next
    MAX_WARNINGS = 20,
};

// Takes over the paths.
static struct level_file *add_file(struct level_files *files, char *path, char *real_path, const char *kind) {
    struct level_file *file = allocate(1, sizeof *file);
    *file = (struct level_file){.path = path, .real_path = real_path, .kind = kind};
    list_push(&files->all, file);
    return file;
}

static char *real_path_of(const char *path) {
    char *real_path = realpath(path, NULL);
    return real_path ? real_path : copy_text(path);
}

static void parse(struct level_file *file, const void *data, size_t size, struct input_error *error) {
    if (xml_recognise(data, size))
        tiled_xml_parse(&file->document, file->path, data, size, error);
    else
        document_parse(&file->document, file->path, data, size, error);
}

struct field level_files_begin(struct level_files *files, const struct map_source *source) {
    *files = (struct level_files){.source = source, .bytes = source->size};
    struct level_file *file = add_file(files, copy_text(source->name), real_path_of(source->name), "level");
    file->is_in_use = true;
    parse(file, source->data, source->size, source->error);
    return document_root(&file->document);
}

void level_files_free(struct level_files *files) {
    for (int i = 0; i < files->all.count; i++) {
        struct level_file *file = files->all.items[i];
        document_free(&file->document);
        free(file->path);
        free(file->real_path);
        free(file);
    }
    free(files->all.items);
}

static bool load(struct level_files *files, struct level_file *file, struct field reference) {
    map_file_reader *read = files->source->options.read_linked_file;
    struct bytes bytes = {0};
    if (!(read ? read : read_regular_file)(file->path, &bytes, &file->fault))
        return true;
    files->bytes += bytes.size;
    if (files->bytes > MAX_INPUT_BYTES)
        field_fail(reference, "the level's files together are larger than the limit of %d MiB",
                   MAX_INPUT_BYTES >> 20);
    else
        parse(file, bytes.data, bytes.size, &file->fault);
    free(bytes.data);
    file->document.error = files->source->error;
    return document_ok(reference.document);
}

static struct level_file *find_file(const struct level_files *files, const char *real_path) {
    for (int i = 0; i < files->all.count; i++)
        if (strcmp(files->all.items[i]->real_path, real_path) == 0)
            return files->all.items[i];
    return NULL;
}

static bool has_room(const struct level_files *files, struct field reference) {
    int in_use = 0;
    for (int i = 0; i < files->all.count; i++)
        in_use += files->all.items[i]->is_in_use;
    if (in_use == MAX_FILES_IN_USE)
        return field_fail(reference, "files refer to each other in a ring, or in a chain of more than %d",
                          MAX_FILES_IN_USE);
    return files->all.count < MAX_LEVEL_FILES ||
           field_fail(reference, "the level has more files than the limit of %d", MAX_LEVEL_FILES);
}

static bool may_reuse(const struct level_file *file, struct field reference, const char *kind) {
    if (file->is_in_use)
        return field_fail(reference, "files refer to each other in a ring, from %s back to itself",
                          file->path);
    return strcmp(file->kind, kind) == 0 ||
           field_fail(reference, "%s cannot be both a %s and a %s", file->path, file->kind, kind);
}

struct level_file *level_files_open(struct level_files *files, struct field reference, const char *kind) {
    char *path = path_beside(reference.document->name, field_string(reference));
    char *real_path = real_path_of(path);
    struct level_file *file = find_file(files, real_path);
    if (!file && document_ok(reference.document) && has_room(files, reference)) {
        file = add_file(files, path, real_path, kind);
        return load(files, file, reference) ? file : NULL;
    }
    free(path);
    free(real_path);
    return file && may_reuse(file, reference, kind) && document_ok(reference.document) ? file : NULL;
}

void level_warn(struct level_files *files, struct field field, const char *format, ...) {
    const struct map_options *options = &files->source->options;
    if (!options->warn || !document_ok(field.document) || files->warnings > MAX_WARNINGS)
        return;
    struct input_error cause = {0}, warning = {0};
    va_list values;
    va_start(values, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it is
    vsnprintf(cause.message, sizeof cause.message, format, values);
    va_end(values);
    struct document document = *field.document;
    document.error = &warning;
    field.document = &document;
    if (files->warnings++ < MAX_WARNINGS)
        field_fail(field, "%s", cause.message);
    else
        input_fail(&warning, files->source->name, 0, "further warnings are left out");
    options->warn(options->warn_context, warning.message);
}
