// Creating a world, stepping it, and reading what happened.
#ifndef THRONG_WORLD_H
#define THRONG_WORLD_H

#include <throng/base.h>

/// Where a world gets all of its memory. Both functions may be called from any thread that steps or
/// queries the world. Leave both null for malloc and free.
typedef struct throng_allocator {
    void *(*allocate)(void *context, size_t size);            ///< Aligned as by malloc, or null.
    void (*release)(void *context, void *block, size_t size); ///< `size` is as it was allocated.
    void *context;                                            ///< Handed to both.
} throng_allocator;

/// One piece of a parallel loop.
typedef void throng_task(void *task_context, int index);

/// Calls `task(task_context, i)` once for each i from 0 to count - 1, in any order and on any
/// threads, and returns when all are done. Loops are never nested.
typedef void throng_parallel_for(void *context, int count, throng_task *task, void *task_context);

/// Which vector instructions the kernels use. All give the same bits.
typedef enum throng_simd {
    THRONG_SIMD_AUTO,   ///< The widest that this CPU has.
    THRONG_SIMD_SCALAR, ///< Plain C, one value at a time.
    THRONG_SIMD_SSE2,   ///< Four at a time, on x86-64.
    THRONG_SIMD_AVX2,   ///< Eight at a time, on x86-64.
    THRONG_SIMD_AVX512, ///< Sixteen at a time, on x86-64.
    THRONG_SIMD_NEON,   ///< Four at a time, on AArch64.
    THRONG_SIMD_WASM    ///< Four at a time, in WebAssembly.
} throng_simd;

/// What the host lends a world. None of it changes any result, and none of it is saved.
typedef struct throng_host {
    throng_allocator allocator;        ///< All zero for malloc and free.
    throng_parallel_for *parallel_for; ///< The host's job system, or null for OpenMP.
    void *parallel_context;            ///< Handed to `parallel_for`.
    double (*clock)(void);             ///< Seconds, for throng_world_stats alone. May be null.
    int32_t thread_count;              ///< For OpenMP: 1 to 256, or 0 for as many cores as help.
    throng_simd simd;                  ///< THRONG_SIMD_AUTO by default.
    uint64_t reserved[6];              ///< Zero.
} throng_host;

/// Who may move whom. Nobody ever moves a unit that holds.
typedef enum throng_pushing {
    THRONG_PUSH_FRIENDS, ///< Idle friends make way, and enemies block. The default.
    THRONG_PUSH_NOBODY,  ///< Every standing unit blocks, and is walked round.
    THRONG_PUSH_EVERYONE ///< Enemies make way as friends do.
} throng_pushing;

/// The rules of movement. They are part of the state: change them with a command.
typedef struct throng_settings {
    float separation;        ///< Boids: keeping clear of neighbours. 0 to 10, default 1.
    float alignment;         ///< Boids: heading as group-mates head. 0 to 10, default 1.
    float cohesion;          ///< Boids: closing up with group-mates. 0 to 10, default 1.
    float traffic_avoidance; ///< How far routes detour round jams and oncoming columns. 0 to 10, default 1.
    float patience; ///< Seconds stopped by enemies or holders before giving up. 0.5 to 3600, default 5.
    throng_pushing pushing; ///< THRONG_PUSH_FRIENDS by default.
    int32_t small_group; ///< Up to this many units take mesh paths, more share a field. 0 to 1000, default 4.
    int32_t field_budget;  ///< Chunk solves for each tick. 1 to 10,000,000.
    int32_t path_budget;   ///< Search nodes for each tick. 1 to 1,000,000,000.
    int32_t field_cache;   ///< Chunks of 0.3 to 1.4 KB kept for fields that nobody uses. 0 to 10,000,000.
    uint32_t reserved[14]; ///< Zero.
} throng_settings;

/// What a world is made from.
typedef struct throng_world_def {
    int32_t width;            ///< Cells, 1 to THRONG_MAX_MAP_SIDE. Default 64.
    int32_t height;           ///< Cells, 1 to THRONG_MAX_MAP_SIDE. Default 64.
    const uint8_t *costs;     ///< A cost byte for each cell, row by row, copied. Null is open ground.
    int32_t tick_rate;        ///< Steps for each second, 1 to 1000. Default 20.
    uint64_t seed;            ///< Varies spawn layouts and tie-breaks. Any value.
    throng_settings settings; ///< The rules to start with.
    throng_host host;         ///< Memory, threads and vector width.
    union {
        const uint8_t *surfaces; ///< A surface for each cell, row by row, copied. Null is surface 0.
        uint64_t surfaces_room;  ///< Keeps the size the same for any size of pointer.
    };
    uint64_t reserved[7]; ///< Zero.
} throng_world_def;

/// The settings that a world has unless told otherwise.
THRONG_API throng_settings throng_default_settings(void);

/// malloc, OpenMP on every core, the widest vectors and no clock.
THRONG_API throng_host throng_default_host(void);

/// An open map with the default settings and host.
THRONG_API throng_world_def throng_default_world_def(void);

/// Whether this CPU and build can run the given vector instructions.
THRONG_API bool throng_simd_available(throng_simd simd);

/// Makes a world at tick 0. On an error `*world` is null.
THRONG_API throng_result throng_create_world(const throng_world_def *def, throng_world **world);

/// Frees a world. Null is allowed.
THRONG_API void throng_destroy_world(throng_world *world);

/// Advances the world by one tick. After THRONG_OUT_OF_MEMORY the world is valid and can step on,
/// but has put off work that its lockstep peers did: restore a snapshot to rejoin them.
THRONG_API throng_result throng_step(throng_world *world);

/// What an event reports.
typedef enum throng_event_kind {
    THRONG_EVENT_ORDER_ENDED,  ///< Exactly once for each unit that took an order.
    THRONG_EVENT_CHECKPOINT,   ///< The unit passed a checkpoint, or a point of its patrol.
    THRONG_EVENT_EVICTED,      ///< The unit was moved from ground where it cannot stand, or off a great heap.
    THRONG_EVENT_IN_RANGE,     ///< The fighter stands with a target in range, which it did not have before.
    THRONG_EVENT_OUT_OF_RANGE, ///< It no longer does. Exactly one follows each THRONG_EVENT_IN_RANGE.
    THRONG_EVENT_SET_OFF,      ///< The unit has begun to cross a link.
    THRONG_EVENT_LANDED, ///< It has come out at the other end, or where a teleport put it. None comes for one
                         ///< that is hidden or removed first.
    THRONG_EVENT_FELL    ///< Its deck is gone, or it can no longer stand on it: it is on the nearest ground
                         ///< below.
} throng_event_kind;

/// Why an order ended.
typedef enum throng_end_reason {
    THRONG_END_ARRIVED,    ///< The unit is where it was sent.
    THRONG_END_NEAREST,    ///< The goal cannot be reached, and the unit is as near as it can get.
    THRONG_END_BLOCKED,    ///< Other units bar the way, and there is no way round.
    THRONG_END_CANCELLED,  ///< Another order took its place, or the unit was removed.
    THRONG_END_TARGET_LOST ///< The unit or building that it went for is gone.
} throng_end_reason;

/// Something that happened to a unit.
typedef struct throng_event {
    throng_event_kind kind;   ///< Skip kinds that you do not know: later releases may add some.
    throng_end_reason reason; ///< For THRONG_EVENT_ORDER_ENDED.
    throng_unit_id unit;      ///< Whom it happened to. The unit may since have been removed.
    union {
        throng_unit_id blocker;     ///< For THRONG_END_BLOCKED: who stood in the way, if known.
        throng_unit_id target_unit; ///< For the events of range: the target, or zero for a building.
    };
    throng_order_id order; ///< The order concerned, or zero.
    int32_t checkpoint; ///< For THRONG_EVENT_CHECKPOINT: which one, from 0. For the events of a link: 1 if it
                        ///< is crossed backwards.
    uint64_t user_data; ///< The unit's.
    union {
        uint32_t reserved[2];               ///< Zero, for the other kinds.
        throng_building_id target_building; ///< For the events of range: the target, or zero for a unit.
        throng_link_id link; ///< For THRONG_EVENT_SET_OFF and _LANDED. It may since have been removed.
    };
} throng_event;

/// A view of the world's events, valid until the next step or restore.
typedef struct throng_events {
    const throng_event *items; ///< In a deterministic order.
    int32_t count;             ///< At least 0.
} throng_events;

/// The events of the last step, after those of the commands that came before it. The view stays
/// valid while commands are applied, so a game can give orders as it reads. The next step,
/// restore or roll back ends it.
THRONG_API throng_events throng_get_events(const throng_world *world);

/// The facts of a world.
typedef struct throng_world_info {
    int32_t width;            ///< Cells.
    int32_t height;           ///< Cells.
    int32_t tick_rate;        ///< Steps for each second.
    int32_t unit_count;       ///< Live units, hidden ones too.
    int32_t building_count;   ///< Standing buildings.
    throng_simd simd;         ///< The instructions in use; never THRONG_SIMD_AUTO.
    int64_t tick;             ///< Steps taken so far.
    uint64_t seed;            ///< As it was created with.
    throng_settings settings; ///< As they are now.
    int32_t link_count;       ///< Links.
    int32_t deck_count;       ///< Decks.
    uint32_t reserved[6];     ///< Zero.
} throng_world_info;

/// Reads the facts of a world, in constant time.
THRONG_API throng_world_info throng_get_world_info(const throng_world *world);

/// Whether two teams are one, or are allies. False for a team that there cannot be.
THRONG_API bool throng_are_allied(const throng_world *world, int32_t team, int32_t other_team);

/// The parts of a step.
typedef enum throng_phase {
    THRONG_PHASE_GROUND,       ///< Regions, portals and the mesh follow edits; units are evicted.
    THRONG_PHASE_GUIDE,        ///< Units read their routes and look ahead.
    THRONG_PHASE_ARRIVE,       ///< Places are shared out and orders end.
    THRONG_PHASE_PLAN,         ///< Fields are solved and paths found.
    THRONG_PHASE_STEER,        ///< Boids and giving way; units move.
    THRONG_PHASE_SORT,         ///< Units are put in spatial order.
    THRONG_PHASE_CONTACTS,     ///< Overlaps and walls are resolved.
    THRONG_PHASE_COMBAT,       ///< Fighters pick targets, and fronts are solved.
    THRONG_PHASE_COUNT,        ///< How many phases this release has.
    THRONG_PHASE_CAPACITY = 16 ///< The most that any release will have.
} throng_phase;

/// Measurements, for profiling. They are no part of the state.
typedef struct throng_world_stats {
    double phase_seconds[THRONG_PHASE_CAPACITY]; ///< Of the last step; zero without a host clock.
    uint64_t memory_bytes;                       ///< Allocated now.
    uint64_t peak_memory_bytes;                  ///< The most that was ever allocated at once.
    uint64_t chunk_solves;                       ///< Spent on fields since creation or restore.
    uint64_t path_searches;                      ///< Run for units since creation or restore.
    int32_t field_count;                         ///< Flow fields, in use or cached.
    int32_t field_chunks;                        ///< Chunks that those fields hold.
    int32_t waiting_paths;                       ///< Units in the queue for a path.
    uint32_t restore_count;                      ///< Rises with each restore and roll back.
    uint32_t reserved[12];                       ///< Zero.
} throng_world_stats;

/// Reads the measurements of a world.
THRONG_API throng_world_stats throng_get_world_stats(const throng_world *world);

/// A phase's name in lower case, or null if there is no such phase.
THRONG_API const char *throng_phase_name(throng_phase phase);

/// One cell of the map.
typedef struct throng_cell {
    uint8_t cost;        ///< The ground's own cost byte, whatever is built on it.
    uint8_t slowdown;    ///< Per cent of speed that walkers lose here, 0 to 99.
    bool blocked;        ///< By a wall or a building, or by lying off the map.
    uint8_t surface;     ///< Of the map itself.
    uint8_t decks;       ///< Bit l is set if a deck of level l is over it.
    uint8_t reserved[3]; ///< Zero.
} throng_cell;

/// Reads any cell, on the map or off it.
THRONG_API throng_cell throng_get_cell(const throng_world *world, int32_t x, int32_t y);

/// Reads the rectangle round the cells that a building covers.
THRONG_API throng_result throng_get_building(const throng_world *world, throng_building_id building,
                                             throng_rect *rect);

/// Lists the standing buildings by index. Writes at most `capacity`, and returns how many there are.
THRONG_API int32_t throng_list_buildings(const throng_world *world, throng_building_id *buildings,
                                         int32_t capacity);

#endif
