#include "assembly/scene.h"

enum { EMPTY = -1, LARGEST_GRID = 1 << 22 };

struct box {
    int least[AXES], size[AXES];
    size_t stride[AXES];
};

bool scene_init(struct scene *scene, const struct assembly_problem *problem,
                struct control *control) {
    struct arena *arena = &scene->arena;
    int cubes = 0;
    for (int piece = 0; piece < problem->pieces; piece++)
        cubes += problem->sizes[piece];
    *arena = (struct arena){0};
    scene->problem = problem;
    scene->control = control;
    scene->first_cube = NEW(arena, problem->pieces + 1, int);
    scene->offset = NEW(arena, problem->pieces, struct offset);
    scene->members = NEW(arena, problem->pieces, int);
    scene->count = problem->pieces;
    scene->is_moving = NEW(arena, problem->pieces, bool);
    scene->grid_room = 0;
    for (int axis = 0; axis < AXES; axis++)
        scene->contacts[axis] = NEW(arena, cubes, struct contact);
    if (arena->failed)
        return false;
    scene->first_cube[0] = 0;
    for (int piece = 0; piece < problem->pieces; piece++) {
        scene->first_cube[piece + 1] = scene->first_cube[piece] + problem->sizes[piece];
        scene->offset[piece] = (struct offset){{0}};
        scene->members[piece] = piece;
    }
    return true;
}

static int coordinate(const struct scene *scene, int piece, int cube, int axis) {
    return scene->problem->cubes[AXES * cube + axis] + scene->offset[piece].along[axis];
}

/* Returns its volume. */
static size_t find_box(const struct scene *scene, struct box *box) {
    size_t volume = 1;
    for (int axis = 0; axis < AXES; axis++) {
        int least = ANY_DISTANCE, most = -ANY_DISTANCE;
        for (int member = 0; member < scene->count; member++) {
            int piece = scene->members[member];
            for (int cube = scene->first_cube[piece]; cube < scene->first_cube[piece + 1]; cube++) {
                int value = coordinate(scene, piece, cube, axis);
                least = value < least ? value : least;
                most = value > most ? value : most;
            }
        }
        box->least[axis] = least;
        box->size[axis] = most - least + 1;
        box->stride[axis] = volume;
        volume = volume > LARGEST_GRID ? volume : volume * box->size[axis];
    }
    return volume;
}

static void fill_grid(struct scene *scene, const struct box *box, size_t volume) {
    for (size_t cell = 0; cell < volume; cell++)
        scene->grid[cell] = EMPTY;
    for (int member = 0; member < scene->count; member++) {
        int piece = scene->members[member];
        for (int cube = scene->first_cube[piece]; cube < scene->first_cube[piece + 1]; cube++) {
            size_t cell = 0;
            for (int axis = 0; axis < AXES; axis++)
                cell +=
                    box->stride[axis] * (coordinate(scene, piece, cube, axis) - box->least[axis]);
            scene->grid[cell] = member;
        }
    }
}

/* Only the next cube on a line matters: what lies beyond it is further away, or pushed by it. */
static void scan_line(struct scene *scene, const struct box *box, int axis, size_t start) {
    int behind = EMPTY, gap = 0;
    for (int step = 0; step < box->size[axis]; step++) {
        int member = scene->grid[start + step * box->stride[axis]];
        if (member == EMPTY) {
            gap++;
            continue;
        }
        if (behind != EMPTY && behind != member) {
            scene->contacts[axis][scene->contact_count[axis]] =
                (struct contact){behind, member, gap};
            scene->contact_count[axis]++;
        }
        behind = member;
        gap = 0;
    }
}

enum status scene_find_contacts(struct scene *scene) {
    struct box box;
    size_t volume = find_box(scene, &box);
    if (volume > LARGEST_GRID)
        return STATUS_OVERFLOW;
    if (volume > scene->grid_room) {
        scene->grid_room = 2 * volume;
        scene->grid = NEW(&scene->arena, scene->grid_room, int);
        if (!scene->grid)
            return STATUS_NO_MEMORY;
    }
    fill_grid(scene, &box, volume);
    for (int axis = 0; axis < AXES; axis++) {
        int one = (axis + 1) % AXES, other = (axis + 2) % AXES;
        scene->contact_count[axis] = 0;
        for (int i = 0; i < box.size[one]; i++)
            for (int j = 0; j < box.size[other]; j++)
                scan_line(scene, &box, axis, i * box.stride[one] + j * box.stride[other]);
    }
    return STATUS_FOUND;
}

int scene_push(struct scene *scene, int member, int direction, int distance) {
    const struct contact *contacts = scene->contacts[direction / 2];
    bool is_backwards = direction % 2 == 1;
    for (int other = 0; other < scene->count; other++)
        scene->is_moving[other] = other == member;
    int moving = 1, before = 0;
    while (moving != before && moving < scene->count) {
        before = moving;
        for (int i = 0; i < scene->contact_count[direction / 2]; i++) {
            int pusher = is_backwards ? contacts[i].ahead : contacts[i].behind;
            int pushed = is_backwards ? contacts[i].behind : contacts[i].ahead;
            if (scene->is_moving[pusher] && !scene->is_moving[pushed] &&
                contacts[i].gap < distance) {
                scene->is_moving[pushed] = true;
                moving++;
            }
        }
    }
    return moving;
}
