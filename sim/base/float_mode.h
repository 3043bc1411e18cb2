// A host may flush denormals to zero, round another way or trap. Every thread that works for a
// world sets the IEEE defaults first, and puts the host's mode back afterwards.
#ifndef THRONG_BASE_FLOAT_MODE_H
#define THRONG_BASE_FLOAT_MODE_H

#include <stdint.h>

// Returns the mode to put back. Not inline, so that no arithmetic is moved across the call.
uint64_t float_mode_enter(void);
void float_mode_leave(uint64_t host_mode);

#endif
