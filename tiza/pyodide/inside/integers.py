"""Completes NumPy's 64-bit default integer, which `changes.py` sets in its binary.

Positions and counts must stay 32-bit inside the C code, so they are widened on their way out. Packages
such as pandas pass them on to compiled code that takes no other width, so those get them as they are.
"""

import functools
import gc
import sys
from collections.abc import Callable, Collection
from importlib.machinery import ModuleSpec, PathFinder
from types import FrameType, ModuleType
from typing import Any

_narrow_packages: set[str] = set()
"""The top-level modules that get 32-bit positions."""

_INDEX_METHODS = "argmax", "argmin", "argpartition", "argsort", "nonzero", "searchsorted"
_INDEX_FUNCTIONS = (
    *("bincount", "count_nonzero", "digitize", "histogram", "lexsort", "ravel_multi_index", "unravel_index"),
)
_DISCRETE_DRAWS = (
    *("binomial", "choice", "geometric", "hypergeometric", "logseries", "multinomial", "negative_binomial"),
    *("permutation", "poisson", "randint", "random_integers", "zipf"),
)


def import_numpy() -> None:
    import numpy as np

    _rename_defaults(sys.modules["numpy._core"])
    _widen_indices(np)
    sys.meta_path.insert(0, _RandomFinder())


def keep_narrow_for(modules: Collection[str]) -> None:
    """These packages also count on `arange`, and on joining ints to positions, to give positions."""
    if modules and not _narrow_packages:
        np: Any = sys.modules["numpy"]
        np.arange = _Narrowed(np.arange, lambda *limits, dtype=None, **_: len(limits) < 4 and dtype is None)
        np.append = _Narrowed(np.append, lambda *parts, **_: _are_positions(parts[:2]))
        np.concatenate = _Narrowed(
            np.concatenate, lambda *given, **options: not options and _are_positions(given[0])
        )
    _narrow_packages.update(modules)


def _are_positions(parts: Any) -> bool:
    """Whether they are int32 arrays and plain Python values, with at least one of the arrays."""
    return {str(part.dtype) for part in parts if hasattr(part, "dtype")} == {"int32"}


class _Narrowed:
    """A function of NumPy's whose result those packages get as int32, if `applies` to its arguments."""

    def __init__(self, function: Callable[..., Any], applies: Callable[..., bool]) -> None:
        self._function, self._applies = function, applies
        functools.update_wrapper(self, function)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        made = self._function(*arguments, **options)
        is_wide = getattr(made, "dtype", None) == "int64"
        narrows = is_wide and _for_narrow_package() and self._applies(*arguments, **options)
        return _narrow(made) if narrows else made

    # Packages with arrays of their own look NumPy's functions up in tables, for `__array_function__`.
    def __eq__(self, other: object) -> bool:
        return other is self or other is self._function

    def __hash__(self) -> int:
        return hash(self._function)


def _rename_defaults(core: Any) -> None:
    np: Any = sys.modules["numpy"]
    for owner in (np, core, core.numeric, core.numerictypes):
        owner.int_, owner.uint = np.int64, np.uint64
    core.sctypeDict.update(int=np.int64, int_=np.int64, uint=np.uint64)
    core.arrayprint._typelessdata[0] = np.int64
    # `genfromtxt` tries these in turn, and the second is the old default.
    del np.lib._iotools.StringConverter._mapper[1]


def _widen_indices(np: Any) -> None:
    for name in _INDEX_METHODS:
        _replace_method(np.ndarray, name, _widened(getattr(np.ndarray, name)))
    for name in _INDEX_FUNCTIONS:
        setattr(np, name, _widened(getattr(np, name), _first_only if name == "histogram" else _wide))

    np.linalg._linalg.count_nonzero = np.count_nonzero  # for matrix_rank

    where, reduceat, unique = np.where, np.ufunc.reduceat, np.lib._arraysetops_impl._unique1d

    def any_where(*arguments: Any) -> Any:
        return _wide(where(*arguments)) if len(arguments) == 1 else where(*arguments)

    def any_reduceat(self: Any, array: Any, indices: Any, *more: Any, **options: Any) -> Any:
        return reduceat(self, array, _narrow(indices), *more, **options)

    np.where = functools.wraps(where)(any_where)
    _replace_method(np.ufunc, "reduceat", functools.wraps(reduceat)(any_reduceat))
    np.lib._arraysetops_impl._unique1d = _widened(unique, lambda found: (found[0], *_wide(found[1:])))


def _widen_draws(random: Any) -> None:
    """`RandomState` counts in C longs. Its draws are the desktop's, whichever the width."""
    for name in _DISCRETE_DRAWS:
        _replace_method(random.RandomState, name, _wide_draw(name, getattr(random.RandomState, name)))
        setattr(random, name, getattr(random.mtrand._rand, name))


def _wide_draw(name: str, draw: Callable[..., Any]) -> Callable[..., Any]:
    np: Any = sys.modules["numpy"]

    @functools.wraps(draw)
    def wide(self: Any, *arguments: Any, **options: Any) -> Any:
        if name == "randint" and _for_narrow_package():
            return draw(self, *arguments, **options)
        if name == "randint":
            named = dict(zip(("low", "high", "size", "dtype"), arguments, strict=False), **options)
            if named.get("dtype", int) is not int:
                return draw(self, **named)
            drawn = draw(self, **{**named, "dtype": np.int64})
            return int(drawn) if isinstance(drawn, np.integer) else drawn
        if name in ("choice", "permutation"):
            population = arguments[0] if arguments else options.get("a", options.get("x"))
            drawn = draw(self, *arguments, **options)
            return _wide(drawn) if isinstance(population, int | np.integer) else drawn
        return _wide(draw(self, *map(_narrow, arguments), **{k: _narrow(v) for k, v in options.items()}))

    return wide


class _RandomFinder:
    """Waits for `numpy.random`, which is loaded only when asked for."""

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "numpy.random" else None
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_widen(module: ModuleType) -> None:
                execute(module)
                _widen_draws(module)

            vars(spec.loader)["exec_module"] = execute_and_widen
        return spec


def _replace_method(owner: type, name: str, method: Callable[..., Any]) -> None:
    """A class written in C refuses `setattr`, so this writes to the dictionary behind its `__dict__`."""
    gc.get_referents(vars(owner))[0][name] = method
    sys._clear_internal_caches()  # type: ignore[attr-defined, unused-ignore]


def _for_narrow_package() -> bool:
    """Whether the nearest caller outside NumPy is in one of `_narrow_packages`."""
    frame: FrameType | None = sys._getframe(1) if _narrow_packages else None
    while frame:
        module = frame.f_globals.get("__name__", "")
        top = module.partition(".")[0]
        if top != "numpy" and module != __name__:
            return top in _narrow_packages
        frame = frame.f_back
    return False


def _wide(result: Any) -> Any:
    if type(result) is tuple:
        return tuple(map(_wide, result))
    if getattr(result, "dtype", None) != "int32" or _for_narrow_package():
        return result
    return result.astype("int64")


def _first_only(result: tuple[Any, Any]) -> tuple[Any, Any]:
    return _wide(result[0]), result[1]


def _narrow(value: Any) -> Any:
    """An int64 array as int32, if nothing is lost; otherwise NumPy will refuse it."""
    if getattr(value, "dtype", None) != "int64":
        return value
    narrow = value.astype("int32")
    return narrow if (narrow == value).all() else value


def _widened(function: Callable[..., Any], widen: Callable[[Any], Any] = _wide) -> Callable[..., Any]:
    @functools.wraps(function)
    def wide(*arguments: Any, **options: Any) -> Any:
        return widen(function(*arguments, **options))

    return wide
