import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure

from linreg_helpers import datasets, figure, least_squares, plots
from linreg_helpers.drawing import figures
from linreg_helpers.drawing.plots import MOST_DOTS


def test_a_figure_is_described_and_leaves_the_learners_settings_alone(monkeypatch):
    sent, before = [], matplotlib.rcParams["font.size"]
    monkeypatch.setattr(figures, "display", lambda bundle, **options: sent.append(bundle))
    with figure("Birds", "x", r"cost $\nonsense$", "The points rise.") as ax:
        plots.points(ax, [1, 2, 3], [2, 4, 5])
    picture, caption = sent
    assert picture["image/png"].startswith(b"\x89PNG")
    assert caption["text/plain"] == "The points rise."
    assert matplotlib.rcParams["font.size"] == before


def test_a_huge_cloud_is_thinned_but_keeps_its_outlier():
    x = np.arange(200_000.0)
    y = np.where(x == 77_777, 1e9, x)
    ax = Figure().subplots()
    plots.points(ax, x, y)
    drawn = ax.collections[0].get_offsets()
    assert len(drawn) <= MOST_DOTS + 4 and drawn[:, 1].max() == 1e9


def test_the_penguins_give_the_published_line():
    birds = datasets.penguins()
    fit = least_squares(birds["flipper_length_mm"], birds["body_mass_g"])
    assert (len(birds), *fit.coefficients) == pytest.approx((342, -5780.8, 49.69), rel=1e-4)
