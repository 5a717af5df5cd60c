"""How much memory one search may take for its tables."""

_DEFAULT, _LEAST = 704 << 20, 1 << 20
_budget = _DEFAULT


def budget() -> int:
    """In bytes. Less costs a long count time, and never changes its result."""
    return _budget


def limit(size: int) -> None:
    """Lowers the budget for this whole process, as on a phone or a worker with a memory limit."""
    global _budget
    _budget = max(_LEAST, min(_DEFAULT, size))
