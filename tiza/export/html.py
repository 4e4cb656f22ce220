"""One lesson as a single file, with its Python inside."""

import base64
import json
import re
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from bs4 import BeautifulSoup

from tiza.diagnostics import TizaError
from tiza.export.job import ExportJob
from tiza.export.output import write_file
from tiza.markdown.styles import CSS_URL
from tiza.render.site import render_site
from tiza.system.site_files import media_type, read

_ADDRESSES = ("src", "href", "poster", "data")


def export(job: ExportJob) -> Path:
    path, pages = job.file(".html"), job.pages
    if len(pages) > 1:
        pages = [page for page in pages if page.path]
    if len(pages) != 1:
        raise TizaError(f"this export holds one lesson; name it, as in --page {pages[-1].name}")
    site = render_site(job.compiled, pages, single=True)
    entries = site.shared.bundle.entries
    document = BeautifulSoup(read(site.files[pages[0].url]), "html.parser")
    assert document.body

    def text(address: str) -> str:
        """Inside a script, these two sequences can only be in a string, where the escape means the same."""
        return re.sub(r"<(?=/script|!--)", r"\\x3c", read(site.files[address]).decode(), flags=re.IGNORECASE)

    def embedded(address: str) -> str:
        return f"data:{media_type(address)};base64,{base64.b64encode(read(site.files[address])).decode()}"

    def with_pictures(css: str) -> str:
        def replaced(found: re.Match[str]) -> str:
            address = unquote(found[2] or "")
            return f"url('{embedded(address)}')" if address in site.files else found[0]

        return CSS_URL.sub(replaced, css)

    for element in document.select("[style]"):
        element["style"] = with_pictures(str(element["style"]))
    for sheet in document.select("main style"):
        sheet.string = with_pictures(sheet.text)
    for link in document.find_all("link", href=entries["style"]):
        link.replace_with(document.new_tag("style", string=text(entries["style-inline"])))
    for script in document.find_all("script", src=entries["main"]):
        script.decompose()
    for element in document.find_all():
        for name in _ADDRESSES:
            address, _, fragment = unquote(str(element.get(name, ""))).partition("#")
            if address == pages[0].url:
                element[name] = f"#{fragment}"
            elif address in site.files:
                element[name] = embedded(address)
                if element.name == "a":
                    element["download"] = PurePosixPath(address).name

    data = document.find(id="tiza-page")
    named = json.dumps(json.loads(data.text)) if data else ""
    for address in sorted(set(re.findall(r'"(assets/[^"]+\.js)"', named)) - {entries["main"]}):
        attributes = {"type": "text/plain", "data-file": address}
        document.body.append(document.new_tag("script", attrs=attributes, string=text(address)))
    document.body.append(document.new_tag("script", string=text(entries["main"])))
    return write_file(path, document.encode())
