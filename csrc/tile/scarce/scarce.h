/* The engine that branches where the choice is smallest. It suits boards with no short side, such
 * as solids, on which a sweep leaves hopeless corners open for too long.
 *
 * A position is the list of options that still fit. It is dead if an open item has none. */
#ifndef TILE_SCARCE_H
#define TILE_SCARCE_H

#include "base/control.h"
#include "tile/scarce/options.h"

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
    bool has_learnt; /* Until it has remembered something, a call that paused would only repeat. */
    uint64_t work;
    int *moves; /* Unless NULL, the first moves that are not dead go here, and are not followed. */
    int depth;
    int *laid; /* The copies of each plural kind. */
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
            first = item < first ? item : first;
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

/* The open items by their first numbers, and the copies laid. Its tag is how many are open. */
static struct key key_of(const struct search *search, const struct position *at) {
    const struct tile_problem *problem = search->sweep->problem;
    uint32_t open = 0;
    for (int i = 0; i < search->sweep->key_words; i++)
        search->key[i] = 0;
    for (int word = 0; word < at->numbering->words; word++) {
        for (uint64_t rest = at->open[word]; rest; rest &= rest - 1, open++) {
            int item = at->numbering->item[64 * word + lowest_bit(rest)];
            add_item(search->key, 1,
                     item < problem->cells ? item : search->tables->field[item - problem->cells]);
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
    search->has_learnt = true;
    memo_add(&search->sweep->memo, key, search->sweep->memo.size, limbs);
}

/* Notes solutions that the latest moves lead to, and ends the call if it has all that it wants. */
static uint64_t credit(struct search *search, uint64_t solutions) {
    struct call *call = search->call;
    uint64_t weighted = solutions, *found = &call->job->found;
    if (search->after) { /* This is the run that a listing continues after. */
        search->after = NULL;
        return solutions;
    }
    bool is_weighted = call->enough && search->sweep->is_pinned;
    for (int depth = 0; depth < search->depth && (call->runs || is_weighted); depth++) {
        int listed = listed_at(search, search->levels + depth);
        if (call->runs)
            *call->runs++ = search->sweep->placements[listed];
        if (is_weighted &&
            __builtin_mul_overflow(weighted, search->sweep->stands_for[listed], &weighted))
            weighted = UINT64_MAX;
    }
    if (call->runs)
        *call->runs++ = END_OF_RUN;
    *found = weighted > UINT64_MAX - *found ? UINT64_MAX : *found + weighted;
    uint64_t enough = call->name == CALL_LIST ? (uint64_t)call->wanted : call->enough;
    search->has_ended = enough && *found >= enough;
    return solutions;
}

/* For a full board. */
static uint64_t finish(struct search *search) {
    const struct tile_problem *problem = search->sweep->problem;
    for (int k = 0; search->sweep->has_minimums && k < problem->kinds; k++)
        if (search->laid[k] < problem->kind[k].least &&
            !(search->tables->open[(problem->cells + k) / 64] >> (problem->cells + k) % 64 & 1))
            return 0;
    return credit(search, 1);
}

/* Counts a node. False if the call has to end. */
ALWAYS_INLINE bool may_go_on(struct search *search) {
    struct control *control = search->control;
    if (search->work / WORK_PER_EFFORT > search->call->job->effort && search->has_learnt)
        search->has_ended = search->call->job->paused = true;
    else if (++control->nodes % POLL_PERIOD == 0 && control_poll(control))
        fail(search, STATUS_STOPPED);
    return !search->has_ended;
}

/* Lists the options of the scarcest item, and gives `next` its room. False if there is no memory.
 */
ALWAYS_INLINE bool open_level(struct search *search, struct level *level, const struct position *at,
                              struct position *next, int words) {
    int pitch = at->list.count + LANES;
    if (level->room_words < (size_t)2 * words * pitch) {
        level->room = NEW(&search->arena, level->room_words = (size_t)4 * words * pitch, uint64_t);
        if (!level->room)
            return fail(search, STATUS_NO_MEMORY);
    }
    level->numbering = next->numbering = at->numbering;
    level->moves = (struct list){level->room, 0, pitch};
    next->list = (struct list){level->room + (size_t)words * pitch, 0, pitch};
    pad(&at->list, words, 0);
    int item = scarcest(&at->list, at->open, words);
    uint64_t chosen[MOST_WORDS], ignored[MOST_WORDS];
    for (int word = 0; word < words; word++)
        chosen[word] = word == item / 64 ? bit(item % 64) : 0;
    sift(&level->moves, &at->list, chosen, true, ignored, words);
    pad(&at->list, words, UINT64_MAX);
    return true;
}

/* The solutions that begin with the level's latest move. */
ALWAYS_INLINE uint64_t follow(struct search *search, struct level *level, const struct position *at,
                              struct position *next, int words) {
    const struct tile_problem *problem = search->sweep->problem;
    const struct numbering *numbering = at->numbering;
    uint64_t gone[MOST_WORDS], found[MOST_WORDS], open = 0, bare = 0, pinned = 0, count;
    int plural = NO_ITEM;
    for (int word = 0; word < words; word++) {
        gone[word] = level->moves.masks[word * level->moves.pitch + level->move];
        pinned |= gone[word] & numbering->pinned[word];
        open |= next->open[word] = at->open[word] & ~gone[word];
        if (gone[word] & numbering->plural[word]) {
            plural = numbering->item[64 * word + lowest_bit(gone[word] & numbering->plural[word])] -
                     problem->cells;
            gone[word] &= search->laid[plural] + 1 < problem->kind[plural].most
                              ? ~numbering->plural[word]
                              : UINT64_MAX;
        }
    }
    sift(&next->list, &at->list, gone, false, found, words);
    for (int word = 0; word < words; word++)
        bare |= next->open[word] & ~found[word];
    if (bare)
        return 0;
    if (search->moves) {
        *search->moves++ = listed_at(search, level);
        return 0;
    }
    if (plural != NO_ITEM)
        search->laid[plural]++;
    search->depth++;
    count = open ? explore(search, next) : finish(search);
    search->depth--;
    if (plural != NO_ITEM)
        search->laid[plural]--;
    if (count && pinned &&
        __builtin_mul_overflow(count, search->sweep->stands_for[listed_at(search, level)], &count))
        return fail(search, STATUS_OVERFLOW);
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
        if (__builtin_add_overflow(total, follow(search, level, at, &next, words), &total))
            return fail(search, STATUS_OVERFLOW);
        if (search->has_ended)
            return 0;
    }
    return total;
}

static uint64_t branch_on_any(struct search *search, const struct position *from) {
    struct position at;
    uint64_t kept[MOST_WORDS];
    int items = 0, words = from->numbering->words;
    at.list = from->list;
    at.numbering = from->numbering;
    for (int word = 0; word < words; word++)
        items += count_bits(kept[word] =
                                (at.open[word] = from->open[word]) | at.numbering->plural[word]);
    if (items <= 64 * (words - 1) && at.list.count >= WORTH_RENUMBERING && !search->moves) {
        at.numbering = &search->levels[search->depth].renumbered;
        renumber(&search->levels[search->depth].renumbered, from->numbering, kept, &at.list,
                 at.open);
        words = at.numbering->words;
    }
    return words == 2   ? branch(search, &at, 2)
           : words == 3 ? branch(search, &at, 3)
                        : branch(search, &at, words);
}

static uint64_t explore(struct search *search, struct position *at) {
    uint64_t count, first_node = search->control->nodes;
    bool is_whole = !search->after && !search->moves;
    int open = count_bits(at->open[0]);
    for (int word = 1; word < at->numbering->words; word++)
        open += count_bits(at->open[word]);
    if (open >= atomic_load_explicit(&search->tables->fewest_remembered, memory_order_relaxed) &&
        is_whole && recall(search, at, &count) && !(count && search->call->runs))
        return count ? credit(search, count) : 0;
    count = at->numbering->words == 1 ? branch(search, at, 1) : branch_on_any(search, at);
    if (count > UINT32_MAX && search->sweep->limbs == 1)
        return fail(search, STATUS_OVERFLOW);
    if (search->control->nodes - first_node >= WORTH_REMEMBERING && is_whole && !search->has_ended)
        remember(search, at, count);
    return count;
}

static void use_kind(struct search *search, uint64_t *gone, int kind) {
    int item = search->sweep->problem->cells + kind;
    bool is_plural = search->tables->numbering.plural[item / 64] >> item % 64 & 1;
    if (!is_plural || ++search->laid[kind] == search->sweep->problem->kind[kind].most)
        add_item(gone, 1, item);
}

/* The solutions from the job's start, after some more moves. The position's list has its room. */
static uint64_t explore_after(struct search *search, struct position *start, const int *listed,
                              int moves) {
    const struct tile_sweep *sweep = search->sweep;
    const struct tile_job *job = search->call->job;
    const struct tables *tables = search->tables;
    int words = tables->numbering.words;
    uint64_t gone[MOST_WORDS], found[MOST_WORDS], open = 0;
    for (int word = 0; word < MOST_WORDS; word++)
        gone[word] = 0;
    for (int kind = 0; kind < sweep->problem->kinds; kind++)
        search->laid[kind] = 0;
    for (int i = 0; i < job->taken_count; i++)
        add_item(gone, 1, sweep->rank_of[job->taken[i]]);
    for (int i = 0; i < job->used_count; i++)
        use_kind(search, gone, job->used[i]);
    for (int i = 0; i < moves; i++) {
        for (int word = 0; word < words; word++)
            gone[word] |=
                tables->whole.masks[word * tables->whole.pitch + listed[i]] & tables->open[word];
        use_kind(search, gone, kind_of(sweep->problem, sweep->placements[listed[i]]));
    }
    if (words == 2)
        sift(&start->list, &tables->whole, gone, false, found, 2);
    else
        sift(&start->list, &tables->whole, gone, false, found, words);
    while (start->list.count && !has_items(&start->list, start->list.count - 1, words))
        start->list.count--; /* The whole list's padding is zeros. */
    for (int word = 0; word < words; word++) {
        open |= start->open[word] = tables->open[word] & ~gone[word];
        if (start->open[word] & ~found[word])
            return 0;
    }
    return open ? explore(search, start) : 0;
}

/* Follows an even sample of the positions at each depth, and scales up by their moves. */
static void estimate(struct search *search, struct position *start, int *moves) {
    size_t samples = search->call->samples, pitch = search->sweep->problem->cells;
    int *layer = NEW(&search->arena, 2 * samples * pitch, int),
        *next_layer = layer + samples * pitch;
    uint64_t random = 1;
    double all = 1;
    for (size_t kept = 1, depth = 0; layer && kept && !search->has_ended; depth++) {
        uint64_t work = search->work;
        size_t seen = 0;
        for (size_t i = 0; i < kept; i++) {
            search->moves = moves;
            explore_after(search, start, layer + i * pitch, (int)depth);
            for (const int *move = moves; move < search->moves; move++, seen++) {
                random = mix(random, seen);
                size_t place = seen < samples ? seen : (size_t)((random >> 32) * (seen + 1) >> 32);
                for (size_t step = 0; place < samples && step <= depth; step++)
                    next_layer[place * pitch + step] =
                        step < depth ? layer[i * pitch + step] : *move;
            }
        }
        search->call->nodes += all / (double)kept * (double)(search->work - work) / WORK_PER_EFFORT;
        all *= (double)seen / (double)kept;
        kept = seen < samples ? seen : samples;
        int *spent = layer;
        layer = next_layer;
        next_layer = spent;
    }
}

static void answer(struct search *search, struct position *start) {
    struct call *call = search->call;
    int *moves = NEW(&search->arena, start->list.pitch, int);
    if (moves && call->name == CALL_ESTIMATE) {
        estimate(search, start, moves);
    } else if (moves && call->name == CALL_MOVES) {
        search->moves = moves;
        explore_after(search, start, NULL, 0);
        while (moves < search->moves)
            *call->runs++ = search->sweep->placements[*moves++];
        *call->runs = END_OF_RUN;
    } else if (moves) {
        uint64_t count = explore_after(search, start, NULL, 0);
        for (int limb = 0; call->count && limb < 2 && limb < search->sweep->limbs; limb++)
            call->count[limb] = (uint32_t)(count >> 32 * limb);
    }
    if (search->arena.failed)
        fail(search, STATUS_NO_MEMORY);
}

static enum status run(struct tile_sweep *sweep, struct call *call) {
    const struct tile_problem *problem = sweep->problem;
    struct tables *tables = sweep->tables;
    struct search search;
    search.sweep = sweep;
    search.tables = tables;
    search.call = call;
    search.control = call->control;
    search.arena = (struct arena){0};
    search.failure = STATUS_NONE;
    search.has_learnt = search.has_ended = call->job->paused = false;
    search.work = 0;
    search.moves = NULL;
    search.depth = 0;
    search.after = call->after;
    search.laid = NEW(&search.arena, problem->kinds, int);
    search.key = NEW(&search.arena, sweep->key_words, uint64_t);
    search.levels = NEW(&search.arena, problem->cells, struct level);
    struct position start;
    start.numbering = &tables->numbering;
    start.list = tables->whole;
    start.list.masks =
        NEW(&search.arena, (size_t)tables->numbering.words * start.list.pitch, uint64_t);
    call->job->found = 0;
    if (search.arena.failed || call->job->taken_count == problem->cells) {
        search.failure = search.arena.failed ? STATUS_NO_MEMORY : STATUS_BAD_INPUT;
    } else {
        for (int depth = 0; depth < problem->cells; depth++)
            search.levels[depth].room_words = 0;
        answer(&search, &start);
    }
    call->job->effort = search.work / WORK_PER_EFFORT;
    arena_free(&search.arena);
    return search.failure == STATUS_NONE ? STATUS_FOUND : search.failure;
}

#endif
