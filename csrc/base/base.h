/* What every search shares with its caller. cffi reads this file: keep it to plain declarations. */
#ifndef BASE_BASE_H
#define BASE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum status {
    STATUS_FOUND,
    STATUS_NONE,
    STATUS_STOPPED,
    STATUS_NO_MEMORY,
    STATUS_BAD_INPUT,
    STATUS_OVERFLOW
};

/* All zeros is a control that never stops the search. */
struct control {
    /* Called every few milliseconds, at the same points on every run; false stops the search. */
    bool (*poll)(struct control *);
    uint64_t nodes;
    double fraction; /* The share of the work that is done, or 0 if the search cannot tell. */
    bool stopped;
};

#endif
