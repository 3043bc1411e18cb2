#include "base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#if !defined(XXH_VERSION_NUMBER) || XXH_VERSION_NUMBER < 800
#error "xxHash below 0.8 gives other hashes, so machines would disagree and files would not open. Upgrade it."
#endif

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size) {
    return size ? XXH3_64bits_withSeed(bytes, size, seed) : seed;
}
