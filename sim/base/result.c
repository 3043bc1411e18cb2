#include <throng/base.h>

const char *throng_result_message(throng_result result) {
    switch (result) {
    case THRONG_OK:
        return "done";
    case THRONG_INVALID_ARGUMENT:
        return "a value is null, not finite or out of range; its header gives the range";
    case THRONG_STALE_ID:
        return "the unit, building, link, deck or restore point no longer exists; forget its id";
    case THRONG_OUT_OF_MEMORY:
        return "the allocator refused; free some memory and try again";
    case THRONG_OVER_LIMIT:
        return "a stated limit would be passed; ask for less";
    case THRONG_NO_ROOM:
        return "the ground there is too small, taken or not theirs to stand on; give another place or fewer "
               "units";
    case THRONG_WOULD_CUT_OFF:
        return "the building would close a route that must stay open; put it elsewhere";
    case THRONG_BUFFER_TOO_SMALL:
        return "the buffer is too small; call again with the size that was reported";
    case THRONG_CORRUPT_DATA:
        return "the bytes are cut short or damaged; get another copy";
    case THRONG_NEWER_FORMAT:
        return "a later release of Throng wrote this; upgrade to read it";
    case THRONG_UNSUPPORTED:
        return "this CPU or build cannot do that; use the default";
    case THRONG_UNIT_IN_WAY:
        return "a unit stands where the building would; wait, or put it elsewhere";
    case THRONG_BUILDING_IN_WAY:
        return "another building stands there; put it elsewhere";
    }
    return "not a result of this release";
}

const char *throng_version(void) {
    return THRONG_VERSION;
}
