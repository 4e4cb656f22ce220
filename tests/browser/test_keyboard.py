"""Every figure of the book, worked with keys alone and heard through a screen reader."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.book_pages import PHONE, laid_out, lessons
from tests.browser.fitting import label_faults
from tests.browser.widgets import WidgetOnPage, live
from tests.support import watched_page

# The keys that work each kind of control. A file's chooser belongs to the browser.
FOCUSED = """(root) => {
  const node = document.activeElement;
  if (!root.contains(node)) return null;
  const keys = [
    ["[data-point], [data-camera]", "Shift+ArrowUp"],
    ["[type=range]", +node.value > (+node.min + +node.max) / 2 ? "PageDown" : "PageUp"],
    ["[type=radio]", "ArrowRight"],
    ["[type=checkbox]", "Space"],
    ["select", node.selectedIndex ? "ArrowUp" : "ArrowDown"],
    ["[type=text], textarea", "3"],
    ["button:not([aria-disabled], [data-action=play])", "Enter"],
  ];
  const ringed = [node, node.parentElement].some((box) => getComputedStyle(box).outlineStyle !== "none");
  const { top, bottom } = node.getBoundingClientRect();
  const bar = document.querySelector(".masthead").getBoundingClientRect();
  return {
    name: node.ariaLabel ?? node.textContent,
    key: keys.find(([selector]) => node.matches(selector))?.[1],
    seen: ringed && bottom > bar.bottom && top < innerHeight,
    button: node.matches("button"),
    turns: node.matches("[data-camera], [data-turn]"),
  };
}"""

# Gives an object that follows a widget: its frames, its figures, and the controls that Tab has yet to reach.
WATCH = """(root) => {
  const view = root.querySelector("[data-view]");
  const controls = () => [...view.querySelectorAll("input, select, textarea, button, [tabindex]")];
  let [frames, unreached] = [0, controls()];
  new MutationObserver(() => frames++).observe(root, { attributeFilter: ["data-busy"] });
  view.addEventListener("focusin", ({ target }) => {
    // One radio button stands for its group.
    const reached = (node) => node === target || (node.type === "radio" && node.name === target.name);
    unreached = unreached.filter((node) => !reached(node));
  });
  return {
    async state() {
      while ("busy" in root.dataset) await new Promise((resume) => setTimeout(resume, 5));
      unreached = unreached.filter((node) => controls().includes(node));
      const figures = {};
      for (const svg of view.querySelectorAll(".plot-drawing"))
        figures[svg.dataset.part] = [svg.innerHTML, svg.ariaLabel];
      return { frames, figures, html: view.innerHTML };
    },
    unreached: () => unreached.map((node) => node.outerHTML.slice(0, 100)),
  };
}"""

MOVING = """() => [...document.querySelectorAll("html, body :not(.katex *, svg *)")]
  .flatMap((node) => [getComputedStyle(node), getComputedStyle(node, "::before")])
  .filter((style) =>
    style.transitionDuration !== "0s" || style.animationName !== "none" || style.scrollBehavior === "smooth")
  .length"""


@pytest.fixture(scope="module")
def reader(browser, book_site, serve):
    with watched_page(browser, viewport=PHONE, reduced_motion="reduce") as page:
        page.goto(serve(book_site) + "en/index.html")
        yield page


def turn_to(page, name):
    """By the book's own links, which keep Python running."""
    if not page.url.endswith(name):
        file = name.rpartition("/")[2]
        page.locator(f'a[href$="{file}"]').first.dispatch_event("click")
        expect(page.locator(f'.sidebar [aria-current=page][href$="{file}"]')).to_have_count(1)
    laid_out(page)
    expect(page.locator("[data-widget]:not([data-state=live])")).to_have_count(0)


def work_by_keys(widget):
    """Tab through the widget and press a key at each stop. Yields what is wrong."""
    keyboard, view = widget.page.keyboard, widget.root.locator("[data-view]").element_handle()
    watcher = widget.root.evaluate_handle(WATCH)
    widget.root.locator("[data-tools] > button").last.focus()
    before = watcher.evaluate("(watcher) => watcher.state()")
    redrawn, redescribed = set(), set()
    for stop in itertools.count():
        assert stop < 100, "Tab never leaves the widget"
        keyboard.press("Tab")
        if not (control := view.evaluate(FOCUSED)):
            break
        if not control["seen"]:
            yield f"the focus cannot be seen on {control['name']}"
        if not control["key"]:
            continue
        keyboard.press(control["key"])
        after = watcher.evaluate("(watcher) => watcher.state()")
        # A button such as Reset may rightly change nothing, but Python must have been asked.
        evidence = "frames" if control["button"] and not control["turns"] else "html"
        if after[evidence] == before[evidence]:
            yield f"{control['key']} does nothing on {control['name']}"
        for key in before["figures"].keys() & after["figures"].keys():
            (drawn, said), (now_drawn, now_said) = before["figures"][key], after["figures"][key]
            if drawn != now_drawn and not control["turns"]:
                redrawn.add(key)
            if said != now_said:
                redescribed.add(key)
        before = after
    widget.settle()
    yield from (f"Tab skips {control}" for control in watcher.evaluate("(watcher) => watcher.unreached()"))
    yield from (
        f"the figure changes and still says {before['figures'].get(key, ' ')[-1]!r}"
        for key in redrawn - redescribed
    )
    yield from label_faults(widget.root)


@pytest.mark.parametrize("name", lessons("en/")[:-2])  # The glossary and the refresher have no figures.
def test_every_control_answers_to_keys_and_descriptions_follow(reader, name):
    turn_to(reader, name)
    anchors = reader.locator("[data-widget]").evaluate_all("(all) => all.map((figure) => figure.id)")
    assert anchors
    faults = [
        f"{anchor}: {fault}"
        for anchor in anchors
        for fault in work_by_keys(WidgetOnPage(reader.locator(f"#{anchor}")))
    ]
    assert not faults, "\n".join(faults)


def test_a_run_of_keys_is_announced_once_with_its_last_result(reader):
    turn_to(reader, "en/logistic-regression.html")
    widget = live(reader, "sigmoid")
    spoken = widget.root.get_by_role("status")
    # With the page's timers held, a slow machine cannot put a pause between two keys.
    heard = widget.root.locator("[type=range]").first.evaluate(
        """async (slider) => {
          const root = slider.closest("[data-widget]");
          const [real, clear, due, heard] = [setTimeout, clearTimeout, new Map(), []];
          const spoken = root.querySelector("[data-spoken]");
          await new Promise((resume) => real(resume, 1000));
          const hear = (records) => heard.push(...records.map(() => spoken.textContent));
          new MutationObserver(hear).observe(spoken, { childList: true });
          window.setTimeout = (then, delay) => {
            if (!(delay > 300 && delay <= 1000)) return real(then, delay);
            due.set(then, then);
            return then;
          };
          window.clearTimeout = (timer) => due.delete(timer) || clear(timer);
          for (let press = 0; press < 5; press++) {
            slider.stepUp();
            slider.dispatchEvent(new Event("input", { bubbles: true }));
            while ("busy" in root.dataset) await new Promise((resume) => real(resume, 5));
          }
          [window.setTimeout, window.clearTimeout] = [real, clear];
          for (const then of due.values()) then();
          await null;
          return heard;
        }"""
    )
    assert len(heard) == 1
    expect(spoken).to_contain_text(widget.root.locator("[data-readout]").first.inner_text())
    assert widget.root.locator("[aria-live], [role=status], output").count() == 1
    assert "math" in reader.locator(".equation").first.aria_snapshot()


def test_with_reduced_motion_nothing_glides_and_playing_is_a_series_of_stills(reader):
    turn_to(reader, "en/gradient-descent.html")
    assert reader.evaluate(MOVING) == 0
    widget = live(reader, "gradient-descent")
    widget.click("rewind")
    widget.root.evaluate("""(root) => {
      root.asked = [];
      const note = () => "busy" in root.dataset && root.asked.push(document.timeline.currentTime);
      new MutationObserver(note).observe(root, { attributeFilter: ["data-busy"] });
    }""")
    play = widget.root.locator("[data-action=play]")
    play.press("Enter")
    reader.wait_for_function("(root) => root.asked.length > 1", arg=widget.root.element_handle(), polling=100)
    play.press("Enter")
    expect(play).not_to_have_attribute("data-on", "")
    first, second, *_ = widget.root.evaluate("(root) => root.asked")
    assert second - first > 800
    reader.emulate_media(reduced_motion="no-preference")
    assert reader.evaluate(MOVING) > 0
    reader.emulate_media(reduced_motion="reduce")
