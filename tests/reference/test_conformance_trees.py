"""Trees and forests keep scikit-learn's estimator contract, and work inside its tools."""

import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from pyclassic.ensemble import RandomForestClassifier, RandomForestRegressor
from pyclassic.tree import DecisionTreeClassifier, DecisionTreeRegressor

pytestmark = pytest.mark.filterwarnings("ignore:.*does not inherit from")

ESTIMATORS = [
    DecisionTreeClassifier(),
    DecisionTreeRegressor(),
    RandomForestClassifier(5),
    RandomForestRegressor(5),
]


def expected_failures(estimator):
    if not getattr(estimator, "bootstrap", False):
        return {}
    return {
        "check_sample_weight_equivalence_on_dense_data": (
            "a weighted row and a repeated one lead to different random bootstrap samples"
        )
    }


@parametrize_with_checks(ESTIMATORS, expected_failed_checks=expected_failures)
def test_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
def test_grid_search_over_a_pipeline(estimator):
    X, y = load_iris(return_X_y=True, as_frame=True)
    pipeline = Pipeline([("scale", StandardScaler()), ("model", estimator)])
    grid = {"model__max_depth": [1, 3], "model__random_state": [0]}
    search = GridSearchCV(
        pipeline.set_output(transform="pandas"), grid, cv=KFold(3, shuffle=True, random_state=0)
    )
    search.fit(X, y)
    assert search.best_params_["model__max_depth"] == 3
    assert search.best_score_ > 0.9
    assert list(search.best_estimator_[-1].feature_names_in_) == list(X.columns)
