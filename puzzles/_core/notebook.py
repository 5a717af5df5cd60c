"""How objects show themselves in Jupyter."""

from collections.abc import Callable


def svg_by(function: str | None = None) -> Callable[[object], str]:
    """A `_repr_svg_` that draws with the function named `module:name`; a Drawing needs none.

    It goes by name, since a model may not import what draws it.
    """

    def _repr_svg_(shown: object) -> str:
        from pkgutil import resolve_name

        drawing = resolve_name(function)(shown) if function else shown
        return str(resolve_name("puzzles:to_svg")(drawing))

    return _repr_svg_
