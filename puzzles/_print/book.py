"""A book: its title, a page of rules, the cards, any first hints, and the answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from puzzles._core.arguments import require_kind
from puzzles._core.control import Control
from puzzles._core.errors import InputError, quote
from puzzles._core.outcomes import Level
from puzzles._core.text import listed, plural
from puzzles._drawing.geometry import Frame
from puzzles._print.entries import Entry, Subject, entry_for, first_hint
from puzzles._print.fonts import Fonts
from puzzles._print.ink import paint_in
from puzzles._print.pdf import GREY, LEADING, Pdf, Style
from puzzles._print.sheets import ANSWERS, LEGIBLE_CELL, PUZZLES, Sheets
from puzzles._print.sources import Chooser, Source, too_few
from puzzles._protocol.lesson import Lesson
from puzzles._protocol.options import MAX_PER_PAGE, MAX_PRINTED, PAPERS
from puzzles._protocol.puzzle import Puzzle

MAX_TITLE = 200

_MARGIN, _HEAD, _FOOT = 13, 11, 6
_HEADING, _BODY, _FOOTER = Style(6, is_bold=True), Style(3.8), Style(2.8, colour=GREY)


@dataclass(frozen=True)
class Settings:
    """None is the puzzle's own title, and as many cards to a page as read well."""

    title: str | None = None
    paper: str = "a4"
    per_page: int | None = None
    answers: bool = True
    hints: bool = False
    worksheets: bool = False  # With no title page and no rules.

    def __post_init__(self) -> None:
        require_kind(self.title, str | None, "text as the title")
        require_kind(self.paper, str, "the name of a paper")
        require_kind(self.per_page, int | None, "a whole number of cards for a page")
        if self.paper.lower() not in PAPERS:
            raise InputError(f"unknown paper {quote(self.paper)}: choose from {', '.join(PAPERS)}")
        if self.per_page is not None and not 1 <= self.per_page <= MAX_PER_PAGE:
            raise InputError(f"a page takes 1 to {MAX_PER_PAGE} cards, not {self.per_page}")
        if len(self.title or "") > MAX_TITLE:
            raise InputError(f"a title has at most {MAX_TITLE} characters")

    @property
    def paper_size(self) -> tuple[float, float]:
        return PAPERS[self.paper.lower()]


class Printout(NamedTuple):
    data: bytes
    pages: int
    warnings: list[str]
    further_files: Sequence[bytes] = ()  # An SVG holds only one page.
    cards: int = 0


def make_book(
    sources: Sequence[Source],
    settings: Settings,
    fonts: Fonts,
    control: Control,
    on_failure: Callable[[str, Exception], None],
    *,
    whole: bool = False,
    card_seconds: float | None = None,
) -> Printout | None:
    """Each source has a name for `on_failure`, which may raise. If it returns, the book goes on
    without that card. There is no book if no card is left, or if it must be `whole` and is not.

    A card that the book has already is left out, with a warning.
    """
    require_count(len(sources))
    solving, entries, subjects = control._part(0, 2), [], []
    is_rising = len({source.level for source in sources if source.level}) > 1
    chooser, has_failed = Chooser(control, answers_differ=is_rising), False
    for number, source in enumerate(sources):
        share = Control(card_seconds, parent=solving._part(number, len(sources)))
        try:
            if subject := chooser.new_subject(source, share):
                entry = entry_for(subject, settings.answers, share)
                if settings.hints:
                    entry = entry._replace(hint=first_hint(subject, entry, share))
                entries.append(entry)
                subjects.append(subject)
        except Exception as error:
            on_failure(source.name, error)
            has_failed = True
    if whole and has_failed:
        return None
    while entries:
        puzzle, lessons = _rules_of(subjects)
        try:
            book = _bind(puzzle, lessons, entries, settings, fonts, control._part(1, 2))
        except InputError as error:  # A card's text is too long for its place.
            names = [entry.name for entry in entries]
            if whole or error.file not in names:
                raise
            place = names.index(error.file)
            del entries[place], subjects[place]
            on_failure(error.file, error)
        else:
            shortage = [too_few(len(entries), len(sources))] if chooser.run_out else []
            return book._replace(warnings=[*chooser.repeats, *shortage, *book.warnings])
    return None


def require_count(count: int) -> None:
    if not 1 <= count <= MAX_PRINTED:
        raise InputError(f"a book has 1 to {MAX_PRINTED:,} puzzles")


def _rules_of(subjects: Sequence[Subject]) -> tuple[Puzzle[Any, Any], Sequence[Lesson]]:
    """The page of rules has the usual ones, unless all cards share others."""
    puzzle = subjects[0].puzzle
    if any(subject.puzzle != puzzle for subject in subjects):
        puzzle = type(puzzle)()
    return puzzle, puzzle.lessons_for([subject.challenge for subject in subjects])


def _bind(
    puzzle: Puzzle[Any, Any],
    lessons: Sequence[Lesson],
    entries: Sequence[Entry],
    settings: Settings,
    fonts: Fonts,
    control: Control,
) -> Printout:
    title = " ".join((settings.title or "").split()) or puzzle.about.title
    pdf = Pdf(settings.paper_size, title, fonts)
    top = _MARGIN + _HEAD
    area = Frame(_MARGIN, top, pdf.width - 2 * _MARGIN, pdf.height - top - _MARGIN - _FOOT)
    cards = [(entry.name, entry.card) for entry in entries]
    parts = {"Puzzles": Sheets(pdf, area, cards, PUZZLES, settings.per_page, control)}
    if hints := [(entry.name, entry.hint) for entry in entries if entry.hint]:
        parts["First hints"] = Sheets(pdf, area, hints, ANSWERS, None, control)
    if answers := [(entry.name, entry.answer) for entry in entries if entry.answer]:
        parts["Answers"] = Sheets(pdf, area, answers, ANSWERS, None, control)
    lengths = {heading: part.pages for heading, part in parts.items()}
    if not settings.worksheets:
        lengths = {"How to play": 1} | lengths
        pdf.new_page()
        _cover(pdf, area, title, _subtitle(entries), lessons[0], lengths, control)
    for heading, pages in lengths.items():
        for page in range(pages):
            control.poll(fraction=pdf.pages / sum(lengths.values()))
            _begin_page(pdf, area, title, heading, is_first=not page)
            if heading == "Answers":
                key = pdf.wrapped(puzzle.about.answer_key, _FOOTER, area.width / 2)
                pdf.paragraph((area.left + area.width, _MARGIN), key, _FOOTER, 1)
            if heading in parts:
                parts[heading].paint(page, control)
            else:
                _rules(pdf, area, lessons, control)
    small = dict.fromkeys(name for part in parts.values() for name in part.too_small())
    notes = [f"{name} has cells under {LEGIBLE_CELL} mm, and is hard to read" for name in small]
    notes += [entry.warning for entry in entries if entry.warning]
    return Printout(pdf.finished(), pdf.pages, [*notes, *fonts.warnings()], cards=len(entries))


def _subtitle(entries: Sequence[Entry]) -> str:
    used = {entry.card.level for entry in entries}
    levels = listed([level for level in Level if level in used])
    return plural(len(entries), "puzzle") + (levels and f": {levels}")


def _cover(
    pdf: Pdf,
    area: Frame,
    title: str,
    subtitle: str,
    lesson: Lesson,
    lengths: dict[str, int],
    control: Control,
) -> None:
    middle, style = pdf.width / 2, Style(14 if len(title) <= 50 else 8, is_bold=True)
    lines = pdf.wrapped(title, style, area.width)
    pdf.paragraph((middle, 90 - len(lines) * LEADING * style.size), lines, style, 0.5)
    pdf.text((middle, 98), subtitle, Style(5), 0.5)
    paint_in(pdf, lesson.drawing, Frame(middle - 70, 120, 140, 60), 16, control)
    page = 2
    for row, (heading, pages) in enumerate(lengths.items()):
        pdf.text((middle - 25, 210 + 7 * row), heading, _BODY)
        pdf.text((middle + 25, 210 + 7 * row), f"page {page}", _BODY, 1)
        page += pages


def _begin_page(pdf: Pdf, area: Frame, title: str, heading: str, is_first: bool) -> None:
    pdf.new_page(heading if is_first else "")
    pdf.text((area.left, _MARGIN + _HEADING.size / 2), heading, _HEADING)
    foot = pdf.height - _MARGIN - _FOOTER.size / 2
    pdf.text((area.left, foot), pdf.shortened(title, _FOOTER, area.width - 20), _FOOTER)
    pdf.text((area.left + area.width, foot), f"page {pdf.pages}", _FOOTER, 1)


def _rules(pdf: Pdf, area: Frame, lessons: Sequence[Lesson], control: Control) -> None:
    height, width = min(52, area.height / len(lessons)), 0.46 * area.width
    left, bold = area.left + width + 6, Style(4.4, is_bold=True)
    for row, (title, text, drawing) in enumerate(lessons):
        top = area.top + row * height
        pdf.lines([((area.left, top), (area.left + area.width, top))], "#cccccc", 0.15)
        paint_in(pdf, drawing, Frame(area.left, top + 1.5, width, height - 3), 12, control)
        lines = pdf.wrapped(text, _BODY, area.left + area.width - left)
        top += (height - LEADING * (bold.size + len(lines) * _BODY.size)) / 2
        pdf.paragraph((left, top), [title], bold)
        pdf.paragraph((left, top + LEADING * bold.size), lines, _BODY)
