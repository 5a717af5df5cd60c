/* The paths that a group of pieces makes from either end of the graph, kept while there is room. */
#ifndef DESIGN_HALVES_H
#define DESIGN_HALVES_H

#include "design/graph.h"

enum side { START, END };
enum { AHEAD = 8 }; /* How many steps before its use something is fetched from memory. */

/* So many paths leave the same cells open. More than the count holds take several of these. */
struct ways {
    uint16_t selection, count;
};

/* The paths to one node: the ways from `first` up to the next stop's. */
struct stop {
    uint32_t node, first;
};

/* The paths of one group. Halves make a tree, in which a group's kinds lead to it in order. */
struct half {
    struct stop *stop; /* NULL until it is worked out. The ways are in the same block. */
    const struct ways *ways;
    uint32_t stops;
    int kind;
    struct half *larger, *next;
};

struct group {
    int size;
    uint16_t kind[DESIGN_MAX_CELLS];
};

struct link;

struct design {
    struct arena arena;
    struct graph graph;
    int kinds, selections;
    uint64_t *once;
    struct control *control;
    enum status status;
    struct half no_pieces[2];
    size_t room_bytes, used_bytes;
    /* For making a half. Between two, `latest_link` and `sums` are all zeros. */
    uint32_t *latest_link, *reached;
    struct link *links;
    uint64_t *sums;
    uint16_t *summed;
    /* For pairing two: the nodes of one, and the stop that each has. */
    uint64_t *has_stop;
    uint32_t *stop_at;
};

/* Sets up what making halves needs. False if there is no memory. */
bool design_equip(struct design *design, const struct design_problem *problem);

/* NULL if the count has to end, for the reason in `status`. */
const struct half *design_half(struct design *design, enum side side, const struct group *group);

/* Frees the halves that have a piece of the kind, or with -1 all of them. */
void design_forget(struct design *design, int kind);

#endif
