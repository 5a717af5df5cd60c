/* A tour is all the sweeps of one ring: together they settle a state. It can be left and taken up
 * again, since the table of failures remembers what it has done. */
#ifndef PACK_TOUR_H
#define PACK_TOUR_H

#include "pack/survey.h"

enum { FIRST_SWEEP_NODES = 3000, SURVEYS = 6 };

struct tour {
    const struct state *root;
    struct plan plan;
    struct ring ring;
    uint32_t first_sweep_number;
    unsigned failed; /* A bit for each sweep that has found nothing. */
    uint64_t nodes;  /* That each sweep gets at the next turn. */
    uint64_t spent;
    float priority; /* Tours get nodes in this proportion. */
};

/* What was learnt under other prices and shares no longer counts. */
static void restart_tour(struct search *search, struct tour *tour) {
    tour->first_sweep_number = search->sweeps_numbered + 1;
    search->sweeps_numbered += MOST_ZONES;
    tour->failed = 0;
    tour->nodes = FIRST_SWEEP_NODES;
    tour->spent = 0;
}

static enum verdict continue_tour(struct search *search, struct tour *tour) {
    uint64_t before = search->control->nodes;
    enum verdict verdict = FAILS;
    search->plan = tour->plan;
    for (int start = 0; start < tour->ring.zones; start++) {
        if (tour->failed >> start & 1)
            continue;
        plan_sweep(search, &tour->ring, start, tour->root);
        search->plan.sweep_number = tour->first_sweep_number + start;
        enum verdict sweep = attempt(search, tour->root, tour->nodes);
        if (sweep == FAILS)
            tour->failed |= 1U << start;
        else if (sweep == UNDECIDED)
            verdict = UNDECIDED;
        else
            return sweep;
    }
    tour->spent += search->control->nodes - before;
    tour->nodes += tour->nodes / 4;
    return verdict;
}

/* Improves the tour's ring in ever smaller steps, with samples of `width` states, and restarts it.
 * Returns the logarithm of its likely size, in which the later surveys count for more. */
static float tune_tour(struct search *search, struct tour *tour, int width) {
    search->plan = tour->plan;
    float log_size = 0;
    for (int i = 0; i < SURVEYS; i++) {
        float boldness = 1 - 0.6F * (float)i / SURVEYS;
        float latest = improve_ring(search, &tour->ring, tour->root, width, boldness);
        log_size = i ? (log_size + latest) / 2 : latest;
    }
    restart_tour(search, tour);
    return log_size;
}

#endif
