// The subcommands that main.c lists. Each declares its options, reads them and does its work. What it
// has printed on standard output is flushed and checked for it.
#ifndef THRONG_ENGINE_CLI_SUBCOMMANDS_H
#define THRONG_ENGINE_CLI_SUBCOMMANDS_H

#include "engine/cli/options.h"

enum exit_status subcommand_run(struct command_line *line);
enum exit_status subcommand_stress(struct command_line *line);
enum exit_status subcommand_check(struct command_line *line);
enum exit_status subcommand_replay(struct command_line *line);
enum exit_status subcommand_diff(struct command_line *line);
enum exit_status subcommand_view(struct command_line *line);
enum exit_status subcommand_path(struct command_line *line);
enum exit_status subcommand_mesh(struct command_line *line);
enum exit_status subcommand_compare(struct command_line *line);

#endif
