"""Linear models: least squares, generalised linear models and logistic regression."""

from pyclassic._solvers.links import Link
from pyclassic.linear_model._glm import GammaRegressor, GeneralizedLinearRegressor, PoissonRegressor
from pyclassic.linear_model._least_squares import LinearRegression, LogLinearRegression, Ridge
from pyclassic.linear_model._logistic import LogisticRegression
from pyclassic.linear_model._sgd import SGDClassifier

__all__ = [
    "GammaRegressor",
    "GeneralizedLinearRegressor",
    "LinearRegression",
    "Link",
    "LogLinearRegression",
    "LogisticRegression",
    "PoissonRegressor",
    "Ridge",
    "SGDClassifier",
]
