// Commands as bytes: a format number, the kind, the units if that kind names any, and the fields of
// its member. Each command has one encoding in each format, and whatever decodes has passed command_problem.
#include "base/float_mode.h"
#include "command/check.h"
#include "tables/orders.h"

#include "terrain/features.h"
#include <float.h>
#include <limits.h>
#include <throng/state.h>

struct codec {
    struct archive archive;
    uint8_t *storage; // where the next array goes; arrays take no more room here than in the bytes
};

// Ranges are left to the checks, which judge a whole definition once it has been read.
static void any_int(struct archive *archive, int32_t *value) {
    archive_int(archive, value, INT_MIN, INT_MAX);
}

static void any_float(struct archive *archive, float *value) {
    archive_float(archive, value, -FLT_MAX, FLT_MAX);
}

static void archive_rect(struct archive *archive, throng_rect *rect) {
    any_int(archive, &rect->x);
    any_int(archive, &rect->y);
    any_int(archive, &rect->width);
    any_int(archive, &rect->height);
}

static void archive_id(struct archive *archive, uint32_t *index, uint32_t *generation) {
    archive_u32(archive, index);
    archive_u32(archive, generation);
}

// An array whose items hold nothing but 32-bit numbers. Gives where they are.
static const void *codec_array(struct codec *codec, const void *items, int32_t *count, size_t item_size) {
    archive_count(&codec->archive, count, THRONG_MAX_UNITS, item_size);
    size_t size = (size_t)*count * item_size;
    if (codec->archive.reading) {
        items = size > 0 ? codec->storage : NULL;
        codec->storage += size;
    }
    archive_words(&codec->archive, (void *)items, size / sizeof(uint32_t));
    return items;
}

#define codec_list(codec, items, count) (*(items) = codec_array(codec, *(items), count, sizeof **(items)))

void settings_archive(struct archive *archive, throng_settings *settings) {
    any_float(archive, &settings->separation);
    any_float(archive, &settings->alignment);
    any_float(archive, &settings->cohesion);
    any_float(archive, &settings->traffic_avoidance);
    any_float(archive, &settings->patience);
    archive_enum(archive, &settings->pushing, THRONG_PUSH_EVERYONE);
    any_int(archive, &settings->small_group);
    any_int(archive, &settings->field_budget);
    any_int(archive, &settings->path_budget);
    any_int(archive, &settings->field_cache);
    if (archive->reading && !archive_require(archive, !settings_problem(settings)))
        *settings = throng_default_settings();
}

static void codec_spawn(struct codec *codec, throng_spawn_def *def) {
    struct archive *archive = &codec->archive;
    unit_def_archive(archive, &def->unit);
    any_int(archive, &def->count);
    int32_t point_count = def->points ? def->count : 0;
    codec_list(codec, &def->points, &point_count);
    archive_require(archive, point_count == 0 || point_count == def->count);
    archive_area(archive, &def->area);
    archive_point(archive, &def->facing);
    archive_u64(archive, &def->user_data);
    if (archive->format >= 2)
        any_int(archive, &def->level);
}

static void codec_order(struct codec *codec, throng_order_def *def) {
    struct archive *archive = &codec->archive;
    archive_enum(archive, &def->kind, archive->format == 1 ? THRONG_ORDER_NEAREST : LAST_ORDER_KIND);
    archive_point(archive, &def->to);
    codec_list(codec, &def->points, &def->point_count);
    codec_list(codec, &def->areas, &def->area_count);
    archive_id(archive, &def->target_unit.index, &def->target_unit.generation);
    archive_id(archive, &def->target_building.index, &def->target_building.generation);
    any_float(archive, &def->range);
    archive_enum(archive, &def->formation, THRONG_FORMATION_WEDGE);
    archive_point(archive, &def->facing);
    archive_enum(archive, &def->planner, THRONG_PLANNER_COUNT - 1);
    archive_bool(archive, &def->queue);
    archive_bool(archive, &def->match_speed);
    if (archive->format >= 2) {
        any_float(archive, &def->spacing);
        archive_int(archive, &def->files, INT32_MIN, INT32_MAX);
        archive_int(archive, &def->front_count, INT32_MIN, INT32_MAX);
        any_int(archive, &def->level);
    }
}

static void codec_build(struct codec *codec, throng_building_def *def) {
    archive_rect(&codec->archive, &def->rect);
    codec_list(codec, &def->keep_open, &def->keep_open_count);
    archive_bool(&codec->archive, &def->keep_units_connected);
    if (codec->archive.format < 2)
        return;
    int32_t corners = def->polygon_count;
    codec_list(codec, &def->polygon, &corners);
    archive_require(&codec->archive, corners <= THRONG_MAX_CORNERS);
    def->polygon_count = (uint8_t)corners;
    archive_u64(&codec->archive, &def->open_to);
    archive_bytes(&codec->archive, &def->walker, sizeof def->walker);
    archive_bytes(&codec->archive, &def->refusals, 1);
}

static void codec_lane(struct codec *codec, throng_lane_def *def) {
    codec_list(codec, &def->points, &def->point_count);
    any_float(&codec->archive, &def->width);
    any_float(&codec->archive, &def->multiplier);
}

static void codec_network(struct codec *codec, throng_network_def *def) {
    archive_enum(&codec->archive, &def->placement, THRONG_NETWORK_BREADCRUMBS);
    codec_list(codec, &def->nodes, &def->node_count);
    any_float(&codec->archive, &def->spacing);
    any_int(&codec->archive, &def->max_nodes);
}

static void codec_paint(struct archive *archive, throng_paint_def *def) {
    archive_rect(archive, &def->rect);
    any_int(archive, &def->value);
}

static void codec_gate(struct archive *archive, throng_gate_def *def) {
    archive_id(archive, &def->building.index, &def->building.generation);
    archive_u64(archive, &def->open_to);
}

static void codec_alliance(struct archive *archive, throng_alliance_def *def) {
    any_int(archive, &def->team);
    any_int(archive, &def->other_team);
    archive_bool(archive, &def->allied);
}

static void codec_member(struct codec *codec, throng_command *command) {
    struct archive *archive = &codec->archive;
    switch (command->kind) {
    case THRONG_COMMAND_SPAWN:
        codec_spawn(codec, &command->spawn);
        break;
    case THRONG_COMMAND_ORDER:
        codec_order(codec, &command->order);
        break;
    case THRONG_COMMAND_REMOVE:
    case THRONG_COMMAND_HIDE:
        break;
    case THRONG_COMMAND_TELEPORT:
    case THRONG_COMMAND_IMPULSE:
    case THRONG_COMMAND_SET_VELOCITY:
    case THRONG_COMMAND_FACE:
        archive_point(archive, &command->vector);
        break;
    case THRONG_COMMAND_SCALE_SPEED:
        any_float(archive, &command->scale);
        break;
    case THRONG_COMMAND_SET_USER_DATA:
        archive_u64(archive, &command->user_data);
        break;
    case THRONG_COMMAND_BUILD:
        codec_build(codec, &command->build);
        break;
    case THRONG_COMMAND_DEMOLISH:
        archive_id(archive, &command->building.index, &command->building.generation);
        break;
    case THRONG_COMMAND_SET_COST:
    case THRONG_COMMAND_SET_SLOWDOWN:
    case THRONG_COMMAND_SET_SURFACE:
        codec_paint(archive, &command->paint);
        break;
    case THRONG_COMMAND_SET_LANE:
        codec_lane(codec, &command->lane);
        break;
    case THRONG_COMMAND_SET_NETWORK:
        codec_network(codec, &command->network);
        break;
    case THRONG_COMMAND_SET_SETTINGS:
        settings_archive(archive, &command->settings);
        break;
    case THRONG_COMMAND_CHANGE:
        unit_def_archive(archive, &command->change.unit);
        archive_bool(archive, &command->change.keep_team);
        break;
    case THRONG_COMMAND_SET_TEAM:
        any_int(archive, &command->team);
        break;
    case THRONG_COMMAND_SET_TARGET:
        archive_id(archive, &command->target.index, &command->target.generation);
        break;
    case THRONG_COMMAND_SHOW:
        archive_point(archive, &command->show.point);
        any_int(archive, &command->show.level);
        break;
    case THRONG_COMMAND_SET_CLASS:
        class_def_archive(archive, &command->movement_class);
        break;
    case THRONG_COMMAND_SET_GATE:
        codec_gate(archive, &command->gate);
        break;
    case THRONG_COMMAND_ADD_LINK:
        link_def_archive(archive, &command->add_link);
        break;
    case THRONG_COMMAND_REMOVE_LINK:
        archive_id(archive, &command->link.index, &command->link.generation);
        break;
    case THRONG_COMMAND_ADD_DECK:
        deck_def_archive(archive, &command->add_deck);
        break;
    case THRONG_COMMAND_REMOVE_DECK:
        archive_id(archive, &command->deck.index, &command->deck.generation);
        break;
    case THRONG_COMMAND_SET_ALLIANCE:
        codec_alliance(archive, &command->alliance);
        break;
    }
}

static void codec_command(struct codec *codec, throng_command *command) {
    struct archive *archive = &codec->archive;
    archive_format(archive);
    archive_enum(archive, &command->kind,
                 archive->format == 1 ? THRONG_COMMAND_SET_SETTINGS : THRONG_COMMAND_REMOVE_DECK);
    if (throng_command_names_units(command->kind))
        codec_list(codec, &command->units, &command->unit_count);
    codec_member(codec, command);
}

throng_result throng_encode_command(const throng_command *command, void *buffer, size_t capacity,
                                    size_t *size) {
    uint64_t mode = float_mode_enter();
    bool valid = size && !command_problem(command);
    float_mode_leave(mode);
    if (!valid)
        return THRONG_INVALID_ARGUMENT;
    struct codec codec = {.archive = archive_writer(buffer, capacity)};
    throng_command copy = *command;
    codec_command(&codec, &copy);
    *size = codec.archive.at;
    return codec.archive.at <= codec.archive.size ? THRONG_OK : THRONG_BUFFER_TOO_SMALL;
}

throng_result throng_decode_command(const void *bytes, size_t size, throng_command *command, void *storage) {
    if (!bytes || !command || !storage)
        return THRONG_INVALID_ARGUMENT;
    struct codec codec = {archive_reader(bytes, size), storage};
    throng_command decoded = {.reserved = {0}};
    uint64_t mode = float_mode_enter();
    codec_command(&codec, &decoded);
    if (archive_require(&codec.archive, codec.archive.at == size) &&
        archive_require(&codec.archive, !command_problem(&decoded)))
        *command = decoded;
    float_mode_leave(mode);
    return codec.archive.result;
}
