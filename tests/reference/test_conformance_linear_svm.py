"""scikit-learn's and imbalanced-learn's checks on linear SVMs, SGD, multiclass and imbalance."""

import pytest
from imblearn.pipeline import make_pipeline as make_sampling_pipeline
from imblearn.utils import estimator_checks as sampler_checks
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import estimator_checks as checks

from pyclassic.imbalance import (
    SMOTE,
    RandomOverSampler,
    RandomUnderSampler,
    ThresholdMovingClassifier,
)
from pyclassic.linear_model import SGDClassifier
from pyclassic.multiclass import OneVsOneClassifier, OneVsRestClassifier, OutputCodeClassifier
from pyclassic.svm import LinearSVC, LinearSVR
from pyclassic.tree import DecisionTreeClassifier

pytestmark = pytest.mark.filterwarnings("ignore:.*does not inherit from")

MODELS = [
    LinearSVC(),
    LinearSVC(loss="hinge"),
    LinearSVR(),
    SGDClassifier(),
    SGDClassifier(loss="log_loss"),
    OneVsOneClassifier(LinearSVC()),
    OneVsRestClassifier(LinearSVC()),
    OneVsRestClassifier(DecisionTreeClassifier(max_depth=4)),
    OutputCodeClassifier(LinearSVC(), random_state=0),
    ThresholdMovingClassifier(DecisionTreeClassifier(max_depth=4)),
]
SAMPLERS = [
    RandomUnderSampler(random_state=0),
    RandomOverSampler(random_state=0),
    SMOTE(random_state=0),
]


def expected_failures(estimator):
    if isinstance(estimator, SGDClassifier):
        return {
            "check_sample_weight_equivalence_on_dense_data": "One step of twice the size is not "
            "two steps, here or in scikit-learn's SGD."
        }
    return {}


@checks.parametrize_with_checks(
    MODELS + SAMPLERS, expected_failed_checks=expected_failures, xfail_strict=True
)
def test_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_column_names(model):
    checks.check_dataframe_column_names_consistency(type(model).__name__, model)


def not_supported(check, reason):
    return pytest.param(check, marks=pytest.mark.xfail(reason=reason, strict=True))


@pytest.mark.parametrize("sampler", SAMPLERS, ids=repr)
@pytest.mark.parametrize(
    "check",
    [
        sampler_checks.check_target_type,
        sampler_checks.check_samplers_one_label,
        sampler_checks.check_samplers_fit,
        sampler_checks.check_samplers_pandas,
        sampler_checks.check_samplers_list,
        sampler_checks.check_samplers_2d_target,
        sampler_checks.check_sampler_get_feature_names_out,
        sampler_checks.check_sampler_get_feature_names_out_pandas,
        not_supported(sampler_checks.check_samplers_sparse, "Sparse input is refused."),
        not_supported(sampler_checks.check_samplers_multiclass_ova, "One-hot y is refused."),
    ],
)
@pytest.mark.filterwarnings("ignore:A column-vector y")
def test_sampler_contract(sampler, check):
    check(type(sampler).__name__, sampler)


@pytest.mark.parametrize("sampler", SAMPLERS[:2], ids=repr)
@pytest.mark.parametrize(
    "check",
    [
        sampler_checks.check_samplers_string,
        sampler_checks.check_samplers_nan,
        sampler_checks.check_samplers_preserve_dtype,
    ],
)
def test_copied_rows_may_hold_anything(sampler, check):
    check(type(sampler).__name__, sampler)


@pytest.mark.parametrize(
    ("model", "parameter", "bad", "good"),
    [
        (LinearSVC(), "C", 1e-5, 10),
        (LinearSVR(), "C", 1e-5, 10),
        (SGDClassifier(random_state=0), "alpha", 100, 1e-3),
        (OneVsOneClassifier(LinearSVC()), "estimator__C", 1e-5, 10),
        (OneVsRestClassifier(LinearSVC()), "estimator__C", 1e-5, 10),
        (OutputCodeClassifier(LinearSVC(), code="ovo"), "estimator__C", 1e-5, 10),
        (ThresholdMovingClassifier(LogisticRegression()), "estimator__C", 1e-5, 10),
    ],
    ids=repr,
)
def test_inside_scikit_learns_pipeline_and_search(model, parameter, bad, good):
    pipeline = make_pipeline(StandardScaler(), model)
    key = f"{pipeline.steps[-1][0]}__{parameter}"
    search = GridSearchCV(pipeline, {key: [bad, good]}, cv=KFold(3, shuffle=True, random_state=0))
    search.fit(*load_iris(return_X_y=True))
    assert search.best_params_ == {key: good}
    assert search.best_score_ > 0.88


@pytest.mark.parametrize("sampler", SAMPLERS, ids=repr)
def test_inside_imbalanced_learns_pipeline(sampler):
    X, y = (values[:120] for values in load_iris(return_X_y=True))
    pipeline = make_sampling_pipeline(sampler, LinearSVC())
    search = GridSearchCV(pipeline, {"linearsvc__C": [1, 10]}, cv=3).fit(X, y)
    assert search.best_score_ > 0.9
    assert len(search.predict(X)) == len(X)
