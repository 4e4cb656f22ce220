"""A book in Hebrew: prose and the page's frame run right to left; code and mathematics do not."""

LESSON = """# מבוא

ראשון $a - b = 2$ אחרון, וגם `f(x);` כאן.

- פריט

```python
print(f(x));
```

$$ a - b = 2 $$ (eq:one)
"""
LEFT_OF = """([selector, word]) => {
  const walker = document.createTreeWalker(document.querySelector(selector), NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !walker.currentNode.data.includes(word));
  const range = new Range(), at = walker.currentNode.data.indexOf(word);
  range.setStart(walker.currentNode, at);
  range.setEnd(walker.currentNode, at + word.length);
  return range.getBoundingClientRect().left;
}"""


def test_each_thing_runs_its_own_way(make_site, new_page):
    site = make_site({"book.toml": 'language = "he"', "one.md": LESSON, "two.md": "# שני"})
    page = new_page(viewport={"width": 1400, "height": 800})
    page.goto((site / "one.html").as_uri())

    def order(selector, *words):
        return sorted(words, key=lambda word: page.evaluate(LEFT_OF, [selector, word]))

    assert order(".prose > p", "ראשון", "אחרון") == ["אחרון", "ראשון"]
    assert order(".prose > p .katex-html", "2", "a", "b") == ["a", "b", "2"]
    assert order(".prose > p code", ";", "f") == ["f", ";"]
    assert order("pre", ";", "print") == ["print", ";"]
    sidebar, main = (page.locator(part).bounding_box() for part in (".sidebar", "main"))
    assert sidebar["x"] >= main["x"] + main["width"]
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 320
