"""Each lab's marks and numbers, against calculations that share no code with it."""

import re

import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge

from linreg_helpers import datasets
from linreg_helpers.drawing.colours import EXTRA, FIT, INK, RESIDUAL
from linreg_helpers.drawing.running import Running
from linreg_helpers.lessons import every_lab

X3, Y3 = np.array([1, 2, 3]), np.array([2, 4, 5])
X, Y = datasets.synthetic_line()
BIRDS = datasets.penguins()


class Shown:
    """A lab, with the means to read it and to drag it in the units of its axes."""

    def __init__(self, name, *data, **values):
        self.running = Running(every_lab()[name](*data))
        for key, value in values.items():
            self.running.respond("choose", key, value)

    sentence = property(lambda self: self.running.view.sentence)
    values = property(lambda self: self.running.values)

    def numbers(self):
        found = re.findall(r"−?\d[\d,]*\.?\d*(?:e-\d+)?", self.sentence)
        return [float(number.replace("−", "-").replace(",", "")) for number in found]

    def marks(self, panel, **like):
        every = [*self.running.lab.panels[panel].fixed, *self.running.view.marks[panel]]
        return [m for m in every if all(getattr(m, key) == value for key, value in like.items())]

    def points(self, panel, **like):
        mark = self.marks(panel, **like)[-1]
        return np.c_[mark.x, mark.y][~np.isnan(mark.x)]

    def line(self, panel, **like):
        return tuple(np.polyfit(*self.points(panel, **like).T, 1))

    def drag(self, panel, *spots):
        axes = self.running.lab.panels[panel]
        for number, spot in enumerate(spots):
            fractions = np.divide(axes.pixels(*spot), axes.box[2:]).tolist()
            self.running.respond("drag" if number else "grab", panel, fractions)
        return self


def textbook(x, y, rate, steps, w=0.0, b=0.0, momentum=0):
    path, speed = [np.array([w, b])], 0
    for _step in range(steps):
        r = y - path[-1][0] * x - path[-1][1]
        speed = momentum * speed - 2 * np.array([np.mean(x * r), np.mean(r)])
        path.append(path[-1] - rate * speed)
    return np.array(path)


def test_tangent():
    lab = Shown("tangent", u=-2, h=0.5)
    assert lab.line(0, label="tangent at u") == pytest.approx((-4, -4))
    assert lab.line(0, label="through u and u + h") == pytest.approx((-3.5, -3))
    assert lab.points(1, kind="dots").tolist() == [[0.5, -3.5]]
    assert lab.numbers() == [-1.75, 0.5, -3.5, -4]
    assert lab.drag(0, (-2, 4), (1, 20)).values == {"u": 1, "h": 0.5}
    assert lab.drag(0, (1.5, 2.25), (2.2, 0)).values == {"u": 1, "h": 1.2}


def test_squares_are_square_on_the_page_and_stack_up_to_e():
    lab = Shown("squares", w=0.5, b=2)
    plane = lab.running.lab.panels[0]
    for square, x, y, r in zip(lab.marks(0, kind="area"), X3, Y3, [-0.5, 1, 1.5], strict=True):
        assert (square.x[0], square.y[0], np.ptp(square.y[:4])) == (x, y, abs(r))
        across, down = plane.pixels(square.x[:4], square.y[:4])
        assert np.ptp(across) == pytest.approx(np.ptp(down))
    assert [bar.y[2] for bar in lab.marks(1, kind="area")] == [0.25, 1.25, 3.5]
    assert lab.line(0, label="your line") == pytest.approx((0.5, 2))
    assert lab.numbers() == [0.25, 1, 2.25, 3.5, 0.1667]


@pytest.mark.parametrize(("name", "panel"), [("squares", 0), ("map_of_lines", 1)])
def test_the_line_turns_by_its_ends_and_slides_by_its_middle(name, panel):
    assert Shown(name).drag(panel, (3.5, 3.5), (3, 1.75)).values == {"w": 0.5, "b": 0}
    assert Shown(name).drag(panel, (0, 0), (0, 2.1)).values == {"w": 0.4, "b": 2.1}
    assert Shown(name).drag(panel, (2, 2), (1.5, 2.5)).values == {"w": 1, "b": 1}


def test_a_spot_on_the_map_is_a_line():
    lab = Shown("map_of_lines").drag(0, (0, 0), (2, -1))
    assert lab.line(1, label="your line") == pytest.approx((2, -1))
    assert lab.points(0, colour=FIT).tolist() == [[2, -1]] and lab.numbers() == [2, -1, 2]
    assert lab.points(0, shape="*")[0] == pytest.approx(np.polyfit(X3, Y3, 1))


@pytest.mark.parametrize("sigma", [0.4, 1])
def test_bells(sigma):
    lab, noise = Shown("bells", sigma=sigma), Y - 5 * X - 9
    outside = abs(noise) > 2 * sigma
    count, _all, peak = lab.numbers()
    assert (count, peak) == (100 - outside.sum(), round(stats.norm.pdf(0, 0, sigma), 2))
    assert np.array_equal(lab.points(0, label="outside the band"), np.c_[X, Y][outside])
    x, y = lab.points(0, label="±2σ band").T
    assert abs(y - 5 * x - 9) == pytest.approx(2 * sigma)
    x, y = lab.points(1, label="bell of spread σ").T
    assert y == pytest.approx(stats.norm.pdf(x, 0, sigma))
    assert lab.drag(0, (1, 17)).values["sigma"] == 1.5


def test_likelihood():
    lab, r = Shown("likelihood", w=1.2, sigma=0.7), Y3 - 1.2 * X3 - 2 / 3
    log = stats.norm.logpdf(r, 0, 0.7).sum()
    assert lab.numbers()[:3] == pytest.approx([np.exp(log), log, r @ r], rel=0.005)
    assert lab.points(2, kind="dots")[0] == pytest.approx([1.2, log])
    assert lab.points(3, kind="dots")[0] == pytest.approx([1.2, r @ r])
    for panel, sign in [(1, 1), (2, 1), (3, -1)]:
        w, height = lab.points(panel, kind="line", colour=INK).T
        assert w[np.argmax(sign * height)] == pytest.approx(1.5)


def test_slices():
    lab = Shown("slices", w=2, b=-0.4)
    assert lab.sentence == "∂E/∂w = 1.2. Downhill: lower w. ∂E/∂b = −0.4. Downhill: raise b."
    for panel, colour, here, slope in [(1, EXTRA, 2, 1.2), (2, RESIDUAL, -0.4, -0.4)]:
        parabola = np.poly1d(np.polyfit(*lab.points(panel, colour=colour).T, 2))
        assert (parabola(here), parabola.deriv()(here)) == pytest.approx((0.68, slope))
        assert lab.line(panel, dashed=True) == pytest.approx((slope, 0.68 - slope * here))
    assert "this is the bottom" in lab.drag(0, (1.51, 0.65)).sentence
    assert "Level along b" in Shown("slices").drag(2, (1.66, 0)).sentence


def test_the_bowl_turns_and_its_dot_stands_at_the_height_of_e():
    def dot(**values):
        return Shown("bowl", turn=0, **values).points(0, colour=FIT)[0]

    floor, low, high = (dot(tilt=0, w=1.5, b=b)[1] for b in (2 / 3, 1, 2))
    assert (high - floor) / (low - floor) == pytest.approx(16)  # E rises by 3 × (gap in b)²
    right, up = dot(tilt=90, w=1.7, b=1) - dot(tilt=90, w=1.5, b=2 / 3)
    assert right > 0 and up > 0  # from above, it is the map
    lab = Shown("bowl").drag(0, (0, 0), (0.5, -0.25))
    assert (lab.values["turn"], lab.values["tilt"]) == (55, 40)


def test_a_drag_onto_the_star_lands_on_it():
    assert "this is the bottom" in Shown("slices").drag(0, (0, 0), (1.57, 0.8)).sentence
    assert "Downhill" in Shown("slices").drag(0, (0, 0), (1.8, 0.8)).sentence


def test_points_are_dragged_added_and_removed_and_the_line_answers():
    lab = Shown("move_a_point")

    def data():
        points = np.vstack([lab.points(0, kind="dots", size=11), lab.points(0, colour=EXTRA)])
        best = np.polyfit(*points.T, 1)
        assert lab.line(0, label="best line") == pytest.approx(best)
        assert lab.numbers() == pytest.approx([*best, *np.polyfit(*points[:-1].T, 1)], abs=0.005)
        assert lab.points(0, label="point of means")[0] == pytest.approx(points.mean(axis=0))
        return points.round(6).tolist()

    lab.drag(0, (1, 2.5), (14, 1))
    assert len(data()) == 9 and [14, 1] in data() and [1, 2.5] not in data()
    lab.drag(0, (12, 15))
    assert len(data()) == 10 and [12, 15] in data()
    lab.drag(0, (14, 1), (14, -3))
    assert len(data()) == 9 and [14, 1] not in data()
    for _press in range(12):
        lab.running.respond("press", "remove")
    assert "no slope" in lab.sentence and not lab.marks(0, label="best line")
    lab.running.respond("press", "again")
    assert len(data()) == 9


@pytest.mark.parametrize(
    ("rate", "path", "words"),
    [(0.1, [0, 2.4, 2.88], "80%"), (0.125, [0, 3, 3], "One step"), (0.2, [0, 4.8, 1.92], "by less"),
     (0.25, [0, 6, 0], "for ever"), (0.3, [0, 7.2, -2.88], "by more")],
)  # fmt: skip
def test_one_slope(rate, path, words):
    lab = Shown("one_slope", rate=rate)
    w, loss = lab.points(0, label="steps").T
    assert w[:3] == pytest.approx(path) and loss == pytest.approx((6 - 2 * w) ** 2)
    assert words in lab.sentence


@pytest.mark.parametrize(("start", "trapped"), [(-1, True), (2, False), (7, True)])
def test_bumps_end_in_a_dip_of_the_curve_that_is_drawn(start, trapped):
    lab = Shown("bumps").drag(0, (start, 5))
    (w, height), end = lab.points(0, kind="line", colour=INK).T, lab.points(0, label="steps")[-1]
    assert end[1] == pytest.approx(height[abs(w - end[0]) < 0.5].min(), abs=0.02)
    assert ("trapped" in lab.sentence) == trapped == (end[1] > 1)


def test_the_learning_rate_lab_draws_the_textbook_walk_from_any_start():
    lab = Shown("learning_rate", rate=0.2, step=30).drag(1, (12, -1))
    path = textbook(X, Y, 0.2, 30, w=12, b=-1)
    assert lab.points(1, label="descent") == pytest.approx(path)
    assert lab.line(0, label="descent") == pytest.approx(path[-1])
    losses = [np.mean((Y - w * X - b) ** 2) for w, b in path]
    assert lab.points(2, kind="line", colour=FIT)[:, 1] == pytest.approx(losses)
    assert lab.numbers() == pytest.approx([30, *path[-1], losses[-1]], rel=0.001)


def test_at_every_rate_the_verdict_agrees_with_the_picture():
    lab, seen = Shown("learning_rate"), []
    above, best = lab.running.lab.panels[1], np.polyfit(X, Y, 1)
    edge = 1 / np.linalg.eigvalsh([[1, X.mean()], [X.mean(), np.mean(X**2)]]).max()
    for notch, rate in enumerate(lab.running.sliders["rate"].notches):
        lab.running.respond("slide", "rate", notch)
        verdict = re.match(r"[\w -]+?(?=:| in)", lab.sentence)[0]
        gap = np.hypot(*np.subtract(above.pixels(*lab.points(1, size=10)[0]), above.pixels(*best)))
        assert (verdict == "Diverged") == (rate > edge)
        assert (gap < 6) == bool(re.search("Nearly|Converged|arrives", lab.sentence)), rate
        seen += [verdict] * (verdict not in seen)
    assert seen == ["Too slow", "Nearly there", "Converged", "Zig-zagging", "Diverged"]
    assert lab.numbers()[-1] == round(edge, 4)


@pytest.mark.parametrize(
    ("x", "y"),
    [(BIRDS["flipper_length_mm"], BIRDS["body_mass_g"]), (X * 1e-4, -Y * 1e6), ([1, 2], [3, 5]),
     (X - X.mean(), Y * 0), (1.7e9 + X * 1e6, Y), ([-1, 0, 1], [1, -2, 1])],
)  # fmt: skip
def test_the_learning_rate_lab_suits_other_data(x, y):
    lab = Shown("learning_rate", x, y)
    plane, above, _losses = lab.running.lab.panels
    fit = stats.linregress(x, y)
    assert above.holds(0, 0) and above.holds(fit.slope, fit.intercept)
    assert all(map(plane.holds, x, y)) and "Diverged" not in lab.sentence
    lab.running.respond("slide", "w", 0)
    lab.running.respond("slide", "rate", -1)
    assert "Diverged" in lab.sentence


def test_the_learning_rate_lab_says_what_is_wrong_with_other_data():
    assert "standardise" in Shown("learning_rate", X + 200, Y).sentence
    for data, words in [
        ((X,), "both x and y"),
        ((np.c_[X, X**2], Y), "one column"),
        (([1, 1], [2, 3]), "never varies"),
        (([1, 2, np.nan], [1, 2, 3]), "missing"),
    ]:
        with pytest.raises(ValueError, match=words):
            Shown("learning_rate", *data)


def test_descent_in_3d_lies_on_the_bowl():
    lab = Shown("descent_in_3d", tilt=0, turn=0)
    path = textbook(X, Y, 0.22, 20, w=-14, b=35)
    assert lab.points(1, label="descent")[:21] == pytest.approx(path)
    across, up = lab.points(0, label="descent")[:21].T
    assert np.corrcoef(across, path[:, 0])[0, 1] == pytest.approx(1)
    losses = [np.mean((Y - w * X - b) ** 2) for w, b in path]
    assert np.corrcoef(up, losses)[0, 1] == pytest.approx(1)


def test_collinearity():
    lab = Shown("collinearity", correlation=0.9)
    assert np.corrcoef(lab.points(0).T)[0, 1] == pytest.approx(0.9)
    w1, w2 = lab.points(1, colour=FIT).T
    assert lab.numbers() == pytest.approx([w1.std(ddof=1), (w1 + w2).std(ddof=1)], abs=0.005)
    assert lab.numbers() == pytest.approx([(50 * 0.19) ** -0.5, (50 * 0.95) ** -0.5], rel=0.12)
    assert (w1.mean(), w2.mean()) == pytest.approx((2, 1), abs=0.06)


def test_faster_descent():
    lab = Shown("faster_descent", standardise=True, momentum=0.5)
    path = textbook(stats.zscore(X), Y, 0.1, 15, momentum=0.5)
    assert lab.points(0, label="descent")[:16] == pytest.approx(path)
    losses = [np.mean((Y - w * stats.zscore(X) - b) ** 2) for w, b in path]
    least = np.polyfit(X, Y, 1, full=True)[1][0] / len(Y)
    assert lab.points(1, size=1.6)[:16, 1] == pytest.approx(np.subtract(losses, least))
    across, down = lab.running.lab.panels[0].pixels(*lab.points(0, size=1.2).T)
    assert np.ptp(across) == pytest.approx(np.ptp(down), rel=0.01)  # round rings look round


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"standardise": True, "rate": 0.5}, "Converged in 1 step."),
        ({"standardise": True, "rate": 1}, "Zig-zagging: still bouncing"),
        ({"batch_size": 10}, "never settle"),
        ({"batch_size": 10, "rate": 0.001}, "Too slow"),
        ({"batch_size": 1, "rate": 0.17}, "Thrown about"),
        ({"batch_size": 10, "rate": 1}, "Diverged"),
    ],
)
def test_faster_descents_verdicts(values, words):
    assert words in Shown("faster_descent", **values).sentence


def test_resample():
    lab = Shown("resample", sample=40, m=10, sigma=3)
    x, y = lab.points(0, label="latest sample").T
    assert lab.line(0, label="its fit") == pytest.approx(np.polyfit(x, y, 1))
    slopes = [np.polyfit(*ends.T, 1)[0] for ends in lab.points(0, colour=EXTRA).reshape(40, 2, 2)]
    formula = 3 * np.sqrt(np.polyfit(x, y, 1, cov="unscaled")[1][0, 0])
    assert lab.numbers() == pytest.approx([40, np.std(slopes, ddof=1), formula], abs=0.0006)
    bars = lab.points(1, label="all fits").reshape(-1, 4, 2)
    counts = np.histogram(slopes, [*bars[:, 0, 0], bars[-1, 1, 0]])[0]
    assert bars[:, 2, 1] / bars[:, 2, 1].sum() == pytest.approx(counts / 40)


@pytest.mark.parametrize("ridge", [0, 0.03])
def test_overfitting(ridge):
    lab = Shown("overfitting", degree=6, ridge=ridge)
    (x, y), (new_x, new_y) = datasets.wave(), datasets.wave(200, seed=1)

    def predict(degree, at):
        model = Ridge(ridge, solver="svd").fit(np.vander(x, degree + 1)[:, :-1], y)
        return model.predict(np.vander(at, degree + 1)[:, :-1])

    held_out = [np.mean((new_y - predict(d, new_x)) ** 2) for d in range(1, 15)]
    training = np.mean((y - predict(6, x)) ** 2)
    assert lab.numbers() == pytest.approx(
        [training, held_out[5], np.argmin(held_out) + 1], abs=6e-4
    )
    assert lab.points(1, label="held-out J")[:, 1] == pytest.approx(held_out, rel=1e-4)
    grid, curve = lab.points(0, label="fit").T
    assert curve == pytest.approx(predict(6, grid))


def test_shuffle():
    lab, birds = Shown("shuffle", count=1000), BIRDS.head(20)
    real = stats.linregress(birds["flipper_length_mm"], birds["body_mass_g"])
    x, y = lab.points(0, label="latest shuffle").T
    assert sorted(y) == sorted(birds["body_mass_g"]) and list(y) != list(birds["body_mass_g"])
    assert lab.line(0, label="its line") == pytest.approx(np.polyfit(x, y, 1))
    slope, steep, count = lab.numbers()
    assert slope == round(real.slope, 1) and steep / count == pytest.approx(real.pvalue, abs=0.012)
    tails, rest = (
        np.diff(lab.points(1, label=name)[:, 1])[1::4] for name in ("as steep", "less steep")
    )
    assert tails.sum() / (tails + rest).sum() == pytest.approx(steep / count)


def test_species_lines():
    groups = [(b["flipper_length_mm"], b["body_mass_g"]) for _name, b in BIRDS.groupby("species")]
    own = [np.polyfit(x, y, 1) for x, y in groups]
    lab = Shown("species_lines", model=2, length=210)
    drawn = [np.polyfit(mark.x, mark.y, 1) for mark in lab.marks(0, size=4)]
    assert np.allclose(drawn, own)
    loss = sum(np.sum((y - np.polyval(p, x)) ** 2) for p, (x, y) in zip(own, groups, strict=True))
    gap = round(np.polyval(own[2] - own[0], 210))
    assert lab.numbers() == pytest.approx([*np.array(own)[:, 0], loss / 1e6, 210, gap], abs=0.05)
    columns = np.c_[BIRDS["flipper_length_mm"], BIRDS["species"].str.get_dummies().iloc[:, 1:]]
    shared = LinearRegression().fit(columns, BIRDS["body_mass_g"]).coef_[0]
    assert Shown("species_lines", model=1).numbers()[:3] == [round(shared, 1)] * 3


def test_s_curve():
    lab = Shown("s_curve", rate=5)
    x, y = lab.points(0, label="birds").T
    model = LogisticRegression(C=np.inf, tol=1e-10).fit(x[:, None], y)
    grid, curve = lab.points(0, label="descent").T
    assert curve == pytest.approx(model.predict_proba(grid[:, None])[:, 1], abs=1e-4)
    loss = -np.mean(stats.bernoulli.logpmf(y, model.predict_proba(x[:, None])[:, 1]))
    best = [300, model.coef_[0, 0], model.intercept_[0], loss]
    assert lab.numbers() == pytest.approx(best, rel=0.003) and "settled" in lab.sentence
    assert "bouncing" in Shown("s_curve", rate=100).sentence
    apart = Shown("s_curve", rate=5, apart=True)
    x, y = apart.points(0, label="birds").T
    assert x[y == 0].max() < x[y == 1].min() and "growing" in apart.sentence
    assert (np.diff(apart.points(2, kind="line")[:, 1]) > 0).all()
