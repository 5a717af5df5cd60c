/* Every colouring argument with a period of four, at once.
 *
 * Sort the cells into 16 classes by x and y mod 4, and see a set of cells as its count in each
 * class. Moving a piece changes its vector by a member of one lattice, which these moves generate.
 * So the free cells, less the pieces laid anywhere at all, less the gaps, must be in that lattice.
 * With few shapes, and bars above all, often no choice of gaps does it. Arithmetic is modulo
 * MODULUS, which only makes the lattice larger and the test more lenient. */
#ifndef PACK_TORUS_H
#define PACK_TORUS_H

#include "pack/state.h"

enum {
    CLASSES = 16,
    MODULUS = 64,
    TORUS_MOST_GAPS = 8,
    TORUS_STEPS = 30000,
    SOME_CHOICE = 1 << CLASSES,
    ALL_CLASSES = 2 * SOME_CHOICE - 1
};

typedef uint8_t class_counts __attribute__((vector_size(CLASSES)));

struct torus {
    class_counts basis[CLASSES]; /* Row c starts at class c, with a divisor of MODULUS. */
    class_counts room;           /* The cells of each class that may stay empty. */
    unsigned possible; /* The classes that some choice of gaps has used, and SOME_CHOICE. */
    int steps_left;
};

static class_counts counts_of_box(uint16_t box, int dx, int dy) {
    class_counts counts = {0};
    for (uint64_t cells = box; cells; cells &= cells - 1)
        counts[(lowest_bit(cells) + dx) % 4 + (lowest_bit(cells) / 4 + dy) % 4 * 4]++;
    return counts;
}

static board cells_of_class(const struct square *square, int c) {
    return both(square->x_mod_4[c % 4], square->y_mod_4[c / 4]);
}

/* Euclid's algorithm on one class after another keeps the basis triangular. */
static void add_to_lattice(struct torus *torus, class_counts move) {
    for (int c = 0; c < CLASSES; c++) {
        for (move %= MODULUS; move[c]; move %= MODULUS) {
            class_counts row = torus->basis[c];
            if (move[c] >= row[c]) {
                move -= row * (uint8_t)(move[c] / row[c]);
            } else {
                torus->basis[c] = move;
                move = row - move * (uint8_t)(row[c] / move[c]);
            }
        }
    }
}

/* Tries each number of gaps in this class that lets the basis cancel what is left of it. */
static void choose_gaps(struct torus *torus, class_counts rest, int c, int gaps, unsigned used) {
    if (c == CLASSES) {
        torus->possible |= gaps == 0 ? used | SOME_CHOICE : 0;
        return;
    }
    if (--torus->steps_left < 0)
        torus->possible = ALL_CLASSES;
    class_counts row = torus->basis[c];
    int most = gaps < torus->room[c] ? gaps : torus->room[c];
    for (int here = rest[c] % row[c]; here <= most && torus->possible != ALL_CLASSES;
         here += row[c]) {
        uint8_t times = (uint8_t)((uint8_t)(rest[c] - here) / row[c]);
        choose_gaps(torus, rest - row * times, c + 1, gaps - here, used | (here > 0) << c);
    }
}

/* False if no packing exists; otherwise may_stay_empty keeps only the classes that gaps can have.
 */
static bool torus_allows(const struct square *square, struct state *state) {
    if (state->gaps > TORUS_MOST_GAPS)
        return true;
    struct torus torus;
    torus.possible = 0;
    torus.steps_left = TORUS_STEPS;
    class_counts rest = {0};
    for (int c = 0; c < CLASSES; c++) {
        board cells = cells_of_class(square, c);
        torus.basis[c] = (class_counts){0};
        torus.basis[c][c] = MODULUS;
        torus.room[c] = (uint8_t)count_cells(both(cells, state->may_stay_empty));
        rest[c] = (uint8_t)count_cells(both(cells, state->free));
    }
    EACH_SHAPE_LEFT(s, state) {
        class_counts home = counts_of_box(square->shape[s].box, 0, 0);
        rest -= home * state->left.of[s];
        for (int c = 1; c < CLASSES; c++)
            add_to_lattice(&torus, counts_of_box(square->shape[s].box, c % 4, c / 4) - home);
    }
    choose_gaps(&torus, rest, 0, state->gaps, 0);
    for (int c = 0; c < CLASSES; c++)
        if (!(torus.possible >> c & 1))
            state->may_stay_empty = without(state->may_stay_empty, cells_of_class(square, c));
    return torus.possible != 0;
}

#endif
