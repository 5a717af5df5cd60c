#include "fillit/reader.h"

#include <fcntl.h>
#include <unistd.h>

#include "pack/tetromino.h"

#ifndef O_BINARY
#define O_BINARY 0 /* Without it, Windows would hide carriage returns. */
#endif

/* A piece is four lines of five bytes, and the empty line that the last piece lacks. */
enum { LINE_BYTES = 5, PIECE_BYTES = 21, MAX_FILE_BYTES = PACK_MAX_PIECES * PIECE_BYTES - 1 };

/* The cells of one piece, or 0 if a byte is out of place. */
static uint16_t parse_box(const char *text) {
    uint16_t box = 0;
    for (int y = 0; y < 4; y++, text += LINE_BYTES) {
        for (int x = 0; x < 4; x++) {
            if (text[x] == '#')
                box |= bit(4 * y + x);
            else if (text[x] != '.')
                return 0;
        }
        if (text[4] != '\n')
            return 0;
    }
    return box;
}

int parse_pieces(const char *text, size_t length, uint16_t boxes[PACK_MAX_PIECES]) {
    if (length > MAX_FILE_BYTES || (length + 1) % PIECE_BYTES != 0)
        return 0;
    int count = (int)(length + 1) / PIECE_BYTES;
    for (int i = 0; i < count; i++) {
        const char *piece = text + i * PIECE_BYTES;
        boxes[i] = parse_box(piece);
        if (!is_tetromino(boxes[i]) || (i > 0 && piece[-1] != '\n'))
            return 0;
    }
    return count;
}

int read_pieces(const char *path, uint16_t boxes[PACK_MAX_PIECES]) {
    int file = open(path, O_RDONLY | O_BINARY);
    if (file < 0)
        return 0;
    /* One byte too many is enough to refuse a file, however long it goes on. */
    char text[MAX_FILE_BYTES + 1];
    size_t length = 0;
    ssize_t got = 0;
    while (length < sizeof text && (got = read(file, text + length, sizeof text - length)) > 0)
        length += (size_t)got;
    close(file);
    return got < 0 ? 0 : parse_pieces(text, length, boxes);
}
