"""Which of the modules that a page imports the browser can have."""

from tiza.diagnostics import TizaError
from tiza.model.book import Book
from tiza.pyodide import Pack, Supply, pack, supply
from tiza.pyodide.packages.supply import BUILT_IN

__all__ = ["BUILT_IN", "Supply", "bare_runtime", "supply_for"]


def supply_for(book: Book, modules: set[str]) -> Supply:
    try:
        found = supply(modules, book.config.packages, book.root, book.config.pyodide_url)
        if not modules:
            # A listed package may have no copy for this computer, which is the setting's fault too.
            _ = found.desktop
    except TizaError as error:
        raise TizaError(error.message, error.place or book.config_places.get("packages")) from error
    return found


def bare_runtime(book: Book, modules: set[str]) -> Pack:
    """Without the book's code and data, so that it stays the same when they change. Its page is ""."""
    config = book.config
    return pack(
        code={},
        data={},
        packages=config.packages,
        book=book.root,
        pyodide_url=config.pyodide_url,
        imports={"": modules},
    )
