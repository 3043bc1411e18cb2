#include "render/window/brushes.h"

#include "render/window/picking.h"

#include <SDL_timer.h>

enum {
    RECHECK_MS = 200, // units move, so a ghost that stands still is asked about again
    USUAL_COST = 32
};

static const float SPAWN_PACKING = 0.45f;         // the share of the brush that new units cover
static const float SHORTEST_TO_HIT_FLYERS = 1.0f; // cells of range

const struct unit_preset UNIT_PRESETS[UNIT_PRESET_COUNT] = {
    {"Soldier", .radius = 0.5f, .speed = 4.0f, .mass = 1.0f, .range = 0.3f, .strength = {100, 12, 1}},
    {"Archer", .radius = 0.5f, .speed = 4.0f, .mass = 1.0f, .range = 7.0f, .strength = {60, 6, 1}},
    {"Scout", .radius = 0.35f, .speed = 8.0f, .mass = 0.5f, .strength.health = 40,
     .flocking.separation = THRONG_WEIGHT(3)},
    {"Tank", .radius = 1.25f, .speed = 3.0f, .mass = 8.0f, .turn_rate = 2.0f, .range = 10.0f,
     .strength = {500, 50, 2.5f}},
    {"Flyer", .radius = 0.7f, .speed = 7.0f, .mass = 1.0f, .range = 4.0f, .flying = true,
     .strength = {80, 8, 1}, .flocking.alignment = THRONG_WEIGHT(3)},
};

struct brushes brushes_make(const struct window_host *host) {
    bool defence = host->keep_open_count > 0;
    return (struct brushes){
        .sides = {[TOOL_SPAWN] = 8,
                  [TOOL_WALL] = 2,
                  [TOOL_COST] = 6,
                  [TOOL_CLEAR] = 4,
                  [TOOL_BUILD] = defence ? 2 : 4,
                  [TOOL_SURFACE] = 6,
                  [TOOL_GATE] = 3},
        .surface = 1,
        .cost = USUAL_COST,
        .keep_open = defence,
    };
}

void brushes_next_surface(struct brushes *brushes, const struct name_source *names, int by) {
    int count = 2;
    while (count < THRONG_MAX_SURFACES && surface_name(names, count - 1))
        count++;
    brushes->surface = (brushes->surface + by + count) % count;
}

// The square is pushed back onto the map if it hangs over an edge.
static throng_rect footprint(const throng_world *world, throng_vec2 centre, int side) {
    throng_world_info map = throng_get_world_info(world);
    int width = SDL_min(side, map.width), height = SDL_min(side, map.height);
    return (throng_rect){
        (int)glm_clamp(roundf(centre.x - 0.5f * (float)width), 0.0f, (float)(map.width - width)),
        (int)glm_clamp(roundf(centre.y - 0.5f * (float)height), 0.0f, (float)(map.height - height)), width,
        height};
}

static bool on_map(const throng_world *world, throng_vec2 at) {
    throng_world_info map = throng_get_world_info(world);
    return rect_holds((SDL_FRect){0, 0, (float)map.width, (float)map.height}, point(at.x, at.y));
}

static void spawn(const struct brushes *brushes, struct link *link, throng_rect rect, int movement_class,
                  int level) {
    const struct unit_preset *preset = &UNIT_PRESETS[brushes->preset];
    throng_command command = throng_default_command(THRONG_COMMAND_SPAWN);
    throng_spawn_def *def = &command.spawn;
    def->unit.radius = preset->radius;
    def->unit.speed = preset->speed;
    def->unit.mass = preset->mass;
    def->unit.turn_rate = preset->turn_rate;
    def->unit.flocking = preset->flocking;
    def->unit.flying = preset->flying;
    def->unit.range = preset->range;
    def->unit.hits = preset->range < SHORTEST_TO_HIT_FLYERS ? THRONG_HITS_WALKERS : THRONG_HITS_ALL;
    def->unit.team = brushes->team;
    def->unit.movement_class = (uint8_t)movement_class;
    def->level = preset->flying ? 0 : level;
    def->area = (throng_area){(float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height};
    def->count = SDL_max(
        1, (int)(SPAWN_PACKING * def->area.width * def->area.height / (GLM_PIf * glm_pow2(preset->radius))));
    throng_receipt receipt = {0};
    if (link_spawn(link, &command, preset->strength, &receipt) != THRONG_NO_ROOM || receipt.unit_count == 0)
        return;
    def->count = receipt.unit_count;
    if (link_spawn(link, &command, preset->strength, NULL) == THRONG_OK)
        link_say(link, false, "There was room for %d.", def->count);
}

static void paint(struct link *link, throng_command_kind kind, throng_rect rect, int value) {
    throng_command command = throng_default_command(kind);
    command.paint.rect = rect;
    command.paint.value = value;
    link_apply(link, &command, NULL);
}

static throng_command build_command(const struct brushes *brushes, const struct window_host *host,
                                    throng_rect rect, bool gate) {
    throng_command command = throng_default_command(THRONG_COMMAND_BUILD);
    command.build.open_to = (uint64_t)gate << brushes->team;
    command.build.rect = rect;
    if (brushes->keep_open) {
        command.build.keep_open = host->keep_open;
        command.build.keep_open_count = host->keep_open_count;
        command.build.keep_units_connected = true;
    }
    return command;
}

static void build(const struct brushes *brushes, struct link *link, throng_rect rect, bool gate) {
    throng_command command = build_command(brushes, &link->host, rect, gate);
    link_apply(link, &command, NULL);
}

static void demolish(struct link *link, struct spot spot) {
    throng_command command;
    throng_rect rect;
    if (removal_under(link->host.world, spot, &command, &rect))
        link_apply(link, &command, NULL);
}

static bool builds(enum tool tool) {
    return tool == TOOL_BUILD || tool == TOOL_GATE;
}

void brush_press(struct brushes *brushes, struct link *link, const struct focus *focus, enum tool tool,
                 throng_vec2 at) {
    brushes->last_stamp = at;
    if (!on_map(link->host.world, at))
        return;
    throng_rect rect = footprint(link->host.world, at, brushes->sides[tool]);
    struct spot spot = spot_at(focus, link->host.world, at);
    if (tool == TOOL_SPAWN)
        spawn(brushes, link, rect, focus->movement_class, spot.level);
    else if (builds(tool))
        build(brushes, link, rect, tool == TOOL_GATE);
    else if (tool == TOOL_SURFACE)
        paint(link, THRONG_COMMAND_SET_SURFACE, rect, brushes->surface);
    else if (tool == TOOL_DEMOLISH)
        demolish(link, spot);
    else
        paint(link, THRONG_COMMAND_SET_COST, rect,
              tool == TOOL_WALL ? THRONG_BLOCKED : (tool == TOOL_COST ? brushes->cost : 0));
}

// Paint overlaps, to leave no gap. Units and buildings go side by side.
void brush_drag(struct brushes *brushes, struct link *link, const struct focus *focus, enum tool tool,
                throng_vec2 to) {
    float side = (float)brushes->sides[tool];
    float stride = tool == TOOL_SPAWN || builds(tool) ? side : glm_max(floorf(0.25f * side), 1.0f);
    for (;;) {
        float apart = glm_max(fabsf(to.x - brushes->last_stamp.x), fabsf(to.y - brushes->last_stamp.y));
        if (apart < stride)
            return;
        brush_press(brushes, link, focus, tool, between(brushes->last_stamp, to, stride / apart));
    }
}

static throng_result check_ghost(struct brushes *brushes, const struct window_host *host, throng_rect rect,
                                 bool gate) {
    Uint64 now = SDL_GetTicks64();
    if (now >= brushes->checked_time + RECHECK_MS ||
        SDL_memcmp(&rect, &brushes->checked_rect, sizeof rect) != 0) {
        throng_command command = build_command(brushes, host, rect, gate);
        brushes->checked_result = throng_check_build(host->world, &command.build);
        brushes->checked_rect = rect;
        brushes->checked_time = now;
    }
    return brushes->checked_result;
}

static void draw_footprint(const struct shot *shot, SDL_FRect screen, SDL_Color colour) {
    paint_rect(shot->painter, screen, faded(colour, 0.35f));
    paint_frame(shot->painter, rect_grown(screen, 1.0f), 2.0f, colour);
}

// Crossed out as well as red, for those who cannot tell red from green.
static void draw_crossed_out(const struct shot *shot, struct text *text, SDL_FRect screen, const char *why) {
    draw_footprint(shot, screen, COLOUR(VERMILION));
    float right = screen.x + screen.w, bottom = screen.y + screen.h;
    paint_line(shot->painter, point(screen.x, screen.y), point(right, bottom), 2.0f, COLOUR(VERMILION));
    paint_line(shot->painter, point(right, screen.y), point(screen.x, bottom), 2.0f, COLOUR(VERMILION));
    SDL_FRect label = {right + 12.0f, screen.y, text_width(text, why), TEXT_HEIGHT};
    paint_rounded_rect(shot->painter, rect_grown(label, 4.0f), 4.0f, COLOUR(PANEL));
    paint_text(text, point(label.x, label.y), why, COLOUR(TEXT));
}

void brush_draw_ghost(struct brushes *brushes, const struct window_host *host, enum tool tool, throng_vec2 at,
                      const struct shot *shot, struct text *text) {
    static const SDL_Color colours[TOOL_COUNT] = {[TOOL_WALL] = INK_WALL_RIM,
                                                  [TOOL_COST] = INK_VIOLET,
                                                  [TOOL_CLEAR] = INK_SILVER,
                                                  [TOOL_BUILD] = INK_GREEN,
                                                  [TOOL_SURFACE] = INK_BLUE};
    throng_rect rect = footprint(host->world, at, brushes->sides[tool]);
    throng_command removal;
    if (!on_map(host->world, at) ||
        (tool == TOOL_DEMOLISH &&
         !removal_under(host->world, spot_at(&shot->focus, host->world, at), &removal, &rect)))
        return;
    SDL_FRect screen = camera_rect_to_screen(shot->camera, rect);
    throng_result result = builds(tool) ? check_ghost(brushes, host, rect, tool == TOOL_GATE) : THRONG_OK;
    if (tool == TOOL_DEMOLISH)
        draw_crossed_out(shot, text, screen, "Demolish");
    else if (result != THRONG_OK)
        draw_crossed_out(shot, text, screen,
                         result == THRONG_WOULD_CUT_OFF ? "Would cut the route"
                                                        : throng_result_message(result));
    else
        draw_footprint(shot, screen,
                       tool == TOOL_SPAWN || tool == TOOL_GATE ? team_colour(brushes->team) : colours[tool]);
}
