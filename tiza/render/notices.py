"""The licences of Tiza and of the npm packages that a site carries."""

import json
from collections.abc import Iterable

import tiza
from tiza.pyodide import Notice
from tiza.system import node
from tiza.system.theme_files import THEME

_KATEX_FONTS = (
    "Copyright (c) 2009-2010 Design Science, Inc.\n"
    "Copyright (c) 2014-2018 Khan Academy,\n"
    "with Reserved Font Names KaTeX_AMS, KaTeX_Caligraphic, KaTeX_Fraktur, KaTeX_Main, KaTeX_Math,\n"
    "KaTeX_SansSerif, KaTeX_Script, KaTeX_Size1 to KaTeX_Size4 and KaTeX_Typewriter.\n\n"
)
"""As the fonts state it inside themselves: KaTeX's package has no licence file for them."""


def theme_notices(packages: Iterable[str]) -> list[Notice]:
    own = Notice("Tiza", tiza.__version__, "MIT", "", (THEME.parent / "LICENSE").read_text(encoding="utf-8"))
    notices = {name: _notice(name) for name in packages}
    if katex := notices.get("katex"):
        text = _notice("@fontsource-variable/source-sans-3").text
        terms = _KATEX_FONTS + text[text.index("This Font Software is licensed") :]
        notices["katex fonts"] = Notice("KaTeX fonts", katex.version, "OFL-1.1", katex.url, terms)
    return [own, *(notices[name] for name in sorted(notices))]


def _notice(name: str) -> Notice:
    folder = node.modules() / "node_modules" / name
    package = json.loads((folder / "package.json").read_bytes())
    files = sorted(file for file in folder.iterdir() if file.name.lower().startswith(("license", "licence")))
    text = "\n".join(file.read_text(encoding="utf-8") for file in files)
    return Notice(name, package["version"], package["license"], package.get("homepage", ""), text)
