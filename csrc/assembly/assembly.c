/* Taking pieces away never locks the rest, so the first split that is found will do. */
#include "assembly/pulls.h"
#include "assembly/slides.h"
#include "base/bits.h"
#include "base/control.h"

enum { POLL_PERIOD = 1 << 6 };

static void write_number(struct assembly_moves *moves, int number) {
    if (moves->count < moves->room)
        moves->numbers[moves->count] = number;
    moves->count++;
}

/* For the members that are marked in `is_moving`. Returns how many they are. */
static int write_move(const struct scene *scene, int direction, int distance,
                      struct assembly_moves *moves) {
    int moving = 0;
    for (int member = 0; member < scene->count; member++)
        if (scene->is_moving[member])
            moving++;
    write_number(moves, direction);
    write_number(moves, distance);
    write_number(moves, moving);
    for (int member = 0; member < scene->count; member++)
        if (scene->is_moving[member])
            write_number(moves, scene->members[member]);
    return moving;
}

/* A person moves the smaller side. */
static void make_slide(struct scene *scene, struct slide slide, struct assembly_moves *moves) {
    bool is_backwards = 2 * count_bits(slide.members) > scene->count;
    for (int member = 0; member < scene->count; member++) {
        bool goes_forwards = (slide.members & bit(member)) != 0;
        scene->is_moving[member] = goes_forwards != is_backwards;
        if (scene->is_moving[member])
            scene->offset[scene->members[member]].along[slide.axis] +=
                is_backwards ? -slide.distance : slide.distance;
    }
    write_move(scene, 2 * slide.axis + (is_backwards ? 1 : 0), slide.distance, moves);
}

/* Puts the members that are marked in `is_moving` last, and keeps the order of the others. */
static void move_to_the_end(struct scene *scene) {
    int staying = 0;
    for (int member = 0; member < scene->count; member++) {
        if (scene->is_moving[member])
            continue;
        int piece = scene->members[member];
        scene->members[member] = scene->members[staying];
        scene->members[staying] = piece;
        staying++;
    }
}

static enum status loosen(struct scene *scene, struct assembly_moves *moves) {
    if (scene->problem->base >= 0)
        return STATUS_NONE;
    struct slides slides;
    enum status status = find_slides(scene, &slides);
    for (int i = 0; status == STATUS_FOUND && i < slides.count; i++)
        make_slide(scene, slides.slide[i], moves);
    return status;
}

static enum status take_apart(struct scene *scene, int *members, int count,
                              struct assembly_moves *moves) {
    while (count > 1) {
        scene->members = members;
        scene->count = count;
        enum status status = scene_find_contacts(scene);
        if (status != STATUS_FOUND)
            return status;
        int direction = best_pull(scene);
        if (control_visit(scene->control, POLL_PERIOD) || scene->control->stopped)
            return STATUS_STOPPED;
        if (direction == NO_PULL) {
            status = loosen(scene, moves);
        } else {
            int pulled = write_move(scene, direction, 0, moves);
            move_to_the_end(scene);
            count -= pulled;
            status = take_apart(scene, members + count, pulled, moves);
        }
        if (status != STATUS_FOUND)
            return status;
    }
    return STATUS_FOUND;
}

enum status assembly_take_apart(const struct assembly_problem *problem,
                                struct assembly_moves *moves, struct control *control) {
    struct scene scene;
    enum status status = STATUS_NO_MEMORY;
    moves->count = 0;
    if (scene_init(&scene, problem, control))
        status = take_apart(&scene, scene.members, problem->pieces, moves);
    arena_free(&scene.arena);
    return status;
}
