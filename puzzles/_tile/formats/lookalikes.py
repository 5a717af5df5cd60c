"""Puts back the plain signs that autocorrect, box drawing or a wide keyboard stood in for."""

import re

_PLAIN = {
    "...": "\u2026\u22ef",
    "..": "\u2025",
    ".": "\u2024\uff0e",
    "|": "\u2502\u2503\u2506\u2507\u250a\u250b\u254e\u254f\u2551\u00a6\u2223\u23d0\u2758\uff5c",
    "-": "\u2500\u2501\u2212\uff0d",
    "=": "\u2550",
    "#": "\uff03\u266f",
    "*": "\uff0a\u2217",
    "^": "\uff3e\u02c6",
}
_TABLE = {ord(char): plain for plain, chars in _PLAIN.items() for char in chars}
_PRIME = re.compile(r"(?<=\w)[\u2019\u2032](?![^\W\d])")  # As in F', but not inside a word.


def in_plain_signs(text: str) -> str:
    if text.isascii():
        return text
    return _PRIME.sub("'", text.translate(_TABLE))
