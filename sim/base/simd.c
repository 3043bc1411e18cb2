#include "base/simd.h"

bool throng_simd_available(throng_simd simd) {
    switch (simd) {
    case THRONG_SIMD_AUTO:
    case THRONG_SIMD_SCALAR:
#if defined(__aarch64__)
    case THRONG_SIMD_NEON:
#elif defined(__x86_64__)
    case THRONG_SIMD_SSE2:
#elif defined(__wasm_simd128__)
    case THRONG_SIMD_WASM:
#endif
        return true;
#if defined(__x86_64__)
    case THRONG_SIMD_AVX2:
        return __builtin_cpu_supports("avx2");
    case THRONG_SIMD_AVX512:
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
#endif
    default:
        return false;
    }
}

throng_simd simd_resolve(throng_simd simd) {
    static const throng_simd widest_first[] = {THRONG_SIMD_AVX512, THRONG_SIMD_AVX2, THRONG_SIMD_SSE2,
                                               THRONG_SIMD_NEON,   THRONG_SIMD_WASM, THRONG_SIMD_SCALAR};
    for (int i = 0; simd == THRONG_SIMD_AUTO; i++)
        if (throng_simd_available(widest_first[i]))
            simd = widest_first[i];
    return simd;
}

int simd_lanes(throng_simd simd) {
    switch (simd) {
    case THRONG_SIMD_AVX512:
        return 16;
    case THRONG_SIMD_AVX2:
        return 8;
    case THRONG_SIMD_SSE2:
    case THRONG_SIMD_NEON:
    case THRONG_SIMD_WASM:
        return 4;
    default:
        return 1;
    }
}
