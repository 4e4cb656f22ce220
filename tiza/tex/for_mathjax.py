"""Commands that KaTeX knows and a stock MathJax 3, as in Moodle, does not."""

from tiza.tex.macros import expanded, from_table

_SAME_AS = {
    r"\degree": r"{}^\circ",
    r"\coloneqq": r"\mathrel{:=}",
    r"\eqqcolon": r"\mathrel{=:}",
    r"\coloneq": r"\mathrel{:-}",
    r"\llbracket": r"\mathopen{[\![}",
    r"\rrbracket": r"\mathclose{]\!]}",
    r"\lparen": "(",
    r"\rparen": ")",
    r"\lang": r"\langle",
    r"\rang": r"\rangle",
    r"\infin": r"\infty",
    r"\isin": r"\in",
    r"\empty": r"\emptyset",
    r"\exist": r"\exists",
    r"\plusmn": r"\pm",
    r"\sdot": r"\cdot",
    r"\larr": r"\leftarrow",
    r"\rarr": r"\rightarrow",
    r"\harr": r"\leftrightarrow",
    r"\lArr": r"\Leftarrow",
    r"\rArr": r"\Rightarrow",
    r"\hArr": r"\Leftrightarrow",
    r"\sub": r"\subset",
    r"\sube": r"\subseteq",
    r"\supe": r"\supseteq",
    r"\reals": r"\mathbb{R}",
    r"\Reals": r"\mathbb{R}",
    r"\natnums": r"\mathbb{N}",
    r"\Complex": r"\mathbb{C}",
    r"\cnums": r"\mathbb{C}",
    r"\bold": r"\mathbf{#1}",
    r"\mathllap": r"\llap{#1}",
    r"\mathrlap": r"\rlap{#1}",
    r"\oiint": r"\mathop{\unicode{x222F}}\nolimits",
    r"\oiiint": r"\mathop{\unicode{x2230}}\nolimits",
    **{
        rf"\{name}": rf"\operatorname{{{name}}}"
        for name in ("tg", "cotg", "ctg", "cosec", "arctg", "sh", "ch", "th")
    },
    **{
        rf"\{name}": rf"\mathrm{{{name[0]}}}"
        for name in ("Alpha", "Beta", "Epsilon", "Zeta", "Iota", "Kappa", "Mu", "Nu", "Tau")
    },
}
_MACROS = from_table(_SAME_AS)


def for_mathjax(tex: str) -> str:
    return expanded(tex, _MACROS)
