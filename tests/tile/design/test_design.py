"""`puzzles tile design`."""

from itertools import combinations, product, repeat
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles import Control, InputError, tile
from puzzles._cli.main import main
from puzzles._core.errors import TimedOut
from puzzles._tile.design import set_tester as trials
from puzzles._tile.design import sharing
from puzzles._tile.design.pool import Sets
from puzzles._tile.design.specification import specification_for
from puzzles._tile.model.challenge import problem_of
from tests.oracles import tile as oracle
from tests.support import run, run_json
from tests.tile.maps import rectangle, shape, small_puzzles

WEEK = """language: de
board:
Jan Feb Mär Apr Mai Jun Mo
Jul Aug Sep Okt Nov Dez Di
1 2 3 4 5 6 Mi
7 8 9 10 11 12 Do
13 14 15 16 17 18 Fr
19 20 21 22 23 24 Sa
25 26 27 28 29 30 So
31
"""


@pytest.fixture
def design(tmp_path, monkeypatch, capsys):
    """Runs the command on a board's text, and gives its status, lines and remarks."""
    monkeypatch.chdir(tmp_path)

    def call(board, *words):
        Path("board.tiling").write_text(board, encoding="utf-8")
        status = main(["tile", "design", "board.tiling", *words])
        out, remarks = capsys.readouterr()
        return status, [line.split("\t") for line in out.splitlines()], remarks

    return call


def test_the_known_numbers_of_polyominoes():
    assert [len(tile.polyominoes(size)) for size in range(1, 8)] == [1, 1, 2, 5, 12, 35, 108]


def test_each_set_has_one_number():
    pool = [*tile.polyominoes(3), *tile.polyominoes(4), *tile.polyominoes(2) * 3]
    subsets = (chosen for size in range(7) for chosen in combinations(pool, size))
    expected = {str(sorted(map(sorted, s))) for s in subsets if sum(map(len, s)) == 11}
    sets = Sets(pool, 11)
    assert sorted(str(sorted(map(sorted, sets[n]))) for n in range(sets.total)) == sorted(expected)


@pytest.mark.parametrize("flip", [True, False])
def test_designs_agree_with_the_oracle(flip):
    areas = tile.Area("a", 1, ((0, 0), (1, 0))), tile.Area("b", 1, ((3, 2), (1, 1), (0, 2)))
    pool = [*tile.polyominoes(2), *tile.polyominoes(3), *tile.polyominoes(4)]
    expected = []
    for chosen in (
        s for size in (3, 4) for s in combinations(pool, size) if sum(map(len, s)) == 10
    ):
        challenge = tile.Challenge(4, 3, tuple(map(tile.Piece, chosen)), areas=areas)
        counts = [len(oracle.solutions(challenge, s, flip)) for s in product((1, 2), (1, 2, 3))]
        expected += [(min(counts), sum(counts))] if min(counts) else []
    found = tile.design(rectangle(4, 3, areas=areas), pool, flip=flip)
    assert [(design.fewest, design.total) for design in found] == sorted(expected, reverse=True)


@settings(max_examples=60)
@given(small_puzzles(), st.booleans(), st.sampled_from([(0, 0), (1, 0), (1, 1)]), st.booleans())
def test_every_rule_agrees_with_the_oracle_on_every_grid(puzzle, flip, rules, is_shared):
    distinct, unique = map(bool, rules)
    pool = [piece.cells for piece in puzzle.pieces] * 2
    pool += [tile.polyforms(size, grid=puzzle.grid)[0] for size in (1, 2, 3)]
    pool = pool if puzzle.parity == 0 else pool[:-3]
    try:
        spec = specification_for(puzzle, pool, flip)
    except InputError:
        return  # Its areas overlap.
    expected = {}
    for pieces in map(spec.sets.__getitem__, range(spec.sets.total)):
        made = spec.puzzle(pieces, tile.Copies)
        found = {date: oracle.solutions(made, date, flip) for date in spec.dates}
        counts = [len(oracle.classes(made, *at) if distinct else at[1]) for at in found.items()]
        if min(counts) and (max(counts) == 1 or not unique):
            expected[pieces] = min(counts), sum(counts)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(trials, "BEFORE_SHARING", 0 if is_shared else 10**9)
        designs = tile.design(puzzle, pool, flip=flip, distinct=distinct, unique=unique)
    assert {at.pieces: (at.fewest, at.total) for at in designs} == expected


def test_shared_counts_are_exact_when_halves_are_forgotten(monkeypatch):
    areas = (tile.Area("a", 1, tuple(product(range(12), range(3)))),)
    pool = [piece for size in (3, 4, 5) for piece in tile.polyominoes(size)]
    spec, nodes = specification_for(rectangle(12, 3, areas=areas), pool), []
    sample = range(0, spec.sets.total, 10)
    due = [[*tile.count_by_selection(spec.puzzle(spec.sets[n])).values()] for n in sample[::99]]
    for memory in (1 << 28, 2 << 20):
        monkeypatch.setattr(sharing, "budget", lambda memory=memory: memory)
        halves = sharing.halves_for(problem_of(spec.board), spec.sets, control := Control())
        assert [halves.count(spec.sets.kinds(n), control) for n in sample][::99] == due
        nodes.append(control.nodes)
    assert nodes[0] < nodes[1]


def test_without_memory_to_share_work_sets_are_tried_one_by_one(monkeypatch):
    monkeypatch.setattr(sharing, "budget", lambda: 1000)
    monkeypatch.setattr(trials, "BEFORE_SHARING", 0)
    assert len(tile.design(rectangle(5, 3), tile.polyominoes(5))) == 7


def test_a_half_may_have_more_ways_than_its_counter_holds():
    spec = specification_for(rectangle(8, 8), [shape("#")] * 20 + [shape("##")] * 22)
    halves = sharing.halves_for(problem_of(spec.board), spec.sets, Control())
    due = tile.count(spec.puzzle(spec.sets[0])).solutions
    assert halves.count(spec.sets.kinds(0), Control()) == [due]


def test_sharing_saves_most_of_the_work(monkeypatch):
    monkeypatch.setattr(trials, "BEFORE_SHARING", 0)
    pool, control = [*tile.polyominoes(5), shape("###/###")], Control(max_nodes=8_000_000)
    found = tile.design(tile.builtin("a-puzzle-a-day"), pool, control=control)
    assert (len(found), found[2][1:4]) == (37, (7, (10, 6), 24_405))


def test_dates_that_cut_off_a_cell_are_named_before_any_search(design):
    status, lines, remarks = design(WEEK, "--sizes", "4,5", "--picture", "flaws.svg")
    assert (status, lines, Path("designs").exists()) == (1, [], False)
    assert "leaving 25 open cuts off 31, which rules out 83 dates, such as Mo 25 Jan" in remarks
    assert "leaving Jun and Di open cuts off Mo" in Path("flaws.svg").read_text()
    assert "! # # #" in remarks


def test_a_cell_that_no_piece_reaches_is_named(design):
    Path("pool").write_text("pieces: O4 x2")
    _, _, remarks = design("board:\n....\n...\n.", "--pool", "pool")
    assert "no pieces of the pool can cover" in remarks


def test_with_no_set_the_dates_that_failed_most_are_named(design):
    board = "board:\na b .\n. . .\n. . c\narea spot: a b c"
    Path("pool").write_text("pieces: I2 x4, O4 x2")
    status, _, remarks = design(board, "--pool", "pool")
    assert status == 1
    assert "0 of 3 sets solve every selection" in remarks
    assert "that failed most, in the 3 sets:\n  b failed in 3\n" in remarks


def test_a_packing_puzzle_has_solutions_and_named_pieces(design):
    status, lines, remarks = design("board: 5x3", "--sizes", "5", "--unique", "--picture", "b.svg")
    assert (status, "date" in remarks) == (0, False)
    # Each of the seven sets of three pentominoes that fill this box does so in one way.
    assert sorted(line[4] for line in lines) == [
        *("F P U", "L N V", "L P V", "L T Y", "N P U", "P U V", "P U Y")
    ]
    assert "7 of 220 sets have exactly one solution, up to symmetry" in remarks
    assert Path(lines[0][3]).read_text() == f"board: 5x3\npieces: {lines[0][4]}\n"
    assert Path("b.svg").read_text().count("1 distinct solution") == 6
    assert {line[0] for line in design("board: 5x3", "--sizes", "5")[1]} == {"4"}


@pytest.mark.parametrize("before_sharing", [0, 10**9])
def test_solids_are_designed_too(before_sharing, design, monkeypatch):
    monkeypatch.setattr(trials, "BEFORE_SHARING", before_sharing)
    board = "grid: cube\nboard: 3x2x2"
    status, lines, _ = design(board, "--sizes", "4", "--distinct", "--picture", "solid.svg")
    assert status == 0
    puzzles = [tile.parse(Path(line[3]).read_text()) for line in lines]
    assert [int(at[0]) for at in lines] == [tile.count(p, distinct=True).solutions for p in puzzles]
    _, unique, _ = design(board, "--sizes", "4", "--unique")
    assert unique == [line for line in lines if line[0] == "1"] != []


def test_a_set_keeps_the_names_of_its_pool_and_reads_back(design):
    Path("pool").write_text("piece L:\n###\n###\npiece bar x2:\n###\n")
    _, lines, _ = design("board: 6x2", "--pool", "pool", "--sizes", "6", "--no-flip")
    assert "L bar bar" in [line[4] for line in lines]
    for fewest, _, _, file, names in lines:
        puzzle = tile.parse(Path(file).read_text())
        assert [at.name for at in puzzle.pieces for _ in range(at.least)] == names.split()
        assert tile.count(puzzle).solutions == int(fewest)


def test_a_limit_keeps_the_first_sets_however_they_are_found(design):
    words = "board: 5x4", "--sizes", "5", "--limit", "12"
    status, lines, remarks = design(*words)
    assert (status, len(lines), remarks.count("found ")) == (0, 12, 12)
    assert design(*words)[1] == lines
    assert len(design(*words[:3])[1]) > 12
    assert design(*words)[1] == lines
    assert [at[4] for at in design(*words, "--jobs", "2", "--out", "two")[1]] == [
        at[4] for at in lines
    ]


@pytest.mark.parametrize("stop", [TimedOut("out of time after 1 s"), KeyboardInterrupt()])
def test_a_stopped_search_ranks_what_it_has_found(stop, design):
    def result(self, number, control, real=trials.SetTester.result):
        if number == 300:
            raise stop
        return real(self, number, control)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(trials.SetTester, "result", result)
        status, lines, remarks = design("board: 5x4", "--sizes", "5")
    assert status == (3 if isinstance(stop, TimedOut) else 130)
    assert f"{len(lines)} of the 300 sets tried have a solution; the pool makes 495" in remarks
    assert f"the best so far is {lines[0][4]}: {lines[0][0]} solutions" in remarks
    _, whole, _ = design("board: 5x4", "--sizes", "5")
    assert [line for line in whole if line in lines] == lines != whole


def test_it_finds_the_commercial_set(tmp_path):
    pool = tmp_path / "pool.map"
    pool.write_text("pieces\npiece\n0,0-2,1\nend piece\nend pieces\n")
    arguments = "--sizes", 5, "--pool", pool, "--out", tmp_path / "found", "--jobs", 2
    status, results = run_json("tile", "design", "a-puzzle-a-day", *arguments)
    (commercial,) = (result for result in results if result["total"] == 24_405)
    assert (status, commercial["fewest"], commercial["hardest"]) == (0, 7, [10, 6])
    assert tile.count(tile.parse(Path(commercial["file"]).read_text())).solutions == 25_061
    assert len(list((tmp_path / "found").glob("*.map"))) == len(results)


def test_a_pool_with_no_good_set(tmp_path):
    done = run("tile", "design", "a-puzzle-a-day", "--sizes", 4, cwd=tmp_path)
    first, second, *_ = done.stderr.splitlines()
    assert (done.returncode, second) == (1, "--sizes 4,5 makes 3,960 sets")
    assert (
        first == "no set from this pool has the right number of cells: there are 41 cells to cover"
    )


def test_too_many_sets_are_refused():
    with pytest.raises(InputError, match="the limit is 1,000,000,000"):
        tile.design(
            tile.builtin("a-puzzle-a-day"),
            [shape("######"), *tile.polyominoes(7), *tile.polyominoes(6)],
        )


def test_a_large_pool_is_refused_before_it_is_laid_out(tmp_path):
    with pytest.raises(InputError, match="more than 1,024 pieces"):
        tile.design(tile.builtin("a-puzzle-a-day"), repeat(shape("##")))
    pool = "pieces: size 8 x4096, size 7 x4096"
    done = run("tile", "design", "a-puzzle-a-day", "--pool", "-", stdin=pool, cwd=tmp_path)
    assert (done.returncode, "more than 1,024 pieces" in done.stderr) == (2, True)
