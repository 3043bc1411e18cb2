#include "engine/support/name_table.h"

#include <stdio.h>
#include <string.h>

struct name_table name_table_create(const char *first) {
    struct name_table table = {.count = 0};
    name_table_add(&table, first);
    return table;
}

int name_table_find(const struct name_table *table, const char *name) {
    for (int number = 0; number < table->count; number++)
        if (strcmp(table->names[number], name) == 0)
            return number;
    return NO_SUCH_NAME;
}

int name_table_add(struct name_table *table, const char *name) {
    int known = name_table_find(table, name);
    size_t length = strlen(name);
    if (known != NO_SUCH_NAME || length == 0 || length > MAX_TABLE_NAME_BYTES ||
        table->count == MAX_TABLE_NAMES)
        return known;
    memcpy(table->names[table->count], name, length + 1);
    return table->count++;
}

// If a user has taken "class 3" for another, the count goes on to the next that is free.
const char *name_table_name(struct name_table *table, int number, const char *noun) {
    for (int suffix = table->count; table->count <= number; suffix++) {
        char name[MAX_TABLE_NAME_BYTES + 1];
        snprintf(name, sizeof name, "%s %d", noun, suffix);
        name_table_add(table, name);
    }
    return table->names[number];
}

struct name_list name_table_list(const struct name_table *table) {
    struct name_list list = {{NULL}};
    for (int number = 0; number < table->count; number++)
        list.items[number] = table->names[number];
    return list;
}

void name_table_put(struct buffer *buffer, const struct name_table *table) {
    for (int number = 1; number < table->count; number++)
        put_text(buffer, table->names[number]);
    put_text(buffer, "");
}

void name_table_take(struct cursor *cursor, struct name_table *table) {
    for (const char *name = take_text(cursor); name[0]; name = take_text(cursor)) {
        int next = table->count;
        cursor_require(cursor, name_table_add(table, name) == next);
    }
}
