// Finds layers by what the user calls them. A whole path comes before the end of one, so "walls" means a
// layer at the top if there is one, and otherwise "upstairs/walls". A layer comes before a group.
#include "engine/maps/level_map.h"

#include <string.h>

enum match {
    MATCH_NONE,
    MATCH_UNREAD,
    MATCH_INNER_GROUP,
    MATCH_GROUP,
    MATCH_END,
    MATCH_PATH
};

static enum match match_of(const struct layer *layer, const char *name) {
    size_t length = strlen(name);
    enum match best = MATCH_NONE;
    for (const char *at = layer->path; at; at = strchr(at, '/') ? strchr(at, '/') + 1 : NULL) {
        if (strncmp(at, name, length) != 0)
            continue;
        bool is_whole = at == layer->path;
        if (at[length] == '\0')
            return layer->kind == LAYER_UNREAD ? MATCH_UNREAD : is_whole ? MATCH_PATH : MATCH_END;
        if (at[length] == '/' && best == MATCH_NONE)
            best = is_whole ? MATCH_GROUP : MATCH_INNER_GROUP;
    }
    return best;
}

static enum match best_match(const struct level *level, const char *name) {
    enum match best = MATCH_NONE;
    for (int i = 0; i < level->layer_count; i++) {
        enum match match = match_of(&level->layers[i], name);
        best = match > best ? match : best;
    }
    return best;
}

bool layer_goes_by(const struct layer *layer, const char *name) {
    return match_of(layer, name) != MATCH_NONE;
}

bool level_has_layer(const struct level *level, const char *name) {
    return best_match(level, name) != MATCH_NONE;
}

void explain_layers(const struct level *level, const char *misspelt) {
    const char *paths[MAX_LAYERS + 1] = {0};
    for (int i = 0, listed = 0; i < level->layer_count; i++)
        if (level->layers[i].kind != LAYER_UNREAD)
            paths[listed++] = level->layers[i].path;
    explain_choices(level->source->error, misspelt, paths);
}

static bool is_only_match(const struct level *level, const char *name, enum match match) {
    const char *paths[MAX_LAYERS + 1] = {0};
    int count = 0;
    for (int i = 0; i < level->layer_count; i++)
        if (match_of(&level->layers[i], name) == match)
            paths[count++] = level->layers[i].path;
    if (count == 1)
        return true;
    field_fail(level->root, "%d layers are called \"%s\"; %s", count, name,
               match == MATCH_PATH ? "rename all but one" : "give the path of one");
    if (match != MATCH_PATH)
        explain_choices(level->source->error, "", paths);
    return false;
}

bool level_find_layers(struct level *level, const char *name, struct layer_set *set) {
    enum match match = best_match(level, name);
    if (match == MATCH_NONE)
        field_fail(level->root, "there is no layer \"%s\"", name);
    else if (match == MATCH_UNREAD)
        field_fail(level->root, "layer \"%s\" holds only pictures, or is of a kind that is not read", name);
    if (match <= MATCH_UNREAD) {
        explain_layers(level, match == MATCH_NONE ? name : "");
        return false;
    }
    if (match >= MATCH_END && !is_only_match(level, name, match))
        return false;
    for (int i = 0; i < level->layer_count; i++) {
        const struct layer *layer = &level->layers[i];
        if (match_of(layer, name) != match)
            continue;
        if (layer->kind == LAYER_UNREAD)
            level_warn(&level->files, layer->field, "layer \"%s\" is passed over: it has no tiles or objects",
                       layer->path);
        else
            set->has[i] = true;
    }
    return true;
}
