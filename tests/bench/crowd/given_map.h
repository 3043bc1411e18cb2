// The map that a benchmark program is given on its command line.
#ifndef THRONG_TESTS_BENCH_GIVEN_MAP_H
#define THRONG_TESTS_BENCH_GIVEN_MAP_H

#include "terrain/terrain.h"

// The one argument is a map file, or the side of a map to generate. Gives a refreshed terrain, or exits
// with a message.
struct terrain *given_map(struct memory *memory, int argc, char **argv);

#endif
