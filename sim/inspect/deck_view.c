#include "inspect/deck_view.h"

#include "terrain/features.h"
#include "world/parts.h"

// Negative where there is no floor.
static int surface_at(const struct terrain *terrain, int level, int x, int y) {
    int marks = terrain_marks(terrain, level, x, y);
    return marks & MARK_FLOOR ? marks & MARK_SURFACE : -1;
}

static void visit_runs(const struct terrain *terrain, int level, throng_rect cells, deck_floor_visitor *visit,
                       void *context) {
    const int right = cells.x + cells.width;
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x, end; x < right; x = end) {
            int surface = surface_at(terrain, level, x, y);
            for (end = x + 1; end < right && surface_at(terrain, level, end, y) == surface;)
                end++;
            if (surface >= 0)
                visit(context, (throng_rect){x, y, end - x, 1}, surface);
        }
}

void inspect_deck_floor(const throng_world *world, int level, throng_rect within, deck_floor_visitor *visit,
                        void *context) {
    const struct terrain *terrain = world_ground(world)->terrain;
    if (level >= terrain->features->level_count || rect_is_empty(within))
        return;
    struct span chunks = terrain_chunks_near(terrain, within, 0);
    for (int row = chunks.top; row <= chunks.bottom; row++)
        for (int column = chunks.left; column <= chunks.right; column++) {
            throng_rect chunk = terrain_chunk_rect(terrain, row * terrain->chunks_wide + column);
            if (terrain_has_decks_near(terrain, vec((float)chunk.x, (float)chunk.y)))
                visit_runs(terrain, level, rect_overlap(chunk, within), visit, context);
        }
}

// What lies at the nth cell of a row or column just outside a deck. An apron touches a floor only at an end.
static int beyond(const struct terrain *terrain, int level, throng_rect outside, bool upright, int nth) {
    int x = outside.x + (upright ? 0 : nth), y = outside.y + (upright ? nth : 0);
    return terrain_has_cell(terrain, x, y) ? terrain_marks(terrain, level, x, y) & (MARK_FLOOR | MARK_APRON)
                                           : 0;
}

static void visit_side(const struct terrain *terrain, const throng_deck_def *deck, throng_side side,
                       deck_edge_visitor *visit, void *context) {
    bool upright = side == THRONG_SIDE_LEFT || side == THRONG_SIDE_RIGHT;
    float sign = side == THRONG_SIDE_LEFT || side == THRONG_SIDE_TOP ? -1.0f : 1.0f;
    throng_rect outside = rect_beyond(deck->rect, side, 1), line = rect_beyond(deck->rect, side, 0);
    throng_vec2 corner = vec((float)line.x, (float)line.y), along = upright ? vec(0, 1) : vec(1, 0);
    int length = upright ? outside.height : outside.width;
    for (int first = 0, end; first < length; first = end) {
        int marks = beyond(terrain, deck->level, outside, upright, first);
        for (end = first + 1; end < length && beyond(terrain, deck->level, outside, upright, end) == marks;)
            end++;
        if (!(marks & MARK_FLOOR))
            visit(context, &(struct deck_edge){vec_add_scaled(corner, along, (float)first),
                                               vec_add_scaled(corner, along, (float)end),
                                               upright ? vec(sign, 0) : vec(0, sign), marks != 0});
    }
}

void inspect_deck_edges(const throng_world *world, int level, deck_edge_visitor *visit, void *context) {
    const struct terrain *terrain = world_ground(world)->terrain;
    for (int index = 0; index < terrain->features->decks.count; index++) {
        const struct deck_record *deck = &terrain->features->decks.items[index];
        if (!deck->used || deck->def.level != level)
            continue;
        for (int side = THRONG_SIDE_LEFT; side <= THRONG_SIDE_BOTTOM; side *= 2)
            visit_side(terrain, &deck->def, (throng_side)side, visit, context);
    }
}

bool inspect_is_before_end(const throng_world *world, int level, throng_vec2 point) {
    int marks = terrain_marks_at(world_ground(world)->terrain, level, point);
    return marks & MARK_APRON && marks & MARK_END;
}
