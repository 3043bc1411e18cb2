// The program's own memory: blocks and growing arrays. Readers refuse what is over their limits before
// they allocate, so running out is the machine's doing, and ends the program with a message.
#ifndef THRONG_ENGINE_SUPPORT_LIST_H
#define THRONG_ENGINE_SUPPORT_LIST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define LENGTH_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// Gives `block`, unless it is null.
void *allocated(void *block) __attribute__((returns_nonnull));

// For a library, which may not end its host: running out of memory within `work` abandons it, with whatever
// it had taken, and gives false.
bool survive_lack_of_memory(void (*work)(void *context), void *context);

// Zeroed, and never null.
void *allocate(size_t count, size_t item_size) __attribute__((returns_nonnull));
char *copy_text(const char *text);

// All zero is empty. Free it with free(list.items).
#define LIST(type)                                                                                           \
    struct {                                                                                                 \
        type *items;                                                                                         \
        int count, capacity;                                                                                 \
    }

// Gives the items, with room for `wanted`. New room is zeroed.
void *list_make_room(void *items, int *capacity, size_t wanted, size_t item_size)
    __attribute__((returns_nonnull));

#define list_reserve(list, wanted)                                                                           \
    ((list)->items =                                                                                         \
         list_make_room((list)->items, &(list)->capacity, (size_t)(wanted), sizeof *(list)->items))

#define list_make_way(list, more) list_reserve(list, (size_t)(list)->count + (size_t)(more))

#define list_push(list, ...) (list_make_way(list, 1), (list)->items[(list)->count++] = __VA_ARGS__)

// Blocks that are freed together. All zero is empty.
struct pool {
    LIST(void *) blocks;
};

void *pool_allocate(struct pool *pool, int count, size_t item_size) __attribute__((returns_nonnull));
const char *pool_copy_text(struct pool *pool, const char *text);
void pool_free(struct pool *pool);

#endif
