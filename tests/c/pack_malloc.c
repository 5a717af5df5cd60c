/* A file that outgrows the table of failures on a narrow square, and ends on a wide one. */
#include "failing_malloc.h"
#include "pack/pack.h"

static enum status search(void) {
    uint16_t boxes[PACK_MAX_PIECES];
    for (int i = 0; i < PACK_MAX_PIECES; i++)
        boxes[i] = i < 6 ? 0x322 : i < 14 ? 0x232 : i < 22 ? 0x072 : 0x074;
    struct packing packing;
    return pack_first(boxes, PACK_MAX_PIECES, &packing, TEST_CONTROL);
}

int main(void) {
    return fail_each_malloc_and_poll(search, STATUS_FOUND);
}
