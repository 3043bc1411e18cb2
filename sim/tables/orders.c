#include "tables/orders.h"

#include "base/hash.h"

void orders_destroy(struct orders *orders, struct memory *memory) {
    for (int i = 0; i < orders->all.count; i++) {
        array_free(memory, &orders->all.items[i].stages);
        array_free(memory, &orders->all.items[i].members);
        array_free(memory, &orders->all.items[i].front);
    }
    array_free(memory, &orders->all);
    array_free(memory, &orders->queued);
    array_free(memory, &orders->marching);
    array_free(memory, &orders->summaries);
    array_free(memory, &orders->vacant);
    array_free(memory, &orders->vacant_queued);
}

// The stages that a definition gives: a patrol has one more.
static int given_stages(const throng_order_def *def) {
    if (plain_kind(def->kind) == THRONG_ORDER_MOVE || plain_kind(def->kind) == THRONG_ORDER_PATROL)
        return def->point_count + 1;
    return plain_kind(def->kind) == THRONG_ORDER_NEAREST ? def->area_count : 0;
}

static throng_area given_stage(const throng_order_def *def, int index) {
    if (plain_kind(def->kind) == THRONG_ORDER_NEAREST)
        return def->areas[index];
    return area_round(index < def->point_count ? def->points[index] : def->to, 0.0f);
}

// Keeps only the fields that the kind of order reads, so that the rest cannot tell two orders apart.
static struct order order_from_def(const throng_order_def *def) {
    struct order order = {.kind = plain_kind(def->kind), .attacks = plain_kind(def->kind) != def->kind};
    if (plain_kind(def->kind) == THRONG_ORDER_STOP || plain_kind(def->kind) == THRONG_ORDER_HOLD)
        return order;
    order.planner = def->planner;
    order.match_speed = def->match_speed;
    order.level = order_has_target(&order) ? 0 : def->level;
    if (plain_kind(def->kind) == THRONG_ORDER_MOVE && def->formation != THRONG_FORMATION_NONE) {
        order.formation = def->formation;
        order.facing = def->facing;
    }
    if (order_has_ranks(&order)) {
        order.spacing = def->spacing;
        order.files = def->files;
        order.front_count = def->front_count;
    }
    if (order_has_target(&order)) {
        order.range = order.kind == THRONG_ORDER_ATTACK ? 0.0f : def->range;
        if (def->target_unit.generation != 0)
            order.target_unit = def->target_unit;
        else
            order.target_building = def->target_building;
    }
    return order;
}

// Of all that order_matches compares. The areas hold the points as they were given.
static uint64_t digest_of(const struct order *order) {
    const uint32_t words[] = {order->number,
                              (uint32_t)order->unit_count,
                              order_given_kind(order),
                              order->formation,
                              order->planner,
                              order->match_speed,
                              (uint32_t)order->files,
                              (uint32_t)order->level,
                              (uint32_t)order->start_level,
                              (uint32_t)order->front_count,
                              order->target_unit.index,
                              order->target_unit.generation,
                              order->target_building.index,
                              order->target_building.generation};
    uint64_t digest = hash_point(hash_point(hash_bytes(0, words, sizeof words), order->facing),
                                 vec(order->range, order->spacing));
    for (int i = 0; i < order->front.count; i++)
        digest = hash_number(digest, (uint64_t)order->front.items[i]);
    for (int i = 0; i < order->stages.count; i++)
        digest = hash_bytes(digest, &order->stages.items[i].area, sizeof(throng_area));
    return digest;
}

// Until the planner measures them, the routes between checkpoints count as straight.
static void begin_working(struct orders *orders, int index) {
    struct order *order = &orders->all.items[index];
    struct stage *stages = order->stages.items;
    for (int i = order->stages.count - 2; i >= 0 && order->kind == THRONG_ORDER_MOVE; i--)
        stages[i].beyond = stages[i + 1].beyond + vec_distance(stages[i].point, stages[i + 1].point);
    order->stages_measured = order->kind != THRONG_ORDER_MOVE || order->stages.count < 2;
    order->pace_limit = INFINITY;
    order->group = (struct order_group){.final_scale = 1.0f};
    order->march = (struct march){.facing = {1.0f, 0.0f}};
    order->digest = digest_of(order);
    orders_forget_pace(orders, index);
}

static bool reserve(struct orders *orders, struct memory *memory, int more) {
    return pool_reserve(memory, &orders->all, &orders->vacant, more) &&
           index_set_reserve(&orders->marching, memory, orders->all.capacity);
}

int orders_add(struct orders *orders, struct memory *memory, const throng_order_def *def, int unit_count) {
    if (!reserve(orders, memory, 1))
        return NONE;
    int index = pool_take(&orders->all, &orders->vacant),
        stage_count = given_stages(def) + (def->kind == THRONG_ORDER_PATROL);
    struct order *order = &orders->all.items[index], fresh = order_from_def(def);
    if (!array_reserve(memory, &order->stages, stage_count) ||
        !array_reserve(memory, &order->members, unit_count) ||
        !array_reserve(memory, &order->front, min_int(fresh.front_count, unit_count))) {
        pool_give_back(&orders->vacant, index);
        return NONE;
    }
    fresh.stages = order->stages;
    fresh.members = order->members;
    fresh.front = order->front;
    *order = fresh;
    order->references = 1;
    order->unit_count = unit_count;
    order->number = orders->issued = orders->issued == UINT32_MAX ? 1 : orders->issued + 1;
    order->stages.count = stage_count;
    order->members.count = order->front.count = 0;
    for (int i = 0; i < stage_count; i++) {
        throng_area area = given_stage(def, i);
        order->stages.items[i] = (struct stage){.area = area, .point = {area.x, area.y}};
    }
    begin_working(orders, index);
    index_set_put(&orders->marching, index, order_marches(order));
    return index;
}

void orders_retain(struct orders *orders, int index) {
    orders->all.items[index].references++;
}

void orders_release(struct orders *orders, struct memory *memory, int index) {
    enum {
        MOST_KEPT = 64 // members; so that small groups who come and go allocate nothing
    };
    orders_forget_pace(orders, index);
    if (--orders->all.items[index].references > 0)
        return;
    array_shed(memory, &orders->all.items[index].members, MOST_KEPT);
    array_shed(memory, &orders->all.items[index].front, MOST_KEPT);
    index_set_put(&orders->marching, index, false);
    pool_give_back(&orders->vacant, index);
}

void orders_set_group(struct orders *orders, int index, struct order_group group) {
    orders->all.items[index].group = group;
    orders->all.items[index].stages_measured |= group.radius == 0.0f;
}

void orders_set_start(struct orders *orders, int index, throng_vec2 centre, int level) {
    struct order *order = &orders->all.items[index];
    order->march.anchor = centre;
    order->start_level = order->kind == THRONG_ORDER_PATROL ? level : 0;
    if (order->kind == THRONG_ORDER_PATROL)
        order->stages.items[order->stages.count - 1] =
            (struct stage){area_round(centre, 0.0f), .point = centre};
    order->digest = digest_of(order);
}

void orders_forget_pace(struct orders *orders, int index) {
    struct order *order = &orders->all.items[index];
    order->pace_stale = order->match_speed;
    orders->any_pace_stale |= order->pace_stale;
}

void orders_set_pace_limit(struct orders *orders, int index, float limit) {
    orders->all.items[index].pace_limit = limit;
    orders->all.items[index].pace_stale = false;
}

void orders_note_paces_fresh(struct orders *orders) {
    orders->any_pace_stale = false;
}

bool orders_reserve_members(struct orders *orders, struct memory *memory, int index, int count) {
    return array_reserve(memory, &orders->all.items[index].members, count);
}

void orders_add_member(struct orders *orders, int index, int unit) {
    array_append(&orders->all.items[index].members, unit);
}

void orders_set_march(struct orders *orders, int index, struct march march) {
    orders->all.items[index].march = march;
}

void orders_note_passed(struct orders *orders, int index, int stage) {
    struct order *order = &orders->all.items[index];
    if (stage == order->march.stage)
        order->march.stage =
            order->kind == THRONG_ORDER_PATROL ? (stage + 1) % order->stages.count : stage + 1;
}

void orders_add_to_front(struct orders *orders, int index, int unit) {
    array_append(&orders->all.items[index].front, unit);
}

bool order_puts_in_front(const struct order *order, int unit) {
    int low = 0, high = order->front.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (order->front.items[middle] < unit)
            low = middle + 1;
        else
            high = middle;
    }
    return low < order->front.count && order->front.items[low] == unit;
}

void orders_choose_point(struct orders *orders, int index, int stage, throng_vec2 point) {
    orders->all.items[index].stages.items[stage].point = point;
    orders->all.items[index].stages.items[stage].chosen = true;
}

void orders_measure_stage(struct orders *orders, int index, int stage, float length) {
    struct order *order = &orders->all.items[index];
    order->stages.items[stage].beyond = order->stages.items[stage + 1].beyond + length;
    order->stages_measured = stage == 0;
}

void orders_forget_measures(struct orders *orders) {
    for (struct order *order = orders->all.items; order < array_end(&orders->all); order++)
        if (order->references > 0 && order->kind == THRONG_ORDER_MOVE && order->stages.count > 1 &&
            order->group.radius > 0.0f)
            order->stages_measured = false;
}

bool order_matches(const struct order *order, const throng_order_def *def) {
    struct order other = order_from_def(def);
    if (order_given_kind(order) != order_given_kind(&other) || order->formation != other.formation ||
        order->planner != other.planner || order->match_speed != other.match_speed ||
        order->range != other.range || order->level != other.level || order->spacing != other.spacing ||
        order->files != other.files || order->front_count != other.front_count ||
        !vec_equal(order->facing, other.facing) ||
        memcmp(&order->target_unit, &other.target_unit, sizeof other.target_unit) != 0 ||
        memcmp(&order->target_building, &other.target_building, sizeof other.target_building) != 0 ||
        order->stages.count != given_stages(def) + (def->kind == THRONG_ORDER_PATROL))
        return false;
    for (int i = 0; i < given_stages(def); i++) {
        throng_area given = given_stage(def, i), own = order->stages.items[i].area;
        if (given.x != own.x || given.y != own.y || given.width != own.width || given.height != own.height)
            return false;
    }
    return true;
}

bool order_is_endless(const struct order *order) {
    return order->kind == THRONG_ORDER_HOLD || order->kind == THRONG_ORDER_PATROL ||
           order->kind == THRONG_ORDER_FOLLOW;
}

static const struct queue_summary NO_QUEUE = {0, NONE, NONE};

bool queue_reserve(struct orders *orders, struct memory *memory, int more) {
    return pool_reserve(memory, &orders->queued, &orders->vacant_queued, more) &&
           array_reserve(memory, &orders->summaries, orders->queued.capacity);
}

static void count_in(struct orders *orders, struct queue_summary *summary, int entry) {
    struct order *order = &orders->all.items[queued_at(orders, entry)->order];
    order->waiting++;
    summary->length++;
    summary->last = entry;
    if (order_leads_to_point(order))
        summary->last_move = entry;
}

int queue_append(struct orders *orders, int queue, int order, throng_vec2 own_point) {
    struct queue_summary summary = queue_summary(orders, queue);
    int entry = pool_take(&orders->queued, &orders->vacant_queued), first = queue == NONE ? entry : queue;
    orders->queued.items[entry] = (struct assignment){order, NONE, own_point};
    if (queue != NONE)
        orders->queued.items[summary.last].next = entry;
    count_in(orders, &summary, entry);
    orders->summaries.items[first] = summary;
    orders_retain(orders, order);
    return first;
}

struct assignment queue_pop(struct orders *orders, int queue) {
    struct assignment first = orders->queued.items[queue];
    struct queue_summary whole = queue_summary(orders, queue);
    if (first.next != NONE)
        orders->summaries.items[first.next] = (struct queue_summary){
            whole.length - 1, whole.last, whole.last_move == queue ? NONE : whole.last_move};
    orders->all.items[first.order].waiting--;
    orders->queued.items[queue] = (struct assignment){.order = NONE, .next = NONE};
    pool_give_back(&orders->vacant_queued, queue);
    return first;
}

struct queue_summary queue_summary(const struct orders *orders, int queue) {
    return queue == NONE ? NO_QUEUE : orders->summaries.items[queue];
}

int queue_length(const struct orders *orders, int queue) {
    return queue_summary(orders, queue).length;
}

// Orders leave a queue only at its front, and in the order of their numbers, which wrap round.
bool queue_still_has(const struct orders *orders, int queue, int order) {
    return queue != NONE && order_at(orders, order)->waiting > 0 &&
           order_at(orders, order)->number - order_at(orders, queued_at(orders, queue)->order)->number <=
               INT32_MAX;
}

uint64_t orders_digest(const struct orders *orders) {
    uint64_t digest = hash_bytes(orders->issued, orders->queued.items,
                                 (size_t)orders->queued.count * sizeof *orders->queued.items);
    for (int index = 0; index < orders->all.count; index++) {
        const struct order *order = order_at(orders, index);
        if (order->references == 0)
            continue;
        digest = hash_number(digest + (uint64_t)index, order->digest);
        for (int i = 0; order->kind == THRONG_ORDER_NEAREST && i < order->stages.count; i++)
            digest = hash_point(digest, order->stages.items[i].point);
    }
    return digest;
}

static void archive_stages(struct order *order, struct memory *memory, struct archive *archive) {
    archive_length(archive, memory, &order->stages, sizeof(throng_area));
    for (struct stage *stage = order->stages.items; stage < array_end(&order->stages); stage++) {
        archive_area(archive, &stage->area);
        archive_point(archive, &stage->point);
        archive_bool(archive, &stage->chosen);
    }
    bool staged = order->kind == THRONG_ORDER_MOVE || order->kind == THRONG_ORDER_PATROL ||
                  order->kind == THRONG_ORDER_NEAREST;
    archive_require(archive,
                    staged == (order->stages.count > 0) && order->stages.count <= THRONG_MAX_POINTS + 2);
}

static void archive_ranks(struct order *order, struct memory *memory, struct archive *archive) {
    archive_float(archive, &order->spacing, 0.0f, MOST_SPACING);
    archive_require(archive, order->spacing == 0.0f || order->spacing >= LEAST_SPACING);
    archive_int(archive, &order->files, 0, THRONG_MAX_UNITS);
    archive_int(archive, &order->front_count, 0, THRONG_MAX_UNITS);
    archive_ints(archive, memory, &order->front, 0, THRONG_MAX_UNITS);
}

static void archive_march(struct order *order, struct archive *archive) {
    const float longest = 4.0f * THRONG_MAX_MAP_SIDE;
    struct march *march = &order->march;
    archive_point(archive, &march->anchor);
    archive_point(archive, &march->facing);
    archive_require(archive, in_range(vec_dot(march->facing, march->facing), 0.99f, 1.01f));
    archive_float(archive, &march->shift, -longest, longest);
    archive_float(archive, &march->delay, -longest, longest);
    archive_float(archive, &march->reach, 0.0f, INFINITY);
    archive_float(archive, &march->rear, 0.0f, INFINITY);
    archive_int(archive, &march->stage, 0, THRONG_MAX_POINTS + 2);
    archive_bool(archive, &march->deployed);
}

static void archive_order(struct order *order, struct memory *memory, struct archive *archive) {
    archive_u32(archive, &order->number);
    archive_int(archive, &order->unit_count, 1, THRONG_MAX_UNITS);
    archive_enum(archive, &order->kind, THRONG_ORDER_ATTACK);
    if (archive->format >= 2)
        archive_bool(archive, &order->attacks);
    archive_require(archive, !order->attacks || order->kind <= THRONG_ORDER_MOVE_EACH);
    archive_enum(archive, &order->formation, THRONG_FORMATION_WEDGE);
    archive_enum(archive, &order->planner, THRONG_PLANNER_COUNT - 1);
    archive_u32(archive, &order->target_unit.index);
    archive_u32(archive, &order->target_unit.generation);
    archive_u32(archive, &order->target_building.index);
    archive_u32(archive, &order->target_building.generation);
    archive_point(archive, &order->facing);
    archive_float(archive, &order->range, 0.0f, THRONG_MAX_MAP_SIDE);
    archive_bool(archive, &order->match_speed);
    archive_stages(order, memory, archive);
    if (archive->format >= 2) {
        archive_ranks(order, memory, archive);
        archive_int(archive, &order->level, 0, THRONG_MAX_LEVELS - 1);
        archive_int(archive, &order->start_level, 0, THRONG_MAX_LEVELS - 1);
    }
    archive_require(archive, order->number != 0 && (order->formation == THRONG_FORMATION_NONE ||
                                                    order->kind == THRONG_ORDER_MOVE));
}

void orders_archive(struct orders *orders, struct memory *memory, struct archive *archive) {
    archive_u32(archive, &orders->issued);
    archive_length(archive, memory, &orders->all, 1);
    for (int i = 0; i < orders->all.count; i++) {
        bool used = orders->all.items[i].references > 0;
        archive_bool(archive, &used);
        if (used)
            archive_order(&orders->all.items[i], memory, archive);
        if (used && archive->reading)
            begin_working(orders, i);
    }
    archive_length(archive, memory, &orders->queued, sizeof(struct assignment));
    for (struct assignment *entry = orders->queued.items; entry < array_end(&orders->queued); entry++) {
        archive_int(archive, &entry->order, NONE, orders->all.count - 1);
        archive_int(archive, &entry->next, NONE, orders->queued.count - 1);
        archive_point(archive, &entry->own_point);
    }
    if (archive->reading)
        archive_allocated(archive, reserve(orders, memory, 0) && queue_reserve(orders, memory, 0));
}

void orders_archive_working(struct orders *orders, struct memory *memory, struct archive *archive,
                            int unit_limit) {
    for (struct order *order = orders->all.items; order < array_end(&orders->all); order++) {
        if (order->references == 0)
            continue;
        archive_bool(archive, &order->stages_measured);
        archive_bool(archive, &order->pace_stale);
        archive_require(archive, (order->stages_measured || order->stages.count > 1) &&
                                     (order->match_speed || !order->pace_stale));
        archive_float(archive, &order->pace_limit, 0.0f, INFINITY);
        archive_float(archive, &order->group.slot_radius, 0.0f, THRONG_MAX_RADIUS);
        archive_float(archive, &order->group.final_scale, 0.0f, 1.0f);
        archive_float(archive, &order->group.radius, 0.0f, THRONG_MAX_RADIUS);
        for (struct stage *stage = order->stages.items; stage < array_end(&order->stages); stage++)
            archive_float(archive, &stage->beyond, 0.0f, INFINITY);
        archive_ints(archive, memory, &order->members, 0, unit_limit - 1);
        archive_march(order, archive);
    }
}

// A queue begins at each entry that no other leads to.
static void summarise_queues(struct orders *orders) {
    struct queue_summary *summaries = orders->summaries.items;
    for (int i = 0; i < orders->queued.count; i++)
        summaries[i].length = queued_at(orders, i)->order == NONE ? NONE : 0;
    for (int i = 0; i < orders->queued.count; i++)
        if (queued_at(orders, i)->order != NONE && queued_at(orders, i)->next != NONE)
            summaries[queued_at(orders, i)->next].length = NONE;
    for (int i = 0; i < orders->queued.count; i++) {
        if (summaries[i].length != 0)
            continue;
        summaries[i] = NO_QUEUE;
        for (int entry = i; entry != NONE; entry = queued_at(orders, entry)->next)
            count_in(orders, &summaries[i], entry);
    }
}

void orders_find_vacant(struct orders *orders) {
    summarise_queues(orders);
    for (int i = 0; i < orders->all.count; i++)
        if (orders->all.items[i].references == 0)
            pool_give_back(&orders->vacant, i);
        else
            index_set_put(&orders->marching, i, order_marches(order_at(orders, i)));
    for (int i = 0; i < orders->queued.count; i++)
        if (orders->queued.items[i].order == NONE)
            pool_give_back(&orders->vacant_queued, i);
}
