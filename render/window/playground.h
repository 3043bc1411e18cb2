// A start and a goal to drag about, and how the chosen planner finds its way between them. It only
// asks the world questions.
#ifndef THRONG_RENDER_WINDOW_PLAYGROUND_H
#define THRONG_RENDER_WINDOW_PLAYGROUND_H

#include "render/paint/ui.h"
#include "render/scene/shot.h"

enum playground_layer {
    LAYER_GRAPH,
    LAYER_EXPANDED,
    LAYER_CORRIDOR,
    LAYER_RAW_PATH,
    LAYER_COUNT
};

struct playground {
    throng_path_query query;
    bool placed;        // whether the start and the goal have been given their first places
    bool dragging_goal; // or else the start
    bool hidden[LAYER_COUNT];
    throng_pathfinder *pathfinder;

    // The answer, and what it was found for.
    bool stale;
    uint64_t ground_digest;
    int64_t tick;
    throng_result result;
    throng_path path;
    float shortest; // cells
    float microseconds;
    int leg_count;        // between links and the ends of decks
    throng_vec2 last_leg; // where it starts
};

struct playground playground_make(void);
void playground_free(struct playground *playground);

// Takes hold of the nearer of the start and the goal, and brings it to `at`.
void playground_grab(struct playground *playground, throng_vec2 at);
void playground_drag(struct playground *playground, throng_vec2 to);

// `by` is 1 or -1.
void playground_next_planner(struct playground *playground, int by);

// Plans again if anything has changed. The walker is of the shot's class and team, and each end on the level
// that a click there would mean.
void playground_draw(struct playground *playground, const struct shot *shot, struct text *text);

// A ui_content for a `struct playground`.
void playground_lay_out(struct ui *ui, void *playground);

#endif
