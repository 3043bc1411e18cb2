// A bare snapshot: a file of the bytes that throng_snapshot gave a game.
#ifndef THRONG_ENGINE_REPLAY_SNAPSHOTS_H
#define THRONG_ENGINE_REPLAY_SNAPSHOTS_H

#include "engine/replay/blocks.h"

bool snapshot_recognise(const void *data, size_t size);

// The header that it would have as a save.
struct file_header snapshot_header(const void *data, size_t size);

// The most bytes to read from a path: a recording or a snapshot may be larger than any text.
size_t size_limit_of(const char *path);

#endif
