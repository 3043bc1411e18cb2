// The numbers that shape how a unit follows its route and takes its place.
#ifndef THRONG_GUIDE_TUNING_H
#define THRONG_GUIDE_TUNING_H

// ---- Readings and reviews

// Seconds between the reviews at which a unit looks ahead, checks its sight and measures its headway.
static const float REVIEW_SECONDS = 0.4f;

// The share of its radius that must be clear for a unit to head somewhere. Walls that it grazes, it slides
// along.
static const float CLEAR_SHARE = 0.9f;

// The distance within which a unit is as good as at a place: one body and a cell.
static inline float close_by(float radius) {
    return 2.0f * radius + 1.0f;
}

// Cells along a square in which the units of an army read their route on the same ticks.
enum {
    BEAT_SQUARE = 16
};

// Cells that a unit may walk between two readings of its route, in the open and near anything.
static const float OPEN_INTERVAL = 0.85f, CLOSE_INTERVAL = 0.42f;

// Cells of clearance below which a unit counts as near a wall, and above which as in the open.
static const float NEAR_WALL = 1.0f, OPEN_GROUND = 4.0f;

// What counts as cruising: cells still to go, and the cosine of the turn since the last reading.
static const float CRUISING_DISTANCE = 24.0f, CRUISING_COSINE = 0.995f;

// Radii to either side within which walls make a passage too narrow for two-way traffic.
static const float CRAMPED_RADII = 4.5f;

// The share of the distance to its place that a unit may cover in a tick, so that it does not overshoot.
static const float BRAKING = 0.6f;

// The share of its pace below which a unit is making no headway.
static const float LEAST_HEADWAY = 0.15f;

// The share above which it walks freely. Only then is a longer route believed: beside a line of
// enemies the field is so steep that jostling would pass for one, and then for progress.
static const float STRIDING = 0.7f;

// Cells nearer than ever before that count as progress, and further that show the route to be another.
static const float PROGRESS_STEP = 0.5f, NEW_ROUTE_STEP = 8.0f;

// Seconds within which one step of progress must follow another to count for the whole group.
static const float STEADY_SECONDS = 2.0f;

// Seconds after an edit of the ground within which a longer route is put down to that edit.
static const float REPLANNING_SECONDS = 15.0f;

// Reviews without headway after which a unit has even those with orders make way, if its own is older. In the
// open it waits longer: a jam there usually slides apart, and those who back off start a rout.
enum {
    INSISTING_STALLS = 4,
    INSISTING_STALLS_IN_THE_OPEN = 12
};

// Reviews without headway after which a unit tries something else.
enum {
    STUCK_REVIEWS = 3
};

// ---- Paths

// The share of its radius that must be clear for a unit to keep heading for a point of its path.
static const float ASTRAY_SHARE = 0.4f;

// Cells from a bend within which a unit looks past it every time, and not only at reviews.
static const float BEND_DISTANCE = 2.0f;

// Cells from a bend of a detour within which a unit has reached it.
static const float AT_BEND = 0.25f;

// Cells from its path within which a unit that was pushed off goes back, instead of planning anew.
static const float REJOIN_DISTANCE = 4.0f;

// Cells ahead on its path that a unit looks for a line of units who will not make way.
static const float BARRICADE_RANGE = 16.0f;

// ---- Groups and gatherings

// Cells beyond twice a gathering's radius at which its members begin to take slots.
static const float SLOT_RANGE = 12.0f;

// The cosine of the angle between a route and the line to its goal beyond which the route has bent.
static const float STRAIGHT_COSINE = 0.99f, FUNNELLED_COSINE = 0.8f;

// How much longer than the straight line a route may count and still be no detour: walls cost a little.
static const float DETOUR_RATIO = 1.25f, DETOUR_CELLS = 4.0f;

// How many times its gathering's radius a unit may aim beside the goal: a straggler must still get near it.
static const float FURTHEST_ASIDE = 1.3f;

// Cells of clearance that a unit needs to leave its route's line for the sake of its group's shape.
static const float ABREAST_CLEARANCE = 1.5f;

// How hard a formation pulls a member into line, for each cell that it is out.
static const float DRESSING_GAIN = 0.25f;

// The share of its progress that a unit gives up to keep its post: if it is the last, for each cell that it
// is ahead of the last, and at most.
static const float LEAST_DRESSING = 0.06f, DRESSING_BY_LEAD = 0.1f, MOST_DRESSING = 0.55f;

// Cells of lead that a unit keeps. With none, every jostle of anyone would delay them all.
static const float SAFE_LEAD = 2.0f;

// Cells of delay at which a formation gives up only so small a part of those shares.
static const float CARELESS_DELAY = 4.0f, LEAST_CARE = 0.1f;

// Cells from its post within which a unit no longer flocks, which would spread the files.
static const float DRESSED = 3.0f;

// The cosine of the angle between a unit's route and its formation's beyond which it is on its own.
static const float FACING_COSINE = 0.3f;

// The share of its group's radius within which a unit that has lost its place in the group passes a point.
static const float PASSING_SHARE = 0.7f;

// How far a new goal may be from the old for a unit to keep its destination: as a share of the way that it
// has still to go, and in a crowd as a share of the gathering's radius, up to so many cells.
static const float BORROWING_SHARE = 0.05f, BORROWING_ZONE_SHARE = 0.15f, MOST_BORROWED = 1.0f;

// ---- Flocking

// Cells, and radii on top of them, within which a unit heeds its group-mates.
static const float FLOCK_SIGHT = 8.0f, FLOCK_SIGHT_RADII = 8.0f;

// Diameters of gap that it wants at a separation of 2. They grow with the root of the weight above 1.
static const float SHYNESS = 1.5f;

// What each rule counts for against the route, for each unit of weight above 1.
static const float FAR_SEPARATION = 0.6f, FAR_ALIGNMENT = 2.0f, FAR_COHESION = 2.5f;

// The most that separation and cohesion count for, so that it always gets on, and that alignment does, so
// that it turns at last.
static const float MOST_PULL = 0.6f, MOST_FAR_ALIGNMENT = 8.0f;

// The share of its cohesion that is left to a unit that touches a mate: enough to close gaps in the group.
static const float TOUCHING_COHESION = 0.07f;

// Seconds that a flock may spend on a turn.
static const float WHEELING_SECONDS = 4.0f;

// Cells from its gathering over which the rules fade out.
static const float FLOCK_FADING = 8.0f;

// ---- Vehicles

// Cells that a unit may drift wide at a corner.
static const float CORNER_DRIFT = 0.75f;

// The share of its acceleration that it counts on for braking. The rest is for turning, and for being late.
static const float BRAKING_SHARE = 0.7f;

// Points of its route that it looks at within its stopping distance, at most.
static const float BRAKING_POINTS = 16.0f;
static const float MOST_BRAKING_SPACING = 64.0f; // cells between them

// Diameters across below which two columns of vehicles lock in a pass, and cells between the looks for one.
static const float PASS_DIAMETERS = 3.5f, PASS_SPACING = 0.9f;

// Cells that a vehicle looks along its route for others. It must be within the range of the traffic map.
static const float PASS_SIGHT = 54.0f;

// Cells from a pass within which a vehicle waits, or claims it. The terrain knows of no wall further off.
static const float WAITING_RANGE = 14.0f;

// Radii that it keeps between its centre and the side of the lane, and the seconds that a setback excuses.
static const float WAITING_RADII = 2.0f, WAITING_SECONDS = 1.5f;

// ---- Idle units

// Seconds in which one that goes back must get so many radii nearer.
static const float RETURN_SECONDS = 3.0f, RETURN_STEP = 0.25f;

// Cells beyond which one that belongs to no gathering stays where it was swept.
static const float SWEPT_DISTANCE = 16.0f;

// Seconds that one with no place must be left alone for where it stands to be worth going back to.
static const float STANDING_SECONDS = 1.5f;

// One that is shoved about for so many seconds, within so many radii, puts up with its overlaps. A heap has
// spread by then.
static const float WEDGED_SECONDS = 10.0f, WEDGED_RADII = 2.0f;

// Radii that an idle unit may be shoved from its place before it goes back, and how often it will.
static const float STRAY_RADII = 0.5f, CROWD_STRAY_RADII = 2.0f;
static const float GATHERING_SLACK = 1.1f; // times a gathering's radius

enum {
    MOST_RETURNS = 3,
    HOPELESS_STALLS = 3, // reviews without headway after which it gives up going back
};

// ---- Targets

// Cells beyond an order's range within which a unit counts as in range, so that a range of 0 can be met.
static const float RANGE_TOLERANCE = 0.05f;

// Cells inside its range at which a unit aims to stand.
static const float RANGE_MARGIN = 0.2f;

// Cells within which a unit stops that was told to attack what it cannot hit.
static const float BYSTANDER_RANGE = 3.0f;

// Cells from being in range within which a unit looks for a straight way every time, and not only at reviews.
static const float CLOSING_DISTANCE = 3.0f;

// The share of the distance to a target by which that may move before the route to it is planned again.
static const float RETARGET_SHARE = 0.2f;

// The share of its pace above which a target is going somewhere.
static const float WALKING_SHARE = 0.4f;

// Seconds by which a target is led, at most: further on it will have turned.
static const float LONGEST_LEAD_SECONDS = 3.0f;

// Cells from a bend, or from a target that it must nearly touch or that moves, within which a unit is guided
// more often.
static const float BRISK_DISTANCE = 1.0f;

// Cells from a bend of its front's route within which a unit makes for the next.
static const float BEND_REACHED = 0.15f;

// ---- Escorts

// Cells that a unit lets the one that it follows get out of range before it sets off again.
static const float FOLLOW_SLACK = 0.3f;

// Cells that an escort keeps from its leader, if its range allows.
static const float ESCORT_GAP = 0.6f;

// The share of the way to its station that an escort makes up in a second.
static const float STATION_RATE = 2.5f;

// Links and decks

// Cells that a unit must be inside the edge of an apron before it walks by the level above, lest it be
// jostled off.
static const float APRON_MARGIN = 1.0f;

// Cells from a deck's end within which a unit looks often for its next leg, and heads out over it.
static const float THRESHOLD_DISTANCE = 1.5f;

// The cosine to the way out at which its route will take it over the end by itself.
static const float STRAIGHT_OUT = 0.5f;

// Cells of gap beyond which a chaser asks whether a link would be quicker.
static const float LINK_CHASE_DISTANCE = 12.0f;

// Cells: the least range that reaches another level.
static const float CLIMBING_RANGE = 2.0f;

#endif
