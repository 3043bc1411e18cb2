// Rivers, lakes and bridges for a generated map.
//
// A river runs down a border between columns of districts, and a lake lies where four districts meet. Sites
// and the middles of roads keep a quarter of a district from those, so only the roads across a river are cut.
// Each pair of sites that a river parts gets a bridge, with roads of its own.
#include "engine/maps/land.h"

#include <stdio.h>
#include <throng/ground.h>

enum {
    RIVER_HALF_WIDTH = 4, // cells: two ships of radius 2 can pass
    MEANDER_PERIOD = 20,  // cells between the bends of a river
    SHORE_PERIOD = 7,     // and of a lake's shore
    BRIDGE_WIDTH = 8,
    BANK = NARROWEST_ROAD + 2 // cells from a road's middle to any water
};

// How far water may reach from a border.
static int room_beside_border(int side, int districts) {
    return side / districts / 4 - BANK;
}

static void flood(struct map *map, throng_rect rect) {
    map_fill(map, rect, 0);
    map_fill_surface(map, rect, (uint8_t)name_table_add(&map->surface_names, WATER));
}

// The column of districts on its right. Rivers are spread evenly over the borders.
static int column_of_river(const struct land *land, int river, int river_count) {
    return 1 + (2 * river + 1) * (land->columns - 1) / (2 * river_count);
}

static int middle_of_river(const struct land *land, int column, int y) {
    int reach = room_beside_border(land->map->width, land->columns) - RIVER_HALF_WIDTH;
    int shift =
        noise(land, MEANDER, column * MEANDER_PERIOD, y, MEANDER_PERIOD) * (2 * reach + 1) / NOISE_RANGE;
    return column * land->map->width / land->columns - reach + shift;
}

// Each row takes in the next one's water too, so that a bend is no narrower than a reach.
static throng_rect river_across(const struct land *land, int column, int top, int height) {
    int left = land->map->width, right = 0;
    for (int y = top; y <= top + height; y++) {
        int middle = middle_of_river(land, column, y);
        left = middle < left ? middle : left;
        right = middle > right ? middle : right;
    }
    return (throng_rect){left - RIVER_HALF_WIDTH, top, right - left + 2 * RIVER_HALF_WIDTH, height};
}

// Straight out from the bridge until it is clear of the river, and then to the site.
static void lay_approach(const struct land *land, int column, int y, int site, int direction) {
    int border = column * land->map->width / land->columns;
    struct site bend = {.x = border + direction * (land->map->width / land->columns / 4), .y = y};
    clear_road(land->map, (struct site){.x = border, .y = y}, bend, NARROWEST_ROAD);
    clear_road(land->map, bend, land->sites[site], NARROWEST_ROAD);
}

// Its two ends stand on the banks, and all between them is water.
static void add_bridge(const struct land *land, int column, int row) {
    struct map *map = land->map;
    int right = row * land->columns + column, y = (land->sites[right - 1].y + land->sites[right].y) / 2;
    int width = map->height < BRIDGE_WIDTH ? map->height : BRIDGE_WIDTH;
    int top = y < width / 2 ? 0 : y - width / 2;
    throng_rect span =
        river_across(land, column, top + width > map->height ? map->height - width : top, width);
    lay_approach(land, column, y, right - 1, -1);
    lay_approach(land, column, y, right, 1);
    flood(map, span);
    struct map_bridge bridge = {.rect = {span.x - 1, span.y, span.width + 2, span.height},
                                .ends = THRONG_SIDE_LEFT | THRONG_SIDE_RIGHT};
    map_fill(map, (throng_rect){span.x - 2, span.y, span.width + 4, span.height}, 0);
    snprintf(bridge.name, sizeof bridge.name, "bridge[%d]", map->bridges.count);
    list_push(&map->bridges, bridge);
    map_add_place(
        map, "bridge",
        (throng_area){(float)bridge.rect.x, (float)span.y, (float)bridge.rect.width, (float)span.height});
}

static void add_river(const struct land *land, int column) {
    for (int y = 0; y < land->map->height; y++)
        flood(land->map, river_across(land, column, y, 1));
    for (int row = 0; row < land->rows; row++)
        add_bridge(land, column, row);
    throng_rect source = river_across(land, column, 0, 1),
                mouth = river_across(land, column, land->map->height - 1, 1);
    map_add_place(land->map, "source", (throng_area){(float)source.x, 0, (float)source.width, 1});
    map_add_place(land->map, "mouth", (throng_area){(float)mouth.x, (float)mouth.y, (float)mouth.width, 1});
}

// Its shore lies from two thirds of its room to all of it.
static void add_lake(const struct land *land, int column, int row) {
    struct map *map = land->map;
    int across = room_beside_border(map->width, land->columns),
        down = room_beside_border(map->height, land->rows);
    int room = across < down ? across : down;
    int middle_x = column * map->width / land->columns, middle_y = row * map->height / land->rows;
    for (int y = middle_y - room; y <= middle_y + room; y++)
        for (int x = middle_x - room; x <= middle_x + room; x++) {
            int radius = room - noise(land, SHORE, x, y, SHORE_PERIOD) * room / (3 * NOISE_RANGE);
            if ((x - middle_x) * (x - middle_x) + (y - middle_y) * (y - middle_y) < radius * radius)
                flood(map, (throng_rect){x, y, 1, 1});
        }
    map_add_place(map, "lake", (throng_area){(float)middle_x, (float)middle_y, 1, 1});
}

// Each corner is taken with the chance that makes the count come out.
static void add_lakes(const struct land *land, int wanted) {
    int across = land->columns - 1, corners = across * (land->rows - 1);
    for (int corner = 0; corner < corners; corner++)
        if (chance(land, LAKE_RANK, corner, 0, (uint32_t)(corners - corner)) < wanted) {
            add_lake(land, 1 + corner % across, 1 + corner / across);
            wanted--;
        }
}

// Water may have cut off scraps of land. It stands in for walls while they are found.
static void fill_islets(const struct land *land) {
    struct map *map = land->map;
    const uint8_t *surfaces = map_surfaces(map);
    for (int cell = 0; cell < map->width * map->height; cell++)
        map->costs[cell] = surfaces[cell] != 0 ? THRONG_BLOCKED : map->costs[cell];
    fill_unreached(map, land->sites, land->columns * land->rows);
    for (int cell = 0; cell < map->width * map->height; cell++)
        map->costs[cell] = surfaces[cell] != 0 ? 0 : map->costs[cell];
}

void add_waters(const struct land *land, struct waters waters) {
    for (int river = 0; river < waters.rivers; river++)
        add_river(land, column_of_river(land, river, waters.rivers));
    add_lakes(land, waters.lakes);
    fill_islets(land);
}
