"""JSON that reaches us compressed, in a link or as a backup."""

import zlib

from puzzles._core.errors import InputError
from puzzles._core.text import text_of

_DAMAGED = "it is damaged or cut short"


def unpacked(data: bytes, limit: int) -> str:
    """Never makes more than `limit` bytes, however far the data would unpack."""
    stream = zlib.decompressobj()
    try:
        content = stream.decompress(data, limit + 1)
    except zlib.error:
        raise InputError(_DAMAGED) from None
    if len(content) > limit:
        raise InputError(f"it holds more than the limit of {limit >> 20} MiB")
    if not stream.eof or stream.unused_data:
        raise InputError(_DAMAGED)
    return text_of(content)
