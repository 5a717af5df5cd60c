/* Counting, and the search for any one solution, which is a count that ends at the first.
 *
 * With a large memo, a walk spends most of its time waiting for memory. So several walks, called
 * lanes, take turns, and each has its entries fetched while the others work. Only the first lane's
 * count is used. The rest take up moves that it has yet to reach, and leave their results in the
 * memo. */
#ifndef TILE_COUNT_H
#define TILE_COUNT_H

#include "tile/sweep/walker.h"

enum { LANES = 8, NODES_BEFORE_LANES = 4000 };

ALWAYS_INLINE void set_count(uint32_t *count, int limbs, uint32_t small) {
    count[0] = small;
    for (int limb = 1; limb < limbs; limb++)
        count[limb] = 0;
}

/* The count, or the largest word if it is more. */
ALWAYS_INLINE uint64_t in_one_word(const uint32_t *count, int limbs) {
    for (int limb = 2; limb < limbs; limb++)
        if (count[limb])
            return UINT64_MAX;
    return limbs > 1 ? (uint64_t)count[1] << 32 | *count : *count;
}

/* False if the sum outgrows its limbs. */
ALWAYS_INLINE bool add_count(uint32_t *sum, const uint32_t *count, int limbs, uint64_t times) {
    uint64_t carry = 0;
    for (int limb = 0; limb < limbs; limb++) {
        carry += sum[limb] + times * count[limb];
        sum[limb] = (uint32_t)carry;
        carry >>= 32;
    }
    return carry == 0;
}

/* The node for a frame with an area still to open, of whose moves some lead to a solution. */
static uint32_t add_node(struct walker *walker, const struct frame *frame) {
    const struct board *board = &walker->board;
    const struct position *at = as_position(frame->at), *last = at;
    size_t live = 0;
    for (char *place = frame->first; place < frame->end; place += position_bytes(board)) {
        if (as_position(place)->count_or_node) {
            live++;
            last = as_position(place);
        }
    }
    if (live == 1 && unopened(board, last) == unopened(board, at))
        return last->count_or_node;
    struct diagram *diagram = &walker->sweep->diagram;
    size_t node = atomic_load_explicit(&diagram->used, memory_order_relaxed);
    do {
        if (node + live > diagram->capacity) {
            walker->failure = STATUS_OVERFLOW;
            return 0;
        }
    } while (!atomic_compare_exchange_weak(&diagram->used, &node, node + live));
    struct edge *edge = diagram->edges + node;
    for (char *place = frame->first; place < frame->end; place += position_bytes(board)) {
        const struct position *move = as_position(place);
        if (!move->count_or_node)
            continue;
        bool opens_a_cell = unopened(board, move) != unopened(board, at);
        *edge = (struct edge){
            .target = move->count_or_node,
            .opened = opens_a_cell ? at->first_free : NO_CELL,
            .opens_last = !unopened(board, move),
            .ends_node = move == last,
        };
        edge++;
    }
    return (uint32_t)node;
}

/* Gives a frame the result of its latest move: the number of ways to finish or, while an area is
 * still to open, a node of the diagram. The sum of a frame with such an area is just 0 or 1.
 * False if the call has to end. */
ALWAYS_INLINE bool add_result(struct walker *walker, struct frame *frame, uint32_t *sum) {
    int limbs = entry_size(&walker->board).limbs;
    const uint32_t *result = sum + limbs;
    latest_move(walker, frame)->count_or_node = *result;
    if (limbs == 1 && !*result)
        return true;
    if (unopened(&walker->board, as_position(frame->at)))
        *sum = 1;
    else if (!add_count(sum, result, limbs, walker->sweep->stands_for[latest_index(walker, frame)]))
        walker->failure = STATUS_OVERFLOW;
    return walker->failure == STATUS_NONE;
}

static int *write_route(const struct walker *walker, const struct frame *end, int *run) {
    for (const int *step = walker->route; *step != END_OF_RUN; step++) {
        *run = *step;
        run++;
    }
    return write_placements(walker, end, run);
}

/* Notes solutions that a frame's latest move leads to. False if the call has all that it wants. */
static bool note_solutions(struct walker *walker, struct call *call, const struct frame *frame,
                           uint64_t solutions) {
    if (call->runs)
        write_route(walker, frame + 1, call->runs);
    else if (walker != walker->leader)
        return true;
    if (walker->sweep->is_pinned && call->enough) {
        for (const struct frame *step = walker->frames; step <= frame; step++)
            solutions =
                capped_product(solutions, walker->sweep->stands_for[latest_index(walker, step)]);
    }
    uint64_t *found = &walker->request->found;
    *found = capped_sum(*found, solutions);
    return !call->enough || *found < call->enough;
}

/* Two lanes that reach one state would do all twice, in step, if their moves came alike. */
ALWAYS_INLINE void swap_ends(const struct walker *walker, const struct frame *frame) {
    char *last = frame->end - position_bytes(&walker->board);
    copy_position(walker, frame->end, frame->first);
    copy_position(walker, frame->first, last);
    copy_position(walker, last, frame->end);
}

/* A bit of the lane's number, so that any two lanes differ at one depth in three. */
ALWAYS_INLINE bool should_swap_ends(const struct walker *walker) {
    int lane = (int)(walker - walker->leader);
    return (lane >> (walker->depth % 3) & 1) != 0;
}

/* Writes the result of a move, if that takes no search. */
ALWAYS_INLINE bool find_result(struct walker *walker, const struct call *call,
                               const struct position *move, uint32_t *result) {
    int limbs = entry_size(&walker->board).limbs;
    if (move->cells_left == 0) {
        set_count(result, limbs, 1);
        return true;
    }
    set_count(result, limbs, 0);
    if (!recall(walker, move, result))
        return false;
    /* The memo tells that there is a solution, but not its placements. */
    bool needs_placements = call->runs && *result;
    return !needs_placements;
}

/* Works past a node, and then until it would wait for memory. False if the call has to end. */
static bool take_turn(struct walker *walker, struct call *call, uint64_t until_node) {
    const int limbs = entry_size(&walker->board).limbs;
    struct frame *frame = walker->frames + walker->depth;
    uint32_t *sum = walker->sums + (size_t)walker->depth * limbs;
    for (;;) {
        if (frame->next == frame->end) {
            if (*sum && unopened(&walker->board, as_position(frame->at))) {
                *sum = add_node(walker, frame);
                if (!*sum)
                    return false;
            }
            remember(walker, as_position(frame->at), sum);
            if (frame == walker->frames) {
                walker->depth = -1;
                return true;
            }
            frame--;
            sum -= limbs;
            if (!add_result(walker, frame, sum))
                return false;
            continue;
        }
        const struct position *move = as_position(frame->next);
        uint32_t *result = sum + limbs;
        frame->next += position_bytes(&walker->board);
        if (find_result(walker, call, move, result)) {
            bool may_have_solutions = limbs > 1 || *result;
            if (may_have_solutions &&
                !note_solutions(walker, call, frame, in_one_word(result, limbs)))
                return false;
            if (!add_result(walker, frame, sum))
                return false;
            continue;
        }
        if (!open_next_frame(walker, frame))
            return false;
        frame++;
        sum = result;
        set_count(sum, limbs, 0);
        if (frame->end == frame->first || !worth_remembering(walker, as_position(frame->at)))
            continue;
        if (walker->control->nodes > until_node)
            break;
        fetch_ahead(walker, frame);
    }
    walker->depth = (int)(frame - walker->frames);
    if (should_swap_ends(walker))
        swap_ends(walker, frame);
    return true;
}

static bool begin_count(struct walker *walker) {
    set_count(walker->sums, entry_size(&walker->board).limbs, 0);
    walker->depth = 0;
    return open_first_frame(walker);
}

/* Gives an idle lane the move that the leader would reach last. False if the call has to end. */
static bool find_work(struct walker *lane, struct walker *leader) {
    if (!lane->frames && !allocate_stack(lane))
        return false;
    for (struct frame *frame = leader->frames; frame <= leader->frames + leader->depth; frame++) {
        while (frame->unclaimed > frame->next) {
            frame->unclaimed -= position_bytes(&lane->board);
            const struct position *move = as_position(frame->unclaimed);
            if (!worth_remembering(lane, move) || recall(lane, move, lane->sums))
                continue;
            int *last = write_placements(leader, frame, lane->route);
            last[0] =
                lane->sweep->placements[move_index(&lane->board, as_position(frame->at), move)];
            last[1] = END_OF_RUN;
            copy_position(lane, lane->positions, move);
            return begin_count(lane);
        }
    }
    return true;
}

static void count(struct walker *leader, struct call *call) {
    struct memo *memo = &leader->sweep->memo;
    uint64_t first_node = leader->control->nodes;
    /* On the way to a limit, other lanes would work on what is never needed. */
    bool may_share = call->runs || !call->enough;
    if (!begin_count(leader))
        return;
    while (leader->depth >= 0) {
        size_t buckets = atomic_load_explicit(&memo->mask[0], memory_order_relaxed);
        bool is_large = buckets * MEMO_WAYS * MEMO_SHARDS >= leader->sweep->lanes_from;
        bool is_long = leader->control->nodes - first_node > NODES_BEFORE_LANES;
        int lanes = may_share && is_long && is_large ? LANES : 1;
        uint64_t until_node = lanes > 1 ? 0 : leader->control->nodes + NODES_BEFORE_LANES;
        for (struct walker *lane = leader; lane < leader + lanes && leader->depth >= 0; lane++) {
            bool goes_on;
            if (lane->depth >= 0)
                goes_on = take_turn(lane, call, until_node);
            else
                goes_on = find_work(lane, leader);
            if (!goes_on) {
                leader->failure = lane->failure;
                return;
            }
        }
        /* All together, since finding one page of memory holds up what follows it. */
        for (struct walker *lane = leader; lane < leader + lanes; lane++)
            if (lane->depth >= 0)
                fetch_ahead(lane, lane->frames + lane->depth);
    }
    if (!call->count)
        return;
    for (int limb = 0; limb < entry_size(&leader->board).limbs; limb++)
        call->count[limb] = leader->sums[limb];
}

#endif
