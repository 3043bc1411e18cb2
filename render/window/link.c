#include "render/window/link.h"

#include <SDL_timer.h>

enum {
    GLANCE_MS = 2000,
    MS_A_LETTER = 45
};

static throng_result pass_on(struct link *link, const throng_command *command, struct strength strength,
                             throng_receipt *receipt) {
    throng_receipt own = {0};
    receipt = receipt ? receipt : &own;
    if (link->host.replay) {
        link_say(link, true, "A replay takes no commands. F5 saves this moment, to play on from.");
        return THRONG_UNSUPPORTED;
    }
    throng_result result = link->host.apply(link->host.context, command, strength, receipt);
    if (result != THRONG_OK)
        link_say(link, true, "%s", receipt->problem ? receipt->problem : throng_result_message(result));
    return result;
}

throng_result link_apply(struct link *link, const throng_command *command, throng_receipt *receipt) {
    return pass_on(link, command, (struct strength){0}, receipt);
}

throng_result link_spawn(struct link *link, const throng_command *command, struct strength strength,
                         throng_receipt *receipt) {
    return pass_on(link, command, strength, receipt);
}

void link_say(struct link *link, bool warning, const char *format, ...) {
    va_list values;
    va_start(values, format);
    SDL_vsnprintf(link->notice, sizeof link->notice, format, values);
    va_end(values);
    link->warning = warning;
    link->notice_ends = SDL_GetTicks64() + GLANCE_MS + MS_A_LETTER * SDL_strlen(link->notice);
}
