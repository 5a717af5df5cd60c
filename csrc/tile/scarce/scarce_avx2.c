/* The build of scarce.h, for processors with AVX2. It visits the same nodes. */
#include "base/processor.h"
#include "tile/complete/complete.h"

#ifdef __x86_64__
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,bmi,bmi2,popcnt")
#endif

#define WITH_AVX2
#include "tile/scarce/scarce.h"

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

static bool suits_here(const struct tile_sweep *sweep) {
    return suits(sweep) && !sweep->portable && has_avx2();
}

const struct build tile_scarce_avx2_build = {suits_here, prepare, run, NULL};
#endif
