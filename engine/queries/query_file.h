// Lists of path queries: rows of "sx sy gx gy" as people and spreadsheets save them, or Moving AI .scen
// files.
#ifndef THRONG_ENGINE_QUERIES_QUERY_FILE_H
#define THRONG_ENGINE_QUERIES_QUERY_FILE_H

#include "engine/input/text.h"
#include "engine/support/list.h"

#include <throng/base.h>

enum {
    MAX_QUERIES = 10000000
};

struct query {
    throng_vec2 from, to;
    double listed_length; // in a .scen file
};

// A LIST: all zero is empty.
struct query_list {
    struct query *items;
    int count, capacity;
    int map_width, map_height; // that a .scen file is for; 0 for any other list
};

void query_list_free(struct query_list *list);

// After a failure the list is empty.
bool query_list_parse(struct query_list *list, const char *name, const void *data, size_t size,
                      struct input_error *error);
bool query_list_load(struct query_list *list, const char *path, struct input_error *error);

#endif
