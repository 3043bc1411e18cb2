#include "engine/run/trace.h"

#include "engine/support/numbers.h"
#include "engine/support/output.h"

#include <string.h>

static const char HEADER[] = "tick,unit,x,y,group\n";
static const size_t NUMBERS_IN_A_ROW = 4;
static const size_t BYTES_AT_A_TIME = 1 << 16;

struct trace {
    struct output output;
    struct buffer rows;
    LIST(struct buffer) endings; // of a row, for each group
    LIST(uint32_t) numbers;      // these two in the world's order
    LIST(throng_vec2) positions;
    LIST(throng_vec2) positions_by_number;
};

struct trace *trace_open(const char *path, struct input_error *error) {
    struct output output;
    if (!output_open(&output, path, OUTPUT_GROWING, error))
        return NULL;
    struct trace *trace = allocate(1, sizeof *trace);
    trace->output = output;
    output_write(&trace->output, HEADER, strlen(HEADER));
    return trace;
}

// A spreadsheet would take some names for formulas, but for an apostrophe before them.
static struct buffer row_ending(const char *group) {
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
    put_u8(&cell, '\n');
    return cell;
}

static void read_positions(struct trace *trace, const throng_world *world, int spawned) {
    int count = throng_get_world_info(world).unit_count;
    list_reserve(&trace->numbers, count);
    list_reserve(&trace->positions, count);
    list_reserve(&trace->positions_by_number, spawned);
    throng_read_units(world, &(throng_unit_arrays){.capacity = count,
                                                   .numbers = trace->numbers.items,
                                                   .positions = trace->positions.items});
    for (int i = 0; i < count; i++)
        if (trace->numbers.items[i] < (uint32_t)spawned)
            trace->positions_by_number.items[trace->numbers.items[i]] = trace->positions.items[i];
}

static void add_row(struct buffer *rows, int64_t tick, int number, throng_vec2 position,
                    struct buffer ending) {
    char *at = (char *)buffer_extend(rows, NUMBERS_IN_A_ROW * (MAX_NUMBER_TEXT + 1) + ending.size);
    at = format_unsigned(at, (uint64_t)tick);
    *at++ = ',';
    at = format_unsigned(at, (uint64_t)number);
    *at++ = ',';
    at = format_float(at, position.x);
    *at++ = ',';
    at = format_float(at, position.y);
    *at++ = ',';
    memcpy(at, ending.data, ending.size);
    rows->size = (size_t)(at - (char *)rows->data) + ending.size;
}

static void write_rows(struct trace *trace) {
    output_write(&trace->output, trace->rows.data, trace->rows.size);
    trace->rows.size = 0;
}

bool trace_write(struct trace *trace, const struct game *game, struct input_error *error) {
    const struct roster *roster = game_roster(game);
    int64_t tick = game_info(game).tick;
    for (int group = trace->endings.count; group < roster->groups.count; group++)
        list_push(&trace->endings, row_ending(roster->groups.items[group].name));
    read_positions(trace, game_world(game), roster->units.count);
    for (int number = 0; number < roster->units.count; number++) {
        const struct roster_unit *unit = &roster->units.items[number];
        if (!unit->removed)
            add_row(&trace->rows, tick, number, trace->positions_by_number.items[number],
                    trace->endings.items[unit->group]);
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
    for (int i = 0; i < trace->endings.count; i++)
        free(trace->endings.items[i].data);
    free(trace->endings.items);
    free(trace->numbers.items);
    free(trace->positions.items);
    free(trace->positions_by_number.items);
    free(trace->rows.data);
    free(trace);
    return closed;
}
