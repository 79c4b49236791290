import importlib

import numpy as np
import pandas as pd
import pytest

from pyclassic.plotting import plot_decision_regions, plot_regression
from pyclassic.plotting._regression import RAMP, ramp_edges
from pyclassic.plotting._style import LIGHT, class_colour

both_libraries = pytest.mark.parametrize("library", ["pyclassic", "sklearn"])


def make(library, name, **params):
    module, kind = name.split(".")
    return getattr(importlib.import_module(f"{library}.{module}"), kind)(**params)


def clusters(count, each=12):
    y = np.repeat(np.arange(count), each)
    angle = 2 * np.pi * y / count
    noise = np.random.RandomState(0).randn(len(y), 2)
    return np.c_[np.cos(angle), np.sin(angle)] * count / 2 + 0.5 * noise, y


def colours_under(ax, points):
    for mark in (*ax.lines, *filter(None, [ax.get_legend()])):
        mark.set_visible(False)
    ax.figure.canvas.draw()
    pixels = np.asarray(ax.figure.canvas.buffer_rgba())
    places = ax.transData.transform(points)
    return np.array(
        ["#" + bytes(pixels[int(len(pixels) - y), int(x), :3]).hex() for x, y in places]
    )


def assert_coloured_as_predicted(ax, model, X, classes):
    """Except within a few pixels of a border."""
    said, step = model.predict(X), np.ptp(X, axis=0) / 120
    nudges = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1)]
    clear = np.all([model.predict(X + step * nudge) == said for nudge in nudges], axis=0)
    assert clear.mean() > 0.6
    expected = [LIGHT.tint(class_colour(list(classes).index(label)), 0.17) for label in said[clear]]
    assert colours_under(ax, X[clear]).tolist() == expected


def legend_of(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


@both_libraries
@pytest.mark.parametrize("count", [2, 3, 11])
@pytest.mark.parametrize(
    "name",
    [
        "linear_model.LogisticRegression",
        "svm.SVC",
        "tree.DecisionTreeClassifier",
        "ensemble.RandomForestClassifier",
    ],
)
def test_the_colour_under_a_point_is_its_predicted_class(ax, library, name, count):
    X, y = clusters(count)
    few = {"n_estimators": 6} if "Forest" in name else {}
    model = make(library, name, random_state=0, **few).fit(X, y)
    assert plot_decision_regions(model, X, y, ax, resolution=140) is ax
    assert len({(dots.get_marker(), dots.get_markerfacecolor()) for dots in ax.lines}) > count
    assert_coloured_as_predicted(ax, model, X, range(count))


@both_libraries
@pytest.mark.parametrize(
    "labels", [[-7, 40, 3], ["b", "_a", "$x$"], [True, False], [2.0, -1.0], ["10", "9", ""]]
)
def test_odd_labels(ax, library, labels):
    X, y = clusters(len(labels))
    y = np.array(labels)[y]
    model = make(library, "discriminant_analysis.LinearDiscriminantAnalysis").fit(X, y)
    plot_decision_regions(model, X.tolist(), y.tolist(), ax, resolution=140)
    assert legend_of(ax) == [str(label) for label in sorted(labels)]
    assert_coloured_as_predicted(ax, model, X, sorted(labels))


@both_libraries
@pytest.mark.parametrize("trained_on", [slice(None), slice(12, None)])
def test_a_class_that_is_never_predicted_shifts_no_colour(ax, library, trained_on):
    X, y = clusters(3)
    X, y = X[trained_on], y[trained_on]
    model = make(library, "tree.DecisionTreeClassifier", max_depth=1, random_state=0).fit(X, y)
    plot_decision_regions(model, *clusters(3), ax)
    assert legend_of(ax) == ["0", "1", "2"]
    assert len(ax.patches) == 2
    assert_coloured_as_predicted(ax, model, X, range(3))


@both_libraries
def test_a_scaled_tree_far_from_the_origin(ax, library):
    X, y = clusters(3)
    X = X * [1e-3, 1e4] + [5, -1e6]
    steps = [
        make(library, "preprocessing.StandardScaler"),
        make(library, "tree.DecisionTreeClassifier"),
    ]
    model = make(library, "pipeline.Pipeline", steps=list(zip("ab", steps, strict=True))).fit(X, y)
    assert_coloured_as_predicted(plot_decision_regions(model, X, y, ax), model, X, range(3))


@both_libraries
@pytest.mark.filterwarnings("error")
def test_a_data_frames_names_stay_text(ax, library):
    X, y = clusters(2)
    frame = pd.DataFrame(X, columns=["$x$", r"$\nosuch$"])
    model = make(library, "linear_model.LogisticRegression").fit(frame, y)
    plot_decision_regions(model, frame, pd.Series(y), ax, class_names=[r"$\nor$", "_b"])
    ax.figure.canvas.draw()  # as formulas, the names would raise
    assert [ax.get_xlabel(), ax.get_ylabel()] == list(frame.columns)
    assert legend_of(ax) == [r"$\nor$", "_b"]


@both_libraries
def test_a_curve_for_each_output(ax, library):
    x = np.linspace(0, 6, 40)[:, None]
    y = np.c_[np.sin(x), np.cos(x)]
    model = make(library, "tree.DecisionTreeRegressor", max_depth=3).fit(x, y)
    plot_regression(model, x, y, ax, feature_names=[r"$\nosuch$"]).figure.canvas.draw()
    for output, (rows, curve) in enumerate([ax.lines[:2], ax.lines[2:]]):
        np.testing.assert_array_equal(rows.get_xydata(), np.c_[x, y[:, output]])
        xs, heights = curve.get_xydata().T
        np.testing.assert_array_equal(heights, model.predict(xs[:, None])[:, output])


@both_libraries
@pytest.mark.parametrize("name", ["linear_model.LinearRegression", "tree.DecisionTreeRegressor"])
def test_the_colour_of_a_surface_is_its_prediction(ax, library, name):
    X = np.array([(a, b) for a in range(4) for b in range(3)], dtype=float)
    y = X @ [1, 3.3]
    model = make(library, name).fit(X, y)
    plot_regression(model, X, y, ax)
    steps = np.searchsorted(ramp_edges(y), model.predict(X))
    assert colours_under(ax, X).tolist() == [LIGHT.tint(RAMP[step], 0.55) for step in steps]


def test_refusals(ax):
    X, y = clusters(2)
    model = make("pyclassic", "svm.SVC")
    with pytest.raises(ValueError, match="fitted classifier"):
        plot_decision_regions(model, X, y, ax)
    model.fit(X, y)
    with pytest.raises(ValueError, match="2 features"):
        plot_decision_regions(model, np.c_[X, X], y, ax)
    with pytest.raises(ValueError, match="class_names"):
        plot_decision_regions(model, X, y, ax, class_names=["one"])
    with pytest.raises(ValueError, match="feature_names"):
        plot_decision_regions(model, X, y, ax, feature_names=["one"])
    with pytest.raises(ValueError, match="resolution"):
        plot_decision_regions(model, X, y, ax, resolution=1)
    with pytest.raises(ValueError, match="4 features"):
        plot_regression(model, np.c_[X, X], y, ax)
    with pytest.raises(ValueError, match="plot_decision_regions"):
        plot_regression(model, X, y, ax)
