"""JSON that reaches us compressed, in a link or as a backup."""

import zlib

from puzzles._core.errors import InputError


def unpacked(data: bytes, limit: int) -> str:
    """Never makes more than `limit` bytes, however far the data would unpack."""
    stream = zlib.decompressobj()
    try:
        text = stream.decompress(data, limit + 1)
        if len(text) > limit:
            raise InputError(f"it holds more than the limit of {limit >> 20} MiB")
        if not stream.eof or stream.unused_data:
            raise zlib.error
        return text.decode("utf-8-sig")
    except (zlib.error, UnicodeError):
        raise InputError("it is damaged or cut short") from None
