/* The tables of the engine in word_board.h, worked out once for a problem. */
#ifndef TILE_WORD_TABLES_H
#define TILE_WORD_TABLES_H

#include <stdlib.h>

#include "tile/search.h"

enum {
    MAX_SHAPES = 64 * SHAPE_WORDS,
    STOCK_BITS = 25, /* The rest of a tag is the number of cells left. */
    MAX_STRIDES = 6,
};

typedef struct {
    uint64_t word[SHAPE_WORDS];
} shape_set;

struct tables {
    uint32_t area_bits;
    uint64_t area_cells[TILE_MAX_AREAS];
    /* Cell c touches cell c + distance where `cells` has c. The usual board has two strides. */
    int strides;
    struct {
        uint64_t cells;
        uint64_t joins_areas; /* Those of `cells` whose neighbour is of another area. */
        int distance;
    } stride[MAX_STRIDES];
    bool pairs_are_too_small;
    /* The stock has a bit field for each kind, with its number of copies left. */
    struct {
        shape_set same_kind;
        uint32_t field, one;
        int size;
    } shape[MAX_SHAPES];
    uint64_t covers[64][MAX_SHAPES];
    /* For each cell, each of the next `bytes` bytes of cells, and each value of it: the shapes
     * that lie on the board from that cell and need none of the byte's taken cells. */
    int bytes;
    shape_set clear_of[];
};

static int field_width(const struct tile_problem *problem, int kind) {
    return 32 - __builtin_clz(problem->copies[kind]);
}

static bool suits(const struct tile_problem *problem) {
    int bits = 0;
    for (int kind = 0; kind < problem->kinds; kind++)
        bits += field_width(problem, kind);
    return problem->cells <= 64 && problem->shapes <= MAX_SHAPES && bits <= STOCK_BITS;
}

static int count_key_words(const struct tile_problem *problem) {
    (void)problem;
    return 1;
}

/* The cells under the shape when it is laid from `cell`, or 0 if it cannot lie there. */
static uint64_t cells_under(const struct tile_search *search, int cell, int shape) {
    const struct tile_problem *problem = search->problem;
    if (shape < problem->areas && problem->cell_area[cell] != shape)
        return 0;
    uint64_t cells = 0;
    for (int i = problem->shape_start[shape]; i < problem->shape_start[shape + 1]; i++) {
        int under = cell_at(search, problem->cell_x[cell] + problem->offset_x[i],
                            problem->cell_y[cell] + problem->offset_y[i]);
        if (under < 0)
            return 0;
        cells |= bit(under);
    }
    return cells;
}

static void describe_shapes(struct tables *tables, const struct tile_problem *problem) {
    for (int kind = 0, low_bit = 0; kind < problem->kinds;
         low_bit += field_width(problem, kind++)) {
        shape_set same_kind = {{0}};
        for (int shape = 0; shape < problem->shapes; shape++)
            same_kind.word[shape / 64] |= problem->shape_kind[shape] == kind ? bit(shape % 64) : 0;
        for (int shape = 0; shape < problem->shapes; shape++) {
            if (problem->shape_kind[shape] != kind)
                continue;
            tables->shape[shape].same_kind = same_kind;
            tables->shape[shape].one = (uint32_t)bit(low_bit);
            tables->shape[shape].field = (uint32_t)(bit(field_width(problem, kind)) - 1) << low_bit;
            tables->shape[shape].size = size_of_shape(problem, shape);
        }
    }
    tables->area_bits = (uint32_t)bit(problem->areas) - 1;
    for (int area = 0; area < problem->areas; area++) {
        tables->area_cells[area] = 0;
        for (int cell = 0; cell < problem->cells; cell++)
            tables->area_cells[area] |= problem->cell_area[cell] == area ? bit(cell) : 0;
    }
}

/* False if these two neighbours would need one stride too many. */
static bool add_neighbours(struct tables *tables, const struct tile_problem *problem, int lower,
                           int upper) {
    int i = 0;
    while (i < tables->strides && tables->stride[i].distance != upper - lower)
        i++;
    if (i == MAX_STRIDES)
        return false;
    if (i == tables->strides) {
        tables->stride[tables->strides++].distance = upper - lower;
        tables->stride[i].cells = tables->stride[i].joins_areas = 0;
    }
    tables->stride[i].cells |= bit(lower);
    if (problem->cell_area[lower] != problem->cell_area[upper])
        tables->stride[i].joins_areas |= bit(lower);
    return true;
}

/* With no strides the test for cut-off cells is off, as it must be if a piece could fill one. */
static void describe_neighbours(struct tables *tables, const struct tile_search *search) {
    const struct tile_problem *problem = search->problem;
    bool usable = problem->least_size > 1;
    tables->strides = 0;
    tables->pairs_are_too_small = problem->least_size > 2;
    for (int cell = 0; cell < problem->cells; cell++) {
        for (int down = 0; down < 2 && usable; down++) {
            int next = cell_at(search, problem->cell_x[cell] + !down, problem->cell_y[cell] + down);
            if (next >= 0)
                usable = next > cell ? add_neighbours(tables, problem, cell, next)
                                     : add_neighbours(tables, problem, next, cell);
        }
    }
    tables->strides = usable ? tables->strides : 0;
}

/* One cell's table for one byte. A value with a taken cell is that value without it, less the
 * shapes that need the cell. */
static void fill_clear_of(shape_set table[256], const uint64_t *covers, int shapes, int first) {
    shape_set needing[8];
    table[255] = (shape_set){{0}};
    for (int i = 0; i < 8; i++)
        needing[i] = table[255];
    for (int shape = 0; shape < shapes; shape++) {
        table[255].word[shape / 64] |= covers[shape] ? bit(shape % 64) : 0;
        for (uint64_t rest = first < 64 ? covers[shape] >> first & 255 : 0; rest; rest &= rest - 1)
            needing[lowest_bit(rest)].word[shape / 64] |= bit(shape % 64);
    }
    for (int taken = 0; taken < 8; taken++)
        for (int value = 255 - (1 << taken); value > 255 - (2 << taken); value--)
            for (int i = 0; i < SHAPE_WORDS; i++)
                table[value].word[i] =
                    table[value + (1 << taken)].word[i] & ~needing[taken].word[i];
}

static void *new_tables(const struct tile_search *search) {
    const struct tile_problem *problem = search->problem;
    struct tables *tables = malloc(sizeof *tables + sizeof(shape_set) * 256 * 8 * problem->cells);
    if (!tables)
        return NULL;
    tables->bytes = 1;
    for (int cell = 0; cell < problem->cells; cell++) {
        for (int shape = 0; shape < problem->shapes; shape++) {
            uint64_t cells = tables->covers[cell][shape] = cells_under(search, cell, shape);
            while (tables->bytes < 8 && cells >> cell >> 1 >> 8 * tables->bytes)
                tables->bytes++;
        }
    }
    shape_set *table = tables->clear_of;
    for (int cell = 0; cell < problem->cells; cell++)
        for (int byte = 0; byte < tables->bytes; byte++, table += 256)
            fill_clear_of(table, tables->covers[cell], problem->shapes, cell + 1 + 8 * byte);
    describe_shapes(tables, problem);
    describe_neighbours(tables, search);
    return tables;
}

#endif
