"""Has CP-SAT confirm reference outputs: that each is a packing, that no smaller square has one,
and that no piece could lie earlier. The status is 1 only if an output is wrong."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from string import ascii_uppercase
from time import monotonic, process_time

from tests.oracles import fillit
from tests.oracles.fillit_sat import any_packing

CORRECTS = Path(__file__).parent.parent / "corrects"


def judge(text, output, seconds):
    """One of "confirmed", "wrong: ..." and "unconfirmed: ..."."""
    deadline = monotonic() + seconds
    pieces, rows = fillit.pieces_of(text), output.split()
    choices = [tuple(fillit.positions(piece, len(rows))) for piece in pieces]
    placed = [cells_of(letter, rows) for letter in ascii_uppercase[: len(pieces)]]
    legal = all(cells in positions for cells, positions in zip(placed, choices, strict=True))
    if not legal or fillit.render(len(rows), placed) != output:
        return "wrong: it is no packing of these pieces"
    for claim, question in claims(pieces, len(rows), choices, placed):
        try:
            if any_packing(*question, deadline - monotonic()) is not None:
                return f"wrong: it is false that {claim}"
        except TimeoutError:
            return f"unconfirmed: time ran out on proving that {claim}"
    return "confirmed"


def cells_of(letter, rows):
    return frozenset(
        (x, y) for y, row in enumerate(rows) for x, at in enumerate(row) if at == letter
    )


def claims(pieces, side, choices, placed):
    """Each claim, with the question whose answer must be no. The cheap ones come first."""
    for index in reversed(range(len(pieces))):
        earlier = choices[index][: choices[index].index(placed[index])]
        taken = set().union(*placed[:index])
        yield f"{ascii_uppercase[index]} lies no earlier", (choices[index:], taken, earlier)
    if (side - 1) ** 2 >= 4 * len(pieces):
        smaller = [tuple(fillit.positions(piece, side - 1)) for piece in pieces]
        yield f"side {side - 1} is too small", (smaller, set(), None)


def main():
    parser = ArgumentParser("make confirm ARGS='...'", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="each with its FILE.out beside it")
    parser.add_argument("--seconds", type=float, default=120, help="for each file")
    arguments = parser.parse_args()
    wrong = False
    for path in arguments.files or sorted(CORRECTS.glob("valid_??")):
        try:
            text, output = path.read_text(), Path(f"{path}.out").read_text()
        except OSError as error:
            parser.error(str(error))
        started = process_time()
        verdict = judge(text, output, arguments.seconds)
        print(f"{path.name} ({process_time() - started:.0f} s): {verdict}", flush=True)
        wrong |= verdict.startswith("wrong")
    sys.exit(wrong)


if __name__ == "__main__":
    main()
