// The world knows surfaces and classes only by number, so the drawing asks the host for their names.
#ifndef THRONG_RENDER_SCENE_NAME_SOURCE_H
#define THRONG_RENDER_SCENE_NAME_SOURCE_H

#include <stddef.h>

// Each gives null for a number with no name. All zero is a host that names none.
struct name_source {
    const char *(*of_surface)(const void *context, int surface);
    const char *(*of_class)(const void *context, int movement_class);
    const void *context;
};

static inline const char *surface_name(const struct name_source *names, int surface) {
    return names->of_surface ? names->of_surface(names->context, surface) : NULL;
}

static inline const char *class_name(const struct name_source *names, int movement_class) {
    return names->of_class ? names->of_class(names->context, movement_class) : NULL;
}

#endif
