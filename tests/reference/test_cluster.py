"""scikit-learn's search sends our estimators to the worker processes of a local Dask cluster."""

import os
import subprocess
import sys

from tests.shared import ROOT

# In a process of its own, since Dask cannot share a thread with Playwright's event loop.
SEARCH = """
import os
import joblib
import numpy as np
from distributed import Client, LocalCluster
from sklearn.model_selection import GridSearchCV

from pyclassic.datasets import make_moons
from pyclassic.ensemble import RandomForestClassifier
from pyclassic.linear_model import LogisticRegression
from pyclassic.pipeline import Pipeline
from pyclassic.preprocessing import StandardScaler
from pyclassic.svm import SVC

X, y = make_moons(200, noise=0.3, random_state=0)
pipeline = Pipeline([("scale", StandardScaler()), ("model", SVC())])
grid = [
    {"model": [SVC(), LogisticRegression()], "model__C": [0.01, 1, 100]},
    {"model": [RandomForestClassifier(10, random_state=0)], "model__max_depth": [1, 4]},
]
scoring = {"accuracy": "accuracy", "process": lambda *_: os.getpid()}

def search(n_jobs):
    options = {"scoring": scoring, "refit": "accuracy", "cv": 3, "error_score": "raise"}
    return GridSearchCV(pipeline, grid, n_jobs=n_jobs, **options).fit(X, y).cv_results_

local = {"host": "127.0.0.1", "dashboard_address": None, "n_workers": 2, "threads_per_worker": 1}
local["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0"}  # its status routes; no dashboard
with LocalCluster(**local) as cluster, Client(cluster) as client:
    workers = set(client.run(os.getpid).values())
    with joblib.parallel_config(backend="dask"):
        spread = search(-1)
alone = search(1)

assert os.getpid() not in workers
assert {pid for k in range(3) for pid in spread[f"split{k}_test_process"]} == workers
assert np.array_equal(spread["mean_test_accuracy"], alone["mean_test_accuracy"])
assert np.ptp(alone["mean_test_accuracy"]) > 0.05
"""


def test_a_search_on_a_cluster_gives_the_scores_of_one_process():
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", SEARCH]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
