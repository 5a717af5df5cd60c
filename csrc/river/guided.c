/* Tries plank moves best first (A*), by a bound on what the rest of the crossing must cost.
 *
 * Among many planks it seldom matters which one is lifted. So each starts as a *spare*: to lift it
 * gives the hiker a copy, and it blocks no gap. That only makes the board easier, so a best
 * solution there is a best one of the real board if it costs no more on it. If it does, the spares
 * that it relied on become real planks, and the search starts again. */
#include "river/guided.h"

#include "river/agenda.h"
#include "river/table.h"

enum {
    WORK_PER_VISIT = 16,
    START = 0,                   /* The first state, which has no parent. */
    TOOK_A_SPARE = 2 * MAX_HOLES /* Added to the hiker's peg, in a state's place. */
};

struct guided {
    const struct spans *spans;
    const struct river_board *board;
    int finish;
    cost step, move; /* A lay costs one of each. */
    struct network network;
    struct routes to_finish, from_hiker, scratch;
    struct arrival *starts;
    uint64_t *spares;
    struct table table; /* A state's parent is the cheapest candidate that has led to it. */
    struct agenda agenda;
    struct replay replay;
};

/* A state that is being tried. */
struct position {
    uint32_t number;
    const uint64_t *planks;
    int hiker;
    cost so_far, at_least;
};

static cost least(cost one, cost other) {
    return one < other ? one : other;
}

static cost greatest(cost one, cost other) {
    return one > other ? one : other;
}

static int length_of(const struct guided *search, int span) {
    return search->spans->list[span].length;
}

/* Continues `routes` from each peg where one of `planks` has this length. */
static struct queue starts_at_planks(struct guided *search, const struct routes *routes,
                                     const uint64_t *planks, int length) {
    struct queue starts = {search->starts, search->starts};
    for (int at = 0; at < routes->count; at++) {
        uint16_t peg = routes->order[at];
        if (plank_at(&search->network, planks, peg, length) != NO_SPAN)
            *starts.end++ = (struct arrival){routes->to[peg].cost, peg, 0, peg};
    }
    return starts;
}

/* The bound. */

/* Each gap on the hiker's route needs a lift and a lay, besides the step across. */
static struct terrain with_gaps(const struct guided *search, const uint64_t *planks, int barred) {
    return (struct terrain){planks, 3 * search->step + search->move, barred};
}

/* The hiker either crosses no gap of this length, or first goes to a plank that long. Gaps on the
 * way there cost just a step, as the route on from it may cross them again. */
static cost bound_by_fetching(struct guided *search, const struct position *now, int length) {
    struct routes *routes = &search->scratch;
    routes_from(&search->network, with_gaps(search, now->planks, length), search->finish, routes);
    cost avoiding = routes->to[now->hiker].cost;
    if (avoiding == search->to_finish.to[now->hiker].cost)
        return avoiding;
    struct queue starts = starts_at_planks(search, &search->to_finish, now->planks, length);
    struct terrain terrain = {now->planks, search->step, length};
    river_find_routes(&search->network, terrain, starts, routes);
    return least(avoiding, routes->to[now->hiker].cost);
}

/* The least that the rest can cost with empty hands. `to_finish` must be up to date. */
static cost bound(struct guided *search, const struct position *now) {
    const struct arrival *to = search->to_finish.to;
    cost rest = to[now->hiker].cost;
    uint64_t lengths = 0;
    for (int peg = now->hiker; rest < UNREACHABLE && peg != search->finish;
         peg = to[peg].previous) {
        const struct links *links = &search->network.links[peg];
        for (int side = 0; side < links->count; side++) {
            struct link link = links->list[side];
            if (link.peg == to[peg].previous && !mask_has(now->planks, link.span))
                lengths |= bit(length_of(search, link.span));
        }
    }
    for (; lengths; lengths &= lengths - 1)
        rest = greatest(rest, bound_by_fetching(search, now, lowest_bit(lengths)));
    return rest;
}

/* The moves from a state. */

static void propose(struct guided *search, const struct position *now, struct plank_move move,
                    cost before_the_lay, cost rest) {
    cost so_far = now->so_far + before_the_lay + search->step + search->move;
    cost at_least = greatest(now->at_least, so_far + rest);
    agenda_add(&search->agenda, (struct candidate){so_far, at_least, now->number, false, move});
    search->network.visits++; /* A candidate is about as much work. */
}

static bool is_blocked(const struct guided *search, const uint64_t *planks, int span) {
    int words = search->spans->words;
    if (length_of(search, span) == 1) /* Nothing can cross it. */
        return false;
    for (int i = 0; i < words; i++)
        if (planks[i] & ~search->spares[i] & search->spans->clashing[span * words + i])
            return true;
    return false;
}

/* Proposes each gap for a plank that is carried along `carried`, which starts where it is lifted.
 * It is the one of `sources` there, or else the one in hand. */
static void propose_lays(struct guided *search, const struct position *now, const uint64_t *planks,
                         const uint64_t *sources, int length, const struct routes *carried) {
    const struct spans *spans = search->spans;
    const struct arrival *to_finish = search->to_finish.to;
    for (int i = 0; i < spans->words; i++) {
        uint64_t gaps = spans->of_length[length * spans->words + i] & ~now->planks[i];
        for (; gaps; gaps &= gaps - 1) {
            uint16_t laid = (uint16_t)(64 * i + lowest_bit(gaps));
            uint16_t ends[] = {spans->list[laid].low, spans->list[laid].high};
            for (int end = 0; end < 2; end++) {
                struct arrival near = carried->to[ends[end]];
                if (near.cost == UNREACHABLE || is_blocked(search, planks, laid))
                    continue;
                struct plank_move move = {NO_SPAN, near.origin, laid, near.peg};
                if (sources) {
                    move.lifted = plank_at(&search->network, sources, near.origin, length);
                    near.cost += search->step;
                }
                cost across = search->step + to_finish[ends[1 - end]].cost;
                propose(search, now, move, near.cost, least(across, to_finish[near.peg].cost));
            }
        }
    }
}

static void propose_spares(struct guided *search, const struct position *now) {
    const struct spans *spans = search->spans;
    for (int length = 1; length < RIVER_MAX_SIDE; length++) {
        if (!masks_meet(search->spares, spans->of_length + length * spans->words, spans->words))
            continue;
        struct queue starts = starts_at_planks(search, &search->from_hiker, search->spares, length);
        river_find_routes(&search->network, on_foot(now->planks), starts, &search->scratch);
        propose_lays(search, now, now->planks, search->spares, length, &search->scratch);
    }
}

static bool has_taken_a_spare(const struct guided *search, uint32_t state) {
    return state_at(&search->table, state, search->table.words)->place >= TOOK_A_SPARE;
}

static void propose_real_plank(struct guided *search, const struct position *now, uint16_t lifted,
                               uint16_t peg) {
    int words = search->spans->words, length = length_of(search, lifted);
    struct arrival start = {search->from_hiker.to[peg].cost, peg, 0, peg};
    uint64_t left[MAX_WORDS], source[MAX_WORDS];
    mask_toggle(left, now->planks, lifted, words);
    for (int i = 0; i < words; i++)
        source[i] = left[i] ^ now->planks[i];
    struct queue starts = {&start, &start + 1};
    river_find_routes(&search->network, on_foot(left), starts, &search->scratch);
    propose_lays(search, now, left, source, length, &search->scratch);

    /* A plank that is in the way could really go where a spare has been taken from. */
    if (length > 1 && has_taken_a_spare(search, now->number))
        propose(search, now, (struct plank_move){lifted, peg, NO_SPAN, peg},
                start.cost + search->step, search->to_finish.to[peg].cost);
}

static void propose_moves(struct guided *search, const struct position *now, int held) {
    const struct spans *spans = search->spans;
    const struct arrival *walk = search->from_hiker.to;
    routes_from(&search->network, on_foot(now->planks), now->hiker, &search->from_hiker);
    if (walk[search->finish].cost < UNREACHABLE) {
        cost total = now->so_far + walk[search->finish].cost;
        agenda_add(&search->agenda, (struct candidate){total, total, now->number, true, {0}});
        if (total == now->at_least)
            return;
    }
    if (held) {
        propose_lays(search, now, now->planks, NULL, held, &search->from_hiker);
        return;
    }
    propose_spares(search, now);
    for (int i = 0; i < spans->words; i++)
        for (uint64_t real = now->planks[i] & ~search->spares[i]; real; real &= real - 1) {
            uint16_t lifted = (uint16_t)(64 * i + lowest_bit(real));
            if (walk[spans->list[lifted].low].cost == UNREACHABLE)
                continue;
            propose_real_plank(search, now, lifted, spans->list[lifted].low);
            propose_real_plank(search, now, lifted, spans->list[lifted].high);
        }
}

/* The search with spares. */

static const struct candidate *way_into(const struct guided *search, uint32_t state) {
    return search->agenda.all + state_at(&search->table, state, search->table.words)->parent;
}

/* Makes the candidate's move in `planks`, and returns the number of the state that it leads to. */
static uint32_t state_after(struct guided *search, const struct candidate *candidate,
                            uint64_t *planks) {
    struct table *table = &search->table;
    struct plank_move move = candidate->move;
    mask_copy(planks, state_at(table, candidate->state, table->words)->planks, table->words);
    bool takes_a_spare = move.lifted != NO_SPAN && mask_has(search->spares, move.lifted);
    if (move.lifted != NO_SPAN && !takes_a_spare)
        mask_flip(planks, move.lifted);
    if (move.laid != NO_SPAN)
        mask_flip(planks, move.laid);
    int place = move.lay_peg;
    if (takes_a_spare || has_taken_a_spare(search, candidate->state))
        place += TOOK_A_SPARE;
    return meet(table, planks, place, 0, 0, table->words);
}

/* The bound is costly, so it waits until a candidate is taken. If it shows the candidate to be
 * worse than it seemed, that is put back, to be taken once more in its right turn. */
static void try_move(struct guided *search, uint32_t number) {
    struct table *table = &search->table;
    struct candidate *candidate = search->agenda.all + number;
    uint64_t planks[MAX_WORDS];
    uint32_t known = table->count, met = state_after(search, candidate, planks);
    if (table->failure != STATUS_FOUND || met == START)
        return;
    struct state *state = state_at(table, met, table->words);
    bool is_new = met == known;
    bool is_put_back = !is_new && state->parent == number;
    if (!is_new && !is_put_back && way_into(search, met)->so_far <= candidate->so_far)
        return;
    state->parent = number;

    struct position now = {met, planks, candidate->move.lay_peg, candidate->so_far,
                           candidate->at_least};
    routes_from(&search->network, with_gaps(search, planks, 0), search->finish, &search->to_finish);
    cost rest = is_put_back ? 0 : bound(search, &now);
    if (now.so_far + rest <= now.at_least) {
        propose_moves(search, &now, 0);
    } else if (rest < UNREACHABLE) {
        candidate->at_least = now.so_far + rest;
        agenda_put_back(&search->agenda, number);
    }
}

static enum status find_with_spares(struct guided *search, struct candidate *last_walk) {
    const struct river_board *board = search->board;
    struct position start = {START, search->spans->planks, board->hiker, 0, 0};
    meet(&search->table, start.planks, start.hiker, board->held, 0, search->table.words);
    if (search->table.failure != STATUS_FOUND)
        return search->table.failure;
    routes_from(&search->network, with_gaps(search, start.planks, 0), search->finish,
                &search->to_finish);
    if (!board->held)
        start.at_least = bound(search, &start);
    if (start.at_least < UNREACHABLE)
        propose_moves(search, &start, board->held);
    while (search->table.failure == STATUS_FOUND && search->agenda.failure == STATUS_FOUND) {
        if (!search->agenda.waiting)
            return STATUS_NONE;
        search->network.control->nodes++;
        if (network_must_stop(&search->network))
            return STATUS_STOPPED;
        uint32_t number = agenda_take(&search->agenda);
        *last_walk = search->agenda.all[number];
        if (last_walk->finishes)
            return STATUS_FOUND;
        try_move(search, number);
    }
    return search->table.failure == STATUS_FOUND ? search->agenda.failure : search->table.failure;
}

/* From a solution with spares to a real one. */

static struct plan plan_to(const struct guided *search, uint32_t last, struct arena *arena) {
    struct plan plan = {NULL, 0};
    for (uint32_t state = last; state != START; state = way_into(search, state)->state)
        plan.count++;
    plan.moves = NEW(arena, plan.count, struct plank_move);
    if (!plan.moves)
        return plan;
    uint32_t state = last;
    for (int at = plan.count - 1; at >= 0; at--) {
        plan.moves[at] = way_into(search, state)->move;
        state = way_into(search, state)->state;
    }
    return plan;
}

/* Whether the plan works on the real board at this cost. If so, its steps are in `solution`. */
static bool holds(struct guided *search, struct plan plan, cost expected,
                  struct river_solution *solution) {
    if (!river_play(&search->replay, plan, solution))
        return false;
    return solution->count * search->step + plan.count * search->move == expected;
}

/* Makes real the spares that a plan lays planks across, or else those that it lifts. A plan that
 * does neither holds, so each attempt has fewer spares than the last. */
static void make_real(struct guided *search, struct plan plan) {
    int words = search->spans->words;
    bool crosses = false;
    for (int at = 0; at < plan.count; at++) {
        if (plan.moves[at].laid == NO_SPAN)
            continue;
        const uint64_t *clashing = search->spans->clashing + plan.moves[at].laid * words;
        if (masks_meet(search->spares, clashing, words))
            crosses = true;
        for (int i = 0; i < words; i++)
            search->spares[i] &= ~clashing[i];
    }
    if (crosses)
        return;
    for (int at = 0; at < plan.count; at++) {
        int lifted = plan.moves[at].lifted;
        if (lifted != NO_SPAN && mask_has(search->spares, lifted))
            mask_flip(search->spares, lifted);
    }
}

/* One search with the spares as they are. If it is STATUS_FOUND, `is_real` says whether its
 * solution holds. */
static enum status attempt(struct guided *search, struct river_solution *solution, bool *is_real) {
    struct arena arena = {0};
    struct candidate last_walk = {0};
    struct control *control = search->network.control;
    river_table_open(&search->table, search->spans->words, solution->memory / 4, control);
    search->agenda = agenda_open(solution->memory / 4 * 3);
    enum status status = find_with_spares(search, &last_walk);
    solution->most_states = search->agenda.count;
    if (status == STATUS_FOUND) {
        struct plan plan = plan_to(search, last_walk.state, &arena);
        *is_real = !arena.failed && holds(search, plan, last_walk.so_far, solution);
        if (arena.failed)
            status = STATUS_NO_MEMORY;
        else if (*is_real)
            solution->several = river_has_rival(&search->replay, plan);
        else
            make_real(search, plan);
    }
    arena_free(&arena);
    agenda_close(&search->agenda);
    river_table_close(&search->table);
    return control->stopped ? STATUS_STOPPED : status;
}

enum status river_guided_solve(struct guided *search, int64_t most_work,
                               struct river_solution *solution, struct control *control) {
    search->network.control = control;
    search->network.most_visits = search->network.visits + (uint64_t)most_work / WORK_PER_VISIT;
    enum status status = STATUS_FOUND;
    for (bool is_real = false; status == STATUS_FOUND && !is_real;)
        status = attempt(search, solution, &is_real);
    return status;
}

struct guided *river_guided(const struct spans *spans, const struct river_board *board, int finish,
                            bool by_steps, struct arena *arena) {
    struct guided *search = NEW(arena, 1, struct guided);
    if (!search)
        return NULL;
    search->spans = spans;
    search->board = board;
    search->finish = finish;
    search->step = by_steps ? bit(32) : 1;
    search->move = by_steps ? 1 : bit(32);
    int places = board->width * board->height + 1;
    river_network(&search->network, spans, places, search->step, arena);
    search->to_finish = river_new_routes(&search->network, arena);
    search->from_hiker = river_new_routes(&search->network, arena);
    search->scratch = river_new_routes(&search->network, arena);
    river_replay_open(&search->replay, &search->network, board->hiker, finish, arena);
    search->starts = NEW(arena, places, struct arrival);
    search->spares = NEW(arena, spans->words, uint64_t);
    if (arena->failed)
        return NULL;
    mask_copy(search->spares, spans->planks, spans->words);
    return search;
}
