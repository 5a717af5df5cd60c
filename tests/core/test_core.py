"""Search control, files and pictures."""

import os
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

import puzzles
from puzzles import Control, Drawing, InputError, fillit, tile
from puzzles._core.files import write_atomically
from puzzles._drawing.model import Square
from puzzles._registry import PUZZLES, puzzle_type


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


def solved(name, control):
    puzzle = puzzle_type(name)()
    challenge = puzzle.builtin("pentomino-6x10" if name == "tile" else "expert-01")
    return puzzle.format_answer(challenge, puzzle.solve(challenge, control=control)), control.nodes


@pytest.mark.parametrize("name", PUZZLES)
def test_a_time_out_is_an_exception_and_not_an_answer(name):
    with pytest.raises(puzzles.TimedOut):
        solved(name, Control(parent=Control(0)))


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


def test_text_in_a_picture_stays_text():
    drawing = Drawing(1, 1, {(0, 0): Square("board", "<&")}, caption="</text><script>\0")
    root = ElementTree.fromstring(puzzles.to_svg(drawing))
    assert list(root.itertext()) == ["</text><script>\ufffd", "<&"]


def test_a_picture_has_one_outline_for_each_piece_and_one_for_the_gaps():
    challenge = fillit.generate(1, pieces=5)
    root = ElementTree.fromstring(puzzles.to_svg(fillit.draw(challenge, fillit.solve(challenge))))
    assert len(root.findall(".//{*}path")) == 6
