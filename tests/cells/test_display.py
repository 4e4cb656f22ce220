"""Jupyter's display protocol and `interact`: what the build shows, and that Run gives the same."""

import base64

import pytest
from playwright.sync_api import expect

from tests.browser.practice.steps import run, write
from tests.cells.support import cell, lesson, notebook, shown, stream
from tests.support import axe_violations, read_page, read_tree

PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
HOSTILE = (
    "<table><tr><td>CELL<img src=x onerror='window.hit=1'><img src='//127.0.0.2/a.png'></td></tr></table>"
)
PROGRAM = "<p id=out></p><script>try { parent.hit = 1 } catch { out.append('walled in') }</script>"

RICH = {
    "latex": "class Half:\n    def _repr_latex_(self): return r'$\\frac12$'\nHalf()",
    "class": "Half",
    "html": f"from IPython.display import *\nHTML({HOSTILE!r})",
    "markdown": "display(Markdown('**bold** $x^2$'), Math('y_1'))",
    "image": f"import base64\nImage(base64.b64decode({PIXEL!r}), width=40)",
    "audio": "import numpy as np\nAudio(np.sin(np.arange(800)), rate=8000)",
    "clear": "for i in range(3):\n    print('round', i)\n    clear_output(wait=True)",
    "progress": "for i in range(3):\n    print(f'\\rstep {i}', end='', flush=True)",
    "update": "handle = display('first', display_id=True)\nprint('between')\nhandle.update('second')",
    "await": "import asyncio\nasync def triple(n):\n    await asyncio.sleep(0.01)\n    return 3 * n\n"
    "await asyncio.gather(triple(14), triple(1))",
    "semicolon": "1 + 1;  # quiet",
    "program": f"HTML({PROGRAM!r})",
}
INTERACT = """\
from ipywidgets import FloatSlider, fixed, interact

@interact(n=(1, 5), shape=["round", "flat"], scale=FloatSlider(min=0, max=1, value=0.5), base=fixed(base))
def show(shape, scale, base, n=2, loud=False, title="a<b"):
    print(base + n, shape, scale, loud, title, 1 / (5 - n))
"""
DRAWN = """\
import matplotlib.pyplot as plt, pandas as pd
from matplotlib.animation import FuncAnimation
figure, axes = plt.subplots(figsize=(2, 1))
display(FuncAnimation(figure, lambda i: axes.plot([0, i]), frames=3, interval=50))
pd.DataFrame({"gain": [3, -2]}).style.map(lambda v: "color: #a00" if v < 0 else "")
"""
CAPTIONED = """\
```{code-cell} python
---
mystnb:
  figure:
    caption: 'A *line*: rising'
    name: line
---
1
```

"""
SLIDER = {"_model_module": "@jupyter-widgets/controls", "description": "n", "value": 2}
PLOT = {"outputs": [{"output_type": "display_data", "data": {"image/png": PIXEL}}]}
STATE = {"box": {"children": ["IPY_MODEL_n", "IPY_MODEL_out", "IPY_MODEL_box"]}, "n": SLIDER, "out": PLOT}
VIEW = {"application/vnd.jupyter.widget-view+json": {"model_id": "box"}, "text/plain": "interactive(children"}


@pytest.fixture(scope="module")
def site(make_site):
    widgets = {
        "application/vnd.jupyter.widget-state+json": {"state": {k: {"state": v} for k, v in STATE.items()}}
    }
    files = {
        "rich.md": lesson(*RICH.values()),
        "interact.md": lesson("base = 10", INTERACT),
        "drawn.md": lesson(cell(DRAWN, "static"), CAPTIONED) + "See {numref}`line`.",
        "stored.ipynb": notebook(
            ("show()", {"output_type": "display_data", "data": VIEW}),
            ("steps()", stream("\rstep 0"), stream("\rstep 1")),
            widgets=widgets,
        ),
    }
    return make_site(files)


def test_the_build_shows_each_kind_of_value(site):
    cells = dict(zip(RICH, shown(site / "rich.html"), strict=True))
    outputs = dict(zip(RICH, read_page(site / "rich.html").select("[data-output]"), strict=True))
    assert all(live for live, _ in cells.values())
    assert outputs["latex"].annotation.text == r"\frac12"
    assert outputs["html"].td.decode_contents() == "CELL"
    assert outputs["markdown"].strong.text == "bold"
    assert [each.text for each in outputs["markdown"].select("annotation")] == ["x^2", r"\displaystyle y_1"]
    assert (site / outputs["image"].img["src"]).read_bytes() == base64.b64decode(PIXEL)
    assert (site / outputs["audio"].audio["src"]).read_bytes().startswith(b"RIFF")
    assert {
        name: cells[name][1] for name in ("class", "clear", "progress", "update", "await", "semicolon")
    } == {
        "class": "<class '__main__.Half'>",
        "clear": "round 2",
        "progress": "step 2",
        "update": "'second'\nbetween",
        "await": "[42, 3]",
        "semicolon": "",
    }


def test_run_gives_what_the_page_showed_and_no_script_reaches_it(site, page):
    page.goto((site / "rich.html").as_uri())
    outputs = page.locator("[data-output]")
    built = outputs.all_text_contents()
    last = page.locator("[data-cell]").last
    run(last)
    expect(page.locator("[data-cell][data-state=done]")).to_have_count(len(RICH))
    assert outputs.all_text_contents() == built
    assert page.locator("[data-output] audio").get_attribute("src").startswith("data:audio/")
    last.locator("[data-program]").click()
    expect(last.frame_locator("iframe").locator("p")).to_have_text("walled in")
    assert page.evaluate("window.hit") is None


def test_a_styler_keeps_its_colours_and_an_animation_plays(site, page):
    page.goto((site / "drawn.html").as_uri())
    expect(page.get_by_role("cell", name="-2")).to_have_css("color", "rgb(170, 0, 0)")
    animation = page.locator(".animation")
    expect(animation.locator("img").nth(2)).to_be_visible()
    animation.get_by_role("button", name="Pause").click()
    animation.get_by_role("slider").fill("2")
    assert [frame.is_visible() for frame in animation.locator("img").all()] == [False, True, False]
    assert axe_violations(page, "main") == []


def test_myst_nb_options_make_a_numbered_figure(site):
    page = read_page(site / "drawn.html")
    assert page.select_one("figure#line figcaption").text == "Figure 1. A line: rising"
    assert page.select_one("a[href='#line']").text == "Figure 1"


def test_stored_widgets_and_progress_lines_show_their_last_state(site):
    widget, progress = read_page(site / "stored.html").select(".output")
    assert widget.text.strip() == "n = 2"
    assert (site / widget.img["src"]).is_file()
    assert progress.text == "step 1"


def test_interact_gives_the_kits_controls(site, page):
    assert not any("ipywidgets" in name for name in read_tree(site))
    page.goto((site / "interact.html").as_uri())
    setup, owner = page.locator("[data-cell]").all()
    printed = owner.locator("[data-widget=show] pre").first
    expect(printed).to_have_text("12 round 0.5 False a<b 0.3333333333333333")
    assert axe_violations(page, "main") == []
    owner.locator("input[name=n]").fill("4")
    owner.locator("select[name=shape]").select_option(label="flat")
    owner.locator("input[name=loud]").check()
    owner.get_by_label("title").fill("<i>")
    expect(printed).to_have_text("14 flat 0.5 True <i> 1.0")
    owner.locator("input[name=n]").fill("5")
    expect(printed).to_contain_text("ZeroDivisionError")

    write(setup, "base = 20")
    run(owner)
    owner.locator("input[name=n]").fill("3")
    expect(printed).to_have_text("23 round 0.5 False a<b 0.5")
    setup.locator("[data-action=reset]").click()
    owner.locator("input[name=n]").fill("4")
    expect(printed).to_have_text("14 round 0.5 False a<b 1.0")
