/* Some pieces where they lie now, and which of them stand in each other's way. */
#ifndef ASSEMBLY_SCENE_H
#define ASSEMBLY_SCENE_H

#include "assembly/assembly.h"
#include "base/arena.h"

enum { AXES = 3, DIRECTIONS = 6, DOWNWARDS = 5, ANY_DISTANCE = 1 << 30 };

struct offset {
    int along[AXES];
};

/* On some line along an axis, a cube of `behind` has `gap` empty cells and then one of `ahead`. */
struct contact {
    int behind, ahead, gap;
};

/* Contacts and `is_moving` go by a piece's place in `members`, and all else by its number. */
struct scene {
    const struct assembly_problem *problem;
    struct control *control;
    struct arena arena;
    int *first_cube;
    struct offset *offset; /* From where the problem has it. */
    int *members, count;
    struct contact *contacts[AXES];
    int contact_count[AXES];
    bool *is_moving;
    int *grid;
    size_t grid_room;
};

/* False if there is no memory. Either way, the arena is to be freed. */
bool scene_init(struct scene *scene, const struct assembly_problem *problem,
                struct control *control);

/* To be called whenever the members or their offsets have changed. */
enum status scene_find_contacts(struct scene *scene);

/* Marks in `is_moving` the member and all that it pushes on its way. Returns how many they are. */
int scene_push(struct scene *scene, int member, int direction, int distance);

#endif
