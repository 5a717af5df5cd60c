"""Solids that a person can put together."""

import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles import Control, HintKind, InputError, tile
from puzzles._cli.main import main
from puzzles._tile.rules.building import DOWN, Step, first_misstep
from puzzles._tile.search.building.builder import Builder, Needs
from tests.oracles.building import DIRECTIONS, comes_apart, moved
from tests.support import DATA, needs_data, read_jsonl, run, run_json

CUBES = tile.builtin("soma").lattice
SOLIDS = [name for name in tile.builtin_names() if tile.builtin(name).depth > 1]
CASES = read_jsonl("tile/assembly.jsonl") if DATA.is_dir() else []
# A shell with one cube inside it.
SHUT_IN = "grid: cube\nboard: 3x3x3\npiece:\n###|###|###\n###|#.#|###\n###|###|###\npiece:\n#\n"
ARCH = frozenset({(0, 0, 0), (0, 0, 1), (1, 0, 1), (2, 0, 1), (2, 0, 0)})
UNDER_ARCH = frozenset({(1, 0, 0)})


def random_cut(seed, count, holes):
    """Connected pieces that grow in turns, like worms, in a cube of side 4."""
    chance = random.Random(seed)
    free = set(product(range(4), repeat=3))
    free -= set(chance.sample(list(product((1, 2), repeat=3)), holes))
    pieces = [[cell] for cell in chance.sample(sorted(free), count)]
    free -= {piece[0] for piece in pieces}
    for piece in pieces * 40:
        for cell in reversed(piece):
            near = sorted(free & set().union(*(moved([cell], way) for way in DIRECTIONS)))
            if near:
                piece.append(chance.choice(near))
                free.remove(piece[-1])
                break
    return [frozenset(piece) for piece in pieces]


def cells_of(solution):
    return [frozenset(placement.cells) for placement in solution.placements]


def needs_of(challenge, pieces, laid=()):
    return Builder(challenge.lattice, challenge.board, Control()).difficulty(pieces, laid)[0]


@settings(max_examples=120)
@given(st.integers(0, 10**6), st.integers(2, 5), st.integers(0, 8))
def test_a_fit_is_buildable_when_the_oracle_takes_it_apart(seed, count, holes):
    pieces = random_cut(seed, count, holes)
    builder = Builder(CUBES, frozenset().union(*pieces), Control())
    building = builder.building(pieces)
    assert building.buildable == builder.is_buildable(pieces) == comes_apart(pieces)
    if building.buildable:
        assert first_misstep(CUBES, pieces, building.steps) is None


@pytest.mark.parametrize("seed", [106, 201])
def test_a_rare_cut_takes_several_moves(seed):
    pieces = random_cut(seed, 4, 6)
    builder = Builder(CUBES, frozenset().union(*pieces), Control())
    assert builder.difficulty(pieces)[0] is Needs.SEVERAL_MOVES
    assert comes_apart(pieces)


@pytest.mark.parametrize(
    ("steps", "fault"),
    [
        ([Step((1,), DOWN), Step((0,), DOWN, (1,))], None),
        ([Step((0,), DOWN), Step((1,), (0, 1, 0), (0,))], None),
        ([Step((0,), DOWN), Step((1,), DOWN, (0,))], "a piece is in the way of step 2"),
        ([Step((0,), DOWN), Step((1,), (1, 0, 0), (0,))], "a piece is in the way of step 2"),
        ([Step((0, 1), DOWN)], "step 1 moves pieces that are not together"),
        ([Step((0,), DOWN)], "the steps do not put all the pieces together"),
        (
            [Step((0,), DOWN), Step((1,), DOWN, (0,), offset=(0, 1, 0))],
            "a piece does not end in its place",
        ),
    ],
)
def test_the_rules_replay_steps(steps, fault):
    assert first_misstep(CUBES, [ARCH, UNDER_ARCH], steps) == fault


@needs_data
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["needs"])
def test_the_outside_cubes_are_settled(case):
    challenge = tile.parse(case["text"])
    solution = tile.solve(challenge)
    assert tile.building(challenge, solution).buildable == case["buildable"]
    assert comes_apart(cells_of(solution)) == case["buildable"]
    assert (needs_of(challenge, cells_of(solution)) is Needs.LOWERING) == (
        case["needs"] == "lowered"
    )
    assert bool(tile.count(challenge, buildable=True).solutions) == case["buildable"]


@pytest.mark.parametrize("name", SOLIDS)
def test_every_built_in_solid_is_lowered_piece_by_piece(name):
    challenge = tile.builtin(name)
    solution = tile.solve(challenge)
    steps = tile.building(challenge, solution).steps
    assert {(len(step.pieces), step.direction) for step in steps} == {(1, DOWN)}
    assert needs_of(challenge, cells_of(solution)) is Needs.LOWERING


def test_json_has_the_steps():
    _, (report,) = run_json("tile", "solve", "soma")
    assert report["buildable"] is True
    assert sorted(step["pieces"] for step in report["steps"]) == [[n] for n in range(7)]
    assert all(step["direction"] == [0, 0, -1] for step in report["steps"])


def test_a_locked_fit_is_shown_without_steps(tmp_path):
    (tmp_path / "shut.tiling").write_text(SHUT_IN)
    _, (report,) = run_json("tile", "solve", "shut.tiling", cwd=tmp_path)
    assert (report["buildable"], report["steps"], report["all_locked"]) == (False, [], True)
    done = run("tile", "solve", "shut.tiling", cwd=tmp_path)
    assert done.returncode == 0
    assert "So is every other solution" in done.stderr
    assert run("tile", "solve", "shut.tiling", "--buildable", cwd=tmp_path).returncode == 1
    challenge = tile.parse(SHUT_IN)
    assert (tile.count(challenge), tile.count(challenge, buildable=True)) == (1, 0)
    assert list(tile.solutions(challenge, buildable=True)) == []


@pytest.mark.parametrize("distinct", [False, True])
def test_buildable_keeps_the_solutions_that_the_oracle_takes_apart(distinct):
    # A ring round the middle can be linked with a second one, or lie beside it.
    ring = "piece x2:\n###\n#.#\n###\n"
    challenge = tile.parse(f"grid: cube\nboard: 4x3x3\ngaps: yes\n{ring}")
    every = list(tile.solutions(challenge, distinct=distinct))
    right = [each for each in every if comes_apart(cells_of(each))]
    assert 0 < len(right) < len(every)
    assert list(tile.solutions(challenge, distinct=distinct, buildable=True)) == right
    assert tile.count(challenge, distinct=distinct, buildable=True) == len(right)


@pytest.mark.parametrize("name", ["soma", "tetris-cube", "kanoodle-pyramid"])
def test_hints_lower_each_piece_onto_something(name):
    challenge, pieces = tile.builtin(name), []
    hint = tile.hint(challenge)
    while hint.kind is HintKind.STEP:
        assert "lift" not in hint.message
        pieces.append(frozenset(hint.cells))
        hint = tile.hint(challenge, hint.position)
    steps = [Step((n,), DOWN, tuple(range(n))) for n in range(len(pieces))]
    assert hint.kind is HintKind.FINISHED
    assert first_misstep(challenge.lattice, pieces, steps) is None
    assert needs_of(challenge, pieces) is Needs.LOWERING


def test_a_hint_says_to_lift_a_piece_that_is_in_the_way():
    cap = "piece cap:\n###|###\n#.#|###\n###|###\n"
    challenge = tile.parse(f"grid: cube\nboard: 3x3x2\n{cap}piece pip:\n#\n")
    rows = ["cap cap cap | cap cap cap", "cap . cap | cap cap cap", "cap cap cap | cap cap cap"]
    hint = tile.hint(challenge, tile.parse_answer(challenge, "\n".join(rows)))
    assert hint.message.startswith("lift piece cap, which is in the way; lay piece pip")


@pytest.mark.parametrize("name", ["soma", "kanoodle-pyramid"])
@pytest.mark.parametrize("seed", range(3))
def test_a_generated_card_is_built_from_its_given_pieces_on(name, seed):
    card = tile.generate(seed, base=tile.builtin(name), level="beginner")
    pieces = cells_of(tile.solve(card))
    placed = {frozenset(cells) for copies in card.pieces for cells in copies.placed}
    laid = [n for n, cells in enumerate(pieces) if cells in placed]
    assert laid
    assert needs_of(card, pieces, laid) is Needs.LOWERING


def test_only_a_solved_solid_has_steps():
    flat, soma = tile.builtin("pentomino-6x10"), tile.builtin("soma")
    with pytest.raises(InputError, match="this puzzle is flat"):
        tile.building(flat, tile.solve(flat))
    with pytest.raises(InputError, match="only a solution has building steps"):
        tile.building(soma, tile.hint(soma).position)


def test_a_solution_is_taken_apart_once_for_all_that_show_it(monkeypatch, tmp_path, capsys):
    calls, building = [], Builder.building
    monkeypatch.setattr(Builder, "building", lambda *given: calls.append(1) or building(*given))
    assert main(["tile", "solve", "soma", "--json", "--picture", str(tmp_path / "soma.svg")]) == 0
    assert '"steps"' in capsys.readouterr().out
    assert len(calls) == 1
