/* Lifts and lays, when walking is free.
 *
 * The hiker's island is the planks that he can walk on. His place is the lowest of them, or else
 * MAX_SPANS and his peg. Lifts and lays alternate and each undoes the other, so the moves that lead
 * on from a state also lead back to it. */
#ifndef RIVER_MOVES_H
#define RIVER_MOVES_H

#include "river/table.h"

ALWAYS_INLINE int place_of(const struct spans *spans, const uint64_t *planks, int peg, int words) {
    uint64_t near[MAX_WORDS];
    mask_copy(near, spans->at + peg * words, words);
    int lowest = spread(spans, planks, near, words);
    return lowest < MAX_SPANS ? lowest : MAX_SPANS + peg;
}

/* The spans that end on a peg that the hiker can walk to. The planks among them are his island. */
ALWAYS_INLINE void in_reach(const struct spans *spans, const struct state *state, uint64_t *near,
                            int words) {
    int place = state->place;
    mask_copy(near,
              place < MAX_SPANS ? spans->touching + place * words
                                : spans->at + (place - MAX_SPANS) * words,
              words);
    spread(spans, state->planks, near, words);
}

ALWAYS_INLINE void meet_start(struct table *table, const struct spans *spans,
                              const struct river_board *board, int words) {
    int place = place_of(spans, spans->planks, board->hiker, words);
    meet(table, spans->planks, place, board->held, 0, words);
}

/* Meets the states that are one lift or one lay away from a state, and writes their numbers to
 * `next`. Returns how many: up to two for each span. */
ALWAYS_INLINE int meet_next(struct table *table, const struct spans *spans, uint32_t number,
                            uint32_t *next, int words) {
    const struct state *state = state_at(table, number, words);
    uint32_t stage = state->stage + 1;
    int place = state->place, held = state->held, count = 0;
    uint64_t planks[MAX_WORDS], near[MAX_WORDS], stranded[MAX_WORDS], moved[MAX_WORDS];
    mask_copy(planks, state->planks, words);
    in_reach(spans, state, near, words);
    for (int i = 0; i < words; i++)
        stranded[i] = planks[i] & ~near[i];
    for (int i = 0; i < words; i++) {
        uint64_t open =
            near[i] & (held ? spans->of_length[held * words + i] & ~planks[i] : planks[i]);
        for (; open; open &= open - 1) {
            int index = 64 * i + lowest_bit(open);
            struct span span = spans->list[index];
            mask_toggle(moved, planks, index, words);
            if (!held) { /* It matters from which end he lifts. */
                int low = place_of(spans, moved, span.low, words);
                int high = place_of(spans, moved, span.high, words);
                next[count++] = meet(table, moved, low, span.length, stage, words);
                next[count++] = meet(table, moved, high, span.length, stage, words);
            } else if (!masks_meet(planks, spans->clashing + index * words, words)) {
                int joined = masks_meet(stranded, spans->touching + index * words, words)
                                 ? place_of(spans, moved, span.low, words)
                                 : (index < place ? index : place);
                next[count++] = meet(table, moved, joined, 0, stage, words);
            }
        }
    }
    return count;
}

#endif
