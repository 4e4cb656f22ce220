import json

from hypothesis import example, given
from hypothesis import strategies as st

from tiza.model.draft import Passage
from tiza.render.search import index_script


@given(st.text(), st.text())
@example("</script>", "<!-- \\< \u2028")
def test_any_text_arrives_whole_and_cannot_end_a_script_element(title, text):
    script = index_script([("a.html", title, [Passage("b", title, text)])])
    assert b"<" not in script
    delivered = json.loads(script.removeprefix(b"tizaDeliver(").removesuffix(b")"))
    assert delivered == [["a.html", title, [["b", title, text]]]]
