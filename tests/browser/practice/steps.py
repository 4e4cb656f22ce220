"""What a reader does, for the tests of practice."""

from playwright.sync_api import expect


def answer(page, name, *choices, typed=None):
    question = page.locator(f"#question-{name}")
    for choice in choices:
        question.locator(f"input[value={choice}]").check()
    if typed is not None:
        question.locator("input").fill(typed)
    question.locator("[data-action=check]").click()
    return question


def write(activity, code):
    activity.locator("[data-source]").click()
    editor = activity.locator(".cm-content")
    expect(editor).to_be_focused()
    editor.press("ControlOrMeta+a")
    activity.page.keyboard.insert_text(code)


def run(activity, code=None):
    """Run a cell or an exercise to its end, and return its output."""
    if code is not None:
        write(activity, code)
    activity.locator("[data-action=run]").click()
    expect(activity).to_have_attribute("data-state", "done")
    return activity.locator("[data-output]").text_content()


def import_file(page, content):
    """On the progress page. Returns its status line."""
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import").click()
    chooser.value.set_files({"name": "progress.json", "mimeType": "application/json", "buffer": content})
    return page.locator("[data-progress] [data-status]")


def export_file(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    return download.value.path().read_bytes()


def overflows(page):
    return page.evaluate("""[...document.querySelectorAll(
        'main :is(.practice, .cell, .progress, .button, input, label, .quiz-why, li)')]
        .filter((e) => e.getBoundingClientRect().right > innerWidth).map((e) => e.outerHTML.slice(0, 80))""")
