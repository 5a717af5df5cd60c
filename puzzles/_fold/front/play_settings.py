"""What a position of folding tiles holds besides its grid and its folds."""

from dataclasses import dataclass

from puzzles._fold.model import LETTERS
from puzzles._protocol.codec import Codec, Stored

Rows = tuple[str, ...]
"""The editor's draft: a larger grid, which keeps what lies outside one that was made smaller."""


@dataclass(frozen=True)
class Settings:
    brush: str = LETTERS[0]


class FoldCodec(Codec[Settings, Rows]):
    def read_settings(self, stored: Stored) -> Settings:
        return Settings(stored.get("brush") or Settings.brush)

    def write_settings(self, settings: Settings) -> Stored:
        return {} if settings == Settings() else {"brush": settings.brush}

    def read_draft(self, text: str) -> Rows:
        return tuple(text.split())

    def write_draft(self, content: Rows) -> str:
        return "\n".join(content)
