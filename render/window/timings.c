#include "render/window/timings.h"

static const float SMOOTHING = 0.1f; // the weight of the newest figure
static const float NAME_WIDTH = 64.0f, FIGURE_WIDTH = 50.0f, CHART_HEIGHT = 30.0f;

void timings_note_step(struct timings *timings, const throng_world *world) {
    timings->stats = throng_get_world_stats(world);
    float whole = 0.0f;
    for (int phase = 0; phase < THRONG_PHASE_COUNT; phase++) {
        float milliseconds = (float)(1000.0 * timings->stats.phase_seconds[phase]);
        timings->phase_ms[phase] = glm_lerp(timings->phase_ms[phase], milliseconds, SMOOTHING);
        whole += milliseconds;
    }
    timings->step_ms[timings->next_step] = whole;
    timings->next_step = (timings->next_step + 1) % TIMED_STEPS;
}

void timings_note_drawing(struct timings *timings, float milliseconds) {
    timings->drawing_ms = glm_lerp(timings->drawing_ms, milliseconds, SMOOTHING);
}

static void lay_out_chart(struct ui *ui, const struct timings *timings) {
    float worst = 0.0f;
    for (int i = 0; i < TIMED_STEPS; i++)
        worst = glm_max(worst, timings->step_ms[i]);
    SDL_FRect chart = ui_take(ui, 0.0f, CHART_HEIGHT);
    ui_end_row(ui);
    for (int i = 0; !ui->measuring && worst > 0.0f && i < TIMED_STEPS; i++) {
        float width = chart.w / TIMED_STEPS,
              height = chart.h * timings->step_ms[(timings->next_step + i) % TIMED_STEPS] / worst;
        paint_rect(ui->painter,
                   (SDL_FRect){chart.x + (float)i * width, chart.y + chart.h - height, width, height},
                   COLOUR(CHOSEN));
    }
    ui_fact(ui, "Worst of those steps", "%.2f ms", worst);
}

void timings_lay_out(struct ui *ui, void *timings) {
    const struct timings *times = timings;
    float whole = 0.0f;
    for (int phase = 0; phase < THRONG_PHASE_COUNT; phase++)
        whole += times->phase_ms[phase];
    ui_label(ui, 0.0f, COLOUR(SKY), "A step takes %.2f ms", whole);
    ui_end_row(ui);
    for (int phase = 0; phase < THRONG_PHASE_COUNT; phase++) {
        ui_label(ui, NAME_WIDTH, COLOUR(FAINT), "%s", throng_phase_name((throng_phase)phase));
        ui_label(ui, FIGURE_WIDTH, COLOUR(TEXT), "%.3f", times->phase_ms[phase]);
        ui_bar(ui, 0.0f, whole > 0.0f ? times->phase_ms[phase] / whole : 0.0f, COLOUR(SKY));
        ui_end_row(ui);
    }
    lay_out_chart(ui, times);
    ui_fact(ui, "Drawing", "%.1f ms", times->drawing_ms);
    ui_fact(ui, "Fields, their chunks", "%d, %d", times->stats.field_count, times->stats.field_chunks);
    ui_fact(ui, "Waiting for a path", "%d", times->stats.waiting_paths);
    ui_fact(ui, "Memory", "%.1f MB", (double)times->stats.memory_bytes / 1e6);
}
