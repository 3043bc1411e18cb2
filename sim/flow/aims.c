#include "flow/aims.h"

throng_area area_of_nodes(const struct field *field, int column, int row, const struct node_set *nodes) {
    struct span span = {CHUNK_SIDE - 1, CHUNK_SIDE - 1, 0, 0};
    for (int y = 0; y < CHUNK_SIDE; y++)
        if (nodes->rows[y] != 0)
            span = (struct span){min_int(span.left, lowest_bit(nodes->rows[y])), min_int(span.top, y),
                                 max_int(span.right, highest_bit(nodes->rows[y])), y};
    throng_vec2 first = field_node_position(field, column, row, span.top * CHUNK_SIDE + span.left);
    return (throng_area){first.x, first.y, (float)max_int(span.right - span.left, 0),
                         (float)max_int(span.bottom - span.top, 0)};
}

// The first wanted start from `index` on, or null. The starts are the first visits.
static const struct visit *next_wanted(const struct search *search, int *index) {
    while (*index < search->visits.count && search->visits.items[*index].is_start)
        if (search->visits.items[(*index)++].is_wanted)
            return &search->visits.items[*index - 1];
    return NULL;
}

static throng_area area_of_wanted(const struct search *search, const struct visit *visit) {
    return area_of_nodes(search->field, visit->column, visit->row, &visit->wanted);
}

// Starts only ever stop being wanted, so the look goes on from where the last one ended.
static bool is_aim_wanted(struct search *search) {
    for (const struct visit *visit; (visit = next_wanted(search, &search->first_aimed));) {
        if (gap_between_areas(search->aim, area_of_wanted(search, visit)) == 0.0f) {
            search->first_aimed--;
            return true;
        }
    }
    return false;
}

// Round the first wanted start and those that follow on from it within a gap.
static throng_area find_cluster(const struct search *search, float gap) {
    int first = 0;
    throng_area cluster = area_of_wanted(search, next_wanted(search, &first));
    for (int round = 0; round < CLUSTER_ROUNDS; round++) {
        int index = first;
        for (const struct visit *visit; (visit = next_wanted(search, &index));) {
            throng_area area = area_of_wanted(search, visit);
            cluster = gap_between_areas(cluster, area) <= gap ? area_round_both(cluster, area) : cluster;
        }
    }
    return cluster;
}

static void sort_open(struct search *search) {
    int count = search->open.count;
    search->effort += count / OPEN_PORTALS_PER_EFFORT;
    search->open.count = 0;
    for (int i = 0; i < count; i++) {
        int portal = (int)heap_item(search->open.items[i]);
        const struct visit *visit = &search->visits.items[portal / VISIT_PORTALS];
        float estimate = aims_estimate(search, portal, visit->portals[portal % VISIT_PORTALS].cost);
        if (!(visit->closed >> portal % VISIT_PORTALS & 1))
            heap_rise(&search->open, search->open.count++, heap_entry(estimate, (uint32_t)portal));
    }
}

void aims_review(struct search *search) {
    if (search->wanted_count == 0 || search->aims == MOST_AIMS || (search->aims > 0 && is_aim_wanted(search)))
        return;
    search->aims++;
    search->first_aimed = 0;
    search->aim = find_cluster(search, search->aims < MOST_AIMS ? CLUSTER_GAP : INFINITY);
    sort_open(search);
}
