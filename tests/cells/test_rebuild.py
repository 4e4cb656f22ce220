"""A rebuild runs only what has changed, and no build touches the author's files or leaves a process."""

import contextlib

import psutil

from tests.cells.support import cell, lesson, shown
from tests.support import read_page, read_tree, run_tiza, write_files

CHANCE = "import os\nprint(os.urandom(8).hex())\n"
"""Prints something new each time that it really runs."""


def static(code):
    return cell(CHANCE + code, "static")


def test_only_pages_whose_code_or_data_changed_run_again(tmp_path):
    files = {
        "content/live.md": lesson(CHANCE),
        "content/prose.md": lesson(static("")) + "```{setup}\nx = 1\n```\n",
        "content/code.md": lesson(static("1")),
        "content/data.md": lesson(static("open('d' + '.csv').read()")),
        "content/listing.md": lesson(static("sorted(os.listdir('more'))")),
        "content/looked.md": lesson(static("os.path.exists('new.txt')")),
        "content/module.md": lesson(static("import used")),
        "content/d.csv": "1",
        "content/more/a.txt": "",
        "py/used.py": "",
        "py/unused.py": "",
    }
    book = write_files(tmp_path, files)

    def outputs(*options):
        result = run_tiza("build", "--strict", *options, cwd=book)
        assert result.returncode == 0, result.stderr
        return {page.stem: shown(book / f"site/{page.stem}.html") for page in book.glob("content/*.md")}

    first = outputs()
    changes = {
        "content/prose.md": files["content/prose.md"].replace("\n\n", "\n\nMore words.\n\n", 1),
        "content/code.md": lesson(static("2")),
        "content/d.csv": "2",
        "content/more/b.txt": "",
        "content/new.txt": "",
        "py/used.py": "x = 1",
        "py/unused.py": "x = 1",
    }
    write_files(book, changes)
    second = outputs()
    assert {name for name in first if first[name] != second[name]} == {
        "code",
        "data",
        "listing",
        "looked",
        "module",
    }
    assert second["data"][0][1].endswith("'2'")
    third = outputs("--rerun")
    assert all(second[name] != third[name] for name in second)


WIDGET = """import os, numpy as np
from tiza.kit import Note, Widget

class Chance(Widget):
    def view(self):
        return Note(f"%s {np.random.rand()} {os.urandom(8).hex()}")
"""


def test_a_pages_widgets_and_its_cells_run_apart(tmp_path):
    def built(word, more):
        page = "# T\n\n```{widget} chance\n```\n\n" + cell(
            f"{CHANCE}import numpy as np\nnp.random.rand(){more}"
        )
        write_files(tmp_path, {"content/a.md": page, "py/widgets/chance.py": WIDGET % word})
        result = run_tiza("build", "--strict", cwd=tmp_path)
        assert result.returncode == 0, result.stderr
        file = tmp_path / "site/a.html"
        return read_page(file).select_one(".widget-note").text.split(), shown(file)[0][1].split()

    widget, output = built("one", "")
    # Each starts from the same seed, so neither has drawn the other's numbers.
    assert widget[1] == output[1]
    edited_widget, same_output = built("two", "")
    assert (edited_widget[0], same_output) == ("two", output)
    same_widget, edited_output = built("two", " > 2")
    assert (same_widget, edited_output[1]) == (edited_widget, "False")


def test_the_authors_files_never_change(tmp_path):
    doubling = "import numpy as np\nx = np.loadtxt('d.csv')\nnp.savetxt('d.csv', x * 2)\nx"
    shell = "import os, subprocess, sys\n"
    shell += "subprocess.run([sys.executable, '-c', 'open(\"d.csv\", \"w\")'])\nos.remove('e.txt')"
    writes = [f"open({str(path)!r}, 'w')" for path in (tmp_path / "book/d.csv", "../outside.txt")]
    files = {
        "outside.txt": "mine",
        "book/d.csv": "1\n2\n",
        "book/e.txt": "mine",
        "book/a.md": lesson(doubling, cell(shell, "static")),
        "book/b.md": lesson(doubling, cell("open('e.txt').read(), open('../outside.txt').read()", "static")),
        "book/c.md": lesson(*(cell(code, "static", "raises-exception") for code in writes)),
    }
    before = read_tree(write_files(tmp_path, files))
    result = run_tiza("build", "--strict", cwd=tmp_path / "book")
    assert result.returncode == 0, result.stderr
    assert {name: data for name, data in read_tree(tmp_path).items() if "/site/" not in name} == before
    site = tmp_path / "book/site"
    assert shown(site / "a.html")[0] == (True, "array([1., 2.])")
    assert shown(site / "b.html") == [(True, "array([1., 2.])"), (False, "('mine', 'mine')")]
    assert ["PermissionError" in output for _, output in shown(site / "c.html")] == [True, True]


def test_cells_that_fork_end_in_time_and_leave_no_process(tmp_path):
    pool = "from concurrent.futures import ProcessPoolExecutor\ndef square(x): return x * x\n"
    pool += "pool = ProcessPoolExecutor(2)\nassert list(pool.map(square, [2, 3])) == [4, 9]"
    apart = "import subprocess, sys\n"
    apart += (
        "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'], start_new_session=True)"
    )
    files = {
        "book.toml": "time_limit = 4",
        "a.md": lesson(cell(pool, "static"), cell(apart, "static")),
        "b.md": lesson(cell("import os, time\nos.fork()\ntime.sleep(600)", "static")),
    }
    result = run_tiza(
        "build", cwd=write_files(tmp_path, files), env={"BUILD_MARK": str(tmp_path)}, timeout=300
    )
    assert [line.partition(";")[0] for line in result.stderr.splitlines()] == [
        "b.md:3: error: this code did not finish in 4 seconds"
    ]
    left = []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            if process.environ().get("BUILD_MARK") == str(tmp_path):
                left.append(process)
    assert psutil.wait_procs(left, timeout=5)[1] == []
