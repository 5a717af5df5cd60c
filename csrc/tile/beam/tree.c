#include "tile/beam/tree.h"

/* A node while the tree is being built. The first TILE_MAX_FACINGS are the roots. */
struct link {
    struct node node;
    int parent, child, sibling, place;
};

struct builder {
    const struct tile_problem *problem;
    const int *cell_at;
    struct link *links;
    int link_count;
    int *under, *path; /* The cells of one placement: as listed, and in the order of the path. */
    bool *waiting;     /* By cell: whether it is under the placement and not yet on the path. */
};

/* Returns the path's new length. */
static int add_to_path(struct builder *builder, int length, int cell) {
    builder->path[length] = cell;
    builder->waiting[cell] = false;
    return length + 1;
}

/* Nearest cells first, since those are the likeliest to be taken. */
static void order_cells(struct builder *builder, int size, int first) {
    const struct tile_problem *problem = builder->problem;
    for (int i = 0; i < size; i++)
        builder->waiting[builder->under[i]] = true;
    for (int next = 0, count = 0; next < size; next++) {
        if (next == count) { /* The first cell, or that of another part of the piece. */
            while (!builder->waiting[builder->under[first]])
                first = (first + 1) % size;
            count = add_to_path(builder, count, builder->under[first]);
        }
        const struct tile_cell *cell = problem->cell + builder->path[next];
        struct tile_offsets touching = problem->touching[cell->facing];
        for (int i = 0; i < touching.count; i++) {
            int near = builder->cell_at[cell->address + problem->offset[touching.first + i]];
            if (near >= 0 && builder->waiting[near])
                count = add_to_path(builder, count, near);
        }
    }
}

static void add_path(struct builder *builder, int shape, int size) {
    const struct tile_cell *cell = builder->problem->cell, *first = cell + builder->path[0];
    struct link *links = builder->links;
    for (int depth = 0, parent = first->facing; depth < size; depth++) {
        int offset = cell[builder->path[depth]].address - first->address;
        bool last = depth == size - 1;
        int link = last ? 0 : links[parent].child;
        while (link && (links[link].node.offset != offset || links[link].node.shape >= 0))
            link = links[link].sibling;
        if (!link) {
            int anchor = cell[builder->under[0]].address - first->address;
            struct node node = {offset, 0, depth, last ? shape : -1, anchor};
            link = builder->link_count;
            builder->link_count++;
            links[link] = (struct link){node, parent, 0, links[parent].child, 0};
            links[parent].child = link;
        }
        parent = link;
    }
}

static int list_nodes(struct link *links, int root, struct node *nodes, int count) {
    for (int link = links[root].child; link;) {
        links[link].place = count;
        nodes[count] = links[link].node;
        count++;
        int next = links[link].child;
        for (; !next && link != root; link = links[link].parent) {
            nodes[links[link].place].branch_end = count;
            next = links[link].sibling;
        }
        link = next;
    }
    return count;
}

static void add_shapes(struct builder *builder, const int *example) {
    const struct tile_problem *problem = builder->problem;
    for (int cell = 0; cell < problem->cells; cell++)
        builder->waiting[cell] = false;
    for (int facing = 0; facing < TILE_MAX_FACINGS; facing++)
        builder->links[facing].child = 0;
    for (int shape = 0; shape < problem->shapes; shape++) {
        int size = problem->shape[shape].offsets.count;
        if (example[shape] < 0 ||
            !look_under(problem, builder->cell_at, shape, example[shape], builder->under))
            continue;
        for (int first = 0; first < size; first++) {
            order_cells(builder, size, first);
            add_path(builder, shape, size);
        }
    }
}

void tree_build(struct tree *tree, const struct tile_problem *problem, const int *cell_at,
                const int *example, struct arena *arena) {
    size_t most_links = TILE_MAX_FACINGS;
    for (int shape = 0; shape < problem->shapes; shape++)
        most_links +=
            (size_t)problem->shape[shape].offsets.count * problem->shape[shape].offsets.count;
    struct arena scratch = {0};
    struct builder builder = {
        .problem = problem,
        .cell_at = cell_at,
        .links = NEW(&scratch, most_links, struct link),
        .link_count = TILE_MAX_FACINGS,
        .under = NEW(&scratch, problem->cells + 1, int),
        .path = NEW(&scratch, problem->cells + 1, int),
        .waiting = NEW(&scratch, problem->cells, bool),
    };
    if (scratch.failed)
        arena->failed = true;
    if (!arena->failed) {
        add_shapes(&builder, example);
        tree->node = NEW(arena, builder.link_count, struct node);
    }
    tree->start[0] = 0;
    for (int facing = 0; !arena->failed && facing < TILE_MAX_FACINGS; facing++)
        tree->start[facing + 1] =
            list_nodes(builder.links, facing, tree->node, tree->start[facing]);
    arena_free(&scratch);
}

void tree_filter(struct tree *kept, const struct tree *whole, const struct tile_problem *problem,
                 const bool *wanted, int *scratch) {
    int total = whole->start[TILE_MAX_FACINGS], *kept_after = scratch;
    kept_after[total] = 0;
    for (int i = total - 1; i >= 0; i--) {
        struct node node = whole->node[i];
        bool stays = node.shape >= 0 ? wanted[problem->shape[node.shape].kind]
                                     : kept_after[i + 1] > kept_after[node.branch_end];
        kept_after[i] = kept_after[i + 1] + one_if(stays);
    }
    for (int i = 0; i < total; i++) {
        struct node node = whole->node[i];
        node.branch_end = kept_after[0] - kept_after[node.branch_end];
        if (kept_after[i] > kept_after[i + 1])
            kept->node[kept_after[0] - kept_after[i]] = node;
    }
    for (int facing = 0; facing <= TILE_MAX_FACINGS; facing++)
        kept->start[facing] = kept_after[0] - kept_after[whole->start[facing]];
}
