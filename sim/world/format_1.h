// The frozen reader of format 1, in which a snapshot was release 1's tables, one after another.
#ifndef THRONG_WORLD_FORMAT_1_H
#define THRONG_WORLD_FORMAT_1_H

#include "base/archive.h"

// Takes the bytes that follow the header, and writes their lasting part as the sections of format 2, with
// only the fields that format 1 had. Faults are recorded in `old`.
void format_1_convert(struct archive *old, struct archive *sections, struct memory *memory);

#endif
