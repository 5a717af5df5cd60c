/* The tables of the search by scarcity, worked out once for a problem. */
#ifndef TILE_SCARCE_TABLES_H
#define TILE_SCARCE_TABLES_H

#include "tile/complete/complete.h"
#include "tile/scarce/numbering.h"

struct tables {
    struct numbering numbering;
    struct list whole;         /* In the order in which the sweep lists them. */
    uint64_t open[MOST_WORDS]; /* The items to cover exactly once: cells, and kinds of one piece. */
    int *field;                /* The bit of a key at which each kind's copies start. */
    _Atomic int fewest_remembered; /* Open items. */
};

/* Whether positions that differ only in how many of this kind are laid have the same future. */
static bool is_uncounted(const struct tile_sweep *sweep, int kind) {
    return sweep->copies[kind].endless && !sweep->problem->kind[kind].least;
}

static bool suits(const struct tile_sweep *sweep) {
    const struct tile_problem *problem = sweep->problem;
    return sweep->by_scarcity && sweep->limbs <= 3 && !problem->areas &&
           problem->cells + problem->kinds <= 64 * MOST_WORDS;
}

static void describe_items(struct tile_sweep *sweep, struct tables *tables) {
    const struct tile_problem *problem = sweep->problem;
    struct numbering *numbering = &tables->numbering;
    int field = problem->cells;
    numbering->words = (problem->cells + problem->kinds + 63) / 64;
    for (int word = 0; word < MOST_WORDS; word++) {
        tables->open[word] = 0;
        numbering->multiple[word] = 0;
        numbering->pinned[word] = 0;
    }
    for (int item = 0; item < problem->cells + problem->kinds; item++)
        numbering->item[item] = (int16_t)item;
    for (int rank = 0; rank < problem->cells; rank++)
        add_item(tables->open, 1, rank);
    for (int k = 0; k < problem->kinds; k++) {
        if (problem->kind[k].least == 1 && problem->kind[k].most == 1)
            add_item(tables->open, 1, problem->cells + k);
        else
            add_item(numbering->multiple, 1, problem->cells + k);
    }
    if (sweep->pinned_item >= 0)
        add_item(numbering->pinned, 1, sweep->pinned_item);
    for (int k = 0; k < problem->kinds; k++) {
        int width = bits_for(problem->kind[k].most);
        if (field % 64 + width > 64) /* No field spans two words. */
            field = (field / 64 + 1) * 64;
        tables->field[k] = field;
        field += width;
    }
    sweep->key_words = field / 64 + 1;
}

static void prepare(struct tile_sweep *sweep) {
    const struct tile_problem *problem = sweep->problem;
    int options = sweep->starts[problem->cells], pitch = options + OPTIONS_AT_ONCE;
    size_t all_words = (size_t)pitch * ((problem->cells + problem->kinds + 63) / 64);
    struct tables *tables = NEW(&sweep->arena, 1, struct tables);
    uint64_t *masks = NEW(&sweep->arena, all_words, uint64_t);
    int *fields = NEW(&sweep->arena, problem->kinds, int);
    sweep->tables = tables;
    sweep->key_words = 1;
    sweep->node_effort = 1;
    if (sweep->arena.failed)
        return;
    tables->whole = (struct list){masks, options, pitch};
    tables->field = fields;
    atomic_init(&tables->fewest_remembered, 64 * MOST_WORDS);
    describe_items(sweep, tables);
    for (size_t i = 0; i < all_words; i++)
        masks[i] = 0;
    for (int option = 0; option < options; option++) {
        int placement = sweep->placements[option];
        const struct tile_shape *shape = problem->shape + placement / problem->cells;
        const int *cell_at = sweep->cell_at + problem->cell[placement % problem->cells].address;
        for (int i = 0; i < shape->offsets.count; i++)
            add_item(masks + option, pitch, cell_at[problem->offset[shape->offsets.first + i]]);
        /* Even an uncounted kind has its item, or a gap and a spare cube would be one option. */
        add_item(masks + option, pitch, problem->cells + shape->kind);
    }
}

#endif
