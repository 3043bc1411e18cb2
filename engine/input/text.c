// Reads files, and decodes their bytes into valid UTF-8 with LF line ends and no zero byte.
#include "engine/input/text.h"

#include "engine/support/list.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    FIRST_READ_BYTES = 1 << 16,
    BYTE_ORDER_MARK = 0xfeff,
    DOS_END_OF_FILE = 0x1a,
    HIGH_SURROGATES = 0xd800, // in UTF-16, a pair of these holds ten bits each
    LOW_SURROGATES = 0xdc00,
    NOT_A_CHARACTER = 0x110000,
};

static bool refuse_size(const char *path, size_t limit, struct input_error *error) {
    return input_fail(error, path, 0, "the file is larger than the limit of %zu MiB", limit >> 20);
}

static bool read_stream(FILE *file, const char *path, size_t limit, struct bytes *bytes,
                        struct input_error *error) {
    for (size_t room = FIRST_READ_BYTES;; room = room > limit / 2 ? limit + 1 : 2 * room) {
        bytes->data = allocated(realloc(bytes->data, room + 1));
        bytes->size += fread(bytes->data + bytes->size, 1, room - bytes->size, file);
        bytes->data[bytes->size] = 0;
        if (ferror(file))
            return input_fail(error, path, 0, "cannot read it: %s", strerror(errno));
        if (bytes->size > limit)
            return refuse_size(path, limit, error);
        if (bytes->size < room)
            return true;
    }
}

bool read_file(const char *path, size_t limit, struct bytes *bytes, struct input_error *error) {
    *bytes = (struct bytes){0};
    bool standard_input = strcmp(path, "-") == 0;
    struct stat facts;
    if (!standard_input && stat(path, &facts) == 0 && (uintmax_t)facts.st_size > limit)
        return refuse_size(path, limit, error);
    FILE *file = standard_input ? stdin : fopen(path, "rb");
    if (!file)
        return input_fail(error, path, 0, "cannot open it: %s", strerror(errno));
    bool read = read_stream(file, path, limit, bytes, error);
    if (!standard_input)
        fclose(file);
    if (!read) {
        free(bytes->data);
        *bytes = (struct bytes){0};
    }
    return read;
}

bool read_regular_file(const char *path, struct bytes *bytes, struct input_error *error) {
    *bytes = (struct bytes){0};
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return input_fail(error, NULL, 0, "%s is not a regular file", path);
    return read_file(path, MAX_INPUT_BYTES, bytes, error);
}

// A path written on Windows has backslashes, which no file here is likely to have in its name.
char *path_beside(const char *holder, const char *file) {
    const char *slash = strrchr(holder, '/');
    size_t folder = file[0] == '/' || !slash ? 0 : (size_t)(slash - holder) + 1;
    size_t size = folder + strlen(file) + sizeof "./";
    char *path = allocate(size, 1);
    snprintf(path, size, "%.*s%s%s", (int)folder, holder, strcmp(file, "-") == 0 ? "./" : "", file);
    struct stat status;
    if (stat(path, &status) != 0)
        for (char *at = strchr(path + folder, '\\'); at; at = strchr(at, '\\'))
            *at = '/';
    return path;
}

struct decoder {
    const uint8_t *at, *end;
    int unit_bytes;
    bool big_endian;
};

// Every text that we read opens with ASCII, so its zero bytes give away an encoding that has no mark.
static struct decoder decoder_for(const uint8_t *data, size_t size) {
    struct decoder decoder = {data, data + size, 1, false};
    if (size < 2)
        return decoder;
    decoder.big_endian = data[0] == 0 || (data[0] == 0xfe && data[1] == 0xff);
    if (!decoder.big_endian && data[1] != 0 && !(data[0] == 0xff && data[1] == 0xfe))
        return decoder;
    const uint8_t *high_half = decoder.big_endian ? data : data + 2;
    decoder.unit_bytes = size >= 4 && high_half[0] == 0 && high_half[1] == 0 ? 4 : 2;
    return decoder;
}

static uint32_t next_unit(struct decoder *decoder) {
    if (decoder->end - decoder->at < decoder->unit_bytes)
        return NOT_A_CHARACTER;
    uint32_t unit = 0;
    for (int i = 0; i < decoder->unit_bytes; i++)
        unit = unit << 8 | decoder->at[decoder->big_endian ? i : decoder->unit_bytes - 1 - i];
    decoder->at += decoder->unit_bytes;
    return unit;
}

static uint32_t finish_utf8(struct decoder *decoder, uint32_t lead) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    if (lead < 0xc0 || lead > 0xf4)
        return NOT_A_CHARACTER;
    int more = 1 + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t character = lead & (0x3fu >> more);
    for (int i = 0; i < more; i++) {
        uint32_t unit = next_unit(decoder);
        if (unit >> 6 != 2)
            return NOT_A_CHARACTER;
        character = character << 6 | (unit & 0x3f);
    }
    return character < least[more] ? NOT_A_CHARACTER : character;
}

static uint32_t next_character(struct decoder *decoder) {
    uint32_t character = next_unit(decoder);
    if (decoder->unit_bytes == 1 && character >= 0x80) {
        character = finish_utf8(decoder, character);
    } else if (decoder->unit_bytes == 2 && character >> 10 == HIGH_SURROGATES >> 10) {
        uint32_t low = next_unit(decoder);
        if (low >> 10 == LOW_SURROGATES >> 10)
            character = 0x10000 + ((character & 0x3ff) << 10 | (low & 0x3ff));
    }
    bool surrogate = character >> 11 == HIGH_SURROGATES >> 11;
    return surrogate || character > NOT_A_CHARACTER ? NOT_A_CHARACTER : character;
}

static char *put_utf8(char *out, uint32_t character) {
    static const uint32_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    *out++ = (char)(leads[more] | character >> 6 * more);
    while (more-- > 0)
        *out++ = (char)(0x80 | (character >> 6 * more & 0x3f));
    return out;
}

static bool decode(struct decoder decoder, char *out, const char *name, struct input_error *error) {
    const char *start = out;
    int line = 1;
    for (uint32_t previous = 0, character; decoder.at < decoder.end; previous = character) {
        character = next_character(&decoder);
        if (character == 0)
            return input_fail(error, name, line, "this is not a text file: it holds a zero byte");
        if (character == NOT_A_CHARACTER)
            return input_fail(error, name, line, "this is not UTF-8 or UTF-16 text; save the file as UTF-8");
        if ((character == BYTE_ORDER_MARK && out == start) || (character == '\n' && previous == '\r') ||
            (character == DOS_END_OF_FILE && decoder.at == decoder.end))
            continue;
        line += character == '\r' || character == '\n';
        out = put_utf8(out, character == '\r' ? '\n' : character);
    }
    *out = '\0';
    return true;
}

char *text_decode(const char *name, const void *data, size_t size, struct input_error *error) {
    struct decoder decoder = decoder_for(data, size);
    char *text = allocate((decoder.unit_bytes == 2 ? size + size / 2 : size) + 1, 1);
    if (decode(decoder, text, name, error))
        return text;
    free(text);
    return NULL;
}
