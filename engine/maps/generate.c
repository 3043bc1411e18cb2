// Makes RTS-like maps, in integers alone so that a seed gives one map everywhere.
//
// The ground is parted into districts round scattered sites, each at one of three heights. Cliffs part
// districts of different heights and ridges some of the others; woods grow where a noise is high. Roads
// between the sites cut the ramps and chokes, and whatever they do not reach is filled in.
#include "engine/maps/map.h"

#include "engine/support/list.h"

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
    NARROWEST_ROAD = 3, // cells either side of its middle
    WIDEST_ROAD = 7,
    SIDE_ROAD_PERCENT = 70, // of the roads that are not needed to join the map
    NOISE_RANGE = 1024,
};

// Separate streams of chance.
enum purpose {
    SITE_X,
    SITE_Y,
    HEIGHT,
    RIDGE,
    WARP_X,
    WARP_Y,
    WOODS,
    TREES,
    MAIN_ROAD,
    SIDE_ROAD,
    ROAD_WIDTH
};

struct site {
    int x, y, height;
};

struct land {
    struct map *map;
    uint64_t seed;
    int columns, rows;
    struct site *sites;
};

static uint64_t mix(uint64_t bits) {
    const uint64_t odd = 0xd6e8feb86659fd93u;
    bits = (bits ^ bits >> 32) * odd;
    bits = (bits ^ bits >> 32) * odd;
    return bits ^ bits >> 32;
}

static int chance(const struct land *land, enum purpose purpose, int a, int b, uint32_t limit) {
    uint64_t bits = mix(land->seed + ((uint64_t)purpose << 48 | (uint64_t)a << 24 | (uint64_t)b));
    return (int)((bits >> 32) * limit >> 32);
}

// From 0 up to NOISE_RANGE, and smooth over `period` cells.
static inline int noise(const struct land *land, enum purpose purpose, int x, int y, int period) {
    int column = x / period, row = y / period, across = x % period, down = y % period, sum = 0;
    for (int right = 0; right < 2; right++)
        for (int below = 0; below < 2; below++)
            sum += chance(land, purpose, column + right, row + below, NOISE_RANGE) *
                   (right ? across : period - across) * (below ? down : period - down);
    return sum / (period * period);
}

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

static void clear_disc(struct map *map, int x, int y, int radius) {
    for (int down = -radius; down <= radius; down++) {
        int half = radius;
        while (half * half + down * down > radius * radius + radius)
            half--;
        map_fill(map, (throng_rect){x - half, y + down, 2 * half + 1, 1}, 0);
    }
}

static void lay_road(const struct land *land, int from, int to) {
    struct site a = land->sites[from], b = land->sites[to];
    int half_width = NARROWEST_ROAD + chance(land, ROAD_WIDTH, from, to, WIDEST_ROAD - NARROWEST_ROAD + 1);
    int steps = abs(b.x - a.x) + abs(b.y - a.y);
    for (int i = 0; i < steps; i++)
        clear_disc(land->map, a.x + (b.x - a.x) * i / steps, a.y + (b.y - a.y) * i / steps, half_width);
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

static void fill_unreached(struct map *map, struct site start) {
    const uint8_t reached = 1;
    int cells = map->width * map->height, count = 0;
    int *queue = allocate((size_t)cells, sizeof *queue);
    queue[count++] = start.y * map->width + start.x;
    map->costs[queue[0]] = reached;
    for (int i = 0; i < count; i++) {
        int cell = queue[i], x = cell % map->width;
        int beside[] = {cell - (x > 0), cell + (x + 1 < map->width), cell - map->width, cell + map->width};
        for (int k = 0; k < 4; k++)
            if (beside[k] >= 0 && beside[k] < cells && map->costs[beside[k]] == 0) {
                map->costs[beside[k]] = reached;
                queue[count++] = beside[k];
            }
    }
    for (int cell = 0; cell < cells; cell++)
        map->costs[cell] = map->costs[cell] == reached ? 0 : THRONG_BLOCKED;
    free(queue);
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
    fill_unreached(map, land->sites[0]);
}

static int districts_along(int side) {
    return side < DISTRICT_SIDE ? 1 : (side + DISTRICT_SIDE / 2) / DISTRICT_SIDE;
}

bool map_generate(struct map *map, int width, int height, uint64_t seed) {
    if (!map_create(map, width, height))
        return false;
    struct land land = {map, mix(seed + 1), districts_along(width), districts_along(height), NULL};
    land.sites = allocate((size_t)land.columns * (size_t)land.rows, sizeof *land.sites);
    shape(&land);
    free(land.sites);
    return true;
}
