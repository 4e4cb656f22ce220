"""Lessons 6 and 7: what their pages, figures and drills say, computed again with statsmodels and SciPy."""

import importlib
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats
from statsmodels.formula.api import ols

from regression import cooks_distances, critical_t, p_value
from tests.book.support import answers_of, draw, hints_for, listing_output, prose, readout
from tests.support import ROOT
from widgets import group_lines, slope_interval

DIABETES = pd.read_csv(ROOT / "content/data/diabetes.csv", comment="#")
PENGUINS = pd.read_csv(ROOT / "content/data/penguins.csv").dropna(subset="body_mass")


@pytest.fixture(autouse=True)
def in_the_content_folder(monkeypatch):
    monkeypatch.chdir(ROOT / "content")


def readouts(name, state, *names):
    reply = draw(name, state)
    return [float(readout(reply, wanted)) for wanted in names]


def line_of(x, y):
    return sm.OLS(y, sm.add_constant(x)).fit()


@pytest.mark.parametrize("dof", [1, 2, 3, 4, 9, 30, 321, 5000])
def test_student_s_t(dof):
    for t in (0, -0.3, 2, 7, 1e9):
        assert p_value(t, dof) == pytest.approx(2 * stats.t.sf(abs(t), dof), abs=1e-12)
    for level in (0.5, 0.95, 0.999):
        assert critical_t(dof, level) == pytest.approx(stats.t.ppf((1 + level) / 2, dof), rel=1e-9)


def test_cook_s_distances():
    X, y = DIABETES[["bmi", "bp"]], DIABETES.progression
    assert cooks_distances(X, y) == pytest.approx(line_of(X, y).get_influence().cooks_distance[0])
    assert cooks_distances([1, 1, 1, 5], [1, 2, 4, 9])[-1] == np.inf


@pytest.mark.parametrize("name", ["incertidumbre.html", "en/uncertainty.html"])
def test_lesson_6_quotes_what_statsmodels_finds(book_site, name, capsys):
    X = DIABETES.iloc[:, :10]
    X, train = (X - X.mean()) / X.std(ddof=0) / 442**0.5, DIABETES.test == 0
    full = line_of(X[train], DIABETES.progression[train])
    freed = line_of(X[train].drop(columns=["s2", "s3", "s4"]), DIABETES.progression[train])
    alone, hand = ols("progression ~ bmi", DIABETES).fit(), line_of([0, 1, 2], [1, 2, 2])
    at_30 = alone.get_prediction({"bmi": 30}).summary_frame().iloc[0]
    printed = listing_output("uncertainty.py", capsys)
    expected = [
        *(
            f"{key}{full.params[key]:.0f}{full.bse[key]:.0f}{full.conf_int()[0][key]:.0f}"
            for key in ("bmi", "s1")
        ),
        *(f"{full.conf_int()[1][key]:.0f}" for key in ("bmi", "s1")),
        f"{full.tvalues.bmi:.1f}",
        f"p={full.pvalues.s1:.2f}",
        f"{freed.bse.s1:.0f},",
        "".join(f"{stats.t.ppf(0.975, dof):.2f}" for dof in (2, 5, 10, 30, 300)),
        *(
            rf"{at_30['mean']:.0f}\pm{end - at_30['mean']:.0f}"
            for end in at_30[["mean_ci_upper", "obs_ci_upper"]]
        ),
        f"w{alone.params.bmi:.1f}",
        f"{alone.rsquared**0.5:.2f};{alone.rsquared:.2f}",
        f"t{alone.tvalues.bmi:.1f}",
        *(f"{value:.2f}" for value in (*hand.conf_int()[1], hand.pvalues[1])),
        f"{hand.bse[1]:.4f}",
        f"{ols('progression ~ bmi', DIABETES[:30]).fit().bse.bmi:.2f}",
        *(f"{float(value):.1f}" for value in (printed["w"], printed["SE"], *printed["95%"].split())),
        f"p={float(printed['p']):.3f}",
    ]
    text = prose(book_site, name)
    assert [value for value in expected if value not in text] == []
    assert full.conf_int()[0].s1 < -1000 < -full.params.abs().max()


@pytest.mark.parametrize("name", ["diagnostico.html", "en/diagnostics.html"])
def test_lesson_7_quotes_what_statsmodels_finds(book_site, name, capsys):
    single, means, parallel, free = (
        ols(f"body_mass ~ {terms}", PENGUINS).fit()
        for terms in ("flipper_length", "species", "flipper_length + species", "flipper_length * species")
    )
    data = PENGUINS.assign(z=(PENGUINS.species == "Gentoo") * 1)
    pooled, within, two = (
        ols(f"bill_depth ~ bill_length{more}", data).fit() for more in ("", "+ species", "+ z")
    )
    products = [f"flipper_length:species[T.{species}]" for species in ("Gentoo", "Chinstrap")]
    expected = [
        f"{single.nobs:.0f}",
        f"{single.params.flipper_length:.1f}g",
        *(f"{np.sqrt(model.ssr / model.nobs):.0f}" for model in (single, parallel, free)),
        f"{-single.resid[PENGUINS.species == 'Chinstrap'].mean():.0f}g",
        f"{means.params.Intercept:.0f}g",
        *(f"{model.params['species[T.Gentoo]']:.0f}g" for model in (means, parallel)),
        *(f"{value:.1f}" for value in (*free.params[products], *free.bse[products])),
        f"{pooled.params.bill_length:.3f}",
        f"{pooled.bse.bill_length:.3f}",
        f"{within.params.bill_length:+.3f}",
        rf"w\approx{two.params.bill_length:.4f}",
        rf"c\approx{two.params.z:.3f}",
        rf"\delta\approx{ols('z ~ bill_length', data).fit().params.bill_length:.5f}",
        "b=5,\\quadw=1,\\quadc=-8",
        "=1-8/5=-3/5",
        *listing_output("diagnostics.py", capsys)["w"].split(),
    ]
    text = prose(book_site, name)
    assert [value for value in expected if value not in text] == []
    page = (book_site / name).read_text(encoding="utf-8")
    assert f"{parallel.get_influence().cooks_distance[0].max():.3f}" in page


def test_the_project_s_checks_and_its_moral():
    source, complete = (ROOT / "content/diagnostico.md").read_text(encoding="utf-8"), PENGUINS.dropna()
    errors = {}
    for year in (2007, 2008, 2009):
        train, test = complete[complete.year != year], complete[complete.year == year]
        models = (
            ols(f"body_mass ~ {terms}", train).fit() for terms in ("1", "flipper_length + species + sex")
        )
        errors[year] = [np.sqrt(np.mean((test.body_mass - model.predict(test)) ** 2)) for model in models]
        assert errors[year][1] < errors[year][0] / 2
    assert all(f"{error:.4f}" in source for year in (2007, 2009) for error in errors[year])
    assert 20 < np.ptp([model for _, model in errors.values()]) < 100


def test_the_figures_of_lesson_6():
    samples = importlib.import_module("studies.samples")
    x = np.linspace(1, 9, 10)
    noise = samples.noise(range(100), 10)
    fits = [line_of(x, 0.5 * x + 3 + 2 * row) for row in noise]
    slopes = np.array([fit.params[1] for fit in fits])
    assert readouts("sampling", {"samples": 100}, "mean", "deviation", "error") == pytest.approx(
        [slopes.mean(), slopes.std(ddof=1), 2 * fits[0].normalized_cov_params[1, 1] ** 0.5]
    )
    for level in (50, 80, 95, 99):
        low, high = np.array([fit.conf_int(1 - level / 100)[1] for fit in fits]).T
        assert readouts("coverage", {"level": str(level)}, "covered", "width") == pytest.approx(
            [((low < 0.5) & (high > 0.5)).sum(), (high - low).mean()]
        )
        [factor] = readouts("coverage", {"level": str(level), "normal": True}, "factor")
        assert factor == pytest.approx(stats.norm.ppf(0.5 + level / 200), abs=1e-4)
    assert readouts("coverage", {"n": 4, "normal": True}, "covered") < [88]
    at = fits[0].get_prediction([1, 11]).summary_frame().iloc[0]
    assert readouts("bands", {"sigma": 2, "at": 11}, "mean-margin", "case-margin") == pytest.approx(
        [at.mean_ci_upper - at["mean"], at.obs_ci_upper - at["mean"]]
    )
    rows = importlib.import_module("widgets.bootstrap").resamples()[:60]
    slopes = [np.polyfit(DIABETES.bmi[drawn], DIABETES.progression[drawn], 1)[0] for drawn in rows]
    assert readouts("bootstrap", {"count": 60}, "deviation", "low") == pytest.approx(
        [np.std(slopes, ddof=1), np.percentile(slopes, 2.5)]
    )


def test_the_figures_of_lesson_7():
    for table in ("I", "II", "III", "IV"):
        assert np.round(readouts("anscombe", {"table": table}, "w", "b", "error", "r2"), 2).tolist() == [
            0.5,
            3,
            0.12,
            0.67,
        ]
    healthy, curve, funnel, memory = (
        readouts("assumptions", {"fault": fault}, "error", "deviation", "coverage")
        for fault in ("none", "curve", "funnel", "memory")
    )
    assert healthy == pytest.approx([healthy[1], healthy[0], 95], rel=0.05)
    assert curve[2] < memory[2] < funnel[2] < 85
    assert memory[1] / memory[0] > funnel[1] / funnel[0] > 1.2
    x, y = np.vstack([importlib.import_module("widgets.influence").GROUP, (17, 4)]).T
    influence = line_of(x, y).get_influence()
    assert readouts("influence", {"point": [[17, 4]]}, "residual", "leverage", "cook") == pytest.approx(
        [influence.resid[-1], influence.hat_matrix_diag[-1], influence.cooks_distance[0][-1]]
    )
    for form, terms in (
        ("means", "species"),
        ("parallel", "bill_length + species"),
        ("free", "bill_length * species"),
    ):
        assert readouts(
            "penguins", {"pair": "bill", "form": form, "reference": "Gentoo"}, "r2"
        ) == pytest.approx([ols(f"bill_depth ~ {terms}", PENGUINS).fit().rsquared])
    adelie = PENGUINS[PENGUINS.species == "Adelie"]
    shown = draw("correlations", {"group": "Adelie"})["html"]
    assert f"bill length – bill depth: {adelie.bill_length.corr(adelie.bill_depth):.2f}" in shown


def test_slope_interval():
    for seed in range(200):
        problem = slope_interval.draw(seed)
        n, w, sse, sxx, factor = map(float, re.findall(r"= ([\d.]+)\$", str(problem.statement)))
        sigma = (sse / (n - 2)) ** 0.5
        error = sigma / sxx**0.5
        assert factor == round(stats.t.ppf(0.975, n - 2), 2)
        assert answers_of(problem) == pytest.approx(
            {"sigma": sigma, "error": error, "t": w / error, "low": w - factor * error}
        )
        assert "not by $n$" in hints_for(problem, "sigma", (sse / n) ** 0.5)


def test_group_lines():
    for seed in range(200):
        problem = group_lines.draw(seed)
        b, w, c, v = map(int, re.findall(r"-?\d+", str(problem.statement))[:4])
        x = int(re.search(r"x = (\d+)", str(problem.answers[-1].label))[1])
        in_a, in_b = (b + w * x + c * z + v * x * z for z in (0, 1))
        assert answers_of(problem) == {"slope": w + v, "prediction": in_b, "gap": in_b - in_a}
        assert "not parallel" in hints_for(problem, "gap", c)
