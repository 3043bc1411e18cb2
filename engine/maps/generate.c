// Makes RTS-like maps, in integers alone so that a seed gives one map everywhere.
//
// The ground is parted into districts round scattered sites, each at one of three heights. Cliffs part
// districts of different heights and ridges some of the others; woods grow where a noise is high. Roads
// between the sites cut the ramps and chokes, and whatever they do not reach is filled in.
#include "engine/maps/land.h"

enum {
    DISTRICT_SIDE = 72, // cells between sites: room for a base and an army
    HEIGHTS = 3,
    CLIFF_THICKNESS = 6, // cells
    RIDGE_PERCENT = 30,  // of borders between districts of one height
    WARP_PERIOD = 24,    // cells between the bends of a border
    WARP_REACH = 14,     // cells from its leftmost to its rightmost
    WOOD_PERIOD = 28,    // cells between woods
    TREE_PERIOD = 5,     // cells between the bumps of their edges
    WOOD_LEVEL = 740,    // of NOISE_RANGE: about a tenth of the ground
    CLEARING_RADIUS = 14,
    WIDEST_ROAD = 7,        // cells either side of its middle
    SIDE_ROAD_PERCENT = 70, // of the roads that are not needed to join the map
};

static int scatter(const struct land *land, enum purpose purpose, int site, int slot, int slots, int side) {
    int share = side / slots;
    return slot * side / slots + share / 4 + chance(land, purpose, site, 0, (uint32_t)share / 2);
}

static void place_sites(struct land *land) {
    for (int i = 0; i < land->columns * land->rows; i++)
        land->sites[i] = (struct site){
            scatter(land, SITE_X, i, i % land->columns, land->columns, land->map->width),
            scatter(land, SITE_Y, i, i / land->columns, land->rows, land->map->height),
            chance(land, HEIGHT, i, 0, HEIGHTS),
        };
}

static int squared_distance(struct site site, int x, int y) {
    return (site.x - x) * (site.x - x) + (site.y - y) * (site.y - y);
}

static bool border_blocks(const struct land *land, int a, int b) {
    return land->sites[a].height != land->sites[b].height ||
           chance(land, RIDGE, a < b ? a : b, a < b ? b : a, 100) < RIDGE_PERCENT;
}

// Lists the sites of the district under a cell and of those round it.
static int sites_near(const struct land *land, int x, int y, int near[9]) {
    int column = x * land->columns / land->map->width, row = y * land->rows / land->map->height, count = 0;
    for (int j = row - (row > 0); j <= row + 1 && j < land->rows; j++)
        for (int i = column - (column > 0); i <= column + 1 && i < land->columns; i++)
            near[count++] = j * land->columns + i;
    return count;
}

static bool is_cliff(const struct land *land, int x, int y) {
    int near[9] = {0}, distances[9] = {0}, count = sites_near(land, x, y, near), own = 0;
    int warped_x = x + noise(land, WARP_X, x, y, WARP_PERIOD) * WARP_REACH / NOISE_RANGE - WARP_REACH / 2;
    int warped_y = y + noise(land, WARP_Y, x, y, WARP_PERIOD) * WARP_REACH / NOISE_RANGE - WARP_REACH / 2;
    for (int i = 0; i < count; i++) {
        distances[i] = squared_distance(land->sites[near[i]], warped_x, warped_y);
        own = distances[i] < distances[own] ? i : own;
    }
    struct site home = land->sites[near[own]];
    for (int i = 0; i < count; i++) {
        // The squared distances differ by twice the sites' distance for each cell from their border.
        int64_t excess = distances[i] - distances[own];
        int64_t apart = squared_distance(land->sites[near[i]], home.x, home.y);
        if (excess * excess < apart * CLIFF_THICKNESS * CLIFF_THICKNESS &&
            border_blocks(land, near[own], near[i]))
            return true;
    }
    return false;
}

static bool is_wood(const struct land *land, int x, int y) {
    const int wood_weight = 6; // against 1 for the trees
    return wood_weight * noise(land, WOODS, x, y, WOOD_PERIOD) + noise(land, TREES, x, y, TREE_PERIOD) >
           (wood_weight + 1) * WOOD_LEVEL;
}

static void lay_road(const struct land *land, int from, int to) {
    struct site a = land->sites[from], b = land->sites[to];
    int half_width = NARROWEST_ROAD + chance(land, ROAD_WIDTH, from, to, WIDEST_ROAD - NARROWEST_ROAD + 1);
    clear_road(land->map, a, b, half_width);
}

// Each site has a road to the one on its left or the one above, which joins them all.
static void open_district(const struct land *land, int site) {
    bool has_left = site % land->columns > 0, has_above = site >= land->columns;
    bool main_goes_left = has_left && (!has_above || chance(land, MAIN_ROAD, site, 0, 2));
    bool both = chance(land, SIDE_ROAD, site, 0, 100) < SIDE_ROAD_PERCENT;
    if (has_left && (main_goes_left || both))
        lay_road(land, site, site - 1);
    if (has_above && (!main_goes_left || both))
        lay_road(land, site, site - land->columns);
    clear_disc(land->map, land->sites[site].x, land->sites[site].y, CLEARING_RADIUS);
}

static void shape(struct land *land) {
    struct map *map = land->map;
    place_sites(land);
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            if (is_wood(land, x, y) || is_cliff(land, x, y))
                map->costs[y * map->width + x] = THRONG_BLOCKED;
    for (int i = 0; i < land->columns * land->rows; i++) {
        open_district(land, i);
        map_add_place(map, "base", (throng_area){(float)land->sites[i].x, (float)land->sites[i].y, 1, 1});
    }
    fill_unreached(map, land->sites, 1);
}

static int districts_along(int side) {
    return side < DISTRICT_SIDE ? 1 : (side + DISTRICT_SIDE / 2) / DISTRICT_SIDE;
}

struct waters most_waters(int width, int height) {
    int borders = districts_along(width) - 1;
    return (struct waters){borders < MAX_RIVERS ? borders : MAX_RIVERS,
                           borders * (districts_along(height) - 1)};
}

bool map_generate_with_waters(struct map *map, int width, int height, uint64_t seed, struct waters waters) {
    if (!map_create(map, width, height))
        return false;
    struct land land = {map, mix(seed + 1), districts_along(width), districts_along(height), NULL};
    land.sites = allocate((size_t)land.columns * (size_t)land.rows, sizeof *land.sites);
    shape(&land);
    if (waters.rivers > 0 || waters.lakes > 0)
        add_waters(&land, waters);
    free(land.sites);
    return true;
}

bool map_generate(struct map *map, int width, int height, uint64_t seed) {
    return map_generate_with_waters(map, width, height, seed, (struct waters){0});
}
