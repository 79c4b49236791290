import numpy as np
import pytest
from sklearn import model_selection as theirs
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

from pyclassic import linear_model
from pyclassic.model_selection import FixedThresholdClassifier

X, SPECIES = load_iris(return_X_y=True)
Y = np.where(SPECIES == 1, "yes", "no")


@pytest.mark.parametrize("pos_label", [None, "no", "yes"])
@pytest.mark.parametrize("threshold", ["auto", 0, 0.3, 1])
@pytest.mark.parametrize(
    "inner", [LogisticRegression(), SVC(), DecisionTreeClassifier(random_state=0)]
)
def test_two_classes_are_predicted_as_in_scikit_learn(inner, threshold, pos_label):
    ours, reference = (
        kind(inner, threshold=threshold, pos_label=pos_label).fit(X, Y)
        for kind in (FixedThresholdClassifier, theirs.FixedThresholdClassifier)
    )
    assert (ours.predict(X) == reference.predict(X)).all()
    assert hasattr(ours, "predict_proba") == hasattr(reference, "predict_proba")


def test_below_the_threshold_the_best_other_class_wins():
    model = FixedThresholdClassifier(LogisticRegression(max_iter=999), threshold=0.9, pos_label=1)
    p = model.fit(X, SPECIES).predict_proba(X)
    assert (model.predict(X) == np.where(p[:, 1] >= 0.9, 1, 2 * (p[:, 2] > p[:, 0]))).all()


@pytest.mark.parametrize(
    ("params", "words"),
    [
        ({"pos_label": "maybe"}, "not among"),
        ({"response_method": "predict_proba"}, "has no predict_proba"),
        ({"threshold": np.nan}, "threshold"),
    ],
)
def test_bad_parameters_are_named(params, words):
    with pytest.raises(ValueError, match=words):
        FixedThresholdClassifier(SVC(), **params).fit(X, Y)


@pytest.mark.filterwarnings("ignore")
def test_it_passes_scikit_learns_checks():
    check_estimator(FixedThresholdClassifier(linear_model.LogisticRegression()))
