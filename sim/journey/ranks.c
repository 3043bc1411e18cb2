#include "journey/ranks.h"

#include "base/sort.h"
#include "journey/tuning.h"

// A section is the units of one size class, of those who go in front or of the rest.
enum {
    SECTION_COUNT = 2 * MAX_SIZE_CLASS
};

struct section {
    int count;
    float radius; // the largest
    double ahead; // how far forward they stand, summed
};

struct forming {
    const struct view *view;
    const struct ranking *ranking;
    struct section sections[SECTION_COUNT];
    float spacing;      // diameters
    double area;        // the sum of all squared radii
    float depth, width; // cells, of the ranks so far
};

static int unit_of(const struct forming *forming, uint64_t entry) {
    return forming->ranking->order->members.items[heap_item(entry)];
}

static float radius_of(const struct forming *forming, uint64_t entry) {
    return type_of(forming->view, unit_at(forming->view->units, unit_of(forming, entry)))->radius;
}

static throng_vec2 *point_of(const struct forming *forming, uint64_t entry) {
    return &forming->ranking->points[heap_item(entry)];
}

static int section_of(const struct forming *forming, uint64_t entry) {
    bool in_front = order_puts_in_front(forming->ranking->order, unit_of(forming, entry));
    return (in_front ? 0 : MAX_SIZE_CLASS) + size_class_of(radius_of(forming, entry)) - 1;
}

// An entry that sorts by its turn, and then by a coordinate.
static uint64_t keyed(uint64_t entry, int turn, float coordinate) {
    const float most = 4.0f * THRONG_MAX_MAP_SIDE, steps = 1024.0f;
    uint64_t key = (uint64_t)((clamp_float(coordinate, -most, most) + most) * steps);
    return (uint64_t)turn << 58 | key << 32 | heap_item(entry);
}

static void survey_sections(struct forming *forming) {
    const struct ranking *ranking = forming->ranking;
    for (const uint64_t *entry = ranking->entries; entry < ranking->entries + ranking->count; entry++) {
        struct section *section = &forming->sections[section_of(forming, *entry)];
        section->count++;
        section->radius = max_float(section->radius, radius_of(forming, *entry));
        section->ahead += (double)vec_dot(*point_of(forming, *entry), ranking->facing);
        forming->area += (double)square(radius_of(forming, *entry));
    }
}

// Sizes keep the order in which they stand, since a large unit cannot file through the ranks of small ones.
static bool goes_before(const struct section *sections, int one, int other) {
    if (one / MAX_SIZE_CLASS != other / MAX_SIZE_CLASS)
        return one < other;
    double lead = sections[one].ahead / sections[one].count - sections[other].ahead / sections[other].count;
    return lead > 0.0 || (lead == 0.0 && one < other);
}

static void sort_front_to_back(const struct forming *forming) {
    const struct ranking *ranking = forming->ranking;
    int turns[SECTION_COUNT] = {0};
    for (int i = 0; i < SECTION_COUNT; i++)
        for (int other = 0; other < SECTION_COUNT && forming->sections[i].count > 0; other++)
            turns[i] += forming->sections[other].count > 0 && goes_before(forming->sections, other, i);
    for (uint64_t *entry = ranking->entries; entry < ranking->entries + ranking->count; entry++)
        *entry = keyed(*entry, turns[section_of(forming, *entry)],
                       -vec_dot(*point_of(forming, *entry), ranking->facing));
    sort_u64(ranking->entries, ranking->count);
}

static int divide_up(int count, int parts) {
    return (count + parts - 1) / parts;
}

// Every section is about as wide as the whole would be, if all were of its size.
static int files_of_shape(const struct forming *forming, const struct section *section) {
    throng_formation shape = forming->ranking->order->formation;
    if (shape == THRONG_FORMATION_WEDGE)
        return section->count;
    int whole = max_int((int)min_float((float)forming->area / square(section->radius) + 0.5f, 1e9f), 1);
    int ranks = ceil_to_int(
        sqrtf((float)whole / (shape == THRONG_FORMATION_LINE ? (float)LONGEST_SINGLE_RANK : 1.0f)));
    return divide_up(section->count, divide_up(section->count, divide_up(whole, ranks)));
}

static int next_rank_size(const struct forming *forming, const struct section *section) {
    const struct order *order = forming->ranking->order;
    float pitch = 2.0f * section->radius * forming->spacing;
    float most = (float)(order->files > 0 ? order->files : files_of_shape(forming, section));
    if (order->formation == THRONG_FORMATION_WEDGE)
        most = min_float(most, forming->depth / pitch + 1.5f);
    return (int)max_float(min_float(most, (forming->ranking->room - 2.0f * section->radius) / pitch + 1.0f),
                          1.0f);
}

static void lay_rank(struct forming *forming, uint64_t *entries, int count) {
    throng_vec2 facing = forming->ranking->facing;
    float width = 0.0f, half_depth = 0.0f;
    for (int i = 0; i < count; i++) {
        entries[i] = keyed(entries[i], 0, vec_cross(facing, *point_of(forming, entries[i])));
        width += 2.0f * radius_of(forming, entries[i]) * forming->spacing;
        half_depth = max_float(half_depth, radius_of(forming, entries[i]) * forming->spacing);
    }
    sort_u64(entries, count);
    float edge = -0.5f * width;
    for (int i = 0; i < count; i++) {
        float half_pitch = radius_of(forming, entries[i]) * forming->spacing;
        *point_of(forming, entries[i]) =
            vec_rotate(vec(-forming->depth - half_depth, edge + half_pitch), facing);
        edge += 2.0f * half_pitch;
    }
    forming->depth += 2.0f * half_depth;
    forming->width = max_float(forming->width, width - 2.0f * half_depth * (1.0f - 1.0f / forming->spacing));
}

static void centre_offsets(const struct forming *forming) {
    const struct ranking *ranking = forming->ranking;
    double x = 0.0, y = 0.0;
    for (int i = 0; i < ranking->count; i++) {
        x += (double)point_of(forming, ranking->entries[i])->x;
        y += (double)point_of(forming, ranking->entries[i])->y;
    }
    throng_vec2 centre = vec((float)(x / ranking->count), (float)(y / ranking->count));
    for (int i = 0; i < ranking->count; i++) {
        throng_vec2 *point = point_of(forming, ranking->entries[i]);
        *point = vec_limit(vec_sub(*point, centre), 2.0f * THRONG_MAX_MAP_SIDE);
    }
}

float ranks_form(const struct view *view, const struct ranking *ranking) {
    struct forming forming = {
        view, ranking, .spacing = ranking->order->spacing > 0.0f ? ranking->order->spacing : FILE_SPACING};
    survey_sections(&forming);
    sort_front_to_back(&forming);
    for (int first = 0; first < ranking->count;) {
        const struct section *section = &forming.sections[section_of(&forming, ranking->entries[first])];
        for (int end = first + section->count, size; first < end; first += size) {
            size = min_int(next_rank_size(&forming, section), end - first);
            lay_rank(&forming, ranking->entries + first, size);
        }
    }
    centre_offsets(&forming);
    return forming.width;
}
