"""Files as people name and save them."""

import os
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import read_page, read_tree
from tiza.diagnostics import Place
from tiza.model.names import natural, slug
from tiza.system.files import read_text

LESSON = "# Regresión — año 1\n\nEl piso costó 900 €: ¿«mucho»? Sí, $\\beta_1$.\n\n- uno\n- dos\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


def test_every_way_of_saving_gives_the_same_page(build):
    files = {f"{name}.md": LESSON.replace("\n", "\r\n").encode(name) for name in ENCODINGS}
    files |= {"clean.md": LESSON, "With Spaces.MD": LESSON, "nfd.md": unicodedata.normalize("NFD", LESSON)}
    site = build(files, "--strict").site
    clean = read_page(site / "clean.html").select_one("main")
    assert "900 €" in clean.text
    for name in [*ENCODINGS, "with-spaces", "nfd"]:
        main = read_page(site / f"{name}.html").select_one("main")
        assert (main.h1, main.select("p, ul")[:2]) == (clean.h1, clean.select("p, ul")[:2]), name


@given(
    st.lists(
        st.sampled_from(["año", "él", "¿sí?", "€", "ü", "x", "$y$", "\n", "—", "Ñ", "“a”", "3º", "×"]),
        min_size=1,
    ),
    st.sampled_from(ENCODINGS),
)
def test_text_comes_back_as_it_was_typed(tmp_path_factory, words, encoding):
    path, text = tmp_path_factory.getbasetemp() / "typed.md", " ".join(words)
    path.write_bytes(text.encode(encoding))
    assert read_text(path, Place("typed.md")) == text


@given(st.text())
def test_a_slug_is_stable_and_safe(text):
    assert slug(unicodedata.normalize("NFD", text)) == slug(text)
    assert not set(slug(text)) & set("/\\.:_ \0")


@given(st.lists(st.integers(0, 10**6), unique=True))
def test_numbered_names_sort_by_number(numbers):
    assert sorted((f"{n}-x" for n in numbers), key=natural) == [f"{n}-x" for n in sorted(numbers)]


def test_a_locale_without_utf8_changes_nothing(build):
    files = {"regresión.md": LESSON, "índice.md": "[a](regresión.md)"}
    usual = read_tree(build(files, "--strict").site)
    plain = build({}, "--strict", env={"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"})
    assert plain.returncode == 0
    assert read_tree(plain.site) == usual


def test_names_and_order(build):
    composed = "regresión-múltiple.md"
    decomposed = unicodedata.normalize("NFD", composed)
    links = f"[a]({composed}) [b]({decomposed}) [c](año.md) [d](ano.md) [e](regresion-multiple.html)"
    result = build(
        {
            "README.md": f"---\nlayout: post\n---\n# Apuntes\n\n{links}",
            decomposed: "# Múltiple",
            "año.md": "# Con eñe",
            "ano.md": "# Sin eñe",
            "10-y.md": "texto",
            "2-mínimos_cuadrados.md": "texto",
            "notices.md": "# Mine",
            "_draft.md": "# Secret",
        },
        "--strict",
    )
    home = read_page(result.site / "index.html")
    found = [home.find("a", string=letter)["href"] for letter in "abcde"]
    assert found == ["regresion-multiple.html"] * 2 + ["ano-2.html", "ano.html", "regresion-multiple.html"]
    assert read_page(result.site / "ano-2.html").h1.text.strip() == "Con eñe"
    assert read_page(result.site / "notices.html").h1.text.strip() == "Mine"
    assert "MIT" in (result.site / "notices-2.html").read_text(encoding="utf-8")
    first = read_page(result.site / "2-minimos-cuadrados.html")
    assert first.h1.text.strip() == "Mínimos cuadrados"
    assert first.select_one("a[rel=next]")["href"] == "10-y.html"
    assert b"Secret" not in b"".join(read_tree(result.site).values())


def test_only_what_pages_use_is_published(build, tmp_path):
    (tmp_path / "outside.txt").write_text("SECRET")
    (tmp_path / "book/content").mkdir(parents=True)
    (tmp_path / "book/content/link.txt").symlink_to(tmp_path / "outside.txt")
    (tmp_path / "book/content/env.txt").symlink_to(tmp_path / "book/.env")
    targets = [
        "../.env",
        "../.git/config",
        "../../outside.txt",
        "link.txt",
        "env.txt",
        "_notes.md",
        "%2e%2e/.env",
    ]
    result = build(
        {
            "content/a.md": '![x](<../img/a b.png>) <img alt="" src="../img/A%20B.PNG">\n\n'
            + "\n\n".join(f"[t{n}]({target})" for n, target in enumerate(targets)),
            "img/a b.png": b"PICTURE",
            **dict.fromkeys([".env", ".git/config", "content/unused.csv", "content/_notes.md"], "SECRET"),
        }
    )
    assert result.returncode == 0
    assert [line.split(": ")[0] for line in result.messages] == [
        f"content{os.sep}a.md:{3 + 2 * n}" for n in range(len(targets))
    ]
    page = read_page(result.site / "a.html")
    assert [(result.site / img["src"]).read_bytes() for img in page.select("main img")] == [b"PICTURE"] * 2
    assert len(page.select("main .unresolved")) == len(targets)
    assert b"SECRET\n" not in b"\n".join(read_tree(result.site).values()) + b"\n"


def test_a_huge_or_binary_lesson_is_refused_by_name(build):
    result = build(
        {"huge.md": "x" * 5_000_001, "word.md": b"PK\x03\x04\x81\x8d\x90\x00\xd8" * 9, "fine.md": "ok"}
    )
    assert result.messages == [
        "huge.md:1: error: huge.md is over the limit of 5 MB; split it",
        "word.md:1: error: word.md is not text; save it as UTF-8",
    ]
    assert (result.returncode, result.site.exists()) == (1, False)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("_toc.yml", "format: jb-book\nchapters:\n- file: docs/z\n- file: docs/m n.md\n- file: docs/a\n"),
        ("_quarto.yml", 'book:\n  chapters:\n    - "docs/z.md"\n    - docs/m n.md\n    - docs/a.md\n'),
        ("mkdocs.yml", "nav:\n  - 'Z: last': z.md\n  - Part:\n    - ./m n.md\n  - A: a.md\n"),
        ("docs/SUMMARY.md", "- [Z](z.md)\n  - [M (1)](m%20n.md)\n- [A](a.md)\n"),
    ],
)
def test_another_tools_contents_give_the_order(build, name, text):
    site = build({name: text, **dict.fromkeys(["docs/a.md", "docs/m n.md", "docs/z.md"], "text")}).site
    links = [a["href"] for a in read_page(site / "index.html").select(".contents a")]
    assert links[:3] == ["docs/z.html", "docs/m-n.html", "docs/a.html"]
