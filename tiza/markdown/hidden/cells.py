"""The parts of a cell that Quarto, knitr and MyST-NB leave out, as Jupyter Book's `remove-` tags."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from tiza.markdown.rules.attributes import read_attributes
from tiza.model.visibility import Visibility
from tiza.system.yaml_data import as_table, at, is_true, merged

_DEFAULTS = ("", "knitr.opts_chunk", "execute", "format.html", "format.html.execute")
"""Where metadata may set options for every cell. A later place overrides an earlier one."""
_SWITCHES = {"include": "cell", "echo": "input", "output": "output", "warning": "stderr"}
_SHOWING = ("true", "t", "yes", "on", "fenced", "asis", "all")
_MYST_NB = {"remove_code_source": "input", "remove_code_outputs": "output"}
_KNITR_DEFAULTS = re.compile(r"^[^#\n]*?opts_chunk\$set\(((?:[^()]|\([^()]*\))*+)\)", re.MULTILINE)


def hidden_parts(
    visibility: Visibility, options: Mapping[str, object], tags: Iterable[str] = ()
) -> frozenset[str]:
    """The cell's `tags`, with a `remove-` tag for each part that its options, page or project leave out."""
    metadata = visibility.metadata
    chosen: dict[str, object] = {}
    if _is_slides(metadata):
        chosen["echo"] = "false"
    for path in _DEFAULTS:
        table = as_table(at(metadata, path) if path else metadata)
        # At the top of R Markdown's front matter, `output` names a format.
        chosen |= {key: value for key, value in table.items() if path or key in ("echo", "warning")}
    chosen |= options
    parts = {part for key, part in _SWITCHES.items() if not _shows(chosen.get(key, "true"), metadata)}
    if str(chosen.get("results")).lower() in ("hide", "false", "f"):
        parts.add("output")
    myst_nb = as_table(metadata.get("mystnb")) | as_table(options.get("mystnb"))
    parts |= {part for key, part in _MYST_NB.items() if is_true(myst_nb.get(key))}
    own = {tag.replace("_", "-").replace("remove-code", "remove-input") for tag in tags}
    return frozenset(own | {f"remove-{part}" for part in parts})


def with_knitr_defaults(visibility: Visibility, code: str) -> Visibility:
    """R Markdown sets the options of later cells from within a cell, by `opts_chunk$set(echo = FALSE)`."""
    for call in _KNITR_DEFAULTS.finditer(code):
        options = read_attributes(" ".join(call[1].split()))
        visibility = replace(visibility, metadata=merged(visibility.metadata, {"execute": options}))
    return visibility


def _is_slides(metadata: Mapping[str, object]) -> bool:
    """Quarto's presentations show no code unless asked to."""
    formats = metadata.get("format")
    names = set(formats) if isinstance(formats, dict) else {str(formats)}
    return bool(names) and names <= {"revealjs", "beamer", "pptx"}


def _shows(value: object, metadata: Mapping[str, object]) -> bool:
    """An R expression counts as false, since it cannot be run, unless it only names a parameter."""
    text = str(value).removeprefix("!expr").strip(" '\"")
    if text.startswith("params$"):
        parameter = at(metadata, text.replace("$", "."))
        text = str(as_table(parameter).get("value", parameter))
    return text.lower() in _SHOWING
