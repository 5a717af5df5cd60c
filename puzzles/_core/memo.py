"""A cache for hot loops."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class _Memo(dict[K, V]):
    make: Callable[[K], V]

    def __missing__(self, key: K) -> V:
        self[key] = value = self.make(key)
        return value


def memoised(make: Callable[[K], V]) -> Callable[[K], V]:
    """Like `functools.cache` for one argument, at half the cost of a call."""
    memo: _Memo[K, V] = _Memo()
    memo.make = make
    return memo.__getitem__
