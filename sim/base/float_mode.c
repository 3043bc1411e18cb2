#include "base/float_mode.h"

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>

static const uint64_t STANDARD_MODE = 0x1f80, STICKY_FLAGS = 0x3f;

static uint64_t read_mode(void) {
    return _mm_getcsr() & ~STICKY_FLAGS;
}
static void write_mode(uint64_t mode) {
    _mm_setcsr((unsigned)mode);
}

#elif defined(__aarch64__)

static const uint64_t STANDARD_MODE = 0;

static uint64_t read_mode(void) {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void write_mode(uint64_t mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}

#else
#include <fenv.h>

static const uint64_t STANDARD_MODE = FE_TONEAREST;

static uint64_t read_mode(void) {
    return (uint64_t)fegetround();
}
static void write_mode(uint64_t mode) {
    fesetround((int)mode);
}

#endif

uint64_t float_mode_enter(void) {
    uint64_t host_mode = read_mode();
    if (host_mode != STANDARD_MODE)
        write_mode(STANDARD_MODE);
    return host_mode;
}

void float_mode_leave(uint64_t host_mode) {
    if (host_mode != STANDARD_MODE)
        write_mode(host_mode);
}
