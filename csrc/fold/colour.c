#include "fold/colour.h"

#include <stdlib.h>

/* Each number of folds gives at most twice the spans of the last, and a span of all 256 cells has
 * one place: 1 + 2 + ... + 128 + 1. */
enum { MAX_SPANS = 256 };

/* The columns, or the rows, that a colour covers after some folds along one axis. */
struct span {
    uint8_t first, last, folds;
};

/* Some columns of each row. All boxes of a colour share its core, so both their union and the room
 * that they have are one run of columns a row, which narrows away from the core. */
struct outline {
    int left[FOLD_MAX_SIDE], right[FOLD_MAX_SIDE];
};

/* After n folds the span is 2^n copies of the first, and the first may be any one of them. */
static int list_spans(int first, int last, int side, struct span *spans) {
    int count = 0;
    int step = last - first + 1;
    for (int folds = 0, length = step; length <= side; folds++, length *= 2)
        for (int start = first; start >= 0 && start + length > last; start -= step)
            if (start + length <= side)
                spans[count++] =
                    (struct span){(uint8_t)start, (uint8_t)(start + length - 1), (uint8_t)folds};
    return count;
}

/* The place from `first` to `last` of which `place` is a mirror image. */
static int original_of(int place, int first, int last) {
    int period = 2 * (last - first + 1);
    int offset = ((place - first) % period + period) % period;
    return first + lesser(offset, period - 1 - offset);
}

static void hang_wallpaper(struct colour *colour, const struct fold_grid *grid, char letter,
                           struct fold_box start) {
    int stride = colour->stride;
    int column[FOLD_MAX_SIDE];
    for (int x = 0; x < grid->width; x++)
        column[x] = original_of(x, start.left, start.right);
    plane_clear(colour->wallpaper, stride, start);
    for (int y = start.top; y <= start.bottom; y++)
        for (int x = 0; x < grid->width; x++)
            if (grid->cells[y * grid->width + column[x]] == letter) {
                plane_add(colour->wallpaper, stride, (struct cell){x, y});
                colour->tiles += column[x] == x;
            }
    for (int y = 0; y < grid->height; y++) {
        int row = original_of(y, start.top, start.bottom);
        for (int word = 0; word < stride; word++)
            colour->wallpaper[y * stride + word] = colour->wallpaper[row * stride + word];
    }
}

bool colour_open(struct colour *colour, const struct fold_grid *grid, char letter,
                 struct fold_box start) {
    struct span across[MAX_SPANS], down[MAX_SPANS];
    int across_count = list_spans(start.left, start.right, grid->width, across);
    int down_count = list_spans(start.top, start.bottom, grid->height, down);

    colour->stride = (grid->width + 63) / 64;
    size_t plane_words = (size_t)colour->stride * grid->height;
    size_t shape_bytes = sizeof(struct shape) * across_count * down_count;
    colour->wallpaper = malloc(2 * plane_words * sizeof(uint64_t) + shape_bytes);
    if (!colour->wallpaper)
        return false;
    colour->reach = colour->wallpaper + plane_words;
    colour->shapes = (struct shape *)(colour->reach + plane_words);

    colour->tiles = colour->live = colour->surveyed = 0;
    colour->core = colour->hull = start;
    hang_wallpaper(colour, grid, letter, start);
    for (const struct span *x = across; x < across + across_count; x++)
        for (const struct span *y = down; y < down + down_count; y++)
            colour->shapes[colour->live++] = (struct shape){
                box_of(x->first, y->first, x->last, y->last), (uint8_t)(x->folds + y->folds)};
    return true;
}

void colour_close(struct colour *colour) {
    free(colour->wallpaper);
}

ALWAYS_INLINE void widen_row(struct outline *outline, int y, int left, int right) {
    outline->left[y] = lesser(outline->left[y], left);
    outline->right[y] = greater(outline->right[y], right);
}

ALWAYS_INLINE void narrow_row(struct outline *outline, int y, int left, int right) {
    outline->left[y] = greater(outline->left[y], left);
    outline->right[y] = lesser(outline->right[y], right);
}

/* Marks each box in its top and bottom rows only, then sweeps the marks in towards the core. */
static void paint_reach(struct colour *colour) {
    struct fold_box hull = colour->hull;
    struct outline outline;
    for (int y = hull.top; y <= hull.bottom; y++) {
        outline.left[y] = colour->core.left;
        outline.right[y] = colour->core.right;
    }
    for (int i = 0; i < colour->live; i++) {
        struct fold_box box = colour->shapes[i].box;
        widen_row(&outline, box.top, box.left, box.right);
        widen_row(&outline, box.bottom, box.left, box.right);
    }
    for (int y = hull.top; y < colour->core.bottom; y++)
        widen_row(&outline, y + 1, outline.left[y], outline.right[y]);
    for (int y = hull.bottom; y > colour->core.bottom; y--)
        widen_row(&outline, y - 1, outline.left[y], outline.right[y]);

    int stride = colour->stride;
    for (int y = hull.top; y <= hull.bottom; y++)
        for (int word = 0; word < stride; word++)
            colour->reach[y * stride + word] =
                colour->wallpaper[y * stride + word] &
                columns_in_word(outline.left[y], outline.right[y], word);
}

void colour_survey(struct colour *colour) {
    struct fold_box core = colour->shapes[0].box, hull = core;
    uint32_t fold_counts = 0;
    for (int i = 0; i < colour->live; i++) {
        core = box_overlap(core, colour->shapes[i].box);
        hull = box_around(hull, colour->shapes[i].box);
        fold_counts |= UINT32_C(1) << colour->shapes[i].folds;
    }
    colour->core = core;
    colour->hull = hull;
    colour->fold_counts = fold_counts;
    colour->surveyed = colour->live;
    paint_reach(colour);
}

/* Callers walk the list backwards, so the shape that takes this place has been tested. */
ALWAYS_INLINE void drop_shape(struct colour *colour, int index) {
    struct shape dropped = colour->shapes[index];
    colour->shapes[index] = colour->shapes[--colour->live];
    colour->shapes[colour->live] = dropped;
}

/* Sets the columns that a box may span in row `y`. False if nothing is in the way there. */
static bool measure_room(const struct colour *colour, const uint64_t *vacant, int y,
                         struct outline *room) {
    struct fold_box core = colour->core;
    bool beside_core = core.top <= y && y <= core.bottom;
    bool cramped = false;
    room->left[y] = 0;
    room->right[y] = FOLD_MAX_SIDE;
    for (int word = colour->hull.left / 64; word <= colour->hull.right / 64; word++) {
        int at = y * colour->stride + word;
        uint64_t blocked = colour->reach[at] & ~vacant[at];
        if (blocked && beside_core)
            blocked &= ~columns_in_word(core.left, core.right, word);
        if (!blocked)
            continue;
        cramped = true;
        uint64_t before = blocked & columns_in_word(0, core.left, word);
        uint64_t after = blocked & ~before;
        if (before)
            narrow_row(room, y, 64 * word + highest_bit(before) + 1, FOLD_MAX_SIDE);
        if (after)
            narrow_row(room, y, 0, 64 * word + lowest_bit(after) - 1);
    }
    return cramped;
}

void keep_shapes_within(struct colour *colour, const uint64_t *vacant) {
    struct outline room;
    bool cramped = false;
    for (int y = colour->hull.top; y <= colour->hull.bottom; y++)
        cramped |= measure_room(colour, vacant, y, &room);
    if (!cramped)
        return;
    /* Swept outwards, a box's top and bottom rows speak for all the rows between them. */
    for (int y = colour->core.top; y > colour->hull.top; y--)
        narrow_row(&room, y - 1, room.left[y], room.right[y]);
    for (int y = colour->core.top; y < colour->hull.bottom; y++)
        narrow_row(&room, y + 1, room.left[y], room.right[y]);
    for (int i = colour->live - 1; i >= 0; i--) {
        struct fold_box box = colour->shapes[i].box;
        if (box.left < greater(room.left[box.top], room.left[box.bottom]) ||
            box.right > lesser(room.right[box.top], room.right[box.bottom]))
            drop_shape(colour, i);
    }
}

void keep_shapes_holding(struct colour *colour, struct fold_box box) {
    for (int i = colour->live - 1; i >= 0; i--)
        if (!box_holds(colour->shapes[i].box, box))
            drop_shape(colour, i);
}

void keep_shapes_folded(struct colour *colour, uint32_t fold_counts) {
    for (int i = colour->live - 1; i >= 0; i--)
        if (!(fold_counts & bit(colour->shapes[i].folds)))
            drop_shape(colour, i);
}

void keep_one_shape(struct colour *colour, struct fold_box box) {
    for (int i = colour->live - 1; i >= 0; i--)
        if (!box_equals(colour->shapes[i].box, box))
            drop_shape(colour, i);
}
