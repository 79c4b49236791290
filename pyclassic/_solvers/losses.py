"""Losses of linear models, each beside its derivatives."""

import numpy as np

from pyclassic._typing import Matrix


def sigmoid(z: Matrix) -> Matrix:
    """1 / (1 + e^-z), written so that the exponent is never positive and cannot overflow."""
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, 1.0, small) / (1 + small)


def softmax(z: Matrix, axis: int = -1) -> Matrix:
    """e^z / sum(e^z) along `axis`. Subtracting the largest score first prevents overflow."""
    powers = np.exp(z - z.max(axis=axis, keepdims=True))
    shares: Matrix = powers / powers.sum(axis=axis, keepdims=True)
    return shares
