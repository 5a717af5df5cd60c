/* A fillit file reduced to its different shapes, and the builds of the search that take it. */
#ifndef PACK_PROBLEM_H
#define PACK_PROBLEM_H

#include "pack/pack.h"
#include "pack/tetromino.h"

/* Cells are numbered row by row, so up to side 11 a board is two words. */
enum { NARROW_MAX_SIDE = 11 };

struct problem {
    int pieces;
    int shapes;
    uint8_t shape_of[PACK_MAX_PIECES];
    uint8_t copies[TETROMINO_SHAPES];
    uint16_t box[TETROMINO_SHAPES]; /* Pushed to the corner. */
};

/* The first packing of the square of side `packing->side`, or STATUS_NONE. */
enum status first_in_narrow_square(const struct problem *problem, struct packing *packing,
                                   struct control *control);
enum status first_in_wide_square(const struct problem *problem, struct packing *packing,
                                 struct control *control);

enum status first_with_avx2(const struct problem *problem, struct packing *packing,
                            struct control *control); /* Narrow, and on x86-64 only. */

/* Shortcuts that must never change an answer. Tests build with some switched off to show it. */
enum shortcut {
    SHORTCUT_STRANDED_SHAPES = 1,
    SHORTCUT_DEAD_CELLS = 2,
    SHORTCUT_COLOURS = 4,
    SHORTCUT_FAILURES = 8,
    SHORTCUT_WEIGHTS = 16,
    SHORTCUT_ZONES = 32,
    SHORTCUT_STRIKES = 64,
    SHORTCUT_WITNESS = 128,
    SHORTCUT_QUICK_TRIES = 256,
    SHORTCUT_NARROW_BOARD = 512,
    SHORTCUT_TORUS = 1024,
    SHORTCUT_ANY_MIX = 2048,
    SHORTCUT_HALVES = 4096,
    SHORTCUT_EIGHTHS = 8192,
    SHORTCUT_SURVEYS = 16384,
    SHORTCUT_SINGLING_OUT = 32768,
    SHORTCUT_AVX2 = 65536,
};
#ifndef PACK_SHORTCUTS_OFF
#define PACK_SHORTCUTS_OFF 0
#endif

static inline bool uses(enum shortcut shortcut) {
    return !((PACK_SHORTCUTS_OFF)&shortcut);
}

#endif
