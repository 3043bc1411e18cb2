// Reads lists of queries. A row's separator is whichever one makes it a query; where that is not a comma,
// a comma in a number is a decimal mark. A row with other columns too needs a header that names the four.
#include "engine/queries/query_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    COORDINATES = 4,
    MAX_COLUMNS = 256,
    LONGEST_ROW = 8191, // bytes
};

// The numbers that end a row of a .scen file, after its bucket and its map's name.
enum {
    SCEN_WIDTH,
    SCEN_HEIGHT,
    SCEN_COORDINATES,
    SCEN_LENGTH = SCEN_COORDINATES + COORDINATES,
    SCEN_NUMBERS
};

static const char ANY_SEPARATOR[] = " \t,;|()[]";
static const char *const SEPARATORS[] = {";", "\t", "|", " \t", ",", ANY_SEPARATOR};
static const int SEPARATOR_COUNT = LENGTH_OF(SEPARATORS);

// In lower case, without spaces or punctuation.
static const char *const COLUMN_NAMES[COORDINATES][6] = {
    {"sx", "startx", "fromx", "sourcex", "xstart", "originx"},
    {"sy", "starty", "fromy", "sourcey", "ystart", "originy"},
    {"gx", "goalx", "tox", "targetx", "xgoal", "endx"},
    {"gy", "goaly", "toy", "targety", "ygoal", "endy"},
};

struct row {
    char text[LONGEST_ROW + 1];
    char *cells[MAX_COLUMNS];
    int count;
};

struct reader {
    const char *name;
    struct input_error *error;
    struct line_reader lines;
    struct query_list *list;
    const char *separators; // of the header that named the columns, or null
    int columns[COORDINATES], column_count;
};

#define complain(reader, ...) input_fail((reader)->error, (reader)->name, (reader)->lines.number, __VA_ARGS__)

void query_list_free(struct query_list *list) {
    free(list->items);
    *list = (struct query_list){0};
}

// Copies one cell without its quotes and the spaces round it. Gives what follows it.
static const char *copy_cell(const char *at, const char *separators, char *cell) {
    char *end = cell;
    for (bool quoted = false; *at && (quoted || !strchr(separators, *at)); at++) {
        quoted ^= *at == '"';
        if (*at != '"' && (end > cell || *at != ' '))
            *end++ = *at;
    }
    while (end > cell && end[-1] == ' ')
        end--;
    *end = '\0';
    return at;
}

// Empty cells are dropped unless `keep_empty`, and always between spaces.
static void split(struct row *row, const char *line, const char *separators, bool keep_empty) {
    char *cell = row->text;
    for (row->count = 0; *line && row->count < MAX_COLUMNS; line += *line != '\0') {
        line = copy_cell(line, separators, cell);
        if (*cell || (keep_empty && !strchr(separators, ' '))) {
            row->cells[row->count++] = cell;
            cell += strlen(cell) + 1;
        }
    }
}

static bool parse_cell(char *cell, double *number) {
    char *comma = strchr(cell, ',');
    if (comma)
        *comma = '.';
    bool parsed = parse_number(cell, number);
    if (comma)
        *comma = ',';
    return parsed;
}

// Such as 1,250. No map is wide enough for more digits before the comma.
static bool may_be_thousands(const char *cell) {
    return strlen(cell) == 5 && cell[1] == ',' && cell[0] != '0';
}

static int coordinate_called(char *cell) {
    char *end = cell;
    for (const char *at = cell; *at && *at != '(' && *at != '['; at++) // a unit may follow in brackets
        if (!strchr(" _-.#", *at))
            *end++ = *at;
    *end = '\0';
    for (int coordinate = 0; coordinate < COORDINATES; coordinate++)
        for (int i = 0; i < LENGTH_OF(*COLUMN_NAMES); i++)
            if (equal_ignoring_case(cell, COLUMN_NAMES[coordinate][i]))
                return coordinate;
    return -1;
}

static bool take_header(struct reader *reader, const char *line, const char *separators) {
    struct row row;
    split(&row, line, separators, true);
    int columns[COORDINATES] = {0}, found = 0;
    for (int i = row.count - 1; i >= 0; i--) {
        int coordinate = coordinate_called(row.cells[i]);
        if (coordinate >= 0) {
            columns[coordinate] = i;
            found |= 1 << coordinate;
        }
    }
    if (found != (1 << COORDINATES) - 1)
        return false;
    memcpy(reader->columns, columns, sizeof columns);
    reader->separators = separators;
    reader->column_count = row.count;
    return true;
}

static bool parse_row(const struct reader *reader, const char *line, const char *separators,
                      double *numbers) {
    struct row row;
    bool by_header = separators == reader->separators;
    split(&row, line, separators, by_header);
    while (row.count > 0 && !row.cells[row.count - 1][0])
        row.count--;
    if (by_header ? row.count > reader->column_count : row.count != COORDINATES)
        return false;
    bool has_point = false, has_comma = false;
    for (int i = 0; i < COORDINATES; i++) {
        char *cell = reader->columns[i] < row.count ? row.cells[reader->columns[i]] : NULL;
        if (!cell || !parse_cell(cell, &numbers[i]) || (*separators != ';' && may_be_thousands(cell)))
            return false;
        has_point |= strchr(cell, '.') != NULL;
        has_comma |= strchr(cell, ',') != NULL;
    }
    return !(has_point && has_comma);
}

static bool add_query(const struct reader *reader, const double *numbers, double shift,
                      double listed_length) {
    float at[COORDINATES];
    for (int i = 0; i < COORDINATES; i++) {
        if (fabs(numbers[i] + shift) > THRONG_MAX_COORDINATE)
            return complain(reader, "%g is further out than the limit of %.0f", numbers[i],
                            THRONG_MAX_COORDINATE);
        at[i] = (float)(numbers[i] + shift);
    }
    if (reader->list->count == MAX_QUERIES)
        return complain(reader, "there are more queries than the limit of %d", MAX_QUERIES);
    list_push(reader->list, (struct query){{at[0], at[1]}, {at[2], at[3]}, listed_length});
    return true;
}

// Of the rows that are no query, blank ones pass, and so do words above the first query.
static bool judge_other_row(const struct reader *reader, const char *line) {
    struct row row;
    split(&row, line, ANY_SEPARATOR, false);
    int numbers = 0;
    double number;
    for (int i = 0; i < row.count; i++)
        numbers += parse_cell(row.cells[i], &number);
    bool is_title = reader->list->count == 0 && !reader->separators && 2 * numbers < row.count;
    if (row.count == 0 || is_title)
        return true;
    complain(reader, "expected four numbers, sx sy gx gy, not \"%.80s\"", line);
    if (strchr(line, ',') && strpbrk(line, "\"; \t"))
        input_explain(reader->error, "; write one decimal mark throughout, and no thousands separators");
    if (row.count > COORDINATES && !reader->separators)
        input_explain(reader->error, "; with other columns too, name those four in a header row");
    return false;
}

// A spreadsheet's errors, such as #N/A and #REF!, start as a comment does.
static bool is_comment(const char *line) {
    size_t length = strcspn(line, ANY_SEPARATOR);
    return *line == '#' && strncmp(line, "#N/A", 4) != 0 && !strchr("!?", line[length - 1]);
}

static bool read_row(struct reader *reader, const char *line) {
    double numbers[COORDINATES];
    for (int i = 0; i < SEPARATOR_COUNT; i++) {
        bool may_part = SEPARATORS[i] == reader->separators || reader->column_count == COORDINATES;
        if (may_part && parse_row(reader, line, SEPARATORS[i], numbers))
            return add_query(reader, numbers, 0.0, 0.0);
    }
    for (int i = 0; i < SEPARATOR_COUNT; i++)
        if (take_header(reader, line, SEPARATORS[i]))
            return true;
    return is_comment(line) || judge_other_row(reader, line);
}

// The map's name may hold spaces, so the numbers are counted from the end. They name cells, not points.
static bool read_scen_row(struct reader *reader, const char *line) {
    struct query_list *list = reader->list;
    struct row row;
    split(&row, line, " \t", false);
    double numbers[SCEN_NUMBERS];
    bool parsed = row.count >= 2 + SCEN_NUMBERS;
    for (int i = 0; parsed && i < SCEN_NUMBERS; i++)
        parsed = parse_cell(row.cells[row.count - SCEN_NUMBERS + i], &numbers[i]) && numbers[i] >= 0;
    if (!parsed || fmin(numbers[SCEN_WIDTH], numbers[SCEN_HEIGHT]) < 1 ||
        fmax(numbers[SCEN_WIDTH], numbers[SCEN_HEIGHT]) > THRONG_MAX_MAP_SIDE)
        return is_comment(line) ||
               complain(reader,
                        "expected a bucket, a map, its width and height, sx, sy, gx, gy and a length");
    if (list->count > 0 &&
        (numbers[SCEN_WIDTH] != list->map_width || numbers[SCEN_HEIGHT] != list->map_height))
        return complain(reader, "this query is for a map of another size than those before it");
    list->map_width = (int)numbers[SCEN_WIDTH];
    list->map_height = (int)numbers[SCEN_HEIGHT];
    return add_query(reader, &numbers[SCEN_COORDINATES], 0.5, numbers[SCEN_LENGTH]);
}

static bool is_scen_header(const char *line) {
    struct row row;
    split(&row, line, " \t", false);
    return row.count == 2 && equal_ignoring_case(row.cells[0], "version");
}

static bool read_rows(struct reader *reader) {
    bool is_scen = has_extension(reader->name, ".scen");
    for (const char *line; (line = next_line(&reader->lines));) {
        if (strlen(line) > LONGEST_ROW)
            return complain(reader, "the line is longer than the limit of %d bytes", LONGEST_ROW);
        if (reader->list->count == 0 && is_scen_header(line))
            is_scen = true;
        else if (!(is_scen ? read_scen_row : read_row)(reader, line))
            return false;
    }
    return reader->list->count > 0 ||
           input_fail(reader->error, reader->name, 0, "there are no queries; expected lines of sx sy gx gy");
}

bool query_list_parse(struct query_list *list, const char *name, const void *data, size_t size,
                      struct input_error *error) {
    *list = (struct query_list){0};
    char *text = text_decode(name, data, size, error);
    struct reader reader = {
        name, error, {.rest = text}, list, .columns = {0, 1, 2, 3}, .column_count = COORDINATES};
    bool read = text && read_rows(&reader);
    free(text);
    if (!read)
        query_list_free(list);
    return read;
}

bool query_list_load(struct query_list *list, const char *path, struct input_error *error) {
    *list = (struct query_list){0};
    struct bytes bytes;
    bool loaded = read_file(path, MAX_INPUT_BYTES, &bytes, error) &&
                  query_list_parse(list, path, bytes.data, bytes.size, error);
    free(bytes.data);
    return loaded;
}
