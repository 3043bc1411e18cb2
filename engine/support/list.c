#include "engine/support/list.h"

#include <limits.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

static const int EXIT_OUT_OF_MEMORY = 2;
static const size_t FIRST_CAPACITY = 4;

static _Thread_local jmp_buf *way_out;

bool survive_lack_of_memory(void (*work)(void *context), void *context) {
    jmp_buf here, *outer = way_out;
    if (setjmp(here) != 0) {
        way_out = outer;
        return false;
    }
    way_out = &here;
    work(context);
    way_out = outer;
    return true;
}

void *allocated(void *block) {
    if (block)
        return block;
    if (way_out)
        longjmp(*way_out, 1);
    fputs("throng: out of memory\n", stderr);
    exit(EXIT_OUT_OF_MEMORY);
}

void *allocate(size_t count, size_t item_size) {
    return allocated(calloc(count > 0 ? count : 1, item_size));
}

char *copy_text(const char *text) {
    return allocated(strdup(text));
}

void *list_make_room(void *items, int *capacity, size_t wanted, size_t item_size) {
    size_t old = (size_t)*capacity;
    if (items && wanted <= old)
        return items;
    size_t grown = old + old / 2 + FIRST_CAPACITY;
    grown = wanted > grown ? wanted : grown;
    char *larger = allocated(grown <= INT_MAX ? realloc(items, grown * item_size) : NULL);
    memset(larger + old * item_size, 0, (grown - old) * item_size);
    *capacity = (int)grown;
    return larger;
}

void *pool_allocate(struct pool *pool, int count, size_t item_size) {
    void *block = allocate((size_t)count, item_size);
    list_push(&pool->blocks, block);
    return block;
}

const char *pool_copy_text(struct pool *pool, const char *text) {
    char *copy = copy_text(text);
    list_push(&pool->blocks, copy);
    return copy;
}

void pool_free(struct pool *pool) {
    for (int i = 0; i < pool->blocks.count; i++)
        free(pool->blocks.items[i]);
    free(pool->blocks.items);
    *pool = (struct pool){0};
}
