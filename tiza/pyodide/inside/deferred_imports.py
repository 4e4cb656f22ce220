"""`from deferred_imports import pickle` gives a stand-in that imports `pickle` when it is first used.

The widgets' copy of NumPy gets several modules so, since importing them is a fifth of its start-up.
"""


class _Deferred:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> object:
        return getattr(__import__(self._name), attribute)


def __getattr__(name: str) -> _Deferred:
    if name.startswith("_"):
        raise AttributeError(name)
    return _Deferred(name)
