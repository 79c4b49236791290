"""Scaling, expanding, encoding and imputing, alone and column by column."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyclassic.compose import ColumnTransformer, make_column_transformer
from pyclassic.impute import SimpleImputer
from pyclassic.pipeline import make_pipeline
from pyclassic.preprocessing import OneHotEncoder, PolynomialFeatures, RBFFeatures, StandardScaler

SIGNS = np.tile([-1.0, 1.0], 15)[:, None]
PEOPLE = [[20, "서울"], [None, "Oslo"], [40, None], [60, "서울"]]


@pytest.mark.parametrize(
    ("offset", "unit"), [(0, 1e-20), (0, 1e-300), (0, 1.7e308), (1e9, 1), (1e15, 1), (1e308, 1e307)]
)
def test_scaling_ignores_units_and_offsets(offset, unit):
    X = offset + unit * SIGNS
    streamed = StandardScaler()
    for batch in (X[:1], X[1:2], X[2:]):
        streamed.partial_fit(batch)
    for scaler in (StandardScaler().fit(X), streamed):
        assert_allclose(scaler.transform(X), SIGNS)
        assert_allclose(scaler.inverse_transform(SIGNS), X)


def test_scaling_survives_a_range_beyond_the_largest_float():
    X = np.array([[-1.0], [1], [1]])
    assert_allclose(StandardScaler().fit_transform(1.7e308 * X), (X - X.mean()) / X.std())


@pytest.mark.parametrize("value", [0.1, 0, -1e300, 1e-300, 1e9 + 0.1])
def test_a_constant_column_becomes_exactly_zero(value):
    X = np.full((1001, 1), value)
    scaler = StandardScaler().fit(X, sample_weight=np.linspace(0.1, 3, 1001)).partial_fit(X[:7])
    assert scaler.scale_[0] == 1
    assert not scaler.transform(X).any()


def test_rounding_noise_is_not_blown_up():
    assert np.abs(StandardScaler().fit_transform([[0.1 + 0.2], [0.3]])).max() < 1e-15


def test_the_scaler_skips_nan_and_rows_of_zero_weight():
    scaler = StandardScaler().fit([[1], [1e300], [np.nan], [4]], sample_weight=[2, 0, 1, 1])
    assert_allclose([scaler.mean_[0], scaler.var_[0], scaler.n_samples_seen_], [2, 2, 3])


def test_powers_of_integers_do_not_wrap():
    out = PolynomialFeatures(4).fit_transform(np.array([[70000]], dtype=np.int32))
    assert_allclose(out, [[1, 7e4, 4.9e9, 3.43e14, 2.401e19]])


def test_products_of_many_rows():
    a, b = np.random.RandomState(0).randn(2, 50_000)
    out = PolynomialFeatures(include_bias=False).fit_transform(np.c_[a, b])
    assert_array_equal(out, np.c_[a, b, a * a, a * b, b * b])


def test_products_that_overflow_are_refused():
    with pytest.raises(ValueError, match="Scale the features"):
        PolynomialFeatures(3).fit_transform([[1e150, 0]])


@pytest.mark.parametrize(
    ("transformer", "X"),
    [
        (PolynomialFeatures(50), np.ones((2, 1000))),
        (PolynomialFeatures(10), np.ones((5000, 10))),
        (RBFFeatures(), np.ones((100_000, 1))),
        (OneHotEncoder(), np.arange(20_000)[:, None]),
    ],
)
def test_a_huge_expansion_is_refused(transformer, X):
    with pytest.raises(ValueError, match="would make"):
        transformer.fit_transform(X)


@pytest.mark.parametrize("offset", [0, 1e12])
def test_similarity_features_of_the_book(offset):
    rbf = RBFFeatures([offset - 2, offset + 1], gamma=0.3)
    assert_allclose(rbf.fit_transform([[offset - 1]]), [[0.74, 0.30]], atol=0.005)


def test_every_row_is_a_landmark_by_default():
    X = np.random.RandomState(0).randn(500, 3)
    expected = np.exp(-0.5 * ((X[:, None] - X) ** 2).sum(axis=2))
    assert_allclose(RBFFeatures(gamma=0.5).fit_transform(X), expected)
    with pytest.raises(ValueError, match="landmarks have 2 features"):
        RBFFeatures([[0, 1]]).fit(X)


def test_categories_keep_their_identity_and_missing_is_one_of_them():
    X = [["1"], [1], [None], [float("nan")], ["好"]]
    encoder = pickle.loads(pickle.dumps(OneHotEncoder().fit(X)))
    assert encoder.transform(X).argmax(axis=1).tolist() == [1, 0, 3, 3, 2]
    assert encoder.get_feature_names_out()[2:].tolist() == ["x0_好", "x0_nan"]


def test_an_unknown_category_is_named_or_ignored():
    with pytest.raises(ValueError, match=r"\['c'\] in column 0"):
        OneHotEncoder().fit([["a"], ["b"]]).transform([["c"]])
    encoder = OneHotEncoder(handle_unknown="ignore").fit([["a"], ["b"]])
    assert encoder.transform([["c"], ["b"]]).tolist() == [[0, 0], [0, 1]]
    assert encoder.inverse_transform([[0, 0], [0, 1]]).tolist() == [[None], ["b"]]


def test_a_category_at_exactly_the_least_share_is_not_rare():
    encoder = OneHotEncoder(min_frequency=0.07).fit([["a"]] * 93 + [["b"]] * 7)
    assert encoder.infrequent_categories_ == [None]


@pytest.mark.parametrize("strategy", ["mean", "median"])
def test_imputing_huge_values_does_not_overflow(strategy):
    filled = SimpleImputer(strategy=strategy).fit_transform([[1.2e308], [1.6e308], [np.nan]])
    assert_allclose(filled[2], 1.4e308)


def test_the_mean_of_integers_keeps_its_fraction():
    assert SimpleImputer(missing_values=-1).fit_transform([[1], [2], [-1]])[2, 0] == 1.5


def test_a_long_fill_value_is_not_cut_short():
    imputer = SimpleImputer(missing_values="?", strategy="constant", fill_value="unknown")
    assert imputer.fit_transform(np.array([["a"], ["?"]])).tolist() == [["a"], ["unknown"]]


def test_an_empty_column_is_dropped_aloud_or_kept():
    X = [[np.nan, 1], [np.nan, 2]]
    with pytest.warns(UserWarning, match="x0"):
        assert SimpleImputer().fit(X).get_feature_names_out().tolist() == ["x1"]
    assert SimpleImputer(keep_empty_features=True).fit_transform(X).tolist() == [[0, 1], [0, 2]]


def test_text_has_no_mean():
    with pytest.raises(ValueError, match="strategy='mean'"):
        SimpleImputer().fit(PEOPLE)


def test_a_mixed_table_becomes_a_named_matrix():
    cities = make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder())
    prepare = ColumnTransformer([("age", SimpleImputer(), [0]), ("city", cities, [-1])])
    X = np.array(PEOPLE, dtype=object)
    out = prepare.fit_transform(X)
    assert out.dtype == np.float64
    assert_array_equal(out, [[20, 0, 1], [40, 1, 0], [40, 0, 1], [60, 0, 1]])
    assert_array_equal(prepare.transform(PEOPLE), out)
    assert X.tolist() == PEOPLE
    assert prepare.get_feature_names_out(["a", "c"]).tolist() == [
        "age__a",
        "city__c_Oslo",
        "city__c_서울",
    ]
    assert prepare.output_indices_["city"] == slice(1, 3)


@pytest.mark.parametrize(
    ("columns", "message"),
    [([2], "2 columns"), ([True], "2 columns"), (["age"], "data frame"), (0, "two-dimensional")],
)
def test_a_bad_choice_of_columns_is_explained(columns, message):
    with pytest.raises(ValueError, match=message):
        make_column_transformer((SimpleImputer(), columns)).fit(PEOPLE)
