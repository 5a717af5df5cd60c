"""`puzzles tile design`."""

from itertools import combinations, product, repeat
from pathlib import Path

import pytest

from puzzles import InputError, tile
from puzzles._tile.design.pool import Sets
from tests.oracles import tile as oracle
from tests.support import run, run_json
from tests.tile.maps import rectangle, shape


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
    assert (done.returncode, done.stderr) == (
        1,
        "no set from this pool has the area of the board\n",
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
