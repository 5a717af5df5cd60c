/* Where nothing comes off at once: a breadth-first search of the positions that slides reach. */
#ifndef ASSEMBLY_SLIDES_H
#define ASSEMBLY_SLIDES_H

#include "assembly/scene.h"

/* The members whose bits are set go forwards along an axis. */
struct slide {
    uint64_t members;
    int axis, distance;
};

struct slides {
    struct slide *slide; /* In the scene's arena. */
    int count;
};

/* The fewest slides after which something comes off. It needs the scene's contacts, and leaves them
 * out of date; the offsets are left as they were. STATUS_NONE if the members are locked. */
enum status find_slides(struct scene *scene, struct slides *found);

#endif
