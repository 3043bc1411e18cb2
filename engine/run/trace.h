// The position of every unit on the map as CSV, tick by tick and by rising number.
#ifndef THRONG_ENGINE_RUN_TRACE_H
#define THRONG_ENGINE_RUN_TRACE_H

#include "engine/game/game.h"

struct trace;

// `columns` lists those to add, such as "facing", or is null. Gives null on failure.
struct trace *trace_open(const char *path, const char *columns, struct input_error *error);

// Writes the present tick.
bool trace_write(struct trace *trace, const struct game *game, struct input_error *error);

// Null is allowed.
bool trace_close(struct trace *trace, struct input_error *error);

#endif
