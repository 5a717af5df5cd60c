#include "tile/growth.h"

/* A twig while the tree is being planted. The first TILE_MAX_FACINGS are the roots. */
struct bud {
    struct twig twig;
    int parent, child, sibling, place;
};

struct gardener {
    const struct tile_problem *problem;
    const int *atlas;
    struct bud *buds;
    int bud_count;
    int *under, *grown; /* The cells of one placement: as listed, and in the order of growth. */
    bool *waiting;      /* By cell: whether it is under the placement and not yet grown. */
};

/* Nearest cells first, since those are the likeliest to be taken. */
static void order_growth(struct gardener *gardener, int size, int seed) {
    const struct tile_problem *problem = gardener->problem;
    for (int i = 0; i < size; i++)
        gardener->waiting[gardener->under[i]] = true;
    for (int next = 0, count = 0; next < size; next++) {
        if (next == count) { /* The first cell, or that of another part of the piece. */
            while (!gardener->waiting[gardener->under[seed]])
                seed = (seed + 1) % size;
            gardener->waiting[gardener->grown[count++] = gardener->under[seed]] = false;
        }
        const struct tile_cell *cell = problem->cell + gardener->grown[next];
        struct tile_offsets touching = problem->touching[cell->facing];
        for (int i = 0; i < touching.count; i++) {
            int near = gardener->atlas[cell->address + problem->offset[touching.first + i]];
            if (near >= 0 && gardener->waiting[near])
                gardener->waiting[gardener->grown[count++] = near] = false;
        }
    }
}

static void graft(struct gardener *gardener, int shape, int size) {
    const struct tile_cell *cell = gardener->problem->cell, *seed = cell + gardener->grown[0];
    struct bud *buds = gardener->buds;
    for (int depth = 0, parent = seed->facing; depth < size; depth++) {
        int offset = cell[gardener->grown[depth]].address - seed->address;
        bool last = depth == size - 1;
        int bud = last ? 0 : buds[parent].child;
        while (bud && (buds[bud].twig.offset != offset || buds[bud].twig.shape >= 0))
            bud = buds[bud].sibling;
        if (!bud) {
            int anchor = cell[gardener->under[0]].address - seed->address;
            struct twig twig = {offset, 0, depth, last ? shape : -1, anchor};
            buds[bud = gardener->bud_count++] =
                (struct bud){twig, parent, 0, buds[parent].child, 0};
            buds[parent].child = bud;
        }
        parent = bud;
    }
}

static int list_twigs(struct bud *buds, int root, struct twig *twigs, int count) {
    for (int bud = buds[root].child; bud;) {
        twigs[buds[bud].place = count++] = buds[bud].twig;
        int next = buds[bud].child;
        for (; !next && bud != root; bud = buds[bud].parent) {
            twigs[buds[bud].place].branch_end = count;
            next = buds[bud].sibling;
        }
        bud = next;
    }
    return count;
}

static void plant(struct gardener *gardener, const int *example) {
    const struct tile_problem *problem = gardener->problem;
    for (int cell = 0; cell < problem->cells; cell++)
        gardener->waiting[cell] = false;
    for (int facing = 0; facing < TILE_MAX_FACINGS; facing++)
        gardener->buds[facing].child = 0;
    for (int shape = 0; shape < problem->shapes; shape++) {
        int size = problem->shape[shape].offsets.count;
        if (example[shape] < 0 ||
            !look_under(problem, gardener->atlas, shape, example[shape], gardener->under))
            continue;
        for (int seed = 0; seed < size; seed++) {
            order_growth(gardener, size, seed);
            graft(gardener, shape, size);
        }
    }
}

bool growth_plant(struct growth *growth, const struct tile_problem *problem, const int *atlas,
                  const int *example) {
    size_t most_buds = TILE_MAX_FACINGS, cells = problem->cells + 1;
    for (int shape = 0; shape < problem->shapes; shape++)
        most_buds +=
            (size_t)problem->shape[shape].offsets.count * problem->shape[shape].offsets.count;
    struct gardener gardener = {
        .problem = problem,
        .atlas = atlas,
        .buds = malloc(most_buds * sizeof(struct bud)),
        .bud_count = TILE_MAX_FACINGS,
        .under = malloc(cells * sizeof(int)),
        .grown = malloc(cells * sizeof(int)),
        .waiting = malloc(cells * sizeof(bool)),
    };
    growth->twig = NULL;
    if (gardener.buds && gardener.under && gardener.grown && gardener.waiting) {
        plant(&gardener, example);
        growth->twig = malloc(gardener.bud_count * sizeof(struct twig));
    }
    growth->start[0] = 0;
    for (int facing = 0; growth->twig && facing < TILE_MAX_FACINGS; facing++)
        growth->start[facing + 1] =
            list_twigs(gardener.buds, facing, growth->twig, growth->start[facing]);
    free(gardener.buds);
    free(gardener.under);
    free(gardener.grown);
    free(gardener.waiting);
    return growth->twig != NULL;
}

void growth_prune(struct growth *pruned, const struct growth *whole,
                  const struct tile_problem *problem, const bool *wanted, int *scratch) {
    int total = whole->start[TILE_MAX_FACINGS], *kept_after = scratch;
    kept_after[total] = 0;
    for (int i = total - 1; i >= 0; i--) {
        struct twig twig = whole->twig[i];
        bool kept = twig.shape >= 0 ? wanted[problem->shape[twig.shape].kind]
                                    : kept_after[i + 1] > kept_after[twig.branch_end];
        kept_after[i] = kept_after[i + 1] + kept;
    }
    for (int i = 0; i < total; i++) {
        struct twig twig = whole->twig[i];
        twig.branch_end = kept_after[0] - kept_after[twig.branch_end];
        if (kept_after[i] > kept_after[i + 1])
            pruned->twig[kept_after[0] - kept_after[i]] = twig;
    }
    for (int facing = 0; facing <= TILE_MAX_FACINGS; facing++)
        pruned->start[facing] = kept_after[0] - kept_after[whole->start[facing]];
}
