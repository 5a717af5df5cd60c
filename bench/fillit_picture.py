"""`python -m bench.fillit_picture` draws the worked example of docs/method/fillit.md."""

from bench.measure import ROOT
from puzzles import Drawing, fillit, save_picture
from puzzles._drawing.compose import side_by_side
from puzzles._drawing.model import Inset
from puzzles._fillit.draw import draw_packing

STUCK = "!"


def board(rows: str, caption: str) -> Drawing:
    grid = rows.split()
    stuck = [(x, y) for y, row in enumerate(grid) for x, mark in enumerate(row) if mark == STUCK]
    packing = fillit.Packing(tuple(row.replace(STUCK, ".") for row in grid))
    drawing = draw_packing(packing)
    return drawing._replace(caption=caption, faults=stuck)


def piece(rows: str) -> Drawing:
    whole = board(rows, "")
    return whole._replace(squares={at: look for at, look in whole.squares.items() if look.label})


def stacked(*rows: Drawing) -> Drawing:
    width, top, marks = max(row.width for row in rows), 0, []
    for row in rows:
        marks.append(Inset((width / 2, top + row.height / 2), row))
        top += row.height + 1
    return Drawing(width, top - 1, {}, marks)


def main() -> None:
    pieces = side_by_side(*map(piece, ("AA AA", "BBBB", "CC C. C.", "DD .D .D")))
    fails = side_by_side(
        board("AA.. AA.. .... ....", "1. A here?"),
        board("AACC AAC! ..C. ....", "2. C: stuck"),
        board("AADD AA!D ...D ....", "3. D: stuck"),
        board("!AA. .AA. .... ....", "4. Here? No"),
        arrows_before=[1],
    )
    fits = side_by_side(
        board(".... .AA. .AA. ....", "5. A here?"),
        board("CC.. CAA. CAA. ....", "6. C"),
        board("CCDD CAAD CAAD ....", "7. D"),
        board("CCDD CAAD CAAD BBBB", "8. B: yes"),
        arrows_before=[1, 2, 3],
    )
    save_picture(ROOT / "docs/pictures/fillit-fill.png", stacked(pieces, fails, fits))


if __name__ == "__main__":
    main()
