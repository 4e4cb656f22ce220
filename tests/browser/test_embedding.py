"""A lesson, or one activity, inside a page on another origin."""

import pytest
from playwright.sync_api import expect

from tests.browser.sample_book import ADDRESS, BLOCK_STORAGE, FILES, sample_site

# What Canvas does for its frames.
RESIZING = """<script>addEventListener("message", ({data}) => {
  if (data.subject === "lti.frameResize") document.querySelector("iframe").height = data.height;
})</script>"""
FITS = "Math.abs(document.querySelector('#tiza-view').offsetHeight - innerHeight) <= 1"


@pytest.fixture(scope="module")
def site(tmp_path_factory, serve):
    return serve(sample_site(tmp_path_factory))


@pytest.fixture
def host(page, serve, tmp_path):
    def show(html):
        (tmp_path / "host.html").write_text(
            f'<meta charset="utf-8"><link rel="icon" href="data:,">{html}', "utf-8"
        )
        page.goto(serve(tmp_path).replace("127.0.0.1", "localhost") + "host.html")
        return page.frames[1]

    return show


def pasted(page, site):
    """What the embed button copied, pointed at the test's server."""
    expect(page.get_by_role("dialog").get_by_role("status")).to_have_text("Copiado")
    page.keyboard.press("Escape")
    page.evaluate("document.body.appendChild(document.createElement('input')).focus()")
    page.keyboard.press("ControlOrMeta+v")
    code = page.input_value("body > input")
    assert ADDRESS in code
    return code.replace(ADDRESS, site)


def test_a_lesson_sheds_its_navigation_and_asks_for_its_height(page, site, host):
    page.goto(site + "uno.html")
    page.get_by_role("button", name="Insertar esta página").click()
    frame = host(RESIZING + pasted(page, site))
    expect(page.locator("iframe")).to_have_attribute("title", "Regresión múltiple · Libro de muestra")
    expect(frame.get_by_role("navigation")).to_have_count(0)
    expect(frame.get_by_role("banner")).to_have_count(0)
    expect(frame.get_by_role("link", name="Licencias")).to_be_visible()

    def height_after(button):
        frame.click(f"[data-step={button}]")
        frame.wait_for_function(FITS)
        return int(page.get_attribute("iframe", "height"))

    assert height_after("all") > height_after("restart") > 800
    with page.expect_popup() as opened:
        frame.get_by_role("link", name="Descenso").click()
    expect(opened.value).to_have_url(site + "dos.html")


def test_a_lone_widget_runs_sandboxed_at_a_fixed_height(page, site, host):
    page.goto(site + "act.html")
    page.locator("[data-widget]").get_by_role("button", name="Insertar").click()
    frame = host(pasted(page, site).replace("<iframe", '<iframe sandbox="allow-scripts"'))
    expect(frame.locator("[data-widget]")).to_have_attribute("data-state", "live")
    frame.locator("input[name=x]").press("End")
    expect(frame.locator("[data-readout=double]")).to_contain_text("20")
    expect(frame.locator("h1:visible, .prose > p:visible, [data-activity=quiz]:visible")).to_have_count(0)
    assert frame.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert frame.evaluate("[...document.fonts].some((f) => f.status == 'loaded' && /Source/.test(f.family))")


def test_formulas_get_their_fonts_in_a_sandbox(page, site, host):
    frame = host(f'<iframe sandbox="allow-scripts" src="{site}uno.html"></iframe>')
    expect(frame.locator(".missing-assets")).to_be_hidden()
    # KaTeX_Math has no space, so the browser tries every face of that name that it knows.
    faces = frame.evaluate("document.fonts.load('italic 1em KaTeX_Math').then((f) => f.map((f) => f.status))")
    assert faces == ["loaded"]


def test_a_lone_quiz_works_with_storage_blocked(page, site, host):
    page.add_init_script(BLOCK_STORAGE)
    frame = host(f'{RESIZING}<iframe width="600" src="{site}act.html?embed=quiz-cuenta"></iframe>')
    frame.get_by_label("Cuatro").check()
    frame.click("[data-action=check]")
    expect(frame.get_by_text("Una explicación")).to_be_visible()
    frame.wait_for_function(FITS)
    expect(frame.locator("[data-widget]")).to_have_count(0)


def test_an_activity_that_is_gone_gives_way_to_its_lesson(site, host):
    frame = host(f'<iframe src="{site}dos.html?embed=widget-gone"></iframe>')
    expect(frame.locator("h1")).to_be_visible()


def test_the_whole_book_in_a_frame_turns_its_pages_there(page, site, host):
    frame = host(f'<iframe width="900" height="500" src="{site}uno.html"></iframe>')
    frame.evaluate("window.first = true")
    frame.click("a[rel=next]")
    expect(frame.locator("h1")).to_have_text("Descenso")
    page.evaluate("history.back()")
    expect(frame.locator("h1")).to_have_text("Regresión múltiple")
    assert frame.evaluate("window.first")


@pytest.mark.parametrize("width", [600, 1100])
@pytest.mark.parametrize("scripts", ["kept", "stripped"])
def test_all_of_an_answered_quiz_shows_in_a_plain_page(page, site, host, scripts, width):
    page.goto(site + "act.html")
    page.locator("[data-activity=quiz]").get_by_role("button", name="Insertar").click()
    code = pasted(page, site)
    frame = host(
        f'<div style="width:{width}px">{code if scripts == "kept" else code.partition("<script")[0]}</div>'
    )
    frame.get_by_label("Cinco").check()
    frame.click("[data-action=check]")
    expect(frame.get_by_text("Una explicación")).to_be_visible()
    if scripts == "kept":
        frame.wait_for_function(FITS)
    assert frame.evaluate("document.documentElement.scrollHeight <= innerHeight + 1")


def test_an_address_on_this_computer_is_called_so(make_site, serve, page):
    built = make_site(
        {
            "content/a.md": "# A\n\n```{widget} double\n```",
            "py/widgets/double.py": FILES["py/widgets/double.py"],
        }
    )
    for address in (serve(built) + "a.html", (built / "a.html").as_uri()):
        page.goto(address)
        for name in ("Embed this page", "Link"):
            page.get_by_role("button", name=name).click()
            expect(page.get_by_role("dialog")).to_contain_text("Only this computer can open this address")
            page.keyboard.press("Escape")
