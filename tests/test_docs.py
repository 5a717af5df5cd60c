"""Runs the manual's examples, page by page, in an empty folder.

A `text title=FILE` block is saved as FILE. A `console` block has commands, each followed by its
stdout and stderr. A `pycon` block is a doctest. In both, `...` stands for anything.
"""

import doctest
import os
import re
import shlex
import subprocess
from contextlib import chdir

import pytest

from tests.fillit.support import PROGRAM
from tests.support import ROOT, WINDOWS, run

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: title=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r'(?:\]\(|<img src=")(?!http)([^)"#]*)#?([^)"]*)[)"]')
WITH_EXAMPLES = [page for page in PAGES if re.search("```(console|pycon)", page.read_text())]
# The student's program in the guide: it forgives an empty line at the end of the file.
MY_FILLIT = f"""#!/bin/sh
if [ -f "$1" ] && [ "$(tail -c 3 "$1" | tr '\\n.#' nxx)" = xnn ]; then
    printf '%s\\n' "$(cat "$1")" > trimmed && set -- trimmed
fi
exec {shlex.quote(str(PROGRAM))} "$@"
"""


def output_of(line):
    program, *arguments = shlex.split(line)
    if program == "./fillit":
        done = subprocess.run([PROGRAM, *arguments], capture_output=True, text=True, timeout=60)
    else:
        assert program == "puzzles", line
        done = run(*arguments)
    return done.stdout + done.stderr


def page_id(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=page_id)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if "./my_fillit --" in page.read_text():
        if WINDOWS:
            pytest.skip("it needs ./fillit and a shell")
        (tmp_path / "my_fillit").write_text(MY_FILLIT)
        (tmp_path / "my_fillit").chmod(0o755)
    names = {}
    for language, title, body in BLOCK.findall(page.read_text()):
        if title:
            (tmp_path / title).write_text(body, newline="\n")
        elif language == "console":
            for line, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", body, re.MULTILINE):
                output = output_of(line)
                pattern = ".*".join(map(re.escape, expected.split("...")))
                pattern = pattern.replace("/", f"[/{re.escape(os.sep)}]")
                assert re.fullmatch(pattern, output, re.DOTALL), f"{line}\n{output}"
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(body, names, page.name, None, 0)
            assert (
                not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
                .run(example, clear_globs=False)
                .failed
            )
            names = example.globs


def test_the_python_examples_pass_mypy(tmp_path):
    api = pytest.importorskip("mypy.api")
    for number, page in enumerate(WITH_EXAMPLES):
        blocks = [
            body for language, _, body in BLOCK.findall(page.read_text()) if language == "pycon"
        ]
        lines = [each.source for each in doctest.DocTestParser().get_examples("\n".join(blocks))]
        (tmp_path / f"page_{number}.py").write_text("".join(lines), encoding="utf-8")
    with chdir(ROOT):
        report, _, status = api.run(["--follow-imports=silent", *map(str, tmp_path.glob("*.py"))])
    assert status == 0, report


@pytest.mark.parametrize("page", PAGES, ids=page_id)
def test_links(page):
    broken = []
    for target, anchor in LINK.findall(page.read_text()):
        path = page.parent / target if target else page
        headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE) if anchor else []
        anchors = [
            re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
        ]
        if not path.exists() or (anchor and anchor not in anchors):
            broken.append(f"{target}#{anchor}")
    assert not broken
