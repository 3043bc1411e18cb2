// The numbers that decide when fighters look, stop and wait, and how far a front reaches.
#ifndef THRONG_COMBAT_TUNING_H
#define THRONG_COMBAT_TUNING_H

// ---- Looking

// Cells beyond its sight that a look takes in, to tell when the next is due.
static const float LOOK_BEYOND = 4.0f;

// Cells beyond its range that a fighter sees unless told otherwise, and beyond its sight that it keeps a
// target.
static const float USUAL_SIGHT = 8.0f, SIGHT_SLACK = 2.0f;

// Cells by which the enemy may fall back before those who queue for a fight lose interest.
static const float QUEUE_SLACK = 6.0f;

// Cells from being in range within which each look is for the nearest enemy, and not only at the last one.
static const float CONTACT_DISTANCE = 0.6f;

// Cells still to go round others beyond which a unit looks for the nearest enemy half as often.
static const float FAR_ROUND = 6.0f;

// Cells from being in range within which a unit leaves its route for its order's target.
static const float ENGAGING_DISTANCE = 10.0f;

// ---- Stopping

// Cells within its range that a shooter walks on for the sake of friends behind it, and the share of its
// range that it always leaves free, for those who fight hand to hand.
static const float DEEPEST_ADVANCE = 4.0f, RANGE_LEFT_FREE = 0.35f;

// Cells that it walks on between two looks.
static const float ADVANCING_STEP = 0.65f;

// The shortest range, in cells, of one who walks on so or is walked on for.
static const float SHOOTING_RANGE = 1.5f;

// Cells of gap within which a friend is behind it, and that it leaves behind friends who fight hand to hand,
// for them to get to the flanks. The cosine is that off its line of fire within which a friend is either.
static const float BEHIND_GAP = 1.5f, MELEE_LANE = 2.8f, IN_FILE_COSINE = 0.6f;

// Radii of gap to its neighbour that one who fights hand to hand lets be, and seconds that it takes to close
// more.
static const float SNUG_RADII = 0.15f, SIDESTEP_SECONDS = 1.0f;

// Radii of gap beyond which it has no neighbour, and by which its sidestep aims towards the target, to stay
// in range.
static const float CLOSING_RADII = 4.0f, SIDESTEP_LEAN = 0.45f;

// The share of its pace below which a body is held up, and below which a shooter in range gives up walking
// on.
static const float HELD_UP_SHARE = 0.4f, HALTED_SHARE = 0.1f;

// Reviews for which one who is posted at its target holds up a friend, before it makes way: a passer-by, and
// one who has a target of its own.
enum {
    DISLODGING_STALLS = 1,
    DISLODGING_STALLS_AT_WORK = 8
};

// ---- Waiting

// Cells nearer that count as progress, and further that show the enemy to have fallen back.
static const float FRONT_PROGRESS = 0.25f, FRONT_RECEDED = 1.5f;

// Seconds without progress after which a unit waits: with a free place to go to, and with none.
static const float TRYING_SECONDS = 2.5f, CLOSING_UP_SECONDS = 0.5f;

// Solves without headway against one who is rooted after which a unit counts as wedged: the gap that its
// front showed is too narrow, and it waits there as a wall, so that the others look elsewhere.
enum {
    WEDGING_SOLVES = 3
};

// Seconds without progress after which one who was only to approach makes do with where it waits.
static const float MAKING_DO_SECONDS = 4.0f;

// ---- Fronts

// Seconds between two solves of a front, and between two looks at most. Shooters, whose places open and close
// more slowly, take twice as long.
static const float FRONT_SECONDS = 0.4f;

enum {
    FRONT_DISTRICT = 16,    // cells; units in districts that touch share a front
    WIDEST_FRONT = 128,     // cells that the units of one front may be spread over
    FURTHEST_GOAL = 32,     // cells from a unit to which its front stretches for a place in range
    OPEN_MARGIN = 12,       // cells round all that, for the way round a flank
    WALLED_MARGIN = 24,     // the same among walls, for the way to another door
    HELD_UP_WEIGHT = 7,     // how many cells one counts for if a friend is held up in it
    MOST_FRONT_WEIGHT = 16, // of any cell
    CELLS_TO_BEND = 5,      // of a front's route that are pulled straight, for a unit of usual speed
};

// How many times the straight line a route may count, and still be left for it.
static const float STRAIGHT_ENOUGH = 1.1f;

// The share of their radii by which two bodies may be taken to overlap, and the cells by which one may a
// wall, so that a gap which only just fits is seen.
static const float SQUEEZE = 0.04f, WALL_SQUEEZE = 0.04f;

// Cells by which the ground in range of one target may be left out, where others cover the rest of it.
static const float COVERED_WITHIN = 0.6f;

// The least depth, in cells, of the ground in range: any thinner would fall between a front's samples.
static const float THINNEST_GOAL = 0.28f;

#endif
