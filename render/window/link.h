// The window's line to its host: commands go out, and notices for the player come back.
#ifndef THRONG_RENDER_WINDOW_LINK_H
#define THRONG_RENDER_WINDOW_LINK_H

#include "render/window/host.h"

#include <SDL_stdinc.h>

struct link {
    struct window_host host;
    char notice[512];
    bool warning;
    Uint64 notice_ends; // by SDL_GetTicks64
};

// A command that fails becomes a warning. `receipt` may be null.
throng_result link_apply(struct link *link, const throng_command *command, throng_receipt *receipt);
throng_result link_spawn(struct link *link, const throng_command *command, struct strength strength,
                         throng_receipt *receipt);

// Shows a notice for as long as it takes to read.
void link_say(struct link *link, bool warning, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(3);

#endif
