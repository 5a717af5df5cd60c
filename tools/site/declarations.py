"""Reads what a cffi extension declares, in the form that binding/over_ctypes.py takes."""

from typing import Any

from tools.site.binding.over_ctypes import Declarations, Spelling


def declarations_of(ffi: Any, lib: Any) -> Declarations:
    """Types go by name and have no sizes, so the result holds for any processor."""
    aliases: dict[str, Spelling] = {}
    structs: dict[str, list[tuple[str, Spelling]]] = {}

    def spelled(kind: Any) -> Spelling:
        match kind.kind:
            case "primitive" | "void" | "struct":
                return str(kind.cname)
            case "pointer":
                return "*", spelled(kind.item)
            case "function":
                return "*", "void"
            case "array" if kind.length:
                return "[]", spelled(kind.item), kind.length
            case "enum":
                sign = "" if int(ffi.cast(kind, -1)) < 0 else "u"
                return aliases.setdefault(kind.cname, f"{sign}int{8 * ffi.sizeof(kind)}_t")
        raise NotImplementedError(f"the site's binding has no {kind.cname}")

    def is_opaque(kind: Any) -> bool:
        """Asking such a struct for its fields fails an assertion in cffi."""
        try:
            ffi.sizeof(kind)
        except ffi.error:
            return True
        return False

    def declare(kind: Any) -> None:
        while kind.kind == "array":
            kind = kind.item
        if kind.kind != "struct" or kind.cname in structs:
            return
        for name, field in (fields := [] if is_opaque(kind) else kind.fields):
            if field.bitsize >= 0:
                raise NotImplementedError(f"the site's binding has no bit-fields, such as {name}")
            declare(field.type)
        structs[kind.cname] = [(name, spelled(field.type)) for name, field in fields]

    def signature(name: str) -> list[Spelling]:
        function = ffi.typeof(getattr(lib, name))
        kinds = function.result, *function.args
        if function.ellipsis or any(kind.kind == "struct" for kind in kinds):
            raise NotImplementedError(f"{name} must take and give only scalars and pointers")
        return list(map(spelled, kinds))

    typedefs, tags, _unions = ffi.list_types()
    for name in (*typedefs, *(f"struct {tag}" for tag in tags)):
        declare(ffi.typeof(name))
    aliases.update({name: spelled(ffi.typeof(name)) for name in typedefs})
    members = {name: getattr(lib, name) for name in dir(lib)}
    constants = {name: each for name, each in members.items() if isinstance(each, int)}
    callbacks = {name for name, each in members.items() if isinstance(each, ffi.CData)}
    functions = members.keys() - constants.keys() - callbacks
    return {
        "constants": constants,
        "structs": structs,
        "functions": {name: signature(name) for name in sorted(functions)},
        "callbacks": {name: signature(name) for name in sorted(callbacks)},
        "aliases": aliases,
    }
