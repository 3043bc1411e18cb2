// The ranges of every public definition, as far as they can be judged without a world. Each function
// gives null, or a static sentence that names the field and its range.
#ifndef THRONG_COMMAND_CHECK_H
#define THRONG_COMMAND_CHECK_H

#include "base/archive.h"

#include <throng/commands.h>

const char *command_problem(const throng_command *command);
const char *settings_problem(const throng_settings *settings);
const char *unit_def_problem(const throng_unit_def *def);
const char *building_def_problem(const throng_building_def *def);

// Whether commands of this kind read `units`.
bool command_names_units(throng_command_kind kind);

// Shared by commands and snapshots. What is read is checked.
void settings_archive(struct archive *archive, throng_settings *settings);
void unit_def_archive(struct archive *archive, throng_unit_def *def);

#endif
