"""ipywidgets' controls, each of which knows the kit's control that stands for it."""

from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any

from tiza import kit
from tiza.kit.control import Control, Stateful
from tiza.kit.text import escape, literal

MAX_TEXT = 1_000


class ValueWidget:
    """Options that only change how Jupyter draws it, such as `layout`, are accepted and have no effect."""

    default: Any = None

    def __init__(self, value: Any = None, *, description: str = "", **options: Any) -> None:
        self.value, self.description = self.default if value is None else value, description
        vars(self).update(options)

    def control(self, label: str) -> Control[Any]:
        raise NotImplementedError

    def converted(self, value: Any) -> Any:
        """What the function is given for a value of the kit's control."""
        return value


class IntSlider(ValueWidget):
    default: Any = 0
    number: type = int
    min: float = 0
    max: float = 100
    step: float = 1

    def __init__(self, value: Any = None, *range_: float, **options: Any) -> None:
        options.update(zip(("min", "max", "step"), range_, strict=False))
        super().__init__(value, **options)
        self.value = self.bounded(self.value)

    def bounded(self, value: Any) -> Any:
        return self.number(min(max(value, self.min), self.max))

    def control(self, label: str) -> Control[Any]:
        return kit.IntSlider(int(self.min), int(self.max), value=self.value, step=int(self.step), label=label)


class FloatSlider(IntSlider):
    number = float
    step = 0.1

    def control(self, label: str) -> Control[Any]:
        step = min(self.step, self.max - self.min) if self.step else None
        return kit.Slider(self.min, self.max, value=self.value, step=step, label=label)


class FloatLogSlider(FloatSlider):
    """`min`, `max` and `step` are exponents."""

    default = 1.0
    base: float = 10
    max = 4

    def bounded(self, value: Any) -> Any:
        return float(min(max(value, self.base**self.min), self.base**self.max))

    def control(self, label: str) -> Control[Any]:
        low, high = self.base**self.min, self.base**self.max
        return kit.Slider(low, high, value=self.value, log=True, label=label)


class IntRangeSlider(IntSlider):
    default = None

    def bounded(self, value: Any) -> Any:
        quarter = (self.max - self.min) / 4
        ends = (self.min + quarter, self.max - quarter) if value is None else value
        return tuple(IntSlider.bounded(self, end) for end in ends)

    def control(self, label: str) -> Control[Any]:
        return kit.Range(self.min, self.max, value=self.value, step=self.step, label=label)

    def converted(self, value: Any) -> Any:
        return tuple(map(self.number, value))


class FloatRangeSlider(IntRangeSlider):
    number = float
    step = 0.1


class FloatText(ValueWidget):
    default = 0.0
    min: float = -float("inf")
    max: float = float("inf")

    def control(self, label: str) -> Control[Any]:
        return kit.Number(min(max(self.value, self.min), self.max), low=self.min, high=self.max, label=label)


class IntText(FloatText):
    def converted(self, value: Any) -> Any:
        return round(value)


class BoundedFloatText(FloatText):
    min, max = 0, 100


class BoundedIntText(IntText):
    min, max = 0, 100


class Checkbox(ValueWidget):
    default = False

    def control(self, label: str) -> Control[Any]:
        return kit.Toggle(bool(self.value), label=label)


class _TextLine(Control[str]):
    css = "control-text"

    def __init__(self, value: str, label: str) -> None:
        super().__init__(label)
        self.initial = self.check(value)

    def check(self, state: Any) -> str:
        return str(state)[:MAX_TEXT]

    def html(self, widget: Stateful, state: str, element_id: str) -> str:
        attributes = f'{self.input_attributes(element_id)} maxlength="{MAX_TEXT}" value="{escape(state)}"'
        return f'{self.label_html(element_id)}<input type="text" {attributes}>'


class Text(ValueWidget):
    default = ""

    def control(self, label: str) -> Control[Any]:
        return _TextLine(self.value, label)


class Dropdown(ValueWidget):
    """The kit knows each option by its position, since a value may be any object."""

    as_menu = True

    def __init__(self, *, options: Iterable[Any] = (), index: int = 0, **others: Any) -> None:
        super().__init__(**others)
        items = list(options.items() if isinstance(options, Mapping) else options)
        paired = all(isinstance(item, list | tuple) and len(item) == 2 for item in items)
        self.pairs = [(str(item[0]), item[1]) if paired else (str(item), item) for item in items]
        self.options = options
        if self.value is None and self.pairs:
            self.value = self.pairs[index][1]

    def labels(self) -> dict[str, str]:
        return {str(index): literal(label) for index, (label, _) in enumerate(self.pairs)}

    def keys_of(self, values: Iterable[Any]) -> list[str]:
        wanted = list(values)
        return [
            str(i) for i, (_, own) in enumerate(self.pairs) if any(own is v or _equal(own, v) for v in wanted)
        ]

    def control(self, label: str) -> Control[Any]:
        chosen = next(iter(self.keys_of([self.value])), "0")
        return kit.Choice(self.labels(), value=chosen, menu=self.as_menu, label=label)

    def converted(self, value: Any) -> Any:
        return self.pairs[int(value)][1]


class RadioButtons(Dropdown):
    as_menu = False


class SelectMultiple(Dropdown):
    default = ()

    def control(self, label: str) -> Control[Any]:
        return kit.Choices(self.labels(), value=self.keys_of(self.value), label=label)

    def converted(self, value: Any) -> Any:
        return tuple(self.pairs[int(key)][1] for key in value)


def _equal(first: Any, second: Any) -> bool:
    """Arrays and data frames compare item by item, which is no answer."""
    result = first == second
    return getattr(result, "shape", ()) == () and bool(result)


def from_abbreviation(given: Any, default: Any) -> ValueWidget:
    """The control that `interact` makes for an argument. `default` is the function's own, or None."""
    if isinstance(given, ValueWidget):
        return given
    if isinstance(given, str):
        return Text(given)
    if isinstance(given, bool):
        return Checkbox(given)
    if isinstance(given, Real):
        size: Any = given
        ends = sorted((-size, 3 * size)) if size else (0, 1)
        return (IntSlider if isinstance(given, Integral) else FloatSlider)(given, *ends)
    if isinstance(given, tuple) and len(given) in (2, 3) and all(isinstance(each, Real) for each in given):
        return _slider(given, default)
    if isinstance(given, Iterable):
        menu = Dropdown(options=given)
        menu.value = default if menu.keys_of([default]) else menu.value
        return menu
    raise ValueError(f"{given!r} cannot be made a control; wrap it in fixed(...) if it is not to change")


def _slider(given: tuple[Any, ...], default: Any) -> IntSlider:
    low, high, *step = given
    whole = all(isinstance(each, Integral) for each in given)
    middle = low + ((high - low) // 2 if whole else (high - low) / 2)
    if step:
        middle = low + int((middle - low) / step[0]) * step[0]
    return (IntSlider if whole else FloatSlider)(default if isinstance(default, Real) else middle, *given)
