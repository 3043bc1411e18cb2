#include "inspect/flow_view.h"

#include "terrain/derived.h"
#include "world/parts.h"

static bool view_tile(const throng_world *world, int field, int x, int y, struct flow_tile_view *tile) {
    const struct terrain *terrain = world_ground(world)->terrain;
    return terrain_has_cell(terrain, x, y) &&
           flow_view_tile(world_view(world).flow, field, terrain_chunk_of(terrain, x, y), tile);
}

int inspect_field_limit(const throng_world *world) {
    return flow_field_limit(world_view(world).flow);
}

bool inspect_field(const throng_world *world, int field, struct field_view *view) {
    const struct field_key *key = field >= 0 ? flow_field_key(world_view(world).flow, field) : NULL;
    if (key)
        *view = (struct field_view){flow_references(world_view(world).flow, field),
                                    key->size_class,
                                    key->goals,
                                    key->goal_count,
                                    key->footing.movement_class,
                                    key->footing.level,
                                    terrain_for(world_ground(world)->terrain, key->footing)};
    return key != NULL;
}

enum chunk_part inspect_field_chunk(const throng_world *world, int field, int x, int y) {
    struct flow_tile_view tile;
    if (!view_tile(world, field, x, y, &tile))
        return CHUNK_OUTSIDE;
    return tile.pending ? CHUNK_PENDING : (tile.on_route ? CHUNK_ON_ROUTE : CHUNK_BESIDE_ROUTE);
}

float inspect_field_value(const throng_world *world, struct flow_reader *reader, int field, int x, int y) {
    struct flow_tile_view tile;
    float value = view_tile(world, field, x, y, &tile)
                      ? flow_read_node(world_view(world).flow, reader, field, x, y)
                      : FLOW_FAR;
    return value < FLOW_FAR ? value : -1.0f;
}

bool inspect_field_direction(const throng_world *world, struct flow_reader *reader, int field,
                             throng_vec2 point, throng_vec2 *direction) {
    struct flow_sample sample;
    enum flow_reading reading = flow_read(world_view(world).flow, reader, field, point, &sample);
    *direction = sample.direction;
    return reading == FLOW_READY || reading == FLOW_OUTDATED;
}

void inspect_field_route(const throng_world *world, int field, segment_visitor *visit, void *context) {
    const struct terrain *terrain = world_ground(world)->terrain;
    for (int chunk = 0; chunk < terrain_chunk_count(terrain); chunk++) {
        struct flow_tile_view tile;
        throng_area area = area_of_rect(terrain_chunk_rect(terrain, chunk));
        if (flow_view_tile(world_view(world).flow, field, chunk, &tile) && tile.on_route)
            visit(context, vec(area.x + 0.5f * area.width, area.y + 0.5f * area.height), tile.aim);
    }
}

bool inspect_portals(const throng_world *world, const struct terrain *terrain, int size_class, int x, int y,
                     segment_visitor *visit, void *context) {
    const struct ground *ground = world_ground(world);
    int chunk = terrain_chunk_of(ground->terrain, x, y);
    const struct chunk_graph *graph = chunk_graph_for(ground->graph, terrain->footing);
    if (!graph || !chunk_graph_prepare(graph, size_class))
        return false;
    const struct chunk_ways *ways = chunk_graph_ways(graph, (struct agent_profile){size_class, 0}, chunk);
    throng_rect rect = terrain_chunk_rect(ground->terrain, chunk);
    for (int i = 0; ways && i < ways->portal_count; i++) {
        throng_vec2 at = vec_add(node_position(size_class, rect.x, rect.y), portal_offset(ways->portals[i]));
        visit(context, at, at);
    }
    return ways != NULL;
}
