// Holds the compiler to arithmetic that rounds alike everywhere, whatever its flags, or stops the build.
// It must come before any function that computes with floats.
#ifndef THRONG_BASE_ARITHMETIC_H
#define THRONG_BASE_ARITHMETIC_H

#include <float.h>

// A fused multiply-add rounds once where other machines round twice. clang-cl ignores -ffp-contract. gcc
// ignores the standard pragma, but unless told to it fuses only in its GNU dialects.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif !defined(__GNUC__)
#error "Throng builds with gcc or clang. A Visual Studio project can use the DLL: see docs/building.md."
#elif !defined(__STRICT_ANSI__)
#pragma GCC optimize("fp-contract=off")
#endif

// 16 differs from 0 only for half floats.
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "x87 arithmetic would make machines disagree. Build for 64 bits, or with -msse2 -mfpmath=sse."
#elif defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||                   \
    (defined(__GCC_IEC_559) && __GCC_IEC_559 == 0)
#error "Fast maths would make machines disagree. Remove -Ofast, -ffast-math, -ffp-contract=fast and the like."
#endif

#endif
