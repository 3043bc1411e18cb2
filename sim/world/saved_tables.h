// Which tables are saved, and in which sections. Snapshots and restore points both follow this one list.
#ifndef THRONG_WORLD_SAVED_TABLES_H
#define THRONG_WORLD_SAVED_TABLES_H

#include "world/state.h"

// The terrain and the bodies are lasting too, but are not read in the way that they are written.
enum table_group {
    TABLES_OF_FACTS, // lasting, and needed to make the others
    TABLES_LASTING,
    TABLES_WORKING,
};

void tables_write(struct state *state, struct archive *archive, enum table_group group);

// Gives whether all is still well.
bool tables_read(struct state *state, struct archive *archive, enum table_group group);

// How a restore point keeps a section.
enum keeping {
    KEPT_AS_BYTES, // and read into new tables
    KEPT_IN_PLACE, // as bytes too, but read over the old tables, which are as large as the map. That cannot
                   // fail.
    KEPT_APART,    // by a copy, which is quicker
};

// Those of a group that are kept in one way, with no tags or lengths.
void tables_archive_kept(struct state *state, struct archive *archive, enum table_group group,
                         enum keeping keeping);

#endif
