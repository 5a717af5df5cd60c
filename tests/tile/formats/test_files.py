"""Maps, grids and dates as text, and what `check` says."""

from datetime import date

import pytest
from hypothesis import given

from puzzles import InputError, tile
from puzzles._tile.model.calendar.names import month_named, weekday_named
from tests.tile.maps import rectangle, small_maps

MAP = """3,2
map
invalid
2,1
end invalid
ending 0
0,0
2,0
end ending
end map
pieces
piece
0,0-1,0
0,1
1,1
end piece
piece
0,0-2,0
0,1
end piece
end pieces
"""
CHALLENGE = tile.parse(MAP)


@given(small_maps())
def test_format_is_read_back(challenge):
    assert tile.parse(tile.format(challenge)) == challenge


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + MAP.replace("\n", "\r\n"),
        MAP.upper(),
        MAP.replace("\n", " \n\n\t")
        .replace(",", " , ")
        .replace("-", " - ")
        .replace("end ", "end\t "),
        "My calendar, 2nd try\n" + MAP,
        MAP.removesuffix("end pieces\n"),
    ],
)
def test_maps_as_people_save_them(saved):
    assert tile.parse(saved.encode()) == CHALLENGE


@pytest.mark.parametrize(
    ("old", "new", "start"),
    [
        ("3,2", "\n\n3;2", "3:1: expected WIDTH,HEIGHT"),
        ("3,2", "2000,2", "1:1: a map has sides of 1 to 1,024"),
        ("3,2", "100,100", "1:1: there are 9,999 cells on the board, and the limit is 4,096"),
        ("2,1\n", "  2 1,1\n", "4:3: expected a cell x,y"),
        ("2,1\n", "0,0-999999999,999999999\n", "4:1: a coordinate is at most 1,023"),
        ("2,1\n", "0,0-1023,1023\n", "4:1: the file lists more than"),
        ("2,1\n", "2,1-2,0\n", "4:1: this rectangle ends before it starts: write 2,0-2,1"),
        ("\n2,0\n", "\n2,0-1,0\n", "8:1: this rectangle ends before it starts: write 1,0-2,0"),
        ("ending 0", "ending", "6:1: expected 'invalid', an area's name and first number"),
        ("\n2,0\n", "\n3,0\n", "8:1: '3,0' is outside the 3 by 2 map"),
        (
            "end ending",
            "end month",
            "9:1: expected a cell x,y, a rectangle x1,y1-x2,y2 or 'end ending'",
        ),
        ("piece\n0,0-2,0\n0,1\nend piece", "piece\nend piece", "17:1: piece B has no cells"),
        (
            "piece\n0,0-2,0\n0,1\nend piece",
            "placed\n2,1\nend placed",
            "17:1: cell 2,1 is off the board",
        ),
        ("end piece\nend pieces\n", "", "19:4: the file ends before 'end piece'"),
        ("end pieces", "end pieces\npiece", "22:1: expected 'pieces', not 'piece'"),
        (
            "end pieces",
            "piece\n0,0\nend piece\n" * 1023,
            "3087:1: there are more than 1,024 pieces",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_errors_name_the_place_and_the_cause(old, new, start):
    with pytest.raises(InputError) as caught:
        tile.parse(MAP.replace(old, new, 1))
    assert str(caught.value).startswith(start)


@pytest.mark.parametrize(
    "parts",
    [
        {"areas": (tile.Area("a", 1, ()),)},
        {"areas": (tile.Area("a", 1, ((2, 0),)),)},
        {"areas": (tile.Area("two words", 1, ((0, 0),)),)},
        {"pieces": (tile.Piece(frozenset()),)},
        {"pieces": (tile.Piece(frozenset({(0, 0), (2**40, 0)})),)},
        {"pieces": (tile.Piece(frozenset({(0.5, 0)})),)},
        {"pieces": (tile.Piece(frozenset({(0, 0)}), True),) * 2},
        {"width": 0},
    ],
)
def test_a_challenge_refuses_what_no_search_could_take(parts):
    with pytest.raises(InputError):
        tile.Challenge(**{"width": 2, "height": 2, "pieces": ()} | parts)


def grid(text):
    return tile.parse_answer(CHALLENGE, text.replace("/", "\n"))


@pytest.mark.parametrize(
    "answer", ["A A */A A #", "aa*/aa#", "BB*/BB#", "77*/77-", "My go/ A\tA */ /A A #\r"]
)
def test_a_right_answer(answer):
    assert tile.check(CHALLENGE, grid(answer)) is None
    assert tile.check(CHALLENGE, grid(answer), leave={"Ending": 1}) is None


@pytest.mark.parametrize(
    ("answer", "leave", "kind", "words"),
    [
        ("AA*/AA#", [0], "open", "row 1, column 1 must stay open"),
        ("BBB/B*#", None, "open", "not one from each area"),
        ("AA./AA#", None, "uncovered", "row 1, column 3"),
        ("AAA/AA#", None, "shape", "piece A at row 1, column 1 is none of the pieces"),
        ("AA*/AAB", None, "off_board", "row 2, column 3 is not on the board"),
        ("CCC/CC#", None, "unknown_piece", "nearest to A, with 1 cell too many"),
    ],
)
def test_check_names_the_fault(answer, leave, kind, words):
    fault = tile.check(CHALLENGE, grid(answer), leave=leave)
    assert (fault.kind, words in fault.message) == (kind, True)


def test_check_knows_a_flip():
    challenge = rectangle(4, 2, "###/#..", "###/#..")
    flipped = tile.parse_answer(challenge, "BAAA\nBBBA")
    assert tile.check(challenge, flipped) is None
    assert "flipped" in tile.check(challenge, flipped, flip=False).message


@pytest.mark.parametrize(
    "text",
    [
        *("today", "2026-12-25", "2026/12/25", "Dec 25", "25 December", " DECEMBER 25th, 2026"),
        *("25/12", "12/25/2026", "Fri 25th of dec", "25.12.2026"),
    ],
)
def test_dates(text):
    assert tile.parse_date(text, today=date(2026, 12, 25)) == date(2026, 12, 25)


def test_dates_that_depend_on_today():
    assert tile.parse_date("tomorrow", today=date(2026, 12, 31)) == date(2027, 1, 1)
    assert tile.parse_date("Feb 29", today=date(2026, 12, 31)) == date(2028, 2, 29)
    assert tile.parse_date("August 1st", today=date(2026, 1, 1)) == date(2026, 8, 1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("03/04", "ambiguous"),
        ("Feb 30", "not a real date"),
        ("2026-02-29", "not a real date"),
        ("Monday 2026-12-25", "not a Monday"),
        ("Dec 25 26", "not a date"),
        ("", "not a date"),
    ],
)
def test_what_is_not_a_date(text, words):
    with pytest.raises(InputError, match=words):
        tile.parse_date(text)


def test_built_in_boards_know_their_first_weekday():
    friday = date(2026, 12, 25)
    assert tile.selection_for(tile.builtin("datepuzzle"), friday) == (12, 25, 5)
    assert tile.selection_for(tile.builtin("weekday-monday"), friday) == (12, 25, 5)
    assert tile.selection_for(tile.builtin("weekday"), friday) == (12, 25, 6)
    assert tile.selection_for(tile.builtin("a-puzzle-a-day"), friday) == (12, 25)


@pytest.mark.parametrize("extra", ["BBB", "bbb", "AA B B", "a a b"])
def test_a_row_too_many_is_not_a_title(extra):
    with pytest.raises(InputError, match="the grid has 3 rows"):
        grid(f"{extra}/AA*/AA#")


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Thursday 8 April", date(2027, 4, 8)),
        ("Monday 25 Dec", date(2028, 12, 25)),
        ("Friday 29 Feb", date(2036, 2, 29)),
        ("Sunday", date(2026, 12, 27)),
    ],
)
def test_a_weekday_without_a_year_is_the_next_such_day(text, day):
    assert tile.parse_date(text, today=date(2026, 12, 25)) == day


@pytest.mark.parametrize(
    ("locale", "text"),
    [
        ("de_DE.UTF-8", "Dienstag, 3. März 2026"),
        ("de_AT@euro", "3 marz"),
        ("fr_FR", "mar. 3 mars"),
        ("es_MX", "martes, 3 de marzo de 2026"),
        ("es_ES", "3 mar"),
        ("pt_BR", "terça-feira, 3 de março"),
        ("ru_RU", "3 марта 2026"),
        ("hi_IN", "3 मार्च"),
        ("ja_JP", "2026年3月3日"),
        ("fr_FR", "Tue 3 March"),
        ("no-such/locale", "3 March"),
    ],
)
def test_dates_in_the_users_language(locale, text, monkeypatch):
    monkeypatch.setenv("LC_ALL", locale)
    assert tile.parse_date(text, today=date(2026, 1, 1)) == date(2026, 3, 3)


def test_names_in_a_given_language():
    assert [month_named(word, "fr") for word in ("DÉC.", "décembre", "jui")] == [12, 12, None]
    assert [weekday_named(word, "de") for word in ("So.", "mittwoch", "Sun")] == [7, 3, None]
    with pytest.raises(InputError, match="not a language's code"):
        month_named("Jan", "Klingon!")


def test_sections_come_in_any_order():
    size, board, pieces = MAP[:4], MAP[4 : MAP.index("pieces")], MAP[MAP.index("pieces") :]
    in_two = pieces.replace("end piece\npiece", "end piece\nend pieces\n" + board + "pieces\npiece")
    assert tile.parse(size + pieces + board) == tile.parse(size + in_two) == CHALLENGE
    assert tile.parse(size + pieces) == tile.Challenge(3, 2, CHALLENGE.pieces)
    with pytest.raises(InputError, match=r"^22:1: expected 'pieces', not 'map'"):
        tile.parse(MAP + board)
    with pytest.raises(InputError, match=r"^3:1: 'sunday first' needs an area named weekday"):
        tile.parse(MAP.replace("map\n", "map\nsunday first\n", 1))
