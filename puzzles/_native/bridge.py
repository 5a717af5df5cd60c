"""Calls a C search under a Control, and turns its status into a result or an exception."""

from collections.abc import Callable
from threading import local
from typing import Any

from puzzles._core.control import Control
from puzzles._core.errors import MissingExtra

try:
    from puzzles._native.searches import ffi, lib
except ImportError as error:
    raise MissingExtra(
        "the C extension is not built in this copy of the source: run 'make setup' here and use "
        ".venv/bin/python, or leave this folder to use an installed copy"
    ) from error

__all__ = ["ffi", "lib", "run", "run_if_it_fits"]


class _Call:
    """A search in progress."""

    def __init__(self, control: Control) -> None:
        self.control = control
        self.reported_nodes = 0
        self.error: BaseException | None = None


_this_thread = local()


def _keep_error(_kind: object, error: BaseException, _traceback: object) -> None:
    """An exception cannot cross C, so it waits here, Ctrl-C included, while the search unwinds."""
    _this_thread.call.error = error


def _poll(state: Any) -> bool:
    call: _Call = _this_thread.call
    fresh_nodes, call.reported_nodes = state.nodes - call.reported_nodes, state.nodes
    call.control.poll(fresh_nodes, state.fraction or None)
    return True


ffi.def_extern("poll_from_python", error=False, onerror=_keep_error)(_poll)


def run(search: Callable[..., int], *arguments: object, control: Control | None) -> bool:
    """Calls `search(*arguments, control)` without the GIL. True is found, False is none."""
    found = run_if_it_fits(search, *arguments, control=control)
    if found is None:
        raise RuntimeError("bug: a search outgrew its room where it cannot")
    return found


def run_if_it_fits(
    search: Callable[..., int], *arguments: object, control: Control | None
) -> bool | None:
    """`run`, or None if the search outgrew the counters or the tables that it was given."""
    call = _Call(control or Control())
    call.control.poll()
    state = ffi.new("struct control *", {"poll": lib.poll_from_python})
    outer_call = getattr(_this_thread, "call", None)  # A progress callback may search too.
    _this_thread.call = call
    try:
        status = search(*arguments, state)
    finally:
        _this_thread.call = outer_call
    call.control._record(state.nodes - call.reported_nodes)
    if call.error:
        try:
            raise call.error
        finally:
            call.error = None  # Its traceback holds `call`, and a cycle would keep the tables.
    if status == lib.STATUS_NO_MEMORY:
        raise MemoryError("out of memory")
    if status == lib.STATUS_OVERFLOW:
        return None
    if status not in (lib.STATUS_FOUND, lib.STATUS_NONE):
        raise ValueError(f"the search refused its input (status {status})")
    return bool(status == lib.STATUS_FOUND)
