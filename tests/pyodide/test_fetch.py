import pytest

from tests.pyodide.support import WASM, wheel
from tests.support import write_files
from tiza.diagnostics import TizaError
from tiza.pyodide import fetch
from tiza.pyodide.versions import NUMPY


@pytest.fixture(scope="module")
def real_wheel():
    path = fetch.numpy_wheel()
    return {path.name: path.read_bytes()}


def test_numpy_is_checked_cached_and_mended(real_wheel, index, empty_cache):
    with pytest.raises(TizaError, match=rf"NumPy {NUMPY} for the browser is not in the cache.*network"):
        fetch.numpy_wheel()

    write_files(index, wheel("numpy", NUMPY, tag=WASM))
    with pytest.raises(TizaError, match="does not have the expected hash"):
        fetch.numpy_wheel()
    assert list((empty_cache / "numpy").iterdir()) == []

    write_files(index, real_wheel)
    path = fetch.numpy_wheel()
    path.write_bytes(b"damaged")
    assert {path.name: fetch.numpy_wheel().read_bytes()} == real_wheel

    (index / path.name).unlink()
    assert fetch.numpy_wheel() == path
