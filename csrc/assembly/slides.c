#include "assembly/slides.h"

#include "base/bits.h"
#include "base/control.h"

enum { POLL_PERIOD = 1 << 8, MOST_MEMBERS = 64, FIRST_ROOM = 64, NONE = -1 };

/* Groups that could each move alone may also move as one, which saves a move. Past this many
 * groups only the least ones are tried, which reach the same positions in more moves. */
enum { MOST_JOINED = 32 };

struct visit {
    struct slide slide; /* That led here. */
    int parent;
    int same_bucket; /* The visit before it in its bucket, or NONE. */
};

/* A position is each member's offset from the first member's. */
struct search {
    struct scene *scene;
    struct arena arena; /* Of the three arrays, so that outgrown ones are freed at once. */
    struct visit *visits;
    struct offset *positions; /* One for each visit, and one that is being made. */
    int *buckets;
    int count, room;
};

static struct offset *position_at(const struct search *search, int visit) {
    return search->positions + (size_t)visit * search->scene->count;
}

static int *bucket_of(const struct search *search, int visit) {
    const struct offset *position = position_at(search, visit);
    uint64_t hash = 1;
    for (int member = 1; member < search->scene->count; member++)
        for (int axis = 0; axis < AXES; axis++)
            hash = mix(hash, (uint64_t)position[member].along[axis]);
    return search->buckets + (hash >> 32) % (size_t)search->room;
}

static void add_to_bucket(struct search *search, int visit) {
    int *bucket = bucket_of(search, visit);
    search->visits[visit].same_bucket = *bucket;
    *bucket = visit;
}

/* Makes the first room, or doubles it up to the limit. False if there is no memory. */
static bool grow(struct search *search) {
    size_t room = FIRST_ROOM, members = search->scene->count;
    if (search->room) {
        int most = search->scene->problem->most_positions;
        room = search->room < most / 2 ? 2 * search->room : most;
    }
    struct arena arena = {0};
    struct visit *visits = NEW(&arena, room, struct visit);
    struct offset *positions = NEW(&arena, room * members, struct offset);
    int *buckets = NEW(&arena, room, int);
    if (arena.failed) {
        arena_free(&arena);
        return false;
    }
    for (int visit = 0; visit < search->count; visit++)
        visits[visit] = search->visits[visit];
    for (size_t i = 0; i < search->count * members; i++)
        positions[i] = search->positions[i];
    arena_free(&search->arena);
    for (size_t bucket = 0; bucket < room; bucket++)
        buckets[bucket] = NONE;
    search->arena = arena;
    search->visits = visits;
    search->positions = positions;
    search->buckets = buckets;
    search->room = (int)room;
    for (int visit = 0; visit < search->count; visit++)
        add_to_bucket(search, visit);
    return true;
}

static bool are_equal(const struct search *search, int one, int other) {
    for (int member = 1; member < search->scene->count; member++)
        for (int axis = 0; axis < AXES; axis++)
            if (position_at(search, one)[member].along[axis] !=
                position_at(search, other)[member].along[axis])
                return false;
    return true;
}

/* Adds the position after a slide, unless it is known. */
static enum status add_slide(struct search *search, int parent, struct slide slide) {
    if (search->count >= search->scene->problem->most_positions)
        return STATUS_OVERFLOW;
    if (search->count == search->room && !grow(search))
        return STATUS_NO_MEMORY;
    struct offset *position = position_at(search, search->count);
    for (int member = 0; member < search->scene->count; member++) {
        position[member] = position_at(search, parent)[member];
        if (slide.members & bit(member))
            position[member].along[slide.axis] += slide.distance;
        if (slide.members & bit(0))
            position[member].along[slide.axis] -= slide.distance;
    }
    int known = *bucket_of(search, search->count);
    while (known != NONE && !are_equal(search, known, search->count))
        known = search->visits[known].same_bucket;
    if (known == NONE) {
        search->visits[search->count] = (struct visit){slide, parent, NONE};
        add_to_bucket(search, search->count);
        search->count++;
    }
    return STATUS_FOUND;
}

struct groups {
    uint64_t members[MOST_MEMBERS + MOST_JOINED];
    int count;
};

static void add_group(struct groups *groups, uint64_t members) {
    for (int i = 0; i < groups->count; i++)
        if (groups->members[i] == members)
            return;
    groups->members[groups->count] = members;
    groups->count++;
}

/* Those that can go so far forwards. A slide backwards is that of all the others forwards. */
static void list_groups(struct scene *scene, int axis, int distance, struct groups *groups) {
    uint64_t everything = UINT64_MAX >> (MOST_MEMBERS - scene->count);
    groups->count = 0;
    for (int seed = 0; seed < scene->count; seed++) {
        if (scene_push(scene, seed, 2 * axis, distance) == scene->count)
            continue;
        uint64_t least = 0;
        for (int member = 0; member < scene->count; member++)
            if (scene->is_moving[member])
                least |= bit(member);
        int earlier = groups->count;
        add_group(groups, least);
        for (int i = 0; i < earlier && groups->count < MOST_JOINED; i++)
            if ((groups->members[i] | least) != everything)
                add_group(groups, groups->members[i] | least);
    }
}

/* The scene is in this visit's position, from which nothing comes off: so every slide ends. */
static enum status add_slides_from(struct search *search, int visit) {
    struct groups groups;
    for (int axis = 0; axis < AXES; axis++) {
        list_groups(search->scene, axis, 1, &groups);
        for (int distance = 1; groups.count > 0; distance++) {
            for (int i = 0; i < groups.count; i++) {
                struct slide slide = {groups.members[i], axis, distance};
                enum status status = add_slide(search, visit, slide);
                if (status != STATUS_FOUND)
                    return status;
            }
            list_groups(search->scene, axis, distance + 1, &groups);
        }
    }
    return STATUS_FOUND;
}

static enum status set_scene(const struct search *search, int visit) {
    struct scene *scene = search->scene;
    for (int member = 0; member < scene->count; member++)
        scene->offset[scene->members[member]] = position_at(search, visit)[member];
    return scene_find_contacts(scene);
}

static enum status trace_back(const struct search *search, int last, struct slides *found) {
    found->count = 0;
    for (int visit = last; visit > 0; visit = search->visits[visit].parent)
        found->count++;
    found->slide = NEW(&search->scene->arena, found->count, struct slide);
    if (!found->slide)
        return STATUS_NO_MEMORY;
    for (int visit = last, place = found->count - 1; visit > 0; place--) {
        found->slide[place] = search->visits[visit].slide;
        visit = search->visits[visit].parent;
    }
    return STATUS_FOUND;
}

/* Whether some members can go so far without the rest. The first member is on one side of any
 * split, so it can go one way or the opposite way. */
static bool can_part(struct scene *scene, int distance) {
    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (scene_push(scene, 0, direction, distance) < scene->count)
            return true;
    return false;
}

static enum status explore(struct search *search, struct slides *found) {
    for (int visit = 0; visit < search->count; visit++) {
        if (control_visit(search->scene->control, POLL_PERIOD))
            return STATUS_STOPPED;
        enum status status = set_scene(search, visit);
        if (status != STATUS_FOUND)
            return status;
        if (can_part(search->scene, ANY_DISTANCE))
            return trace_back(search, visit, found);
        status = add_slides_from(search, visit);
        if (status != STATUS_FOUND)
            return status;
    }
    return STATUS_NONE;
}

enum status find_slides(struct scene *scene, struct slides *found) {
    if (!can_part(scene, 1))
        return STATUS_NONE;
    if (scene->count > MOST_MEMBERS)
        return STATUS_OVERFLOW;
    struct search search = {.scene = scene};
    struct offset *before = NEW(&scene->arena, scene->count, struct offset);
    if (!before || !grow(&search))
        return STATUS_NO_MEMORY;
    for (int member = 0; member < scene->count; member++) {
        before[member] = scene->offset[scene->members[member]];
        for (int axis = 0; axis < AXES; axis++)
            search.positions[member].along[axis] =
                before[member].along[axis] - before[0].along[axis];
    }
    search.visits[0].parent = NONE;
    add_to_bucket(&search, 0);
    search.count = 1;
    enum status status = explore(&search, found);
    arena_free(&search.arena);
    for (int member = 0; member < scene->count; member++)
        scene->offset[scene->members[member]] = before[member];
    return status;
}
