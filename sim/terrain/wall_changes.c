#include "terrain/wall_changes.h"

#include "terrain/ledger.h"

// The old walls are the cells that have no square.
static inline bool row_differs(const uint8_t *costs, const uint8_t *squares, int count) {
    uint8_t differs = 0;
    for (int x = 0; x < count; x++)
        differs |= (costs[x] == THRONG_BLOCKED) != (squares[x] == 0);
    return differs;
}

void wall_changes_find(struct terrain *terrain, int chunk) {
    throng_rect rect = terrain_chunk_rect(terrain, chunk);
    bool changed = false;
    for (int y = rect.y; y < rect.y + rect.height && !changed; y++) {
        int first = y * terrain->width + rect.x;
        changed = row_differs(terrain->cost + first, terrain->square + first, rect.width);
    }
    terrain->ledger->chunks[chunk].walls_changed = changed;
}

bool wall_changes_near(const struct terrain *terrain, int chunk) {
    struct span span = terrain_chunks_near(terrain, terrain_chunk_rect(terrain, chunk), CHUNK_SIDE);
    for (int row = span.top; row <= span.bottom; row++) {
        for (int column = span.left; column <= span.right; column++) {
            const struct chunk_record *record = &terrain->ledger->chunks[row * terrain->chunks_wide + column];
            if (record->stale && record->walls_changed)
                return true;
        }
    }
    return false;
}
