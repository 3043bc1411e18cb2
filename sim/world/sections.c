#include "world/sections.h"

#include <string.h>

enum {
    TAG_SIZE = 4
};

size_t section_begin(struct archive *archive, const char *tag) {
    archive_bytes(archive, (char *)tag, TAG_SIZE);
    archive_u64(archive, &(uint64_t){0});
    return archive->at;
}

void section_end(struct archive *archive, size_t start) {
    uint64_t length = archive->at - start;
    struct archive patch = *archive;
    patch.at = start - sizeof length;
    archive_u64(&patch, &length);
}

struct archive section_open(struct archive *sections, const char *tag) {
    struct archive rest = *sections, section = archive_reader(NULL, 0);
    while (archive_ok(&rest) && rest.at < rest.size) {
        char found[TAG_SIZE];
        uint64_t length;
        archive_bytes(&rest, found, TAG_SIZE);
        archive_u64(&rest, &length);
        const uint8_t *content = archive_skip(&rest, length);
        if (content && memcmp(found, tag, TAG_SIZE) == 0)
            section = archive_reader(content, (size_t)length);
    }
    archive_require(sections, archive_ok(&rest) && section.input);
    section.result = sections->result;
    section.format = sections->format;
    return section;
}

void section_close(struct archive *sections, const struct archive *section) {
    if (archive_ok(sections))
        sections->result = section->result;
    archive_require(sections, section->at == section->size);
}
