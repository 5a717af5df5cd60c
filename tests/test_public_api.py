"""Pins the public names and signatures. `python -m tests.test_public_api` prints today's."""

import dataclasses
import enum
import inspect
from importlib import import_module
from pathlib import Path

import puzzles
from puzzles._registry import PUZZLES

NOT_PUBLIC = {
    "puzzles.tile.Challenge.lattice",
    "puzzles.tile.Challenge.placed_labels",
}  # As its class says.


def signature_of(function):
    """Without annotations, which print differently from one Python to the next."""
    parameters = inspect.signature(function).parameters.values()
    public = [p.replace(annotation=p.empty) for p in parameters if not p.name.startswith("_")]
    return str(inspect.Signature(public))


def describe(name, value):
    if isinstance(value, enum.EnumMeta):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in value)
    elif value is puzzles.Drawing or not callable(value):
        yield name
    elif not inspect.isclass(value):
        yield name + signature_of(value)
    else:
        if issubclass(value, Exception):
            yield f"{name} is a {value.__base__.__name__}"
        if not issubclass(value, Exception) or "__init__" in vars(value):
            yield name + signature_of(value)
        fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
        for member, kind in sorted(
            (dict.fromkeys(f.name for f in fields) | dict(vars(value))).items()
        ):
            if not member.startswith("_") and f"{name}.{member}" not in NOT_PUBLIC:
                yield f"{name}.{member}" + (signature_of(kind) if inspect.isfunction(kind) else "")


def public_api():
    for module in map(import_module, ["puzzles", *(f"puzzles.{name}" for name in PUZZLES)]):
        for name in module.__all__:
            yield from describe(f"{module.__name__}.{name}", getattr(module, name))


def test_the_public_api_is_as_pinned():
    assert list(public_api()) == Path(__file__).with_name("public_api.txt").read_text().splitlines()


def test_every_other_module_is_private():
    public = {path.stem for path in Path(puzzles.__file__).parent.glob("[!_]*")}
    assert public == {*PUZZLES, "py"}


if __name__ == "__main__":
    print("\n".join(public_api()))
