/* libFuzzer on the reader of ./fillit: what it accepts must be exactly the file of its pieces. */
#include <stdlib.h>

#include "fillit/reader.h"
#include "pack/tetromino.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint16_t boxes[PACK_MAX_PIECES];
    int count = parse_pieces((const char *)data, size, boxes);
    if (count && size != 21 * (size_t)count - 1)
        abort();
    for (size_t i = 0; count && i < size; i++) {
        size_t x = i % 21 % 5, y = i % 21 / 5;
        uint16_t box = boxes[i / 21];
        int due = x == 4 || y == 4 ? '\n' : box >> (4 * y + x) & 1 ? '#' : '.';
        if (data[i] != due || !is_tetromino(box))
            abort();
    }
    return 0;
}
