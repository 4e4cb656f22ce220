"""From Run to the first figure and the first table, beside stock Pyodide with the same wheels."""

import statistics
from pathlib import Path

from benchmarks import peers, visits
from benchmarks.bench import TIZA, Bench, fresh_page, show, target, timed
from benchmarks.server import hosting
from tiza.pyodide import supply

_CELLS = {
    "matplotlib": "import matplotlib.pyplot as plt\nplt.plot([0, 1, 2], [0, 1, 4])\nplt.title('Squares');",
    "pandas": "import pandas as pd\ntable = pd.DataFrame({'a': [1, 2], 'b': [0.5, 1.5]})\ntable",
}
_SHOWN_IN_STOCK = {
    "matplotlib": "import matplotlib; matplotlib.use('agg')\n{}\nplt.savefig('/tmp/figure.png', dpi=200)",
    "pandas": "{}._repr_html_()",
}


def _run_in_tiza(site: Path, name: str) -> visits.Cost:
    with hosting(site) as host, fresh_page() as page:
        page.goto(f"{host.address}{name}.html")
        page.wait_for_timeout(1000)
        return visits.Cost(visits.run_first_cell(page), host.megabytes())


def run(bench: Bench) -> None:
    book = bench.folder / "with-packages"
    (book / "content").mkdir(parents=True)
    mirror = f'pyodide_url = "{bench.pyodide_url}"' if bench.pyodide_url else ""
    (book / "content/book.toml").write_text(f'title = "Packages"\nlanguage = "en"\n{mirror}\n')
    supplies = {name: supply([name], (), book, bench.pyodide_url) for name in _CELLS}
    if reasons := [reason for found in supplies.values() for reason in found.missing.values()]:
        show("Not measured", reasons[0])
        return
    for name, code in _CELLS.items():
        (book / f"content/{name}.md").write_text(f"# {name}\n\n```{{code-cell}} python\n{code}\n```\n")
    timed(*TIZA, "build", book, "-o", book / "site")
    for name, code in _CELLS.items():
        wheels = [wheel.path for wheel in supplies[name].choice.wheels.values()]
        stock = peers.stock_page(bench.folder / f"stock-{name}", _SHOWN_IN_STOCK[name].format(code), wheels)
        pairs = [
            (_run_in_tiza(book / "site", name), visits.first(stock, "index.html")) for _ in range(bench.runs)
        ]
        for unit, limit in (("seconds", 1 / 3), ("megabytes", 2 / 3)):
            own, theirs = (statistics.median(getattr(pair[side], unit) for pair in pairs) for side in (0, 1))
            target(f"{name}: {own:.3g} {unit}, as a share of stock's {theirs:.3g}", own / theirs, limit)
