"""Arranges an edition's files into its table of contents, and gives each page an address."""

import posixpath
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import PurePosixPath
from urllib.parse import unquote

from tiza.diagnostics import Report, did_you_mean
from tiza.load.projects.project import Listed, Numbering
from tiza.load.selection import Selection
from tiza.load.settings import Settings
from tiza.model.book import Entry, Page
from tiza.model.config import EditionConfig, Group
from tiza.model.draft import Address, Link
from tiza.model.names import Names, slug
from tiza.system.files import folded

_FRONT_PAGES = ("index", "readme")


def title_from(name: str) -> str:
    """`02-óptica_básica` as `Óptica básica`."""
    words = re.sub(
        r"[-_\s]+", " ", re.sub(r"^[0-9]{1,4}[-_. ]+(?=\D)", "", unicodedata.normalize("NFC", name))
    )
    return words[:1].upper() + words[1:]


def _front_page(files: Sequence[PurePosixPath]) -> PurePosixPath | None:
    return next((file for stem in _FRONT_PAGES for file in files if file.stem.lower() == stem), None)


def _numeral(numbering: Numbering, position: int) -> str:
    """Letters run from A to Z, then from AA to ZZ."""
    repeats, letter = divmod(position - 1, 26)
    return chr(ord("A") + letter) * (repeats + 1) if numbering == "letters" else str(position)


class Arranger:
    """`files` are in reading order, from the edition's `folder`, which is given from the book's."""

    def __init__(
        self,
        files: list[PurePosixPath],
        folder: PurePosixPath,
        language: str,
        prefix: str,
        urls: Names,
        flat: bool,
        selection: Selection,
    ) -> None:
        self._files = files
        self._folder, self._language = folder, language
        self._prefix, self._selection = prefix, selection
        home = selection.home
        self._home = home if home in files else _front_page([file for file in files if len(file.parts) == 1])
        self._used = {self._home}
        self.home_number = ""
        """Quarto numbers its home page like any other chapter. `contents` sets this."""
        self._if_linked = {
            folded(str(folder / file.with_suffix(""))): file
            for file in files
            if not prefix and selection.needs_a_link(file)
        }
        # Where two files would share an address, the one that is spelt like it keeps it: `ano` before `año`.
        wanted = {file: self._wanted_name(file) for file in self._files if file != self._home}
        order = sorted(wanted, key=lambda file: wanted[file] != str(file.with_suffix("")))
        self._addresses: dict[PurePosixPath | None, tuple[str, str]] = {}
        names = Names()
        for file, name in [(self._home, "index"), *((file, wanted[file]) for file in order)]:
            url = (prefix + name).replace("/", "-") if flat else prefix + name
            self._addresses[file] = names.claim(name), f"{urls.claim(url)}.html"

    def _wanted_name(self, file: PurePosixPath) -> str:
        return "/".join(slug(part)[:100] or "page" for part in file.with_suffix("").parts)

    def home(self, title: str) -> Page:
        path = (self._folder / self._home).as_posix() if self._home else ""
        return Page(path, *self._addresses[self._home], self._language, "", title)

    def contents(self, config: EditionConfig, settings: Settings, report: Report) -> list[Entry]:
        by_name = {folded(str(name)): file for file in self._files for name in (file.with_suffix(""), file)}

        drafts = {
            folded(str(name)) for file in self._selection.drafts for name in (file.with_suffix(""), file)
        }

        def listed(items: Sequence[str | Group], stem: str, numbers: Iterator[int] | None) -> list[Entry]:
            entries = []
            for item in items:
                group = Group(file=item) if isinstance(item, str) else item
                name = folded(str(PurePosixPath(group.file.replace("\\", "/"))))
                file = by_name.get(name)
                if bool(group.part) == bool(group.file):
                    message = "each table among the chapters needs either 'part' (a title) or 'file'"
                    report.error(settings.where(group.file or "chapters"), message)
                elif group.part:
                    entries.append(Entry(None, group.part, listed(group.chapters, stem, numbers)))
                elif not file and folded(self._prefix) + name in drafts:
                    entries += listed(group.chapters, stem, numbers)
                elif not file:
                    fix = did_you_mean(group.file.removeprefix("content/"), map(str, self._files))
                    message = f"there is no lesson '{group.file}'{fix or '; mend or remove this entry'}"
                    report.error(settings.where(group.file), message)
                elif file == self._home:
                    entries += listed(group.chapters, stem, numbers)
                elif file in self._used:
                    report.error(settings.where(group.file), f"'{group.file}' is listed twice; remove one")
                else:
                    number = f"{stem}{next(numbers)}" if numbers else ""
                    page = self._page(file, number)
                    entries.append(
                        Entry(page, "", listed(group.chapters, f"{number}.", numbers and count(1)))
                    )
            return entries

        appendices = listed(config.appendices, "", None)
        if config.chapters:
            return listed(config.chapters, "", count(1)) + appendices
        foreign = [] if self._prefix else self._foreign(self._selection.contents, "", Counter(), False)
        waiting = set(self._if_linked.values())
        rest = [file for file in self._files if file not in self._used and file not in waiting]
        hidden = [file for file in rest if not self._prefix and self._selection.is_hidden(file)]
        unshown = [Entry(self._page(file, ""), hidden=True) for file in hidden]
        return (
            foreign
            + self._by_folder([file for file in rest if file not in self._used], 0)
            + appendices
            + unshown
        )

    def _foreign(self, items: list[Listed], stem: str, counts: Counter[str], hidden: bool) -> list[Entry]:
        """Numbers run on through the parts, and start again under each numbered page."""
        entries = []
        for item in items:
            unseen = hidden or item.hidden
            file = item.file if item.file in self._addresses else None
            fresh = file not in self._used
            number = ""
            if file and (fresh or file == self._home) and item.numbering != "none" and not unseen:
                counts[item.numbering] += 1
                number = stem + _numeral(item.numbering, counts[item.numbering])
            page = self._page(file, number) if file and fresh else None
            if file and file == self._home:
                self.home_number = number
            below = (f"{number}.", Counter[str]()) if number and page else (stem, counts)
            children = self._foreign(item.children, *below, unseen)
            url = item.url if item.url.lower().startswith(("http://", "https://")) else ""
            if page or url or (item.title and children and not item.file):
                entries.append(Entry(page, item.title or ("" if page else url), children, url, unseen))
            else:
                entries += children
        return entries

    def linked_from(self, page: Page) -> Iterator[Entry]:
        """The lessons that are published only because this page, once parsed, links to them."""
        for slot in page.draft.slots if self._if_linked else []:
            if isinstance(slot, Link | Address):
                target = unquote(slot.target.partition("#")[0])
                start = self._folder / self._home.parent if self._home and target.startswith("/") else None
                path = posixpath.join(start or posixpath.dirname(page.path), target.lstrip("/"))
                name = folded(posixpath.normpath(path))
                file = self._if_linked.get(name) or self._if_linked.get(posixpath.splitext(name)[0])
                if file and file not in self._used:
                    yield Entry(self._page(file, ""), hidden=True)

    def unlisted(self) -> list[str]:
        return [(self._folder / file).as_posix() for file in self._files if file not in self._used]

    def _by_folder(self, files: list[PurePosixPath], depth: int) -> list[Entry]:
        groups: dict[str, list[PurePosixPath]] = {}
        for file in files:
            groups.setdefault(file.parts[depth], []).append(file)
        entries = []
        for name, group in groups.items():
            front = _front_page([file for file in group if len(file.parts) == depth + 2])
            if len(group) == 1:
                entries.append(Entry(self._page(group[0], "")))
            else:
                children = self._by_folder([file for file in group if file != front], depth + 1)
                page = self._page(front, "") if front else None
                entries.append(Entry(page, "" if page else title_from(name), children))
        # A folder that holds everything, such as `docs/`, divides nothing.
        return entries[0].children if len(entries) == 1 and not entries[0].page else entries

    def _page(self, file: PurePosixPath, number: str) -> Page:
        self._used.add(file)
        name = file.parent.name if file.stem.lower() in _FRONT_PAGES and file.parent.name else file.stem
        path = (self._folder / file).as_posix()
        return Page(path, *self._addresses[file], self._language, number, title_from(name))
