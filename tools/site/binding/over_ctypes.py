"""The part of cffi that we use, over ctypes: there is no cffi for the static site's Python.

The site's build reads the declarations off the compiled extension, and writes a `searches.py`
that calls `bind`. There a type is a name, `("*", item)` or `("[]", item, length)`.
"""

import ctypes
import re
import weakref
from collections.abc import Callable, Mapping, Sequence
from types import SimpleNamespace
from typing import Any, TypedDict

from .c_values import (
    VOID,
    Array,
    CData,
    CType,
    Items,
    Pointer,
    Scalar,
    Struct,
    array_of,
    pointer_to,
)

Spelling = str | Sequence[Any]
Signatures = Mapping[str, Sequence[Spelling]]  # The result, and then the parameters.

_SCALARS = {
    "_Bool": ctypes.c_bool,
    "signed char": ctypes.c_byte,
    "unsigned char": ctypes.c_ubyte,
    "long long": ctypes.c_longlong,
    "unsigned long long": ctypes.c_ulonglong,
    **{name: getattr(ctypes, f"c_{name}") for name in ("char", "float", "double")},
    **{name: getattr(ctypes, f"c_{name}") for name in ("short", "int", "long")},
    **{f"unsigned {name}": getattr(ctypes, f"c_u{name}") for name in ("short", "int", "long")},
    **{f"int{bits}_t": getattr(ctypes, f"c_int{bits}") for bits in (8, 16, 32, 64)},
    **{f"uint{bits}_t": getattr(ctypes, f"c_uint{bits}") for bits in (8, 16, 32, 64)},
    **dict.fromkeys(("size_t", "uintptr_t"), ctypes.c_size_t),
    **dict.fromkeys(("ssize_t", "intptr_t", "ptrdiff_t"), ctypes.c_ssize_t),
}
_TYPE_NAME = re.compile(r"(?:const )?([\w ]*\w)([ *]*)((?:\[\d*\])*)")


class Declarations(TypedDict):
    constants: Mapping[str, int]
    aliases: Mapping[str, Spelling]  # Enums and typedefs.
    structs: Mapping[str, Sequence[tuple[str, Spelling]]]  # Each after those that it holds.
    functions: Signatures
    callbacks: Signatures  # What cffi calls `extern "Python"`.


def bind(library: str, declarations: Declarations) -> tuple["FFI", SimpleNamespace]:
    """`ffi` and `lib`, for the shared library at this path."""
    lib, loaded = SimpleNamespace(**declarations["constants"]), ctypes.CDLL(library)
    ffi = FFI(declarations, lib)
    for name, signature in declarations["functions"].items():
        setattr(lib, name, _function(loaded[name], *map(ffi._spelled, signature)))
    return ffi, lib


class FFI:
    NULL = Items(pointer_to(VOID), 0)

    def __init__(self, declarations: Declarations, lib: SimpleNamespace) -> None:
        self._lib, self._callbacks = lib, declarations["callbacks"]
        self._in_use: list[object] = []
        structs = {name: Struct(name) for name in declarations["structs"]}
        scalars = {name: Scalar(name, passed_as) for name, passed_as in _SCALARS.items()}
        self._types: dict[str, CType] = {"void": VOID, **scalars, **structs}
        self._types |= {"bool": scalars["_Bool"], "unsigned": scalars["unsigned int"]}
        for name, fields in declarations["structs"].items():
            if fields:
                structs[name].define([(field, self._spelled(kind)) for field, kind in fields])
        self._types |= {name: self._spelled(kind) for name, kind in declarations["aliases"].items()}

    def typeof(self, name: str | CType | CData) -> CType:
        if not isinstance(name, str):
            return name._type if isinstance(name, CData) else name
        if name not in self._types:
            parts = _TYPE_NAME.fullmatch(name)
            if not parts or parts[1] not in self._types:
                raise TypeError(f"unknown type {name!r}")
            kind = self._types[parts[1]]
            for _ in range(parts[2].count("*")):
                kind = pointer_to(kind)
            for length in reversed(re.findall(r"\[(\d*)\]", parts[3])):
                kind = array_of(kind, int(length) if length else None)
            self._types[name] = kind
        return self._types[name]

    def sizeof(self, name: str | CType | CData) -> int:
        kind = self.typeof(name)
        if isinstance(name, Items) and isinstance(kind, Array):
            return len(name) * kind.item.size
        return kind.size

    def new(self, name: str | CType, value: Any = None) -> Items:
        return _new(self.typeof(name), value)

    def from_buffer(self, *arguments: Any) -> Items:
        """`from_buffer(buffer)` or `from_buffer("int[]", buffer)`. The buffer must be writable."""
        memory = memoryview(arguments[-1]).cast("B")
        data = Items.over(self.typeof(arguments[0] if arguments[1:] else "char[]"), memory)
        vars(data)["_on_release"] = memory.release
        return data

    def buffer(self, data: Items, size: int | None = None) -> memoryview:
        whole = self.sizeof(data if isinstance(data._type, Array) else data._item)
        return data._span(whole if size is None else size)

    def unpack(self, data: Items, length: int) -> list[Any] | bytes:
        items = data._first(length)
        return b"".join(items) if data._item.name == "char" else list(items)

    def gc(self, data: Items, destructor: Callable[[Items], object]) -> Items:
        owner = Items(data._type, data._address, data._memory)
        vars(owner)["_on_release"] = weakref.finalize(owner, destructor, data)
        return owner

    def release(self, data: CData) -> None:
        if data._on_release:
            data._on_release()

    def def_extern(
        self, name: str, error: Any = 0, onerror: Callable[..., object] | None = None
    ) -> Callable[[Callable[..., Any]], None]:
        result, *parameters = map(self._spelled, self._callbacks[name])

        def attach(function: Callable[..., Any]) -> None:
            def guarded(*values: Any) -> Any:
                try:
                    arguments = zip(parameters, values, strict=True)
                    return result.to_c(function(*(kind.from_c(each) for kind, each in arguments)))
                except BaseException as raised:
                    if onerror:
                        onerror(type(raised), raised, raised.__traceback__)
                    return error

            prototype = ctypes.CFUNCTYPE(*(kind.passed_as for kind in (result, *parameters)))
            callback = prototype(guarded)
            self._in_use.append(callback)
            address = ctypes.cast(callback, ctypes.c_void_p).value
            setattr(self._lib, name, pointer_to(VOID).from_c(address))

        return attach

    def _spelled(self, spelling: Spelling) -> CType:
        if isinstance(spelling, str):
            return self._types[spelling]
        item = self._spelled(spelling[1])
        return pointer_to(item) if spelling[0] == "*" else array_of(item, spelling[2])


def _new(kind: CType, value: Any) -> Items:
    if not isinstance(kind, Pointer | Array) or not kind.item.size:
        raise TypeError(f"cannot make a new {kind.name}")
    content = kind.item if isinstance(kind, Pointer) else kind
    size = content.size
    if isinstance(kind, Array) and kind.length is None:
        if isinstance(value, int):
            length, value = value, None
        elif isinstance(value, bytes):
            length = len(value) + 1  # For the zero at its end.
        else:
            length = len(value)
        size = length * kind.item.size
    # One more byte gives an empty array an address of its own.
    memory = memoryview(bytearray(size or 1))[:size]
    if value is not None:
        content.write(memory, 0, value)
    return Items.over(kind, memory)


def _function(function: Any, result: CType, *parameters: CType) -> Callable[..., Any]:
    function.restype = result.passed_as
    function.argtypes = [kind.passed_as for kind in parameters]

    def call(*arguments: Any) -> Any:
        if len(arguments) != len(parameters):
            raise TypeError(f"{function.__name__} takes {len(parameters)} arguments")
        # A list stands for an array, which lives until the call returns.
        values = [
            (kind, _new(array_of(kind.item, None), each))
            if isinstance(kind, Pointer) and isinstance(each, list | tuple | bytes)
            else (kind, each)
            for kind, each in zip(parameters, arguments, strict=True)
        ]
        return result.from_c(function(*(kind.to_c(each) for kind, each in values)))

    return call
