"""Kernel SVMs against scikit-learn, and against LIBSVM's own example."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import datasets
from sklearn import svm as reference

from pyclassic import svm
from tests.shared import data_file

pytestmark = pytest.mark.filterwarnings("error")
KERNELS = [
    {"kernel": "linear"},
    {"kernel": "poly", "degree": 2, "coef0": 1.0},
    {"kernel": "rbf", "gamma": "auto"},
    {"kernel": "rbf"},
    {"kernel": "sigmoid", "gamma": 0.01, "coef0": -1.0},  # convex here, so one optimum
]


def fit_both(name, params, *data):
    ours, theirs = (getattr(m, name)(tol=1e-8, **params).fit(*data) for m in (svm, reference))
    assert_array_equal(ours.support_, theirs.support_)
    assert_array_equal(ours.support_vectors_, theirs.support_vectors_)
    assert_array_equal(ours.n_support_, theirs.n_support_)
    assert np.shape(ours.n_iter_) == np.shape(theirs.n_iter_)
    # LIBSVM keeps its kernel values in single precision.
    assert_allclose(ours.dual_coef_, theirs.dual_coef_, atol=2e-3, strict=True)
    assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-4, strict=True)
    assert hasattr(ours, "coef_") == hasattr(theirs, "coef_")
    if hasattr(theirs, "coef_"):
        assert_allclose(ours.coef_, theirs.coef_, atol=1e-4, strict=True)
    return ours, theirs


def problem(k, seed):
    X, y = datasets.make_classification(150, 6, n_informative=4, n_classes=k, random_state=seed)
    rng = np.random.RandomState(seed)
    return X + 0.5, y, rng.uniform(0.2, 2, len(y)), rng.randn(300, 6)


@pytest.mark.parametrize("params", KERNELS)
@pytest.mark.parametrize("k", [2, 3, 6])
def test_classifier(params, k):
    X, y, w, new = problem(k, seed=k)
    ours, theirs = fit_both("SVC", params | {"C": 2, "class_weight": {1: 1.7}}, X, y, w)
    for shape, ties in (("ovo", False), ("ovr", False), ("ovr", True)):
        for model in (ours, theirs):
            model.set_params(decision_function_shape=shape, break_ties=ties)
        assert_allclose(ours.decision_function(new), theirs.decision_function(new), atol=1e-3)
        assert_array_equal(ours.predict(new), theirs.predict(new))


def test_balanced_class_weights():
    X, y = datasets.make_classification(200, weights=[0.85], random_state=0)
    ours, theirs = fit_both("SVC", {"class_weight": "balanced"}, X, y)
    assert_allclose(ours.class_weight_, theirs.class_weight_)


@pytest.mark.parametrize("params", KERNELS)
def test_regressor(params):
    X, y, w, new = problem(2, seed=0)
    ours, theirs = fit_both("SVR", params | {"epsilon": 0.3}, X, y + np.sin(X[:, 0]), w)
    assert_allclose(ours.predict(new), theirs.predict(new), atol=1e-3)


@pytest.mark.parametrize("params", KERNELS[1:4])
def test_one_class(params):
    X, _, w, new = problem(2, seed=1)
    ours, theirs = fit_both("OneClassSVM", params | {"nu": 0.2}, X, None, w)
    assert_allclose(ours.score_samples(new), theirs.score_samples(new), atol=1e-3)
    assert_allclose(ours.offset_, theirs.offset_, atol=1e-4, strict=True)
    assert_array_equal(ours.predict(new), theirs.predict(new))


def test_heart_scale():
    X, y = datasets.load_svmlight_file(data_file("heart_scale"))
    model = svm.SVC(gamma="auto").fit(X.toarray(), y)
    assert model.dual_objective_ == pytest.approx(-100.877288, abs=1e-4)
    assert model.intercept_[0] == pytest.approx(-0.424462, abs=1e-3)
    assert (model.predict(X.toarray()) == y).sum() == 234


def test_unscaled_data_closes_the_duality_gap():
    X, y = datasets.load_breast_cancer(return_X_y=True)
    model = svm.SVC(kernel="linear", C=10).fit(X, y)
    hinge = np.maximum(0, 1 - (2 * y - 1) * model.decision_function(X))
    primal = (model.coef_**2).sum() / 2 + 10 * hinge.sum()
    assert primal == pytest.approx(-model.dual_objective_, rel=1e-4)
