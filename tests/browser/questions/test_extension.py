"""docs/extension, a book whose directive, kind of question and mark are none of Tiza's."""

from playwright.sync_api import expect

from tests.support import ROOT, axe_violations


def test_the_example_extension_works_in_a_browser(tiza, page, tmp_path):
    result = tiza("build", ROOT / "docs/extension", "-o", tmp_path / "site", "--strict")
    assert result.returncode == 0, result.stderr
    page.goto((tmp_path / "site/index.html").as_uri())
    expect(page.locator(".remember")).to_contain_text("Remember: The factor theorem")
    expect(page.locator(".remember")).to_have_css("border-top-style", "dashed")

    asked, field = page.locator("#question-cubic"), page.locator("input[name=question-cubic]")
    for typed, result, said in [
        ("1, -1", "wrong", "lost a root"),
        ("0", "wrong", "there are more"),
        ("{0; √1; -2/2}", "right", "Correct."),
    ]:
        field.fill(typed)
        field.press("Enter")
        expect(asked).to_have_attribute("data-result", result)
        expect(asked.locator("[data-feedback]")).to_contain_text(said)
    page.reload()
    expect(asked).to_have_attribute("data-result", "right")

    widget = page.locator("[data-widget=roots]")
    expect(widget).to_have_attribute("data-state", "live")
    crosses = widget.locator("svg .color-orange path").last
    before = crosses.get_attribute("d")
    widget.locator("input[name=c]").fill("9")
    expect(crosses).not_to_have_attribute("d", before)
    assert axe_violations(page) == []
