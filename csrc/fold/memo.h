/* What is known of the tasks already searched. Different choices often leave the same task. */
#ifndef FOLD_MEMO_H
#define FOLD_MEMO_H

#include "fold/plane.h"

/* Bit n is the nth letter. */
typedef uint32_t colour_set;

/* Some colours, and the cells that they must cover exactly, their first tiles included. */
struct task {
    colour_set colours;
    struct fold_box bounds;
    uint64_t *cells; /* Kept only in the rows of `bounds`. */
    int area;
};

/* A task's number of covers, or its fewest folds. Unless `exact`, the truth may be higher. */
struct finding {
    uint64_t value;
    bool exact;
    struct fold_box boxes[FOLD_MAX_COLOURS]; /* The cover found, if any. */
};

/* Starts as zeros but for `stride`. */
struct memo {
    int stride;
    struct memo_entry *root;
    char *store;
    size_t used;
};

/* NULL if the task is new. The finding lasts until the next `memo_keep`. */
const struct finding *memo_recall(struct memo *memo, const struct task *task);

/* A full memo forgets everything and starts again. False is out of memory. */
bool memo_keep(struct memo *memo, const struct task *task, const struct finding *finding);

void memo_close(struct memo *memo);

#endif
