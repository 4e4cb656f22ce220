"""Gives NumPy the desktop's 64-bit default integer. In WebAssembly it has 32 bits, and overflows in silence.

NumPy chooses that type in a few places in its C code. Those are changed in the binary before it is loaded, so
every function and method follows at no cost. Positions and counts must stay 32-bit inside the C code, so they
are widened on their way out. The offsets are those of the one wheel that `fetch.py` accepts by its hash.
"""

import functools
import gc
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from tiza.pyodide.inside import SITE

_BINARY = f"{SITE}/numpy/_core/_multiarray_umath.cpython-314-wasm32-emscripten.so"
_LONG_LONG = b"\x41\x09"  # i32.const NPY_LONGLONG, in the place of NPY_LONG
_INT64_CLASS = b"\x23\x90"  # global.get PyArray_Int64DType, in the place of PyArray_IntpDType
_CHANGES = {
    0xABC76: _LONG_LONG,  # the type of a Python int in an array: -1,
    0xABC9A: _LONG_LONG,  # and any other that fits in 32 bits
    0xABCBA: _LONG_LONG,  # the default type of a Python int
    0xABCE6: _INT64_CLASS,  # a Python int with a bool
    0xC7D3F: _LONG_LONG,  # arange
    0xD1A5E: _LONG_LONG,  # dtype=int
    0x126D1C: _LONG_LONG,  # a ufunc's Python int operand: the shared stand-in,
    0x1C07F4: _LONG_LONG,  # and the operand itself
    0x1B6E5F: b"\x41\x00",  # the ufunc short cut for one scalar, which takes an int as a C long: never taken
    0x1C1247: _INT64_CLASS,  # sums and products: of bools,
    0x1C125A: _INT64_CLASS,  # of int8,
    0x1C1255: b"\x41\x07",  # of any integer narrower than 8 bytes, not 4,
    0x2881D: b"\x41\xd0",  # by a table that held PyArray_IntpDType
    0x2880A: b"\x41\xd4",  # and PyArray_UIntpDType
}

_INDEX_METHODS = "argmax", "argmin", "argpartition", "argsort", "nonzero", "searchsorted"
_INDEX_FUNCTIONS = (
    *("bincount", "count_nonzero", "digitize", "histogram", "lexsort", "ravel_multi_index", "unravel_index"),
)
_DISCRETE_DRAWS = (
    *("binomial", "choice", "geometric", "hypergeometric", "logseries", "multinomial", "negative_binomial"),
    *("permutation", "poisson", "randint", "random_integers", "zipf"),
)


def import_numpy() -> None:
    with open(_BINARY, "r+b") as binary:
        for offset, code in _CHANGES.items():
            binary.seek(offset)
            binary.write(code)

    import numpy as np

    _rename_defaults(sys.modules["numpy._core"])
    _widen_indices(np)
    sys.meta_path.insert(0, _RandomFinder())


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


def _wide(result: Any) -> Any:
    if type(result) is tuple:
        return tuple(map(_wide, result))
    return result.astype("int64") if getattr(result, "dtype", None) == "int32" else result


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
