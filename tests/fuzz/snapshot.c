// Whatever restores is a world that can be ordered about and stepped. The checksum at the end is mended
// first, as an attacker could mend it.
#include "base/hash.h"
#include "fuzz/fuzz.h"

static const int MOST_CELLS = 128 * 128, TICKS_PLAYED = 6;

enum {
    UNITS_ORDERED = 8
};

static void play(throng_world *world) {
    throng_unit_id units[UNITS_ORDERED] = {0};
    throng_unit_state state;
    for (int i = 0; i < TICKS_PLAYED; i++) {
        throng_step(world);
        throng_read_units(world, &(throng_unit_arrays){.capacity = UNITS_ORDERED, .ids = units});
        throng_get_unit(world, units[i], &state);
        if (i == TICKS_PLAYED / 2) {
            throng_move(world, units + 1, UNITS_ORDERED - 1, (throng_vec2){3.0f, 3.0f});
            throng_remove(world, units, 1);
        }
    }
    throng_hash(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *mended = memcpy(allocate(size, 1), data, size);
    if (size >= sizeof(uint64_t)) {
        uint64_t checksum = hash_bytes(0, mended, size - sizeof checksum);
        memcpy(mended + size - sizeof checksum, &checksum, sizeof checksum);
    }
    throng_host host = fuzz_host();
    throng_world *world;
    if (throng_create_world_from_snapshot(&host, mended, size, &world) == THRONG_OK) {
        throng_world_info info = throng_get_world_info(world);
        if (info.width * info.height <= MOST_CELLS)
            play(world);
    }
    throng_destroy_world(world);
    free(mended);
    return 0;
}
