// The numbers that shape how a crowd moves.
#ifndef THRONG_CROWD_TUNING_H
#define THRONG_CROWD_TUNING_H

// Cells between two bodies within which they heed each other. With more, strips would have to be taller.
static const float LOOK_DISTANCE = 0.8f;

// Strides that a body sees ahead, if that is further: it must not step through what it has not seen.
static const float LOOK_STRIDES = 1.5f;

// Share of the way to its target that a velocity moves in a second: 0.4 in a tick of 1/20.
static const float RESPONSE_RATE = 8.0f;

// Seconds over which a follower lets a gap close, at most: any sooner and it bumps.
static const float CLOSING_SECONDS = 0.2f;

// Share of its stride with which a body leans on a friend who could move, so that crowds stay fluid.
static const float LEANING = 0.3f;

// A body this many times as fast as another leans on it to get by, and the slower one is so many times
// as eager to keep clear. Otherwise a fast unit stays boxed in by a slow group.
static const float OVERTAKING_RATIO = 1.3f, PULLING_OVER = 4.0f;

// Overlaps, as shares of its diameter, between which a follower slows to a crawl. Without this the
// sideways slides of a whole queue add up to a crush at its head.
static const float CRUSH_START = 0.01f, CRUSH_STOP = 0.06f;
static const float CRUSH_CRAWL = 0.05f;

// The Boids rules at weight 1, as shares of a body's pace. Separation and alignment together keep a column
// wide round a corner, where its route would draw it into single file.
static const float SEPARATION_GAIN = 0.7f;
static const float ALIGNMENT_GAIN = 0.45f;
static const float COHESION_GAIN = 0.03f;

// Cells of gap within which separation acts.
static const float SEPARATION_GAP = 0.7f;

// The cosine of the angle between two headings within which the bodies go the same way.
static const float ALONGSIDE_COSINE = 0.5f;

// Share of its pace with which a body bears right of someone oncoming. All keep right, so lanes form.
static const float KEEP_RIGHT_GAIN = 0.6f;

// Cells of gap at which an idle body begins to make way, and at which it passes the request on.
static const float ASKING_GAP = 0.5f;
static const float PASSING_ON_GAP = 0.3f;

// How near its place, in the radii of the two, a body only leans on an idle one, and does not send it off.
static const float EDGING_DISTANCE = 6.0f;

// Seconds that a body makes way after it was last asked.
static const float MAKING_WAY_SECONDS = 0.3f;

// Share of an overlap that one contact pass removes. More makes a packed crowd ring.
static const float CONTACT_RELAXATION = 0.85f;

// Idle bodies may overlap by this share of their radii, so that a crowd comes to exact rest.
static const float RESTING_OVERLAP = 0.03f;

// A shove of an idle body below this share of its radius is dropped, for the same reason.
static const float LEAST_SHOVE = 0.0005f;

// Strides that a body may cover in a tick, however hard it is pushed.
static const float FASTEST_SHOVE = 1.18f;

// Cells a tick below which a body that wants to stand does stand.
static const float STANDSTILL = 0.004f;

// Share of an impulse that fades in a second, tick by tick.
static const float KNOCK_FADE_RATE = 4.0f;

enum {
    CONTACT_PASSES = 3
};

#endif
