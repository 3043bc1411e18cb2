#include "render/scene/overlays.h"

const struct overlay_kind OVERLAYS[OVERLAY_COUNT] = {
    [OVERLAY_COSTS] = {"costs",
                       "Costs",
                       THRONG_OVERLAY_COSTS,
                       {{INK_VIOLET, "1"}, {INK_VERMILION, "64"}, {INK_YELLOW, "254"}}},
    [OVERLAY_CLEARANCE] = {"clearance",
                           "Clearance, in cells",
                           THRONG_OVERLAY_CLEARANCE,
                           {{INK_YELLOW, "0"}, {INK_VERMILION, "4"}, {INK_VIOLET, "16"}}},
    [OVERLAY_REGIONS] = {"regions",
                         "Regions",
                         THRONG_OVERLAY_REGIONS,
                         {{INK_VIOLET, "one colour: joined ground"}}},
    [OVERLAY_CHUNKS] = {"chunks",
                        "Chunks and portals",
                        THRONG_OVERLAY_CHUNKS,
                        {{INK_FAINT, "chunk"}, {INK_GREEN, "portal"}}},
    [OVERLAY_ROUTE] = {"route",
                       "Route and corridor",
                       THRONG_OVERLAY_ROUTE,
                       {{INK_WHITE, "route"}, {INK_BLUE, "corridor"}, {INK_PINK, "pending"}}},
    [OVERLAY_CONTOURS] = {"contours",
                          "Eikonal contours",
                          THRONG_OVERLAY_CONTOURS,
                          {{INK_YELLOW, "near the goal"}, {INK_VIOLET, "far"}}},
    [OVERLAY_FLOW] = {"flow", "Flow arrows", THRONG_OVERLAY_FLOW, {{INK_SILVER, "the way down the field"}}},
    [OVERLAY_MESH] = {"mesh",
                      "Navmesh",
                      THRONG_OVERLAY_MESH_EDITS | THRONG_OVERLAY_MESH,
                      {{INK_GREEN, "edge"}, {INK_YELLOW, "just changed"}}},
    [OVERLAY_TRAILS] = {"trails", "Trails", 0, {{INK_SKY, "the last eight seconds"}}},
    [OVERLAY_PATHS] = {"paths",
                       "Paths",
                       THRONG_OVERLAY_PLACES | THRONG_OVERLAY_PATHS,
                       {{INK_YELLOW, "path"}, {INK_SILVER, "place at the goal"}}},
    [OVERLAY_DENSITY] = {"density",
                         "Density",
                         THRONG_OVERLAY_DENSITY,
                         {{INK_VIOLET, "loose"}, {INK_VERMILION, "half"}, {INK_YELLOW, "packed"}}},
    [OVERLAY_STALLED] = {"stalled",
                         "Stalled units",
                         THRONG_OVERLAY_STALLED,
                         {{INK_YELLOW, "stalled"}, {INK_VERMILION, "blocked"}}},
    [OVERLAY_FRONT] = {"front",
                       "Front",
                       THRONG_OVERLAY_FRONT,
                       {{INK_GREEN, "in range"}, {INK_YELLOW, "near"}, {INK_VIOLET, "far"}}},
};

void overlay_draw(const struct shot *shot, int overlay) {
    if (overlay == OVERLAY_TRAILS)
        trails_draw(shot->trails, shot->world, shot->blend, shot->painter, shot->camera);
    else
        draw_debug(shot, OVERLAYS[overlay].debug_overlays, 1.0f);
}

void overlay_legend(struct ui *ui, int overlay) {
    for (int i = 0; i < MAX_LEGEND_KEYS && OVERLAYS[overlay].legend[i].meaning; i++)
        ui_swatch(ui, OVERLAYS[overlay].legend[i].colour, OVERLAYS[overlay].legend[i].meaning);
    ui_end_row(ui);
}

void overlay_legends(struct ui *ui, unsigned overlays) {
    float title_width = 0.0f;
    for (int overlay = 0; overlay < OVERLAY_COUNT; overlay++)
        if (overlays & overlay_bit(overlay))
            title_width = glm_max(title_width, text_width(ui->text, OVERLAYS[overlay].title) + UI_MARGIN);
    for (int overlay = 0; overlay < OVERLAY_COUNT; overlay++)
        if (overlays & overlay_bit(overlay)) {
            ui_label(ui, title_width, COLOUR(TEXT), "%s", OVERLAYS[overlay].title);
            overlay_legend(ui, overlay);
        }
}
