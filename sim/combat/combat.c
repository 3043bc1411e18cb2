#include "combat/combat.h"

#include "combat/access.h"
#include "journey/assignments.h"
#include "journey/phases.h"

enum {
    LOOKS_FOR_A_TASK = 1024,
    SEEKERS_AHEAD = 6,
};

void combat_destroy(struct combat *combat, struct memory *memory) {
    enemy_grid_destroy(&combat->grid, memory);
    array_free(memory, &combat->looks);
    array_free(memory, &combat->look_counts);
    seekers_destroy(&combat->seekers, memory);
    for (int i = 0; i < FRONT_BATCH; i++) {
        front_destroy(&combat->fronts[i], memory);
        array_free(memory, &combat->points[i]);
        array_free(memory, &combat->lists[i]);
    }
}

struct pass {
    struct combat *combat;
    struct journeys *journeys;
    const struct seeker_group *groups[FRONT_BATCH];
};

// What a look reads lies scattered, so it is fetched early: a unit's records, and then its target's.
__attribute__((always_inline)) static inline void fetch_ahead(const struct view *view, const int *due,
                                                              int count) {
    enum {
        TARGET_AHEAD = 3,
        RECORD_AHEAD = 8
    };
    if (count <= RECORD_AHEAD)
        return;
    int index = body_unit(view->crowd, due[RECORD_AHEAD]);
    unit_fetch_ahead(view->units, (uint32_t)index);
    engagement_fetch_ahead(view->engagements, index);
    index = body_unit(view->crowd, due[TARGET_AHEAD]);
    unit_fetch_ahead(view->units, engagement_at(view->engagements, index)->target.index);
}

static void look_from(const struct pass *pass, int row, struct look *look) {
    struct crowd *crowd = pass->journeys->crowd;
    *look = (struct look){.unit = body_unit(crowd, row)};
    int opponent = fights_on(&pass->journeys->view, row, &look->facing);
    if (opponent != NONE) {
        body_watch(crowd, row, opponent);
    } else {
        look->facing = vec(0.0f, 0.0f);
        take_look(&pass->journeys->view, &pass->combat->grid, row,
                  engagement_to_edit(pass->journeys->engagements, look->unit), look);
        body_schedule_look(crowd, row, look->wait);
    }
    if (look->verdict == VERDICT_NOTHING && !vec_equal(look->facing, vec(0.0f, 0.0f)) &&
        body_turn_to(crowd, row, look->facing))
        look->verdict = VERDICT_TURN;
}

static void look_task(void *context, int task) {
    const struct pass *pass = context;
    struct crowd *crowd = pass->journeys->crowd;
    int first = task * LOOKS_FOR_A_TASK, due[LOOKS_FOR_A_TASK] = {0}, due_count = 0, count = 0;
    for (int row = first, end = min_int(first + LOOKS_FOR_A_TASK, crowd->count); row < end; row++) {
        due[due_count] = row;
        due_count += body_look_is_due(crowd, row);
    }
    for (int i = 0; i < due_count; i++) {
        fetch_ahead(&pass->journeys->view, due + i, due_count - i);
        struct look *look = &pass->combat->looks.items[first + count];
        look_from(pass, due[i], look);
        count += look->verdict != VERDICT_NOTHING;
    }
    pass->combat->look_counts.items[task] = count;
}

static void arrive(struct journeys *journeys, const struct look *look) {
    assignment_end(journeys, look->unit,
                   look->verdict == VERDICT_ARRIVE ? THRONG_END_ARRIVED : THRONG_END_NEAREST);
    if (unit_at(journeys->units, look->unit)->order == NONE && look->verdict == VERDICT_ARRIVE)
        phase_post(journeys, look->unit, look->target);
}

static void lose_target(struct journeys *journeys, int index) {
    assignment_end(journeys, index, THRONG_END_TARGET_LOST);
    if (unit_at(journeys->units, index)->phase == PHASE_FIGHTING)
        phase_resume(journeys, index);
}

static bool act_on(struct journeys *journeys, const struct look *look) {
    if (!events_reserve(journeys->events, journeys->memory,
                        assignment_count(&journeys->view, look->unit) + 1))
        return false;
    if (look->verdict == VERDICT_FIGHT)
        phase_fight(journeys, look->unit, look->target);
    else if (look->verdict == VERDICT_ENGAGE)
        phase_engage(journeys, look->unit, look->target);
    else if (look->verdict == VERDICT_DISENGAGE)
        phase_resume(journeys, look->unit);
    else if (look->verdict == VERDICT_TARGET_LOST)
        lose_target(journeys, look->unit);
    else if (look->verdict != VERDICT_TURN)
        arrive(journeys, look);
    if (!vec_equal(look->facing, vec(0.0f, 0.0f)))
        face_unit(journeys->crowd, look->unit, look->facing);
    return true;
}

static void add_seekers(struct seekers *seekers, const struct view *view, const struct look *looks,
                        int count) {
    for (int i = 0; i < count; i++) {
        const struct look *later = &looks[min_int(i + SEEKERS_AHEAD, count - 1)];
        unit_fetch_ahead(view->units, (uint32_t)later->unit);
        unit_fetch_ahead(view->units, later->target.index);
        engagement_fetch_ahead(view->engagements, later->unit);
        if (looks[i].verdict == VERDICT_SEEK)
            seekers_add(seekers, view, &looks[i]);
    }
}

// Seekers come second, when all who stop in this tick stand.
static bool act_on_looks(struct combat *combat, struct journeys *journeys) {
    int seeking = 0;
    bool well = true;
    for (int task = 0; task < combat->look_counts.count; task++)
        for (const struct look *look = combat->looks.items + task * LOOKS_FOR_A_TASK,
                               *end = look + combat->look_counts.items[task];
             look < end; look++) {
            seeking += look->verdict == VERDICT_SEEK;
            well &= look->verdict == VERDICT_SEEK || act_on(journeys, look);
        }
    if (!seekers_begin(&combat->seekers, journeys->memory, seeking))
        return false;
    for (int task = 0; task < combat->look_counts.count && seeking > 0; task++)
        add_seekers(&combat->seekers, &journeys->view, combat->looks.items + task * LOOKS_FOR_A_TASK,
                    combat->look_counts.items[task]);
    seekers_join_groups(&combat->seekers);
    return well;
}

static void front_task(void *context, int lane) {
    const struct pass *pass = context;
    struct combat *combat = pass->combat;
    access_find(&(struct access_job){&pass->journeys->view, &combat->grid, &combat->seekers,
                                     pass->groups[lane], &combat->fronts[lane], combat->points[lane].items,
                                     combat->lists[lane].items, pass->journeys->engagements});
}

static bool solve_fronts(struct pass *pass) {
    struct combat *combat = pass->combat;
    const struct view *view = &pass->journeys->view;
    struct memory *memory = pass->journeys->memory;
    const struct seeker_group *groups = combat->seekers.groups.items;
    for (int next = 0, count; next < combat->seekers.groups.count;) {
        for (count = 0; count < FRONT_BATCH && next < combat->seekers.groups.count; next++) {
            const struct seeker_group *group = &groups[next];
            if (group->parent != next || !group->obstructed)
                continue;
            if (!front_reserve(&combat->fronts[count], memory, group->key,
                               front_window_for(view->terrain, group->goals, &group->key)) ||
                !array_reserve(memory, &combat->points[count], group->count) ||
                !array_reserve(memory, &combat->lists[count], group->count))
                return false;
            pass->groups[count++] = group;
        }
        parallel_for(crowd_threads(view->crowd), count, front_task, pass);
        for (int lane = 0; lane < count; lane++)
            for (int i = pass->groups[lane]->first; i != NONE; i = seeker_at(&combat->seekers, i).next)
                access_act(pass->journeys, seeker_at(&combat->seekers, i).unit);
    }
    return true;
}

bool combat_step(struct combat *combat, struct journeys *journeys) {
    const struct view *view = &journeys->view;
    struct memory *memory = journeys->memory;
    if (!crowd_has_looks(view->crowd))
        return true;
    int tasks = (view->crowd->count + LOOKS_FOR_A_TASK - 1) / LOOKS_FOR_A_TASK;
    if (!engagements_cover(journeys->engagements, memory, units_limit(view->units)) ||
        !array_reserve(memory, &combat->looks, view->crowd->count) ||
        !array_reserve(memory, &combat->look_counts, tasks) ||
        (view->types->fighting > 0 && !enemy_grid_fill(&combat->grid, memory, view)))
        return false;
    struct pass pass = {combat, journeys, {0}};
    combat->look_counts.count = tasks;
    crowd_parallel_for(view->crowd, tasks, look_task, &pass);
    crowd_end_looks(journeys->crowd);
    return act_on_looks(combat, journeys) && solve_fronts(&pass);
}
