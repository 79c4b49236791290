"""Streams a million rows through SGDClassifier.partial_fit, and shows that memory stays flat.

python benchmarks/streaming.py
"""

import time
import tracemalloc

import numpy as np

from pyclassic.linear_model import SGDClassifier

N_FEATURES, CHUNK_ROWS, N_CHUNKS = 20, 10_000, 100
TRUE_W = np.linspace(-1, 1, N_FEATURES)


def chunk(number):
    """Stands for reading the next rows of a file."""
    random = np.random.RandomState(number)
    X = random.randn(CHUNK_ROWS, N_FEATURES)
    return X, X @ TRUE_W + random.randn(CHUNK_ROWS) > 0


def main():
    X_test, y_test = chunk(N_CHUNKS + 1)
    model, peaks = SGDClassifier(random_state=0), []
    print(f"{'rows':>10}  {'peak MB':>8}  {'accuracy':>8}")
    started = time.process_time()
    tracemalloc.start()
    for number in range(1, N_CHUNKS + 1):
        model.partial_fit(*chunk(number), classes=[False, True])
        if number % 10 == 0:
            peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
            print(
                f"{number * CHUNK_ROWS:10,}  {peaks[-1]:8.2f}  {model.score(X_test, y_test):8.3f}"
            )
            tracemalloc.reset_peak()
    best, size = np.mean((X_test @ TRUE_W > 0) == y_test), N_CHUNKS * X_test.nbytes / 1e6
    print(f"The true line scores {best:.3f}. The rows would fill {size:.0f} MB.")
    print(f"{time.process_time() - started:.1f} s, with every allocation traced.")
    if peaks[-1] > 1.1 * peaks[1]:
        raise SystemExit("Memory grew with the number of rows.")


if __name__ == "__main__":
    main()
