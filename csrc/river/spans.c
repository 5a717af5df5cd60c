#include "river/spans.h"

static void add(uint64_t *mask, int member) {
    mask[member >> 6] |= bit(member & 63);
}

/* From one hole of a straight plank to the next. */
static int stride_of(const struct river_board *board, int low, int high) {
    return high - low < board->width ? 1 : board->width;
}

/* Adds the gaps along a row or a column that have one of these lengths. */
static void add_line(struct spans *spans, const uint64_t *pegs, uint64_t lengths, int hole,
                     int stride, int holes) {
    for (int last = 0, length = 0; holes--; hole += stride, length++)
        if (mask_has(pegs, hole)) {
            if (last && lengths >> length & 1)
                spans->list[spans->count++] = (struct span){last, hole, length};
            last = hole;
            length = 0;
        }
}

/* The rows come first, and then the columns in the order of their first pegs. False if the board
 * is not valid. */
static bool list_spans(struct spans *spans, const struct river_board *board) {
    int width = board->width, holes = width * board->height;
    uint64_t pegs[MAX_HOLES / 64 + 1];
    for (int i = 0; i <= MAX_HOLES / 64; i++)
        pegs[i] = 0;
    for (int i = 0; i < board->peg_count; i++) {
        if (board->pegs[i] < 1 || board->pegs[i] > holes)
            return false;
        add(pegs, board->pegs[i]);
    }
    uint64_t lengths = bit(board->held), columns = 0;
    for (int i = 0; i < board->plank_count; i++) {
        int low = board->ends[2 * i], high = board->ends[2 * i + 1];
        if (low >= high || high > holes)
            return false;
        lengths |= bit((high - low) / stride_of(board, low, high));
    }
    spans->count = 0;
    for (int hole = 1; hole <= holes; hole += width)
        add_line(spans, pegs, lengths, hole, 1, width);
    for (int y = 0, hole = 1; y < board->height; y++)
        for (int x = 0; x < width; x++, hole++)
            if (mask_has(pegs, hole) && !(columns & bit(x))) {
                columns |= bit(x);
                add_line(spans, pegs, lengths, hole, width, board->height - y);
            }
    return board->hiker > 0 && board->hiker <= holes && mask_has(pegs, board->hiker);
}

/* `over` has a place for each hole, for the span of a row that passes over it. */
static void fill_masks(struct spans *spans, const struct river_board *board, uint64_t *over) {
    int words = spans->words;
    for (int index = 0; index < spans->count; index++) {
        struct span span = spans->list[index];
        add(spans->at + span.low * words, index);
        add(spans->at + span.high * words, index);
        add(spans->of_length + span.length * words, index);
        add(spans->clashing + index * words, index);
        int stride = stride_of(board, span.low, span.high);
        for (int hole = span.low + stride; hole < span.high; hole += stride) {
            if (over[hole]) {
                add(spans->clashing + index * words, (int)over[hole] - 1);
                add(spans->clashing + (over[hole] - 1) * words, index);
            }
            over[hole] = index + 1;
        }
    }
    for (int index = 0; index < spans->count; index++)
        for (int i = 0; i < words; i++)
            spans->touching[index * words + i] = spans->at[spans->list[index].low * words + i] |
                                                 spans->at[spans->list[index].high * words + i];
}

/* False if a plank lies on no span, or clashes with another. */
static bool lay_planks(struct spans *spans, const struct river_board *board) {
    int words = spans->words;
    for (int plank = 0; plank < board->plank_count; plank++) {
        int span = -1, low = board->ends[2 * plank], high = board->ends[2 * plank + 1];
        for (int i = 0; i < words; i++) {
            uint64_t both = spans->at[low * words + i] & spans->at[high * words + i];
            span = both ? 64 * i + lowest_bit(both) : span;
        }
        if (span < 0 || masks_meet(spans->planks, spans->clashing + span * words, words))
            return false;
        add(spans->planks, span);
    }
    return true;
}

enum status river_spans(struct spans *spans, const struct river_board *board, struct arena *arena) {
    if (board->width < 1 || board->width > RIVER_MAX_SIDE || board->height < 1 ||
        board->height > RIVER_MAX_SIDE || board->held < 0 || board->held >= RIVER_MAX_SIDE)
        return STATUS_BAD_INPUT;
    int places = board->width * board->height + 1;
    spans->list = NEW(arena, 2 * places, struct span);
    if (arena->failed)
        return STATUS_NO_MEMORY;
    if (!list_spans(spans, board))
        return STATUS_BAD_INPUT;
    int words = spans->words = spans->count > 64 ? (spans->count + 63) / 64 : 1;
    int in_masks = (1 + places + RIVER_MAX_SIDE + 2 * spans->count) * words;
    spans->planks = NEW(arena, in_masks + places, uint64_t);
    if (arena->failed)
        return STATUS_NO_MEMORY;
    for (int i = 0; i < in_masks + places; i++)
        spans->planks[i] = 0;
    spans->at = spans->planks + words;
    spans->of_length = spans->at + places * words;
    spans->touching = spans->of_length + RIVER_MAX_SIDE * words;
    spans->clashing = spans->touching + spans->count * words;
    fill_masks(spans, board, spans->planks + in_masks);
    return lay_planks(spans, board) ? STATUS_FOUND : STATUS_BAD_INPUT;
}
