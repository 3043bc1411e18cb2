// A plain first-order fast marching on a binary heap: the reference for the solver's values and speed.
#ifndef THRONG_TESTS_FAST_MARCHING_H
#define THRONG_TESTS_FAST_MARCHING_H

#include "flow/weights.h"

// `values` has one for each cell: FLOW_FAR, but at the seeds. Fills in the rest for size class 1.
// False when out of memory.
bool fast_march(const struct terrain *terrain, float *values);

#endif
