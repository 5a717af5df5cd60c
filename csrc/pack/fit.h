/* Do the pieces left fit in the free cells? Cheap ways to tell come first, and the costly ones
 * then take turns with ever more nodes. */
#ifndef PACK_FIT_H
#define PACK_FIT_H

#include "pack/torus.h"
#include "pack/tour.h"

enum {
    QUICK_TRIES = 3,
    MANY_SHAPES = 9,
    TRIES_PER_FURTHER_SHAPE = 5,
    QUICK_NODES = 1000,
    QUICK_SHARE_DIVISOR = 3000,
    RESTART_NOISE = 64,
    RELAXATION_ROUNDS = 16,
    RELAXATION_STEPS = 16,
    HALVES_SURVEY_WIDTH = 20,
    EIGHTHS_SURVEY_WIDTH = 12,
    NODES_BEFORE_WIDE_SURVEYS = 150000,
    WIDE_SURVEY_SCALE = 5,
    ANY_MIX_PRIORITY = 300,
};

/* Tests set this to 0, so that small files are surveyed too. */
#ifndef PACK_NODES_BEFORE_SURVEYS
#define PACK_NODES_BEFORE_SURVEYS 30000
#endif

/* A survey counts a state each time that it is reached. Halves reach a state many times if there
 * are few shapes, so each shape fewer than EVEN_SHAPES takes this off the logarithm of their size.
 */
static const float MERGING_PER_SHAPE = 0.3F, EVEN_SHAPES = 6;
static const float RUNNER_UP_PRIORITY = 0.04F;
/* Narrow surveys leave a tour up to twice as large as it need be. Wide ones, and the new start
 * that they mean, pay for a tour of more than 2 to this power states. */
static const float LARGE_TOUR = 20;

/* Halves suit a few shapes that all lie one way, and eighths suit most other files. */
enum tour_kind { HALVES, EIGHTHS, ANY_MIX, TOUR_KINDS };

/* Before any survey, a shape costs this much more than one with twice as many copies. */
static const int PRICE_OF_HALVING[TOUR_KINDS] = {
    [HALVES] = WEIGHT_UNIT / 4, [EIGHTHS] = WEIGHT_UNIT / 2};

/* Tours and quick tries of one state, which take turns until one of them settles it. */
struct race {
    struct tour tours[TOUR_KINDS];
    struct state mix; /* The root of the tour of any mix. */
    struct plan quick_plan;
    uint64_t first_node, quick_nodes;
    bool surveys_due, wide_surveys_due;
};

/* Short searches in shuffled orders, `nodes` in all. Where packings are plentiful, this escapes a
 * bad first move sooner than one long search does. */
static enum verdict try_quickly(struct search *search, const struct state *root, uint64_t nodes) {
    enum verdict verdict = UNDECIDED;
    for (; nodes >= QUICK_NODES && verdict == UNDECIDED && uses(SHORTCUT_QUICK_TRIES);
         nodes -= QUICK_NODES) {
        verdict = attempt(search, root, QUICK_NODES);
        search->plan.noise = RESTART_NOISE;
    }
    return verdict;
}

/* The more shapes, the more packings there are to stumble on. */
static uint64_t first_tries(const struct state *state) {
    int further_shapes = count_bits(state->shapes_left) - MANY_SHAPES;
    return QUICK_TRIES + (further_shapes > 0 ? further_shapes * TRIES_PER_FURTHER_SHAPE : 0);
}

/* Gives the plan cell weights from the relaxation. False if they show that nothing fits. */
static bool adopt_weights(struct search *search, struct state *state) {
    const struct square *square = &search->square;
    search->plan.weights = &search->weights;
    if (!uses(SHORTCUT_WEIGHTS)) {
        weigh_evenly(&search->weights, square, state);
        return true;
    }
    start_relaxation(&search->relaxation, square, state);
    for (int round = 0; round < RELAXATION_ROUNDS; round++) {
        relax(&search->relaxation, square, state, RELAXATION_STEPS);
        state->slack = weigh(&search->weights, search->relaxation.weight, square, state);
        if (state->slack < 0)
            return false;
    }
    sort_into_bands(&search->weights, state->slack, square, state);
    search->plan.relaxation = &search->relaxation;
    return deduce(square, &search->plan, state, state);
}

/* Pieces that lie along the sweep's line leave it less ragged, so fewer states differ. */
static struct direction best_direction(const struct square *square, const struct state *state) {
    int tallness = 0;
    EACH_SHAPE_LEFT(s, state) {
        tallness += state->left.of[s] * (square->shape[s].height - square->shape[s].width);
    }
    return tallness > 0 ? RIGHTWARD : DOWNWARD;
}

/* If no mix of these shapes can put this many pieces in the free cells, the given mix cannot. That
 * question has far fewer states, since the ways to reach the same cells with different pieces are
 * all one. It starts again from the anchors of `parent`: what was deduced since rests on the mix.
 * False if it fails at once. */
static bool allow_any_mix(struct search *search, struct plan *plan, struct state *mix,
                          const struct state *state, const struct state *parent) {
    *plan = (struct plan){.any_mix = any_mix_label(state), .noise = 1};
    inherit(mix, state);
    EACH_SHAPE_LEFT(s, state)
        if (!is_singled_out(&search->square, s))
            mix->left.of[s] = (uint8_t)state->pieces;
    if (!deduce(&search->square, plan, mix, parent))
        return false;
    weigh_evenly(&search->even_weights, &search->square, mix);
    plan->weights = &search->even_weights;
    return true;
}

static void favour_neither_tour(struct tour tours[TOUR_KINDS]) {
    tours[HALVES].priority = uses(SHORTCUT_HALVES) ? 1.0F : 0.0F;
    tours[EIGHTHS].priority = uses(SHORTCUT_EIGHTHS) || !uses(SHORTCUT_HALVES) ? 1.0F : 0.0F;
}

/* The tours' plans and roots are set already. */
static void begin_tours(struct search *search, struct tour tours[TOUR_KINDS]) {
    const struct square *square = &search->square;
    const struct state *state = tours[HALVES].root;
    for (int kind = 0; kind < TOUR_KINDS; kind++) {
        struct tour *tour = &tours[kind];
        if (kind == EIGHTHS)
            cut_in_eighths(&tour->ring, square, tour->root);
        else
            cut_in_halves(&tour->ring, square, tour->root, best_direction(square, state));
        guess_shares_and_prices(&tour->ring, square, tour->root, PRICE_OF_HALVING[kind]);
        restart_tour(search, tour);
    }
    int shapes = count_bits(state->shapes_left);
    favour_neither_tour(tours);
    tours[ANY_MIX].priority = shapes > 1 && uses(SHORTCUT_ANY_MIX)
                                  ? (float)ANY_MIX_PRIORITY / (float)(shapes * shapes * shapes)
                                  : 0;
}

/* Tunes both tours of the true mix with samples of `scale` times the usual width, and gives nearly
 * all the nodes to the one that looks smaller. Returns the logarithm of its likely size. */
static float favour_the_smaller_tour(struct search *search, struct tour *tours, int scale) {
    float shapes = (float)count_bits(tours[HALVES].root->shapes_left);
    float halves = tune_tour(search, &tours[HALVES], scale * HALVES_SURVEY_WIDTH) +
                   MERGING_PER_SHAPE * (shapes - EVEN_SHAPES);
    float eighths = tune_tour(search, &tours[EIGHTHS], scale * EIGHTHS_SURVEY_WIDTH);
    favour_neither_tour(tours);
    tours[halves < eighths ? EIGHTHS : HALVES].priority *= RUNNER_UP_PRIORITY;
    tours[ANY_MIX].spent = 0;
    return halves < eighths ? halves : eighths;
}

static struct tour *most_overdue(struct tour tours[TOUR_KINDS]) {
    struct tour *next = tours;
    for (struct tour *tour = tours + 1; tour < tours + TOUR_KINDS; tour++)
        if ((float)(tour->spent + tour->nodes) * next->priority <
            (float)(next->spent + next->nodes) * tour->priority)
            next = tour;
    return next;
}

/* Sets up the race for a state that `fit_cheaply` has just left undecided. False if it fails at
 * once. */
static bool begin_race(struct search *search, struct race *race, const struct state *state,
                       const struct state *parent) {
    struct tour *tours = race->tours;
    race->quick_plan = search->plan;
    race->first_node = search->control->nodes;
    race->quick_nodes = 0;
    race->surveys_due = uses(SHORTCUT_SURVEYS);
    race->wide_surveys_due = false;
    if (!allow_any_mix(search, &tours[ANY_MIX].plan, &race->mix, state, parent))
        return false;
    search->plan.noise = 1;
    tours[HALVES].plan = tours[EIGHTHS].plan = search->plan;
    tours[HALVES].root = tours[EIGHTHS].root = state;
    tours[ANY_MIX].root = &race->mix;
    begin_tours(search, tours);
    return true;
}

/* Never UNDECIDED. After FITS it may be run again with some of the state's anchors struck, since
 * what has failed still fails. Quick tries keep a share, which is larger with many shapes. */
static enum verdict run_race(struct search *search, struct race *race) {
    const struct state *state = race->tours[HALVES].root;
    uint64_t shapes = count_bits(state->shapes_left);
    enum verdict verdict = UNDECIDED;
    while (verdict == UNDECIDED) {
        uint64_t spent = search->control->nodes - race->first_node;
        uint64_t quick_due = spent * shapes * shapes / QUICK_SHARE_DIVISOR - race->quick_nodes;
        if (race->surveys_due && spent + 1 > PACK_NODES_BEFORE_SURVEYS) {
            float log_size = favour_the_smaller_tour(search, race->tours, 1);
            race->surveys_due = false;
            race->wide_surveys_due = log_size > LARGE_TOUR;
        } else if (race->wide_surveys_due && spent > NODES_BEFORE_WIDE_SURVEYS) {
            favour_the_smaller_tour(search, race->tours, WIDE_SURVEY_SCALE);
            race->wide_surveys_due = false;
        } else if (quick_due >= QUICK_NODES) {
            search->plan = race->quick_plan;
            verdict = try_quickly(search, state, quick_due);
            race->quick_nodes += quick_due;
        } else {
            struct tour *tour = most_overdue(race->tours);
            verdict = continue_tour(search, tour);
            if (verdict == FITS && tour->plan.any_mix) {
                tour->priority = 0;
                verdict = UNDECIDED;
            }
        }
    }
    return verdict;
}

/* `state` is at most one move past `parent`, which has never been deduced. On FITS, `search->found`
 * holds the packing. */
static enum verdict fit_cheaply(struct search *search, struct state *state,
                                const struct state *parent) {
    search->plan = (struct plan){.noise = 1};
    if (!deduce(&search->square, &search->plan, state, parent))
        return FAILS;
    if (state->pieces == 0)
        return FITS;
    enum verdict verdict = try_quickly(search, state, first_tries(state) * QUICK_NODES);
    if (verdict != UNDECIDED)
        return verdict;
    if (uses(SHORTCUT_TORUS) && !torus_allows(&search->square, state))
        return FAILS;
    return adopt_weights(search, state) ? UNDECIDED : FAILS;
}

/* The same, but never UNDECIDED. */
static enum verdict fit(struct search *search, struct state *state, const struct state *parent) {
    enum verdict verdict = fit_cheaply(search, state, parent);
    if (verdict != UNDECIDED)
        return verdict;
    struct race race;
    return begin_race(search, &race, state, parent) ? run_race(search, &race) : FAILS;
}

#endif
