/* A fillit as a student writes it, on `open close read write malloc free exit` alone. The referee's
 * tests build it with -DBUG='NAME|NAME', which plants those faults. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { LEAK = 1, OVERFLOW = 2, UNDEFINED = 4, PRINTF = 8, NO_USAGE = 16 };
#ifndef BUG
#define BUG 0
#endif
#define has(bug) ((BUG) & (bug))

enum { MAX_PIECES = 26, PIECE_BYTES = 21, MAX_BYTES = MAX_PIECES * PIECE_BYTES, MAX_SIDE = 16 };

struct piece {
    int x[4], y[4]; /* From its first cell. */
};

/* Large, so that compilers copy and clear it with memcpy and memset. */
struct square {
    int side;
    char cell[MAX_SIDE][MAX_SIDE];
};

static void put(const char *text) {
    size_t length = 0;
    while (text[length])
        length++;
    if (has(PRINTF))
        printf("%s", text);
    else if (write(STDOUT_FILENO, text, length) < 0)
        exit(1);
}

static int read_piece(const char *text, struct piece *piece) {
    int cells = 0, touching = 0, first = 0;
    for (int i = 0; i < PIECE_BYTES - 1; i++) {
        if (i % 5 == 4 ? text[i] != '\n' : text[i] != '.' && text[i] != '#')
            return 0;
        if (text[i] != '#')
            continue;
        if (cells == 4)
            return 0;
        if (cells == 0)
            first = i;
        piece->x[cells] = i % 5 - first % 5;
        piece->y[cells++] = i / 5 - first / 5;
        touching += (text[i + 1] == '#') + (i < 15 && text[i + 5] == '#');
    }
    return cells == 4 && touching >= 3;
}

static int read_pieces(const char *path, struct piece *pieces) {
    char text[MAX_BYTES];
    int file = open(path, O_RDONLY), length = 0, count = 0;
    if (file < 0)
        return 0;
    while ((has(OVERFLOW) || length < MAX_BYTES) && read(file, text + length, 1) == 1)
        length++;
    close(file);
    if (length >= MAX_BYTES || length % PIECE_BYTES != PIECE_BYTES - 1)
        return 0;
    for (int at = 0; at < length; at += PIECE_BYTES)
        if ((at && text[at - 1] != '\n') || !read_piece(text + at, pieces + count++))
            return 0;
    return count;
}

static int fits(const struct square *square, const struct piece *piece, int x, int y) {
    for (int i = 0; i < 4; i++) {
        int column = x + piece->x[i], row = y + piece->y[i];
        if (column < 0 || column >= square->side || row >= square->side ||
            square->cell[row][column])
            return 0;
    }
    return 1;
}

static void paint(struct square *square, const struct piece *piece, int x, int y, char letter) {
    for (int i = 0; i < 4; i++)
        square->cell[y + piece->y[i]][x + piece->x[i]] = letter;
}

static int place(struct square *square, const struct piece *pieces, int index, int count) {
    if (index == count)
        return 1;
    for (int y = 0; y < square->side; y++) {
        for (int x = 0; x < square->side; x++) {
            if (!fits(square, pieces + index, x, y))
                continue;
            paint(square, pieces + index, x, y, (char)('A' + index));
            if (place(square, pieces, index + 1, count))
                return 1;
            paint(square, pieces + index, x, y, 0);
        }
    }
    return 0;
}

static void print_square(const struct square *square) {
    for (int y = 0; y < square->side; y++) {
        char *row = malloc((size_t)square->side + 2);
        if (!row)
            exit(1);
        for (int x = 0; x < square->side; x++)
            row[x] = square->cell[y][x] ? square->cell[y][x] : '.';
        row[square->side] = '\n';
        row[square->side + 1] = 0;
        put(row);
        if (!has(LEAK))
            free(row);
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        put(has(NO_USAGE) ? "error\n" : "usage: fillit file\n");
        return 1;
    }
    struct piece pieces[MAX_PIECES];
    int count = read_pieces(argv[1], pieces);
    if (count == 0) {
        put("error\n");
        return 1;
    }
    if (has(UNDEFINED) && count == 2)
        pieces[count].x[0] = 1 << (count * 20);
    struct square square = {.side = 2};
    while (square.side * square.side < 4 * count || !place(&square, pieces, 0, count))
        square.side++;
    print_square(&square);
    return 0;
}
