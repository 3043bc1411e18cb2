// The numbers that shape how a crowd moves, and what that costs.
#ifndef THRONG_CROWD_TUNING_H
#define THRONG_CROWD_TUNING_H

// Looking and following

// Cells between two bodies within which they heed each other. With more, strips would have to be taller.
static const float LOOK_DISTANCE = 0.8f;

// Strides that a body sees ahead, if that is further: it must not step through what it has not seen.
static const float LOOK_STRIDES = 1.5f;

// Share of the way to its target that a velocity moves in a second: 0.4 in a tick of 1/20.
static const float RESPONSE_RATE = 8.0f;

// A body that has only group-mates about it steers on every other tick, if it sees this many strides ahead
// and there are so many ticks to a second. It can be no later to see a stranger than that allows.
static const float STEADY_STRIDES = 3.5f;
enum {
    STEADY_TICK_RATE = 20,
    STEADY_STRIPS =
        16, // that steer on the same ticks; one who crosses to the next run is out of step for once
};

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

// Flocking

// The Boids rules at weight 1, as shares of a body's pace. Separation and alignment together keep a column
// wide round a corner, where its route would draw it into single file.
static const float SEPARATION_GAIN = 0.7f;
static const float ALIGNMENT_GAIN = 0.45f;
static const float COHESION_GAIN = 0.03f;

// The most that the alignment gain can be at any weight, since more turns every nudge into a wave.
static const float MOST_ALIGNMENT = 0.45f;

// Cells of gap within which separation acts.
static const float SEPARATION_GAP = 0.7f;

// The cosine of the angle between two headings within which the bodies go the same way.
static const float ALONGSIDE_COSINE = 0.5f;

// Keeping right

// Share of its pace with which a body bears right of someone oncoming. All keep right, so lanes form.
static const float KEEP_RIGHT_GAIN = 0.6f;

// The cosine of the angle off its heading within which a body has another ahead, and so in its way.
static const float AHEAD_COSINE = 0.5f;

// What an immovable body without orders counts for, as a share of one that comes head on.
static const float STANDING_AS_ONCOMING = 0.3f;

// How far to the right, in the radii of the two, someone must be already to be passed on the left.
static const float PASS_LEFT_OFFSET = 0.4f;

// Making way

// Cells of gap at which an idle body begins to make way, and at which it passes the request on.
static const float ASKING_GAP = 0.5f;
static const float PASSING_ON_GAP = 0.3f;

// A body is in another's way within this share of their radii from the other's line of travel, and within
// the angle of this cosine from its heading.
static const float IN_LINE_OFFSET = 0.9f, APPROACH_COSINE = 0.3f;

// How near its place, in the radii of the two, a body only leans on an idle one, and does not send it off.
static const float EDGING_DISTANCE = 6.0f;

// Seconds that a body makes way after it was last asked.
static const float MAKING_WAY_SECONDS = 0.3f;

// How often a request may be passed on in the open. With more, one passer-by would stir up a whole crowd.
enum {
    OPEN_HOPS = 10
};

// Cells that must be free for a step aside to be of use.
static const float ROOM_ASIDE = 0.4f;

// How much a body that steps aside also goes along, so that it is not run into meanwhile.
static const float ALONG_SHARE = 0.6f;

// Contacts

enum {
    CONTACT_PASSES = 3,  // in a tick, at most
    LISTED_CONTACTS = 6, // kept from one to the next for a block's mean body: all that fit round a disc
};

// Share of an overlap that one contact pass removes. More makes a packed crowd ring.
static const float CONTACT_RELAXATION = 0.85f;

// Idle bodies may overlap by this share of their radii, so that a crowd comes to exact rest.
static const float RESTING_OVERLAP = 0.03f;

// A shove of an idle body below this share of its radius is dropped, for the same reason.
static const float LEAST_SHOVE = 0.0005f;

// Strides that a body may cover in a tick, however hard it is pushed.
static const float FASTEST_SHOVE = 1.18f;

// Cells of gap within which a later pass of the same tick may yet bring two bodies into contact.
static const float TOUCHING_GAP = 0.05f;

// With more contacts than this, the pushes are averaged so that their sum does not overshoot.
static const float FULL_CONTACTS = 2.5f;

// The share of RESTING_OVERLAP that a push between idle bodies leaves, so that it ends within it.
static const float OVERLAP_LEFT = 0.6f;

// Two enemies that have both stood for a while part only if they overlap by more than this share of their
// radii. So does an idle body from one that is wedged.
static const float RIVALS_OVERLAP = 0.2f;

// Idle bodies push each other this much askew, so that a straight row of them buckles and gets out of the
// way.
static const float SKEW = 0.1f;

// Moving and walls

// Cells a tick below which a body that wants to stand does stand.
static const float STANDSTILL = 0.004f;

// The share of its pace below which a body faces more and more along its heading, and how fast that grows.
static const float FACING_SHARE = 0.7f, FACING_GAIN = 3.0f;

// The share of their radii by which two rooted bodies may overlap. Beyond it they part.
static const float ROOTED_OVERLAP = 0.08f;

// Share of an impulse that fades in a second, tick by tick.
static const float KNOCK_FADE_RATE = 4.0f;

// The cosine of the angle off its target beyond which a vehicle turns on the spot.
static const float DRIVING_COSINE = 0.8f;

// The share of its wanted speed below which a vehicle that slows for a turn counts as turning, not stuck.
static const float TURNING_SHARE = 0.5f;

// A move is made in pieces of this many radii, so that the centre never gets into a blocked cell.
static const float PIECE = 0.75f;

// Pushes out of walls for each piece, at most: one out of a wall may lead into the next.
enum {
    PUSH_ROUNDS = 4
};

// Traffic

// Cells that a body looks ahead, and by which each probe of a ray is longer than the last. Armies must
// see each other this early for all of four to turn the same way round a crossing.
static const float LOOK_RANGE = 60.0f, PROBE_GROWTH = 0.5f;

// Group-mates see the same traffic if they are in one square, two strips high and so many cells wide, and the
// cosine between their headings is above this: a step of a swerve.
enum {
    OUTLOOK_WIDTH = 4
};
static const float OUTLOOK_COSINE = 0.96f;

// Squares of the traffic map along a district, which must be no smaller than the look range.
enum {
    DISTRICT_SIDE = 32
};

// The probes that count as beside a body, and the weight there of turning the way that others flow.
enum {
    NEAR_PROBES = 2
};
static const float SWEPT_COST = 8.0f;

// The share of oncoming traffic that each of the first steps to the right is taken to avoid.
static const float KEEP_RIGHT_DISCOUNT = 0.15f;
enum {
    DISCOUNTED_STEPS = 3
};

// The share of a body's own speed by which others may lag before they count as in its way.
static const float LAG_ALLOWED = 0.25f;

// What turning by one step costs, in cells' worth of standing crowd; it grows with the square.
static const float TURN_COST = 0.025f;

// What changing one's mind by one step costs, in the same coin.
static const float CHANGE_COST = 0.02f;

// The share of oncoming traffic ahead above which a body turns only right, so that both sides agree.
static const float ONCOMING_SHARE = 0.12f;

// Lanes in passages

// Cells between walls below which traffic keeps to lanes.
static const float PASSAGE_WIDTH = 24.0f;

// The oncoming traffic, in cells' worth, that is worth a lane, unless the passage is only so many radii wide.
static const float COLUMN = 1.0f, NARROW_RADII = 12.0f;

// The swerve of a body whose edge is at the middle of a passage, and its change for each cell further left.
static const float LANE_SWERVE = 4.7f, LANE_SWERVE_GAIN = 0.7f;

// Slots

// Diameters between slots: close enough to look gathered, with room to slip in.
static const float SLOT_SPACING = 1.12f;

// Candidates to a spacing for a group that packs itself against another, whose grid is not its own.
static const float SNUG_DIVISIONS = 4.0f;
static const float SNUG_CLEARANCE = 1.08f; // radii

// The share of its radius that a formation's post must have to itself. Units that stood touching keep theirs.
static const float POST_CLEARANCE = 0.85f;

// How many times the radius of the shared disc its outskirts begin, and what each cell beyond them counts.
static const float OUTSKIRTS = 1.15f, OUTLYING_COST = 3.0f;

// What a cell off a body's line of travel costs, against a cell further along it.
static const float SIDESTEP_COST = 0.25f;

// The share of a gathering's extent by which a slot may fall short of the best. The free slots' edge is about
// as good all along, so an exact search would look at the whole of it.
static const float SLOT_SLACK = 0.005f;

// Spawning and eviction

// The share of the slack between spawned bodies by which each stands off the grid.
static const float JITTER = 0.5f;

// A hair over touching, in diameters, so that rounding makes no overlap.
static const float TIGHTEST = 1.005f;

// A hair under, so that rounding loses no row of an area that is a whole number of diameters across.
static const float TOUCHING = 0.999999f;

// Cells that an evicted body goes, at most, for the sake of unoccupied ground.
static const float EVICTION_RANGE = 14.0f;

// The same for one that comes out of a link or falls, where a whole army may have gone before it.
static const float LANDING_RANGE = 64.0f;

// Radii that it may go beyond the first place where it fits, if that is further.
static const float EVICTION_SLACK = 4.0f;

// The share of its radius by which an evicted body may land on another.
static const float EVICTION_OVERLAP = 0.1f;

enum {
    // Bodies put down within a square of their own width. Fewer stay where they were put, and push each other
    // apart, at a cost of the square of their number.
    SMALLEST_HEAP = 512,
    BODIES_TO_A_TALLY = 32, // on average, when heaps are looked for: far below that
};

// Cells by which a new wall may reach into a body that is only nudged clear, whoever stands beside it.
static const float GRAZE = 0.05f;

// Threads and memory

// A smaller crowd does not pay for waking other threads.
enum {
    FEWEST_BODIES_FOR_THREADS = 2048
};

// Rows for one task: enough to pay for handing it out. A great crowd has longer ones, since each begins on
// cold memory.
enum {
    BAND_ROWS = 1024,
    MOST_BANDS = 128,
};

// The same, for a task of the sort.
enum {
    ROWS_FOR_A_TASK = 4096
};

enum {
    LEAF_SLOTS = 8,          // slots to a leaf of the search tree: so few are quicker to scan than to divide
    MOST_SLOTS_KEPT = 16,    // so that small groups who come and go allocate nothing
    MOST_LAYOUT_KEPT = 8192, // items; enough to gather a few hundred units
};

// Decks

// The share of its radius with which a body must fit on an apron. Nothing lines it up with the apron's edges,
// which are no real walls.
static const float APRON_FIT = 0.75f;

#endif
