/* The filled part always rests on one side, so it is known by its outline: a row of ledges. The
 * search fills the narrowest valley, a ledge lower than both its neighbours, from the left. */
#include "skyline/skyline.h"

#include <stdlib.h>

#include "base/bits.h"
#include "base/control.h"

enum { POLL_PERIOD = 1 << 14 };

struct ledge {
    uint8_t width, level;
};

struct frame {
    int ledges, valley, tries, tried;
    struct ledge ledge[SKYLINE_MAX_SIDE + 2]; /* Between two walls as high as the board. */
    uint8_t to_try[SKYLINE_MAX_SHAPES];
};

struct builder {
    const struct skyline_problem *problem;
    int left[SKYLINE_MAX_SHAPES];
    int longest; /* Side of any shape. */
    uint64_t random;
};

/* For one direction: the cells that only pieces up to each length can cover, less those pieces. */
struct squeeze {
    int wanting[SKYLINE_MAX_SIDE + 1];
    uint64_t lengths, sums; /* The stretches to be filled, and those that the pieces can make. */
};

ALWAYS_INLINE void want(struct squeeze *squeeze, int longest, int length, int breadth) {
    squeeze->wanting[length < longest ? length : longest] += length * breadth;
    squeeze->lengths |= length < 64 ? bit(length) : 0;
}

ALWAYS_INLINE void offer(struct squeeze *squeeze, int one, int other, int area, int copies) {
    squeeze->wanting[one < other ? one : other] -= copies * area;
    uint64_t before = 0;
    for (; copies > 0 && before != squeeze->sums; copies--) {
        before = squeeze->sums;
        squeeze->sums |= (one < 64 ? before << one : 0) | (other < 64 ? before << other : 0);
    }
}

ALWAYS_INLINE bool is_too_tight(const struct squeeze *squeeze, int longest) {
    int short_by = 0;
    for (int length = 1; length < longest; length++)
        if ((short_by += squeeze->wanting[length]) > 0)
            return true;
    return (squeeze->lengths & ~squeeze->sums) != 0;
}

/* Across a valley, and from a ledge to the far side, pieces lie end to end. So each such length
 * must be a sum of theirs, and the short stretches must not need more area than the short pieces
 * have. */
static bool is_hopeless(const struct builder *builder, const struct frame *frame) {
    const struct skyline_problem *problem = builder->problem;
    struct squeeze across, up;
    for (int length = 0; length <= builder->longest; length++)
        across.wanting[length] = up.wanting[length] = 0;
    across.lengths = up.lengths = 0;
    across.sums = up.sums = 1;
    for (const struct ledge *at = frame->ledge + 1; at <= frame->ledge + frame->ledges; at++) {
        int rim = at[-1].level < at[1].level ? at[-1].level : at[1].level;
        want(&up, builder->longest, problem->height - at->level, at->width);
        if (rim > at->level)
            want(&across, builder->longest, at->width, rim - at->level);
    }
    for (const struct skyline_shape *shape = problem->shape, *end = shape + problem->shapes;
         shape < end; shape++) {
        const struct skyline_shape *first = shape;
        shape += shape + 1 < end && shape[1].kind == shape->kind;
        int area = shape->width * shape->height, copies = builder->left[shape->kind];
        offer(&across, first->width, shape->width, area, copies);
        offer(&up, first->height, shape->height, area, copies);
    }
    return is_too_tight(&across, builder->longest) || is_too_tight(&up, builder->longest);
}

/* The shapes that fit the narrowest valley. Larger ones mostly come first. */
static void plan_tries(struct builder *builder, struct frame *frame) {
    const struct skyline_problem *problem = builder->problem;
    const struct ledge *ledge = frame->ledge;
    frame->valley = frame->tries = frame->tried = 0;
    for (int i = 1; i <= frame->ledges; i++)
        if (ledge[i].level < ledge[i - 1].level && ledge[i].level < ledge[i + 1].level &&
            (!frame->valley || ledge[i].width < ledge[frame->valley].width))
            frame->valley = i;
    struct ledge valley = ledge[frame->valley];
    uint64_t keys[SKYLINE_MAX_SHAPES];
    for (int index = 0; index < problem->shapes; index++) {
        struct skyline_shape shape = problem->shape[index];
        if (!builder->left[shape.kind] || shape.width > valley.width ||
            valley.level + shape.height > problem->height)
            continue;
        builder->random = mix(builder->random, 1);
        uint64_t key =
            (builder->random >> 48) * shape.width * shape.height * builder->left[shape.kind];
        int place = frame->tries++;
        for (; place > 0 && keys[place - 1] < key; place--) {
            keys[place] = keys[place - 1];
            frame->to_try[place] = frame->to_try[place - 1];
        }
        keys[place] = key;
        frame->to_try[place] = (uint8_t)index;
    }
}

ALWAYS_INLINE void add_ledge(struct frame *frame, int width, int level) {
    struct ledge *last = frame->ledge + frame->ledges;
    if (frame->ledges && last->level == level)
        last->width = (uint8_t)(last->width + width);
    else if (width)
        frame->ledge[++frame->ledges] = (struct ledge){(uint8_t)width, (uint8_t)level};
}

/* Makes the next frame's outline. Returns the x of the valley. */
static int lay(const struct frame *frame, struct frame *next, struct skyline_shape shape) {
    int x = 0;
    next->ledges = 0;
    next->ledge[0] = frame->ledge[0];
    for (int i = 1; i <= frame->ledges; i++) {
        int taken = i == frame->valley ? shape.width : 0;
        x += i < frame->valley ? frame->ledge[i].width : 0;
        if (taken)
            add_ledge(next, taken, frame->ledge[i].level + shape.height);
        add_ledge(next, frame->ledge[i].width - taken, frame->ledge[i].level);
    }
    next->ledge[next->ledges + 1] = frame->ledge[0];
    return x;
}

static enum status build(struct builder *builder, struct frame *frames, int pieces,
                         uint64_t last_node, struct skyline_move *moves, struct control *control) {
    const struct skyline_problem *problem = builder->problem;
    frames->ledges = 1;
    frames->ledge[0] = frames->ledge[2] = (struct ledge){0, (uint8_t)problem->height};
    frames->ledge[1] = (struct ledge){(uint8_t)problem->width, 0};
    plan_tries(builder, frames);
    for (int depth = 0; control->nodes < last_node;) {
        struct frame *frame = frames + depth;
        if (frame->tried == frame->tries) {
            if (--depth < 0)
                break;
            builder->left[problem->shape[moves[depth].shape].kind]++;
            continue;
        }
        if (control_visit(control, POLL_PERIOD))
            return STATUS_STOPPED;
        int index = frame->to_try[frame->tried++], kind = problem->shape[index].kind;
        int x = lay(frame, frame + 1, problem->shape[index]);
        moves[depth] = (struct skyline_move){index, x, frame->ledge[frame->valley].level};
        if (depth + 1 == pieces)
            return STATUS_FOUND;
        builder->left[kind]--;
        if (is_hopeless(builder, frame + 1))
            builder->left[kind]++;
        else
            plan_tries(builder, frames + ++depth);
    }
    return STATUS_NONE;
}

enum status skyline_fill(const struct skyline_problem *problem, uint64_t seed, uint64_t most_nodes,
                         struct skyline_move *moves, struct control *control) {
    if (problem->width > SKYLINE_MAX_SIDE || problem->height > SKYLINE_MAX_SIDE ||
        problem->kinds > problem->shapes || problem->shapes > SKYLINE_MAX_SHAPES)
        return STATUS_BAD_INPUT;
    struct builder builder;
    builder.problem = problem;
    builder.longest = 1;
    builder.random = mix(seed, 2);
    int pieces = 0;
    for (int kind = 0; kind < problem->kinds; kind++)
        pieces += builder.left[kind] = problem->copies[kind];
    for (const struct skyline_shape *at = problem->shape; at < problem->shape + problem->shapes;
         at++) {
        int side = at->width > at->height ? at->width : at->height;
        builder.longest = side > builder.longest ? side : builder.longest;
    }
    if (builder.longest > SKYLINE_MAX_SIDE || pieces < 1)
        return STATUS_BAD_INPUT;
    struct frame *frames = malloc((pieces + 1) * sizeof *frames);
    if (!frames)
        return STATUS_NO_MEMORY;
    enum status status =
        build(&builder, frames, pieces, control->nodes + most_nodes, moves, control);
    free(frames);
    return status;
}
