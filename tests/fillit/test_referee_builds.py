"""The referee on a student's C program, as compilers and sanitizers really build it."""

import shutil
import subprocess
import sys

import pytest

from puzzles import fillit
from puzzles._fillit.referee.sanitizers import reports_in
from puzzles._fillit.referee.symbols import function_notes
from tests.fillit.support import OURS, program
from tests.support import ROOT, run, run_json

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's sanitizers")

ASAN = "-g -fsanitize=address"
HARDENED = "-O2 -D_FORTIFY_SOURCE=2 -fstack-protector-all -D_FILE_OFFSET_BITS=64"


@pytest.fixture
def build(tmp_path):
    def built(flags, compiler="gcc"):
        if not shutil.which(compiler):
            pytest.skip(f"it needs {compiler}")
        source, path = ROOT / "tests/c/student_fillit.c", tmp_path / "fillit"
        subprocess.run([compiler, *flags.split(), source, "-o", path], check=True)
        return path

    return built


def judged(path, **options):
    return fillit.referee(path, **{"max_pieces": 1, "timeout": 20} | options)


def notes_of(path):
    return {note.kind: note.details for note in function_notes(str(path))}


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("flags", ["-O0 -s", "-O2 -pg", HARDENED])
def test_only_the_students_own_calls_are_blamed(build, compiler, flags):
    assert notes_of(build(flags, compiler)).keys() <= {"doubtful_function"}
    forbidden = notes_of(build(f"{flags} -DBUG=PRINTF", compiler))["forbidden_function"]
    assert "printf" in forbidden
    assert set(forbidden) <= {"printf", "puts"}


def test_calls_are_judged_through_a_sanitizers_shared_library(build):
    assert notes_of(build(f"{ASAN},undefined")) == {}
    assert notes_of(build(f"{ASAN} -DBUG=PRINTF")) == {"forbidden_function": ("printf",)}


@pytest.mark.parametrize(
    ("compiler", "flags", "reason"),
    [
        ("gcc", "-static", "static"),
        ("gcc", "--coverage -s", "runtime_linked_in"),
        ("gcc", f"{ASAN} -static-libasan", "runtime_linked_in"),
        ("clang", f"{ASAN} -s", "runtime_linked_in"),
    ],
)
def test_where_calls_cannot_be_judged(build, compiler, flags, reason):
    assert notes_of(build(flags, compiler)) == {"functions_not_judged": (reason,)}


def test_calls_are_not_judged_without_nm(build, monkeypatch):
    path = build("-DBUG=PRINTF")
    monkeypatch.setenv("PATH", "")
    assert notes_of(path) == {"functions_not_judged": ("no_tool",)}


def test_a_students_own_shared_library_is_not_blamed(build, tmp_path):
    (tmp_path / "ft.c").write_text("int ft_close(int file) { return file; }")
    subprocess.run(["gcc", "-shared", "ft.c", "-o", "libft.so"], cwd=tmp_path, check=True)
    path = build(f"-Dclose=ft_close -Wl,--no-as-needed {tmp_path}/libft.so")
    assert notes_of(path) == {"functions_not_judged": ("own_library",)}


def test_what_cannot_be_judged_is_no_fault_even_when_strict(tmp_path):
    verdict = judged(program(tmp_path, f'"{OURS}" "$@"'), strict=True)
    assert verdict.findings == ()
    assert verdict.notes == (("functions_not_judged", ("script",)), ("leaks_not_sought", ()))


@pytest.mark.parametrize(
    ("bug", "kind", "check"),
    [("PRINTF", "forbidden_function", "functions"), ("NO_USAGE", "no_usage", "usage")],
)
def test_the_other_rules_are_notes_and_with_strict_faults(build, tmp_path, bug, kind, check):
    call = "fillit", "referee", build(f"-DBUG={bug}"), "--max-pieces", 1, "--timeout", 20
    status, (result,) = run_json(*call, cwd=tmp_path)
    assert (status, result["checks"][check], result["notes"][0]["kind"]) == (0, "note", kind)
    status, (result,) = run_json(*call, "--strict", cwd=tmp_path)
    assert (status, result["checks"][check]) == (1, "fail")
    assert [finding["kind"] for finding in result["findings"]] == [kind]


def test_a_clean_build_with_a_sanitizer_passes_every_check(build):
    verdict = judged(build(ASAN), strict=True)
    assert (verdict.findings, verdict.notes, set(verdict.checks)) == ((), (), {"pass"})


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_a_leak_is_a_fault_with_its_source_line(build, compiler):
    verdict = judged(build(f"{ASAN} -DBUG=LEAK", compiler))
    (finding,) = verdict.findings
    assert (finding.kind, finding.sanitizer) == ("sanitizer", "leak")
    assert "in print_square" in finding.stderr
    assert (verdict.checks.memory, verdict.checks.good_files) == ("fail", "pass")


def test_a_leak_neither_loses_printfs_output_nor_hides_another_fault(build, tmp_path):
    leaks = build(f"{ASAN} -DBUG=LEAK|PRINTF")
    assert [finding.kind for finding in judged(leaks).findings] == ["sanitizer"]
    verdict = judged(program(tmp_path, f'"{leaks}" "$@" | tr A B'))
    assert [finding.kind for finding in verdict.findings] == ["illegal_output", "sanitizer"]
    assert verdict.files_at_fault == verdict.findings[0].files


def test_a_leak_check_that_is_switched_off_is_not_taken_for_one(build, tmp_path):
    leaks = build(f"{ASAN} -DBUG=LEAK")
    verdict = judged(program(tmp_path, f'LSAN_OPTIONS=$LSAN_OPTIONS:detect_leaks=0 "{leaks}" "$@"'))
    assert (verdict.findings, verdict.checks.memory) == ((), "not_judged")


def test_an_overflow_is_one_fault_with_its_true_cause(build):
    (finding,) = judged(build(f"{ASAN} -DBUG=OVERFLOW")).findings
    cause = "stack-buffer-overflow (a bad file: too long, with 27 pieces in 566 bytes)"
    assert (finding.message, "in read_pieces" in finding.stderr) == (cause, True)


@pytest.mark.parametrize("flags", ["", "-fno-sanitize-recover=all"])
def test_undefined_behaviour_is_one_fault(build, flags):
    path = build(f"-fsanitize=undefined {flags} -DBUG=UNDEFINED")
    (finding,) = judged(path, max_pieces=2).findings
    assert (finding.sanitizer, finding.input.count("#")) == ("undefined", 8)


def test_a_leak_is_not_called_mended_by_a_build_that_cannot_show_it(build, tmp_path):
    def first_line(flags):
        call = "fillit", "referee", build(flags), "--max-pieces", 1, "--timeout", 20
        return run(*call, cwd=tmp_path).stdout.splitlines()[1]

    assert "saved as" in first_line(f"{ASAN} -DBUG=LEAK")
    assert "cannot tell without the sanitizer" in first_line("-DBUG=LEAK")
    assert "  mended: " in first_line(ASAN)


@pytest.mark.parametrize(
    "stderr",
    [
        "==7==LeakSanitizer has encountered a fatal error.",
        "==7==ERROR: AddressSanitizer failed to allocate 0xdfff0001000 bytes",
        "FATAL: ThreadSanitizer: unexpected memory mapping 0x5",
        "runtime error: my own words",
    ],
)
def test_a_sanitizer_that_cannot_start_reports_no_fault(stderr):
    assert reports_in(stderr) == []
