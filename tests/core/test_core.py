"""Search control and files."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise

import pytest

import puzzles
from puzzles import Control, InputError, fillit, fold, laser, river, tile
from puzzles._core.files import create_atomically, write_atomically
from puzzles._registry import PUZZLES, puzzle_type
from tests.fold.test_search import ENDLESS

WHOLE_BOX = laser.parse("targets: 2\nhand: L T T T T T S S M C\n" + ". . . . .\n" * 5)
# A plank out of reach would fit the last gap, so only a search of every state can tell.
STRANDED = river.Board([1, 5, *range(21, 36)], [(1, 5), *pairwise(range(21, 26))], 21, 5)


def long_count(control, **options):
    return tile.count(tile.builtin("datepuzzle"), control=control, **options)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_search_can_be_stopped_from_its_progress_callback(jobs):
    def stop_when_under_way(control):
        if control.fraction:
            control.stop()

    control = Control(on_progress=stop_when_under_way)
    with pytest.raises(puzzles.Cancelled):
        long_count(control, jobs=jobs)
    assert 0 < control.fraction < 1


def test_an_exception_in_a_callback_crosses_the_c_search():
    def interrupt(control):
        if control.nodes:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        long_count(Control(on_progress=interrupt))


def test_a_node_limit_falls_at_the_same_point_every_time():
    controls = [Control(max_nodes=100_000) for _ in range(2)]
    for control in controls:
        with pytest.raises(puzzles.NodeLimitReached):
            long_count(control)
    assert 100_000 < controls[0].nodes == controls[1].nodes < 200_000


LONG_SEARCHES = {
    "fillit": partial(fillit.solve, fillit.generate(37, pieces=24, shapes=3)),
    "tile": long_count,
    "fold": partial(fold.count, ENDLESS),
    "river": partial(river.solve, STRANDED),
    "laser": partial(laser.count, WHOLE_BOX),
}


def solved(name, control):
    puzzle = puzzle_type(name)()
    challenge = puzzle.builtin("pentomino-6x10" if name == "tile" else "expert-01")
    return puzzle.format_answer(challenge, puzzle.solve(challenge, control=control)), control.nodes


@pytest.mark.parametrize("name", PUZZLES)
def test_a_time_out_during_a_search_is_an_exception_and_not_an_answer(name, monkeypatch):
    control = Control(timeout=50)
    # Time passes only once the search has reported work.
    monkeypatch.setattr(Control, "elapsed", property(lambda it: 100 if it.nodes else 0))
    with pytest.raises(puzzles.TimedOut):
        LONG_SEARCHES[name](control=control)
    assert control.nodes


def test_many_threads_get_the_same_answers_and_node_counts():
    names = list(PUZZLES) * 8
    with ThreadPoolExecutor(16) as pool:
        together = list(pool.map(lambda name: solved(name, Control()), names))
    assert together == [solved(name, Control()) for name in PUZZLES] * 8


def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    write_atomically(tmp_path / "kept", b"old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(InputError, match="kept: cannot write it: No space"):
        write_atomically(tmp_path / "kept", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("has_links", [True, False])
def test_a_name_that_is_taken_at_the_last_moment_is_left_alone(has_links, tmp_path, monkeypatch):
    def no_links(*_):
        raise PermissionError

    if not has_links:
        monkeypatch.setattr(os, "link", no_links)
    monkeypatch.setattr(os.path, "lexists", lambda _: False)
    made = [create_atomically(str(tmp_path / "a"), data) for data in (b"first", b"second")]
    assert (made, [path.read_bytes() for path in tmp_path.iterdir()]) == ([True, False], [b"first"])
