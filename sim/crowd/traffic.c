#include "crowd/traffic.h"

#include "crowd/strips.h"
#include "crowd/tuning.h"

#include <string.h>

enum {
    EMPTY_DISTRICT = -1,
    MIXED_DISTRICT = -2
};

static int plane_count(bool flyers, int upper_levels) {
    return upper_levels > 0 ? 2 + upper_levels : 1 + flyers;
}

static void forget_districts(struct traffic *traffic) {
    for (int i = 0, count = 2 * traffic->districts_wide * traffic->districts_high; i < count; i++)
        traffic->districts[i] = MIXED_DISTRICT;
}

static bool reserve_planes(struct traffic *traffic, const struct crowd *crowd, int planes) {
    struct traffic grown = {.width = (crowd->terrain->width + STRIP_HEIGHT - 1) / STRIP_HEIGHT,
                            .height = crowd->strips_high,
                            .upper_levels = traffic->upper_levels};
    grown.row_count = planes * grown.height;
    if (grown.row_count <= traffic->row_count)
        return true;
    grown.cells =
        memory_allocate(crowd->memory, (size_t)grown.row_count * (size_t)grown.width, sizeof *grown.cells);
    grown.rows = memory_allocate(crowd->memory, (size_t)grown.row_count, sizeof *grown.rows);
    grown.districts_wide = (grown.width + DISTRICT_SIDE - 1) / DISTRICT_SIDE;
    grown.districts_high = (grown.height + DISTRICT_SIDE - 1) / DISTRICT_SIDE;
    grown.districts =
        memory_allocate(crowd->memory, (size_t)grown.districts_wide * (size_t)grown.districts_high,
                        2 * sizeof *grown.districts);
    size_t stretches = (size_t)grown.districts_wide;
    grown.occupied =
        memory_allocate(crowd->memory, (size_t)grown.row_count * stretches, sizeof *grown.occupied);
    if (!grown.cells || !grown.rows || !grown.occupied || !grown.districts) {
        traffic_destroy(&grown, crowd->memory);
        return false;
    }
    forget_districts(&grown);
    if (traffic->row_count > 0) {
        memcpy(grown.cells, traffic->cells,
               (size_t)traffic->row_count * (size_t)grown.width * sizeof *grown.cells);
        memcpy(grown.rows, traffic->rows, (size_t)traffic->row_count * sizeof *grown.rows);
        memcpy(grown.occupied, traffic->occupied,
               (size_t)traffic->row_count * stretches * sizeof *grown.occupied);
    }
    traffic_destroy(traffic, crowd->memory);
    *traffic = grown;
    return true;
}

bool traffic_reserve(struct traffic *traffic, const struct crowd *crowd, bool flyers) {
    return reserve_planes(traffic, crowd, plane_count(flyers, 0));
}

bool traffic_reserve_levels(struct traffic *traffic, const struct crowd *crowd) {
    int upper_levels = max_int(traffic->upper_levels, crowd->terrain->features->level_count - 1);
    if (!reserve_planes(traffic, crowd, plane_count(false, upper_levels)))
        return false;
    traffic->upper_levels = upper_levels;
    return true;
}

void traffic_destroy(struct traffic *traffic, struct memory *memory) {
    memory_free(memory, traffic->cells);
    memory_free(memory, traffic->rows);
    memory_free(memory, traffic->occupied);
    memory_free(memory, traffic->districts);
}

// A stretch is as wide as a district.
_Static_assert(THRONG_MAX_MAP_SIDE <= 64 * DISTRICT_SIDE * STRIP_HEIGHT, "a row's stretches must fit a word");
_Static_assert(DISTRICT_SIDE == 32, "a stretch must be a word of `occupied`");

static uint32_t *occupied_at(const struct traffic *traffic, int column, int row) {
    return &traffic->occupied[row * traffic->districts_wide + column / DISTRICT_SIDE];
}

struct traffic_stretch traffic_first_stretch(const struct traffic *traffic, uint64_t bits) {
    int first = lowest_bit(bits) * DISTRICT_SIDE;
    return (struct traffic_stretch){first, min_int(first + DISTRICT_SIDE, traffic->width)};
}

static void clear_row(struct traffic *traffic, int index) {
    for (uint64_t *bits = &traffic->rows[index]; *bits != 0; *bits &= *bits - 1) {
        struct traffic_stretch stretch = traffic_first_stretch(traffic, *bits);
        memset(traffic->cells + index * traffic->width + stretch.first, 0,
               (size_t)(stretch.end - stretch.first) * sizeof *traffic->cells);
        *occupied_at(traffic, stretch.first, index) = 0;
    }
}

static int16_t add_saturating(int16_t sum, float term) {
    return (int16_t)clamp_float((float)sum + term, -INT16_MAX, INT16_MAX);
}

static void count_strip(struct traffic *traffic, const struct crowd *crowd, int index, int strip,
                        int32_t *districts) {
    const struct bodies *bodies = &crowd->bodies;
    struct traffic_cell *cells = traffic->cells + index * traffic->width;
    int level = max_int(index / traffic->height - FLYERS_PLANE, 0);
    const float cover_of_disc = PI * TRAFFIC_COVER_STEPS / (float)(STRIP_HEIGHT * STRIP_HEIGHT);
    for (int row = crowd->strips[strip].row; row < crowd->strips[strip + 1].row; row++) {
        if (body_is(crowd, row, BODY_GONE) || !(body_presence(crowd, row) >> level & 1))
            continue;
        int x = (int)(bodies->x[row] * (1.0f / (float)STRIP_HEIGHT));
        float cover = max_float(square(bodies->radius[row]) * cover_of_disc, 1.0f);
        float flow = cover * bodies->pace[row] * (float)crowd->tick_rate;
        cells[x].cover = add_saturating(cells[x].cover, cover);
        cells[x].flow_x = add_saturating(cells[x].flow_x, flow * bodies->heading_x[row]);
        cells[x].flow_y = add_saturating(cells[x].flow_y, flow * bodies->heading_y[row]);
        cells[x].priority = (uint16_t)bodies->priority[row];
        int32_t *district = &districts[x / DISTRICT_SIDE];
        *district = *district == EMPTY_DISTRICT || *district == cells[x].priority ? cells[x].priority
                                                                                  : MIXED_DISTRICT;
        *occupied_at(traffic, x, index) |= 1u << x % DISTRICT_SIDE;
        traffic->rows[index] |= (uint64_t)1 << x / DISTRICT_SIDE;
    }
}

struct survey {
    struct traffic *traffic;
    const struct crowd *crowd;
};

static void survey_row(struct traffic *traffic, const struct crowd *crowd, int index, int32_t *districts) {
    clear_row(traffic, index);
    int first_layer = index / traffic->height == FLYERS_PLANE ? SIZE_TIERS : 0;
    for (int layer = first_layer; layer < first_layer + SIZE_TIERS; layer++)
        if (crowd->extent[layer] > 0.0f)
            count_strip(traffic, crowd, index, layer * crowd->strips_high + index % traffic->height,
                        districts);
}

// A task surveys one row of districts, which walkers and flyers share.
static void survey_districts(void *context, int task) {
    struct traffic *traffic = ((struct survey *)context)->traffic;
    int32_t *districts = traffic->districts + task * traffic->districts_wide;
    for (int i = 0; i < traffic->districts_wide; i++)
        districts[i] = EMPTY_DISTRICT;
    for (int y = task * DISTRICT_SIDE; y < min_int((task + 1) * DISTRICT_SIDE, traffic->height); y++)
        for (int index = y; index < traffic->row_count; index += traffic->height)
            survey_row(traffic, ((struct survey *)context)->crowd, index, districts);
}

// The same as a district's entry, for it and the eight round it.
static int32_t *surroundings(const struct traffic *traffic, int x, int y) {
    return &traffic->districts[(traffic->districts_high + y) * traffic->districts_wide + x];
}

static void spread_district(struct traffic *traffic, int x, int y) {
    int32_t own = traffic->districts[y * traffic->districts_wide + x];
    for (int row = max_int(y - 1, 0); row <= min_int(y + 1, traffic->districts_high - 1); row++)
        for (int column = max_int(x - 1, 0); column <= min_int(x + 1, traffic->districts_wide - 1);
             column++) {
            int32_t *near = surroundings(traffic, column, row);
            *near = *near == EMPTY_DISTRICT || *near == own ? own : MIXED_DISTRICT;
        }
}

void traffic_survey(struct traffic *traffic, const struct crowd *crowd) {
    crowd_parallel_for(crowd, traffic->districts_high, survey_districts, &(struct survey){traffic, crowd});
    int count = traffic->districts_wide * traffic->districts_high;
    for (int i = 0; i < count; i++)
        traffic->districts[count + i] = EMPTY_DISTRICT;
    for (int i = 0; i < count; i++)
        if (traffic->districts[i] != EMPTY_DISTRICT)
            spread_district(traffic, i % traffic->districts_wide, i / traffic->districts_wide);
}

bool traffic_has_strangers(const struct traffic *traffic, const struct lookout *lookout) {
    int32_t near = *surroundings(traffic, (int)lookout->position.x / (STRIP_HEIGHT * DISTRICT_SIDE),
                                 (int)lookout->position.y / (STRIP_HEIGHT * DISTRICT_SIDE));
    return near != EMPTY_DISTRICT && near != (uint16_t)lookout->priority;
}

bool traffic_is_passing(const struct traffic *traffic, const struct lookout *lookout) {
    const struct traffic_cell *cells = traffic_seen_by(traffic, lookout);
    int x = (int)lookout->position.x / STRIP_HEIGHT, y = (int)lookout->position.y / STRIP_HEIGHT;
    int span = 1 + (int)lookout->radius / STRIP_HEIGHT;
    for (int row = max_int(y - span, 0); row <= min_int(y + span, traffic->height - 1); row++)
        for (int column = max_int(x - span, 0); column <= min_int(x + span, traffic->width - 1); column++) {
            struct traffic_cell cell = cells[row * traffic->width + column];
            if (cell.priority != (uint16_t)lookout->priority && (cell.flow_x != 0 || cell.flow_y != 0))
                return true;
        }
    return false;
}

bool traffic_is_oncoming(const struct traffic *traffic, const struct lookout *lookout) {
    const struct traffic_cell *cells = traffic_seen_by(traffic, lookout);
    int x = (int)lookout->position.x / STRIP_HEIGHT, y = (int)lookout->position.y / STRIP_HEIGHT;
    int span = 1 + (int)lookout->radius / STRIP_HEIGHT;
    for (int row = max_int(y - span, 0); row <= min_int(y + span, traffic->height - 1); row++)
        for (int column = max_int(x - span, 0); column <= min_int(x + span, traffic->width - 1); column++) {
            struct traffic_cell cell = cells[row * traffic->width + column];
            throng_vec2 flow = vec(cell.flow_x, cell.flow_y);
            if (cell.priority != (uint16_t)lookout->priority &&
                -vec_dot(flow, lookout->heading) > AHEAD_COSINE * vec_length(flow))
                return true;
        }
    return false;
}

static void clear(struct traffic *traffic) {
    for (int index = 0; index < traffic->row_count; index++)
        clear_row(traffic, index);
    forget_districts(traffic);
}

static void archive_row(struct traffic *traffic, int index, struct archive *archive) {
    archive_require(archive, traffic->rows[index] >> (traffic->districts_wide - 1) <= 1);
    for (uint64_t bits = traffic->rows[index]; bits != 0 && archive_ok(archive); bits &= bits - 1) {
        struct traffic_stretch stretch = traffic_first_stretch(traffic, bits);
        archive_words(archive, traffic->cells + index * traffic->width + stretch.first,
                      2 * (size_t)(stretch.end - stretch.first));
        for (int x = stretch.first; archive->reading && x < stretch.end; x++)
            *occupied_at(traffic, x, index) |=
                (uint32_t)(traffic->cells[index * traffic->width + x].cover != 0) << x % DISTRICT_SIDE;
    }
}

void traffic_archive(struct traffic *traffic, const struct crowd *crowd, struct archive *archive) {
    bool flyers = false;
    for (int layer = SIZE_TIERS; layer < LAYER_COUNT; layer++)
        flyers |= crowd->extent[layer] > 0.0f;
    archive_int(archive, &traffic->upper_levels, 0, THRONG_MAX_LEVELS - 1);
    int planes = plane_count(flyers, traffic->upper_levels);
    if (archive->reading &&
        !archive_allocated(archive, archive_ok(archive) && reserve_planes(traffic, crowd, planes)))
        return;
    if (archive->reading)
        clear(traffic);
    int count = planes * traffic->height;
    archive_bytes(archive, traffic->rows, (size_t)count * sizeof *traffic->rows);
    for (int index = 0; index < count; index++)
        if (traffic->rows[index] != 0)
            archive_row(traffic, index, archive);
}
