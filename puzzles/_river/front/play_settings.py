"""What a position of River Crossing holds besides its card and its moves.

The editor's draft is a finish that was placed before there was a start, and so before any board.
"""

from dataclasses import dataclass

from puzzles._protocol.codec import Codec, Stored, read_number
from puzzles._river.grid import STANDARD, Peg


@dataclass(frozen=True)
class Settings:
    tool: str = "peg"


class RiverCodec(Codec[Settings, Peg]):
    def read_settings(self, stored: Stored) -> Settings:
        return Settings(stored.get("tool") or Settings.tool)

    def write_settings(self, settings: Settings) -> Stored:
        return {} if settings == Settings() else {"tool": settings.tool}

    def read_draft(self, text: str) -> Peg | None:
        hole = read_number(text)
        return hole if hole in STANDARD.holes else None

    def write_draft(self, content: Peg) -> str:
        return str(content)
