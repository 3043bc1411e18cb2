// The tools that change the map or add units: a square under the pointer, with a ghost of its footprint.
#ifndef THRONG_RENDER_WINDOW_BRUSHES_H
#define THRONG_RENDER_WINDOW_BRUSHES_H

#include "render/paint/text.h"
#include "render/scene/shot.h"
#include "render/window/link.h"

enum tool {
    TOOL_SELECT,
    TOOL_SPAWN,
    TOOL_WALL,
    TOOL_COST,
    TOOL_CLEAR,
    TOOL_BUILD,
    TOOL_DEMOLISH,
    TOOL_PLANNERS,
    TOOL_SURFACE, // this and those after it share one button
    TOOL_GATE,
    TOOL_DECK,
    TOOL_LINK,
    TOOL_COUNT
};

// Whether it is dragged from one place to another, and so is no brush.
static inline bool tool_spans(enum tool tool) {
    return tool == TOOL_DECK || tool == TOOL_LINK;
}

enum {
    LARGEST_BRUSH = 128, // cells
    BRUSH_TEAMS = 8,
    UNIT_PRESET_COUNT = 5
};

struct unit_preset {
    const char *name;
    float radius, speed, mass, turn_rate, range;
    bool flying;
    struct strength strength;
    throng_flocking flocking;
};

extern const struct unit_preset UNIT_PRESETS[UNIT_PRESET_COUNT];

struct brushes {
    int sides[TOOL_COUNT]; // cells; 0 for a tool that is no brush
    int team, preset, cost, surface;
    bool keep_open; // a building may cut off neither the host's routes nor a unit

    throng_vec2 last_stamp;

    // Whether the ghost may be built, as last asked.
    throng_rect checked_rect;
    Uint64 checked_time;
    throng_result checked_result;
};

struct brushes brushes_make(const struct window_host *host);

// Goes through plain ground, the surfaces that the host has named, and one more.
void brushes_next_surface(struct brushes *brushes, const struct name_source *names, int by);

// Where the button went down, and then wherever it is dragged. New units are of the class in focus.
void brush_press(struct brushes *brushes, struct link *link, const struct focus *focus, enum tool tool,
                 throng_vec2 at);
void brush_drag(struct brushes *brushes, struct link *link, const struct focus *focus, enum tool tool,
                throng_vec2 to);

void brush_draw_ghost(struct brushes *brushes, const struct window_host *host, enum tool tool, throng_vec2 at,
                      const struct shot *shot, struct text *text);

#endif
