#include "engine/run/describe_file.h"

#include "engine/run/summary.h"

const char *source_name(enum game_source source) {
    static const char *const NAMES[] = {"scenario", "map", "replay", "save"};
    return NAMES[source];
}

static void add_recording(json_t *facts, const struct recording *recording) {
    json_t *keyframes = json_array();
    for (int i = 0; i < recording->keyframes.count; i++)
        json_array_append_new(keyframes, json_integer((json_int_t)recording->keyframes.items[i].block.tick));
    json_object_update_new(facts, json_pack("{sI sI sb so}", "format_version",
                                            (json_int_t)recording->header.format_version, "rules_version",
                                            (json_int_t)recording->header.rules_version, "whole",
                                            !recording->damage, "keyframes", keyframes));
}

json_t *describe_file(const struct game *game) {
    struct game_info info = game_info(game);
    throng_world_info world = throng_get_world_info(game_world(game));
    const struct scenario *scenario = game_scenario(game);
    json_t *facts = allocated(json_pack("{ss si si}", "kind", source_name(info.source), "width", world.width,
                                        "height", world.height));
    if (info.source == GAME_MAP)
        return facts;
    json_object_update_new(facts,
                           json_pack("{ss si sI sI sI si si}", "description", info.description, "tick_rate",
                                     world.tick_rate, "seed", (json_int_t)world.seed, "first_tick",
                                     (json_int_t)info.first_tick, "last_tick", (json_int_t)info.last_tick,
                                     "commands", info.command_count + scenario->cues.count, "expectations",
                                     scenario->expectations.count));
    if (info.keyframe_count > 0)
        add_recording(facts, game_recording(game));
    return facts;
}

// Text is written as JSON writes it, so that nothing in a file can steer the terminal.
void print_facts(json_t *facts, bool as_json) {
    if (as_json) {
        print_json(stdout, facts);
        return;
    }
    for (void *at = json_object_iter(facts); at; at = json_object_iter_next(facts, at)) {
        printf("%-16s", json_object_iter_key(at));
        json_dumpf(json_object_iter_value(at), stdout, JSON_ENCODE_ANY);
        putchar('\n');
    }
    json_decref(facts);
}
