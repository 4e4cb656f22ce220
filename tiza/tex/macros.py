"""Finds macro definitions, and writes macros out for where KaTeX will not."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tiza.tex import GROUP


class Macro(NamedTuple):
    body: str
    optional: str | None = None
    """The value of the first argument when it is left out, if it is one that stands in brackets."""
    starred: str | None = None
    """The body of its form with a star, if it has one."""


_DELIMITER = r"\{(?:\\.|[^{}\\])*\}|\\[A-Za-z]+|\\?[^\s\w]"
DEFINER = re.compile(
    r"\\(?:(?:(?:re)?new|provide)command|DeclareMathOperator)\*?\s*"
    r"(?:\{\s*\\\w+\s*\}|\\\w+)(?:\s*\[[^\[\]]*\])*\s*(?=\{)"
    r"|\\g?def\s*\\[A-Za-z]+(?:\s*#\d)*\s*(?=\{)"
    r"|(?P<whole>\\let\s*\\[A-Za-z]+\s*=?\s*\\[A-Za-z]+"
    r"|\\DeclarePairedDelimiter\s*(?:\{\s*\\\w+\s*\}|\\[A-Za-z]+)"
    rf"\s*(?P<left>{_DELIMITER})\s*(?P<right>{_DELIMITER}))"
    rf"|\\(?:re)?newenvironment\s*\{{\w+\*?\}}(?:\s*\[[^\[\]]*\])*\s*{GROUP}\s*(?=\{{)"
)
"""The start of a definition, up to the group that ends it; or the `whole` of one that has no such group."""
_BRACE = re.compile(r"\\.|[{}]", re.S)
_COMMAND = re.compile(r"\\[A-Za-z]+|\\.", re.S)
_TOKEN = re.compile(rf"{_COMMAND.pattern}|#[1-9]|.", re.S)
_PARAMETER = re.compile(r"\\.|#([1-9])", re.S)
_MAX_TOKENS = 50_000
"""What a formula's macros may add to it. Only one that calls itself gets there."""


def definition_end(tex: str, head: re.Match[str], limit: int) -> int | None:
    """Where the macro definition that `DEFINER` found ends; None if its braces do not close."""
    if head["whole"]:
        return head.end()
    depth = 0
    for brace in _BRACE.finditer(tex, head.end(), limit):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if depth == 0:
            return brace.end()
    return None


def _definitions(tex: str) -> Iterator[tuple[re.Match[str], int]]:
    done = 0
    while (head := DEFINER.search(tex, done)) and (end := definition_end(tex, head, len(tex))):
        yield head, end
        done = end


def without_definitions(tex: str) -> tuple[str, str]:
    """The formula apart from its macro definitions, and those."""
    rest, definitions, done = "", "", 0
    for head, end in _definitions(tex):
        rest += tex[done : head.start()]
        definitions += tex[head.start() : end]
        done = end
    return rest + tex[done:], definitions


def defined_in(tex: str) -> dict[str, Macro]:
    """Each macro that `tex` defines, by its name with the backslash."""
    macros = {}
    for head, end in _definitions(tex):
        definer, *others = _COMMAND.findall(head[0])
        if definer.endswith("environment"):
            continue
        body = tex[head.end() + 1 : end - 1]
        if head["left"]:
            left, right = (re.sub(r"^\{(.*)\}$", r"\1", head[side]) for side in ("left", "right"))
            macro = Macro(f"#1{left} #2#1{right} ", "", rf"\left{left} #2\right{right} ")
        elif head["whole"]:
            macro = Macro(others[1])
        elif definer == r"\DeclareMathOperator":
            macro = Macro(rf"\operatorname{'*' * ('*' in head[0])}{{{body}}}")
        else:
            brackets = re.findall(r"\[([^\[\]]*)\]", head[0])
            macro = Macro(body, brackets[1] if len(brackets) > 1 else None)
        macros[others[0]] = macro
    return macros


def from_table(table: Mapping[str, str]) -> dict[str, Macro]:
    """From settings, where each name has its body or its whole definition."""
    return {name: defined_in(tex).get(name, Macro(tex)) for name, tex in table.items()}


def definition(name: str, body: str, optional: str | None = None) -> str:
    """LaTeX's definition of a macro, from the parts that other tools' settings give."""
    count = max(map(int, re.findall(r"#(\d)", body)), default=int(optional is not None))
    default = "" if optional is None else f"[{optional}]"
    return "\\newcommand{\\" + name.lstrip("\\") + f"}}[{count}]{default}{{{body}}}"


def expanded(tex: str, macros: Mapping[str, Macro]) -> str:
    """`tex` without its definitions, and with those and `macros` written out."""
    if "\\" not in tex:
        return tex
    if DEFINER.search(tex):
        macros, tex = {**macros, **defined_in(tex)}, without_definitions(tex)[0]
    if not macros or not any(command in macros for command in _COMMAND.findall(tex)):
        return tex
    pending, written, room = _TOKEN.findall(tex)[::-1], [], _MAX_TOKENS
    while pending:
        token = pending.pop()
        if token not in macros:
            written.append(token)
            continue
        body, optional, starred = macros[token]
        if starred and pending[-1:] == ["*"]:
            body = starred
            pending.pop()
        count = max(int(number or 0) for number in ["", *_PARAMETER.findall(body)])
        given = [] if optional is None else [_optional_argument(pending, optional)]
        given += [_argument(pending) for _ in range(len(given), count)]
        arguments = {f"#{number}": tokens for number, tokens in enumerate(given, 1)}
        pieces = [arguments.get(part, [part]) for part in _TOKEN.findall(body)]
        room -= 1 + sum(map(len, pieces))
        if room < 0:
            return tex
        pending += [part for piece in pieces for part in piece][::-1]
    return _joined(written)


def _joined(tokens: list[str]) -> str:
    """A letter that comes to follow a command must not become part of its name."""
    pairs = zip(["", *tokens], tokens, strict=False)
    return "".join(f" {b}" if b.isalpha() and a[:1] == "\\" and a[1:].isalpha() else b for a, b in pairs)


def _optional_argument(pending: list[str], default: str) -> list[str]:
    if pending[-1:] != ["["]:
        return _TOKEN.findall(default)
    tokens, depth = [pending.pop()], 0
    while pending and (depth or tokens[-1] != "]"):
        tokens.append(pending.pop())
        depth += {"{": 1, "}": -1}.get(tokens[-1], 0)
    return tokens[1:-1]


def _argument(pending: list[str]) -> list[str]:
    while pending and pending[-1].isspace():
        pending.pop()
    if pending[-1:] != ["{"]:
        return [pending.pop()] if pending else []
    tokens, depth = [pending.pop()], 1
    while pending and depth:
        tokens.append(pending.pop())
        depth += {"{": 1, "}": -1}.get(tokens[-1], 0)
    return tokens[1:-1]
