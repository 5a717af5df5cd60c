"""Parts a picture file into its sections, such as `board:` with the picture under it."""

import re
from typing import NamedTuple

from puzzles._core.text import Line, content_lines, decode, resembles
from puzzles._tile.formats.lookalikes import in_plain_signs

KEYS = (
    *("name", "language", "grid", "moves", "gaps"),
    *("board", "pieces", "piece", "area", "placed", "clues", "colours"),
)

NAMES_ASTRAY = "names go on the line of 'pieces:' itself, and that line may be repeated"
_HEADING = re.compile(r"([^\W\d_]++)\b\s*+([^:]*+):\s*")
_REPEATING = ("pieces", "piece", "area", "colours")
_DRAWN = ("board", "piece", "pieces", "placed", "clues")
_OTHER_KEYS = {"title": "name", "clue": "clues"} | dict.fromkeys(
    ("colors", "colour", "color"), "colours"
)


class Section(NamedTuple):
    """`KEY DETAIL: VALUE`, and the numbered lines of any picture under it."""

    key: str
    heading: Line
    detail: Line
    value: Line
    picture: list[tuple[int, str]]

    @property
    def rows(self) -> list[Line]:
        return [
            Line(n, len(text) - len(text.lstrip()) + 1, text.strip()) for n, text in self.picture
        ]


def section_of(key: str, text: str) -> Section:
    """What a caller gives in place of a file's section."""
    start, text = Line(1, 1, ""), in_plain_signs(decode(text))
    is_size = re.fullmatch(
        r"(?i)(?:-?[0-9]+ *[x\u00d7*,b].*|(?:\w+ )?(?:pyramid|tetrahedron).*)?", text.strip()
    )
    if key == "grid" or (key == "board" and is_size):
        return Section(key, start, start, Line(1, 1, text.strip()), [])
    rows = [(number, row) for number, row in enumerate(text.split("\n"), 1) if row.strip()]
    return Section(key, start, start, start, rows)


def sections_of(source: str | bytes) -> list[Section]:
    raw = decode(source).split("\n")
    sections: list[Section] = []
    for index, line in enumerate(content_lines(source)):
        found = _HEADING.match(line.text)
        key = _OTHER_KEYS.get(found[1].lower(), found[1].lower()) if found else ""
        if found and key != "name":
            line = line._replace(text=in_plain_signs(line.text))
            found = _HEADING.match(line.text)
        if found and key in KEYS and (not found[2] or key in ("piece", "area")):
            if key not in _REPEATING and any(key == section.key for section in sections):
                raise line.error(f"'{key}' is given twice")
            detail = Line(line.number, line.column + found.start(2), found[2].rstrip())
            value = Line(line.number, line.column + found.end(), line.text[found.end() :])
            sections.append(Section(key, line, detail, value, []))
        elif index == 0 and _is_title(line.text):
            continue
        elif found or line.text.split()[0].lower() in KEYS:
            raise line.error(f"expected a line such as 'board:'; the keys are {', '.join(KEYS)}")
        elif not sections or sections[-1].key not in _DRAWN or sections[-1].value.text:
            raise line.error(_astray(line.text, sections[-1].key if sections else ""))
        else:
            sections[-1].picture.append((line.number, in_plain_signs(raw[line.number - 1])))
    return sections


def _astray(text: str, last_key: str) -> str:
    if re.match(r"(?:#|//) *[^\W\d_]{2}", text):
        return "a picture file has no comments: only its first line may be a title"
    if last_key == "pieces" and text[0].isalnum():
        return NAMES_ASTRAY
    return "a picture belongs under 'board:', 'piece:' or 'pieces:', alone on their line"


def _is_title(text: str) -> bool:
    """A mistyped key must be refused, not skipped."""
    first, *rest = re.split(r"[\s:=]+", text)
    keys = tuple(key for key in KEYS if key != "colours")  # Such as the title "Colour cube".
    is_key = resembles(first, keys) and (len(rest) <= 1 or first.lower() == "pieces")
    return bool(re.search(r"[^\W\d_]{2}", text)) and not is_key
