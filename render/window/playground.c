#include "render/window/playground.h"

#include "inspect/planner_view.h"
#include "render/scene/overlays.h"

#include <SDL_timer.h>

enum {
    PLANNERS_IN_A_ROW = 3,
    PLACING_TRIES = 24 // along each side of the map
};

static const float WIDEST_RADIUS = 4.0f, RADIUS_STEPS = 20.0f; // cells, and steps to a cell
static const float HANDLE_RADIUS = 9.0f, RADIUS_WIDTH = 84.0f; // points

static const struct {
    const char *title;
    SDL_Color colour;
} LAYERS[LAYER_COUNT] = {
    [LAYER_GRAPH] = {"Graph", INK_GREEN},
    [LAYER_EXPANDED] = {"Nodes expanded", INK_VIOLET},
    [LAYER_CORRIDOR] = {"Corridor, with its gateways", INK_SKY},
    [LAYER_RAW_PATH] = {"Path before smoothing", INK_VERMILION},
};

static const char *const NO_PATH[] = {
    [THRONG_PATH_START_OFF_MAP] = "The start is off the map.",
    [THRONG_PATH_GOAL_OFF_MAP] = "The goal is off the map.",
    [THRONG_PATH_START_BLOCKED] = "The start is in or too near a wall.",
    [THRONG_PATH_GOAL_BLOCKED] = "The goal is in or too near a wall.",
    [THRONG_PATH_CUT_OFF] = "No way is wide enough.",
};

struct playground playground_make(void) {
    struct playground playground = {.query = throng_default_path_query(), .stale = true};
    playground.query.planner = THRONG_PLANNER_POLYANYA;
    return playground;
}

void playground_free(struct playground *playground) {
    throng_destroy_pathfinder(playground->pathfinder);
    playground->pathfinder = NULL;
}

void playground_grab(struct playground *playground, throng_vec2 at) {
    throng_vec2 from = playground->query.from, to = playground->query.to;
    playground->dragging_goal = hypotf(to.x - at.x, to.y - at.y) < hypotf(from.x - at.x, from.y - at.y);
    playground_drag(playground, at);
}

void playground_drag(struct playground *playground, throng_vec2 to) {
    *(playground->dragging_goal ? &playground->query.to : &playground->query.from) = to;
    playground->stale = true;
}

void playground_next_planner(struct playground *playground, int by) {
    const int first = THRONG_PLANNER_POLYANYA, count = THRONG_PLANNER_COUNT - first;
    playground->query.planner =
        (throng_planner)(first + ((int)playground->query.planner - first + by + count) % count);
    playground->stale = true;
}

// Starts from the most open ground that it finds, which is likely to be joined to most of the map, and
// goes as near as it can to either side.
static void place_ends(throng_path_query *query, const struct shot *shot) {
    const struct ground_view *ground = &shot->ground;
    throng_vec2 hub = {0, 0};
    for (int i = 0, most = -1; i < PLACING_TRIES * PLACING_TRIES; i++) {
        int x = i % PLACING_TRIES * ground->width / PLACING_TRIES,
            y = i / PLACING_TRIES * ground->height / PLACING_TRIES;
        if (ground->clearance[y * ground->width + x] > most) {
            most = ground->clearance[y * ground->width + x];
            hub = (throng_vec2){(float)x + 0.5f, (float)y + 0.5f};
        }
    }
    vec2s map = shot->camera->map;
    query->from = query->to = hub;
    throng_nearest_reachable(shot->world, hub, (throng_vec2){0.2f * map.x, 0.25f * map.y}, 0.5f,
                             &query->from);
    throng_nearest_reachable(shot->world, hub, (throng_vec2){0.75f * map.x, 0.8f * map.y}, 0.5f, &query->to);
}

// The chosen planner goes last, since the pathfinder explains only its latest answer.
static void plan(struct playground *playground, const throng_world *world) {
    if (!playground->pathfinder &&
        (playground->result = throng_create_pathfinder(world, &playground->pathfinder)) != THRONG_OK)
        return;
    throng_path_query best = playground->query;
    best.planner = THRONG_PLANNER_POLYANYA;
    best.spline = false;
    playground->shortest = throng_find_path(playground->pathfinder, &best, &playground->path) == THRONG_OK
                               ? playground->path.length
                               : 0.0f;
    Uint64 start = SDL_GetPerformanceCounter();
    playground->result = throng_find_path(playground->pathfinder, &playground->query, &playground->path);
    playground->microseconds =
        1e6f * (float)(SDL_GetPerformanceCounter() - start) / (float)SDL_GetPerformanceFrequency();
    playground->last_leg = playground->query.from;
    playground->leg_count = playground->result == THRONG_OK && playground->path.status == THRONG_PATH_FOUND
                                ? inspect_search_legs(playground->pathfinder, &playground->last_leg)
                                : 1;
}

static void choose_walker(struct playground *playground, const struct shot *shot) {
    throng_path_query *query = &playground->query;
    throng_walker walker = {shot->walker.movement_class, shot->walker.team,
                            (uint8_t)focus_level_at(&shot->focus, shot->world, query->from),
                            (uint8_t)focus_level_at(&shot->focus, shot->world, query->to)};
    playground->stale |= SDL_memcmp(&walker, &query->walker, sizeof walker) != 0;
    query->walker = walker;
}

// A link is no walk, so it has its own colour.
static void draw_path(const throng_path *path, const struct shot *shot) {
    for (int i = 1; i < path->point_count; i++)
        pen_path(
            shot_pen(shot, 2.5f, path->steps[i - 1].link.generation != 0 ? COLOUR(LINK) : COLOUR(YELLOW)),
            path->points + i - 1, 2);
}

static void stroke_to_dot(void *pen, throng_vec2 from, throng_vec2 to) {
    pen_stroke(pen, from, to);
    pen_stroke(pen, to, to);
}

static void draw_lines(const struct playground *playground, const struct shot *shot,
                       enum playground_layer layer, enum search_line kind, float width, float opacity) {
    struct pen pen = shot_pen(shot, width, faded(LAYERS[layer].colour, opacity));
    if (!playground->hidden[layer])
        inspect_search(playground->pathfinder, kind, kind == SEARCH_RAW_PATH ? stroke_to_dot : pen_stroke,
                       &pen);
}

// Fills the ground between each gate and the one before.
struct corridor_filler {
    struct pen pen;
    throng_vec2 left, right;
};

static void fill_up_to_gate(void *context, throng_vec2 left, throng_vec2 right) {
    struct corridor_filler *filler = context;
    pen_fill(&filler->pen, filler->left, filler->right, right);
    pen_fill(&filler->pen, filler->left, right, left);
    filler->left = left;
    filler->right = right;
}

static void draw_corridor(const struct playground *playground, const struct shot *shot) {
    const throng_path_query *query = &playground->query;
    struct corridor_filler filler = {shot_pen(shot, 0.0f, faded(LAYERS[LAYER_CORRIDOR].colour, 0.14f)),
                                     playground->last_leg, playground->last_leg};
    inspect_search(playground->pathfinder, SEARCH_GATE, fill_up_to_gate, &filler);
    fill_up_to_gate(&filler, query->to, query->to);
    draw_lines(playground, shot, LAYER_CORRIDOR, SEARCH_GATE, 1.0f, 0.4f);
    draw_lines(playground, shot, LAYER_CORRIDOR, SEARCH_GATEWAY, 2.0f, 1.0f);
}

static void draw_graph(const struct playground *playground, const struct shot *shot) {
    struct shot at_goal = *shot;
    at_goal.walker.from_level = playground->query.walker.to_level;
    switch (playground->query.planner) {
    case THRONG_PLANNER_VISIBILITY:
    case THRONG_PLANNER_NETWORK:
        draw_lines(playground, shot, LAYER_GRAPH, SEARCH_GRAPH, 1.0f, 0.25f);
        break;
    case THRONG_PLANNER_GRID:
    case THRONG_PLANNER_THETA:
    case THRONG_PLANNER_DIJKSTRA:
        pen_grid(shot_pen(shot, 1.0f, faded(COLOUR(GREEN), 0.15f)), 1);
        break;
    case THRONG_PLANNER_FLOW:
        draw_debug(&at_goal, THRONG_OVERLAY_CHUNKS, 1.0f);
        break;
    default:
        draw_debug(&at_goal, THRONG_OVERLAY_MESH, 0.58f);
    }
}

static void draw_handle(const struct shot *shot, struct text *text, throng_vec2 at, float radius,
                        const char *letter) {
    vec2s centre = camera_to_screen(shot->camera, at);
    if (radius * shot->camera->zoom > HANDLE_RADIUS)
        paint_circle(shot->painter, centre, radius * shot->camera->zoom, 1.0f, COLOUR(WHITE));
    paint_sprite(shot->painter, SPRITE_DISC, centre, HANDLE_RADIUS, COLOUR(WHITE));
    paint_text(text, point(centre.x - 0.5f * text_width(text, letter), centre.y - 0.5f * TEXT_HEIGHT), letter,
               COLOUR(VOID));
}

void playground_draw(struct playground *playground, const struct shot *shot, struct text *text) {
    if (!playground->placed)
        place_ends(&playground->query, shot);
    choose_walker(playground, shot);
    int64_t tick = throng_get_world_info(shot->world).tick;
    bool may_have_crumbs = playground->query.planner == THRONG_PLANNER_NETWORK && playground->tick != tick;
    if (playground->stale || playground->ground_digest != shot->ground.digest || may_have_crumbs)
        plan(playground, shot->world);
    playground->placed = true;
    playground->stale = false;
    playground->tick = tick;
    playground->ground_digest = shot->ground.digest;
    if (playground->result == THRONG_OK) {
        if (!playground->hidden[LAYER_GRAPH])
            draw_graph(playground, shot);
        draw_lines(playground, shot, LAYER_EXPANDED, SEARCH_EXPANDED, 1.0f, 0.6f);
        if (!playground->hidden[LAYER_CORRIDOR])
            draw_corridor(playground, shot);
        draw_lines(playground, shot, LAYER_RAW_PATH, SEARCH_RAW_PATH, 1.8f, 1.0f);
        draw_path(&playground->path, shot);
    }
    draw_handle(shot, text, playground->query.from, playground->query.radius, "S");
    draw_handle(shot, text, playground->query.to, playground->query.radius, "G");
}

// Gives whether the query changed.
static bool lay_out_query(struct ui *ui, throng_path_query *query) {
    throng_path_query before = *query;
    for (int planner = THRONG_PLANNER_POLYANYA; planner < THRONG_PLANNER_COUNT; planner++) {
        if (ui_button(ui, throng_planner_name((throng_planner)planner), NULL, (int)before.planner == planner))
            query->planner = (throng_planner)planner;
        if (planner % PLANNERS_IN_A_ROW == 0)
            ui_end_row(ui);
    }
    float share = query->radius / WIDEST_RADIUS;
    ui_label(ui, RADIUS_WIDTH, COLOUR(TEXT), "Radius %.2f", query->radius);
    if (ui_slider(ui, 0.0f, &share))
        query->radius = roundf(share * WIDEST_RADIUS * RADIUS_STEPS) / RADIUS_STEPS;
    ui_end_row(ui);
    query->spline ^= ui_check_box(ui, "Round the bends", NULL, query->spline, COLOUR(YELLOW));
    ui_end_row(ui);
    return query->planner != before.planner || query->radius != before.radius ||
           query->spline != before.spline;
}

static void lay_out_answer(struct ui *ui, const struct playground *playground) {
    const throng_path *path = &playground->path;
    if (playground->result != THRONG_OK || path->status != THRONG_PATH_FOUND) {
        ui_paragraph(ui, COLOUR(ORANGE),
                     playground->result != THRONG_OK ? throng_result_message(playground->result)
                                                     : NO_PATH[path->status]);
        return;
    }
    ui_fact(ui, "Length", "%.2f cells", path->length);
    ui_fact(ui, "Against polyanya", "%+.2f%%",
            playground->shortest > 0.0f ? 100.0 * (path->length / playground->shortest - 1.0) : 0.0);
    ui_fact(ui, "Nodes expanded", "%d", path->nodes_expanded);
    ui_fact(ui, "Time", "%.0f µs", playground->microseconds);
    if (playground->leg_count > 1) {
        ui_fact(ui, "Legs", "%d", playground->leg_count);
        ui_paragraph(ui, COLOUR(FAINT), "The search that is drawn is that of the last leg.");
    }
    if (inspect_search_fell_back(playground->pathfinder))
        ui_paragraph(ui, COLOUR(ORANGE), "Its graph has no way wide enough, so another planner answered.");
}

void playground_lay_out(struct ui *ui, void *playground) {
    struct playground *state = playground;
    ui_heading(ui, "Planner");
    state->stale |= lay_out_query(ui, &state->query);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        state->hidden[layer] ^=
            ui_check_box(ui, LAYERS[layer].title, NULL, !state->hidden[layer], LAYERS[layer].colour);
        ui_end_row(ui);
    }
    lay_out_answer(ui, state);
}
