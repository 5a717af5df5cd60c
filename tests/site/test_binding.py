"""The binding over ctypes against real cffi: each use must have the same outcome under both."""

import gc
import math
import mmap
import re
from importlib import import_module

import pytest
from cffi import FFI

from tests.support import ROOT
from tools.site.binding import over_ctypes
from tools.site.declarations import declarations_of

INTEGERS = [f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64)]
INTEGERS += ["signed char", "unsigned char", "short", "unsigned short"]
INTEGERS += ["int", "unsigned", "long", "unsigned long", "long long", "size_t", "ptrdiff_t"]
SCALARS = [*INTEGERS, "bool", "char", "float", "double", "enum way", "enum sign", "word"]
POWERS = [sign * 2**bits for bits in (7, 8, 15, 16, 31, 32, 63, 64) for sign in (1, -1)]
VALUES = [
    0,
    1,
    2,
    -1,
    True,
    0.1,
    math.inf,
    b"a",
    b"ab",
    "a",
    [1],
    *POWERS,
    *(n - 1 for n in POWERS),
]

TYPES = """
enum { SIDE = 3 };
enum way { NORTH, EAST = 7 };
enum sign { MINUS = -1, PLUS = 1 };
typedef uint16_t word;
struct span { uint8_t first; double weight; };
struct all {
    bool on; uint64_t big; char letter; struct span spans[2]; int16_t grid[2][SIDE]; float ratio;
    enum way way; const int *numbers; struct span (*rows)[SIDE]; struct all *next; void *room;
    int (*ask)(struct span *, uint64_t); uint8_t last;
};
struct hidden;
"""
FUNCTIONS = {
    **{f"{kind} same_{at}({kind} value)": "return value;" for at, kind in enumerate(SCALARS)},
    "int total(const int *numbers, int count)": """
        int sum = numbers ? 0 : -1;
        while (count--) sum += numbers[count];
        return sum;""",
    "void fill(struct all *all)": """
        all->on = true; all->big = UINT64_MAX; all->spans[1].weight = 2.5; all->grid[1][2] = -9;
        all->way = EAST; all->last = 200; all->next = all;
        if (all->rows) all->rows[1][2].first = 5;""",
    "int call_back(struct all *all)": "return all->ask(all->spans, UINT64_MAX);",
    "void make(struct hidden **made, int *freed)": "*made = (struct hidden *)freed;",
    "void drop(struct hidden *made)": "++*(int *)made;",
    "void mark(void *room, size_t at)": "((char *)room)[at] = 'x';",
    "struct span *second(struct span *spans)": "return spans + 1;",
}


@pytest.fixture(scope="module")
def bindings(tmp_path_factory):
    folder, builder = tmp_path_factory.mktemp("binding"), FFI()
    builder.cdef(TYPES + "".join(f"{head};" for head in FUNCTIONS))
    builder.cdef('extern "Python" int answer(struct span *, uint64_t);')
    bodies = "".join(f"{head} {{ {body} }}\n" for head, body in FUNCTIONS.items())
    source = f"#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n{TYPES}{bodies}"
    builder.set_source("_sample", source, extra_compile_args=["-O0"])
    library = builder.compile(str(folder))
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        real = import_module("_sample")
    return (real.ffi, real.lib), over_ctypes.bind(library, declarations_of(real.ffi, real.lib))


def outcomes(bindings, use):
    def outcome(ffi, lib):
        try:
            return repr(use(ffi, lib))
        except Exception as error:
            return type(error)

    return [outcome(*binding) for binding in bindings]


@pytest.mark.parametrize("kind", SCALARS)
def test_scalars_hold_and_refuse_the_same_values(bindings, kind):
    for value in VALUES:
        for use in (
            lambda ffi, lib, value=value: ffi.new(f"{kind} *", value)[0],
            lambda ffi, lib, value=value: list(ffi.new(f"{kind}[]", [value, value])),
            lambda ffi, lib, value=value: getattr(lib, f"same_{SCALARS.index(kind)}")(value),
        ):
            real, ours = outcomes(bindings, use)
            assert ours == real, value


def layout(ffi, lib):
    value = {"on": True, "big": 2**63, "letter": b"q", "spans": [(1, 0.5), {"weight": 3}]}
    value |= {"grid": [[1, 2], (3, 4, -5)], "ratio": 0.25, "way": lib.EAST, "last": 9}
    made = ffi.new("struct all *", value)
    return bytes(ffi.buffer(made)), ffi.sizeof("struct all"), ffi.sizeof("struct span[2][3]")


def written_by_c(ffi, lib):
    rows = ffi.new(f"struct span[][{lib.SIDE}]", 2)
    made = ffi.new("struct all *", {"rows": rows})
    lib.fill(made)
    fields = made.on, made.big, made.spans[1].weight, made.way, made[0].last, made.next.next.last
    firsts = [[span.first for span in row] for row in rows]
    return fields, [list(row) for row in made.grid], firsts, made.rows[1][2].first


def assignments(ffi, lib):
    made, numbers = ffi.new("struct all *"), ffi.new("int[]", [4, 5, 6])
    made.grid[1][0] += 3
    made.spans[0] = (7, 1.5)
    made.spans[1] = made.spans[0]
    made.grid[0] = made.grid[1]
    was_null = made.numbers == ffi.NULL, bool(made.numbers)
    made.numbers = made.room = numbers
    now = made.numbers == numbers, made.numbers[2], ffi.unpack(made.numbers, 2)
    return was_null, now, made.spans[1].first, made.grid[0][0], lib.second(made.spans).weight


def arguments(ffi, lib):
    given = [1, 2], (3, 4), ffi.new("int[2]", [5]), ffi.new("int[]", 2)
    return [lib.total(each, 2) for each in given], lib.total(ffi.NULL, 0), lib.total([], 0)


def texts(ffi, lib):
    text = ffi.new("char[]", b"abc")
    return len(text), ffi.unpack(text, 2), text[1], list(ffi.new("uint8_t[]", b"a")), lib.MINUS


def lifetimes(ffi, lib):
    freed, handle, counts = ffi.new("int *"), ffi.new("struct hidden **"), []
    lib.make(handle, freed)
    owner = ffi.gc(handle[0], lib.drop)
    for _ in range(2):
        counts.append(freed[0])
        ffi.release(owner)
    owner = ffi.gc(handle[0], lib.drop)
    counts.append(freed[0])
    del owner
    gc.collect()
    return counts, freed[0]


def borrowed_memory(ffi, lib):
    room = mmap.mmap(-1, 16)
    view = ffi.from_buffer(room)
    lib.mark(view, 3)
    with pytest.raises(BufferError):
        room.close()
    seen = len(view), room[:4]
    ffi.release(view)
    room.close()
    return seen, list(ffi.from_buffer("int16_t[]", bytearray(b"\1\1\2\2")))


def callbacks(ffi, lib):
    seen = []

    def answer(span, number):
        seen.append((span.first, number))
        if span.first:
            raise KeyboardInterrupt
        return 42

    ffi.def_extern("answer", error=-1, onerror=lambda kind, *_: seen.append(kind))(answer)
    made = [ffi.new("struct all *", {"ask": lib.answer, "spans": [[first]]}) for first in (0, 1)]
    return list(map(lib.call_back, made)), seen


USES = layout, written_by_c, assignments, arguments, texts, lifetimes, borrowed_memory, callbacks


@pytest.mark.parametrize("use", USES)
def test_a_use_gives_the_same(bindings, use):
    real, ours = (use(*binding) for binding in bindings)
    assert ours == real


@pytest.mark.parametrize(
    "mistake",
    [
        lambda ffi, lib: ffi.new("int[2]", [1, 2, 3]),
        lambda ffi, lib: ffi.new("struct span[1]", [(), ()]),
        lambda ffi, lib: ffi.new("int[]", 2)[2],
        lambda ffi, lib: ffi.new("int[]", 2)[-1],
        lambda ffi, lib: ffi.new("int[]", -1),
        lambda ffi, lib: ffi.new("int[]", range(3)),
        lambda ffi, lib: ffi.new("int *")[1],
        lambda ffi, lib: ffi.new("int"),
        lambda ffi, lib: ffi.new("struct hidden *"),
        lambda ffi, lib: ffi.new("struct span *", (1, 2, 3)),
        lambda ffi, lib: ffi.new("struct span *", {"missing": 1}),
        lambda ffi, lib: ffi.new("struct span *").missing,
        lambda ffi, lib: setattr(ffi.new("struct span *"), "missing", 1),
        lambda ffi, lib: setattr(ffi.new("struct span *"), "first", 256),
        lambda ffi, lib: ffi.new("struct all *", {"numbers": ffi.new("double *")}),
        lambda ffi, lib: ffi.new("struct all *").numbers[0],
        lambda ffi, lib: len(ffi.new("int *")),
        lambda ffi, lib: lib.total(ffi.new("uint64_t[]", 1), 1),
        lambda ffi, lib: lib.total([2**31], 1),
        lambda ffi, lib: lib.total(None, 0),
        lambda ffi, lib: lib.total([]),
    ],
)
def test_a_mistake_raises_the_same(bindings, mistake):
    real, ours = outcomes(bindings, mistake)
    assert isinstance(real, type)
    assert ours == real


def test_the_wrappers_use_no_more_of_cffi():
    sources = "".join(path.read_text() for path in (ROOT / "puzzles/_native").glob("*.py"))
    assert set(re.findall(r"\bffi\.(\w+)", sources)) <= set(dir(over_ctypes.FFI))
