/* The search's side of `struct control`. */
#ifndef BASE_CONTROL_H
#define BASE_CONTROL_H

#include "base/base.h"

/* Asks the caller now. True means stop, and stays true. */
static inline bool control_poll(struct control *control) {
    if (!control->stopped && control->poll && !control->poll(control))
        control->stopped = true;
    return control->stopped;
}

/* Counts a node, and asks the caller once in `period` nodes, a power of two. True means stop. */
static inline bool control_visit(struct control *control, uint64_t period) {
    return (++control->nodes & (period - 1)) == 0 && control_poll(control);
}

#endif
