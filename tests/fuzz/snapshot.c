// Whatever restores is a world that can be ordered about and stepped. The checksum at the end is mended
// first, as an attacker could mend it.
#include "base/hash.h"
#include "fuzz/fuzz.h"

static const int MOST_CELLS = 128 * 128, TICKS_PLAYED = 6;
static const int USUAL_SIDE = 96; // that of the cases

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

// Over a world of the same size, the ground is read in place. Both ways must agree on what is sound.
static void restore_in_place(const uint8_t *bytes, size_t size, const throng_world *fresh) {
    throng_world_def def = throng_default_world_def();
    def.width = fresh ? throng_get_world_info(fresh).width : USUAL_SIDE;
    def.height = fresh ? throng_get_world_info(fresh).height : USUAL_SIDE;
    def.host = fuzz_host();
    throng_world *world;
    insist(throng_create_world(&def, &world) == THRONG_OK);
    insist(throng_build(world, (throng_rect){0, 0, def.width, 1}, NULL) == THRONG_OK);
    uint64_t hash = throng_hash(world);
    bool restored = throng_restore(world, bytes, size) == THRONG_OK;
    insist(restored == (fresh != NULL) && throng_hash(world) == (fresh ? throng_hash(fresh) : hash));
    throng_destroy_world(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *mended = memcpy(allocate(size, 1), data, size);
    if (size >= sizeof(uint64_t)) {
        uint64_t checksum = hash_bytes(0, mended, size - sizeof checksum);
        memcpy(mended + size - sizeof checksum, &checksum, sizeof checksum);
    }
    throng_host host = fuzz_host();
    throng_world *world;
    throng_create_world_from_snapshot(&host, mended, size, &world);
    throng_world_info info = throng_get_world_info(world);
    if (info.width * info.height <= MOST_CELLS) {
        restore_in_place(mended, size, world);
        if (world)
            play(world);
    }
    throng_destroy_world(world);
    free(mended);
    return 0;
}
