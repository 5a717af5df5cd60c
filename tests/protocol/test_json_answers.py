"""What `--json` prints is an answer, for every puzzle."""

import json

import pytest

from puzzles import InputError, fillit
from puzzles._cli.main import main

CHALLENGES = [
    *(f"{name} beginner-01" for name in ("fillit", "fold", "river", "laser")),
    *("tile soma", "tile tetrahedron", "tile tetrahexes", "tile a-puzzle-a-day --leave Dec,25"),
]


@pytest.fixture
def command(capsys, tmp_path):
    def run(verb, challenge, *options, answer=None):
        puzzle, file, *rules = challenge.split()
        files = [file]
        if answer is not None:
            (tmp_path / "answer").write_text(answer)
            files.append(str(tmp_path / "answer"))
        status = main([puzzle, verb, *files, *rules, *options])
        return status, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("challenge", [*CHALLENGES, "tile soma-pier --most"])
def test_check_reads_what_solve_prints(challenge, command):
    _, printed = command("solve", challenge, "--json")
    just_the_list = json.dumps(json.loads(printed)["solution"], indent=2)
    for answer in printed, just_the_list, f"```json\n{printed}```\n":
        assert command("check", challenge, answer=answer) == (0, "correct\n")


def test_check_reads_the_smallest_box(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pieces").write_text("pieces: L4 O4")
    challenge = "tile pieces --smallest square"
    _, printed = command("solve", challenge, "--json")
    assert command("check", challenge, answer=printed) == (0, "correct\n")


@pytest.mark.parametrize("challenge", CHALLENGES[:5])
def test_a_hint_goes_on_from_the_one_that_was_printed(challenge, command):
    _, printed = command("hint", challenge, "--json")
    position = json.dumps(json.loads(printed)["hint"]["position"])
    status, due = command("hint", challenge, answer=position)
    assert (status, due != command("hint", challenge)[1]) == (0, True)
    assert command("hint", challenge, answer=printed) == (0, due)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"status": "unsolvable", "solution": null}', "^1:1: the solution is null"),
        ('{"hint": {"kind": "step", "position": null}}', "^1:1: the hint's position is null"),
        ('{"solution": ["AA", "AA"]}\n' * 2, "^2:.*more follows its end: keep one value"),
        ('{"solution": ["AA", "A!"]}', "^row 2 of the answer: '!' is neither"),
    ],
)
def test_json_that_is_no_single_answer_says_why(text, message):
    with pytest.raises(InputError, match=message):
        fillit.parse_answer(fillit.builtin("beginner-01"), text)
