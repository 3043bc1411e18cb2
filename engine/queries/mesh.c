// `throng mesh`: prints the walkable triangles as OBJ. Vertices and faces are sorted, so the same ground
// gives the same text however it came about.
#include "engine/cli/shared_options.h"
#include "engine/cli/subcommands.h"
#include "engine/queries/walker_options.h"
#include "engine/support/list.h"
#include "inspect/mesh_view.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    VERTICES_ACROSS = THRONG_MAX_MAP_SIDE + 1 // a vertex is coded as y * VERTICES_ACROSS + x
};

struct face {
    int corners[3];
};

struct faces {
    struct face *items;
    int count, capacity;
};

static void add_face(void *faces, const struct triangle_view *triangle) {
    struct face face;
    for (int i = 0; i < 3; i++)
        face.corners[i] = (int)triangle->corners[i].y * VERTICES_ACROSS + (int)triangle->corners[i].x;
    list_push((struct faces *)faces, face);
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
    size_t corners = 3 * (size_t)faces->count, count = 0;
    for (size_t i = 0; i < corners; i++)
        vertices[i] = faces->items[i / 3].corners[i % 3];
    qsort(vertices, corners, sizeof *vertices, compare_vertices);
    for (size_t i = 0; i < corners; i++)
        if (count == 0 || vertices[i] != vertices[count - 1])
            vertices[count++] = vertices[i];
    return count;
}

static void print_obj(const struct faces *faces) {
    int *vertices = allocate((size_t)faces->count, sizeof *faces->items);
    size_t vertex_count = list_vertices(faces, vertices);
    for (size_t i = 0; i < vertex_count; i++)
        printf("v %d %d 0\n", vertices[i] % VERTICES_ACROSS, vertices[i] / VERTICES_ACROSS);
    qsort(faces->items, (size_t)faces->count, sizeof *faces->items, compare_faces);
    for (int i = 0; i < faces->count; i++) {
        putchar('f');
        for (int k = 0; k < 3; k++) {
            const int *vertex = bsearch(&faces->items[i].corners[k], vertices, vertex_count, sizeof *vertices,
                                        compare_vertices);
            printf(" %td", vertex - vertices + 1);
        }
        putchar('\n');
    }
    free(vertices);
}

static bool print_mesh(const throng_world *world, throng_walker walker) {
    struct faces faces = {0};
    bool collected = inspect_mesh(world, walker, add_face, &faces);
    if (collected && faces.count > 0)
        print_obj(&faces);
    free(faces.items);
    return collected;
}

enum exit_status subcommand_mesh(struct command_line *line) {
    struct game_choices choices = {0};
    struct walker_choices walker_choices = {0};
    options_for_walker(line, &walker_choices);
    option_level(line, "--on-level", &walker_choices.from_level,
                 "the level of the decks to show (default 0, the map)");
    options_for_maps(line, &choices);
    options_read(line, 1, 1);

    struct input_error error = {0};
    struct game *game = open_game_at_end(line->operands[0], &choices, &error);
    throng_walker walker;
    bool printed =
        game && find_walker(&walker_choices, game, &walker, &error) &&
        (print_mesh(game_world(game), walker) || input_fail(&error, line->operands[0], 0, "out of memory"));
    game_close(game);
    return printed ? EXIT_DONE : report_error(&error);
}
