"""Data, metrics, splits, searches and preparation give what scikit-learn's give."""

import importlib
import itertools
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline as make_resampling_pipeline
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import loguniform
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.svm import SVC, OneClassSVM

from tests.shared import data_file

MODULES = [
    "compose",
    "datasets",
    "impute",
    "metrics",
    "model_selection",
    "pipeline",
    "preprocessing",
]


def public_names(package):
    modules = [importlib.import_module(f"{package}.{module}") for module in MODULES]
    return SimpleNamespace(**{k: v for module in modules for k, v in vars(module).items()})


OURS, THEIRS = public_names("pyclassic"), public_names("sklearn")
IRIS = THEIRS.load_iris(return_X_y=True)


def assert_same(ours, theirs):
    if isinstance(theirs, dict):
        assert ours.keys() == theirs.keys()
        assert_same([ours[key] for key in theirs], list(theirs.values()))
    elif isinstance(theirs, list | tuple):
        for a, b in zip(ours, theirs, strict=True):
            assert_same(a, b)
    elif isinstance(theirs, np.ndarray) and (theirs.dtype == object or np.ma.isMA(theirs)):
        assert_same(ours.tolist(), theirs.tolist())
    elif np.asarray(theirs).dtype.kind == "f":
        assert np.shape(ours) == np.shape(theirs)
        assert_allclose(ours, theirs, rtol=1e-10, atol=1e-12)
    else:
        assert np.asarray(ours).tolist() == np.asarray(theirs).tolist()


def agree(run):
    assert_same(run(OURS), run(THEIRS))


def agree_on(name, *args, **options):
    agree(lambda library: getattr(library, name)(*args, **options))


def combinations(**choices):
    return [dict(zip(choices, v, strict=True)) for v in itertools.product(*choices.values())]


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits", "diabetes"])
def test_bundled_data(name):
    ours, theirs = (getattr(library, f"load_{name}") for library in (OURS, THEIRS))
    for key in {"data", "target", "feature_names", "target_names", "images"} & theirs().keys():
        assert_same(ours()[key], theirs()[key])
    pd.testing.assert_frame_equal(ours(as_frame=True).frame, theirs(as_frame=True).frame)


def test_options_of_loaders():
    agree_on("load_diabetes", scaled=False, return_X_y=True)
    agree_on("load_digits", n_class=3, return_X_y=True)


def test_penguins_and_melons_match_the_public_tables():
    penguins = OURS.load_penguins()
    table = pd.read_csv(data_file("tables/penguins.csv")).dropna(subset=penguins.feature_names)
    assert_array_equal(penguins.data, table[penguins.feature_names])
    assert_array_equal(penguins.target_names[penguins.target], table.species)
    melons = pd.read_csv(data_file("tables/watermelon_3.0a.csv")).to_numpy()[:, 1:]
    assert_allclose(np.column_stack(OURS.load_watermelon(return_X_y=True)), melons)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *itertools.product(
            ["make_moons", "make_circles"],
            combinations(n_samples=[101, (7, 30)], noise=[None, 0.15], shuffle=[True, False]),
        ),
        ("make_blobs", {}),
        ("make_blobs", {"n_samples": [5, 9], "n_features": 3, "cluster_std": [1, 3]}),
        ("make_blobs", {"centers": [[0, 1], [5, 5]], "shuffle": False}),
        ("make_blobs", {"centers": 7, "center_box": (0, 1), "return_centers": True}),
    ],
)
def test_generators_give_the_very_numbers(name, options):
    ours, theirs = (getattr(lib, name)(random_state=42, **options) for lib in (OURS, THEIRS))
    for a, b in zip(ours, theirs, strict=True):
        assert_array_equal(a, b)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("seed", "k"), [(0, 2), (1, 2), (2, 3), (3, 4)])
def test_metrics(seed, k):
    random = np.random.RandomState(seed)
    truth, guess = random.randint(k, size=(2, 60))
    guess[guess == 3] = 0  # a class that is never predicted
    proba = random.randint(1, 5, size=(60, k)).astype(float)  # with ties
    proba /= proba.sum(axis=1, keepdims=True)
    words = np.array(["10", "9", "수박", "a"])
    amounts = random.randn(2, 60, k)
    for weights in (None, random.randint(3, size=60) / 2):

        def check(name, *args, weights=weights, **choices):
            for options in combinations(**choices):
                agree_on(name, *args, sample_weight=weights, **options)

        for names in (words, np.arange(4) - 2):
            pair = names[truth], names[guess]
            check("accuracy_score", *pair, normalize=[True, False])
            check("balanced_accuracy_score", *pair, adjusted=[True, False])
            labels = [None, names[[3, 1, 0]]]
            check("confusion_matrix", *pair, labels=labels, normalize=[None, "true", "pred", "all"])
            check(
                "precision_recall_fscore_support",
                *pair,
                beta=[2],
                labels=labels,
                average=[None, "micro", "macro", "weighted"],
                zero_division=["warn", 1, np.nan],
            )
            check("log_loss", names[truth], proba, normalize=[True, False])
        if k == 2:
            for name in ("precision_score", "recall_score", "f1_score"):
                check(name, truth, guess, pos_label=[0, 1])
            for name in ("roc_curve", "precision_recall_curve"):
                check(
                    name, truth, proba[:, 1], pos_label=[None, 0], drop_intermediate=[True, False]
                )
            check("roc_auc_score", words[truth], proba[:, 1], max_fpr=[None, 0.3])
            check("average_precision_score", truth, proba[:, 1], pos_label=[0, 1])
            check("log_loss", truth, guess.astype(float))
        else:
            averages = [None, "micro", "macro", "weighted"]
            check("roc_auc_score", truth, proba, multi_class=["ovr"], average=averages)
            check("average_precision_score", truth, proba, average=averages)
            check(
                "roc_auc_score",
                truth,
                proba,
                weights=None,
                multi_class=["ovo"],
                average=averages[2:],
            )
        joins = ["uniform_average", "raw_values", np.arange(k)]
        for name in ("mean_absolute_error", "mean_squared_error", "root_mean_squared_error"):
            check(name, *amounts, multioutput=joins)
        check("r2_score", *amounts, multioutput=[*joins, "variance_weighted"])


@pytest.mark.parametrize("name", OURS.get_scorer_names())
def test_named_scorers(name):
    X, y = IRIS[0][:, :2], IRIS[1] + 1
    if name in ("precision", "recall", "f1", "roc_auc", "average_precision"):
        y = np.minimum(3 - IRIS[1], 2)  # labels 1 and 2: the positive one is not the greater
    model = (Ridge() if name == "r2" or "error" in name else LogisticRegression()).fit(X, y)
    agree(lambda library: library.get_scorer(name)(model, X, y))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(20))
def test_splits_have_the_very_rows(seed):
    random = np.random.RandomState(seed)
    sizes = random.randint(3, 30, size=4) if seed % 2 else [10] * 4  # equal classes make ties
    y = random.permutation(np.repeat(["d", "b", "a", "c"], sizes))
    rows = np.arange(len(y))
    for options in combinations(
        test_size=[None, 0.3, 7], train_size=[None, 0.45], stratify=[None, y]
    ):
        agree_on("train_test_split", rows, y.tolist(), random_state=seed, **options)
    agree_on("train_test_split", rows, shuffle=False)
    shuffled = {"shuffle": True, "random_state": seed}
    for name, options in [
        *itertools.product(["KFold", "StratifiedKFold"], [{}, shuffled, {"n_splits": 7}]),
        ("ShuffleSplit", {"random_state": seed}),
        ("StratifiedShuffleSplit", {"random_state": seed, "test_size": 0.33}),
        ("LeaveOneOut", {}),
    ]:
        assert_same(*(list(getattr(lib, name)(**options).split(rows, y)) for lib in (OURS, THEIRS)))


def test_a_data_frame_is_split_by_position():
    frame = OURS.load_iris(as_frame=True).frame[::-1]
    pd.testing.assert_frame_equal(
        *(
            lib.train_test_split(frame, stratify=frame.target, random_state=0)[1]
            for lib in (OURS, THEIRS)
        )
    )


@pytest.mark.parametrize("n_iter", [2, 30, 299, 300])
def test_sampled_settings(n_iter):
    grids = [{"b": range(20), "a": list("abcdefghij")}, {"c": np.arange(100)}]
    agree(lambda library: list(library.ParameterGrid(grids)))
    for space in (grids, [{"C": loguniform(1, 9), "b": [1, 2]}, {"c": [3, 4]}]):
        assert_same(
            *(list(lib.ParameterSampler(space, n_iter, random_state=1)) for lib in (OURS, THEIRS))
        )


def results(search):
    table = {key: v for key, v in search.cv_results_.items() if not key.endswith("_time")}
    return table, search.best_params_, search.best_score_, search.score(*IRIS), search.classes_


@pytest.mark.parametrize(
    ("searcher", "piper"),
    [(OURS, OURS), (OURS, THEIRS), (THEIRS, OURS)],
    ids=["ours", "their pipeline", "their search"],
)
def test_searches_and_pipelines_mix_across_libraries(searcher, piper):
    def run(searcher, piper, steps):
        model = piper.make_pipeline(steps.PolynomialFeatures(), steps.StandardScaler(), SVC())
        grid = [
            {"svc__C": [0.1, 5], "polynomialfeatures__degree": [1, 2]},
            {"standardscaler": [None]},
        ]
        search = searcher.GridSearchCV(model, grid, cv=3, return_train_score=True)
        return results(search.fit(*IRIS))

    assert_same(run(searcher, piper, OURS), run(THEIRS, THEIRS, THEIRS))


def test_random_search_with_weights_and_several_scores():
    options = {
        "scoring": ["accuracy", "f1_macro"],
        "refit": "f1_macro",
        "random_state": 0,
        "n_iter": 3,
    }

    def run(library):
        search = library.RandomizedSearchCV(SVC(), {"C": loguniform(0.1, 10)}, **options)
        return results(search.fit(*IRIS, sample_weight=np.linspace(0.1, 3, 150)))

    agree(run)


@pytest.mark.parametrize(
    "transformer", [OURS.RBFFeatures(), OURS.OneHotEncoder(handle_unknown="ignore")]
)
def test_columns_are_prepared_inside_their_search(transformer):
    def run(library):
        prepare = OURS.make_column_transformer((transformer, [3]), remainder=OURS.SimpleImputer())
        grid = {"columntransformer__remainder__strategy": ["mean", "constant"]}
        search = library.GridSearchCV(library.make_pipeline(prepare, SVC()), grid, cv=2)
        assert search.fit(*IRIS).best_score_ > 0.9
        return results(search)

    agree(run)


@pytest.mark.filterwarnings("ignore:Number of classes in training fold")
def test_cross_validation():
    X, y = IRIS
    agree_on(
        "cross_val_score",
        Ridge(),
        X,
        y,
        params={"sample_weight": y + 1},
        scoring="neg_mean_squared_error",
    )
    agree_on("cross_val_score", SVC(kernel="precomputed"), X @ X.T, y)
    agree(lambda lib: lib.cross_val_score(lib.GridSearchCV(SVC(), {"C": [0.1, 9]}, cv=2), X, y))
    for method in ("predict", "predict_proba", "predict_log_proba", "decision_function"):
        agree_on("cross_val_predict", LogisticRegression(C=0.01), X, y, method=method)
    with pytest.warns(RuntimeWarning, match="only 2 of the 3 classes"):
        agree_on(
            "cross_val_predict",
            LogisticRegression(),
            X,
            y,
            cv=OURS.KFold(3),
            method="predict_proba",
        )


def test_resampling_pipeline_is_imbalanced_learns():
    X, y = IRIS[0][:115], IRIS[1][:115]
    ours, theirs = (
        make(OURS.StandardScaler(), SMOTE(random_state=0), SVC()).fit(X, y).decision_function(X)
        for make in (OURS.make_pipeline, make_resampling_pipeline)
    )
    assert_same(ours, theirs)


def outcome(transformer, X, *attributes):
    out = transformer.fit_transform(X)
    learnt = [getattr(transformer, name) for name in attributes]
    return out, transformer.transform(X), transformer.get_feature_names_out(), learnt


def holed():
    X = IRIS[0].copy()
    X[np.random.RandomState(0).rand(150, 4) < [0, 0.1, 0.2, 0.3]] = np.nan
    return X


@pytest.mark.parametrize("options", combinations(with_mean=[True, False], with_std=[True, False]))
def test_scaler(options):
    X, learnt = holed(), ("mean_", "var_", "scale_", "n_samples_seen_")
    agree(lambda library: outcome(library.StandardScaler(**options), X, *learnt))
    streamed, weights = OURS.StandardScaler(**options), np.linspace(0.1, 2, 150)
    for rows in np.array_split(np.arange(150), 70):
        streamed.partial_fit(X[rows], sample_weight=weights[rows])
    whole = THEIRS.StandardScaler(**options).fit(X, sample_weight=weights)
    assert_same(streamed.transform(X), whole.transform(X))


@pytest.mark.parametrize(
    "options",
    combinations(
        degree=[1, 3, 5, (2, 3)], interaction_only=[True, False], include_bias=[True, False]
    ),
)
def test_polynomial_features(options):
    agree(lambda library: outcome(library.PolynomialFeatures(**options), IRIS[0], "powers_"))


@pytest.mark.parametrize("strategy", ["mean", "median", "most_frequent", "constant", np.max])
def test_imputer(strategy):
    options = {"strategy": strategy, "add_indicator": True}
    agree(lambda library: outcome(library.SimpleImputer(**options), holed(), "statistics_"))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "options",
    [
        *combinations(
            drop=[None, "first", "if_binary", ["b", 1]],
            max_categories=[None, 3],
            handle_unknown=["ignore", "infrequent_if_exist"],
        ),
        {"min_frequency": 2, "handle_unknown": "warn"},
        {"categories": [["c", "a", "z"], [1, 2]], "handle_unknown": "ignore"},
    ],
)
def test_one_hot_encoder(options):
    X = np.array([[*"aaaabbbccd", np.nan], [2, 1] * 5 + [1]], dtype=object).T

    def run(library):
        encoder = library.OneHotEncoder(sparse_output=False, **options)
        fitted = outcome(encoder, X, "categories_", "drop_idx_")
        return fitted, encoder.transform([["new", 1]]), encoder.inverse_transform(fitted[0])

    agree(run)


@pytest.mark.parametrize(
    "numbers",
    [
        ["body_mass_g", "bill_depth_mm"],
        [2, -3],
        slice("bill_length_mm", "body_mass_g"),
        lambda X: X.dtypes == "float64",
    ],
)
def test_column_transformer_on_a_data_frame(numbers):
    frame = pd.read_csv(data_file("tables/penguins.csv"))

    def run(lib):
        encode = lib.make_pipeline(
            lib.SimpleImputer(strategy="most_frequent"), lib.OneHotEncoder(sparse_output=False)
        )
        prepare = lib.make_column_transformer(
            (lib.make_pipeline(lib.SimpleImputer(), lib.StandardScaler()), numbers),
            (encode, ["island", "sex"]),
            ("drop", ["species"]),
            (lib.StandardScaler(), []),
            remainder="passthrough",
        ).set_params(transformer_weights={"pipeline-1": 2})
        fitted = outcome(prepare, frame, "output_indices_")
        return fitted, prepare.transform(frame.iloc[:, ::-1].drop(columns="species"))

    agree(run)


def test_pandas_own_missing_value_is_missing():
    frame = pd.DataFrame({"n": [1, None, 3], "s": ["a", None, "a"]}).convert_dtypes()
    prepare = OURS.make_column_transformer(
        (OURS.SimpleImputer(), ["n"]), (OURS.OneHotEncoder(), ["s"])
    )
    assert prepare.fit_transform(frame).tolist() == [[1, 1, 0], [2, 0, 1], [3, 1, 0]]
    with pytest.raises(ValueError, match=r"missing from X: \['s'\]"):
        prepare.transform(frame[["n"]])


@pytest.mark.parametrize("name", ["KFold", "StratifiedKFold", "LeaveOneOut", "ShuffleSplit"])
def test_splitters_count_and_print_themselves(name):
    agree(lambda library: getattr(library, name)().get_n_splits(*IRIS))
    assert repr(getattr(OURS, name)()) == repr(getattr(THEIRS, name)())


def test_a_pipeline_passes_on_every_method_of_its_last_step():
    X, y = IRIS[0][:130], IRIS[1][:130]

    def run(library):
        def after_scaling(last):
            return library.make_pipeline(library.StandardScaler(), last)

        scaler = after_scaling(library.StandardScaler(with_std=False)).fit(X)
        return [
            after_scaling(OneClassSVM(nu=0.2)).fit_predict(X),
            after_scaling(OneClassSVM(nu=0.2)).fit(X).score_samples(X),
            after_scaling(LogisticRegression()).fit(X, y).predict_log_proba(X),
            scaler.inverse_transform(X),
        ]

    agree(run)
    ours, theirs = (
        make(OURS.StandardScaler(), SMOTE(random_state=0)).fit_resample(X, y)
        for make in (OURS.make_pipeline, make_resampling_pipeline)
    )
    assert_same(ours, theirs)
