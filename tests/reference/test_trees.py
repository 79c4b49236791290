"""Trees and forests against scikit-learn's.

It breaks ties at random and works in float32, so the problems have float32 values, and weights or
limits that make equal splits unlikely.
"""

import re
import tracemalloc

import numpy as np
import pytest
import sklearn.ensemble
import sklearn.tree
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris, make_classification, make_friedman1

import pyclassic.ensemble
import pyclassic.tree
from tests.shared import data_file

LIMITS = [
    {},
    {"max_depth": 3},
    {"min_samples_split": 0.2},
    {"min_weight_fraction_leaf": 0.07},
    {"max_leaf_nodes": 9},
    {"min_impurity_decrease": 0.01},
    {"ccp_alpha": 0.012},
    {"max_leaf_nodes": 14, "ccp_alpha": 0.01, "max_depth": 4},
]


def problem(seed, criterion, n_outputs):
    rng = np.random.RandomState(seed)
    X = rng.randn(400, 4).astype(np.float32).astype(float)
    y = X[:, :n_outputs] * X[:, 2:3] + X[:, 3:] + rng.randn(400, n_outputs)
    if criterion != "squared_error":
        y = np.digitize(y, [-1, 0, 1] if seed else [0])
    # Sums of these weights are exact. With others, scikit-learn can go on splitting a pure node.
    return X, y.squeeze(), rng.randint(100, 1100, size=400) / 1024


def both(criterion, **params):
    name = "DecisionTreeRegressor" if criterion == "squared_error" else "DecisionTreeClassifier"
    modules = pyclassic.tree, sklearn.tree
    return [getattr(m, name)(criterion=criterion, random_state=0, **params) for m in modules]


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
@pytest.mark.parametrize(("seed", "n_outputs"), [(0, 1), (1, 1), (2, 2)])
@pytest.mark.parametrize("limits", LIMITS, ids=str)
def test_the_same_arrays(criterion, seed, n_outputs, limits):
    X, y, w = problem(seed, criterion, n_outputs)
    ours, theirs = (m.fit(X, y, w) for m in both(criterion, min_samples_leaf=15, **limits))
    assert ours.tree_.node_count > 3
    for name in (
        *("children_left", "children_right", "feature", "threshold", "impurity", "value"),
        *("n_node_samples", "weighted_n_node_samples", "node_count", "max_depth", "n_leaves"),
    ):
        assert_allclose(getattr(ours.tree_, name), getattr(theirs.tree_, name), atol=1e-10)
    assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=1e-12)
    assert_allclose(ours.predict(X), theirs.predict(X))
    assert_array_equal(ours.decision_path(X).indices, theirs.decision_path(X).indices)
    assert_array_equal(ours.decision_path(X).indptr, theirs.decision_path(X).indptr)


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
def test_the_same_pruning_path(criterion):
    data = problem(3, criterion, 1)
    models = both(criterion, min_samples_leaf=8)
    ours, theirs = (model.cost_complexity_pruning_path(*data) for model in models)
    assert_allclose(ours.ccp_alphas, theirs.ccp_alphas, atol=1e-12)
    assert_allclose(ours["impurities"], theirs["impurities"])


@pytest.mark.parametrize("criterion", ["gini", "squared_error"])
def test_the_same_exports(criterion):
    X, y = load_iris(return_X_y=True)
    ours, theirs = (model.fit(X[:, 3:], y) for model in both(criterion, max_depth=3))
    names = {"feature_names": ["width"], "class_names": ["a", "b", "c"]}
    for options in ({}, {"max_depth": 0}, {"show_weights": True, "spacing": 2, **names}):
        expected = sklearn.tree.export_text(theirs, **options)
        assert pyclassic.tree.export_text(ours, **options) == expected
    for options in (
        {"rounded": True, "node_ids": True, "leaves_parallel": True},
        {"max_depth": 1, "proportion": True, "rotate": True, "label": "root", "impurity": False},
        {"special_characters": True, "feature_names": ["width"], "precision": 2},
        names if criterion == "gini" else {},
    ):
        expected = sklearn.tree.export_graphviz(theirs, **options)
        assert pyclassic.tree.export_graphviz(ours, **options) == expected


@pytest.mark.parametrize("name", ["RandomForestClassifier", "RandomForestRegressor"])
def test_forests_draw_the_same_rows_and_score_as_well(name):
    make = make_classification if "Classifier" in name else make_friedman1
    X, y = make(1600, 10, random_state=0)
    ours, theirs = (
        getattr(module, name)(60, oob_score=True, random_state=0).fit(X[:600], y[:600])
        for module in (pyclassic.ensemble, sklearn.ensemble)
    )
    assert_array_equal(ours.estimators_samples_, theirs.estimators_samples_)
    assert ours.oob_score_ == pytest.approx(theirs.oob_score_, abs=0.02)
    assert ours.score(X[600:], y[600:]) == pytest.approx(theirs.score(X[600:], y[600:]), abs=0.02)
    assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=0.06)


def test_a_weighted_forest_with_every_feature_is_the_same_forest():
    X, y, w = problem(4, "squared_error", 2)
    ours, theirs = (
        module.RandomForestRegressor(30, min_samples_leaf=15, oob_score=True, random_state=0)
        for module in (pyclassic.ensemble, sklearn.ensemble)
    )
    assert_allclose(ours.fit(X, y, w).predict(X), theirs.fit(X, y, w).predict(X))
    assert_allclose(ours.oob_prediction_, theirs.oob_prediction_)


def test_the_first_split_of_the_watermelons():
    path = data_file("tables/watermelon_3.0a.csv")
    table = np.loadtxt(path, delimiter=",", skiprows=1, encoding="utf-8-sig")
    tree = both("entropy")[0].fit(table[:, 1:3], table[:, 3]).tree_
    assert_allclose([tree.feature[0], tree.threshold[0]], [1, 0.126])


@pytest.mark.parametrize("criterion", ["entropy", "squared_error"])
def test_peak_memory_is_within_six_times_the_input(criterion):
    X, y = make_friedman1(30_000, 20, noise=1, random_state=0)
    model = both(criterion)[0]
    tracemalloc.start()
    model.fit(X, y if criterion == "squared_error" else y // 7)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6 * X.nbytes


def test_out_of_bag_votes_come_from_the_trees_that_missed_the_row():
    X, y = load_iris(return_X_y=True)
    forest = pyclassic.ensemble.RandomForestClassifier(30, oob_score=True, random_state=0).fit(X, y)
    votes = np.array([tree.predict_proba(X) for tree in forest.estimators_])
    missed = np.array([~np.isin(np.arange(len(y)), drawn) for drawn in forest.estimators_samples_])
    expected = (votes * missed[..., None]).sum(axis=0) / missed.sum(axis=0)[:, None]
    assert_allclose(forest.oob_decision_function_, expected)
    assert forest.oob_score_ == np.mean(expected.argmax(axis=1) == y)


@pytest.mark.parametrize("kind", ["DecisionTreeClassifier", "DecisionTreeRegressor"])
def test_graphviz_fills_nodes_with_scikit_learns_colours(kind):
    X, y = load_iris(return_X_y=True)

    def colours(library):
        tree = getattr(library, kind)(max_depth=2).fit(X[:, 3:], y)
        text = library.export_graphviz(tree, filled=True)
        return [list(bytes.fromhex(rgb)) for rgb in re.findall(r'fillcolor="#(\w{6})"', text)]

    ours, theirs = colours(pyclassic.tree), colours(sklearn.tree)
    assert len(ours) == 5
    assert_allclose(ours, theirs, atol=1)  # it truncates, where we round


@pytest.mark.parametrize("kind", ["DecisionTreeClassifier", "DecisionTreeRegressor"])
def test_the_sizes_of_a_tree(kind):
    X, y = load_iris(return_X_y=True)
    ours, theirs = (getattr(p, kind)(max_depth=2).fit(X, y) for p in (pyclassic.tree, sklearn.tree))
    for name in ("node_count", "n_leaves", "max_depth", "n_features", "n_outputs", "max_n_classes"):
        assert getattr(ours.tree_, name) == getattr(theirs.tree_, name)
