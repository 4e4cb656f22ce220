"""SciPy, matplotlib and pandas as Pyodide distributes them. Skipped where that is out of reach."""

import pytest

from tests.browser.practice.steps import run
from tests.cells.support import lesson, shown
from tiza.pyodide import supply

CELLS = [
    "import numpy as np\nfrom scipy import integrate, linalg, optimize, sparse, stats",
    "print(round(integrate.quad(np.sin, 0, np.pi)[0], 9), round(stats.norm.cdf(1.96), 3))",
    "print(round(optimize.brentq(lambda x: x * x - 2, 0, 2), 6), linalg.solve([[2, 0], [0, 4]], [2, 2]))",
    "print(sparse.csr_array(np.eye(3, dtype=int)).sum(), (np.arange(2000, 2600) ** 2).sum())",
    "import pandas as pd\npd.Series(stats.binom.pmf(range(5), 4, 0.5)).plot.bar();",
]


def test_scipy_runs_in_the_browser(make_site, page, tmp_path):
    if missing := supply({"scipy", "pandas", "matplotlib"}, [], tmp_path, None).missing:
        pytest.skip(f"Pyodide's distribution is out of reach: {missing}")
    site = make_site({"a.md": lesson(*CELLS), "book.toml": "time_limit = 120"}, "--strict")
    expected = ["", "2.0 0.975", "1.414214 [1.  0.5]", "3 3190620100", ""]
    assert shown(site / "a.html") == [(True, text) for text in expected]
    page.goto((site / "a.html").as_uri())
    run(page.locator("[data-cell]").last)
    assert [text.strip() for text in page.locator("[data-output]").all_text_contents()] == expected
    assert page.locator("[data-output] img").get_attribute("src").startswith("data:image/png")
