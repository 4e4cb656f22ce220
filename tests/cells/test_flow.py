"""Leaving out a statement, and all that `Flow` says depends on it, never changes what the rest computes."""

import ast

from hypothesis import given, settings
from hypothesis import strategies as st

from tiza.execute.flow import Flow, statements

FORMS = [
    "{a} = [{n}]",
    "{a} = {b} + {c}",
    "{a} += [{n}]",
    "{a}.append(len({b}))",
    "{a}[0] = sum({b})",
    "{a} = [{b} * 2 for {b} in {c}]",
    "for item in list({b}): {a}.insert(0, item)",
    "def read(): return {a} + [{n}]",
    "read = lambda: list({a})",
    "def change(): {a}.append({n})",
    "def change():\n    global {a}\n    {a} = [{n}]",
    "{a} = read()",
    "change()",
    "grow({a})",
]
START = (
    "x = [1]\ny = [2]\nz = [3]\ndef read(): return [0]\ndef change(): pass\ndef grow(items): items.append(9)"
)
NAMES = st.sampled_from("xyz")
LINES = st.builds(str.format, st.sampled_from(FORMS), a=NAMES, b=NAMES, c=NAMES, n=st.integers(0, 9))


@settings(max_examples=400)
@given(st.lists(st.tuples(LINES, st.booleans()), max_size=8))
def test_the_names_that_are_not_lacking_have_their_true_values(program):
    flow, whole, part = Flow(), {}, {}
    for code, is_left_out in [(START, False), *program]:
        for statement in statements(code):
            source = ast.unparse(statement.node)
            exec(source, whole)
            if is_left_out or flow.cause(statement):
                flow.left_out(statement, "left out")
            else:
                flow.ran(statement)
                exec(source, part)
    for name in "xyz":
        if not flow.cause(statements(name)[0]):
            assert part[name] == whole[name]
