#include "tables/courses.h"

void courses_destroy(struct courses *courses, struct memory *memory) {
    array_free(memory, &courses->all);
}

bool courses_reserve(struct courses *courses, struct memory *memory, int unit_limit) {
    return array_reserve(memory, &courses->all, unit_limit);
}

void courses_add(struct courses *courses, int index) {
    courses->all.items[index] = (struct course){0};
    courses->all.count = max_int(courses->all.count, index + 1);
}
