"""`myst_nb.glue`, which keeps a value for the `{glue}` roles of any lesson."""

from tiza.handlers import console
from tiza.handlers.display import part_for

__all__ = ["glue"]


def glue(name: str, variable: object, display: bool = True) -> None:
    part = part_for(variable)
    plain = variable.item() if getattr(variable, "shape", None) == () else variable  # type: ignore[attr-defined]
    console.current().send({"kind": "glue", "name": name, "text": repr(plain), "part": part})
    if display:
        console.current().send(part)
