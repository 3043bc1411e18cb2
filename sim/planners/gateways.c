// Reduces a corridor to its gateways: from any point of one, a straight walk to any point of the next
// passes through all the gates that were left out.
#include "planners/search.h"

// Whether the walk between two points goes forwards through a gate. Touching counts.
static bool passes(throng_vec2 from, throng_vec2 to, struct gate gate) {
    throng_vec2 walk = vec_sub(to, from), across = vec_sub(gate.right, gate.left);
    return vec_cross(walk, vec_sub(gate.left, from)) <= 0.0f &&
           vec_cross(walk, vec_sub(gate.right, from)) >= 0.0f &&
           vec_cross(across, vec_sub(from, gate.left)) >= 0.0f &&
           vec_cross(across, vec_sub(to, gate.left)) <= 0.0f;
}

static bool is_implied(struct gate before, struct gate gate, struct gate after) {
    return passes(before.left, after.left, gate) && passes(before.left, after.right, gate) &&
           passes(before.right, after.left, gate) && passes(before.right, after.right, gate);
}

bool reduce_to_gateways(const struct request *request) {
    struct path_search *search = request->search;
    const struct gate_list *gates = &search->gates;
    struct gate kept = {request->from, request->from}, end = {request->to, request->to};
    search->gateways.count = 0;
    for (int i = 0; i < gates->count; i++) {
        if (is_implied(kept, gates->items[i], i + 1 < gates->count ? gates->items[i + 1] : end))
            continue;
        kept = gates->items[i];
        if (!array_push(search->memory, &search->gateways, kept))
            return false;
    }
    return true;
}
