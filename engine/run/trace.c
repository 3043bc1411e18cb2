#include "engine/run/trace.h"

#include "engine/support/numbers.h"
#include "engine/support/output.h"

#include <string.h>

enum column {
    COLUMN_FACING,
    COLUMN_LEVEL,
    COLUMN_COUNT
};

static const char HEADER[] = "tick,unit,x,y,group";
static const char *const COLUMN_NAMES[] = {"facing", "level", NULL};
static const char *const COLUMN_HEADERS[] = {",facing_x,facing_y", ",level"};
static const size_t MOST_NUMBERS_IN_A_ROW = 7;
static const size_t BYTES_AT_A_TIME = 1 << 16;

struct trace {
    struct output output;
    bool with[COLUMN_COUNT];
    struct buffer rows;
    LIST(struct buffer) group_cells;
    LIST(uint32_t) numbers; // these four in the world's order
    LIST(throng_vec2) positions, facings;
    LIST(uint8_t) levels;
    LIST(int) places; // by number: where a unit is in those, or NOT_GIVEN
};

static bool add_column(bool with[COLUMN_COUNT], const char *word) {
    for (int column = 0; column < COLUMN_COUNT; column++)
        if (equal_ignoring_case(word, COLUMN_NAMES[column]))
            return with[column] = true;
    return false;
}

static bool read_columns(const char *list, bool with[COLUMN_COUNT], struct input_error *error) {
    char *copy = copy_text(list), *rest = copy;
    const char *word = next_word(&rest, ", ");
    while (word && add_column(with, word))
        word = next_word(&rest, ", ");
    bool known = !word;
    if (!known) {
        input_fail(error, NULL, 0, "--trace-with: there is no column \"%s\"", word);
        explain_choices(error, word, COLUMN_NAMES);
    }
    free(copy);
    return known;
}

struct trace *trace_open(const char *path, const char *columns, struct input_error *error) {
    struct trace opened = {0};
    if ((columns && !read_columns(columns, opened.with, error)) ||
        !output_open(&opened.output, path, OUTPUT_GROWING, error))
        return NULL;
    struct trace *trace = allocate(1, sizeof *trace);
    *trace = opened;
    output_write(&trace->output, HEADER, strlen(HEADER));
    for (int column = 0; column < COLUMN_COUNT; column++)
        if (trace->with[column])
            output_write(&trace->output, COLUMN_HEADERS[column], strlen(COLUMN_HEADERS[column]));
    output_write(&trace->output, "\n", 1);
    return trace;
}

// A spreadsheet would take some names for formulas, but for an apostrophe before them.
static struct buffer group_cell(const char *group) {
    struct buffer cell = {0};
    bool quoted = strpbrk(group, ",;\"\r\n\t ") != NULL;
    char first = group[strspn(group, " ")];
    put_bytes(&cell, "\"", quoted);
    put_bytes(&cell, "'", first != '\0' && strchr("=+-@\t\r\n", first));
    for (const char *at = group; *at; at++) {
        put_bytes(&cell, "\"", *at == '"');
        put_bytes(&cell, at, 1);
    }
    put_bytes(&cell, "\"", quoted);
    return cell;
}

static void read_units(struct trace *trace, const throng_world *world, int spawned) {
    int capacity = throng_get_world_info(world).unit_count;
    list_reserve(&trace->numbers, capacity);
    list_reserve(&trace->positions, capacity);
    if (trace->with[COLUMN_FACING])
        list_reserve(&trace->facings, capacity);
    if (trace->with[COLUMN_LEVEL])
        list_reserve(&trace->levels, capacity);
    int count = throng_read_units(world, &(throng_unit_arrays){.capacity = capacity,
                                                               .numbers = trace->numbers.items,
                                                               .positions = trace->positions.items,
                                                               .facings = trace->facings.items,
                                                               .levels = trace->levels.items});
    list_reserve(&trace->places, spawned);
    for (int number = 0; number < spawned; number++)
        trace->places.items[number] = NOT_GIVEN;
    for (int i = 0; i < count; i++)
        if (trace->numbers.items[i] < (uint32_t)spawned)
            trace->places.items[trace->numbers.items[i]] = i;
}

static char *add_vector(char *at, throng_vec2 vector) {
    *at++ = ',';
    at = format_float(at, vector.x);
    *at++ = ',';
    return format_float(at, vector.y);
}

static void add_row(struct trace *trace, int64_t tick, int number, struct buffer group) {
    struct buffer *rows = &trace->rows;
    int place = trace->places.items[number];
    char *at = (char *)buffer_extend(rows, MOST_NUMBERS_IN_A_ROW * (MAX_NUMBER_TEXT + 1) + group.size + 1);
    at = format_unsigned(at, (uint64_t)tick);
    *at++ = ',';
    at = format_unsigned(at, (uint64_t)number);
    at = add_vector(at, trace->positions.items[place]);
    *at++ = ',';
    memcpy(at, group.data, group.size);
    at += group.size;
    if (trace->with[COLUMN_FACING])
        at = add_vector(at, trace->facings.items[place]);
    if (trace->with[COLUMN_LEVEL]) {
        *at++ = ',';
        at = format_unsigned(at, trace->levels.items[place]);
    }
    *at++ = '\n';
    rows->size = (size_t)(at - (char *)rows->data);
}

static void write_rows(struct trace *trace) {
    output_write(&trace->output, trace->rows.data, trace->rows.size);
    trace->rows.size = 0;
}

bool trace_write(struct trace *trace, const struct game *game, struct input_error *error) {
    const struct roster *roster = game_roster(game);
    int64_t tick = game_info(game).tick;
    for (int group = trace->group_cells.count; group < roster->groups.count; group++)
        list_push(&trace->group_cells, group_cell(roster->groups.items[group].name));
    read_units(trace, game_world(game), roster->units.count);
    for (int number = 0; number < roster->units.count; number++) {
        if (trace->places.items[number] != NOT_GIVEN)
            add_row(trace, tick, number, trace->group_cells.items[roster->units.items[number].group]);
        if (trace->rows.size >= BYTES_AT_A_TIME)
            write_rows(trace);
    }
    write_rows(trace);
    return output_flush(&trace->output, error);
}

bool trace_close(struct trace *trace, struct input_error *error) {
    if (!trace)
        return true;
    bool closed = output_close(&trace->output, error);
    for (int i = 0; i < trace->group_cells.count; i++)
        free(trace->group_cells.items[i].data);
    free(trace->group_cells.items);
    free(trace->numbers.items);
    free(trace->positions.items);
    free(trace->facings.items);
    free(trace->levels.items);
    free(trace->places.items);
    free(trace->rows.data);
    free(trace);
    return closed;
}
