/* ./fillit FILE. Everything goes to stdout, errors too: testers of the exercise require it. */
#include <unistd.h>

#include "fillit/reader.h"
#include "pack/tetromino.h"

static bool print(const char *text, size_t length) {
    while (length > 0) {
        ssize_t written = write(STDOUT_FILENO, text, length);
        if (written <= 0)
            return false;
        text += written;
        length -= (size_t)written;
    }
    return true;
}

static bool print_square(const uint16_t *boxes, int count, const struct packing *packing) {
    char grid[PACK_MAX_SIDE * (PACK_MAX_SIDE + 1)];
    int line = packing->side + 1;
    int length = packing->side * line;
    for (int i = 0; i < length; i++)
        grid[i] = i % line == packing->side ? '\n' : '.';
    for (int piece = 0; piece < count; piece++) {
        for (uint64_t cells = pushed_to_corner(boxes[piece]); cells; cells &= cells - 1) {
            int x = packing->x[piece] + lowest_bit(cells) % 4;
            int y = packing->y[piece] + lowest_bit(cells) / 4;
            grid[y * line + x] = (char)('A' + piece);
        }
    }
    return print(grid, (size_t)length);
}

int main(int argc, char **argv) {
    static const char usage[] = "usage: fillit source_file\n";
    static const char error[] = "error\n";
    if (argc != 2) {
        print(usage, sizeof usage - 1);
        return 1;
    }
    uint16_t boxes[PACK_MAX_PIECES];
    struct packing packing;
    struct control control = {0};
    int count = read_pieces(argv[1], boxes);
    if (count == 0 || pack_first(boxes, count, &packing, &control) != STATUS_FOUND) {
        print(error, sizeof error - 1);
        return 1;
    }
    return print_square(boxes, count, &packing) ? 0 : 1;
}
