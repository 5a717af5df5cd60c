/* The tiling searches. cffi reads this file: keep it to plain declarations.
 *
 * Each search has a folder: sweep/, scarce/ and beam/, and weights/ for proofs. The first two are
 * the complete searches, and what they share is in complete/. Includes run only towards this file.
 *
 * Cells are numbered from 0, by address. An address is chosen so that sliding a piece adds the same
 * number to the address of all its cells, and a facing: a piece slides only between cells that face
 * alike. A kind is a set of equal pieces, and a shape is one way for a kind to lie. A placement is
 * the number `shape * cells + cell`, and lays the shape with its first offset, 0, on that cell.
 *
 * Effort is a measure of work that is the same on every run. A unit takes about 0.1 microseconds.
 */
#ifndef TILE_TILE_H
#define TILE_TILE_H

#include "base/base.h"

enum { TILE_MAX_TALLIED_AREAS = 4, TILE_MAX_FACINGS = 2 };
enum { TILE_MAX_SCARCE_ITEMS = 512 }; /* Cells and kinds. Past this, `by_scarcity` is ignored. */

struct tile_cell {
    int address, facing;
    int colour;    /* 1 or -1 where neighbours always differ, as on a chequerboard; else 0. */
    int area;      /* The area that may leave it open, or -1. */
    int selection; /* What leaving it open adds to the index of a selection. */
};

struct tile_kind {
    int size, least, most;
    bool connected;
    int clues; /* How many of its clues each piece must cover. */
};

/* Offsets are differences of addresses: `count` of them, from `first` in the problem's list. */
struct tile_offsets {
    int first, count;
};

struct tile_shape {
    int kind, facing;
    struct tile_offsets offsets;
};

/* The caller vouches for all this, and keeps it for as long as a search uses it. A cell's address
 * plus any offset is from 0 to below `addresses`. Shapes are listed kind by kind. Area a is kind a
 * too: one cell that must be used, and that fits only on that area. */
struct tile_problem {
    int cells, addresses, areas, kinds, shapes;
    int left_open; /* The most cells that a request will take without using a piece for them. */
    const struct tile_cell *cell;
    const struct tile_kind *kind;
    const struct tile_shape *shape;
    const int *offset;
    const int *clue; /* NULL, or by address: the only kind that may cover it, or -1. */
    /* By facing: the cells that touch a cell, and those that touch these in turn. */
    struct tile_offsets touching[TILE_MAX_FACINGS], nearby[TILE_MAX_FACINGS];
};

/* Of a plan's order: the places from `first` up to before `end`. */
struct tile_stretch {
    int first, end;
};

/* The sweep is the complete search. It covers the first free cell of `order` in every way, and
 * remembers from call to call what it has worked out. */
struct tile_plan {
    const int *order;
    /* NULL, or for each kind: where the earliest cell of its pieces must be. */
    const struct tile_stretch *stretch;
    /* Kind `pinned`, unless -1, is in every solution once. Of its placements that the symmetries
     * map to each other, the sweep tries only the earliest, and counts that one for all: or
     * with areas just once, as the others open other cells. */
    int pinned, symmetries;
    int pinned_cell;   /* Unless -1, the same for the placements on this cell, which none moves. */
    bool by_scarcity;  /* Whether to cover the cell or kind with the fewest placements, and not the
                          first cell. */
    const int *images; /* For each symmetry, the image of every cell. */
    int limbs;         /* Counts have this many digits of 32 bits: an odd number. */
    int fewest_remembered; /* States with fewer cells left are quicker to work out than to fetch. */
    size_t lanes_from;     /* The memo's size, in entries, from which eight walks take turns. */
    bool portable;         /* Whether to do without this processor's own instructions. */
    bool shared;           /* Whether several threads will call at once. */
    bool brief;            /* No call is repeated, and tables of pockets would not pay. */
    void *memo;            /* Room to remember states in, all zeros. It is used from the front. */
    size_t memo_bytes, diagram_bytes;
};

/* Where a call starts, and how long it may take. */
struct tile_request {
    int taken_count, used_count;
    const int *taken, *used; /* Cells that are not free, and a kind for each piece that is gone. */
    uint64_t effort; /* The most, and then what it took. If it `paused`, it may be repeated. */
    bool paused;
    uint64_t found; /* The solutions that the call met. Towards a limit, it is exact up to that. */
};

struct tile_sweep;

enum status tile_new(const struct tile_problem *problem, const struct tile_plan *plan,
                     struct tile_sweep **sweep, struct control *control);
void tile_free(struct tile_sweep *sweep);

/* Writes the run of some solution, if it meets one. A run is placements, and then -1. */
enum status tile_find(struct tile_sweep *sweep, struct tile_request *request, int *run,
                      struct control *control);

/* Lists up to `wanted` solutions as runs in a fixed order. It
 * continues after the run `after`, unless that is NULL. */
enum status tile_list(struct tile_sweep *sweep, struct tile_request *request, const int *after,
                      int wanted, int *runs, struct control *control);

/* Writes, as one run, every way to lay the next piece that is not plainly dead. */
enum status tile_moves(struct tile_sweep *sweep, struct tile_request *request, int *run,
                       struct control *control);

/* Gives `count` its limbs, lowest first, unless it pauses or `found` reaches `enough`, which is 0
 * for no limit. With areas, it only does work that `tile_tally` will find done. */
enum status tile_count(struct tile_sweep *sweep, struct tile_request *request, uint64_t enough,
                       uint32_t *count, struct control *control);

/* The count in bulk is a whole count by another method, which is quicker where many kinds have one
 * piece each. It works from a sweep's tables, which must outlive it, and in at most these bytes. */
struct tile_bulk;

enum status tile_bulk_new(const struct tile_sweep *sweep, size_t bytes, struct tile_bulk **bulk,
                          struct control *control);
void tile_bulk_free(struct tile_bulk *bulk);

struct tile_bulk_progress {
    uint64_t solutions;       /* Whole, unless it paused. */
    uint64_t windows, states; /* That it has kept so far. */
    int rank;                 /* The place in the order that it has reached. */
};

/* Goes on from where it paused, for the request's effort. STATUS_OVERFLOW if it has outgrown its
 * bytes, and STATUS_NONE if it does not suit the problem or has outgrown its counters. After any
 * status but STATUS_FOUND, it is over. */
enum status tile_bulk_count(struct tile_bulk *bulk, struct tile_request *request,
                            struct tile_bulk_progress *progress, struct control *control);

/* Adds to `counts` the solutions of each selection: one of `parts` shares of them. */
enum status tile_tally(struct tile_sweep *sweep, struct tile_request *request, int part, int parts,
                       uint64_t *counts, struct control *control);

/* Guesses the effort of a whole count, from `samples` positions at each depth. */
enum status tile_estimate(struct tile_sweep *sweep, struct tile_request *request, int samples,
                          double *effort, struct control *control);

/* The functions below are for problems without areas, and prove nothing by themselves. */

/* What a beam search carries from one attempt to the next. All but the first two start at 0. */
struct tile_beam_history {
    uint32_t seed;
    size_t most_bytes;
    int attempts, widenings;
    uint64_t effort;    /* Of the latest call. */
    float *awkwardness; /* For each kind. */
    float *urgency;     /* For each cell. */
};

/* Tries ever wider beams until one finds a run, or until an attempt ends past the `effort`. */
enum status tile_beam(const struct tile_problem *problem, struct tile_beam_history *history,
                      uint64_t effort, int *run, struct control *control);

enum { TILE_MAX_LOWERED_CELLS = 128 };

struct tile_lowering {
    /* For each cell, in two words, a bit for each cell that must be filled before it. */
    const uint64_t *beneath;
    int gap_kind; /* Or -1. A gap waits for nothing. */
    uint64_t seed;
    uint64_t work; /* The most, in placements that are looked at. */
};

/* Finds a run whose pieces can be lowered one by one. STATUS_OVERFLOW if the work runs out. */
enum status tile_lower(const struct tile_problem *problem, const struct tile_lowering *lowering,
                       int *run, struct control *control);

/* Marks each sum that the cells' weights make under a placement of kind k, at `sums[starts[k] +
 * sum]`. No weight is below 0. */
enum status tile_weigh(const struct tile_problem *problem, const int *weights, const int *starts,
                       bool *sums, struct control *control);

enum { TILE_MAX_MODULUS = 16 };

/* Each cell's weight is one of the unknowns, which end with one more for each kind. */
struct tile_remainders {
    int modulus; /* A prime, or a power of one. */
    int unknowns;
    const int *unknown_of;
    uint8_t *weightings; /* Room for as many as there are unknowns, each with a value for each. */
    bool *proves;        /* Whether each of those was written. It starts all false. */
    uint64_t effort;
};

/* Finds weights under which the pieces' total and the board's leave different remainders. */
enum status tile_find_remainders(const struct tile_problem *problem, struct tile_remainders *task,
                                 struct control *control);

/* Tiles the board as well as can be with fractions of pieces, in `rounds` passes. `excess` gets how
 * much more than once each cell is covered: if the best is not perfect, weights for a proof. */
enum status tile_relax(const struct tile_problem *problem, int rounds, double *excess,
                       struct control *control);

#endif
