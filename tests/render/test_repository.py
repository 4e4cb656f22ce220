"""The link that leads to editing a page."""

import pytest

from tests.support import read_page
from tiza.render.repository import edit_address


@pytest.mark.parametrize(
    ("repository", "edit"),
    [
        ("https://github.com/o/r", "https://github.com/o/r/edit/main"),
        ("https://github.com/o/r.git", "https://github.com/o/r/edit/main"),
        ("https://github.com/o/tree/", "https://github.com/o/tree/edit/main"),
        ("https://github.com/o/r/tree/2027/books/one", "https://github.com/o/r/edit/2027/books/one"),
        ("https://gitlab.com/o/group/r", "https://gitlab.com/o/group/r/-/edit/main"),
        ("https://git.example.org/o/r/-/tree/dev?ref_type=heads", "https://git.example.org/o/r/-/edit/dev"),
        ("https://codeberg.org/o/r/src/branch/trunk", "https://codeberg.org/o/r/_edit/trunk"),
    ],
)
def test_each_host_has_its_own_address(repository, edit):
    assert edit_address(repository, "a b#.md") == f"{edit}/a%20b%23.md"


def test_a_lesson_links_to_its_source(make_site):
    site = make_site({"content/book.toml": 'repository = "https://github.com/o/r"', "content/a.md": "# A"})
    link = read_page(site / "a.html").find("a", string="Edit this page")
    assert link["href"] == "https://github.com/o/r/edit/main/content/a.md"
