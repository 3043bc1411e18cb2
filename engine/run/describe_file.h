// What a freshly opened file holds, as `check` and `replay --info` print it.
#ifndef THRONG_ENGINE_RUN_DESCRIBE_FILE_H
#define THRONG_ENGINE_RUN_DESCRIBE_FILE_H

#include "engine/game/game.h"

// "scenario", "map", "replay" or "save".
const char *source_name(enum game_source source);

json_t *describe_file(const struct game *game);

// As JSON, or a fact to a line. Frees the facts.
void print_facts(json_t *facts, bool as_json);

#endif
