"""Linear SVMs, SGD, multiclass and samplers against scikit-learn and imbalanced-learn."""

import numpy as np
import pandas as pd
import pytest
from imblearn import over_sampling, under_sampling
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model, multiclass, svm
from sklearn.datasets import make_classification, make_regression

import pyclassic.imbalance
import pyclassic.multiclass
from pyclassic.linear_model import SGDClassifier
from pyclassic.svm import LinearSVC, LinearSVR


def problem(seed, n_classes):
    shares = np.arange(1, n_classes + 1) / sum(range(n_classes + 1))
    X, y = make_classification(
        200, 6, n_informative=4, n_classes=n_classes, weights=shares, random_state=seed
    )
    return X, y, np.random.RandomState(seed).rand(200) + 0.5


def assert_same_line(ours, theirs, atol):
    assert abs(ours.coef_).max() > 0.1
    assert ours.coef_.shape == theirs.coef_.shape
    assert_allclose(ours.coef_, theirs.coef_, atol=atol)
    assert_allclose(ours.intercept_, theirs.intercept_, atol=atol)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("class_weight", [None, "balanced", {0: 3}])
def test_the_hinge_against_libsvm(seed, class_weight):
    X, y, _ = problem(seed, 2)
    theirs = svm.SVC(kernel="linear", class_weight=class_weight, tol=1e-9).fit(X, y)
    assert_same_line(LinearSVC(loss="hinge", class_weight=class_weight).fit(X, y), theirs, 1e-4)


@pytest.mark.parametrize("n_classes", [2, 5])
@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_the_squared_hinge_against_liblinear(n_classes, class_weight):
    """Without an intercept, which LIBLINEAR would penalise, the two problems are the same."""
    X, y, weights = problem(0, n_classes)
    params = {"fit_intercept": False, "class_weight": class_weight, "tol": 1e-10}
    theirs = svm.LinearSVC(**params).fit(X, y, weights)
    assert_same_line(LinearSVC(**params).fit(X, y, weights), theirs, 1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_regression(seed):
    X, y = make_regression(150, 4, noise=20, bias=30, random_state=seed)
    ours, theirs = LinearSVR(C=5, epsilon=8), svm.SVR(kernel="linear", C=5, epsilon=8, tol=1e-9)
    assert_allclose(ours.fit(X, y).predict(X), theirs.fit(X, y).predict(X), atol=1e-3)
    params = {"loss": "squared_epsilon_insensitive", "epsilon": 8, "fit_intercept": False}
    theirs = svm.LinearSVR(dual=False, tol=1e-12, **params).fit(X, y)
    assert_same_line(LinearSVR(**params).fit(X, y), theirs, 1e-5)


@pytest.mark.parametrize("loss", ["hinge", "log_loss"])
@pytest.mark.parametrize("n_classes", [2, 4])
@pytest.mark.parametrize(
    "params",
    [
        {"alpha": 0.01},
        {"alpha": 0.01, "penalty": None, "fit_intercept": False},
        {"learning_rate": "constant", "class_weight": {0: 3}},
        {"learning_rate": "invscaling", "eta0": 0.5},
    ],
    ids=str,
)
def test_sgd_takes_scikit_learns_very_steps(loss, n_classes, params):
    X, y, weights = problem(1, n_classes)
    ours, theirs = (
        kind(loss, shuffle=False, max_iter=4, tol=None, **params).fit(X, y, sample_weight=weights)
        for kind in (SGDClassifier, linear_model.SGDClassifier)
    )
    assert_same_line(ours, theirs, 1e-7)
    assert ours.t_ == theirs.t_
    if loss == "log_loss":
        assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-6)


@pytest.mark.parametrize("name", ["OneVsOneClassifier", "OneVsRestClassifier"])
@pytest.mark.parametrize("n_classes", [2, 3, 5])
def test_strategies(name, n_classes):
    X, y, _ = problem(2, n_classes)
    ours, theirs = (
        getattr(module, name)(linear_model.LogisticRegression()).fit(X, y)
        for module in (pyclassic.multiclass, multiclass)
    )
    assert_array_equal(ours.predict(X), theirs.predict(X))
    assert_allclose(ours.decision_function(X), theirs.decision_function(X))
    if name == "OneVsRestClassifier":
        assert_allclose(ours.predict_proba(X), theirs.predict_proba(X))


UNDER = ["auto", "all", "majority", "not majority", {2: 30, 1: 25}, 0.8]
OVER = ["auto", "all", "minority", "not minority", {1: 130, 0: 50}, 0.8]


@pytest.mark.parametrize(
    ("reference", "strategy"),
    [(under_sampling.RandomUnderSampler, strategy) for strategy in UNDER]
    + [(over_sampling.RandomOverSampler, strategy) for strategy in OVER]
    + [(over_sampling.SMOTE, strategy) for strategy in OVER],
)
def test_samplers_draw_imbalanced_learns_very_rows(reference, strategy):
    X, y, _ = problem(3, 2 if strategy == 0.8 else 3)
    ours, theirs = (
        kind(sampling_strategy=strategy, random_state=4)
        for kind in (getattr(pyclassic.imbalance, reference.__name__), reference)
    )
    for got, expected in zip(ours.fit_resample(X, y), theirs.fit_resample(X, y), strict=True):
        assert_allclose(got, expected, atol=1e-12)
    assert ours.sampling_strategy_ == theirs.sampling_strategy_


def test_a_data_frame_keeps_its_columns_types():
    X = pd.DataFrame({"n": [1, 2, 3], "town": pd.Categorical(list("xyx"))}, index=[7, 8, 9])
    y = pd.Series(["no", "no", "yes"], index=X.index, name="sold")
    new_X, new_y = pyclassic.imbalance.RandomOverSampler().fit_resample(X, y)
    expected_X, expected_y = over_sampling.RandomOverSampler().fit_resample(X, y)
    pd.testing.assert_frame_equal(new_X, expected_X)
    pd.testing.assert_series_equal(new_y, expected_y)
