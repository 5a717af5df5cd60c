/* Which build of the search this processor can run. */
#ifndef BASE_PROCESSOR_H
#define BASE_PROCESSOR_H

#include <stdbool.h>

#ifdef __x86_64__
#include <cpuid.h>

/* Asks the processor itself, since the compiler's built-in test needs a library and a global. */
static inline bool has_avx2(void) {
    enum { BASIC = bit_POPCNT | bit_OSXSAVE | bit_AVX, EXTENDED = bit_AVX2 | bit_BMI | bit_BMI2 };
    enum { BASIC_LEAF = 1, EXTENDED_LEAF = 7, SYSTEM_SAVES_VECTORS = 6 };
    unsigned a, b, c, d;
    __cpuid(BASIC_LEAF, a, b, c, d);
    if ((c & BASIC) != BASIC)
        return false;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if ((a & SYSTEM_SAVES_VECTORS) != SYSTEM_SAVES_VECTORS)
        return false;
    return __get_cpuid_count(EXTENDED_LEAF, 0, &a, &b, &c, &d) && (b & EXTENDED) == EXTENDED;
}
#endif

#endif
