"""Other tools' projects: only what the tool would publish, arranged as it would."""

import pytest

from tests.hidden.published import marks, notebook, text_cell, written
from tests.support import read_page

PROJECTS = {
    "jupyter-book": {
        "_config.yml": "only_build_toc_files: true\nexclude_patterns: ['**key*']",
        "_toc.yml": "root: intro\nchapters:\n- file: a\n- glob: labs/*\n#- file: exam",
        "intro.md": "PUBLIC1 [exam](exam.md) {download}`exam.md`\n\n```{todo}\nSECRET3\n```",
        "a.md": "PUBLIC2\n% SECRET4",
        "labs/one.md": "PUBLIC3",
        "labs/one-key.md": "SECRET1",
        "exam.md": "SECRET2",
    },
    "jupyter-book in a subfolder": {
        "README.md": "SECRET1",
        "lectures/_toc.yml": "root: intro\nchapters:\n- file: a",
        "lectures/_config.yml": "sphinx: {config: {hide_solutions: true}}",
        "lectures/intro.md": "PUBLIC1 [more](extra.md)",
        "lectures/a.md": "PUBLIC2\n\n```{solution}\nSECRET3\n```",
        "lectures/extra.md": "PUBLIC3",
        "lectures/exam.md": "SECRET2",
    },
    "myst": {
        "myst.yml": "extends: toc.yml\nproject: {exclude: ['**/key.md']}",
        "toc.yml": "project:\n  toc: [{file: index.md}, {pattern: 'w/**'}, {file: aside.md, hidden: true}]",
        "index.md": "PUBLIC1",
        "w/1/a.md": "PUBLIC2",
        "aside.md": "PUBLIC3",
        "w/1/key.md": "SECRET1",
        "exam.md": "SECRET2",
    },
    "quarto book": {
        "_quarto.yml": "profile: {group: [[student, staff]]}\nbook: {chapters: [index.qmd]}",
        "_quarto-student.yml": "book: {chapters: [a.qmd]}\nexecute: {echo: false}",
        "_quarto-staff.yml": "book: {chapters: [exam.qmd]}",
        "index.qmd": 'PUBLIC1 [PUBLIC3]{.content-visible when-profile="student"}\n\n```{r}\nSECRET2\n```',
        "a.qmd": "```{r}\n#| echo: true\nPUBLIC2\n```",
        "exam.qmd": "SECRET1",
    },
    "quarto website": {
        "_quarto.yml": "project: {render: ['*.qmd', '!keys/']}\nwebsite: {drafts: [soon.qmd]}",
        "index.qmd": "PUBLIC1",
        "w/a.qmd": "PUBLIC2",
        "w/keys/a.qmd": "SECRET1",
        "soon.qmd": "SECRET2",
        "notes.md": "SECRET3",
        "later/_metadata.yml": "draft: true",
        "later/deep/b.qmd": "SECRET4",
    },
    "mkdocs": {
        "mkdocs.yml": "INHERIT: base.yml\nnav: [a.md]\ndraft_docs: |\n  drafts/  # not yet\nx: !ENV [A, b]",
        "base.yml": "exclude_docs: |\n  key*\n  !keys-public.md",
        "docs/index.md": "PUBLIC1 [key](key.txt)",
        "docs/a.md": "PUBLIC2",
        "docs/keys-public.md": "PUBLIC3",
        "docs/w/key.md": "SECRET1",
        "docs/key.txt": "SECRET2",
        "docs/drafts/b.md": "SECRET3",
        "grades.md": "SECRET4",
    },
    "bookdown and nbgrader": {
        "_bookdown.yml": "rmd_files: {html: [index.Rmd], latex: [index.Rmd, key.Rmd]}",
        "index.Rmd": "PUBLIC1 [marks](labs/feedback/a.html)",
        "key.Rmd": "SECRET1",
        "labs/nbgrader_config.py": "",
        "labs/submitted/1/a.ipynb": notebook(text_cell("SECRET3")),
        "labs/feedback/a.html": "SECRET2",
    },
    "drafts": {
        "book.toml": "chapters = ['a.md', 'b.md', 'c.md', 'd.ipynb', 'e.md']",
        "index.md": "PUBLIC1 [[a]]",
        "a.md": "---\r\ntitle: SECRET1\r\nDraft: True\r\n---\r\n",
        "b.md": "---\npublish: false\n---\nSECRET2",
        "c.md": "+++\ndraft = true\n+++\nSECRET3",
        "d.ipynb": notebook(text_cell(["---\n", "draft: true\n", "---"]), text_cell("SECRET4")),
        "e.md": "---\ndraft: false\n---\nPUBLIC2",
    },
}


@pytest.mark.parametrize("name", PROJECTS)
def test_only_what_the_tool_would_publish(build, name):
    result = build(PROJECTS[name])
    assert result.returncode == 0, result.stderr
    assert marks(result.site) == written(PROJECTS[name], "PUBLIC")


def test_a_configuration_that_cannot_be_read_publishes_nothing(build):
    result = build({"_quarto.yml": "book:\n  chapters: [a.md\n  title: x", "a.md": "", "exam.md": ""})
    assert result.stderr.startswith("_quarto.yml:3: error: this is not valid YAML")
    assert not result.site.exists()


def test_yaml_that_multiplies_itself_is_refused(build):
    lines = ["a0: &a0 [x, x]", *(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]" for n in range(1, 30))]
    assert "over the limit" in build({"myst.yml": "\n".join(lines), "a.md": ""}).stderr


CONTENTS = {
    "_toc.yml": (
        "root: index\nparts:\n- caption: Front\n  chapters: [{file: a}]\n"
        "- caption: One\n  numbered: true\n  chapters: [{file: b, sections: [{file: c, title: Short}]}]\n"
        "- caption: Two\n  numbered: 2\n  chapters: [{file: d}, {url: 'https://example.org', title: Out}]",
        ["Front", " A", "One", " 1 B", "  1.1 Short", "Two", " 2 D", " Out"],
    ),
    "myst.yml": (
        "project:\n  numbering: {title: true}\n  toc:\n  - file: index.md\n"
        "  - {file: d.md, children: [{file: c.md, children: [{file: b.md}]}]}\n"
        "  - {file: a.md, hidden: true}",
        ["1 D", " 1.1 C", "  1.1.1 B"],
    ),
    "_quarto.yml": (
        "book:\n  chapters: [index.md, a.md, {part: One, chapters: [c.md, b.md]}]\n  appendices: [d.md]",
        ["A", "One", " 1 C", " 2 B", "A D"],
    ),
    "mkdocs.yml": (
        "docs_dir: .\nnav: [index.md, {One: [{Short: c.md}, b.md]}, a.md]",
        ["One", " Short", " B", "A"],
    ),
    "SUMMARY.md": (
        "# Summary\n[A](a.md)\n# One\n- [C](c.md)\n  - [B](b.md)\n- [D](d.md)",
        ["A", "One", " C", "  B", " D"],
    ),
}


@pytest.mark.parametrize("name", CONTENTS)
def test_contents_keep_their_parts_nesting_and_numbers(build, name):
    config, expected = CONTENTS[name]
    lessons = {"index.md": "# Home {-}", "a.md": "# A {.unnumbered}", "b.md": "", "c.md": "", "d.md": ""}
    result = build({name: config, **lessons}, "--strict")
    assert result.returncode == 0, result.stderr
    items = read_page(result.site / "index.html").select(".contents li")
    shown = [" " * len(item.find_parents("li")) + " ".join(item.find().text.split()) for item in items]
    assert shown == expected
