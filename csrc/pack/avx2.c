/* The search, built for boards of 2 words on processors with AVX2. It visits the same nodes. */
#include "pack/problem.h"

#ifdef __x86_64__
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt"))), apply_to = function)
#else
#pragma GCC target("avx2,bmi,bmi2,popcnt")
#endif

#define BOARD_WORDS 2
#define SHAPE_LANES 4
#include "pack/first.h"

enum status first_with_avx2(const struct problem *problem, struct packing *packing,
                            struct control *control) {
    return first_in_square(problem, packing, control);
}

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
