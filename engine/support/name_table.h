// The names of a few things that the library knows by number: surfaces, or movement classes. A table is a
// plain value, with nothing to free.
#ifndef THRONG_ENGINE_SUPPORT_NAME_TABLE_H
#define THRONG_ENGINE_SUPPORT_NAME_TABLE_H

#include "engine/support/buffer.h"

enum {
    MAX_TABLE_NAMES = 32,
    MAX_TABLE_NAME_BYTES = 64,
    NO_SUCH_NAME = -1
};

struct name_table {
    char names[MAX_TABLE_NAMES][MAX_TABLE_NAME_BYTES + 1]; // by number
    int count;
};

// With only number 0.
struct name_table name_table_create(const char *first);

int name_table_find(const struct name_table *table, const char *name);

// Gives its number, old or new. NO_SUCH_NAME if the table is full, or the name is empty or too long.
int name_table_add(struct name_table *table, const char *name);

// Numbers up to this one that have no name are given one, such as "class 3".
const char *name_table_name(struct name_table *table, int number, const char *noun);

// For the lists of choices in messages. It ends with a null, and points into the table.
struct name_list {
    const char *items[MAX_TABLE_NAMES + 1];
};

struct name_list name_table_list(const struct name_table *table);

// All but number 0, which the table must already have.
void name_table_put(struct buffer *buffer, const struct name_table *table);
void name_table_take(struct cursor *cursor, struct name_table *table);

#endif
