"""The schemes, measured in CIELAB and through a model of colour blindness; and the plot's colour scale."""

import itertools

import numpy as np
import pytest
from bs4 import BeautifulSoup

from tiza.kit import Bars, ColorScale, Contours, Dots, Heatmap, Plot, Plot3D, Surface
from tiza.kit.layout import output_html
from tiza.kit.palette import CATEGORIES, NAMED, RAMPS, ramp

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "usual": np.eye(3),
    "protan": [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    "deutan": [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.01182, 0.04294, 0.968881],
    ],
    "tritan": [
        [1.255528, -0.076749, -0.178779],
        [-0.078411, 0.930809, 0.147602],
        [0.004733, 0.691367, 0.3039],
    ],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
GROUNDS = "#ffffff", "#242b30"


def lab(colors, vision="usual"):
    encoded = np.array([list(bytes.fromhex(color[1:])) for color in colors]) / 255
    linear = np.where(encoded > 0.04045, ((encoded + 0.055) / 1.055) ** 2.4, encoded / 12.92)
    xyz = (linear @ np.transpose(VISIONS[vision])).clip(0, 1) @ TO_XYZ.T / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116).T
    return np.column_stack([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize(("page", "vision"), list(itertools.product((0, 1), VISIONS)))
def test_ramps_keep_their_order_and_categories_stay_apart(page, vision):
    for scheme in RAMPS:
        steps = np.diff(lab([color[page] for color in ramp(scheme)[::9]], vision)[:, 0])
        for arm in (steps[:7], steps[7:]) if scheme == "diverging" else (steps,):
            assert (arm > 1).all() or (arm < -1).all(), scheme
            if vision == "usual" and scheme != "grey":
                assert np.abs(arm).max() / np.abs(arm).min() < 1.5, scheme
    seen = lab([*(color[page] for color in CATEGORIES), GROUNDS[page]], vision)
    assert min(np.linalg.norm(a - b) for a, b in itertools.combinations(seen, 2)) > 10


@pytest.mark.parametrize("page", [0, 1])
def test_the_highest_value_stands_out_from_the_page(page):
    for scheme in RAMPS.keys() - {"grey"}:
        top, ground = lab([ramp(scheme)[-1][page], GROUNDS[page]])
        assert np.linalg.norm(top - ground) > 50, scheme


def painted(plot):
    soup = BeautifulSoup(output_html(plot), "html.parser")
    return [each["color"] for each in soup.select(".plot-drawing [color]")], soup


def test_marks_share_one_scale_which_the_bar_shows():
    colors, soup = painted(Plot(Dots([0, 1], 0, color=[0, 5]), Bars([3], [1], color=[10]), color="heat"))
    assert colors == [ramp("heat")[level][0] for level in (0, 63, 126)]
    assert [tick.text for tick in soup.select(".plot-colorbar div span")] == ["0", "2", "4", "6", "8", "10"]


def test_a_diverging_scale_is_even_about_its_centre_and_a_log_one_in_ratios():
    diverging = ColorScale(scheme="diverging", center=10)
    assert painted(Plot(Dots([0, 1, 2], 0, color=[1, 10, 13]), color=diverging))[0] == [
        ramp("diverging")[level][0] for level in (0, 63, 84)
    ]
    colors, _ = painted(Plot(Dots([0, 1, 2], 0, color=[1, 10, 100]), color=ColorScale(log=True)))
    assert colors == [ramp("ocean")[level][0] for level in (0, 63, 126)]


def test_categories_get_a_legend_and_names_of_colours_stand_for_themselves():
    scale = ColorScale(categories={2: "<two>", 0: "zero"})
    colors, soup = painted(Plot(Dots([0, 1], 0, color=[0, 2]), color=scale))
    assert [entry.text for entry in soup.select(".plot-legend li")] == ["<two>", "zero"]
    assert colors == [CATEGORIES[0][0], CATEGORIES[1][0]]
    colors, soup = painted(Plot(Dots([0, 1], 0, color=["teal", "gold"])))
    assert (set(colors), soup.select(".plot-legend")) == ({NAMED["teal"][0], NAMED["gold"][0]}, [])


def test_filled_contours_and_surfaces_run_through_the_scheme():
    levels = [light for light, _ in ramp("ocean")]
    for plot in (
        Plot(Contours(np.add, fill=True), x=(0, 1), y=(0, 1)),
        Plot3D(Surface(np.add), x=(0, 1), y=(0, 1)),
    ):
        used = [levels.index(color) for color in painted(plot)[0]]
        assert min(used) < 10 and max(used) > 116


def test_a_standalone_figure_has_the_same_colours_and_its_bar():
    svg = Plot(Heatmap([[0, 1]]), Dots(0, 0, color="teal"), color="blues").svg()
    assert f".color-teal{{color:{NAMED['teal'][0]}}}" in svg
    assert all(f'fill="{ramp("blues")[end][0]}"' in svg for end in (0, -1))
