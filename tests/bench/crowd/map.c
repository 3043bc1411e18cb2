// Prints the walls of any map in the Moving AI format, from which the scenes pick their places.
#include "given_map.h"

#include <stdio.h>

int main(int argc, char **argv) {
    struct memory memory = {0};
    struct terrain *terrain = given_map(&memory, argc, argv);
    printf("type octile\nheight %d\nwidth %d\nmap\n", terrain->height, terrain->width);
    for (int cell = 0; cell < terrain->width * terrain->height; cell++) {
        putchar(terrain->cost[cell] == THRONG_BLOCKED ? '@' : '.');
        if (cell % terrain->width == terrain->width - 1)
            putchar('\n');
    }
    terrain_destroy(terrain);
    return 0;
}
