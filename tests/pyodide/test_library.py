"""What is in the browser's Python, and that what the first load leaves out still arrives."""

import base64
import gzip
import json
import lzma
import re
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.pyodide.support import packed, printed
from tests.support import write_files
from tiza.diagnostics import TizaError
from tiza.pyodide import bytecode, interpreter, library, own, versions
from tiza.pyodide.archive import write_parts
from tiza.pyodide.replay import replaying

BOOK = {
    "py/tools.py": 'import colorsys\n\ndef double(x):\n    """Twice."""\n    assert x\n    return 2 * x\n',
    "py/markup.py": "from xml.etree import ElementTree\n",
    "py/notepad.py": '\ufeffaño = "\\d ñ"\r\n',
    "py/latin.py": '# coding: cp1252\nword = "añadido"\n'.encode("cp1252"),
    "py/broken.py": "x = 1\ndef (:\n",
    "py/tables/año.txt": "2024",
    "content/small.csv": "1,2\n",
    "content/datos/large.csv": "3,4\n" * 20_000,
}
ARRIVED = "import sys; arrived = sys.modules['tiza.pyodide.inside.host']._absent.arrived\n"
INTEGER_CASES = Path(__file__).with_name("integer_cases.txt").read_text().splitlines()


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return packed(write_files(tmp_path_factory.mktemp("book"), BOOK))


@pytest.fixture(scope="module")
def complete(pack):
    with replaying(pack, "page", complete=True) as replay:
        yield replay


def test_the_runtime_that_widgets_wait_for_stays_small(pack):
    page = pack.pages["page"]
    scripts = [pack.files[address] for part in page["lean"] for address, _ in page["parts"][part]]
    assert sum(len(gzip.compress(script.read_bytes(), 6)) for script in scripts) < 4_000_000


def test_files_are_flat_hashed_scripts(pack):
    assert all(re.fullmatch(r"assets/python-[a-z0-9-]+-[0-9a-f]{10}\.js", address) for address in pack.files)


def test_a_lean_interpreter_fetches_only_what_code_asks_for(pack):
    with replaying(pack, "page", complete=False) as lean:

        def gained(code):
            before = printed(lean, f"{ARRIVED}print(*arrived)").split()
            answer = printed(lean, code)
            return answer, set(printed(lean, f"{ARRIVED}print(*arrived)").split()) - set(before)

        fit = "import numpy as np, tools; print(np.linalg.lstsq([[2]], [tools.double(3)])[0], np.int_)"
        assert gained(fit) == ("[3.] <class 'numpy.int64'>", set())
        assert gained("print(open('small.csv').read(), open('../py/tables/año.txt').read())") == (
            "1,2\n 2024",
            set(),
        )
        assert gained("import markup; print(markup.ElementTree.XML('<a/>').tag)") == ("a", set())
        assert gained("import nowhere") == ("ModuleNotFoundError: No module named 'nowhere'", set())
        pickled = "import pickle; print(pickle.loads(np.arange(2).dumps()), np.median([1, 3]))"
        assert printed(lean, pickled) == "[0 1] 2.0"
        assert {"random", "library", "pyodide", "tables", "sqlite"}.isdisjoint(
            printed(lean, "print(*arrived)").split()
        )
        total, parts = gained("print(np.loadtxt('datos/large.csv', delimiter=',').sum())")
        assert (total, [part.partition("-")[0] for part in parts]) == ("140000.0", ["data"])
        swallowed = (
            "try:\n  x = np.random.default_rng(0).integers(100)\nexcept BaseException:\n  x = -1\nprint(x)"
        )
        assert gained(swallowed) == (str(np.random.default_rng(0).integers(100)), {"random"})
        rare = "import js, sqlite3, importlib; importlib.invalidate_caches(); print('あ'.encode('shift_jis'))"
        assert gained(rare) == (r"b'\x82\xa0'", {"library", "pyodide", "tables", "sqlite"})


@pytest.mark.parametrize("module", ["decimal", "fractions", "asyncio", "_codecs_jp", "xml.dom.minidom"])
def test_any_module_can_be_the_first_that_a_widget_lacks(pack, module):
    with replaying(pack, "page", complete=False) as lean:
        assert printed(lean, f"import {module}; print({module}.__name__)") == module


SQL = """
import sqlite3, random
chance, db = random.Random(1), sqlite3.connect("test.db")
db.create_function("twice", 1, lambda x: 2 * x)
db.execute("create table t (k integer primary key, g text, x real)")
rows = ((k, chance.choice("abñ"), chance.random()) for k in range(5000))
with db:
    db.executemany("insert into t values (?, ?, ?)", rows)
db.execute("create index i on t (g, x)")
print(db.execute("select g, count(*), round(sum(twice(x)), 6) from t group by g order by 1").fetchall())
print(db.execute("select k, rank() over (order by g), printf('%f', x) from t order by x limit 2").fetchall())
print(db.execute("select date('2024-02-28', '+2 days'), json_extract('[1, 2]', '$[1]')").fetchall())
try:
    db.execute("insert into t values (1, 'a', 0)")
except sqlite3.IntegrityError as error:
    print(error)
db.close()
"""


def test_sqlite_answers_as_on_the_desktop_once_its_code_has_arrived(pack, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(SQL, {})
    with replaying(pack, "page", complete=False) as lean:
        assert printed(lean, SQL) == capsys.readouterr().out.strip()


def test_no_other_built_in_module_needs_the_code_or_tables_that_come_later(pack):
    code = f"""{ARRIVED}
for name in sys.builtin_module_names:
    if not name.startswith(("_sqlite3", "_codecs_", "_pyodide", "_asyncio")):
        __import__(name)
import bz2, decimal, hashlib, lzma, zlib, compression.zstd as zstd, xml.dom.minidom as dom
text = str(decimal.Decimal(2).sqrt()).encode() * 999
print(all(m.decompress(m.compress(text)) == text for m in (bz2, lzma, zlib, zstd)))
print(dom.parseString("<a/>").firstChild.tagName, len(hashlib.sha3_256(text).digest()))
print(arrived & {{"sqlite", "tables"}})"""
    with replaying(pack, "page", complete=False) as lean:
        assert printed(lean, code).splitlines()[-3:] == ["True", "a 32", "set()"]


def test_the_c_librarys_iconv_has_its_tables_in_a_complete_interpreter(complete):
    code = """
import ctypes as c
for name, text in [("gb18030", "漢字"), ("big5", "漢字"), ("euckr", "한글")]:
    source, result = c.create_string_buffer(text.encode(name)), c.create_string_buffer(9)
    ends = [c.c_size_t(n) for n in (c.addressof(source), 4, c.addressof(result), 8)]
    c.pythonapi.iconv(c.pythonapi.iconv_open(b"utf-8", name.encode()), *map(c.byref, ends))
    print(result.value.decode(), end="")"""
    assert printed(complete, code) == "漢字漢字한글"


def test_all_of_numpy_imports_on_top_of_the_widgets_copy(pack):
    names = (
        "ma polynomial fft random testing typing rec char strings dtypes matlib ctypeslib lib.recfunctions"
    )
    with replaying(pack, "page", complete=False) as lean:
        code = f"import numpy as np\nfor name in '{names}'.split(): __import__('numpy.' + name)"
        assert printed(lean, f"{code}\nprint(np.ma.zeros(1), np.mean.__doc__)") == "[0.] None"


def test_a_data_file_opens_as_it_does_on_windows_and_macos(pack):
    code = r"""
import os, pathlib, numpy as np
print(np.loadtxt(r"Datos\Large.CSV", delimiter=",").sum(), os.path.getsize(r".\datos\large.csv"))
print(pathlib.Path("..\\py\\Tables\\AN\u0303O.txt").read_text(), os.listdir("DATOS"))
print(os.path.exists(r"datos\no"))
open("Small.csv", "w").write("new")
print(open("Small.csv").read(), open("small.csv").read())"""
    with replaying(pack, "page", complete=False) as lean:
        assert printed(lean, code).splitlines()[-4:] == [
            "140000.0 80000",
            "2024 ['large.csv']",
            "False",
            "new 1,2",
        ]


def test_code_is_read_as_python_reads_it(pack):
    with replaying(pack, "page", complete=False) as lean:
        assert printed(lean, "import notepad, latin; print(notepad.año, latin.word)") == "\\d ñ añadido"


def test_every_module_of_stock_pyodide_and_numpy_is_shipped(pack):
    shipped = set()
    for part in ("core", "extras", "library", "numpy", "pyodide", "random"):
        scripts = (pack.files[address].read_text() for address, _ in pack.pages["page"]["parts"][part])
        content = b"".join(lzma.decompress(base64.b64decode(script.split('"')[1])) for script in scripts)
        shipped |= {re.sub(r"\.pyc$", ".py", path) for path, _ in json.loads(content.partition(b"\n")[0])}
    assert shipped - {"/lib/catalogues/library.json"} == set(library.sources()) > set(interpreter.stdlib())


def test_readers_code_has_the_library_with_its_docstrings(complete):
    modules = (
        "fractions, statistics, numpy.polynomial, numpy.testing, numpy.fft, asyncio, pyodide.ffi, decimal"
    )
    assert printed(complete, f"import {modules}; print(statistics.mean([fractions.Fraction(1, 3)]))") == "1/3"
    documented = (
        "numpy.mean, numpy.array, numpy.argsort, numpy.bincount, numpy.random.randint, fractions.Fraction"
    )
    assert printed(complete, f"print(all(len(f.__doc__) > 200 for f in ({documented})))") == "True"
    assert printed(complete, "import importlib.metadata as m; print(m.version('numpy'))") == versions.NUMPY


def test_a_books_code_keeps_its_docstrings_assertions_and_source(complete):
    assert printed(complete, "import tools, inspect; print(tools.double.__doc__)") == "Twice."
    assert printed(complete, "tools.double(0)") == "AssertionError"
    assert printed(complete, "print(inspect.getsource(tools.double))").startswith("def double(x):")
    located = "try:\n  import broken\nexcept SyntaxError as e:\n  print(e.filename, e.lineno)"
    assert printed(complete, located) == "/book/py/broken.py 2"


@pytest.mark.skipif(sys.platform == "win32", reason="the oracle's legacy generator is 32-bit on Windows")
@pytest.mark.parametrize("case", INTEGER_CASES)
def test_integers_are_the_desktops(complete, case):
    assert printed(complete, f"import numpy as np; print(repr(({case})))") == repr(eval(case))


def test_the_same_sources_give_the_same_bytes(tmp_path):
    files = interpreter.stdlib()
    paths = [path for path in files if "/json/" in path or path.endswith("/keyword.py")]
    runs = []
    for name in "ab":
        (tmp_path / name).mkdir()
        code = bytecode.compiled(files, paths, docstrings=False)
        write_parts(tmp_path / name, {"part": b"".join(code.values())})
        runs.append({path.name: path.read_bytes() for path in (tmp_path / name).iterdir()})
    assert runs[0] == runs[1]
    assert all(path.endswith(".pyc") for path in code)


def test_changed_code_or_data_gets_new_addresses(pack, tmp_path):
    changes = {"py/tools.py": BOOK["py/tools.py"].replace("2 *", "3 *"), "content/small.csv": "1,3\n"}
    old, new = (
        pack.pages["page"]["parts"],
        packed(write_files(tmp_path, BOOK | changes)).pages["page"]["parts"],
    )
    assert {part for part in old if old[part] != new[part]} == {"book", "sources", "data"}


def test_too_much_data_is_refused_before_it_is_read(tmp_path):
    (tmp_path / "content").mkdir()
    with (tmp_path / "content" / "huge.csv").open("wb") as file:
        file.truncate(own.MAX_DATA_BYTES + 1)
    with pytest.raises(TizaError, match=r"over the limit of 200 MB; the largest is huge\.csv"):
        packed(tmp_path)


def test_notices_hold_each_licence(pack):
    texts = {notice.name: f"{notice.url} {notice.text}" for notice in pack.notices}
    assert f"pyodide/tree/{versions.PYODIDE}" in texts["Pyodide"]
    assert "Mozilla Public License" in texts["Pyodide"]
    assert "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2" in texts["CPython"]
    assert "NumPy Developers" in texts["NumPy"]
    assert "pocketfft/LICENSE.md" in texts["NumPy"]
