"""What all the pages of one output have in common."""

from dataclasses import dataclass
from urllib.parse import quote

from tiza.model.book import Edition, Page
from tiza.model.catalogue import Catalogue
from tiza.model.compiled import Compiled
from tiza.pyodide import Notice, Pack
from tiza.render.assets import Bundle
from tiza.render.templates import Templates


@dataclass(frozen=True, slots=True)
class Shared:
    compiled: Compiled
    present: frozenset[Page]
    templates: Templates
    bundle: Bundle
    pack: Pack | None
    notices: list[Notice]
    image: str | None
    counterparts: dict[Edition, dict[str, Page]]
    """The pages of each edition in this output, by their ids."""
    single: bool
    catalogue: Catalogue
    offline_bytes: int
    """About how much a reader who keeps the book stores; 0 if this output cannot be kept."""

    @property
    def base(self) -> str | None:
        url = self.compiled.book.config.url
        return url and url.removesuffix("index.html").rstrip("/") + "/"

    def absolute(self, url: str | None) -> str | None:
        return self.base + quote(url) if self.base and url else None
