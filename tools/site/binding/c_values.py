"""C's types and values, behaving as cffi's do, for `over_ctypes`.

Values are packed with `struct` and not with ctypes, which would wrap a number that does not fit.
"""

import ctypes
import struct
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, Self


class CType:
    """Of itself, a type whose insides are unknown, such as `void`."""

    size = 0
    alignment = 1
    passed_as: Any = None  # The type of ctypes for an argument or a result.

    def __init__(self, name: str) -> None:
        self.name = name

    def read(self, memory: memoryview, at: int) -> Any:
        raise TypeError(f"{self.name} has no value")

    def write(self, memory: memoryview, at: int, value: Any) -> None:
        raise TypeError(f"{self.name} has no value")

    def to_c(self, value: Any) -> Any:
        return value

    def from_c(self, value: Any) -> Any:
        return value


VOID = CType("void")


class Scalar(CType):
    def __init__(self, name: str, passed_as: Any) -> None:
        super().__init__(name)
        self.passed_as, self.code = passed_as, passed_as._type_
        self.size, self.alignment = ctypes.sizeof(passed_as), ctypes.alignment(passed_as)

    def read(self, memory: memoryview, at: int) -> Any:
        return struct.unpack_from(self.code, memory, at)[0]

    def write(self, memory: memoryview, at: int, value: Any) -> None:
        memory[at : at + self.size] = self.packed([value])

    def to_c(self, value: Any) -> Any:
        self.packed([value])
        return value

    def packed(self, values: Sequence[Any]) -> bytes:
        try:
            data = struct.pack(f"{len(values)}{self.code.replace('?', 'B')}", *values)
            if self.code != "?" or max(data, default=0) <= 1:
                return data
        except struct.error:
            if self.code == "c" or not all(isinstance(value, int) for value in values):
                raise TypeError(f"a value is no {self.name}") from None
        raise OverflowError(f"a number does not fit {self.name}")


ADDRESS = Scalar("uintptr_t", ctypes.c_size_t)


class Pointer(CType):
    size, alignment, passed_as = ADDRESS.size, ADDRESS.alignment, ctypes.c_void_p

    def __init__(self, item: CType) -> None:
        super().__init__(f"{item.name} *")
        self.item = item

    def read(self, memory: memoryview, at: int) -> "CData":
        return self.from_c(ADDRESS.read(memory, at))

    def write(self, memory: memoryview, at: int, value: Any) -> None:
        ADDRESS.write(memory, at, self.to_c(value))

    def to_c(self, value: Any) -> int:
        if isinstance(value, Items) and (
            VOID in (self.item, value._item) or self.item is value._item
        ):
            return value._address
        raise TypeError(f"{value!r} is no {self.name}")

    def from_c(self, value: int | None) -> "Items":
        return Items(self, value or 0)


class Array(CType):
    """Without a length, it gets one from what it is made of."""

    def __init__(self, item: CType, length: int | None) -> None:
        super().__init__(f"{item.name}[{'' if length is None else length}]")
        self.item, self.length = item, length
        self.size, self.alignment = item.size * (length or 0), item.alignment

    def read(self, memory: memoryview, at: int) -> "Items":
        return Items.over(self, memory[at : at + self.size])

    def write(self, memory: memoryview, at: int, value: Any) -> None:
        item, room = self.item, self.size if self.length else len(memory) - at
        if isinstance(value, Items) and value._type is self:
            data = bytes(value._span(self.size))
        elif isinstance(value, bytes) and isinstance(item, Scalar) and item.size == 1:
            data = value + b"\0" if len(value) < room else value
        elif not isinstance(value, list | tuple):
            raise TypeError(f"{value!r} is no {self.name}")
        elif isinstance(item, Scalar):
            data = item.packed(value)
        elif len(value) * item.size > room:
            raise IndexError(f"too many values for {self.name}")
        else:
            for index, each in enumerate(value):
                item.write(memory, at + index * item.size, each)
            return
        if len(data) > room:
            raise IndexError(f"too many values for {self.name}")
        memory[at : at + len(data)] = data


class Struct(CType):
    """It is made in two steps, since its fields may point back to it."""

    def define(self, fields: Sequence[tuple[str, CType]]) -> None:
        self.fields: dict[str, tuple[CType, int]] = {}
        end = 0
        for name, kind in fields:
            end += -end % kind.alignment
            self.fields[name] = kind, end
            end += kind.size
        self.alignment = max(kind.alignment for _, kind in fields)
        self.size = end + -end % self.alignment

    def read(self, memory: memoryview, at: int) -> "CData":
        return CData.over(self, memory[at : at + self.size])

    def write(self, memory: memoryview, at: int, value: Any) -> None:
        if isinstance(value, list | tuple):
            if len(value) > len(self.fields):
                raise ValueError(f"too many values for {self.name}")
            for (kind, offset), each in zip(self.fields.values(), value, strict=False):
                kind.write(memory, at + offset, each)
        elif isinstance(value, Mapping):
            for name, each in value.items():
                kind, offset = self.fields[name]
                kind.write(memory, at + offset, each)
        elif isinstance(value, CData) and value._type is self:
            memory[at : at + self.size] = value._span(self.size)
        else:
            raise TypeError(f"{value!r} is no {self.name}")


# Equal types are then the same object.
pointer_to = cache(Pointer)
array_of = cache(Array)


class CData:
    """A struct. `memory` is given where Python knows its extent, and keeps it alive."""

    _type: CType
    _item: CType
    _address: int
    _memory: memoryview | None
    _on_release: Callable[[], object] | None = None

    def __init__(self, kind: CType, address: int, memory: memoryview | None = None) -> None:
        item = getattr(kind, "item", kind)
        vars(self).update(_type=kind, _item=item, _address=address, _memory=memory)

    @classmethod
    def over(cls, kind: CType, memory: memoryview) -> Self:
        start = (ctypes.c_char * 0).from_buffer(memory)
        return cls(kind, ctypes.addressof(start), memory)

    def __getattr__(self, name: str) -> Any:
        kind, offset = self._field(name)
        return kind.read(self._span(self._item.size), offset)

    def __setattr__(self, name: str, value: Any) -> None:
        kind, offset = self._field(name)
        kind.write(self._span(self._item.size), offset, value)

    def __repr__(self) -> str:
        return f"<cdata '{self._type.name}'>"

    def _field(self, name: str) -> tuple[CType, int]:
        try:
            field: tuple[CType, int] = vars(self._item)["fields"][name]
        except KeyError:
            raise AttributeError(f"{self._type.name} has no field {name}") from None
        return field

    def _span(self, size: int, at: int = 0) -> memoryview:
        if self._memory is None:
            if not self._address:
                raise RuntimeError(f"{self._type.name} is NULL")
            return memoryview((ctypes.c_char * size).from_address(self._address + at)).cast("B")
        if not 0 <= at <= at + size <= len(self._memory):
            raise IndexError(f"that is outside the {self._type.name}")
        return self._memory[at : at + size]


class Items(CData):
    """An array or a pointer."""

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Any]:
        return self._first(self._length)

    def __getitem__(self, index: int) -> Any:
        return self._item.read(self._span(self._item.size, index * self._item.size), 0)

    def __setitem__(self, index: int, value: Any) -> None:
        self._item.write(self._span(self._item.size, index * self._item.size), 0, value)

    def __bool__(self) -> bool:
        return self._address != 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Items) and self._address == other._address

    def __hash__(self) -> int:
        return self._address

    @cached_property
    def _length(self) -> int:
        if self._memory is None or not isinstance(self._type, Array):
            raise TypeError(f"{self._type.name} has no length")
        return len(self._memory) // self._item.size

    def _first(self, count: int) -> Iterator[Any]:
        item = self._item
        memory = self._span(count * item.size)
        if isinstance(item, Scalar):
            return iter(memory.cast(item.code))
        return (item.read(memory, at) for at in range(0, len(memory), item.size))
