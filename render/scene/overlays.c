#include "render/scene/overlays.h"

const struct overlay_kind OVERLAYS[OVERLAY_COUNT] = {
    [OVERLAY_COSTS] = {"costs",
                       "Costs",
                       overlay_costs,
                       {{INK_VIOLET, "1"}, {INK_VERMILION, "64"}, {INK_YELLOW, "254"}}},
    [OVERLAY_CLEARANCE] = {"clearance",
                           "Clearance, in cells",
                           overlay_clearance,
                           {{INK_YELLOW, "0"}, {INK_VERMILION, "4"}, {INK_VIOLET, "16"}}},
    [OVERLAY_REGIONS] = {"regions", "Regions", overlay_regions, {{INK_VIOLET, "one colour: joined ground"}}},
    [OVERLAY_CHUNKS] = {"chunks",
                        "Chunks and portals",
                        overlay_chunks,
                        {{INK_FAINT, "chunk"}, {INK_GREEN, "portal"}}},
    [OVERLAY_ROUTE] = {"route",
                       "Route and corridor",
                       overlay_route,
                       {{INK_WHITE, "route"}, {INK_BLUE, "corridor"}, {INK_PINK, "pending"}}},
    [OVERLAY_CONTOURS] = {"contours",
                          "Eikonal contours",
                          overlay_contours,
                          {{INK_YELLOW, "near the goal"}, {INK_VIOLET, "far"}}},
    [OVERLAY_FLOW] = {"flow", "Flow arrows", overlay_flow, {{INK_SILVER, "the way down the field"}}},
    [OVERLAY_MESH] = {"mesh", "Navmesh", overlay_mesh, {{INK_GREEN, "edge"}, {INK_YELLOW, "just changed"}}},
    [OVERLAY_TRAILS] = {"trails", "Trails", overlay_trails, {{INK_SKY, "the last eight seconds"}}},
    [OVERLAY_PATHS] = {"paths",
                       "Paths",
                       overlay_paths,
                       {{INK_YELLOW, "path"}, {INK_SILVER, "place at the goal"}}},
    [OVERLAY_DENSITY] = {"density",
                         "Density",
                         overlay_density,
                         {{INK_VIOLET, "loose"}, {INK_VERMILION, "half"}, {INK_YELLOW, "packed"}}},
    [OVERLAY_STALLED] = {"stalled",
                         "Stalled units",
                         overlay_stalled,
                         {{INK_YELLOW, "stalled"}, {INK_VERMILION, "blocked"}}},
    [OVERLAY_FRONT] = {"front",
                       "Front",
                       overlay_front,
                       {{INK_GREEN, "in range"}, {INK_YELLOW, "near"}, {INK_VIOLET, "far"}}},
};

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
