"""Turns labels and weights into the two-class problems that a linear classifier solves."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pyclassic._typing import Data, Indices, Labels, Mask, Matrix, Vector
from pyclassic._validation import (
    check_weighted_classes,
    check_weights,
    class_weights,
    encode_labels,
)


class Targets(NamedTuple):
    classes: Labels
    codes: Indices  # (n_rows,), each row's position among the classes
    weights: Vector  # (n_rows,)
    factors: Vector  # (n_classes,), from class_weight

    def problems(self) -> Iterator[tuple[Vector, Vector]]:
        """Yield each model's signs, ±1, and weights: one model for two classes, else one each.

        As in scikit-learn, "the rest" is not a class, and has no class weight.
        """
        if len(self.classes) == 2:
            yield 2.0 * self.codes - 1, self.weights * self.factors[self.codes]
            return
        for code, factor in enumerate(self.factors):
            mine = self.codes == code
            yield 2.0 * mine - 1, self.weights * np.where(mine, factor, 1.0)


def weighted_targets(
    y: Data, n_rows: int, sample_weight: Data, class_weight: Data
) -> tuple[Mask, Targets]:
    """Validate y and the weights. Return which rows have any weight, and those rows' targets.

    A class of no weight is left out, as if its rows had never been given.
    """
    classes, codes = encode_labels(y, n_rows)
    weights = check_weights(sample_weight, n_rows)
    factors = class_weights(class_weight, classes, codes, weights)
    kept = weights * factors[codes] > 0
    if kept.all():
        return kept, Targets(classes, codes, weights, factors)
    check_weighted_classes(classes, codes, weights * kept)
    present, codes = np.unique(codes[kept], return_inverse=True)
    return kept, Targets(classes[present], codes, weights[kept], factors[present])


def weighted_rows(
    X: Matrix, y: Data, sample_weight: Data, class_weight: Data
) -> tuple[Matrix, Targets]:
    """The same, with the rows of X that are kept."""
    kept, targets = weighted_targets(y, len(X), sample_weight, class_weight)
    return X if kept.all() else X[kept], targets
