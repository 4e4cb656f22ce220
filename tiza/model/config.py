"""What `book.toml` may say. Every key is optional; docs/book-toml.md explains them to authors."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tiza.tex.physics import without_ambiguity
from tiza.tex.units import without_siunitx

MAX_TIME_LIMIT = 3600

Language = Annotated[str, Meta(pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$")]
Module = Annotated[str, Meta(pattern=r"^\w+(\.\w+)*(?<!\.py)$")]
Repository = Annotated[str, Meta(pattern=r"^https?://[^\s/]+/[^\s/]+/[^\s/]\S*$")]
Address = Annotated[str, Meta(pattern=r"^https?://[^\s/]+\S*$")]


class Table(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Group(Table, frozen=True, kw_only=True):
    """A titled part, or a chapter's file, with the chapters inside it."""

    part: str = ""
    file: str = ""
    chapters: "tuple[str | Group, ...]" = ()


class EditionConfig(Table, frozen=True, kw_only=True):
    title: str = ""
    description: str = ""
    chapters: tuple[str | Group, ...] = ()
    """Numbered, in order. With none, every lesson is published, unnumbered, in the order of its file name."""
    appendices: tuple[str | Group, ...] = ()


class Scorm(Table, frozen=True, kw_only=True):
    completion: Literal["answered", "passed", "visited", "started"] = "answered"
    """When the LMS is told that the student is done."""
    pass_mark: Annotated[int, Meta(ge=0, le=100)] = 70


class Config(EditionConfig, frozen=True, kw_only=True):
    id: str = ""
    """Names the book in readers' storage and in an LMS; the title's slug if empty."""
    language: Language | None = None
    authors: tuple[str, ...] = ()
    license: str = ""
    url: Address | None = None
    """Where the site is published."""
    repository: Repository | None = None
    """The web address of the book's folder in its repository, for "edit this page"."""
    image: str = ""
    """Shown in link previews."""
    bibliography: str | tuple[str, ...] = ()
    """BibTeX files; with none, every one beside `book.toml`."""
    csl: str = ""
    """The style of citations: a `.csl` file, or the name of one of the CSL project's."""
    packages: tuple[str, ...] = ()
    extensions: tuple[Module, ...] = ()
    """Modules, of the book or installed, that each have `setup(registry)`."""
    pyodide_url: Address | None = None
    data: tuple[str, ...] = ()
    """Patterns of files to ship for Python, besides those that the build sees it use."""
    live: bool = False
    """Whether notebooks' cells run, or show their stored outputs. A lesson may say otherwise."""
    solutions: Literal["shown", "hidden"] = "shown"
    """With "hidden", only the teacher's copy has them. A lesson's front matter may say otherwise."""
    time_limit: Annotated[float, Meta(gt=0, le=MAX_TIME_LIMIT)] = 30
    """Seconds that one cell, widget or exercise may take in the build."""
    other_books: dict[str, Address] = {}
    """Where each is published, by the name that links give it, as in {doc}`name:lesson`."""
    macros: dict[str, str] = {}
    translations: dict[Language, EditionConfig] = {}
    scorm: Scorm = Scorm()

    @property
    def tex_macros(self) -> dict[str, str]:
        """As KaTeX takes them: an author may leave the backslash out of a name, and use siunitx."""
        macros = {"\\" + name.lstrip("\\"): tex for name, tex in self.macros.items()}
        return {name: without_ambiguity(without_siunitx(tex, macros), macros) for name, tex in macros.items()}
