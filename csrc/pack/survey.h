/* Choosing a ring's prices and shares by sampling. A survey follows a few random states of a sweep
 * from move to move, and so learns how large the sweep is and what it spends its credit on. It only
 * gives advice: any prices and shares find every packing (zones.h). */
#ifndef PACK_SURVEY_H
#define PACK_SURVEY_H

#include "pack/explore.h"

/* What a sweep that is twice as large, or a shape that is used twice as fast, is corrected by. */
static const float SHARE_STEP = 0.0083F, PRICE_STEP = 0.7F * WEIGHT_UNIT;
static const float LEAST_SHARE = 0.001F;
/* Small counts are mostly chance, so these are added to them before they are compared. */
static const float FEW_STATES = 100, FEW_COPIES = 0.05F;

/* Estimated sums over all the states of some sweeps. */
struct survey {
    float states;
    float spent;            /* Their expenses so far, as fractions of the total. */
    float used[MAX_SHAPES]; /* The copies that they have laid. */
};

static void record_state(struct survey *survey, const struct ring *ring, const struct state *root,
                         const struct state *state, float stands_for) {
    float unspent = (float)total_expense(ring, state) / (float)(total_expense(ring, root) + 1);
    survey->states += stands_for;
    survey->spent += stands_for * (1 - unspent);
    EACH_SHAPE_LEFT(s, root)
        survey->used[s] += stands_for * (float)(root->left.of[s] - state->left.of[s]);
}

/* Fills `next` with at most `width` children of the sample, drawn evenly, and returns how many
 * there were to draw from. */
static int sample_children(struct search *search, struct state *sample, int count,
                           struct state *next, int width, struct state *children) {
    int seen = 0;
    for (struct state *state = sample; state < sample + count; state++) {
        struct move moves[MAX_MOVES];
        int move_count = state->pieces ? list_moves(search, state, moves, children) : 0;
        for (int i = 0; i < move_count; i++, seen++) {
            int slot = seen < width ? seen : random_below(search, seen + 1);
            if (slot < width)
                copy_state(&search->square, next + slot, children + i);
        }
    }
    return seen;
}

static void survey_sweep(struct survey *survey, struct search *search, const struct ring *ring,
                         const struct state *root, int width) {
    struct state *sample = search->states, *next = sample + width, *children = next + width;
    float stands_for = 1;
    for (int count = begin_at(search, sample, root); count;) {
        for (int i = 0; i < count; i++)
            record_state(survey, ring, root, sample + i, stands_for);
        int seen = sample_children(search, sample, count, next, width, children);
        count = seen < width ? seen : width;
        if (seen > width)
            stands_for *= (float)seen / (float)width;
        struct state *emptied = sample;
        sample = next;
        next = emptied;
    }
}

/* A large sweep hands some of its first zone's allowance to the zone before, which it meets last.
 */
static void even_out_sweeps(struct ring *ring, const float log_size[MOST_ZONES], float step) {
    for (int z = 0; z < ring->zones; z++) {
        float share = ring->share[z] + step * (log_size[(z + 1) % ring->zones] - log_size[z]);
        ring->share[z] = share > LEAST_SHARE ? share : LEAST_SHARE;
    }
}

/* A shape that the sweeps use up faster than their credit is handy, and should cost more. */
static void reprice(struct ring *ring, const struct survey *survey, const struct state *root,
                    float step) {
    float few = FEW_COPIES * (survey->states + 1);
    int cheapest = MAX_WEIGHT;
    EACH_SHAPE_LEFT(s, root) {
        float due = survey->spent * (float)root->left.of[s];
        int price = ring->price[s] + (int)(step * rough_log((survey->used[s] + few) / (due + few)));
        ring->price[s] = price > 0 ? price : 0;
        cheapest = ring->price[s] < cheapest ? ring->price[s] : cheapest;
    }
    EACH_SHAPE_LEFT(s, root)
        ring->price[s] -= cheapest;
}

/* Surveys every sweep of the ring and corrects it, by a full step at `boldness` 1. Returns the
 * logarithm of the number of states that it had. */
static float improve_ring(struct search *search, struct ring *ring, const struct state *root,
                          int width, float boldness) {
    struct survey survey;
    survey.states = survey.spent = 0;
    EACH_SHAPE_LEFT(s, root)
        survey.used[s] = 0;
    float log_size[MOST_ZONES];
    for (int start = 0; start < ring->zones; start++) {
        float before = survey.states;
        plan_sweep(search, ring, start, root);
        survey_sweep(&survey, search, ring, root, width);
        log_size[start] = rough_log(survey.states - before + FEW_STATES);
    }
    even_out_sweeps(ring, log_size, boldness * SHARE_STEP);
    reprice(ring, &survey, root, boldness * PRICE_STEP);
    return rough_log(survey.states + FEW_STATES);
}

#endif
