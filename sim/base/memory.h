// A world's memory: the host's allocator with a count of what is out, and growable arrays on it.
// Safe on any thread. A failure returns null or false, and leaves what was there untouched.
#ifndef THRONG_BASE_MEMORY_H
#define THRONG_BASE_MEMORY_H

#include <stdatomic.h>
#include <throng/world.h>

struct memory {
    throng_allocator allocator; // all zero is malloc and free, so `struct memory memory = {0}` is ready
    atomic_size_t bytes, peak_bytes;
};

// Zeroed, aligned to 64 bytes, and not null even for a count of 0.
void *memory_allocate(struct memory *memory, size_t count, size_t item_size);

// Like memory_allocate, for a caller that writes before it reads.
void *memory_allocate_dirty(struct memory *memory, size_t count, size_t item_size);

// Null is allowed.
void memory_free(struct memory *memory, void *block);

// `items` is the address of an array's pointer. Makes room for `needed` items, by at least half again.
bool memory_grow(struct memory *memory, void *items, int *capacity, int needed, size_t item_size);

static inline bool memory_reserve(struct memory *memory, void *items, int *capacity, int needed,
                                  size_t item_size) {
    return needed <= *capacity || memory_grow(memory, items, capacity, needed, item_size);
}

// Makes one array hold what another does. False, with no change, when out of memory.
bool memory_copy_items(struct memory *memory, void *items, int *count, int *capacity, const void *source,
                       int source_count, size_t item_size);

bool is_zeroed(const void *bytes, size_t size);

// Null, or the sentence that says that a public definition's `reserved` is not zero.
#define reserved_problem(def)                                                                                \
    (is_zeroed((def)->reserved, sizeof(def)->reserved)                                                       \
         ? NULL                                                                                              \
         : "reserved fields must be zero; start from the default definition")

// A growable array; all zero is an empty one. Items beyond `count` hold anything. The macros
// evaluate `array`, a pointer, more than once.
#define ARRAY(type)                                                                                          \
    struct {                                                                                                 \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */                             \
        int count, capacity;                                                                                 \
    }

#define array_reserve(memory, array, needed)                                                                 \
    memory_reserve(memory, &(array)->items, &(array)->capacity, needed, sizeof *(array)->items)

// One past the last item. An empty array's `items` may be null, to which C forbids adding even 0.
#define array_end(array) ((array)->count > 0 ? (array)->items + (array)->count : (array)->items)

// Appends to an array that is known to have room.
#define array_append(array, ...)                                                                             \
    ((void)((array)->items[(array)->count] = (__VA_ARGS__)), (void)(array)->count++)

// Appends, or gives false.
#define array_push(memory, array, ...)                                                                       \
    (array_reserve(memory, array, (array)->count + 1) && (array_append(array, __VA_ARGS__), true))

#define array_copy(memory, array, source)                                                                    \
    memory_copy_items(memory, &(array)->items, &(array)->count, &(array)->capacity, (source)->items,         \
                      (source)->count, sizeof *(array)->items)

#define array_free(memory, array)                                                                            \
    (memory_free(memory, (array)->items), (array)->items = NULL,                                             \
     (void)((array)->count = (array)->capacity = 0))

// For scratch, so that one great task does not set its size for the rest of the game.
#define array_shed(memory, array, most_kept)                                                                 \
    ((array)->capacity > (most_kept) ? array_free(memory, array) : (void)0)

struct point_list {
    throng_vec2 *items;
    int count, capacity;
};

struct int_list {
    int *items;
    int count, capacity;
};

#endif
