"""The key of a typed answer: the data by which a file of theme/js/questions/ marks it.

Each key names that file in `marker`, and has in `shown` a text that is accepted.
"""

import numbers
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tiza.handlers.dispatch import Json
from tiza.handlers.target import DEFAULT_SHARE, NOISE, figures_target, target

FORMS = ("expanded", "factored", "fraction", "partial-fractions", "simplified")
STRICTNESS = ("case", "accents", "spacing")
MAX_ENTRIES = 36


@dataclass(frozen=True)
class Rules:
    """How an answer is marked. A question's options and a drill's `Answer` have the same names."""

    tolerance: float | str | None = None
    """Absolute; or relative, as in "2%"."""
    unit: str = ""
    figures: int | None = None
    form: str = ""
    up_to: str = ""
    strict: Sequence[str] = ()
    domain: str = ""
    variables: Sequence[str] = ()
    without: Sequence[str] = ()

    @property
    def share(self) -> float | None:
        """The tolerance, if it is relative."""
        return float(self.tolerance.removesuffix("%")) / 100 if isinstance(self.tolerance, str) else None

    def reach(self, size: float) -> float | None:
        """The tolerance of a value of this size, if one was given."""
        return (self.share or 0) * size if isinstance(self.tolerance, str) else self.tolerance

    def for_mistake(self) -> "Rules":
        """A mistake is recognised in whatever form it is written."""
        tolerance = self.tolerance if self.tolerance is not None or not self.figures else "0.5%"
        return replace(self, tolerance=tolerance, figures=None, form="", strict=(), without=())

    def allow(self, what: str, **allowed: Sequence[str] | None) -> None:
        """Raise `ValueError` for a rule that is not named here, or whose value is not among those listed."""
        for name, value in vars(self).items():
            option = name.replace("_", "-")
            if value is None or (isinstance(value, Sequence) and not value):
                continue
            if name not in allowed:
                raise ValueError(f"'{option}' does not apply to {what}; remove it")
            choices = allowed[name]
            if choices and not {*([value] if isinstance(value, str) else value)} <= {*choices}:
                raise ValueError(f"the '{option}' of {what} can only be {' or '.join(choices)}")


def value_key(value: Any, rules: Rules, what: str = "the answer", *, surely_not_zero: bool = False) -> Json:
    """The key for a number, a complex number, a word, a list of words, a vector or a matrix.

    A mapping is an extension's own key. `what` names the value in a `ValueError`.
    """
    if hasattr(value, "tolist"):
        value = value.item() if value.size == 1 else value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    listed = list(value) if isinstance(value, list | tuple) else [value]
    if listed and all(isinstance(each, str) for each in listed):
        rules.allow(f"{what}, a word", strict=STRICTNESS)
        return {"marker": "word", "shown": listed[0], "accepted": listed, "strict": list(rules.strict)}
    if isinstance(value, list | tuple):
        return _matrix_key(listed, rules, what)
    if isinstance(value, numbers.Complex) and not isinstance(value, numbers.Real):
        rules.allow(f"{what}, a complex number", tolerance=None)
        entry = _entry(complex(value), abs(complex(value)), rules, what)
        return {"marker": "complex", "shown": _written(entry), **entry}
    if not hasattr(value, "__float__"):
        raise ValueError(f"{what} must be a number, a string or a list, not {type(value).__name__}")
    return _number_key(value, rules, what, surely_not_zero)


def formula_key(formula: str, rules: Rules, what: str = "the answer") -> Json:
    allowed = dict.fromkeys(("tolerance", "domain", "variables", "without"))
    rules.allow(f"{what}, a formula", form=FORMS, up_to=("constant", "scale"), **allowed)
    if rules.tolerance is not None and rules.share is None:
        raise ValueError(f"the tolerance of {what}, a formula, must be relative, as in 1%")
    options = {
        "tolerance": rules.share,
        "domain": rules.domain,
        "variables": list(rules.variables),
        "without": list(rules.without),
        "form": rules.form,
        "upTo": rules.up_to,
    }
    return {"marker": "formula", "shown": formula, "formula": formula} | {
        k: v for k, v in options.items() if v
    }


def mistake_key(right: Json, value: Any, rules: Rules, what: str) -> Json:
    """The key that recognises a named mistake, of the same kind as the right answer."""
    if "formula" in right:
        return formula_key(right["formula"], rules.for_mistake()) | {"shown": str(value)}
    if "im" in right:
        value = complex(value)
    return value_key(value, rules.for_mistake(), what, surely_not_zero=True)


def _number_key(value: Any, rules: Rules, what: str, surely_not_zero: bool) -> Json:
    rules.allow(f"{what}, a number", tolerance=None, unit=None, figures=None, form=("plain",))
    tolerance = rules.reach(abs(float(value)))
    # Once converted from another unit, hardly any value is exact.
    if tolerance is None and (rules.unit or (surely_not_zero and abs(value) < NOISE)) and not rules.figures:
        tolerance = DEFAULT_SHARE * abs(float(value))
    if rules.figures:
        key = figures_target(float(value), rules.figures, tolerance, what)
    else:
        key = target(value, tolerance, what)
    key |= {"marker": "number"} | ({"plain": True} if rules.form else {})
    if unit := rules.unit.removeprefix("Δ").strip():
        shown = f"{key['shown']} {unit}"
        key |= {"marker": "quantity", "unit": unit, "difference": unit != rules.unit, "shown": shown}
    return key


def _matrix_key(rows: list[Any], rules: Rules, what: str) -> Json:
    rules.allow(f"{what}, a vector or a matrix", tolerance=None, up_to=("scale",))
    rows = [row.tolist() if hasattr(row, "tolist") else row for row in rows]
    rows = [list(row) if isinstance(row, list | tuple) else [row] for row in rows]
    flat = [each for row in rows for each in row]
    regular = all(len(row) == len(rows[0]) for row in rows)
    if not flat or not regular or not all(isinstance(each, numbers.Number) for each in flat):
        raise ValueError(f"{what} must be a list of words, of numbers, or of equally long lists of numbers")
    if len(flat) > MAX_ENTRIES:
        raise ValueError(f"{what} has {len(flat)} entries, too many to type; keep to {MAX_ENTRIES}")
    size = max(abs(complex(each)) for each in flat)
    if rules.up_to and rules.tolerance is None:
        rules = replace(rules, tolerance=f"{100 * DEFAULT_SHARE}%")
    entries = [_entry(complex(each), size, rules, what) for each in flat]
    written, width = list(map(_written, entries)), len(rows[0])
    if 1 in (len(rows), width):
        shape, shown = [len(flat)], f"({', '.join(written)})"
    else:
        lines = (", ".join(written[start : start + width]) for start in range(0, len(flat), width))
        shape, shown = [len(rows), width], f"[{'; '.join(lines)}]"
    key = {"marker": "matrix", "shown": shown, "shape": shape, "entries": entries, "upTo": rules.up_to}
    return key | {"example": "(a, b, …)" if len(shape) == 1 else "[a, b; c, d]"}


def _entry(value: complex, size: float, rules: Rules, what: str) -> Json:
    """The ranges of a complex number's parts. Beside a value of `size`, a tiny part is a rounding error."""
    real, imaginary = (0.0 if abs(part) < NOISE * size else part for part in (value.real, value.imag))
    tolerance = rules.reach(abs(complex(real, imaginary)))
    if tolerance is None:
        whole = all(abs(part - round(part, 0)) < 1e-9 * size for part in (real, imaginary))
        tolerance = 0 if whole and size < 1e6 else DEFAULT_SHARE * abs(complex(real, imaginary))
    tolerance = max(tolerance, 1e-9 * size)
    return {
        "re": target(real, tolerance, what),
        "im": target(imaginary, tolerance if imaginary else 1e-9 * size, what),
    }


def _written(entry: Json) -> str:
    real, imaginary = entry["re"]["shown"], entry["im"]["shown"]
    if imaginary == "0":
        return str(real)
    sign, digits = ("−", imaginary[1:]) if imaginary.startswith("−") else ("+", imaginary)
    term = "i" if digits == "1" else f"{digits}i"
    return f"{sign}{term}".removeprefix("+") if real == "0" else f"{real} {sign} {term}"
