import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import discriminant_analysis, linear_model
from sklearn.datasets import load_wine
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    parametrize_with_checks,
)

from pyclassic import linear_model as lm
from pyclassic.discriminant_analysis import LinearDiscriminantAnalysis

pytestmark = pytest.mark.filterwarnings(
    "ignore:Estimator .* does not inherit", "ignore::pyclassic.exceptions.DependentColumnsWarning"
)

ESTIMATORS = [
    lm.LinearRegression(),
    lm.Ridge(),
    lm.LogLinearRegression(),
    lm.GeneralizedLinearRegressor(),
    lm.PoissonRegressor(),
    lm.GammaRegressor(),
    lm.LogisticRegression(),
    LinearDiscriminantAnalysis(),
]


def expected_failures(estimator):
    if isinstance(estimator, lm.LogLinearRegression):
        return {"check_regressor_multioutput": "It ignores positive_only, and passes negative y."}
    return {}


@parametrize_with_checks(ESTIMATORS, expected_failed_checks=expected_failures)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=str)
def test_column_names(estimator):
    check_dataframe_column_names_consistency(type(estimator).__name__, estimator)


def search(model, grid, target=lambda y: y):
    X, y = load_wine(return_X_y=True)
    steps = Pipeline([("scale", StandardScaler()), ("model", model)])
    grid = {f"model__{name}": values for name, values in grid.items()}
    found = GridSearchCV(steps, grid, cv=[(np.arange(0, 178, 2), np.arange(1, 178, 2))])
    return found.fit(X, target(y + 1)).cv_results_["mean_test_score"]


@pytest.mark.parametrize(
    ("name", "grid"),
    [
        ("LinearRegression", {"fit_intercept": [True, False]}),
        ("Ridge", {"alpha": [0.1, 100]}),
        ("PoissonRegressor", {"alpha": [0.1, 10], "tol": [1e-8]}),
        ("GammaRegressor", {"alpha": [0.1, 10], "tol": [1e-8]}),
        ("LogisticRegression", {"C": [0.001, 1], "tol": [1e-8]}),
    ],
)
def test_grid_search_scores_match(name, grid):
    theirs = search(getattr(linear_model, name)(), grid)
    assert_allclose(search(getattr(lm, name)(), grid), theirs, atol=1e-6)


def test_grid_search_over_lda():
    grid = {"priors": [None, [0.98, 0.01, 0.01]]}
    theirs = search(discriminant_analysis.LinearDiscriminantAnalysis(), grid)
    assert_allclose(search(LinearDiscriminantAnalysis(), grid), theirs)


def test_grid_search_over_models_that_scikit_learn_lacks():
    theirs = search(linear_model.GammaRegressor(tol=1e-10), {"alpha": [0]})
    assert_allclose(search(lm.GeneralizedLinearRegressor(), {"family": ["gamma"]}), theirs, 1e-6)
    with_intercept, without = search(lm.LogLinearRegression(), {"fit_intercept": [True, False]})
    assert with_intercept > 0.8 > without
