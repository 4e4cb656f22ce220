"""The scientific stack, as the Pyodide project builds it, beside Tiza's NumPy.

`TIZA_TEST_DISTRIBUTION` is `official`, or the address of a mirror. A package that a mirror lacks is skipped.
"""

import os

import pytest

from tests.pyodide.support import packed, printed
from tiza.pyodide import supply
from tiza.pyodide.replay import replaying

SOURCE = os.environ.get("TIZA_TEST_DISTRIBUTION")
pytestmark = pytest.mark.skipif(not SOURCE, reason="TIZA_TEST_DISTRIBUTION names no distribution of Pyodide")

CASES = {
    "scipy": {
        "from scipy import integrate; print(round(integrate.quad(np.sin, 0, np.pi)[0], 9))": "2.0",
        "from scipy import linalg; print(linalg.solve([[2, 0], [0, 4]], np.arange(2, 6, 2)))": "[1. 1.]",
        "from scipy import optimize; print(round(optimize.brentq(lambda x: x * x - 4, 0, 3), 9))": "2.0",
        "from scipy import stats; print(stats.binom.pmf(np.arange(3), 2, 0.5).round(9))": "[0.25 0.5  0.25]",
        "print(stats.rankdata([30, 10, 20]))": "[3. 1. 2.]",
        "from scipy import sparse; print(sparse.csr_array(np.eye(2, dtype=int)) @ np.arange(2))": "[0 1]",
        "from scipy import spatial; print(spatial.KDTree([[0, 0], [5, 5]]).query([4, 4])[1])": "1",
    },
    "sklearn": {
        "from sklearn import tree; X = np.arange(4)[:, None]": "",
        "print(tree.DecisionTreeClassifier().fit(X, [0, 0, 1, 1]).predict([[0], [3]]))": "[0 1]",
    },
    "pandas": {
        "import pandas as pd; t = pd.DataFrame({'k': list('bab'), 'n': np.array([3, 1, 2]) * 10**9})": "",
        "print(t.groupby('k').n.sum().tolist())": "[1000000000, 5000000000]",
        "print(t.iloc[np.argsort(t.n.values)].index.tolist(), t.sort_values('n').k.sum())": "[1, 2, 0] abb",
        "print(len(t.merge(t, on='k')), t.k.value_counts().tolist())": "5 [2, 1]",
        "t['m'] = 1; t.insert(0, 'z', 2); del t['k']; print(t.shift(1, axis=1).m.max())": "3000000000",
        "print(pd.Timestamp('2024-07-01', tz='Europe/Madrid').utcoffset())": "2:00:00",
    },
    "matplotlib": {
        "import io, matplotlib.pyplot as plt; image = io.BytesIO()": "",
        "plt.hist(np.arange(9)); plt.title('$x^2$'); plt.savefig(image); print(image.tell() > 999)": "True",
    },
}


@pytest.mark.parametrize("module", CASES)
def test_a_package_runs_and_integers_stay_wide(tmp_path, module):
    url = None if SOURCE == "official" else SOURCE
    if reason := supply([module], (), tmp_path, url).missing.get(module):
        if SOURCE == "official":
            pytest.fail(reason)
        pytest.skip(reason)
    pack = packed(tmp_path, pyodide_url=url, imports={"page": {module}})
    with replaying(pack, "page", complete=True) as replay:
        printed(replay, "import numpy as np")
        assert {code: printed(replay, code) for code in CASES[module]} == CASES[module]
        assert printed(replay, "print((np.arange(2000, 2600)**2).sum())") == "3190620100"
