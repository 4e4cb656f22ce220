"""A SCORM 1.2 package: one SCO, whose launch page holds the session while the lessons run in a frame."""

from pathlib import Path
from urllib.parse import quote
from xml.etree import ElementTree

from tiza.diagnostics import Place, TizaError
from tiza.export.job import ExportJob
from tiza.export.output import write_zip
from tiza.export.scorm_keys import KEY_LENGTH, key, marks
from tiza.export.xml import add, serialize
from tiza.model.book import Page
from tiza.model.catalogue import Catalogue
from tiza.model.names import Names
from tiza.render.site import Site, render_site
from tiza.strings import translator

SUSPEND_DATA = 4096
CAPACITY = (SUSPEND_DATA - len("1|100.00|||")) // KEY_LENGTH
"""Graded items and lessons that fit the LMS's memory, in the format of theme/js/scorm/results.js."""
_MAX_TITLE = 200
_ADL = "http://www.adlnet.org/xsd/adlcp_rootv1p2"


def export(job: ExportJob) -> Path:
    path = job.file(".zip")
    lessons = _lessons(job)
    site = render_site(job.compiled, job.pages)
    files = site.portable_files()
    launcher = Names(name.removesuffix(".html") for name in files).claim("launch") + ".html"
    files[launcher] = _launcher(job, site, lessons)
    for name in files:
        if name.endswith(".zip"):
            message = f"some LMSs refuse a package with a zip inside, such as {name}; link to it elsewhere"
            job.report.warning(Place(job.pages[0].path), message)
    return write_zip(path, {"imsmanifest.xml": _manifest(job, launcher, sorted(files)), **files})


def _items(page: Page) -> dict[str, None]:
    """The graded items, in order."""
    return dict.fromkeys(item for activity, _ in page.activities().values() for item in activity.items())


def _keys(ids: list[str], item: str = "") -> dict[str, str]:
    """An item's key under its lesson's id, and its keys under the lesson's former ids."""
    own, *former = (key(lesson, item) for lesson in ids)
    return {"key": own, "former": "".join(former)}


def _lessons(job: ExportJob) -> list[dict[str, object]]:
    """What the launch page knows. A lesson and its translations are one, with the items that all share."""
    editions: dict[str, list[Page]] = {}
    for page in job.pages:
        editions.setdefault(page.id, []).append(page)
    lessons: list[dict[str, object]] = []
    owners: dict[str, str] = {}
    catalogue, marked = Catalogue(job.compiled.book), marks(job.compiled.book)
    for first, *others in editions.values():
        theirs = [_items(page) for page in others]
        items = [item for item in _items(first) if all(item in each for each in theirs)]
        for item in ("", *items):
            name = f"{first.id} {item}".strip()
            if (other := owners.setdefault(key(first.id, item), name)) != name:
                message = f"by chance '{name}' and '{other}' would share a place in the LMS; rename one"
                raise TizaError(message, Place(first.path))
        ids = [first.id, *catalogue.former_ids(first)]
        lessons.append(
            {
                "id": first.id,
                **_keys(ids),
                "hasId": bool(first.draft.identifier),
                "urls": {page.language: quote(page.url) for page in (first, *others)},
                "items": [
                    {"id": item, **_keys(ids, item), "marks": marked.get((first.id, item), [])}
                    for item in items
                ],
            }
        )
    if len(owners) > CAPACITY:
        raise TizaError(_how_to_split([pages[0] for pages in editions.values()]))
    return lessons


def _how_to_split(pages: list[Page]) -> str:
    parts: list[list[Page]] = [[]]
    room = CAPACITY
    for page in pages:
        size = 1 + len(_items(page))
        if size > CAPACITY:
            return f"an LMS can remember {CAPACITY - 1} graded items, and {page.path} has more; split it"
        if size > room:
            parts.append([])
            room = CAPACITY
        parts[-1].append(page)
        room -= size
    ranges = "; ".join(f"--page {part[0].name}..{part[-1].name}" for part in parts)
    return (
        f"an LMS can remember {CAPACITY} graded items and lessons of a package, and this one has more; "
        f"export it as {len(parts)} packages: {ranges}"
    )


def _launcher(job: ExportJob, site: Site, lessons: list[dict[str, object]]) -> bytes:
    book, edition, assets = job.compiled.book, job.edition, site.shared.bundle.entries
    strings = {e.language: translator(e.language, book.root).sent_to("launcher") for e in book.editions}
    data = {
        "start": quote(job.pages[0].url),
        "lessons": lessons,
        "completion": book.config.scorm.completion,
        "passMark": book.config.scorm.pass_mark,
        "strings": strings,
    }
    context = {
        "edition": edition,
        "assets": assets,
        "data": data,
        "t": translator(edition.language, book.root),
    }
    return site.shared.templates.render("exports/launch.html", **context).encode()


def _manifest(job: ExportJob, launcher: str, names: list[str]) -> bytes:
    """The identifiers never change: on a new upload, Moodle drops the records of any that vanished."""
    lessons = [page for page in job.edition_pages if page.path]
    whole = len(job.edition_pages) == len(job.edition.pages)
    title = (lessons[0].plain_title if len(lessons) == 1 and not whole else job.edition.title)[:_MAX_TITLE]
    manifest = ElementTree.Element(
        "manifest",
        {
            "identifier": f"tiza-{job.compiled.book.id.encode('punycode').decode().rstrip('-')}",
            "version": "1",
            "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
            "xmlns:adlcp": _ADL,
        },
    )
    metadata = add(manifest, "metadata")
    add(metadata, "schema", "ADL SCORM")
    add(metadata, "schemaversion", "1.2")
    organization = add(add(manifest, "organizations", default="book"), "organization", identifier="book")
    add(organization, "title", title)
    add(
        add(organization, "item", identifier="lessons", identifierref="site", isvisible="true"),
        "title",
        title,
    )
    resource = add(
        add(manifest, "resources"), "resource", identifier="site", type="webcontent", href=launcher
    )
    resource.set("adlcp:scormtype", "sco")
    for name in names:
        add(resource, "file", href=quote(name))
    return serialize(manifest)
