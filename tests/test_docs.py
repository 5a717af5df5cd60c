"""Runs the manual's examples, page by page, in an empty folder.

A `text title=FILE` block is saved as FILE. A `console` block has commands, each followed by its
stdout and stderr. A `pycon` block is a doctest. In both, `...` stands for anything.
"""

import doctest
import os
import re
import shlex
from contextlib import chdir

import pytest

from tests.support import ROOT, run

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: title=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
WITH_EXAMPLES = [page for page in PAGES if re.search("```(console|pycon)", page.read_text())]


def page_id(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=page_id)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, title, body in BLOCK.findall(page.read_text()):
        if title:
            (tmp_path / title).write_text(body, newline="\n")
        elif language == "console":
            for line, expected in re.findall(
                r"^\$ puzzles (.*)\n((?:(?!\$ ).*\n)*)", body, re.MULTILINE
            ):
                done = run(*shlex.split(line))
                pattern = ".*".join(map(re.escape, expected.split("...")))
                pattern = pattern.replace("/", f"[/{re.escape(os.sep)}]")
                assert re.fullmatch(pattern, done.stdout + done.stderr, re.DOTALL), (line, done)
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
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE) if anchor else []
        anchors = [
            re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
        ]
        if not path.exists() or (anchor and anchor not in anchors):
            broken.append(f"{target}#{anchor}")
    assert not broken
