"""Between a game's state and the strings that browsers keep. Every release must read these."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Generic

import msgspec

from puzzles._protocol.position import KeptPosition
from puzzles._protocol.state import D, Draft, Mode, Moves, Place, S, SceneKey, State, Unedited

Stored = Mapping[str, str]

ON = "on"
_PUT_ASIDE = "moves "
_MODES: dict[str, Mode] = {"edit": "edit", "card": "card"}


class _StoredMoves(msgspec.Struct, array_like=True):
    answer: str
    tour: str
    step: int
    assisted: bool
    order: str = ""


class Codec(Generic[S, D]):
    """A game's codec says how its own settings and its draft are stored. An empty one is not."""

    def read_settings(self, stored: Stored) -> S:
        raise NotImplementedError

    def write_settings(self, settings: S) -> Stored:
        raise NotImplementedError

    def read_draft(self, text: str) -> D | None:
        raise NotImplementedError

    def write_draft(self, content: D) -> str:
        raise NotImplementedError

    def decode(self, position: KeptPosition, rules: Iterable[str]) -> State[S, D]:
        stored = position.settings
        order = read_cells(stored.get("order", ""))
        nudged = stored.get("nudged") == ON
        return State(
            position.name,
            position.challenge,
            self.read_settings(stored),
            Moves(position.answer, position.tour, position.step, position.assisted, order, nudged),
            _MODES.get(stored.get("mode", ""), "play"),
            frozenset(rule for rule in rules if stored.get(rule) == ON),
            self._decode_draft(stored),
            _decode_put_aside(stored),
        )

    def encode(self, state: State[S, D]) -> KeptPosition:
        moves = state.moves
        stored = {
            **self.write_settings(state.settings),
            "order": write_cells(moves.order),
            "nudged": ON if moves.nudged else "",
            "mode": "" if state.mode == "play" else state.mode,
            **dict.fromkeys(sorted(state.rules), ON),
            **self._encode_draft(state.draft),
            **_encode_put_aside(state.put_aside),
        }
        return KeptPosition(
            state.name,
            state.challenge,
            moves.answer,
            {name: value for name, value in stored.items() if value},
            moves.tour,
            moves.step,
            moves.assisted,
        )

    def _decode_draft(self, stored: Stored) -> Draft[D]:
        unedited = None
        if "unedited name" in stored:
            unedited = Unedited(
                stored["unedited name"],
                stored.get("unedited challenge", ""),
                self._content_of(stored.get("unedited draft")),
                stored.get("unedited blank") == ON,
            )
        content = self._content_of(stored.get("draft"))
        return Draft(content, stored.get("typed", ""), stored.get("blank") == ON, unedited)

    def _encode_draft(self, draft: Draft[D]) -> Stored:
        stored = {
            "draft": self._text_of(draft.content),
            "typed": draft.typed,
            "blank": ON if draft.is_blank else "",
        }
        if unedited := draft.unedited:
            stored |= {
                "unedited name": unedited.name,
                "unedited challenge": unedited.challenge,
                "unedited draft": self._text_of(unedited.content),
                "unedited blank": ON if unedited.is_blank else "",
            }
        return stored

    def _content_of(self, text: str | None) -> D | None:
        return self.read_draft(text) if text else None

    def _text_of(self, content: D | None) -> str:
        return "" if content is None else self.write_draft(content)


class PlainCodec(Codec[None, None]):
    """For a game with no settings and no draft of its own."""

    def read_settings(self, stored: Stored) -> None:
        return None

    def write_settings(self, settings: None) -> Stored:
        return {}

    def read_draft(self, text: str) -> None:
        return None


def read_number(text: str | None) -> int | None:
    try:
        return int(text or "")
    except ValueError:
        return None


def write_number(number: int | None) -> str:
    return "" if number is None else str(number)


def read_cells(text: str) -> tuple[Place, ...]:
    """From `0,0 1,0`. None at all, if that is not what the text holds."""
    try:
        return tuple(tuple(map(int, word.split(","))) for word in text.split())
    except ValueError:
        return ()


def write_cells(cells: Iterable[Place]) -> str:
    return " ".join(",".join(map(str, cell)) for cell in cells)


def _decode_put_aside(stored: Stored) -> dict[SceneKey, Moves]:
    decoder, put_aside = msgspec.json.Decoder(_StoredMoves), {}
    for name, text in stored.items():
        if not name.startswith(_PUT_ASIDE):
            continue
        challenge, _, scene = name.removeprefix(_PUT_ASIDE).partition(" ")
        with suppress(msgspec.DecodeError):  # One spoiled day must not cost all the others.
            kept = decoder.decode(text)
            moves = Moves(kept.answer, kept.tour, kept.step, kept.assisted, read_cells(kept.order))
            put_aside[SceneKey(challenge, scene)] = moves
    return put_aside


def _encode_put_aside(put_aside: Mapping[SceneKey, Moves]) -> Stored:
    stored = {}
    for (challenge, scene), moves in put_aside.items():
        parts = [moves.answer, moves.tour, moves.step, moves.assisted]
        if moves.order:
            parts.append(write_cells(moves.order))
        stored[f"{_PUT_ASIDE}{challenge} {scene}".rstrip()] = msgspec.json.encode(parts).decode()
    return stored
