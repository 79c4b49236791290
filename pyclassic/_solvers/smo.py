"""Sequential minimal optimisation (SMO), the one solver behind every kernel SVM.

    minimise    ½ beta' K beta - targets' beta
    subject to  lower <= beta <= upper,  and  sum(beta) staying what it is at the start.

beta_i is the books' y_i alpha_i: with the sign inside, both classes obey the same formulas.
The model is f(x) = sum_i beta_i K(x_i, x) + b.

Everything is read off the residuals r = targets - K beta, which are minus the gradient. Moving a
little from beta_j to beta_i keeps the sum, and gains in proportion to r_i - r_j. So beta is optimal
(the KKT conditions) when some number b, the intercept, has

    highest r of those that can rise  <=  b  <=  lowest r of those that can fall.

The amount by which the left side exceeds the right is the violation.
"""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from pyclassic._solvers.kernels import Kernel
from pyclassic._solvers.smo_steps import NO_PAIR, WorkingSet
from pyclassic._typing import Indices, Matrix, Vector

_LARGEST_WORKING_SET = 2500
_VIOLATORS = 128  # taken into a working set from each side
_EPS = float(np.finfo(np.float64).eps)

Outcome: TypeAlias = Literal["converged", "out of iterations", "lost in rounding"]


@dataclass(frozen=True)
class Dual:
    """The problem above. There may be several variables to a point: v belongs to v % n_points."""

    points: Matrix
    targets: Vector
    lower: Vector
    upper: Vector
    start: Vector


class Snapshot(NamedTuple):
    """The solver's state after an iteration, and the pair of variables which that one moved."""

    iteration: int
    pair: tuple[int, int]
    beta: Vector
    intercept: float
    objective: float
    violation: float


class Log:
    """Counts iterations, and keeps snapshots ever further apart: each gap is `spacing` times the
    iterations so far, so that memory grows only with their logarithm."""

    def __init__(self, objective: float, spacing: float) -> None:
        self.snapshots: list[Snapshot] = []
        self.iteration = self.due = 0
        self.pair = NO_PAIR
        self.objective = objective
        self.spacing = spacing

    def record(self, beta: Vector, intercept: float, violation: float) -> None:
        state = beta.copy(), intercept, self.objective, max(violation, 0.0)
        if self.snapshots and self.snapshots[-1].iteration == self.iteration:
            self.snapshots.pop()
        self.snapshots.append(Snapshot(self.iteration, self.pair, *state))
        self.due = self.iteration + 1 + int(self.spacing * self.iteration)


@np.errstate(all="ignore")  # overflow is found by looking, since browsers give no warning of it
def smo(
    dual: Dual, kernel: Kernel, *, tol: float, max_iter: int, cache_bytes: float, spacing: float
) -> tuple[list[Snapshot], Outcome]:
    """Solve `dual` in rounds, each of which improves a working set of variables and holds the rest.

    Only kernel values within the working set are cached, so its size bounds the memory. A small
    problem is a single working set. The last snapshot is the solution.
    """
    n_points, n_variables = len(dual.points), len(dual.targets)
    point_of = np.arange(n_variables) % n_points
    diagonal = kernel.diagonal(dual.points)[point_of]
    capacity = int(max(16, min(_LARGEST_WORKING_SET, math.sqrt(cache_bytes / 16))))

    def kernel_times(amounts: Vector) -> Vector:
        coef = np.bincount(point_of, amounts)
        used = coef.nonzero()[0]
        return kernel.expand(dual.points, dual.points[used], coef[used])[point_of]

    def working_set(chosen: Indices | slice) -> WorkingSet:
        rows = kernel.rows(dual.points[point_of[chosen]])
        box = dual.lower[chosen], dual.upper[chosen]
        return WorkingSet(rows, diagonal[chosen], *box, beta[chosen], residuals[chosen])

    beta = dual.start.copy()
    residuals = dual.targets - kernel_times(beta)
    log = Log(-float(beta @ (dual.targets + residuals)) / 2, spacing)
    precision = _Precision(dual, diagonal, tol)
    whole = working_set(slice(None)) if n_variables <= capacity else None
    while True:
        rising = np.where(beta < dual.upper, residuals, -np.inf)
        falling = np.where(beta > dual.lower, residuals, np.inf)
        violation = float(rising.max() - falling.min())
        enough, trusted = precision.judge(beta, residuals)
        hopeless = not trusted and (precision.unbounded or not math.isfinite(enough))
        finished = violation <= enough or hopeless or log.iteration >= max_iter
        if finished or log.iteration >= log.due:
            log.record(beta, _intercept(rising, falling), violation)
        if finished:
            outcome: Outcome = "converged" if violation <= enough else "out of iterations"
            return log.snapshots, outcome if trusted else "lost in rounding"

        # The variables outside will move the goal, so a round need not be exact.
        goal = max(enough, violation / 10)
        stop = min(max_iter, log.iteration + 2000)
        if whole:
            _descend(whole, goal, stop, log, record=True)
            beta, residuals = whole.beta, whole.residuals()
        else:
            chosen = _most_promising(rising, falling, capacity)
            part = working_set(chosen)
            _descend(part, goal, stop, log, record=False)
            change = np.zeros(n_variables)
            change[chosen] = part.beta - beta[chosen]
            beta[chosen] = part.beta
            residuals -= kernel_times(change)
            log.pair = NO_PAIR


def _descend(variables: WorkingSet, goal: float, stop: int, log: Log, *, record: bool) -> None:
    """Take steps until the violation within the working set is down to `goal`."""
    while log.iteration < stop:
        i, highest, lowest = variables.extremes()
        if not highest - lowest > goal:
            return
        if record and log.iteration >= log.due:
            log.record(variables.beta, (highest + lowest) / 2, highest - lowest)
        log.pair, gain = variables.step(i)
        log.objective -= gain
        log.iteration += 1


def _most_promising(rising: Vector, falling: Vector, capacity: int) -> Indices:
    """Choose the worst violators on each side, and the free variables if there is room."""
    chosen = np.isfinite(rising) & np.isfinite(falling)
    n_free = np.count_nonzero(chosen)
    count = min(max(_VIOLATORS, n_free // 2), capacity // 4)
    if n_free + 2 * count > capacity:
        chosen[:] = False
    chosen[np.argsort(-rising, kind="stable")[:count]] = True
    chosen[np.argsort(falling, kind="stable")[:count]] = True
    return chosen.nonzero()[0]


def _intercept(rising: Vector, falling: Vector) -> float:
    """Return b: the residual that the free variables share, or else the middle of its range."""
    free = rising == falling
    if free.any():
        return float(rising[free].mean())
    ends = [end for end in (rising.max(), falling.min()) if math.isfinite(end)]
    return float(sum(ends) / max(len(ends), 1))


class _Precision:
    """Says how small a violation is small enough, on the problem's own scale."""

    def __init__(self, dual: Dual, diagonal: Vector, tol: float) -> None:
        self.targets, self.tol = dual.targets, tol
        self.spread = float(dual.targets.max() - dual.targets.min())
        # |K_ij| <= sqrt(K_ii K_jj), so this bounds the terms that are added up in a residual.
        lengths = np.sqrt(np.abs(diagonal))
        self.term_sizes = lengths * lengths.max()
        self.unbounded = bool(np.isinf(dual.upper).any())

    def judge(self, beta: Vector, residuals: Vector) -> tuple[float, bool]:
        """Return the violation to stop at, and whether rounding leaves the residuals meaningful."""
        outputs = self.targets - residuals
        variation = float(outputs.max() - outputs.min())
        noise = 4 * _EPS * (self.spread + float(np.abs(beta) @ self.term_sizes))
        if not math.isfinite(variation + noise):
            return math.nan, False
        # A model whose outputs vary by less than 1 needs a tolerance finer in proportion.
        scale = min(1.0, max(variation, self.spread / 1000))
        return max(self.tol * scale, noise), noise <= self.spread / 500 or self.spread == 0
