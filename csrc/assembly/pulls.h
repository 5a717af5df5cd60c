/* Straight pulls: some pieces come off in one direction, and the rest stay. */
#ifndef ASSEMBLY_PULLS_H
#define ASSEMBLY_PULLS_H

#include "assembly/scene.h"

enum { NO_PULL = -1 };

/* The direction of the handiest pull, whose members are then marked in `is_moving`; or NO_PULL. */
int best_pull(struct scene *scene);

#endif
