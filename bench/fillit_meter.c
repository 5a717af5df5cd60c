/* Stands between fillit's `main`, built with -Dpack_first=metered_pack_first, and a search. It
 * stops the search after CAP_SECONDS of processor time, and tells on stderr whether it finished,
 * its nodes and its seconds. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "pack/pack.h"

static clock_t deadline;

static bool has_time(struct control *control) {
    (void)control;
    return clock() < deadline;
}

enum status metered_pack_first(const uint16_t *boxes, int count, struct packing *packing,
                               struct control *control) {
    clock_t started = clock();
    deadline = started + (clock_t)(atof(getenv("CAP_SECONDS")) * CLOCKS_PER_SEC);
    control->poll = has_time;
    enum status status = pack_first(boxes, count, packing, control);
    double seconds = (double)(clock() - started) / CLOCKS_PER_SEC;
    fprintf(stderr, "%d %llu %f\n", status != STATUS_STOPPED, (unsigned long long)control->nodes,
            seconds);
    return status;
}
