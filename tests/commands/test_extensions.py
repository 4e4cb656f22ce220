"""`extensions` in book.toml: where modules are found, what they can add, and what is said when they fail."""

import pytest

from tests.support import read_page, run_tiza, write_files

BOOK = {"content/book.toml": 'extensions = ["mine"]', "content/a.md": "# A\n\n{twice}`ab`\n"}
MINE = """
def titles(job):
    path = job.file(".txt")
    path.write_text("|".join(page.plain_title for page in job.pages if page.path))
    return path

def setup(registry):
    registry.add_role("twice", lambda source: source.inline() * 2)
    registry.add_export("titles", titles)
"""


def test_an_installed_package_adds_a_role_and_an_export(build, tmp_path):
    installed = {"PYTHONPATH": str(write_files(tmp_path / "packages", {"mine/__init__.py": MINE}))}
    result = build(BOOK, "--strict", env=installed)
    assert "abab" in read_page(result.site / "a.html").main.text
    exported = run_tiza("export", "titles", "-o", "../titles.txt", cwd=result.book, env=installed)
    assert exported.returncode == 0, exported.stderr
    assert (tmp_path / "titles.txt").read_text() == "A"
    mistyped = run_tiza("export", "title", "-o", "x.txt", cwd=result.book, env=installed)
    assert "there is no export format 'title'; did you mean 'titles'?" in mistyped.stderr


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (None, "content/book.toml:1: error: there is no extension 'mine'"),
        ("x = 1", "content/book.toml:1: error: the extension 'mine' needs a function setup(registry)"),
        ("\ndef setup(:", "mine.py:2: error: the extension 'mine' fails: SyntaxError"),
        ("\n\nimport absent", "mine.py:3: error: the extension 'mine' fails: ModuleNotFoundError"),
        (
            "def setup(r):\n    r.add_role('twice', lambda _: 1 / 0)",
            "mine.py:2: error: this extension fails: Zero",
        ),
    ],
)
def test_a_fault_is_reported_at_its_line(build, source, message):
    result = build(BOOK | ({"mine.py": source} if source else {}), env={"PYTHONDONTWRITEBYTECODE": ""})
    assert result.returncode == 1
    assert result.stderr.replace("\\", "/").startswith(message)
    assert not (result.book / "__pycache__").exists()
