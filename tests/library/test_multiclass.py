"""Codes against brute force, and the three strategies built on them."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyclassic._solvers import codes
from pyclassic.impute import SimpleImputer
from pyclassic.linear_model import LinearRegression, LogisticRegression
from pyclassic.multiclass import OneVsOneClassifier, OneVsRestClassifier, OutputCodeClassifier
from pyclassic.pipeline import make_pipeline
from pyclassic.svm import SVC, LinearSVC
from pyclassic.tree import DecisionTreeClassifier

STRATEGIES = [OneVsOneClassifier, OneVsRestClassifier, OutputCodeClassifier]


def clusters(n_classes, spread=0.3):
    y = np.repeat(np.arange(n_classes), 8)
    angles = 2 * np.pi * y / n_classes
    noise = spread * np.random.RandomState(0).randn(len(y), 2)
    return 10 * np.column_stack([np.cos(angles), np.sin(angles)]) + noise, y


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("labels", [[7, -2, 0], ["10", "9", "수박"], [True, False]])
@pytest.mark.parametrize("inner", [LinearSVC(), DecisionTreeClassifier(), LinearRegression()])
def test_labels_come_back_over_any_estimator(strategy, labels, inner):
    X, y = clusters(len(labels))
    y = np.array(labels)[y]
    assert_array_equal(strategy(inner).fit(X, y).predict(X), y)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_gaps_are_left_to_the_inner_pipeline(strategy):
    X, y = clusters(3)
    X[0, 1] = np.nan
    assert strategy(make_pipeline(SimpleImputer(), LinearSVC())).fit(X, y).score(X, y) == 1
    with pytest.raises(ValueError, match="NaN"):
        strategy(LinearSVC()).fit(X, y)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_class_of_no_weight_is_left_out(strategy):
    X, y = clusters(4)
    assert set(strategy(SVC()).fit(X, y, sample_weight=y != 2).predict(X)) == {0, 1, 3}


@pytest.mark.parametrize(
    "model", [OneVsOneClassifier(LinearSVC()), OutputCodeClassifier(LinearSVC(), code="ovo")]
)
def test_ties_do_not_depend_on_the_classes_names(model):
    X, y = clusters(4, spread=6)
    grid, rename = np.random.RandomState(1).uniform(-15, 15, (2000, 2)), np.array([2, 0, 3, 1])
    votes = OneVsOneClassifier(LinearSVC()).fit(X, y).votes(grid)
    assert_array_equal(votes.sum(axis=1), 6)
    assert (votes.max(axis=1) == 2).sum() > 10
    predicted = model.fit(X, y).predict(grid)
    assert_array_equal(votes[np.arange(2000), predicted], votes.max(axis=1))
    assert_array_equal(model.fit(X, rename[y]).predict(grid), rename[predicted])


def test_probabilities_when_every_classifier_says_no():
    model = OneVsRestClassifier(DecisionTreeClassifier()).fit(np.eye(3), [0, 1, 2])
    assert_allclose(model.predict_proba([[0, 0, 0]]), [[1 / 3] * 3])
    model = OneVsRestClassifier(LogisticRegression()).fit(np.eye(3), [0, 1, 2])
    for estimator, intercept in zip(model.estimators_, [-3000, -1000, -2000], strict=True):
        estimator.intercept_[:] = intercept
    assert_allclose(model.predict_proba([[0, 0, 0]]), [[0, 1, 0]])
    assert not hasattr(OneVsRestClassifier(LinearSVC()), "predict_proba")


@pytest.mark.parametrize("sparse", [False, True])
@pytest.mark.parametrize("n_classes", [2, 3, 4, 5, 8, 16, 33])
def test_random_codes_are_usable_at_any_length(sparse, n_classes):
    shortest = int(np.ceil(np.log2(n_classes)))
    for seed, length in enumerate([shortest, shortest + 1, 3 * n_classes]):
        code = codes.random_code(n_classes, length, np.random.RandomState(seed), sparse=sparse)
        assert code.shape == (n_classes, length)
        assert len(np.unique(code, axis=0)) == n_classes
        assert_array_equal([code.min(axis=0), -code.max(axis=0)], -1)
    assert (code == 0).any() == (sparse and n_classes > 2)


@pytest.mark.parametrize(("n_classes", "length", "best"), [(4, 9, 6), (3, 6, 4), (5, 10, 6)])
def test_random_codes_reach_the_best_possible_distance(n_classes, length, best):
    for seed in range(20):
        code = codes.random_code(n_classes, length, np.random.RandomState(seed), sparse=False)
        assert min((a != b).sum() for a, b in itertools.combinations(code, 2)) == best


def test_the_exhaustive_code_holds_every_split_once():
    code = codes.exhaustive(5)
    assert np.unique(code * code[0], axis=1).shape == (5, 15)
    assert codes.min_distance(code) == 8


def test_what_a_zero_counts():
    bits, code = np.array([[1.0, 1, -1]]), np.array([[1.0, 1, -1], [1, -1, 0], [-1, 0, 0]])
    assert_allclose(codes.distances(bits, code, "hamming"), [[0, 1.5, 2]])
    assert_allclose(codes.distances(bits, code, "euclidean") ** 2, [[0, 5, 6]])


@pytest.mark.parametrize("decoding", ["hamming", "euclidean"])
def test_correctable_errors_against_every_possible_answer(decoding):
    answers, found = np.array(list(itertools.product([-1.0, 1.0], repeat=9))), set()
    for seed in range(150):
        code = np.random.RandomState(seed).choice([-1.0, 0, 1], (3, 9), p=[0.42, 0.16, 0.42])
        away = codes.distances(answers, code, decoding)
        fewest_that_mislead = min(
            (answers * word < 0).sum(axis=1)[(away <= away[:, [true]]).sum(axis=1) > 1].min()
            for true, word in enumerate(code)
        )
        assert codes.correctable_errors(code, decoding) == fewest_that_mislead - 1
        found.add(fewest_that_mislead)
    assert found >= {0, 1, 2}


@pytest.mark.parametrize("decoding", ["hamming", "euclidean"])
@pytest.mark.parametrize("code", ["dense", "sparse", "exhaustive", "ovo", "ovr"])
def test_every_code_classifies_and_shows_its_working(code, decoding):
    X, y = clusters(5)
    model = OutputCodeClassifier(SVC(C=10), code=code, decoding=decoding, random_state=0).fit(X, y)
    words = model.code_book_[y]
    assert_array_equal(model.bits(X)[words != 0], words[words != 0])
    assert_array_equal(model.distances(X).argmin(axis=1), y)
    assert_array_equal(model.predict(X), y)
    rows_seen = [estimator.shape_fit_[0] for estimator in model.estimators_]
    assert_array_equal(rows_seen, np.count_nonzero(words, axis=0))


def test_four_classes_at_length_nine():
    model = OutputCodeClassifier(LinearSVC(), code_length=9).fit(*clusters(4))
    assert (model.min_distance_, model.n_correctable_errors_) == (6, 2)


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ({"code": [[1, -1], [-1, 1]]}, "one row for each of the 3 classes"),
        ({"code": [[1, 2], [-1, 1], [1, -1]]}, "only"),
        ({"code": [[1, 0], [0, 1], [0, 0]]}, "Column 0 .* has no -1"),
        ({"code": [[1, -1], [-1, 1], [0, 0]]}, "class 2 is all 0"),
        ({"code": [[1, -1], [-1, 1], [-1, 1]]}, "1 and 2 have the same row"),
        ({"code": [[1, 0], [0, 1], [-1, -1]]}, "0 and 1 are on opposite sides in no column"),
        ({"code_length": 1}, "needs from 2"),
        ({"code_size": 1e9}, "10,000"),
        ({"code_size": 2, "code_length": 6}, "not both"),
        ({"code": "ovo", "code_length": 9}, "has 3 columns, not 9"),
    ],
)
def test_a_useless_code_is_refused_with_the_reason(params, reason):
    with pytest.raises(ValueError, match=reason):
        OutputCodeClassifier(LinearSVC(), **params).fit(*clusters(3))


def test_a_huge_exhaustive_code_is_refused():
    with pytest.raises(ValueError, match="dense"):
        OutputCodeClassifier(LinearSVC(), code="exhaustive").fit(*clusters(70))
