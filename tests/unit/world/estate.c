#include "estate.h"

#include "inspect/unit_view.h"

#include <string.h>

// In the order of throng_side.
static const int STEPS[][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

static bool covers(throng_rect rect, int x, int y) {
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

static const throng_deck_def *deck_at(const struct estate *estate, int level, int x, int y) {
    for (int i = ESTATE_ITEMS - 1; i >= 0; i--)
        if (estate->deck_ids[i].generation != 0 && estate->decks[i].level == level &&
            covers(estate->decks[i].rect, x, y))
            return &estate->decks[i];
    return NULL;
}

static bool is_end(const struct estate *estate, int level, int x, int y, int side) {
    bool found = false;
    for (int i = 0; i < ESTATE_ITEMS; i++)
        found |= estate->deck_ids[i].generation != 0 && estate->decks[i].level == level &&
                 covers(estate->decks[i].rect, x, y) && estate->decks[i].ends >> side & 1;
    return found && !deck_at(estate, level, x + STEPS[side][0], y + STEPS[side][1]);
}

int estate_cost(const struct estate *estate, throng_walker walker, struct spot spot) {
    const uint8_t *by_surface = estate->classes[walker.movement_class].costs;
    const throng_deck_def *deck = deck_at(estate, spot.level, spot.x, spot.y);
    bool blocked = !covers((throng_rect){0, 0, ESTATE_WIDTH, ESTATE_HEIGHT}, spot.x, spot.y) ||
                   (spot.level > 0 && !deck);
    for (int side = 0; side < COUNT_OF(STEPS) && !blocked; side++)
        blocked = is_end(estate, spot.level + 1, spot.x, spot.y, side);
    if (blocked || deck)
        return blocked ? THRONG_BLOCKED : by_surface[deck->surface];
    for (int i = 0; i < ESTATE_ITEMS; i++)
        if (estate->building_ids[i].generation != 0 && covers(estate->buildings[i].rect, spot.x, spot.y) &&
            !(estate->buildings[i].open_to >> walker.team & 1))
            return THRONG_BLOCKED;
    return min_int(estate->costs[spot.y][spot.x] + by_surface[estate->surfaces[spot.y][spot.x]],
                   THRONG_BLOCKED);
}

// The manual's rule: the cell before an end must not lie against a wall of a deck of that level, nor under an
// end of the next.
static bool is_against_wall(const struct estate *estate, int level, int x, int y) {
    for (int side = 0; side < COUNT_OF(STEPS); side++)
        if (is_end(estate, level + 1, x, y, side) ||
            (deck_at(estate, level, x + STEPS[side][0], y + STEPS[side][1]) &&
             !is_end(estate, level, x + STEPS[side][0], y + STEPS[side][1], side ^ 1)))
            return true;
    return false;
}

bool estate_step(const struct estate *estate, throng_walker walker, struct spot *spot, int across, int down) {
    int side = across != 0 ? across > 0 : 2 + (down > 0);
    struct spot next = {spot->x + across, spot->y + down, spot->level};
    if (is_end(estate, spot->level + 1, next.x, next.y, side ^ 1) &&
        !is_against_wall(estate, spot->level + 1, spot->x, spot->y))
        next.level++;
    else if (is_end(estate, spot->level, spot->x, spot->y, side) &&
             !is_against_wall(estate, spot->level, next.x, next.y))
        next.level--;
    *spot = next;
    return estate_cost(estate, walker, next) != THRONG_BLOCKED;
}

static float *distance_at(struct distances *distances, struct spot spot) {
    return &distances->at[spot.level][spot.y][spot.x];
}

struct search {
    const struct estate *estate;
    throng_walker walker;
    struct distances *distances;
    struct spot open[4 * ESTATE_LEVELS * ESTATE_HEIGHT * ESTATE_WIDTH];
    int count;
};

static void relax(struct search *search, struct spot from, struct spot to, float cost) {
    float *known = distance_at(search->distances, to), through = *distance_at(search->distances, from) + cost;
    if (*known == INFINITY)
        search->open[search->count++] = to;
    *known = min_float(*known, through);
}

static void walk_on(struct search *search, struct spot from) {
    const struct estate *estate = search->estate;
    for (int i = 0; i < 3 * 3; i++) {
        int across = i % 3 - 1, down = i / 3 - 1;
        struct spot to = from, other = from;
        bool open = (across == 0 || estate_step(estate, search->walker, &to, across, 0)) &&
                    (down == 0 || estate_step(estate, search->walker, &to, 0, down)) &&
                    (down == 0 || estate_step(estate, search->walker, &other, 0, down)) &&
                    (across == 0 || estate_step(estate, search->walker, &other, across, 0));
        float weight = open ? 1.0f + (float)(estate_cost(estate, search->walker, from) +
                                             estate_cost(estate, search->walker, to)) /
                                         16.0f
                            : 0.0f;
        if (open && to.level == other.level)
            relax(search, from, to, weight * vec_length(vec((float)across, (float)down)));
    }
}

static void take_links(struct search *search, struct spot from) {
    for (int i = 0; i < 2 * ESTATE_ITEMS; i++) {
        const throng_link_def *link = &search->estate->links[i / 2];
        struct spot ends[] = {{(int)link->from.x, (int)link->from.y, link->from_level},
                              {(int)link->to.x, (int)link->to.y, link->to_level}};
        if (search->estate->link_ids[i / 2].generation != 0 &&
            link->classes >> search->walker.movement_class & 1 && (i % 2 == 0 || link->both_ways) &&
            memcmp(&ends[i % 2], &from, sizeof from) == 0 &&
            estate_cost(search->estate, search->walker, ends[1 - i % 2]) != THRONG_BLOCKED)
            relax(search, from, ends[1 - i % 2], link->seconds * ESTATE_SPEED);
    }
}

void estate_measure(const struct estate *estate, throng_walker walker, struct spot from,
                    struct distances *distances) {
    static struct search search;
    search.estate = estate;
    search.walker = walker;
    search.distances = distances;
    for (int i = 0; i < ESTATE_LEVELS * ESTATE_HEIGHT * ESTATE_WIDTH; i++)
        distances->at[i / ESTATE_WIDTH / ESTATE_HEIGHT][i / ESTATE_WIDTH % ESTATE_HEIGHT][i % ESTATE_WIDTH] =
            INFINITY;
    *distance_at(distances, from) = 0.0f;
    search.open[0] = from;
    for (search.count = 1; search.count > 0;) {
        int nearest = 0;
        for (int i = 1; i < search.count; i++)
            nearest = *distance_at(distances, search.open[i]) < *distance_at(distances, search.open[nearest])
                          ? i
                          : nearest;
        struct spot spot = search.open[nearest];
        search.open[nearest] = search.open[--search.count];
        walk_on(&search, spot);
        take_links(&search, spot);
    }
}

static int roll(struct estate *estate, int sides) {
    return random_below(&estate->seed, sides);
}

// Anywhere on the map, or on one of the decks.
static struct spot roll_spot(struct estate *estate) {
    int index = roll(estate, 2 * ESTATE_ITEMS);
    bool on_deck = index < ESTATE_ITEMS && estate->deck_ids[index].generation != 0;
    throng_rect rect = on_deck ? estate->decks[index].rect : (throng_rect){0, 0, ESTATE_WIDTH, ESTATE_HEIGHT};
    int x = rect.x + roll(estate, rect.width);
    return (struct spot){x, rect.y + roll(estate, rect.height), on_deck ? estate->decks[index].level : 0};
}

bool estate_pick(struct estate *estate, throng_walker walker, struct spot *spot) {
    for (int tries = 0; tries < 50; tries++)
        if (estate_cost(estate, walker, *spot = roll_spot(estate)) != THRONG_BLOCKED)
            return true;
    return false;
}

// Long one way, and short the other.
static throng_rect roll_strip(struct estate *estate, struct spot corner, int longest, int widest) {
    int length = 1 + roll(estate, longest), width = 1 + roll(estate, widest), upright = roll(estate, 2);
    return (throng_rect){corner.x, corner.y, min_int(upright ? width : length, ESTATE_WIDTH - corner.x),
                         min_int(upright ? length : width, ESTATE_HEIGHT - corner.y)};
}

static throng_receipt apply(struct estate *estate, throng_command command) {
    throng_receipt receipt;
    throng_result result = throng_apply(estate->world, &command, &receipt);
    require(result == THRONG_OK || (result == THRONG_INVALID_ARGUMENT && strstr(receipt.problem, "end")));
    return receipt;
}

static void paint(struct estate *estate, bool surface) {
    throng_command command =
        throng_default_command(surface ? THRONG_COMMAND_SET_SURFACE : THRONG_COMMAND_SET_COST);
    struct spot corner = roll_spot(estate);
    corner.x *= roll(estate, 4) > 0;
    corner.y *= roll(estate, 4) > 0;
    command.paint.rect = roll_strip(estate, corner, 80, surface ? 8 : 2);
    command.paint.value = surface               ? roll(estate, ESTATE_KINDS)
                          : roll(estate, 5) > 0 ? THRONG_BLOCKED
                                                : estate->costly * roll(estate, 30);
    apply(estate, command);
    for (int y = 0; y < command.paint.rect.height; y++)
        memset(&(surface ? estate->surfaces : estate->costs)[corner.y + y][corner.x], command.paint.value,
               (size_t)command.paint.rect.width);
}

static void define_class(struct estate *estate, int index) {
    throng_command command = throng_default_command(THRONG_COMMAND_SET_CLASS);
    command.movement_class.movement_class = index;
    for (int surface = 0; surface < ESTATE_KINDS; surface++)
        command.movement_class.costs[surface] =
            (uint8_t)(surface > 0 && roll(estate, 2) ? THRONG_BLOCKED
                                                     : estate->costly * roll(estate, 2) * roll(estate, 30));
    apply(estate, command);
    estate->classes[index] = command.movement_class;
}

// Each of these takes away what has an index, or else adds something.
static void edit_building(struct estate *estate, int index) {
    throng_building_id id = estate->building_ids[index];
    uint64_t open_to = (uint64_t)roll(estate, 1 << ESTATE_KINDS);
    if (id.generation == 0) {
        throng_building_def def = {roll_strip(estate, roll_spot(estate), 40, 3), .open_to = open_to};
        id = apply(estate, (throng_command){THRONG_COMMAND_BUILD, .build = def}).building;
        estate->building_ids[id.index] = id;
        estate->buildings[id.index] = def;
    } else if (roll(estate, 3) > 0) {
        apply(estate, (throng_command){THRONG_COMMAND_SET_GATE, .gate = {id, .open_to = open_to}});
        estate->buildings[index].open_to = open_to;
    } else {
        apply(estate, (throng_command){THRONG_COMMAND_DEMOLISH, .building = id});
        estate->building_ids[index].generation = 0;
    }
}

static void edit_link(struct estate *estate, int index) {
    if (estate->link_ids[index].generation != 0) {
        apply(estate, (throng_command){THRONG_COMMAND_REMOVE_LINK, .link = estate->link_ids[index]});
        estate->link_ids[index].generation = 0;
        return;
    }
    struct spot from = roll_spot(estate), to = roll_spot(estate);
    throng_link_def def = {spot_centre(from), spot_centre(to), from.level, to.level,
                           .seconds = 0.5f * (float)roll(estate, 8)};
    def.reach = (float)roll(estate, 3);
    def.classes = roll(estate, 2) ? UINT32_MAX : (uint32_t)roll(estate, 1 << ESTATE_KINDS);
    def.both_ways = roll(estate, 2);
    if (def.classes == 0 || (vec_equal(def.from, def.to) && def.from_level == def.to_level))
        return;
    throng_link_id id = apply(estate, (throng_command){THRONG_COMMAND_ADD_LINK, .add_link = def}).link;
    if (id.generation != 0) {
        estate->link_ids[id.index] = id;
        estate->links[id.index] = def;
    }
}

// One that starts on a deck is a level higher.
static void edit_deck(struct estate *estate, int index) {
    if (estate->deck_ids[index].generation != 0 && roll(estate, 3) == 0) {
        apply(estate, (throng_command){THRONG_COMMAND_REMOVE_DECK, .deck = estate->deck_ids[index]});
        estate->deck_ids[index].generation = 0;
    }
    if (throng_get_world_info(estate->world).deck_count == ESTATE_ITEMS)
        return;
    struct spot corner = roll_spot(estate);
    throng_deck_def def = {roll_strip(estate, corner, 30, 8),
                           .level = min_int(corner.level + 1, ESTATE_LEVELS - 1)};
    uint32_t lengthwise = def.rect.width > def.rect.height ? THRONG_SIDE_LEFT | THRONG_SIDE_RIGHT
                                                           : THRONG_SIDE_TOP | THRONG_SIDE_BOTTOM;
    def.ends = corner.level == 0 && roll(estate, 2)
                   ? lengthwise
                   : (uint32_t)roll(estate, 16) &
                         (corner.level > 0 ? THRONG_SIDE_LEFT | THRONG_SIDE_TOP : UINT32_MAX);
    def.surface = roll(estate, 4) == 0 ? roll(estate, ESTATE_KINDS) : 0;
    throng_deck_id id = apply(estate, (throng_command){THRONG_COMMAND_ADD_DECK, .add_deck = def}).deck;
    if (id.generation != 0) {
        estate->deck_ids[id.index] = id;
        estate->decks[id.index] = def;
    }
}

void estate_edit(struct estate *estate) {
    int choice = roll(estate, 16), index = roll(estate, ESTATE_ITEMS);
    if (choice < 4)
        paint(estate, choice < 2);
    else if (choice < 8)
        edit_building(estate, index);
    else if (choice < 10)
        edit_link(estate, index);
    else if (choice < 15)
        edit_deck(estate, index);
    else
        define_class(estate, index % ESTATE_KINDS);
}

void estate_open(struct estate *estate, uint64_t seed) {
    *estate = (struct estate){.seed = seed, .costly = seed % 3 == 0};
    throng_world_def def = throng_default_world_def();
    def.width = ESTATE_WIDTH;
    def.height = ESTATE_HEIGHT;
    def.host.thread_count = 1;
    assert_ok(throng_create_world(&def, &estate->world));
    for (int index = 0; index < ESTATE_KINDS; index++)
        define_class(estate, index);
    for (int edit = 0; edit < 24; edit++)
        estate_edit(estate);
}

void estate_close(struct estate *estate) {
    assert_null(inspect_validate(estate->world));
    throng_destroy_world(estate->world);
}
