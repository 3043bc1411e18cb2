// All that the player has chosen. The mouse, the keys and the buttons change it.
#ifndef THRONG_RENDER_WINDOW_CONTROLS_H
#define THRONG_RENDER_WINDOW_CONTROLS_H

#include "render/scene/scene.h"
#include "render/window/army.h"
#include "render/window/brushes.h"
#include "render/window/minimap.h"
#include "render/window/playground.h"
#include "render/window/spans.h"
#include "render/window/timings.h"

enum panel {
    PANEL_HELP,
    PANEL_OVERLAYS,
    PANEL_TIMINGS,
    PANEL_TUNING,
    PANEL_COUNT
};

struct controls {
    struct link link;
    struct playback playback;
    struct camera camera;
    struct scene scene;
    struct ui ui;
    bool panels[PANEL_COUNT]; // which are open

    enum tool tool;
    struct army army;
    struct brushes brushes;
    struct spans spans;
    struct playground playground;
    struct minimap minimap;
    struct timings timings;

    Uint16 modifiers;   // as of the last event taken, which may be older than the keyboard
    int dragging;       // the mouse button that went down on the ground, or 0
    throng_vec2 anchor; // where it did
};

// The painter, sized already, and the text outlive the controls.
void controls_open(struct controls *controls, const struct window_host *host, struct painter *painter,
                   struct text *text);
void controls_close(struct controls *controls);

// Fits it between the bars.
void show_whole_map(struct camera *camera);

#endif
