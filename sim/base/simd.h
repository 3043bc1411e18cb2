// Choosing among the builds of a kernel. Each *_kernel.c is compiled once for each vector width
// (see base/wide.h), and its functions get the width as a suffix.
#ifndef THRONG_BASE_SIMD_H
#define THRONG_BASE_SIMD_H

#include <throng/world.h>

// Replaces THRONG_SIMD_AUTO with the widest that the CPU has.
throng_simd simd_resolve(throng_simd simd);

// 1, 4, 8 or 16, for a resolved choice.
int simd_lanes(throng_simd simd);

// SIMD_DECLARE declares every build of a kernel, and SIMD_PICK gives the one for a resolved choice.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a parameter list
#define SIMD_DECLARE(type, name, parameters)                                                                 \
    type name##_x1 parameters;                                                                               \
    type name##_x4 parameters;                                                                               \
    type name##_x8 parameters;                                                                               \
    type name##_x16 parameters
// NOLINTEND(bugprone-macro-parentheses)

#if defined(__x86_64__)
#define SIMD_PICK(name, simd)                                                                                \
    (simd_lanes(simd) == 16  ? name##_x16                                                                    \
     : simd_lanes(simd) == 8 ? name##_x8                                                                     \
     : simd_lanes(simd) == 4 ? name##_x4                                                                     \
                             : name##_x1)
#elif defined(__aarch64__) || defined(__wasm_simd128__)
#define SIMD_PICK(name, simd) (simd_lanes(simd) == 4 ? name##_x4 : name##_x1)
#else
#define SIMD_PICK(name, simd) ((void)(simd), name##_x1)
#endif

#endif
