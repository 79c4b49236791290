"""The kernel SVMs keep scikit-learn's contract, and work inside its tools."""

import pytest
from numpy.testing import assert_allclose
from sklearn import svm as reference
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from pyclassic import svm


def expected_failures(model):
    if model.gamma != "scale":
        return {}
    return {
        "check_sample_weight_equivalence_on_dense_data": (
            "gamma='scale' takes the unweighted variance of X, as scikit-learn's does"
        )
    }


@parametrize_with_checks(
    [
        Model(**params)
        for Model in (svm.SVC, svm.SVR, svm.OneClassSVM)
        for params in ({}, {"gamma": "auto", "tol": 1e-12})
    ],
    expected_failed_checks=expected_failures,
)
@pytest.mark.filterwarnings("ignore:Estimator .* does not inherit")
def test_conformance(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    ("name", "scoring"), [("SVC", None), ("SVR", None), ("OneClassSVM", "roc_auc")]
)
def test_inside_a_pipeline_and_a_search(name, scoring):
    X, y = load_iris(return_X_y=True)
    y = y == 1 if scoring else y
    folds = [(list(range(k, 150, 2)), list(range(1 - k, 150, 2))) for k in (0, 1)]
    scores = []
    for library in (svm, reference):
        pipeline = Pipeline(
            [("scale", StandardScaler()), ("svm", getattr(library, name)(tol=1e-8))]
        )
        search = GridSearchCV(pipeline, {"svm__gamma": [0.05, 1]}, cv=folds, scoring=scoring)
        scores.append(search.fit(X, y).cv_results_["mean_test_score"])
    assert_allclose(*scores, atol=1e-5)


def test_cross_validation_slices_a_precomputed_kernel():
    X, y = load_iris(return_X_y=True)
    ours = cross_val_score(svm.SVC(kernel="precomputed"), X @ X.T, y)
    assert_allclose(ours, cross_val_score(reference.SVC(kernel="linear"), X, y))
