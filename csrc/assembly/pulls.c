#include "assembly/pulls.h"

#include "base/control.h"

enum { POLL_PERIOD = 1 << 10, UPWARDS = 4 };

/* Up, towards the viewer, right, left, away, and down. */
static const int HANDIEST_FIRST[DIRECTIONS] = {UPWARDS, 2, 0, 1, 3, DOWNWARDS};

static bool may_pull(const struct scene *scene, int direction) {
    return scene->problem->base < 0 || direction != DOWNWARDS;
}

static int lowest_layer(const struct scene *scene, int piece) {
    int lowest = ANY_DISTANCE;
    for (int cube = scene->first_cube[piece]; cube < scene->first_cube[piece + 1]; cube++) {
        int layer = scene->problem->cubes[AXES * cube + 2];
        lowest = layer < lowest ? layer : lowest;
    }
    return lowest + scene->offset[piece].along[2];
}

/* The highest member with nothing in its way, or -1. The highest is the least likely to carry
 * another. It uses `is_moving` as scratch. */
static int highest_free_member(struct scene *scene, int direction) {
    bool *is_free = scene->is_moving;
    for (int member = 0; member < scene->count; member++)
        is_free[member] = scene->members[member] != scene->problem->base;
    for (int i = 0; i < scene->contact_count[direction / 2]; i++) {
        struct contact contact = scene->contacts[direction / 2][i];
        is_free[direction % 2 == 1 ? contact.ahead : contact.behind] = false;
    }
    int best = -1, highest = -ANY_DISTANCE;
    for (int member = 0; member < scene->count; member++) {
        if (is_free[member] && lowest_layer(scene, scene->members[member]) >= highest) {
            highest = lowest_layer(scene, scene->members[member]);
            best = member;
        }
    }
    return best;
}

static bool is_base_moving(const struct scene *scene) {
    for (int member = 0; member < scene->count; member++)
        if (scene->is_moving[member] && scene->members[member] == scene->problem->base)
            return true;
    return false;
}

static int smallest_group(struct scene *scene) {
    int best_direction = NO_PULL, best_member = 0, fewest = scene->count;
    for (int rank = 0; rank < DIRECTIONS; rank++) {
        int direction = HANDIEST_FIRST[rank];
        for (int member = 0; member < scene->count && may_pull(scene, direction); member++) {
            if (control_visit(scene->control, POLL_PERIOD))
                return NO_PULL;
            int moving = scene_push(scene, member, direction, ANY_DISTANCE);
            if (moving < fewest && !is_base_moving(scene)) {
                fewest = moving;
                best_direction = direction;
                best_member = member;
            }
        }
    }
    if (best_direction != NO_PULL)
        scene_push(scene, best_member, best_direction, ANY_DISTANCE);
    return best_direction;
}

int best_pull(struct scene *scene) {
    for (int rank = 0; rank < DIRECTIONS; rank++) {
        int direction = HANDIEST_FIRST[rank];
        int member = may_pull(scene, direction) ? highest_free_member(scene, direction) : -1;
        if (member >= 0) {
            scene_push(scene, member, direction, ANY_DISTANCE);
            return direction;
        }
    }
    return smallest_group(scene);
}
