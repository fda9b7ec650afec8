import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure

from linreg_helpers import datasets, figure, least_squares, plots
from linreg_helpers.drawing import figures
from linreg_helpers.drawing.marks import MOST_DOTS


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


@pytest.fixture
def ax():
    return Figure().add_subplot(xlim=(0, 4), ylim=(0, 8))


def last_line(ax):
    return ax.lines[-1].get_xydata().tolist()


def test_a_line_has_its_slope_and_intercept(ax):
    plots.line(ax, 1.5, -1)
    assert last_line(ax) == [[0, -1], [4, 5]]


def test_a_fitted_line_is_the_least_squares_line_as_far_as_the_data_reach(ax):
    plots.fitted(ax, [1, 2, 3], [2, 4, 5])
    assert np.allclose(last_line(ax), [[1, 13 / 6], [3, 31 / 6]])


def test_points_marks_paths_and_curves_are_where_they_were_put(ax):
    plots.points(ax, [1, 2], [3, 5])
    assert ax.collections[-1].get_offsets().tolist() == [[1, 3], [2, 5]]
    plots.mark(ax, 1, 2, "here")
    assert last_line(ax) == [[1, 2]] and ax.texts[-1].xy == (1, 2)
    plots.path(ax, [0, 1], [2, 3])
    assert last_line(ax) == [[0, 2], [1, 3]]
    plots.curve(ax, lambda u: u**2, -1, 3)
    assert last_line(ax)[::200] == [[-1, 1], [1, 1], [3, 9]]


def test_residuals_run_from_the_prediction_to_the_point(ax):
    plots.residuals(ax, [1, 2], [3, 5], [4, 4])
    sticks = [stick.tolist() for stick in ax.collections[-1].get_segments()]
    assert sticks == [[[1, 4], [1, 3]], [[2, 4], [2, 5]]]


def test_a_residual_plot_has_predictions_across_and_residuals_up(ax):
    plots.residual_plot(ax, [1, 2, 3], [2, 4, 5])
    assert np.allclose(6 * ax.collections[-1].get_offsets(), [[13, -1], [22, 2], [31, -1]])


def test_a_band_lies_between_its_curves(ax):
    plots.band(ax, [0, 1], [2, 3], [5, 7])
    corners = set(map(tuple, ax.collections[-1].get_paths()[0].vertices))
    assert corners == {(0, 2), (1, 3), (0, 5), (1, 7)}


def test_each_ring_of_a_bowl_has_one_loss(ax):
    x, y = datasets.synthetic_line()
    plots.bowl(ax, x, y, w=(0, 9), b=(-1, 12))
    w, b = ax.lines[-1].get_xydata().T
    losses = np.mean((y - np.outer(w, x) - b[:, None]) ** 2, axis=1).reshape(10, -1)[:, :-1]
    assert np.allclose(losses, losses[:, :1]) and (np.diff(losses[:, 0]) > 0).all()
    assert (ax.get_xlim(), ax.get_ylim()) == ((0, 9), (-1, 12))
