// The public definition of a unit: its ranges and its bytes, which commands and snapshots share.
#ifndef THRONG_TABLES_UNIT_DEFS_H
#define THRONG_TABLES_UNIT_DEFS_H

#include "base/archive.h"

#include <throng/commands.h>

// Null, or a static sentence that names a field and its range.
const char *unit_def_problem(const throng_unit_def *def);

// What is read is checked.
void unit_def_archive(struct archive *archive, throng_unit_def *def);

#endif
