// The sections of a snapshot: a tag of four letters, a 64-bit length, and that many bytes.
#ifndef THRONG_WORLD_SECTIONS_H
#define THRONG_WORLD_SECTIONS_H

#include "base/archive.h"

// Starts a section, and returns what section_end needs to fill in its length.
size_t section_begin(struct archive *archive, const char *tag);
void section_end(struct archive *archive, size_t start);

// A reader of the section with this tag, among those from the archive's position on. If there is none, or the
// lengths do not add up, that is a fault of both.
struct archive section_open(struct archive *sections, const char *tag);

// Hands a section's result up. Bytes that were left unread are a fault.
void section_close(struct archive *sections, const struct archive *section);

#endif
