"""A book in French has no English in it, and a book can add a language of its own."""

import re

from playwright.sync_api import expect

from tests.browser.survey import words_on
from tests.support import read_page
from tiza.strings import translator

LESSON = """# Les ondes

:::{theorem} Superposition
Deux ondes s’ajoutent.[^a]
:::

:::{derivation}
1. On part de $a$.
2. On arrive à $b$.
:::

```{widget} onde
```

```{code-cell} python
print(6 * 7)
```

:::{question} vitesse
:answer: 25
:unit: m/s
Quelle vitesse ?
:::

[^a]: Si le milieu est linéaire.
"""
WIDGET = """
import numpy as np
from tiza.kit import Curve, Number, Player, Plot, Widget

class Onde(Widget):
    title = "Une onde"
    k = Number(1, label="k")
    temps = Player(5, label="temps")

    def view(self):
        return Plot(Curve(lambda x: np.sin(self.k * x)), x=(0, 6))
"""


def english_in(texts):
    """Tiza's English sentences, and its keys, among `texts`. Words that French shares do not count."""
    english, french = translator("en").strings, translator("fr").strings
    patterns = [
        re.sub(r"\\\{\w+\\\}", ".+", re.escape(text))
        for key, text in english.items()
        if text not in french.values() and re.search(r"[A-Za-z]{2}", re.sub(r"\{\w+\}", "", text))
    ]
    return [text for text in texts if text in english or any(re.fullmatch(p, text) for p in patterns)]


def test_a_french_book_has_no_english(make_site, page):
    settings = 'title = "Physique"\nlanguage = "fr"'
    site = make_site(
        {"content/book.toml": settings, "content/ondes.md": LESSON, "py/widgets/onde.py": WIDGET}
    )
    page.goto((site / "ondes.html").as_uri())
    expect(page.locator("[data-widget]")).to_have_attribute("data-state", "live")
    page.fill("input[name=k]", "?")
    page.keyboard.press("Enter")
    expect(page.locator("[data-widget]")).to_contain_text("n’est pas un nombre")
    page.fill("input[name=question-vitesse]", "25")
    page.keyboard.press("Enter")
    expect(page.locator("#question-vitesse")).to_contain_text("Il manque l’unité")
    page.get_by_role("button", name="Rechercher").click()
    expect(page.get_by_role("dialog")).to_contain_text("Tapez un mot")
    assert english_in(words_on(page)) == []
    assert english_in(["Step 1 of 2", "quiz.title"]) == ["Step 1 of 2", "quiz.title"]
    for name in ("index", "progress", "404"):
        page.goto((site / f"{name}.html").as_uri())
        assert english_in(words_on(page)) == []


def test_a_book_adds_a_language_for_pages_and_widgets_alike(make_site):
    strings = '[eu]\n"label.theorem" = "Teorema"\n"kit.step" = "Urrats bat aurrera"'
    files = {"content/book.toml": 'language = "eu"', "theme/strings/eu.toml": strings}
    site = make_site({**files, "content/a.md": LESSON, "py/widgets/onde.py": WIDGET})
    html = str(read_page(site / "a.html").main)
    assert "Teorema" in html
    assert "Urrats bat aurrera" in html
