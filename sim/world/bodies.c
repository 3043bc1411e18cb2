#include "world/bodies.h"

#include "crowd/levels.h"
#include "journey/footings.h"
#include "journey/groups.h"
#include "journey/joining.h"
#include "journey/phases.h"
#include "journey/survey.h"

struct saved_body {
    struct body_motion motion;
    float pace;
    int level;
    bool driven, rests, hidden, fighting;
    struct resting_place resting;
};

static void archive_body(struct archive *archive, struct saved_body *body) {
    struct body_motion *motion = &body->motion;
    throng_vec2 *vectors[] = {&motion->position, &motion->previous, &motion->velocity,
                              &motion->heading,  &motion->facing,   &motion->knock};
    for (int i = 0; i < COUNT_OF(vectors); i++)
        archive_point(archive, vectors[i]);
    archive_float(archive, &body->pace, 0.0f, 100.0f * THRONG_MAX_SPEED);
    archive_bool(archive, &body->driven);
    if (archive->format >= 2) {
        archive_bool(archive, &body->hidden);
        archive_bool(archive, &body->fighting);
        archive_int(archive, &body->level, 0, THRONG_MAX_LEVELS - 1);
    }
    archive_bool(archive, &body->rests);
    if (!body->rests)
        return;
    archive_point(archive, &body->resting.place);
    archive_point(archive, &body->resting.goal);
    archive_float(archive, &body->resting.radius, THRONG_MIN_RADIUS, THRONG_MAX_RADIUS);
    archive_bool(archive, &body->resting.in_slot);
}

static struct saved_body save_body(const struct view *view, int index) {
    const struct unit *unit = unit_at(view->units, index);
    int row = row_of(view->crowd, index);
    struct saved_body body = {crowd_body_motion(view->crowd, row),
                              body_pace(view->crowd, row),
                              body_level(view->crowd, row),
                              unit->phase == PHASE_DRIVEN,
                              .rests = unit->order == NONE && unit_has_place(unit),
                              unit_is_off_map(unit),
                              unit->phase == PHASE_FIGHTING};
    if (body.rests && unit->destination == NONE) {
        body.resting = (struct resting_place){unit->place, unit->place, type_of(view, unit)->radius, false};
    } else if (body.rests) {
        const struct destination *destination = destination_of(view, unit);
        body.resting = (struct resting_place){
            unit->place, destination->key.kind == DESTINATION_GATHER ? destination->asked : unit->place,
            destination->radius, unit->slot != NONE};
    }
    return body;
}

void bodies_write(const struct view *view, struct archive *archive) {
    for (int index = 0; index < units_limit(view->units); index++)
        if (unit_is_alive(unit_at(view->units, index))) {
            struct saved_body body = save_body(view, index);
            archive_body(archive, &body);
        }
}

static bool suits_unit(const struct view *view, const struct saved_body *body, const struct unit *unit) {
    return body_motion_is_sound(view->terrain, &body->motion) &&
           body->driven + body->hidden + body->fighting <= 1 &&
           body->driven + body->rests + (unit->order != NONE) <= 1 &&
           (!body->rests ||
            (size_class_of(body->resting.radius) == size_class_of(type_of(view, unit)->radius) &&
             body->resting.radius >= type_of(view, unit)->radius));
}

static void read_body(struct journeys *journeys, struct traffic *traffic, struct archive *archive,
                      int index) {
    const struct view *view = &journeys->view;
    const struct unit *unit = unit_at(view->units, index);
    struct body_def def = body_def_of(view, unit, 0);
    struct saved_body body = {0};
    archive_body(archive, &body);
    bool crossing = crossings_have(view->crossings, index);
    if (!archive_require(archive, suits_unit(view, &body, unit) && (body.hidden || !crossing)) ||
        !archive_allocated(archive, traffic_reserve(traffic, journeys->crowd, def.flying) &&
                                        footings_prepare(view->terrain, type_of(view, unit), unit->team, 0)))
        return;
    struct engagement engagement = *engagement_at(view->engagements, index);
    struct place place = {body.motion.position, body.level};
    place.level = terrain_level_below(view->terrain, place);
    phase_appear(journeys, index, place, body.motion.heading);
    levels_settle(journeys->crowd, row_of(view->crowd, index));
    if (body.driven)
        phase_drive(journeys, index, body.motion.heading, body.pace);
    else if (unit->order != NONE && order_of(view, unit)->kind == THRONG_ORDER_HOLD)
        phase_hold(journeys, index);
    else if (unit->order != NONE)
        phase_start(journeys, index);
    else if (body.rests)
        archive_allocated(archive, join_at_rest(journeys, index, &body.resting));
    if (crossing)
        phase_cross(journeys, index);
    else if (body.hidden)
        phase_hide(journeys, index);
    else if (body.fighting && archive_require(archive, is_target(engagement.target)))
        phase_keep_fighting(journeys, index, engagement.target);
    if (is_target(engagement.target) && !body.hidden)
        engagement_to_edit(journeys->engagements, index)->target = engagement.target;
    crowd_set_motion(journeys->crowd, row_of(view->crowd, index), &body.motion, body.pace);
    if (body.pace > 0.0f)
        prompt_unit(journeys->crowd, index);
}

void bodies_read(struct journeys *journeys, struct traffic *traffic, struct archive *archive) {
    int limit = units_limit(journeys->units);
    archive_allocated(archive, courses_reserve(journeys->courses, journeys->memory, limit) &&
                                   crowd_reserve(journeys->crowd, units_count(journeys->units), limit) &&
                                   crowd_reserve_handling(journeys->crowd) &&
                                   traffic_reserve(traffic, journeys->crowd, false) &&
                                   traffic_reserve_levels(traffic, journeys->crowd));
    if (archive_ok(archive) && journeys->view.terrain->features->deck_count > 0)
        crowd_use_levels(journeys->crowd);
    for (int index = 0; index < limit && archive_ok(archive); index++) {
        courses_add(journeys->courses, index);
        if (unit_is_alive(unit_at(journeys->units, index)))
            read_body(journeys, traffic, archive, index);
    }
    if (!archive_ok(archive) ||
        !archive_allocated(archive, groups_rebuild(&journeys->view, journeys->orders, journeys->memory)))
        return;
    crowd_admit(journeys->crowd);
    archive_allocated(archive, survey_afresh(&journeys->view, traffic, journeys->overlay, journeys->flow));
}
