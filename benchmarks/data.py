"""The benchmarks' data. Each function of (n_rows, seed) returns X and y."""

from functools import partial

import numpy as np
from sklearn import datasets


def moons(noise):
    return lambda n_rows, seed: datasets.make_moons(n_rows, noise=noise, random_state=seed)


def classes(n_features, n_classes=2):
    """Overlapping clusters, with some columns that depend on others and many of pure noise."""
    informative = 2 if n_classes == 2 else 10
    make = partial(datasets.make_classification, n_informative=informative, n_classes=n_classes)
    return lambda n_rows, seed: make(n_rows, n_features, random_state=seed)


def plane(n_features):
    """Independent Gaussian columns, and a noisy linear target of about their size."""

    def make(n_rows, seed):
        random = np.random.RandomState(seed)
        w = random.randn(n_features) / np.sqrt(n_features)
        X = random.randn(n_rows, n_features)
        return X, X @ w + 0.3 * random.randn(n_rows)

    return make


def sides(n_features):
    """The same columns, classed by the sign of that target."""

    def make(n_rows, seed):
        X, y = plane(n_features)(n_rows, seed)
        return X, (y > 0).astype(int)

    return make


def wave(n_rows, seed):
    random = np.random.RandomState(seed)
    X = random.uniform(-3, 3, (n_rows, 2))
    return X, np.sin(X[:, 0]) * X[:, 1] + 0.3 * random.randn(n_rows)


def blobs(n_classes):
    make = partial(datasets.make_blobs, centers=n_classes, cluster_std=2.0)
    return lambda n_rows, seed: make(n_rows, random_state=seed)


def digits(n_rows, seed):
    """The 1,797 images. Any further rows repeat them, with noise."""
    X, y = datasets.load_digits(return_X_y=True)
    rows = np.arange(n_rows) % len(X)
    noise = np.random.RandomState(seed).randn(n_rows, X.shape[1])
    noise[: len(X)] = 0
    return X[rows] + noise, y[rows]
