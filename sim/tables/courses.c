#include "tables/courses.h"

#include "crowd/swerving.h"

void courses_destroy(struct courses *courses, struct memory *memory) {
    array_free(memory, &courses->all);
}

bool courses_copy(struct courses *courses, const struct courses *source, struct memory *memory) {
    return array_copy(memory, &courses->all, &source->all);
}

bool courses_reserve(struct courses *courses, struct memory *memory, int unit_limit) {
    return array_reserve(memory, &courses->all, unit_limit);
}

void courses_add(struct courses *courses, int index) {
    courses->all.items[index] = (struct course){0};
    courses->all.count = max_int(courses->all.count, index + 1);
}

static void archive_flags(struct course *course, struct archive *archive) {
    bool flags[] = {course->needs_field, course->planning,     course->funnelled, course->has_stood,
                    course->waits,       course->just_ordered, course->borrowed,  course->crossed};
    for (int i = 0; i < COUNT_OF(flags); i++)
        archive_bool(archive, &flags[i]);
    if (!archive->reading)
        return;
    course->needs_field = flags[0];
    course->planning = flags[1];
    course->funnelled = flags[2];
    course->has_stood = flags[3];
    course->waits = flags[4];
    course->just_ordered = flags[5];
    course->borrowed = flags[6];
    course->crossed = flags[7];
}

static void archive_course(struct course *course, struct archive *archive) {
    archive_point(archive, &course->review_position);
    archive_float(archive, &course->best_remaining, 0.0f, INFINITY);
    archive_u32(archive, &course->review_tick);
    archive_u32(archive, &course->progress_tick);
    archive_bytes(archive, &course->leg, 1);
    archive_bytes(archive, &course->stalls, 1);
    archive_bytes(archive, &course->returns, 1);
    archive_bytes(archive, &course->setbacks, 1);
    archive_bytes(archive, &course->swerve, 1);
    archive_bytes(archive, course->gain, sizeof course->gain);
    archive_flags(course, archive);
    archive_require(archive, course->leg <= LEG_DETOUR && course->swerve >= -MAX_SWERVE &&
                                 course->swerve <= MAX_SWERVE);
}

void courses_archive(struct courses *courses, struct memory *memory, struct archive *archive,
                     int unit_limit) {
    if (archive->reading && !archive_allocated(archive, courses_reserve(courses, memory, unit_limit)))
        return;
    for (int index = 0; index < unit_limit; index++) {
        if (archive->reading)
            courses_add(courses, index);
        archive_course(course_to_edit(courses, index), archive);
    }
}
