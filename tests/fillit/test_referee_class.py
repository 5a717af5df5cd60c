"""The referee as a tutor uses it: a table, a spreadsheet, and a report for each program."""

import csv
import io

import pytest

from puzzles import fillit
from puzzles._fillit.front.referee_table import Row, spreadsheet
from puzzles._fillit.referee.saved import folder_names, save_report
from puzzles._fillit.referee.speed import rank
from tests.fillit.support import program
from tests.support import run, run_json

OPTIONS = "--max-pieces", 2, "--timeout", 10
HOSTILE = "=[red]\x1b[2J\n"


@pytest.fixture
def class_call(tmp_path):
    program(tmp_path, 'echo "$out"', "right")
    program(tmp_path, '[ $n = 2 ] && echo error || echo "$out"', HOSTILE)
    return "fillit", "referee", HOSTILE, "./missing", "./right", *OPTIONS, "--jobs", 2


def read_csv(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_a_class_gets_a_row_and_a_report_a_program(tmp_path, class_call):
    done = run(*class_call, "--csv", "marks.csv", cwd=tmp_path)
    header, faulty, missing, right = map(str.split, done.stdout.splitlines()[:4])
    assert header == ["program", *fillit.Checks._fields, "reach", "time", "rank"]
    assert faulty[:3] == ["=[red]\\x1b[2J\\n", "FAIL", "pass"]
    assert missing == ["./missing", "not", "judged"]
    assert right[:10] == ["./right", *["pass"] * 5, "-", "-", "note", "2"]
    assert (faulty[-3:], right[-1]) == (["120.00", "s", "2"], "1")  # Wrong answers are not fast.
    assert "\x1b" not in done.stdout + done.stderr
    assert (done.returncode, "cannot run it" in done.stderr) == (2, True)

    rows = read_csv((tmp_path / "marks.csv").read_bytes())
    assert [(row["program"], row["result"], row["faults"]) for row in rows] == [
        ("'=[red]\\x1b[2J\\n", "fail", "good_file_refused"),
        ("./missing", "not_judged", ""),
        ("./right", "pass", ""),
    ]
    reports = [(tmp_path / row["report"]).read_text() for row in rows]
    assert "good file refused, on 12 files" in reports[0]
    assert "cannot run it" in reports[1]
    alone = run("fillit", "referee", "./right", *OPTIONS, cwd=tmp_path).stdout
    assert reports[2] == f"./right\n\n{alone}"


def test_a_class_as_json(tmp_path, class_call):
    _, (faulty, missing, right) = run_json(*class_call, cwd=tmp_path)
    assert [row["status"] for row in (faulty, missing, right)] == ["wrong", "invalid", "solved"]
    assert {"file", "seconds", "findings", "files", "reach", "too_slow_at"} <= right.keys()
    assert (faulty["checks"]["good_files"], right["checks"]["good_files"]) == ("fail", "pass")
    (finding,) = faulty["findings"]
    assert (tmp_path / finding["saved"]).read_text() == finding["input"]


def test_a_class_that_passes_needs_no_folder_to_write_in(tmp_path):
    right = program(tmp_path, 'echo "$out"')
    (tmp_path / "fillit-failures").write_text("")
    done = run("fillit", "referee", right, right, "--max-pieces", 1, "--timeout", 10, cwd=tmp_path)
    assert (done.returncode, "cannot write it" in done.stderr) == (0, True)


def test_csv_never_takes_a_program_for_its_file(tmp_path):
    first, second = program(tmp_path, "", "first"), program(tmp_path, "", "second")
    done = run("fillit", "referee", "--csv", first, second, cwd=tmp_path)
    assert (done.returncode, first.read_text()[:2]) == (2, "#!")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", " =1", "007", "1/2", "TRUE", "mar-5"])
def test_a_name_that_a_spreadsheet_would_work_out_stays_text(name):
    assert read_csv(spreadsheet([Row(name)]))[0]["program"] == f"'{name}"


@pytest.mark.parametrize("name", ["ada/fillit", "./=1", "/a/b", 'zoë,"=1"/fillit', "ada2/fillit"])
def test_other_names_are_kept_as_they_are(name):
    assert read_csv(spreadsheet([Row(name)]))[0]["program"] == name


def test_each_program_has_a_plain_folder_of_its_own():
    programs = ["a/fillit", "a_fillit", "A/fillit", "../..", "/", "../../b", "\udcff", "c/fillit"]
    names = folder_names(programs)
    assert len({name.casefold() for name in names.values()}) == len(programs)
    assert all(name.replace("-", "_").isidentifier() for name in names.values())
    assert names["c/fillit"] == "c_fillit"


def test_a_report_is_replaced_unless_it_was_edited(tmp_path):
    save_report(tmp_path, "first")
    save_report(tmp_path, "second")
    (tmp_path / "report.txt").write_text("well done")
    save_report(tmp_path, "third")
    reports = {path.name: path.read_text() for path in tmp_path.glob("*.txt")}
    assert reports == {"report.txt": "third", "report-edited-1.txt": "well done"}


def test_programs_that_are_about_as_fast_share_a_rank():
    times = [0.020, 0.025, 3.0, 3.1, 4.0]
    assert [rank(seconds, times) for seconds in times] == [1, 1, 3, 3, 5]
