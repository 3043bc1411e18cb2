#include "journey/survey.h"

#include "journey/tuning.h"

bool survey_units(const struct view *view, struct traffic *traffic, struct overlay *overlay,
                  struct flow *flow) {
    struct tick_clock clock = view->clock;
    if (view->crowd->bands.count == 0)
        return true; // all are asleep
    overlay_expire_blinkers(overlay, clock);
    if (is_time_for(clock, TRAFFIC_SECONDS, 0))
        traffic_survey(traffic, view->crowd);
    if (is_time_for(clock, OVERLAY_SECONDS, UINT32_MAX))
        overlay_record_traffic(overlay, traffic, view->terrain,
                               (float)period_of(clock, OVERLAY_SECONDS) / (float)clock.rate);
    return !is_time_for(clock, overlay->holders_changed ? TRAFFIC_SECONDS : OVERLAY_SECONDS,
                        UINT32_MAX - 1) ||
           overlay_update_blockers(overlay, view->crowd, view->units, view->settings->pushing, flow);
}

bool survey_afresh(const struct view *view, struct traffic *traffic, struct overlay *overlay,
                   struct flow *flow) {
    traffic_survey(traffic, view->crowd);
    overlay_record_traffic(overlay, traffic, view->terrain, INFINITY);
    return overlay_update_blockers(overlay, view->crowd, view->units, view->settings->pushing, flow);
}
