// One unit while it is being guided, and what every kind of guidance does with it.
#ifndef THRONG_GUIDE_AGENT_H
#define THRONG_GUIDE_AGENT_H

#include "crowd/swerving.h"
#include "guide/requests.h"
#include "tables/view.h"

struct agent {
    const struct view *view;
    const struct unit *unit;
    const struct destination *destination; // or null
    const struct order *order;             // or null
    const struct terrain *terrain;         // that its route is on
    int index, row;
    throng_vec2 position;
    float radius, stride;
    float clearance;         // cells that are surely free beyond its edge
    uint32_t usual_interval; // ticks between readings
    uint32_t beat;           // it reads when this and the tick add up to a multiple of its interval
    bool flying;
    bool was_planning; // at its last reading
    bool reviewing;    // this time it also looks ahead, checks its sight and measures its headway

    // Its own, and all that it may write.
    struct body_control body;
    struct outlooks *outlooks;  // its band's, if it is reviewing
    struct flow_reader *reader; // its band's
    struct course *course;
    struct path_cursor *cursor;        // or null
    struct destination_stamps *stamps; // or null
    struct engagement *engagement;     // or null
};

// Where a unit should head now.
struct intent {
    throng_vec2 heading;
    float remaining;
    float pace_share; // of its stride
    bool direct;      // it goes to a place of its own, and must brake for it
    enum request request;
    bool patient; // its request will take some ticks to meet, so it need not look again at once
    bool brisk;   // what it heads for is near or moves, so it must look again soon
};

// Whether it could walk straight to a point. A graze does not count: walls are slid along.
bool agent_sees(const struct agent *agent, throng_vec2 point);

// The same, and no costly ground lies between, unless the point is close.
bool agent_may_go_straight(const struct agent *agent, throng_vec2 point);

// Returns the share of its pace that it has made along a heading since its last review, and counts stalls.
float agent_measure_headway(struct agent *agent, throng_vec2 heading, float pace);

// The pace for an intent, on this ground and braking for a place of its own.
float agent_choose_pace(struct agent *agent, const struct intent *intent);

// Sets its body going, with these flags, until its next reading.
void agent_steer(struct agent *agent, const struct intent *intent, float pace, int flags);

struct lookout agent_lookout(const struct agent *agent, throng_vec2 heading, float distance);

// Looks so far ahead for traffic, and sets the swerve of its course.
void agent_choose_swerve(const struct agent *agent, throng_vec2 heading, float distance);

static inline uint32_t agent_now(const struct agent *agent) {
    return clock_now(agent->view->clock);
}

static inline void agent_change_flags(struct agent *agent, int set, int clear) {
    agent->body.flags = (agent->body.flags & ~clear) | set;
}

// Whether it is on a place, for all that anyone could tell.
static inline bool agent_is_at(const struct agent *agent, throng_vec2 place) {
    return vec_distance_squared(agent->position, place) <= square(0.01f + 0.06f * agent->radius);
}

static inline struct intent straight_to(const struct agent *agent, throng_vec2 point) {
    throng_vec2 offset = vec_sub(point, agent->position);
    float distance = vec_length(offset);
    throng_vec2 heading = distance > 1e-6f ? vec_scale(offset, 1.0f / distance) : agent->body.heading;
    return (struct intent){heading, distance, .pace_share = 1.0f};
}

#endif
