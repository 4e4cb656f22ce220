"""A data file or a stored output never runs script in the page, nor Python in the build."""

from tests.hidden.published import code_cell, marks, notebook

RUN = "window.top.hit=1"
EVAL = "open('ran.txt','w')"
SVG = f'<svg xmlns="http://www.w3.org/2000/svg" onload="{RUN}"><script>{RUN}</script><rect/></svg>'
VALUES = [
    f"<img src=data:, onerror={RUN}>",
    f"[link](javascript:{RUN})",
    f"{{eval}}`{EVAL}`",
    f"$\\eval{{{EVAL}}}$",
    "<LOD",
    "**bold** H<sub>2</sub>O $a_1 * b_1 * c$",
]
OUTPUTS = [
    {"text/html": f'<p>t</p><script>{RUN}</script><img src="data:," onerror="{RUN}">'},
    {"text/html": f'<p>t</p><iframe srcdoc="&lt;script&gt;{RUN}&lt;/script&gt;"></iframe>'},
    {"text/html": f'<p>t</p><iframe src="javascript:{RUN}"></iframe><details open ontoggle="{RUN}">'},
    {"text/html": f'<p id="tiza-page">t</p>{SVG}'},
    {"text/html": '<table><tr><td style="color: red">PUBLIC1</td></tr></table>'},
    {"text/markdown": f"<script>{RUN}</script>\n\n```{{include}} _key.md\n```\n\n```{{setup}}\n{EVAL}\n```"},
    {"text/latex": f"$x$ <img src=data:, onerror={RUN}>"},
    {"image/svg+xml": SVG},
]


def test_tables_and_outputs(build, page):
    result = build(
        {
            "index.md": "```{csv-table}\n:file: values.csv\n```",
            "values.csv": "\n".join(f'"{value}"' for value in VALUES),
            "stored.ipynb": notebook(code_cell("x", *OUTPUTS)),
            "_key.md": "SECRET1",
        }
    )
    assert result.returncode == 0, result.stderr
    assert not (result.book / "ran.txt").exists()
    assert marks(result.site) == {"PUBLIC1"}
    (picture,) = result.site.glob("assets/*.svg")
    for file in (picture, result.site / "stored.html", result.site / "index.html"):
        page.goto(file.as_uri())
        assert page.evaluate("window.hit") is None
        assert (
            page.locator("[href^='javascript:'], [onerror]:not(script), [srcdoc], parsererror").count() == 0
        )
    cells = page.locator("main td").all_inner_texts()
    assert (cells[0], cells[4]) == (VALUES[0], "<LOD")
    assert page.locator("main td :is(strong, sub)").all_inner_texts() == ["bold", "2"]
    assert page.locator("main td annotation").last.text_content() == "a_1 * b_1 * c"
