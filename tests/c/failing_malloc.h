/* Makes a search fail: each malloc in turn, through -Dmalloc and -Dfree, and polls throughout. */
#ifndef TESTS_FAILING_MALLOC_H
#define TESTS_FAILING_MALLOC_H

#undef malloc
#undef free
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/base.h"

static atomic_long malloc_calls, live_blocks, polls;
static long failing_call, stopping_poll;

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

static inline bool test_poll(struct control *control) {
    (void)control;
    return ++polls < stopping_poll || !stopping_poll;
}

#define TEST_CONTROL (&(struct control){.poll = test_poll})

/* Each run repeats the work before its failure, so late polls are tried ever more sparsely. */
static inline long next_to_fail(const atomic_long *calls, long latest) {
    return latest + 1 + (calls == &polls ? latest / 8 : 0);
}

/* Makes each of the `calls` fail in turn. Every such run must end in `failure`, the last must give
 * `expected`, and none may leak. Returns an exit status. */
static inline int fail_each(enum status (*search)(void), enum status expected, enum status failure,
                            atomic_long *calls, long *failing) {
    for (*failing = 1;; *failing = next_to_fail(calls, *failing)) {
        *calls = 0;
        enum status status = search();
        bool failed = *calls >= *failing;
        if (live_blocks != 0 || status != (failed ? failure : expected)) {
            printf("call %ld: status %d, %ld blocks leaked\n", *failing, status, +live_blocks);
            return 1;
        }
        if (!failed) {
            printf("%ld %s failed cleanly\n", +*calls, calls == &polls ? "polls" : "mallocs");
            return (int)(*failing = 0);
        }
    }
}

static inline int fail_each_malloc(enum status (*search)(void), enum status expected) {
    return fail_each(search, expected, STATUS_NO_MEMORY, &malloc_calls, &failing_call);
}

static inline int fail_each_malloc_and_poll(enum status (*search)(void), enum status expected) {
    return fail_each_malloc(search, expected) ||
           fail_each(search, expected, STATUS_STOPPED, &polls, &stopping_poll);
}

#endif
