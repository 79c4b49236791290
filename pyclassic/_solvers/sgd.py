"""Stochastic gradient descent on  mean(weight * loss(y (w·x + b))) + alpha w·w / 2,  for y = ±1.

Each row in turn, with the learning rate of its own step, does this:

    pull = -loss'(y (w·x + b))
    w <- (1 - rate * alpha) w + rate * weight * pull * y x
    b <-                    b + rate * weight * pull * y

A Python loop over rows would be slow, so `_row_by_row` finds these same steps a block at a time.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from pyclassic._solvers.replay import Snapshot, extended
from pyclassic._typing import Indices, Matrix, Vector

_BLOCK_ROWS = 48
_CHUNK_ROWS = 32 * _BLOCK_ROWS  # few enough to stay in the processor's cache


class Loss(NamedTuple):
    """A loss of the margin y (w·x + b), and its pull: minus its derivative."""

    value: Callable[[Vector], Vector]
    pull: Callable[[Vector], Vector]
    fingerprint: Callable[[Vector], bytes]  # equal for pulls that count as the same


_ONE = np.array(1.0)  # NumPy would convert a float at every call
LOSSES = {
    "hinge": Loss(
        lambda m: np.maximum(1 - m, 0), lambda m: (m <= _ONE).astype(np.float64), np.ndarray.tobytes
    ),
    "log_loss": Loss(
        lambda m: np.maximum(-m, 0) + np.log1p(np.exp(-np.abs(m))),
        lambda m: _ONE / (_ONE + np.exp(m)),  # an overflow gives the right pull, 0
        # Once seven digits of every pull hold still, the newest are good to about nine.
        lambda pulls: pulls.astype(np.float32).tobytes(),
    ),
}


class Rows(NamedTuple):
    """The data, in the form in which the margins are  signed @ theta,  for theta = (w, b)."""

    signed: Matrix  # y (x, 1): (n_rows, n_features + 1)
    weights: Vector  # (n_rows,)

    @classmethod
    def of(cls, X: Matrix, signs: Vector, weights: Vector) -> "Rows":
        signed = np.empty((len(X), X.shape[1] + 1))
        np.multiply(X, signs[:, None], out=signed[:, :-1])
        signed[:, -1] = signs
        return cls(signed, weights)


@dataclass(frozen=True)
class Method:
    """What is minimised, and by what steps."""

    loss: Loss
    alpha: float
    has_intercept: bool
    batch_size: int
    schedule: str
    eta0: float
    power_t: float
    penalised: bool

    @property
    def decay(self) -> float:
        """The penalty's strength. Without one, alpha still sets the "optimal" schedule."""
        return self.alpha if self.penalised else 0.0

    def rates(self, first: float, count: int) -> Vector:
        """The learning rates of `count` steps, numbered from `first`. The very first is 1."""
        t = first + np.arange(count, dtype=np.float64)
        if self.schedule == "optimal":  # 1 / (alpha t), delayed so that it starts at alpha^-1/4
            return np.asarray(1 / (self.alpha**0.25 + self.alpha * (t - 1)))
        if self.schedule == "invscaling":
            return np.asarray(self.eta0 / t**self.power_t)
        return np.full(count, float(self.eta0))

    def n_steps(self, n_rows: int) -> int:
        return -(-n_rows // self.batch_size)

    def objective(self, theta: Vector, margins: Vector, weights: Vector) -> float:
        mean_loss = weights @ self.loss.value(margins) / len(margins)
        return float(mean_loss + self.decay * (theta[:-1] @ theta[:-1]) / 2)

    def snapshot(self, iteration: int, theta: Vector, rows: Rows) -> Snapshot:
        objective = self.objective(theta, rows.signed @ theta, rows.weights)
        _check_overflow(objective)
        return Snapshot(iteration, theta[:-1], float(theta[-1]), objective)


@np.errstate(over="ignore", invalid="ignore")  # they are reported by `_check_overflow`
def sgd(
    method: Method,
    rows: Rows,
    theta: Vector,
    *,
    first_step: float,
    random: np.random.RandomState | None,
    max_iter: int,
    tol: float | None,
    patience: int,
) -> tuple[list[Snapshot], bool]:
    """Pass over the rows, shuffled by `random`, until `patience` passes in a row gain under `tol`.

    Return the model after each pass, and whether that rule was what ended the run.
    """
    n_rows = len(rows.weights)
    one_pass = _row_by_row if method.batch_size == 1 else _batch_by_batch
    history = [method.snapshot(0, theta, rows)]
    best, stalled = np.inf, 0
    for epoch in range(max_iter):
        order = np.arange(n_rows) if random is None else random.permutation(n_rows)
        weights = rows.weights[order]
        theta = theta.copy()  # the history holds the old one
        margins = one_pass(method, rows.signed, order, weights, theta, first_step)
        _check_overflow(margins.sum())
        first_step += method.n_steps(n_rows)
        history = extended(history, method.snapshot(epoch + 1, theta, rows))
        if tol is None:
            continue
        # Judge by the losses met along the way, which jump about less than the last model's.
        met = method.objective(theta, margins, weights)
        best, stalled = min(best, met), stalled + 1 if met > best - tol else 0
        if stalled >= patience:
            if method.schedule != "adaptive" or method.eta0 <= 1e-6:
                return history, True
            method, stalled = replace(method, eta0=method.eta0 / 5), 0
    return history, False


def _check_overflow(value: float) -> None:
    if not np.isfinite(value):
        raise ValueError(
            "SGD overflowed. Scale the features, as StandardScaler does, or lower the rate."
        )


def _row_by_row(
    method: Method, signed: Matrix, order: Indices, weights: Vector, theta: Vector, step: float
) -> Vector:
    """Step theta, in place, once for each row in `order`. Return the margins that they met.

    Writing w as size * u turns the shrinking into a running product of sizes. With theta = (u, b),
    a row then meets the margin  probe·theta  and adds  pull * push  to theta, where neither its
    probe nor its push depends on the model.
    """
    margins: list[Vector] = []
    start = 0
    while start < len(order):
        rates = method.rates(step + start, min(_CHUNK_ROWS, len(order) - start))
        # A step that is far too long shrinks w to next to nothing; it must not turn w round.
        shrinks = np.maximum(1 - rates * method.decay, 1e-20)
        sizes = np.cumprod(shrinks)
        count = int(np.count_nonzero(sizes > 1e-100))  # dividing by less could overflow
        rates, shrinks, sizes = rates[:count], shrinks[:count], sizes[:count]

        chunk = signed.take(order[start : start + count], axis=0)
        strides = rates * weights[start : start + count]
        probes = np.einsum("nd,n->nd", chunk, sizes / shrinks)
        pushes = np.einsum("nd,n->nd", chunk, strides / sizes)
        probes[:, -1] = chunk[:, -1]  # b does not shrink
        pushes[:, -1] = chunk[:, -1] * strides if method.has_intercept else 0
        margins += _take_steps(method.loss, probes, pushes, theta)
        theta[:-1] *= sizes[-1]
        start += count
    return np.concatenate(margins)


def _take_steps(loss: Loss, probes: Matrix, pushes: Matrix, theta: Vector) -> list[Vector]:
    """Step theta, in place, past each row in turn. Return the margins met, block by block.

    A row's margin depends on the pulls of earlier rows only. Guess a block's pulls and recompute
    them: each round makes at least one more row exact, and a few rounds usually settle them all.
    """
    _, pull, fingerprint = loss
    size = _BLOCK_ROWS if len(theta) < 50 else _BLOCK_ROWS // 2  # the effects cost size² features
    met = []
    for first in range(0, len(probes), size):
        probe, push = probes[first : first + size], pushes[first : first + size]
        untouched = probe.dot(theta)
        effects = probe.dot(push.T)
        effects *= _earlier(len(probe))
        pulls = pull(untouched)
        guess = fingerprint(pulls)
        for _ in range(size):
            margins = effects.dot(pulls) + untouched
            pulls = pull(margins)
            previous, guess = guess, fingerprint(pulls)
            if guess == previous:
                break
        theta += pulls.dot(push)
        met.append(margins)
    return met


@functools.cache
def _earlier(size: int) -> Matrix:
    """1 at [i, j] where row j comes before row i, and 0 elsewhere."""
    return np.tri(size, k=-1)


def _batch_by_batch(
    method: Method, signed: Matrix, order: Indices, weights: Vector, theta: Vector, step: float
) -> Vector:
    """The same, with one step for each mini-batch, along the mean of its rows' gradients."""
    margins = np.empty(len(order))
    for number, rate in enumerate(method.rates(step, method.n_steps(len(order))).tolist()):
        span = slice(number * method.batch_size, (number + 1) * method.batch_size)
        batch = signed.take(order[span], axis=0)
        margins[span] = met = batch.dot(theta)
        push = (weights[span] * method.loss.pull(met)).dot(batch) * (rate / len(batch))
        push[-1] *= method.has_intercept
        theta[:-1] *= max(1 - rate * method.decay, 0)
        theta += push
    return margins
