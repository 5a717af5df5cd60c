/* One colour, and the shapes that it may still end as.
 *
 * Mirror a colour's first tiles over and over in all directions and they paper the whole grid.
 * Folding only ever uncovers more of this wallpaper, so a shape is the wallpaper inside a box. */
#ifndef FOLD_COLOUR_H
#define FOLD_COLOUR_H

#include "fold/plane.h"

/* A side of 256 cells allows eight doublings. */
enum { MAX_FOLDS = 16 };

struct shape {
    struct fold_box box;
    uint8_t folds;
};

struct colour {
    int tiles; /* Before any fold. */
    int stride;
    uint64_t *wallpaper; /* NULL if the grid lacks this colour. */

    /* The first `live` shapes are still possible. A shape is dropped by swapping it behind them,
     * so putting `live` back undoes every drop since. */
    struct shape *shapes;
    int live;

    /* What `colour_survey` saw. Dropping shapes leaves these loose, but never wrong. */
    int surveyed;         /* The value of `live` then. */
    struct fold_box core; /* Lies within every live shape's box. */
    struct fold_box hull; /* Holds every live shape's box. */
    uint32_t fold_counts; /* Bit n: a live shape takes n folds. */
    uint64_t *reach;      /* The cells of all live shapes; kept only in the rows of `hull`. */
};

/* Lists every shape within the grid's edges. False is out of memory. */
bool colour_open(struct colour *colour, const struct fold_grid *grid, char letter,
                 struct fold_box start);
void colour_close(struct colour *colour);

/* There must be a live shape. */
void colour_survey(struct colour *colour);

/* Each of these keeps the live shapes that pass its test, and drops the rest. */
void keep_shapes_within(struct colour *colour, const uint64_t *vacant); /* Outside the core. */
void keep_shapes_holding(struct colour *colour, struct fold_box box);
void keep_shapes_folded(struct colour *colour, uint32_t fold_counts);
void keep_one_shape(struct colour *colour, struct fold_box box);

#endif
