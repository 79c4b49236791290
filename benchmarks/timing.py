"""The stopwatch. It needs only the standard library, because it also runs in the browser."""

import time
import warnings
from dataclasses import dataclass
from statistics import median
from typing import Any


@dataclass
class Job:
    """One thing to time: a fit or, if there are `queries`, a prediction."""

    model: Any
    training: dict
    queries: Any = None

    def prepare(self):
        if self.queries is not None:
            self.fit()
        return self

    def fit(self):
        with warnings.catch_warnings(action="ignore"):  # scikit-learn often stops unconverged
            self.model.fit(**self.training)

    def __call__(self):
        return self.fit() if self.queries is None else self.model.predict(self.queries)


def seconds(job):
    started = time.process_time()
    job()
    return time.process_time() - started


def alternate(jobs, budget=2.0):
    """Run the jobs in turn, round after round, and return each one's median time.

    There are rounds for `budget` seconds, and at least three unless that takes five times as long.
    """
    rounds, spent = [], 0.0
    while not rounds or spent < budget or (len(rounds) < 3 and spent < 5 * budget):
        rounds.append([seconds(job) for job in jobs])
        spent += sum(rounds[-1])
    return [median(times) for times in zip(*rounds, strict=True)]
