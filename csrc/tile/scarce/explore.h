/* The search that branches where the choice is smallest. It suits boards with no short side, such
 * as solids, on which a sweep leaves hopeless corners open for too long.
 *
 * A position is the list of options that still fit. It is dead if an open item has none. */
#ifndef TILE_SCARCE_EXPLORE_H
#define TILE_SCARCE_EXPLORE_H

#include "base/control.h"
#include "tile/scarce/scarcest.h"
#include "tile/scarce/tables.h"

enum { POLL_PERIOD = 1 << 14, WORTH_REMEMBERING = 4096 /* nodes */ };
enum { WORTH_RENUMBERING = 300 /* options */ };
enum { NODE_WORK = 150, WORK_PER_EFFORT = 300 }; /* In words that are sifted. */

/* One depth of the search. */
struct level {
    struct list moves;
    const struct numbering *numbering;
    int move;   /* The latest. */
    int listed; /* Where the sweep lists that, or -1 if nothing has needed to know. */
    uint64_t *room;
    size_t room_words;
    struct numbering renumbered;
};

struct search {
    struct tile_sweep *sweep;
    struct tables *tables;
    struct call *call;
    struct control *control;
    struct arena arena;
    enum status failure; /* STATUS_NONE while all is well. */
    bool has_ended;
    bool has_remembered; /* Until it has, a call that paused would only repeat itself. */
    uint64_t work;
    int *moves; /* Unless NULL, the first moves that are not dead go here, and are not followed. */
    int depth;
    int *laid; /* The copies of each multiple kind. */
    const int *after;
    uint64_t *key;
    struct level *levels;
};

/* The `open` items each have an option. */
struct position {
    struct list list;
    const struct numbering *numbering;
    uint64_t open[MOST_WORDS];
};

static uint64_t explore(struct search *search, struct position *at);

/* Ends the call. Returns 0, as the count of a search that has ended. */
static uint64_t fail(struct search *search, enum status status) {
    search->failure = status;
    search->has_ended = true;
    return 0;
}

/* Where the sweep lists a level's latest move: with those that start on the same cell. */
static int listed_at(const struct search *search, struct level *level) {
    if (level->listed >= 0)
        return level->listed;
    const struct list *whole = &search->tables->whole;
    int words = search->tables->numbering.words, first = INT16_MAX;
    uint64_t mask[MOST_WORDS];
    for (int word = 0; word < words; word++)
        mask[word] = 0;
    for (int word = 0; word < level->numbering->words; word++) {
        for (uint64_t rest = level->moves.masks[word * level->moves.pitch + level->move]; rest;
             rest &= rest - 1) {
            int item = level->numbering->item[64 * word + lowest_bit(rest)];
            add_item(mask, 1, item);
            first = smaller(first, item);
        }
    }
    for (level->listed = search->sweep->starts[first];; level->listed++) {
        int same = 0;
        while (same < words && whole->masks[same * whole->pitch + level->listed] == mask[same])
            same++;
        if (same == words)
            return level->listed;
    }
}

/* The open items by their original numbers, and the copies laid. Its tag is how many are open. */
static struct key key_of(const struct search *search, const struct position *at) {
    const struct tile_problem *problem = search->sweep->problem;
    uint32_t open = 0;
    for (int i = 0; i < search->sweep->key_words; i++)
        search->key[i] = 0;
    for (int word = 0; word < at->numbering->words; word++) {
        for (uint64_t rest = at->open[word]; rest; rest &= rest - 1) {
            open++;
            int item = at->numbering->item[64 * word + lowest_bit(rest)];
            if (item < problem->cells)
                add_item(search->key, 1, item);
            else
                add_item(search->key, 1, search->tables->field[item - problem->cells]);
        }
    }
    for (int kind = 0; kind < problem->kinds; kind++) {
        int field = search->tables->field[kind];
        if (!is_uncounted(search->sweep, kind))
            search->key[field / 64] |= (uint64_t)search->laid[kind] << field % 64;
    }
    return (struct key){search->key, open};
}

static bool recall(const struct search *search, const struct position *at, uint64_t *count) {
    struct memo *memo = &search->sweep->memo;
    uint32_t limbs[3] = {0};
    bool is_known = memo_find(memo, key_of(search, at), memo->size, limbs);
    *count = (uint64_t)limbs[1] << 32 | limbs[0];
    return is_known;
}

static void remember(struct search *search, const struct position *at, uint64_t count) {
    struct key key = key_of(search, at);
    uint32_t limbs[3] = {(uint32_t)count, (uint32_t)(count >> 32)};
    _Atomic int *fewest = &search->tables->fewest_remembered;
    if ((int)key.tag < atomic_load_explicit(fewest, memory_order_relaxed))
        atomic_store_explicit(fewest, (int)key.tag, memory_order_relaxed);
    search->has_remembered = true;
    memo_add(&search->sweep->memo, key, search->sweep->memo.size, limbs);
}

/* Appends the latest moves to the call's runs. */
static void write_run(struct search *search) {
    int *run = search->call->runs;
    for (int depth = 0; depth < search->depth; depth++)
        run[depth] = search->sweep->placements[listed_at(search, search->levels + depth)];
    run[search->depth] = END_OF_RUN;
    search->call->runs += search->depth + 1;
}

/* These solutions, and those that the latest moves stand for by symmetry. */
static uint64_t with_images(struct search *search, uint64_t solutions) {
    for (int depth = 0; depth < search->depth; depth++) {
        int listed = listed_at(search, search->levels + depth);
        solutions = capped_product(solutions, search->sweep->stands_for[listed]);
    }
    return solutions;
}

/* Notes solutions that the latest moves lead to, and ends the call if it has all that it wants. */
static void note_solutions(struct search *search, uint64_t solutions) {
    struct call *call = search->call;
    if (search->after) { /* This is the run that a listing continues after. */
        search->after = NULL;
        return;
    }
    if (call->runs)
        write_run(search);
    if (call->enough && search->sweep->is_pinned)
        solutions = with_images(search, solutions);
    call->request->found = capped_sum(call->request->found, solutions);
    uint64_t enough = call->name == CALL_LIST ? (uint64_t)call->wanted : call->enough;
    search->has_ended = enough && call->request->found >= enough;
}

static bool meets_minimums(const struct search *search) {
    const struct tile_problem *problem = search->sweep->problem;
    for (int k = 0; k < problem->kinds; k++) {
        bool is_single = has_bit(search->tables->open, problem->cells + k);
        if (!is_single && search->laid[k] < problem->kind[k].least)
            return false;
    }
    return true;
}

/* The solutions that a full board is: 1 or 0. */
static uint64_t finish(struct search *search) {
    if (search->sweep->has_minimums && !meets_minimums(search))
        return 0;
    note_solutions(search, 1);
    return 1;
}

/* Counts a node. False if the call has to end. */
ALWAYS_INLINE bool may_go_on(struct search *search) {
    bool is_spent = search->work / WORK_PER_EFFORT > search->call->request->effort;
    if (is_spent && (search->has_remembered || search->sweep->brief)) {
        search->call->request->paused = true;
        search->has_ended = true;
    } else if (control_visit(search->control, POLL_PERIOD)) {
        fail(search, STATUS_STOPPED);
    }
    return !search->has_ended;
}

/* Lists the options of the scarcest item, and gives `next` its room. False without memory. */
ALWAYS_INLINE bool open_level(struct search *search, struct level *level, const struct position *at,
                              struct position *next, int words) {
    int pitch = at->list.count + OPTIONS_AT_ONCE;
    if (level->room_words < (size_t)2 * words * pitch) {
        level->room_words = (size_t)4 * words * pitch;
        level->room = NEW(&search->arena, level->room_words, uint64_t);
        if (!level->room) {
            fail(search, STATUS_NO_MEMORY);
            return false;
        }
    }
    level->numbering = at->numbering;
    next->numbering = at->numbering;
    level->moves = (struct list){level->room, 0, pitch};
    next->list = (struct list){level->room + (size_t)words * pitch, 0, pitch};
    pad(&at->list, words, 0);
    struct scarcest chosen = scarcest(&at->list, at->open, words);
    pick(&level->moves, &at->list, chosen.item, chosen.options, words);
    pad(&at->list, words, UINT64_MAX);
    return true;
}

/* The solutions that begin with the level's latest move. */
ALWAYS_INLINE uint64_t follow(struct search *search, struct level *level, const struct position *at,
                              struct position *next, int words) {
    const struct tile_problem *problem = search->sweep->problem;
    const struct numbering *numbering = at->numbering;
    uint64_t gone[MOST_WORDS], found[MOST_WORDS];
    uint64_t open = 0, without_option = 0, pinned = 0;
    int kind = NO_ITEM; /* The move's, if it is multiple. */
    for (int word = 0; word < words; word++) {
        gone[word] = level->moves.masks[word * level->moves.pitch + level->move];
        pinned |= gone[word] & numbering->pinned[word];
        next->open[word] = at->open[word] & ~gone[word];
        open |= next->open[word];
        uint64_t kind_bit = gone[word] & numbering->multiple[word];
        if (kind_bit) {
            kind = numbering->item[64 * word + lowest_bit(kind_bit)] - problem->cells;
            bool is_last_copy = search->laid[kind] + 1 >= problem->kind[kind].most;
            if (!is_last_copy)
                gone[word] &= ~kind_bit;
        }
    }
    sift(&next->list, &at->list, gone, found, words);
    for (int word = 0; word < words; word++)
        without_option |= next->open[word] & ~found[word];
    if (without_option)
        return 0;
    if (search->moves) {
        *search->moves = listed_at(search, level);
        search->moves++;
        return 0;
    }
    if (kind != NO_ITEM)
        search->laid[kind]++;
    search->depth++;
    uint64_t count = open ? explore(search, next) : finish(search);
    search->depth--;
    if (kind != NO_ITEM)
        search->laid[kind]--;
    if (count && pinned) {
        int stands_for = search->sweep->stands_for[listed_at(search, level)];
        if (__builtin_mul_overflow(count, (uint64_t)stands_for, &count))
            return fail(search, STATUS_OVERFLOW);
    }
    return count;
}

ALWAYS_INLINE uint64_t branch(struct search *search, const struct position *at, int words) {
    struct level *level = search->levels + search->depth;
    struct position next;
    if (!open_level(search, level, at, &next, words))
        return 0;
    uint64_t total = 0;
    search->work += (uint64_t)level->moves.count * (NODE_WORK + at->list.count * words);
    for (int move = 0; move < level->moves.count; move++) {
        level->move = move;
        level->listed = -1;
        if (search->after &&
            search->after[search->depth] != search->sweep->placements[listed_at(search, level)])
            continue;
        if (!may_go_on(search))
            return 0;
        uint64_t count = follow(search, level, at, &next, words);
        if (__builtin_add_overflow(total, count, &total))
            return fail(search, STATUS_OVERFLOW);
        if (search->has_ended)
            return 0;
    }
    return total;
}

/* For a position of several words, which is first given fewer if that pays. */
static uint64_t branch_on_several_words(struct search *search, const struct position *from) {
    struct position at;
    uint64_t kept[MOST_WORDS];
    int items = 0, words = from->numbering->words;
    at.list = from->list;
    at.numbering = from->numbering;
    for (int word = 0; word < words; word++) {
        at.open[word] = from->open[word];
        kept[word] = at.open[word] | at.numbering->multiple[word];
        items += count_bits(kept[word]);
    }
    if (items <= 64 * (words - 1) && at.list.count >= WORTH_RENUMBERING && !search->moves) {
        at.numbering = &search->levels[search->depth].renumbered;
        renumber(&search->levels[search->depth].renumbered, from->numbering, kept, &at.list,
                 at.open);
        words = at.numbering->words;
    }
    /* A constant lets the compiler unroll the loops over words. */
    if (words == 2)
        return branch(search, &at, 2);
    if (words == 3)
        return branch(search, &at, 3);
    return branch(search, &at, words);
}

static uint64_t explore(struct search *search, struct position *at) {
    uint64_t count, first_node = search->control->nodes;
    bool is_whole = !search->after && !search->moves;
    int open = count_bits(at->open[0]);
    for (int word = 1; word < at->numbering->words; word++)
        open += count_bits(at->open[word]);
    int fewest = atomic_load_explicit(&search->tables->fewest_remembered, memory_order_relaxed);
    if (open >= fewest && is_whole && recall(search, at, &count)) {
        if (!count)
            return 0;
        if (!search->call->runs) { /* The memo has counts, and no placements. */
            note_solutions(search, count);
            return count;
        }
    }
    if (at->numbering->words == 1)
        count = branch(search, at, 1);
    else
        count = branch_on_several_words(search, at);
    if (count > UINT32_MAX && search->sweep->limbs == 1)
        return fail(search, STATUS_OVERFLOW);
    if (search->control->nodes - first_node >= WORTH_REMEMBERING && is_whole && !search->has_ended)
        remember(search, at, count);
    return count;
}

static void use_kind(struct search *search, uint64_t *gone, int kind) {
    int item = search->sweep->problem->cells + kind;
    if (has_bit(search->tables->numbering.multiple, item)) {
        search->laid[kind]++;
        if (search->laid[kind] != search->sweep->problem->kind[kind].most)
            return;
    }
    add_item(gone, 1, item);
}

/* The solutions from the request's start after some more moves. `start` has room for its list. */
static uint64_t explore_after(struct search *search, struct position *start, const int *listed,
                              int moves) {
    const struct tile_sweep *sweep = search->sweep;
    const struct tile_request *request = search->call->request;
    const struct tables *tables = search->tables;
    int words = tables->numbering.words;
    uint64_t gone[MOST_WORDS], found[MOST_WORDS], open = 0;
    for (int word = 0; word < MOST_WORDS; word++)
        gone[word] = 0;
    for (int kind = 0; kind < sweep->problem->kinds; kind++)
        search->laid[kind] = 0;
    for (int i = 0; i < request->taken_count; i++)
        add_item(gone, 1, sweep->rank_of[request->taken[i]]);
    for (int i = 0; i < request->used_count; i++)
        use_kind(search, gone, request->used[i]);
    for (int i = 0; i < moves; i++) {
        for (int word = 0; word < words; word++)
            gone[word] |=
                tables->whole.masks[word * tables->whole.pitch + listed[i]] & tables->open[word];
        use_kind(search, gone, kind_of(sweep->problem, sweep->placements[listed[i]]));
    }
    if (words == 2) /* The commonest, as a constant. */
        sift(&start->list, &tables->whole, gone, found, 2);
    else
        sift(&start->list, &tables->whole, gone, found, words);
    while (start->list.count && !has_items(&start->list, start->list.count - 1, words))
        start->list.count--; /* The whole list's padding is zeros. */
    for (int word = 0; word < words; word++) {
        start->open[word] = tables->open[word] & ~gone[word];
        open |= start->open[word];
        if (start->open[word] & ~found[word])
            return 0;
    }
    return open ? explore(search, start) : 0;
}

#endif
