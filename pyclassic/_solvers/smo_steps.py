"""The two kinds of step that SMO takes. The problem and its symbols are set out in ``smo``."""

import math

import numpy as np

from pyclassic._solvers.kernels import Gram
from pyclassic._typing import Matrix, Vector

NO_PAIR = (-1, -1)
_PATIENCE = 50  # steps on pairs between one Newton step and the next


class WorkingSet:
    """The variables being optimised, their residuals, and a cache of their kernel rows.

    The residuals are held twice, so that each search is a single ``argmax``: `rising` has -inf
    for a variable at its upper bound, and `falling` has +inf for one at its lower bound.
    """

    def __init__(
        self, gram: Gram, diagonal: Vector, lower: Vector, upper: Vector, beta: Vector, r: Vector
    ) -> None:
        self.gram, self.lower, self.upper, self.beta = gram, lower, upper, beta.copy()
        self.rising = np.where(beta < upper, r, -np.inf)
        self.falling = np.where(beta > lower, r, np.inf)
        self.half_diagonal = diagonal / 2
        self.flat = max(1e-15 * float(np.abs(diagonal).max()), 1e-300)
        self.rows: dict[int, Vector] = {}
        self.distances: dict[int, Vector] = {}
        self.scratch = np.empty(len(beta))
        self.pairs_since_newton = 0

    def residuals(self) -> Vector:
        return np.where(self.beta < self.upper, self.rising, self.falling)

    def extremes(self) -> tuple[int, float, float]:
        """Return the variable keenest to rise, its residual, and the lowest of any that can fall."""
        i = int(self.rising.argmax())
        return i, self.rising.item(i), self.falling.item(self.falling.argmin())

    def step(self, i: int) -> tuple[tuple[int, int], float]:
        """Take one step. Return the pair that moved, if it was a pair, and the objective's fall."""
        self.pairs_since_newton += 1
        if self.pairs_since_newton % _PATIENCE == 0:
            n_free = np.count_nonzero(self.rising == self.falling)
            # Newton's step is dear when many variables are free, so the pairs get as long first.
            if n_free > 2 and n_free**2 <= 200 * self.pairs_since_newton:
                self.pairs_since_newton = 0
                return NO_PAIR, self.move_free()
        return self.move_pair(i)

    def move_pair(self, i: int) -> tuple[tuple[int, int], float]:
        """Raise beta_i, and lower by as much the partner beta_j that promises most.

        Moving t changes the objective by -t gap + t² curvature / 2, where gap = r_i - r_j and
        curvature = K_ii + K_jj - 2 K_ij. The best t is gap / curvature and gains
        gap² / (2 curvature), so j is chosen for the largest gap / sqrt(curvature).
        """
        rising, falling, beta, scratch = self.rising, self.falling, self.beta, self.scratch
        row_i, r_i = self._row(i), rising.item(i)
        distances = self._distances(i, row_i)
        np.subtract(r_i, falling, scratch)
        scratch /= distances
        j = int(scratch.argmax())

        gap, curvature = r_i - falling.item(j), 2 * distances.item(j) ** 2
        beta_i, beta_j = beta.item(i), beta.item(j)
        ceiling, floor = self.upper.item(i), self.lower.item(j)
        t = min(gap / curvature, ceiling - beta_i, beta_j - floor)

        np.subtract(row_i, self._row(j), scratch)
        curvature = scratch.item(i) - scratch.item(j)  # the true one, even where it is negative
        scratch *= t
        rising -= scratch
        falling -= scratch

        # Each can now go back the way it came, but no further if it has reached its bound.
        beta[i], falling[i] = beta_i + t, rising.item(i)
        beta[j], rising[j] = beta_j - t, falling.item(j)
        if ceiling - beta_i <= t * (1 + 1e-12) or beta_i + t >= ceiling:
            beta[i], rising[i] = ceiling, -math.inf
        if beta_j - floor <= t * (1 + 1e-12) or beta_j - t <= floor:
            beta[j], falling[j] = floor, math.inf
        return (i, j), t * (gap - t * curvature / 2)

    def move_free(self) -> float:
        """Move all the variables that are strictly between their bounds at once.

        Pairs zigzag down a narrow valley for thousands of steps, which this covers in one.
        """
        free = (self.rising == self.falling).nonzero()[0]
        rows = np.array([self._row(i) for i in free.tolist()])
        before, r = self.beta[free], self.residuals()
        after = newton_in_box(rows[:, free], r[free], before, self.lower[free], self.upper[free])
        moved = after - before
        change = moved @ rows
        gain = float(moved @ (r[free] - change[free] / 2))
        r -= change
        self.beta[free] = after
        self.rising = np.where(self.beta < self.upper, r, -np.inf)
        self.falling = np.where(self.beta > self.lower, r, np.inf)
        return gain

    def _row(self, i: int) -> Vector:
        row = self.rows.get(i)
        if row is None:
            row = self.rows[i] = self.gram(i)
        return row

    def _distances(self, i: int, row: Vector) -> Vector:
        """Return sqrt(curvature / 2) for each partner of i."""
        distances = self.distances.get(i)
        if distances is None:
            distances = self.distances[i] = self.half_diagonal - row
            distances += self.half_diagonal.item(i)
            # Twin points have no curvature, and the sigmoid kernel can make it negative. Calling
            # it tiny sends the step to a bound, which is where the minimum then is.
            np.maximum(distances, self.flat, out=distances)
            np.sqrt(distances, distances)
        return distances


def newton_in_box(K: Matrix, r: Vector, beta: Vector, lower: Vector, upper: Vector) -> Vector:
    """Return beta + d, where d lowers ½ d'Kd - r'd, sums to 0, and stays within the bounds.

    Head for the minimum, d = K^-1 r. A variable that meets its bound on the way is held there,
    and the others head for the new minimum.
    """
    beta, r, moving = beta.copy(), r - r.mean(), np.ones(len(beta))
    # K is often singular. With a tiny ridge, d runs along its flat directions to a bound.
    ridge = 1e-12 * np.abs(K.diagonal()).max()
    try:
        inverse = np.linalg.inv(K + ridge * np.eye(len(K)))
    except np.linalg.LinAlgError:
        return beta
    _forbid(inverse, moving)
    for n_moving in range(len(beta), 1, -1):
        d = inverse.dot(r) * moving
        d -= moving * (d.sum() / n_moving)  # rounding must not change the sum
        bend = K.dot(d)
        slope, curvature = float(r.dot(d)), float(bend.dot(d))
        if not slope > 0:
            break
        bound = np.where(d > 0, upper, lower)
        room = np.where(d != 0, (bound - beta) / d, np.inf)
        first = room.argmin()
        best = slope / max(curvature, ridge * float(d.dot(d)), 1e-300)
        t = min(best, room.item(first))
        beta += t * d
        if t == best:
            break
        r -= t * bend
        beta[first], moving[first] = bound[first], 0
        held = np.zeros(len(beta))
        held[first] = 1
        _forbid(inverse, held)
    return np.minimum(np.maximum(beta, lower), upper)


def _forbid(inverse: Matrix, normal: Vector) -> None:
    """Update `inverse` in place, so that every direction d = inverse r has normal·d = 0."""
    column, row = inverse.dot(normal), normal.dot(inverse)
    inverse -= (column / normal.dot(column))[:, None] * row
