/* The malloc and free that the searches get in a C test, through -Dmalloc and -Dfree. */
#ifndef TESTS_FAILING_MALLOC_H
#define TESTS_FAILING_MALLOC_H

#undef malloc
#undef free
#include <stdio.h>
#include <stdlib.h>

#include "base/base.h"

static long malloc_calls, failing_call, live_blocks;

void *test_malloc(size_t size) {
    if (++malloc_calls == failing_call)
        return NULL;
    live_blocks++;
    return malloc(size);
}

void test_free(void *block) {
    live_blocks -= block != NULL;
    free(block);
}

/* Fails each malloc of `search` in turn. Every such run must end in STATUS_NO_MEMORY, the last
 * must give `expected`, and none may leak. Returns an exit status. */
static inline int fail_each_malloc(enum status (*search)(void), enum status expected) {
    for (failing_call = 1;; failing_call++) {
        malloc_calls = 0;
        enum status status = search();
        bool failed = malloc_calls >= failing_call;
        if (live_blocks != 0 || status != (failed ? STATUS_NO_MEMORY : expected)) {
            printf("malloc %ld: status %d, %ld blocks leaked\n", failing_call, status, live_blocks);
            return 1;
        }
        if (!failed) {
            printf("%ld mallocs failed cleanly\n", malloc_calls);
            return 0;
        }
    }
}

#endif
