r"""TeX as plain text, for titles, search and alternative text: `\hat\beta_1^2` reads `β̂₁²`."""

import functools
import re
import unicodedata

from tiza.tex import GROUP

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma "
    "tau upsilon phi chi psi omega"
)
GREEK = {
    prefix + case(name): case(chr(ord("α") + offset))
    for offset, name in enumerate(_GREEK_NAMES.split())
    for prefix in ("", "var")
    for case in (str.lower, str.capitalize)
}
_SIGN_PAIRS = (
    "sum ∑ prod ∏ int ∫ iint ∬ oint ∮ partial ∂ nabla ∇ infty ∞ cdot · times × div ÷ pm ± mp ∓ le ≤ leq ≤ "
    "ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ sim ∼ simeq ≃ equiv ≡ propto ∝ in ∈ notin ∉ subset ⊂ subseteq ⊆ cup ∪ "
    "cap ∩ to → rightarrow → leftarrow ← gets ← mapsto ↦ Rightarrow ⇒ implies ⇒ Longrightarrow ⇒ iff ⇔ "
    "Leftrightarrow ⇔ forall ∀ exists ∃ top ᵀ intercal ᵀ perp ⊥ sqrt √ ldots … dots … cdots ⋯ vdots ⋮ "
    "ddots ⋱ | ‖ Vert ‖ lVert ‖ rVert ‖ vert | lvert | rvert | mid | langle ⟨ rangle ⟩ ell ℓ ast * star ⋆ "
    "circ ∘ prime ′ ll ≪ gg ≫ lt < gt > emptyset ∅ otimes ⊗ odot ⊙ dagger † lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉"
)
_SIGNS = dict(re.findall(r"(\S+) (\S+)", _SIGN_PAIRS))
_SPACES = dict.fromkeys((",", ";", ":", " ", "\n", "quad", "qquad"), " ") | {"\\": "; ", "!": ""}
_SYMBOLS = GREEK | _SIGNS | _SPACES
_ACCENTS = {"hat": "\u0302", "bar": "\u0304", "overline": "\u0304", "tilde": "\u0303", "dot": "\u0307"}
_SCRIPTS = {
    "_": str.maketrans("0123456789+-=()aeijknmpstx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢⱼₖₙₘₚₛₜₓ"),
    "^": str.maketrans("0123456789+-=()niT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵀ"),
}

_LAYOUT = re.compile(
    r"\\(?:begin\{(?:array|alignat\*?|alignedat)\}\{[^{}]*\}"
    r"|(?:begin|end|label|tag|color|textcolor|[hv]?phantom|[hv]space)\*?\{[^{}]*\}"
    r"|(?:left|right)(?![A-Za-z])\.?"
    r"|(?:math[a-z]+|text[a-z]*|boldsymbol|bm|operatorname\*?|[a-z]+style"
    r"|[bB]igg?[lrm]?|boxed|mbox|vec|(?:no)?limits"
    r"|(?:under|over)(?:brace|set)|underline|stackrel|rm|bf|it|cal|hline)(?![A-Za-z]) ?)"
)
_FRACTION = re.compile(rf"\\[dtc]?frac\s*(?:{GROUP}|(\w))\s*(?:{GROUP}|(\w))")
_ACCENT = re.compile(r"\\(?:wide)?(hat|bar|overline|tilde|dot)(?![A-Za-z])[\s{]*(\\[A-Za-z]+|\w)")
_COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.S)
_SCRIPT = re.compile(r"([_^])(?:\{\{?([^{}]*)\}|([^\s{]))")
_VALUE = re.compile("\0[0-9]+\0")
_PUNCTUATION = str.maketrans({"{": None, "}": None, "$": None, "&": " ", "~": " ", "\1": "{", "\2": "}"})
_ESCAPED = {"{": "\1", "}": "\2"}


@functools.lru_cache(maxsize=1024)
def readable(tex: str, *, spelled: bool = False) -> str:
    """With `spelled`, commands keep their names and scripts their signs: `hat beta_1^2`."""
    if "\0" in tex:
        tex = _VALUE.sub("…", tex)
    if "\\" in tex:
        tex = _LAYOUT.sub("", tex)
        for _ in range(3):
            if "frac" in tex:
                tex = _FRACTION.sub(_fraction, tex)
        if not spelled:
            tex = _ACCENT.sub(_accent, tex).replace(r"\lVert ", r"\lVert{}").replace(r" \rVert", r"\rVert")
        tex = _COMMAND.sub(_name if spelled else _symbol, tex)
    if not spelled:
        tex = _SCRIPT.sub(_script, tex)
    return " ".join(tex.translate(_PUNCTUATION).split())


def raised(digits: str) -> str:
    """An exponent, in superscript characters."""
    return digits.translate(_SCRIPTS["^"])


def _fraction(found: re.Match[str]) -> str:
    parts = (found[1] or found[2] or "", found[3] or found[4] or "")
    return "/".join(f"({part})" if re.search(r"[-+ ]", part.strip()) else part for part in parts) + " "


def _accent(found: re.Match[str]) -> str:
    letter = GREEK.get(found[2].lstrip("\\"), found[2].lstrip("\\"))
    return unicodedata.normalize("NFC", letter + _ACCENTS[found[1]])


def _symbol(found: re.Match[str]) -> str:
    return _SYMBOLS[found[1]] if found[1] in _SYMBOLS else _name(found)


def _name(found: re.Match[str]) -> str:
    name = found[1]
    if not name.isalpha():
        return _SPACES.get(name, _ESCAPED.get(name, name))
    before = found.string[found.start() - 1 : found.start()]
    after = found.string[found.end() : found.end() + 1]
    return " " * before.isalnum() + name + " " * (after == "{")


def _script(found: re.Match[str]) -> str:
    text = (found[3] or found[2]).strip()
    small = text.translate(_SCRIPTS[found[1]])
    if len(text) > 2 and text.isalpha():
        return found[1] + text
    if text in ("ᵀ", "*", "′") or all(a != b for a, b in zip(text, small, strict=True)):
        return small
    return found[1] + (text if text.isalnum() else f"({text})")
