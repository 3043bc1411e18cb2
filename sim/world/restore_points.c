// What is as large as the map is never copied: the ground's edits are noted in a journal, and fields share
// their tiles. The tables with a record for each unit are copied, and the rest are kept as a snapshot has
// them.
#include "world/restore_points.h"

#include "base/float_mode.h"
#include "flow/flow_copy.h"
#include "world/rewinding.h"
#include "world/saved_tables.h"
#include "world/validate.h"
#include "world/world.h"

#include <throng/state.h>

enum {
    MOST_SPARES = 32 // more than a game rolls back at once, so that playing those ticks again reuses them all
};

struct restore_point {
    uint32_t number;
    int first_change; // in the journal, of those made since
    ARRAY(uint8_t) bytes;
    struct teams teams;
    struct units units;
    struct courses courses;
    struct engagements engagements;
    struct flow_copy flow;
};

static void destroy(struct restore_point *point, struct memory *memory) {
    array_free(memory, &point->bytes);
    units_destroy(&point->units, memory);
    courses_destroy(&point->courses, memory);
    engagements_destroy(&point->engagements, memory);
    flow_copy_destroy(&point->flow, memory);
    memory_free(memory, point);
}

void restore_points_drop_all(struct restore_points *points, struct state *state) {
    if (points->list.count > 0)
        flow_forget_copies(state->flow);
    for (int i = 0; i < points->list.count; i++)
        destroy(points->list.items[i], state->memory);
    array_free(state->memory, &points->list);
    journal_destroy(&points->journal, state->memory);
    points->kept = 0;
}

static bool keep_bytes(struct restore_point *point, struct state *state) {
    for (;;) {
        struct archive archive = archive_writer(point->bytes.items, (size_t)point->bytes.capacity);
        for (enum table_group group = TABLES_OF_FACTS; group <= TABLES_WORKING; group++)
            tables_archive_kept(state, &archive, group, KEPT_AS_BYTES);
        tables_archive_kept(state, &archive, TABLES_WORKING, KEPT_IN_PLACE);
        if (archive.at <= archive.size) {
            point->bytes.count = (int)archive.at;
            return true;
        }
        array_free(state->memory, &point->bytes);
        if (archive.at > INT32_MAX / 2 ||
            !array_reserve(state->memory, &point->bytes, (int)(archive.at + archive.at / 8)))
            return false;
    }
}

static bool keep(struct restore_point *point, struct state *state) {
    point->teams = state->teams;
    return keep_bytes(point, state) && units_copy(&point->units, &state->units, state->memory) &&
           courses_copy(&point->courses, &state->courses, state->memory) &&
           engagements_copy(&point->engagements, &state->engagements, state->memory) &&
           flow_copy_make(&point->flow, state->flow);
}

// Null when out of memory.
static struct restore_point *first_spare(struct restore_points *points, struct memory *memory) {
    if (points->kept < points->list.count)
        return points->list.items[points->kept];
    struct restore_point *point = memory_allocate(memory, 1, sizeof *point);
    if (point && array_push(memory, &points->list, point))
        return point;
    memory_free(memory, point);
    return NULL;
}

throng_result throng_keep_restore_point(throng_world *world, throng_restore_point *point) {
    if (point)
        *point = (throng_restore_point){0};
    if (!world || !point)
        return THRONG_INVALID_ARGUMENT;
    struct restore_points *points = &world->restore_points;
    struct restore_point *spare = first_spare(points, &world->memory);
    if (spare && keep(spare, &world->state)) {
        point->number = spare->number = points->latest_number = next_generation(points->latest_number);
        spare->first_change = points->journal.count;
        points->kept++;
        return THRONG_OK;
    }
    if (spare)
        flow_copy_empty(&spare->flow, &world->memory);
    if (points->kept == 0)
        restore_points_drop_all(points, &world->state);
    return THRONG_OUT_OF_MEMORY;
}

// NONE for one that is not kept.
static int index_of(const struct restore_points *points, throng_restore_point point) {
    int index = points->kept - 1;
    while (index != NONE && points->list.items[index]->number != point.number)
        index--;
    return index;
}

static void make_spare(struct restore_points *points, int index, struct memory *memory) {
    struct restore_point **list = points->list.items, *point = list[index];
    flow_copy_empty(&point->flow, memory);
    for (points->kept--; index < points->kept; index++)
        list[index] = list[index + 1];
    list[points->kept] = point;
    if (points->list.count > points->kept + MOST_SPARES)
        destroy(list[--points->list.count], memory);
}

static void forget_changes_before_oldest(struct restore_points *points, struct memory *memory) {
    int count = points->list.items[0]->first_change;
    journal_forget(&points->journal, memory, 0, count);
    for (int i = 0; i < points->kept; i++)
        points->list.items[i]->first_change -= count;
}

throng_result throng_drop_restore_point(throng_world *world, throng_restore_point point) {
    if (!world)
        return THRONG_INVALID_ARGUMENT;
    struct restore_points *points = &world->restore_points;
    int index = index_of(points, point);
    if (index == NONE)
        return THRONG_STALE_ID;
    make_spare(points, index, &world->memory);
    if (points->kept == 0)
        restore_points_drop_all(points, &world->state);
    else
        forget_changes_before_oldest(points, &world->memory);
    return THRONG_OK;
}

static bool copy_tables(struct state *state, const struct restore_point *point) {
    state->teams = point->teams;
    return units_copy(&state->units, &point->units, state->memory) &&
           courses_copy(&state->courses, &point->courses, state->memory) &&
           engagements_copy(&state->engagements, &point->engagements, state->memory);
}

// Fills the small tables of a state that has only its ground.
static bool read_tables(struct state *state, const struct restore_point *point, struct archive *archive,
                        throng_simd simd) {
    tables_archive_kept(state, archive, TABLES_OF_FACTS, KEPT_AS_BYTES);
    archive_allocated(archive, state_create_small_tables(state, simd) && copy_tables(state, point));
    tables_archive_kept(state, archive, TABLES_LASTING, KEPT_AS_BYTES);
    if (archive_ok(archive))
        link_lasting(&state->units, &state->types, &state->orders);
    tables_archive_kept(state, archive, TABLES_WORKING, KEPT_AS_BYTES);
    return archive_ok(archive) &&
           archive_require(archive, link_working(&state->units, &state->destinations, &state->paths));
}

// Makes all but the ground that of the point, or gives the reason why it left all as it was.
static throng_result return_tables(throng_world *world, const struct restore_point *point) {
    struct archive archive = archive_reader(point->bytes.items, (size_t)point->bytes.count);
    struct state read = world_blank_state(world), spent = world->state;
    read.ground = spent.ground;
    if (!read_tables(&read, point, &archive, world->simd) ||
        !archive_allocated(&archive, flow_prepare_return(spent.flow, &point->flow))) {
        state_destroy_tables(&read);
        return archive.result;
    }
    state_move_large_tables(&read, &spent);
    flow_return(read.flow, &point->flow);
    tables_archive_kept(&read, &archive, TABLES_WORKING, KEPT_IN_PLACE);
    world->state = read;
    state_destroy_tables(&spent);
    return THRONG_OK;
}

static throng_result roll_back(throng_world *world, int index) {
    struct restore_points *points = &world->restore_points;
    const struct restore_point *point = points->list.items[index];
    struct ground *ground = &world->state.ground;
    ground_undo(ground, &points->journal, point->first_change);
    throng_result result = ground_refresh(ground) ? return_tables(world, point) : THRONG_OUT_OF_MEMORY;
    if (result != THRONG_OK) {
        ground_redo(ground, &points->journal, point->first_change);
        return result;
    }
    world->restore_count++;
    journal_forget(&points->journal, &world->memory, point->first_change, points->journal.count);
    while (points->kept > index + 1)
        make_spare(points, points->kept - 1, &world->memory);
    return THRONG_OK;
}

throng_result throng_roll_back(throng_world *world, throng_restore_point point) {
    if (!world)
        return THRONG_INVALID_ARGUMENT;
    int index = index_of(&world->restore_points, point);
    if (index == NONE)
        return THRONG_STALE_ID;
    uint64_t host_mode = float_mode_enter();
    throng_result result = roll_back(world, index);
    float_mode_leave(host_mode);
    return result;
}
