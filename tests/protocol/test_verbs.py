"""What the shared verbs make of any puzzle."""

import json
import subprocess
import sys

import pytest

from puzzles import fold
from puzzles._cli.main import main
from puzzles._core.collection import collection
from puzzles._fold.front.puzzle import Fold
from puzzles._protocol.report import Obstacle
from puzzles._registry import PUZZLES, puzzle_type
from tests.support import run, run_json

HOPELESS = {
    "fold": ("A..\n", "no doublings add up to 3 cells"),
    "river": ("S . F\n", "no chain of gaps"),
    "laser": ("targets: 2\nhand: T\nL> . . . .\n" + ". . . . .\n" * 4, "but has 1 target"),
    "tile": ("3,1\npieces\npiece\n0,0-1,0\nend piece\nend pieces\n", "cover only 2 of 3"),
}


@pytest.mark.parametrize("name", HOPELESS)
def test_every_verb_gives_the_obstacle(name):
    text, words = HOPELESS[name]
    verbs = {verb.name for verb in puzzle_type(name).usage.verbs} & {
        "solve",
        "count",
        "verify",
        "hint",
    }
    for verb in verbs:
        status, (result,) = run_json(name, verb, "-", stdin=text)
        assert (verb, status, words in result["reason"]) == (verb, 1, True)


@pytest.mark.parametrize("verb", ["solve", "hint"])
def test_an_obstacles_fields_and_drawing(verb, monkeypatch, capsys, tmp_path):
    proof = fold.draw(fold.parse("Z"))._replace(caption="the proof")
    monkeypatch.setattr(Fold, "obstacle", lambda *_: Obstacle("so", {"proof": 1}, lambda: proof))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "grid").write_text("A..")
    assert main(["fold", verb, "grid", "--json", "--picture", "a.svg"]) == 1
    assert json.loads(capsys.readouterr().out).items() >= {"reason": "so", "proof": 1}.items()
    assert "the proof" in (tmp_path / "a.svg").read_text()


def test_a_solution_that_breaks_the_rules_is_a_failure_of_its_file_alone(monkeypatch, capsys):
    faults = iter([fold.check(fold.parse("A."), ()), None])
    monkeypatch.setattr(sys.modules[fold.solve.__module__], "answer_fault", lambda *_: next(faults))
    assert main(["fold", "solve", "beginner-01", "beginner-02", "--json"]) == 3
    out, errors = capsys.readouterr()
    assert [json.loads(line)["status"] for line in out.splitlines()] == ["failed", "solved"]
    assert errors.startswith("beginner-01: internal error")


def test_all_stops_at_the_limit():
    done = run("fold", "solve", "-", "--all", "--limit", 1, stdin="AA\n..\nBC\n")
    assert (len(done.stdout.splitlines()), "stopped at the limit" in done.stderr) == (1, True)
    assert len(run_json("fold", "solve", "-", "--all", stdin="AA\n..\nBC\n")[1]) == 2


@pytest.mark.parametrize("name", PUZZLES)
def test_a_saved_copy_of_a_built_in_is_the_same_challenge(name):
    puzzle = puzzle_type(name)()
    for challenge in map(puzzle.builtin, collection(name)):
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            assert puzzle.parse(puzzle.format(challenge).encode(encoding)) == challenge


# Counts the modules imported between the two readings of the clock.
WATCH_IMPORTS = """
import sys, time
from puzzles._cli.main import main
clock, seen = time.perf_counter, []
time.perf_counter = lambda: seen.append(set(sys.modules)) or clock()
main(sys.argv[1:])
sys.exit(", ".join(seen[-1] - seen[-2]) or None)
"""


@pytest.mark.parametrize(
    "words",
    [
        'fold check beginner-01 --moves {"solution":[]}',
        'river check beginner-01 --moves [["walk",1]]',
        "laser solve beginner-01",
        "fillit solve beginner-01",
        "tile count a-puzzle-a-day --jobs 2",
        "date today",
    ],
)
def test_seconds_leaves_imports_out(words):
    call = [sys.executable, "-c", WATCH_IMPORTS, *words.split(), "--json"]
    done = subprocess.run(call, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
