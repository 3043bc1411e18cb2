// The ranges of every public definition, as far as they can be judged without a world. Each function
// gives null, or a static sentence that names the field and its range.
#ifndef THRONG_COMMAND_CHECK_H
#define THRONG_COMMAND_CHECK_H

#include "tables/unit_defs.h"

const char *command_problem(const throng_command *command);
const char *settings_problem(const throng_settings *settings);
const char *building_def_problem(const throng_building_def *def);

// Shared by commands and snapshots. What is read is checked.
void settings_archive(struct archive *archive, throng_settings *settings);

#endif
