"""The directive that a Pandoc or Quarto `::: {.class #id}` stands for."""

from tiza.markdown.directives import callouts, statements

_BY_PREFIX = {
    "fig": "figure",
    "tbl": "table",
    "lst": "listing",
    "thm": "theorem",
    "lem": "lemma",
    "cor": "corollary",
    "prp": "proposition",
    "cnj": "conjecture",
    "def": "definition",
    "exm": "example",
    "exr": "exercise",
    "rem": "remark",
    "alg": "algorithm",
    "sol": "solution",
}
_BY_CLASS = {
    **{name: name for name in (*callouts.KINDS, *statements.KINDS, "panel-tabset")},
    "column-margin": "aside",
    "notes": "speaker-notes",
}


def from_div(attributes: dict[str, str]) -> tuple[str, str, dict[str, str]]:
    """Its name, argument and options."""
    label = attributes.get("label", "")
    if label == "refs":
        return "bibliography", "", {}
    title = attributes.pop("title", "") or attributes.pop("name", "")
    if "-" in label and (name := _BY_PREFIX.get(label.partition("-")[0])):
        return name, "" if name == "figure" else title, attributes
    for name in attributes.get("class", "").split():
        if name.startswith("callout"):
            return "admonition", title, attributes | {"kind": name.partition("-")[2] or "note"}
        if name in _BY_CLASS:
            return _BY_CLASS[name], title, attributes
    return "div", "", attributes
