"""One visit to a page of the book, which takes every measure: loading it costs as much as measuring it."""

import json

from filelock import FileLock

from tests.browser.book_pages import DESKTOP, PAPER, PHONE, SMALL_PHONE, ZOOMED, open_unfolded, resize
from tests.browser.fitting import label_faults, overflows, scroll_traps
from tests.support import axe_violations
from tiza.strings import translator

# The rules of axe-core that look at colours or sizes. The others read the markup, which no scheme changes.
VISUAL_RULES = ["color-contrast", "link-in-text-block", "target-size", "scrollable-region-focusable"]

# Two thirds of a lesson's elements are inside formulas, and axe is slow on them. Each run of glyphs, which is
# hidden from assistive technology, becomes one span of the same width and colour, so its contrast is still
# judged. MathML, for which axe has no rule, keeps its text, since that may name a control.
_PLAIN_FORMULAS = """() => {
  [...document.querySelectorAll(".katex-html[aria-hidden=true] > .katex-base")]
    .filter((run) => !run.querySelector("[style*=color]"))
    .map((run) => [run, run.getBoundingClientRect().width / parseFloat(getComputedStyle(run).fontSize)])
    .forEach(([run, width]) => {
      run.style.cssText = `display: inline-block; width: ${width}em`;
      run.textContent = "ii";
    });
  for (const math of document.querySelectorAll(".katex-mathml > math")) math.textContent = math.textContent;
}"""

_WORDS = """() => {
  const words = [document.title];
  const others = "script, style, code, code *, .katex *, body [lang], body [lang] *";
  for (const node of document.querySelectorAll(`body :not(${others})`)) {
    for (const name of ["aria-label", "aria-roledescription", "title", "placeholder", "alt"])
      words.push(node.getAttribute(name));
    for (const child of node.childNodes) words.push(child.data);
  }
  return words.filter(Boolean).map((text) => text.trim());
}"""

# A plot is read through its description, and a header cell through the plain text beside its formula.
_UNREAD_FORMULAS = """() => [...document.querySelectorAll(":is(.math, .matrix, .math-error):not(.plot *)")]
  .filter((formula) => !formula.closest("th")?.querySelector(".visually-hidden"))
  .filter((formula) => {
    const math = formula.querySelector("math");
    if (!math || math.closest("[aria-hidden]")) return true;
    if (formula.checkVisibility() && !math.checkVisibility({ visibilityProperty: true })) return true;
    return formula.querySelector(".katex-html:not([aria-hidden=true])");
  })
  .map((formula) => formula.textContent)"""


def words_on(page):
    """Each text of the page that is shown or read out, but for code and formulas."""
    return page.evaluate(_WORDS)


def untranslated(page, language):
    """The keys of interface strings, and the other edition's strings, that are on the page."""
    own, other = translator(language).strings, translator("es" if language == "en" else "en").strings
    return sorted({*own, *(set(other.values()) - set(own.values()))} & set(words_on(page)))


def survey(page, address, language):
    """The faults of the page at `address`, by kind. `page` is left altered."""
    page.set_viewport_size(PHONE)
    page.emulate_media(media="screen", color_scheme="light")
    open_unfolded(page, address)
    found = {
        "untranslated": untranslated(page, language),
        "formulas": page.evaluate(_UNREAD_FORMULAS),
        "traps": scroll_traps(page),
        "overflows": [],
        "labels": [],
    }
    # The editions share their markup. One meets axe in light on a phone and in dark on a desktop,
    # and the other the reverse.
    dark, light = (DESKTOP, SMALL_PHONE) if language == "es" else (SMALL_PHONE, DESKTOP)
    for size in (PHONE, ZOOMED, PAPER, dark, light):
        page.emulate_media(media="print" if size is PAPER else "screen")
        resize(page, size)
        found["overflows"] += overflows(page)
        found["labels"] += label_faults(page.locator("main"))
    page.evaluate(_PLAIN_FORMULAS)
    found["axe"] = axe_violations(page)
    page.emulate_media(color_scheme="dark")
    resize(page, dark)
    found["axe"] += axe_violations(page, rules=VISUAL_RULES)
    return found


def shared_survey(page, site, address, name):
    """As `survey`, but whichever test process asks first makes the visit, for all."""
    record = site.parent / f"survey-{name.replace('/', '-')}.json"
    with FileLock(record.with_suffix(".lock")):
        if not record.exists():
            found = survey(page, address + name, "en" if name.startswith("en/") else "es")
            record.write_text(json.dumps(found), encoding="utf-8")
    return json.loads(record.read_bytes())
