// `throng mesh`: prints the walkable triangles as OBJ. Vertices and faces are sorted, so the same ground
// gives the same text however it came about.
#include "engine/cli/shared_options.h"
#include "engine/cli/subcommands.h"
#include "inspect/mesh_view.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    ROW = THRONG_MAX_MAP_SIDE + 1 // a vertex is coded as y * ROW + x
};

struct faces {
    int (*corners)[3]; // null while they are only being counted
    size_t count;
};

static void collect(void *context, const struct triangle_view *triangle) {
    struct faces *faces = context;
    for (int i = 0; faces->corners && i < 3; i++)
        faces->corners[faces->count][i] = (int)triangle->corners[i].y * ROW + (int)triangle->corners[i].x;
    faces->count++;
}

static int compare_vertices(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

// Two corners in order tell a triangle from every other.
static int compare_faces(const void *a, const void *b) {
    int by_first = compare_vertices(a, b);
    return by_first ? by_first : compare_vertices((const int *)a + 1, (const int *)b + 1);
}

static size_t list_vertices(const struct faces *faces, int *vertices) {
    for (size_t i = 0; i < 3 * faces->count; i++)
        vertices[i] = faces->corners[i / 3][i % 3];
    qsort(vertices, 3 * faces->count, sizeof *vertices, compare_vertices);
    size_t count = 0;
    for (size_t i = 0; i < 3 * faces->count; i++)
        if (count == 0 || vertices[i] != vertices[count - 1])
            vertices[count++] = vertices[i];
    return count;
}

static void print_obj(const struct faces *faces, int *vertices) {
    size_t vertex_count = list_vertices(faces, vertices);
    for (size_t i = 0; i < vertex_count; i++)
        printf("v %d %d 0\n", vertices[i] % ROW, vertices[i] / ROW);
    qsort(faces->corners, faces->count, sizeof *faces->corners, compare_faces);
    for (size_t i = 0; i < faces->count; i++) {
        putchar('f');
        for (int k = 0; k < 3; k++) {
            const int *vertex =
                bsearch(&faces->corners[i][k], vertices, vertex_count, sizeof *vertices, compare_vertices);
            printf(" %td", vertex - vertices + 1);
        }
        putchar('\n');
    }
}

static bool print_mesh(const throng_world *world) {
    struct faces counted = {0};
    if (!inspect_mesh(world, collect, &counted))
        return false;
    struct faces faces = {calloc(counted.count + 1, sizeof *faces.corners), 0};
    int *vertices = calloc(counted.count + 1, 3 * sizeof *vertices);
    bool collected = faces.corners && vertices && inspect_mesh(world, collect, &faces);
    if (collected)
        print_obj(&faces, vertices);
    free(vertices);
    free(faces.corners);
    return collected;
}

enum exit_status subcommand_mesh(struct command_line *line) {
    struct game_choices choices = {0};
    options_for_maps(line, &choices);
    options_read(line, 1, 1);

    struct input_error error = {0};
    struct game *game = open_game_at_end(line->operands[0], &choices, &error);
    bool printed =
        game && (print_mesh(game_world(game)) || input_fail(&error, line->operands[0], 0, "out of memory"));
    game_close(game);
    return printed ? EXIT_DONE : report_error(&error);
}
