"""Dates and calendars in every language."""

import os
import subprocess
import sys
from datetime import date

import pytest
from babel import Locale, localedata
from babel.dates import format_date

from puzzles import InputError, tile
from tests.support import command, posix_only, run, running, wait_until
from tests.tile.maps import drawn

NEW_YEAR = date(2026, 1, 1)
# A country writes dates much as its language does, so each language and script is enough.
LANGUAGES = sorted(
    code
    for code in localedata.locale_identifiers()
    if code != "root" and (len(code.rpartition("_")[2]) == 4 or "_" not in code)
)
DAYS = [date(2026, month, (4, 25, 11, 2)[month % 4]) for month in range(1, 13)]
NUMBERS = "/".join(" ".join(map(str, range(n, min(n + 7, 32)))) for n in range(1, 32, 7))
PIECES = "/pieces: L N P U V Y Z/piece:/###/###"


def read_back(text):
    try:
        return tile.parse_date(text, today=NEW_YEAR)
    except InputError:
        return None


@pytest.mark.parametrize("part", range(4))
def test_what_babel_writes_is_the_right_day_or_is_refused(part, monkeypatch):
    written = refused = 0
    for code in LANGUAGES[part::4]:
        monkeypatch.setenv("LC_ALL", f"{code}.UTF-8")
        locale = Locale.parse(code)
        skeletons = map(locale.datetime_skeletons.get, ("MMMd", "MMMMd", "MMMEd", "Md", "MEd"))
        for pattern in {
            each.pattern for each in (*locale.date_formats.values(), *skeletons) if each
        }:
            # A month's name needs every month. In figures, a few show the order of the fields.
            for day in DAYS if "MMM" in pattern else DAYS[::3]:
                found = read_back(text := format_date(day, pattern, locale))
                assert found in (day, None), (code, text)
                if "MMM" in pattern and "yy" not in pattern:
                    written, refused = written + 1, refused + (found is None)
    assert refused < written / 100


@pytest.mark.parametrize(
    ("locale", "text"),
    [
        ("ko_KR.UTF-8", "3월 4일"),
        ("ko_KR.UTF-8", "3월 4일 (수)"),
        ("vi_VN.UTF-8", "Thứ Tư, 4 tháng 3, 2026"),
        ("vi_VN.UTF-8", "4 thang 3"),
        ("ca_ES.UTF-8", "4 de març del 2026"),
        ("ca_ES.UTF-8", "4 de març de 2026"),
        ("cy_GB.UTF-8", "Dydd Mercher, 4 Mawrth"),
        ("cy_GB.UTF-8", "Mercher 4 Mawrth"),
        ("tr_TR.UTF-8", "4 MART ÇARŞAMBA"),
        ("zh_TW.UTF-8", "3月4日 週三"),
        ("sr_RS@latin", "sreda 4. mart"),
        ("ar_EG.UTF-8", "\u0664 مارس"),
        ("C", "3月4日"),
        ("C", "\uff13月\uff14日"),
        ("C", "2026년 3월 4일"),
        ("ky_KG.UTF-8", "2026-03-04"),
    ],
)
def test_dates_as_people_type_them(locale, text, monkeypatch):
    monkeypatch.setenv("LC_ALL", locale)
    assert read_back(text) == date(2026, 3, 4)


@pytest.mark.parametrize(
    ("locale", "text"), [("ja_JP", "3/2(月)"), ("de_DE", "3.4."), ("teo", "25 Mar 2026")]
)
def test_a_date_that_could_be_two_is_refused(locale, text, monkeypatch):
    monkeypatch.setenv("LC_ALL", locale)
    with pytest.raises(InputError, match="ambiguous"):
        tile.parse_date(text)


def test_an_english_date_loads_no_languages():
    code = "import sys, puzzles.tile as t; t.parse_date('Dec 25'); sys.exit('babel' in sys.modules)"
    settings = os.environ | {"LC_ALL": "en_GB.UTF-8", "LANGUAGE": ""}
    assert subprocess.run([sys.executable, "-c", code], env=settings).returncode == 0


def calendar(months, heading="", days=NUMBERS):
    rows = " ".join(months[:6]) + "/" + " ".join(months[6:])
    return f"{heading}board:/{rows}/{days}{PIECES}"


@pytest.mark.parametrize("code", ["tr", "az", "el", "de", "ru", "ja", "ko", "zh", "th", "fi", "cs"])
@pytest.mark.parametrize("width", ["wide", "abbreviated"])
def test_labels_in_capitals(code, width):
    names = Locale.parse(code).months["stand-alone"][width]
    dotted = {ord("i"): "İ"} if code in ("tr", "az") else {}
    months = [names[month].translate(dotted).upper() for month in range(1, 13)]
    board = drawn(calendar(months, f"language: {code}/"))
    assert board.areas == tile.builtin("a-puzzle-a-day").areas


@pytest.mark.parametrize(
    ("month", "day", "week"),
    [
        ("月", "", "月 火 水 木 金 土 日"),
        ("月", "日", "一 二 三 四 五 六 日"),
        ("월", "일", "월 화 수 목 금 토 일"),
    ],
)
def test_east_asian_labels_need_no_language(month, day, week):
    days = NUMBERS.replace(" ", f"{day} ").replace("/", f"{day}/") + f"{day}/{week}"
    board = drawn(calendar([f"{n}{month}" for n in range(1, 13)], days=days))
    assert board.areas[:2] == tile.builtin("a-puzzle-a-day").areas
    assert board.areas[2].cells == tuple((x, 7) for x in range(7))


def test_a_date_in_the_files_language(tmp_path):
    months = [Locale("pl").months["stand-alone"]["abbreviated"][n] for n in range(1, 13)]
    file = tmp_path / "kalendarz.tiling"
    file.write_text(calendar(months, "language: pl/").replace("/", "\n"), encoding="utf-8")
    due = run("date", "Dec 25", "-m", file).stdout
    assert run("date", "25 grudnia", "-m", file).stdout == due != ""
    assert run("tile", "solve", file, "--leave", "25.grudnia").stdout == due


@pytest.mark.parametrize(
    ("typed", "more", "status"),
    [
        ("1 1\n2 2\n", (), 0),
        ("1 3\n", ("--no-flip",), 0),
        ("13 1\n1 1\n", (), 2),
        ("1 1\nfoo\n", ("--timeout", 1e-9), 3),
    ],
)
def test_the_status_of_piped_lines(typed, more, status):
    assert run("date", "-m", "a-puzzle-a-day", *more, stdin=typed).returncode == status


def test_a_picture_has_every_piped_date(tmp_path):
    run("date", "-m", "a-puzzle-a-day", "--picture", tmp_path / "a.svg", stdin="1 2\n3 4\n")
    picture = (tmp_path / "a.svg").read_text()
    assert ("month=1,day=2" in picture, "month=3,day=4" in picture) == (True, True)


@posix_only
def test_at_a_terminal_each_date_is_drawn_at_once_and_a_slip_is_no_failure(tmp_path):
    keyboard, terminal = os.openpty()
    file = tmp_path / "a.svg"
    with running(
        command("date", "-m", "a-puzzle-a-day", "--picture", file), stdin=terminal
    ) as process:
        os.write(keyboard, b"1 2\nfoo\n3 4\n")
        wait_until(lambda: file.exists() and "month=3,day=4" in file.read_text())
        assert "month=1,day=2" in file.read_text()
        os.write(keyboard, b"\x04")
        assert process.wait() == 0
    os.close(keyboard)
    os.close(terminal)
