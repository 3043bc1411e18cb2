// Surfaces and movement classes: their names, and what each class makes of each surface.
#include "engine/scenario/reader.h"

#include <math.h>
#include <string.h>

static const float LEAST_SPEED_SHARE = 0.01f;

static int add_name(struct field field, struct name_table *table, const char *name, const char *plural) {
    int number = name_table_add(table, name);
    if (number != NO_SUCH_NAME)
        return number;
    if (name[0] == '\0' || strlen(name) > MAX_TABLE_NAME_BYTES)
        field_fail(field, "the names of %s take from 1 to %d bytes", plural, MAX_TABLE_NAME_BYTES);
    else
        field_fail(field, "\"%s\" is one too many: there may be %d %s, with \"%s\"", name, MAX_TABLE_NAMES,
                   plural, table->names[0]);
    return 0;
}

int read_new_surface(struct field field, struct name_table *surfaces) {
    return add_name(field, surfaces, field_string(field), "surfaces");
}

static int find_name(struct field field, const struct name_table *table, const char *noun) {
    const char *name = field_string(field);
    int number = name_table_find(table, name);
    if (number == NO_SUCH_NAME && document_ok(field.document)) {
        field_fail(field, "there is no %s called \"%s\"", noun, name);
        explain_choices(field.document->error, name, name_table_list(table).items);
    }
    return number == NO_SUCH_NAME ? 0 : number;
}

int read_surface(const struct scenario_reader *reader, struct field field) {
    struct name_table *surfaces = &reader->scenario->names.surfaces;
    if (!field_present(field))
        return 0;
    if (strcmp(field_string(field), WATER) == 0)
        return read_new_surface(field, surfaces);
    return find_name(field, surfaces, "surface");
}

uint8_t read_class(const struct scenario_reader *reader, struct field field) {
    return field_present(field) ? (uint8_t)find_name(field, &reader->scenario->names.classes, "class") : 0;
}

void read_numbering(struct field root, const char *key, struct name_table *table) {
    struct field numbering = field_get(root, "numbering"), list = field_get(numbering, key);
    if (field_present(numbering))
        field_check_keys(numbering, (const char *[]){"surfaces", "classes", NULL});
    for (int i = 0, count = field_count_or_zero(list, MAX_TABLE_NAMES); i < count; i++)
        add_name(field_item(list, i), table, field_string(field_item(list, i)), key);
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// JSON's objects have no order, so numbers must not depend on it. Free the list, which ends with a null.
static const char **sorted_keys(struct field object) {
    const char **keys = allocate(json_object_size(object.value) + 1, sizeof *keys);
    size_t count = 0;
    for (void *at = json_object_iter(object.value); at; at = json_object_iter_next(object.value, at))
        keys[count++] = json_object_iter_key(at);
    qsort(keys, count, sizeof *keys, compare_texts);
    return keys;
}

static void read_going(struct field field, throng_class_def *def, int surface) {
    if (!json_is_object(field.value)) {
        def->costs[surface] = (uint8_t)field_int(field, 0, THRONG_BLOCKED);
        return;
    }
    field_check_keys(field, (const char *[]){"cost", "speed", NULL});
    def->costs[surface] = (uint8_t)field_int_or(field_get(field, "cost"), 0, THRONG_BLOCKED, 0);
    float share = field_float_or(field_get(field, "speed"), LEAST_SPEED_SHARE, 1.0f, 1.0f);
    def->slowdowns[surface] = (uint8_t)(100 - lroundf(100.0f * share));
}

throng_class_def read_class_def(const struct scenario_reader *reader, struct field object,
                                int movement_class) {
    throng_class_def def = {.movement_class = movement_class};
    memset(def.costs, THRONG_BLOCKED, sizeof def.costs);
    field_require_object(object);
    const char **names = sorted_keys(object);
    for (const char **name = names; *name; name++) {
        struct field going = field_get(object, *name);
        int surface = add_name(going, &reader->scenario->names.surfaces, *name, "surfaces");
        read_going(going, &def, surface);
        reader->scenario->surfaces_in_classes |= 1u << surface;
    }
    free(names);
    return def;
}

// A surface may be painted before the command that first gives it to a class.
static void learn_later_surfaces(const struct scenario_reader *reader) {
    struct field commands = field_get(reader->root, "commands");
    for (size_t i = 0; i < json_array_size(commands.value); i++)
        if (json_is_object(json_object_get(json_array_get(commands.value, i), "surfaces")))
            read_class_def(reader, field_get(field_item(commands, (int)i), "surfaces"), 0);
}

void read_classes(const struct scenario_reader *reader) {
    struct scenario *scenario = reader->scenario;
    read_numbering(reader->root, "surfaces", &scenario->names.surfaces);
    read_numbering(reader->root, "classes", &scenario->names.classes);
    struct field classes = field_get(reader->root, "classes");
    if (field_present(classes))
        field_require_object(classes);
    const char **names = sorted_keys(classes);
    for (const char **name = names; *name && document_ok(classes.document); name++) {
        struct field object = field_get(classes, *name);
        int number = add_name(object, &scenario->names.classes, *name, "classes");
        throng_class_def def = read_class_def(reader, object, number);
        list_push(&scenario->classes, def);
    }
    free(names);
    learn_later_surfaces(reader);
}
