// The names of all that stands and can be demolished: buildings, links and decks. No two share a name.
#ifndef THRONG_ENGINE_GAME_STRUCTURES_H
#define THRONG_ENGINE_GAME_STRUCTURES_H

#include "engine/support/buffer.h"
#include "engine/support/list.h"

#include <jansson.h>
#include <throng/commands.h>

enum structure_kind {
    STRUCTURE_BUILDING,
    STRUCTURE_LINK,
    STRUCTURE_DECK,
    STRUCTURE_KINDS
};

// The library's id for any of them. A generation of 0 is none.
struct structure_id {
    enum structure_kind kind;
    uint32_t index, generation;
};

struct structure {
    char *name; // null where none stands
    uint32_t generation;
};

struct structures {
    LIST(struct structure) of_kind[STRUCTURE_KINDS]; // by the index of an id, up to the list's capacity
    json_t *by_name;
};

struct structures structures_create(void);
void structures_free(struct structures *structures);

// What a command that has succeeded has raised, or taken away. Else none.
struct structure_id structure_raised(const throng_command *command, const throng_receipt *receipt);
struct structure_id structure_removed(const throng_command *command);

throng_command removal_of(struct structure_id id);

// Such as "deck".
const char *structure_noun(enum structure_kind kind);

void structures_add(struct structures *structures, const char *name, struct structure_id id);
void structures_forget(struct structures *structures, struct structure_id id);

// These give none or null for one that does not stand.
struct structure_id structure_called(const struct structures *structures, const char *name);
struct structure_id structure_at(const struct structures *structures, enum structure_kind kind, int index);
const char *name_of_structure(const struct structures *structures, struct structure_id id);

bool structures_exist(const struct structures *structures, enum structure_kind kind);

// Those of one kind. Taking fails the cursor on nonsense.
void structures_put(struct buffer *buffer, const struct structures *structures, enum structure_kind kind);
void structures_take(struct cursor *cursor, struct structures *structures, enum structure_kind kind);

#endif
