// A large world reads all over its memory in every step, and with small pages the CPU spends up to an eighth
// of its time on finding them. Most Linux systems give huge pages only to a program that asks.
#ifndef THRONG_ENGINE_CLI_HUGE_PAGES_H
#define THRONG_ENGINE_CLI_HUGE_PAGES_H

#include <throng/world.h>

// It is malloc that asks for huge pages, or elsewhere plain malloc. Call it before any thread is started.
throng_allocator huge_page_allocator(void);

#endif
