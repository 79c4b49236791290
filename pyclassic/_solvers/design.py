"""The design matrix of a linear model, in coordinates where the problem is easy to solve.

A model's scores X w + b are written as beta @ A. The features in A are centred, scaled and, if
need be, rotated until they are independent. So the solvers never meet odd units or dependent
columns, and `Design.coefficients` turns their answer back into the caller's w and b.
"""

from dataclasses import dataclass

import numpy as np

from pyclassic._solvers.columns import (
    gram_matrix,
    is_well_conditioned,
    row_blocks,
    scale_columns,
    shortest_basis,
    singular_axes,
)
from pyclassic._typing import Indices, Matrix, Vector


@dataclass(frozen=True)
class Design:
    """With p = rank + 1 if there is an intercept, and p = rank if not:

    A           (p, n_rows)  the features, then a row of ones for the intercept
    shares      (n_rows,)    the rows' weights, summing to 1
    gram        (p, p)       A diag(shares) A'
    penalty     (p, p)       beta @ penalty @ beta is the strength of the L2 penalty times |w|²
    basis       (n_features, rank)  w = basis @ beta[:rank] / scale
    loadings    (rank, n_features)  X = offset + scale * (A[:rank].T @ loadings)
    redundant   the columns left out as constant or dependent; a penalty may make that needless
    """

    A: Matrix
    shares: Vector
    gram: Matrix
    penalty: Matrix
    basis: Matrix
    loadings: Matrix
    offset: Vector
    scale: Vector
    redundant: Indices

    @property
    def rank(self) -> int:
        return len(self.loadings)

    @property
    def has_intercept(self) -> bool:
        return len(self.A) > self.rank

    def coefficients(self, beta: Matrix) -> tuple[Matrix, Vector]:
        """Turn beta, (..., p), into the caller's w, (..., n_features), and b, (...)."""
        with np.errstate(all="ignore"):
            w = beta[..., : self.rank] @ self.basis.T / self.scale
            b = beta[..., self.rank :].sum(axis=-1) - w @ self.offset
        if not (np.isfinite(w).all() and np.isfinite(b).all()):
            raise ValueError("The coefficients are too large to store. Rescale X or y.")
        return w, b

    def coordinates(self, w: Matrix, b: Vector) -> Matrix:
        """The reverse of `coefficients`."""
        beta = (w * self.scale) @ self.loadings.T
        return np.column_stack([beta, b + w @ self.offset]) if self.has_intercept else beta

    def gradient_norms(self, gradients: Matrix) -> Vector:
        """The lengths of gradients by beta, (n, n_scores, p), when taken by w and b instead."""
        by_b = gradients[..., self.rank :].sum(axis=-1, keepdims=True)
        by_w = gradients[..., : self.rank] @ self.loadings * self.scale + by_b * self.offset
        both = np.concatenate([by_w, by_b], axis=-1).reshape(len(gradients), -1)
        return np.asarray(np.hypot.reduce(both, axis=1))


def conditioned_design(X: Matrix, shares: Vector, strength: float, intercept: bool) -> Design:
    """The design for minimising  sum(share * loss) + strength |w|² / 2,  whatever X's units."""
    n_rows, n_features = X.shape
    A, offset, scale, noise = scale_columns(X, shares, centre=intercept, spare=intercept)
    varying = np.flatnonzero(noise)
    redundant = np.flatnonzero(noise == 0)
    if len(redundant):
        A = np.delete(A, redundant, axis=0)
    rank, noise = len(varying), noise[varying]
    with np.errstate(over="ignore"):
        # The penalty is |root * scaled w|². Past the cap, a column's effect is below rounding.
        root = np.minimum(np.sqrt(strength) / scale[varying], 1e300)

    easy = rank < n_rows and root.max(initial=0) < 1e3
    if easy:
        gram = gram_matrix(A, shares)
        easy = is_well_conditioned(gram[:rank, :rank] + np.diag(root**2), noise, limit=1e8)
    if easy:
        basis = loadings = np.eye(rank)
    else:
        # A Gram matrix squares the condition number, so turn to the SVD of the table itself.
        singular, axes, error = singular_axes(A[:rank], shares, noise)
        basis, dependent = shortest_basis(axes, scale[varying], error)
        redundant = np.sort(np.concatenate([redundant, varying[dependent]]))
        # Dividing by R makes the features, with the penalty stacked under them, orthonormal.
        overlap = axes @ basis
        R = np.linalg.qr(np.vstack([singular[:, None] * overlap, root[:, None] * basis]), mode="r")
        basis, loadings = basis @ np.linalg.inv(R), R @ np.linalg.solve(overlap, axes)
        A = _rotated(A, basis)
        gram = gram_matrix(A, shares)

    penalty = _penalty_matrix(root[:, None] * basis, len(A))
    basis, loadings = (_among(part, varying, n_features) for part in (basis, loadings.T))
    return Design(A, shares, gram, penalty, basis, loadings.T, offset, scale, redundant)


def plain_design(X: Matrix, shares: Vector, strength: float, intercept: bool) -> Design:
    """The same problem in the caller's own units, as plain gradient descent sees it."""
    n_rows, n_features = X.shape
    # A wide table is rotated into the span of its rows, which changes no step and no length.
    basis = np.eye(n_features) if n_features <= n_rows else np.linalg.qr(X.T)[0]
    A = np.vstack([basis.T @ X.T, np.ones((int(intercept), n_rows))])
    penalty = _penalty_matrix(np.sqrt(strength) * basis, len(A))
    offset, scale, redundant = np.zeros(n_features), np.ones(n_features), np.empty(0, np.intp)
    with np.errstate(all="ignore"):
        gram = gram_matrix(A, shares)
    return Design(A, shares, gram, penalty, basis, basis.T, offset, scale, redundant)


def _rotated(A: Matrix, basis: Matrix) -> Matrix:
    """Overwrite A's features with their combinations in `basis`, keeping the row of ones."""
    n_features, rank = basis.shape
    for rows in row_blocks(A.shape[1], n_features):
        A[n_features - rank : n_features, rows] = basis.T @ A[:n_features, rows]
    return A[n_features - rank :]


def _penalty_matrix(root: Matrix, size: int) -> Matrix:
    """root' root, bordered with zeros because the intercept is not penalised."""
    penalty, rank = np.zeros((size, size)), root.shape[1]
    penalty[:rank, :rank] = root.T @ root
    return penalty


def _among(part: Matrix, positions: Indices, size: int) -> Matrix:
    """A matrix of `size` rows that has `part` at `positions`, and zeros elsewhere."""
    whole = np.zeros((size, part.shape[1]))
    whole[positions] = part
    return whole
