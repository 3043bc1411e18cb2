// Guards a cache that queries on several threads may build on first use. All zero is unlocked.
#ifndef THRONG_BASE_LOCK_H
#define THRONG_BASE_LOCK_H

#include <stdatomic.h>
#include <stdbool.h>

struct lock {
    atomic_bool held;
};

static inline void lock_acquire(struct lock *lock) {
    while (atomic_exchange_explicit(&lock->held, true, memory_order_acquire))
        while (atomic_load_explicit(&lock->held, memory_order_relaxed)) {
        }
}

static inline void lock_release(struct lock *lock) {
    atomic_store_explicit(&lock->held, false, memory_order_release);
}

#endif
