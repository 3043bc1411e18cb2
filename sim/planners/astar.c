// Keys are mapped to nodes by a table of small pages, which a search allocates as it reaches them.
#include "planners/astar.h"

#include "base/maths.h"
#include "planners/tuning.h"

enum {
    PAGE_KEYS = 64,
};

void astar_free(struct astar *astar) {
    array_free(astar->memory, &astar->nodes);
    array_free(astar->memory, &astar->open);
    array_free(astar->memory, &astar->directory);
    array_free(astar->memory, &astar->pages);
    array_free(astar->memory, &astar->chain);
}

void astar_shed(struct astar *astar) {
    if (astar->nodes.capacity > MOST_NODES_KEPT || astar->open.capacity > MOST_NODES_KEPT)
        astar_free(astar);
}

static int run_of(int key) {
    return (key - GOAL_KEY) / PAGE_KEYS;
}

// The key's run must have a page.
static int *entry_of(const struct astar *astar, int key) {
    int page = astar->directory.items[run_of(key)] - 1;
    return &astar->pages.items[page * PAGE_KEYS + (key - GOAL_KEY) % PAGE_KEYS];
}

static bool extend_with_zeros(struct memory *memory, struct int_list *list, int count) {
    if (count <= list->count)
        return true;
    if (!array_reserve(memory, list, count))
        return false;
    memset(list->items + list->count, 0, (size_t)(count - list->count) * sizeof *list->items);
    list->count = count;
    return true;
}

void astar_begin(struct astar *astar, int key_count) {
    for (int i = 0; i < astar->nodes.count; i++)
        astar->directory.items[run_of(astar->nodes.items[i].key)] = 0;
    astar->nodes.count = astar->open.count = astar->pages.count = astar->chain.count = astar->expanded = 0;
    astar->goal = NO_NODE;
    astar->out_of_memory = !extend_with_zeros(astar->memory, &astar->directory, run_of(key_count) + 1);
}

int astar_find(const struct astar *astar, int key) {
    if (astar->out_of_memory || astar->directory.items[run_of(key)] == 0)
        return NO_NODE;
    return *entry_of(astar, key) - 1;
}

static int discover(struct astar *astar, int key) {
    if (astar->out_of_memory || !array_reserve(astar->memory, &astar->nodes, astar->nodes.count + 1))
        return NO_NODE;
    int *page = &astar->directory.items[run_of(key)];
    if (*page == 0) {
        if (!extend_with_zeros(astar->memory, &astar->pages, astar->pages.count + PAGE_KEYS))
            return NO_NODE;
        *page = astar->pages.count / PAGE_KEYS;
    }
    *entry_of(astar, key) = ++astar->nodes.count;
    return astar->nodes.count - 1;
}

int astar_offer(struct astar *astar, struct astar_node node, float estimate) {
    int index = astar_find(astar, node.key);
    if (index == NO_NODE)
        index = discover(astar, node.key);
    else if (astar->nodes.items[index].closed || astar->nodes.items[index].cost <= node.cost)
        return NO_NODE;
    if (index != NO_NODE) {
        astar->nodes.items[index] = node;
        if (heap_push(astar->memory, &astar->open, heap_entry(node.cost + estimate, ~(uint32_t)index)))
            return index;
    }
    astar->out_of_memory = true;
    return NO_NODE;
}

void astar_offer_root(struct astar *astar, int key, int via, throng_vec2 at) {
    astar_offer(astar, (struct astar_node){.key = key, .parent = NO_NODE, .via = via, .at = at}, 0.0f);
}

void astar_offer_walk(struct astar *astar, struct astar_node node, throng_vec2 target) {
    const struct astar_node *parent = &astar->nodes.items[node.parent];
    node.cost = parent->cost + vec_distance(parent->at, node.at);
    astar_offer(astar, node, vec_distance(node.at, target));
}

int astar_next(struct astar *astar) {
    while (astar->open.count > 0 && !astar->out_of_memory && astar->goal == NO_NODE) {
        int index = (int)~heap_item(heap_pop(&astar->open));
        struct astar_node *node = &astar->nodes.items[index];
        if (node->closed)
            continue;
        node->closed = true;
        if (node->key != GOAL_KEY) {
            astar->expanded++;
            return index;
        }
        astar->goal = index;
    }
    return NO_NODE;
}

bool astar_trace(struct astar *astar) {
    if (astar->goal == NO_NODE)
        return false;
    const struct astar_node *nodes = astar->nodes.items;
    int length = 0;
    for (int at = nodes[astar->goal].parent; at != NO_NODE; at = nodes[at].parent)
        length++;
    astar->out_of_memory = !array_reserve(astar->memory, &astar->chain, length);
    if (astar->out_of_memory)
        return false;
    astar->chain.count = length;
    for (int at = nodes[astar->goal].parent; at != NO_NODE; at = nodes[at].parent)
        astar->chain.items[--length] = at;
    return true;
}
