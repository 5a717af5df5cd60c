/* What the parts of the search share. */
#ifndef FOLD_STATE_H
#define FOLD_STATE_H

#include "base/control.h"
#include "fold/colour.h"
#include "fold/memo.h"

enum { WORK_BETWEEN_POLLS = 1 << 18 };

#define FOR_EACH_COLOUR(index, set)                                                                \
    for (int index##_rest = (int)(set), (index) = 0;                                               \
         index##_rest && ((index) = lowest_bit(index##_rest), true);                               \
         index##_rest &= index##_rest - 1)

struct search {
    struct colour colours[FOLD_MAX_COLOURS];
    int stride;
    int plane_words;
    uint64_t *vacant, *reached, *contested; /* Scratch planes. */
    uint64_t *sums;                         /* Scratch for the test on areas. */
    uint64_t *task_planes;                  /* One for each number of colours. */
    struct memo memo;
    struct control *control;
    long work; /* Since the last poll. */
    bool out_of_memory;
};

/* Counts work, in shapes or words handled, and polls when enough is done. True means stop. */
static inline bool search_must_stop(struct search *search, long work) {
    search->work += work;
    if (search->work >= WORK_BETWEEN_POLLS) {
        search->work = 0;
        control_poll(search->control);
    }
    return search->control->stopped || search->out_of_memory;
}

#endif
